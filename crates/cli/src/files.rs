//! Reading and writing the user's files, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pawprint_testing::files;
pub use pawprint_testing::files::{draft, folder_of};

/// Reads a whole file, refusing one past the size limit. The demo's files come from the program.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if let Some(bytes) = crate::demo::file(path) {
        return Ok(bytes.to_vec());
    }
    files::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Where saves are kept. It may not exist yet.
pub fn data_folder() -> Result<PathBuf> {
    let chosen = std::env::var_os("PAWPRINT_DATA").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(dirs::data_dir()?.join("pawprint")))
        .context("there is no home folder to keep saves in; set PAWPRINT_DATA to a folder")
}

/// As [`write`], but it makes the folder if need be.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder_of(path)?;
    write(path, bytes)
}

pub fn make_folder_of(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}
