//! Carries samples from the emulator's clock to the sound card's, which never quite agree.

use std::collections::VecDeque;

/// Enough in hand for a frame that comes late.
const TARGET_SECONDS: f32 = 0.06;
/// The most that playing is hurried or slowed: a twelfth of a semitone.
const MOST_DRIFT: f32 = 0.005;
/// Sound that stops or starts out of turn fades over this many samples, since a step would click.
const FADE_SAMPLES: f32 = 128.0;

pub(super) struct Queue {
    samples: VecDeque<f32>,
    target: f32,
    /// The length averaged over about half a second, which hides the coming and going of frames.
    level: f32,
    /// How far playing is between the first two samples.
    phase: f32,
    is_flowing: bool,
    last: f32,
    /// What is left of the output from before the last break, and the volume of what followed it.
    tail: f32,
    gain: f32,
}

impl Queue {
    pub fn new(sample_rate: u32) -> Self {
        let target = sample_rate as f32 * TARGET_SECONDS;
        Self {
            samples: VecDeque::new(),
            target,
            level: target,
            phase: 0.0,
            is_flowing: false,
            last: 0.0,
            tail: 0.0,
            gain: 0.0,
        }
    }

    pub fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples.iter().map(|&sample| f32::from(sample) / 32768.0));
        // The card has stalled. Skip ahead, or the sound would lag from now on.
        if self.samples.len() as f32 > self.target * 4.0 {
            self.samples.drain(..self.samples.len() - self.target as usize);
            self.break_off();
        }
    }

    pub fn pull(&mut self, output: &mut [f32]) {
        let length = self.samples.len() as f32;
        self.is_flowing |= length >= self.target;
        if self.is_flowing {
            self.level += (length - self.level) * output.len() as f32 / (self.target * 8.0);
        }
        let step = 1.0 + MOST_DRIFT * ((self.level / self.target - 1.0) * 4.0).clamp(-1.0, 1.0);
        for sample in output {
            let fresh = self.next(step);
            // Reaching zero spares the processor subnormal numbers.
            self.tail = if self.tail.abs() < 1e-6 { 0.0 } else { self.tail };
            self.tail -= self.tail / FADE_SAMPLES;
            self.last = fresh + self.tail;
            *sample = self.last;
        }
    }

    fn next(&mut self, step: f32) -> f32 {
        if self.is_flowing && self.samples.len() < 2 {
            self.break_off();
        }
        if !self.is_flowing {
            return 0.0;
        }
        let sample = self.samples[0] + (self.samples[1] - self.samples[0]) * self.phase;
        self.phase += step;
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            self.samples.pop_front();
        }
        self.gain = (self.gain + 1.0 / FADE_SAMPLES).min(1.0);
        sample * self.gain
    }

    fn break_off(&mut self) {
        (self.is_flowing, self.tail, self.gain, self.level) = (false, self.last, 0.0, self.target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;

    /// Sends a steady level in frames, each up to 15 ms late, to a card with a clock of its own.
    /// Returns what the card played and the longest that the queue grew.
    fn play(card_speed: f64, is_sent: impl Fn(u32) -> bool) -> (Vec<f32>, usize) {
        let (mut queue, mut random) = (Queue::new(RATE), fastrand::Rng::with_seed(1));
        let (mut played, mut longest) = (Vec::new(), 0);
        for frame in 0..3000 {
            let now = f64::from(frame) * 0.02 + random.f64() * 0.015;
            while (played.len() as f64) < now * f64::from(RATE) * card_speed {
                let mut chunk = [0.0; 512];
                queue.pull(&mut chunk);
                played.extend(chunk);
            }
            if is_sent(frame) {
                queue.push(&[16384; 960]);
            }
            longest = longest.max(queue.samples.len());
        }
        (played, longest)
    }

    #[test]
    fn clocks_that_disagree_cause_neither_gaps_nor_lag() {
        for card_speed in [0.997, 1.0, 1.003] {
            let (played, longest) = play(card_speed, |_| true);
            assert!(played[RATE as usize / 5..].iter().all(|&it| it == 0.5), "{card_speed}");
            assert!(longest < RATE as usize / 10, "{card_speed}: {longest} samples queued");
        }
    }

    #[test]
    fn a_pause_fades_out_and_in_without_a_click() {
        let (played, _) = play(1.0, |frame| !(50..100).contains(&frame));
        assert!(played.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01));
        assert_eq!([1, 3, 5].map(|halves| played[halves * RATE as usize / 2]), [0.5, 0.0, 0.5]);
    }

    #[test]
    fn a_stalled_card_does_not_fill_memory() {
        assert!(play(0.0, |_| true).1 < RATE as usize / 4);
    }
}
