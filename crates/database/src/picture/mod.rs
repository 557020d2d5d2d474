//! Pictures: the commands of a drawstring, and a renderer that gives the interpreter's screen
//! without running it.

mod canvas;
mod command;
mod fill;
mod render;

pub use command::{DrawAction, DrawCommand, Pen};
pub use render::draw_picture;

const SCREEN_SIZE: usize = 6912;

/// A picture, as far as it could be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// Pixels and attributes, laid out as in the Spectrum's memory.
    pub screen: [u8; SCREEN_SIZE],
    /// Why drawing stopped early.
    pub problem: Option<PictureProblem>,
}

/// Why a picture could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureProblem {
    #[error("it draws off the screen, which stops the game with an error")]
    OffScreen,
    #[error("it sets a colour to {value}, which stops the game with \"Invalid colour\"")]
    InvalidColour { value: u8 },
    #[error("its GOSUBs nest more than 10 deep, which stops the game with \"Limit reached\"")]
    TooDeep,
    #[error("it needs the picture of location {location}, which does not exist")]
    NoSuchLocation { location: u8 },
    #[error("the drawstring of location {location} is damaged")]
    Damaged { location: u8 },
    #[error("its TEXT asks for code {character} of set {font}, which is not a single character")]
    NotACharacter { character: u8, font: u8 },
    #[error("it goes on for far longer than any real picture")]
    TooLong,
}

/// The work that a picture may still do, in filled pixels. Ten levels of GOSUB could otherwise
/// make a few bytes draw for years.
struct Budget(usize);

impl Default for Budget {
    /// Enough to fill the whole screen forty times.
    fn default() -> Self {
        Self(40 * 256 * 176)
    }
}

impl Budget {
    fn spend(&mut self, work: usize) -> Result<(), PictureProblem> {
        self.0 = self.0.checked_sub(work).ok_or(PictureProblem::TooLong)?;
        Ok(())
    }
}
