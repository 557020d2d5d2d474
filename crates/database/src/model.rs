//! A database as plain data. An item's number is its index in its table.

use std::fmt;

use crate::{Condact, DrawCommand};

/// The place of an object that is out of play.
pub const NOT_CREATED: u8 = 252;
/// The place of an object that the player wears.
pub const WORN: u8 = 253;
/// The place of an object that the player carries.
pub const CARRIED: u8 = 254;
/// In a condact, the player's location.
pub const HERE: u8 = 255;
/// The word `_`: no word. In an entry's heading it matches anything.
pub const NO_WORD: u8 = 255;
/// The word `*`, which in an entry's heading matches anything.
pub const ANY_WORD: u8 = 1;

/// Everything that an author wrote. Numbers that refer to other items are as stored, so they may
/// lie past the end of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Database {
    pub locations: Vec<Location>,
    pub messages: Vec<Text>,
    pub system_messages: Vec<Text>,
    pub objects: Vec<Object>,
    /// In stored order, with the reserved `*` and `_`.
    pub vocabulary: Vec<Word>,
    /// Process 0 is the response table.
    pub processes: Vec<Process>,
    /// Character sets 1 and up. Set 0 is the ROM's.
    pub fonts: Vec<[u8; 768]>,
    /// Characters 144 to 162.
    pub udgs: [[u8; 8]; 19],
    pub shades: [[u8; 8]; 16],
    pub defaults: Defaults,
    /// What codes 165 and up stand for, in order. Empty if the texts are not compressed.
    pub dictionary: Vec<Vec<u8>>,
    pub pages: Vec<Page>,
    pub language: Language,
    /// The editor's version byte. It comes from the starter database, not from the interpreter.
    pub version: u8,
}

impl Database {
    /// The first spelling of a word.
    pub fn word(&self, kind: WordKind, number: u8) -> Option<&Word> {
        self.synonyms(kind, number).next()
    }

    /// The word for a sentence's verb: a verb, or else a noun that acts as one.
    pub fn verb(&self, number: u8) -> Option<&Word> {
        let noun = || self.word(WordKind::Noun, number).filter(|word| word.acts_as_verb());
        self.word(WordKind::Verb, number).or_else(noun)
    }

    /// Every spelling of a word, in stored order.
    pub fn synonyms(&self, kind: WordKind, number: u8) -> impl Iterator<Item = &Word> {
        self.vocabulary.iter().filter(move |word| word.number == number && word.kind == kind)
    }
}

/// Characters and control codes, with the dictionary expanded and no terminator.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub bytes: Vec<u8>,
    /// Where it is stored. The address is 0 if the text could not be read.
    pub page: u8,
    pub address: u16,
}

/// A text that is not stored anywhere.
impl From<&[u8]> for Text {
    fn from(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub text: Text,
    pub exits: Vec<Exit>,
    pub picture: Picture,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Ink in bits 0-2 and paper in bits 3-5. Without bit 7 the picture is only a subroutine.
    pub colour: u8,
    /// Without the closing END, so a location with no picture has none.
    pub commands: Vec<DrawCommand>,
    /// The commands could not be read to their end.
    pub damaged: bool,
}

/// A connection, taken when the sentence's verb is `word`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub word: u8,
    pub to: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Object {
    pub text: Text,
    pub noun: u8,
    pub adjective: u8,
    /// 0 to 63.
    pub weight: u8,
    /// Its contents lie at the location that has the object's number.
    pub container: bool,
    pub wearable: bool,
    /// A location, [`NOT_CREATED`], [`WORN`] or [`CARRIED`].
    pub start: u8,
}

/// One spelling. Those of the same number and kind are synonyms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// Padded with spaces.
    pub spelling: [u8; 5],
    pub number: u8,
    pub kind: WordKind,
}

impl Word {
    /// Whether this can be a sentence's verb, as nouns below 20 can.
    pub fn acts_as_verb(&self) -> bool {
        self.kind == WordKind::Verb || (self.kind == WordKind::Noun && self.number < 20)
    }
}

/// A part of speech. The value is the stored byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum WordKind {
    Verb,
    Adverb,
    Noun,
    Adjective,
    Preposition,
    Conjunction,
    Pronoun,
    /// `*` and `_`.
    Reserved = 255,
}

impl WordKind {
    pub const ALL: [Self; 8] = {
        use WordKind::*;
        [Verb, Adverb, Noun, Adjective, Preposition, Conjunction, Pronoun, Reserved]
    };

    pub fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&kind| kind as u8 == byte)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Verb => "verb",
            Self::Adverb => "adverb",
            Self::Noun => "noun",
            Self::Adjective => "adjective",
            Self::Preposition => "preposition",
            Self::Conjunction => "conjunction",
            Self::Pronoun => "pronoun",
            Self::Reserved => "reserved",
        }
    }
}

impl fmt::Display for WordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A table of entries, tried in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Process {
    pub entries: Vec<Entry>,
    pub address: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub verb: u8,
    pub noun: u8,
    /// Entries may share a stored list, so a condact's address alone does not name its entry.
    pub condacts: Vec<Condact>,
    pub address: u16,
}

/// How the screen is set when a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    pub charset: u8,
    pub ink: u8,
    pub paper: u8,
    pub flash: u8,
    pub bright: u8,
    pub inverse: u8,
    pub over: u8,
    pub border: u8,
}

/// A bank of RAM that holds part of the database, with its sizes in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub number: u8,
    pub used: usize,
    pub free: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    English,
    Spanish,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::English => "English",
            Self::Spanish => "Spanish",
        })
    }
}
