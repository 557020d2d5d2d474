//! Which words can be typed. Entries also wait for numbers that only other entries can produce.

use pawprint_database::{Charmap, Database, NO_WORD};

use super::say;
use crate::rules::{Command, Rules, Sentence};

/// By part of a sentence, then by number.
pub(super) struct Words([[bool; 256]; 7]);

impl Words {
    pub fn new(rules: &Rules, database: &Database) -> Self {
        let charmap = Charmap::detect(database);
        Self(std::array::from_fn(|part| {
            std::array::from_fn(|number| {
                let mut sentence = Sentence::EMPTY;
                *sentence.parts()[part] = number as u8;
                rules.typed(&say(sentence, None), &charmap).is_some()
            })
        }))
    }

    /// The command without the words that cannot be typed.
    pub fn typable(&self, command: Command) -> Command {
        let Command::Say { sentence, speech } = command else { return command };
        let strip = |mut sentence: Sentence| {
            for (word, can_type) in sentence.parts().into_iter().zip(&self.0) {
                if !can_type[usize::from(*word)] {
                    *word = NO_WORD;
                }
            }
            sentence
        };
        say(strip(sentence), speech.map(strip))
    }
}
