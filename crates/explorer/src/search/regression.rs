//! Works back from an entry: to what its conditions need, and to what stands in its way.

use pawprint_database::{
    ByteSet, CARRIED, Condact, HERE, NO_WORD, NOT_CREATED, Op, Target, Value, WORN, flag,
};

use super::conditions::{holds, is_about_room, opposite};
use super::facts::Facts;
use super::phrasing::blend;
use super::rollout::Rollout;
use super::say;
use crate::model::{Action, entry_at};
use crate::model::{is_bookkeeping, word_for};
use crate::rules::{Command, Sentence, World};

/// How many entries that answer in place of the wanted one are got round.
const OBSTACLES: usize = 3;
/// How long a counter is waited for, while it moves.
const LONGEST_WAIT: usize = 24;
/// How many of the entries that write two flags are tried for making them the same.
const DIAL_TRIES: usize = 6;

impl<'a> Rollout<'a> {
    /// Meets an entry's conditions and says its sentence. True if that changes something.
    pub fn achieve(&mut self, action: &'a Action, depth: u8) -> bool {
        let mut command = self.command(action);
        let has_luck = action.needs.iter().any(|need| need.op == Op::Chance);
        let tries = if has_luck { 4 } else { 1 };
        for _ in 0..=OBSTACLES {
            if !self.prepare(action, &mut command, depth) {
                return false;
            }
            // An entry that runs by itself may have done so on the way.
            if action.automatic && self.has_run_watched() {
                return true;
            }
            command = self.echo(action, command);
            self.was_ready |=
                self.is_watching(action) && action.needs.iter().all(|it| holds(it, self.world()));
            let is_patient = has_luck || action.automatic || self.rng.u8(..4) == 0;
            if (0..tries).any(|_| self.play(command, is_patient)) || self.lighten(command) {
                return true;
            }
            let is_obstructed =
                !action.automatic && self.answer().is_some_and(|it| Some(it) != action.entry());
            if !is_obstructed || !self.get_round(&action.needs, &mut command, depth) {
                break;
            }
        }
        false
    }

    /// Meets the conditions, the room last. False if it is not worth going on.
    pub fn prepare(&mut self, action: &'a Action, command: &mut Command, depth: u8) -> bool {
        for is_room in [false, true] {
            for need in action.needs.iter().filter(|need| is_about_room(need) == is_room) {
                if holds(need, self.world()) || self.meet_in_passing(need, command, depth) {
                    continue;
                }
                self.meet(need, &action.needs, depth);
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
        let setters = &self.search.index.passing_setters[usize::from(need.args[0])];
        let setters = setters.iter().map(|&index| &self.search.index.all[index as usize]);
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
        let entry = entry_at(self.search.task.database, (process, entry));
        let is_needed =
            |it: &Condact| needs.iter().any(|need| (need.op, need.args) == (it.op, it.args));
        let escapes = entry.condacts.iter().filter(|it| !is_needed(it) && !is_about_room(it));
        let escapes = escapes.filter_map(opposite);
        let count = escapes.clone().count();
        let Some(escape) = escapes.clone().nth(self.rng.usize(..count.max(1))) else {
            return false;
        };
        if let Command::Say { sentence, .. } = command
            && let (Op::Eq, Some(word)) = (escape.op, word_for(sentence, escape.args[0]))
        {
            *word = escape.args[1];
            return true;
        }
        if !holds(&escape, self.world()) {
            self.meet(&escape, needs, depth - 1);
            return holds(&escape, self.world());
        }
        false
    }

    fn meet(&mut self, need: &Condact, needs: &[Condact], depth: u8) {
        let [a, b] = need.args;
        match need.op {
            Op::At => _ = self.walk(a, depth),
            Op::NotAt | Op::AtGt | Op::AtLt => {
                let rooms = ByteSet::below(self.search.task.database.locations.len());
                let bounds = needs.iter().filter(|need| need.op != Op::At);
                let bounds = bounds.filter_map(|need| need.condition_on(flag::LOCATION));
                let rooms = bounds.fold(rooms, |rooms, bound| rooms & bound);
                let distance = |&to: &u8| self.search.rooms.distance(self.here(), to);
                if let Some(to) = rooms.iter().min_by_key(distance) {
                    self.walk(to, depth);
                }
            }
            Op::Same if a == flag::LOCATION || b == flag::LOCATION => {
                let other = if a == flag::LOCATION { b } else { a };
                self.walk(self.world().flags[usize::from(other)], depth);
            }
            Op::Same if !is_bookkeeping(a) && !is_bookkeeping(b) => self.equalize(a, b, depth),
            Op::IsAt if b == HERE && self.place(a) < NOT_CREATED => {
                _ = self.walk(self.place(a), depth)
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
                self.regress(&self.search.index.object_movers[usize::from(a)], need, depth);
            }
            _ => {
                // A count may have to go up more than once.
                for _ in 0..4 {
                    let writers = &self.search.index.flag_writers[usize::from(a)];
                    if !self.regress(writers, need, depth) || holds(need, self.world()) {
                        break;
                    }
                }
                if self.search.facts.is_counter(a) && !holds(need, self.world()) {
                    self.wait_for(need);
                }
            }
        }
    }

    /// Brings two flags together a turn at a time, as when setting a dial or repeating a number.
    fn equalize(&mut self, a: u8, b: u8, depth: u8) {
        let index = &self.search.index;
        let gap = |world: &World| {
            i16::from(world.flags[usize::from(a)]) - i16::from(world.flags[usize::from(b)])
        };
        for _ in 0..DIAL_TRIES {
            let writers = &index.flag_writers[usize::from(if self.rng.bool() { a } else { b })];
            let Some(action) = self.any_action(writers).filter(|it| !it.automatic) else {
                continue;
            };
            let mut command = self.command(action);
            if gap(self.world()) == 0
                || depth == 0
                || !self.prepare(action, &mut command, depth - 1)
            {
                return;
            }
            let nouns = if action.sentence.noun == NO_WORD { &index.nouns[..] } else { &[] };
            let with = |&noun: &u8| say(Sentence { noun, ..action.sentence }, action.speech);
            let commands: Vec<_> = nouns.iter().map(with).chain([command]).collect();
            loop {
                let before = self.world().clone();
                let after = |&command: &Command| {
                    let left = gap(&self.foresee(&before, command)?);
                    (left * gap(&before).signum() >= 0).then_some((left.abs(), command))
                };
                match commands.iter().filter_map(after).min() {
                    Some((left, command))
                        if left < gap(&before).abs() && self.play(command, true) => {}
                    _ => break,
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
    pub fn regress(&mut self, among: &[u32], need: &Condact, depth: u8) -> bool {
        if depth == 0 {
            return false;
        }
        let rivals = [(); 4].map(|()| self.any_action(among));
        let rivals =
            rivals.into_iter().flatten().filter(|action| helps(action, need, &self.search.facts));
        let best = rivals.min_by_key(|action| self.cost(action));
        best.is_some_and(|action| self.achieve(action, depth - 1))
    }
}

/// False if the entry would leave the condition false.
fn helps(action: &Action, need: &Condact, facts: &Facts) -> bool {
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
    !action.effects.iter().any(hinders)
}
