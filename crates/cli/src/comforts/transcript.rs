//! The file of what was played. It is only ever added to, and nothing waits in a buffer.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;

/// How much of a file is looked at to tell that it is text.
const SAMPLE_SIZE: u64 = 4096;

pub struct Transcript {
    path: PathBuf,
    file: File,
}

impl Transcript {
    /// Opens a file to add to, making it and its folder if need be.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            // A slip of the hand must not spoil a game or a save.
            if path.is_file() {
                let mut start = Vec::new();
                File::open(path)?.take(SAMPLE_SIZE).read_to_end(&mut start)?;
                ensure!(!start.contains(&0), "it is not a UTF-8 text file; choose another name");
            }
            files::make_folder_of(path)?;
            Ok(File::options().append(true).create(true).open(path)?)
        };
        let file = open().with_context(|| Self::failure(path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds what the player typed, after a blank line and `> `.
    pub fn command(&mut self, line: &str) -> Result<()> {
        self.text(&format!("\n> {}", line.trim()))
    }

    /// Adds what the game, or pawprint, said, as whole lines.
    pub fn text(&mut self, text: &str) -> Result<()> {
        let mut text = text.trim_end().to_owned();
        text.retain(|character| character == '\n' || !character.is_control());
        if text.is_empty() {
            return Ok(());
        }
        text.push('\n');
        self.file.write_all(text.as_bytes()).with_context(|| Self::failure(&self.path))
    }

    fn failure(path: &Path) -> String {
        format!("cannot write the transcript to {}", path.display())
    }
}
