//! `pawprint play`: a game in a window, or as text.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pawprint::demo;
use pawprint_session::{Game, Options, Pace, Start};

use crate::game::GameOptions;
use crate::store::Disk;
use crate::text::{self, TextOptions};
use crate::window::{self, Home};

/// Stands for the game's name when there is no game.
const NO_GAME: &str = "spectrum";

#[derive(clap::Args)]
pub struct Play {
    /// A snapshot, tape, disk, zip, source file or BASIC listing; or "demo", the built-in adventure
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
    saving: SavingOptions,

    #[command(flatten)]
    game: GameOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
struct SavingOptions {
    /// Go on from the game's autosave, if it has one
    #[arg(long, conflicts_with = "restore")]
    resume: bool,

    /// Start from a named save, or from a save's file
    #[arg(long, value_name = "NAME|FILE")]
    restore: Option<String>,

    /// Save after every turn even when commands come from a pipe
    #[arg(long, overrides_with = "no_autosave")]
    autosave: bool,

    /// Do not save after every turn
    #[arg(long)]
    no_autosave: bool,

    /// Add all that is played to a text file
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
}

impl Play {
    /// Unless someone is at the keyboard, nothing is read or written unasked, so that runs repeat.
    fn options(&self, pace: Pace) -> Options {
        let (mut options, saving) = (Options::default(), &self.saving);
        options.pace = pace;
        options.start = match &saving.restore {
            Some(name) => Start::Restore(name.clone()),
            None if saving.resume => Start::Resume,
            None => Start::Beginning,
        };
        options.autosave = !saving.no_autosave && (saving.autosave || pace != Pace::Scripted);
        options.transcript = saving.transcript.clone();
        options.charmap = self.game.charmap.clone();
        options.seed = self.text.seed;
        (options.data, options.files) = (Disk::Data.shared(), Disk::Files.shared());
        options
    }
}

pub fn run(arguments: Play) -> Result<ExitCode> {
    let path = arguments.file.as_path();
    if arguments.text.is_wanted() {
        crate::terminal::restore_on_signals()?;
        let game = arguments.game.past_editor();
        return text::play(path, &game, &arguments.text, |pace| arguments.options(pace));
    }
    let (game, path) = match arguments.no_game {
        false => (arguments.game.open(path)?, path),
        true => (Game::of_machine(NO_GAME.as_ref(), arguments.game.boot()?), NO_GAME.as_ref()),
    };
    let options = arguments.options(Pace::Frames);
    let home = Home::new(path, options.data.clone());
    window::play(game, options, home, arguments.scale.map(usize::from), arguments.instant)?;
    Ok(ExitCode::SUCCESS)
}
