//! The words that a game uses.

use std::collections::HashMap;

use super::Charmap;
use crate::Text;

pub(super) struct Words(HashMap<String, usize>);

impl Words {
    pub fn new(texts: &[&Text], map: &Charmap) -> Words {
        let mut counts = HashMap::new();
        for text in texts {
            let text = map.plain(text).to_lowercase();
            for word in text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()) {
                match counts.get_mut(word) {
                    Some(count) => *count += 1,
                    None => drop(counts.insert(word.to_owned(), 1)),
                }
            }
        }
        Words(counts)
    }

    pub fn add(&mut self, word: &str) {
        *self.0.entry(word.to_lowercase()).or_default() += 1;
    }

    pub fn count(&self, word: &str) -> usize {
        self.0.get(&word.to_lowercase()).copied().unwrap_or(0)
    }

    /// `start` is in small letters.
    pub fn any_starts_with(&self, start: &str) -> bool {
        self.0.keys().any(|word| word.starts_with(start))
    }
}
