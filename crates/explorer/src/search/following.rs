//! Carries out the relaxed plan: its next deed, with all the walking and fetching that it takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pawprint_database::{CARRIED, Op};

use super::macros::MOST_STRIDES;
use super::rollout::Rollout;
use super::room_graph::FAR;
use crate::model::{Action, Literal, PlanStep, Role, Slot, Source, Write};
use crate::rules::{Command, World};

/// How many entries deep a step's own obstacles are followed. The plan has seen to the rest.
const STEP_DEPTH: u8 = 2;
/// A sound step often fails for reasons that are not its own.
const EXCUSED_TRIES: u32 = 12;
/// How far past the first ready step a step is chosen. A false step may hold up all the rest.
const DEPTHS: [u16; 8] = [0, 0, 0, 0, 1, 1, 2, 6];
/// Keeps a learnt penalty below that of a step that is wild by its nature.
const MOST_DOUBLINGS: u32 = 8;
/// A flag counts no further than this.
const LONGEST_WAIT: usize = 255;
/// A clock that has not moved for so many turns has stopped.
const STILL_TURNS: usize = 12;

/// How often an edge was tried as a step of a plan, and how often it then served its purpose.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub tries: u32,
    pub successes: u32,
}

impl Tally {
    /// Grows with the logarithm of the failures for each success.
    pub fn penalty(self) -> u16 {
        let doublings = (1 + self.tries / (EXCUSED_TRIES * (1 + self.successes)))
            .ilog2()
            .min(MOST_DOUBLINGS) as u16;
        doublings.pow(3)
    }
}

impl<'a> Rollout<'a> {
    /// Does up to so many of the plan's deeds, planning afresh after each. False if it played no turn.
    pub fn follow_plan(&mut self, deeds: u8) -> bool {
        let (mut failed, turns) = (Vec::new(), self.result.turns);
        for _ in 0..deeds {
            let Some(steps) = self.next_steps(&failed) else { break };
            for (at, step) in steps.iter().enumerate() {
                let is_done = step.purpose.is_some_and(|it| it.literal.holds(self.world()));
                if (is_done && at + 1 < steps.len()) || self.take_step(step) {
                    continue;
                }
                failed.push(step.action);
                if self.rng.u8(..4) != 0 {
                    break;
                }
            }
            if self.is_spent() || failed.len() > 2 {
                break;
            }
        }
        self.needed.clear();
        self.result.turns > turns
    }

    /// Chooses a step that little or nothing holds up, and gives it after those that do.
    fn next_steps(&mut self, failed: &[usize]) -> Option<Vec<PlanStep>> {
        self.pay_for_plan();
        let (search, world) = (self.search, self.world().clone());
        let (plan, rng) = (self.plan.as_mut()?, &mut self.rng);
        // Chance in the penalties brings out other plans.
        let (salt, odds) = (rng.u64(..) | 1, [0, 0, 8, 32][rng.usize(..4)]);
        plan.plan_with(&world, |edge, action| {
            let luck = ((edge as u64 + 1).wrapping_mul(salt) >> 56) as u32;
            let is_avoided = failed.contains(&action) || luck < odds;
            u32::from(search.tallies[edge].penalty()) * (1 + luck % 3) + 4 * u32::from(is_avoided)
        })?;
        self.wanted.clone_from(&plan.objects);

        let action = |step: &PlanStep| &search.index.all[step.action];
        let steps = plan.steps.iter().filter(|it| !it.is_travel);
        let least = steps.clone().map(|it| it.depth).min().unwrap_or(0);
        let deepest = least + DEPTHS[rng.usize(..DEPTHS.len())];
        let may_fetch = rng.u8(..3) == 0;
        let ready = steps.filter(|it| it.depth <= deepest && !failed.contains(&it.action));
        let (deeds, chores): (Vec<_>, Vec<_>) =
            ready.partition(|it| action(it).role == Role::Deed && !action(it).automatic);
        let ready = if deeds.is_empty() || may_fetch { [deeds, chores].concat() } else { deeds };
        let distance = |step: &&PlanStep| {
            let room =
                action(step).rooms().single().or_else(|| match step.purpose?.literal.slot() {
                    Slot::Object(object) => Some(world.objects[usize::from(object)]),
                    _ => None,
                });
            room.map_or(0, |room| search.rooms.distance(world.location(), room))
        };
        let rivals = 1 << rng.u8(..4);
        let chosen = (0..rivals).filter_map(|_| rng.choice(&ready).copied()).min_by_key(distance);
        let Some(&chosen) = chosen else {
            // Only walking is left.
            return plan.steps.last().map(|&step| vec![step]);
        };
        plan.narrow(&chosen, &world);
        self.needed.clone_from(&plan.objects);
        // Walking is quicker, but only the plan's own moves can show which of them is wrong.
        let travel = self.rng.u8(..8);
        let is_kept = |it: &&PlanStep| match travel {
            _ if !it.is_travel || it.action == chosen.action => true,
            0 | 1 => true,
            2 | 3 => false,
            _ => action(it).role != Role::Move,
        };
        Some(plan.steps.iter().filter(is_kept).copied().collect())
    }

    /// True if the step's entry has run, in a turn that was kept.
    fn take_step(&mut self, step: &PlanStep) -> bool {
        let action: &'a Action = &self.search.index.all[step.action];
        self.watch(action.entry());
        self.was_ready = false;
        let before = step.purpose.map(|it| it.literal.slot().value(self.world()));
        let slot = step.purpose.map(|it| it.literal.slot()).filter(|it| !it.is_location());
        let is_count = action
            .writes
            .iter()
            .any(|it| Some(it.slot) == slot && matches!(it.source, Source::Sum(..)));
        let fetched = action.effects.first().filter(|it| it.op == Op::Get).map(|it| it.args[0]);
        let is_done = match (action.role, step.purpose, fetched) {
            (Role::Clock, Some(purpose), _) => {
                self.was_ready = self.prepare(action, &mut Command::Nonsense, STEP_DEPTH);
                self.was_ready && self.wait_until(purpose.literal)
            }
            (Role::Handling, _, Some(object)) if action.object.is_some() => {
                self.fetch(object, &[], STEP_DEPTH);
                self.was_ready = self.place(object) == self.here();
                self.place(object) == CARRIED
            }
            _ => {
                let has_changed = self.achieve(action, STEP_DEPTH);
                // The plan lists an action once, however often a count needs it.
                if has_changed && is_count && self.rng.bool() {
                    for _ in 0..self.rng.usize(1..MOST_STRIDES) {
                        self.achieve(action, 0);
                    }
                }
                self.has_run_watched() || (has_changed && action.entry().is_none())
            }
        };
        self.watch(None);
        if let Some(purpose) =
            step.purpose.filter(|_| !self.is_spent() && (self.was_ready || is_done))
        {
            let slot = purpose.literal.slot();
            let has_counted = is_count && before != Some(slot.value(self.world()));
            // A later entry may undo it in the same turn, as with a flag that passes a message on.
            let is_plain = |it: &Write| it.slot == slot && matches!(it.source, Source::Number(_));
            let has_passed = is_done
                && (action.writes.iter().any(is_plain)
                    || (action.automatic && !slot.is_location()));
            let has_served = has_counted || has_passed || purpose.literal.holds(self.world());
            self.result.steps.push((purpose.edge, has_served));
        }
        is_done
    }

    fn wait_until(&mut self, literal: Literal) -> bool {
        let mut command = if self.rng.bool() { Command::Nonsense } else { self.any_command() };
        let mut still = 0;
        for _ in 0..LONGEST_WAIT {
            if literal.holds(self.world()) || still == STILL_TURNS {
                break;
            }
            let before = literal.slot().value(self.world());
            let has_changed = self.play(command, true);
            still = if literal.slot().value(self.world()) == before { still + 1 } else { 0 };
            if still > 0 {
                command = self.any_command();
            } else if has_changed {
                command = Command::Nonsense;
            }
        }
        literal.holds(self.world())
    }

    /// Finds a way to a room by trying the known ways on copies of the world, nearest first, and takes
    /// it. That gets round shut doors and deadly rooms. True on arrival.
    pub fn route(&mut self, to: u8) -> bool {
        let rooms = &self.search.rooms;
        let mut is_seen = [false; 256];
        is_seen[usize::from(self.here())] = true;
        let mut nodes: Vec<(World, usize, Command)> =
            vec![(self.world().clone(), 0, Command::Nonsense)];
        let mut open = BinaryHeap::from([(Reverse(0), 0u16, 0)]);
        while let Some((_, length, parent)) = open.pop() {
            let here = nodes[parent].0.location();
            if here == to {
                let back = std::iter::successors(Some(parent), |&it| Some(nodes[it].1));
                let back: Vec<_> = back.take_while(|&it| it != 0).collect();
                back.iter().rev().for_each(|&it| _ = self.play(nodes[it].2, true));
                return self.here() == to;
            }
            for way in rooms.ways(here) {
                if is_seen[usize::from(way.to)] || rooms.distance(way.to, to) == FAR {
                    continue;
                }
                let Some(world) = self.foresee(&nodes[parent].0, way.command) else { continue };
                if !std::mem::replace(&mut is_seen[usize::from(world.location())], true) {
                    let cost = length + 1 + u16::from(rooms.distance(world.location(), to));
                    open.push((Reverse(cost), length + 1, nodes.len()));
                    nodes.push((world, parent, way.command));
                }
            }
        }
        false
    }
}
