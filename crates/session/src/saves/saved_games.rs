//! One game's named saves and autosaves: `games/game-TITLE.HASH/save-NAME.szx` in the data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pawprint_machine::Machine;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::name_for;
use super::position::{self, Restored};
use crate::map::Visited;
use crate::store::{self, Store};

/// The quick save, which is the one that an empty name means.
pub const QUICK: &str = "quick";
/// The latest turn. Those of earlier sittings are `autosave-1` and so on.
pub const AUTOSAVE: &str = "autosave";
const EARLIER_AUTOSAVES: [&str; 3] = ["autosave-1", "autosave-2", "autosave-3"];

/// Keeps a name such as `con` from meaning a device on Windows.
const PREFIX: &str = "save-";
const SUFFIX: &str = ".szx";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b' ');
const MAX_FILE_NAME: usize = 255;

pub(crate) struct SavedGames {
    store: Arc<dyn Store>,
    folder: PathBuf,
    /// Whether the stored autosave is of the game being played, and so may be replaced.
    owns_autosave: bool,
}

impl SavedGames {
    /// A game is known by its `content`; `path` only gives a new folder a name that people can read.
    pub fn open(store: Arc<dyn Store>, path: &Path, content: &[u8]) -> Self {
        let games = Path::new("games");
        let mark = format!(".{:.12}", sha1_smol::Sha1::from(content).digest().to_string());
        let known = store.list(games).into_iter().filter(|name| name.ends_with(&mark)).min();
        let folder = games.join(known.unwrap_or_else(|| format!("game-{}{mark}", name_for(path))));
        Self { store, folder, owns_autosave: false }
    }

    /// Writes a save, in place of any of that name. Returns the name as it is listed.
    pub fn save(&self, name: &str, machine: &Machine, visited: &Visited) -> Result<String> {
        let name = tidy(name);
        ensure!(
            name != AUTOSAVE && !EARLIER_AUTOSAVES.contains(&name.as_str()),
            "\"{name}\" is written automatically, so it would not last; choose another name"
        );
        self.write(&name, &position::write(machine, visited)?)?;
        Ok(name)
    }

    /// Reads a save. The `present` machine lends it ROMs and tape.
    pub fn restore(&mut self, name: &str, present: &Machine) -> Result<Restored> {
        let name = tidy(name);
        if !self.has(&name) {
            match self.names().join(", ").as_str() {
                "" => bail!("this game has no saves yet"),
                names => bail!("this game has no save called \"{name}\"; it has: {names}"),
            }
        }
        let path = self.store.locate(&self.path(&name)?);
        let restored = position::read(&self.read(&name)?, present)
            .with_context(|| format!("cannot restore {}", path.display()))?;
        self.owns_autosave |= name == AUTOSAVE;
        Ok(restored)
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

    /// Call after each turn, undo or restore, but not before the player has done anything.
    pub fn autosave(&mut self, machine: &Machine, visited: &Visited) -> Result<()> {
        if !self.owns_autosave && self.has(AUTOSAVE) {
            self.set_autosave_aside()?;
        }
        self.owns_autosave = true;
        self.write(AUTOSAVE, &position::write(machine, visited)?)
    }

    /// Where a transcript goes if the player names no file.
    pub fn transcript_path(&self) -> PathBuf {
        self.folder.join("transcript.txt")
    }

    /// Copies and does not rename, so that there is no moment at which a name has no save.
    fn set_autosave_aside(&self) -> Result<()> {
        let names: Vec<&str> = [AUTOSAVE].into_iter().chain(EARLIER_AUTOSAVES).collect();
        for pair in names.windows(2).rev().filter(|pair| self.has(pair[0])) {
            self.write(pair[1], &self.read(pair[0])?)?;
        }
        Ok(())
    }

    fn read(&self, tidy_name: &str) -> Result<Vec<u8>> {
        store::read(&*self.store, &self.path(tidy_name)?)
    }

    fn write(&self, tidy_name: &str, bytes: &[u8]) -> Result<()> {
        store::write(&*self.store, &self.path(tidy_name)?, bytes)
    }

    fn path(&self, tidy_name: &str) -> Result<PathBuf> {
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
