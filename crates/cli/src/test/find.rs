//! Finds test files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

/// Each path that is a file, and the `*.test` files under each folder by name; each file once.
pub fn test_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let found = under(path)?;
        ensure!(!found.is_empty(), "there are no *.test files under {}", path.display());
        let is_new = |file: &PathBuf| seen.insert(file.canonicalize().unwrap_or(file.clone()));
        files.extend(found.into_iter().filter(is_new));
    }
    Ok(files)
}

fn under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    // Hidden files include editors' locks and macOS's `._` companions.
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("test")) && !file.is_dir() {
            files.push(file.strip_prefix(".").unwrap_or(&file).into());
        }
    }
    Ok(files)
}
