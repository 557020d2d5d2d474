//! Process tables and their entries.

use pawprint_database::{Op, Operand};

use super::{Failed, Parsed, Parser};
use crate::source::syntax::{Condact, Entry, Id, Message, Name, Reference, Table, Target};

impl<'a> Parser<'a, '_> {
    pub(super) fn table(&mut self, id: Id<'a>) -> Parsed {
        let unsorted = self.eat_word("UNSORTED");
        let mut entries = Vec::new();
        if !self.eat(';') {
            self.block(|p| p.entry().map(|entry| entries.push(entry)))?;
        }
        self.syntax.tables.push(Table { id, unsorted, entries });
        Ok(())
    }

    fn entry(&mut self) -> Parsed<Entry<'a>> {
        let mut headings = Vec::new();
        while headings.is_empty() || self.eat('|') {
            headings.push([self.reference("a verb")?, self.reference("a noun or `_`")?]);
        }
        self.expect(':')?;
        let mut steps = Vec::new();
        while !(self.peek().is(';') || self.peek().is('}') || self.at_next_entry()) {
            let mut step = vec![self.condact()?];
            while self.eat('|') {
                step.push(self.condact()?);
            }
            if let Some(action) = step.iter().find(|c| step.len() > 1 && !c.op.is_condition()) {
                let message = format!("`|` joins only conditions, and {} is an action", action.op);
                self.report.error(action.span, message);
            }
            steps.push(step);
        }
        self.end_statement()?;
        Ok(Entry { headings, steps })
    }

    /// Whether a heading comes next, as it does when a `;` has been left out.
    fn at_next_entry(&self) -> bool {
        self.ahead(2).is(':') && !self.ahead(1).is(';')
    }

    fn condact(&mut self) -> Parsed<Condact<'a>> {
        let Name { text, span } = self.word("a condact or `;`")?;
        let Some(op) = Op::from_name(text) else {
            self.report.unknown(span, "condact", text, Op::ALL.iter().map(|op| op.name()));
            return Err(Failed);
        };
        let args = op.operands().iter().map(|&operand| self.argument(op, operand));
        Ok(Condact { op, args: args.collect::<Parsed<_>>()?, span })
    }

    fn argument(&mut self, op: Op, operand: Operand) -> Parsed<Reference<'a>> {
        let wanted = match operand {
            Operand::Message | Operand::SystemMessage if self.at_string() => {
                let text = self.string()?;
                let messages = match operand {
                    Operand::Message => &mut self.syntax.messages,
                    _ => &mut self.syntax.system_messages,
                };
                messages.push(Message { id: Id { span: text.span, ..Id::default() }, text });
                let target = Target::Inline(messages.len() - 1);
                return Ok(Reference { target, span: text.span });
            }
            Operand::Location | Operand::Place => "a location",
            Operand::Object(_) => "an object",
            Operand::Flag(_) => "a flag",
            Operand::Message => "a message",
            Operand::SystemMessage => "a system message",
            Operand::Process => "a process",
            Operand::Word(_) => "a word",
            Operand::Number(_) => "a number",
        };
        self.reference(&format!("{wanted} for {op}"))
    }
}
