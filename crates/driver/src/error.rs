//! What can go wrong, on our side and on the game's.

use std::fmt;

use crate::Wait;

/// Why a machine cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(
        "this is PAW's editor with a database in it, not a running game; \
         start the game from the editor's menu in the window, and save a snapshot there"
    )]
    Editor,
}

/// Why a line was not typed. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    #[error("that line has {length} characters, and the game takes {limit} at most")]
    TooLong { length: usize, limit: usize },
    #[error("the game has no key for {0:?}")]
    Untypable(char),
    #[error("the game takes no line now: it {0}")]
    NotWanted(Wait),
    #[error("BASIC does not take that for its INPUT; it wants a number")]
    NotANumber,
}

/// A run-time error that the interpreter reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunError {
    /// As BASIC numbers its reports; PAW's own follow them.
    pub number: u8,
    /// Of the last entry that was run.
    pub process: Option<u8>,
    pub entry: Option<u16>,
}

impl RunError {
    pub fn name(&self) -> &'static str {
        match self.number {
            4 => "Out of memory",
            5 => "Out of screen",
            10 => "Invalid argument",
            11 => "Integer out of range",
            12 => "Nonsense in BASIC",
            13 | 21 => "BREAK",
            20 => "Invalid colour",
            27 => "Tape loading error",
            31 => "Limit reached",
            _ => "Run-time error",
        }
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (error {})", self.name(), self.number)?;
        match (self.process, self.entry) {
            (Some(process), Some(entry)) => write!(f, " in process {process}, entry {entry}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for RunError {}
