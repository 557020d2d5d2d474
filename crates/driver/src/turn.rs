//! What a game does between two inputs.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pawprint_media::SCREEN_SIZE;

use crate::{Output, RunError, Stopped};

/// All that followed from one input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    pub output: Output,
    pub wait: Wait,
    /// The interpreter restarts the game after each of these.
    pub errors: Vec<RunError>,
    /// How many keys were left over of a line that was pressed key by key.
    pub keys_left: usize,
}

/// Why a game has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// A command, or the answer to BASIC's INPUT.
    Line {
        timeout: Option<Duration>,
    },
    /// ANYKEY, a picture that fills the screen, or other code that reads the keyboard.
    Key {
        timeout: Option<Duration>,
    },
    /// QUIT's question, answered with a line.
    YesNo,
    /// The name for SAVE or LOAD, given as a line.
    FileName,
    Pause(Duration),
    /// LOAD finds nothing. Put a tape in the deck and let time pass, or give up.
    Tape,
    /// END's offer of another go, answered with a line.
    GameOver,
    /// The program is gone: the machine was reset, or BASIC has stopped.
    Reset,
    /// The game will never ask for input. The place is unknown outside a process table.
    Hang {
        process: Option<u8>,
        entry: Option<u16>,
        kind: HangKind,
    },
    /// The turn has reached one of its [`Stops`](crate::Stops), and can be resumed.
    Stopped(Stopped),
}

impl Wait {
    /// Whether a line of text is wanted.
    pub fn takes_line(&self) -> bool {
        matches!(self, Self::Line { .. } | Self::YesNo | Self::FileName | Self::GameOver)
    }

    /// Whether no input can make the game go on.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Reset | Self::Hang { .. })
    }
}

/// A phrase that follows "the game".
impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Line { .. } => "waits for a command",
            Self::Key { .. } => "waits for a key",
            Self::YesNo => "waits for yes or no",
            Self::FileName => "waits for a file name",
            Self::Pause(_) => "is pausing",
            Self::Tape => "waits for a tape",
            Self::GameOver => "is over, and offers another go",
            Self::Stopped(_) => "is stopped in the middle of a turn",
            Self::Reset => "has ended",
            Self::Hang { process: Some(process), entry: Some(entry), kind } => {
                return write!(f, "hangs in process {process}, entry {entry}: {kind}");
            }
            Self::Hang { kind, .. } => return write!(f, "hangs: {kind}"),
        })
    }
}

/// The limit that a hung game has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HangKind {
    Silent,
    Endless,
    EndlessKeys,
}

impl fmt::Display for HangKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Silent => "it ran for 60 seconds without printing or asking for input",
            Self::Endless => "it ran for 30 minutes without asking for a line",
            Self::EndlessKeys => "it took 500 key presses without asking for a line",
        })
    }
}

/// A condact's place in the database. Each number is an index, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub process: u8,
    pub entry: u16,
    pub condact: u16,
}

/// The screen as it was when a picture had been drawn.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Where the player was.
    pub location: u8,
    /// The location whose picture it is, which for PICTURE may be any.
    pub number: Option<u8>,
    /// Bitmap and attributes, as in a `.scr` file.
    pub screen: Arc<[u8; SCREEN_SIZE]>,
    /// How many rows of 8 pixels, from the top, the game keeps for it.
    pub rows: u8,
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} rows at location {})", self.rows, self.location)
    }
}
