//! Plays a PAW adventure by itself, to find its rooms, endings and faults.
//!
//! - [`Rules`] plays a [`Command`] on a [`World`] as the interpreter would, but with no machine,
//!   screen or text, and tells an [`Observer`] what ran.
//! - [`search`] looks with those rules for all that a game can do, and gives the commands.
//! - [`explore()`] searches, shortens each find and replays it on the real interpreter. Its
//!   [`Exploration`] holds only what that replay showed. [`hint`] gives one step.

mod explore;
mod parallel;
mod rules;
mod search;

pub use explore::{Exploration, ExploreError, Finding, Options, explore, hint};
pub use rules::{Command, Observer, Outcome, Rules, Sentence, World};
pub use search::{Budget, Find, Finds, Goal, Progress, What, search};
