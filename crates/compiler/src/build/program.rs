//! All that lies below the database: the interpreter, and the BASIC and code that EXTERN calls.

use pawprint_database::Language;
use pawprint_database::layout::BASE;
use pawprint_media::basic;

use super::{Borrowed, BuildError, page_loader};
use crate::Extras;

pub(super) const JUMP: u8 = 0xC3;
pub(super) const RETURN: u8 = 0xC9;
pub(super) const BASIC_START: usize = 23755;
/// What must stay free between BASIC and RAMTOP, for the stack, the input line and RAMSAVE.
pub(super) const WORKSPACE: usize = 2048;
/// The most that the loader's own lines take.
const LOADER_SIZE: usize = 128;
/// From EXTVEC to the routine that loads a database and starts it.
pub(super) const LOAD_AND_START: u16 = 9;

/// A program that stays in memory while the game runs.
pub(super) struct Basic {
    pub lines: Vec<u8>,
    pub variables: Vec<u8>,
}

pub(super) struct Program {
    /// Machine code that ends just below the database.
    pub bytes: Vec<u8>,
    pub basic: Option<Basic>,
    pub flags: u16,
    pub extvec: u16,
    /// Loads the database and starts it.
    pub entry: u16,
    /// The address of the author's code.
    pub code: Option<u16>,
    pub spare: usize,
}

impl Program {
    /// The author's BASIC or code takes the place of any that came with a borrowed interpreter.
    pub fn new(
        language: Language,
        borrowed: Option<&Borrowed>,
        extras: &Extras,
    ) -> Result<Self, BuildError> {
        let has_extern = extras.basic.is_some() || extras.code.is_some();
        let ((bytes, basic), flags, extvec) = match borrowed {
            Some(game) if extras.basic.is_some() && !game.can_run_basic() => {
                return Err(BuildError::CannotRunBasic);
            }
            Some(game) if has_extern => ((game.bare(), None), game.flags(), game.extvec()),
            Some(game) => (game.whole(), game.flags(), game.extvec()),
            None => {
                let runtime = pawprint_runtime::runtime(language == Language::Spanish);
                let mut bytes = vec![0; usize::from(runtime.origin - runtime.ramtop - 1)];
                bytes.extend(runtime.bytes);
                ((bytes, None), runtime.flags, runtime.extvec)
            }
        };
        let entry = extvec + LOAD_AND_START;
        let mut program = Self { bytes, basic, flags, extvec, entry, code: None, spare: 0 };
        if let Some(listing) = &extras.basic {
            program.basic = Some(Basic { lines: basic::tokenize(listing)?, variables: Vec::new() });
            program.patch(extvec, &[JUMP]);
        }

        let origin = usize::from(program.origin());
        let (address, code) =
            extras.code.as_ref().map_or((None, &[][..]), |(at, code)| (*at, code));
        let below = match address {
            Some(address) if usize::from(address) + code.len() > origin => {
                let (length, origin) = (code.len(), program.origin());
                return Err(BuildError::CodeOverlaps { address, length, origin });
            }
            Some(address) => origin - usize::from(address),
            None => code.len(),
        };
        let basic = program.basic.as_ref().map_or(0, |it| it.lines.len() + it.variables.len());
        let needed = BASIC_START + LOADER_SIZE + basic + WORKSPACE + below;
        // A game that has lived with less is left as it is.
        if needed > origin && has_extern {
            return Err(BuildError::NoRoom { excess: needed - origin });
        }
        program.spare = origin.saturating_sub(needed);

        if extras.code.is_some() {
            program.bytes.splice(..0, code.iter().copied().chain(std::iter::repeat(0)).take(below));
            program.code = Some(program.origin());
            // With BASIC too, it is for that to call the code.
            if extras.basic.is_none() {
                let [low, high] = program.origin().to_le_bytes();
                program.patch(extvec, &[JUMP, low, high]);
            }
        }
        Ok(program)
    }

    pub fn origin(&self) -> u16 {
        BASE - self.bytes.len() as u16
    }

    /// It lies over the flags, which are not in use until the game starts.
    pub fn add_page_loader(&mut self, pages: &[u8]) {
        let (code, entry) = page_loader::assemble(self.flags, pages, self.entry);
        self.patch(self.flags, &code);
        self.entry = entry;
    }

    fn patch(&mut self, address: u16, bytes: &[u8]) {
        let offset = usize::from(address - self.origin());
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
    }
}
