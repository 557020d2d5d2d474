//! Commands as a person would type them: in whole words, where the game's texts have them.

use std::collections::BTreeMap;

use pawprint_database::{Charmap, Language};
use pawprint_driver::Driver;

use crate::rules::{Command, Rules, ends_as_pronoun};

pub(super) struct Speller<'a> {
    rules: &'a Rules,
    charmap: &'a Charmap,
    whole_words: BTreeMap<String, String>,
}

impl<'a> Speller<'a> {
    pub fn new(rules: &'a Rules, game: &'a Driver) -> Self {
        let is_spanish = game.database().is_some_and(|it| it.language == Language::Spanish);
        let capitals = |(stored, whole): (String, String)| (stored, whole.to_uppercase());
        // The parser must read it as it reads the stored word.
        let is_safe = |(stored, whole): &(String, String)| {
            let adds_pronoun = is_spanish && ends_as_pronoun(whole.as_bytes());
            let rest = whole.strip_prefix(stored.as_str());
            // CLIMB is better than CLIMBS.
            let completes = rest.is_some_and(|rest| !["S", "ED", "ING"].contains(&rest));
            whole.is_ascii() && completes && !adds_pronoun
        };
        let whole_words = game.whole_words().into_iter().map(capitals).filter(is_safe).collect();
        Self { rules, charmap: game.charmap(), whole_words }
    }

    /// `None` if one of its words cannot be typed.
    pub fn line(&self, command: &Command) -> Option<String> {
        let line = self.rules.typed(command, self.charmap)?;
        let whole = |piece: &str| {
            let word = piece.trim_end_matches([' ', '"']);
            format!(
                "{}{}",
                self.whole_words.get(word).map_or(word, String::as_str),
                &piece[word.len()..]
            )
        };
        Some(line.split_inclusive([' ', '"']).map(whole).collect())
    }
}
