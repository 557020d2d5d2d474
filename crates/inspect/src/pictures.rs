//! Pictures as images.

use pawprint_database::{PictureProblem, draw_picture};
use pawprint_media::Image;

use crate::Subject;

/// Pictures cover the top 22 rows of the screen.
const PICTURE_HEIGHT: usize = 176;

impl Subject {
    /// Whether a picture is shown on entering a location. Other drawings are only subroutines.
    pub fn has_picture(&self, location: u8) -> bool {
        self.database()
            .locations
            .get(usize::from(location))
            .is_some_and(crate::subject::has_picture)
    }

    /// A location's picture or subroutine, 256x176, and why it is unfinished if it is.
    /// `None` if the location has no drawing.
    pub fn picture(&self, location: u8) -> Option<(Image, Option<PictureProblem>)> {
        self.database().locations.get(usize::from(location))?.picture.commands.first()?;
        let drawing = draw_picture(self.database(), location, &self.rom_font);
        let mut image = Image::from_screen(&drawing.screen);
        image.height = PICTURE_HEIGHT;
        image.pixels.truncate(image.width * image.height);
        Some((image, drawing.problem))
    }
}
