//! The 128K's paging latch, port 0x7FFD.

use pawprint_media::{BANK_SIZE, Model};

use crate::Roms;

const BANK: u8 = 0x07;
const SHADOW_SCREEN: u8 = 0x08;
const BASIC_ROM: u8 = 0x10;
const LOCK: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paging {
    pub model: Model,
    /// Always 0 on a 48K.
    pub latch: u8,
}

impl Paging {
    pub fn new(model: Model, latch: u8) -> Self {
        Self { model, latch: if model == Model::Spectrum128 { latch } else { 0 } }
    }

    pub fn is_locked(self) -> bool {
        self.model == Model::Spectrum48 || self.latch & LOCK != 0
    }

    pub fn has_basic_rom(self) -> bool {
        self.model == Model::Spectrum48 || self.latch & BASIC_ROM != 0
    }

    pub fn rom(self, roms: &Roms) -> &[u8; BANK_SIZE] {
        if self.has_basic_rom() { roms.basic(self.model) } else { roms.editor() }
    }

    /// The RAM bank in one of the four 16 KiB slots of the address space; the first holds ROM.
    #[inline]
    pub fn bank(self, slot: usize) -> Option<usize> {
        (slot != 0).then(|| usize::from([0, 5, 2, self.latch & BANK][slot % 4]))
    }

    pub fn screen_bank(self) -> usize {
        if self.latch & SHADOW_SCREEN != 0 { 7 } else { 5 }
    }

    /// Always in the second slot, and in the last while an odd bank is there.
    pub fn is_contended(self, addr: u16) -> bool {
        addr & if self.latch & 1 != 0 { 0x4000 } else { 0xC000 } == 0x4000
    }
}

/// An address as a slot and an offset in it.
#[inline(always)]
pub(crate) fn split(addr: u16) -> (usize, usize) {
    (usize::from(addr) / BANK_SIZE, usize::from(addr) % BANK_SIZE)
}
