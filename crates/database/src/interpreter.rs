//! Which interpreter a game has. Finished games carry no version, so the code must tell.

use std::fmt;

use pawprint_media::{BANK_SIZE, Banks};

use crate::{Code, Descriptor, Glance, Language, Place, Signature, State};

/// Fetches a condact and jumps to its routine.
const DISPATCH: Signature = Signature::new(
    "0A FE FF CA ?? ?? 32 ?? ?? 16 00 5F 03 0A E5 21 ?? ?? 19 19 5E 23 56 D5 16 00 5F \
     21 ?? ?? 19 E5 21 ?? ?? 19 D1 C9",
);
// Offsets in it of the addresses that it uses.
const OPCODE_VARIABLE: u16 = 7;
const CONDACT_ROUTINES: u16 = 16;
const FLAGS: u16 = 33;

/// The parser takes Ñ and accented vowels for letters.
const SPANISH_LETTERS: Signature = Signature::new("FE 5C 3F C8 FE 23");
const TESTS_FLAG_58: Signature = Signature::new("DD CB 3A 7E");
/// RESET goes straight from "not held" to "is it here?".
const RESET_IGNORES_CONTAINERS: Signature = Signature::new("7E FE FD 30 ?? B9 78");
/// RESET takes any place for a possible container, even one past the last object.
const RESET_IGNORES_COUNT: Signature = Signature::new("7E FE FD 30 ?? E5 CD");
/// Pages out the BASIC ROM, which only the disk routines do.
const PAGES_DOS: Signature = Signature::new("01 FD 7F 3A 5C 5B E6 EF");

/// The system variable P-RAMT, whose low byte the interpreter takes for its own use.
pub(crate) const STATUS: usize = 0x5CB4;
pub(crate) const RUNNING: u8 = 0x80;

/// A family of interpreters that behave alike, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Build {
    /// As `E2`, but RESET does not spare what is in containers.
    A04,
    /// As `E3`, but a second PARSE gives the same phrase again.
    E2,
    /// The last of the early builds, with its disk variant E4.
    E3,
    A17,
    /// B01 to B03: A17 with a Spanish parser.
    Spanish,
    /// Pawprint's own, which behaves as A17 or, in Spanish, as B03.
    Free,
}

impl Build {
    /// Early builds have no flag 58, and save positions without a name.
    pub fn is_early(self) -> bool {
        self < Self::A17
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::A04 => "A04",
            Self::E2 => "E2",
            Self::E3 => "E3/E4",
            Self::A17 => "A17",
            Self::Spanish => "B01-B03",
            Self::Free => "pawprint",
        })
    }
}

/// The interpreter in memory. It may be idle, as under the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interpreter {
    /// Where the [`State`] lies.
    pub flags_address: u16,
    /// The code that fetches each condact. Under the editor, which moves it, this means nothing.
    pub dispatch: u16,
    /// The byte that holds the number of the running process.
    pub process_address: u16,
    /// The table of the condacts' routines, by opcode.
    pub routines_address: u16,
    pub language: Language,
    pub build: Build,
    /// Whether it is the variant for the Spectrum +3.
    pub plus3: bool,
}

impl Interpreter {
    pub fn find(banks: &Banks) -> Option<Self> {
        let code = Code::new(banks);
        if let Some(descriptor) = Descriptor::find(&code) {
            return Some(Self {
                flags_address: descriptor.address(Place::Flags),
                dispatch: descriptor.address(Place::Condact),
                process_address: descriptor.address(Place::Process),
                routines_address: descriptor.address(Place::Routines),
                language: descriptor.language(),
                build: Build::Free,
                plus3: false,
            });
        }
        Self::gilsofts(banks, &code, &code)
    }

    /// On a 128K, later editors keep the dispatcher in bank 7 alone, until a game is tested.
    pub(crate) fn find_put_away(banks: &Banks) -> Option<Self> {
        Glance::find(banks).filter(Glance::is_under_editor)?;
        Self::gilsofts(banks, &Code::new(banks), &Code::stored_in(&banks[7]))
    }

    /// The dispatcher is looked for in `home`, and the rest in `code`.
    fn gilsofts(banks: &Banks, code: &Code, home: &Code) -> Option<Self> {
        let dispatch = DISPATCH.find(home)?;
        let mut found = Self {
            flags_address: home.word(dispatch + FLAGS)?,
            dispatch,
            process_address: home.word(dispatch + OPCODE_VARIABLE)?.wrapping_sub(1),
            routines_address: home.word(dispatch + CONDACT_ROUTINES)?,
            language: Language::English,
            build: Build::E3,
            plus3: false,
        };
        let families = [
            (SPANISH_LETTERS, Build::Spanish),
            (TESTS_FLAG_58, Build::A17),
            (RESET_IGNORES_CONTAINERS, Build::A04),
            (RESET_IGNORES_COUNT, Build::E2),
        ];
        // The editor puts part of the interpreter away, in the database's free space or a page.
        let editor = Glance::find(banks).filter(Glance::is_under_editor);
        let stores =
            editor.map(|it| [Code::stored_in(&it.first_page()), Code::stored_in(&banks[7])]);
        let is_stored =
            |sign: &Signature| stores.iter().flatten().any(|it| sign.find(it).is_some());
        let family = families.iter().find(|(sign, _)| found.locate(code, sign).is_some());
        let family = family.or_else(|| families.iter().find(|(sign, _)| is_stored(sign)));
        found.build = family.map_or(Build::E3, |&(_, build)| build);
        found.plus3 = found.locate(code, &PAGES_DOS).is_some();
        if found.build == Build::Spanish {
            found.language = Language::Spanish;
        }
        Some(found)
    }

    /// The first match that is not a stale copy of code, left among the flags and objects.
    pub fn locate(&self, code: &Code, signature: &Signature) -> Option<u16> {
        let is_live =
            |address: &u16| usize::from(address.wrapping_sub(self.flags_address)) >= State::SIZE;
        signature.find_all(code).find(is_live)
    }

    /// The flags and objects, if a game is under way. Memory shows that from just before the
    /// game's start, when they are still rubbish; only the program counter can tell the rest.
    pub fn state(&self, banks: &Banks) -> Option<State> {
        // BASIC leaves every bit set.
        let status = banks[5][STATUS % BANK_SIZE];
        if status & RUNNING == 0 || status == 0xFF {
            return None;
        }
        State::from_bytes(Code::new(banks).from(self.flags_address).get(..State::SIZE)?)
            .filter(|state| state.object_count().is_some())
    }
}

/// The version, such as `A17 (+3)`.
impl fmt::Display for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.build, if self.plus3 { " (+3)" } else { "" })
    }
}
