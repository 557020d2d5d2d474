//! Recording by replay, for play that a test could not simply repeat: by frame, where a test would
//! type at other moments, and where a LOAD may find saves that a test would not have.
//!
//! Each line is given to a second game as well, which is the one recorded. Wherever it parts from
//! the player's, a new test starts from a snapshot.

use anyhow::Result;
use pawprint_driver::{Driver, Turn, Wait};
use pawprint_machine::Machine;

use super::Session;
use crate::Pace;
use crate::recording::Recording;

impl Session {
    pub(super) fn records_by_replay(&self) -> bool {
        self.is_by_frame() || self.options.is_recording_unseen
    }

    /// The recording, if it is of the player's own game.
    pub(super) fn direct_recording(&mut self) -> Option<(&mut Recording, &Driver)> {
        let is_direct = !self.records_by_replay();
        Some((self.recording.as_mut().filter(|_| is_direct)?, &self.driver))
    }

    /// Has any recording go on in a new test, from a snapshot of the game as it stands.
    pub(super) fn record_from_here(&mut self) -> Result<()> {
        if self.records_by_replay() {
            // A snapshot has no tapes.
            return self
                .begin_replay(Machine::from_snapshot(&self.driver.machine().snapshot()), false);
        }
        let Some(recording) = &mut self.recording else { return Ok(()) };
        let options = self.options.for_driver(recording.seed);
        let (mut driver, turn) = Driver::start(self.driver.machine().clone(), &options)?;
        recording.begin_at(self.driver.machine())?;
        recording.recorder.observe(&turn, &driver);
        recording.keep_luck(self.driver.machine(), &mut driver);
        self.driver = driver;
        Ok(())
    }

    /// Starts a test from a machine, which `is_loaded` by the heading or else becomes a snapshot.
    pub(super) fn begin_replay(&mut self, machine: Machine, is_loaded: bool) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        let mut options = self.options.for_driver(recording.seed);
        (options.stop_at_keys, options.pictures, options.listener) = (false, false, None);
        let (mut replay, turn) = Driver::start(machine.clone(), &options)?;
        match is_loaded {
            true => recording.recorder.begin(None),
            false => recording.begin_at(&machine)?,
        }
        recording.recorder.observe(&turn, &replay);
        if let Some(seed) = replay.seed().filter(|_| recording.seed.is_none()) {
            recording.recorder.seed(seed);
            replay.set_seed(seed);
        } else if !is_loaded {
            recording.keep_luck(&machine, &mut replay);
        }
        recording.set_replay(replay);
        Ok(())
    }

    /// Call when the player's game has come to a `turn`'s end.
    pub(super) fn replay(&mut self, turn: &Turn) -> Result<()> {
        let is_due = self.records_by_replay() && turn.wait.takes_line();
        let has_game = self.driver.database().is_some() || self.options.pace != Pace::Frames;
        let Some(recording) = self.recording.as_mut().filter(|_| is_due && has_game) else {
            return Ok(());
        };
        let is_in_step = |replay: &Driver| {
            (replay.state(), replay.wait().takes_line()) == (self.driver.state(), true)
        };
        let line = self.accepted.take();
        let Some(mut replay) = recording.replay() else { return self.record_from_here() };
        let replayed = match &line {
            Some(line) => replay.send_line(line).ok(),
            None if is_in_step(&replay) => return Ok(()),
            None if matches!(replay.wait(), Wait::Line { timeout: Some(_) }) => {
                Some(replay.let_time_pass())
            }
            None => None,
        };
        let Some(turn) = replayed.filter(|_| is_in_step(&replay)) else {
            return self.record_from_here();
        };
        match line {
            Some(line) => recording.recorder.line(&line),
            None => recording.recorder.timer(),
        }
        recording.recorder.observe(&turn, &replay);
        recording.set_replay(replay);
        Ok(())
    }
}
