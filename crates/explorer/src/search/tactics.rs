//! What to do next: choose an entry to aim at, fetch something, wander, or answer what is at hand.

use pawprint_database::{Condact, NOT_CREATED, Op};

use super::Technique;
use super::conditions::holds;
use super::rollout::Rollout;
use super::room_graph::FAR;
use crate::model::Action;
use crate::rules::Command;

/// How many entries deep an unmet condition is followed, and how many for an entry never yet run.
const DEPTH: u8 = 3;
const UNTRIED_DEPTH: u8 = 5;

#[derive(Clone, Copy)]
enum Tactic {
    Deed,
    AnyEntry,
    UntriedEntry,
    Fetch,
    Walk,
    Wander,
    Wait,
    RandomCommands,
}

/// Each with its share of the choices. Aiming at entries finds most, and chance finds what they hide.
const TACTICS: [(Tactic, u8); 8] = [
    (Tactic::Deed, 24),
    (Tactic::AnyEntry, 4),
    (Tactic::UntriedEntry, 8),
    (Tactic::Fetch, 8),
    (Tactic::Walk, 6),
    (Tactic::Wander, 8),
    (Tactic::Wait, 1),
    (Tactic::RandomCommands, 13),
];

impl<'a> Rollout<'a> {
    /// Picks a tactic at random, and plays it.
    pub fn play_tactic(&mut self) {
        if self.plan.is_some() && self.search.uses(Technique::Plans) && self.rng.bool() {
            let deeds = 1 << self.rng.u8(..4);
            if !self.follow_plan(deeds) {
                self.try_random_command();
            }
            return;
        }
        let mut ticket = self.rng.u8(..TACTICS.iter().map(|it| it.1).sum::<u8>());
        let is_drawn = |&&(_, shares): &&(Tactic, u8)| {
            ticket.checked_sub(shares).inspect(|&left| ticket = left).is_none()
        };
        let (index, database) = (&self.search.index, self.search.task.database);
        match TACTICS.iter().find(is_drawn).map_or(Tactic::RandomCommands, |it| it.0) {
            Tactic::Deed => self.pursue(&index.deeds, DEPTH),
            Tactic::AnyEntry => self.pursue(&index.every, DEPTH),
            Tactic::UntriedEntry => self.pursue(&self.search.untried, UNTRIED_DEPTH),
            Tactic::Fetch => {
                let object = self.rng.usize(..database.objects.len().clamp(1, 256));
                self.fetch(object as u8, &[], 1);
            }
            Tactic::Walk => {
                let to = self.rng.usize(..database.locations.len().clamp(1, 256));
                self.walk(to as u8, 1);
            }
            Tactic::Wander => (0..self.rng.u8(1..8)).for_each(|_| self.wander()),
            Tactic::Wait => self.wait(),
            Tactic::RandomCommands => {
                (0..self.rng.u8(1..12)).for_each(|_| self.try_random_command())
            }
        }
        self.try_random_command();
    }

    pub fn here(&self) -> u8 {
        self.world().location()
    }

    pub fn place(&self, object: u8) -> u8 {
        self.world().objects[usize::from(object)]
    }

    pub fn any_action(&mut self, among: &[u32]) -> Option<&'a Action> {
        self.rng.choice(among).map(|&index| &self.search.index.all[index as usize])
    }

    /// Aims at the one of a few entries that has the fewest conditions unmet.
    fn pursue(&mut self, among: &[u32], depth: u8) {
        let mut best = None;
        for _ in 0..1 << self.rng.u8(..4) {
            let Some(action) = self.any_action(among) else { return };
            let cost = self.cost(action);
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, action));
            }
        }
        if let Some((_, action)) = best {
            self.achieve(action, depth);
        }
    }

    pub fn cost(&self, action: &Action) -> u32 {
        let cost = |need: &Condact| match (need.op, need.args[0]) {
            _ if holds(need, self.world()) => 0,
            (Op::At, to) if self.search.rooms.distance(self.here(), to) == FAR => 8,
            (Op::At, _) => 0,
            (Op::Present | Op::Carried | Op::Worn, object) => {
                2 * u32::from(self.place(object) == NOT_CREATED)
            }
            // Such a flag has most often been set by this very entry.
            (Op::Zero, _) => 4,
            _ => 2,
        };
        action.needs.iter().map(cost).sum::<u32>() + 2 * u32::from(action.needs.is_empty())
    }

    /// Takes any way out, and picks up something there.
    fn wander(&mut self) {
        if let Some(way) = self.rng.choice(self.search.rooms.ways(self.here())) {
            self.attempt(way.command);
        }
        let here = self.here();
        if let Some(object) = self.any_object(|_, place| place == here) {
            self.handle(Op::AutoG, None, object);
        }
    }

    /// Lets time pass.
    fn wait(&mut self) {
        let times_out = self.can_time_out() && self.rng.u8(..4) == 0;
        let command = if times_out { Command::TIME_OUT } else { self.any_command() };
        for _ in 0..2 << self.rng.u8(..5) {
            self.play(command, true);
        }
    }

    /// Plays exactly one turn.
    pub fn try_random_command(&mut self) {
        let command = self.any_command();
        self.attempt(command);
    }
}
