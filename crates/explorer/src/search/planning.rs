//! Works back from an entry: to what its conditions need, and to what stands in its way.

use pawprint_database::{ByteSet, CARRIED, Condact, NOT_CREATED, Op, Target, Value, WORN, flag};

use super::conditions::{holds, is_about_room, opposite};
use super::facts::Facts;
use super::offers::Offer;
use super::outing::Outing;
use super::phrasing::{blend, word_for};
use crate::rules::Command;

/// How many entries that answer in place of the wanted one are got round.
const OBSTACLES: usize = 3;
/// How long a counter is waited for, while it moves.
const LONGEST_WAIT: usize = 24;

impl<'a> Outing<'a> {
    /// Meets an entry's conditions and says its sentence. True if that changes something.
    pub fn achieve(&mut self, offer: &'a Offer, depth: u8) -> bool {
        let mut command = self.command(offer);
        let has_luck = offer.needs.iter().any(|need| need.op == Op::Chance);
        let tries = if has_luck { 4 } else { 1 };
        for _ in 0..=OBSTACLES {
            if !self.prepare(offer, &mut command, depth) {
                return false;
            }
            let is_patient = has_luck || offer.automatic || self.rng.u8(..4) == 0;
            if (0..tries).any(|_| self.play(command, is_patient)) {
                return true;
            }
            let is_obstructed =
                !offer.automatic && self.answer().is_some_and(|it| it != offer.entry);
            if !is_obstructed || !self.get_round(&offer.needs, &mut command, depth) {
                break;
            }
        }
        false
    }

    /// Meets the conditions, the room last. False if it is not worth going on.
    fn prepare(&mut self, offer: &'a Offer, command: &mut Command, depth: u8) -> bool {
        for is_room in [false, true] {
            for need in offer.needs.iter().filter(|need| is_about_room(need) == is_room) {
                if holds(need, self.world()) || self.meet_in_passing(need, command, depth) {
                    continue;
                }
                self.meet(need, &offer.needs, depth);
                let is_hopeless = !holds(need, self.world()) && self.rng.u8(..8) != 0;
                if is_hopeless || self.is_spent() {
                    return false;
                }
            }
        }
        true
    }

    /// A flag may be set on the way to an entry, by another that matches the same sentence, as one
    /// that notes who is spoken to does. Words the command for both.
    fn meet_in_passing(&mut self, need: &Condact, command: &mut Command, depth: u8) -> bool {
        if depth == 0 || !matches!(need.op, Op::Eq | Op::Gt | Op::NotZero) {
            return false;
        }
        let setters = &self.search.offers.passing_setters[usize::from(need.args[0])];
        let setters = setters.iter().map(|&index| &self.search.offers.all[index as usize]);
        let facts = &self.search.facts;
        let mut fitting = setters.filter(|setter| helps(setter, need, facts));
        let count = fitting.clone().count();
        let Some(setter) = fitting.nth(self.rng.usize(..=count)) else { return false };
        *command = blend(*command, setter);
        self.prepare(setter, command, depth - 1)
    }

    /// Makes false one condition of the entry that answered the last command, other than those in
    /// `needs`. True if the command is worth saying again.
    pub fn get_round(&mut self, needs: &[Condact], command: &mut Command, depth: u8) -> bool {
        let Some((process, entry)) = self.answer().filter(|_| depth > 0) else { return false };
        let entry =
            &self.search.database.processes[usize::from(process)].entries[usize::from(entry)];
        let is_needed =
            |it: &Condact| needs.iter().any(|need| (need.op, need.args) == (it.op, it.args));
        let levers = entry.condacts.iter().filter(|it| !is_needed(it) && !is_about_room(it));
        let levers = levers.filter_map(opposite);
        let count = levers.clone().count();
        let Some(lever) = levers.clone().nth(self.rng.usize(..count.max(1))) else { return false };
        if let Command::Say { sentence, .. } = command
            && let (Op::Eq, Some(word)) = (lever.op, word_for(sentence, lever.args[0]))
        {
            *word = lever.args[1];
            return true;
        }
        if !holds(&lever, self.world()) {
            self.meet(&lever, needs, depth - 1);
            return holds(&lever, self.world());
        }
        false
    }

    fn meet(&mut self, need: &Condact, needs: &[Condact], depth: u8) {
        let [a, b] = need.args;
        match need.op {
            Op::At => _ = self.walk(a, depth),
            Op::NotAt | Op::AtGt | Op::AtLt => {
                let rooms = ByteSet::below(self.search.database.locations.len());
                let bounds = needs.iter().filter(|need| need.op != Op::At);
                let bounds = bounds.filter_map(|need| need.condition_on(flag::LOCATION));
                let rooms = bounds.fold(rooms, |rooms, bound| rooms & bound);
                let distance = |&to: &u8| self.search.atlas.distance(self.here(), to);
                if let Some(to) = rooms.iter().min_by_key(distance) {
                    self.walk(to, depth);
                }
            }
            Op::Same if a == flag::LOCATION || b == flag::LOCATION => {
                let other = if a == flag::LOCATION { b } else { a };
                self.walk(self.world().flags[usize::from(other)], depth);
            }
            Op::Carried if self.place(a) == WORN => _ = self.handle(Op::AutoR, None, a),
            Op::Present | Op::Carried => self.fetch(a, needs, depth),
            Op::Worn => {
                self.fetch(a, needs, depth);
                if self.place(a) != WORN {
                    self.handle(Op::AutoW, None, a);
                }
            }
            Op::NotWorn => _ = self.handle(Op::AutoR, None, a),
            Op::NotCarr | Op::Absent => _ = self.handle(Op::AutoD, None, a),
            Op::IsAt if b != NOT_CREATED && self.rng.u8(..4) != 0 => {
                self.fetch(a, needs, depth);
                if self.place(a) != CARRIED || b == CARRIED {
                    return;
                }
                if b == WORN {
                    self.handle(Op::AutoW, None, a);
                } else if self.is_container(b) {
                    self.fetch(b, needs, depth);
                    self.handle(Op::AutoP, Some(b), a);
                } else if b > CARRIED || self.walk(b, depth) {
                    self.handle(Op::AutoD, None, a);
                }
            }
            Op::IsAt | Op::IsNotAt => {
                self.work_back(&self.search.offers.object_movers[usize::from(a)], need, depth);
            }
            _ => {
                // A count may have to go up more than once.
                for _ in 0..4 {
                    let writers = &self.search.offers.flag_writers[usize::from(a)];
                    if !self.work_back(writers, need, depth) || holds(need, self.world()) {
                        break;
                    }
                }
                if self.search.facts.is_counter(a) && !holds(need, self.world()) {
                    self.wait_for(need);
                }
            }
        }
    }

    fn wait_for(&mut self, need: &Condact) {
        let command = self.any_command();
        for _ in 0..LONGEST_WAIT {
            let before = self.world().flags[usize::from(need.args[0])];
            self.play(command, true);
            if holds(need, self.world()) || self.world().flags[usize::from(need.args[0])] == before
            {
                return;
            }
        }
    }

    /// Tries one of the entries that could make a condition true.
    pub fn work_back(&mut self, among: &[u32], need: &Condact, depth: u8) -> bool {
        if depth == 0 {
            return false;
        }
        let rivals = [(); 4].map(|()| self.offer(among));
        let rivals =
            rivals.into_iter().flatten().filter(|offer| helps(offer, need, &self.search.facts));
        let best = rivals.min_by_key(|offer| self.cost(offer));
        best.is_some_and(|offer| self.achieve(offer, depth - 1))
    }
}

/// False if the entry would leave the condition false.
fn helps(offer: &Offer, need: &Condact, facts: &Facts) -> bool {
    let hinders = |action: &Condact| {
        action.effects().any(|effect| match effect {
            (Target::Flag(number), Value::Number(value)) => {
                // A counter passes through other values than the one it starts from.
                let is_start = action.op == Op::Let && value > 0 && facts.is_counter(number);
                !is_start && need.condition_on(number).is_some_and(|it| !it.contains(value))
            }
            (Target::Object(object), Value::Number(NOT_CREATED)) => {
                (need.op, need.args[0]) == (Op::Present, object)
            }
            _ => false,
        })
    };
    !offer.effects.iter().any(hinders)
}
