//! What a game's stored texts say about its words and line ends.

use std::collections::{HashMap, HashSet};

use pawprint_database::{Charmap, Database};

use super::capitals;
use super::row::Row;

#[derive(Default)]
pub(super) struct Lexicon {
    counts: HashMap<String, usize>,
    /// The words on either side of each line end that is inside a text.
    line_ends: HashSet<(String, String)>,
    charmap: Charmap,
}

impl Lexicon {
    pub fn of_game(database: &Database, charmap: &Charmap) -> Lexicon {
        let texts = (database.locations.iter().map(|location| &location.text))
            .chain(database.objects.iter().map(|object| &object.text))
            .chain(&database.messages)
            .chain(&database.system_messages);
        let mut lexicon = Lexicon { charmap: charmap.clone(), ..Lexicon::default() };
        let texts: Vec<String> = texts.map(|text| charmap.plain(text)).collect();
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
        lexicon
    }

    /// Puts the letter in place of each drop capital.
    pub fn spell_out(&self, rows: &mut [Row]) {
        capitals::spell_out(rows, &self.charmap);
    }

    /// Whether the two, with a space at the margin between them, are the halves of one word.
    pub fn is_split(&self, head: &str, tail: &str) -> bool {
        // The stored texts have been mended, unless the margin falls elsewhere in them.
        let counts = [head, tail].map(|half| self.count(half));
        head.ends_with(char::is_alphabetic)
            && tail.starts_with(char::is_lowercase)
            && (counts.contains(&0) || counts == [1, 1] && self.charmap.splits_words())
            && self.count(&format!("{head}{tail}")) > 0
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

    fn count(&self, word: &str) -> usize {
        self.counts.get(&key(word)).copied().unwrap_or(0)
    }
}

fn key(word: &str) -> String {
    word.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase()
}
