//! The text of what was played. It is only ever added to.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{Reply, Store, question};

pub(crate) struct Transcript {
    pub path: PathBuf,
    file: Box<dyn Write + Send>,
}

impl Transcript {
    pub fn open(store: &dyn Store, name: &Path) -> Result<Self> {
        let path = store.locate(name);
        Ok(Self { file: store.append(name).with_context(|| failure(&path))?, path })
    }

    /// Adds what the player typed, after a blank line and `> `, and then what came of it.
    pub fn add(&mut self, line: Option<&str>, reply: &Reply) -> Result<()> {
        let typed = line.map(|line| format!("\n> {}", line.trim()));
        let printed = reply.turn.iter().flat_map(|it| [it.output.text(), question(&it.output)]);
        let notes = reply.notes.iter().map(|note| format!("[{note}]"));
        let mut text = String::new();
        for piece in typed.into_iter().chain(printed).chain(notes) {
            if !piece.trim_end().is_empty() {
                text += piece.trim_end();
                text.push('\n');
            }
        }
        text.retain(|character| character == '\n' || !character.is_control());
        self.file.write_all(text.as_bytes()).with_context(|| failure(&self.path))
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write the transcript to {}", path.display())
}
