//! Where the player's lines and keys come from: a line editor, a bare terminal or a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use anyhow::Result;
use pawprint_session::{Pace, RunningSearch, Search, Session};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use super::keys::Keys;
use super::lines::{self, Unreadable};
use super::view::terminal_width;

pub const PROMPT: &str = "> ";
const HISTORY_LINES: usize = 1000;
const SEARCHING: &str = "[Searching; Ctrl-C cancels]";
/// How often a search is asked whether it has ended, and after how many times it is spoken of.
const SEARCH_POLL: Duration = Duration::from_millis(20);
const QUIET_POLLS: usize = 15;
const ESCAPE: char = '\u{1B}';
const CURSOR_UP: &str = "\u{1B}[A";
const DELETE_LINE: &str = "\u{1B}[M";
const ERASE_BELOW: &str = "\u{1B}[J";
const CTRL_C: char = '\u{3}';
const CTRL_D: char = '\u{4}';

pub enum Input {
    Line(String),
    Key(char),
    Unreadable(Unreadable),
    /// A line with nothing on it, from a program that expects an answer to each.
    Blank,
    /// The time that the game allows has run out.
    Silence,
    End,
}

impl Input {
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

enum Source {
    Editor(Box<Editor<Completion, DefaultHistory>>),
    /// The terminal's own line editing, which redraws nothing.
    Plain,
    /// A list of commands, such as a walkthrough.
    Pipe(Box<dyn BufRead>),
    Program(Box<dyn BufRead>),
}

pub struct Keyboard {
    source: Source,
    /// The rest of several lines that came together.
    pasted: VecDeque<String>,
    /// The start of a line, typed during a pause or a search.
    typed_ahead: String,
    line_number: usize,
}

impl Keyboard {
    pub fn editor(completes_words: bool) -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config.max_history_size(HISTORY_LINES)?.auto_add_history(true).build();
        let mut editor = Editor::with_config(config)?;
        editor.set_helper(Some(Completion::new(completes_words)));
        Ok(Self::new(Source::Editor(Box::new(editor))))
    }

    pub fn plain() -> Self {
        Self::new(Source::Plain)
    }

    pub fn pipe() -> Self {
        Self::new(Source::Pipe(Box::new(lines::piped())))
    }

    pub fn program() -> Self {
        Self::new(Source::Program(Box::new(lines::piped())))
    }

    fn new(source: Source) -> Self {
        Self { source, pasted: VecDeque::new(), typed_ahead: String::new(), line_number: 0 }
    }

    pub fn pace(&self) -> Pace {
        match self.source {
            Source::Editor(_) => Pace::Live,
            Source::Plain => Pace::Untimed,
            Source::Pipe(_) | Source::Program(_) => Pace::Scripted,
        }
    }

    /// Of the last line read, counting from 1.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    /// What stands for an empty answer to BASIC's INPUT. A list's blank lines are only layout.
    fn bare_enter(&self) -> &'static str {
        if matches!(self.source, Source::Pipe(_)) { ">" } else { "" }
    }

    /// The next line; in a PAW game, for a person, the next that is not blank. Only the editor heeds `limit`, and
    /// only until the first key, so that nothing half typed is ever snatched away.
    pub fn line(
        &mut self,
        limit: Option<Duration>,
        session: &Session,
        status: Option<&str>,
    ) -> Result<Input> {
        if let Some(line) = self.pasted.pop_front() {
            if self.pace() == Pace::Live {
                write(&format!("{PROMPT}{line}\n"))?;
            }
            return Ok(Input::Line(line));
        }
        loop {
            self.line_number += 1;
            let begun = std::mem::take(&mut self.typed_ahead);
            let text = match &mut self.source {
                Source::Editor(_) if begun.is_empty() && stays_silent(limit, status)? => {
                    return Ok(Input::Silence);
                }
                Source::Editor(editor) => edit(editor, &begun, session, status)?,
                Source::Plain => {
                    write(&format!("{PROMPT}{begun}"))?;
                    let line = lines::read(&mut io::stdin().lock())?;
                    write(if line.is_none() { "\n" } else { "" })?;
                    line.map(|line| line.map(|rest| begun + &rest))
                }
                Source::Pipe(input) | Source::Program(input) => lines::read(input)?,
            };
            match text {
                None => return Ok(Input::End),
                Some(Err(why)) => return Ok(Input::Unreadable(why)),
                Some(Ok(text))
                    if session.driver().database().is_none()
                        && text.trim() == self.bare_enter() =>
                {
                    return Ok(Input::Line(String::new()));
                }
                Some(Ok(text)) if matches!(self.source, Source::Pipe(_)) => {
                    self.pasted.extend(lines::listed_commands(&text));
                }
                Some(Ok(text)) => self.pasted.extend(lines::commands(&text)),
            }
            if let Some(line) = self.pasted.pop_front() {
                return Ok(Input::Line(line));
            }
            if matches!(self.source, Source::Program(_)) {
                return Ok(Input::Blank);
            }
        }
    }

    /// One key. Only the editor's terminal heeds `limit`, and wipes the request afterwards.
    pub fn key(&mut self, request: &str, limit: Option<Duration>) -> Result<Input> {
        if !self.pasted.is_empty() {
            return Ok(Input::Key(' '));
        }
        self.typed_ahead.clear();
        let (keys, is_live) = (Keys::listen()?, self.pace() == Pace::Live);
        write(request)?;
        let input = match limit.filter(|_| is_live) {
            Some(limit) if !keys.comes_within(limit)? => Input::Silence,
            _ => match keys.read()?.chars().next() {
                None | Some(CTRL_C | CTRL_D) => Input::End,
                Some('\n' | '\r') => Input::Key('\n'),
                Some(key) => Input::Key(if key.is_control() { ' ' } else { key }),
            },
        };
        if is_live { wipe(request) } else { write("\n") }?;
        Ok(input)
    }

    /// Sits out a pause, until a key. Letters are taken as the start of the next command.
    pub fn pause(&mut self, length: Duration) -> Result<Input> {
        if self.pace() != Pace::Live {
            return Ok(Input::Silence);
        }
        let is_typing = !self.pasted.is_empty() || !self.typed_ahead.is_empty();
        let keys = Keys::listen()?;
        if keys.comes_within(if is_typing { Duration::ZERO } else { length })? {
            let typed = keys.read()?;
            if typed.is_empty() || typed.contains([CTRL_C, CTRL_D]) {
                return Ok(Input::End);
            }
            self.type_ahead(&typed);
        }
        Ok(Input::Silence)
    }

    /// The search when it has ended, unless Ctrl-C or Escape comes first.
    pub fn wait_for(&mut self, mut search: RunningSearch) -> Result<Option<Search>> {
        let (keys, mut polls) = (Keys::listen()?, 0);
        let ended = loop {
            if let Some(ended) = search.poll() {
                break Some(ended);
            }
            polls += 1;
            if polls == QUIET_POLLS {
                write(SEARCHING)?;
            }
            if keys.comes_within(SEARCH_POLL)? {
                let typed = keys.read()?;
                if typed.is_empty() || typed.contains(CTRL_C) || typed.ends_with(ESCAPE) {
                    break None;
                }
                self.type_ahead(&typed);
            }
        };
        if polls >= QUIET_POLLS {
            if self.pace() == Pace::Live { wipe(SEARCHING) } else { write("\n") }?;
        }
        ended.transpose()
    }

    fn type_ahead(&mut self, typed: &str) {
        // What follows Escape is the code of some other key.
        let typed = self.typed_ahead.clone() + typed.split(ESCAPE).next().unwrap_or_default();
        let (whole, begun) = typed.rsplit_once('\n').unwrap_or(("", &typed));
        self.pasted.extend(lines::commands(whole));
        self.typed_ahead = begun.trim_start().replace(char::is_control, "");
    }
}

fn edit(
    editor: &mut Editor<Completion, DefaultHistory>,
    begun: &str,
    session: &Session,
    status: Option<&str>,
) -> Result<Option<Result<String, Unreadable>>> {
    if let Some(completion) = editor.helper_mut() {
        completion.follow(session);
    }
    // On Windows the editor would count escape codes as columns.
    let styled = prompt(status);
    let prompts = (anstream::adapter::strip_str(&styled).to_string(), styled);
    let line = editor.readline_with_initial(&prompts, (begun, ""));
    if let (Ok(line), Some(_), Some(width)) = (&line, status, terminal_width()) {
        // The status line is of use only beside the prompt, and would clutter the story.
        let typed = format!("{PROMPT}{line}");
        let rows: usize = typed.split('\n').map(|row| row.chars().count() / width + 1).sum();
        write(&format!("\x1b[{}A{DELETE_LINE}\x1b[{rows}B", rows + 1))?;
    }
    Ok(match line {
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Some(Err(Unreadable::NotUtf8))
        }
        line => Some(Ok(line?)),
    })
}

fn prompt(status: Option<&str>) -> String {
    status.map_or(PROMPT.to_owned(), |status| format!("{status}\n{PROMPT}"))
}

/// Shows the prompt until the first key, which is left for the editor.
fn stays_silent(limit: Option<Duration>, status: Option<&str>) -> io::Result<bool> {
    let Some(limit) = limit else { return Ok(false) };
    let keys = Keys::listen()?;
    write(&prompt(status))?;
    let is_silent = !keys.comes_within(limit)?;
    write(&format!("{}\r{ERASE_BELOW}", status.map_or("", |_| CURSOR_UP)))?;
    Ok(is_silent)
}

fn wipe(shown: &str) -> io::Result<()> {
    write(&format!("\r{}\r", " ".repeat(shown.chars().count())))
}

fn write(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
