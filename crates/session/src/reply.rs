//! What a session gives back.

use std::fmt;

use pawprint_driver::{Output, Story, Turn};

use crate::{Error, PlayerMap, Search};

/// All that one input, or one frame, led to.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// By frame, the line that the player has just entered.
    pub typed: Option<String>,
    pub turn: Option<Turn>,
    /// The turn as the player was meant to read it.
    pub story: Option<Story>,
    /// Whether the game's parser made sense of the line. `None` if it was given none.
    pub understood: Option<bool>,
    /// What pawprint has to say of it.
    pub notes: Vec<String>,
    /// What pawprint has to say apart from play, as a command does on stderr.
    pub warnings: Vec<String>,
    /// Something asked for, whose layout matters.
    pub listing: Option<Listing>,
    /// The answer to `/actions`, which the notes give in words.
    pub actions: Option<Vec<String>>,
    /// What must be run before the line can be answered, if the options ask for searches.
    pub search: Option<Search>,
    /// One of the notes tells of something that could not be written.
    pub has_failed: bool,
    /// The player has asked to leave.
    pub is_last: bool,
}

#[derive(Debug)]
pub enum Listing {
    /// Terms, each with what there is to say of it.
    Table(Vec<(String, String)>),
    Trace(String),
    Map(PlayerMap),
}

/// With the map in words.
impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(rows) => {
                let width = rows.iter().map(|(term, _)| term.chars().count() + 2).max();
                let width = width.unwrap_or_default();
                let row = |(term, text): &(String, String)| format!("{term:<width$}{text}");
                f.write_str(&rows.iter().map(row).collect::<Vec<_>>().join("\n"))
            }
            Self::Trace(text) => f.write_str(text),
            Self::Map(map) => f.write_str(&map.words()),
        }
    }
}

impl Reply {
    pub fn note(note: impl Into<String>) -> Self {
        Self { notes: vec![note.into()], ..Self::default() }
    }

    pub(crate) fn listing(listing: Listing) -> Self {
        Self { listing: Some(listing), ..Self::default() }
    }

    /// Adds a later turn. Its story takes the place of this one's.
    pub(crate) fn append(&mut self, mut later: Reply) {
        if let (Some(earlier), Some(turn)) = (self.turn.take(), &mut later.turn) {
            let output = std::mem::replace(&mut turn.output, earlier.output);
            turn.output.append(output);
            turn.errors.splice(0..0, earlier.errors);
        }
        later.notes.splice(0..0, std::mem::take(&mut self.notes));
        later.has_failed |= self.has_failed;
        *self = later;
    }

    /// Tells of a failure that play can go on from.
    pub(crate) fn check<T>(&mut self, outcome: anyhow::Result<T>) -> Option<T> {
        let tell = |error: &Error| {
            self.notes.push(format!("{error:#}"));
            self.has_failed = true;
        };
        outcome.inspect_err(tell).ok()
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        Self::note(format!("{error:#}"))
    }
}

/// The game's prompt without the marker that ends it, for which a front end's own stands.
pub fn question(output: &Output) -> String {
    let prompt = output.prompt();
    let lines = prompt.lines().filter(|line| line.contains(char::is_alphanumeric));
    lines.collect::<Vec<_>>().join("\n").trim_end_matches(['>', ' ']).to_owned()
}
