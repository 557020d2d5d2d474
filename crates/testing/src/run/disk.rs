//! The files that tests name, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use pawprint_files::{self as files, Content, folder_of};
use pawprint_media::{DecodedText, decode_text};

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    files::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// As [`read`], for a file that the test may go on to replace.
pub(super) fn peek(path: &Path) -> Result<Vec<u8>, String> {
    files::peek(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The error is a message that names the file.
pub fn read_text(path: &Path) -> Result<String, String> {
    decode(path, &read(path)?)
}

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, String> {
    let DecodedText { text, encoding, is_malformed } = decode_text(bytes, None);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").split('\n').count();
        let path = path.display();
        return Err(format!("{path} is not {encoding} (see line {line}); save it as UTF-8"));
    }
    Ok(text)
}

/// Replaces a file with `bytes`, or leaves it as it was. Makes the folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8], content: Content) -> Result<(), String> {
    fs::create_dir_all(folder_of(path))
        .and_then(|()| files::write_as(path, bytes, content))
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
