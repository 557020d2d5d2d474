//! `pawprint diff`: compares two databases, or two states of one game.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pawprint_database::{Game, State};
use pawprint_inspect::{Difference, Subject, diff, diff_states};
use pawprint_media::Media;
use serde_json::json;

use crate::subject::SubjectOptions;
use crate::{files, note, stdout};

#[derive(clap::Args)]
pub struct Diff {
    /// The older game, snapshot or tape with a saved position
    #[arg(value_name = "A")]
    old: PathBuf,

    /// The newer one
    #[arg(value_name = "B")]
    new: PathBuf,

    /// Compare only this. By default: the databases or, if they are the same, the states
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    only: Option<Aspect>,

    /// The game that two saved positions belong to, for the names of objects and places
    #[arg(long = "game", value_name = "GAME")]
    names: Option<PathBuf>,

    /// Print the differences as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: SubjectOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Aspect {
    Databases,
    States,
}

/// What one of the two files holds.
struct Side<'a> {
    path: &'a Path,
    game: Option<Subject>,
    state: Option<State>,
}

pub fn run(arguments: Diff) -> Result<ExitCode> {
    let (aspect, differences) = compare(&arguments)?;
    let mut out = String::new();
    if arguments.json {
        let compared = if aspect == Aspect::States { "states" } else { "databases" };
        writeln!(
            out,
            "{:#}",
            json!({ "schema": 1, "compared": compared, "differences": differences })
        )?;
    } else {
        differences.iter().try_for_each(|difference| writeln!(out, "{difference}"))?;
    }
    stdout::print(&out)?;
    Ok(ExitCode::from(u8::from(!differences.is_empty())))
}

fn compare(arguments: &Diff) -> Result<(Aspect, Vec<Difference>)> {
    let Diff { options, only, .. } = arguments;
    let (old, new) = (Side::open(&arguments.old, options)?, Side::open(&arguments.new, options)?);
    let both_are_games = old.game.is_some() && new.game.is_some();
    if only.map_or(both_are_games, |only| only == Aspect::Databases) {
        let differences = diff(old.game()?, new.game()?);
        if only.is_some() || !differences.is_empty() || old.state.is_none() || new.state.is_none() {
            return Ok((Aspect::Databases, differences));
        }
    }

    let named = arguments.names.as_deref().map(|path| Side::open(path, options)).transpose()?;
    let game =
        named.as_ref().map(Side::game).transpose()?.or(new.game.as_ref()).or(old.game.as_ref());
    let expected = old.object_count();
    for side in [&new].into_iter().chain(&named) {
        ensure!(
            side.object_count() == expected,
            "{} has {expected} objects and {} has {}, so they are not of one game",
            old.path.display(),
            side.path.display(),
            side.object_count(),
        );
    }
    Ok((Aspect::States, diff_states(old.state()?, new.state()?, game)))
}

impl<'a> Side<'a> {
    fn open(path: &'a Path, options: &SubjectOptions) -> Result<Self> {
        let opened = pawprint_media::open(&files::read(path)?, options.game.entry.as_deref());
        if let Ok(Media::Tape(tape)) = opened.map(|opened| opened.media)
            && pawprint_loader::count_parts(&tape) == 0
            && Game::all_on_tape(&tape).is_empty()
        {
            let mut positions = State::all_on_tape(&tape);
            let count = positions.len();
            if let Some((_, state)) = positions.pop() {
                if count > 1 {
                    note(format_args!(
                        "{}: took the last of {count} saved positions",
                        path.display()
                    ));
                }
                return Ok(Self { path, game: None, state: Some(state) });
            }
        }
        let game = options.open(path)?;
        Ok(Self { path, state: game.game.state.clone(), game: Some(game) })
    }

    fn game(&self) -> Result<&Subject> {
        match &self.game {
            Some(game) => Ok(game),
            None => {
                bail!("{}: this is a saved position, which holds no database", self.path.display())
            }
        }
    }

    fn state(&self) -> Result<&State> {
        let path = self.path.display();
        self.state
            .as_ref()
            .with_context(|| format!("{path}: no game is running in it, so it has no state"))
    }

    fn object_count(&self) -> usize {
        let of_game = self.game.as_ref().map(|game| game.database().objects.len());
        of_game.or_else(|| self.state.as_ref()?.object_count()).unwrap_or_default()
    }
}
