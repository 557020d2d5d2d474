//! Moving, weighing and naming objects.

use pawprint_database::{Build, CARRIED, NO_WORD, Object, Op, WORN, flag};

use super::Observer;
use super::turn::{INVALID_ARGUMENT, Jump, Next, Turn};

const NO_OBJECT: u8 = 255;
/// How many containers deep weights are added.
const DEEPEST_WEIGHT: u8 = 10;
/// In flag 53.
const LISTED_SOMETHING: u8 = 0x80;

fn is_named(object: &Object, noun: u8, adjective: u8) -> bool {
    object.noun == noun && (adjective == NO_WORD || adjective == object.adjective)
}

impl<'a, O: Observer> Turn<'a, O> {
    fn object(&self, number: u8) -> Option<&'a Object> {
        self.rules.objects.get(usize::from(number))
    }

    fn numbers(&self) -> std::ops::Range<u8> {
        0..self.rules.objects.len() as u8
    }

    fn is_container(&self, number: u8) -> bool {
        self.object(number).is_some_and(|object| object.container)
    }

    /// With its contents.
    pub fn weight(&self, number: u8) -> u8 {
        self.weight_to_depth(number, DEEPEST_WEIGHT)
    }

    fn weight_to_depth(&self, number: u8, depth: u8) -> u8 {
        match self.object(number) {
            None => 0,
            // A weightless container makes its contents weightless.
            Some(object) if !object.container || object.weight == 0 => object.weight,
            Some(_) if depth == 1 => 0,
            Some(object) => object.weight.saturating_add(self.weight_at(number, depth - 1)),
        }
    }

    fn weight_at(&self, place: u8, depth: u8) -> u8 {
        let there = self.numbers().filter(|&number| self.world.place(number) == place);
        there.fold(0, |sum, number| sum.saturating_add(self.weight_to_depth(number, depth)))
    }

    /// The weight of all that the player has.
    pub fn load(&self) -> u8 {
        self.weight_at(WORN, DEEPEST_WEIGHT).saturating_add(self.weight_at(CARRIED, DEEPEST_WEIGHT))
    }

    pub fn refer_to(&mut self, number: u8) {
        let place = if number == NO_OBJECT { 0 } else { self.world.place(number) };
        let is_wearable = self.object(number).is_some_and(|object| object.wearable);
        let [container, wearable] = [self.is_container(number), is_wearable].map(u8::from);
        let facts = [place, self.weight(number), container << 7, wearable << 7];
        self.world.set(flag::OBJECT, number);
        self.world.flags[flag::OBJECT_LOCATION.into()..][..facts.len()].copy_from_slice(&facts);
    }

    pub fn place(&mut self, number: u8, to: u8) {
        self.refer_to(number);
        self.move_object(number, to);
    }

    pub fn move_object(&mut self, number: u8, to: u8) {
        let to = self.world.resolve(to);
        let change = i8::from(to == CARRIED) - i8::from(self.world.place(number) == CARRIED);
        self.world.objects[usize::from(number)] = to;
        self.world.change(flag::CARRIED_COUNT, |count| count.wrapping_add_signed(change));
    }

    pub fn drop_all(&mut self) {
        for number in self.numbers() {
            if self.world.is_held(number) {
                self.world.objects[usize::from(number)] = self.world.location();
            }
        }
        self.world.set(flag::CARRIED_COUNT, 0);
    }

    pub fn reset(&mut self, to: u8) {
        for (number, object) in self.numbers().zip(&self.rules.objects) {
            let place = self.world.place(number);
            let is_packed = self.rules.build != Build::A04 && self.is_container(place);
            if !self.world.is_held(number) && !is_packed {
                let is_here = place == self.world.location();
                self.world.objects[usize::from(number)] = if is_here { to } else { object.start };
            }
        }
        self.world.set(flag::LOCATION, to);
    }

    pub fn list(&mut self, place: u8) {
        let places = &self.world.objects[..self.rules.objects.len()];
        let mark = if places.contains(&self.world.resolve(place)) { LISTED_SOMETHING } else { 0 };
        self.world.change(flag::LIST_CONTROL, |bits| bits & !LISTED_SOMETHING | mark);
    }

    /// Puts DOALL's next object in the sentence, if there is one.
    pub fn take_next_of_all(&mut self) -> bool {
        let Some(first) = self.doall else { return false };
        for (number, object) in self.numbers().zip(&self.rules.objects).skip(first.into()) {
            let world = &mut *self.world;
            if world.place(number) != world.flag(flag::DOALL_LOCATION) || object.noun == NO_WORD {
                continue;
            }
            world.set(flag::NOUN1, object.noun);
            world.set(flag::ADJECTIVE1, object.adjective);
            // The second noun is the exception in ALL EXCEPT.
            if !is_named(object, world.flag(flag::NOUN2), world.flag(flag::ADJECTIVE2)) {
                self.refer_to(number);
                (self.doall, self.is_done) = (Some(number + 1), true);
                return true;
            }
        }
        false
    }

    /// Refers to the object that the sentence names, and gives it if it is in one of the places.
    pub fn find_named(&mut self, places: &[u8]) -> Option<u8> {
        let world = &*self.world;
        let (noun, adjective) = (world.flag(flag::NOUN1), world.flag(flag::ADJECTIVE1));
        let objects = self.numbers().zip(&self.rules.objects);
        let named =
            objects.filter(|(_, object)| noun != NO_WORD && is_named(object, noun, adjective));
        let ranked = named.map(|(number, _)| {
            let rank = places.iter().position(|&at| world.resolve(at) == world.place(number));
            (rank.unwrap_or(places.len()), number)
        });
        let (rank, number) = ranked.min().unwrap_or((places.len(), NO_OBJECT));
        self.refer_to(number);
        (rank < places.len()).then_some(number)
    }

    pub fn handle_named(&mut self, op: Op, container: u8, places: &[u8]) -> Result<Next, Jump> {
        match self.find_named(places) {
            Some(number) => self.handle(op, number, container),
            None => Ok(Next::Return),
        }
    }

    /// GET, DROP and their kin. A refusal leaves the table.
    pub fn handle(&mut self, op: Op, number: u8, container: u8) -> Result<Next, Jump> {
        if matches!(op, Op::PutIn | Op::TakeOut) && !self.is_container(container) {
            return Err(Jump::Error(INVALID_ARGUMENT));
        }
        self.refer_to(number);
        let (from, here) = (self.world.place(number), self.world.location());
        let is_wearable = self.object(number).is_some_and(|object| object.wearable);
        let (is_allowed, to) = match op {
            Op::Get => (from == here && self.can_lift(number), CARRIED),
            Op::TakeOut => {
                let is_borne = self.world.is_held(container);
                (from == container && (is_borne || self.can_lift(number)), CARRIED)
            }
            Op::Remove => (from == WORN && is_wearable, CARRIED),
            Op::Wear => (from == CARRIED && is_wearable, WORN),
            Op::PutIn => (from == CARRIED, container),
            _ => (from == CARRIED, here),
        };
        if !is_allowed {
            return Ok(Next::Return);
        }
        let count = self.world.flag(flag::CARRIED_COUNT);
        if to == CARRIED && count >= self.world.flag(flag::MAX_CARRIED) {
            // Full hands also end a DOALL.
            self.doall = self.doall.and(Some(NO_OBJECT));
            return Ok(Next::Return);
        }
        self.move_object(number, to);
        Ok(Next::Condact)
    }

    fn can_lift(&self, number: u8) -> bool {
        let total = self.load().checked_add(self.weight(number));
        total.is_some_and(|total| total <= self.world.flag(flag::STRENGTH))
    }
}
