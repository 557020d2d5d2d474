//! Whether memory holds a database, and what can be told of it without decoding it.

use memchr::memmem;
use pawprint_media::{BANK_SIZE, Banks};

use crate::interpreter::{RUNNING, STATUS};
use crate::layout::{BASE, FONT_SIZE, Head, View, footer, header};
use crate::{State, System};

/// The PAW game in memory, seen at a glance: cheap enough to ask for in every frame.
#[derive(Clone, Copy)]
pub struct Glance<'a> {
    banks: &'a Banks,
}

impl<'a> Glance<'a> {
    /// Finds a database, whichever bank is paged in. Half of its signs are enough, since some
    /// games wipe what the interpreter does not read, to stop other tools.
    pub fn find(banks: &'a Banks) -> Option<Self> {
        let game = Self { banks };
        let (head, top) = (game.head(), View::of_bank(&banks[0]));
        let signs = [
            head.has_colour_codes(),
            head.has_directory(header::MESSAGE_PAGES),
            head.has_directory(header::LOCATION_PAGES),
            top.word(footer::LOW_START) == BASE,
            top.has_marker(),
            top.has_rising_pointers(BASE),
        ];
        (signs.into_iter().filter(|&sign| sign).count() >= 3).then_some(game)
    }

    /// Whether the editor has the machine: PAW's own print routine is in use, yet no game runs.
    pub fn is_under_editor(&self) -> bool {
        const CHANS: usize = 0x5C4F;
        const ROM_PRINT_ROUTINE: usize = 0x09F4;
        let byte = |address: usize| usize::from(self.banks[5][address % BANK_SIZE]);
        let word = |address: usize| byte(address) | byte(address + 1) << 8;
        byte(STATUS) & usize::from(RUNNING) == 0 && word(word(CHANS)) != ROM_PRINT_ROUTINE
    }

    /// If a database starts anywhere in a tape block, whether it needs a 128K.
    pub fn block_needs_128(block: &[u8]) -> Option<bool> {
        let mut starts = memchr::memchr_iter(16, block.get(header::COLOURS..)?);
        starts.find_map(|start| Head::at_start_of(&block[start..])).map(Head::has_extra_pages)
    }

    /// Tells one game from another by the sizes of its tables. It is kept in the names of saves,
    /// so it must never change.
    pub fn fingerprint(&self) -> u32 {
        let top = View::of_bank(&self.banks[0]);
        let pointers = (footer::PROCESSES..footer::LOW_END).map(|field| top.byte(field));
        let counts = self.head().0[header::OBJECT_COUNT..header::FONT_COUNT].iter().copied();
        counts.chain(pointers).fold(0, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    }

    /// Whether a saved position has as many objects as this game, as the parts of one game do.
    pub fn fits(&self, position: &[u8]) -> bool {
        let objects = State::from_bytes(position).and_then(|state| state.object_count());
        objects == Some(self.head().0[header::OBJECT_COUNT].into())
    }

    pub fn needs_128(&self) -> bool {
        self.head().has_extra_pages()
    }

    /// Character sets 1 and up, as far as they lie within the database.
    pub fn fonts(&self) -> Vec<[u8; FONT_SIZE]> {
        let (head, page) = (self.head(), self.first_page());
        let start = head.word(header::FONTS).checked_sub(BASE);
        let (fonts, _) = start.map_or(&[][..], |start| &page[start.into()..]).as_chunks();
        fonts.iter().take(head.0[header::FONT_COUNT].into()).copied().collect()
    }

    pub(crate) fn head(&self) -> Head<'a> {
        Head::in_bank(&self.banks[2])
    }

    /// Page 0, which spans two banks.
    pub(crate) fn first_page(&self) -> Vec<u8> {
        [&self.banks[2][usize::from(BASE) % BANK_SIZE..], &self.banks[0]].concat()
    }
}

/// The other adventure system that memory shows signs of.
pub(crate) fn other_system(banks: &Banks) -> Option<System> {
    /// Where The Quill's two versions keep their colour codes.
    const QUILL_COLOURS: [usize; 2] = [27908, 27525];
    let ram = [banks[5], banks[2], banks[0]].concat();
    let is_quill =
        |address: usize| ram[address - BANK_SIZE..].iter().step_by(2).take(6).copied().eq(16..=21);
    // Version, machine and language, `_`, five counts, then pointers to the tables that follow.
    let is_daad = |(offset, bytes): (usize, &[u8])| {
        let follows = |pointer: &[u8]| {
            usize::from(u16::from_le_bytes([pointer[0], pointer[1]])) > BANK_SIZE + offset
        };
        matches!(bytes, [1 | 2, 0x10 | 0x11, b'_', ..]) && bytes[10..].chunks(2).all(follows)
    };
    let has = |text: &str| memmem::find(&ram, text.as_bytes()).is_some();
    if QUILL_COLOURS.into_iter().any(is_quill) {
        Some(System::Quill)
    } else if ram.windows(30).enumerate().any(is_daad) {
        Some(System::Daad)
    } else if has("Memory full ... ") && has("of game position...") {
        Some(System::Gac)
    } else {
        None
    }
}
