//! Which parts of a database a game has used.

use std::sync::Arc;

use pawprint_database::{Database, Entry};

use crate::{Outcome, Site};

const RAN: u8 = 1;
const PASSED: u8 = 2;
const FAILED: u8 = 4;

/// The numbered things that a player can see. The value is a bit in [`Coverage::seen`].
#[derive(Clone, Copy)]
pub(crate) enum Sight {
    Location = 1,
    Message = 2,
    SystemMessage = 4,
    Object = 8,
}

/// What has run and what has been seen, of one database. What it lacks was never used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    shape: Arc<Shape>,
    /// Each entry's mark, followed by those of its condacts.
    marks: Vec<u8>,
    seen: [u8; 256],
}

/// For each process, where each entry's marks start, and where the last one's end.
#[derive(Debug, PartialEq, Eq)]
struct Shape(Vec<Vec<usize>>);

/// What one condact has done. See [`Outcome`] for those that can pass and fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CondactCoverage {
    pub ran: bool,
    pub passed: bool,
    pub failed: bool,
}

impl Coverage {
    /// With nothing used yet.
    pub fn new(database: &Database) -> Coverage {
        let mut length = 0;
        let mut shape = Vec::new();
        for process in &database.processes {
            let mut starts = vec![length];
            for entry in &process.entries {
                length += 1 + entry.condacts.len();
                starts.push(length);
            }
            shape.push(starts);
        }
        Coverage { shape: Arc::new(Shape(shape)), marks: vec![0; length], seen: [0; 256] }
    }

    /// Whether both have the same entries, of the same lengths. Two parts of a game do not.
    pub fn is_comparable(&self, other: &Coverage) -> bool {
        self.shape == other.shape
    }

    /// Adds what another run has used, if it [is comparable](Self::is_comparable).
    pub fn merge(&mut self, other: &Coverage) {
        if self.is_comparable(other) {
            self.marks.iter_mut().zip(&other.marks).for_each(|(ours, theirs)| *ours |= theirs);
            self.seen.iter_mut().zip(other.seen).for_each(|(ours, theirs)| *ours |= theirs);
        }
    }

    /// Whether the entry was entered, however soon a condition then failed.
    pub fn entry_ran(&self, process: u8, entry: u16) -> bool {
        self.index(process, entry, 0).is_some_and(|index| self.marks[index] != 0)
    }

    /// Whether all the conditions of `row`, which is that entry, have held.
    pub fn entry_held(&self, process: u8, entry: u16, row: &Entry) -> bool {
        match row.condacts.iter().rposition(|condact| condact.op.is_condition()) {
            Some(last) => self.condact(Site { process, entry, condact: last as u16 }).passed,
            None => self.entry_ran(process, entry),
        }
    }

    pub fn condact(&self, site: Site) -> CondactCoverage {
        let marks = self.condact_index(site).map_or(0, |index| self.marks[index]);
        let [ran, passed, failed] = [RAN, PASSED, FAILED].map(|mark| marks & mark != 0);
        CondactCoverage { ran, passed, failed }
    }

    /// Whether the player was there for a description or a prompt, even in the dark.
    pub fn location_seen(&self, number: u8) -> bool {
        self.has_seen(Sight::Location, number)
    }

    pub fn message_seen(&self, number: u8) -> bool {
        self.has_seen(Sight::Message, number)
    }

    /// Whether SYSMESS or the interpreter itself printed it.
    pub fn system_message_seen(&self, number: u8) -> bool {
        self.has_seen(Sight::SystemMessage, number)
    }

    /// Whether it was here, carried or worn at a description or a prompt.
    pub fn object_seen(&self, number: u8) -> bool {
        self.has_seen(Sight::Object, number)
    }

    pub(crate) fn see(&mut self, sight: Sight, number: u8) {
        self.seen[usize::from(number)] |= sight as u8;
    }

    pub(crate) fn mark_entry(&mut self, process: u8, entry: u16) {
        if let Some(index) = self.index(process, entry, 0) {
            self.marks[index] = RAN;
        }
    }

    pub(crate) fn mark_condact(&mut self, site: Site, outcome: Outcome) {
        if let Some(index) = self.condact_index(site) {
            self.marks[index - usize::from(site.condact) - 1] = RAN;
            self.marks[index] |= match outcome {
                Outcome::Ran => RAN,
                Outcome::Passed => RAN | PASSED,
                Outcome::Failed => RAN | FAILED,
            };
        }
    }

    fn has_seen(&self, sight: Sight, number: u8) -> bool {
        self.seen[usize::from(number)] & sight as u8 != 0
    }

    fn condact_index(&self, site: Site) -> Option<usize> {
        self.index(site.process, site.entry, usize::from(site.condact) + 1)
    }

    fn index(&self, process: u8, entry: u16, offset: usize) -> Option<usize> {
        let starts = self.shape.0.get(usize::from(process))?;
        let &[start, end] = starts.get(usize::from(entry)..)?.first_chunk()?;
        Some(start + offset).filter(|&index| index < end)
    }
}
