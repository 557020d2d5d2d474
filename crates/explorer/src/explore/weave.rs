//! Weaves many lists of commands into a few long playthroughs that use as much of the game.
//!
//! Most lists are another's beginning and a command or two more. Those commands become a side trip
//! in a playthrough, or go on its end, if it still uses all that it used before. Each step keeps the
//! luck that it was found with, so that a side trip does not change what chance does later.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use pawprint_database::{Database, NO_WORD};

use super::tree::Branch;
use crate::deadline::Deadline;
use crate::rules::{Command, Observer, Outcome, Rules, Sentence, World};

/// How many playthroughs a list is tried in as a side trip, and on the end of.
const SIDE_TRIPS_TRIED: usize = 3;
const ENDS_TRIED: usize = 12;
/// How many commands are kept before the first that uses anything new, on the end of a playthrough.
const RUN_UPS: [usize; 3] = [0, 2, 8];
/// Where each kind of [`Marks`] starts.
const ROOMS: usize = 0;
const OBJECTS: usize = 256;
const MESSAGES: usize = 512;
const ENTRIES: usize = 768;

#[derive(Clone)]
pub(super) struct Step {
    pub command: Command,
    /// The luck to play it with, unless any will do.
    pub seed: Option<u8>,
    /// The marks that no other step is relied on for.
    duties: Vec<usize>,
    /// It is of the list that its playthrough began as.
    is_original: bool,
}

pub(super) struct Playthrough {
    /// The index of one of the search's starts.
    pub start: usize,
    pub steps: Vec<Step>,
    /// The start, and the world after each step.
    worlds: Vec<World>,
    original: Vec<Command>,
    is_over: bool,
}

/// Numbers all that a turn can use: rooms, objects, messages, entries that run and conditions that fail.
struct Marks {
    /// By process and entry. The entry's condacts follow it.
    entries: Vec<Vec<usize>>,
    objects: u8,
    /// Those of the latest turn.
    made: Vec<usize>,
}

impl Observer for Marks {
    fn failed(&mut self, process: u8, entry: u16, condact: u16) {
        let entry = self.entries[usize::from(process)][usize::from(entry)];
        self.made.push(entry + 1 + usize::from(condact));
    }

    fn completed(&mut self, process: u8, entry: u16) {
        self.made.push(self.entries[usize::from(process)][usize::from(entry)]);
    }

    fn message(&mut self, number: u8) {
        self.made.push(MESSAGES + usize::from(number));
    }

    fn described(&mut self, location: u8) {
        self.made.push(ROOMS + usize::from(location));
    }
}

struct Weaver<'a> {
    rules: &'a Rules,
    marks: Marks,
    /// By mark: whether it is some step's duty.
    is_taken: Vec<bool>,
    /// From room to room.
    ways: BTreeMap<u8, BTreeMap<u8, Command>>,
    playthroughs: Vec<Playthrough>,
}

/// Playthroughs that use all that the branches use short of a fault, or as much as there is time for.
pub(super) fn weave(
    rules: &Rules,
    database: &Database,
    starts: &[World],
    branches: &[Branch],
    can_type: &dyn Fn(&Command) -> bool,
    deadline: Deadline,
) -> Vec<Playthrough> {
    let mut count = ENTRIES;
    let mut number = |condacts: usize| {
        count += 1 + condacts;
        count - 1 - condacts
    };
    let entries = (database.processes.iter())
        .map(|process| process.entries.iter().map(|it| number(it.condacts.len())).collect())
        .collect();
    let ways = (0..=u8::MAX).zip(&database.locations).map(|(room, location)| {
        let say = |word| Command::Say { sentence: Sentence::new(word, NO_WORD), speech: None };
        let exits = location.exits.iter().map(|exit| (exit.to, say(exit.word)));
        (room, exits.filter(|(_, command)| can_type(command)).collect())
    });
    let objects = database.objects.len().try_into().unwrap_or(u8::MAX);
    let mut weaver = Weaver {
        rules,
        marks: Marks { entries, objects, made: Vec::new() },
        is_taken: vec![false; count + 1],
        ways: ways.collect(),
        playthroughs: Vec::new(),
    };
    // The longest first, so that there is something for the others to go into.
    let mut branches: Vec<_> = branches.iter().collect();
    branches.sort_by_key(|branch| Reverse(branch.path.len()));
    for branch in branches.into_iter().take_while(|_| !deadline.has_passed()) {
        let Some(new) = weaver.take_duties(branch, &starts[branch.start]) else { continue };
        if weaver.add_as_side_trip(&new).or_else(|| weaver.add_to_an_end(&new)).is_none() {
            weaver.playthroughs.push(new);
        }
    }
    weaver.playthroughs
}

impl Weaver<'_> {
    fn play(&mut self, world: &mut World, step: &Step) -> Outcome {
        self.marks.made.clear();
        world.seed = step.seed.unwrap_or(world.seed);
        let outcome = self.rules.play(world, &step.command, &mut self.marks);
        if outcome.goes_on() {
            let present = (0..self.marks.objects).filter(|&id| world.is_present(id));
            self.marks.made.extend(present.map(|id| OBJECTS + usize::from(id)));
            self.marks.described(world.location());
        }
        outcome
    }

    /// The branch as far as its last step that uses anything new.
    fn take_duties(&mut self, branch: &Branch, start: &World) -> Option<Playthrough> {
        let (mut steps, mut worlds, mut end) = (Vec::new(), vec![start.clone()], None);
        let mut world = start.clone();
        for &command in &*branch.path {
            let (room, seed) = (world.location(), Some(world.seed));
            let mut step = Step { command, seed, duties: Vec::new(), is_original: true };
            let outcome = self.play(&mut world, &step);
            if matches!(outcome, Outcome::Error { .. } | Outcome::Hang { .. }) {
                break;
            }
            let is_new = |&&mark: &&usize| !std::mem::replace(&mut self.is_taken[mark], true);
            step.duties.extend(self.marks.made.iter().filter(is_new));
            if !step.duties.is_empty() {
                end = Some((steps.len() + 1, !outcome.goes_on()));
            }
            steps.push(step);
            worlds.push(world.clone());
            if !outcome.goes_on() {
                break;
            }
            self.ways.entry(room).or_default().entry(world.location()).or_insert(command);
        }
        let (length, is_over) = end?;
        steps.truncate(length);
        worlds.truncate(length + 1);
        let original = branch.path[..length].to_vec();
        Some(Playthrough { start: branch.start, steps, worlds, original, is_over })
    }

    /// The world after each step, if each does its duties and the game ends just if it `is_over`.
    fn verify<'s>(
        &mut self,
        start: &World,
        steps: impl Iterator<Item = &'s Step>,
        is_over: bool,
    ) -> Option<Vec<World>> {
        let (mut world, mut worlds, mut outcome) = (start.clone(), Vec::new(), Outcome::Prompt);
        for step in steps {
            outcome = outcome.goes_on().then(|| self.play(&mut world, step))?;
            if !step.duties.iter().all(|duty| self.marks.made.contains(duty)) {
                return None;
            }
            worlds.push(world.clone());
        }
        let has_ended = matches!(outcome, Outcome::Ended { .. });
        (if is_over { has_ended } else { outcome.goes_on() }).then_some(worlds)
    }

    /// Leaves a playthrough where the new one parts from it, and walks back there.
    fn add_as_side_trip(&mut self, new: &Playthrough) -> Option<()> {
        let hosts = self.playthroughs.iter().enumerate();
        let hosts = hosts.filter(|(_, host)| host.start == new.start && !new.is_over);
        let shared = |host: &Playthrough| {
            host.original.iter().zip(&new.original).take_while(|(a, b)| a == b).count()
        };
        let mut hosts: Vec<_> = hosts.map(|(index, host)| (shared(host), index)).collect();
        hosts.sort_by(|a, b| b.cmp(a));
        hosts.into_iter().take(SIDE_TRIPS_TRIED).find_map(|(shared, index)| {
            let host = &self.playthroughs[index];
            let originals = (1..).zip(&host.steps).filter(|(_, step)| step.is_original);
            let at = originals.take(shared).last().map_or(0, |(after, _)| after);
            let (start, rest) = (host.worlds[at].clone(), host.steps[at..].to_vec());
            let is_over = host.is_over;
            let mut steps = added(&new.steps[shared..]);
            if !rest.is_empty() {
                steps.extend(self.walk(new.worlds.last()?.location(), start.location())?);
            }
            let worlds = self.verify(&start, steps.iter().chain(&rest), is_over)?;
            let host = &mut self.playthroughs[index];
            host.steps.splice(at..at, steps);
            host.worlds.splice(at + 1.., worlds);
            Some(())
        })
    }

    /// Walks from the end of a playthrough to where the new one has its duties.
    fn add_to_an_end(&mut self, new: &Playthrough) -> Option<()> {
        let first = new.steps.iter().position(|step| !step.duties.is_empty())?;
        let open = (0..self.playthroughs.len()).rev().filter(|&it| !self.playthroughs[it].is_over);
        let open: Vec<_> = open.take(ENDS_TRIED).collect();
        let mut trials = RUN_UPS.iter().flat_map(|run_up| open.iter().map(move |it| (run_up, it)));
        trials.find_map(|(&run_up, &index)| {
            let from = first.checked_sub(run_up)?;
            let end = self.playthroughs[index].worlds.last()?.clone();
            let mut steps = self.walk(end.location(), new.worlds[from].location())?;
            steps.extend(added(&new.steps[from..]));
            let worlds = self.verify(&end, steps.iter(), new.is_over)?;
            let host = &mut self.playthroughs[index];
            host.steps.extend(steps);
            host.worlds.extend(worlds);
            host.is_over = new.is_over;
            Some(())
        })
    }

    /// The fewest moves between two rooms, which may not work at every time.
    fn walk(&self, from: u8, to: u8) -> Option<Vec<Step>> {
        let mut came_by = [None; 256];
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front().filter(|&room| room != to) {
            for (&next, &command) in self.ways.get(&room).into_iter().flatten() {
                if next != from && came_by[usize::from(next)].is_none() {
                    came_by[usize::from(next)] = Some((room, command));
                    queue.push_back(next);
                }
            }
        }
        let (mut steps, mut room) = (Vec::new(), to);
        while room != from {
            let (before, command) = came_by[usize::from(room)]?;
            steps.push(Step { command, seed: None, duties: Vec::new(), is_original: false });
            room = before;
        }
        steps.reverse();
        Some(steps)
    }
}

fn added(steps: &[Step]) -> Vec<Step> {
    steps.iter().map(|step| Step { is_original: false, ..step.clone() }).collect()
}
