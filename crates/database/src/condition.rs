//! What a condition tests: one variable, and the values of it that pass.

use crate::model::{ANY_WORD, CARRIED, Entry, HERE, NO_WORD, NOT_CREATED, WORN};
use crate::{ByteSet, Condact, Op, flag};

/// What a condition looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Flag(u8),
    /// An object's place as the player sees it: `HERE`, `CARRIED`, `WORN`, `NOT_CREATED` or else 0.
    Nearness(u8),
    /// An object's place by number. Apart from `Nearness`, as any location may be here.
    Position(u8),
    /// Whether two flags are equal: 1 or 0. The lower number comes first.
    Same(u8, u8),
}

/// True when the variable has one of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub variable: Variable,
    pub values: ByteSet,
}

impl Condition {
    /// Whether it is true of these flags and objects' places, with the player in a location.
    #[inline]
    pub fn holds(&self, flags: &[u8; 256], objects: &[u8; 256]) -> bool {
        let flag = |number: u8| flags[usize::from(number)];
        self.values.contains(match self.variable {
            Variable::Flag(number) => flag(number),
            Variable::Nearness(object) => match objects[usize::from(object)] {
                place @ NOT_CREATED..=CARRIED => place,
                place if place == flag(flag::LOCATION) => HERE,
                _ => 0,
            },
            Variable::Position(object) => objects[usize::from(object)],
            Variable::Same(one, other) => u8::from(flag(one) == flag(other)),
        })
    }
}

impl Condact {
    /// What this tests. `None` for actions and for CHANCE.
    #[inline]
    pub fn condition(&self) -> Option<Condition> {
        use Variable::*;
        let [first, second] = self.args;
        let of = ByteSet::of;
        let below = |value: u8| ByteSet::below(value.into());
        let above = |value: u8| !ByteSet::below(usize::from(value) + 1);
        let (variable, values) = match self.op {
            Op::At | Op::NotAt => (Flag(flag::LOCATION), of(first)),
            Op::AtGt => (Flag(flag::LOCATION), above(first)),
            Op::AtLt => (Flag(flag::LOCATION), below(first)),
            Op::Zero | Op::NotZero => (Flag(first), of(0)),
            Op::Eq | Op::NotEq => (Flag(first), of(second)),
            Op::Gt => (Flag(first), above(second)),
            Op::Lt => (Flag(first), below(second)),
            Op::Adject1 => (Flag(flag::ADJECTIVE1), of(first)),
            Op::Adverb => (Flag(flag::ADVERB), of(first)),
            Op::Prep => (Flag(flag::PREPOSITION), of(first)),
            Op::Noun2 => (Flag(flag::NOUN2), of(first)),
            Op::Adject2 => (Flag(flag::ADJECTIVE2), of(first)),
            Op::Timeout => (Flag(flag::INPUT_CONTROL), above(127)),
            Op::Present | Op::Absent => (Nearness(first), of(HERE) | of(CARRIED) | of(WORN)),
            Op::Worn | Op::NotWorn => (Nearness(first), of(WORN)),
            Op::Carried | Op::NotCarr => (Nearness(first), of(CARRIED)),
            Op::IsAt | Op::IsNotAt if second >= NOT_CREATED => (Nearness(first), of(second)),
            Op::IsAt | Op::IsNotAt => (Position(first), of(second)),
            Op::Same | Op::NotSame => (Same(first.min(second), first.max(second)), of(1)),
            _ => return None,
        };
        use Op::{Absent, IsNotAt, NotAt, NotCarr, NotEq, NotSame, NotWorn, NotZero};
        let is_negated = matches!(
            self.op,
            NotAt | NotZero | NotEq | Absent | NotWorn | NotCarr | IsNotAt | NotSame
        );
        Some(Condition { variable, values: if is_negated { !values } else { values } })
    }

    /// The values of a flag that pass, if this is a condition on that flag.
    pub fn condition_on(&self, flag: u8) -> Option<ByteSet> {
        self.condition().filter(|it| it.variable == Variable::Flag(flag)).map(|it| it.values)
    }
}

impl Entry {
    /// What the verb and the noun ask of the sentence, where a table is matched against one.
    pub fn heading_conditions(&self) -> impl Iterator<Item = Condition> + use<> {
        let words = [(flag::VERB, self.verb), (flag::NOUN1, self.noun)].into_iter();
        words.filter(|&(_, word)| word != ANY_WORD && word != NO_WORD).map(|(flag, word)| {
            Condition { variable: Variable::Flag(flag), values: ByteSet::of(word) }
        })
    }
}
