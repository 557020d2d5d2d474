//! The database and live state of a PAW adventure, read from memory or tape without running it.

mod charmap;
mod condact;
pub mod flag;
mod model;
mod picture;
mod state;
mod text;

pub use charmap::{Charmap, CharmapError};
pub use condact::{Access, Condact, Op, Operand};
pub use model::{
    ANY_WORD, CARRIED, Database, Defaults, Entry, Exit, HERE, Language, Location, NO_WORD,
    NOT_CREATED, Object, Page, Picture, Process, Text, WORN, Word, WordKind,
};
pub use picture::{DrawAction, DrawCommand, Drawing, Pen, PictureProblem, draw_picture};
pub use state::State;
pub use text::{Keyword, Piece, pieces};
