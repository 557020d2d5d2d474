//! The states worth going back to: for each fact, the one in which it holds that has got furthest.
//!
//! Progress is the worth of all the facts that have held on the way to a state. No one measure suits
//! every game, as what looks like an achievement may spoil it, so each archive has its own tastes
//! and is given up when it stops improving.

use std::sync::Arc;

use fastrand::Rng;
use pawprint_database::{CARRIED, NOT_CREATED, WORN, flag};

use super::facts::{Facts, Kind};
use super::trail::Trail;
use crate::rules::World;

#[derive(Clone)]
pub(super) struct Position {
    pub world: World,
    pub trail: Arc<Trail>,
    /// A bit for each fact that has held on the way here, and the worth of them all.
    seen: Vec<u64>,
    earned: i32,
    /// The score, less what came with no new fact: some games pay for one deed again and again.
    points: i32,
    score: u8,
    pub value: i32,
}

pub(super) struct Tastes {
    facts: Vec<i32>,
    point: i32,
    held: i32,
    in_play: i32,
    command: i32,
    /// Whether a state is kept for each object in each room, which gets a key to its lock but
    /// spreads the search thinly.
    delivers: bool,
}

impl Tastes {
    /// Even tastes for the first attempt, and ever-different ones for the others.
    pub fn new(facts: &Facts, attempt: u64, rng: &mut Rng) -> Self {
        let mut choose = |all: &[i32]| all[if attempt == 0 { 0 } else { rng.usize(..all.len()) }];
        let (room, object, flag) =
            (choose(&[1000, 3000, 200, 0]), choose(&[1000, 300]), choose(&[1000, 1000, 200]));
        let (point, held) = (choose(&[300, 2000, 100, 0]), choose(&[100, 30, 0]));
        let (in_play, command) = (choose(&[300, 1500, 50]), choose(&[10, 2, 20, 60, 150, 300]));
        let delivers = choose(&[0, 1]) == 1 || attempt == 1;
        let worth = |kind: &Kind| match kind {
            Kind::Room => room,
            Kind::Passing | Kind::Delivery => 0,
            Kind::Object => object * choose(&[1, 1, 2, 0]),
            Kind::Flag => flag * choose(&[1, 1, 1, 2, 0, 0, -1]),
        };
        Self {
            facts: facts.kinds.iter().map(worth).collect(),
            point,
            held,
            in_play,
            command,
            delivers,
        }
    }
}

impl Position {
    pub fn new(world: &World, trail: Arc<Trail>, facts: &Facts) -> Self {
        let seen = vec![0; facts.kinds.len().div_ceil(64)];
        Self { world: world.clone(), trail, seen, earned: 0, points: 0, score: 0, value: 0 }
    }

    /// Brings the value up to date, for a state that lies `length` commands from the start.
    pub fn appraise(&mut self, facts: &Facts, tastes: &Tastes, length: usize, objects: usize) {
        let mut is_new = false;
        facts.each(&self.world, |fact| {
            let (word, bit) = (&mut self.seen[fact / 64], 1 << (fact % 64));
            if *word & bit == 0 {
                *word |= bit;
                self.earned += tastes.facts[fact];
                is_new |= !matches!(facts.kinds[fact], Kind::Passing | Kind::Delivery);
            }
        });
        let score = self.world.flags[usize::from(flag::SCORE)];
        let gain = i32::from(score) - i32::from(std::mem::replace(&mut self.score, score));
        self.points += if is_new { gain } else { gain.min(0) };
        let places = &self.world.objects[..objects.min(256)];
        let held = places.iter().filter(|&&place| place == CARRIED || place == WORN).count();
        let in_play = places.iter().filter(|&&place| place != NOT_CREATED).count();
        self.value = self.earned
            + tastes.point * self.points
            + tastes.held * held as i32
            + tastes.in_play * in_play as i32
            - tastes.command * length as i32;
    }
}

struct Kept {
    position: Position,
    /// The number of facts for which it is the best.
    titles: usize,
    tries: u32,
}

pub(super) struct Archive {
    pub tastes: Tastes,
    /// By fact, the value of its best state.
    pub records: Vec<i32>,
    holders: Vec<Option<usize>>,
    kept: Vec<Kept>,
    /// Indexes into `kept` of the states that hold no title.
    free: Vec<usize>,
    capacity: usize,
}

impl Archive {
    pub fn new(facts: &Facts, tastes: Tastes, capacity: usize) -> Self {
        let is_shut = |&kind: &Kind| kind == Kind::Delivery && !tastes.delivers;
        let records = facts.kinds.iter().map(|it| if is_shut(it) { i32::MAX } else { i32::MIN });
        let (records, holders) = (records.collect(), vec![None; facts.kinds.len()]);
        let (kept, free) = (Vec::new(), Vec::new());
        Self { tastes, records, holders, kept, free, capacity }
    }

    /// Keeps a state if it is the best for some fact. True if it is the first for one.
    pub fn offer(&mut self, facts: &Facts, position: Position) -> bool {
        let index = self.free.last().copied().unwrap_or(self.kept.len());
        if index >= self.capacity {
            return false;
        }
        let (mut titles, mut tries, mut is_new) = (0, u32::MAX, false);
        let reused = self.free.pop();
        // A shorter way to the same place is no reason to look at it afresh.
        let margin = (10 * self.tastes.command).min(200) + self.tastes.held;
        facts.each(&position.world, |fact| {
            if position.value <= self.records[fact] {
                return;
            }
            titles += 1;
            let is_slight = position.value <= self.records[fact].saturating_add(margin);
            self.records[fact] = position.value;
            match self.holders[fact].replace(index) {
                Some(loser) => {
                    let kept = &mut self.kept[loser];
                    tries = tries.min(if is_slight { kept.tries } else { 0 });
                    kept.titles -= 1;
                    if kept.titles == 0 {
                        self.free.push(loser);
                    }
                }
                None => {
                    tries = 0;
                    is_new |= facts.kinds[fact] != Kind::Delivery;
                }
            }
        });
        if titles == 0 {
            self.free.extend(reused);
            return false;
        }
        let kept = Kept { position, titles, tries };
        match reused {
            Some(index) => self.kept[index] = kept,
            None => self.kept.push(kept),
        }
        is_new
    }

    /// Chooses states to go on from, leaning to the furthest and to the least tried.
    pub fn pick(&mut self, count: usize, rng: &mut Rng) -> Vec<usize> {
        let live: Vec<_> = (0..self.kept.len()).filter(|&n| self.kept[n].titles > 0).collect();
        let pick = |_| {
            let (rivals, patience) = [(2, 10_000), (4, 300), (16, 100), (48, 20)][rng.usize(..4)];
            let merit = |&n: &usize| {
                let Kept { position, tries, .. } = &self.kept[n];
                i64::from(position.value) - patience * i64::from(*tries)
            };
            let index = (0..rivals).filter_map(|_| rng.choice(&live).copied()).max_by_key(merit)?;
            self.kept[index].tries += 1;
            Some(index)
        };
        (0..count).filter_map(pick).collect()
    }

    /// Takes in the states of an earlier archive, valued by this one's tastes.
    pub fn inherit(&mut self, earlier: Archive, facts: &Facts, objects: usize) {
        for Kept { mut position, .. } in earlier.kept.into_iter().filter(|kept| kept.titles > 0) {
            let was_seen =
                |&(fact, _): &(usize, _)| position.seen[fact / 64] >> (fact % 64) & 1 == 1;
            let worths = self.tastes.facts.iter().enumerate().filter(was_seen);
            position.earned = worths.map(|(_, worth)| worth).sum();
            position.appraise(facts, &self.tastes, position.trail.length, objects);
            self.offer(facts, position);
        }
    }

    pub fn position(&self, index: usize) -> &Position {
        &self.kept[index].position
    }
}
