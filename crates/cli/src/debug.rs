//! `pawprint debug`: the debugger's prompt, on a terminal or from a pipe.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
use pawprint_debugger::{Debugger, command_names};
use pawprint_driver::{Driver, Options};
use pawprint_session::Game;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::game::GameOptions;
use crate::text::lines;
use crate::{COULD_NOT_DO_THE_JOB, note, stdout, terminal};

const PROMPT: &str = "(paw) ";
const GREETING: &str = "\"> TEXT\" types to the game, \"why\" explains, \"help\" lists the rest.";

#[derive(clap::Args)]
pub struct Debug {
    /// A snapshot, tape, disk, zip or source file, or "demo"
    #[arg(value_name = "GAME")]
    file: PathBuf,

    /// Vary the game's luck; the same number gives the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(Debug { file, seed, game }: Debug) -> Result<ExitCode> {
    terminal::restore_on_signals()?;
    let mut options = Options::default();
    (options.charmap, options.seed) = (game.charmap.clone(), seed);
    let Game { machine, origin, .. } = game.past_editor().open_unattended(&file)?;
    let started = Driver::start(machine, &options);
    let (driver, opening) = started.with_context(|| file.display().to_string())?;
    if driver.database().is_none() {
        note(format_args!(
            "{}: no PAW game runs, so there is only machine code to debug",
            file.display()
        ));
    }
    let story: String =
        opening.output.text().trim().lines().map(|it| format!("| {it}\n")).collect();
    show(&format!("{story}The game {}.\n", opening.wait))?;
    let debugger = Debugger::new(driver).with_origin(origin);
    if io::stdin().is_terminal() { converse(debugger) } else { follow_script(debugger) }
}

fn converse(mut debugger: Debugger) -> Result<ExitCode> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
    let mut editor = Editor::<CommandNames, DefaultHistory>::with_config(config.build())?;
    editor.set_helper(Some(CommandNames));
    show(&format!("{GREETING}\n"))?;
    while !debugger.has_quit() {
        let typed = match editor.readline(PROMPT) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return Err(error.into()),
        };
        // Several lines come together when they are pasted.
        for line in typed.trim_end().split('\n') {
            match debugger.execute(line) {
                Ok(text) => show(&text)?,
                Err(error) => note(error),
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Echoes each command. A mistake ends nothing, but shows in the exit status.
fn follow_script(mut debugger: Debugger) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    let mut script = lines::piped();
    for number in 1_u64.. {
        let Some(line) = lines::read(&mut script)? else { break };
        let commands: Vec<_> = match line {
            Ok(line) => lines::commands(&line).map(Ok).collect(),
            Err(error) => vec![Err(error.to_string())],
        };
        // In a file an empty line is only layout, and must not repeat a step.
        for command in commands {
            if let Ok(command) = &command
                && !stdout::is_open(show(&format!("{PROMPT}{command}\n")))?
            {
                return Ok(status);
            }
            match command.and_then(|it| debugger.execute(&it).map_err(|error| error.to_string())) {
                Ok(_) if debugger.has_quit() => return Ok(status),
                Ok(text) => drop(stdout::is_open(show(&text))?),
                Err(error) => {
                    note(format_args!("line {number}: {error}"));
                    status = ExitCode::from(COULD_NOT_DO_THE_JOB);
                }
            }
        }
    }
    Ok(status)
}

/// On a terminal, long lines break between words.
fn show(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let size = terminal_size::terminal_size_of(&stdout);
    let width = size.map_or(usize::MAX, |(width, _)| width.0.into());
    for line in text.lines() {
        let indent = if line.starts_with('|') { "| " } else { "                       " };
        let options = textwrap::Options::new(width).subsequent_indent(indent);
        writeln!(stdout, "{}", textwrap::fill(line.trim_end(), options))?;
    }
    stdout.flush()
}

struct CommandNames;

impl rustyline::completion::Completer for CommandNames {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let names = command_names().filter(|name| name.starts_with(&line[..end]));
        Ok((0, names.map(|name| format!("{name} ")).collect()))
    }
}

impl rustyline::hint::Hinter for CommandNames {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for CommandNames {}
impl rustyline::validate::Validator for CommandNames {}
impl rustyline::Helper for CommandNames {}
