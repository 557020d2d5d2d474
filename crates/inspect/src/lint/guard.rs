//! Conditions as sets of allowed values, so that they can be compared with each other.

use pawprint_database::{
    ANY_WORD, CARRIED, Condact, Entry, HERE, NO_WORD, NOT_CREATED, Op, WORN, flag,
};

use super::byte_set::ByteSet;

/// What a condition looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Flag(u8),
    /// An object's place as the player sees it: here, carried, worn, not created, or else 0.
    Nearness(u8),
    /// An object's place by number. Apart from `Nearness`, as any location may be here.
    Position(u8),
    /// Whether two flags are equal: 1 or 0.
    Same(u8, u8),
}

/// The values for which a condition is true. `None` for actions and for CHANCE.
pub(super) fn test_of(condact: &Condact) -> Option<(Variable, ByteSet)> {
    use Variable::*;
    let [first, second] = condact.args;
    let of = ByteSet::of;
    let below = |value: u8| ByteSet::below(value.into());
    let above = |value: u8| !ByteSet::below(usize::from(value) + 1);
    let (variable, allowed) = match condact.op {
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
    let negated = matches!(
        condact.op,
        NotAt | NotZero | NotEq | Absent | NotWorn | NotCarr | IsNotAt | NotSame
    );
    Some((variable, if negated { !allowed } else { allowed }))
}

/// Conditions that all hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Guard(Vec<(Variable, ByteSet)>);

impl Guard {
    /// What an entry's words ask of the sentence, if its table is matched against one.
    pub fn of_heading(entry: &Entry, matched: bool) -> Self {
        let words = [(flag::VERB, entry.verb), (flag::NOUN1, entry.noun)];
        let asked =
            words.into_iter().filter(|&(_, word)| matched && word != ANY_WORD && word != NO_WORD);
        Self(asked.map(|(flag, word)| (Variable::Flag(flag), ByteSet::of(word))).collect())
    }

    /// All that must hold before an entry does anything.
    pub fn of_entry(entry: &Entry, matched: bool) -> Self {
        let mut guard = Self::of_heading(entry, matched);
        let leading = entry.condacts.iter().take_while(|condact| condact.op.is_condition());
        for (variable, allowed) in leading.filter_map(test_of) {
            guard.set(variable, guard.get(variable).unwrap_or(ByteSet::ALL) & allowed);
        }
        guard
    }

    pub fn get(&self, variable: Variable) -> Option<ByteSet> {
        self.0.iter().find(|(known, _)| *known == variable).map(|&(_, allowed)| allowed)
    }

    pub fn set(&mut self, variable: Variable, allowed: ByteSet) {
        self.forget_if(|known| known == variable);
        self.0.push((variable, allowed));
    }

    pub fn forget_if(&mut self, is_stale: impl Fn(Variable) -> bool) {
        self.0.retain(|&(known, _)| !is_stale(known));
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.0.iter().map(|&(variable, _)| variable)
    }

    pub fn is_impossible(&self) -> bool {
        self.0.iter().any(|(_, allowed)| allowed.is_empty())
    }

    pub fn implies(&self, other: &Self) -> bool {
        let allowed_here = |variable| self.get(variable).unwrap_or(ByteSet::ALL);
        other.0.iter().all(|&(variable, allowed)| allowed_here(variable).is_within(allowed))
    }
}
