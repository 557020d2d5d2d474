//! How the `pawprint` command and the test runner use the disk. Not a stable interface.
//!
//! - [`read`] refuses a file too large to be a game, even from a pipe.
//! - [`write()`] replaces a file whole or not at all, and [`append`] adds to a text. Neither touches
//!   a file that this process has read, or a game file of another kind; [`check`] asks beforehand.
//! - [`peek`] and [`replace`] are for files that are read in order to be rewritten, such as saves.

mod drafts;
mod inputs;
mod outputs;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pawprint_media::MAX_FILE_SIZE;

pub use drafts::draft;
pub use inputs::{is_same_file, protect};
pub use outputs::{Content, append, check, create, replace, write, write_as};

/// Reads a whole file, refusing one past the size limit. From then on it is an input.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    peek(path).inspect(|_| protect(path))
}

/// As [`read`], but the file may still be written.
pub fn peek(path: &Path) -> io::Result<Vec<u8>> {
    let check = |size: u64| match size {
        ..=MAX_FILE_SIZE => Ok(()),
        _ => Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_FILE_SIZE >> 20))),
    };
    let file = File::open(path)?;
    check(file.metadata()?.len())?;
    // A pipe has no length to ask for.
    let mut bytes = Vec::new();
    check(file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
