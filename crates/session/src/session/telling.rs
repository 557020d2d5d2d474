//! What the player is told besides the game's words: the room's name, the status and the pictures.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use pawprint_database::Database;
use pawprint_driver::{Narrator, Output, Passage, Picture, Story};
use pawprint_media::Image;

use super::Session;
use crate::game::subject_of;
use crate::map::{room_name, turns};
use crate::saves::name_for;
use crate::{Reply, store};

/// What has been told so far. It goes back with an undo.
#[derive(Clone, Default)]
pub(super) struct Told {
    narrator: Narrator,
    status: Vec<String>,
    picture: Option<Picture>,
    /// The game has offered another go since it last asked for a command.
    pub has_ended: bool,
    /// The run-time errors since the game last asked for a command.
    pub errors: Vec<pawprint_driver::RunError>,
}

/// The names of one database's rooms, worked out when first wanted.
#[derive(Default)]
pub(super) struct RoomNames(Option<Arc<Database>>, OnceLock<Vec<String>>);

/// The part of the screen that a picture takes up, unless that is blank.
pub fn picture_image(picture: &Picture) -> Option<Image> {
    let mut image = Image::from_screen(&picture.screen);
    image.height = image.height.min(usize::from(picture.rows.max(1)) * 8);
    image.pixels.truncate(image.width * image.height);
    // Bright black is black.
    let colour = |pixel: u8| if pixel == 8 { 0 } else { pixel };
    // A game leaves room for its text in the colour that the picture ends with.
    let background = colour(*image.pixels.last()?);
    let rows = image.pixels.iter().rposition(|&it| colour(it) != background)? / image.width + 1;
    image.height = image.height.min(rows.next_multiple_of(8));
    image.pixels.truncate(image.width * image.height);
    Some(image)
}

impl Session {
    pub(super) fn tell(&mut self, output: &Output) -> Story {
        if self.room_names.0.as_ref().map(Arc::as_ptr) != self.driver.database().map(Arc::as_ptr) {
            self.room_names = RoomNames(self.driver.database().cloned(), OnceLock::new());
        }
        let mut story = self.told.narrator.tell(output);
        story.passages.retain(|passage| match passage {
            Passage::Picture { picture, .. } => picture_image(picture)
                .inspect(|_| self.told.picture = Some(picture.clone()))
                .is_some(),
            _ => true,
        });
        self.told.status.clone_from(&story.status);
        story
    }

    /// The name of the player's room, as the map has it, while a PAW game runs.
    pub fn room(&self) -> Option<String> {
        let work_out = || subject_of(&self.driver).map(|it| it.room_names()).unwrap_or_default();
        let state = self.driver.state()?;
        // An undo may have gone back to another part.
        Some(match self.room_names.0.as_ref() == self.driver.database() {
            true => room_name(self.room_names.1.get_or_init(work_out), &state),
            false => room_name(&work_out(), &state),
        })
    }

    /// The fields of the game's status bar or, if it has none, its room, score and turns.
    pub fn status(&self) -> Vec<String> {
        let bar = &self.told.status;
        // A title page is no room.
        match self.driver.state().filter(|_| self.visited.here().is_some()) {
            Some(state) if bar.is_empty() => {
                let score = state.flags[usize::from(pawprint_database::flag::SCORE)];
                let counts = [format!("Score {score}"), format!("Turns {}", turns(&state))];
                self.room().into_iter().chain(counts).collect()
            }
            // Bare figures do not say where the player is.
            Some(_) if !bar.concat().contains(char::is_alphabetic) => {
                self.room().into_iter().chain(bar.iter().cloned()).collect()
            }
            _ => bar.clone(),
        }
    }

    /// The latest picture that the game has drawn.
    pub fn picture(&self) -> Option<Image> {
        picture_image(self.told.picture.as_ref()?)
    }

    pub(super) fn write_picture(&self, file: Option<&Path>) -> Result<Reply> {
        let is_png =
            |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        if let Some(file) = file.filter(|file| !is_png(file)) {
            bail!("{}: the name must end in .png", file.display());
        }
        let png = self.picture().context("the game has drawn no picture yet")?.to_png();
        let name = |n| PathBuf::from(format!("pictures/{}-{n:03}.png", name_for(&self.game.path)));
        let (store, name) = match file {
            Some(file) => (&*self.options.files, file.to_owned()),
            None => {
                let data = &*self.options.data;
                (data, (1..).map(name).find(|name| !data.contains(name)).unwrap_or_default())
            }
        };
        store::write(store, &name, &png)?;
        Ok(Reply::note(format!("The picture is in {}.", store.locate(&name).display())))
    }
}
