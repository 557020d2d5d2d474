//! Words: their numbers, their stored spellings, and the full spellings that refer to them.

use std::collections::{BTreeMap, HashMap, HashSet};

use pawprint_database::{ANY_WORD, NO_WORD, Word, WordKind};

use super::text::verbatim;
use crate::source::diagnostic::{Report, brief};
use crate::source::scanner::plain;
use crate::source::syntax::{Literal, Synonyms, Syntax};

#[derive(Default)]
pub(super) struct Vocabulary {
    pub stored: Vec<Word>,
    /// By full spelling, in capitals.
    pub by_spelling: BTreeMap<String, Word>,
    /// The full spelling of each checked word.
    by_stored: HashMap<[u8; 5], String>,
}

impl Vocabulary {
    pub fn new(syntax: &Syntax, report: &mut Report) -> Self {
        let chosen = |line: &Synonyms| Some((line.kind, line.number?));
        let mut taken: HashSet<_> = syntax.words.iter().filter_map(chosen).collect();
        let mut vocabulary = Self::default();
        for line in &syntax.words {
            let kind = line.kind;
            let lowest = match kind {
                WordKind::Verb => 20,
                WordKind::Noun => 50,
                _ => 2,
            };
            let free = || (lowest..NO_WORD).find(|&number| taken.insert((kind, number)));
            let number = line.number.or_else(free).unwrap_or_else(|| {
                report.error(line.span, format!("no {kind} number is left"));
                lowest
            });
            for &(literal, unchecked) in &line.spellings {
                if unchecked {
                    let bytes = verbatim(literal, report);
                    if bytes.len() > 5 || bytes.first() == Some(&u8::MAX) {
                        let message = "an unchecked word is up to five bytes, the first not 255";
                        report.error(literal.span, message);
                    }
                    vocabulary.stored.push(Word { spelling: padded(bytes), number, kind });
                    continue;
                }
                if number == 0 || number == NO_WORD {
                    report.error(line.span, "a word's number is from 1 to 254");
                }
                vocabulary.add(literal, number, kind, report);
            }
        }
        if !syntax.words_unsorted {
            let reserved =
                |mark, number| Word { spelling: padded([mark]), number, kind: WordKind::Reserved };
            vocabulary.stored.insert(0, reserved(b'*', ANY_WORD));
            vocabulary.stored.push(reserved(b'_', NO_WORD));
            vocabulary.stored.sort_by_key(|word| word.number);
        }
        vocabulary
    }

    fn add(&mut self, literal: Literal, number: u8, kind: WordKind, report: &mut Report) {
        let full = plain(literal.units).to_uppercase();
        let bare = without_accents(&full);
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == 'Ñ';
        let spelling = padded(bare.chars().map(|c| if c == 'Ñ' { b'\\' } else { c as u8 }));
        if full.is_empty() || full == "_" || !bare.chars().all(allowed) {
            let message = "a word has only letters, digits, `Ñ` and `_`; `!\"...\"` is unchecked";
            report.error(literal.span, message);
        } else if let Some(other) = self.by_stored.insert(spelling, full.clone()) {
            let word = Word { spelling, number, kind };
            if other != full && without_accents(&other) == bare && self.get(&other) == Some(word) {
                self.by_spelling.insert(full, word);
                return;
            }
            let (name, other) = (brief(&full), brief(&other));
            let message = match name == other {
                true => format!("the word `{name}` is declared twice"),
                false => format!("`{name}` and `{other}` have the same first five letters"),
            };
            report.error(literal.span, message);
        }
        let word = Word { spelling, number, kind };
        self.stored.push(word);
        self.by_spelling.entry(full).or_insert(word);
    }

    pub fn get(&self, spelling: &str) -> Option<Word> {
        self.by_spelling.get(&spelling.to_uppercase()).copied()
    }
}

/// The Spectrum has no keys for accents, so a word is stored as the player will type it.
fn without_accents(capitals: &str) -> String {
    let bare = |letter| match letter {
        'Á' | 'À' | 'Â' | 'Ä' | 'Ã' => 'A',
        'É' | 'È' | 'Ê' | 'Ë' => 'E',
        'Í' | 'Ì' | 'Î' | 'Ï' => 'I',
        'Ó' | 'Ò' | 'Ô' | 'Ö' | 'Õ' => 'O',
        'Ú' | 'Ù' | 'Û' | 'Ü' => 'U',
        'Ç' => 'C',
        other => other,
    };
    capitals.chars().map(bare).collect()
}

fn padded(bytes: impl IntoIterator<Item = u8>) -> [u8; 5] {
    let mut bytes = bytes.into_iter();
    std::array::from_fn(|_| bytes.next().unwrap_or(b' '))
}
