//! What it is to play a game: undo, saves, the transcript, the map so far, hints and recording.
//!
//! Load a [`Game`], and start a [`Session`] on it. Each input gets a [`Reply`]. A line that starts
//! with a slash is one of the [player's commands](commands), and any other is the game's.
//!
//! The [`Pace`] says how the game runs. *By turn*, [`Session::line`] runs it to its next wait. *By
//! frame*, the caller gives [`KeyEvent`]s, calls [`Session::run_frame`] fifty times a second, and
//! shows the picture. Both keep the same journal, and the pace can change at any moment.
//!
//! A hint can take seconds. A front end that must stay alive meanwhile sets
//! [`Options::hands_over_searches`], and runs the [`Search`] on a thread or in slices.
//!
//! There are no files here, no clock and no terminal. What must last goes to a [`Store`].
//!
//! ```
//! use pawprint_session::{Game, Options, Session};
//!
//! let source = b"#include <english>\nLOCATION hall { \"A hall.\"; }";
//! let game = Game::load("hall.paw".as_ref(), source, &Default::default())?;
//! let (mut session, opening) = Session::start(game, Options::default())?;
//! assert_eq!(opening.turn.unwrap().output.text(), "A hall.");
//! session.line("jump")?;
//! assert_eq!(session.line("/undo")?.notes, ["Back one turn."]);
//! # Ok::<(), pawprint_session::Error>(())
//! ```

mod command_history;
pub mod commands;
mod completion;
mod game;
mod hints;
mod keyboard;
mod map;
mod options;
mod recording;
mod reply;
mod saves;
mod session;
mod store;
mod transcript;

/// Its chain of causes, as `{:#}` prints it, is written for the player.
pub use anyhow::Error;
pub use completion::Completer;
pub use game::{Game, Part, read_tape};
pub use hints::{RunningSearch, Search};
pub use keyboard::{HostKey, KeyEvent};
pub use map::{MapRoom, PlayerMap};
pub use options::{Options, Pace, Start};
pub use recording::relative_name;
pub use reply::{Listing, Reply, question};
pub use saves::{AUTOSAVE, QUICK, SaveInfo, SaveTape, TapeEvent, Unrelated};
pub use session::{Session, picture_image};
pub use store::{MemoryStore, Store};
