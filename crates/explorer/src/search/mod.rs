//! Looks for all that a game can do, or for one thing, on the native rules and with typed commands alone.
//!
//! An [`Archive`] keeps the states that have got furthest, and [`Rollout`](rollout::Rollout)s play on from them in
//! batches (Ecoffet and others' Go-Explore). Where there is an [`Aim`], relaxed plans for it value
//! the states and lead the rollouts. A batch's seeds come from one generator and its results are
//! merged in order, so the number of threads changes only how long it takes.

mod action_index;
mod aim;
mod archive;
mod conditions;
mod facts;
mod finds;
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
mod task;
mod technique;
#[cfg(test)]
mod tests;

use pawprint_database::NOT_CREATED;

use crate::model::{Relaxation, RelaxedPlan, Slot};
use crate::rules::{Command, Sentence, World};
use action_index::ActionIndex;
pub(crate) use aim::Aim;
use archive::{Archive, Node};
pub(crate) use facts::Facts;
pub use finds::{Find, Finds, Progress, What};
use following::Tally;
use records::Records;
pub(crate) use records::is_aside;
use rollout::{RolloutResult, Visits};
use room_graph::RoomGraph;
pub(crate) use shorten::Shortener;
pub use task::{Budget, Goal, search};
pub(crate) use task::{Found, Task};
pub use technique::Technique;

/// The most commands that the search adds to a start. Some games must be sat out for thousands.
const LONGEST_PATH: usize = 5000;
/// A room is called a trap only after this many turns in it.
const TURNS_TO_FIND_A_WAY_OUT: u64 = 2000;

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

pub(crate) fn say(sentence: Sentence, speech: Option<Sentence>) -> Command {
    Command::Say { sentence, speech }
}
