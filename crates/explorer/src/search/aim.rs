//! What a search is for, and whether a turn has got there, or has cheated.

use pawprint_database::Database;

use super::Goal;
use super::records::Entries;
use crate::model::{EntryId, Fairness};
use crate::rules::{Command, Observer, Outcome, Rules, World};

pub(crate) struct Aim<'a> {
    goal: Option<Goal<'a>>,
    fairness: Option<&'a Fairness>,
    entries: Entries,
    /// By entry, its bit among the marks, or [`SUSPECT`].
    bits: Vec<u128>,
    /// The marks of each turn that meets the aim, and whether it must end the game too.
    targets: Vec<(u128, bool)>,
}

/// The bit of every entry that can be used unfairly.
const SUSPECT: u128 = 1;

pub(crate) struct Played {
    pub outcome: Outcome,
    pub is_met: bool,
    pub is_fair: bool,
}

impl<'a> Aim<'a> {
    /// With `fairness`, only fair play counts.
    pub fn new(
        database: &Database,
        goal: Option<Goal<'a>>,
        fairness: Option<&'a Fairness>,
    ) -> Self {
        let entries = Entries::new(database);
        let mut bits = vec![0; entries.ids.len()];
        for (process, entry) in fairness.into_iter().flat_map(Fairness::entries) {
            bits[entries.index(process, entry)] = SUSPECT;
        }
        Self { goal, fairness, entries, bits, targets: Vec::new() }
    }

    /// Lets a turn in which all these entries run meet the aim. Past 127 entries, no more are taken.
    pub fn add_target(&mut self, marks: &[EntryId], has_end: bool) {
        let mut all = 0;
        for &(process, entry) in marks {
            let used = self.bits.iter().fold(SUSPECT, |all, bits| all | bits);
            let Some(next) = 1u128.checked_shl(used.trailing_ones()) else { return };
            let bits = &mut self.bits[self.entries.index(process, entry)];
            if *bits & !SUSPECT == 0 {
                *bits |= next;
            }
            all |= *bits & !SUSPECT;
        }
        self.targets.push((all, has_end));
    }

    pub fn holds_in(&self, world: &World) -> bool {
        self.goal.is_some_and(|goal| goal(world))
    }

    /// Plays a turn. An unfair one does not meet the aim.
    pub fn play(
        &self,
        rules: &Rules,
        world: &mut World,
        command: &Command,
        observer: &mut impl Observer,
    ) -> Played {
        let before = self.fairness.map(|fairness| (fairness, world.clone()));
        let mut watch = Watch { aim: self, observer, before: &before, marks: 0, is_fair: true };
        let outcome = rules.play(world, command, &mut watch);
        let has_ended = matches!(outcome, Outcome::Ended { .. });
        let is_hit = |&(marks, has_end): &(u128, bool)| {
            watch.marks & marks == marks && (has_ended || !has_end)
        };
        let is_met = self.targets.iter().any(is_hit)
            || ((outcome.goes_on() || has_ended) && self.holds_in(world));
        Played { outcome, is_met: is_met && watch.is_fair, is_fair: watch.is_fair }
    }
}

struct Watch<'a, O> {
    aim: &'a Aim<'a>,
    observer: &'a mut O,
    before: &'a Option<(&'a Fairness, World)>,
    marks: u128,
    is_fair: bool,
}

impl<O: Observer> Observer for Watch<'_, O> {
    #[inline]
    fn failed(&mut self, process: u8, entry: u16, condact: u16) {
        self.observer.failed(process, entry, condact);
    }

    #[inline]
    fn completed(&mut self, process: u8, entry: u16) {
        let bits = self.aim.bits[self.aim.entries.index(process, entry)];
        self.marks |= bits;
        if let (SUSPECT, Some((fairness, before))) = (bits & SUSPECT, self.before) {
            self.is_fair &= fairness.allows((process, entry), before);
        }
        self.observer.completed(process, entry);
    }

    fn message(&mut self, number: u8) {
        self.observer.message(number);
    }

    fn described(&mut self, location: u8) {
        self.observer.described(location);
    }
}
