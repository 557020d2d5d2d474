//! Finds places in the interpreter by their instructions, since its builds differ in layout.

use memchr::memmem;
use pawprint_media::{BANK_SIZE, Banks};

use crate::layout::BASE;
use crate::{Descriptor, Place};

/// The interpreter lies between here and the database.
const START: u16 = 0x7000;
const LONGEST: usize = 48;

/// The memory in which the interpreter lives, which is never paged out.
#[derive(Clone)]
pub struct Code(Vec<u8>);

impl Code {
    pub fn new(banks: &Banks) -> Self {
        let offset = |address: u16| usize::from(address) % BANK_SIZE;
        Self([&banks[5][offset(START)..], &banks[2][..offset(BASE)]].concat())
    }

    /// Other memory, to be searched for code that is stored there. Its addresses mean nothing.
    pub(crate) fn stored_in(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// The word at an address, if it is in the interpreter's memory.
    pub fn word(&self, address: u16) -> Option<u16> {
        self.from(address).first_chunk().copied().map(u16::from_le_bytes)
    }

    /// What follows each occurrence of some bytes.
    pub(crate) fn after_each<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        memmem::find_iter(&self.0, bytes).map(|offset| &self.0[offset + bytes.len()..])
    }

    /// Where the interpreter, of whatever build, starts a game.
    pub fn game_start(&self) -> Option<u16> {
        let described = Descriptor::find(self).map(|found| found.address(Place::Launch));
        described.or_else(|| Signature::GAME_START.find(self))
    }

    /// Empty if the address is not in the interpreter's memory.
    pub(crate) fn from(&self, address: u16) -> &[u8] {
        let rest = address.checked_sub(START).and_then(|offset| self.0.get(offset.into()..));
        rest.unwrap_or_default()
    }
}

/// A run of machine code in which some bytes may be anything.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    bytes: [u8; LONGEST],
    is_wild: [bool; LONGEST],
    length: usize,
}

impl Signature {
    /// How a game starts: `LD HL,(FRAMES)`, `LD (SEED),HL`.
    pub const GAME_START: Self = Self::new("2A 78 5C 22 76 5C");
    /// How Gilsoft's line editor starts. The address of its variables follows.
    pub const LINE_EDITOR: Self = Self::new("FD 36 07 00 FD CB 01 DE FD CB 30 DE FD CB 01 AE 2A");

    /// Reads up to 48 bytes such as `"CD ?? ?? C9"`. Meant for constants.
    ///
    /// # Panics
    /// If the pattern is not of that form.
    pub const fn new(pattern: &str) -> Self {
        const fn digit(letter: u8) -> u8 {
            (letter as char).to_digit(16).expect("a hexadecimal digit") as u8
        }
        let text = pattern.as_bytes();
        assert!(text.len() % 3 == 2, "pairs of digits, with a space between");
        let mut new = Self { bytes: [0; LONGEST], is_wild: [false; LONGEST], length: 0 };
        while 3 * new.length < text.len() {
            match (text[3 * new.length], text[3 * new.length + 1]) {
                (b'?', b'?') => new.is_wild[new.length] = true,
                (high, low) => new.bytes[new.length] = digit(high) << 4 | digit(low),
            }
            new.length += 1;
        }
        new
    }

    /// The address of the first match.
    pub fn find(&self, code: &Code) -> Option<u16> {
        self.find_all(code).next()
    }

    /// The address of every match, lowest first.
    pub fn find_all<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = u16> + 'a {
        let fixed = self.is_wild[..self.length].iter().take_while(|&&wild| !wild).count();
        let finder = memmem::Finder::new(&self.bytes[..fixed]);
        let mut next = 0;
        let candidates = std::iter::from_fn(move || {
            let offset = next + finder.find(code.0.get(next..)?)?;
            next = offset + 1;
            Some(START + offset as u16)
        });
        candidates.filter(|&address| self.is_at(code, address))
    }

    pub fn is_at(&self, code: &Code, address: u16) -> bool {
        code.from(address).get(..self.length).is_some_and(|found| {
            found.iter().zip(self.bytes).zip(self.is_wild).all(|((&a, b), wild)| wild || a == b)
        })
    }
}
