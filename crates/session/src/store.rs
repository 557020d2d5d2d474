//! Where a session keeps what must outlast it.

use std::any::Any;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

/// Named blobs. A name may have folders in it, which come into being as they are needed.
pub trait Store: Send + Sync {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a blob whole, or leaves it as it was.
    fn write(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;

    /// As [`Self::write`], but fails with [`ErrorKind::AlreadyExists`] if the name is taken.
    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Puts `bytes` in place of all that a blob has from `offset` on.
    fn write_from(&self, name: &Path, offset: usize, bytes: &[u8]) -> io::Result<()>;

    /// As [`Self::write`], and keeps the date.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?)
    }

    /// When a blob was written, as the player reads dates.
    fn date(&self, _name: &Path) -> Option<String> {
        None
    }

    /// Keeps other programs that ask for this name waiting, until the result is dropped.
    fn lock(&self, _name: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// Opens a text to add to. Nothing waits in a buffer.
    fn append(&self, name: &Path) -> io::Result<Box<dyn Write + Send>>;

    /// The names of the blobs and folders in a folder, if there is one.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn contains(&self, name: &Path) -> bool;

    /// The whole name, by which the player or another program finds a blob.
    fn locate(&self, name: &Path) -> PathBuf {
        name.to_owned()
    }

    /// What a blob is called from the folder of another.
    fn relative(&self, name: &Path, seen_from: &Path) -> PathBuf {
        name.strip_prefix(seen_from.with_file_name("")).unwrap_or(name).to_owned()
    }
}

/// As [`Store::read`], with an error that names the blob.
pub(crate) fn read(store: &dyn Store, name: &Path) -> Result<Vec<u8>> {
    store.read(name).with_context(|| format!("cannot read {}", store.locate(name).display()))
}

pub(crate) fn write(store: &dyn Store, name: &Path, bytes: &[u8]) -> Result<()> {
    store
        .write(name, bytes)
        .with_context(|| format!("cannot write {}", store.locate(name).display()))
}

/// A store that lasts as long as it or a clone of it does.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl MemoryStore {
    fn blobs(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.blobs().get(name).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.blobs().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.contains(name) {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            self.write(name, bytes)
        }
    }

    fn write_from(&self, name: &Path, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut blobs = self.blobs();
        let blob = blobs.get_mut(name).ok_or(ErrorKind::NotFound)?;
        blob.truncate(offset);
        blob.write_all(bytes)
    }

    fn append(&self, name: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(Appender(self.clone(), name.to_owned())))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let first_part = |name: &PathBuf| {
            Some(name.strip_prefix(folder).ok()?.iter().next()?.to_str()?.to_owned())
        };
        let mut names: Vec<String> = self.blobs().keys().filter_map(first_part).collect();
        names.dedup();
        names
    }

    fn contains(&self, name: &Path) -> bool {
        self.blobs().contains_key(name)
    }
}

struct Appender(MemoryStore, PathBuf);

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.blobs().entry(self.1.clone()).or_default().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
