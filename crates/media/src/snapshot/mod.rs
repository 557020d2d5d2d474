//! A stopped machine, and the three file formats that hold one.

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
}

/// Leaves out the banks, which would fill the terminal.
impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
