//! Why there is no database, and what is wrong with one that there is.

use std::fmt;

/// Why nothing could be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    #[error("this is not a PAW adventure: it holds no PAW database")]
    NotPaw,
    #[error("this is not a PAW adventure: it looks like one written with {0}")]
    OtherSystem(System),
    #[error(
        "PAW's interpreter is here but its database is not; \
         let the game finish loading, then save the snapshot"
    )]
    NotLoaded,
    #[error(
        "the tape lacks one of the first two files of this PAW database; \
         look for a complete copy"
    )]
    Incomplete,
    #[error("the tape holds more than {limit} databases, and the rest were not read; split it")]
    TooManyDatabases { limit: usize },
}

/// An adventure system that is not PAW.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    Quill,
    Daad,
    Gac,
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Quill => "The Quill",
            Self::Daad => "DAAD",
            Self::Gac => "GAC, the Graphic Adventure Creator",
        })
    }
}

/// Something that could not be read as it stands, and what was done instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    #[error("the database's signature has been altered, perhaps to protect it")]
    Signature,
    #[error("the directory of {table} is damaged, so it was rebuilt from the pages")]
    Directory { table: &'static str },
    #[error("the header counts {stated} {table}, but {found} were found")]
    Count { table: &'static str, stated: usize, found: usize },
    #[error(
        "RAM page {page} of this 128K game is missing, so its locations and messages are blank; \
         use the whole tape or a 128K snapshot"
    )]
    MissingPage { page: u8 },
    #[error("a tape block of page {page} fails its checksum, so some of it may be wrong")]
    Checksum { page: u8 },
    #[error("{0} could not be read: its pointer leads outside the database")]
    BadPointer(Part),
    #[error("{0} has no end, and was read as far as it could go")]
    Unterminated(Part),
    #[error("{part} has the unknown condact {opcode}, and was read up to there")]
    UnknownCondact { part: Part, opcode: u8 },
    #[error("word {index} of the vocabulary has the unknown type {kind}, and is shown as reserved")]
    UnknownWordKind { index: usize, kind: u8 },
    #[error("the {0} overlap to make more than a database can hold, and were cut short")]
    TooLarge(&'static str),
    #[error("{0} more problems are not listed")]
    More(usize),
}

/// The piece of a database that a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    Location(usize),
    Exits(usize),
    Picture(usize),
    Message(usize),
    SystemMessage(usize),
    Object(usize),
    Process(usize),
    Entry {
        process: usize,
        entry: usize,
    },
    /// A whole table, by name.
    Table(&'static str),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Location(number) => write!(f, "location {number}"),
            Self::Exits(number) => write!(f, "the list of exits from location {number}"),
            Self::Picture(number) => write!(f, "picture {number}"),
            Self::Message(number) => write!(f, "message {number}"),
            Self::SystemMessage(number) => write!(f, "system message {number}"),
            Self::Object(number) => write!(f, "object {number}"),
            Self::Process(number) => write!(f, "process {number}"),
            Self::Entry { process, entry } => write!(f, "entry {entry} of process {process}"),
            Self::Table(name) => write!(f, "the table of {name}"),
        }
    }
}
