//! Commands as word numbers: how each is typed, and what the parser makes of that line.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{Charmap, Database, Language, NO_WORD, Word, WordKind, flag};

use super::World;

/// Lower nouns can stand for verbs.
const FIRST_PLAIN_NOUN: u8 = 20;
/// Lower nouns are names, which "it" never means.
const FIRST_COMMON_NOUN: u8 = 50;
/// The system messages that hold the answers to QUIT and END.
const ANSWERS: [usize; 2] = [30, 31];

/// The numbers of a phrase's words, with 255 for none. The verb may be a noun that acts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sentence {
    pub verb: u8,
    pub noun: u8,
    pub adjective: u8,
    pub adverb: u8,
    pub preposition: u8,
    pub noun2: u8,
    pub adjective2: u8,
}

impl Sentence {
    pub const EMPTY: Self = Self::new(NO_WORD, NO_WORD);

    pub const fn new(verb: u8, noun: u8) -> Self {
        Self {
            verb,
            noun,
            adjective: NO_WORD,
            adverb: NO_WORD,
            preposition: NO_WORD,
            noun2: NO_WORD,
            adjective2: NO_WORD,
        }
    }

    pub(crate) fn parts(&mut self) -> [&mut u8; 7] {
        let Self { verb, noun, adjective, adverb, preposition, noun2, adjective2 } = self;
        [verb, noun, adjective, adverb, preposition, noun2, adjective2]
    }
}

/// One typed line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Command {
    /// A phrase, with perhaps another in quotes.
    Say { sentence: Sentence, speech: Option<Sentence> },
    /// The letter that agrees to QUIT.
    Yes,
    /// The letter that declines END's other go.
    No,
    /// A word that the game does not know, which lets a turn pass.
    Nonsense,
}

impl Command {
    /// Lets the time limit run out. No line can be typed with second adjectives alone.
    pub(crate) const TIME_OUT: Self = Self::Say {
        sentence: Sentence { adjective2: 0, ..Sentence::EMPTY },
        speech: Some(Sentence { adjective2: 0, ..Sentence::EMPTY }),
    };
}

pub(super) struct Vocabulary {
    is_spanish: bool,
    /// The spellings that the parser can find, best first.
    spellings: BTreeMap<(WordKind, u8), Vec<Word>>,
    is_verb: [bool; 256],
    /// Spanish verbs that cannot be typed without ending as a pronoun does.
    has_pronoun: [bool; 256],
    /// The letters for yes and no, and what each means as a command.
    answers: [(Option<u8>, Sentence); 2],
    nonsense: String,
}

pub(crate) fn ends_as_pronoun(letters: &[u8]) -> bool {
    matches!(letters, [.., b'L', b'O' | b'A'] | [.., b'L', b'O' | b'A', b'S'])
}

impl Vocabulary {
    pub fn new(database: &Database) -> Self {
        let is_spanish = database.language == Language::Spanish;
        let is_letter = |code: &u8| {
            matches!(code, b'0'..=b'9' | b'A'..=b'Z') || (is_spanish && b"#$%&@\\".contains(code))
        };
        let mut seen = BTreeSet::new();
        let mut spellings = BTreeMap::<_, Vec<Word>>::new();
        for word in &database.vocabulary {
            let letters = word.spelling.trim_ascii_end();
            if seen.insert(word.spelling) && !letters.is_empty() && letters.iter().all(is_letter) {
                spellings.entry((word.kind, word.number)).or_default().push(*word);
            }
        }
        let (mut is_verb, mut has_pronoun) = ([false; 256], [false; 256]);
        for (&(kind, number), words) in &mut spellings {
            // A word of three or four letters is whole, so it reads best.
            words.sort_by_key(|word| !matches!(word.spelling.trim_ascii_end().len(), 3 | 4));
            if kind != WordKind::Verb {
                continue;
            }
            is_verb[usize::from(number)] = true;
            // A spelling of five letters can be typed with a sixth.
            let is_plain = |word: &Word| {
                let letters = word.spelling.trim_ascii_end();
                !is_spanish || letters.len() == word.spelling.len() || !ends_as_pronoun(letters)
            };
            if words.iter().any(is_plain) {
                words.retain(is_plain);
            } else {
                has_pronoun[usize::from(number)] = true;
            }
        }
        let answers = ANSWERS.map(|message| {
            let text = database.system_messages.get(message);
            let letter = text.and_then(|text| text.bytes.first().copied());
            let spelling = [letter.unwrap_or(b' '), b' ', b' ', b' ', b' '];
            let mut sentence = Sentence::EMPTY;
            if let Some(word) = database.vocabulary.iter().find(|word| word.spelling == spelling) {
                match word.kind {
                    WordKind::Verb => sentence.verb = word.number,
                    WordKind::Noun => sentence.noun = word.number,
                    WordKind::Adjective => sentence.adjective = word.number,
                    WordKind::Adverb => sentence.adverb = word.number,
                    WordKind::Preposition => sentence.preposition = word.number,
                    _ => {}
                }
            }
            (letter, sentence)
        });
        let nonsense = (0..=u16::MAX)
            .map(|number| format!("{number:Z>5}"))
            .find(|word| !seen.contains(word.as_bytes()))
            .unwrap_or_default();
        Self { is_spanish, spellings, is_verb, has_pronoun, answers, nonsense }
    }

    /// A command's phrase and its quotation.
    pub fn sentences(&self, command: &Command) -> (Sentence, Option<Sentence>) {
        match *command {
            Command::Say { sentence, speech } => (sentence, speech),
            Command::Yes => (self.answers[0].1, None),
            Command::No => (self.answers[1].1, None),
            Command::Nonsense => (Sentence::EMPTY, None),
        }
    }

    /// A sentence's words, in the order in which they are typed.
    fn words(&self, sentence: &Sentence) -> impl Iterator<Item = (WordKind, u8)> + use<> {
        use WordKind::*;
        let verb = match sentence.verb {
            verb if self.is_verb[usize::from(verb)] || verb >= FIRST_PLAIN_NOUN => (Verb, verb),
            verb if verb == sentence.noun => (Noun, NO_WORD),
            verb => (Noun, verb),
        };
        let thing = |noun, adjective| match self.is_spanish {
            true => [(Noun, noun), (Adjective, adjective)],
            false => [(Adjective, adjective), (Noun, noun)],
        };
        let [a, b] = thing(sentence.noun, sentence.adjective);
        let [c, d] = thing(sentence.noun2, sentence.adjective2);
        let (preposition, adverb) =
            ((Preposition, sentence.preposition), (Adverb, sentence.adverb));
        let words = match sentence.noun2 {
            NO_WORD => [verb, preposition, a, b, c, d, adverb],
            _ => [verb, a, b, preposition, c, d, adverb],
        };
        words.into_iter().filter(|&(_, number)| number != NO_WORD)
    }

    pub fn line(&self, command: &Command, charmap: &Charmap) -> Option<String> {
        let answer = |index: usize| self.answers[index].0.map(|code| char::from(code).to_string());
        match command {
            Command::Say { sentence, speech: None } => self.phrase(sentence, charmap),
            Command::Say { sentence, speech: Some(speech) } => {
                let (phrase, speech) =
                    (self.phrase(sentence, charmap)?, self.phrase(speech, charmap)?);
                Some(format!("{phrase} \"{speech}\""))
            }
            Command::Yes => answer(0),
            Command::No => answer(1),
            Command::Nonsense => Some(self.nonsense.clone()),
        }
    }

    fn phrase(&self, sentence: &Sentence, charmap: &Charmap) -> Option<String> {
        let spell = |word: &Word| {
            let (letters, mut text) = (word.spelling.trim_ascii_end(), charmap.word(word));
            if charmap.encode_line(&text).ok()? != letters {
                return None;
            }
            let is_spanish_verb = self.is_spanish && word.kind == WordKind::Verb;
            if is_spanish_verb && letters.len() == word.spelling.len() && ends_as_pronoun(letters) {
                text.push('R');
            }
            Some(text)
        };
        let words =
            self.words(sentence).map(|key| self.spellings.get(&key)?.iter().find_map(spell));
        let words = words.collect::<Option<Vec<_>>>()?;
        Some(if words.is_empty() { self.nonsense.clone() } else { words.join(" ") })
    }

    /// Sets the flags as the parser does on reading the sentence. False if it makes no sense.
    pub fn parse(&self, sentence: &Sentence, world: &mut World) -> bool {
        let (mut nouns, mut adjectives) = ([NO_WORD; 2], [NO_WORD; 2]);
        let (mut found, mut has_verb) = (0, false);
        // In Spanish, whether the last noun can still take an adjective.
        let mut is_open = false;
        for (kind, number) in self.words(sentence) {
            match kind {
                WordKind::Verb => {
                    has_verb = true;
                    world.set(flag::VERB, number);
                    let it = world.flag(flag::PRONOUN_NOUN);
                    if self.has_pronoun[usize::from(number)] && it != NO_WORD {
                        (nouns[0], adjectives[0]) = (it, world.flag(flag::PRONOUN_ADJECTIVE));
                        found = 1;
                    }
                }
                WordKind::Adverb => world.set(flag::ADVERB, number),
                WordKind::Adjective if self.is_spanish && is_open => {
                    (adjectives[found - 1], is_open) = (number, false);
                }
                WordKind::Adjective if self.is_spanish => {}
                WordKind::Adjective if found < 2 && adjectives[found] == NO_WORD => {
                    adjectives[found] = number;
                }
                WordKind::Noun => {
                    let are_told_apart =
                        adjectives[0] != adjectives[1] && !adjectives.contains(&NO_WORD);
                    let is_repeat = !self.is_spanish && number == nouns[0] && !are_told_apart;
                    is_open = found < 2 && !is_repeat;
                    if is_open {
                        nouns[found] = number;
                        found += 1;
                    }
                }
                _ => {}
            }
        }
        world.set(flag::NOUN1, nouns[0]);
        world.set(flag::ADJECTIVE1, adjectives[0]);
        world.set(flag::NOUN2, nouns[1]);
        world.set(flag::ADJECTIVE2, adjectives[1]);
        world.set(flag::PREPOSITION, sentence.preposition);
        if has_verb {
            world.set(flag::ADVERB, sentence.adverb);
            if let Some(it) = (0..found).find(|&at| nouns[at] >= FIRST_COMMON_NOUN) {
                world.set(flag::PRONOUN_NOUN, nouns[it]);
                world.set(flag::PRONOUN_ADJECTIVE, adjectives[it]);
            }
        } else if nouns[0] < FIRST_PLAIN_NOUN {
            world.set(flag::VERB, nouns[0]);
        }
        has_verb || found > 0
    }
}
