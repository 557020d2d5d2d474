//! Getting about, and getting things.

use pawprint_database::{CARRIED, Condact, NO_WORD, NOT_CREATED, Op, WORN, flag};

use super::rollout::Rollout;
use super::room_graph::FAR;
use super::say;
use crate::rules::{Command, Sentence};

/// How often a move is repeated while it changes something but the room.
pub(super) const MOST_STRIDES: usize = 5;

impl Rollout<'_> {
    pub fn is_container(&self, object: u8) -> bool {
        self.search.task.database.objects.get(usize::from(object)).is_some_and(|o| o.container)
    }

    /// Goes to an object and picks it up, making room for it with what `needs` does not name.
    pub fn fetch(&mut self, object: u8, needs: &[Condact], depth: u8) {
        if self.place(object) == NOT_CREATED {
            let need = Condact { op: Op::Present, args: [object, 0], address: 0 };
            self.regress(&self.search.index.object_movers[usize::from(object)], &need, depth);
        }
        match self.place(object) {
            NOT_CREATED | CARRIED | WORN => {}
            place if self.is_container(place) && place != self.here() && self.rng.u8(..4) != 0 => {
                if self.place(place) < NOT_CREATED {
                    self.walk(self.place(place), depth);
                }
                self.handle(Op::AutoT, Some(place), object);
            }
            place => {
                if !self.walk(place, depth) || self.handle(Op::AutoG, None, object) {
                    return;
                }
                let is_spare = |other: u8, place: u8| {
                    place == CARRIED && needs.iter().all(|need| need.args[0] != other)
                };
                let flags = &self.world().flags;
                let is_full = flags[usize::from(flag::CARRIED_COUNT)]
                    >= flags[usize::from(flag::MAX_CARRIED)];
                if !is_full && self.rng.bool() {
                    return;
                }
                for _ in 0..4 {
                    let Some(spare) = self.spare_object(is_spare) else { return };
                    self.handle(Op::AutoD, None, spare);
                    if self.handle(Op::AutoG, None, object) {
                        return;
                    }
                }
            }
        }
    }

    /// If the command may have failed for what the player carries, puts things down until it works.
    pub fn lighten(&mut self, command: Command) -> bool {
        let (index, Command::Say { sentence, .. }) = (&self.search.index, command) else {
            return false;
        };
        let mut weighing = index.weighing.iter().map(|&it| &index.all[it as usize]);
        if !weighing.any(|it| {
            [sentence.verb, NO_WORD].contains(&it.sentence.verb) && it.rooms().contains(self.here())
        }) {
            return false;
        }
        while let Some(object) = self
            .spare_object(|_, place| place > NOT_CREATED)
            .or_else(|| self.any_object(|_, place| place == CARRIED))
        {
            if self.place(object) == WORN {
                self.handle(Op::AutoR, None, object);
            }
            if !self.handle(Op::AutoD, None, object) && self.rng.bool() {
                break;
            }
            if self.play(command, false) {
                return true;
            }
        }
        false
    }

    /// Of the objects that may be put down, one that the plan needs last, or not at all.
    fn spare_object(&mut self, is_spare: impl Fn(u8, u8) -> bool + Copy) -> Option<u8> {
        let rivals = [(); 6].map(|()| self.any_object(is_spare));
        let next_use =
            |object: &u8| self.wanted.iter().position(|it| it == object).unwrap_or(usize::MAX);
        rivals.into_iter().flatten().filter(|it| !self.needed.contains(it)).max_by_key(next_use)
    }

    pub fn any_object(&mut self, wanted: impl Fn(u8, u8) -> bool) -> Option<u8> {
        let (mut found, mut count) = ([0; 256], 0);
        for (object, number) in self.search.task.database.objects.iter().zip(0..=255) {
            if object.noun != NO_WORD && wanted(number, self.place(number)) {
                found[count] = number;
                count += 1;
            }
        }
        self.rng.choice(&found[..count]).copied()
    }

    /// Says what leads to an automatic action such as AUTOG, or to the object's own entry for it.
    pub fn handle(&mut self, op: Op, container: Option<u8>, object: u8) -> bool {
        let Some(named) = self.search.task.database.objects.get(usize::from(object)) else {
            return false;
        };
        let ways = self.search.index.handling.iter().filter(|(action, _)| {
            action.op == op && container.is_none_or(|container| action.args[0] == container)
        });
        let count = ways.clone().count();
        let way = if self.rng.bool() { count.saturating_sub(1) } else { self.rng.usize(..=count) };
        match ways.clone().nth(way) {
            Some(&(_, sentence)) if named.noun != NO_WORD => {
                let sentence =
                    Sentence { noun: named.noun, adjective: named.adjective, ..sentence };
                self.attempt(say(sentence, None))
            }
            _ => {
                let movers = &self.search.index.object_movers[usize::from(object)];
                let Some(action) = self.any_action(movers) else { return false };
                let command = self.command(action);
                self.attempt(command)
            }
        }
    }

    /// Heads for a room by the known ways. True on arrival.
    pub fn walk(&mut self, to: u8, depth: u8) -> bool {
        let rooms = &self.search.rooms;
        let mut setbacks = 0;
        while self.here() != to {
            let (from, distance) = (self.here(), rooms.distance(self.here(), to));
            if distance == FAR || setbacks > 4 || self.is_spent() {
                return false;
            }
            // A short cut may be shut, so after a setback a longer way will do.
            let slack = if setbacks > 1 { 2 } else { 0 };
            let is_closer = |next| rooms.distance(next, to) < distance.saturating_add(slack);
            let ways = rooms.ways(from).iter().filter(|way| is_closer(way.to));
            let Some(way) = ways.clone().nth(self.rng.usize(..ways.count().max(1))) else {
                return false;
            };
            // A long road may be one room, with a count of the steps taken.
            for _ in 0..MOST_STRIDES {
                if !self.attempt(way.command) || self.here() != from {
                    break;
                }
            }
            let is_setback = rooms.distance(self.here(), to) >= distance;
            if is_setback
                && setbacks == 0
                && self.plan.is_some()
                && self.rng.u8(..4) != 0
                && self.route(to)
            {
                return true;
            }
            if self.here() == from && self.lighten(way.command) {
                setbacks += 1;
                continue;
            }
            let mut command = way.command;
            if self.here() == from && !self.get_round(&[], &mut command, depth.min(setbacks)) {
                self.try_random_command();
            }
            setbacks += u8::from(rooms.distance(self.here(), to) >= distance);
        }
        true
    }
}
