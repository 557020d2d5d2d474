//! Commands as a person would type them: in whole words, and the likeliest of their synonyms.

use std::collections::BTreeMap;

use pawprint_database::{ANY_WORD, Entry, Language, NO_WORD, WordKind, flag};
use pawprint_driver::Driver;

use crate::rules::{Command, Rules, Sentence, ends_as_pronoun};

const IDLE_WORDS: [&str; 3] = ["WAIT", "LINGER", "PONDER"];
const SPANISH_IDLE_WORDS: [&str; 3] = ["ESPERAR", "AGUARDAR", "MEDITAR"];

pub(crate) struct Speller<'a> {
    rules: &'a Rules,
    game: &'a Driver,
    /// In capitals.
    names: BTreeMap<(WordKind, u8), String>,
}

impl<'a> Speller<'a> {
    pub fn new(rules: &'a Rules, game: &'a Driver) -> Self {
        let mut names = game.word_names();
        names.values_mut().for_each(|name| *name = name.to_uppercase());
        Self { rules, game, names }
    }

    /// `None` if one of its words cannot be typed.
    pub fn line(&self, command: &Command) -> Option<String> {
        let line = self.rules.typed(command, self.game.charmap())?;
        if *command == Command::Nonsense {
            // A word that the game does not know passes a turn, whatever it is.
            let is_spanish = self.game.database()?.language == Language::Spanish;
            let words = if is_spanish { SPANISH_IDLE_WORDS } else { IDLE_WORDS };
            return Some(
                words
                    .into_iter()
                    .find(|it| self.game.word(it).is_none())
                    .map_or(line, String::from),
            );
        }
        // The N that answers a question is not NORTH.
        let Command::Say { sentence, speech } = command else { return Some(line) };
        if let Some(direction) = self.direction(sentence).filter(|_| speech.is_none()) {
            return Some(direction.to_owned());
        }
        let whole = |piece: &str| {
            let word = piece.trim_end_matches([' ', '"']);
            format!("{}{}", self.name(word).unwrap_or(word), &piece[word.len()..])
        };
        Some(line.split_inclusive([' ', '"']).map(whole).collect())
    }

    fn name(&self, typed: &str) -> Option<&str> {
        let word = self.game.word(typed)?;
        let name = self.names.get(&(word.kind, word.number))?;
        let can_take_pronoun =
            word.kind == WordKind::Verb && self.game.database()?.language == Language::Spanish;
        let is_alike = ends_as_pronoun(name.as_bytes()) == ends_as_pronoun(typed.as_bytes());
        (is_alike || !can_take_pronoun).then_some(name)
    }

    /// UP for ASCEND, where a direction is both a noun and a verb. The noun fills both places in the
    /// sentence, so it will not do for the verb alone if an entry waits for it in the second.
    fn direction(&self, sentence: &Sentence) -> Option<&str> {
        let Sentence { verb, noun, .. } = *sentence;
        let name = self.names.get(&(WordKind::Noun, verb))?;
        let mut entries = self.game.database()?.processes.iter().flat_map(|it| &it.entries);
        let is_told_apart = |entry: &Entry| {
            let mut tests = entry.condacts.iter().filter_map(|it| it.condition_on(flag::NOUN1));
            [verb, ANY_WORD, NO_WORD].contains(&entry.verb)
                && (entry.noun == verb || tests.any(|it| it.contains(verb) != it.contains(NO_WORD)))
        };
        let is_same = noun == verb || (noun == NO_WORD && !entries.any(is_told_apart));
        let is_bare = *sentence == Sentence::new(verb, noun);
        (is_bare && is_same && self.game.word(name)?.acts_as_verb()).then_some(name)
    }
}
