//! The running game: its machine, keyboard, picture, sound and files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pawprint_database::Charmap;
use pawprint_machine::{Audio, Deck, Machine, Signals, Video};
use pawprint_media::{Snapshot, SnapshotFormat};

use super::keyboard::Keyboard;
use super::tapes::TapeList;
use crate::files;
use crate::saves::SaveTape;

/// Where a game came from, and where what is kept of it goes.
pub(crate) struct Home {
    pub title: String,
    /// What the game's quick save and screenshots are called.
    pub file_name: String,
    pub game_folder: PathBuf,
    pub data_folder: PathBuf,
}

pub(crate) struct Session {
    /// What the user says of the game's letters.
    pub charmap: Option<Charmap>,
    machine: Machine,
    home: Home,
    saves: SaveTape,
    keyboard: Keyboard,
    signals: Signals,
    video: Video,
    audio: Option<Audio>,
}

impl Session {
    pub fn new(mut machine: Machine, home: Home, mut saves: SaveTape) -> Self {
        saves.attach(&mut machine);
        let (keyboard, signals, video) = Default::default();
        Self { charmap: None, machine, home, saves, keyboard, signals, video, audio: None }
    }

    pub(super) fn title(&self) -> &str {
        &self.home.title
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.machine
    }

    pub(super) fn deck(&mut self) -> &mut Deck {
        self.machine.deck_mut()
    }

    pub(super) fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.keyboard
    }

    /// The character to type for one of the host's, such as the game's own code for ñ. The game
    /// is looked at each time, since it may have been loading when the window opened.
    pub(super) fn key_for(&self, typed: char) -> char {
        if typed.is_ascii() {
            return typed;
        }
        let charmap = pawprint_loader::charmap(&self.machine, self.charmap.as_ref());
        charmap.and_then(|charmap| charmap.key(typed)).unwrap_or(typed)
    }

    /// Until this is called, no sound is made.
    pub(super) fn listen(&mut self, sample_rate: u32) {
        self.audio = Some(Audio::new(sample_rate));
    }

    /// Whether the program is reading a signal that the user did not ask to watch.
    pub(super) fn waits_for_tape(&self) -> bool {
        self.machine.deck().is_playing() && self.machine.deck().is_instant()
    }

    /// Runs a frame that nobody sees or hears.
    pub(super) fn skip_frame(&mut self) {
        self.keyboard.drive(&mut self.machine);
        self.machine.run_frame();
    }

    /// Runs a frame for [`Self::pixels`] and [`Self::samples`].
    pub(super) fn show_frame(&mut self) {
        self.keyboard.drive(&mut self.machine);
        self.machine.record_frame(&mut self.signals);
        self.video.draw(&self.machine, &self.signals);
    }

    pub(super) fn pixels(&self) -> &[u8] {
        self.video.pixels()
    }

    /// The sound of the frame just shown. Ask once.
    pub(super) fn samples(&mut self) -> &[i16] {
        self.audio.as_mut().map_or(&[], |audio| audio.render(&self.machine, &self.signals))
    }

    /// Writes what the program has just SAVEd, and returns the file if there was anything.
    pub(super) fn store_saves(&mut self) -> Result<Option<PathBuf>> {
        self.saves.store_new(&mut self.machine)
    }

    pub(super) fn tape_list(&self) -> TapeList {
        let folders = [
            ("Beside the game", self.home.game_folder.clone()),
            ("Saves", self.home.data_folder.join("saves")),
            ("In the data folder", self.home.data_folder.clone()),
        ];
        TapeList::new(self.machine.deck(), &folders)
    }

    pub(super) fn quick_save(&self) -> Result<()> {
        keep(&self.quick_save_path(), &self.machine.snapshot().write(SnapshotFormat::Szx)?)
    }

    /// Returns whether there was a quick save to load.
    pub(super) fn quick_load(&mut self) -> Result<bool> {
        let path = self.quick_save_path();
        if !path.exists() {
            return Ok(false);
        }
        let snapshot = Snapshot::read(&files::read(&path)?);
        self.restore(&snapshot.with_context(|| path.display().to_string())?);
        Ok(true)
    }

    /// Writes the picture, without what is drawn over it, under the first free number.
    pub(super) fn screenshot(&self) -> Result<PathBuf> {
        let folder = self.home.data_folder.join("screenshots");
        let mut paths = (1..).map(|n| folder.join(format!("{}-{n:03}.png", self.home.file_name)));
        let path = paths.find(|path| !path.exists()).context("too many screenshots")?;
        keep(&path, &self.video.image().to_png())?;
        Ok(path)
    }

    /// Goes to another moment of the game. The ROMs, the tape and the saves are no part of that.
    fn restore(&mut self, snapshot: &Snapshot) {
        let old = std::mem::replace(&mut self.machine, Machine::from_snapshot(snapshot));
        self.machine.set_roms(old.roms().clone());
        self.deck().set_instant(old.deck().is_instant());
        if let Some(tape) = old.deck().tape() {
            self.deck().insert(tape.clone());
            self.deck().seek(old.deck().position());
        }
        self.saves.attach(&mut self.machine);
        self.keyboard.clear();
        self.video.draw_still(&self.machine);
    }

    fn quick_save_path(&self) -> PathBuf {
        self.home.data_folder.join("quick").join(format!("{}.szx", self.home.file_name))
    }
}

fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = files::folder_of(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    files::write(path, bytes)
}
