//! Searches, shortens and replays, and goes on from the real machine's state where the two part.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use pawprint_driver::Driver;

use super::obstacle::obstacle;
use super::playthrough::Playthrough;
use super::polish::Polisher;
use super::{Objective, Solution, Verdict};
use crate::deadline::Deadline;
use crate::explore::{ExploreError, Options};
use crate::model::EntryId;
use crate::rules::{Command, World};
use crate::search::{Aim, Budget, Found, Progress, Shortener, Task, What};
use crate::spelling::Speller;

/// The share of the time that is for searching. Shortening and replay get the rest.
const SEARCH_SHARE: f64 = 0.95;
/// The share of the search in which only fair play counts.
const FAIR_SHARE: f64 = 0.85;
/// The turns for shortening a win, if there is no clock: as many as the search may have, within these.
const POLISH_TURNS: [u64; 2] = [500_000, 20_000_000];
/// How many of an earlier solution's positions are tried as the place to rejoin it.
const REJOINED: usize = 3;

type Lead = Vec<(Option<u8>, Command)>;

pub(super) struct Attempt<'a> {
    objective: &'a Objective<'a>,
    speller: &'a Speller<'a>,
    options: &'a Options,
    stop: &'a AtomicBool,
    status: &'a dyn Fn(&str),
    deadline: Deadline,
    turns_played: u64,
    searches: u64,
    /// The entries whose machine code has been run for what it might do.
    guessed: Vec<EntryId>,
    /// The play that has come nearest, and its estimate.
    closest: Option<(u32, Playthrough<'a>)>,
}

/// A part of the search: with fair play alone, or with any.
#[derive(Clone, Copy)]
struct Stage {
    is_fair: bool,
    /// It ends when this share of the turns has been played, or at the deadline.
    share: f64,
    deadline: Deadline,
}

/// Where a search sets out from, and the ways that it tries first.
#[derive(Clone)]
struct Leg<'a> {
    starts: Vec<Playthrough<'a>>,
    leads: Vec<Lead>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        objective: &'a Objective<'a>,
        speller: &'a Speller<'a>,
        options: &'a Options,
        stop: &'a AtomicBool,
        status: &'a dyn Fn(&str),
    ) -> Self {
        let deadline = Deadline::after(options.seconds);
        let (turns_played, searches, guessed, closest) = Default::default();
        Self {
            objective,
            speller,
            options,
            stop,
            status,
            deadline,
            turns_played,
            searches,
            guessed,
            closest,
        }
    }

    pub fn run(
        mut self,
        game: &Driver,
        earlier: Option<&Solution>,
    ) -> Result<Solution, ExploreError> {
        let objective = self.objective;
        let stages = [(true, FAIR_SHARE), (false, 1.0)].map(|(is_fair, share)| Stage {
            is_fair,
            share,
            deadline: self.deadline.share(share * SEARCH_SHARE),
        });
        let mut starts = Playthrough::openings(objective, self.speller, game);
        if let Some(met) = starts.iter().find(|it| it.is_met()) {
            return Ok(met.clone().into_solution());
        }
        starts.retain(|it| it.world().is_some());
        let worlds: Vec<_> = starts.iter().filter_map(Playthrough::world).collect();
        let first = worlds.first().ok_or(ExploreError::NoPrompt(*game.wait()))?;
        let is_impossible = worlds.iter().all(|it| objective.is_impossible(it));

        if objective.is_known() && !is_impossible {
            let has_plan = |is_fair| worlds.iter().any(|it| self.estimate(it, is_fair).is_some());
            let can_cheat = objective.solver.fairness.entries().next().is_some();
            let tries_fair = can_cheat && (has_plan(true) || !has_plan(false));
            let mut leads = earlier.map(|it| self.leads(&it.trace, first)).unwrap_or_default();
            for stage in stages.into_iter().skip(usize::from(!tries_fair)) {
                leads.extend(self.closest.iter().flat_map(|it| self.leads(&it.1.trace, first)));
                let leg = Leg { starts: starts.clone(), leads: leads.clone() };
                if let Some(win) = self.pursue(&leg, stage) {
                    return Ok(self.solution(win));
                }
            }
        }

        let closest = self.closest.take().map_or_else(|| starts[0].clone(), |it| it.1);
        let world = closest.world();
        let mut solution = self.solution(closest);
        solution.obstacle = match objective.is_known() {
            true => world.and_then(|world| obstacle(objective, &world)),
            false => {
                Some("none of the game's endings looks like a win; name one with a goal".into())
            }
        };
        if is_impossible {
            solution.outcome = Verdict::Impossible;
        }
        Ok(solution)
    }

    fn solution(&self, play: Playthrough) -> Solution {
        let mut solution = play.into_solution();
        solution.turns_played = self.turns_played;
        solution
    }

    fn estimate(&self, world: &World, is_fair: bool) -> Option<u32> {
        self.objective.planner(is_fair).plan(world)
    }

    /// Searches until the stage's budget is spent.
    fn pursue(&mut self, first: &Leg<'a>, stage: Stage) -> Option<Playthrough<'a>> {
        let is_fair = stage.is_fair;
        let mut later: Option<Leg> = None;
        loop {
            let is_first = later.is_none();
            let leg = later.take().unwrap_or_else(|| first.clone());
            let worlds: Vec<_> = leg.starts.iter().filter_map(Playthrough::world).collect();
            let guess = self.guess(&worlds[0], is_fair);
            // A later leg may start from a position that is lost, and a guess may be wrong.
            let budget = self.budget(stage, if is_first && guess.is_none() { 1 } else { 2 })?;
            let mut aim = self.objective.aim(is_fair);
            if let Some(entry) = guess {
                aim.add_target(&[entry], false);
                self.guessed.push(entry);
            }
            let task = self.objective.task(&aim, is_fair, &worlds);
            let without = &self.options.without;
            let task = Task { is_solving: true, without, leads: &leg.leads, ..task };
            let Found { finds, closest } =
                task.run(&worlds, &budget, self.stop, &|it| self.show(it));
            (self.turns_played, self.searches) =
                (self.turns_played + finds.turns_played, self.searches + 1);

            let Some(find) = finds.finds.iter().find(|it| it.what == What::Goal) else {
                let rooms = finds.finds.iter().filter(|it| matches!(it.what, What::Room(_)));
                let furthest =
                    rooms.max_by_key(|it| it.path.len()).map(|it| (it.start, it.path.clone()));
                if let Some((start, path)) = closest.or(furthest) {
                    self.note_closest(&leg.starts[start], &path);
                }
                continue;
            };
            (self.status)("shortening the walkthrough, and replaying it");
            let path = self.polish(&aim, &worlds[find.start], &find.path);
            match self.replay(&leg.starts[find.start], &path) {
                Ok(win) => return Some(win),
                Err(next) => later = next,
            }
        }
    }

    fn show(&self, &Progress { turns_played, rooms, .. }: &Progress) {
        let turns = self.turns_played + turns_played;
        (self.status)(&format!("{rooms} rooms in {turns} turns; Ctrl-C stops"));
    }

    /// One of so many parts of what is left of a stage. `None` if nothing is.
    fn budget(&self, Stage { share, deadline, .. }: Stage, parts: u32) -> Option<Budget> {
        let Options { memory, seed, threads, turns, .. } = *self.options;
        let seconds = deadline.seconds_left().map(|it| it / f64::from(parts));
        let turns =
            turns.map(|all| ((all as f64 * share) as u64).saturating_sub(self.turns_played));
        let turns = turns.map(|left| left.div_ceil(parts.into()));
        let is_spent = turns == Some(0) || deadline.has_passed();
        let seed = seed.wrapping_add(self.searches << 32);
        (!is_spent && !self.stop.load(Ordering::Relaxed)).then_some(Budget {
            seconds,
            turns,
            memory,
            seed,
            threads,
        })
    }

    /// An entry that the plan needs only for what its machine code might do, and that is still to be run.
    fn guess(&self, world: &World, is_fair: bool) -> Option<EntryId> {
        if !world.has_extern {
            return None;
        }
        let (all, mut plan) = (&self.objective.solver.actions.all, self.objective.planner(is_fair));
        let is_tried =
            |action: usize| all[action].entry().is_some_and(|it| self.guessed.contains(&it));
        plan.plan_with(world, |_, action| u32::from(is_tried(action)) * u32::from(u8::MAX))?;
        let step = plan.steps.iter().find(|it| it.is_guess && !is_tried(it.action))?;
        all[step.action].entry()
    }

    fn polish(&self, aim: &Aim, start: &World, path: &[Command]) -> Vec<Command> {
        let [least, most] = POLISH_TURNS;
        let mut effort = self.options.turns.unwrap_or(most).clamp(least, most);
        let solver = self.objective.solver;
        let shortener = Shortener::new(&solver.rules, aim);
        if let Some(left) = self.deadline.seconds_left() {
            // The rules' speed depends on the game. Half of the time is kept for the replay.
            let began = Instant::now();
            shortener.worlds(start, path);
            let rate = path.len() as f64 / began.elapsed().as_secs_f64();
            effort = effort.min((rate * left / 2.0) as u64);
        }
        Polisher { solver, shortener, start, effort: Cell::new(effort as usize) }.polish(path)
    }

    /// Plays a path for real. If that does not win, gives where to search on from: the last
    /// prompt at which the native rules were right, or the next if they were wrong at once.
    fn replay(
        &mut self,
        start: &Playthrough<'a>,
        path: &[Command],
    ) -> Result<Playthrough<'a>, Option<Leg<'a>>> {
        let solver = self.objective.solver;
        let (mut play, mut native, mut kept) = (start.clone(), start.world(), None);
        for (played, command) in (1..).zip(path) {
            if !play.play(*command) {
                break;
            }
            // Where all that is left is the turn with the machine code, its result is what is wanted.
            let is_wanted = played == 1 || played == path.len() && native.is_some();
            native = native.zip(play.world()).and_then(|(mut native, real)| {
                solver.rules.play(&mut native, command, &mut ());
                // Flags may differ to no effect, as when a game copies the cursor's line.
                (native.location() == real.location() && native.objects == real.objects)
                    .then_some(native)
            });
            if is_wanted || native.is_some() {
                kept = Some((played, play.checkpoint()));
            }
        }
        if play.is_met() {
            return Ok(play);
        }
        let Some((done, checkpoint)) = kept else { return Err(None) };
        play.go_back(checkpoint);
        // The rest of the path, with the worlds in which the native rules would play it.
        let aim = self.objective.aim(false);
        let worlds = start.world().map(|it| Shortener::new(&solver.rules, &aim).worlds(&it, path));
        let trace: Vec<_> =
            worlds.into_iter().flatten().zip(path.iter().copied()).skip(done).collect();
        let leads = self.leads_along(&trace).into();
        self.note_closest(&play, &[]);
        Err(Some(Leg { starts: vec![play], leads }))
    }

    fn note_closest(&mut self, start: &Playthrough<'a>, path: &[Command]) {
        let mut play = start.clone();
        let length = path.iter().take_while(|&&command| play.play(command)).count();
        if length < path.len() && !play.is_met() {
            return self.note_closest(start, &path[..length]);
        }
        let estimate =
            play.world().map_or(Some(0), |it| self.estimate(&it, false)).unwrap_or(u32::MAX);
        if self.closest.as_ref().is_none_or(|it| estimate < it.0) {
            self.closest = Some((estimate, play));
        }
    }

    /// The rest of an earlier way, from the points that are most like this world.
    fn leads(&self, trace: &[(World, Command)], world: &World) -> Vec<Lead> {
        let facts = &self.objective.solver.facts;
        let here = facts.identity(world);
        let difference = |other: &World| {
            let other = facts.identity(other);
            here.as_flattened().iter().zip(other.as_flattened()).filter(|(a, b)| a != b).count()
        };
        let mut points: Vec<_> = (0..trace.len()).collect();
        points.sort_by_cached_key(|&at| difference(&trace[at].0));
        points.iter().take(REJOINED).flat_map(|&from| self.leads_along(&trace[from..])).collect()
    }

    /// A way as it was, and as its deeds alone, for the search to walk between.
    fn leads_along(&self, trace: &[(World, Command)]) -> [Lead; 2] {
        let facts = &self.objective.solver.facts;
        let is_deed = |at: &usize| {
            let next = trace.get(at + 1).map(|it| &it.0);
            next.is_none_or(|next| !facts.same_but_for_room(&trace[*at].0, next))
        };
        let deeds = (0..trace.len()).filter(is_deed);
        [
            trace.iter().map(|it| (None, it.1)).collect(),
            deeds.map(|at| (Some(trace[at].0.location()), trace[at].1)).collect(),
        ]
    }
}
