//! Games that need an interpreter before they can run: source, and databases with no game.

use pawprint_compiler::{BuildOptions, Extras, Program};
use pawprint_database::{Database, Game, Glance};
use pawprint_machine::Machine;
use pawprint_media::{Snapshot, Tape};

use crate::source::Source;
use crate::{LoadError, Options};

pub(crate) fn source(
    source: &Source,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Tape, Program), LoadError> {
    let program = source.compile(options)?;
    notes.extend(program.warnings.iter().map(|warning| format!("\n{warning}")));
    Ok((on_runtime(&program.database, &program.extras, options)?, program))
}

/// The game for a database on tape that has no program to start it, if there is such.
pub(crate) fn bare_database(
    tape: &Tape,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Option<Tape>, LoadError> {
    if crate::count_parts(tape) >= options.part.unwrap_or(1) {
        return Ok(None);
    }
    let mut databases = Game::all_on_tape(tape);
    if databases.len() <= crate::count_parts(tape) {
        return Ok(None);
    }
    let mut names: Vec<_> =
        (1..).zip(&databases).map(|(number, (name, _))| format!("{number} \"{name}\"")).collect();
    let first_readable = databases.iter().position(|(_, game)| game.is_ok()).unwrap_or(0);
    let asked = options.part.unwrap_or(first_readable + 1);
    if !(1..=names.len()).contains(&asked) {
        return Err(LoadError::NoSuchPart { asked, parts: names.join(", ") });
    }
    let taken = names.remove(asked - 1);
    if options.part.is_none() && !names.is_empty() {
        notes.push(format!("took {taken}; --part picks another: {}", names.join(", ")));
    }
    let (title, game) = databases.swap_remove(asked - 1);
    wrap(title, &game?, options, notes).map(Some)
}

/// The game for the database in a snapshot of PAW's editor, if it is one and that is wanted.
pub(crate) fn under_editor(
    state: &Snapshot,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Option<Tape>, LoadError> {
    let is_editor = || Glance::find(&state.banks).is_some_and(|game| game.is_under_editor());
    if !(options.skip_editor && is_editor()) {
        return Ok(None);
    }
    notes.push("this is PAW's editor, so its database plays on the free runtime".into());
    wrap(String::new(), &Game::from_snapshot(state)?, options, notes).map(Some)
}

/// The same for a machine that a tape has been loaded into.
pub(crate) fn under_loaded_editor(
    machine: &Machine,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Option<Tape>, LoadError> {
    match options.skip_editor && crate::editor::is_running(machine) {
        true => under_editor(&machine.snapshot(), options, notes),
        false => Ok(None),
    }
}

pub(crate) fn wrap(
    title: String,
    game: &Game,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Tape, LoadError> {
    notes.extend(game.warnings.iter().map(|warning| format!("warning: {warning}")));
    on_runtime(&game.database, &Extras { title, ..Extras::default() }, options)
}

fn on_runtime(database: &Database, extras: &Extras, options: &Options) -> Result<Tape, LoadError> {
    let mut build = BuildOptions::default();
    build.model = options.model;
    Ok(pawprint_compiler::build(database, extras, &build)?.tape)
}
