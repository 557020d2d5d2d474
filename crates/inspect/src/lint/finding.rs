//! What a check reports.

use std::fmt;

use serde::{Serialize, Serializer};

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// An index into the parts that were checked.
    pub part: usize,
    pub code: Code,
    pub severity: Severity,
    pub place: Place,
    /// One line, with no control characters.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Wasted space, or something that may have an explanation outside the database.
    Note,
    /// The game runs, but not as it was written to.
    Warning,
    /// If play gets here, the interpreter stops or reads memory that is not the table's.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($code:ident $name:literal)*) => {
        /// A kind of mistake. Its [`name`](Self::name) never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code { $($code),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$code => $name),* }
            }
        }
    };
}

codes! {
    PastEndOfTable "past-end-of-table"
    NotAContainer "not-a-container"
    ContainerWithoutLocation "container-without-location"
    ProcessRecursion "process-recursion"
    PartsDisagree "parts-disagree"
    UnreachableLocation "unreachable-location"
    ObjectNeverAppears "object-never-appears"
    ShadowedEntry "shadowed-entry"
    ImpossibleEntry "impossible-entry"
    FlagNeverSet "flag-never-set"
    WordCollision "word-collision"
    MessageNeverPrinted "message-never-printed"
    ProcessNeverCalled "process-never-called"
    DamagedDatabase "damaged-database"
    BrokenPicture "broken-picture"
    BlankGlyph "blank-glyph"
    ExternWithoutCode "extern-without-code"
    EndlessDescription "endless-description"
    SameWords "same-words"
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Where a mistake is. Every number is an index into the database's tables, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    Game,
    Word { index: usize },
    Location { location: u8 },
    Exit { location: u8, exit: usize },
    Picture { location: u8, command: usize },
    Object { object: u8 },
    Message { message: u8 },
    SystemMessage { message: u8 },
    Process { process: u8 },
    Entry { process: u8, entry: usize },
    Condact { process: u8, entry: usize, condact: usize },
}

impl Place {
    /// Sorts as a listing does, with each item's parts straight after it.
    pub(super) fn order(self) -> (u8, u8, Option<usize>, Option<usize>) {
        match self {
            Self::Game => (0, 0, None, None),
            Self::Word { index } => (1, 0, Some(index), None),
            Self::Location { location } => (2, location, None, None),
            Self::Exit { location, exit } => (2, location, Some(0), Some(exit)),
            Self::Picture { location, command } => (2, location, Some(1), Some(command)),
            Self::Object { object } => (3, object, None, None),
            Self::Message { message } => (4, message, None, None),
            Self::SystemMessage { message } => (5, message, None, None),
            Self::Process { process } => (6, process, None, None),
            Self::Entry { process, entry } => (6, process, Some(entry), None),
            Self::Condact { process, entry, condact } => (6, process, Some(entry), Some(condact)),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Game => write!(f, "game"),
            Self::Word { .. } => write!(f, "vocabulary"),
            Self::Location { location } => write!(f, "location {location}"),
            Self::Exit { location, exit } => write!(f, "location {location} exit {exit}"),
            Self::Picture { location, command } => {
                write!(f, "picture {location} command {command}")
            }
            Self::Object { object } => write!(f, "object {object}"),
            Self::Message { message } => write!(f, "message {message}"),
            Self::SystemMessage { message } => write!(f, "system message {message}"),
            Self::Process { process } => write!(f, "process {process}"),
            Self::Entry { process, entry } => write!(f, "process {process} entry {entry}"),
            Self::Condact { process, entry, condact } => {
                write!(f, "process {process} entry {entry} condact {condact}")
            }
        }
    }
}
