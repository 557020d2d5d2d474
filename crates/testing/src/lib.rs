//! Regression tests for PAW adventures.
//!
//! - [`TestFile::parse`] reads a test file: RegTest's syntax, with checks on the game's state.
//! - A [`Condition`] is one such check, like `flag 30 >= 100`.

mod syntax;

pub use syntax::{
    Action, Changes, Check, CheckKind, Command, Condition, ConditionError, Evaluation, ExactText,
    Luck, Pattern, Reference, Step, SyntaxError, Test, TestFile, read_commands,
};
