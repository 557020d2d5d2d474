//! The `pawprint` command. Each subcommand is a module with its own arguments and a `run`.
//!
//! The exit status is 0 for success, 1 for a finding and 2 when the job could not be done.

mod basic;
mod build;
mod debug;
mod diff;
mod explain;
mod explore;
mod files;
mod game;
mod inspect;
mod lint;
mod manuals;
mod map;
mod new;
mod play;
mod publish;
mod run;
mod search;
mod solve;
mod stdout;
mod store;
mod subject;
mod terminal;
mod test;
mod text;
mod usage;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const COULD_NOT_DO_THE_JOB: u8 = 2;
const MORE_HELP: &str = "\
A GAME is a snapshot, a tape, a +3 disk, a zip of one, PAW source, a BASIC listing, or \"demo\".

The exit status is 0 for success, 1 for a finding such as a failed test, and 2 if the job could not \
be done. PAWPRINT_DATA names another folder for saves, and NO_COLOR turns colour off.";

/// A ZX Spectrum 48K/128K for adventures written with Gilsoft's PAW
#[derive(Parser)]
#[command(name = "pawprint", version, args_conflicts_with_subcommands = true, after_help = MORE_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in a window (the default), or as text
    Play(play::Play),
    /// Run any Spectrum program without a window, then report on it
    Run(run::Run),
    /// Show a game's texts, objects, rules, pictures and live state
    Inspect(inspect::Inspect),
    /// Say what a condact, a system flag or a system message is for
    Explain(explain::Explain),
    /// Step through a game's rules, with breakpoints, and ask why it did what it did
    Debug(debug::Debug),
    /// Draw a game's map
    Map(map::Arguments),
    /// Find authoring mistakes in a game, or in its parts
    Lint(lint::Lint),
    /// Compare two versions of a game, or two states of one
    Diff(diff::Diff),
    /// Run regression tests, and measure what they cover
    Test(test::Test),
    /// Play a game automatically, to find its rooms, endings and faults
    Explore(explore::Explore),
    /// Find a way to win a game, and print it as a walkthrough
    Solve(solve::Solve),
    /// Build PAW source or a BASIC listing, as a tape or snapshot
    Build(build::Build),
    /// Write a game and the browser's player as one web page
    Publish(publish::Publish),
    /// Start an adventure of your own: a small game, its test and a CI job
    New(new::New),
    /// Print a script that lets a shell complete pawprint's commands
    Completions(manuals::Completions),
    /// Print the manual page; read it with "pawprint man | man -l -"
    Man,
}

fn main() -> ExitCode {
    // A Windows console prints escape codes as they are, until it is told otherwise.
    anstyle_query::windows::enable_ansi_colors();
    let arguments = usage::parse::<Arguments>(std::env::args_os().collect());
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let command = arguments.command.unwrap_or(Command::Play(arguments.play));
    let is_play = matches!(command, Command::Play(_));
    let outcome = match command {
        Command::Play(arguments) => play::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Inspect(arguments) => inspect::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Debug(arguments) => debug::run(arguments),
        Command::Map(arguments) => map::run(arguments),
        Command::Lint(arguments) => lint::run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Explore(arguments) => explore::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Build(arguments) => build::run(arguments),
        Command::Publish(arguments) => publish::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Completions(arguments) => manuals::completions(arguments, Arguments::command()),
        Command::Man => manuals::man(Arguments::command()),
    };
    match outcome {
        Ok(status) => status,
        // A command with a finding to report never lets a closed pipe get this far.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            if std::env::args_os().any(|argument| argument == "--json")
                && let Some(mut report) = lint::compile_errors(&error)
            {
                if is_play {
                    // As in every line of a game's JSON, this is a list.
                    report["errors"] = [format!("{error:#}")].as_slice().into();
                }
                let _ = stdout::print(&format!("{report}\n"));
            }
            note(format_args!("{error:#}"));
            ExitCode::from(COULD_NOT_DO_THE_JOB)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a diagnostic to stderr. Names from inside files get here, so control codes are dropped.
fn note(message: impl Display) {
    let mut message = message.to_string();
    message.retain(|character| character == '\n' || !character.is_control());
    // Not `eprintln!`, which panics on a closed pipe.
    let _ = writeln!(io::stderr(), "pawprint: {message}");
}
