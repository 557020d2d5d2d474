//! Regression tests for PAW adventures.
//!
//! - [`TestFile::parse`] reads a test file: RegTest's syntax, with checks on the game's state.
//! - A [`Condition`] is one such check, like `flag 30 >= 100`.
//! - A [`Recorder`] turns a play-through into a test file.

mod syntax;

pub use syntax::{
    Action, Changes, Check, CheckKind, Command, Condition, ConditionError, Evaluation, ExactText,
    Heading, Luck, Pattern, Recorder, RecorderMark, Reference, Step, SyntaxError, Test, TestFile,
    read_commands,
};
