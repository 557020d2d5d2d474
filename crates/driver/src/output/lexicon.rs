//! What a game's stored texts say about its words and line ends.

use std::collections::{HashMap, HashSet};

use pawprint_database::{Charmap, Database, Text};

use super::initials::Initials;
use super::row::{COLUMNS, End, Row};
use super::typeset::stored_rows;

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
    pub initials: Initials,
}

impl Lexicon {
    pub fn of_game(database: &Database, charmap: &Charmap) -> Lexicon {
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        Lexicon::new(&texts.collect::<Vec<_>>(), charmap)
    }

    pub fn new(stored: &[&Text], charmap: &Charmap) -> Lexicon {
        let mut lexicon = Lexicon::default();
        let texts: Vec<String> = stored.iter().map(|text| charmap.plain(text)).collect();
        for text in &texts {
            for word in text.split_whitespace() {
                *lexicon.counts.entry(key(word)).or_default() += 1;
            }
            for (line, next) in text.lines().zip(text.lines().skip(1)) {
                // Signs alone may be the lower half of a drop capital, so the word after them counts too.
                let last = line.split_whitespace().next_back();
                let mut words = next.split_whitespace();
                let first = words.next();
                let second =
                    words.next().filter(|_| first.is_some_and(|word| key(word).is_empty()));
                let words = [first, second].into_iter().filter_map(|first| last.zip(first));
                lexicon.line_ends.extend(words.map(|(last, first)| (key(last), key(first))));
            }
        }
        let rows: Vec<Row> = stored.iter().flat_map(|text| stored_rows(text, charmap)).collect();
        lexicon.initials = Initials::learn(&rows, |word| lexicon.count(word));
        let at_margin =
            |row: &Row| row.end == End::Wrap { spaces: 1 } && row.width() >= COLUMNS - 1;
        let pairs: Vec<_> = (rows.windows(2).filter(|pair| at_margin(&pair[0])))
            .map(|pair| (pair[0].last_word(), pair[1].first_word()))
            .collect();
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
