//! What to type next: answer what is at hand, or choose an entry and work back from what it needs.

use pawprint_database::{CARRIED, Condact, NO_WORD, NOT_CREATED, Op, WORN, flag};

use super::atlas::FAR;
use super::offers::{Offer, accepts, holds};
use super::outing::Outing;
use super::say;
use crate::rules::{Command, Sentence};

/// How many entries deep an unmet condition is followed.
const DEPTH: u8 = 3;

impl<'a> Outing<'a> {
    /// Plays one turn or more, in one of several moods.
    pub fn improvise(&mut self) {
        match self.rng.u8(..32) {
            0..=13 => {
                if let Some(offer) = self.promising() {
                    self.achieve(offer, DEPTH);
                }
            }
            14..=17 => {
                let object = self.rng.usize(..self.search.database.objects.len().clamp(1, 256));
                self.fetch(object as u8, &[], 1);
            }
            18..=20 => {
                let to = self.rng.usize(..self.search.database.locations.len().clamp(1, 256));
                self.walk(to as u8);
            }
            21..=24 => (0..self.rng.u8(1..8)).for_each(|_| self.wander()),
            25 if self.rng.bool() => self.wait(),
            _ => (0..self.rng.u8(1..12)).for_each(|_| self.dabble()),
        }
        self.dabble();
    }

    fn here(&self) -> u8 {
        self.world().location()
    }

    fn place(&self, object: u8) -> u8 {
        self.world().objects[usize::from(object)]
    }

    fn offer(&mut self, among: &[u32]) -> Option<&'a Offer> {
        self.rng.choice(among).map(|&index| &self.search.offers.all[index as usize])
    }

    /// The best of a few entries: one that would change something, with few conditions unmet.
    fn promising(&mut self) -> Option<&'a Offer> {
        let offers = &self.search.offers;
        let mut best = None;
        for _ in 0..1 << self.rng.u8(..4) {
            let offer = if self.rng.u8(..8) == 0 {
                self.rng.choice(&offers.all)?
            } else {
                self.offer(&offers.deeds)?
            };
            let cost = self.cost(offer);
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, offer));
            }
        }
        best.map(|(_, offer)| offer)
    }

    fn cost(&self, offer: &Offer) -> u32 {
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

    /// Meets an entry's conditions, the room last, and says its sentence.
    fn achieve(&mut self, offer: &'a Offer, depth: u8) -> bool {
        for is_room in [false, true] {
            for need in offer.needs.iter().filter(|need| is_about_room(need) == is_room) {
                if !holds(need, self.world()) {
                    self.meet(need, &offer.needs, depth);
                    let is_hopeless = !holds(need, self.world()) && self.rng.u8(..8) != 0;
                    if is_hopeless || self.is_spent() {
                        return false;
                    }
                }
            }
        }
        let command = self.command(offer);
        let has_luck = offer.needs.iter().any(|need| need.op == Op::Chance);
        let tries = if has_luck { 4 } else { 1 };
        let is_patient = has_luck || offer.automatic || self.rng.u8(..4) == 0;
        (0..tries).any(|_| self.play(command, is_patient))
    }

    fn meet(&mut self, need: &Condact, needs: &[Condact], depth: u8) {
        let [a, b] = need.args;
        match need.op {
            Op::At => _ = self.walk(a),
            Op::NotAt | Op::AtGt | Op::AtLt => {
                let rooms = (0..self.search.database.locations.len().min(256)).map(|n| n as u8);
                let fits = |&to: &u8| {
                    needs.iter().all(|need| match need.op {
                        Op::NotAt => to != need.args[0],
                        Op::AtGt => to > need.args[0],
                        Op::AtLt => to < need.args[0],
                        _ => true,
                    })
                };
                let distance = |&to: &u8| self.search.atlas.distance(self.here(), to);
                if let Some(to) = rooms.filter(fits).min_by_key(distance) {
                    self.walk(to);
                }
            }
            Op::Same if a == flag::LOCATION || b == flag::LOCATION => {
                let other = if a == flag::LOCATION { b } else { a };
                self.walk(self.world().flags[usize::from(other)]);
            }
            Op::Present | Op::Carried => self.fetch(a, needs, depth),
            Op::Worn => {
                self.fetch(a, needs, depth);
                self.handle(Op::AutoW, None, a);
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
                } else if b > CARRIED || self.walk(b) {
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
            }
        }
    }

    /// Tries one of the entries that could make a condition true.
    fn work_back(&mut self, among: &[u32], need: &Condact, depth: u8) -> bool {
        if depth == 0 {
            return false;
        }
        let helps = |offer: &&Offer| {
            !offer.effects.iter().filter(|effect| effect.args[0] == need.args[0]).any(|effect| {
                match effect.op {
                    Op::Set => !accepts(need, 255),
                    Op::Clear => !accepts(need, 0),
                    Op::Let => !accepts(need, effect.args[1]),
                    Op::Destroy => need.op == Op::Present,
                    _ => false,
                }
            })
        };
        let rivals = [(); 4].map(|()| self.offer(among));
        let best = rivals.into_iter().flatten().filter(helps).min_by_key(|offer| self.cost(offer));
        best.is_some_and(|offer| self.achieve(offer, depth - 1))
    }

    fn is_container(&self, object: u8) -> bool {
        self.search.database.objects.get(usize::from(object)).is_some_and(|o| o.container)
    }

    /// Goes to an object and picks it up, making room for it with what `needs` does not name.
    fn fetch(&mut self, object: u8, needs: &[Condact], depth: u8) {
        if self.place(object) == NOT_CREATED {
            let need = Condact { op: Op::Present, args: [object, 0], address: 0 };
            self.work_back(&self.search.offers.object_movers[usize::from(object)], &need, depth);
        }
        match self.place(object) {
            NOT_CREATED | CARRIED => {}
            WORN => _ = self.handle(Op::AutoR, None, object),
            place if self.is_container(place) && place != self.here() && self.rng.u8(..4) != 0 => {
                if self.place(place) < NOT_CREATED {
                    self.walk(self.place(place));
                }
                self.handle(Op::AutoT, Some(place), object);
            }
            place => {
                if !self.walk(place) || self.handle(Op::AutoG, None, object) {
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
                for _ in 0..2 {
                    let Some(spare) = self.any_object(is_spare) else { return };
                    self.handle(Op::AutoD, None, spare);
                    if self.handle(Op::AutoG, None, object) {
                        return;
                    }
                }
            }
        }
    }

    fn any_object(&mut self, wanted: impl Fn(u8, u8) -> bool) -> Option<u8> {
        let (mut found, mut count) = ([0; 256], 0);
        for (object, number) in self.search.database.objects.iter().zip(0..=255) {
            if object.noun != NO_WORD && wanted(number, self.place(number)) {
                found[count] = number;
                count += 1;
            }
        }
        self.rng.choice(&found[..count]).copied()
    }

    /// Says what leads to an automatic action such as AUTOG, or to the object's own entry for it.
    fn handle(&mut self, op: Op, container: Option<u8>, object: u8) -> bool {
        let Some(named) = self.search.database.objects.get(usize::from(object)) else {
            return false;
        };
        let ways = self.search.offers.handling.iter().filter(|(action, _)| {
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
                let movers = &self.search.offers.object_movers[usize::from(object)];
                let Some(offer) = self.offer(movers) else { return false };
                let command = self.command(offer);
                self.attempt(command)
            }
        }
    }

    /// Heads for a room by the known ways. True on arrival.
    fn walk(&mut self, to: u8) -> bool {
        let atlas = &self.search.atlas;
        let mut setbacks = 0;
        while self.here() != to {
            let (from, distance) = (self.here(), atlas.distance(self.here(), to));
            if distance == FAR || setbacks > 4 || self.is_spent() {
                return false;
            }
            // A short cut may be shut, so after a setback a longer way will do.
            let slack = if setbacks > 1 { 2 } else { 0 };
            let is_closer = |next| atlas.distance(next, to) < distance.saturating_add(slack);
            let ways = atlas.ways(from).iter().filter(|way| is_closer(way.to));
            let Some(way) = ways.clone().nth(self.rng.usize(..ways.count().max(1))) else {
                return false;
            };
            self.attempt(way.command);
            if self.here() == from {
                self.dabble();
            }
            setbacks += u8::from(atlas.distance(self.here(), to) >= distance);
        }
        true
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
    fn dabble(&mut self) {
        let command = self.any_command();
        self.attempt(command);
    }

    /// A command that some entry could answer here and now or, rarely, one that only might.
    fn any_command(&mut self) -> Command {
        let offers = &self.search.offers;
        let local = &offers.local[usize::from(self.here())];
        for _ in 0..12 {
            let among = if self.rng.bool() { local } else { &offers.general };
            let Some(offer) = self.offer(among) else { continue };
            if offer.needs.iter().all(|need| holds(need, self.world())) || self.rng.u8(..32) == 0 {
                return self.command(offer);
            }
        }
        self.rng
            .choice(self.search.atlas.ways(self.here()))
            .map_or(Command::Nonsense, |w| w.command)
    }

    /// An offer's sentence, with the words that it leaves open filled in.
    fn command(&mut self, offer: &Offer) -> Command {
        if offer.automatic && offer.sentence == Sentence::EMPTY {
            return self.any_command();
        }
        let sentence = self.fill(offer.sentence);
        say(sentence, offer.speech.map(|speech| self.fill(speech)))
    }

    fn fill(&mut self, mut sentence: Sentence) -> Sentence {
        let (offers, here) = (&self.search.offers, self.here());
        if sentence.verb == NO_WORD {
            // Directions have the lowest numbers, and are what an open verb most often stands for.
            let among =
                if self.rng.bool() { offers.verbs.len().min(12) } else { offers.verbs.len() };
            sentence.verb = self.rng.choice(&offers.verbs[..among]).copied().unwrap_or(NO_WORD);
        }
        let wants_second = sentence.noun != NO_WORD && self.rng.u8(..8) == 0;
        let wants_first =
            sentence.noun2 != NO_WORD || (sentence.verb > 13 && self.rng.u8(..4) != 0);
        let (noun, adjective) = match sentence {
            Sentence { noun: NO_WORD, .. } if wants_first => {
                (&mut sentence.noun, &mut sentence.adjective)
            }
            Sentence { noun2: NO_WORD, .. } if wants_second => {
                (&mut sentence.noun2, &mut sentence.adjective2)
            }
            _ => return sentence,
        };
        let anywhere = self.rng.u8(..8) == 0;
        let at_hand = self.any_object(|_, place| anywhere || place == here || place > NOT_CREATED);
        match at_hand.filter(|_| self.rng.u8(..8) != 0) {
            Some(object) => {
                let object = &self.search.database.objects[usize::from(object)];
                *noun = object.noun;
                if *adjective == NO_WORD {
                    *adjective = object.adjective;
                }
            }
            None => *noun = self.rng.choice(&offers.nouns).copied().unwrap_or(NO_WORD),
        }
        sentence
    }
}

fn is_about_room(need: &Condact) -> bool {
    matches!(need.op, Op::At | Op::NotAt | Op::AtGt | Op::AtLt)
        || (need.op == Op::Same && need.args.contains(&flag::LOCATION))
}
