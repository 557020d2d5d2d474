//! Tab completion, of slash commands and of the words that the game knows.

use std::collections::BTreeSet;
use std::sync::Arc;

use pawprint_database::Database;
use pawprint_driver::Driver;
use pawprint_session::commands::{self, Command};
use rustyline::completion::{Completer, FilenameCompleter};

pub struct Completion {
    completes_words: bool,
    /// Where the words came from.
    database: Option<Arc<Database>>,
    words: BTreeSet<String>,
}

impl Completion {
    pub fn new(completes_words: bool) -> Self {
        Self { completes_words, database: None, words: BTreeSet::new() }
    }

    /// Learns the game's words, and again when it goes on to another part.
    pub fn follow(&mut self, game: &Driver) {
        let Some(database) = game.database().filter(|_| self.completes_words) else { return };
        if self.database.replace(database.clone()).is_some_and(|old| Arc::ptr_eq(&old, database)) {
            return;
        }
        let words = game.whole_words().into_values();
        self.words = words.filter(|word| word.starts_with(char::is_alphanumeric)).collect();
    }

    /// Where the last word of `typed` starts, and what it could become.
    fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        if typed.starts_with('/') {
            let names = commands::names().filter(|name| name.starts_with(&fold(typed)));
            return (0, names.map(str::to_owned).collect());
        }
        let start = typed.trim_end_matches(char::is_alphanumeric).len();
        let begun = fold(&typed[start..]);
        // A Tab on its own must not give the whole game away.
        let fits = |word: &&String| !begun.is_empty() && fold(word).starts_with(&begun);
        (start, self.words.iter().filter(fits).cloned().collect())
    }
}

fn fold(word: &str) -> String {
    deunicode::deunicode(word).to_lowercase()
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let command =
            (typed.starts_with('/') && typed.contains(' ')).then(|| commands::parse(typed));
        if let Some(Ok((Command::Tape | Command::Script | Command::Record | Command::Restore, _))) =
            command
        {
            let (start, paths) = FilenameCompleter::new().complete_path(line, cursor)?;
            return Ok((start, paths.into_iter().map(|path| path.replacement).collect()));
        }
        Ok(self.candidates(typed))
    }
}

impl rustyline::Helper for Completion {}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_slash_commands_are_completed() {
        let mut completion = Completion::new(true);
        completion.words = ["lantern", "lamp", "exami", "camión"].map(str::to_owned).into();
        let cases: [(&str, usize, &[&str]); 6] = [
            ("get LA", 4, &["lamp", "lantern"]),
            ("ex", 0, &["exami"]),
            ("say \"camio", 5, &["camión"]),
            ("get ", 4, &[]),
            ("/res", 0, &["/restore", "/restart"]),
            ("/save la", 0, &[]),
        ];
        for (typed, start, expected) in cases {
            let (found_start, found) = completion.candidates(typed);
            assert_eq!(found, expected, "{typed}");
            assert_eq!(found_start, start, "{typed}");
        }
    }
}
