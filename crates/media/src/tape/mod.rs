//! Tapes: .tap, .tzx and .pzx files as blocks of bytes and as a signal.

mod block;
mod cursor;
mod fields;
mod header;
pub(crate) mod pzx;
mod steering;
pub(crate) mod tap;
pub(crate) mod tzx;
mod write;

use crate::Model;
use block::{Block, Data};
pub use cursor::{Cursor, Signal, Sound};
pub use header::{Header, HeaderKind};

/// The most blocks a tape may hold, or play once its loops are unrolled.
const MAX_BLOCKS: usize = 1 << 20;
/// About eighteen hours of the ROM's shortest pulses.
const MAX_PULSES: u64 = 1 << 28;

/// Why a file cannot be read as a tape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeError {
    #[error("this is not a .tap, .tzx or .pzx tape")]
    NotATape,
    #[error("this tape has nothing recorded on it")]
    Blank,
    #[error("this is a TZX file of version {major}, and only version 1 is known")]
    Version { major: u8 },
    #[error(
        "the tape is truncated: the block at offset {offset} needs {needed} bytes and only \
         {found} are left; find a complete copy"
    )]
    Truncated { offset: usize, needed: usize, found: usize },
    #[error(
        "the TZX block at offset {offset} is of the unknown kind {id:#04X} and cannot be \
         skipped; the file is probably damaged"
    )]
    UnknownBlock { id: u8, offset: usize },
    #[error("the TZX block of kind {id:#04X} at offset {offset} is damaged: {fault}")]
    DamagedBlock { id: u8, offset: usize, fault: &'static str },
    #[error("the tape loops for ever, through the TZX block at offset {offset}")]
    Endless { offset: usize },
    #[error("the tape is far longer than any real one, counting its loops and repeats")]
    TooLong,
    #[error("the PZX block at offset {offset} cannot be read: {fault}")]
    BadPzxBlock { offset: usize, fault: &'static str },
}

/// A tape, with its jumps, loops and calls already followed.
///
/// Wherever a block has a number, it is its place among the [`data_blocks`](Self::data_blocks).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    blocks: Vec<Block>,
    /// Indexes into `blocks`, in playing order. A place in this list is a "slot".
    order: Vec<usize>,
    data_slots: Vec<usize>,
    /// The first slot from which all is silence.
    silent_from: usize,
    /// The slot that follows the last, on a tape that stops and jumps back.
    repeats_from: Option<usize>,
    model_hint: Option<Model>,
}

impl Tape {
    /// Reads a .tap, .tzx or .pzx file, told apart by content.
    pub fn read(bytes: &[u8]) -> Result<Self, TapeError> {
        let tape = match bytes {
            _ if bytes.starts_with(tzx::MAGIC) => tzx::read(bytes),
            _ if bytes.starts_with(pzx::MAGIC) => pzx::read(bytes),
            _ => tap::read(bytes),
        }?;
        if tape.silent_from == 0 { Err(TapeError::Blank) } else { Ok(tape) }
    }

    /// A tape of ROM-speed blocks, each given as flag, payload and checksum.
    pub fn from_blocks(blocks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let blocks: Vec<Block> = blocks
            .into_iter()
            .filter(|bytes| !bytes.is_empty())
            .map(|bytes| Block::Data(Data::standard(bytes, 1000)))
            .collect();
        let order = (0..blocks.len()).collect();
        Self::new(blocks, order, None)
    }

    fn new(blocks: Vec<Block>, order: Vec<usize>, model_hint: Option<Model>) -> Self {
        let data_slots =
            (0..order.len()).filter(|&slot| blocks[order[slot]].data().is_some()).collect();
        let last_sound = order.iter().rposition(|&index| !blocks[index].is_silent());
        let silent_from = last_sound.map_or(0, |slot| slot + 1);
        Self { blocks, order, data_slots, silent_from, repeats_from: None, model_hint }
    }

    fn slot(&self, slot: usize) -> Option<&Block> {
        self.order.get(slot).map(|&index| &self.blocks[index])
    }

    /// The bytes of every block that is stored as bytes, at whatever speed, in playing order.
    pub fn data_blocks(&self) -> impl Iterator<Item = &[u8]> {
        self.data_slots.iter().filter_map(|&slot| Some(&self.slot(slot)?.data()?.bytes[..]))
    }

    /// The bytes of block `number`, if it is recorded as the ROM would have done it.
    pub fn rom_block(&self, number: usize) -> Option<&[u8]> {
        let data = self.slot(*self.data_slots.get(number)?)?.data()?;
        data.suits_rom().then_some(&data.bytes)
    }

    /// The machine that the tape's hardware list asks for, if it leaves no doubt.
    pub fn model_hint(&self) -> Option<Model> {
        self.model_hint
    }

    /// The data blocks as a .tap file, which keeps no timing. A block of over 65,535 bytes does
    /// not fit that format and is left out.
    pub fn to_tap(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for bytes in self.data_blocks() {
            if let Ok(length) = u16::try_from(bytes.len()) {
                file.extend(length.to_le_bytes());
                file.extend(bytes);
            }
        }
        file
    }
}

/// A block as the ROM saves it: the flag, the payload and their checksum.
pub fn block(flag: u8, payload: &[u8]) -> Vec<u8> {
    [&[flag], payload, &[flag ^ parity(payload)]].concat()
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// Whether these bytes are the filler that old transfer programs added to a file.
fn is_padding(tail: &[u8]) -> bool {
    tail.len() > 3 && tail.iter().all(|&byte| byte == tail[0])
}
