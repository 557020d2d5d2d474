//! Tab completion, of slash commands and of the words that the game knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pawprint_database::Database;
use pawprint_driver::Driver;
use rustyline::completion::{Completer, FilenameCompleter};

use super::commands::{self, Command};

/// PAW keeps, and compares, no more of a word than this.
const STORED_LETTERS: usize = 5;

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
        let charmap = game.charmap();
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        let prose: Vec<_> = texts.map(|text| charmap.plain(text)).collect();
        self.learn(database.vocabulary.iter().map(|word| charmap.word(word)), &prose.join(" "));
    }

    /// A word that was cut short is given as the prose most often spells it.
    fn learn(&mut self, vocabulary: impl Iterator<Item = String>, prose: &str) {
        let prose = prose.to_lowercase();
        let mut spellings = BTreeMap::<String, BTreeMap<&str, u32>>::new();
        for word in prose.split(|letter: char| !letter.is_alphanumeric()) {
            let stem = fold(word).chars().take(STORED_LETTERS).collect();
            *spellings.entry(stem).or_default().entry(word).or_default() += 1;
        }
        let whole = |stored: String| {
            let stored = stored.trim().to_lowercase();
            let Some(seen) = spellings.get(&fold(&stored)) else { return stored };
            // "open" for "opens" and "opened": what another spelling only extends is the root.
            let uses = |root: &str| -> u32 {
                seen.iter().filter(|(word, _)| word.starts_with(root)).map(|it| it.1).sum()
            };
            seen.keys().max_by_key(|word| uses(word)).map_or(stored, |word| word.to_string())
        };
        let words = vocabulary.map(whole).filter(|word| word.starts_with(char::is_alphanumeric));
        self.words = words.collect();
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
        if let Some(Ok((Command::Tape | Command::Script, _))) = command {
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
    fn words_are_completed_whole_where_the_texts_have_them() {
        let vocabulary = ["LANTE", "LAMP", "EXAMI", "CAMIO", "*"].map(str::to_owned);
        let prose = "A Lantern. Lanterns, lanterns and lamps! El camión.";
        let mut completion = Completion::new(true);
        completion.learn(vocabulary.into_iter(), prose);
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
