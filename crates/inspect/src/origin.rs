//! The author's names and lines, for a game that was built from source.

use std::collections::BTreeMap;
use std::path::Path;

use pawprint_database::{Names, SourceLine, SourceMap, flag};

use crate::{FindingPlace as Place, Item, Subject};

type Numbering = fn(u8) -> Item;

fn tables(names: &Names) -> [(Numbering, &BTreeMap<u8, String>); 6] {
    [
        (Item::Flag, &names.flags),
        (Item::Object, &names.objects),
        (Item::Location, &names.locations),
        (Item::Message, &names.messages),
        (Item::SystemMessage, &names.system_messages),
        (Item::Process, &names.processes),
    ]
}

impl Subject {
    /// What the source calls an item.
    pub fn source_name(&self, item: Item) -> Option<&str> {
        let mut tables = tables(&self.origin.as_ref()?.names).into_iter();
        let (_, table) = tables.find(|(make, _)| make(item.number()) == item)?;
        table.get(&item.number()).map(String::as_str)
    }

    /// The items of every kind that the source calls this, in any letter case.
    pub fn named_in_source(&self, name: &str) -> Vec<Item> {
        let tables = self.origin.iter().flat_map(|origin| tables(&origin.names));
        let all =
            tables.flat_map(|(make, table)| table.iter().map(move |(&id, it)| (make(id), it)));
        let name = name.to_lowercase();
        all.filter(|(_, known)| known.to_lowercase() == name).map(|(item, _)| item).collect()
    }

    /// The file and line at which something was written. A built-in file has none.
    pub fn source_line(&self, place: Place) -> Option<(&Path, u32)> {
        let lines = &self.origin.as_ref()?.lines;
        let drawn = match place {
            Place::Picture { location, command } => {
                self.picture_lines.get(usize::from(location)).and_then(|lines| lines.get(command))
            }
            _ => None,
        };
        let found = drawn.copied().or(line_of(lines, place)).filter(|found| found.line > 0)?;
        Some((lines.path(found), found.line)).filter(|(path, _)| !SourceMap::is_built_in(path))
    }

    /// For example `game.paw:12`.
    pub fn source_position(&self, place: Place) -> Option<String> {
        let (path, line) = self.source_line(place)?;
        Some(format!("{}:{line}", path.display()).replace(char::is_control, ""))
    }

    /// The author's name for a flag, or else the interpreter's.
    pub(crate) fn known_flag_name(&self, number: u8) -> Option<&str> {
        self.source_name(Item::Flag(number)).or(flag::name(number))
    }
}

fn line_of(lines: &SourceMap, place: Place) -> Option<SourceLine> {
    let of = |table: &[SourceLine], id: u8| table.get(usize::from(id)).copied();
    match place {
        Place::Game | Place::Word { .. } => None,
        Place::Location { location }
        | Place::Exit { location, .. }
        | Place::Picture { location, .. } => of(&lines.locations, location),
        Place::Object { object } => of(&lines.objects, object),
        Place::Message { message } => of(&lines.messages, message),
        Place::SystemMessage { message } => of(&lines.system_messages, message),
        Place::Process { process } => lines.entry(process.into(), 0),
        Place::Entry { process, entry } => lines.entry(process.into(), entry),
        Place::Condact { process, entry, condact } => lines.condact(process.into(), entry, condact),
    }
}
