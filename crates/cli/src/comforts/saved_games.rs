//! One game's named saves and autosaves: `games/game-TITLE.HASH/save-NAME.szx` in the data folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pawprint_machine::Machine;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Restored, Visited, position};
use crate::files;
use crate::game::GameOptions;
use crate::saves::name_for;

/// The window's quick save, and the save that an empty name means.
pub const QUICK: &str = "quick";
/// The latest turn. Those of earlier sittings are `autosave-1` and so on.
pub const AUTOSAVE: &str = "autosave";
const EARLIER_AUTOSAVES: [&str; 3] = ["autosave-1", "autosave-2", "autosave-3"];

/// Keeps a name such as `con` from meaning a device on Windows.
const PREFIX: &str = "save-";
const SUFFIX: &str = ".szx";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b' ');
const MAX_FILE_NAME: usize = 255;

pub struct SavedGames {
    /// Made when first written to.
    folder: PathBuf,
    is_autosaving: bool,
    /// Whether the autosave on disk is of the game being played, and so may be replaced.
    owns_autosave: bool,
}

impl SavedGames {
    /// The saves of the game that `options` loaded from `path` into `machine`.
    pub fn open(path: &Path, options: &GameOptions, machine: &Machine) -> Result<Self> {
        // A pipe cannot be read twice, and the bare Spectrum has no file.
        let mut content = match path.is_file() {
            true => files::read(path)?,
            false => machine.banks().concat(),
        };
        content.extend(options.entry.as_deref().unwrap_or_default().as_bytes());
        content.extend(options.part.map_or(1, usize::from).to_string().as_bytes());
        Ok(Self::within(&files::data_folder()?, path, &content))
    }

    /// A game is known by its `content`; `path` only gives a new folder a name that people can read.
    pub fn within(data_folder: &Path, path: &Path, content: &[u8]) -> Self {
        let games = data_folder.join("games");
        let mark = format!(".{:.12}", sha1_smol::Sha1::from(content).digest().to_string());
        let known = file_names(&games).filter(|name| name.ends_with(&mark)).min();
        let folder = games.join(known.unwrap_or_else(|| format!("game-{}{mark}", name_for(path))));
        Self { folder, is_autosaving: false, owns_autosave: false }
    }

    /// Writes a save, in place of any of that name. Returns the name as it is listed.
    pub fn save(&self, name: &str, machine: &Machine, visited: &Visited) -> Result<String> {
        let name = tidy(name);
        ensure!(
            name != AUTOSAVE && !EARLIER_AUTOSAVES.contains(&name.as_str()),
            "\"{name}\" is written automatically, so it would not last; choose another name"
        );
        files::keep(&self.path(&name)?, &position::write(machine, visited)?)?;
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
        let path = self.path(&name)?;
        let restored = position::read(&files::read(&path)?, present)
            .with_context(|| format!("cannot restore {}", path.display()))?;
        self.owns_autosave |= name == AUTOSAVE;
        Ok(restored)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(&tidy(name)).is_ok_and(|path| path.is_file())
    }

    /// Every save's name, autosaves too, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let name = |file: String| {
            let escaped = file.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
            Some(tidy(&percent_decode_str(escaped).decode_utf8().ok()?))
        };
        let mut names: Vec<String> = file_names(&self.folder).filter_map(name).collect();
        names.retain(|name| self.has(name));
        names.sort();
        names.dedup();
        names
    }

    pub fn set_autosaving(&mut self, is_autosaving: bool) {
        self.is_autosaving = is_autosaving;
    }

    /// Call after each turn, undo or restore, but not before the player has done anything. It does
    /// nothing unless autosaving is on. A failure turns that off, so it is reported only once.
    pub fn autosave(&mut self, machine: &Machine, visited: &Visited) -> Result<()> {
        if !self.is_autosaving {
            return Ok(());
        }
        let mut write = || {
            if !self.owns_autosave && self.has(AUTOSAVE) {
                self.set_autosave_aside()?;
            }
            self.owns_autosave = true;
            files::keep(&self.path(AUTOSAVE)?, &position::write(machine, visited)?)
        };
        let outcome = write();
        self.is_autosaving = outcome.is_ok();
        outcome.context("autosave is now off")
    }

    /// Where a transcript goes if the player names no file.
    pub fn transcript_path(&self) -> PathBuf {
        self.folder.join("transcript.txt")
    }

    /// Copies and does not rename, so that there is no moment at which a name has no save.
    fn set_autosave_aside(&self) -> Result<()> {
        let names: Vec<&str> = [AUTOSAVE].into_iter().chain(EARLIER_AUTOSAVES).collect();
        for pair in names.windows(2).rev().filter(|pair| self.has(pair[0])) {
            files::write(&self.path(pair[1])?, &files::read(&self.path(pair[0])?)?)?;
        }
        Ok(())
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

fn file_names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}
