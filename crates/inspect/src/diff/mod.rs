//! Compares two versions of a database, or two states of one game.

mod database;
mod entries;
mod state;

use std::fmt;

use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

pub use database::diff;
pub use state::diff_states;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Added,
    Removed,
    Changed,
}

/// What differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    Location {
        id: usize,
    },
    Exits {
        id: usize,
    },
    Picture {
        id: usize,
    },
    Message {
        id: usize,
    },
    SystemMessage {
        id: usize,
    },
    Object {
        id: usize,
    },
    Word {
        word: String,
    },
    Process {
        id: usize,
    },
    /// `old` and `new` are the entry's index in each version that has it.
    Entry {
        process: usize,
        old: Option<usize>,
        new: Option<usize>,
    },
    Font {
        id: usize,
    },
    Udgs,
    Shades,
    Defaults,
    Flag {
        id: usize,
    },
    ObjectPlace {
        id: usize,
    },
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Location { id } => write!(f, "location {id}"),
            Self::Exits { id } => write!(f, "exits of location {id}"),
            Self::Picture { id } => write!(f, "picture {id}"),
            Self::Message { id } => write!(f, "message {id}"),
            Self::SystemMessage { id } => write!(f, "system message {id}"),
            Self::Object { id } | Self::ObjectPlace { id } => write!(f, "object {id}"),
            Self::Word { word } => write!(f, "word {word}"),
            Self::Process { id } => write!(f, "process {id}"),
            Self::Entry { process, old: Some(old), new: Some(new) } if old != new => {
                write!(f, "process {process} entry {new}, formerly {old}")
            }
            Self::Entry { process, old, new } => {
                write!(f, "process {process} entry {}", new.or(*old).unwrap_or_default())
            }
            Self::Font { id } => write!(f, "font {id}"),
            Self::Udgs => write!(f, "UDGs"),
            Self::Shades => write!(f, "shades"),
            Self::Defaults => write!(f, "defaults"),
            Self::Flag { id } => write!(f, "flag {id}"),
        }
    }
}

/// One thing that differs. `Display` gives it as `pawprint diff` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    pub change: Change,
    #[serde(flatten)]
    pub topic: Topic,
    /// What the game calls it; often empty.
    pub name: String,
    /// What a flag with no name is evidently for.
    #[serde(skip_serializing_if = "Option::is_none")]
    purpose: Option<String>,
    /// The item in each version, as lines to read.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// For a flag or an object's place, its number before and after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<[u8; 2]>,
    #[serde(skip)]
    alignment: Vec<DiffOp>,
}

impl Difference {
    /// `None` if the two sides read the same. A side that lacks the item is `None`.
    fn between(
        topic: Topic,
        before: Option<Vec<String>>,
        after: Option<Vec<String>>,
    ) -> Option<Self> {
        let change = match (&before, &after) {
            _ if before == after => return None,
            (None, _) => Change::Added,
            (_, None) => Change::Removed,
            _ => Change::Changed,
        };
        let (before, after) = (before.unwrap_or_default(), after.unwrap_or_default());
        let alignment = align(&before, &after);
        Some(Self {
            change,
            topic,
            name: String::new(),
            purpose: None,
            before,
            after,
            values: None,
            alignment,
        })
    }

    fn named(self, name: String) -> Self {
        Self { name, ..self }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.change {
            _ if self.values.is_some() => "",
            Change::Added => "added ",
            Change::Removed => "removed ",
            Change::Changed => "changed ",
        };
        write!(f, "{verb}{}", self.topic)?;
        let name = self.purpose.as_ref().unwrap_or(&self.name);
        if !name.is_empty() {
            write!(f, " ({name})")?;
        }
        if self.values.is_some() {
            return write!(f, ": {} -> {}", self.before.concat(), self.after.concat());
        }
        for (tag, old, new) in self.alignment.iter().map(DiffOp::as_tag_tuple) {
            let mut show = |sign, lines: Option<&[String]>| {
                lines.into_iter().flatten().try_for_each(|line| write!(f, "\n  {sign} {line}"))
            };
            if tag != DiffTag::Equal {
                show('-', self.before.get(old))?;
                show('+', self.after.get(new))?;
            } else if matches!(self.topic, Topic::Entry { .. }) {
                show(' ', self.after.get(new))?;
            }
        }
        Ok(())
    }
}

fn align<T: Eq + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices(Algorithm::Myers, old, new)
}

/// The items of two tables that share a number.
fn by_number<'a, T>(
    old: &'a [T],
    new: &'a [T],
) -> impl Iterator<Item = (usize, Option<&'a T>, Option<&'a T>)> {
    (0..old.len().max(new.len())).map(|id| (id, old.get(id), new.get(id)))
}
