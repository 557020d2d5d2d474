//! A few hundred turns of play from one kept state, and all that they bring back.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use pawprint_database::{CARRIED, WORN, flag};

use super::archive::{Archive, Position};
use super::atlas::Way;
use super::ledger::{Lengths, Watch};
use super::trail::Trail;
use super::{Search, What};
use crate::rules::{Command, Outcome, World};

/// How often a room was played in, and whether the player ever got out of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Stay {
    pub turns: u64,
    pub left: bool,
}

pub(super) struct Haul {
    pub turns: u64,
    pub finds: BTreeMap<What, Arc<Trail>>,
    pub positions: Vec<Position>,
    pub ways: Vec<Way>,
    pub misses: Vec<u16>,
    pub stays: Vec<Stay>,
}

pub(super) struct Outing<'a> {
    pub search: &'a Search<'a>,
    pub rng: Rng,
    archive: &'a Archive,
    /// Its trail lacks the commands in `recent`.
    at: Position,
    recent: Vec<Command>,
    records: Vec<i32>,
    watch: Watch<'a>,
    /// Turns left.
    fuel: u64,
    haul: Haul,
}

impl<'a> Outing<'a> {
    pub fn new(search: &'a Search, archive: &'a Archive, at: &Position, seed: u64) -> Self {
        let haul = Haul {
            turns: 0,
            finds: BTreeMap::new(),
            positions: Vec::new(),
            ways: Vec::new(),
            misses: Vec::new(),
            stays: vec![Stay::default(); 256],
        };
        let (rng, watch) = (Rng::with_seed(seed), search.ledger.watch());
        let (at, records) = (at.clone(), archive.records.clone());
        Self { search, rng, archive, at, recent: Vec::new(), records, watch, fuel: 0, haul }
    }

    pub fn run(mut self, turns: u64) -> Haul {
        let mut base = self.at.clone();
        self.fuel = turns;
        self.note_world();
        self.record_news();
        while !self.is_spent() {
            for _ in 0..1 << self.rng.u8(..4) {
                self.improvise();
            }
            // Aimless play soon spoils a state, so go back to the best one that this outing has had.
            for position in &self.haul.positions {
                if position.value > base.value {
                    base.clone_from(position);
                }
            }
            let fresh = self.haul.positions.last().filter(|_| self.rng.u8(..3) == 0);
            self.at.clone_from(fresh.unwrap_or(&base));
            self.recent.clear();
        }
        Haul { misses: self.watch.misses, ..self.haul }
    }

    /// Plays known commands, which do not count as turns of the search.
    pub fn retrace(mut self, path: &[Command]) -> Haul {
        self.fuel = path.len() as u64;
        path.iter().for_each(|&command| _ = self.play(command, true));
        Haul { misses: self.watch.misses, turns: 0, ..self.haul }
    }

    pub fn world(&self) -> &World {
        &self.at.world
    }

    /// The last entry that ran in answer to the last command.
    pub fn answer(&self) -> Option<(u8, u16)> {
        self.watch.answer
    }

    pub fn is_spent(&self) -> bool {
        self.fuel == 0
    }

    /// Plays a command, and takes it back unless it changes something. True if it does.
    pub fn attempt(&mut self, command: Command) -> bool {
        // A few idle turns stay in, as they change the player's luck.
        let is_patient = self.rng.u8(..24) == 0;
        self.play(command, is_patient)
    }

    /// Plays a command. It is taken back if the game ends, and if it is idle and not `is_patient`.
    pub fn play(&mut self, command: Command, is_patient: bool) -> bool {
        let Search { rules, facts, atlas, .. } = self.search;
        if self.is_spent() {
            return false;
        }
        let command = self.search.words.typable(command);
        self.fuel -= 1;
        self.haul.turns += 1;
        let before = self.at.world.clone();
        self.recent.push(command);
        let length = self.at.trail.length + self.recent.len();
        self.watch.begin_turn(length);
        let outcome = rules.play(&mut self.at.world, &command, &mut self.watch);
        let (from, to) = (before.location(), self.at.world.location());
        let is_idle = facts.same(&before, &self.at.world);
        let goes_on = outcome.goes_on();
        let has_ended = matches!(outcome, Outcome::Ended { .. });
        if goes_on {
            self.note_world();
        } else if has_ended {
            self.note_score_and_goal();
        }
        self.watch.news.extend(What::of(outcome));
        self.record_news();

        let stay = &mut self.haul.stays[usize::from(from)];
        stay.turns += 1;
        stay.left |= !self.watch.is_aside && (from != to || !goes_on);
        let is_kept = goes_on && !self.watch.is_aside && length < self.search.longest;
        if !is_kept || (is_idle && !is_patient) {
            self.at.world = before;
            self.recent.pop();
            return false;
        }
        let way = Way { from, to, command };
        if from != to && atlas.lacks(&way) {
            self.haul.ways.push(way);
        }
        self.keep_if_best(length);
        !is_idle
    }

    fn note_world(&mut self) {
        let (world, here) = (&self.at.world, self.at.world.location());
        self.watch.length = (self.at.trail.length + self.recent.len()) as u32;
        self.watch.note(Lengths::ROOMS + usize::from(here), What::Room(here));
        let places = world.objects.iter().take(self.search.database.objects.len());
        for (object, &place) in places.enumerate() {
            if place == here || place == CARRIED || place == WORN {
                self.watch.note(Lengths::OBJECTS + object, What::Object(object as u8));
            }
        }
        self.note_score_and_goal();
    }

    fn note_score_and_goal(&mut self) {
        let score = self.at.world.flags[usize::from(flag::SCORE)];
        self.watch.note(Lengths::SCORES + usize::from(score), What::Score(score));
        if self.search.goal.is_some_and(|goal| goal(&self.at.world)) {
            self.watch.news.push(What::Goal);
        }
    }

    /// Files this turn's news.
    fn record_news(&mut self) {
        let length = self.watch.length as usize;
        self.watch.news.retain(|what| {
            self.search.ledger.would_take(what, length)
                && self.haul.finds.get(what).is_none_or(|known| length < known.length)
        });
        if self.watch.news.is_empty() {
            return;
        }
        let trail = self.at.trail.then(&self.recent);
        self.haul.finds.extend(self.watch.news.drain(..).map(|what| (what, trail.clone())));
    }

    fn keep_if_best(&mut self, length: usize) {
        let Search { facts, database, .. } = self.search;
        self.at.appraise(facts, &self.archive.tastes, length, database.objects.len());
        let (value, mut is_best) = (self.at.value, false);
        facts.each(&self.at.world, |fact| {
            if value > self.records[fact] {
                (self.records[fact], is_best) = (value, true);
            }
        });
        if is_best {
            self.at.trail = self.at.trail.then(&self.recent);
            self.recent.clear();
            self.haul.positions.push(self.at.clone());
        }
    }
}
