//! Every value that each flag may come to hold, and every place where each object may come to be.
//!
//! Entries are run on sets of values until no set grows. Conditions narrow the sets within their
//! entry, which is what makes `AT 5 PLUS 38 1` lead to location 6 alone. They never stop the
//! entry, so one mistake is not reported again through everything that depends on it.

use pawprint_database::{
    CARRIED, Condact, Database, Entry, HERE, NO_WORD, NOT_CREATED, Op, WORN, flag,
};

use super::byte_set::ByteSet;
use super::flow::{Flow, finds_object, live};
use super::guard::{Guard, Variable, test_of};
use super::numbered;

#[derive(Clone, PartialEq)]
pub(super) struct Values {
    flags: Vec<ByteSet>,
    /// `HERE` stands for wherever the player can go.
    places: Vec<ByteSet>,
    /// Where a SAVE is made that is tied to some locations: the way into another part.
    saved_at: ByteSet,
    /// Locations whose objects the player can see or take without going there.
    stores: ByteSet,
}

impl Values {
    /// `partners` are the other parts whose saved positions this one can load.
    pub fn new<'a>(flow: &Flow, partners: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut values = Self::at_start(flow.database);
        for partner in partners {
            for number in 0..=u8::MAX {
                let saved =
                    if number == flag::LOCATION { partner.saved_at } else { partner.flag(number) };
                values.flags[usize::from(number)] |= saved;
                if partner.appears(number) {
                    values.places[usize::from(number)] |= ByteSet::of(CARRIED);
                }
            }
        }
        let entries: Vec<_> =
            flow.entries().filter(|&(process, ..)| flow.is_called(process)).collect();
        loop {
            let before = values.clone();
            for &(process, _, entry) in &entries {
                values.run(flow, entry, flow.is_always_matched(process));
            }
            values.let_the_player_roam(flow.database);
            if values == before {
                return values;
            }
        }
    }

    fn at_start(database: &Database) -> Self {
        use flag::*;
        let start = |number| match number {
            LOCATION | PROMPT => ByteSet::of(0),
            OBJECT => ByteSet::of(0) | ByteSet::of(u8::MAX),
            CARRIED_COUNT | TURNS_LOW..=OBJECT_WEARABLE => ByteSet::ALL,
            _ => ByteSet::of(0),
        };
        let mut places = vec![ByteSet::EMPTY; 256];
        places
            .iter_mut()
            .zip(&database.objects)
            .for_each(|(set, object)| *set = ByteSet::of(object.start));
        let containers = numbered(&database.objects).filter(|(_, object)| object.container);
        let stores = containers.map(|(number, _)| number).collect();
        Self { flags: (0..=u8::MAX).map(start).collect(), places, saved_at: ByteSet::EMPTY, stores }
    }

    pub fn flag(&self, number: u8) -> ByteSet {
        self.flags[usize::from(number)]
    }

    pub fn places(&self, object: u8) -> ByteSet {
        self.places[usize::from(object)]
    }

    pub fn appears(&self, object: u8) -> bool {
        let in_sight =
            self.flag(flag::LOCATION) | self.stores | [WORN, CARRIED, HERE].into_iter().collect();
        self.places(object).meets(in_sight)
    }

    /// Takes every exit, and carries everything that appears everywhere.
    fn let_the_player_roam(&mut self, database: &Database) {
        let exists = ByteSet::below(database.locations.len().min(NOT_CREATED.into()));
        let reached = &mut self.flags[usize::from(flag::LOCATION)];
        *reached = closure(*reached, |from| exits(database, from)) & exists;
        for (object, _) in numbered(&database.objects) {
            if self.appears(object) {
                let anywhere =
                    self.flag(flag::LOCATION) | [WORN, CARRIED, HERE].into_iter().collect();
                self.places[usize::from(object)] |= anywhere;
            }
        }
    }

    fn run(&mut self, flow: &Flow, entry: &Entry, matched: bool) {
        let mut known = Guard::of_heading(entry, matched);
        for condact in live(entry) {
            if let Some((Variable::Flag(number), allowed)) = test_of(condact) {
                known.set(Variable::Flag(number), self.now(&known, number) & allowed);
            } else if !condact.op.is_condition() {
                self.move_objects(flow.database, condact, &known);
                let stored = self.stored(flow.database, condact, &known);
                let changes = flow.changes(condact);
                known.forget_if(|variable| changes.affect(variable));
                if let Some((number, value)) = stored {
                    self.flags[usize::from(number)] |= value;
                    known.set(Variable::Flag(number), value);
                }
            }
        }
    }

    /// What a flag may hold at this point of an entry.
    fn now(&self, known: &Guard, number: u8) -> ByteSet {
        known.get(Variable::Flag(number)).unwrap_or(self.flag(number))
    }

    /// The flag that an action sets, and what to.
    fn stored(
        &self,
        database: &Database,
        condact: &Condact,
        known: &Guard,
    ) -> Option<(u8, ByteSet)> {
        let [first, second] = condact.args;
        let now = |number| self.now(known, number);
        // With no condition on the flag the step can be taken again and again.
        let stepped =
            |number, step: &dyn Fn(ByteSet) -> ByteSet| match known.get(Variable::Flag(number)) {
                Some(from) => (number, step(from)),
                None => (number, closure(step(now(number)), step)),
            };
        let (lowest, highest) =
            (|set: ByteSet| set.iter().next(), |set: ByteSet| set.iter().last());
        Some(match condact.op {
            Op::Goto | Op::Reset => (flag::LOCATION, ByteSet::of(first)),
            Op::Set => (first, ByteSet::of(u8::MAX)),
            Op::Clear => (first, ByteSet::of(0)),
            Op::Let => (first, ByteSet::of(second)),
            Op::Plus => stepped(first, &|from| {
                from.iter().map(|value| value.saturating_add(second)).collect()
            }),
            Op::Minus => stepped(first, &|from| {
                from.iter().map(|value| value.saturating_sub(second)).collect()
            }),
            Op::Add | Op::Sub if now(first).is_within(ByteSet::of(0)) => (second, now(second)),
            Op::Add => (second, !ByteSet::below(lowest(now(second))?.into())),
            Op::Sub => (second, ByteSet::below(usize::from(highest(now(second))?) + 1)),
            Op::CopyFF => (second, now(first)),
            Op::CopyOF => (second, self.places(first)),
            Op::Move => stepped(first, &|from| exits(database, from)),
            Op::Random => (first, (1..=100).collect()),
            // An EXTERN routine is handed the address of the flag with its number.
            Op::Weight | Op::Extern => (first, ByteSet::ALL),
            Op::Weigh => (second, ByteSet::ALL),
            Op::Prompt => (flag::PROMPT, ByteSet::of(first)),
            Op::Graphic => (flag::PICTURE_CONTROL, ByteSet::of(first << 5)),
            Op::Create
            | Op::Destroy
            | Op::Place
            | Op::Get
            | Op::Drop
            | Op::Wear
            | Op::Remove
            | Op::PutIn
            | Op::TakeOut => (flag::OBJECT, ByteSet::of(first)),
            Op::Swap | Op::CopyOO | Op::CopyFO => (flag::OBJECT, ByteSet::of(second)),
            op if finds_object(op) => {
                let nouns = if op == Op::DoAll { ByteSet::ALL } else { now(flag::NOUN1) };
                let named = numbered(&database.objects)
                    .filter(|(_, object)| object.noun != NO_WORD && nouns.contains(object.noun));
                (flag::OBJECT, named.map(|(number, _)| number).collect())
            }
            _ => return None,
        })
    }

    fn move_objects(&mut self, database: &Database, condact: &Condact, known: &Guard) {
        let [first, second] = condact.args;
        let (object, places) = match condact.op {
            Op::Create => (first, ByteSet::of(HERE)),
            Op::Destroy => (first, ByteSet::of(NOT_CREATED)),
            Op::Place | Op::PutIn => (first, ByteSet::of(second)),
            Op::CopyOO => (second, self.places(first)),
            Op::CopyFO => (second, self.now(known, first)),
            Op::Swap => {
                let both = self.places(first) | self.places(second);
                self.places[usize::from(first)] = both;
                (second, both)
            }
            Op::PutO => {
                let from = self.now(known, flag::OBJECT_LOCATION);
                for object in
                    (self.now(known, flag::OBJECT) & ByteSet::below(database.objects.len())).iter()
                {
                    if self.places(object).meets(from) {
                        self.places[usize::from(object)] |= ByteSet::of(first);
                    }
                }
                return;
            }
            Op::ListAt | Op::DoAll if first != NOT_CREATED => {
                return self.stores |= ByteSet::of(first);
            }
            Op::Save => {
                let tied = known.get(Variable::Flag(flag::LOCATION));
                return self.saved_at |= tied.unwrap_or_default();
            }
            _ => return,
        };
        self.places[usize::from(object)] |= places;
    }
}

/// Where the connections of these locations lead.
fn exits(database: &Database, from: ByteSet) -> ByteSet {
    let locations =
        from.iter().filter_map(|location| database.locations.get(usize::from(location)));
    locations.flat_map(|location| &location.exits).map(|exit| exit.to).collect()
}

/// `start`, and all that any number of steps make of it.
fn closure(start: ByteSet, step: impl Fn(ByteSet) -> ByteSet) -> ByteSet {
    let (mut all, mut newest) = (start, start);
    while !newest.is_empty() {
        newest = step(newest) & !all;
        all |= newest;
    }
    all
}
