//! Starting afresh when an archive stops improving.
//!
//! A state that has got far has often spoilt something on the way, which no measure of progress
//! can see. So while some attempts go on from the last one's states, some start clean, and some
//! retrace the way to a late discovery with every command taken out that it does not need.

use fastrand::Rng;

use super::archive::{Archive, Node, Weights, life};
use super::path::Path;
use super::rollout::Rollout;
use super::shorten::Shortener;
use super::{Search, What};
use crate::parallel::Pool;
use crate::rules::{Command, World};

/// How many discoveries an attempt retraces. A result must not depend on the number of threads.
const RETRACED: usize = 2;

/// The turns for shortening the way to the best state, however soon its attempt was over.
const LEAST_EFFORT: usize = 150_000;

/// What an attempt begins with.
#[derive(Clone, Copy, PartialEq)]
enum Restart {
    Clean,
    Inherit,
    Discoveries,
    /// The last attempt's best state, by a shorter way, which leaves more time on the game's clocks.
    Best,
}

/// Each list is gone through in turn.
const RESTARTS: [Restart; 5] = {
    use Restart::*;
    [Clean, Inherit, Discoveries, Inherit, Discoveries]
};
const STEERED_RESTARTS: [Restart; 8] = {
    use Restart::*;
    [Clean, Best, Best, Inherit, Best, Discoveries, Best, Best]
};

impl Search<'_> {
    /// An archive of the starting states alone, which may grow to a quarter of the memory.
    pub(super) fn archive(&self, starts: &[World], attempt: u64, rng: &mut Rng) -> Archive {
        let size = size_of::<Node>() + self.facts.kinds.len() / 8;
        let weights = Weights::new(self, starts, attempt, rng);
        let mut archive = Archive::new(&self.facts, weights, (self.memory / 4 / size).max(1));
        for index in 0..starts.len() {
            let start = self.start(starts, index, &archive);
            archive.insert(&self.facts, start);
        }
        archive
    }

    pub(super) fn start(&self, starts: &[World], index: usize, archive: &Archive) -> Node {
        let mut start = Node::new(&starts[index], Path::new(index), &self.facts);
        start.reassess(self, &archive.weights);
        start
    }

    /// The archive for the next attempt. `effort` is in turns, for each way that is retraced.
    pub(super) fn restart(
        &mut self,
        earlier: Archive,
        starts: &[World],
        attempt: u64,
        effort: usize,
        pool: &Pool,
        rng: &mut Rng,
    ) -> Archive {
        let mut archive = self.archive(starts, attempt, rng);
        // A step that failed from the last attempt's states may work from others.
        self.tallies.iter_mut().for_each(|it| it.tries = it.successes.max(it.tries / 4));
        let was_steered = earlier.weights.is_steered;
        if let Some(mut closest) = self.closest.take_if(|_| archive.weights.is_steered) {
            self.closest = closest.reassess(self, &archive.weights).then_some(closest);
        }
        let ways: &[Restart] = if was_steered { &STEERED_RESTARTS } else { &RESTARTS };
        let mut way = ways[attempt as usize % ways.len()];
        // What has been found without a plan may lie past whatever held the plan up.
        if !was_steered && archive.weights.is_steered && self.task.ends_when_met {
            way = Restart::Inherit;
        }
        let discoveries = [(); RETRACED].map(|()| self.late_discovery(rng));
        let retrace = |what: &Option<What>| {
            let (start, path) = match what {
                Some(what) => self.way_to(starts, *what, effort)?,
                None => self.way_as_near(
                    starts,
                    earlier.best()?,
                    &earlier.weights,
                    effort.max(LEAST_EFFORT),
                )?,
            };
            let path: Vec<_> = path.into_iter().map(|command| (None, command)).collect();
            let start = self.start(starts, start, &archive);
            Some(Rollout::new(self, &archive, &start, 0).retrace(&path))
        };
        let results = match way {
            Restart::Discoveries => pool.map(&discoveries, retrace),
            Restart::Best => pool.map(&[None, discoveries[0]], retrace),
            Restart::Clean | Restart::Inherit => Vec::new(),
        };
        results.into_iter().flatten().for_each(|result| _ = self.merge(result, &mut archive));
        if way == Restart::Inherit {
            archive.inherit(earlier, self);
        }
        archive
    }

    /// One of the last 2 discoveries, or of the last 4, and so on.
    fn late_discovery(&self, rng: &mut Rng) -> Option<What> {
        let all = &self.records.discoveries;
        let late = &all[all.len().saturating_sub(2 << rng.u8(..7))..];
        rng.choice(late).copied()
    }

    fn way_to(&self, starts: &[World], what: What, effort: usize) -> Option<(usize, Vec<Command>)> {
        let way = self.records.finds.get(&what)?;
        let shortener = Shortener::new(self.task.rules, self.task.aim);
        Some((way.start, shortener.shorten(&starts[way.start], &way.commands(), what, effort)))
    }

    /// The index of a start, and a short way from it to a state that is as near to the aim as the node.
    pub(super) fn way_as_near(
        &self,
        starts: &[World],
        node: &Node,
        weights: &Weights,
        effort: usize,
    ) -> Option<(usize, Vec<Command>)> {
        let estimate = |world: &World| weights.estimate(&mut self.planner()?, world);
        let (least, least_life) = (estimate(&node.world)?, life(self.task.rules, &node.world));
        let is_as_near = |world: &World| {
            estimate(world).is_some_and(|it| it <= least)
                && (!self.has_deadline || life(self.task.rules, world) >= least_life)
        };
        let shortener = Shortener {
            accepts: Some(&is_as_near),
            ..Shortener::new(self.task.rules, self.task.aim)
        };
        let Path { start, .. } = *node.path;
        Some((start, shortener.shorten(&starts[start], &node.path.commands(), What::Goal, effort)))
    }
}
