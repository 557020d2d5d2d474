//! The player's saved positions, which stand in for a blank tape.
//!
//! Each SAVE becomes a .tap of its own in the data folder. The deck is offered those that suit the
//! running game, and picks from them when the game LOADs.

use std::cell::LazyCell;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use pawprint_database::Game;
use pawprint_machine::Machine;
use pawprint_media::Tape;

use super::name_for;
use super::rebuilt::fingerprint;
use super::saved_positions::{Facts, Owner, Save, SavedPositions};
use crate::store::{self, Store};

/// Blocks written closer together than this are one save. The ROM waits 50 frames after a header.
const FRAMES_BETWEEN_SAVES: u32 = 150;

/// How long a LOAD must find nothing before the player is told.
const FRAMES_BEFORE_NOTE: u32 = 10;

/// What the player should hear of the tape.
#[derive(Debug)]
#[non_exhaustive]
pub enum TapeEvent {
    /// A new SAVE has been written here.
    Saved(PathBuf),
    /// A LOAD has taken what another game saved, which this tells.
    Borrowed(String),
    /// A LOAD finds nothing of this game's, but might mean another's.
    Unrelated(Unrelated),
    /// What to say of a LOAD that finds nothing.
    Wanted(String),
}

/// A position that is not safe to load unasked.
#[derive(Debug)]
pub struct Unrelated {
    whose: String,
    /// Where the player finds it.
    pub file: PathBuf,
    name: PathBuf,
}

impl fmt::Display for Unrelated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = &self.whose;
        write!(
            f,
            "The game's LOAD finds only a position saved by {whose}, which does not seem to be a part of this game."
        )
    }
}

/// Keeps what a program SAVEs, and answers its LOADs.
pub struct SaveTape {
    store: Arc<dyn Store>,
    game: String,
    file_hash: Option<String>,
    /// Whether stored saves reach the deck.
    is_offering: bool,
    /// Every block saved in this run.
    blocks: Vec<Vec<u8>>,
    /// The save that more blocks may yet join: its file, and its first block in `blocks`.
    current: Option<(PathBuf, usize)>,
    frames_since_block: u32,
    /// The game for which the deck's saves were chosen.
    offered_to: Option<u32>,
    /// Those in the deck, the best last.
    offered: Vec<Save>,
    /// The deck's count, when it was last looked at.
    blocks_read: u64,
    /// For how many frames a LOAD has found nothing.
    starved_frames: u32,
    /// What the last such LOAD asked for, which the deck forgets when it is offered saves.
    wanted_name: Option<[u8; 10]>,
}

impl SaveTape {
    /// Nothing is written until the game uses the tape.
    pub fn new(store: Arc<dyn Store>, game: &crate::Game) -> Self {
        Self {
            store,
            game: name_for(&game.path),
            file_hash: game.file_hash(),
            is_offering: true,
            blocks: Vec::new(),
            current: None,
            frames_since_block: 0,
            offered_to: None,
            offered: Vec::new(),
            blocks_read: 0,
            starved_frames: 0,
            wanted_name: None,
        }
    }

    /// While this is off, a LOAD finds only what the machine itself has saved.
    pub(crate) fn set_offering(&mut self, is_offering: bool) {
        (self.is_offering, self.offered_to) = (is_offering, None);
    }

    /// Offers the saves to a machine. Call it before the first frame, and if the machine is replaced.
    pub fn attach(&mut self, machine: &mut Machine) {
        self.blocks_read = machine.deck().blocks_read();
        self.offer(machine, None);
    }

    /// Call after each frame.
    pub fn after_frame(&mut self, machine: &mut Machine) -> Result<Option<TapeEvent>> {
        let is_starved = machine.deck().is_starved();
        self.starved_frames = if is_starved { self.starved_frames.saturating_add(1) } else { 0 };
        let event = self.follow(machine, self.starved_frames == 1)?;
        if self.starved_frames != FRAMES_BEFORE_NOTE {
            return Ok(event);
        }
        let name = machine.deck().wanted_name();
        let absence =
            || TapeEvent::Wanted(self.positions().explain_absence(name, &self.owner(machine)));
        Ok(Some(self.unrelated(machine).map_or_else(absence, TapeEvent::Unrelated)))
    }

    /// As [`Self::after_frame`], for a caller that runs whole turns and itself reports a failed LOAD.
    pub(crate) fn after_turn(&mut self, machine: &mut Machine) -> Result<Option<TapeEvent>> {
        self.follow(machine, machine.deck().is_starved())
    }

    /// What a LOAD that finds nothing would find, if any game's position were allowed.
    pub(crate) fn unrelated(&self, machine: &Machine) -> Option<Unrelated> {
        fingerprint(machine).filter(|_| self.is_offering)?;
        let saves = self.positions().read(&self.owner(machine));
        let save = saves.into_iter().rfind(|save| save.answers(self.wanted_name))?;
        Some(Unrelated {
            whose: save.whose(),
            file: self.store.locate(&save.path),
            name: save.path,
        })
    }

    /// Offers a position that the player has agreed to.
    pub(crate) fn allow(&mut self, machine: &mut Machine, save: &Unrelated) {
        self.offer(machine, Some(&save.name));
    }

    pub(crate) fn own_positions(&self, machine: &Machine) -> Vec<(String, PathBuf)> {
        let saves = self.positions().read(&self.owner(machine)).into_iter().rev();
        saves.filter(Save::is_ours).map(|save| (save.name(), save.path)).collect()
    }

    pub(crate) fn add(&mut self, machine: &mut Machine, tape: &Tape) -> Result<()> {
        self.positions().add(&self.owner(machine), self.facts(machine), &tape.to_tap())?;
        self.offer(machine, None);
        Ok(())
    }

    /// Every block saved in this run.
    pub fn saved_blocks(&self) -> &[Vec<u8>] {
        &self.blocks
    }

    fn follow(&mut self, machine: &mut Machine, looks_again: bool) -> Result<Option<TapeEvent>> {
        let (borrowed, stored) = (self.borrowed(machine), self.store(machine));
        if machine.deck().is_starved() {
            self.wanted_name = machine.deck().wanted_name();
        }
        // Another process may have saved; the game may have only now loaded, or its next part.
        if looks_again || self.offered_to != Some(fingerprint(machine).unwrap_or(0)) {
            self.offer(machine, None);
        }
        Ok(stored?.map(TapeEvent::Saved).or(borrowed))
    }

    fn borrowed(&mut self, machine: &Machine) -> Option<TapeEvent> {
        let deck = machine.deck();
        let is_new =
            std::mem::replace(&mut self.blocks_read, deck.blocks_read()) != deck.blocks_read();
        let block = deck.last_save_loaded().filter(|_| is_new)?;
        let save =
            self.offered.iter().rfind(|save| save.blocks.last().is_some_and(|it| it == block))?;
        let note = || format!("The game has loaded what was saved by {}.", save.whose());
        (!save.is_ours()).then(note).map(TapeEvent::Borrowed)
    }

    fn owner(&self, machine: &Machine) -> Owner {
        Owner { name: self.game.clone(), fingerprint: fingerprint(machine).unwrap_or(0) }
    }

    fn facts(&self, machine: &Machine) -> Facts {
        let database =
            Game::from_banks(machine.banks(), machine.model()).ok().map(|it| it.database);
        Facts {
            files: self.file_hash.iter().cloned().collect(),
            objects: database.as_ref().map(|database| database.objects.len()),
            locations: database.as_ref().map(|database| database.locations.len()),
        }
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
                let path = self.positions().add(
                    &self.owner(machine),
                    self.facts(machine),
                    &tap(first_new),
                )?;
                self.current = Some((path.clone(), first_new));
                Ok(Some(self.store.locate(&path)))
            }
        }
    }

    fn offer(&mut self, machine: &mut Machine, allowed: Option<&Path>) {
        let owner = self.owner(machine);
        self.offered_to = Some(owner.fingerprint);
        if !self.is_offering {
            return;
        }
        let (positions, facts) = (self.positions(), LazyCell::new(|| self.facts(machine)));
        let is_name_wanted = machine.deck().wanted_name().is_some();
        let mut saves = positions.read(&owner);
        saves.retain(|save| {
            save.is_ours()
                || allowed == Some(&save.path)
                || positions.suits(save, &facts, is_name_wanted)
        });
        machine.deck_mut().set_saves(saves.iter().flat_map(|save| save.blocks.clone()));
        self.offered = saves;
    }

    fn positions(&self) -> SavedPositions<'_> {
        SavedPositions::open(&*self.store)
    }
}
