//! A game's file, the machine that it has been loaded into, and its other parts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use pawprint_database::Origin;
use pawprint_driver::Driver;
use pawprint_inspect::Subject;
use pawprint_loader::{LoadError, Loaded, Options};
use pawprint_machine::Machine;
use pawprint_media::{Media, MediaError, Tape};
use serde::{Deserialize, Serialize};

use crate::saves::short_hash;

/// A zip with more is a collection, not a game in parts.
const MAX_ENTRIES_LISTED: usize = 200;

/// A game that is ready to be played.
#[derive(Clone)]
pub struct Game {
    pub machine: Machine,
    /// What the player should hear of, such as other games in the same file.
    pub notes: Vec<String>,
    /// The names and lines of a game that was built from source.
    pub origin: Option<Arc<Origin>>,
    /// Its saves go by what was loaded, not by its file, as do those of a game from a pipe.
    pub is_known_by_memory: bool,
    /// For source, a name that outlasts edits, such as its full path. It keeps its saves by that.
    pub lasting_name: Option<PathBuf>,
    pub(crate) path: PathBuf,
    bytes: Arc<[u8]>,
    options: Options,
}

/// One of the games on a tape or disk, or in a zip.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Part {
    #[serde(skip)]
    pub name: String,
    /// With `number`, what [`pawprint_loader::Options`] takes to load it.
    pub entry: Option<String>,
    pub number: Option<usize>,
}

impl Part {
    /// Each game on a tape or disk, or in each of a zip's files; none if there is only one.
    pub fn all_in(bytes: &[u8]) -> Vec<Self> {
        let entries = match pawprint_media::open(bytes, None) {
            Ok(opened) => [opened.entry]
                .into_iter()
                .chain(opened.other_entries.into_iter().map(Some))
                .collect(),
            Err(MediaError::SeveralGames { candidates }) => {
                candidates.into_iter().map(Some).collect()
            }
            Err(_) => Vec::new(),
        };
        let mut parts = Vec::new();
        for entry in entries.iter().take(MAX_ENTRIES_LISTED) {
            let names = match pawprint_media::open(bytes, entry.as_deref()).map(|it| it.media) {
                Ok(Media::Tape(tape)) => pawprint_loader::part_names(&tape),
                Ok(Media::Disk(disk)) => {
                    let databases = pawprint_database::Game::all_on_tape(&disk.to_tape());
                    databases.into_iter().map(|(name, _)| name).collect()
                }
                _ => Vec::new(),
            };
            let (file, entry) = (entry.clone().unwrap_or_default(), || entry.clone());
            if names.len() < 2 {
                parts.push(Self { name: file, entry: entry(), number: None });
                continue;
            }
            for (number, name) in (1..).zip(names) {
                let name = if entries.len() > 1 { format!("{file}: {name}") } else { name };
                parts.push(Self { name, entry: entry(), number: Some(number) });
            }
        }
        if parts.len() > 1 { parts } else { Vec::new() }
    }
}

impl Game {
    /// Loads a file of any kind, as [`pawprint_loader::load`] does. `path` names it in messages.
    pub fn load(path: &Path, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(pawprint_loader::load(bytes, options), path, bytes, options)
    }

    /// As [`Self::load`], but a tape is left about to play, to be watched by frame.
    pub fn begin(path: &Path, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(pawprint_loader::begin(bytes, options), path, bytes, options)
    }

    /// A machine that no file was loaded into.
    pub fn of_machine(name: &Path, machine: Machine) -> Self {
        let (notes, origin, lasting_name, bytes, options) = Default::default();
        Self {
            machine,
            notes,
            origin,
            lasting_name,
            is_known_by_memory: true,
            path: name.into(),
            bytes,
            options,
        }
    }

    fn new(
        loaded: Result<Loaded, LoadError>,
        path: &Path,
        bytes: &[u8],
        options: &Options,
    ) -> Result<Self> {
        let loaded = loaded.with_context(|| path.display().to_string())?;
        Ok(Self {
            notes: loaded.notes,
            origin: loaded.origin.map(Arc::new),
            is_known_by_memory: false,
            bytes: bytes.into(),
            options: options.clone(),
            ..Self::of_machine(path, loaded.machine)
        })
    }

    /// The games in its file, if there are several.
    pub fn parts(&self) -> Vec<Part> {
        Part::all_in(&self.bytes)
    }

    /// Tells its saves from those of any other game.
    pub fn id(&self) -> String {
        short_hash(&self.identity())
    }

    /// Without its name.
    pub(crate) fn part(&self) -> Part {
        Part { name: String::new(), entry: self.options.entry.clone(), number: self.options.part }
    }

    pub(crate) fn load_part(&self, part: &Part) -> Result<Self> {
        let mut options = self.options.clone();
        (options.entry, options.part) = (part.entry.clone(), part.number);
        options.real_tape = false;
        Self::load(&self.path, &self.bytes, &options)
    }

    /// The same for every part of one tape or zip.
    pub(crate) fn file_hash(&self) -> Option<String> {
        (!self.bytes.is_empty() && self.origin.is_none()).then(|| short_hash(&self.bytes))
    }

    /// What its saves belong to. Its hash is in the names of folders, so it must never change.
    fn identity(&self) -> Vec<u8> {
        let content = match self.is_known_by_memory {
            true => self.machine.banks().as_flattened(),
            false => &self.bytes,
        };
        let entry = self.options.entry.as_deref().unwrap_or_default();
        [content, entry.as_bytes(), self.options.part.unwrap_or(1).to_string().as_bytes()].concat()
    }
}

/// Reads a tape, alone or in a zip. `path` names it in messages.
pub fn read_tape(path: &Path, bytes: &[u8]) -> Result<Tape> {
    match pawprint_media::open(bytes, None).with_context(|| path.display().to_string())?.media {
        Media::Tape(tape) => Ok(tape),
        _ => bail!("{}: this is not a tape; the deck takes .tap, .tzx and .pzx", path.display()),
    }
}

/// The game that a driver is running, in the driver's letters.
pub(crate) fn subject_of(driver: &Driver) -> Result<Subject> {
    Ok(Subject::from_machine("", driver.machine())?.with_charmap(driver.charmap()))
}
