//! Plays a PAW adventure by itself, to find its rooms, endings and faults.
//!
//! - [`Rules`] plays a [`Command`] on a [`World`] as the interpreter would, but with no machine,
//!   screen or text, and tells an [`Observer`] what ran.
//! - [`search`] looks with those rules for all that a game can do, and gives the commands.
//! - A [`Solver`] ranks a game's endings, and finds a [`Solution`] that wins it.
//! - [`explore()`] searches, shortens each find and replays it on the real interpreter. Its
//!   [`Exploration`] holds only what that replay showed. [`hint`] gives one step.
//!
//! Threads come with the default feature `threads`; without it the results are the same, and all
//! work is done on the caller's. The clock is read only for a budget in seconds. So [`hint`], and
//! any search with a budget of turns, also run where there is neither, as in WebAssembly.

mod deadline;
mod explore;
mod model;
mod parallel;
mod questions;
mod rules;
mod search;
mod solve;
mod spelling;

pub use explore::{Exploration, ExploreError, Finding, Options, Suite, explore, hint};
pub use model::{Ending, EndingKind};
pub use rules::{Command, Observer, Outcome, Rules, Sentence, World};
pub use search::{Budget, Find, Finds, Goal, Progress, Technique, What, search};
pub use solve::{Solution, Solver, Step, StepKind, Verdict};
