//! Puts the terminal back when a signal ends the program.

/// From now on, SIGTERM and SIGHUP leave the terminal as it is now. Call it before any thread starts.
#[cfg(unix)]
pub fn restore_on_signals() -> std::io::Result<()> {
    use std::io::{stdin, stdout};

    use nix::sys::signal::{SigSet, Signal, raise};
    use nix::sys::termios::{LocalFlags, SetArg, tcgetattr, tcsetattr};
    use nix::unistd::{getpgrp, tcgetpgrp, write};

    const BRACKETED_PASTE_OFF: &[u8] = b"\x1B[?2004l\n";

    let Ok(before) = tcgetattr(stdin()) else { return Ok(()) };
    let signals = SigSet::from_iter([Signal::SIGTERM, Signal::SIGHUP]);
    signals.thread_block()?;
    std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = signals.wait() {
            // In the background, the terminal is another program's.
            let is_ours = !tcgetpgrp(stdin()).is_ok_and(|group| group != getpgrp());
            let found = tcgetattr(stdin()).ok().filter(|_| is_ours);
            // A terminal that has hung up takes none of this, and needs none.
            if let Some(found) = &found {
                let _ = tcsetattr(stdin(), SetArg::TCSANOW, &before);
                // Only the line editor clears this flag, and only it asks for bracketed paste.
                if (before.local_flags - found.local_flags).contains(LocalFlags::IEXTEN) {
                    let _ = write(stdout(), BRACKETED_PASTE_OFF);
                }
            }
            // Die of the signal itself, so that the parent can tell.
            let _ = signals.thread_unblock().and_then(|()| raise(signal));
            // It is ignored, as under `nohup`.
            let _ = signals.thread_block();
            if let Some(found) = &found {
                let _ = tcsetattr(stdin(), SetArg::TCSANOW, found);
            }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub fn restore_on_signals() -> std::io::Result<()> {
    Ok(())
}
