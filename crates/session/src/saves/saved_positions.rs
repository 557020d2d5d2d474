//! The folder of saves. A file is named `NUMBER.GAME.FINGERPRINT.tap`, and is never replaced by
//! another save, so two processes need no lock. Numbers rise across all games.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pawprint_database::Glance;
use pawprint_media::{Header, Tape};

use crate::Store;

const FOLDER: &str = "saves";

/// The game that made a save.
#[derive(Debug, Default)]
pub struct Owner {
    /// From the name of its file.
    pub name: String,
    /// Of its PAW database, or 0. It outlasts renaming, and tells apart the games on one tape.
    pub fingerprint: u32,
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
}

struct Save {
    number: u32,
    owner: Owner,
    path: PathBuf,
}

impl Save {
    /// A tape that the user put in the folder counts as an old save of an unknown game.
    fn at(path: PathBuf) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        let parse = || {
            let [number, name, fingerprint] =
                path.file_stem()?.to_str()?.split('.').collect::<Vec<_>>().try_into().ok()?;
            let fingerprint = u32::from_str_radix(fingerprint, 16).ok()?;
            Some((number.parse().ok()?, Owner { name: name.into(), fingerprint }))
        };
        let (number, owner) = parse().unwrap_or_default();
        (extension == "tap" || extension == "tzx").then_some(Self { number, owner, path })
    }

    /// A damaged file must not keep the others from loading, so it is taken as empty.
    fn blocks(&self, store: &dyn Store) -> Vec<Vec<u8>> {
        let tape = store.read(&self.path).ok().and_then(|bytes| Tape::read(&bytes).ok());
        tape.unwrap_or_default().data_blocks().map(<[u8]>::to_vec).collect()
    }
}

/// Which saves a game may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    /// Those that are safe to load unseen.
    Suitable,
    /// Also any with a name, for when the player has typed one.
    AlsoNamed,
}

pub struct SavedPositions<'a> {
    store: &'a dyn Store,
    saves: Vec<Save>,
}

impl<'a> SavedPositions<'a> {
    pub fn open(store: &'a dyn Store) -> Self {
        let paths = store.list(FOLDER.as_ref()).into_iter().map(|it| Path::new(FOLDER).join(it));
        Self { saves: paths.filter_map(Save::at).collect(), store }
    }

    pub fn add(&self, owner: &Owner, tap: &[u8]) -> Result<PathBuf> {
        let mut number = self.saves.iter().map(|save| u64::from(save.number)).max().unwrap_or(0);
        let added = loop {
            number += 1;
            let name = format!("{number:04}.{}.{:08x}.tap", owner.name, owner.fingerprint);
            let path = Path::new(FOLDER).join(name);
            match self.store.create(&path, tap) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                outcome => break outcome.map(|()| path),
            }
        };
        added.with_context(|| format!("cannot keep the game's SAVE in {}", self.folder().display()))
    }

    fn folder(&self) -> PathBuf {
        self.store.locate(FOLDER.as_ref())
    }

    /// The saves on offer as one tape, the best last: the closest game's, and of those the newest.
    pub fn blocks(&self, offer: Offer, us: &Owner, game: Option<Glance>) -> Vec<Vec<u8>> {
        let (mut suitable, mut named) = (Vec::new(), Vec::new());
        for (closeness, save) in self.closest_first(us).into_iter().rev() {
            let blocks = save.blocks(self.store);
            let is_suitable = match game {
                _ if closeness == Match::SameGame => true,
                // An early PAW loads any block of the right size, and an unrelated game's would wreck it.
                Some(game) => blocks.iter().any(|block| game.fits(payload(block))),
                None => closeness != Match::Unrelated,
            };
            if is_suitable {
                suitable.extend(blocks);
            } else if offer == Offer::AlsoNamed && header_of(&blocks).is_some() {
                named.extend(blocks);
            }
        }
        named.extend(suitable);
        named
    }

    /// What to tell the player when a LOAD finds nothing.
    pub fn explain_absence(&self, name: Option<[u8; 10]>, us: &Owner) -> String {
        let wanted =
            name.map_or("that suits it".into(), |name| format!("called {}", display(&name)));
        let mut names: Vec<String> = self
            .closest_first(us)
            .into_iter()
            .filter(|(closeness, _)| *closeness != Match::Unrelated)
            .filter_map(|(_, save)| Some(display(&header_of(&save.blocks(self.store))?.name)))
            .collect();
        names.sort();
        names.dedup();
        let known = if names.is_empty() {
            String::new()
        } else {
            format!(" (it has {})", names.join(", "))
        };
        format!(
            "the program is waiting for a tape, and {} has no save {wanted}{known}; \
             --tape supplies one, and BREAK gives up",
            self.folder().display()
        )
    }

    fn closest_first(&self, us: &Owner) -> Vec<(Match, &Save)> {
        let mut saves: Vec<_> =
            self.saves.iter().map(|save| (us.compare(&save.owner), save)).collect();
        saves.sort_by_key(|&(closeness, save)| (closeness, Reverse(save.number), &save.path));
        saves
    }
}

fn header_of(blocks: &[Vec<u8>]) -> Option<Header> {
    Header::parse(blocks.first()?)
}

/// A block without its flag and checksum.
fn payload(block: &[u8]) -> &[u8] {
    if let [_, payload @ .., _] = block { payload } else { &[] }
}

/// A name as the player types it: PAW pads it, and adds a `#`.
fn display(name: &[u8]) -> String {
    format!("\"{}\"", String::from_utf8_lossy(name).trim_end_matches('#').trim_end())
}
