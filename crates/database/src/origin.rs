//! What a game's source knows and its database does not: names, and where things were written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Database;

/// Both things that a game built from source brings with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub names: Names,
    pub lines: SourceMap,
}

impl Origin {
    /// Whether this describes a database, and not some other part that the game has loaded.
    pub fn fits(&self, database: &Database) -> bool {
        let lines = &self.lines;
        let written = lines.entries.iter().flatten().map(|entry| entry.condacts.len());
        let stored = database.processes.iter().flat_map(|process| &process.entries);
        lines.locations.len() == database.locations.len()
            && lines.objects.len() == database.objects.len()
            && written.eq(stored.map(|entry| entry.condacts.len()))
    }
}

/// The author's names, by number, spelt as declared. Items declared by number alone have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    pub locations: BTreeMap<u8, String>,
    pub objects: BTreeMap<u8, String>,
    pub messages: BTreeMap<u8, String>,
    pub system_messages: BTreeMap<u8, String>,
    /// The first name declared, where several share a number.
    pub flags: BTreeMap<u8, String>,
    pub processes: BTreeMap<u8, String>,
}

/// A place in the source. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceLine {
    /// An index into [`SourceMap::files`].
    pub file: usize,
    pub line: u32,
    pub column: u32,
}

/// Where an entry's heading and each of its condacts were written. The entries made from one set
/// of alternatives share places.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryLines {
    pub heading: SourceLine,
    pub condacts: Vec<SourceLine>,
}

/// Where everything was written. Each table is indexed as the database's own is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceMap {
    /// The main file, then those included. A built-in one has a name such as `<english>`.
    pub files: Vec<PathBuf>,
    pub locations: Vec<SourceLine>,
    pub objects: Vec<SourceLine>,
    pub messages: Vec<SourceLine>,
    pub system_messages: Vec<SourceLine>,
    /// By process, then by entry.
    pub entries: Vec<Vec<EntryLines>>,
}

impl SourceMap {
    pub fn entry(&self, process: usize, entry: usize) -> Option<SourceLine> {
        Some(self.entries.get(process)?.get(entry)?.heading)
    }

    pub fn condact(&self, process: usize, entry: usize, condact: usize) -> Option<SourceLine> {
        self.entries.get(process)?.get(entry)?.condacts.get(condact).copied()
    }

    pub fn path(&self, place: SourceLine) -> &Path {
        self.files.get(place.file).map_or(Path::new(""), PathBuf::as_path)
    }

    /// Whether one of [`Self::files`] is part of the compiler, and so not on the disk.
    pub fn is_built_in(path: &Path) -> bool {
        path.to_str().is_some_and(|name| name.starts_with('<') && name.ends_with('>'))
    }

    /// `game.paw:12`.
    pub fn describe(&self, place: SourceLine) -> String {
        format!("{}:{}", self.path(place).display(), place.line)
    }
}
