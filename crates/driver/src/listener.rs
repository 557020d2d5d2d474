//! Hears the tunes and beeps of a game that is run by turn.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pawprint_machine::{Audio, Machine, Signals};

/// A longer silence is the game at work, not a rest in a tune.
const LONGEST_REST_FRAMES: usize = 25;
const LONGEST_TUNE_SECONDS: usize = 90;
/// Below this a sample is only what is left of an earlier step.
const QUIET: i16 = 100;

/// Collects sound from the drivers that are given it in their [`Options`](crate::Options). Its
/// clones are one and the same.
#[derive(Clone, Default)]
pub struct Listener(Arc<Mutex<Heard>>);

#[derive(Default)]
pub(crate) struct Heard {
    audio: Option<Audio>,
    signals: Signals,
    samples: Vec<i16>,
    /// Silent frames since the last sound.
    rest: usize,
}

impl Listener {
    /// Until this is called with a rate, nothing is heard and nothing is spent on it.
    pub fn set_sample_rate(&self, rate: Option<u32>) {
        *self.heard() = Heard { audio: rate.map(Audio::new), ..Heard::default() };
    }

    /// What has been sounded since the last call, without key clicks or long silences.
    pub fn take(&self) -> Vec<i16> {
        std::mem::take(&mut self.heard().samples)
    }

    pub(crate) fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Heard {
    pub fn signals(&mut self) -> Option<&mut Signals> {
        self.audio.is_some().then_some(&mut self.signals)
    }

    pub fn end_frame(&mut self, machine: &Machine, is_typing: bool) {
        let Some(audio) = &mut self.audio else { return };
        let limit = audio.sample_rate() as usize * LONGEST_TUNE_SECONDS;
        let frame = audio.render(machine, &self.signals);
        let swings = [frame.iter().any(|&it| it > QUIET), frame.iter().any(|&it| it < -QUIET)];
        self.rest = if swings == [true; 2] && !is_typing { 0 } else { self.rest + 1 };
        let is_wanted =
            self.rest == 0 || self.rest <= LONGEST_REST_FRAMES && !self.samples.is_empty();
        if is_wanted && self.samples.len() < limit {
            self.samples.extend_from_slice(frame);
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}
