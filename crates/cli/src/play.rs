//! `pawprint play`: a game in a window, or as text.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use crate::comforts::{ComfortOptions, SavedGames, Visited};
use crate::game::GameOptions;
use crate::saves::SaveTape;
use crate::text::{self, TextOptions};
use crate::window::{self, Home, Journal, Session};
use crate::{demo, files};

/// Stands for the game's name when there is no game.
const NO_GAME: &str = "spectrum";

#[derive(clap::Args)]
pub struct Play {
    /// A snapshot, tape, zip, source file or BASIC listing; or "demo", the built-in adventure
    #[arg(value_name = "GAME", default_value = demo::NAME)]
    file: PathBuf,

    /// Switch on a Spectrum with nothing loaded: the 128K's menu, or 48K BASIC
    #[arg(long, conflicts_with = "file")]
    no_game: bool,

    /// Open the window at N times 320x240, not at a size that suits the screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    scale: Option<u8>,

    /// In the window, show text, pictures and BASIC's results at once, not at a Spectrum's speed
    #[arg(long)]
    instant: bool,

    #[command(flatten)]
    text: TextOptions,

    #[command(flatten)]
    comforts: ComfortOptions,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Play) -> Result<ExitCode> {
    let path = arguments.file.as_path();
    if arguments.text.is_wanted() {
        let game = arguments.game.past_editor();
        return text::play(path, &game, &arguments.comforts, &arguments.text);
    }
    let (machine, path) = match arguments.no_game {
        false => (arguments.game.load(path)?, path),
        true => (arguments.game.boot()?, Path::new(NO_GAME)),
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let home = Home {
        title: format!("{name} - pawprint"),
        file_name: format!("{name:.50}"),
        game_folder: files::folder_of(path).to_owned(),
        data_folder: files::data_folder()?,
    };
    let mut saves = SavedGames::open(path, &arguments.game, &machine)?;
    let (machine, visited) = match arguments.comforts.begin(&mut saves, &machine, true)? {
        Some(restored) => (restored.machine, restored.visited),
        None => (machine, Visited::default()),
    };
    let mut options = pawprint_driver::Options::default();
    options.charmap = arguments.game.charmap.clone();
    options.seed = arguments.text.seed;
    let transcript = arguments.comforts.open_transcript()?;
    let journal = Journal::new(&machine, visited, options, saves, transcript);
    let mut session = Session::new(machine, home, SaveTape::open(path), journal);
    session.is_instant = arguments.instant;
    session.charmap = arguments.game.charmap.clone();
    window::play(session, arguments.scale.map(usize::from))?;
    Ok(ExitCode::SUCCESS)
}
