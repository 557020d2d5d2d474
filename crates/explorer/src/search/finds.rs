//! What a search reports.

use std::collections::BTreeMap;

use crate::rules::{Command, Outcome};

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub turns_played: u64,
    pub rooms: usize,
    pub entries: usize,
    pub best_score: u8,
}

/// Something that a list of commands leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum What {
    Room(u8),
    /// The object is present.
    Object(u8),
    /// All the conditions of this process's entry held.
    Entry(u8, u16),
    Message(u8),
    Score(u8),
    Ending {
        process: u8,
        entry: u16,
    },
    Error {
        number: u8,
        process: u8,
        entry: u16,
    },
    Hang {
        process: u8,
        entry: u16,
    },
    /// The room has no connections, and nothing tried there left it or ended the game.
    NoWayOut(u8),
    Goal,
}

impl What {
    /// These come by the hundred, and get less care each.
    pub(crate) fn is_minor(self) -> bool {
        matches!(self, Self::Entry(..) | Self::Message(_))
    }

    pub(super) fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Prompt | Outcome::NeedsMachine => None,
            Outcome::Ended { process, entry } => Some(Self::Ending { process, entry }),
            Outcome::Error { number, process, entry } => {
                Some(Self::Error { number, process, entry })
            }
            Outcome::Hang { process, entry } => Some(Self::Hang { process, entry }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub what: What,
    /// The index of the state that `path` starts from.
    pub start: usize,
    pub path: Vec<Command>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finds {
    pub turns_played: u64,
    /// In the order of [`What`].
    pub finds: Vec<Find>,
    /// For each entry that was tried but never completed, the furthest condact that failed.
    pub nearest_miss: BTreeMap<(u8, u16), usize>,
}
