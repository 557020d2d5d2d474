//! The folder of what games have SAVEd. A file is named `NUMBER.GAME.FINGERPRINT.tap`, and is never
//! replaced by another save, so two processes need no lock. Numbers rise across all games.
//!
//! What else is known of the game that made them is in `owners/GAME.FINGERPRINT.json`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pawprint_database::State;
use pawprint_media::{Header, Tape};
use serde::{Deserialize, Serialize};

use crate::Store;

const FOLDER: &str = "saves";

/// The game that made a save.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    /// From the name of its file.
    pub name: String,
    /// Of its PAW database, or 0. It outlasts renaming, and tells apart the games on one tape.
    pub fingerprint: u32,
}

/// What tells the parts of one game from unrelated games. Stored, so the names must never change.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Facts {
    /// The hashes of the tapes or zips that it has been played from.
    pub files: BTreeSet<String>,
    pub objects: Option<usize>,
    pub locations: Option<usize>,
}

/// How close another save's game is to ours, closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    SameGame,
    SameName,
    /// As the parts of one game are named.
    SimilarName,
    Unrelated,
}

impl Owner {
    fn compare(&self, other: &Self) -> Match {
        let shared = iter::zip(self.name.chars(), other.name.chars()).take_while(|(a, b)| a == b);
        let same_name = self.name == other.name;
        if self.fingerprint == other.fingerprint && (self.fingerprint != 0 || same_name) {
            Match::SameGame
        } else if same_name {
            Match::SameName
        } else if shared.count() * 2 > self.name.chars().count() {
            Match::SimilarName
        } else {
            Match::Unrelated
        }
    }

    fn facts_path(&self) -> PathBuf {
        Path::new("owners").join(format!("{}.{:08x}.json", self.name, self.fingerprint))
    }

    /// A save from before these were kept has none.
    fn facts(&self, store: &dyn Store) -> Facts {
        let bytes = store.read(&self.facts_path()).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }
}

/// One SAVE.
#[derive(Clone)]
pub struct Save {
    pub path: PathBuf,
    pub blocks: Vec<Vec<u8>>,
    owner: Owner,
    closeness: Match,
}

impl Save {
    pub fn is_ours(&self) -> bool {
        self.closeness == Match::SameGame
    }

    /// Who saved it, in the player's words.
    pub fn whose(&self) -> String {
        match &*self.owner.name {
            "" => format!(
                "an unknown game, as {}",
                self.path.file_name().unwrap_or_default().display()
            ),
            name if self.closeness == Match::SameName => {
                format!("another part or version of {name}")
            }
            name => name.to_owned(),
        }
    }

    /// Whether it is a PAW position, and would answer a LOAD of this name, or of none.
    pub fn answers(&self, name: Option<[u8; 10]>) -> bool {
        self.position().is_some() && self.header().map(|header| header.name) == name
    }

    /// As the player typed it. Early games ask for none.
    pub fn name(&self) -> String {
        self.header().map(|header| display(&header.name).replace('"', "")).unwrap_or_default()
    }

    fn header(&self) -> Option<Header> {
        Header::parse(self.blocks.first()?)
    }

    fn position(&self) -> Option<State> {
        self.blocks.iter().find_map(|block| State::from_bytes(block.get(1..block.len() - 1)?))
    }
}

pub struct SavedPositions<'a> {
    store: &'a dyn Store,
    /// Each file, with its number and its owner.
    files: Vec<(PathBuf, u32, Owner)>,
}

impl<'a> SavedPositions<'a> {
    /// A tape that the user put in the folder counts as an old save of an unknown game.
    pub fn open(store: &'a dyn Store) -> Self {
        let file = |name: String| {
            let (stem, extension) = name.rsplit_once('.')?;
            let parse = || {
                let [number, name, fingerprint] =
                    stem.split('.').collect::<Vec<_>>().try_into().ok()?;
                let fingerprint = u32::from_str_radix(fingerprint, 16).ok()?;
                Some((number.parse().ok()?, Owner { name: name.into(), fingerprint }))
            };
            let (number, owner) = parse().unwrap_or_default();
            let is_tape = ["tap", "tzx", "pzx"].iter().any(|it| extension.eq_ignore_ascii_case(it));
            is_tape.then(|| (Path::new(FOLDER).join(&name), number, owner))
        };
        Self { files: store.list(FOLDER.as_ref()).into_iter().filter_map(file).collect(), store }
    }

    pub fn add(&self, owner: &Owner, mut facts: Facts, tap: &[u8]) -> Result<PathBuf> {
        let mut add = || {
            if owner.fingerprint != 0 {
                facts.files.extend(owner.facts(self.store).files);
                self.store.write(&owner.facts_path(), &serde_json::to_vec(&facts)?)?;
            }
            let mut number = self.files.iter().map(|file| u64::from(file.1)).max().unwrap_or(0);
            loop {
                number += 1;
                let name = format!("{number:04}.{}.{:08x}.tap", owner.name, owner.fingerprint);
                let path = Path::new(FOLDER).join(name);
                match self.store.create(&path, tap) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    outcome => return outcome.map(|()| path),
                }
            }
        };
        let failure = || format!("cannot keep the game's SAVE in {}", self.folder().display());
        add().with_context(failure)
    }

    /// Every save, the best last: the closest game's, and of those the newest.
    pub fn read(&self, us: &Owner) -> Vec<Save> {
        let mut files: Vec<_> = self.files.iter().collect();
        files.sort_by_key(|(path, number, owner)| {
            (Reverse(us.compare(owner)), number, Reverse(path))
        });
        let save = |(path, _, owner): &(PathBuf, u32, Owner)| {
            // A damaged file must not keep the others from loading, so it is taken as empty.
            let tape = self.store.read(path).ok().and_then(|bytes| Tape::read(&bytes).ok());
            let tape = tape.unwrap_or_default();
            let blocks =
                tape.data_blocks().filter(|it| !it.is_empty()).map(<[u8]>::to_vec).collect();
            Save { path: path.clone(), blocks, owner: owner.clone(), closeness: us.compare(owner) }
        };
        files.into_iter().map(save).collect()
    }

    /// Whether a game with these `facts` may be given a save unasked. PAW loads any position, and
    /// an unrelated game's would wreck it. Another program is trusted with what it asks for by name.
    pub fn suits(&self, save: &Save, facts: &Facts, is_name_wanted: bool) -> bool {
        let Some(locations) = facts.locations.filter(|_| !save.is_ours()) else {
            return save.closeness != Match::Unrelated || is_name_wanted && save.header().is_some();
        };
        let Some(position) = save.position() else {
            return is_name_wanted && save.header().is_some();
        };
        let theirs = save.owner.facts(self.store);
        let has_same_tables = position.object_count() == facts.objects
            && theirs.locations.is_none_or(|theirs| theirs == locations)
            && usize::from(position.location()) < locations;
        has_same_tables || !theirs.files.is_disjoint(&facts.files)
    }

    /// What to tell the player when a LOAD finds nothing.
    pub fn explain_absence(&self, name: Option<[u8; 10]>, us: &Owner) -> String {
        let wanted =
            name.map_or("that suits it".into(), |name| format!("called {}", display(&name)));
        let related = self.read(us).into_iter().filter(|save| save.closeness != Match::Unrelated);
        let names: BTreeSet<_> =
            related.filter_map(|it| Some(display(&it.header()?.name))).collect();
        let known = match Vec::from_iter(names).join(", ").as_str() {
            "" => String::new(),
            names => format!(" (it has {names})"),
        };
        format!(
            "the program is waiting for a tape, and {} has no save {wanted}{known}; \
             --tape supplies one, and BREAK gives up",
            self.folder().display()
        )
    }

    fn folder(&self) -> PathBuf {
        self.store.locate(FOLDER.as_ref())
    }
}

/// A name as the player types it: PAW pads it, and adds a `#`.
fn display(name: &[u8]) -> String {
    format!("\"{}\"", String::from_utf8_lossy(name).trim_end_matches('#').trim_end())
}
