//! The ids in a report. People keep links to them, so they never change.

use std::fmt;

use crate::{Item, Place, Site};

/// Anything that can be linked to or marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Anchor {
    Item(Item),
    Entry {
        process: u8,
        entry: usize,
    },
    Condact(Site),
    /// By its place in the list, from 1.
    Finding(usize),
    /// By its rank, from 1.
    Ending(usize),
}

impl Anchor {
    /// For example `system message 8` or `process 0 entry 12`.
    pub fn name(self) -> String {
        match self {
            Self::Item(item) => item.to_string(),
            Self::Finding(number) => format!("finding {number}"),
            Self::Ending(rank) => format!("ending {rank}"),
            Self::Entry { process, entry } | Self::Condact(Site { process, entry, .. }) => {
                format!("process {process} entry {entry}")
            }
        }
    }
}

/// The id: `system-message-8`, `noun-50`, `entry-0-12`, `condact-0-12-3`.
impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(_) | Self::Finding(_) | Self::Ending(_) => {
                f.write_str(&self.name().replace(' ', "-"))
            }
            Self::Entry { process, entry } => write!(f, "entry-{process}-{entry}"),
            Self::Condact(Site { process, entry, condact }) => {
                write!(f, "condact-{process}-{entry}-{condact}")
            }
        }
    }
}

impl From<Item> for Anchor {
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}

impl From<Place> for Anchor {
    fn from(place: Place) -> Self {
        match place {
            Place::Condact(site) => Self::Condact(site),
            Place::Heading { process, entry } => Self::Entry { process, entry },
            Place::Exit { location, .. } | Place::Picture(location) => {
                Item::Location(location).into()
            }
            Place::ObjectStart(id) | Place::ObjectWords(id) => Item::Object(id).into(),
        }
    }
}
