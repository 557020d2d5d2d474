//! Plays a PAW adventure by itself, to find its rooms, endings and faults.
//!
//! - [`Rules`] plays a [`Command`] on a [`World`] as the interpreter would, but with no machine,
//!   screen or text, and tells an [`Observer`] what ran.
//! - [`search`] looks with those rules for all that a game can do, and gives the commands.

mod rules;
mod search;

pub use rules::{Command, Observer, Outcome, Rules, Sentence, World};
pub use search::{Budget, Find, Finds, Goal, Progress, What, search};
