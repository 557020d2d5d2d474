//! One game's named saves and autosaves: `games/game-TITLE.HASH/save-NAME.szx` in the data folder.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use pawprint_inspect::Subject;
use pawprint_machine::Machine;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::position::{self, Restored};
use super::rebuilt::are_versions;
use super::{autosaves, name_for, short_hash};
use crate::Game;
use crate::map::{room_name, turns};
use crate::store::{self, Store};

/// The quick save, which is the one that an empty name means.
pub const QUICK: &str = "quick";
/// The latest turn. Those of earlier runs are `autosave-1` and so on.
pub const AUTOSAVE: &str = "autosave";

const GAMES: &str = "games";
const SOURCES: &str = "sources";
/// Keeps a name such as `con` from meaning a device on Windows.
const PREFIX: &str = "save-";
const SUFFIX: &str = ".szx";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b' ');
const MAX_FILE_NAME: usize = 255;

/// What a save tells of itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveInfo {
    pub name: String,
    /// Its blob in the store.
    pub file: PathBuf,
    pub date: Option<String>,
    pub room: Option<String>,
    pub turn: Option<u16>,
    pub is_damaged: bool,
}

/// All but its name.
impl fmt::Display for SaveInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn.map(|turn| format!("turn {turn}"));
        let damage = self.is_damaged.then(|| "damaged".to_owned());
        let known = [self.date.clone(), self.room.clone(), turn, damage].into_iter().flatten();
        f.write_str(&known.collect::<Vec<_>>().join(", "))
    }
}

pub(crate) struct SavedGames {
    pub(super) store: Arc<dyn Store>,
    pub(super) folder: PathBuf,
    /// For source, the blob that will lead to `folder` after an edit, until that has been written.
    link: Option<PathBuf>,
    /// This run's number, once it has autosaved.
    pub(super) run: Option<u32>,
    /// The autosave that this run last wrote or went on from, which it may replace.
    pub(super) own_autosave: Vec<u8>,
}

impl SavedGames {
    /// A game is known by its content; its name is only in the folder's for people to read.
    pub fn open(store: Arc<dyn Store>, game: &Game) -> Self {
        let (title, mark) = (format!("game-{}.", name_for(&game.path)), game.id());
        let mut folders = store.list(GAMES.as_ref());
        folders.sort();
        let link = game.lasting_name.as_ref().filter(|_| game.origin.is_some()).map(|name| {
            Path::new(SOURCES).join(short_hash(name.as_os_str().as_encoded_bytes()) + ".txt")
        });
        let at = |folder: &str| Self {
            store: store.clone(),
            folder: Path::new(GAMES).join(folder),
            link: link.clone(),
            run: None,
            own_autosave: Vec::new(),
        };
        let read_link = |link: &Path| store.read(link).unwrap_or_default();
        let of_earlier_build = || {
            game.origin.as_ref()?;
            let linked = link.as_deref().map(read_link).unwrap_or_default();
            if let Some(folder) = folders.iter().find(|it| it.as_bytes() == linked) {
                return Some(folder);
            }
            // With no link, it is the latest of this title and these rooms that is no other source's.
            let links = store.list(SOURCES.as_ref()).into_iter();
            let taken: Vec<_> =
                links.map(|name| read_link(&Path::new(SOURCES).join(name))).collect();
            let is_free = |folder: &&String| {
                folder.starts_with(&title) && !taken.iter().any(|it| it == folder.as_bytes())
            };
            let last_played = |folder: &String| {
                let saves = at(folder);
                let dated = |name: String| Some((store.date(&saves.path(&name).ok()?), name));
                let (date, name) = saves.names().into_iter().filter_map(dated).max()?;
                are_versions(&saves.restore(&name, &game.machine).ok()?.machine, &game.machine)
                    .then_some(date)
            };
            let dated =
                folders.iter().filter(is_free).filter_map(|it| Some((last_played(it)?, it)));
            dated.max().map(|(_, folder)| folder)
        };
        let known = folders.iter().find(|name| name.ends_with(&format!(".{mark}")));
        at(known.or_else(of_earlier_build).unwrap_or(&format!("{title}{mark}")))
    }

    /// Writes a save, in place of any of that name. Returns the name as it is listed.
    pub fn save(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        let name = tidy(name);
        ensure!(
            !autosaves::names().any(|taken| taken == name),
            "\"{name}\" is written automatically, so it would not last; choose another name"
        );
        self.write(&name, bytes)?;
        Ok(name)
    }

    /// Reads a save. The `present` machine lends it ROMs and tape.
    pub fn restore(&self, name: &str, present: &Machine) -> Result<Restored> {
        let name = tidy(name);
        if !self.has(&name) {
            match self.names().join(", ").as_str() {
                "" => bail!("this game has no saves yet"),
                names => bail!("this game has no save called \"{name}\"; it has: {names}"),
            }
        }
        let read = |name: &str| position::read(&self.read(name)?, present);
        let path = self.store.locate(&self.path(&name)?);
        read(&name).map_err(|error| {
            let mut earlier = autosaves::names().skip_while(|it| *it != name);
            let advice = earlier.find(|name| read(name).is_ok()).map(|good| {
                format!("; the good one before it is {good} ({})", self.describe(&good, present))
            });
            anyhow!("cannot restore {}: {error:#}{}", path.display(), advice.unwrap_or_default())
        })
    }

    /// Call when a save has been restored: play that goes on from the autosave may replace it.
    pub fn go_on_from(&mut self, name: &str) {
        if tidy(name) == AUTOSAVE {
            self.own_autosave = self.read(AUTOSAVE).unwrap_or_default();
        }
    }

    pub fn describe(&self, name: &str, present: &Machine) -> SaveInfo {
        let file = self.path(name).unwrap_or_default();
        let date = self.store.date(&file);
        let mut info = SaveInfo { name: name.to_owned(), file, date, ..SaveInfo::default() };
        let Ok(save) = self.read(name).and_then(|bytes| position::read(&bytes, present)) else {
            return SaveInfo { is_damaged: true, ..info };
        };
        if let Ok(subject) = Subject::from_machine("", &save.machine)
            && let Some(state) = &subject.game.state
        {
            info.turn = Some(turns(state));
            info.room = Some(room_name(&subject.room_names(), state));
        }
        info
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(&tidy(name)).is_ok_and(|path| self.store.contains(&path))
    }

    /// Every save's name, autosaves too, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let name = |file: String| {
            let escaped = file.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
            Some(tidy(&percent_decode_str(escaped).decode_utf8().ok()?))
        };
        let mut names: Vec<String> =
            self.store.list(&self.folder).into_iter().filter_map(name).collect();
        names.retain(|name| self.has(name));
        names.sort();
        names.dedup();
        names
    }

    /// Where the player finds them.
    pub fn locate(&self) -> PathBuf {
        self.store.locate(&self.folder)
    }

    /// Where a transcript goes if the player names no file.
    pub fn transcript_path(&self) -> PathBuf {
        self.folder.join("transcript.txt")
    }

    pub(super) fn read(&self, tidy_name: &str) -> Result<Vec<u8>> {
        store::read(&*self.store, &self.path(tidy_name)?)
    }

    pub(super) fn write(&mut self, tidy_name: &str, bytes: &[u8]) -> Result<()> {
        if let Some(link) = self.link.take() {
            let folder = self.folder.file_name().unwrap_or_default();
            store::write(&*self.store, &link, folder.as_encoded_bytes())?;
        }
        store::write(&*self.store, &self.path(tidy_name)?, bytes)
    }

    pub(super) fn path(&self, tidy_name: &str) -> Result<PathBuf> {
        let file = format!("{PREFIX}{}{SUFFIX}", utf8_percent_encode(tidy_name, ESCAPED));
        ensure!(file.len() <= MAX_FILE_NAME, "that name is too long for a save; use a shorter one");
        Ok(self.folder.join(file))
    }
}

/// Letter case, spacing and quotes around a name make no difference, on any file system.
fn tidy(name: &str) -> String {
    let name = name.to_lowercase().replace(char::is_control, " ");
    let name = name.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’\u{feff}".contains(c));
    if name.is_empty() {
        QUICK.into()
    } else {
        name.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
