//! Starting afresh when an archive stops improving.
//!
//! A state that has got far has often spoilt something on the way, which no measure of progress
//! can see. So while some attempts go on from the last one's states, some start clean, and some
//! retrace the way to a late discovery with every command taken out that it does not need.

use fastrand::Rng;

use super::archive::{Archive, Position, Tastes};
use super::outing::Outing;
use super::shorten::Shortener;
use super::trail::Trail;
use super::{Search, What};
use crate::parallel::Pool;
use crate::rules::World;

/// How many discoveries an attempt retraces. A result must not depend on the number of threads.
const RETRACED: usize = 2;

impl Search<'_> {
    /// An archive of the starting states alone, which may grow to a quarter of the memory.
    pub(super) fn archive(&self, starts: &[World], attempt: u64, rng: &mut Rng) -> Archive {
        let size = size_of::<Position>() + self.facts.kinds.len() / 8;
        let tastes = Tastes::new(&self.facts, attempt, rng);
        let mut archive = Archive::new(&self.facts, tastes, (self.memory / 4 / size).max(1));
        for (index, world) in starts.iter().enumerate() {
            let mut start = Position::new(world, Trail::new(index), &self.facts);
            start.appraise(&self.facts, &archive.tastes, 0, self.database.objects.len());
            archive.offer(&self.facts, start);
        }
        archive
    }

    /// The archive for the next attempt. `effort` is in turns, for each way that is retraced.
    pub(super) fn start_again(
        &mut self,
        earlier: Archive,
        starts: &[World],
        attempt: u64,
        effort: usize,
        pool: &Pool,
        rng: &mut Rng,
    ) -> Archive {
        let mut archive = self.archive(starts, attempt, rng);
        match attempt % 5 {
            1 | 3 => archive.inherit(earlier, &self.facts, self.database.objects.len()),
            2 | 4 => {
                let chosen = [(); RETRACED].map(|()| self.late_discovery(rng));
                let retrace = |what: &Option<What>| {
                    let (what, trail) = self.ledger.finds.get_key_value(what.as_ref()?)?;
                    let start = &starts[trail.start];
                    let shortener = Shortener { rules: self.rules, goal: self.goal };
                    let path = shortener.shorten(start, &trail.commands(), *what, effort);
                    let start = Position::new(start, Trail::new(trail.start), &self.facts);
                    Some(Outing::new(self, &archive, &start, 0).retrace(&path))
                };
                for haul in pool.map(&chosen, retrace).into_iter().flatten() {
                    self.merge(haul, &mut archive);
                }
            }
            _ => {}
        }
        archive
    }

    /// One of the last 2 discoveries, or of the last 4, and so on.
    fn late_discovery(&self, rng: &mut Rng) -> Option<What> {
        let all = &self.ledger.discoveries;
        let late = &all[all.len().saturating_sub(2 << rng.u8(..7))..];
        rng.choice(late).copied()
    }
}
