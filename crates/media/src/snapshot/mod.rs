//! A stopped machine, and the three file formats that hold one.

mod error;
mod hardware;
mod runs;
mod sna;
mod szx;
mod z80;

use std::fmt;

pub use error::SnapshotError;

use crate::{BANK_SIZE, Banks, Model};

/// The Z80's state between two instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af2: u16,
    pub bc2: u16,
    pub de2: u16,
    pub hl2: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    /// Interrupt mode: 0, 1 or 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// Waiting for an interrupt. `pc` is then the address after the HALT.
    pub halted: bool,
    /// The last instruction was EI, so no interrupt is taken before the next.
    pub after_ei: bool,
    /// The last instruction changed the flags (Q is not 0), which SCF and CCF can tell.
    pub flags_just_set: bool,
}

impl Registers {
    /// PC as files hold it: on the HALT while the CPU is halted, so that a reader that knows
    /// nothing of halting runs that instruction again.
    fn stored_pc(&self) -> u16 {
        self.pc.wrapping_sub(self.halted.into())
    }
}

/// A whole machine but for its ROMs and tape.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    pub model: Model,
    pub registers: Registers,
    pub banks: Box<Banks>,
    /// The last value written to port 0x7FFD; 0 on a 48K.
    pub paging: u8,
    /// The last value written to port 0xFE. The border is in bits 0-2.
    pub ula_port: u8,
    /// T-states since the start of the frame.
    pub t_state: u32,
    pub ay_selected: u8,
    pub ay_registers: [u8; 16],
    /// Whether the keyboard port reads as on an issue 2 board.
    pub issue2: bool,
}

/// A file format that a [`Snapshot`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotFormat {
    Z80,
    Sna,
    Szx,
}

impl fmt::Display for SnapshotFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Z80 => ".z80",
            Self::Sna => ".sna",
            Self::Szx => ".szx",
        })
    }
}

impl Snapshot {
    /// A machine whose memory and registers are all zero.
    pub fn new(model: Model) -> Self {
        // By way of a `Vec`, so that the banks are never on the stack.
        let banks = vec![[0; BANK_SIZE]; 8].into_boxed_slice().try_into();
        Self {
            model,
            registers: Registers::default(),
            banks: banks.expect("there are eight banks"),
            paging: 0,
            ula_port: 0,
            t_state: 0,
            ay_selected: 0,
            ay_registers: [0; 16],
            issue2: false,
        }
    }

    /// Reads a .z80, .sna or .szx file, known by its content.
    ///
    /// [`SnapshotError::Unrecognised`] means that the bytes are some other kind of file. Every
    /// other error means that they are a snapshot, but not one that can be used.
    pub fn read(bytes: &[u8]) -> Result<Self, SnapshotError> {
        if bytes.starts_with(szx::SIGNATURE) {
            return szx::read(bytes);
        }
        // A .sna has little but its size to show, and a packed .z80 may have any size.
        match z80::read(bytes) {
            Err(SnapshotError::Unrecognised { .. } | SnapshotError::Damaged { .. })
                if sna::could_be(bytes) =>
            {
                sna::read(bytes)
            }
            result => result,
        }
    }

    /// The bytes of a file. Only .szx keeps every field, and only a 48K .sna can fail.
    pub fn write(&self, format: SnapshotFormat) -> Result<Vec<u8>, SnapshotError> {
        match format {
            SnapshotFormat::Z80 => Ok(z80::write(self)),
            SnapshotFormat::Sna => sna::write(self),
            SnapshotFormat::Szx => Ok(szx::write(self)),
        }
    }

    /// The banks at 0x4000, 0x8000 and 0xC000.
    fn mapped_banks(&self) -> [usize; 3] {
        match self.model {
            Model::Spectrum48 => [5, 2, 0],
            Model::Spectrum128 => [5, 2, usize::from(self.paging & 7)],
        }
    }

    /// The byte at an address, or `None` in the ROM.
    fn peek(&self, addr: u16) -> Option<u8> {
        let addr = usize::from(addr);
        let slot = (addr / BANK_SIZE).checked_sub(1)?;
        Some(self.banks[self.mapped_banks()[slot]][addr % BANK_SIZE])
    }
}

/// Leaves out the banks, which would fill the terminal.
impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("model", &self.model)
            .field("registers", &self.registers)
            .field("paging", &self.paging)
            .field("ula_port", &self.ula_port)
            .field("t_state", &self.t_state)
            .field("ay_selected", &self.ay_selected)
            .field("ay_registers", &self.ay_registers)
            .field("issue2", &self.issue2)
            .finish_non_exhaustive()
    }
}

/// The little-endian word at an offset that the caller knows to be in range.
fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn push_words(file: &mut Vec<u8>, words: &[u16]) {
    file.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
