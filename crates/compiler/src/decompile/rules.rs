//! The response table and the processes.

use std::fmt;

use pawprint_database::{Condact, Entry, HERE, Operand, WordKind, flag};

use super::{Source, commented, number};

impl Source<'_> {
    pub(super) fn processes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (id, process) in self.database.processes.iter().enumerate() {
            let name = if id == 0 { "RESPONSE".into() } else { format!("PROCESS {id}") };
            let is_sorted = process.entries.is_sorted_by_key(|entry| (entry.verb, entry.noun))
                && process.entries.iter().all(|entry| entry.verb != 0 && entry.noun != 0);
            writeln!(f, "\n{name}{} {{", if is_sorted { "" } else { " UNSORTED" })?;
            process.entries.iter().try_for_each(|entry| self.entry(f, entry))?;
            writeln!(f, "}}")?;
        }
        Ok(())
    }

    fn entry(&self, f: &mut fmt::Formatter<'_>, entry: &Entry) -> fmt::Result {
        let words = [(WordKind::Verb, entry.verb), (WordKind::Noun, entry.noun)];
        let [verb, noun] = words.map(|(kind, number)| self.words.name(kind, number));
        let end = |count: usize| if count == entry.condacts.len() { ";" } else { "" };
        let mut spelt = String::new();
        if verb.starts_with('!') || noun.starts_with('!') {
            let words =
                [self.database.verb(entry.verb), self.database.word(words[1].0, entry.noun)];
            spelt = words.map(|it| it.map_or("?".into(), |it| self.charmap.word(it))).join(" ");
        }
        commented(f, &format!("  {verb} {noun}:{}", end(0)), &spelt)?;
        for (count, condact) in (1..).zip(&entry.condacts) {
            let code = self.condact(condact);
            let comment = Some((self.explain)(condact)).filter(|it| !code.ends_with(it.as_str()));
            commented(f, &format!("    {code}{}", end(count)), &comment.unwrap_or_default())?;
        }
        Ok(())
    }

    fn condact(&self, condact: &Condact) -> String {
        let arguments = condact.operands().map(|(operand, value)| self.argument(operand, value));
        arguments.fold(condact.op.to_string(), |code, argument| format!("{code} {argument}"))
    }

    fn argument(&self, operand: Operand, value: u8) -> String {
        let database = self.database;
        match operand {
            Operand::Location => self.location(value),
            Operand::Place if value == HERE => "HERE".into(),
            Operand::Place => self.place(value),
            Operand::Object(_) => number(value, database.objects.len()),
            Operand::Flag(_) => flag::name(value).map_or_else(|| value.to_string(), str::to_owned),
            Operand::Message => number(value, database.messages.len()),
            Operand::SystemMessage => number(value, database.system_messages.len()),
            Operand::Process => number(value, database.processes.len()),
            Operand::Word(kind) => self.words.name(kind, value),
            Operand::Number(most) => number(value, usize::from(most) + 1),
        }
    }
}
