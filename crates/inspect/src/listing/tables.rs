//! Texts, connections, objects, words and processes.

use std::collections::BTreeMap;
use std::io;

use pawprint_database::{Location, NO_WORD, NOT_CREATED, Process, Text, WordKind};

use super::Listing;
use super::marked::marked;
use crate::map::Move;

/// The code that stands for the dictionary's first entry.
const FIRST_TOKEN: u8 = 165;
/// Past the longest condact.
const COMMENT_COLUMN: usize = 19;

impl Listing<'_> {
    pub(super) fn texts(&mut self, name: &str, texts: &[Text]) -> io::Result<()> {
        self.numbered(0, texts).into_iter().try_for_each(|(id, text)| self.text(name, id, text))
    }

    pub(super) fn locations(&mut self) -> io::Result<()> {
        let moves = self.subject.moves();
        for (id, location) in self.numbered(0, &self.subject.database().locations) {
            self.text("Location", id, &location.text)?;
            self.exits(location)?;
            moves.iter().filter(|way| way.from == id).try_for_each(|way| self.way_out(way))?;
        }
        Ok(())
    }

    pub(super) fn connections(&mut self) -> io::Result<()> {
        for (id, location) in self.numbered(0, &self.subject.database().locations) {
            self.paragraph()?;
            self.commented(&format!("Location {id}"), 0, &self.room_name(id).unwrap_or_default())?;
            self.exits(location)?;
        }
        Ok(())
    }

    pub(super) fn objects(&mut self) -> io::Result<()> {
        let subject = self.subject;
        for (id, object) in self.numbered(0, &subject.database().objects) {
            self.text("Object", id, &object.text)?;
            let word = |kind: WordKind, number| match number {
                NO_WORD => format!("no {kind}"),
                _ => format!("{kind} {} ({number})", subject.word_name(kind, number)),
            };
            let noun = word(WordKind::Noun, object.noun);
            let adjective = word(WordKind::Adjective, object.adjective);
            let container = if object.container { ", container" } else { "" };
            let wearable = if object.wearable { ", wearable" } else { "" };
            let weight = object.weight;
            writeln!(self.out, "  {noun}, {adjective}, weight {weight}{container}{wearable}")?;
            let now = subject.game.state.as_ref().map(|state| state.objects[usize::from(id)]);
            let now = now.filter(|&place| place != object.start).map(|place| ("is now", place));
            for (verb, place) in [("starts", object.start)].into_iter().chain(now) {
                let name = subject.explain_place(place);
                match place {
                    NOT_CREATED.. => writeln!(self.out, "  {verb} {name} ({place})")?,
                    _ => writeln!(self.out, "  {verb} at {place} ; {name}")?,
                }
            }
        }
        Ok(())
    }

    pub(super) fn vocabulary(&mut self) -> io::Result<()> {
        let mut synonyms: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for word in self.subject.database().vocabulary.iter().filter(|word| self.wants(word.number))
        {
            let spellings = synonyms.entry((word.kind, word.number)).or_default();
            spellings.push(self.subject.charmap.word(word));
        }
        self.items += synonyms.len();
        synonyms.iter().try_for_each(|((kind, number), spellings)| {
            writeln!(self.out, "{kind:11} {number:3}  {}", spellings.join(", "))
        })
    }

    pub(super) fn response(&mut self) -> io::Result<()> {
        let first = self.subject.database().processes.first();
        first.map_or(Ok(()), |process| self.process(0, process))
    }

    pub(super) fn processes(&mut self) -> io::Result<()> {
        let processes = self.numbered(0, &self.subject.database().processes);
        processes.into_iter().try_for_each(|(id, process)| self.process(id, process))
    }

    pub(super) fn dictionary(&mut self) -> io::Result<()> {
        for (code, entry) in self.numbered(FIRST_TOKEN, &self.subject.database().dictionary) {
            self.items += 1;
            let text = marked(self.subject, entry).replace('\n', "");
            writeln!(self.out, "{code}  \"{text}\"")?;
        }
        Ok(())
    }

    fn text(&mut self, name: &str, id: u8, text: &Text) -> io::Result<()> {
        self.paragraph()?;
        let page = if text.page == 0 { String::new() } else { format!("page {}", text.page) };
        self.commented(&format!("{name} {id}"), 0, &page)?;
        // The quotes show the spaces at either end, by which messages are joined.
        let text = marked(self.subject, &text.bytes);
        writeln!(self.out, "  \"{}\"", text.trim_end_matches('\n').replace('\n', "\n   "))
    }

    fn exits(&mut self, location: &Location) -> io::Result<()> {
        location.exits.iter().try_for_each(|exit| {
            let word = self.subject.word_name(WordKind::Verb, exit.word);
            let line = format!("  {word:5} -> {:3}", exit.to);
            let name = self.room_name(exit.to);
            self.commented(&line, 0, &name.unwrap_or_else(|| self.subject.explain_place(exit.to)))
        })
    }

    fn way_out(&mut self, way: &Move) -> io::Result<()> {
        let Move { to, process, entry, .. } = *way;
        let words = if way.words.is_empty() { "(by itself)" } else { &way.words };
        let name = self.room_name(to).unwrap_or_else(|| self.subject.explain_place(to));
        writeln!(self.out, "  {words:5} -> {to:3} ; {name} (process {process} entry {entry})")?;
        way.conditions.iter().try_for_each(|condact| {
            let comment = self.subject.explain(condact);
            self.commented(&format!("    if {condact}"), COMMENT_COLUMN, &comment)
        })
    }

    fn process(&mut self, id: u8, process: &Process) -> io::Result<()> {
        self.paragraph()?;
        let role = match id {
            0 => "the response table",
            1 => "runs after each description",
            2 => "runs before each turn",
            _ => "",
        };
        self.commented(&format!("Process {id}"), 0, role)?;
        for (index, entry) in process.entries.iter().enumerate() {
            writeln!(self.out)?;
            let heading = format!("  {}", self.subject.entry_heading(entry));
            self.commented(&heading, COMMENT_COLUMN, &format!("process {id} entry {index}"))?;
            for condact in &entry.condacts {
                let comment = self.subject.explain(condact);
                self.commented(&format!("    {condact}"), COMMENT_COLUMN, &comment)?;
            }
        }
        Ok(())
    }
}
