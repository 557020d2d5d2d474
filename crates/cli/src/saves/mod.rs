//! The player's saved positions, which stand in for a blank tape.
//!
//! Each SAVE becomes a .tap of its own in the data folder. The deck is lent those that suit the
//! running game, and picks from them when the game LOADs.

mod shelf;

use std::path::{Path, PathBuf};

use anyhow::Result;
use pawprint_database::Glance;
use pawprint_machine::Machine;
use pawprint_media::Tape;

use crate::{files, note};
pub use shelf::name_for;
use shelf::{Offer, Owner, Shelf};

/// Blocks written closer together than this are one save. The ROM waits 50 frames after a header.
const FRAMES_BETWEEN_SAVES: u32 = 150;

/// How long a LOAD must find nothing before the player is told.
const FRAMES_BEFORE_NOTE: u32 = 10;

/// Keeps what a program SAVEs, and answers its LOADs.
pub struct SaveTape {
    game: String,
    /// Whether saves on disk reach the deck.
    lends: bool,
    /// Every block saved in this run.
    blocks: Vec<Vec<u8>>,
    /// The save that more blocks may yet join: its file, and its first block in `blocks`.
    current: Option<(PathBuf, usize)>,
    frames_since_block: u32,
    /// The game for which the deck's saves were chosen.
    offered_to: Option<u32>,
    /// For how many frames a LOAD has found nothing.
    starved_frames: u32,
}

impl SaveTape {
    /// The saves of the game in this file. Nothing is read or written until it uses the tape.
    pub fn open(game: &Path) -> Self {
        Self {
            game: name_for(game),
            lends: true,
            blocks: Vec::new(),
            current: None,
            frames_since_block: 0,
            offered_to: None,
            starved_frames: 0,
        }
    }

    /// As [`Self::open`], but a LOAD finds only what the machine itself has saved.
    pub fn blank(game: &Path) -> Self {
        Self { lends: false, ..Self::open(game) }
    }

    /// Lends the saves to a machine. Call it before the first frame, and if the machine is replaced.
    pub fn attach(&mut self, machine: &mut Machine) {
        self.offer(machine, Offer::Suitable);
    }

    /// Call after each frame. Gives the file's name when a new save has been written.
    pub fn store_new(&mut self, machine: &mut Machine) -> Result<Option<PathBuf>> {
        let stored = self.store(machine)?;
        // The game may have only now finished loading, or gone on to its next part.
        if self.offered_to != Some(fingerprint(machine)) {
            self.attach(machine);
        }
        self.answer_vain_load(machine);
        Ok(stored)
    }

    /// As [`Self::store_new`], for a caller that runs whole turns and itself reports a vain LOAD.
    pub fn after_turn(&mut self, machine: &mut Machine) -> Result<Option<PathBuf>> {
        let stored = self.store(machine);
        if machine.deck().is_starved() || self.offered_to != Some(fingerprint(machine)) {
            self.look_again(machine);
        }
        stored
    }

    /// Another process may have saved, or another game under the name that a LOAD is waiting for.
    fn look_again(&mut self, machine: &mut Machine) {
        let is_named = machine.deck().wanted_name().is_some();
        self.offer(machine, if is_named { Offer::AlsoNamed } else { Offer::Suitable });
    }

    /// Every block saved since `open`.
    pub fn saved_blocks(&self) -> &[Vec<u8>] {
        &self.blocks
    }

    fn owner(&self, machine: &Machine) -> Owner {
        Owner { name: self.game.clone(), fingerprint: fingerprint(machine) }
    }

    fn store(&mut self, machine: &mut Machine) -> Result<Option<PathBuf>> {
        self.frames_since_block = self.frames_since_block.saturating_add(1);
        let first_new = self.blocks.len();
        self.blocks.extend(machine.deck_mut().take_saved());
        let Some(block) = self.blocks.get(first_new) else { return Ok(None) };

        let is_soon = std::mem::take(&mut self.frames_since_block) < FRAMES_BETWEEN_SAVES;
        // A block like the one that began the last save begins another.
        let joins = |first: usize| is_soon && self.blocks[first].len() != block.len();
        let tap = |first: usize| Tape::from_blocks(self.blocks[first..].iter().cloned()).to_tap();
        match self.current.take().filter(|(_, first)| joins(*first)) {
            Some((path, first)) => {
                files::write(&path, &tap(first))?;
                self.current = Some((path, first));
                Ok(None)
            }
            None => {
                let path = Shelf::open()?.add(&self.owner(machine), &tap(first_new))?;
                self.current = Some((path.clone(), first_new));
                Ok(Some(path))
            }
        }
    }

    fn offer(&mut self, machine: &mut Machine, offer: Offer) {
        if !self.lends {
            return;
        }
        let owner = self.owner(machine);
        // With no data folder there are no saves; the error is for when one is to be written.
        let blocks =
            Shelf::open().unwrap_or_default().blocks(offer, &owner, Glance::find(machine.banks()));
        machine.deck_mut().set_saves(blocks);
        self.offered_to = Some(owner.fingerprint);
    }

    /// Looks again, and then says what is amiss.
    fn answer_vain_load(&mut self, machine: &mut Machine) {
        let (is_starved, name) = (machine.deck().is_starved(), machine.deck().wanted_name());
        self.starved_frames = if is_starved { self.starved_frames.saturating_add(1) } else { 0 };
        match self.starved_frames {
            1 => self.look_again(machine),
            FRAMES_BEFORE_NOTE => {
                note(Shelf::open().unwrap_or_default().explain_absence(name, &self.owner(machine)));
            }
            _ => {}
        }
    }
}

fn fingerprint(machine: &Machine) -> u32 {
    Glance::find(machine.banks()).map_or(0, |game| game.fingerprint())
}
