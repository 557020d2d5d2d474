//! Where a game came from, and where the window keeps what it makes of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use pawprint_machine::{Deck, Video};
use pawprint_session::Store;

use super::tapes::TapeList;
use crate::files;

pub(crate) struct Home {
    /// The game's file name, without its extension.
    pub(super) name: String,
    game_folder: PathBuf,
    data: Arc<dyn Store>,
}

impl Home {
    pub fn new(game: &Path, data: Arc<dyn Store>) -> Self {
        let name = game.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, game_folder: files::folder_of(game).to_owned(), data }
    }

    pub(super) fn tape_list(&self, deck: &Deck) -> TapeList {
        let folders = [
            ("Beside the game", self.game_folder.clone()),
            ("Saves", self.data.locate("saves".as_ref())),
            ("In the data folder", self.data.locate(".".as_ref())),
        ];
        TapeList::new(deck, &folders)
    }

    /// Writes the picture under the first free number.
    pub(super) fn screenshot(&self, video: &Video) -> Result<PathBuf> {
        let name = |n| PathBuf::from(format!("screenshots/{:.50}-{n:03}.png", self.name));
        let name = (1..).map(name).find(|name| !self.data.contains(name)).unwrap_or_default();
        let path = self.data.locate(&name);
        let written = self.data.write(&name, &video.image().to_png());
        written.with_context(|| format!("cannot write {}", path.display())).map(|()| path)
    }
}
