//! Numbers that name nothing or the wrong thing, and spellings that name two things.

use std::collections::BTreeMap;

use pawprint_database::{Condact, DrawAction, NOT_CREATED, Op, Operand, Word, flag};

use super::{Code, Linter, Place, Severity, numbered};
use crate::Item;
use crate::subject::{one_line, shorten};

impl Linter<'_> {
    pub(super) fn check_references(&mut self) {
        for (location, room) in numbered(&self.database.locations) {
            let reached = self.values.flag(flag::LOCATION).contains(location);
            let severity = if reached { Severity::Error } else { Severity::Warning };
            for (exit, way) in room.exits.iter().enumerate() {
                let place = Place::Exit { location, exit };
                self.check_number(Operand::Location, way.to, severity, place, &"the exit");
            }
            // What is left of a damaged picture is not the author's.
            for (command, step) in room.picture.commands.iter().enumerate() {
                if let (DrawAction::Gosub { location: to, .. }, false) =
                    (step.action, room.picture.damaged)
                {
                    let place = Place::Picture { location, command };
                    self.check_number(Operand::Location, to, severity, place, &"GOSUB");
                }
            }
        }
        for (object, thing) in numbered(&self.database.objects) {
            let place = Place::Object { object };
            self.check_number(Operand::Place, thing.start, Severity::Warning, place, &"its start");
        }
        for (process, entry, row) in self.flow.entries() {
            let live = if self.flow.is_called(process) { super::flow::live(row).len() } else { 0 };
            for (index, condact) in row.condacts.iter().enumerate() {
                let place = Place::Condact { process, entry, condact: index };
                self.check_condact(condact, place, index < live);
            }
        }
    }

    fn check_condact(&mut self, condact: &Condact, place: Place, runs: bool) {
        let stored = match (condact.op, condact.args) {
            // A bound need not be a location.
            (Op::AtGt | Op::AtLt, _) => return,
            (Op::Let, [flag::LOCATION, value]) => Some((Operand::Location, value)),
            (Op::Set, [flag::LOCATION, _]) => Some((Operand::Location, u8::MAX)),
            _ => None,
        };
        for (operand, number) in condact.operands().chain(stored) {
            // A test is merely false, an object is merely out of reach, and PROMPT checks.
            let harmless = operand == Operand::Place
                || matches!(condact.op, Op::At | Op::NotAt | Op::Prompt)
                || (operand == Operand::Location && container_of(condact).is_some());
            let severity = if runs && !harmless { Severity::Error } else { Severity::Warning };
            self.check_number(operand, number, severity, place, condact);
        }
    }

    fn check_number(
        &mut self,
        operand: Operand,
        number: u8,
        severity: Severity,
        place: Place,
        user: &dyn std::fmt::Display,
    ) {
        let database = self.database;
        let (what, count) = match operand {
            Operand::Place if number >= NOT_CREATED => return,
            Operand::Location | Operand::Place => ("location", database.locations.len()),
            Operand::Object(_) => ("object", database.objects.len()),
            Operand::Message => ("message", database.messages.len()),
            Operand::SystemMessage => ("system message", database.system_messages.len()),
            Operand::Process => ("process", database.processes.len()),
            _ => return,
        };
        if usize::from(number) >= count {
            let last = count
                .checked_sub(1)
                .map_or("there is none".to_owned(), |last| format!("the last is {last}"));
            let message = format!("{user} refers to {what} {number}, but {last}");
            self.report(Code::PastEndOfTable, severity, place, message);
        }
    }

    pub(super) fn check_containers(&mut self) {
        for (object, _) in numbered(&self.database.objects).filter(|(_, thing)| thing.container) {
            let exists = usize::from(object) < self.database.locations.len();
            let problem = if !exists {
                "does not exist"
            } else if self
                .database
                .locations
                .iter()
                .flat_map(|room| &room.exits)
                .any(|exit| exit.to == object)
            {
                "is a room that an exit leads to"
            } else {
                continue;
            };
            let name = quoted(&self.subject.object_name(object));
            let message =
                format!("{name} keeps its contents at location {object}, which {problem}");
            let is_used =
                self.flow.condacts().any(|(_, condact)| container_of(condact) == Some(object));
            let severity = if exists && !is_used { Severity::Note } else { Severity::Warning };
            self.report(
                Code::ContainerWithoutLocation,
                severity,
                Place::Object { object },
                message,
            );
        }
        for (place, condact) in self.flow.condacts() {
            let Some(object) = container_of(condact) else { continue };
            let (condact, mismatch) = (self.subject.condact(condact), self.mismatch(object));
            if !self.is_container(object) {
                let remedy = mismatch.unwrap_or_else(|| {
                    "a container needs PROPERTY CONTAINER, and its location's number".into()
                });
                let message = format!(
                    "{condact} needs object {object} to be a container, or the game restarts with \"Invalid argument\"; {remedy}"
                );
                self.report(Code::NotAContainer, Severity::Error, place, message);
            } else if let Some(remedy) = mismatch {
                let other = self.name("object", Item::Object(object));
                let message = format!("{condact} uses {other} as the container; {remedy}");
                self.report(Code::ContainerWithoutLocation, Severity::Warning, place, message);
            }
        }
    }

    fn is_container(&self, object: u8) -> bool {
        self.database.objects.get(usize::from(object)).is_some_and(|thing| thing.container)
    }

    /// What to do if the source has a container of a location's name, but not of its number.
    fn mismatch(&self, location: u8) -> Option<String> {
        let name = self.subject.source_name(Item::Location(location))?;
        let object =
            self.subject.named_in_source(name).into_iter().find_map(|item| match item {
                Item::Object(object) if object != location && self.is_container(object) => {
                    Some(object)
                }
                _ => None,
            })?;
        // Location 0 is the start, and a table may have no gaps.
        let fits = (1..self.database.locations.len()).contains(&object.into());
        let number = if fits { object } else { 1 };
        Some(format!(
            "object {name} is {object} and location {name} is {location}, and the two must agree: \
             declare `OBJECT {name} {number}` and `LOCATION {name} {number}`"
        ))
    }

    pub(super) fn check_externs(&mut self) {
        let flow = self.flow;
        if let Some((place, condact)) = flow.condacts().find(|(_, condact)| flow.is_idle(condact)) {
            let message = format!(
                "{condact} does nothing, nor does any other EXTERN: declare the BASIC or CODE for \
                 it to call, or build with --interpreter"
            );
            self.report(Code::ExternWithoutCode, Severity::Warning, place, message);
        }
    }

    pub(super) fn check_vocabulary(&mut self) {
        let mut first_with: BTreeMap<[u8; 5], &Word> = BTreeMap::new();
        for (index, word) in self.database.vocabulary.iter().enumerate() {
            let first = *first_with.entry(word.spelling).or_insert(word);
            if first != word {
                let message = format!(
                    "{} is always read as {} {}, never as {} {}: only five letters count",
                    quoted(&self.subject.charmap.word(word)),
                    first.kind,
                    first.number,
                    word.kind,
                    word.number
                );
                self.report(Code::WordCollision, Severity::Warning, Place::Word { index }, message);
            }
        }
    }
}

/// The container that a condact fills or empties.
pub(super) fn container_of(condact: &Condact) -> Option<u8> {
    match condact.op {
        Op::PutIn | Op::TakeOut => Some(condact.args[1]),
        Op::AutoP | Op::AutoT => Some(condact.args[0]),
        _ => None,
    }
}

/// The start of a text, on one line and in quotes.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    format!("\"{}\"", shorten(&one_line(text), LONGEST))
}
