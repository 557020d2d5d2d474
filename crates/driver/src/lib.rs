//! A running PAW adventure as turns of text, learnt by watching the game's own interpreter.
//!
//! - A [`Driver`] owns a machine and plays it: send a line or a key, and get a [`Turn`] with the
//!   game's [`Output`] and what it now [`Wait`]s for. A clone is a saved game.
//! - A [`Watcher`] gives the same of a machine that someone else runs, and never changes it.
//! - A [`Narrator`] tells each output as a [`Story`], which is for people.
//! - A [`History`] keeps either for undo and redo.
//! - On request a driver gathers [`Coverage`], traces each [`Step`], and halts a turn at [`Stops`].
//!
//! ```no_run
//! use pawprint_driver::{Driver, Options};
//!
//! let loaded = pawprint_loader::load(&std::fs::read("game.tzx")?, &Default::default())?;
//! let (mut game, opening) = Driver::start(loaded.machine, &Options::default())?;
//! println!("{}", opening.output.text());
//! println!("{}", game.send_line("take the lamp")?.output.text());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The interpreter's routines are found by their code, so nothing here knows a particular game.
//! Text that BASIC or machine code prints through the ROM is caught too, with or without PAW.

mod basic;
mod coverage;
mod driver;
mod error;
mod history;
mod hooks;
mod listener;
mod options;
mod output;
mod rom;
mod screen;
mod trace;
mod turn;
mod watcher;

pub use basic::basic_listing;
pub use coverage::{CondactCoverage, Coverage};
pub use driver::{Bookmark, Driver, set_seed};
pub use error::{InputError, RunError, StartError};
pub use history::History;
pub use listener::Listener;
pub use options::Options;
pub use output::{Block, Narrator, Output, Passage, Run, Span, Story, Style};
pub use trace::{Chance, Change, Outcome, Step, Stopped, Stops};
pub use turn::{HangKind, Picture, Site, Turn, Wait};
pub use watcher::Watcher;
