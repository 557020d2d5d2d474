//! Types lists of commands into the real interpreter. Only what it shows here is ever reported.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use pawprint_database::{Database, Entry, flag};
use pawprint_driver::{Coverage, Driver, Turn, Wait};
use pawprint_testfile::Condition;

use crate::deadline::Deadline;
use crate::model::{EndingKind, EntryId};
use crate::parallel::Pool;
use crate::questions::answer_all;
use crate::solve::Solver;

/// A line to type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub text: Arc<str>,
    /// QUIT is then answered yes, as the native rules answer it, and SAVE gets a name. An author gives the answer.
    pub agrees: bool,
}

impl Line {
    /// As an author or an earlier replay typed it, with any answer on a line of its own.
    pub fn given(text: &str) -> Self {
        Self { text: text.into(), agrees: false }
    }

    /// Types it and its answers with `send`, which is as for [`answer_all`]. False if play cannot go on.
    pub fn play(&self, yes: &str, mut send: impl FnMut(&str) -> Option<Wait>) -> bool {
        send(&self.text).is_some_and(|wait| !self.agrees || answer_all(wait, Some(yes), send))
    }
}

/// Something that a game can show. Endings and faults outside any entry have no place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Observation {
    Room(u8),
    Object(u8),
    Entry(EntryId),
    Message(u8),
    Score(u8),
    Ending(Option<EntryId>),
    Error(Option<EntryId>),
    Hang(Option<EntryId>),
    NoWayOut(u8),
    /// The user's, or else the win.
    Goal,
}

/// The commands that showed something, from the start of the game.
#[derive(Clone, Debug)]
pub(super) struct Proof {
    pub lines: Arc<[String]>,
    pub score: u8,
    /// The error or hang of the last turn.
    pub fault: Option<String>,
    /// How the game stands, if it is over.
    pub outcome: EndingKind,
    /// The game is over, or hangs.
    pub is_last: bool,
    /// All that the commands use.
    pub coverage: Option<Arc<Coverage>>,
}

/// All that has been shown, with the best proof of each.
#[derive(Default)]
pub(super) struct Evidence(pub BTreeMap<Observation, Proof>);

impl Evidence {
    fn add(&mut self, observation: Observation, proof: &Proof) {
        let rank = |proof: &Proof| {
            let is_ending = matches!(observation, Observation::Ending(_));
            let merit = Reverse(is_ending.then_some((proof.outcome.is_win(), proof.score)));
            (proof.fault.is_some(), merit, proof.lines.len(), proof.lines.clone())
        };
        if self.0.get(&observation).is_none_or(|known| rank(proof) < rank(known)) {
            self.0.insert(observation, proof.clone());
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.iter().for_each(|(&observation, proof)| self.add(observation, proof));
    }
}

/// A game after the first `depth` lines of some routes, which are sorted.
#[derive(Clone)]
struct Fork<'a> {
    driver: Driver,
    typed: Vec<String>,
    routes: &'a [&'a [Line]],
    depth: usize,
}

pub(super) struct Replay<'a> {
    /// At the game's first prompt, gathering coverage.
    pub start: &'a Driver,
    pub solver: &'a Solver,
    pub goal: Option<&'a Condition>,
    pub pool: &'a Pool,
    pub yes: &'a str,
    /// Followed before the others, in case the time runs out.
    pub first: &'a [Line],
    pub deadline: Deadline,
}

impl Replay<'_> {
    /// Lists that open alike share the turns of that opening.
    pub fn run(&self, routes: &BTreeSet<Vec<Line>>) -> Evidence {
        let mut evidence = Evidence::default();
        self.note(self.start, None, &[], &mut evidence);
        let routes: Vec<&[Line]> = routes.iter().map(Vec::as_slice).collect();
        let evidence = Mutex::new(evidence);
        let start =
            Fork { driver: self.start.clone(), typed: Vec::new(), routes: &routes, depth: 0 };
        self.pool.spread(start, &|fork, spawn| self.walk(fork, spawn, &evidence));
        evidence.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Confirms that none of `attempts` takes the player from the room that `route` leads to.
    pub fn trap(&self, room: u8, route: &[Line], attempts: &[String]) -> Evidence {
        let is_in_room = |driver: &Driver| {
            matches!(driver.wait(), Wait::Line { .. }) && driver.flag(flag::LOCATION) == Some(room)
        };
        let mut driver = self.start.clone();
        let (mut typed, mut evidence) = (Vec::new(), Evidence::default());
        let arrives =
            route.iter().all(|line| self.play(&mut driver, line, &mut typed, &mut evidence));
        let leaves = |line: &String| {
            let mut trial = driver.clone();
            if self.deadline.has_passed() {
                return true;
            }
            let is_typed = trial.send_line(line).is_ok();
            // Giving up, saving and loading are no ways out.
            let is_asked = matches!(trial.wait(), Wait::YesNo | Wait::FileName | Wait::Tape);
            is_typed && !is_asked && !is_in_room(&trial)
        };
        if arrives && is_in_room(&driver) && !attempts.iter().any(leaves) {
            let score = driver.flag(flag::SCORE).unwrap_or(0);
            let proof = Proof {
                lines: typed.into(),
                score,
                fault: None,
                outcome: EndingKind::Death,
                is_last: false,
                coverage: None,
            };
            evidence.add(Observation::NoWayOut(room), &proof);
        }
        evidence
    }

    /// Follows most of the routes, and leaves those that part from them to other jobs.
    fn walk<'s>(&self, mut at: Fork<'s>, spawn: &mut dyn FnMut(Fork<'s>), all: &Mutex<Evidence>) {
        let mut evidence = Evidence::default();
        loop {
            let depth = at.depth;
            let open = &at.routes[at.routes.partition_point(|route| route.len() == depth)..];
            let mut ways: Vec<_> = open.chunk_by(|a, b| a[depth] == b[depth]).collect();
            ways.sort_by_key(|routes| (routes.binary_search(&self.first).is_ok(), routes.len()));
            let Some(main) = ways.pop() else { break };
            for routes in ways {
                spawn(Fork { routes, ..at.clone() });
            }
            (at.routes, at.depth) = (main, depth + 1);
            if !self.play(&mut at.driver, &main[0][depth], &mut at.typed, &mut evidence) {
                break;
            }
        }
        all.lock().unwrap_or_else(PoisonError::into_inner).merge(evidence);
    }

    /// False if the game cannot go on.
    fn play(
        &self,
        driver: &mut Driver,
        line: &Line,
        typed: &mut Vec<String>,
        evidence: &mut Evidence,
    ) -> bool {
        line.play(self.yes, |text| {
            if self.deadline.has_passed() {
                return None;
            }
            let before = (*driver.wait(), driver.coverage().cloned());
            let turn = driver.send_line(text).ok()?;
            // Another part of the game numbers its rooms and entries anew.
            if driver.coverages().len() > 1 {
                return None;
            }
            typed.push(text.into());
            self.note(driver, Some((&turn, before)), typed, evidence);
            let is_over = turn.wait.is_final() || turn.wait == Wait::GameOver;
            (turn.errors.is_empty() && !is_over).then_some(turn.wait)
        })
    }

    /// `last` is the latest turn, with the wait and the coverage from before it.
    fn note(
        &self,
        driver: &Driver,
        last: Option<(&Turn, (Wait, Option<Coverage>))>,
        lines: &[String],
        evidence: &mut Evidence,
    ) {
        let (mut observations, mut fault, mut has_quit) = (Vec::new(), None, false);
        let mut earlier = None;
        if let Some((turn, (wait, coverage))) = last {
            (has_quit, earlier) = (wait == Wait::YesNo, coverage);
            match (turn.errors.first(), turn.wait) {
                (Some(error), _) => {
                    observations.push(Observation::Error(error.process.zip(error.entry)));
                    fault = Some(error.to_string());
                }
                (_, wait @ Wait::Hang { process, entry, .. }) => {
                    observations.push(Observation::Hang(process.zip(entry)));
                    fault = Some(format!("the game {wait}"));
                }
                (_, Wait::GameOver | Wait::Reset) => {
                    let site = driver.call_stack().first().copied();
                    observations
                        .push(Observation::Ending(site.map(|site| (site.process, site.entry))));
                }
                _ => {}
            }
        }
        if let Some(coverage) = driver.coverage().filter(|&now| Some(now) != earlier.as_ref()) {
            observations.extend(covered(
                self.solver.subject().database(),
                coverage,
                earlier.as_ref(),
            ));
        }
        let score = driver.flag(flag::SCORE);
        observations.extend(score.map(Observation::Score));
        let holds = |goal: &Condition| goal.evaluate(driver, Some(self.solver.subject()));
        let ending = driver.coverage().and_then(|it| self.solver.ending(it));
        let win = ending.map(|it| it.kind).filter(|it| it.is_win());
        let outcome = win.unwrap_or(if has_quit { EndingKind::Quit } else { EndingKind::Death });
        let is_won = win.is_some() && *driver.wait() != Wait::FileName;
        if self.goal.map_or(is_won, |goal| holds(goal).is_ok_and(|it| it.holds)) {
            observations.push(Observation::Goal);
        }
        let is_last = driver.wait().is_final() || *driver.wait() == Wait::GameOver;
        // Most turns show only a score that a shorter list has shown.
        observations.retain(|it| {
            let known = evidence.0.get(it).filter(|_| matches!(it, Observation::Score(_)));
            known.is_none_or(|known| known.fault.is_some() || known.lines.len() >= lines.len())
        });
        if observations.is_empty() {
            return;
        }
        let (score, coverage) = (score.unwrap_or(0), driver.coverage().cloned().map(Arc::new));
        let proof = Proof { lines: lines.into(), score, fault, outcome, is_last, coverage };
        observations.into_iter().for_each(|observation| evidence.add(observation, &proof));
    }
}

pub(super) fn ids(count: usize) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).take(count)
}

pub(super) fn entries(database: &Database) -> impl Iterator<Item = (EntryId, &Entry)> {
    (0..=u8::MAX).zip(&database.processes).flat_map(|(process, table)| {
        (0..=u16::MAX).zip(&table.entries).map(move |(number, entry)| ((process, number), entry))
    })
}

/// What is covered now, and was not earlier.
fn covered(database: &Database, now: &Coverage, earlier: Option<&Coverage>) -> Vec<Observation> {
    let is_new = |has: &dyn Fn(&Coverage) -> bool| has(now) && !earlier.is_some_and(has);
    let has_run = |&((process, entry), row): &(EntryId, &Entry)| {
        is_new(&|it| it.entry_held(process, entry, row))
    };
    let rooms = ids(database.locations.len()).filter(|&id| is_new(&|it| it.location_seen(id)));
    let objects = ids(database.objects.len()).filter(|&id| is_new(&|it| it.object_seen(id)));
    let messages = ids(database.messages.len()).filter(|&id| is_new(&|it| it.message_seen(id)));
    (rooms
        .map(Observation::Room)
        .chain(objects.map(Observation::Object))
        .chain(messages.map(Observation::Message)))
    .chain(entries(database).filter(has_run).map(|(id, _)| Observation::Entry(id)))
    .collect()
}
