//! The files that tests name, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use pawprint_files::{self as files, folder_of};

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    files::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The error is a message that names the file.
pub fn read_text(path: &Path) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(&read(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(format!("{} is not UTF-8; save it as UTF-8", path.display())),
    }
}

/// Replaces a file with `bytes`, or leaves it as it was. Makes the folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    fs::create_dir_all(folder_of(path))
        .and_then(|()| files::write(path, bytes))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// One spelling for the paths that lead to a file, whether or not it exists yet.
pub(super) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match path.file_name() {
        Some(name) => identity(folder_of(path)).join(name),
        None => path.to_owned(),
    })
}

/// As [`identity`], but from the working folder if the file lies in that.
pub(super) fn shortest(path: &Path) -> PathBuf {
    let whole = identity(path);
    whole.strip_prefix(identity(Path::new("."))).unwrap_or(&whole).to_owned()
}
