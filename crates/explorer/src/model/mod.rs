//! A game as a planning problem, read from its database alone.
//!
//! Each entry, with the entries that call it, is an [`Action`]. The [`Relaxation`] joins actions to the
//! conditions that they meet, and estimates or rules out a goal. [`endings`] says which goal is the win.

mod actions;
mod blockers;
pub(crate) mod endings;
mod fairness;
mod knowledge;
mod relaxation;
mod relaxed_plan;
mod summary;
mod words;

use pawprint_database::{Condact, Database, Entry};
use pawprint_inspect::Subject;

pub(crate) use actions::{Action, Actions, Role, Source, Write, word_for};
pub use endings::{Ending, EndingKind};
pub(crate) use fairness::Fairness;
pub(crate) use knowledge::{Literal, Slot};
pub(crate) use pawprint_database::flag::is_bookkeeping;
pub(crate) use relaxation::{Relaxation, Root};
pub(crate) use relaxed_plan::{PlanStep, RelaxedPlan};
pub(crate) use words::Words;

/// Lower words are directions.
pub(crate) const FIRST_VERB: u8 = 14;

/// A process and an entry of it.
pub(crate) type EntryId = (u8, u16);

pub(crate) fn entry_at(database: &Database, (process, entry): EntryId) -> &Entry {
    &database.processes[usize::from(process)].entries[usize::from(entry)]
}

/// For example `AT 4 (Hall)`.
pub(crate) fn with_comment(subject: &Subject, condact: &Condact) -> String {
    match subject.explain(condact) {
        comment if comment.is_empty() => subject.condact(condact),
        comment => format!("{} ({comment})", subject.condact(condact)),
    }
}
