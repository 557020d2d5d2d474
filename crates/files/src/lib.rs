//! How the `pawprint` command and the test runner use the disk. Not a stable interface.
//!
//! - [`read`] refuses a file too large to be a game, even from a pipe.
//! - [`write()`] replaces a file whole or not at all. [`draft`] is its first half, for a caller
//!   that chooses the name afterwards.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use pawprint_media::MAX_FILE_SIZE;
use tempfile::NamedTempFile;

/// Reads a whole file, refusing one past the size limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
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

/// Replaces a file with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, not over it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    draft(folder_of(&target), bytes)?.persist(&target)?;
    Ok(())
}

/// A complete file in `folder` that has yet to be given its name.
pub fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened here, since a temporary file's own permissions would hide it from other users.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
