//! The tape deck, which works its own buttons.
//!
//! `traps` stands in for the ROM's block routines, `search` winds to what a LOAD wants, and
//! `motor` plays the signal for as long as `probe` finds a program listening to it.

mod motor;
mod probe;
mod saves;
mod search;
mod traps;

use std::sync::Arc;

use pawprint_media::{Cursor, Tape};

use motor::Motor;
pub(crate) use motor::end_frame;
use saves::Saves;
pub(crate) use traps::{TRAPS, spring};

/// The inserted tape, and the player's tape of saves. Clones share both.
///
/// A tape moves only while a program reads it. Blocks are numbered as in [`Tape::data_blocks`].
#[derive(Clone, Default, PartialEq)]
pub struct Deck {
    tape: Option<Arc<Tape>>,
    cursor: Cursor,
    motor: Motor,
    saves: Saves,
    is_real_speed: bool,
    blocks_read: u64,
    last_activity: Option<TapeActivity>,
    /// The frame in which the ROM last asked for a block that is nowhere to be found.
    starved_in: Option<u64>,
    /// The name, if any, that it asked for.
    wanted_name: Option<[u8; 10]>,
    /// The frame in which a LOAD was last answered out of order.
    wound_in: Option<u64>,
}

/// When and how a program last took something from the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeActivity {
    /// In T-states, as [`Machine::elapsed`](crate::Machine::elapsed) counts them.
    pub at: u64,
    /// Whether a block was loaded in an instant, and not heard as a signal.
    pub by_trap: bool,
}

impl Deck {
    /// Puts in a tape, wound to its start.
    pub fn insert(&mut self, tape: impl Into<Arc<Tape>>) {
        self.tape = Some(tape.into());
        self.rewind();
    }

    pub fn eject(&mut self) {
        self.tape = None;
        self.rewind();
    }

    pub fn tape(&self) -> Option<&Tape> {
        self.tape.as_deref()
    }

    pub fn rewind(&mut self) {
        self.seek(0);
    }

    /// Winds to just before a block. What is there then comes before any save made so far.
    pub fn seek(&mut self, block: usize) {
        self.wind(self.tape().map(|tape| tape.cursor_before(block)).unwrap_or_default());
        self.saves.yield_to_tape();
        self.starved_in = None;
    }

    fn wind(&mut self, cursor: Cursor) {
        self.cursor = cursor;
        self.motor = Motor::default();
    }

    /// The number of the block that is playing or comes next.
    pub fn position(&self) -> usize {
        self.tape().map_or(0, |tape| tape.blocks_before(self.cursor))
    }

    /// Whether there is no tape, or nothing more on it.
    pub fn at_end(&self) -> bool {
        self.tape().is_none_or(|tape| tape.is_played_out(self.cursor))
    }

    /// Whether the tape's ROM-speed blocks load in an instant, as by default, or as a signal.
    /// Saving, and loading from the tape of saves, are always instant.
    pub fn set_instant(&mut self, instant: bool) {
        self.is_real_speed = !instant;
    }

    pub fn is_instant(&self) -> bool {
        !self.is_real_speed
    }

    /// Whether a program is listening to the signal.
    pub fn is_playing(&self) -> bool {
        self.motor.is_running()
    }

    /// Whether the ROM is waiting for a block that is on neither tape. It goes on waiting until
    /// one is inserted or BREAK is pressed.
    pub fn is_starved(&self) -> bool {
        self.starved_in.is_some()
    }

    /// The name of the file that a starved LOAD is waiting for, if it gave one.
    pub fn wanted_name(&self) -> Option<[u8; 10]> {
        self.wanted_name.filter(|_| self.is_starved())
    }

    /// How many blocks have been loaded or played through, from either tape.
    pub fn blocks_read(&self) -> u64 {
        self.blocks_read
    }

    pub fn last_activity(&self) -> Option<TapeActivity> {
        self.last_activity
    }

    /// Replaces the tape of saves: whole blocks, oldest first. New saves are added to it.
    pub fn set_saves(&mut self, blocks: impl IntoIterator<Item = Vec<u8>>) {
        self.saves = Saves::new(blocks);
        self.starved_in = None;
    }

    /// The block last loaded, if it came from the tape of saves.
    pub fn last_save_loaded(&self) -> Option<&[u8]> {
        Some(&self.saves.blocks()[self.saves.last_loaded?])
    }

    /// The blocks saved since the last call. They stay on the tape of saves.
    pub fn take_saved(&mut self) -> Vec<Vec<u8>> {
        self.saves.take_new()
    }
}

impl std::fmt::Debug for Deck {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Deck")
            .field("position", &self.position())
            .field("motor", &self.motor)
            .field("is_starved", &self.is_starved())
            .finish_non_exhaustive()
    }
}
