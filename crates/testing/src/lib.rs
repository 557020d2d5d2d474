//! Regression tests for PAW adventures.
//!
//! - [`TestFile::parse`] reads a test file: RegTest's syntax, with checks on the game's state.
//! - A [`Condition`] is one such check, like `flag 30 >= 100`.
//! - A [`Recorder`] turns a play-through into a test file.
//! - A [`Suite`] runs test files in parallel, and gives a [`Report`] with each [`Failure`].
//! - A [`debug::Debugger`] stops, steps and explains a game, one command line at a time.
//! - [`junit()`] and a [`CoverageFormat`] write a report down; a [`Measure`] gives its figures.

mod coverage;
pub mod debug;
#[doc(hidden)]
pub mod files;
mod junit;
mod run;
mod syntax;

pub use coverage::{CoverageFormat, Measure, Tally};
pub use junit::junit;
pub use run::{Failure, GameCoverage, Report, RunOptions, Suite, TestResult, read_text};
pub use syntax::{
    Action, Changes, Check, CheckKind, Command, Condition, ConditionError, Evaluation, ExactText,
    Heading, Luck, Pattern, Recorder, RecorderMark, Reference, Step, SyntaxError, Test, TestFile,
    read_commands,
};

/// A path as reports give it, the same on every system.
fn portable(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace(char::is_control, "")
}
