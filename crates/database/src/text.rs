//! Splits a text's bytes into characters and control codes.

use pawprint_media::basic::{FIRST_KEYWORD, KEYWORDS};

/// One thing that a text tells the interpreter to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// A character of the current font (32-127), a block graphic (128-143) or a UDG (144-164).
    Char(u8),
    /// `_`, which stands for the name of the referenced object.
    ObjectName,
    /// A BASIC keyword, which is what codes from 165 print in a game with no dictionary.
    Keyword(Keyword),
    NewLine,
    /// Moves to the next half line, as a comma does in BASIC's PRINT.
    Comma,
    Left,
    Right,
    /// Selects a character set; 0 is the ROM's.
    Font(u8),
    Ink(u8),
    Paper(u8),
    Flash(u8),
    Bright(u8),
    Inverse(u8),
    Over(u8),
    /// Row, then column.
    At(u8, u8),
    Tab(u16),
    /// A code with no meaning, or one whose parameters the end of the text cut off.
    Unknown(u8),
}

/// The pieces of a text whose dictionary codes have been expanded.
pub fn pieces(bytes: &[u8]) -> impl Iterator<Item = Piece> + '_ {
    pieces_of(bytes.iter().copied())
}

/// It takes no more of `bytes` than each piece needs.
pub(crate) fn pieces_of(mut bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(move || {
        let code = bytes.next()?;
        Some(piece(code, &mut bytes).unwrap_or(Piece::Unknown(code)))
    })
}

fn piece(code: u8, rest: &mut impl Iterator<Item = u8>) -> Option<Piece> {
    Some(match code {
        b'_' => Piece::ObjectName,
        32..FIRST_KEYWORD => Piece::Char(code),
        FIRST_KEYWORD.. => Piece::Keyword(Keyword(code)),
        0..=5 => Piece::Font(code),
        6 => Piece::Comma,
        7 | 13 => Piece::NewLine,
        8 => Piece::Left,
        9 => Piece::Right,
        16 => Piece::Ink(rest.next()?),
        17 => Piece::Paper(rest.next()?),
        18 => Piece::Flash(rest.next()?),
        19 => Piece::Bright(rest.next()?),
        20 => Piece::Inverse(rest.next()?),
        21 => Piece::Over(rest.next()?),
        22 => Piece::At(rest.next()?, rest.next()?),
        23 => Piece::Tab(u16::from_le_bytes([rest.next()?, rest.next()?])),
        _ => return None,
    })
}

/// A keyword of Sinclair BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword(u8);

impl Keyword {
    const FN: u8 = 168;
    const OR: u8 = 197;

    pub fn code(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        KEYWORDS[usize::from(self.0 - FIRST_KEYWORD)]
    }

    /// Appends the keyword with the spaces that the ROM puts around it.
    pub fn print(self, text: &mut String) {
        let name = self.name();
        if self.0 >= Self::OR && name.starts_with(char::is_alphabetic) && !text.ends_with(' ') {
            text.push(' ');
        }
        text.push_str(name);
        if self.0 >= Self::FN && name.ends_with(|last: char| last.is_alphabetic() || last == '$') {
            text.push(' ');
        }
    }
}
