//! Reading and writing the user's files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
pub use pawprint_files::folder_of;

/// Reads a whole file, refusing one past the size limit. The demo's files come from the program.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    pawprint::demo::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    pawprint_files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write()`], but it makes the folder if need be.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder_of(path)?;
    write(path, bytes)
}

pub fn make_folder_of(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}
