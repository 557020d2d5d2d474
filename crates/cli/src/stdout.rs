//! Standard output for commands whose exit status must outlast a closed pipe.

use std::io::{self, ErrorKind, Write};

/// Prints `text`, or as much of it as the reader stays for.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    is_open(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())).map(drop)
}

/// Whether the reader was still there for a write. A closed pipe is no error.
pub fn is_open(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}
