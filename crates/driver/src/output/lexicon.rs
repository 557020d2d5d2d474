//! What a game's stored texts say about its words and line ends.

use std::collections::{HashMap, HashSet};

use pawprint_database::{Charmap, Database};

use super::row::COLUMNS;

/// A game splits words by habit if this many are found split, at one margin in `SPLIT_RARITY`.
const FEWEST_SPLITS: usize = 3;
const SPLIT_RARITY: usize = 40;

#[derive(Default)]
pub(super) struct Lexicon {
    counts: HashMap<String, usize>,
    /// The words on either side of each line end that is inside a text.
    line_ends: HashSet<(String, String)>,
    /// The author breaks words at the margin with a bare space.
    splits_words: bool,
}

impl Lexicon {
    pub fn of_game(database: &Database, charmap: &Charmap) -> Lexicon {
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        Lexicon::new(&texts.map(|text| charmap.plain(text)).collect::<Vec<_>>())
    }

    pub fn new(texts: &[String]) -> Lexicon {
        let mut lexicon = Lexicon::default();
        for text in texts {
            for word in text.split_whitespace() {
                *lexicon.counts.entry(key(word)).or_default() += 1;
            }
            for (line, next) in text.lines().zip(text.lines().skip(1)) {
                let words = line.split_whitespace().next_back().zip(next.split_whitespace().next());
                lexicon.line_ends.extend(words.map(|(last, first)| (key(last), key(first))));
            }
        }
        let pairs: Vec<_> = texts.iter().flat_map(|text| text.lines()).flat_map(at_margin).collect();
        let splits = pairs.iter().filter(|(head, tail)| lexicon.looks_split(head, tail)).count();
        lexicon.splits_words = splits >= FEWEST_SPLITS && splits * SPLIT_RARITY >= pairs.len();
        lexicon
    }

    /// Whether the two, with a space at the margin between them, are the halves of one word.
    pub fn is_split(&self, head: &str, tail: &str) -> bool {
        self.splits_words && self.looks_split(head, tail)
    }

    /// Whether the two are found elsewhere as one word, with no hyphen.
    pub fn is_one_word(&self, head: &str, tail: &str) -> bool {
        self.count(&(key(head) + &key(tail))) > 0
    }

    /// As [`Self::is_one_word`], for two that the text at hand itself runs together.
    pub fn recurs(&self, head: &str, tail: &str) -> bool {
        self.count(&(key(head) + &key(tail))) > 1
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.count(word) > 0
    }

    /// Whether a text has a line end between these words. If none has, it lay between two texts.
    pub fn has_line_end(&self, last: &str, first: &str) -> bool {
        self.line_ends.contains(&(key(last), key(first)))
    }

    fn looks_split(&self, head: &str, tail: &str) -> bool {
        let rarer_half = self.count(head).min(self.count(tail));
        let whole = self.count(&format!("{head}{tail}"));
        head.ends_with(char::is_alphabetic)
            && tail.starts_with(char::is_lowercase)
            && whole > 0
            && rarer_half <= whole + 1
    }

    fn count(&self, word: &str) -> usize {
        self.counts.get(&key(word)).copied().unwrap_or(0)
    }
}

fn key(word: &str) -> String {
    word.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase()
}

/// The neighbours of which the first ends a row at the margin, or one column short of it.
fn at_margin(line: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    let (mut column, mut last, mut last_end) = (0, "", 0);
    for word in line.split(' ') {
        let length = word.chars().count();
        if length > 0 {
            if column + length > COLUMNS {
                pairs.extend((last_end >= COLUMNS - 1).then_some((last, word)));
                column = 0;
            }
            (last, last_end) = (word, column + length);
        }
        column += length + 1;
    }
    pairs
}
