//! Regression tests for PAW adventures.
//!
//! - A [`Suite`] runs [`TestFile`]s in parallel, and gives a [`Report`] with each [`Failure`].
//! - [`junit()`] and a [`CoverageFormat`] write a report down; a [`Measure`] gives its figures.
//!
//! The types of `pawprint-testfile` are re-exported here, and `pawprint-debugger` as [`debug`].

mod coverage;
mod junit;
mod run;

pub use coverage::{CoverageFormat, Measure, Tally};
pub use junit::{junit, junit_with_times};
pub use pawprint_debugger as debug;
#[doc(hidden)]
pub use pawprint_files as files;
pub use pawprint_testfile::{
    Action, Changes, Check, CheckKind, Command, Condition, ConditionError, Evaluation, ExactText,
    Heading, Luck, Pattern, Placement, Recorder, RecorderMark, Reference, Refresh, Step,
    SyntaxError, Test, TestFile, read_commands,
};
pub use run::{
    Failure, FailureGroup, GameCoverage, Report, RunOptions, Suite, TestResult, read_text,
};

/// A path as reports give it, the same on every system.
fn portable(path: &std::path::Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace(char::is_control, "")
}
