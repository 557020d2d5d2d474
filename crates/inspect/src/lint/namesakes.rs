//! Objects that the player can bring together, and then cannot choose between.

use pawprint_database::{ByteSet, CARRIED, Entry, NO_WORD, Object, Op, Target, WORN, flag};

use super::references::quoted;
use super::{Code, Linter, Place, Severity, numbered};
use crate::Item;

/// What the player can lift, unless the game says otherwise.
const STRENGTH: u8 = 10;

impl Linter<'_> {
    pub(super) fn check_namesakes(&mut self) {
        if !self.flow.uses(Op::AutoG) {
            return;
        }
        // Objects that rules move are often one thing in two states, such as a lamp lit and unlit.
        let effects = self.flow.condacts().flat_map(|(_, condact)| condact.effects());
        let moved: ByteSet = effects
            .filter_map(|(target, _)| match target {
                Target::Object(object) => Some(object),
                _ => None,
            })
            .collect();
        let in_reach = self.values.flag(flag::LOCATION) | [CARRIED, WORN].into_iter().collect();
        let loose: Vec<_> = numbered(&self.database.objects)
            .filter(|&(number, it)| {
                it.noun != NO_WORD && !moved.contains(number) && in_reach.contains(it.start)
            })
            .collect();
        for (index, &(object, thing)) in loose.iter().enumerate() {
            let is_confused = |other: &Object| {
                (other.noun, other.adjective) == (thing.noun, thing.adjective)
                    && other.text.bytes != thing.text.bytes
                    && self.can_meet(other, thing)
            };
            let Some(&(first, other)) = loose[..index].iter().find(|it| is_confused(it.1)) else {
                continue;
            };
            let [first, second] = [(first, other), (object, thing)].map(|(number, it)| {
                format!(
                    "{} ({})",
                    self.name("object", Item::Object(number)),
                    quoted(&self.subject.text(&it.text))
                )
            });
            let message = format!(
                "{second} has the same words as {first}, so the parser cannot tell them apart, and \
                 takes that one when they are together; give each its own adjective"
            );
            self.report(Code::SameWords, Severity::Warning, Place::Object { object }, message);
        }
    }

    /// Those that start apart may be scenery, held in place by weight or by an entry for the noun.
    fn can_meet(&self, one: &Object, other: &Object) -> bool {
        let stops_taking = |(_, _, entry): (u8, usize, &Entry)| {
            let takes = |it: &Entry| it.condacts.iter().any(|it| it.op == Op::AutoG);
            entry.noun == one.noun
                && self.flow.entries().any(|(.., it)| it.verb == entry.verb && takes(it))
        };
        one.start == other.start
            || one.weight.min(other.weight) <= STRENGTH && !self.flow.entries().any(stops_taking)
    }
}
