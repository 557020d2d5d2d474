//! The database and live state of a PAW adventure, read from memory or tape without running it.
//!
//! - [`Game`] decodes a snapshot, a machine's banks or a tape. Damage gives [`Warning`]s beside
//!   all that could be read, and no input can cause a panic.
//! - [`Database`] is what the author wrote, as plain data; [`Op`] is the one table of condacts.
//! - What a condact means is written once: [`Condact::condition`] is what it tests,
//!   [`Condact::effects`] what it stores and [`Condact::changes`] all that it may alter.
//! - [`State`] is a game in progress or a saved position, and [`flag`] names its system flags.
//! - [`Score`] finds the flag in which a game keeps its score.
//! - [`Interpreter`] tells the version, and a [`Signature`] finds a place in its code.
//! - [`Glance`] answers a few questions about memory without decoding it.
//! - [`did_you_mean`] guesses the name behind a slip, for error messages.
//!
//! ```no_run
//! use pawprint_database::Game;
//! use pawprint_media::Snapshot;
//!
//! let game = Game::from_snapshot(&Snapshot::read(&std::fs::read("game.z80")?)?)?;
//! for condact in &game.database.processes[0].entries[0].condacts {
//!     println!("{condact}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod byte_set;
mod charmap;
mod condact;
mod condition;
mod decode;
mod descriptor;
mod effect;
mod error;
pub mod flag;
mod game;
mod glance;
mod interpreter;
#[doc(hidden)]
pub mod layout;
mod model;
mod origin;
mod picture;
mod score;
mod signature;
mod spelling;
mod state;
mod summary;
mod tape;
mod text;
#[doc(hidden)]
pub mod wrap;

pub use byte_set::ByteSet;
#[doc(hidden)]
pub use charmap::glyphs;
pub use charmap::{Charmap, CharmapError};
pub use condact::{Access, Condact, Op, Operand};
pub use condition::{Condition, Variable};
pub use descriptor::{Descriptor, Place};
pub use effect::{Changes, Effect, Target, Value};
pub use error::{DatabaseError, Part, System, Warning};
pub use game::Game;
pub use glance::Glance;
pub use interpreter::{Build, Interpreter};
pub use model::{
    ANY_WORD, CARRIED, Database, Defaults, Entry, Exit, HERE, Language, Location, NO_WORD,
    NOT_CREATED, Object, Page, Picture, Process, Text, WORN, Word, WordKind,
};
pub use origin::{EntryLines, Names, Origin, SourceLine, SourceMap};
pub use picture::{DrawAction, DrawCommand, Drawing, Pen, PictureProblem, draw_picture};
pub use score::Score;
pub use signature::{Code, Signature};
pub use spelling::did_you_mean;
pub use state::State;
pub use summary::system_message_summary;
pub use text::{Keyword, Piece, pieces};
