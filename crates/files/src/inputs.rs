//! The files that this process has taken as input, by whatever name or link.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

/// Paths, since an editor's save gives a file a new inode and frees the old one for any other.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Marks a file as an input before it is read, or though it never is.
pub fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(path::absolute(path));
}

/// Whether two paths lead to one regular file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // The comparison opens both, which would block on a FIFO.
    let length = |path| fs::metadata(path).ok().filter(Metadata::is_file).map(|it| it.len());
    length(a).is_some_and(|it| length(b) == Some(it))
        && same_file::is_same_file(a, b).unwrap_or(false)
}

pub(crate) fn contains(path: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    inputs.iter().any(|input| is_same_file(input, path))
}

/// Whether what is written to `path` would come back as standard input.
pub(crate) fn is_stdin(path: &Path, facts: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        if facts.file_type().is_fifo() {
            return Handle::stdin()
                .is_ok_and(|it| (it.dev(), it.ino()) == (facts.dev(), facts.ino()));
        }
    }
    facts.is_file() && is_open_as(path, Handle::stdin())
}

/// `path` is a regular file.
pub(crate) fn is_open_as(path: &Path, stream: std::io::Result<Handle>) -> bool {
    stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}
