//! Reads the connections and the process tables into actions.

use pawprint_database::{
    ByteSet, CARRIED, Condact, Condition, HERE, NO_WORD, Op, Target, Value, Variable, flag,
};

use super::cursor::Cursor;
use super::{Action, Role, Source, Write, add};
use crate::model::blockers::{Blockers, Frame};
use crate::model::knowledge::{Clause, Known, LOCATION, Slot};
use crate::model::summary::is_test;
use crate::model::words::WORD_FLAGS;
use crate::model::{FIRST_VERB, is_bookkeeping};

/// Sub-processes are read once for each caller, so a tangle of them needs an end.
const MOST_ACTIONS: usize = 30_000;
const MOST_VISITS: usize = 400_000;
const DEEPEST_CALL: usize = 6;

pub(super) struct Reader<'a> {
    pub blockers: Blockers<'a>,
    pub all: Vec<Action>,
    pub stays: Vec<Vec<Clause>>,
    pub visits: usize,
    pub is_complete: bool,
}

impl Reader<'_> {
    pub fn connections(&mut self) {
        let Blockers { database, words, .. } = self.blockers;
        for (location, from) in database.locations.iter().zip(0..=u8::MAX) {
            for exit in &location.exits {
                let at = Condact { op: Op::At, args: [from, 0], address: 0 };
                let verb = Condact { op: Op::Eq, args: [flag::VERB, exit.word], address: 0 };
                let mut cursor = Cursor::new(Action::NOTHING);
                [at, verb].iter().filter_map(Condact::condition).for_each(|it| {
                    cursor.require(it);
                });
                cursor.settle(words, |_| true);
                let (slot, source) = (Slot::LOCATION, Source::Number(exit.to));
                self.all.push(Action {
                    needs: vec![at],
                    clearances: self.blockers.of_connection(cursor.known),
                    writes: vec![Write { slot, source, from: None }],
                    end: Some(Op::Desc),
                    role: Role::Move,
                    ..cursor.action
                });
            }
        }
    }

    pub fn table(&mut self, process: u8, mut caller: Cursor) {
        let Blockers { database, summaries, words } = self.blockers;
        let Some(table) = database.processes.get(usize::from(process)) else { return };
        (caller.action.effects, caller.action.writes) = Default::default();
        caller.action.has_moved_in_caller = caller.changed.affect(LOCATION);
        let entries = table.entries.iter().zip(&summaries.entries[usize::from(process)]);
        for ((entry, summary), index) in entries.zip(0..) {
            self.visits += 1;
            if self.all.len() >= MOST_ACTIONS || self.visits >= MOST_VISITS {
                self.is_complete = false;
                return;
            }
            let heading = summary.heading.iter().filter(|_| !caller.action.automatic);
            if !heading.clone().chain(&summary.leading).all(|it| caller.known.allows(it)) {
                continue;
            }
            let mut cursor = caller.clone();
            cursor.action.entries.push((process, index));
            let (known, changes) = Default::default();
            cursor.frames.push(Frame { entry: (process, index), known, changes });
            heading.for_each(|&it| _ = cursor.require(it));
            if cursor.action.automatic && summaries.may_match && !summary.heading.is_empty() {
                cursor.conditions = None;
            }
            let is_wordless = cursor.action.automatic || summary.heading.is_empty();
            let is_silent = is_wordless && (cursor.action.automatic || process != 0);
            self.entry(cursor, &entry.condacts, is_silent);

            caller.forget(&summary.passing, words);
            if !caller.frames.is_empty() && summaries.of(&entry.condacts).parses {
                caller.begin_speech();
            }
            let first = entry.condacts.first().filter(|_| summary.heading.is_empty());
            caller.is_named &= !summary.passing.flags.contains(flag::OBJECT);
            caller.is_named |= first.is_some_and(|it| it.op == Op::WhatO);
        }
    }

    /// Reads the rest of an entry. A silent one is no action unless it changes something.
    fn entry(&mut self, mut cursor: Cursor, condacts: &[Condact], is_silent: bool) {
        let Blockers { summaries, words, .. } = self.blockers;
        let mut is_listed = true;
        for (index, &condact) in condacts.iter().enumerate() {
            if self.split(&cursor, &condacts[index..]) {
                if !is_listed {
                    self.add(cursor.clone());
                }
                // The entry is listed as it stands too, for a search that tries every sentence.
                cursor.action.effects.push(condact);
                cursor.action.preconditions.push(Clause::new());
                return self.add(cursor);
            }
            let condact = cursor.with_object(condact);
            let tests = self.tests(&condact);
            // What comes before a test happens whatever the answer.
            if (is_test(condact.op) || !tests.is_empty()) && !is_listed {
                self.add(cursor.clone());
                is_listed = true;
            }
            if is_test(condact.op) && condact.condition().is_none() {
                cursor.conditions = None;
            }
            for test in tests {
                if !cursor.test(test) {
                    return;
                }
            }
            let call = summaries.of([&condact]);
            let writes = self.writes(&cursor, &condact);
            match condact.op {
                Op::Chance | Op::Quit => cursor.action.needs.push(condact),
                Op::Process => {
                    let is_open = |it: &Frame| it.entry.0 == condact.args[0];
                    match cursor.frames.len() < DEEPEST_CALL && !cursor.frames.iter().any(is_open) {
                        true => self.table(condact.args[0], cursor.clone()),
                        false => self.is_complete = false,
                    }
                }
                Op::RamLoad => {
                    self.is_complete &= !cursor.action.automatic && cursor.action.needs.is_empty();
                }
                _ => {}
            }
            let is_effect = matches!(condact.op, Op::End | Op::Save | Op::Extern | Op::Score);
            if is_effect || !writes.is_empty() {
                cursor.action.effects.push(condact);
                is_listed = false;
            }
            cursor.apply(&condact, &call.changes, &writes, words);
            if call.parses {
                cursor.begin_speech();
            }
            if condact.op.ends_table() {
                cursor.action.end = Some(condact.op);
                break;
            }
        }
        if !is_listed || !is_silent || cursor.action.end == Some(Op::Desc) {
            self.add(cursor);
        }
    }

    /// Reads the rest of an entry once for each object or room, if what comes next depends on which.
    fn split(&mut self, cursor: &Cursor, rest: &[Condact]) -> bool {
        let database = self.blockers.database;
        let (next, is) =
            (rest[0], |number, value| Condact { op: Op::Eq, args: [number, value], address: 0 });
        let mut read = |mut cursor: Cursor, tests: &[Condact], rest: &[Condact]| {
            if tests.iter().all(|&it| cursor.test(it)) {
                self.entry(cursor, rest, true);
            }
        };
        if (next.op, next.args[0]) == (Op::Move, flag::LOCATION) {
            for (location, from) in database.locations.iter().zip(0..=u8::MAX) {
                for exit in &location.exits {
                    let go = Condact { op: Op::Goto, args: [exit.to, 0], address: 0 };
                    let tests = [is(flag::LOCATION, from), is(flag::VERB, exit.word)];
                    read(cursor.clone(), &tests, &[&[go], &rest[1..]].concat());
                }
            }
            return true;
        }
        let names = next.effects().any(|it| it.0 == Target::NamedObject);
        let moves_current = rest.iter().any(|it| it.op == Op::PutO);
        let asks = |it: &Condact| it.condition_on(flag::OBJECT).is_some();
        let changes = || rest.iter().any(|it| it.op != Op::WhatO && it.effects().next().is_some());
        let is_about_current = cursor.is_named && (moves_current || (asks(&next) && changes()));
        if cursor.action.object.is_some() || !(names || is_about_current) {
            return false;
        }
        let objects = database.objects.iter().zip(0..u8::MAX);
        for (object, number) in objects.filter(|(object, _)| object.noun != NO_WORD) {
            let mut cursor = cursor.clone();
            cursor.action.object = Some(number);
            let said = cursor.action.speech.as_mut().unwrap_or(&mut cursor.action.sentence);
            if said.adjective == NO_WORD {
                said.adjective = object.adjective;
            }
            if cursor.is_named {
                cursor.known.0.extend(is(flag::OBJECT, number).condition());
            }
            read(cursor, &[is(flag::NOUN1, object.noun)], rest);
        }
        if !names {
            // The sentence may name no object at all.
            let mut nameless = cursor.clone();
            nameless.is_named = false;
            let rest: Vec<_> = rest.iter().filter(|it| it.op != Op::PutO).copied().collect();
            read(nameless, &[is(flag::OBJECT, NO_WORD)], &rest);
        }
        true
    }

    /// What must hold for play to go on past a condact.
    fn tests(&self, condact: &Condact) -> Vec<Condact> {
        let test = |op, args| Condact { op, args, address: condact.address };
        let mut tests = Vec::from_iter(condact.condition().map(|_| *condact));
        if let Some((Target::Object(number), Value::Transfer(from, _))) = condact.effects().next() {
            tests.push(test(Op::IsAt, [number, from]));
            let object = self.blockers.database.objects.get(usize::from(number));
            match (condact.op, object) {
                (Op::Get, Some(object)) if object.weight > 1 => {
                    tests.push(test(Op::Gt, [flag::STRENGTH, object.weight - 1]));
                }
                // No flag is below 0.
                (Op::Wear | Op::Remove, Some(object)) if !object.wearable => {
                    tests.push(test(Op::Lt, [flag::STRENGTH, 0]));
                }
                _ => {}
            }
        }
        tests
    }

    fn writes(&self, cursor: &Cursor, condact: &Condact) -> Vec<Write> {
        let known = &cursor.known;
        let objects = self.blockers.database.objects.iter().zip(0..u8::MAX);
        let copy = |slot, values: ByteSet| {
            values.single().map_or(Source::Copy(slot, values), Source::Number)
        };
        let flag = |number: u8| match known.values(Variable::Flag(number)) {
            values if is_bookkeeping(number) && values.single().is_none() => Source::Any,
            values => copy(Slot::Flag(number), values),
        };
        let place = |to| if to == HERE { flag(flag::LOCATION) } else { Source::Number(to) };
        let sum = |number, by: i16| match known.values(Variable::Flag(number)) {
            values if values.single().is_none() => Source::Sum(values, by),
            values => Source::Number(values.single().map_or(0, |it| add(it, by))),
        };
        let mut writes = Vec::new();
        let mut write = |slot, source, from| writes.push(Write { slot, source, from });
        if condact.op == Op::Reset {
            for (object, number) in objects.clone() {
                write(Slot::Object(number), Source::Number(object.start), None);
                let here = known.values(LOCATION);
                write(Slot::Object(number), Source::Number(condact.args[0]), Some(here));
            }
        }
        for (target, value) in condact.effects().filter(|_| condact.op != Op::Extern) {
            let source = match (target, value) {
                (Target::Flag(_), Value::Number(number)) => Source::Number(number),
                (_, Value::Number(to) | Value::Transfer(_, to)) => place(to),
                (Target::Flag(number), Value::Plus(by)) => sum(number, by.into()),
                (Target::Flag(number), Value::Minus(by)) => sum(number, -i16::from(by)),
                (_, Value::PlusFlag(_)) => Source::Rise,
                (_, Value::MinusFlag(_)) => Source::Fall,
                (_, Value::Flag(number)) => flag(number),
                (_, Value::PlaceOf(object)) => copy(Slot::Object(object), known.places(object)),
                _ => Source::Any,
            };
            let from = match value {
                Value::Transfer(from, _) => Some(ByteSet::of(from)),
                _ => None,
            };
            match target {
                Target::Flag(number) if is_bookkeeping(number) && !WORD_FLAGS.contains(&number) => {
                }
                Target::Flag(number) => write(Slot::Flag(number), source, None),
                Target::Object(number) => write(Slot::Object(number), source, None),
                _ => objects.clone().for_each(|it| write(Slot::Object(it.1), source, from)),
            }
        }
        writes
    }

    fn add(&mut self, mut cursor: Cursor) {
        let words = self.blockers.words;
        cursor.settle(words, |_| true);
        let Cursor { mut action, frames, conditions, .. } = cursor;
        if !action.effects.is_empty() {
            action.clearances = self.blockers.clauses(&frames, action.automatic);
        }
        action.role = role(&action);
        let leaves = action.end == Some(Op::Desc)
            && action
                .writes
                .iter()
                .any(|it| it.slot == Slot::LOCATION && !matches!(it.source, Source::Any));
        if let Some(conditions) = conditions.filter(|_| action.automatic)
            && (leaves || action.end == Some(Op::End))
        {
            self.forbid_stay(&action, &frames, &conditions);
        }
        self.all.push(action);
    }

    /// Notes that the player gets no turn in the action's rooms unless something keeps it from running.
    fn forbid_stay(&mut self, action: &Action, frames: &[Frame], conditions: &[Condition]) {
        let (words, rooms) = (self.blockers.words, action.rooms());
        // A rule for the whole game says nothing about the way to a room.
        if rooms.iter().count() > self.blockers.database.locations.len().div_ceil(2) {
            return;
        }
        for room in (rooms & ByteSet::below(self.stays.len()))
            .iter()
            .filter(|&room| action.destination() != Some(room))
        {
            let (here, mut frames) =
                (Condition { variable: LOCATION, values: ByteSet::of(room) }, frames.to_vec());
            frames[0].known.add(here);
            let known = Known(vec![here]);
            let clause = known.refutation(conditions, Slot::LOCATION, words).and_then(|mut all| {
                let blockers = self.blockers.before(&frames, true).into_iter();
                for blocker in blockers.filter(|it| !matches!(it.end, Some(Op::End | Op::Desc))) {
                    let unmet = blocker.conditions.iter().rfind(|it| !blocker.known.implies(it))?;
                    all.extend(blocker.known.clause(*unmet, Slot::LOCATION, words)?);
                }
                Some(all)
            });
            self.stays[usize::from(room)].extend(clause);
        }
    }
}

fn role(action: &Action) -> Role {
    let all =
        |is: &dyn Fn(&Write) -> bool| !action.writes.is_empty() && action.writes.iter().all(is);
    let is_transfer = |it: &Condact| {
        it.effects().any(|it| matches!(it.1, Value::Transfer(..)))
            || (action.object.is_some() && it.op == Op::Place && it.args[1] >= CARRIED)
    };
    match action.automatic {
        _ if action.has(Op::End) => Role::Deed,
        true if all(&|it| matches!(it.source, Source::Sum(..))) => Role::Clock,
        true => Role::Deed,
        _ if all(&|it| it.slot == Slot::LOCATION) && action.rooms().single().is_some() => {
            Role::Move
        }
        _ if action.sentence.verb.min(action.sentence.noun) < FIRST_VERB
            && action.destination().is_some()
            && action.rooms().single().is_some()
            && all(&|it| matches!(it.slot, Slot::Flag(_))) =>
        {
            Role::Move
        }
        _ if action.effects.len() == 1 && is_transfer(&action.effects[0]) => Role::Handling,
        _ => Role::Deed,
    }
}
