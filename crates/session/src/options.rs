//! What a front end may decide.

use std::path::PathBuf;
use std::sync::Arc;

use pawprint_database::Charmap;
use pawprint_debugger::Scope;
use pawprint_driver::Listener;
use pawprint_testfile::Heading;

use crate::{MemoryStore, Store};

/// Which of the game's waits reach the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// All of them: the game runs by [`Session::run_frame`](crate::Session::run_frame).
    Frames,
    /// Lines, keys, pauses and time-outs.
    Live,
    /// Lines and keys.
    Untimed,
    /// Only lines.
    #[default]
    Scripted,
}

/// Where play begins.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Start {
    #[default]
    Beginning,
    /// At the autosave, if there is one.
    Resume,
    /// At the save of this name.
    Restore(String),
}

/// How to play. The default suits a script, and keeps everything in memory.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    pub pace: Pace,
    pub start: Start,
    /// Save after every turn.
    pub autosave: bool,
    /// Refuse `/hint`, `/winnable` and `/actions`, as a game published without spoilers does.
    pub no_hints: bool,
    /// Give each slow search to the caller as [`Reply::search`](crate::Reply::search), so that the
    /// player can cancel it.
    pub hands_over_searches: bool,
    /// Letters to lay over those detected in the game's fonts.
    pub charmap: Option<Charmap>,
    /// Varies the game's luck.
    pub seed: Option<u64>,
    /// Explain each turn after the opening.
    pub trace: Option<Scope>,
    /// One of the `files`, to add all that is played to.
    pub transcript: Option<PathBuf>,
    /// A new test file among the `files`, and the settings with which it loads the game.
    pub record: Option<(PathBuf, Heading)>,
    /// The player has not asked for the recording, so it must not change play: the game's LOAD
    /// still finds the stored saves.
    pub is_recording_unseen: bool,
    /// Hears the tunes of a game that is run by turn.
    pub listener: Option<Listener>,
    /// Holds the saves of every game.
    pub data: Arc<dyn Store>,
    /// Holds the files that the player names.
    pub files: Arc<dyn Store>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            pace: Pace::default(),
            start: Start::default(),
            autosave: false,
            no_hints: false,
            hands_over_searches: false,
            charmap: None,
            seed: None,
            trace: None,
            transcript: None,
            record: None,
            is_recording_unseen: false,
            listener: None,
            data: Arc::new(MemoryStore::default()),
            files: Arc::new(MemoryStore::default()),
        }
    }
}

impl Options {
    pub(crate) fn for_driver(&self, seed: Option<u64>) -> pawprint_driver::Options {
        let mut options = pawprint_driver::Options::default();
        options.charmap = self.charmap.clone();
        options.seed = seed;
        options.listener = self.listener.clone();
        options.stop_at_keys = self.pace != Pace::Scripted;
        options.pictures = true;
        // To tell which ending has run.
        options.coverage = true;
        options
    }
}
