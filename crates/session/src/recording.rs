//! The play-through as a test file.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Weak};

use anyhow::{Context, Result, ensure};
use pawprint_driver::Driver;
use pawprint_machine::Machine;
use pawprint_media::SnapshotFormat;
use pawprint_testfile::{Heading, Recorder, RecorderMark};

use crate::Game;
use crate::store::{self, Store};

/// An undo that goes further back starts a new test.
const REPLAYS_KEPT: usize = 32;

pub(crate) struct Recording {
    pub recorder: Recorder,
    pub seed: Option<u64>,
    /// The player chose no seed: the file has the one that the game's beginning had anyway.
    has_own_seed: bool,
    files: Arc<dyn Store>,
    /// What the heading loads, unless that is a snapshot of the recording's own.
    game: Option<Arc<Game>>,
    path: Arc<Path>,
    /// The moment that the file holds, and its last step with the place where that starts.
    written: Option<(RecorderMark, (usize, String))>,
    /// The game as the test will have it, if the recording is of a replay.
    replay: Weak<Driver>,
    /// Keeps the latest of those, for undo.
    replays: VecDeque<Arc<Driver>>,
}

/// A moment of one recording.
#[derive(Clone)]
pub(crate) struct Mark(Arc<Path>, RecorderMark, Weak<Driver>);

impl Recording {
    pub fn new(
        files: Arc<dyn Store>,
        path: &Path,
        mut heading: Heading,
        game: Option<Arc<Game>>,
        own_seed: Option<u64>,
    ) -> Result<Self> {
        let name = path.display();
        ensure!(
            !files.contains(path),
            "{name} already exists; delete it, or record to another file"
        );
        let has_own_seed = heading.seed.is_none() && own_seed.is_some();
        heading.seed = heading.seed.or(own_seed);
        let (seed, recorder) = (heading.seed, Recorder::new(heading));
        let (written, replay, replays) = Default::default();
        Ok(Self {
            recorder,
            seed,
            has_own_seed,
            files,
            game,
            path: path.into(),
            written,
            replay,
            replays,
        })
    }

    /// Whether a test needs no snapshot to start at this game's beginning.
    pub fn loads(&self, game: &Arc<Game>) -> bool {
        self.game.as_ref().is_some_and(|own| Arc::ptr_eq(own, game))
    }

    pub fn is_in(&self, file: &Path) -> bool {
        Some(self.files.relative(file, &self.path).as_os_str()) == self.path.file_name()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.path.clone(), self.recorder.mark(), self.replay.clone())
    }

    /// Undoes or redoes, and tells whether the recording can go on from there.
    pub fn go_to(&mut self, Mark(path, mark, replay): Mark, is_by_replay: bool) -> bool {
        let can_go = Arc::ptr_eq(&path, &self.path)
            && (replay.strong_count() > 0) == is_by_replay
            && (is_by_replay || replay.ptr_eq(&Weak::new()));
        if can_go {
            self.recorder.go_to(mark);
            self.replay = replay;
        }
        can_go
    }

    pub fn replay(&self) -> Option<Driver> {
        self.replay.upgrade().as_deref().cloned()
    }

    pub fn set_replay(&mut self, replay: Driver) {
        let replay = Arc::new(replay);
        self.replay = Arc::downgrade(&replay);
        self.replays.push_front(replay);
        self.replays.truncate(REPLAYS_KEPT);
    }

    pub fn drop_replay(&mut self) {
        self.replay = Weak::new();
    }

    /// Starts a test from a game under way, which is kept beside the test file.
    pub fn begin_at(&mut self, machine: &Machine) -> Result<()> {
        let name = snapshot_name(&*self.files, &self.path);
        let bytes = machine.snapshot().write(SnapshotFormat::Szx)?;
        store::write(&*self.files, &self.path.with_file_name(&name), &bytes)?;
        self.recorder.begin(Some(&name));
        self.drop_replay();
        Ok(())
    }

    /// Gives a test that has begun at a snapshot of `machine` the luck that the file's seed took from it.
    pub fn keep_luck(&mut self, machine: &Machine, driver: &mut Driver) {
        if let Some(seed) = self.has_own_seed.then(|| Driver::own_seed(machine)).flatten() {
            self.recorder.seed(seed);
            driver.set_seed(seed);
        }
    }

    pub fn tape(&mut self, tape: &Path) {
        self.recorder.tape(&relative_name(&*self.files, &self.path, tape));
    }

    /// Writes only what has changed.
    pub fn write(&mut self) -> Result<()> {
        let (offset, text) = self.recorder.text_since(self.written.as_ref().map(|it| &it.0));
        let outcome = match &self.written {
            Some((_, tail)) if (tail.0, &tail.1) == (offset, &text) => Ok(()),
            Some(_) => self.files.write_from(&self.path, offset, text.as_bytes()),
            None => self.files.create(&self.path, text.as_bytes()),
        };
        outcome.with_context(|| format!("cannot write {}", self.path.display()))?;
        let mark = self.recorder.mark();
        let tail = self.recorder.text_since(Some(&mark));
        self.written = Some((mark, tail));
        Ok(())
    }
}

/// The first free name for a snapshot beside a test file.
pub(crate) fn snapshot_name(files: &dyn Store, test: &Path) -> String {
    let stem = test.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| format!("{stem}-{number}.szx"));
    names.find(|name| !files.contains(&test.with_file_name(name))).unwrap_or_default()
}

/// How a test file names another file, in a way that every system reads.
pub fn relative_name(files: &dyn Store, test: &Path, file: &Path) -> String {
    let name = files.relative(file, test).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    // Alone, "demo" is the built-in game, and a quote is no part of a name.
    if name == "demo" || name.starts_with('"') { format!("./{name}") } else { name }
}
