//! Reading and writing the user's files, with errors that name them.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
pub use pawprint_files::{Content, folder_of};

/// Reads a whole file, refusing one past the size limit. The demo's files come from the program.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    pawprint::demo::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses an output that would spoil an input or a game, before the work of making it.
pub fn check(path: &Path, content: Content) -> Result<()> {
    let checked = pawprint_files::check(path, content).and_then(|()| spare_source(path));
    checked.with_context(|| cannot_write(path))
}

/// Knows source under any name, which takes the compiler.
pub fn spare_source(path: &Path) -> io::Result<()> {
    let old = path.is_file().then(|| pawprint_files::peek(path).ok()).flatten().unwrap_or_default();
    // A page's style sheet, JSON and a test's checks all have words before braces.
    let is_ours = matches!(old.first(), Some(b'<' | b'{'))
        || path.extension().is_some_and(|extension| extension == "test");
    match !is_ours && pawprint_compiler::looks_like_source(&old) {
        true => {
            Err(io::Error::other("it is source, which this would overwrite; choose another name"))
        }
        false => Ok(()),
    }
}

/// Replaces a file with `bytes`, which are no game file, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_as(path, bytes, Content::Other)
}

pub fn write_as(path: &Path, bytes: &[u8], content: Content) -> Result<()> {
    pawprint_files::write_as(path, bytes, content).with_context(|| cannot_write(path))
}

/// For an earlier output that [`write()`] would take for a game.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    pawprint_files::replace(path, bytes).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
