//! The rules: every process, entry and condact.

use maud::{Markup, Render, html};
use pawprint_database::{Condact, Entry, Operand, Process, WordKind};

use super::{Anchor, Report, Section, numbered};
use crate::xref::flag_value;
use crate::{Item, Site};

/// When the interpreter runs each of the first processes.
const ROLES: [&str; 3] = ["responses", "after a description", "before each input"];

impl Report<'_> {
    pub(super) fn processes(&self) -> Section {
        let table = &self.subject.database().processes;
        let body = html! {
            div.chips { @for (id, _) in numbered(table) { (self.link(Item::Process(id), id)) } }
            @for (id, process) in numbered(table) { (self.process(id, process)) }
        };
        Section {
            id: "processes",
            title: "Processes",
            count: Some(table.len()),
            lead: "Entries are tried in order, and each stops at the first condition that fails.",
            body,
        }
    }

    fn process(&self, process: u8, table: &Process) -> Markup {
        let anchor = Anchor::from(Item::Process(process));
        let count = table.entries.len();
        html! {
            div.process {
                h3 id=(anchor) data-name=(anchor.name()) {
                    "Process " (process) " "
                    small {
                        @if let Some(role) = ROLES.get(usize::from(process)) { (role) " · " }
                        (count) @if count == 1 { " entry" } @else { " entries" }
                    }
                }
                dl.facts { (self.uses(Item::Process(process))) }
                (self.marks(anchor))
                div.rows {
                    @for (entry, row) in table.entries.iter().enumerate() {
                        (self.row(Anchor::Entry { process, entry }, entry, self.entry(process, entry, row)))
                    }
                }
            }
        }
    }

    fn entry(&self, process: u8, entry: usize, row: &Entry) -> Markup {
        html! {
            div.entry-heading {
                h4 {
                    (self.word_link(WordKind::Verb, row.verb)) " "
                    (self.word_link(WordKind::Noun, row.noun))
                }
                small { "process " (process) " entry " (entry) }
            }
            ol.condacts {
                @for (condact, step) in row.condacts.iter().enumerate() {
                    @let anchor = Anchor::Condact(Site { process, entry, condact });
                    li id=(anchor) { (self.condact(step)) (self.marks(anchor)) }
                }
            }
        }
    }

    pub(super) fn condact(&self, condact: &Condact) -> Markup {
        let mut operands: Vec<_> = condact.operands().collect();
        // The 20 of `LET 33 20` is a verb.
        if let Some((meaning, _)) = flag_value(condact) {
            operands[1].0 = meaning;
        }
        let argument = |operand, value: u8| match Item::of(operand, value) {
            Some(Item::Word(kind, number)) => self.link(self.word_item(kind, number), value),
            Some(item) => self.link(item, value),
            None => value.render(),
        };
        let room = match (condact.op.operands(), condact.args[0]) {
            ([Operand::Location], id) => self.location_names.get(usize::from(id)),
            _ => None,
        };
        let room = room.filter(|name| !name.is_empty()).cloned();
        let mut comment = room.unwrap_or_else(|| self.subject.explain(condact));
        for &(operand, id) in &operands {
            let name = self.subject.known_flag_name(id).filter(|name| !comment.contains(name));
            if let (Operand::Flag(_), Some(name)) = (operand, name) {
                comment =
                    if comment.is_empty() { name.into() } else { format!("{name}: {comment}") };
            }
        }
        let name = condact.op.name();
        html! {
            code {
                b class=[condact.op.is_condition().then_some("if")] { a href={ "#reference-" (name) } { (name) } }
                @for (operand, value) in operands { " " (argument(operand, value)) }
            }
            @if !comment.is_empty() { span { (comment) } }
        }
    }
}
