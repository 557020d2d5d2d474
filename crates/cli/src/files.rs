//! Reading and writing the user's files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pawprint_media::MAX_FILE_SIZE;
use tempfile::NamedTempFile;

/// Reads a whole file, refusing one past the size limit. The demo's files come from the program.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if let Some(bytes) = crate::demo::file(path) {
        return Ok(bytes.to_vec());
    }
    let read = || {
        let check = |size: u64| {
            ensure!(size <= MAX_FILE_SIZE, "it is over the limit of {} MiB", MAX_FILE_SIZE >> 20);
            Ok(())
        };
        let file = File::open(path)?;
        check(file.metadata()?.len())?;
        // A pipe has no length to ask for.
        let mut bytes = Vec::new();
        check(file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64)?;
        anyhow::Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file with `bytes`, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // Through a symbolic link, not over it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    draft(folder_of(&target), bytes)
        .and_then(|draft| Ok(draft.persist(&target)?))
        .with_context(|| format!("cannot write {}", path.display()))?;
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
