//! A game at a glance, and its default colours.

use std::fmt::Display;
use std::io;

use pawprint_database::{Defaults, WordKind};

use super::Listing;
use crate::explain::colour_name;
use crate::subject::has_picture;

impl Listing<'_> {
    pub(super) fn summary(&mut self) -> io::Result<()> {
        let subject = self.subject;
        let (game, database) = (&subject.game, subject.database());
        self.row("Game", &subject.title)?;
        match &game.interpreter {
            Some(interpreter) => self.row("Version", format_args!("PAW {interpreter}"))?,
            None => self.row("Version", "PAW database, without an interpreter")?,
        }
        let needs = if database.pages.len() > 1 { "128K" } else { "48K" };
        match subject.model.map(|model| model.to_string()).filter(|model| model != needs) {
            Some(model) => self.row("Machine", format_args!("{model}, with a {needs} database"))?,
            None => self.row("Machine", needs)?,
        }
        self.row("Language", database.language)?;
        let state = game.state.as_ref().map(|state| self.whereabouts(state));
        self.row("State", state.as_deref().unwrap_or("no game is running"))?;
        if !game.warnings.is_empty() {
            self.row("Warnings", game.warnings.len())?;
        }

        writeln!(self.out)?;
        let locations = &database.locations;
        let exits: usize = locations.iter().map(|location| location.exits.len()).sum();
        self.row("Locations", format_args!("{} ({exits} connections)", locations.len()))?;
        let pictures = locations.iter().filter(|location| has_picture(location)).count();
        let drawings = locations.iter().filter(|room| !room.picture.commands.is_empty()).count();
        self.row("Pictures", format_args!("{pictures} (and {} subroutines)", drawings - pictures))?;
        self.row("Objects", database.objects.len())?;
        self.row("Messages", database.messages.len())?;
        self.row("System messages", database.system_messages.len())?;
        let words = &database.vocabulary;
        let [verbs, nouns] = [WordKind::Verb, WordKind::Noun]
            .map(|kind| words.iter().filter(|word| word.kind == kind).count());
        self.row("Vocabulary", format_args!("{} ({verbs} verbs, {nouns} nouns)", words.len()))?;
        let entries = database.processes.iter().flat_map(|process| &process.entries);
        let condacts: usize = entries.clone().map(|entry| entry.condacts.len()).sum();
        let (processes, entries) = (database.processes.len(), entries.count());
        self.row(
            "Processes",
            format_args!("{processes} ({entries} entries, {condacts} condacts)"),
        )?;
        self.row("Fonts", database.fonts.len())?;
        self.row("Compressed", if database.dictionary.is_empty() { "no" } else { "yes" })?;

        writeln!(self.out)?;
        for page in &database.pages {
            let sizes = format!("{:5} bytes used, {:5} free", page.used, page.free);
            self.row(&format!("Page {}", page.number), sizes)?;
        }
        Ok(())
    }

    pub(super) fn colours(&mut self) -> io::Result<()> {
        let Defaults { charset, ink, paper, flash, bright, inverse, over, border } =
            self.subject.database().defaults;
        for (name, colour) in [("Ink", ink), ("Paper", paper), ("Border", border)] {
            self.row(name, format_args!("{colour} ; {}", colour_name(colour)))?;
        }
        let switches = [("Flash", flash), ("Bright", bright), ("Inverse", inverse), ("Over", over)];
        switches.into_iter().try_for_each(|(name, value)| self.row(name, value))?;
        self.row("Character set", charset)
    }

    fn row(&mut self, name: &str, value: impl Display) -> io::Result<()> {
        self.items += 1;
        writeln!(self.out, "{name:16} {value}")
    }
}
