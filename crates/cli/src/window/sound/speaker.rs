//! Keeps a sound device open: it waits for one to come, and looks again when it goes.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use super::device;
use super::link::Link;
use crate::note;

/// How often an open device is checked, and a missing one looked for.
const PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Speaker {
    changes: Receiver<Option<Arc<Link>>>,
    link: Option<Arc<Link>>,
    has_warned: bool,
}

impl Speaker {
    pub fn open() -> Self {
        Self::with(device::open, PERIOD)
    }

    /// `open` gives a device's stream, which plays until it is dropped.
    fn with<Stream>(
        open: impl Fn() -> Option<(Stream, Arc<Link>)> + Clone + Send + 'static,
        period: Duration,
    ) -> Self {
        let (sender, changes) = channel();
        thread::spawn(move || {
            loop {
                let (in_use, ended) = channel::<()>();
                let (open, opened) = (open.clone(), sender.clone());
                // On a thread of its own, since closing a device that was unplugged may never return.
                thread::spawn(move || {
                    let Some((stream, link)) = open() else { return };
                    let mut is_wanted = opened.send(Some(link.clone())).is_ok();
                    while is_wanted {
                        thread::sleep(period);
                        is_wanted = link.has_played();
                    }
                    drop(in_use);
                    drop(stream);
                });
                let _ = ended.recv();
                if sender.send(None).is_err() {
                    return;
                }
                thread::sleep(period);
            }
        });
        Self { changes, link: None, has_warned: false }
    }

    /// The sample rate of a device that has just been opened.
    pub fn poll(&mut self) -> Option<u32> {
        self.link = self.changes.try_recv().ok()?;
        if self.link.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            note("there is no sound device that works; playing silently until there is");
        }
        self.link.as_ref().map(|link| link.sample_rate)
    }

    /// Never waits for the device, so the game keeps its speed whatever happens to that.
    pub fn play(&self, samples: &[i16]) {
        if let Some(link) = &self.link {
            link.push(samples);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_device_is_looked_for_until_it_comes_and_again_when_it_stops() {
        static ATTEMPTS: AtomicU32 = AtomicU32::new(0);
        // Every third attempt finds a device, whose rate tells which. None ever asks for samples.
        let open = || {
            let attempt = ATTEMPTS.fetch_add(1, Ordering::Relaxed) + 1;
            attempt.is_multiple_of(3).then(|| ((), Arc::new(Link::new(attempt * 1000))))
        };
        let speaker = Speaker::with(open, Duration::from_millis(1));
        let rates = speaker.changes.iter().map(|link| link.map_or(0, |link| link.sample_rate));
        assert_eq!(rates.take(7).collect::<Vec<_>>(), [0, 0, 3000, 0, 0, 0, 6000]);
    }
}
