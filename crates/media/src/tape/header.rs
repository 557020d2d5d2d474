//! The 17 bytes that announce a file on tape.

/// What the block after a header holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderKind {
    Program,
    NumberArray,
    CharacterArray,
    Code,
}

/// A file's header, as the ROM saves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: HeaderKind,
    /// Padded with spaces.
    pub name: [u8; 10],
    /// The length of the next block's payload.
    pub length: u16,
    /// A program's start line (32768 or more for none), or the address of code.
    pub parameter1: u16,
    /// A program's length without its variables.
    pub parameter2: u16,
}

impl Header {
    /// Reads a whole block, flag and checksum included. The checksum is not examined.
    pub fn parse(block: &[u8]) -> Option<Self> {
        use HeaderKind::*;
        let block @ [0, kind, ..] = <&[u8; 19]>::try_from(block).ok()? else { return None };
        let word = |at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
        Some(Self {
            kind: *[Program, NumberArray, CharacterArray, Code].get(usize::from(*kind))?,
            name: block[2..12].try_into().ok()?,
            length: word(12),
            parameter1: word(14),
            parameter2: word(16),
        })
    }

    /// The whole block, flag and checksum included.
    pub fn to_block(&self) -> Vec<u8> {
        let words = [self.length, self.parameter1, self.parameter2].map(u16::to_le_bytes);
        super::block(0, &[&[self.kind as u8], &self.name[..], words.as_flattened()].concat())
    }

    /// The name without its padding, and without codes that are not printable ASCII.
    pub fn printable_name(&self) -> String {
        let printable = self.name.iter().filter(|byte| (b' '..=b'~').contains(byte));
        printable.map(|&byte| char::from(byte)).collect::<String>().trim().to_owned()
    }
}
