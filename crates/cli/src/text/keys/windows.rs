//! Single key presses from a Windows console, and waiting for one with a time limit.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, WAIT_FAILED, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_PROCESSED_INPUT, GetConsoleMode, INPUT_RECORD, KEY_EVENT,
    PeekConsoleInputW, ReadConsoleInputW, SetConsoleMode,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_DOWN, VK_PRIOR};

/// While this lives, keys arrive at once and unechoed, Ctrl-C among them.
pub struct Keys(CONSOLE_MODE);

impl Keys {
    pub fn listen() -> io::Result<Self> {
        let mut before = 0;
        // SAFETY: any handle may be given, and `before` outlives the call.
        check(unsafe { GetConsoleMode(console(), &mut before) })?;
        // SAFETY: it takes only numbers.
        check(unsafe { SetConsoleMode(console(), before & !ENABLE_PROCESSED_INPUT) })?;
        Ok(Self(before))
    }

    /// Whether a key is pressed in time. It is left to be read.
    pub fn comes_within(&self, limit: Duration) -> io::Result<bool> {
        let end = Instant::now() + limit;
        loop {
            let left = end.saturating_duration_since(Instant::now()).as_millis();
            // SAFETY: it takes only numbers.
            match unsafe { WaitForSingleObject(console(), left.try_into().unwrap_or(u32::MAX)) } {
                WAIT_TIMEOUT => return Ok(false),
                WAIT_FAILED => return Err(io::Error::last_os_error()),
                _ if next_event(PeekConsoleInputW)?.is_empty() => next_event(ReadConsoleInputW)?,
                _ => return Ok(true),
            };
        }
    }

    /// The keys pressed so far, or the next.
    pub fn read(&self) -> io::Result<String> {
        let mut keys = String::new();
        while keys.is_empty() || self.comes_within(Duration::ZERO)? {
            keys += &next_event(ReadConsoleInputW)?;
        }
        Ok(keys)
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        // SAFETY: it takes only numbers.
        unsafe { SetConsoleMode(console(), self.0) };
    }
}

/// Whether standard input is a console. A terminal that is only a pipe, as MSYS2's may be, is not.
pub fn is_terminal() -> bool {
    Keys::listen().is_ok()
}

/// What a Unix terminal would send for the next event: nothing for a release, Shift or the mouse.
fn next_event(
    take: unsafe extern "system" fn(HANDLE, *mut INPUT_RECORD, u32, *mut u32) -> i32,
) -> io::Result<String> {
    let (mut record, mut count) = (INPUT_RECORD::default(), 0);
    // SAFETY: there is room for the one record.
    check(unsafe { take(console(), &mut record, 1, &mut count) })?;
    // SAFETY: the unions hold only numbers, for which any bits will do.
    let (key, code) = unsafe { (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar) };
    Ok(match code {
        _ if u32::from(record.EventType) != KEY_EVENT || key.bKeyDown == 0 => String::new(),
        // Callers do not tell one cursor key from another.
        0 if (VK_PRIOR..=VK_DOWN).contains(&key.wVirtualKeyCode) => "\x1B[A".to_owned(),
        0 => String::new(),
        _ => String::from_utf16_lossy(&[code]).replace('\r', "\n"),
    })
}

fn console() -> HANDLE {
    io::stdin().as_raw_handle()
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
