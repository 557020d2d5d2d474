//! All that must hold at some point of an entry, in a form that can be compared.

use pawprint_database::{ByteSet, Condact, Condition, Entry, Variable};

/// Conditions that all hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Guard(Vec<(Variable, ByteSet)>);

impl Guard {
    /// What an entry's words ask of the sentence, if its table is matched against one.
    pub fn of_heading(entry: &Entry, matched: bool) -> Self {
        let asked = entry.heading_conditions().filter(|_| matched);
        Self(asked.map(|it| (it.variable, it.values)).collect())
    }

    /// All that must hold before an entry does anything.
    pub fn of_entry(entry: &Entry, matched: bool) -> Self {
        let mut guard = Self::of_heading(entry, matched);
        let leading = entry.condacts.iter().take_while(|condact| condact.op.is_condition());
        for Condition { variable, values } in leading.filter_map(Condact::condition) {
            guard.set(variable, guard.get(variable).unwrap_or(ByteSet::ALL) & values);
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
