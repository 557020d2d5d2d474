//! What has been found, each by the shortest list of commands so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawprint_database::{Database, Op};

use super::What;
use super::path::Path;
use crate::model::{EntryId, entry_at};
use crate::rules::Observer;

/// Gives every entry of every process one index.
pub(super) struct Entries {
    firsts: Vec<usize>,
    pub ids: Vec<(u8, u16)>,
    asides: Vec<bool>,
    are_conditional: Vec<bool>,
}

impl Entries {
    pub fn new(database: &Database) -> Self {
        let mut entries = Self {
            firsts: Vec::new(),
            ids: Vec::new(),
            asides: Vec::new(),
            are_conditional: Vec::new(),
        };
        for (process, number) in database.processes.iter().zip(0..=255) {
            entries.firsts.push(entries.ids.len());
            for (index, entry) in (0..).zip(&process.entries) {
                entries.are_conditional.push(entry.condacts.iter().any(|it| it.op.is_condition()));
                entries.ids.push((number, index));
                entries.asides.push(is_aside(database, (number, index)));
            }
        }
        entries
    }

    pub fn index(&self, process: u8, entry: u16) -> usize {
        self.firsts[usize::from(process)] + usize::from(entry)
    }
}

/// Whether the entry saves, loads or quits, which is no way to get on in a game.
pub(crate) fn is_aside(database: &Database, (process, entry): EntryId) -> bool {
    let condacts = &entry_at(database, (process, entry)).condacts;
    // Under a condition, QUIT is how a game asks a question of its own.
    let asks = condacts.iter().any(|it| it.op != Op::Quit && it.op.is_condition())
        && condacts.iter().all(|it| it.op != Op::End);
    condacts.iter().any(|condact| match condact.op {
        // One that the player did not ask for is part of the story.
        Op::Save => !asks && !matches!(process, 1 | 2),
        Op::Load => true,
        Op::Quit => !asks,
        Op::RamLoad => process == 0,
        _ => false,
    })
}

/// For each numbered thing, the length of the shortest way to it.
#[derive(Clone)]
pub(super) struct Lengths(Vec<u32>);

impl Lengths {
    pub const ROOMS: usize = 0;
    pub const OBJECTS: usize = 256;
    pub const MESSAGES: usize = 512;
    pub const SCORES: usize = 768;
    const ENTRIES: usize = 1024;
}

/// Watches the turns of one rollout.
pub(super) struct TurnLog<'a> {
    entries: &'a Entries,
    lengths: Lengths,
    /// By entry, one more than the index of the furthest condact that failed.
    pub misses: Vec<u16>,
    /// The number of commands up to and including this turn's.
    pub length: u32,
    /// What this turn reached sooner than any before it.
    pub news: Vec<What>,
    pub is_aside: bool,
    /// The last entry to run in answer to this turn's command.
    pub answer: Option<(u8, u16)>,
    /// The turn has got as far as process 1 or 2.
    pub is_answered: bool,
    /// The last entries to run that have conditions, latest first.
    pub causes: [Option<EntryId>; 2],
    pub watched: Option<EntryId>,
    pub has_run_watched: bool,
}

impl TurnLog<'_> {
    pub fn begin_turn(&mut self, length: usize) {
        (self.length, self.is_aside) = (length as u32, false);
        (self.answer, self.is_answered, self.has_run_watched) = (None, false, false);
    }

    #[inline]
    pub fn note(&mut self, slot: usize, what: What) {
        if self.length < self.lengths.0[slot] {
            self.lengths.0[slot] = self.length;
            self.news.push(what);
        }
    }
}

impl Observer for TurnLog<'_> {
    #[inline]
    fn failed(&mut self, process: u8, entry: u16, condact: u16) {
        let miss = &mut self.misses[self.entries.index(process, entry)];
        *miss = (*miss).max(condact + 1);
    }

    #[inline]
    fn completed(&mut self, process: u8, entry: u16) {
        let index = self.entries.index(process, entry);
        self.is_aside |= self.entries.asides[index];
        if self.entries.are_conditional[index] {
            self.causes = [Some((process, entry)), self.causes[0]];
        }
        self.has_run_watched |= self.watched == Some((process, entry));
        self.is_answered |= matches!(process, 1 | 2);
        if !self.is_answered {
            self.answer = Some((process, entry));
        }
        self.note(Lengths::ENTRIES + index, What::Entry(process, entry));
    }

    fn message(&mut self, number: u8) {
        self.note(Lengths::MESSAGES + usize::from(number), What::Message(number));
    }

    fn described(&mut self, location: u8) {
        self.note(Lengths::ROOMS + usize::from(location), What::Room(location));
    }
}

pub(super) struct Records {
    pub entries: Entries,
    pub finds: BTreeMap<What, Arc<Path>>,
    /// The rooms, objects and entries among them, in the order of their finding.
    pub discoveries: Vec<What>,
    lengths: Lengths,
    pub misses: Vec<u16>,
}

impl Records {
    pub fn new(database: &Database) -> Self {
        let entries = Entries::new(database);
        let count = entries.ids.len();
        let lengths = Lengths(vec![u32::MAX; Lengths::ENTRIES + count]);
        Self {
            entries,
            finds: BTreeMap::new(),
            discoveries: Vec::new(),
            lengths,
            misses: vec![0; count],
        }
    }

    pub fn log(&self) -> TurnLog<'_> {
        TurnLog {
            entries: &self.entries,
            lengths: self.lengths.clone(),
            misses: vec![0; self.misses.len()],
            length: 0,
            news: Vec::new(),
            is_aside: false,
            answer: None,
            is_answered: false,
            causes: [None; 2],
            watched: None,
            has_run_watched: false,
        }
    }

    pub fn would_take(&self, what: &What, length: usize) -> bool {
        self.finds.get(what).is_none_or(|known| length < known.length)
    }

    /// True if the thing had not been found before.
    pub fn record(&mut self, what: What, path: Arc<Path>) -> bool {
        if !self.would_take(&what, path.length) {
            return false;
        }
        let slot = match what {
            What::Room(n) => Some(Lengths::ROOMS + usize::from(n)),
            What::Object(n) => Some(Lengths::OBJECTS + usize::from(n)),
            What::Message(n) => Some(Lengths::MESSAGES + usize::from(n)),
            What::Score(n) => Some(Lengths::SCORES + usize::from(n)),
            What::Entry(p, e) => Some(Lengths::ENTRIES + self.entries.index(p, e)),
            _ => None,
        };
        if let Some(slot) = slot {
            self.lengths.0[slot] = path.length as u32;
        }
        let is_first = self.finds.insert(what, path).is_none();
        if is_first && matches!(what, What::Room(_) | What::Object(_)) {
            self.discoveries.push(what);
        }
        is_first
    }
}
