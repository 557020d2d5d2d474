//! `pawprint play`: a game in a window.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::game::GameOptions;

#[derive(clap::Args, Debug)]
pub struct Play {
    /// A snapshot, tape or screen, or a zip that holds one
    file: Option<PathBuf>,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Play) -> Result<ExitCode> {
    match &arguments.file {
        Some(path) => arguments.game.load(path)?,
        None => arguments.game.boot()?,
    };
    bail!("this build has no window; use `pawprint run`")
}
