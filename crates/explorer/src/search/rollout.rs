//! Some hundreds of turns of play from one kept state, and all that they bring back.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use pawprint_database::{CARRIED, WORN, flag};

use super::archive::{Archive, Node, life};
use super::path::Path;
use super::records::{Lengths, TurnLog};
use super::room_graph::Way;
use super::{Search, What};
use crate::model::{Action, EntryId, RelaxedPlan};
use crate::rules::{Command, Outcome, World};

/// One idle turn in so many is kept, as idling changes the player's luck.
const IDLE_ODDS: u8 = 24;

/// A state is taken to be doomed once so many commands running have ended the game.
const MOST_DEATHS: u8 = 6;
const LUCK_TRIES: usize = 4;

/// How often a room was played in, and whether the player ever got out of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Visits {
    pub turns: u64,
    pub left: bool,
}

#[derive(Default)]
pub(super) struct RolloutResult {
    pub turns: u64,
    pub finds: BTreeMap<What, Arc<Path>>,
    pub nodes: Vec<Node>,
    pub ways: Vec<Way>,
    pub misses: Vec<u16>,
    pub visits: Vec<Visits>,
    pub has_deadline: bool,
    /// The edges that were tried as steps of a plan, and whether each served its purpose.
    pub steps: Vec<(usize, bool)>,
}

pub(super) struct Rollout<'a> {
    pub search: &'a Search<'a>,
    pub archive: &'a Archive,
    pub rng: Rng,
    pub plan: Option<RelaxedPlan<'a>>,
    /// The objects that the latest plan uses, soonest first, and those for the deed in hand.
    pub wanted: Vec<u8>,
    pub needed: Vec<u8>,
    /// Whether the step in hand got as far as having its own conditions met.
    pub was_ready: bool,
    pub result: RolloutResult,
    /// Its path lacks the commands in `recent`.
    at: Node,
    recent: Vec<Command>,
    records: Vec<i32>,
    log: TurnLog<'a>,
    has_run_watched: bool,
    /// How many turns running have ended the game.
    deaths: u8,
    turns_left: u64,
}

impl<'a> Rollout<'a> {
    pub fn new(search: &'a Search, archive: &'a Archive, at: &Node, seed: u64) -> Self {
        Self {
            search,
            archive,
            rng: Rng::with_seed(seed),
            plan: search.planner().filter(|_| archive.weights.is_steered),
            wanted: Vec::new(),
            needed: Vec::new(),
            was_ready: false,
            result: RolloutResult { visits: vec![Visits::default(); 256], ..Default::default() },
            at: at.clone(),
            recent: Vec::new(),
            records: archive.records.clone(),
            log: search.records.log(),
            has_run_watched: false,
            deaths: 0,
            turns_left: 0,
        }
    }

    pub fn run(mut self, turns: u64) -> RolloutResult {
        let mut base = self.at.clone();
        self.turns_left = turns;
        self.note_world();
        if self.search.task.aim.holds_in(&self.at.world) {
            self.log.news.push(What::Goal);
        }
        self.record_news();
        while self.turns_left > 0 {
            self.deaths = 0;
            let known = self.result.nodes.len();
            for _ in 0..1 << self.rng.u8(..4) {
                self.play_tactic();
            }
            // Aimless play soon spoils a state, so go back to the best one that this rollout has had.
            for node in &self.result.nodes[known..] {
                if node.value > base.value {
                    base.clone_from(node);
                }
            }
            let fresh = self.result.nodes.last().filter(|_| self.rng.u8(..3) == 0);
            self.at.clone_from(fresh.unwrap_or(&base));
            self.recent.clear();
        }
        RolloutResult { misses: self.log.misses, ..self.result }
    }

    /// Plays known commands, which do not count as turns of the search. Each that comes with a room
    /// is typed there, however the player gets to it.
    pub fn retrace(mut self, path: &[(Option<u8>, Command)]) -> RolloutResult {
        self.turns_left = u64::MAX;
        for &(room, command) in path {
            // Luck may have changed since, so a fatal command is tried again a turn later.
            for _ in 0..LUCK_TRIES {
                self.deaths = 0;
                if room.is_none_or(|room| self.walk(room, 1))
                    && !self.play(command, true)
                    && self.deaths > 0
                {
                    self.play(Command::Nonsense, true);
                } else {
                    break;
                }
            }
        }
        RolloutResult { misses: self.log.misses, turns: 0, ..self.result }
    }

    pub fn world(&self) -> &World {
        &self.at.world
    }

    /// The last entry that ran in answer to the last command, or one that led to the end of the game.
    pub fn answer(&self) -> Option<EntryId> {
        self.log.answer
    }

    pub fn watch(&mut self, entry: Option<EntryId>) {
        (self.log.watched, self.has_run_watched) = (entry, false);
    }

    pub fn is_watching(&self, action: &Action) -> bool {
        self.log.watched == action.entry()
    }

    pub fn has_run_watched(&self) -> bool {
        self.has_run_watched
    }

    /// Whether the tactic in hand must stop.
    pub fn is_spent(&self) -> bool {
        self.turns_left == 0 || self.deaths >= MOST_DEATHS
    }

    /// Plays a command, and takes it back unless it changes something. True if it does.
    pub fn attempt(&mut self, command: Command) -> bool {
        let is_patient = self.rng.u8(..IDLE_ODDS) == 0;
        self.play(command, is_patient)
    }

    /// The world that a command would lead to, if play may go on from there. It costs a turn.
    pub fn foresee(&mut self, from: &World, command: Command) -> Option<World> {
        self.turns_left = self.turns_left.checked_sub(1)?;
        self.result.turns += 1;
        let (task, mut world) = (self.search.task, from.clone());
        let played =
            task.aim.play(task.rules, &mut world, &task.actions.words.typable(command), &mut ());
        (played.is_met || (played.is_fair && played.outcome.goes_on())).then_some(world)
    }

    /// Plays a command. It is taken back if the game ends or is lost, and if it is idle and not
    /// `is_patient`. True if it changes something.
    pub fn play(&mut self, command: Command, is_patient: bool) -> bool {
        let Search { task, facts, rooms, .. } = self.search;
        if self.is_spent() || (command == Command::TIME_OUT && !self.can_time_out()) {
            return false;
        }
        let command = task.actions.words.typable(command);
        self.turns_left -= 1;
        self.result.turns += 1;
        let before = self.at.world.clone();
        self.recent.push(command);
        let length = self.at.path.length + self.recent.len();
        self.log.begin_turn(length);
        let played = task.aim.play(task.rules, &mut self.at.world, &command, &mut self.log);
        let (from, to) = (before.location(), self.at.world.location());
        let is_idle = facts.same(&before, &self.at.world);
        let goes_on = played.outcome.goes_on();
        self.deaths = if goes_on { 0 } else { self.deaths + 1 };
        if goes_on {
            self.note_world();
        } else if matches!(played.outcome, Outcome::Ended { .. }) {
            self.note_score();
            // What killed the player is what there is to get round.
            self.log.answer = self.log.causes[usize::from(self.rng.u8(..4) == 0)];
        }
        self.result.has_deadline |= !goes_on && self.log.is_answered;
        self.log.news.extend(What::of(played.outcome));
        self.log.news.extend(played.is_met.then_some(What::Goal));
        if !played.is_fair {
            self.log.news.clear();
        }
        self.record_news();

        let visit = &mut self.result.visits[usize::from(from)];
        visit.turns += 1;
        visit.left |= !self.log.is_aside && (from != to || !goes_on);
        let is_kept =
            goes_on && played.is_fair && !self.log.is_aside && length < self.search.longest;
        if !is_kept || (is_idle && !is_patient) || !self.keep_if_best(&before, length) {
            self.at.world = before;
            self.recent.pop();
            return false;
        }
        let way = Way { from, to, command };
        if from != to && rooms.lacks(&way) {
            self.result.ways.push(way);
        }
        self.has_run_watched |= self.log.has_run_watched;
        !is_idle
    }

    /// A plan counts as turns, so that a budget of them also bounds the time.
    pub fn pay_for_plan(&mut self) {
        self.pay(self.search.task.relaxation.map_or(0, |it| it.cost()));
    }

    fn pay(&mut self, turns: u64) {
        let turns = turns.min(self.turns_left);
        self.turns_left -= turns;
        self.result.turns += turns;
    }

    pub fn can_time_out(&self) -> bool {
        self.search.task.is_solving && self.at.world.flags[usize::from(flag::TIMEOUT)] != 0
    }

    fn note_world(&mut self) {
        let (world, here) = (&self.at.world, self.at.world.location());
        self.log.length = (self.at.path.length + self.recent.len()) as u32;
        self.log.note(Lengths::ROOMS + usize::from(here), What::Room(here));
        let places = world.objects.iter().take(self.search.task.database.objects.len());
        for (object, &place) in places.enumerate() {
            if place == here || place == CARRIED || place == WORN {
                self.log.note(Lengths::OBJECTS + object, What::Object(object as u8));
            }
        }
        self.note_score();
    }

    fn note_score(&mut self) {
        let score = self.at.world.flags[usize::from(flag::SCORE)];
        self.log.note(Lengths::SCORES + usize::from(score), What::Score(score));
    }

    /// Files this turn's news.
    fn record_news(&mut self) {
        let length = self.log.length as usize;
        self.log.news.retain(|what| {
            self.search.records.would_take(what, length)
                && self.result.finds.get(what).is_none_or(|known| length < known.length)
        });
        if self.log.news.is_empty() {
            return;
        }
        let path = self.at.path.then(&self.recent);
        self.result.finds.extend(self.log.news.drain(..).map(|what| (what, path.clone())));
    }

    /// Values the state, and keeps it if it is the best for some fact. False at a dead end.
    fn keep_if_best(&mut self, before: &World, length: usize) -> bool {
        let (search, weights) = (self.search, &self.archive.weights);
        // An estimate costs as much as many turns, so the last one stands until it is likely to be wrong.
        let is_due = self.plan.is_some()
            && search.may_change_estimate(before, &self.at.world, self.log.watched.is_some());
        if is_due && !self.estimate() {
            return false;
        }
        self.at.evaluate(search, weights, length);
        if self.is_best() && !is_due && self.plan.is_some() {
            if !self.estimate() {
                return false;
            }
            self.at.evaluate(search, weights, length);
        }
        if self.is_best() {
            let value = self.at.value;
            search.facts.each(&self.at.world, |it| self.records[it] = self.records[it].max(value));
            self.at.path = self.at.path.then(&self.recent);
            self.recent.clear();
            self.result.nodes.push(self.at.clone());
        }
        true
    }

    fn is_best(&self) -> bool {
        let mut is_best = false;
        self.search
            .facts
            .each(&self.at.world, |fact| is_best |= self.at.value > self.records[fact]);
        is_best
    }

    /// False at a dead end.
    fn estimate(&mut self) -> bool {
        let Some(plan) = &mut self.plan else { return true };
        let estimate = self.archive.weights.estimate(plan, &self.at.world);
        self.pay_for_plan();
        let weights = &self.archive.weights;
        if estimate.is_none() && weights.prunes {
            return false;
        }
        self.at.estimate = estimate.unwrap_or(self.at.estimate);
        if weights.life > 0 && self.search.has_deadline {
            self.at.life = life(self.search.task.rules, &self.at.world);
            self.pay(self.at.life.into());
        }
        true
    }
}
