//! An action while its entry is being read.

use pawprint_database::{
    ByteSet, Changes, Condact, Condition, HERE, Op, Target, Value, Variable, flag,
};

use super::{Action, Source, Write, word_for};
use crate::model::blockers::Frame;
use crate::model::knowledge::{Known, Slot};
use crate::model::words::WORD_FLAGS;
use crate::model::{Words, is_bookkeeping};
use crate::rules::Sentence;

/// An action so far, and what is known at that point of its entry.
#[derive(Clone)]
pub(super) struct Cursor {
    pub action: Action,
    pub known: Known,
    /// The known variables that were tested, and are not yet among the action's preconditions.
    tested: Vec<Variable>,
    pub frames: Vec<Frame>,
    /// Every condition so far, unless luck or an answer has had a say.
    pub conditions: Option<Vec<Condition>>,
    /// What the action's own entries have changed, since the last PARSE for the sentence.
    pub changed: Changes,
    /// Whether flag 51 has the object that the sentence names.
    pub is_named: bool,
}

impl Cursor {
    pub fn new(action: Action) -> Self {
        let (known, tested, frames, changed) = Default::default();
        let conditions = Some(Vec::new());
        Self { action, known, tested, frames, conditions, changed, is_named: false }
    }

    fn player(&self) -> Slot {
        if self.action.automatic { Slot::LOCATION } else { Slot::Prompt }
    }

    /// False if the condition cannot hold here.
    pub fn require(&mut self, condition: Condition) -> bool {
        if !self.known.allows(&condition) || self.known.implies(&condition) {
            return self.known.allows(&condition);
        }
        self.known.add(condition);
        let variable = condition.variable;
        if !self.tested.contains(&variable) {
            self.tested.push(variable);
        }
        self.conditions.iter_mut().for_each(|all| all.push(condition));
        if let Some(frame) = self.frames.last_mut().filter(|it| !it.changes.affect(variable)) {
            frame.known.add(condition);
        }
        if let Variable::Flag(number) = variable
            && let Some(word) = self.known.values(variable).single()
            && !self.changed.affect(variable)
        {
            let said = self.action.speech.as_mut().unwrap_or(&mut self.action.sentence);
            word_for(said, number).into_iter().for_each(|part| *part = word);
        }
        true
    }

    pub fn settle(&mut self, words: &Words, is_wanted: impl Fn(Variable) -> bool) {
        let player = self.player();
        for variable in self.tested.extract_if(.., |it| is_wanted(*it)) {
            let condition = Condition { variable, values: self.known.values(variable) };
            self.action.preconditions.extend(self.known.clause(condition, player, words));
        }
    }

    pub fn forget(&mut self, changes: &Changes, words: &Words) {
        self.settle(words, |it| changes.affect(it));
        self.known.forget(changes);
    }

    pub fn begin_speech(&mut self) {
        self.action.speech = Some(Sentence::EMPTY);
        self.changed.flags = self.changed.flags & !ByteSet::from_iter(WORD_FLAGS);
    }

    /// False if the condition cannot hold here.
    pub fn test(&mut self, condact: Condact) -> bool {
        let condact = match (condact.op, condact.args) {
            (Op::Eq, [flag::LOCATION, room]) => Condact { op: Op::At, args: [room, 0], ..condact },
            _ => condact,
        };
        let Some(mut condition) = condact.condition() else { return true };
        let object = self.known.values(Variable::Flag(flag::OBJECT)).single();
        let is_aside = match (condition.variable, object.filter(|_| self.is_named)) {
            (Variable::Flag(flag::OBJECT_LOCATION), Some(object)) => {
                condition.variable = Variable::Position(object);
                true
            }
            (Variable::Same(flag::LOCATION, flag::OBJECT_LOCATION), Some(object)) => {
                let op = if condact.op == Op::Same { Op::IsAt } else { Op::IsNotAt };
                return self.test(Condact { op, args: [object, HERE], ..condact });
            }
            (Variable::Same(one, other), _) if condact.op == Op::Same => {
                let pairs = [(one, other), (other, one)].into_iter();
                self.action.echoes.extend(pairs.filter(|it| WORD_FLAGS.contains(&it.0)));
                is_bookkeeping(one) || is_bookkeeping(other)
            }
            (Variable::Flag(number), _) => is_bookkeeping(number) && condact.op != Op::Timeout,
            _ => false,
        };
        if !is_aside && !self.changed.affect(condition.variable) {
            self.action.needs.push(condact);
        }
        self.require(condition)
    }

    /// The condact with the object that it acts on named, where that is known.
    pub fn with_object(&self, condact: Condact) -> Condact {
        let current = self.known.values(Variable::Flag(flag::OBJECT)).single();
        let (op, object) = match condact.op {
            Op::AutoG => (Op::Get, self.action.object),
            Op::AutoD => (Op::Drop, self.action.object),
            Op::AutoW => (Op::Wear, self.action.object),
            Op::AutoR => (Op::Remove, self.action.object),
            Op::AutoP => (Op::PutIn, self.action.object),
            Op::AutoT => (Op::TakeOut, self.action.object),
            Op::PutO => (Op::Place, current),
            _ => return condact,
        };
        object.map_or(condact, |object| Condact { op, args: [object, condact.args[0]], ..condact })
    }

    pub fn apply(&mut self, condact: &Condact, changes: &Changes, writes: &[Write], words: &Words) {
        self.forget(changes, words);
        self.changed.include(*changes);
        self.frames.last_mut().into_iter().for_each(|it| it.changes.include(*changes));
        self.action.writes.extend(writes);
        if changes.flags.contains(flag::OBJECT) {
            self.is_named = condact.op == Op::WhatO;
        }
        let constants = condact.effects().filter_map(|effect| match effect {
            (Target::Flag(flag::OBJECT), Value::Number(value)) => Some((flag::OBJECT, value)),
            _ => None,
        });
        let stored = writes.iter().filter_map(|write| match (write.slot, write.source) {
            (Slot::Flag(number), Source::Number(value)) => Some((number, value)),
            _ => None,
        });
        for (number, value) in constants.chain(stored) {
            self.known
                .add(Condition { variable: Variable::Flag(number), values: ByteSet::of(value) });
        }
    }
}
