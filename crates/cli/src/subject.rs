//! Turns a GAME into the decoded game that the reports take.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use pawprint_compiler::{Diagnostic, Program};
use pawprint_database::{Game, State};
use pawprint_inspect::Subject;
use pawprint_loader::{Decoded, decode};
use pawprint_media::Model;

use crate::game::{GameOptions, read_tape};
use crate::{files, note};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SubjectOptions {
    #[command(flatten)]
    pub game: GameOptions,
}

impl SubjectOptions {
    /// Decodes a game, and writes any warnings to stderr. With `--tape`, the state is that of the
    /// position saved there.
    pub fn open(&self, path: &Path) -> Result<Subject> {
        let (subject, warnings) = self.open_with_warnings(path)?;
        warnings.iter().for_each(note);
        Ok(subject)
    }

    /// As [`Self::open`], but the compiler's warnings are the caller's to tell.
    pub fn open_with_warnings(&self, path: &Path) -> Result<(Subject, Vec<Diagnostic>)> {
        let options = self.game.options_for(path)?;
        let Decoded { mut game, model, mut notes, origin, program, .. } =
            decode(&files::read(path)?, &options).with_context(|| path.display().to_string())?;
        let warnings = program.as_ref().map(|it| it.warnings.clone()).unwrap_or_default();
        notes.retain(|text| !warnings.iter().any(|it| text.ends_with(&it.to_string())));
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
        if let Some(program) = &program {
            learn_from_source(&mut subject, program);
        }
        let roms = options.roms.unwrap_or_default();
        subject.rom_font = *roms.font(model.unwrap_or(Model::Spectrum48));
        if let Some(charmap) = &self.game.charmap {
            subject.charmap.overlay(charmap);
        }
        Ok((subject, warnings))
    }
}

/// Adds what a source says beyond its names and lines.
pub fn learn_from_source(subject: &mut Subject, program: &Program) {
    subject.picture_lines = program.picture_lines.clone();
    subject.lacks_extern_code = program.extras.basic.is_none() && program.extras.code.is_none();
}

/// The last position on a tape that has as many objects as the game.
fn saved_position(path: &Path, game: &Game) -> Result<State> {
    let fits = |state: &State| state.object_count() == Some(game.database.objects.len());
    let mut positions = State::all_on_tape(&read_tape(path)?).into_iter();
    let position = positions.rfind(|(_, state)| fits(state)).map(|(_, state)| state);
    position.with_context(|| format!("{}: it holds no saved position of this game", path.display()))
}
