//! Single key presses from a Unix terminal, and waiting for one with a time limit.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::termios::SpecialCharacterIndices::{VMIN, VTIME};
use nix::sys::termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};

/// While this lives, keys arrive at once and unechoed, Ctrl-C among them.
pub struct Keys(Termios);

impl Keys {
    pub fn listen() -> io::Result<Self> {
        let before = tcgetattr(io::stdin())?;
        let mut raw = before.clone();
        raw.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG);
        (raw.control_chars[VMIN as usize], raw.control_chars[VTIME as usize]) = (1, 0);
        tcsetattr(io::stdin(), SetArg::TCSADRAIN, &raw)?;
        Ok(Self(before))
    }

    /// Whether a key is pressed in time. It is left to be read.
    pub fn comes_within(&self, limit: Duration) -> io::Result<bool> {
        let (stdin, end) = (io::stdin(), std::time::Instant::now() + limit);
        loop {
            let left = end.saturating_duration_since(std::time::Instant::now());
            let left = PollTimeout::try_from(left).unwrap_or(PollTimeout::MAX);
            match poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], left) {
                // The window was resized.
                Err(Errno::EINTR) => {}
                ready => return Ok(ready? > 0),
            }
        }
    }

    /// The keys pressed so far, or the next; none if the terminal has gone.
    pub fn read(&self) -> io::Result<String> {
        // Enough for the whole sequence of a cursor key, none of which may reach the next line.
        let mut bytes = [0; 1024];
        loop {
            match nix::unistd::read(io::stdin(), &mut bytes) {
                Err(Errno::EINTR) => {}
                count => return Ok(String::from_utf8_lossy(&bytes[..count?]).into_owned()),
            }
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        let _ = tcsetattr(io::stdin(), SetArg::TCSADRAIN, &self.0);
    }
}

pub fn is_terminal() -> bool {
    io::IsTerminal::is_terminal(&io::stdin())
}
