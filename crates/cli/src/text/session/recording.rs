//! `--record`: the play-through as a test file.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pawprint_machine::Machine;
use pawprint_media::SnapshotFormat;
use pawprint_testing::{Heading, Recorder};

use crate::files;
use crate::game::GameOptions;

pub struct Recording {
    pub recorder: Recorder,
    path: PathBuf,
    /// What the file holds.
    written: String,
}

impl Recording {
    pub fn new(path: &Path, game: &Path, options: &GameOptions, seed: Option<u64>) -> Result<Self> {
        let name = path.display();
        ensure!(!path.exists(), "{name} already exists; delete it, or record to another file");
        ensure!(options.rom.is_none(), "a test cannot name a ROM, so --record cannot take --rom");
        ensure!(
            options.tape.is_none(),
            "with --record, put the tape in with /tape FILE, so that the test does too"
        );
        let heading = heading_for(path, game, options, seed)?;
        Ok(Self { recorder: Recorder::new(heading), path: path.into(), written: String::new() })
    }

    /// Starts a test from a restored game, which is kept beside the test file.
    pub fn begin_at(&mut self, machine: &Machine) -> Result<()> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| format!("{stem}-{number}.szx"));
        let name = names.find(|name| !self.path.with_file_name(name).exists()).unwrap_or_default();
        let bytes = machine.snapshot().write(SnapshotFormat::Szx)?;
        files::write(&self.path.with_file_name(&name), &bytes)?;
        self.recorder.begin(Some(&name));
        Ok(())
    }

    pub fn tape(&mut self, tape: &Path) -> Result<()> {
        self.recorder.tape(&seen_from(&self.path, tape)?);
        Ok(())
    }

    pub fn write(&mut self) -> Result<()> {
        let text = self.recorder.text();
        if text != self.written {
            files::write(&self.path, text.as_bytes())?;
            self.written = text;
        }
        Ok(())
    }
}

/// The settings with which a test file at `path` loads the same game. Makes its folder.
pub fn heading_for(
    path: &Path,
    game: &Path,
    options: &GameOptions,
    seed: Option<u64>,
) -> Result<Heading> {
    files::make_folder_of(path)?;
    let mut heading = Heading::default();
    heading.game = match crate::demo::is_named_by(game) {
        true => crate::demo::NAME.into(),
        false => seen_from(path, game)?,
    };
    heading.charmap = options.charmap.clone();
    heading.seed = seed;
    heading.entry = options.entry.clone();
    heading.part = options.part.map(NonZeroUsize::get);
    heading.model = options.model;
    Ok(heading)
}

/// How a test file names another file, in a way that every system reads.
fn seen_from(test: &Path, file: &Path) -> Result<String> {
    let real = |path: &Path| {
        let folder = files::folder_of(path);
        folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))
    };
    let file = real(file)?.join(file.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&file, real(test)?).unwrap_or(file);
    Ok(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
