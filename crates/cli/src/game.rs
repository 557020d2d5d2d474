//! The options that every command has for turning a GAME into a started machine.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pawprint::demo;
use pawprint_database::Charmap;
use pawprint_loader::{LoadError, Options, SourceFile};
use pawprint_machine::{Machine, Roms};
use pawprint_media::{Model, Tape};
use pawprint_session::{Game, relative_name};
use pawprint_testfile::Heading;

use crate::store::Disk;
use crate::{files, note};

type Loader = fn(&Path, &[u8], &Options) -> Result<Game>;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Loading")]
pub struct GameOptions {
    /// Use this machine, not the one that the file calls for
    #[arg(long, value_name = "48|128", value_parser = parse_model)]
    pub model: Option<Model>,

    /// Load on a 128K in USR 0 mode: under 48 BASIC, with paging unlocked
    #[arg(long)]
    pub usr0: bool,

    /// The file to take from a zip
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,

    /// The game to take from a tape or disk with several, counting from 1
    #[arg(long, value_name = "N")]
    pub part: Option<NonZeroUsize>,

    /// A tape to put in the deck once the game has loaded, such as a saved position
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,

    /// Another ROM: 16K of BASIC, or the 128K's pair as 32K
    #[arg(long, value_name = "FILE")]
    pub rom: Option<PathBuf>,

    /// Load from the tape's signal, stripes and all
    #[arg(long)]
    pub real_tape: bool,

    /// The letters that the game's fonts draw, where they are misread: "@=á,2:|=ñ,144=ü", or "none"
    #[arg(long, value_name = "MAP", allow_hyphen_values = true)]
    pub charmap: Option<Charmap>,

    /// The encoding of a source file or listing that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,

    /// Set a switch for the source's #ifdef; may be repeated
    #[arg(short = 'D', long, value_name = "NAME")]
    pub define: Vec<String>,

    /// From a tape or snapshot of PAW's editor, play the database.
    #[arg(skip)]
    pub skip_editor: bool,
}

impl GameOptions {
    /// Loads a game for someone at the keyboard, who is handed any wait for a key on the way.
    /// With `--real-tape` the machine comes back as loading begins, to be watched.
    pub fn open(&self, path: &Path) -> Result<Game> {
        if self.tape.is_some() {
            // The deck is only free for another tape once the game is in.
            return self.open_unattended(path);
        }
        let loader = if self.real_tape { Game::begin } else { Game::load };
        self.load_with(loader, path, &self.options_for(path)?)
    }

    /// Loads a game to its start with nobody at the keyboard.
    pub fn open_unattended(&self, path: &Path) -> Result<Game> {
        let mut options = self.options_for(path)?;
        options.press_keys = true;
        self.load_with(Game::load, path, &options)
    }

    /// Loads a game as text play and tests do, so that it has the same opening and the same luck.
    pub fn open_for_turns(&self, path: &Path) -> Result<Game> {
        let open = if self.real_tape { Self::open_unattended } else { Self::open };
        open(&self.past_editor(), path)
    }

    /// A machine with no game: at the 128K's menu, unless `--model` says otherwise.
    pub fn boot(&self) -> Result<Machine> {
        let model = self.model.unwrap_or(Model::Spectrum128);
        let mut machine = pawprint_loader::boot(model, &self.options()?);
        self.insert_tape(&mut machine)?;
        Ok(machine)
    }

    fn load_with(&self, loader: Loader, path: &Path, options: &Options) -> Result<Game> {
        let mut game = loader(path, &files::read(path)?, options)?;
        game.is_known_by_memory = !path.is_file();
        game.lasting_name = Some(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        self.insert_tape(&mut game.machine)?;
        for text in &game.notes {
            note(format_args!("{}: {text}", path.display()));
        }
        Ok(game)
    }

    /// The settings with which the test file `test` loads the same game. Makes its folder.
    pub fn heading(&self, test: &Path, game: &Path, seed: Option<u64>) -> Result<Heading> {
        files::make_folder_of(test)?;
        let mut heading = Heading::default();
        heading.game = match demo::is_named_by(game) {
            true => demo::NAME.into(),
            false => relative_name(&Disk::Files, test, game),
        };
        heading.charmap = self.charmap.clone();
        heading.seed = seed;
        heading.entry = self.entry.clone();
        heading.part = self.part.map(NonZeroUsize::get);
        (heading.model, heading.usr0) = (self.model, self.usr0);
        (heading.encoding, heading.defines) = (self.encoding.clone(), self.define.clone());
        Ok(heading)
    }

    fn insert_tape(&self, machine: &mut Machine) -> Result<()> {
        if let Some(path) = &self.tape {
            machine.deck_mut().insert(read_tape(path)?);
        }
        Ok(())
    }

    /// As [`Self::options`], and able to find what source at `path` includes.
    pub fn options_for(&self, path: &Path) -> Result<Options> {
        let mut options = self.options()?;
        options.source = Some(SourceFile { path: path.to_owned(), read: demo::read });
        Ok(options)
    }

    /// For commands that need a running adventure, to which the editor is of no use.
    pub fn past_editor(&self) -> Self {
        Self { skip_editor: true, ..self.clone() }
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        ensure!(!self.usr0 || self.model != Some(Model::Spectrum48), LoadError::Usr0On48);
        (options.model, options.usr0) = (self.model, self.usr0);
        options.entry = self.entry.clone();
        options.part = self.part.map(NonZeroUsize::get);
        options.real_tape = self.real_tape;
        (options.encoding, options.defines) = (self.encoding.clone(), self.define.clone());
        options.skip_editor = self.skip_editor;
        if let Some(path) = &self.rom {
            let roms = Roms::from_bytes(&files::read(path)?);
            options.roms = Some(roms.with_context(|| path.display().to_string())?);
        }
        Ok(options)
    }
}

/// Reads a tape, alone or in a zip.
pub fn read_tape(path: &Path) -> Result<Tape> {
    pawprint_session::read_tape(path, &files::read(path)?)
}

pub fn parse_model(text: &str) -> Result<Model, &'static str> {
    match text.trim().trim_end_matches(['k', 'K']) {
        "48" => Ok(Model::Spectrum48),
        "128" => Ok(Model::Spectrum128),
        _ => Err("the models are 48 and 128"),
    }
}
