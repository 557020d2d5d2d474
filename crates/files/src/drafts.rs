//! Files that are being written, and the clearing of those whose writer was killed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

const PREFIX: &str = ".pawprint-";
const RANDOM_LETTERS: usize = 8;
const SUFFIX: &str = ".tmp";

/// A complete file in `folder` that has yet to be given its name.
pub fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fill(empty(folder)?, bytes)
}

pub(crate) fn empty(folder: &Path) -> io::Result<NamedTempFile> {
    clear_once(folder);
    let mut builder = tempfile::Builder::new();
    // Opened here, since a temporary file's own permissions would hide it from other users.
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX).make_in(folder, create)
}

pub(crate) fn fill(mut draft: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn clear_once(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let middle = name.to_str().and_then(|it| it.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        if middle.is_some_and(|it| it.len() == RANDOM_LETTERS)
            && entry.file_type().is_ok_and(|it| it.is_file())
        {
            // One that cannot be cleared is no reason not to write.
            let _ = remove_if_abandoned(&entry.path());
        }
    }
}

/// A draft is locked for as long as its writer lives.
#[cfg(unix)]
fn create(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where there are no locks, nobody else gets one either, and so nothing is cleared.
    let _ = rustix::fs::flock(&file, rustix::fs::FlockOperation::LockExclusive);
    // It may have been cleared before it was locked. This error asks for another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

#[cfg(unix)]
fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    rustix::fs::flock(&file, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
    fs::remove_file(path)
}

#[cfg(not(unix))]
fn create(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

#[cfg(not(unix))]
fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    const LONGEST_WRITE: std::time::Duration = std::time::Duration::from_secs(60 * 60);
    let age = path.metadata()?.modified()?.elapsed().unwrap_or_default();
    if age > LONGEST_WRITE { fs::remove_file(path) } else { Ok(()) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_cleared_only_once_its_writer_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (file, path) = draft(folder.path(), b"half").unwrap().keep().unwrap();
        assert!(remove_if_abandoned(&path).is_err() && path.exists());
        drop(file);
        assert!(remove_if_abandoned(&path).is_ok() && !path.exists());
    }
}
