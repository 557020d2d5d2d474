//! What was written and can never be seen: rooms, objects, messages, processes and flag tests.

use pawprint_database::{ByteSet, DrawAction, NOT_CREATED, Op, Operand, Text, flag};

use super::references::{container_of, quoted};
use super::{Code, Linter, Place, Severity, numbered};

/// The interpreter prints the system messages below this by itself.
const FIRST_FREE_SYSTEM_MESSAGE: u8 = 55;
/// A location text with fewer words than this is a label, such as "spare", not a description.
const SHORTEST_DESCRIPTION: usize = 4;

impl Linter<'_> {
    pub(super) fn check_locations(&mut self) {
        let objects = numbered(&self.database.objects);
        let mut other_use: ByteSet =
            objects.filter(|(_, object)| object.container).map(|(number, _)| number).collect();
        other_use |= self.named(|op, operand| {
            op == Op::Picture || (op == Op::ListAt && operand == Operand::Place)
        });
        for command in self.database.locations.iter().flat_map(|room| &room.picture.commands) {
            if let DrawAction::Gosub { location, .. } = command.action {
                other_use |= ByteSet::of(location);
            }
        }
        let expected = self.named(|op, _| op == Op::At);
        for (location, room) in numbered(&self.database.locations) {
            let words = self.word_count(&room.text);
            let is_room = if room.exits.is_empty() {
                words >= SHORTEST_DESCRIPTION && !other_use.contains(location)
            } else {
                words > 0
            };
            if is_room && !self.values.flag(flag::LOCATION).contains(location) {
                let in_use = !room.exits.is_empty() || expected.contains(location);
                let severity = if in_use { Severity::Warning } else { Severity::Note };
                let message = format!("{} cannot be reached", self.excerpt(&room.text));
                self.report_inferred(
                    Code::UnreachableLocation,
                    severity,
                    Place::Location { location },
                    message,
                );
            }
        }
    }

    pub(super) fn check_objects(&mut self) {
        let awaited = self.named(|op, _| matches!(op, Op::Present | Op::Carried | Op::Worn));
        // Some objects serve without appearing: as a text for `_` to print, or as a fixed container.
        let serving: ByteSet = self
            .flow
            .condacts()
            .filter_map(|(_, condact)| match (condact.op, condact.args) {
                (Op::Let, [flag::OBJECT, object]) => Some(object),
                _ => container_of(condact),
            })
            .collect();
        for (object, thing) in numbered(&self.database.objects) {
            let serves = serving.contains(object) && !awaited.contains(object);
            if serves || self.values.appears(object) || self.word_count(&thing.text) == 0 {
                continue;
            }
            let severity =
                if awaited.contains(object) { Severity::Warning } else { Severity::Note };
            let start = match thing.start {
                NOT_CREATED => "is not created".to_owned(),
                start => format!("starts out of reach, at location {start},"),
            };
            let message =
                format!("{} {start} and is never brought into play", self.excerpt(&thing.text));
            self.report_inferred(
                Code::ObjectNeverAppears,
                severity,
                Place::Object { object },
                message,
            );
        }
    }

    pub(super) fn check_messages(&mut self) {
        let printed = self.named(|_, operand| operand == Operand::Message);
        for (message, text) in numbered(&self.database.messages) {
            if !printed.contains(message) {
                self.report_unprinted(Place::Message { message }, text);
            }
        }
        let printed = self.named(|_, operand| operand == Operand::SystemMessage)
            | self.values.flag(flag::PROMPT)
            | ByteSet::below(FIRST_FREE_SYSTEM_MESSAGE.into());
        for (message, text) in numbered(&self.database.system_messages) {
            if !printed.contains(message) {
                self.report_unprinted(Place::SystemMessage { message }, text);
            }
        }
    }

    fn report_unprinted(&mut self, place: Place, text: &Text) {
        if self.word_count(text) > 0 {
            let message = format!("{} is never printed", self.excerpt(text));
            self.report(Code::MessageNeverPrinted, Severity::Note, place, message);
        }
    }

    pub(super) fn check_flags(&mut self) {
        // A game with no darkness keeps the starter database's test for it.
        let mut passed = ByteSet::of(flag::DARK);
        for (place, condact) in
            self.flow.condacts().filter(|(_, condact)| condact.op.is_condition())
        {
            for (operand, number) in condact.operands() {
                if matches!(operand, Operand::Flag(_))
                    && !passed.contains(number)
                    && self.values.flag(number) == ByteSet::of(0)
                {
                    passed |= ByteSet::of(number);
                    let condact = self.subject.condact(condact);
                    let message = format!("{condact} tests flag {number}, which is never set");
                    self.report_inferred(Code::FlagNeverSet, Severity::Warning, place, message);
                }
            }
        }
    }

    pub(super) fn check_processes(&mut self) {
        for (process, table) in numbered(&self.database.processes) {
            if !self.flow.is_called(process) && !table.entries.is_empty() {
                let message = "no table that runs calls it".to_owned();
                self.report(
                    Code::ProcessNeverCalled,
                    Severity::Note,
                    Place::Process { process },
                    message,
                );
            }
        }
    }

    /// The numbers given as the wanted kind of argument, wherever play may reach.
    pub(super) fn named(&self, wanted: impl Fn(Op, Operand) -> bool) -> ByteSet {
        let arguments = self.flow.condacts().flat_map(|(_, condact)| {
            condact.operands().map(|(operand, number)| (condact.op, operand, number))
        });
        arguments
            .filter(|&(op, operand, _)| wanted(op, operand))
            .map(|(.., number)| number)
            .collect()
    }

    fn word_count(&self, text: &Text) -> usize {
        let text = self.subject.text(text);
        text.split_whitespace().filter(|word| word.chars().any(char::is_alphabetic)).count()
    }

    fn excerpt(&self, text: &Text) -> String {
        quoted(&self.subject.text(text))
    }
}
