//! Plays a PAW adventure by itself, to find its rooms, endings and faults.
//!
//! - [`Rules`] plays a [`Command`] on a [`World`] as the interpreter would, but with no machine,
//!   screen or text, and tells an [`Observer`] what ran.

mod rules;

pub use rules::{Command, Observer, Outcome, Rules, Sentence, World};
