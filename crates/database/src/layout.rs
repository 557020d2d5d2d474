//! Where things lie in a database's header and footers. Public only for the compiler.

use pawprint_media::BANK_SIZE;

/// Where page 0 starts. The interpreter has this built in.
pub const BASE: u16 = 0x9300;
/// Where a bank is paged in.
pub const WINDOW: u16 = 0xC000;
/// The banks that can hold a page, in the order of their use.
pub const PAGES: [u8; 6] = [0, 1, 3, 4, 6, 7];
pub const FONT_SIZE: usize = 768;
/// Ends most lists, and marks what is unused.
pub const END: u8 = 0xFF;
/// Ends a text, once its bits are inverted.
pub const END_OF_TEXT: u8 = 31;
pub const FIRST_TOKEN: u8 = 165;
pub const TOKEN_COUNT: usize = 90;

/// Offsets from [`BASE`].
pub mod header {
    pub const UDGS: usize = 0;
    pub const SHADES: usize = 152;
    pub const CHARSET: usize = 281;
    pub const MESSAGE_PAGES: usize = 282;
    pub const LOCATION_PAGES: usize = 296;
    pub const COLOURS: usize = 311;
    pub const BORDER: usize = 323;
    pub const OBJECT_COUNT: usize = 324;
    pub const LOCATION_COUNT: usize = 325;
    pub const MESSAGE_COUNT: usize = 326;
    pub const SYSTEM_MESSAGE_COUNT: usize = 327;
    pub const PROCESS_COUNT: usize = 328;
    pub const FONT_COUNT: usize = 329;
    pub const FONTS: usize = 330;
    pub const DICTIONARY: usize = 332;
    pub const SIZE: usize = 334;
}

/// Addresses at the top of every page.
pub mod footer {
    pub const START: u16 = 0xFFD4;
    pub const PROCESSES: u16 = 0xFFD9;
    pub const OBJECT_TEXTS: u16 = 0xFFDB;
    pub const LOCATION_TEXTS: u16 = 0xFFDD;
    pub const MESSAGES: u16 = 0xFFDF;
    pub const SYSTEM_MESSAGES: u16 = 0xFFE1;
    pub const CONNECTIONS: u16 = 0xFFE3;
    pub const VOCABULARY: u16 = 0xFFE5;
    pub const OBJECT_STARTS: u16 = 0xFFE7;
    pub const OBJECT_WORDS: u16 = 0xFFE9;
    pub const OBJECT_WEIGHTS: u16 = 0xFFEB;
    pub const LOW_END: u16 = 0xFFED;
    pub const HIGH_START: u16 = 0xFFEF;
    pub const PICTURES: u16 = 0xFFF1;
    pub const PICTURE_COLOURS: u16 = 0xFFF3;
    /// Holds [`START`].
    pub const MARKER: u16 = 0xFFF5;
    pub const VERSION: u16 = 0xFFF7;
    pub const MESSAGE_COUNT: u16 = 0xFFF8;
    pub const SYSTEM_MESSAGE_COUNT: u16 = 0xFFF9;
    pub const OBJECT_COUNT: u16 = 0xFFFA;
    pub const LOCATION_COUNT: u16 = 0xFFFB;
    pub const PROCESS_COUNT: u16 = 0xFFFC;
    pub const LOW_START: u16 = 0xFFFD;
    pub const PAGE: u16 = 0xFFFF;
    pub const SIZE: usize = 0x10000 - START as usize;
}

/// The fixed fields at the start of page 0.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a>(pub &'a [u8; header::SIZE]);

/// A page, and the number of its first location or message.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub first: usize,
    pub page: u8,
}

impl<'a> Head<'a> {
    pub fn in_bank(bank: &'a [u8; BANK_SIZE]) -> Self {
        Self(bank[usize::from(BASE) % BANK_SIZE..].first_chunk().expect("the header fits its bank"))
    }

    /// The header that these bytes start with, if they do. The Quill has the same colour codes,
    /// but no directory.
    pub fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let head = Self(bytes.first_chunk()?);
        (head.has_colour_codes() && head.has_directory(header::LOCATION_PAGES)).then_some(head)
    }

    pub fn word(self, offset: usize) -> u16 {
        u16::from_le_bytes([self.0[offset], self.0[offset + 1]])
    }

    pub fn has_colour_codes(self) -> bool {
        self.0[header::COLOURS..].iter().step_by(2).take(6).copied().eq(16..=21)
    }

    pub fn has_directory(self, offset: usize) -> bool {
        self.0[offset + 12..][..2] == [END, END] && self.directory(offset).is_some()
    }

    /// The pages that a directory puts to use, or `None` if it makes no sense.
    pub fn directory(self, offset: usize) -> Option<Vec<Run>> {
        let pairs = self.0[offset..][..2 * PAGES.len()].chunks(2).filter(|pair| pair[0] != END);
        let runs: Vec<_> = pairs.map(|pair| Run { first: pair[0].into(), page: pair[1] }).collect();
        let is_sound = self.0[offset..][..2] == [0, 0]
            && runs.iter().all(|run| PAGES.contains(&run.page))
            && runs.is_sorted_by(|a, b| a.first <= b.first && a.page < b.page);
        is_sound.then_some(runs)
    }

    pub fn has_extra_pages(self) -> bool {
        self.directory(header::LOCATION_PAGES).is_some_and(|runs| runs.len() > 1)
    }
}

/// Bytes that end at the top of memory, with a footer: a page or its high part.
#[derive(Clone, Copy)]
pub(crate) struct View<'a>(&'a [u8]);

impl<'a> View<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        (footer::SIZE..0x10000).contains(&bytes.len()).then_some(Self(bytes))
    }

    pub fn of_bank(bank: &'a [u8; BANK_SIZE]) -> Self {
        Self(bank)
    }

    pub fn start(self) -> u16 {
        (0x10000 - self.0.len()) as u16
    }

    /// From an address to the footer, if it lies in that range.
    pub fn from(self, address: u16) -> Option<&'a [u8]> {
        let body = &self.0[..self.0.len() - footer::SIZE];
        body.get(address.checked_sub(self.start())?.into()..)
    }

    /// A byte of the footer.
    pub fn byte(self, field: u16) -> u8 {
        self.0[usize::from(field - self.start())]
    }

    /// A word of the footer.
    pub fn word(self, field: u16) -> u16 {
        u16::from_le_bytes([self.byte(field), self.byte(field + 1)])
    }

    /// Item `index` of the table that a footer field points to.
    pub fn item<const SIZE: usize>(self, field: u16, index: usize) -> Option<[u8; SIZE]> {
        self.from(self.word(field))?.get(SIZE * index..)?.first_chunk().copied()
    }

    pub fn pointer(self, field: u16, index: usize) -> Option<u16> {
        self.item(field, index).map(u16::from_le_bytes)
    }

    pub fn has_marker(self) -> bool {
        self.word(footer::MARKER) == footer::START
    }

    /// Whether the footer's pointers rise from `base`, allowing for a little damage.
    pub fn has_rising_pointers(self, base: u16) -> bool {
        let rises = |&field: &u16| (base..self.word(field + 2)).contains(&self.word(field));
        (footer::PROCESSES..footer::MARKER).step_by(2).filter(rises).count() >= 10
    }

    /// Whether this bank holds the page of that number, other than 0.
    pub fn is_page(self, number: u8) -> bool {
        let signs = [
            self.byte(footer::PAGE) == number,
            self.has_marker(),
            self.has_rising_pointers(WINDOW),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}
