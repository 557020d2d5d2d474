//! The player's saved positions, which stand in for a blank tape.
//!
//! Each SAVE becomes a .tap of its own in the data folder. The deck is offered those that suit the
//! running game, and picks from them when the game LOADs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use pawprint_database::Glance;
use pawprint_machine::Machine;
use pawprint_media::Tape;

use super::name_for;
use super::saved_positions::{Offer, Owner, SavedPositions};
use crate::store::{self, Store};

/// Blocks written closer together than this are one save. The ROM waits 50 frames after a header.
const FRAMES_BETWEEN_SAVES: u32 = 150;

/// How long a LOAD must find nothing before the player is told.
const FRAMES_BEFORE_NOTE: u32 = 10;

/// What the player should hear of the tape.
#[derive(Debug)]
pub enum TapeEvent {
    /// A new SAVE has been written here.
    Saved(PathBuf),
    /// What to say of a LOAD that finds nothing.
    Wanted(String),
}

/// Keeps what a program SAVEs, and answers its LOADs.
pub struct SaveTape {
    store: Arc<dyn Store>,
    game: String,
    /// Whether stored saves reach the deck.
    is_offering: bool,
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
    pub fn new(store: Arc<dyn Store>, game: &Path) -> Self {
        Self {
            store,
            game: name_for(game),
            is_offering: true,
            blocks: Vec::new(),
            current: None,
            frames_since_block: 0,
            offered_to: None,
            starved_frames: 0,
        }
    }

    /// While this is off, a LOAD finds only what the machine itself has saved.
    pub(crate) fn set_offering(&mut self, is_offering: bool) {
        self.is_offering = is_offering;
    }

    /// Offers the saves to a machine. Call it before the first frame, and if the machine is replaced.
    pub fn attach(&mut self, machine: &mut Machine) {
        self.offer(machine, Offer::Suitable);
    }

    /// Call after each frame.
    pub fn after_frame(&mut self, machine: &mut Machine) -> Result<Option<TapeEvent>> {
        let stored = self.store(machine)?;
        // The game may have only now finished loading, or gone on to its next part.
        if self.offered_to != Some(fingerprint(machine)) {
            self.attach(machine);
        }
        let wanted = self.answer_failed_load(machine);
        Ok(stored.map(TapeEvent::Saved).or(wanted.map(TapeEvent::Wanted)))
    }

    /// As [`Self::after_frame`], for a caller that runs whole turns and itself reports a failed LOAD.
    pub(crate) fn after_turn(&mut self, machine: &mut Machine) -> Result<Option<PathBuf>> {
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

    /// Every block saved in this run.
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
                store::write(&*self.store, &path, &tap(first))?;
                self.current = Some((path, first));
                Ok(None)
            }
            None => {
                let path = self.positions().add(&self.owner(machine), &tap(first_new))?;
                self.current = Some((path.clone(), first_new));
                Ok(Some(self.store.locate(&path)))
            }
        }
    }

    fn offer(&mut self, machine: &mut Machine, offer: Offer) {
        if !self.is_offering {
            return;
        }
        let owner = self.owner(machine);
        let blocks = self.positions().blocks(offer, &owner, Glance::find(machine.banks()));
        machine.deck_mut().set_saves(blocks);
        self.offered_to = Some(owner.fingerprint);
    }

    /// Looks again, and then says what is amiss.
    fn answer_failed_load(&mut self, machine: &mut Machine) -> Option<String> {
        let (is_starved, name) = (machine.deck().is_starved(), machine.deck().wanted_name());
        self.starved_frames = if is_starved { self.starved_frames.saturating_add(1) } else { 0 };
        if self.starved_frames == 1 {
            self.look_again(machine);
        }
        (self.starved_frames == FRAMES_BEFORE_NOTE)
            .then(|| self.positions().explain_absence(name, &self.owner(machine)))
    }

    fn positions(&self) -> SavedPositions<'_> {
        SavedPositions::open(&*self.store)
    }
}

fn fingerprint(machine: &Machine) -> u32 {
    Glance::find(machine.banks()).map_or(0, |game| game.fingerprint())
}
