//! The vocabulary, and the spellings by which the rest of the source refers to it.

use std::collections::HashSet;
use std::fmt;

use pawprint_database::{ANY_WORD, Database, NO_WORD, Word, WordKind};

use super::strings::quoted;

const STAR: Word = Word { spelling: *b"*    ", number: ANY_WORD, kind: WordKind::Reserved };
const BLANK: Word = Word { spelling: *b"_    ", number: NO_WORD, kind: WordKind::Reserved };

/// Each word, and whether it keeps the compiler's rules.
pub(super) struct Words<'a>(Vec<(&'a Word, bool)>);

impl<'a> Words<'a> {
    pub fn new(database: &'a Database) -> Self {
        let mut seen = HashSet::new();
        let is_plain = |code: &u8| code.is_ascii_uppercase() || code.is_ascii_digit();
        let judged = database.vocabulary.iter().map(|word| {
            let spelling = word.spelling.trim_ascii_end();
            let is_regular = word.kind != WordKind::Reserved
                && (ANY_WORD + 1..NO_WORD).contains(&word.number)
                && !spelling.is_empty()
                && spelling.iter().all(is_plain)
                && word.spelling[spelling.len()..].iter().all(|&code| code == b' ');
            (word, is_regular && seen.insert(spelling))
        });
        Self(judged.collect())
    }

    /// A spelling if one can be used, or else the unchecked number.
    pub fn name(&self, kind: WordKind, number: u8) -> String {
        let fits = |word: &Word| match kind {
            WordKind::Verb => word.acts_as_verb(),
            _ => word.kind == kind,
        };
        let found = self.0.iter().find(|&&(word, is_regular)| {
            is_regular && word.number == number && fits(word) && !word.spelling[0].is_ascii_digit()
        });
        match (found, number) {
            (Some((word, _)), _) => word.spelling.trim_ascii_end().escape_ascii().to_string(),
            (None, ANY_WORD) => "*".into(),
            (None, NO_WORD) => "_".into(),
            (None, _) => format!("!{number}"),
        }
    }

    pub fn declare(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, order) = match &self.0[..] {
            [(first, _), words @ .., (last, _)]
                if (**first, **last) == (STAR, BLANK) && is_in_order(words) =>
            {
                (words, "")
            }
            words => (words, " UNSORTED"),
        };
        writeln!(f, "\nVOCABULARY{order} {{")?;
        for synonyms in words.chunk_by(|(a, _), (b, _)| (a.kind, a.number) == (b.kind, b.number)) {
            let spell = |&(word, is_regular): &(&Word, bool)| {
                let length = word.spelling.iter().rposition(|&code| code != b' ').unwrap_or(0) + 1;
                format!("{}{}", if is_regular { "" } else { "!" }, quoted(&word.spelling[..length]))
            };
            let spellings: Vec<_> = synonyms.iter().map(spell).collect();
            let Word { kind, number, .. } = synonyms[0].0;
            writeln!(f, "  {} {number}: {};", kind.name().to_uppercase(), spellings.join(", "))?;
        }
        writeln!(f, "}}")
    }
}

fn is_in_order(words: &[(&Word, bool)]) -> bool {
    words.is_sorted_by_key(|(word, _)| word.number)
        && words.iter().all(|(word, _)| (ANY_WORD + 1..NO_WORD).contains(&word.number))
}
