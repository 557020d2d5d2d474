//! What the game's thread and one device's share: the samples, and word of the device's health.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::queue::Queue;

pub(super) struct Link {
    pub sample_rate: u32,
    queue: Mutex<Queue>,
    was_pulled: AtomicBool,
}

impl Link {
    pub fn new(sample_rate: u32) -> Self {
        Self { sample_rate, queue: Queue::new(sample_rate).into(), was_pulled: false.into() }
    }

    pub fn push(&self, samples: &[i16]) {
        if let Ok(mut queue) = self.queue.lock() {
            queue.push(samples);
        }
    }

    pub fn pull(&self, output: &mut [f32]) {
        self.was_pulled.store(true, Relaxed);
        if let Ok(mut queue) = self.queue.lock() {
            queue.pull(output);
        }
    }

    /// Whether the device has taken samples since this was last asked. One that has failed takes none.
    pub fn has_played(&self) -> bool {
        self.was_pulled.swap(false, Relaxed)
    }
}
