//! What the terminal and the window both offer a player. Nothing here knows of either.
//!
//! - [`ComfortOptions`] are the command line's part.
//! - [`SavedGames`] keeps one game's named saves and autosaves; the quick save is the one named [`QUICK`].
//! - [`Visited`] is the map so far. It is cheap to clone, so keep one with each moment of undo.
//! - [`Transcript`] is the file of what was played.
//!
//! ```text
//! let mut saves = SavedGames::open(path, &game_options, &machine)?;
//! if let Some(restored) = options.begin(&mut saves, &machine, is_interactive)? { .. }
//! at each prompt for a command:  visited.arrive(&machine, &state);  history.push(..);
//!                                and, but for the first:  saves.autosave(&machine, &visited)?;
//! with each command:             visited.command(line);
//! ```
//!
//! A machine from a restore or an undo needs `SaveTape::attach` again.

mod chart;
mod position;
mod saved_games;
#[cfg(test)]
mod tests;
mod transcript;
mod visited;

use std::path::PathBuf;

use anyhow::Result;
use pawprint_machine::Machine;

use crate::note;
pub use chart::Chart;
pub use position::Restored;
pub use saved_games::{AUTOSAVE, QUICK, SavedGames};
pub use transcript::Transcript;
pub use visited::Visited;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Saving")]
pub struct ComfortOptions {
    /// Go on from the game's autosave, if it has one
    #[arg(long, conflicts_with = "restore")]
    pub resume: bool,

    /// Start from a named save
    #[arg(long, value_name = "NAME")]
    pub restore: Option<String>,

    /// Save after every turn even when commands come from a pipe
    #[arg(long, overrides_with = "no_autosave")]
    pub autosave: bool,

    /// Do not save after every turn
    #[arg(long)]
    pub no_autosave: bool,

    /// Add all that is played to a text file
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
}

impl ComfortOptions {
    /// Turns autosaving on if it is wanted, and gives the save to start from if one was asked for.
    /// Unless someone is at the keyboard, nothing is read or written unasked, so that runs repeat.
    pub fn begin(
        &self,
        saves: &mut SavedGames,
        machine: &Machine,
        is_interactive: bool,
    ) -> Result<Option<Restored>> {
        saves.set_autosaving(!self.no_autosave && (self.autosave || is_interactive));
        let name = match &self.restore {
            Some(name) => name,
            None if !self.resume => return Ok(None),
            None if saves.has(AUTOSAVE) => AUTOSAVE,
            None => {
                note("this game has no autosave yet, so it starts from the beginning");
                return Ok(None);
            }
        };
        saves.restore(name, machine).map(Some)
    }

    /// The transcript that was asked for.
    pub fn open_transcript(&self) -> Result<Option<Transcript>> {
        self.transcript.as_deref().map(Transcript::open).transpose()
    }
}
