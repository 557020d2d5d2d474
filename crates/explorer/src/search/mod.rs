//! Looks for all that a game can do, on the native rules and with typed commands alone.
//!
//! An [`Archive`] keeps the states that have got furthest, and [`Outing`]s play on from them in
//! batches. A batch's seeds come from one generator and its hauls are merged in order, so the
//! number of threads changes only how long it takes.

mod archive;
mod atlas;
mod attempts;
mod conditions;
mod errands;
mod facts;
mod ledger;
mod offers;
mod outing;
mod phrasing;
mod planning;
mod shorten;
mod tactics;
#[cfg(test)]
mod tests;
mod trail;
mod words;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use fastrand::Rng;
use pawprint_database::Database;

use crate::parallel::Pool;
use crate::rules::{Command, Outcome, Rules, Sentence, World};
use archive::{Archive, Position};
use atlas::Atlas;
use facts::Facts;
use ledger::Ledger;
use offers::Offers;
use outing::{Haul, Outing, Stay};
pub(crate) use shorten::Shortener;
use trail::Trail;
use words::Words;

const OUTINGS_A_BATCH: u64 = 32;
const TURNS_AN_OUTING: u64 = 256;
/// An archive is given up after an idle batch for each so many entries of the game, or after half as
/// many as its progress took if that is more.
const ENTRIES_AN_IDLE_BATCH: u64 = 32;
/// The most commands that the search adds to a start.
const LONGEST_PATH: usize = 3000;
/// A room is called a trap only after this many turns in it.
const TURNS_TO_FIND_A_WAY_OUT: u64 = 2000;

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

/// All that an outing reads.
struct Search<'a> {
    rules: &'a Rules,
    database: &'a Database,
    goal: Option<Goal<'a>>,
    facts: Facts,
    offers: Offers,
    /// The offers whose entries have never run.
    quests: Vec<u32>,
    words: Words,
    atlas: Atlas,
    ledger: Ledger,
    stays: Vec<Stay>,
    memory: usize,
    longest: usize,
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
    // Some hosts have no clock.
    let timer = budget.seconds.map(|limit| (Instant::now(), limit));
    let mut search = Search::new(rules, database, goal, budget.memory);
    let pool = Pool::new(budget.threads);
    let mut rng = Rng::with_seed(budget.seed);
    let mut archive = search.archive(starts, 0, &mut rng);
    for (index, world) in starts.iter().enumerate() {
        let start = Position::new(world, Trail::new(index), &search.facts);
        let haul = Outing::new(&search, &archive, &start, 0).run(0);
        search.merge(haul, &mut archive);
    }

    let mut turns_played = 0;
    let (mut attempt, mut batches, mut useful_batches) = (0, 0, 0);
    let patience = 1 + search.ledger.misses.len() as u64 / ENTRIES_AN_IDLE_BATCH;
    loop {
        let turns_left = budget.turns.map_or(u64::MAX, |turns| turns - turns_played);
        let is_late = timer.is_some_and(|(began, limit)| began.elapsed().as_secs_f64() >= limit);
        let is_met = search.ledger.finds.contains_key(&What::Goal);
        if starts.is_empty() || turns_left == 0 || is_late || is_met || stop.load(Ordering::Relaxed)
        {
            break;
        }
        let count = turns_left.div_ceil(TURNS_AN_OUTING).min(OUTINGS_A_BATCH);
        let plans: Vec<_> = (archive.pick(count as usize, &mut rng).into_iter().zip(0..))
            .map(|(index, n)| (index, rng.u64(..), turns_left - n * TURNS_AN_OUTING))
            .collect();
        let go = |&(index, seed, left): &(usize, u64, u64)| {
            Outing::new(&search, &archive, archive.position(index), seed)
                .run(left.min(TURNS_AN_OUTING))
        };
        let hauls = pool.map(&plans, go);
        batches += 1;
        for haul in hauls {
            turns_played += haul.turns;
            if search.merge(haul, &mut archive) {
                useful_batches = batches;
            }
        }
        if batches - useful_batches > (useful_batches / 2).max(patience << (attempt % 3)) {
            let effort = (batches * OUTINGS_A_BATCH * TURNS_AN_OUTING / 2) as usize;
            (attempt, batches, useful_batches) = (attempt + 1, 0, 0);
            archive = search.start_again(archive, starts, attempt, effort, &pool, &mut rng);
        }
        progress(&search.progress(turns_played));
    }
    progress(&search.progress(turns_played));
    search.finish(turns_played)
}

impl<'a> Search<'a> {
    fn new(
        rules: &'a Rules,
        database: &'a Database,
        goal: Option<Goal<'a>>,
        memory: usize,
    ) -> Self {
        let (facts, ledger) = (Facts::new(database), Ledger::new(database));
        // Half the memory is for paths: one for each fact and find, were they to share nothing.
        let things = database.locations.len() + database.objects.len() + database.messages.len();
        let paths = facts.kinds.len() + ledger.misses.len() + things;
        let offers = Offers::new(database);
        Self {
            rules,
            database,
            goal,
            facts,
            quests: offers.every.clone(),
            offers,
            words: Words::new(rules, database),
            atlas: Atlas::new(database),
            ledger,
            stays: vec![Stay::default(); 256],
            memory,
            longest: (memory / 2 / paths / size_of::<Command>()).min(LONGEST_PATH),
        }
    }

    /// True if the haul holds anything new.
    fn merge(&mut self, haul: Haul, archive: &mut Archive) -> bool {
        let mut is_new = false;
        for (what, trail) in haul.finds {
            let is_first = self.ledger.record(what, trail);
            if let (What::Entry(process, entry), true) = (what, is_first) {
                let is_deed = |&n: &u32| self.offers.all[n as usize].entry == (process, entry);
                if self.offers.deeds.iter().any(is_deed) {
                    self.ledger.discoveries.push(what);
                }
                self.quests.retain(|&n| self.offers.all[n as usize].entry != (process, entry));
            }
            is_new |= is_first;
        }
        for position in haul.positions.into_iter().rev() {
            is_new |= archive.offer(&self.facts, position);
        }
        self.atlas.learn(haul.ways);
        for (all, miss) in self.ledger.misses.iter_mut().zip(haul.misses) {
            *all = miss.max(*all);
        }
        for (all, stay) in self.stays.iter_mut().zip(haul.stays) {
            all.turns += stay.turns;
            all.left |= stay.left;
        }
        is_new
    }

    fn progress(&self, turns_played: u64) -> Progress {
        let mut progress = Progress { turns_played, ..Progress::default() };
        for what in self.ledger.finds.keys() {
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
        let Ledger { entries, mut finds, misses, .. } = self.ledger;
        for ((location, stay), number) in
            self.database.locations.iter().zip(self.stays).zip(0..=255)
        {
            let is_shut = location.exits.iter().all(|exit| exit.to == number);
            let is_trap = is_shut && !stay.left && stay.turns >= TURNS_TO_FIND_A_WAY_OUT;
            // A room that play starts in was not walked into.
            let way_in = finds.get(&What::Room(number)).filter(|trail| trail.length > 0);
            if let Some(trail) = way_in.filter(|_| is_trap).cloned() {
                finds.insert(What::NoWayOut(number), trail);
            }
        }
        let nearest_miss = (entries.ids.into_iter().zip(misses))
            .filter(|&((p, e), miss)| miss > 0 && !finds.contains_key(&What::Entry(p, e)))
            .map(|(id, miss)| (id, usize::from(miss) - 1))
            .collect();
        let finds = (finds.into_iter())
            .map(|(what, trail)| Find { what, start: trail.start, path: trail.commands() })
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

fn say(sentence: Sentence, speech: Option<Sentence>) -> Command {
    Command::Say { sentence, speech }
}
