//! The sections that list a table: locations, objects, messages, words and flags.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use pawprint_database::{Location, NO_WORD, Object, Op, Text, WordKind, flag};
use pawprint_media::Image;

use super::parts::entry_of;
use super::{Anchor, Report, Section, numbered};
use crate::map::Move;
use crate::{Item, Place};

impl Report<'_> {
    pub(super) fn locations(&self) -> Section {
        let table = &self.subject.database().locations;
        let rows = numbered(table).map(|(id, location)| (id, self.location(id, location)));
        Section {
            id: "locations",
            title: "Locations",
            count: Some(table.len()),
            lead: "Each description with its picture, its exits and the ways in.",
            body: self.rows(Item::Location, rows),
        }
    }

    fn location(&self, id: u8, location: &Location) -> Markup {
        let is_current = self.subject.game.state.as_ref().is_some_and(|now| now.location() == id);
        let name = &self.location_names[usize::from(id)];
        let moves: Vec<_> = self.moves.iter().filter(|way| way.from == id).collect();
        let here = self.objects_at(id);
        let picture = self.picture(id);
        let is_subroutine = picture.is_none() && !location.picture.commands.is_empty();
        html! {
            div.location {
                div {
                    (self.text(&location.text))
                    div.tags {
                        @if !name.is_empty() { span.tag { (name) } }
                        @if is_current { span.tag.live { "the player is here" } }
                        @if is_subroutine { span.tag { "picture subroutine" } }
                        @if self.chart.shows(id) { a.tag href={ "#room-" (id) } { "on the map" } }
                    }
                    dl.facts {
                        @if !location.exits.is_empty() { dt { "Exits" } dd {
                            @for exit in &location.exits { div {
                                code { (self.word_link(WordKind::Verb, exit.word)) }
                                " → " (self.location_link(exit.to))
                            } }
                        } }
                        @if !moves.is_empty() {
                            dt { "By rules" } dd { @for way in moves { (self.way_out(way)) } }
                        }
                        @if let Some(here) = here { dt { "Here now" } dd.links { (here) } }
                        (self.uses(Item::Location(id)))
                    }
                }
                @if let Some(picture) = picture { (picture) }
            }
        }
    }

    fn way_out(&self, way: &Move) -> Markup {
        let rule = Anchor::Entry { process: way.process, entry: way.entry };
        html! {
            div.move {
                @if way.words.is_empty() { "By itself" } @else { code { (way.words) } }
                " → " (self.location_link(way.to)) " "
                a.tag href={ "#" (rule) } { (rule.name()) }
                @for condition in &way.conditions { div { "if " (self.condact(condition)) } }
            }
        }
    }

    /// Links to the objects that are at a place in the live state.
    pub(super) fn objects_at(&self, place: u8) -> Option<Markup> {
        let state = self.subject.game.state.as_ref()?;
        let ids = numbered(&self.subject.database().objects).map(|(id, _)| id);
        let ids: Vec<u8> = ids.filter(|&id| state.objects[usize::from(id)] == place).collect();
        (!ids.is_empty()).then(|| html! { @for id in ids { (self.object_link(id)) " " } })
    }

    /// A subroutine is drawn only if PICTURE asks for it, since the others depend on their callers.
    pub(super) fn picture(&self, id: u8) -> Option<Markup> {
        let database = self.subject.database();
        let is_asked_for = self.xref.uses(Item::Location(id)).iter().any(|one| {
            let Place::Condact(site) = one.place else { return false };
            let entry = &database.processes[usize::from(site.process)].entries[site.entry];
            entry.condacts[site.condact].op == Op::Picture
        });
        if !self.subject.has_picture(id) && !is_asked_for {
            return None;
        }
        let (image, problem) = self.subject.picture(id)?;
        let image = without_blank_foot(image);
        Some(html! {
            figure {
                img.picture alt={ "The picture of location " (id) } loading="lazy"
                    width=(image.width) height=(image.height)
                    src={ "data:image/png;base64," (BASE64_STANDARD.encode(image.to_png())) };
                @if let Some(problem) = problem {
                    figcaption.quiet { "Unfinished: " (problem) "." }
                }
            }
        })
    }

    pub(super) fn objects(&self) -> Section {
        let table = &self.subject.database().objects;
        let rows = numbered(table).map(|(id, object)| (id, self.object(id, object)));
        Section {
            id: "objects",
            title: "Objects",
            count: Some(table.len()),
            lead: "What each is called, where it lies, and which entries test or move it.",
            body: self.rows(Item::Object, rows),
        }
    }

    fn object(&self, id: u8, object: &Object) -> Markup {
        let now = self.subject.game.state.as_ref().map(|state| state.objects[usize::from(id)]);
        let named = self.xref.uses(Item::Word(WordKind::Noun, object.noun)).iter();
        let named: Vec<_> = named.filter(|one| entry_of(one.place).is_some()).collect();
        html! {
            (self.text(&object.text))
            div.tags {
                @for (kind, number) in [(WordKind::Adjective, object.adjective), (WordKind::Noun, object.noun)] {
                    @if number != NO_WORD { code { (self.word_link(kind, number)) } }
                }
                span.tag { "weight " (object.weight) }
                @if object.wearable { span.tag { "wearable" } }
                @if object.container { span.tag { (self.link(Item::Location(id), "container")) } }
            }
            dl.facts {
                dt { "Starts" } dd { (self.place_link(object.start)) }
                @if let Some(now) = now.filter(|&now| now != object.start) {
                    dt { "Now" } dd { (self.place_link(now)) }
                }
                (self.uses(Item::Object(id)))
                @if !named.is_empty() { dt { "Its noun in" } dd { (self.use_list(named)) } }
            }
        }
    }

    pub(super) fn messages(&self) -> Section {
        let table = &self.subject.database().messages;
        Section {
            id: "messages",
            title: "Messages",
            count: Some(table.len()),
            lead: "What MESSAGE and MES print. An underscore stands for the object in question.",
            body: self.texts(Item::Message, table),
        }
    }

    pub(super) fn system_messages(&self) -> Section {
        let table = &self.subject.database().system_messages;
        Section {
            id: "system-messages",
            title: "System messages",
            count: Some(table.len()),
            lead: "The interpreter prints the first 54 or 55 by itself. SYSMESS prints any.",
            body: self.texts(Item::SystemMessage, table),
        }
    }

    fn texts(&self, item: fn(u8) -> Item, table: &[Text]) -> Markup {
        let body = |id, text| html! { (self.text(text)) dl.facts { (self.uses(item(id))) } };
        self.rows(item, numbered(table).map(|(id, text)| (id, body(id, text))))
    }

    pub(super) fn vocabulary(&self) -> Section {
        let words = self.subject.database().vocabulary.iter();
        let words: Vec<_> = words.filter(|word| word.kind != WordKind::Reserved).collect();
        let meanings: BTreeSet<_> = words.iter().map(|word| (word.kind, word.number)).collect();
        let meanings = Vec::from_iter(meanings);
        let kinds = || meanings.chunk_by(|a, b| a.0 == b.0).map(|group| (group[0].0, group));
        let body = html! {
            div.chips { @for (kind, _) in kinds() { a.kind href={ "#" (kind) "s" } { (kind) "s" } } }
            @for (kind, group) in kinds() {
                h3.kind id={ (kind) "s" } { (kind) "s" }
                (self.rows(|id| Item::Word(kind, id), group.iter().map(|&(_, id)| (id, self.word(kind, id)))))
            }
        };
        Section {
            id: "vocabulary",
            title: "Vocabulary",
            count: Some(words.len()),
            lead: "Synonyms share a row. The parser reads only five letters of a word.",
            body,
        }
    }

    fn word(&self, kind: WordKind, number: u8) -> Markup {
        let synonyms = self.subject.database().synonyms(kind, number);
        let spellings: Vec<_> = synonyms.map(|word| self.subject.charmap.word(word)).collect();
        html! { h4 { (spellings.join(", ")) } dl.facts { (self.uses(Item::Word(kind, number))) } }
    }

    pub(super) fn flags(&self) -> Section {
        Section {
            id: "flags",
            title: "Flags",
            count: None,
            lead: "Who reads and who writes each. Those below 60 belong to the interpreter.",
            body: self.rows(Item::Flag, (0..=u8::MAX).map(|id| (id, self.flag(id)))),
        }
    }

    fn flag(&self, id: u8) -> Markup {
        let value = self.subject.game.state.as_ref().map(|state| state.flags[usize::from(id)]);
        let is_unused = flag::name(id).is_none() && self.xref.uses(Item::Flag(id)).is_empty();
        html! {
            div.tags {
                h3.quiet[is_unused] { (self.subject.flag_name(id)) }
                @if is_unused { span.tag { "not used" } }
                @if let Some(value) = value.filter(|&value| value != 0 || !is_unused) {
                    span.tag.live[value != 0] { "now " (value) }
                    small { (self.subject.explain_flag(id, value)) }
                }
            }
            @if let Some(summary) = flag::summary(id) { p.quiet { (summary) } }
            dl.facts { (self.uses(Item::Flag(id))) }
        }
    }

    fn rows(&self, item: impl Fn(u8) -> Item, rows: impl Iterator<Item = (u8, Markup)>) -> Markup {
        html! { div.rows { @for (id, body) in rows { (self.row(item(id), id.into(), body)) } } }
    }
}

/// Drops the character rows below a picture, which a game keeps for its text.
fn without_blank_foot(mut image: Image) -> Image {
    let row = image.width * 8;
    let paper = image.pixels[image.pixels.len() - 1];
    let last_drawn = image.pixels.iter().rposition(|&pixel| pixel != paper).unwrap_or(0);
    image.pixels.truncate((last_drawn / row + 1) * row);
    image.height = image.pixels.len() / image.width;
    image
}
