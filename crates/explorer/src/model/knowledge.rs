//! What is known to hold at a point in a table, and conditions as the relaxation reads them.

use pawprint_database::{
    ByteSet, CARRIED, Changes, Condition, HERE, NOT_CREATED, Variable, WORN, flag,
};

use super::{Words, is_bookkeeping};
use crate::rules::World;

pub(super) const LOCATION: Variable = Variable::Flag(flag::LOCATION);

/// Something that holds a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Flag(u8),
    Object(u8),
    /// The location at a prompt. The player passes through others without getting a turn.
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Literal {
    In(Slot, ByteSet),
    /// The first holds the same location as the second, which is the player's.
    Here(Slot, Slot),
}

/// One of these must hold.
pub(crate) type Clause = Vec<Literal>;

impl Slot {
    pub const LOCATION: Self = Self::Flag(flag::LOCATION);

    pub fn value(self, world: &World) -> u8 {
        match self {
            Self::Flag(number) => world.flags[usize::from(number)],
            Self::Object(number) => world.objects[usize::from(number)],
            Self::Prompt => world.location(),
        }
    }

    pub fn is_location(self) -> bool {
        matches!(self, Self::LOCATION | Self::Prompt)
    }
}

impl Literal {
    pub fn slot(self) -> Slot {
        let (Self::In(slot, _) | Self::Here(slot, _)) = self;
        slot
    }

    pub fn holds(self, world: &World) -> bool {
        match self {
            Self::In(slot, values) => values.contains(slot.value(world)),
            Self::Here(slot, _) => slot.value(world) == world.location(),
        }
    }
}

pub(super) fn held() -> ByteSet {
    ByteSet::of(CARRIED) | ByteSet::of(WORN)
}

pub(super) fn negation(condition: Condition) -> Condition {
    Condition { values: !condition.values, ..condition }
}

/// At most one condition for each variable.
#[derive(Clone, Default)]
pub(super) struct Known(pub Vec<Condition>);

impl Known {
    pub fn values(&self, variable: Variable) -> ByteSet {
        let found = self.0.iter().find(|it| it.variable == variable);
        found.map_or_else(
            || match variable {
                Variable::Same(..) => ByteSet::below(2),
                Variable::Nearness(_) => ByteSet::of(0) | !ByteSet::below(NOT_CREATED.into()),
                _ => ByteSet::ALL,
            },
            |it| it.values,
        )
    }

    pub fn allows(&self, condition: &Condition) -> bool {
        self.values(condition.variable).meets(condition.values)
    }

    pub fn implies(&self, condition: &Condition) -> bool {
        self.values(condition.variable).is_within(condition.values)
    }

    pub fn add(&mut self, Condition { variable, values }: Condition) {
        let values = values & self.values(variable);
        self.0.retain(|it| it.variable != variable);
        self.0.push(Condition { variable, values });
    }

    pub fn forget(&mut self, changes: &Changes) {
        self.0.retain(|it| !changes.affect(it.variable));
    }

    /// Where an object may be.
    pub fn places(&self, object: u8) -> ByteSet {
        self.places_of(self.values(Variable::Nearness(object)))
            & self.values(Variable::Position(object))
    }

    fn places_of(&self, nearness: ByteSet) -> ByteSet {
        let rooms = ByteSet::below(NOT_CREATED.into()) | ByteSet::of(HERE);
        let here = self.values(LOCATION) & rooms;
        let mut places = nearness & !rooms;
        if nearness.contains(HERE) {
            places |= here;
        }
        if nearness.contains(0) {
            places |= if here.single().is_some() { rooms & !here } else { rooms };
        }
        places
    }

    /// A clause that holds whenever the condition does here, or `None` if the relaxation takes it
    /// for granted. `player` is the slot that has the player's location.
    pub fn clause(&self, condition: Condition, player: Slot, words: &Words) -> Option<Clause> {
        let values = condition.values & self.values(condition.variable);
        let flag = |number: u8, values: ByteSet| match words.of_flag(number) {
            Some(typable) if typable.meets(values) => None,
            None if is_bookkeeping(number) => None,
            _ if number == flag::LOCATION => Some(vec![Literal::In(player, values)]),
            _ => Some(vec![Literal::In(Slot::Flag(number), values)]),
        };
        match condition.variable {
            Variable::Flag(number) => flag(number, values),
            Variable::Position(object) => Some(vec![Literal::In(Slot::Object(object), values)]),
            Variable::Nearness(object) => {
                let slot = Slot::Object(object);
                let is_anywhere = self.values(LOCATION).single().is_none();
                if !(is_anywhere && values.contains(HERE) && !values.contains(0)) {
                    return Some(vec![Literal::In(slot, self.places_of(values))]);
                }
                let others = self.places_of(values & !ByteSet::of(HERE));
                let others = (!others.is_empty()).then_some(Literal::In(slot, others));
                Some(others.into_iter().chain([Literal::Here(slot, player)]).collect())
            }
            Variable::Same(one, other) => {
                let is_same = values.single()? == 1;
                [(one, other), (other, one)].into_iter().find_map(|(fixed, free)| {
                    match self.values(Variable::Flag(fixed)).single().map(ByteSet::of) {
                        Some(value) => flag(free, if is_same { value } else { !value }),
                        None => (is_same && fixed == flag::LOCATION && !is_bookkeeping(free))
                            .then(|| vec![Literal::Here(Slot::Flag(free), player)]),
                    }
                })
            }
        }
    }

    /// A clause that holds whenever one of the conditions fails here.
    pub fn refutation(&self, all: &[Condition], player: Slot, words: &Words) -> Option<Clause> {
        let present = held() | ByteSet::of(HERE);
        let at_hand = self.0.iter().find_map(|it| match it.variable {
            Variable::Nearness(object) if it.values.is_within(present) => Some(object),
            _ => None,
        });
        let mut clause = Clause::new();
        for &condition in all.iter().filter(|it| !self.implies(it)) {
            match at_hand.filter(|_| condition.variable == LOCATION) {
                // To be elsewhere with an object, the object must be elsewhere too.
                Some(object) => {
                    clause.push(Literal::In(Slot::Object(object), !condition.values | held()));
                }
                None => clause.extend(self.clause(negation(condition), player, words)?),
            }
        }
        Some(clause)
    }
}
