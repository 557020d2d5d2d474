//! `--game`: points tests at another version of their game.

use std::path::Path;

use pawprint_testing::TestFile;

use super::Test;
use crate::note;

impl Test {
    pub(super) fn on_chosen_game(&self, mut files: Vec<TestFile>) -> Vec<TestFile> {
        if let Some(game) = &self.game {
            files.iter_mut().for_each(|file| replace_game(file, game));
        }
        files
    }
}

/// A file's game is the one at its top, or else its first test's.
fn replace_game(file: &mut TestFile, game: &Path) {
    let old = file.game.take().or_else(|| file.tests.iter().find_map(|test| test.game.clone()));
    let Some(old) = old else { return };
    pawprint_files::protect(&old);
    file.game = Some(game.into());
    // These choose within one kind of file.
    let kind = |path: &Path| path.extension().map(|it| it.to_ascii_lowercase());
    if kind(&old) != kind(game) {
        (file.entry, file.part) = (None, None);
    }
    for test in &mut file.tests {
        test.game.take_if(|own| *own == old);
        if let Some(own) = &test.game {
            let (path, own) = (file.path.display(), own.display());
            note(format_args!("{path}:{}: --game does not replace {own}", test.game_line));
        }
    }
}
