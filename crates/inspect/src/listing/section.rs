//! The parts that a game is listed in, and their names.

use std::fmt;
use std::str::FromStr;

use crate::choice::choose;

/// One listing. It parses from its name in any case, singular or cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    #[default]
    Summary,
    Locations,
    Connections,
    Messages,
    SystemMessages,
    Objects,
    Vocabulary,
    /// Process 0 alone.
    Response,
    Processes,
    Dictionary,
    Fonts,
    Udgs,
    Shades,
    Colours,
    Pictures,
    /// All 256.
    Flags,
    /// The player, the flags that are set, and the objects.
    State,
    All,
}

const NAMES: &[(Section, &[&str])] = &[
    (Section::Summary, &["summary", "info", "general"]),
    (Section::Locations, &["locations", "rooms", "loc"]),
    (Section::Connections, &["connections", "exits"]),
    (Section::Messages, &["messages", "msg"]),
    (Section::SystemMessages, &["system-messages", "sysmessages", "sysmsg", "sm"]),
    (Section::Objects, &["objects", "obj"]),
    (Section::Vocabulary, &["vocabulary", "words", "synonyms"]),
    (Section::Response, &["response", "response-table"]),
    (Section::Processes, &["processes", "proc", "condacts"]),
    (Section::Dictionary, &["dictionary", "compression", "tokens"]),
    (Section::Fonts, &["fonts", "charsets", "character-sets"]),
    (Section::Udgs, &["udgs"]),
    (Section::Shades, &["shades"]),
    (Section::Colours, &["colours", "colors", "defaults"]),
    (Section::Pictures, &["pictures", "pic", "graphics", "drawings"]),
    (Section::Flags, &["flags"]),
    (Section::State, &["state", "status"]),
    (Section::All, &["all", "everything"]),
];

/// A name that fits no section, or several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SectionError {
    #[error("the sections are {}", Section::all().map(Section::name).collect::<Vec<_>>().join(", "))]
    Unknown,
    #[error("it could be {}", candidates.join(" or "))]
    Ambiguous { candidates: Vec<&'static str> },
}

impl Section {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(section, _)| section)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Section {
    type Err = SectionError;

    fn from_str(name: &str) -> Result<Self, SectionError> {
        choose(name, NAMES).map_err(|candidates| match candidates.is_empty() {
            true => SectionError::Unknown,
            false => SectionError::Ambiguous { candidates },
        })
    }
}
