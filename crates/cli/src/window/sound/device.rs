//! The default sound device, through rodio.

use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

use anyhow::{Result, anyhow};
use rodio::cpal::BufferSize;
use rodio::{OutputStream, OutputStreamBuilder, Source};

use super::queue::Queue;

/// Samples taken from the queue under one lock.
const CHUNK: usize = 128;

pub(crate) struct Speaker {
    stream: OutputStream,
    queue: Arc<Mutex<Queue>>,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        #[cfg(target_os = "linux")]
        quieten_alsa();
        // ALSA's default would put a tenth of a second between a key and its click.
        let buffer =
            if cfg!(target_os = "linux") { BufferSize::Fixed(2048) } else { BufferSize::Default };
        let mut stream = OutputStreamBuilder::from_default_device()
            .and_then(|builder| {
                let builder = builder.with_buffer_size(buffer);
                builder.with_error_callback(warn_once).open_stream_or_fallback()
            })
            .map_err(|_| anyhow!("no sound device could be opened"))?;
        stream.log_on_drop(false);
        let sample_rate = stream.config().sample_rate();
        let queue = Arc::new(Mutex::new(Queue::new(sample_rate)));
        let feed = Feed { queue: queue.clone(), sample_rate, chunk: [0.0; CHUNK], played: 0 };
        stream.mixer().add(feed);
        Ok(Self { stream, queue })
    }

    pub fn sample_rate(&self) -> u32 {
        self.stream.config().sample_rate()
    }

    /// Never waits for the device, so the game keeps its speed whatever happens to that.
    pub fn play(&self, samples: &[i16]) {
        if let Ok(mut queue) = self.queue.lock() {
            queue.push(samples);
        }
    }
}

fn warn_once(error: rodio::cpal::StreamError) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| crate::note(format_args!("the sound device failed: {error}")));
    // cpal retries at once, and would spin on a device that was unplugged.
    std::thread::sleep(Duration::from_millis(20));
}

/// Stops ALSA printing a screenful of its own on this thread when it finds no card.
#[cfg(target_os = "linux")]
fn quieten_alsa() {
    use std::ffi::{c_char, c_int, c_void};
    type Text = *const c_char;
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Option<Handler>) -> Option<Handler>;
    }
    extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}
    // SAFETY: rodio links libasound, whose error.h declares this; the handler reads nothing.
    unsafe { snd_lib_error_set_local(Some(ignore)) };
}

/// The queue as an endless mono source.
struct Feed {
    queue: Arc<Mutex<Queue>>,
    sample_rate: u32,
    chunk: [f32; CHUNK],
    played: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played == CHUNK {
            self.queue.lock().ok()?.pull(&mut self.chunk);
            self.played = 0;
        }
        self.played += 1;
        Some(self.chunk[self.played - 1])
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> u16 {
        1
    }

    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
