//! Every value that each flag may come to hold, and every place where each object may come to be.
//!
//! Entries are run on sets of values until no set grows. Conditions narrow the sets within their
//! entry, which is what makes `AT 5 PLUS 38 1` lead to location 6 alone. They never stop the
//! entry, so one mistake is not reported again through everything that depends on it.

use pawprint_database::{
    ByteSet, CARRIED, Condact, Condition, Database, Effect, Entry, HERE, NO_WORD, NOT_CREATED, Op,
    Target, Value, Variable, WORN, flag,
};

use super::flow::{Flow, live};
use super::guard::Guard;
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
            if let Some(Condition { variable: Variable::Flag(number), values }) =
                condact.condition()
            {
                known.set(Variable::Flag(number), self.now(&known, number) & values);
            } else if !condact.op.is_condition() && !flow.is_idle(condact) {
                self.act(flow, condact, &mut known);
            }
        }
    }

    /// What a flag may hold at this point of an entry.
    fn now(&self, known: &Guard, number: u8) -> ByteSet {
        known.get(Variable::Flag(number)).unwrap_or(self.flag(number))
    }

    fn act(&mut self, flow: &Flow, condact: &Condact, known: &mut Guard) {
        let mut stored = Vec::new();
        for effect @ (target, _) in condact.effects() {
            let Some(values) = self.evaluate(flow.database, effect, known) else { continue };
            match target {
                Target::Flag(number) => stored.push((number, values)),
                Target::Object(object) => self.places[usize::from(object)] |= values,
                Target::CurrentObject => {
                    let from = self.now(known, flag::OBJECT_LOCATION);
                    let exists = ByteSet::below(flow.database.objects.len());
                    for object in (self.now(known, flag::OBJECT) & exists).iter() {
                        if self.places(object).meets(from) {
                            self.places[usize::from(object)] |= values;
                        }
                    }
                }
                // These move only what has appeared, which is taken to be anywhere already.
                Target::NamedObject | Target::EveryObject => {}
            }
        }
        let (place, tied) = (condact.args[0], known.get(Variable::Flag(flag::LOCATION)));
        match condact.op {
            Op::ListAt | Op::DoAll if place != NOT_CREATED => self.stores |= ByteSet::of(place),
            Op::Save => self.saved_at |= tied.unwrap_or_default(),
            _ => {}
        }
        let changes = flow.changes(condact);
        known.forget_if(|variable| changes.affect(variable));
        for (number, values) in stored {
            self.flags[usize::from(number)] |= values;
            known.set(Variable::Flag(number), values);
        }
    }

    /// What an effect may store, if anything.
    fn evaluate(&self, database: &Database, effect: Effect, known: &Guard) -> Option<ByteSet> {
        let (target, value) = effect;
        let now = |number| self.now(known, number);
        let (old, is_tested) = match target {
            Target::Flag(number) => (now(number), known.get(Variable::Flag(number)).is_some()),
            Target::Object(object) => (self.places(object), false),
            _ => (ByteSet::EMPTY, false),
        };
        // With no condition on the flag the step can be taken again and again.
        let stepped = |step: &dyn Fn(ByteSet) -> ByteSet| {
            if is_tested { step(old) } else { closure(step(old), step) }
        };
        Some(match value {
            Value::Number(number) => ByteSet::of(number),
            Value::Plus(n) => stepped(&|from| from.iter().map(|it| it.saturating_add(n)).collect()),
            Value::Minus(n) => {
                stepped(&|from| from.iter().map(|it| it.saturating_sub(n)).collect())
            }
            Value::PlusFlag(n) | Value::MinusFlag(n) if now(n).is_within(ByteSet::of(0)) => old,
            Value::PlusFlag(_) => !ByteSet::below(old.iter().next()?.into()),
            Value::MinusFlag(_) => ByteSet::below(usize::from(old.iter().last()?) + 1),
            Value::Flag(number) => now(number),
            Value::PlaceOf(object) => self.places(object),
            Value::Transfer(from, to) => old.contains(from).then_some(ByteSet::of(to))?,
            Value::Exit => stepped(&|from| exits(database, from)),
            Value::NamedObject | Value::EachObject => {
                let nouns =
                    if value == Value::EachObject { ByteSet::ALL } else { now(flag::NOUN1) };
                let named = numbered(&database.objects)
                    .filter(|(_, object)| object.noun != NO_WORD && nouns.contains(object.noun));
                named.map(|(number, _)| number).collect()
            }
            Value::Random => (1..=100).collect(),
            Value::Unknown => ByteSet::ALL,
        })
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
