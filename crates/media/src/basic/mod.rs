//! Sinclair BASIC, between listings and programs.
//!
//! Listings follow the conventions of zmakebas: line numbers or `@labels`, `#` comments, keywords
//! in either case, and backslash escapes. Beyond how each statement starts, syntax is left for the
//! Spectrum to check.
//!
//! ```
//! use pawprint_media::basic::{Program, list};
//!
//! let program = Program::parse("@again: print \"hello\"\ngoto @again")?;
//! assert_eq!(list(program.bytes()), "10 PRINT \"hello\"\n12 GO TO 10\n");
//! # Ok::<(), pawprint_media::basic::BasicError>(())
//! ```

mod escapes;
mod lines;
mod list;
mod number;
mod tokens;

pub(crate) use lines::looks_like_listing;
pub use list::list;

use crate::{Header, HeaderKind, Tape, block};
use tokens::Encoder;

/// The code of the first of the [`KEYWORDS`].
pub const FIRST_KEYWORD: u8 = 165;

/// In the order of their codes.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 91] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL",
    "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #",
    "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER",
    "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE",
    "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT",
    "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN",
    "COPY",
];

/// The 128K's SPECTRUM and PLAY, which take the codes of the last two UDGs.
const FIRST_128_KEYWORD: u8 = 163;
const KEYWORDS_128: [&str; 2] = ["SPECTRUM", "PLAY"];
const REM: u8 = 234;
/// Comes before the five bytes of a number's value.
const NUMBER: u8 = 14;
const ENTER: u8 = 13;
/// What a 48K can load: from the start of BASIC to RAMTOP, less the stack and workspace.
const LARGEST_PROGRAM: usize = 41_400;

/// What is wrong with a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the listing {fault}")]
#[non_exhaustive]
pub struct BasicError {
    /// Counted from 1 in the text. It is not BASIC's line number.
    pub line: usize,
    pub fault: String,
}

/// A listing, encoded.
#[derive(Clone, Debug, Default)]
pub struct Program {
    bytes: Vec<u8>,
    as_zmakebas: Vec<u8>,
    zmakebas_fault: Option<BasicError>,
    needs_128: bool,
}

impl Program {
    pub fn parse(listing: &str) -> Result<Self, BasicError> {
        let (lines, labels) = lines::read(listing)?;
        let mut program = Self::default();
        for line in lines {
            let error = |fault: String| BasicError { line: line.place, fault };
            let encoded = Encoder::encode(&line.text, &labels).map_err(error)?;
            if program.bytes.len() + encoded.body.len() > LARGEST_PROGRAM {
                let fault =
                    format!("takes the program past the {LARGEST_PROGRAM} bytes that BASIC has");
                return Err(error(fault));
            }
            for (all, body) in [
                (&mut program.bytes, encoded.body),
                (&mut program.as_zmakebas, encoded.as_zmakebas),
            ] {
                all.extend([line.number.to_be_bytes(), (body.len() as u16).to_le_bytes()].concat());
                all.extend(body);
            }
            let fault = encoded.zmakebas_fault.map(|what| error(format!("has {what}")));
            program.zmakebas_fault = program.zmakebas_fault.or(fault);
            program.needs_128 |= encoded.needs_128;
        }
        Ok(program)
    }

    /// As it lies in memory or on tape.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it has PLAY or SPECTRUM.
    pub fn needs_128(&self) -> bool {
        self.needs_128
    }

    /// The first thing in it that zmakebas 1.2 encodes in a way that the Spectrum cannot run.
    pub fn zmakebas_fault(&self) -> Option<&BasicError> {
        self.zmakebas_fault.as_ref()
    }

    /// With zmakebas's bytes, faults and all.
    pub fn as_zmakebas(&self) -> Self {
        Self { bytes: self.as_zmakebas.clone(), ..self.clone() }
    }

    /// A tape that starts by itself at the first line. It keeps ten letters of the name.
    pub fn to_tape(&self, name: &str) -> Tape {
        let mut letters =
            name.chars().map(|it| if matches!(it, ' '..='~') { it as u8 } else { b'?' });
        let header = Header {
            kind: HeaderKind::Program,
            name: std::array::from_fn(|_| letters.next().unwrap_or(b' ')),
            length: self.bytes.len() as u16,
            parameter1: self.bytes.first_chunk().map_or(0, |&number| u16::from_be_bytes(number)),
            parameter2: self.bytes.len() as u16,
        };
        Tape::from_blocks([header.to_block(), block(0xFF, &self.bytes)])
    }
}

/// The program as it lies in memory or on tape.
pub fn tokenize(listing: &str) -> Result<Vec<u8>, BasicError> {
    Ok(Program::parse(listing)?.bytes)
}

/// Every keyword, with its code.
fn keywords() -> impl Iterator<Item = (u8, &'static str)> {
    (FIRST_128_KEYWORD..=u8::MAX).zip(KEYWORDS_128.into_iter().chain(KEYWORDS))
}

/// How many characters the text starts with that belong.
fn span(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}
