//! The states worth going back to: for each fact, the one in which it holds that has got furthest.
//!
//! Progress is the worth of all the facts that have held on the way to a state. No one measure suits
//! every game, as what looks like an achievement may spoil it, so each archive has its own weights
//! and is given up when it stops improving.

use std::sync::Arc;

use fastrand::Rng;
use pawprint_database::{CARRIED, NOT_CREATED, WORN};

use super::facts::{Facts, Kind};
use super::path::Path;
use super::{Search, Technique};
use crate::model::RelaxedPlan;
use crate::rules::{Command, Rules, World};

/// Ways to choose a state. More rivals favour the best, and a dearer try favours the least tried.
const TOURNAMENTS: [Tournament; 4] = [
    Tournament { rivals: 2, cost_of_try: 10_000 },
    Tournament { rivals: 4, cost_of_try: 300 },
    Tournament { rivals: 16, cost_of_try: 100 },
    Tournament { rivals: 48, cost_of_try: 20 },
];

// The weights that an attempt chooses among. The first attempt has the first of each.
const ROOM_WORTHS: &[i32] = &[1000, 3000, 200, 0];
const OBJECT_WORTHS: &[i32] = &[1000, 300];
const FLAG_WORTHS: &[i32] = &[1000, 1000, 200];
/// Each fact's own multiple of those. A flag that is set may be a mistake.
const OBJECT_FACTORS: &[i32] = &[1, 1, 2, 0];
const FLAG_FACTORS: &[i32] = &[1, 1, 1, 2, 0, 0, -1];
/// Of a fact that the relaxed plan passes through.
const LANDMARK_WORTH: i32 = 1500;
const POINT_WORTHS: &[i32] = &[300, 2000, 100, 0];
const HELD_WORTHS: &[i32] = &[100, 30, 0];
/// Of an object that has not been used up.
const IN_PLAY_WORTHS: &[i32] = &[300, 1500, 50];
/// A dear command suits a game against the clock.
const COMMAND_COSTS: &[i32] = &[10, 2, 20, 60, 150, 300];
/// Of each unit of the relaxed plan.
const ESTIMATE_COSTS: &[i32] = &[300, 0, 100, 1000, 3000];
/// Of each turn that is left before hunger, darkness or a deadline ends the game.
const LIFE_WORTHS: &[i32] = &[0, 0, 30, 100, 300];
pub(super) const LONGEST_LIFE: u32 = 40;
/// The worth of a fact that is no landmark is divided by one of these, or it would reward detours.
const DETOUR_DIVISORS: &[i32] = &[5, 1, 3, 30];
/// A relaxed plan can mislead, so one attempt in so many has none: when solving, and when exploring.
const UNSTEERED_ODDS: [u8; 2] = [6, 2];

struct Tournament {
    rivals: usize,
    cost_of_try: i64,
}

#[derive(Clone)]
pub(super) struct Node {
    pub world: World,
    pub path: Arc<Path>,
    /// A bit for each fact that has held on the way here, and the worth of them all.
    seen: Vec<u64>,
    earned: i32,
    /// The score, less what came with no new fact: some games pay for one deed again and again.
    points: i32,
    score: u8,
    /// The cost of its relaxed plan, or of a recent state's.
    pub estimate: u32,
    /// How many turns of idling it survives, up to [`LONGEST_LIFE`].
    pub life: u32,
    pub value: i32,
}

pub(super) struct Weights {
    facts: Vec<i32>,
    point: i32,
    held: i32,
    in_play: i32,
    command: i32,
    pub estimate: i32,
    pub life: i32,
    pub is_steered: bool,
    pub prunes: bool,
    /// A plan with more wild steps than one from the start is taken for none.
    wild_steps: usize,
    /// By edge of the relaxation, from how it has fared so far.
    pub penalties: Vec<u16>,
    /// Whether a state is kept for each object in each room, which gets a key to its lock but
    /// spreads the search thinly.
    delivers: bool,
}

impl Weights {
    /// Even weights for the first attempt, and ever-different ones for the others.
    pub fn new(search: &Search, starts: &[World], attempt: u64, rng: &mut Rng) -> Self {
        let odds = UNSTEERED_ODDS[usize::from(!search.task.ends_when_met)];
        let is_steered = search.task.relaxation.is_some()
            && !search.is_met()
            && (attempt == 0 || rng.u8(..odds) != 0);
        let penalties: Vec<_> =
            search.tallies.iter().map(|it| it.penalty() * rng.u16(1..4)).collect();
        let mut choose = |all: &[i32]| all[if attempt == 0 { 0 } else { rng.usize(..all.len()) }];
        let [room, object, flag, point, held, in_play, command, estimate] = [
            ROOM_WORTHS,
            OBJECT_WORTHS,
            FLAG_WORTHS,
            POINT_WORTHS,
            HELD_WORTHS,
            IN_PLAY_WORTHS,
            COMMAND_COSTS,
            ESTIMATE_COSTS,
        ]
        .map(&mut choose);
        let estimate = estimate * i32::from(is_steered && search.uses(Technique::Heuristic));
        let wild = |world| {
            let mut plan = search.planner().filter(|_| is_steered)?;
            plan.plan(world).map(|_| plan.wild_steps)
        };
        let wild_steps = starts.iter().filter_map(wild).max().unwrap_or(0);
        let plan = search.planner().filter(|_| is_steered && search.uses(Technique::Landmarks));
        let landmarks = plan.map(|mut plan| {
            let mut all = vec![false; search.facts.kinds.len()];
            for world in starts.iter().take(1).chain(search.closest.as_ref().map(|it| &it.world)) {
                plan.plan_with(world, |edge, _| penalties[edge].into());
                let purposes = plan.steps.iter().filter_map(|step| step.purpose);
                purposes.for_each(|it| search.facts.each_of(it.literal, |fact| all[fact] = true));
            }
            all
        });
        let divisor = choose(DETOUR_DIVISORS);
        let life = if is_steered { choose(LIFE_WORTHS) } else { 0 };
        // The relaxation knows nothing of the author's machine code, so a dead end may be none.
        let prunes = search.uses(Technique::Pruning) && choose(&[1, 1, 1, 0]) == 1;
        let delivers = choose(&[0, 1]) == 1 || attempt == 1;
        let worth = |(fact, kind): (usize, &Kind)| {
            let is_landmark = landmarks.as_ref().map(|it| it[fact]);
            let worth = match kind {
                _ if !search.uses(Technique::Novelty) && is_landmark != Some(true) => 0,
                Kind::Passing | Kind::Delivery => 0,
                Kind::Room => return room,
                Kind::Object | Kind::Flag if is_landmark == Some(true) => LANDMARK_WORTH,
                Kind::Object => object * choose(OBJECT_FACTORS),
                Kind::Flag => flag * choose(FLAG_FACTORS),
            };
            if is_landmark == Some(false) { worth / divisor } else { worth }
        };
        let facts = search.facts.kinds.iter().enumerate().map(worth).collect();
        Self {
            facts,
            point,
            held,
            in_play,
            command,
            estimate,
            life,
            is_steered,
            prunes,
            wild_steps,
            penalties,
            delivers,
        }
    }

    /// `None` at a dead end.
    pub fn estimate(&self, plan: &mut RelaxedPlan, world: &World) -> Option<u32> {
        let estimate = plan.plan_with(world, |edge, _| self.penalties[edge].into());
        estimate.filter(|_| plan.wild_steps <= self.wild_steps || !self.prunes)
    }
}

impl Node {
    pub fn new(world: &World, path: Arc<Path>, facts: &Facts) -> Self {
        let seen = vec![0; facts.kinds.len().div_ceil(64)];
        Self {
            world: world.clone(),
            path,
            seen,
            earned: 0,
            points: 0,
            score: 0,
            estimate: 0,
            life: LONGEST_LIFE,
            value: 0,
        }
    }

    /// Brings the value up to date, for a state that lies `length` commands from the start.
    pub fn evaluate(&mut self, search: &Search, weights: &Weights, length: usize) {
        let (facts, objects) = (&search.facts, search.task.database.objects.len());
        let mut is_new = false;
        facts.each(&self.world, |fact| {
            let (word, bit) = (&mut self.seen[fact / 64], 1 << (fact % 64));
            if *word & bit == 0 {
                *word |= bit;
                self.earned += weights.facts[fact];
                is_new |= !matches!(facts.kinds[fact], Kind::Passing | Kind::Delivery);
            }
        });
        let score = self.world.flags[usize::from(search.task.score_flag)];
        let gain = i32::from(score) - i32::from(std::mem::replace(&mut self.score, score));
        self.points += if is_new { gain } else { gain.min(0) };
        let places = &self.world.objects[..objects.min(256)];
        let held = places.iter().filter(|&&place| place == CARRIED || place == WORN).count();
        let in_play = places.iter().filter(|&&place| place != NOT_CREATED).count();
        self.value = self.earned
            + weights.point * self.points
            + weights.held * held as i32
            + weights.in_play * in_play as i32
            - weights.command * length as i32
            - weights.estimate * self.estimate as i32
            + weights.life * self.life as i32;
    }

    /// Values it afresh, by other weights. False at a dead end.
    pub fn reassess(&mut self, search: &Search, weights: &Weights) -> bool {
        let was_seen = |&(fact, _): &(usize, _)| self.seen[fact / 64] >> (fact % 64) & 1 == 1;
        self.earned = weights.facts.iter().enumerate().filter(was_seen).map(|it| it.1).sum();
        let plan = search.planner().filter(|_| weights.is_steered);
        let estimate = plan.map_or(Some(0), |mut plan| weights.estimate(&mut plan, &self.world));
        self.estimate = estimate.unwrap_or(0);
        if weights.life > 0 {
            self.life = life(search.task.rules, &self.world);
        }
        self.evaluate(search, weights, self.path.length);
        estimate.is_some()
    }
}

/// How many turns pass before the game ends by itself, up to [`LONGEST_LIFE`].
pub(super) fn life(rules: &Rules, world: &World) -> u32 {
    let mut world = world.clone();
    let goes_on = |_: &u32| rules.play(&mut world, &Command::Nonsense, &mut ()).goes_on();
    (0..LONGEST_LIFE).take_while(goes_on).count() as u32
}

struct Kept {
    node: Node,
    /// The number of facts for which it is the best.
    cells: usize,
    tries: u32,
}

pub(super) struct Archive {
    pub weights: Weights,
    /// By fact, the value of its best state.
    pub records: Vec<i32>,
    pub least_estimate: u32,
    holders: Vec<Option<usize>>,
    kept: Vec<Kept>,
    /// Indexes into `kept` of the states that are the best for no fact.
    free: Vec<usize>,
    capacity: usize,
}

impl Archive {
    pub fn new(facts: &Facts, weights: Weights, capacity: usize) -> Self {
        let is_shut = |&kind: &Kind| kind == Kind::Delivery && !weights.delivers;
        let records = facts.kinds.iter().map(|it| if is_shut(it) { i32::MAX } else { i32::MIN });
        let (records, holders) = (records.collect(), vec![None; facts.kinds.len()]);
        let (kept, free) = (Vec::new(), Vec::new());
        Self { weights, records, least_estimate: u32::MAX, holders, kept, free, capacity }
    }

    /// Keeps a state if it is the best for some fact. True if it is the first for one.
    pub fn insert(&mut self, facts: &Facts, node: Node) -> bool {
        let index = self.free.last().copied().unwrap_or(self.kept.len());
        if index >= self.capacity {
            return false;
        }
        let (mut cells, mut tries, mut is_new) = (0, u32::MAX, false);
        let reused = self.free.pop();
        // A shorter way to the same place is no reason to look at it afresh.
        let margin = (10 * self.weights.command).min(200) + self.weights.held;
        facts.each(&node.world, |fact| {
            if node.value <= self.records[fact] {
                return;
            }
            cells += 1;
            let is_slight = node.value <= self.records[fact].saturating_add(margin);
            self.records[fact] = node.value;
            match self.holders[fact].replace(index) {
                Some(loser) => {
                    let kept = &mut self.kept[loser];
                    tries = tries.min(if is_slight { kept.tries } else { 0 });
                    kept.cells -= 1;
                    if kept.cells == 0 {
                        self.free.push(loser);
                    }
                }
                None => {
                    tries = 0;
                    is_new |= facts.kinds[fact] != Kind::Delivery;
                }
            }
        });
        if cells == 0 {
            self.free.extend(reused);
            return false;
        }
        let kept = Kept { node, cells, tries };
        match reused {
            Some(index) => self.kept[index] = kept,
            None => self.kept.push(kept),
        }
        is_new
    }

    /// Chooses states to go on from, leaning to the furthest and to the least tried.
    pub fn pick(&mut self, count: usize, rng: &mut Rng) -> Vec<usize> {
        let live: Vec<_> = (0..self.kept.len()).filter(|&n| self.kept[n].cells > 0).collect();
        let pick = |_| {
            let Tournament { rivals, cost_of_try } = TOURNAMENTS[rng.usize(..TOURNAMENTS.len())];
            let merit = |&n: &usize| {
                let Kept { node, tries, .. } = &self.kept[n];
                i64::from(node.value) - cost_of_try * i64::from(*tries)
            };
            let index = (0..rivals).filter_map(|_| rng.choice(&live).copied()).max_by_key(merit)?;
            self.kept[index].tries += 1;
            Some(index)
        };
        (0..count).filter_map(pick).collect()
    }

    /// Takes in the states of an earlier archive, valued by this one's weights.
    pub fn inherit(&mut self, earlier: Archive, search: &Search) {
        for Kept { mut node, .. } in earlier.kept.into_iter().filter(|kept| kept.cells > 0) {
            if node.reassess(search, &self.weights) {
                self.insert(&search.facts, node);
            }
        }
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.kept[index].node
    }

    pub fn best(&self) -> Option<&Node> {
        self.kept.iter().filter(|it| it.cells > 0).map(|it| &it.node).max_by_key(|it| it.value)
    }
}
