//! What the sections are made of: rows, links, texts and lists of uses.

use std::collections::BTreeMap;

use maud::{Markup, Render, html};
use pawprint_database::{Language, NOT_CREATED, Text, WordKind};

use super::{Anchor, Report, typeset};
use crate::{Item, Place, Site, Use};

/// A longer list of uses starts folded.
const MOST_UNFOLDED: usize = 10;

impl Report<'_> {
    /// One thing in a list, which the search finds.
    pub(super) fn row(&self, anchor: impl Into<Anchor>, number: usize, body: Markup) -> Markup {
        let anchor = anchor.into();
        html! {
            div.row id=(anchor) data-name=(anchor.name()) {
                a.number href={ "#" (anchor) } { (number) }
                div { (body) (self.marks(anchor)) }
            }
        }
    }

    pub(super) fn marks(&self, anchor: Anchor) -> Markup {
        html! {
            @if let Some(marks) = self.marks.get(&anchor) {
                div.marks { @for mark in marks { (mark) } }
            }
        }
    }

    /// A game's text: plain, and laid out for its own font.
    pub(super) fn text(&self, text: &Text) -> Markup {
        let database = self.subject.database();
        let language = (database.language == Language::Spanish).then_some("es");
        let font = self.subject.charmap.text_font();
        html! {
            div.text lang=[language] data-runs=[typeset::runs_as_json(database, font, text)] {
                (self.subject.text(text).trim())
            }
        }
    }

    pub(super) fn exists(&self, item: Item) -> bool {
        let database = self.subject.database();
        let (number, count) = match item {
            Item::Flag(_) => return true,
            Item::Word(WordKind::Reserved, _) => return false,
            Item::Word(kind, number) => return database.word(kind, number).is_some(),
            Item::Object(id) => (id, database.objects.len()),
            Item::Location(id) => (id, database.locations.len()),
            Item::Message(id) => (id, database.messages.len()),
            Item::SystemMessage(id) => (id, database.system_messages.len()),
            Item::Process(id) => (id, database.processes.len()),
        };
        usize::from(number) < count
    }

    /// Only the label, if the game lacks the item.
    pub(super) fn link(&self, item: Item, label: impl Render) -> Markup {
        html! {
            @if self.exists(item) { a href={ "#" (Anchor::from(item)) } { (label) } }
            @else { (label) }
        }
    }

    /// A verb may be a noun that acts as one.
    pub(super) fn word_item(&self, kind: WordKind, number: u8) -> Item {
        let verb = self.subject.database().verb(number).filter(|_| kind == WordKind::Verb);
        Item::Word(verb.map_or(kind, |word| word.kind), number)
    }

    pub(super) fn word_link(&self, kind: WordKind, number: u8) -> Markup {
        self.link(self.word_item(kind, number), self.subject.word_name(kind, number))
    }

    pub(super) fn location_link(&self, id: u8) -> Markup {
        let name = self.location_names.get(usize::from(id));
        let name = name.map_or("(no such location)", String::as_str);
        self.link(Item::Location(id), html! { (id) " " (name) })
    }

    pub(super) fn object_link(&self, id: u8) -> Markup {
        self.link(Item::Object(id), html! { (id) " " (self.subject.object_name(id)) })
    }

    pub(super) fn place_link(&self, place: u8) -> Markup {
        match place {
            NOT_CREATED.. => self.subject.place_name(place).render(),
            _ => self.location_link(place),
        }
    }

    /// Terms for a list of facts: who reads an item and who writes it.
    pub(super) fn uses(&self, item: Item) -> Markup {
        let (reading, writing) = match item {
            Item::Flag(_) => ("Read by", "Written by"),
            Item::Object(_) => ("Tested by", "Moved by"),
            Item::Location(_) => ("Used by", "Target of"),
            Item::Message(_) | Item::SystemMessage(_) => ("Printed by", "Set by"),
            Item::Word(..) => ("Used by", "Set by"),
            Item::Process(_) => ("Called by", "Set by"),
        };
        let mut groups: BTreeMap<_, Vec<&Use>> = BTreeMap::new();
        for one in self.xref.uses(item) {
            let mut add = |rank, term| groups.entry((rank, term)).or_default().push(one);
            match (item, one.place) {
                (Item::Location(_), Place::Exit { .. }) => add(0, "Entered from"),
                (_, Place::Exit { .. }) => add(0, "Exit of"),
                (_, Place::ObjectStart(_)) => add(1, "Starting here"),
                (_, Place::ObjectWords(_)) => add(1, "Names"),
                (_, Place::Picture(_)) => add(2, "Drawn in"),
                _ => {
                    if one.access.reads() {
                        add(3, reading);
                    }
                    if one.access.writes() {
                        add(4, writing);
                    }
                }
            }
        }
        html! { @for ((_, term), uses) in groups { dt { (term) } dd { (self.use_list(uses)) } } }
    }

    /// One link for each entry, location or object.
    pub(super) fn use_list(&self, mut uses: Vec<&Use>) -> Markup {
        uses.dedup_by_key(|one| entry_of(one.place).ok_or(Anchor::from(one.place)));
        let process_of = |one: &Use| entry_of(one.place).map(|(process, _)| process);
        let list = html! {
            @for group in uses.chunk_by(|a, b| process_of(a) == process_of(b)) {
                div.links {
                    @if let Some(process) = process_of(group[0]) { small { "Process " (process) } }
                    @for one in group { " " (self.link_to_place(one.place)) }
                }
            }
        };
        html! {
            @if uses.len() > MOST_UNFOLDED { details { summary { (uses.len()) " places" } (list) } }
            @else { (list) }
        }
    }

    fn link_to_place(&self, place: Place) -> Markup {
        match place {
            Place::Exit { location, .. } | Place::Picture(location) => self.location_link(location),
            Place::ObjectStart(id) | Place::ObjectWords(id) => self.object_link(id),
            Place::Condact(Site { process, entry, .. }) | Place::Heading { process, entry } => {
                let row = &self.subject.database().processes[usize::from(process)].entries[entry];
                let heading = self.subject.entry_heading(row);
                html! { a href={ "#" (Anchor::from(place)) } { (process) "." (entry) " " (heading) } }
            }
        }
    }
}

pub(super) fn entry_of(place: Place) -> Option<(u8, usize)> {
    match place {
        Place::Condact(Site { process, entry, .. }) | Place::Heading { process, entry } => {
            Some((process, entry))
        }
        _ => None,
    }
}
