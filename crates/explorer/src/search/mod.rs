//! Looks for all that a game can do, or for one thing, on the native rules and with typed commands alone.
//!
//! An [`Archive`] keeps the states that have got furthest, and [`Rollout`]s play on from them in
//! batches (Ecoffet and others' Go-Explore). Where there is an [`Aim`], relaxed plans for it value
//! the states and lead the rollouts. A batch's seeds come from one generator and its results are
//! merged in order, so the number of threads changes only how long it takes.

mod action_index;
mod aim;
mod archive;
mod conditions;
mod facts;
mod following;
mod macros;
mod path;
mod phrasing;
mod records;
mod regression;
mod restarts;
mod rollout;
mod room_graph;
mod shorten;
mod tactics;
mod technique;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use fastrand::Rng;
use pawprint_database::{Charmap, Database, NOT_CREATED, flag};

use crate::model::{Actions, Relaxation, RelaxedPlan, Slot};
use crate::parallel::Pool;
use crate::rules::{Command, Outcome, Rules, Sentence, World};
use action_index::ActionIndex;
pub(crate) use aim::Aim;
use archive::{Archive, Node};
pub(crate) use facts::Facts;
use following::Tally;
use records::Records;
pub(crate) use records::is_aside;
use rollout::{Rollout, RolloutResult, Visits};
use room_graph::RoomGraph;
pub(crate) use shorten::Shortener;
pub use technique::Technique;

/// Smaller batches pass a find on sooner, and larger ones keep more threads busy.
const ROLLOUTS_A_BATCH: u64 = 32;
const STEERED_ROLLOUTS_A_BATCH: u64 = 12;
const TURNS_A_ROLLOUT: u64 = 256;
/// A steered rollout also has the time for so many plans.
const PLANS_A_ROLLOUT: u64 = 96;
const LONGEST_ROLLOUT: u64 = 2048;
/// An archive is given up after an idle batch for each so many entries of the game, or after half as
/// many as its progress took if that is more.
const ENTRIES_AN_IDLE_BATCH: u64 = 32;
/// The same, in batches, for an archive that is steered.
const STEERED_PATIENCE: u64 = 10;
/// The most commands that the search adds to a start. Some games must be sat out for thousands.
const LONGEST_PATH: usize = 5000;
/// A room is called a trap only after this many turns in it.
const TURNS_TO_FIND_A_WAY_OUT: u64 = 2000;
/// The turns that go into shortening the way to the closest state, if the aim is not met.
const CLOSEST_EFFORT: usize = 20_000;

/// A test of a state, which ends the search once it holds.
pub type Goal<'a> = &'a (dyn Fn(&World) -> bool + Sync);

/// What a search may spend. With neither `seconds` nor `turns` it runs until it is stopped.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub seconds: Option<f64>,
    pub turns: Option<u64>,
    /// Bytes for the kept states and the lists of commands.
    pub memory: usize,
    pub seed: u64,
    /// 0 for one a core.
    pub threads: usize,
}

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

/// A game, and what to search it for.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub rules: &'a Rules,
    pub database: &'a Database,
    pub actions: &'a Actions,
    pub aim: &'a Aim<'a>,
    /// Steers toward the aim.
    pub relaxation: Option<&'a Relaxation>,
    pub score_flag: u8,
    pub ends_when_met: bool,
    /// Nothing but the aim is wanted, and time may be let run out.
    pub is_solving: bool,
    pub without: &'a [Technique],
    /// Ways from the first start that are played first: see [`Rollout::retrace`].
    pub leads: &'a [Vec<(Option<u8>, Command)>],
}

pub(crate) struct Found {
    pub finds: Finds,
    /// If solving fails: the index of a start, and the way from it that came nearest.
    pub closest: Option<(usize, Vec<Command>)>,
}

/// All that a rollout reads.
struct Search<'a> {
    task: Task<'a>,
    facts: Facts,
    index: ActionIndex<'a>,
    /// The actions whose entries have never run.
    untried: Vec<u32>,
    /// By edge of the relaxation.
    tallies: Vec<Tally>,
    /// The flags, but for clocks and the location, and the objects that the relaxation reads.
    relevant: [[u8; 256]; 2],
    rooms: RoomGraph,
    records: Records,
    visits: Vec<Visits>,
    /// The state with the shortest relaxed plan so far.
    closest: Option<Node>,
    memory: usize,
    longest: usize,
    /// The game has been seen to end by itself.
    has_deadline: bool,
}

/// Plays on from `starts` until the budget is spent, the goal is met or `stop` is set.
/// `progress` is told after each batch of turns.
pub fn search(
    rules: &Rules,
    database: &Database,
    starts: &[World],
    goal: Option<Goal>,
    budget: &Budget,
    stop: &AtomicBool,
    progress: &dyn Fn(&Progress),
) -> Finds {
    let actions = &Actions::new(database, rules, &Charmap::detect(database));
    Task::new(rules, database, actions, &Aim::new(database, goal, None))
        .run(starts, budget, stop, progress)
        .finds
}

impl<'a> Task<'a> {
    pub fn new(
        rules: &'a Rules,
        database: &'a Database,
        actions: &'a Actions,
        aim: &'a Aim,
    ) -> Self {
        Self {
            rules,
            database,
            actions,
            aim,
            relaxation: None,
            score_flag: flag::SCORE,
            ends_when_met: true,
            is_solving: false,
            without: &[],
            leads: &[],
        }
    }

    pub fn run(
        self,
        starts: &[World],
        budget: &Budget,
        stop: &AtomicBool,
        progress: &dyn Fn(&Progress),
    ) -> Found {
        // Some hosts have no clock.
        let timer = budget.seconds.map(|limit| (Instant::now(), limit));
        let mut search = Search::new(self, budget.memory);
        let pool = Pool::new(budget.threads);
        let mut rng = Rng::with_seed(budget.seed);
        let mut archive = search.archive(starts, 0, &mut rng);
        for index in 0..starts.len() {
            let start = search.start(starts, index, &archive);
            let rollout = || Rollout::new(&search, &archive, &start, 0);
            let leads = self.leads.iter().filter(|_| index == 0).map(|it| rollout().retrace(it));
            for result in [rollout().run(0)].into_iter().chain(leads).collect::<Vec<_>>() {
                search.merge(result, &mut archive);
            }
        }

        let mut turns_played = 0;
        let (mut attempt, mut batches, mut useful_batches) = (0, 0, 0);
        let patience = 1 + search.records.misses.len() as u64 / ENTRIES_AN_IDLE_BATCH;
        loop {
            let turns_left = budget.turns.map_or(u64::MAX, |turns| turns - turns_played);
            let is_late =
                timer.is_some_and(|(began, limit)| began.elapsed().as_secs_f64() >= limit);
            let is_over = turns_left == 0 || is_late || (self.ends_when_met && search.is_met());
            if starts.is_empty() || is_over || stop.load(Ordering::Relaxed) {
                break;
            }
            let is_steered = archive.weights.is_steered;
            let cost = self.relaxation.filter(|_| is_steered).map_or(0, Relaxation::cost);
            let length = (TURNS_A_ROLLOUT + PLANS_A_ROLLOUT * cost).min(LONGEST_ROLLOUT);
            let count = turns_left.div_ceil(length).min(if is_steered {
                STEERED_ROLLOUTS_A_BATCH
            } else {
                ROLLOUTS_A_BATCH
            });
            let jobs: Vec<_> = (archive.pick(count as usize, &mut rng).into_iter().zip(0..))
                .map(|(index, n)| (index, rng.u64(..), turns_left - n * length))
                .collect();
            let go = |&(index, seed, left): &(usize, u64, u64)| {
                Rollout::new(&search, &archive, archive.node(index), seed).run(left.min(length))
            };
            let results = pool.map(&jobs, go);
            batches += 1;
            for result in results {
                turns_played += result.turns;
                if search.merge(result, &mut archive) {
                    useful_batches = batches;
                }
            }
            let patience = match is_steered && self.ends_when_met {
                true => STEERED_PATIENCE << (attempt % 3),
                false if self.is_solving => patience << (attempt % 3),
                false => (useful_batches / 2).max(patience << (attempt % 3)),
            };
            let is_stale = batches - useful_batches > patience;
            if (is_stale && search.uses(Technique::Restarts))
                || (is_steered && search.is_met() && !self.ends_when_met)
            {
                let effort = (batches * ROLLOUTS_A_BATCH * TURNS_A_ROLLOUT / 2) as usize;
                (attempt, batches, useful_batches) = (attempt + 1, 0, 0);
                archive = search.restart(archive, starts, attempt, effort, &pool, &mut rng);
            }
            progress(&search.progress(turns_played));
        }
        progress(&search.progress(turns_played));
        let has_failed = self.is_solving && !search.is_met();
        let closest = search
            .closest
            .as_ref()
            .filter(|_| has_failed)
            .and_then(|it| search.way_as_near(starts, it, &archive.weights, CLOSEST_EFFORT));
        Found { closest, finds: search.finish(turns_played) }
    }
}

impl<'a> Search<'a> {
    fn new(task: Task<'a>, memory: usize) -> Self {
        let database = task.database;
        let (facts, records) = (Facts::new(database), Records::new(database));
        // Half the memory is for paths: one for each fact and find, were they to share nothing.
        let things = database.locations.len() + database.objects.len() + database.messages.len();
        let paths = facts.kinds.len() + records.misses.len() + things;
        let index = ActionIndex::new(database, &task.actions.all);
        let mut relevant = [[0; 256]; 2];
        for slot in task.relaxation.into_iter().flat_map(Relaxation::slots) {
            match slot {
                Slot::Flag(number) if !slot.is_location() && !facts.is_counter(number) => {
                    relevant[0][usize::from(number)] = u8::MAX;
                }
                Slot::Object(number) => relevant[1][usize::from(number)] = u8::MAX,
                _ => {}
            }
        }
        Self {
            task,
            facts,
            untried: index.every.clone(),
            tallies: vec![Tally::default(); task.relaxation.map_or(0, Relaxation::edges)],
            relevant,
            rooms: RoomGraph::new(index.ways()),
            index,
            records,
            visits: vec![Visits::default(); 256],
            closest: None,
            has_deadline: false,
            memory,
            longest: (memory / 2 / paths / size_of::<Command>()).min(LONGEST_PATH),
        }
    }

    fn uses(&self, technique: Technique) -> bool {
        !self.task.without.contains(&technique)
    }

    fn is_met(&self) -> bool {
        self.records.finds.contains_key(&What::Goal)
    }

    fn planner(&self) -> Option<RelaxedPlan<'a>> {
        self.task.relaxation.map(|graph| RelaxedPlan::new(graph, self.task.actions))
    }

    /// Whether a turn has changed what the relaxation reads, or was a move with no quick way back.
    /// Picking up and putting down count only if `minds_handling`.
    fn may_change_estimate(&self, before: &World, after: &World, minds_handling: bool) -> bool {
        let [flags, objects] = &self.relevant;
        let (exists, handling) =
            (|place: u8| u8::from(place != NOT_CREATED), if minds_handling { u8::MAX } else { 0 });
        let differences = (0..256).fold(0, |all, n| {
            all | (before.flags[n] ^ after.flags[n]) & flags[n]
                | (before.objects[n] ^ after.objects[n]) & objects[n] & handling
                | (exists(before.objects[n]) ^ exists(after.objects[n]))
        });
        differences != 0 || self.rooms.distance(after.location(), before.location()) > 2
    }

    /// True if the result holds anything new.
    fn merge(&mut self, result: RolloutResult, archive: &mut Archive) -> bool {
        // With a plan to go by, only coming nearer or a discovery is progress.
        let minds_facts = !self.task.ends_when_met || !archive.weights.is_steered;
        let discoveries = self.records.discoveries.len();
        let mut is_new = false;
        for (what, path) in result.finds {
            let is_first = self.records.record(what, path);
            if let (What::Entry(process, entry), true) = (what, is_first) {
                let is_its =
                    |&n: &u32| self.index.all[n as usize].entry() == Some((process, entry));
                if self.index.deeds.iter().any(is_its) {
                    self.records.discoveries.push(what);
                }
                self.untried.retain(|n| !is_its(n));
            }
            is_new |= is_first && minds_facts;
        }
        let rank = |node: &Node| (node.estimate, node.path.length);
        let closest = result.nodes.iter().min_by_key(|it| rank(it));
        if let Some(node) = closest.filter(|_| archive.weights.is_steered && archive.weights.prunes)
            && self.closest.as_ref().is_none_or(|known| rank(node) < rank(known))
        {
            self.closest = Some(node.clone());
        }
        if let Some(node) = closest.filter(|it| it.estimate < archive.least_estimate) {
            (archive.least_estimate, is_new) = (node.estimate, true);
        }

        for node in result.nodes.into_iter().rev() {
            is_new |= archive.insert(&self.facts, node) && minds_facts;
        }
        self.rooms.learn(result.ways);
        self.has_deadline |= result.has_deadline;
        for (edge, has_served) in result.steps {
            self.tallies[edge].tries += 1;
            self.tallies[edge].successes += u32::from(has_served);
        }
        for (all, miss) in self.records.misses.iter_mut().zip(result.misses) {
            *all = miss.max(*all);
        }
        for (all, visit) in self.visits.iter_mut().zip(result.visits) {
            all.turns += visit.turns;
            all.left |= visit.left;
        }
        is_new || self.records.discoveries.len() > discoveries
    }

    fn progress(&self, turns_played: u64) -> Progress {
        let mut progress = Progress { turns_played, ..Progress::default() };
        for what in self.records.finds.keys() {
            match what {
                What::Room(_) => progress.rooms += 1,
                What::Entry(..) => progress.entries += 1,
                What::Score(score) => progress.best_score = *score,
                _ => {}
            }
        }
        progress
    }

    fn finish(self, turns_played: u64) -> Finds {
        let Records { entries, mut finds, misses, .. } = self.records;
        for ((location, visit), number) in
            self.task.database.locations.iter().zip(self.visits).zip(0..=255)
        {
            let is_shut = location.exits.iter().all(|exit| exit.to == number);
            let is_trap = is_shut && !visit.left && visit.turns >= TURNS_TO_FIND_A_WAY_OUT;
            // A room that play starts in was not walked into.
            let way_in = finds.get(&What::Room(number)).filter(|path| path.length > 0);
            if let Some(path) = way_in.filter(|_| is_trap).cloned() {
                finds.insert(What::NoWayOut(number), path);
            }
        }
        let nearest_miss = (entries.ids.into_iter().zip(misses))
            .filter(|&((p, e), miss)| miss > 0 && !finds.contains_key(&What::Entry(p, e)))
            .map(|(id, miss)| (id, usize::from(miss) - 1))
            .collect();
        let finds = (finds.into_iter())
            .map(|(what, path)| Find { what, start: path.start, path: path.commands() })
            .collect();
        Finds { turns_played, finds, nearest_miss }
    }
}

impl What {
    /// These come by the hundred, and get less care each.
    pub(crate) fn is_minor(self) -> bool {
        matches!(self, Self::Entry(..) | Self::Message(_))
    }

    fn of(outcome: Outcome) -> Option<Self> {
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

pub(crate) fn say(sentence: Sentence, speech: Option<Sentence>) -> Command {
    Command::Say { sentence, speech }
}
