//! Regression tests for PAW adventures.
//!
//! - [`TestFile::parse`] reads a test file: RegTest's syntax, with checks on the game's state.
//! - A [`Condition`] is one such check, like `flag 30 >= 100`.
//! - A [`Recorder`] turns a play-through into a test file.
//! - A [`Suite`] runs test files in parallel, and gives a [`Report`] with each [`Failure`].
//! - A [`debug::Debugger`] stops, steps and explains a game, one command line at a time.

pub mod debug;
mod run;
mod syntax;

pub use run::{Failure, GameCoverage, Report, RunOptions, Suite, TestResult, read_text};
pub use syntax::{
    Action, Changes, Check, CheckKind, Command, Condition, ConditionError, Evaluation, ExactText,
    Heading, Luck, Pattern, Recorder, RecorderMark, Reference, Step, SyntaxError, Test, TestFile,
    read_commands,
};
