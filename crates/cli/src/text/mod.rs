//! `pawprint play --text`: a game as lines of text.
//!
//! One loop joins three parts. The [`Keyboard`] gives an `Input`, the [`Session`] answers it with
//! a [`Reply`], and the [`View`] shows that. Only the session knows the game, and only the other two
//! know of terminals.

mod completion;
mod json;
mod keyboard;
#[cfg_attr(unix, path = "keys/unix.rs")]
#[cfg_attr(windows, path = "keys/windows.rs")]
mod keys;
pub mod lines;
mod pictures;
mod story;
mod style;
mod view;

use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pawprint_debugger::Scope;
use pawprint_driver::Wait;
use pawprint_session::{Options, Pace, Reply, Session};

use crate::game::GameOptions;
use keyboard::{Input, Keyboard};
use view::View;

const GAME_HUNG: u8 = 1;

#[derive(clap::Args)]
#[command(next_help_heading = "As text")]
#[command(group = clap::ArgGroup::new("as_text").multiple(true).conflicts_with("no_game"))]
pub struct TextOptions {
    /// Play in the terminal, or from commands piped in one a line
    #[arg(long, group = "as_text")]
    text: bool,

    /// As --text, for screen readers: the story, with no escape codes, redraws, echo or time limits
    #[arg(long, group = "as_text")]
    plain: bool,

    /// As --text, for programs: one JSON object for each line of input
    #[arg(long, group = "as_text", conflicts_with = "plain")]
    json: bool,

    /// As --text, and write what is played to a new test file
    #[arg(long, value_name = "F.test", group = "as_text")]
    record: Option<PathBuf>,

    /// Wrap to N columns; 32 gives the author's own layout
    #[arg(long, value_name = "N", requires = "as_text", conflicts_with = "json")]
    #[arg(value_parser = clap::value_parser!(u16).range(10..))]
    columns: Option<u16>,

    /// Vary the game's luck; the same number gives the same game
    #[arg(long, value_name = "N", help_heading = None)]
    pub seed: Option<u64>,

    /// How to draw pictures
    #[arg(long, value_name = "HOW", default_value = "auto", requires = "as_text")]
    pictures: pictures::Choice,

    /// Do not let Tab complete the game's words
    #[arg(long, requires = "as_text")]
    no_completion: bool,

    /// Do not let time pass in the game while you think
    #[arg(long, requires = "as_text")]
    no_timeouts: bool,

    /// After each turn, show the entries that matched and what stopped them; =all adds processes 1 and 2
    #[arg(long, value_name = "all", requires = "as_text", value_parser = parse_scope)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "response")]
    trace: Option<Scope>,
}

impl TextOptions {
    pub fn is_wanted(&self) -> bool {
        self.text || self.plain || self.json || self.record.is_some()
    }

    fn keyboard(&self) -> Result<Keyboard> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if self.json {
            Ok(Keyboard::program())
        } else if !keys::is_terminal() {
            Ok(Keyboard::pipe())
        } else if self.plain || is_dumb || !io::stdout().is_terminal() {
            Ok(Keyboard::plain())
        } else {
            Keyboard::editor(!self.no_completion)
        }
    }
}

fn parse_scope(text: &str) -> Result<Scope, &'static str> {
    match &*text.to_lowercase() {
        "response" => Ok(Scope::Response),
        "all" => Ok(Scope::All),
        _ => Err("use --trace or --trace=all"),
    }
}

pub fn play(
    path: &Path,
    game: &GameOptions,
    text: &TextOptions,
    options_for: impl Fn(Pace) -> Options,
) -> Result<ExitCode> {
    let mut keyboard = text.keyboard()?;
    let pace = keyboard.pace();
    let mut view = View::new(text, pace);
    let mut options = options_for(pace);
    options.trace = text.trace;
    options.hands_over_searches = pace != Pace::Scripted;
    if let Some(test) = &text.record {
        ensure!(game.rom.is_none(), "a test cannot name a ROM, so --record cannot take --rom");
        ensure!(
            game.tape.is_none(),
            "with --record, put the tape in with /tape FILE, so that the test does too"
        );
        ensure!(
            options
                .transcript
                .as_ref()
                .is_none_or(|it| path::absolute(it).ok() != path::absolute(test).ok()),
            "--record and --transcript need a file each"
        );
        options.record = Some((test.clone(), game.heading(test, path, text.seed)?));
    }
    // The driver gets past title screens itself, and reads them on the way.
    let game = if game.real_tape { game.open_unattended(path) } else { game.open(path) }?;
    let (mut session, opening) = Session::start(game, options)?;
    view.show(&opening, &session)?;

    let mut status = if opening.has_failed { crate::COULD_NOT_DO_THE_JOB } else { 0 };
    loop {
        let wait = *session.wait();
        if matches!(wait, Wait::Hang { .. }) {
            status = status.max(GAME_HUNG);
        }
        if !view.is_open {
            break;
        }
        let input = match wait {
            Wait::Key { timeout } if pace != Pace::Scripted => {
                // A test has no way to sit out a wait for a key.
                let timeout = timeout.filter(|_| !text.no_timeouts && text.record.is_none());
                keyboard.key(view.key_request(), timeout)?
            }
            Wait::Pause(length) if pace != Pace::Scripted => keyboard.pause(length)?,
            Wait::Line { timeout } if !text.no_timeouts => {
                keyboard.line(timeout, &session, view.status(&session).as_deref())?
            }
            _ => keyboard.line(None, &session, view.status(&session).as_deref())?,
        };
        let is_for_game = input.line().is_some_and(|line| !line.starts_with('/'));
        if is_for_game && wait.is_final() && pace == Pace::Scripted && !text.json {
            let line = keyboard.line_number();
            crate::note(format_args!(
                "line {line} and any after it are not played: the game {wait}"
            ));
            break;
        }
        view.echo(&input)?;
        let answer = match input {
            Input::Line(line) => session.line(&line),
            Input::Key(key) => session.key(key),
            Input::Silence => session.let_time_pass(),
            Input::Blank => Ok(Reply::note("A blank line is not played.")),
            Input::Unreadable(why) => Err(why.into()),
            Input::End => break,
        };
        let answer = answer.and_then(|mut reply| {
            let Some(search) = reply.search.take() else { return Ok(reply) };
            Ok(match keyboard.wait_for(search.spawn()?)? {
                Some(search) => session.finish_search(search),
                None => session.cancel_search(),
            })
        });
        match answer {
            Ok(reply) => {
                if reply.has_failed {
                    status = crate::COULD_NOT_DO_THE_JOB;
                }
                if reply.is_last && reply.notes.is_empty() {
                    break;
                }
                view.show(&reply, &session)?;
                if reply.is_last {
                    break;
                }
            }
            Err(error) => {
                view.complain(&error, keyboard.line_number(), &session)?;
                if pace == Pace::Scripted {
                    status = crate::COULD_NOT_DO_THE_JOB;
                }
            }
        }
    }
    Ok(ExitCode::from(status))
}
