//! What to do next: choose an entry to aim at, fetch something, wander, or answer what is at hand.

use pawprint_database::{Condact, NOT_CREATED, Op};

use super::atlas::FAR;
use super::conditions::holds;
use super::offers::Offer;
use super::outing::Outing;

/// How many entries deep an unmet condition is followed, and how many for an entry never yet run.
const DEPTH: u8 = 3;
const QUEST_DEPTH: u8 = 5;

impl<'a> Outing<'a> {
    /// Plays one turn or more, in one of several moods.
    pub fn improvise(&mut self) {
        match self.rng.u8(..36) {
            0..=13 => {
                let offers = &self.search.offers;
                let among = if self.rng.u8(..8) == 0 { &offers.every } else { &offers.deeds };
                self.pursue(among, DEPTH);
            }
            14..=17 => {
                let object = self.rng.usize(..self.search.database.objects.len().clamp(1, 256));
                self.fetch(object as u8, &[], 1);
            }
            18..=20 => {
                let to = self.rng.usize(..self.search.database.locations.len().clamp(1, 256));
                self.walk(to as u8, 1);
            }
            21..=24 => (0..self.rng.u8(1..8)).for_each(|_| self.wander()),
            25 if self.rng.bool() => self.wait(),
            26..=29 => self.pursue(&self.search.quests, QUEST_DEPTH),
            _ => (0..self.rng.u8(1..12)).for_each(|_| self.dabble()),
        }
        self.dabble();
    }

    pub fn here(&self) -> u8 {
        self.world().location()
    }

    pub fn place(&self, object: u8) -> u8 {
        self.world().objects[usize::from(object)]
    }

    pub fn offer(&mut self, among: &[u32]) -> Option<&'a Offer> {
        self.rng.choice(among).map(|&index| &self.search.offers.all[index as usize])
    }

    /// Aims at the one of a few entries that has the fewest conditions unmet.
    fn pursue(&mut self, among: &[u32], depth: u8) {
        let mut best = None;
        for _ in 0..1 << self.rng.u8(..4) {
            let Some(offer) = self.offer(among) else { return };
            let cost = self.cost(offer);
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, offer));
            }
        }
        if let Some((_, offer)) = best {
            self.achieve(offer, depth);
        }
    }

    pub fn cost(&self, offer: &Offer) -> u32 {
        let cost = |need: &Condact| match (need.op, need.args[0]) {
            _ if holds(need, self.world()) => 0,
            (Op::At, to) if self.search.atlas.distance(self.here(), to) == FAR => 8,
            (Op::At, _) => 0,
            (Op::Present | Op::Carried | Op::Worn, object) => {
                2 * u32::from(self.place(object) == NOT_CREATED)
            }
            // Such a flag has most often been set by this very entry.
            (Op::Zero, _) => 4,
            _ => 2,
        };
        offer.needs.iter().map(cost).sum::<u32>() + 2 * u32::from(offer.needs.is_empty())
    }

    /// Takes any way out, and picks up something there.
    fn wander(&mut self) {
        if let Some(way) = self.rng.choice(self.search.atlas.ways(self.here())) {
            self.attempt(way.command);
        }
        let here = self.here();
        if let Some(object) = self.any_object(|_, place| place == here) {
            self.handle(Op::AutoG, None, object);
        }
    }

    /// Lets time pass.
    fn wait(&mut self) {
        let command = self.any_command();
        for _ in 0..2 << self.rng.u8(..5) {
            self.play(command, true);
        }
    }

    /// Plays exactly one turn.
    pub fn dabble(&mut self) {
        let command = self.any_command();
        self.attempt(command);
    }
}
