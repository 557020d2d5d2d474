//! Keeps the Spectrum's own frame rate by sleeping.

use std::time::{Duration, Instant};

/// After a longer stall, such as a suspended laptop's, the lost time is not made up.
const MOST_TO_CATCH_UP: Duration = Duration::from_millis(100);

pub(super) struct Pace {
    due: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// How long to sleep after a frame. Deadlines follow one another, so lateness never adds up.
    pub fn rest(&mut self, frame: Duration, now: Instant) -> Duration {
        self.due += frame;
        if now > self.due + MOST_TO_CATCH_UP {
            self.due = now;
        }
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_delays_are_made_up_and_long_ones_forgotten() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut pace = Pace::new(start);
        for (now, rest) in [(1, 19), (23, 17), (75, 0), (76, 4), (5000, 0), (5001, 19)] {
            assert_eq!(pace.rest(ms(20), start + ms(now)), ms(rest), "at {now} ms");
        }
    }
}
