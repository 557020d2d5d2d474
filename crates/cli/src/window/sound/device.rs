//! The default sound device, through rodio.

use std::sync::Arc;
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{OutputStream, OutputStreamBuilder, Source};

use super::link::Link;

/// Samples taken from the queue under one lock.
const CHUNK: usize = 128;

/// The device plays what is pushed into the link, until the stream is dropped.
pub(super) fn open() -> Option<(OutputStream, Arc<Link>)> {
    #[cfg(target_os = "linux")]
    quieten_alsa();
    // ALSA's default would put a tenth of a second between a key and its click.
    let buffer =
        if cfg!(target_os = "linux") { BufferSize::Fixed(2048) } else { BufferSize::Default };
    // cpal retries at once after an error, and would spin on a device that was unplugged.
    let rest = |_| std::thread::sleep(Duration::from_millis(50));
    let builder = OutputStreamBuilder::from_default_device().ok()?.with_buffer_size(buffer);
    let mut stream = builder.with_error_callback(rest).open_stream_or_fallback().ok()?;
    stream.log_on_drop(false);
    let link = Arc::new(Link::new(stream.config().sample_rate()));
    stream.mixer().add(Feed { link: link.clone(), chunk: [0.0; CHUNK], played: 0 });
    Some((stream, link))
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
    link: Arc<Link>,
    chunk: [f32; CHUNK],
    played: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played == CHUNK {
            self.link.pull(&mut self.chunk);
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
        self.link.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
