//! `pawprint play`: a game in a window, or as text.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use crate::comforts::ComfortOptions;
use crate::files;
use crate::game::GameOptions;
use crate::saves::SaveTape;
use crate::text::{self, TextOptions};
use crate::window::{self, Home, Session};

/// Stands for the game's name when there is no game.
const NO_GAME: &str = "spectrum";

#[derive(clap::Args)]
pub struct Play {
    /// A snapshot, tape or zip; without one, the 128K's menu
    #[arg(value_name = "GAME")]
    file: Option<PathBuf>,

    /// Open the window at N times 320x240, not at a size that suits the screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    scale: Option<u8>,

    #[command(flatten)]
    text: TextOptions,

    #[command(flatten)]
    comforts: ComfortOptions,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Play) -> Result<ExitCode> {
    if let Some(path) = arguments.file.as_ref().filter(|_| arguments.text.is_wanted()) {
        return text::play(path, &arguments.game, &arguments.comforts, &arguments.text);
    }
    let (machine, path) = match &arguments.file {
        Some(path) => (arguments.game.load(path)?, path.as_path()),
        None => (arguments.game.boot()?, Path::new(NO_GAME)),
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let home = Home {
        title: format!("{name} - pawprint"),
        file_name: format!("{name:.50}{}", arguments.mark()?),
        game_folder: files::folder_of(path).to_owned(),
        data_folder: files::data_folder()?,
    };
    let mut session = Session::new(machine, home, SaveTape::open(path));
    session.charmap = arguments.game.charmap.clone();
    window::play(session, arguments.scale.map(usize::from))?;
    Ok(ExitCode::SUCCESS)
}

impl Play {
    /// Keeps apart the quick saves of games that share a file or a file's name. It is part of
    /// their names, so it must never change.
    fn mark(&self) -> Result<String> {
        // A pipe cannot be read twice.
        let Some(path) = self.file.as_ref().filter(|path| path.is_file()) else {
            return Ok(String::new());
        };
        let mut hash = sha1_smol::Sha1::from(files::read(path)?);
        hash.update(self.game.entry.as_deref().unwrap_or_default().as_bytes());
        hash.update(self.game.part.map_or(1, usize::from).to_string().as_bytes());
        Ok(format!("-{:.6}", hash.digest().to_string()))
    }
}
