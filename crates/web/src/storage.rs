//! The browser's storage, which can only be reached later, as a store that answers at once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pawprint_session::{MemoryStore, Store};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

/// Blobs in memory, with their dates and a list of those that the page has yet to be given.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Storage {
    blobs: MemoryStore,
    log: Arc<Mutex<Log>>,
}

#[derive(Default)]
struct Log {
    dates: BTreeMap<PathBuf, f64>,
    changed: BTreeSet<PathBuf>,
}

#[wasm_bindgen]
impl Storage {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a blob that the browser already has.
    pub fn put(&self, name: &str, bytes: &[u8], date: f64) {
        // Memory refuses nothing.
        let _ = self.blobs.write(name.as_ref(), bytes);
        self.log().dates.insert(name.into(), date);
    }

    pub fn get(&self, name: &str) -> Vec<u8> {
        self.blobs.read(name.as_ref()).unwrap_or_default()
    }

    /// In milliseconds since 1970.
    pub fn written(&self, name: &str) -> f64 {
        self.log().dates.get(Path::new(name)).copied().unwrap_or_default()
    }

    /// The names of the blobs written since the last call.
    pub fn take_changed(&self) -> Vec<String> {
        let changed = std::mem::take(&mut self.log().changed);
        changed.iter().map(|name| name.to_string_lossy().into()).collect()
    }
}

impl Storage {
    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, name: &Path, date: f64) {
        let mut log = self.log();
        log.dates.insert(name.into(), date);
        log.changed.insert(name.into());
    }
}

impl Store for Storage {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.blobs.read(name)
    }

    fn write(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.blobs.write(name, bytes).map(|()| self.note(name, now()))
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.blobs.create(name, bytes).map(|()| self.note(name, now()))
    }

    fn write_from(&self, name: &Path, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.blobs.write_from(name, offset, bytes).map(|()| self.note(name, now()))
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.blobs.copy(from, to).map(|()| self.note(to, self.written(&from.to_string_lossy())))
    }

    fn append(&self, _: &Path) -> io::Result<Box<dyn Write + Send>> {
        Err(io::Error::other("the page keeps one all the time; download it from the menu"))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.blobs.list(folder)
    }

    fn contains(&self, name: &Path) -> bool {
        self.blobs.contains(name)
    }
}
