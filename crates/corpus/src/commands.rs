//! Seeded random commands from a game's own vocabulary, for tests and benchmarks.

use pawprint_database::{Charmap, Database, Word, WordKind};

/// Word numbers below this are directions.
const DIRECTIONS: u8 = 14;

/// An endless supply of commands. The same game and seed always give the same ones.
#[derive(Clone, Debug)]
pub struct RandomCommands {
    random: fastrand::Rng,
    directions: Vec<String>,
    /// The sentences that the response table waits for, which reach furthest into a game.
    expected: Vec<String>,
    verbs: Vec<String>,
    nouns: Vec<String>,
    all: Vec<String>,
}

impl RandomCommands {
    pub fn new(database: &Database, charmap: &Charmap, seed: u64) -> Self {
        let words = |wanted: fn(&Word) -> bool| {
            let words = database.vocabulary.iter().filter(|word| wanted(word));
            words.map(|word| charmap.word(word)).collect()
        };
        let responses = database.processes.first().map_or(&[][..], |table| &table.entries);
        let expected = responses.iter().filter_map(|entry| {
            let words =
                [Some(database.verb(entry.verb)?), database.word(WordKind::Noun, entry.noun)];
            let words: Vec<_> =
                words.into_iter().flatten().map(|word| charmap.word(word)).collect();
            Some(words.join(" "))
        });
        Self {
            random: fastrand::Rng::with_seed(seed),
            directions: words(|word| word.acts_as_verb() && word.number < DIRECTIONS),
            expected: expected.collect(),
            verbs: words(|word| word.kind == WordKind::Verb),
            nouns: words(|word| word.kind == WordKind::Noun),
            all: words(|word| word.kind != WordKind::Reserved),
        }
    }

    pub fn command(&mut self) -> String {
        let shape: &[&[String]] = match self.random.u8(..10) {
            0..3 => &[&self.directions],
            3..6 => &[&self.expected],
            6 => &[&self.verbs],
            7..9 => &[&self.verbs, &self.nouns],
            _ => &[&self.verbs, &self.all, &self.all, &self.all],
        };
        // Drawn as `u32`, since `usize` gives other numbers on a 32-bit host.
        let words = shape.iter().filter(|words| !words.is_empty());
        let words = words.map(|words| &*words[self.random.u32(..words.len() as u32) as usize]);
        words.collect::<Vec<_>>().join(" ")
    }
}
