//! Turns a GAME into the decoded game that the reports take, running a machine only for a tape.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use pawprint_database::{DatabaseError, Game, Origin, State};
use pawprint_inspect::Subject;
use pawprint_loader::Options;
use pawprint_media::{Media, Model, Tape};

use crate::game::{GameOptions, read_tape};
use crate::{files, note};

/// Where the font lies in the BASIC ROM, which it ends.
const ROM_FONT: usize = 0x3D00;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SubjectOptions {
    #[command(flatten)]
    pub game: GameOptions,
}

/// A game, the machine that it was in, and what the user should hear of.
struct Found {
    game: Game,
    model: Option<Model>,
    notes: Vec<String>,
    origin: Option<Origin>,
}

impl SubjectOptions {
    /// Decodes a game, and writes any warnings to stderr. With `--tape`, the state is that of the
    /// position saved there.
    pub fn open(&self, path: &Path) -> Result<Subject> {
        let mut options = self.game.options_for(path)?;
        options.press_keys = true;
        let Found { mut game, model, notes, origin } =
            find(&files::read(path)?, &options).with_context(|| path.display().to_string())?;
        for text in notes.into_iter().chain(game.warnings.iter().map(|w| format!("warning: {w}"))) {
            note(format_args!("{}: {text}", path.display()));
        }
        if let Some(tape) = &self.game.tape {
            game.state = Some(saved_position(tape, &game)?);
        }

        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut subject = Subject::new(title.replace(char::is_control, ""), game);
        subject.model = model;
        subject.origin = origin.map(Arc::new);
        let roms = options.roms.unwrap_or_default();
        subject.rom_font.copy_from_slice(&roms.basic(Model::Spectrum48)[ROM_FONT..]);
        if let Some(charmap) = &self.game.charmap {
            subject.charmap.overlay(charmap);
        }
        Ok(subject)
    }
}

fn find(bytes: &[u8], options: &Options) -> Result<Found> {
    // What cannot be opened here is left to the loader, to run or to refuse.
    let Ok(opened) = pawprint_media::open(bytes, options.entry.as_deref()) else {
        return load(bytes, options);
    };
    let is_plain = options.part.is_none() && options.model.is_none();
    match opened.media {
        Media::Snapshot(snapshot) if is_plain && opened.other_entries.is_empty() => {
            let game = Game::from_snapshot(&snapshot)?;
            Ok(Found { game, model: Some(snapshot.model), notes: Vec::new(), origin: None })
        }
        Media::Tape(tape) => find_on_tape(&tape, bytes, options),
        _ => load(bytes, options),
    }
}

fn load(bytes: &[u8], options: &Options) -> Result<Found> {
    let loaded = pawprint_loader::load(bytes, options)?;
    let model = loaded.machine.model();
    let game = Game::from_snapshot(&loaded.machine.snapshot()).map_err(|error| {
        // The game may be in another part, which a note names.
        anyhow::anyhow!([vec![error.to_string()], loaded.notes.clone()].concat().join("\n"))
    })?;
    Ok(Found { game, model: Some(model), notes: loaded.notes, origin: loaded.origin })
}

fn find_on_tape(tape: &Tape, bytes: &[u8], options: &Options) -> Result<Found> {
    let databases = Game::all_on_tape(tape);
    let programs = pawprint_loader::count_parts(tape);
    if databases.len() > programs {
        // Some have no loader of their own, so it is the databases that --part counts.
        return read_database(databases, options.part);
    }
    load(bytes, options).or_else(|error| {
        if databases.is_empty() || options.part.is_some() && databases.len() != programs {
            return Err(error);
        }
        let mut found = read_database(databases, options.part)?;
        found.notes.push("the game does not start, so its database was read from the tape".into());
        Ok(found)
    })
}

fn read_database(
    mut databases: Vec<(String, Result<Game, DatabaseError>)>,
    part: Option<usize>,
) -> Result<Found> {
    let mut names: Vec<String> =
        (1..).zip(&databases).map(|(number, (name, _))| format!("{number} \"{name}\"")).collect();
    let first_readable = || databases.iter().position(|(_, game)| game.is_ok()).unwrap_or(0);
    let index = part.map_or_else(first_readable, |part| part - 1);
    if index >= databases.len() {
        bail!("there is no part {} on this tape, which holds {}", index + 1, names.join(", "));
    }
    let taken = names.remove(index);
    let game = databases.swap_remove(index).1.with_context(|| format!("part {taken}"))?;
    let mut notes = Vec::new();
    if part.is_none() && !names.is_empty() {
        notes.push(format!("took {taken}; --part picks another: {}", names.join(", ")));
    }
    Ok(Found { game, model: None, notes, origin: None })
}

/// The last position on a tape that has as many objects as the game.
fn saved_position(path: &Path, game: &Game) -> Result<State> {
    let fits = |state: &State| state.object_count() == Some(game.database.objects.len());
    let mut positions = State::all_on_tape(&read_tape(path)?).into_iter();
    let position = positions.rfind(|(_, state)| fits(state)).map(|(_, state)| state);
    position.with_context(|| format!("{}: it holds no saved position of this game", path.display()))
}
