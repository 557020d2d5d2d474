//! What to search for, and the loop that spends a budget on it in batches.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use pawprint_database::{Charmap, Database, flag};

use super::rollout::Rollout;
use super::{Aim, Finds, Progress, Search, Technique};
use crate::deadline::Deadline;
use crate::model::{Actions, Relaxation};
use crate::parallel::Pool;
use crate::rules::{Command, Rules, World};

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
        let deadline = Deadline::after(budget.seconds);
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
            let is_over =
                turns_left == 0 || deadline.has_passed() || (self.ends_when_met && search.is_met());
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
