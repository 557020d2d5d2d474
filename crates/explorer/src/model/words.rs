//! Which words can be typed. Entries also wait for numbers that only other entries can produce.

use pawprint_database::{ByteSet, Charmap, NO_WORD, flag};

use crate::rules::{Command, Rules, Sentence};

/// The flags that the parser fills, in the order of [`Sentence::parts`].
pub(crate) const WORD_FLAGS: [u8; 7] = {
    use flag::*;
    [VERB, NOUN1, ADJECTIVE1, ADVERB, PREPOSITION, NOUN2, ADJECTIVE2]
};

/// By part of a sentence.
pub(crate) struct Words([ByteSet; 7]);

impl Words {
    pub fn new(rules: &Rules, charmap: &Charmap) -> Self {
        Self(std::array::from_fn(|part| {
            let can_type = |&number: &u8| {
                let mut sentence = Sentence::EMPTY;
                *sentence.parts()[part] = number;
                rules.typed(&Command::Say { sentence, speech: None }, charmap).is_some()
            };
            (0..=u8::MAX).filter(can_type).collect()
        }))
    }

    /// What typing can put in a flag, if it is one of the parser's.
    pub fn of_flag(&self, number: u8) -> Option<ByteSet> {
        WORD_FLAGS.iter().position(|&it| it == number).map(|part| self.0[part])
    }

    /// The command without the words that cannot be typed.
    pub fn typable(&self, command: Command) -> Command {
        let (Command::Say { sentence, speech }, false) = (command, command == Command::TIME_OUT)
        else {
            return command;
        };
        let strip = |mut sentence: Sentence| {
            for (word, typable) in sentence.parts().into_iter().zip(&self.0) {
                if !typable.contains(*word) {
                    *word = NO_WORD;
                }
            }
            sentence
        };
        Command::Say { sentence: strip(sentence), speech: speech.map(strip) }
    }
}
