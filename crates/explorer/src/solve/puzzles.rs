//! Which deeds of a walkthrough need which.
//!
//! A turn needs a flag or an object's place if it goes otherwise when that is put back as it was before
//! its last change. So a rule that would have barred the way counts, as does one that a turn's entries
//! test. What the game does by itself is put down to the deeds that led to it.

use std::collections::BTreeSet;

use pawprint_database::flag;
use pawprint_inspect::{self as inspect, Deed, Puzzles};

use super::{Solution, Solver, StepKind, Verdict};
use crate::model::is_bookkeeping;
use crate::rules::{Command, Rules, World};

const FLAGS: usize = 256;
const LOCATION: usize = flag::LOCATION as usize;

/// Deeds, by index.
type Causes = BTreeSet<usize>;

impl Solver {
    /// The endings, as the inspector's report takes them.
    pub fn endings_for_report(&self) -> Vec<inspect::Ending> {
        let endings = self.endings.iter().map(|it| inspect::Ending {
            kind: it.kind.to_string(),
            process: it.process,
            entry: it.entry.into(),
            text: it.text.clone(),
        });
        endings.collect()
    }

    /// The deeds that a solution's win depends on or, if it has none, all its deeds.
    pub fn puzzles(&self, solution: &Solution) -> Puzzles {
        let is_won = solution.outcome == Verdict::Won;
        let steps = solution.steps.iter().filter(|step| step.kind != StepKind::Answer);
        let (mut history, mut deeds) = (History::new(&self.rules), Vec::new());
        for (turn, (step, (world, command))) in (1..).zip(steps.zip(solution.trace.iter())) {
            // To a walkthrough, a command that only sets a timer is a wait.
            let is_answered = step.entries.first().is_some_and(|it| !matches!(it.0, 1 | 2));
            let is_deed = step.kind == StepKind::Deed
                || matches!(step.kind, StepKind::Wait | StepKind::TimeOut) && is_answered
                || is_won && turn == solution.trace.len();
            if let Some(needs) = history.play(world, command, is_deed.then_some(deeds.len())) {
                let name = solution.room_names.get(usize::from(step.room));
                let name = name.filter(|name| !name.is_empty()).cloned();
                let room = name.unwrap_or_else(|| format!("Location {}", step.room));
                deeds.push(Deed { command: step.line.clone(), room, needs: Vec::from_iter(needs) });
            }
        }
        let unsolved = (!is_won).then(|| {
            let obstacle = solution.obstacle.as_ref().map(|it| format!(" In the way: {it}"));
            let verdict = match solution.outcome {
                Verdict::Impossible => "No win can follow from here.".into(),
                _ => format!("No win was found in {} turns of search.", solution.turns_played),
            };
            verdict + &obstacle.unwrap_or_default()
        });
        Puzzles { title: self.subject.title.clone(), deeds: reduce(deeds, is_won), unsolved }
    }
}

/// Drops each need that another implies and, after a win, each deed that does not lead to it.
fn reduce(mut deeds: Vec<Deed>, is_won: bool) -> Vec<Deed> {
    let mut ancestors: Vec<Causes> = Vec::new();
    for deed in &mut deeds {
        let mut implied: Causes =
            deed.needs.iter().flat_map(|&it| &ancestors[it]).copied().collect();
        deed.needs.retain(|need| !implied.contains(need));
        implied.extend(&deed.needs);
        ancestors.push(implied);
    }
    let Some(needed) = ancestors.last().filter(|_| is_won) else { return deeds };
    let kept: Vec<usize> = needed.iter().copied().chain([deeds.len() - 1]).collect();
    let renumber = |&old: &usize| {
        let needs = deeds[old].needs.iter().filter_map(|need| kept.binary_search(need).ok());
        Deed { needs: needs.collect(), ..deeds[old].clone() }
    };
    kept.iter().map(renumber).collect()
}

/// Variables are the flags, and then the objects' places.
fn value(world: &World, variable: usize) -> u8 {
    if variable < FLAGS { world.flags[variable] } else { world.objects[variable - FLAGS] }
}

/// The deeds behind the state of a game, as it is played.
struct History<'a> {
    rules: &'a Rules,
    /// For each variable, its value before its last change, and the deeds behind that change.
    changes: Vec<(u8, Causes)>,
    /// For each room, what it took to get there first.
    rooms: Vec<Option<Causes>>,
    /// What the moves and waits since the last deed have needed.
    gates: Causes,
}

impl<'a> History<'a> {
    fn new(rules: &'a Rules) -> Self {
        let changes = vec![Default::default(); 2 * FLAGS];
        Self { rules, changes, rooms: vec![None; 256], gates: Causes::new() }
    }

    /// The world without a variable's last change. An object takes with it those that were moved thanks
    /// to it, as a thing out of a basket was.
    fn undone(&self, world: &World, variable: usize) -> World {
        let (mut world, (old, causes)) = (world.clone(), &self.changes[variable]);
        if variable < FLAGS {
            world.flags[variable] = *old;
        } else if let Some(deed) = causes.last() {
            let objects = world.objects.iter_mut().zip(&self.changes[FLAGS..]);
            objects.filter(|(_, it)| it.1.contains(deed)).for_each(|(place, it)| *place = it.0);
        }
        world
    }

    /// Adds a turn. If it is a deed, gives what it needs.
    fn play(&mut self, before: &World, command: &Command, deed: Option<usize>) -> Option<Causes> {
        let rules = self.rules;
        let run = |mut world: World, command| (rules.play(&mut world, command, &mut ()), world);
        let (outcome, after) = run(before.clone(), command);
        let (_, idle) = run(before.clone(), &Command::Nonsense);
        let is_story = |&it: &usize| !u8::try_from(it).is_ok_and(is_bookkeeping);
        let changed = (0..2 * FLAGS).filter(|&it| value(before, it) != value(&after, it));
        let mut changed: Vec<_> = changed.filter(is_story).map(|it| (it, Causes::new())).collect();
        let is_own = |it| it == LOCATION || deed.is_some() && value(&after, it) != value(&idle, it);

        let mut needs = Causes::new();
        for (tested, (old, causes)) in self.changes.iter().enumerate() {
            if causes.is_empty() {
                continue;
            }
            let (other_outcome, other) = run(self.undone(before, tested), command);
            if other_outcome != outcome || other.location() != after.location() {
                needs.extend(causes);
            }
            for (variable, inherited) in &mut changed {
                let result = value(&other, *variable);
                // An object is moved from where the last deed left it, even if elsewhere would do.
                let is_moved_on = *variable == tested && tested >= FLAGS;
                if result == value(&after, *variable) && !is_moved_on {
                    continue;
                }
                // Adding to a count needs no earlier addition, but whatever tests it needs them all.
                let is_count = *variable == tested && tested < FLAGS && result != *old;
                if is_own(*variable) && !is_count { &mut needs } else { &mut *inherited }
                    .extend(causes);
            }
        }

        let mut here = self.rooms[usize::from(before.location())].get_or_insert_default().clone();
        here.extend(&needs);
        self.gates.extend(needs);
        for (variable, mut causes) in changed {
            if variable == LOCATION {
                let way_in = here.iter().copied().chain(deed);
                self.rooms[usize::from(after.location())].get_or_insert_with(|| way_in.collect());
                continue;
            }
            // A count or a timer is undone to where it stood before it began.
            let (first, earlier) = &self.changes[variable];
            let goes_on = variable < FLAGS && !earlier.is_empty() && earlier.is_subset(&causes);
            let old = if goes_on { *first } else { value(before, variable) };
            if value(&after, variable) != value(&idle, variable) {
                causes.extend(here.iter().copied().chain(deed));
            }
            self.changes[variable] = (old, causes);
        }
        deed?;
        here.append(&mut self.gates);
        Some(here)
    }
}
