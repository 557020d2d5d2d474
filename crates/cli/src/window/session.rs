//! The running game: its machine, keyboard, picture, sound and files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pawprint_database::Charmap;
use pawprint_machine::{Audio, Deck, Machine, Signals, Video};

use super::input::Input;
use super::journal::Journal;
use super::keyboard::Keyboard;
use super::map_view::MapView;
use super::tapes::TapeList;
use crate::files;
use crate::saves::SaveTape;

/// More than it takes to rub out the longest line and type another.
const MOST_TYPING_FRAMES: usize = 5000;

/// Where a game came from, and where what is kept of it goes.
pub(crate) struct Home {
    pub title: String,
    /// What the game's screenshots are called.
    pub file_name: String,
    pub game_folder: PathBuf,
    pub data_folder: PathBuf,
}

pub(crate) struct Session {
    /// What the user says of the game's letters.
    pub charmap: Option<Charmap>,
    /// Whether to run ahead while the game prints or draws.
    pub is_instant: bool,
    machine: Machine,
    journal: Journal,
    home: Home,
    saves: SaveTape,
    keyboard: Keyboard,
    signals: Signals,
    video: Video,
    audio: Option<Audio>,
}

impl Session {
    pub fn new(mut machine: Machine, home: Home, mut saves: SaveTape, journal: Journal) -> Self {
        saves.attach(&mut machine);
        let (keyboard, signals, video) = Default::default();
        Self {
            charmap: None,
            is_instant: false,
            machine,
            journal,
            home,
            saves,
            keyboard,
            signals,
            video,
            audio: None,
        }
    }

    pub(super) fn title(&self) -> &str {
        &self.home.title
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.machine
    }

    pub(super) fn journal(&mut self) -> &mut Journal {
        &mut self.journal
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

    /// Whether the program is at something that the user does not care to watch: reading a tape's
    /// signal, printing, drawing or calculating.
    pub(super) fn should_hurry(&self) -> bool {
        let watcher = self.journal.watcher();
        let is_busy = watcher.is_printing_or_drawing() || watcher.is_calculating(&self.machine);
        self.machine.deck().is_playing() && self.machine.deck().is_instant()
            || self.is_instant && is_busy
    }

    /// Whether Up and Down step through earlier commands, and are not the program's.
    pub(super) fn can_recall(&self) -> bool {
        !self.keyboard.is_raw() && self.journal.watcher().is_reading_line()
    }

    /// Replaces the line being typed with an older (1) or newer (-1) command, by typing at speed.
    pub(super) fn recall(&mut self, back: isize) {
        self.finish_typing();
        let Some(typed) = self.journal.watcher().typed_line(&self.machine) else { return };
        let Some(line) = self.journal.recall.step(back, &typed).map(str::to_owned) else { return };
        let kept = typed.chars().zip(line.chars()).take_while(|(old, new)| old == new).count();
        typed.chars().skip(kept).for_each(|_| self.keyboard.rub_out());
        for letter in line.chars().skip(kept) {
            self.keyboard.handle(Input::Text(self.key_for(letter)), false);
        }
        self.finish_typing();
    }

    fn finish_typing(&mut self) {
        for _ in 0..MOST_TYPING_FRAMES {
            let watcher = self.journal.watcher();
            let is_echoed = !self.keyboard.is_typing() && watcher.wait().is_some();
            if is_echoed || !watcher.is_reading_line() {
                break;
            }
            self.skip_frame();
        }
    }

    /// Runs a frame that nobody sees or hears.
    pub(super) fn skip_frame(&mut self) {
        self.keyboard.drive(&mut self.machine);
        self.journal.run_frame(&mut self.machine, None);
    }

    /// Runs a frame for [`Self::pixels`] and [`Self::samples`].
    pub(super) fn show_frame(&mut self) {
        self.keyboard.drive(&mut self.machine);
        self.journal.run_frame(&mut self.machine, Some(&mut self.signals));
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

    /// Returns the name as it is listed.
    pub(super) fn save(&self, name: &str) -> Result<String> {
        self.journal.save(name, &self.machine)
    }

    pub(super) fn restore(&mut self, name: &str) -> Result<()> {
        self.journal.restore(name, &self.machine).map(|machine| self.go_to(machine))
    }

    /// Returns whether there was a turn to undo.
    pub(super) fn undo(&mut self) -> bool {
        self.journal.undo().map(|machine| self.go_to(machine)).is_some()
    }

    pub(super) fn redo(&mut self) -> bool {
        self.journal.redo().map(|machine| self.go_to(machine)).is_some()
    }

    /// The map, once there is a room on it.
    pub(super) fn map(&self) -> Option<MapView> {
        let (titles, ways, here) = self.journal.chart(&self.machine).into_parts();
        (!titles.is_empty()).then(|| MapView::new(titles, ways, here))
    }

    /// Writes the picture, without what is drawn over it, under the first free number.
    pub(super) fn screenshot(&self) -> Result<PathBuf> {
        let folder = self.home.data_folder.join("screenshots");
        let mut paths = (1..).map(|n| folder.join(format!("{}-{n:03}.png", self.home.file_name)));
        let path = paths.find(|path| !path.exists()).context("too many screenshots")?;
        files::keep(&path, &self.video.image().to_png())?;
        Ok(path)
    }

    fn go_to(&mut self, machine: Machine) {
        self.machine = machine;
        self.saves.attach(&mut self.machine);
        self.keyboard.clear();
        self.video.draw_still(&self.machine);
    }
}
