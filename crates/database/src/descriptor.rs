//! How pawprint's free runtime describes itself, so that no build of it has to be recognised.
//!
//! The format is [`MAGIC`], a byte for the language, a count, and that many addresses in the order
//! of [`Place`]. Later runtimes may add addresses, but never move one or change its meaning.

use crate::layout::BASE;
use crate::{Code, Language};

/// The name, and the format's version.
const MAGIC: &[u8] = b"pawprint runtime\x01";
/// The first address after the ROM's variables.
const LOWEST: u16 = 0x5CB6;
const PLACES: usize = Place::PauseWaitEnd as usize + 1;

/// A variable of the free runtime, or a point in its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Flag 0, then the rest of the position.
    Flags,
    /// The running process, between its depth and the last opcode.
    Process,
    /// The table of the condacts' routines.
    Routines,
    /// The system message that prompts.
    PromptNumber,
    /// A byte that is 0 while a condact, not the parser, asks for the line.
    IsCommand,
    /// A word that points to the line being typed.
    LinePointer,
    /// The length of the word that waits to be wrapped, then its letters.
    PendingWord,
    /// The routine of DESC.
    Desc,
    /// The return address on top of a wait for any key, under one word.
    AnyKeyCall,
    /// The return address under that, if the wait is "More...".
    MoreCall,
    /// Where a game starts or restarts.
    Launch,
    /// The seed is set, and the flags not yet.
    Start,
    /// A description begins.
    Describe,
    /// HL is one past an entry that matches.
    Entry,
    /// A is an opcode, BC its address, HL the next entry.
    Condact,
    /// The main loop starts process A.
    Table,
    /// A process or a pass of DOALL is over.
    TableEnd,
    /// A phrase has been parsed.
    Sentence,
    /// A is a system message to print.
    SystemMessage,
    /// A is CHANCE's argument, H the number drawn.
    Chance,
    /// A is a character or a control code.
    Char,
    /// A is a control code's last parameter.
    Parameter,
    /// The screen is to be cleared.
    Clear,
    /// The routine of SAVEAT.
    SaveAt,
    /// The routine of BACKAT.
    BackAt,
    /// "More..." is to be printed.
    More,
    /// ANYKEY's message is to be printed.
    AnyKey,
    /// A prompt is to be printed.
    Prompt,
    /// The line editor starts.
    Editor,
    /// HL is the end of a finished line.
    Accept,
    /// Input is over.
    InputEnd,
    /// A picture starts.
    Picture,
    /// It has ended, if A is 0.
    PictureEnd,
    /// ERR_NR holds a report to show.
    Error,
    /// The loop that waits for a key.
    KeyWait,
    /// The same, until FRAMES reaches DE.
    TimedWait,
    /// The same, under a picture that fills the screen.
    PictureWait,
    /// PAUSE's loop, with A frames left.
    PauseWait,
    /// After both loops for a key.
    KeyWaitEnd,
    /// After the picture's loop.
    PictureWaitEnd,
    /// After PAUSE's loop.
    PauseWaitEnd,
}

/// The addresses that a free runtime in memory gives for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descriptor {
    language: Language,
    addresses: [u16; PLACES],
}

impl Descriptor {
    /// `None` while it is only partly loaded, too.
    pub fn find(code: &Code) -> Option<Self> {
        code.after_each(MAGIC).find_map(|rest| {
            let (&[language, count], rest) = rest.split_first_chunk()?;
            let words: &[[u8; 2]; PLACES] = rest.as_chunks().0.first_chunk()?;
            let addresses = words.map(u16::from_le_bytes);
            let language = *[Language::English, Language::Spanish].get(usize::from(language))?;
            let is_whole = usize::from(count) >= PLACES
                && addresses.iter().all(|address| (LOWEST..BASE).contains(address));
            is_whole.then_some(Self { language, addresses })
        })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn address(&self, place: Place) -> u16 {
        self.addresses[place as usize]
    }
}
