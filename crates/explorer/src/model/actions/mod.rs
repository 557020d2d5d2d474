//! Entries as a planner's actions: a sentence, what must hold, and what changes.

mod cursor;
mod reader;

use pawprint_database::{ByteSet, Charmap, Condact, Database, Op, flag};

use super::blockers::Blockers;
use super::knowledge::{Clause, Slot};
use super::summary::Summaries;
use super::words::WORD_FLAGS;
use super::{EntryId, Words};
use crate::rules::{Rules, Sentence};
use cursor::Cursor;
use reader::Reader;

/// How much of a plan an action is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It takes the player from one room to another, by a direction or with no other effect.
    Move,
    /// It only picks up, puts down, wears or packs an object.
    Handling,
    /// It only counts the turns that pass.
    Clock,
    Deed,
}

/// Where a new value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Number(u8),
    /// The old value, which is one of these, plus a number.
    Sum(ByteSet, i16),
    /// Another slot, which has one of these values.
    Copy(Slot, ByteSet),
    /// The old value, raised or lowered by an unknown amount.
    Rise,
    Fall,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Write {
    pub slot: Slot,
    pub source: Source,
    /// It happens only if the slot has one of these values.
    pub from: Option<ByteSet>,
}

#[derive(Clone)]
pub(crate) struct Action {
    /// The entry, after those that call it. A connection or a timer has none.
    pub entries: Vec<EntryId>,
    /// A missing verb or noun is one that the entry leaves open.
    pub sentence: Sentence,
    pub speech: Option<Sentence>,
    /// Parts of the sentence, by their flags, that must be the word in another flag.
    pub echoes: Vec<(u8, u8)>,
    /// The conditions of all its entries, other than on the sentence or on what they have changed.
    pub needs: Vec<Condact>,
    /// The entry's actions that change a flag, an object or the room, or that end the game.
    pub effects: Vec<Condact>,
    /// The entry runs by itself, in process 1 or 2, whatever is typed.
    pub automatic: bool,
    /// The object that this copy of an entry such as `GET _: AUTOG` is for.
    pub object: Option<u8>,
    /// The entry's own conditions, as the relaxation reads them.
    pub preconditions: Vec<Clause>,
    /// What keeps earlier entries from answering in its place.
    pub clearances: Vec<Clause>,
    pub writes: Vec<Write>,
    /// What the entry ends with, if the action goes so far.
    pub end: Option<Op>,
    pub role: Role,
    /// An entry before its own may have changed the location in the same turn.
    pub has_moved_in_caller: bool,
}

impl Action {
    const NOTHING: Self = Self {
        entries: Vec::new(),
        sentence: Sentence::EMPTY,
        speech: None,
        echoes: Vec::new(),
        needs: Vec::new(),
        effects: Vec::new(),
        automatic: false,
        object: None,
        preconditions: Vec::new(),
        clearances: Vec::new(),
        writes: Vec::new(),
        end: None,
        role: Role::Deed,
        has_moved_in_caller: false,
    };

    pub fn entry(&self) -> Option<EntryId> {
        self.entries.last().copied()
    }

    pub fn has(&self, op: Op) -> bool {
        self.needs.iter().chain(&self.effects).any(|it| it.op == op)
    }

    /// The rooms in which it can happen.
    pub fn rooms(&self) -> ByteSet {
        let bounds = self.needs.iter().filter_map(|it| it.condition_on(flag::LOCATION));
        bounds.fold(ByteSet::ALL, |rooms, bound| rooms & bound)
    }

    /// Whether it leaves its own conditions as it found them, but for a count.
    pub fn is_repeatable(&self) -> bool {
        let is_tested = |slot| self.preconditions.iter().flatten().any(|it| it.slot() == slot);
        self.writes.iter().all(|it| matches!(it.source, Source::Sum(..)) || !is_tested(it.slot))
    }

    /// Where it leaves the player, if that is one place.
    pub fn destination(&self) -> Option<u8> {
        match self.writes.iter().rfind(|it| it.slot == Slot::LOCATION)?.source {
            Source::Number(room) => Some(room),
            _ => None,
        }
    }
}

pub(crate) struct Actions {
    pub all: Vec<Action>,
    /// For each room, what must hold for the player to get a turn there.
    pub stays: Vec<Vec<Clause>>,
    pub words: Words,
    /// Whether every change that the tables can make, short of loading a position, is among them.
    pub is_complete: bool,
}

impl Actions {
    pub fn new(database: &Database, rules: &Rules, charmap: &Charmap) -> Self {
        let (words, summaries) = (Words::new(rules, charmap), Summaries::new(database));
        let mut reader = Reader {
            blockers: Blockers { database, summaries: &summaries, words: &words },
            all: Vec::new(),
            stays: vec![Vec::new(); database.locations.len().min(256)],
            visits: 0,
            is_complete: true,
        };
        reader.connections();
        for process in [2, 1, 0] {
            let action = Action { automatic: process != 0, ..Action::NOTHING };
            reader.table(process, Cursor::new(action));
        }
        reader.all.extend((flag::DESCRIBE_TIMER..=flag::UNLIT_TURN_TIMER).map(|timer| {
            let (slot, source) = (Slot::Flag(timer), Source::Sum(ByteSet::ALL, -1));
            let writes = vec![Write { slot, source, from: None }];
            Action { automatic: true, writes, role: Role::Clock, ..Action::NOTHING }
        }));
        let Reader { all, stays, is_complete, .. } = reader;
        Self { all, stays, words, is_complete }
    }
}

/// PAW's sum, which stops at 0 and 255.
pub(super) fn add(value: u8, by: i16) -> u8 {
    (i16::from(value) + by).clamp(0, 255) as u8
}

/// The part of a sentence that the parser puts in a flag.
pub(crate) fn word_for(sentence: &mut Sentence, number: u8) -> Option<&mut u8> {
    sentence.parts().into_iter().zip(WORD_FLAGS).find(|it| it.1 == number).map(|it| it.0)
}
