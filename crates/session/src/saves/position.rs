//! A save's bytes: an .szx snapshot, with our notes as JSON in the block that the format sets
//! aside for its creator's own data. One file holds both, so they can never disagree.

use anyhow::Result;
use pawprint_machine::Machine;
use pawprint_media::{Snapshot, SnapshotFormat};
use serde::{Deserialize, Serialize};

use super::rebuilt::Numbering;
use crate::Part;
use crate::map::Visited;

const SZX_HEADER_SIZE: usize = 8;
const CREATOR_BLOCK: &[u8] = b"CRTR";
/// A name padded to 32 bytes, then a major and a minor version: here, those of the notes.
const CREATOR: &[u8; 36] = b"pawprint\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0";

/// A saved game, ready to be played.
pub(crate) struct Restored {
    pub machine: Machine,
    pub visited: Visited,
    pub numbering: Option<Numbering>,
    pub part: Option<Part>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Notes {
    pub visited: Visited,
    tape: Option<TapePlace>,
    /// In an autosave, tells apart the runs of pawprint that wrote them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u8>,
    /// The part of the tape or zip that play has gone on in, if it is not the one opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// Of a game built from source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbering: Option<Numbering>,
}

impl Notes {
    pub fn new(visited: &Visited) -> Self {
        Self { visited: visited.clone(), ..Self::default() }
    }
}

/// Where the tape stood, which decides the part that a game loads next.
#[derive(Deserialize, Serialize)]
struct TapePlace {
    block: usize,
    /// Tells whether the same tape is in the deck.
    blocks: usize,
}

pub(crate) fn write(machine: &Machine, notes: Notes) -> Result<Vec<u8>> {
    let deck = machine.deck();
    let tape = deck
        .tape()
        .map(|tape| TapePlace { block: deck.position(), blocks: tape.data_blocks().count() });
    let notes = serde_json::to_vec(&Notes { tape, ..notes })?;
    let size = u32::try_from(CREATOR.len() + notes.len())?.to_le_bytes();
    let snapshot = machine.snapshot().write(SnapshotFormat::Szx)?;
    let (header, blocks) = snapshot.split_at(SZX_HEADER_SIZE);
    Ok([header, CREATOR_BLOCK, &size, CREATOR, &notes, blocks].concat())
}

/// The ROMs and the tape are no part of a snapshot, so they come from the `present` machine.
pub(crate) fn read(bytes: &[u8], present: &Machine) -> Result<Restored> {
    let mut machine = Machine::from_snapshot(&Snapshot::read(bytes)?);
    // Another emulator that saves over the file drops the notes, and the game is still good.
    let notes = notes(bytes).unwrap_or_default();
    machine.set_roms(present.roms().clone());
    let deck = machine.deck_mut();
    deck.set_instant(present.deck().is_instant());
    if let Some(tape) = present.deck().tape() {
        let place = notes.tape.filter(|place| place.blocks == tape.data_blocks().count());
        deck.insert(tape.clone());
        deck.seek(place.map_or(present.deck().position(), |place| place.block));
    }
    Ok(Restored { machine, visited: notes.visited, numbering: notes.numbering, part: notes.part })
}

pub(super) fn notes(bytes: &[u8]) -> Option<Notes> {
    let block = bytes.get(SZX_HEADER_SIZE..)?.strip_prefix(CREATOR_BLOCK)?;
    let (size, rest) = block.split_first_chunk()?;
    let body = rest.get(..u32::from_le_bytes(*size) as usize)?;
    serde_json::from_slice(body.strip_prefix(CREATOR)?).ok()
}
