//! Time limits. With none, the clock is never read, since some hosts lack one.

use std::time::{Duration, Instant};

/// When some work must be over, if ever.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(seconds: Option<f64>) -> Self {
        let length = seconds.and_then(|it| Duration::try_from_secs_f64(it.max(0.0)).ok());
        Self(length.and_then(|length| Instant::now().checked_add(length)))
    }

    pub fn seconds_left(self) -> Option<f64> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64())
    }

    pub fn has_passed(self) -> bool {
        self.seconds_left() == Some(0.0)
    }

    /// The end of this fraction of the time that is left.
    pub fn share(self, fraction: f64) -> Self {
        Self::after(self.seconds_left().map(|left| left * fraction))
    }
}
