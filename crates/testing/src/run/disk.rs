//! The files that tests name, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use pawprint_media::MAX_FILE_SIZE;

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_bytes(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_SIZE {
        let limit = MAX_FILE_SIZE >> 20;
        return Err(io::Error::other(format!("it is over the limit of {limit} MiB")));
    }
    Ok(bytes)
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
    // Through a symbolic link, not over it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || {
        let folder = folder_of(&target);
        fs::create_dir_all(folder)?;
        // Opened here, since a temporary file's own permissions would hide it from other users.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        io::Result::Ok(())
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))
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

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
