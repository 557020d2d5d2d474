//! A glance at a PAW database: as much as loading, saving and reading the screen need.

use pawprint_machine::Machine;
use pawprint_media::BANK_SIZE;

const BASE: usize = 0x9300;
const FOOTER_POINTERS: usize = 0xFFD9;
const FOOTER_BASE: usize = 0xFFFD;

// Offsets in the header.
const LOCATION_PAGES: usize = 296;
const COLOURS: usize = 311;
const OBJECT_COUNT: usize = 324;
const FONT_COUNT: usize = 329;
const FONT_POINTER: usize = 330;
const HEADER_SIZE: usize = 334;

/// What a game's SAVE writes: flags, then where each object is, then pictures seen.
const POSITION_SIZE: usize = 544;
const FONT_SIZE: usize = 768;
/// Ends a list of objects, and marks an unused page.
const NONE: u8 = 0xFF;

/// The PAW game in a machine's memory.
#[derive(Clone, Copy)]
pub struct Adventure<'a> {
    machine: &'a Machine,
}

impl<'a> Adventure<'a> {
    /// Finds a database, whichever bank is paged in.
    pub fn find(machine: &'a Machine) -> Option<Self> {
        let game = Self { machine };
        (game.word(FOOTER_BASE) == BASE && is_header(game.header())).then_some(game)
    }

    /// Tells one game from another by the sizes of its tables. It is kept in the names of saves,
    /// so it must never change.
    pub fn fingerprint(&self) -> u32 {
        let pointers = (FOOTER_POINTERS..FOOTER_POINTERS + 20).map(|address| self.byte(address));
        let counts = self.header()[OBJECT_COUNT..FONT_COUNT].iter().copied();
        counts.chain(pointers).fold(0, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    }

    /// Whether a saved position has as many objects as this game, as the parts of one game do.
    pub fn fits(&self, position: &[u8]) -> bool {
        let objects = position.iter().skip(256).position(|&place| place == NONE);
        position.len() == POSITION_SIZE && objects == Some(self.header()[OBJECT_COUNT].into())
    }

    pub(crate) fn needs_128(&self) -> bool {
        has_extra_pages(self.header())
    }

    pub(crate) fn fonts(&self) -> Vec<[u8; FONT_SIZE]> {
        (self.word(BASE + FONT_POINTER)..=0x10000 - FONT_SIZE)
            .step_by(FONT_SIZE)
            .take(self.header()[FONT_COUNT].into())
            .map(|start| std::array::from_fn(|offset| self.byte(start + offset)))
            .collect()
    }

    fn header(&self) -> &'a [u8] {
        &self.machine.banks()[2][BASE % BANK_SIZE..][..HEADER_SIZE]
    }

    fn byte(&self, address: usize) -> u8 {
        let bank = if address < 0xC000 { 2 } else { 0 };
        self.machine.banks()[bank][address % BANK_SIZE]
    }

    fn word(&self, address: usize) -> usize {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)]).into()
    }
}

/// The header of a database anywhere in a tape block.
pub(crate) fn header_in(block: &[u8]) -> Option<&[u8]> {
    block.windows(HEADER_SIZE).find(|bytes| is_header(bytes))
}

pub(crate) fn has_extra_pages(header: &[u8]) -> bool {
    header[LOCATION_PAGES + 2..][..10].iter().step_by(2).any(|&first| first != NONE)
}

fn is_header(bytes: &[u8]) -> bool {
    // The Quill has the same colour codes, but no page directory before them.
    bytes[COLOURS] == 16
        && bytes[COLOURS..].iter().step_by(2).take(6).copied().eq(16..=21)
        && bytes[LOCATION_PAGES..][..2] == [0, 0]
        && bytes[LOCATION_PAGES + 12..][..2] == [NONE, NONE]
}
