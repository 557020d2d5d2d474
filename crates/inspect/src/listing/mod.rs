//! Readable listings, in which numbers are explained where they stand.

mod graphics;
mod marked;
mod section;
mod state;
mod summary;
mod tables;

use std::cell::OnceCell;
use std::io::{self, Write};

pub use section::{Section, SectionError};

use crate::Subject;

/// Writes a section, or with `only` just the item of that number in it. Returns whether there was
/// anything to list. `out` gets many small writes, so it should be buffered.
pub fn write_listing(
    subject: &Subject,
    section: Section,
    only: Option<u8>,
    mut out: impl Write,
) -> io::Result<bool> {
    let mut listing =
        Listing { subject, room_names: &OnceCell::new(), only, out: &mut out, items: 0 };
    listing.section(section)?;
    Ok(listing.items > 0)
}

struct Listing<'a> {
    subject: &'a Subject,
    room_names: &'a OnceCell<Vec<String>>,
    only: Option<u8>,
    out: &'a mut dyn Write,
    /// How many have been listed.
    items: usize,
}

impl Listing<'_> {
    fn section(&mut self, section: Section) -> io::Result<()> {
        let database = self.subject.database();
        match section {
            Section::Summary => self.summary(),
            Section::Locations => self.locations(),
            Section::Connections => self.connections(),
            Section::Messages => self.texts("Message", &database.messages),
            Section::SystemMessages => self.texts("System message", &database.system_messages),
            Section::Objects => self.objects(),
            Section::Vocabulary => self.vocabulary(),
            Section::Response => self.response(),
            Section::Processes => self.processes(),
            Section::Dictionary => self.dictionary(),
            Section::Fonts => self.fonts(),
            Section::Udgs => self.udgs(),
            Section::Shades => self.shades(),
            Section::Colours => self.colours(),
            Section::Pictures => self.pictures(),
            Section::Flags => self.flags(),
            Section::State => self.state(),
            Section::All => self.all(),
        }
    }

    fn all(&mut self) -> io::Result<()> {
        self.summary()?;
        // These only repeat parts of the others.
        let left_out = [Section::Summary, Section::Response, Section::Flags, Section::All];
        for section in Section::all().filter(|section| !left_out.contains(section)) {
            writeln!(self.out, "\n==== {} ====\n", section.name().to_uppercase())?;
            let mut part = Listing { items: 0, out: &mut *self.out, ..*self };
            part.section(section)?;
            if part.items == 0 {
                writeln!(self.out, "(none)")?;
            }
        }
        Ok(())
    }

    /// The wanted items of a table whose numbers start at `first`.
    fn numbered<'t, T>(&self, first: u8, table: &'t [T]) -> Vec<(u8, &'t T)> {
        (first..=u8::MAX).zip(table).filter(|&(id, _)| self.wants(id)).collect()
    }

    /// The name that the map gives a location, if any.
    fn room_name(&self, id: u8) -> Option<String> {
        let names = self.room_names.get_or_init(|| self.subject.room_names());
        names.get(usize::from(id)).filter(|name| !name.is_empty()).cloned()
    }

    fn wants(&self, id: u8) -> bool {
        self.only.is_none_or(|only| only == id)
    }

    /// Starts an item of several lines, after a blank one.
    fn paragraph(&mut self) -> io::Result<()> {
        self.items += 1;
        if self.items > 1 { writeln!(self.out) } else { Ok(()) }
    }

    /// Writes a line whose comment, if it has one, starts in the given column.
    fn commented(&mut self, line: &str, column: usize, comment: &str) -> io::Result<()> {
        match comment {
            "" => writeln!(self.out, "{}", line.trim_end()),
            _ => writeln!(self.out, "{line:column$} ; {comment}"),
        }
    }
}
