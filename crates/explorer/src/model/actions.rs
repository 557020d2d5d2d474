//! Entries as a planner's actions: a sentence, what must hold, and what changes.

use pawprint_database::{
    ByteSet, CARRIED, Changes, Charmap, Condact, Condition, Database, HERE, NO_WORD, Op, Target,
    Value, Variable, flag,
};

use super::blockers::{Blockers, Frame};
use super::knowledge::{Clause, Known, LOCATION, Slot};
use super::summary::{Summaries, is_test};
use super::words::WORD_FLAGS;
use super::{EntryId, FIRST_VERB, Words, is_bookkeeping};
use crate::rules::{Rules, Sentence};

/// Sub-processes are read once for each caller, so a tangle of them needs an end.
const MOST_ACTIONS: usize = 30_000;
const MOST_VISITS: usize = 400_000;
const DEEPEST_CALL: usize = 6;

/// How much of a plan an action is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It takes the player from one room to another, by a direction or with no other effect.
    Move,
    /// It only picks up, puts down, wears or packs an object.
    Handling,
    /// It only counts the turns that pass.
    Clock,
    Deed,
}

/// Where a new value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Number(u8),
    /// The old value, which is one of these, plus a number.
    Sum(ByteSet, i16),
    /// Another slot, which has one of these values.
    Copy(Slot, ByteSet),
    /// The old value, raised or lowered by an unknown amount.
    Rise,
    Fall,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Write {
    pub slot: Slot,
    pub source: Source,
    /// It happens only if the slot has one of these values.
    pub from: Option<ByteSet>,
}

#[derive(Clone)]
pub(crate) struct Action {
    /// The entry, after those that call it. A connection or a timer has none.
    pub entries: Vec<EntryId>,
    /// A missing verb or noun is one that the entry leaves open.
    pub sentence: Sentence,
    pub speech: Option<Sentence>,
    /// Parts of the sentence, by their flags, that must be the word in another flag.
    pub echoes: Vec<(u8, u8)>,
    /// The conditions of all its entries, other than on the sentence or on what they have changed.
    pub needs: Vec<Condact>,
    /// The entry's actions that change a flag, an object or the room, or that end the game.
    pub effects: Vec<Condact>,
    /// The entry runs by itself, in process 1 or 2, whatever is typed.
    pub automatic: bool,
    /// The object that this copy of an entry such as `GET _: AUTOG` is for.
    pub object: Option<u8>,
    /// The entry's own conditions, as the relaxation reads them.
    pub preconditions: Vec<Clause>,
    /// What keeps earlier entries from answering in its place.
    pub clearances: Vec<Clause>,
    pub writes: Vec<Write>,
    /// What the entry ends with, if the action goes so far.
    pub end: Option<Op>,
    pub role: Role,
    /// An entry before its own may have changed the location in the same turn.
    pub has_moved_in_caller: bool,
}

impl Action {
    const NOTHING: Self = Self {
        entries: Vec::new(),
        sentence: Sentence::EMPTY,
        speech: None,
        echoes: Vec::new(),
        needs: Vec::new(),
        effects: Vec::new(),
        automatic: false,
        object: None,
        preconditions: Vec::new(),
        clearances: Vec::new(),
        writes: Vec::new(),
        end: None,
        role: Role::Deed,
        has_moved_in_caller: false,
    };

    pub fn entry(&self) -> Option<EntryId> {
        self.entries.last().copied()
    }

    pub fn has(&self, op: Op) -> bool {
        self.needs.iter().chain(&self.effects).any(|it| it.op == op)
    }

    /// The rooms in which it can happen.
    pub fn rooms(&self) -> ByteSet {
        let bounds = self.needs.iter().filter_map(|it| it.condition_on(flag::LOCATION));
        bounds.fold(ByteSet::ALL, |rooms, bound| rooms & bound)
    }

    /// Whether it leaves its own conditions as it found them, but for a count.
    pub fn is_repeatable(&self) -> bool {
        let is_tested = |slot| self.preconditions.iter().flatten().any(|it| it.slot() == slot);
        self.writes.iter().all(|it| matches!(it.source, Source::Sum(..)) || !is_tested(it.slot))
    }

    /// Where it leaves the player, if that is one place.
    pub fn destination(&self) -> Option<u8> {
        match self.writes.iter().rfind(|it| it.slot == Slot::LOCATION)?.source {
            Source::Number(room) => Some(room),
            _ => None,
        }
    }
}

pub(crate) struct Actions {
    pub all: Vec<Action>,
    /// For each room, what must hold for the player to get a turn there.
    pub stays: Vec<Vec<Clause>>,
    pub words: Words,
    /// Whether every change that the tables can make, short of loading a position, is among them.
    pub is_complete: bool,
}

impl Actions {
    pub fn new(database: &Database, rules: &Rules, charmap: &Charmap) -> Self {
        let (words, summaries) = (Words::new(rules, charmap), Summaries::new(database));
        let mut reader = Reader {
            blockers: Blockers { database, summaries: &summaries, words: &words },
            all: Vec::new(),
            stays: vec![Vec::new(); database.locations.len().min(256)],
            visits: 0,
            is_complete: true,
        };
        reader.connections();
        for process in [2, 1, 0] {
            let action = Action { automatic: process != 0, ..Action::NOTHING };
            reader.table(process, Cursor::new(action));
        }
        reader.all.extend((flag::DESCRIBE_TIMER..=flag::UNLIT_TURN_TIMER).map(|timer| {
            let (slot, source) = (Slot::Flag(timer), Source::Sum(ByteSet::ALL, -1));
            let writes = vec![Write { slot, source, from: None }];
            Action { automatic: true, writes, role: Role::Clock, ..Action::NOTHING }
        }));
        let Reader { all, stays, is_complete, .. } = reader;
        Self { all, stays, words, is_complete }
    }
}

/// An action so far, and what is known at that point of its entry.
#[derive(Clone)]
struct Cursor {
    action: Action,
    known: Known,
    /// The known variables that were tested, and are not yet among the action's preconditions.
    tested: Vec<Variable>,
    frames: Vec<Frame>,
    /// Every condition so far, unless luck or an answer has had a say.
    conditions: Option<Vec<Condition>>,
    /// What the action's own entries have changed, since the last PARSE for the sentence.
    changed: Changes,
    /// Whether flag 51 has the object that the sentence names.
    is_named: bool,
}

impl Cursor {
    fn new(action: Action) -> Self {
        let (known, tested, frames, changed) = Default::default();
        let conditions = Some(Vec::new());
        Self { action, known, tested, frames, conditions, changed, is_named: false }
    }

    fn player(&self) -> Slot {
        if self.action.automatic { Slot::LOCATION } else { Slot::Prompt }
    }

    /// False if the condition cannot hold here.
    fn require(&mut self, condition: Condition) -> bool {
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

    fn settle(&mut self, words: &Words, is_wanted: impl Fn(Variable) -> bool) {
        let player = self.player();
        for variable in self.tested.extract_if(.., |it| is_wanted(*it)) {
            let condition = Condition { variable, values: self.known.values(variable) };
            self.action.preconditions.extend(self.known.clause(condition, player, words));
        }
    }

    fn forget(&mut self, changes: &Changes, words: &Words) {
        self.settle(words, |it| changes.affect(it));
        self.known.forget(changes);
    }

    fn begin_speech(&mut self) {
        self.action.speech = Some(Sentence::EMPTY);
        self.changed.flags = self.changed.flags & !ByteSet::from_iter(WORD_FLAGS);
    }
}

struct Reader<'a> {
    blockers: Blockers<'a>,
    all: Vec<Action>,
    stays: Vec<Vec<Clause>>,
    visits: usize,
    is_complete: bool,
}

impl Reader<'_> {
    fn connections(&mut self) {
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

    fn table(&mut self, process: u8, mut caller: Cursor) {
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
            let nameless = Cursor { is_named: false, ..cursor.clone() };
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

impl Cursor {
    /// False if the condition cannot hold here.
    fn test(&mut self, condact: Condact) -> bool {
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
    fn with_object(&self, condact: Condact) -> Condact {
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

    fn apply(&mut self, condact: &Condact, changes: &Changes, writes: &[Write], words: &Words) {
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

/// PAW's sum, which stops at 0 and 255.
pub(super) fn add(value: u8, by: i16) -> u8 {
    (i16::from(value) + by).clamp(0, 255) as u8
}

/// The part of a sentence that the parser puts in a flag.
pub(crate) fn word_for(sentence: &mut Sentence, number: u8) -> Option<&mut u8> {
    sentence.parts().into_iter().zip(WORD_FLAGS).find(|it| it.1 == number).map(|it| it.0)
}
