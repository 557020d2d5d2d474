//! What a half-typed word could become, without giving away what the player has yet to see.

use std::collections::BTreeSet;
use std::sync::Arc;

use pawprint_database::{Word, WordKind};
use pawprint_driver::{Driver, Output};
use serde::{Deserialize, Serialize};

use crate::commands;

/// Lower words are directions.
const FIRST_NON_DIRECTION: u8 = 14;

/// The nouns and adjectives that the game has printed, as it spelt them. It is stored in saves.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct SeenWords(Arc<BTreeSet<String>>);

impl SeenWords {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn read(&mut self, output: &Output, game: &Driver) {
        if game.database().is_none() {
            return;
        }
        let text = output.text().to_lowercase();
        for printed in text.split(|it: char| !it.is_alphanumeric()).filter(|it| it.len() > 1) {
            // "Keys" shows that there is a KEY, which the parser would not find in it.
            let forms = [Some(printed), printed.strip_suffix('s'), printed.strip_suffix("es")];
            let is_known = |form: &&str| form.len() > 1 && game.word(form).is_some_and(is_thing);
            let form = forms.into_iter().flatten().find(is_known);
            if let Some(form) = form.filter(|form| !self.0.contains(*form)) {
                Arc::make_mut(&mut self.0).insert(form.to_owned());
            }
        }
    }
}

fn is_thing(word: Word) -> bool {
    matches!(word.kind, WordKind::Noun | WordKind::Adjective)
}

/// Completion as it stood at one moment, for a line editor that cannot borrow the session.
#[derive(Clone)]
pub struct Completer {
    pub(crate) game: Driver,
    pub(crate) seen: SeenWords,
}

impl Completer {
    /// As [`Session::complete`](crate::Session::complete).
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        if typed.starts_with('/') {
            let names = commands::names().filter(|name| name.starts_with(&fold(typed)));
            return (0, names.map(str::to_owned).collect());
        }
        let start = typed.trim_end_matches(char::is_alphanumeric).len();
        let begun = fold(&typed[start..]);
        if begun.is_empty() {
            return (start, Vec::new());
        }
        let game = &self.game;
        let is_verb = |whole: &String| game.word(whole).is_some_and(|it| it.kind == WordKind::Verb);
        // Another part of the game has other words.
        let seen = self.seen.0.iter().filter(|seen| game.word(seen).is_some_and(is_thing));
        let mut words: BTreeSet<_> = (game.whole_words().into_values().filter(is_verb))
            .chain(verbs(game))
            .chain(seen.cloned())
            .filter(|word| fold(word).starts_with(&begun))
            .collect();
        // EX and EXAM would only stand in the way of EXAMINE.
        let number = |word: &str| game.word(word).map(|word| (word.kind, word.number));
        let all = words.clone();
        words.retain(|short| {
            let extends = |long: &String| long != short && long.starts_with(short);
            !is_verb(short) || !all.iter().any(|it| extends(it) && number(it) == number(short))
        });
        (start, words.into_iter().collect())
    }
}

/// One name for each verb and direction, in alphabetical order.
pub(crate) fn verbs(game: &Driver) -> BTreeSet<String> {
    let (names, database) = (game.word_names(), game.database());
    let responses = database.and_then(|it| it.processes.first()).map_or(&[][..], |it| &it.entries);
    let is_listed = |&(&(kind, number), name): &(&(WordKind, u8), &String)| match kind {
        WordKind::Verb => {
            let only_moves = ["ascend", "descend"].contains(&&**name);
            !(only_moves && names.contains_key(&(WordKind::Noun, number)))
        }
        // Other nouns that could act as verbs are things, or names.
        WordKind::Noun => {
            let is_answered = responses.iter().any(|entry| entry.verb == number);
            let acts = game.word(name).is_some_and(|word| word.acts_as_verb());
            number < FIRST_NON_DIRECTION || (acts && is_answered)
        }
        _ => false,
    };
    names.iter().filter(is_listed).map(|(_, name)| name.clone()).collect()
}

fn fold(word: &str) -> String {
    deunicode::deunicode(word).to_lowercase()
}
