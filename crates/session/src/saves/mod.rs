//! Saves of both kinds: pawprint's, of the whole machine, and the game's own, on tape.

mod autosaves;
pub(crate) mod position;
pub(crate) mod rebuilt;
mod save_tape;
mod saved_games;
mod saved_positions;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use save_tape::{SaveTape, TapeEvent, Unrelated};
pub(crate) use saved_games::SavedGames;
pub use saved_games::{AUTOSAVE, QUICK, SaveInfo};

const MAX_NAME_LENGTH: usize = 48;

/// A game's file name, as it can be part of another on any system.
pub(crate) fn name_for(game: &Path) -> String {
    let stem = game.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME_LENGTH).collect();
    if name.is_empty() { "spectrum".into() } else { name }
}

/// It is in the names of folders, so it must never change.
pub(crate) fn short_hash(bytes: &[u8]) -> String {
    format!("{:.12}", sha1_smol::Sha1::from(bytes).digest().to_string())
}
