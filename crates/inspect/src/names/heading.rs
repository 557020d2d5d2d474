//! Tells a heading from prose, by its colour, its line or its capitals.

use std::collections::{BTreeMap, HashSet};

use pawprint_database::{DrawAction, Location, Piece, Text, pieces};

use super::lexicon::{Class, Lexicon, fold, is_abbreviation};
use super::{LONGEST, Names};
use crate::Subject;
use crate::subject::one_line;

/// Fewer letters are an ornament or a drop capital.
const FEWEST_LETTERS: usize = 3;
const MOST_WORDS: usize = 8;
/// In bytes, with colours and ornaments.
const LONGEST_STORED: usize = 160;
/// Spaces that fill a line, in place of a line break.
const PADDING: &str = "    ";

pub(super) struct Headings<'a> {
    pub subject: &'a Subject,
    pub lexicon: &'static Lexicon,
}

impl Headings<'_> {
    /// The heading that a text opens with.
    pub fn opening(&self, text: &Text) -> Option<String> {
        let plain = self.subject.text(text);
        let start = plain.find(char::is_alphanumeric)?;
        let line_end =
            |at: usize| plain[at..].starts_with('\n') || plain[at..].starts_with(PADDING);
        let line = plain
            .char_indices()
            .map(|(at, _)| at)
            .find(|&at| at > start && line_end(at) && letters(&plain[..at]) >= FEWEST_LETTERS);
        let ends = [self.first_colour(text), Some(line.unwrap_or(plain.len())), capitals(&plain)];
        ends.into_iter().flatten().find_map(|end| {
            let (heading, rest) = plain.split_at_checked(end)?;
            // Prose that is wrapped by hand, or that colours a word, goes on in small letters.
            let goes_on = rest.trim_start_matches([' ', '\n', ',']).starts_with(char::is_lowercase)
                || rest.starts_with(char::is_alphabetic) && heading.ends_with(char::is_lowercase);
            self.title(heading).filter(|_| !goes_on || rest.starts_with("\n\n"))
        })
    }

    /// A text that is a heading and nothing more.
    pub fn whole(&self, text: &Text) -> Option<String> {
        (text.bytes.len() <= LONGEST_STORED).then(|| self.title(&self.subject.text(text)))?
    }

    /// The headings that are the whole text of the location `offset` after each.
    pub fn in_other_locations(&self, offset: i16) -> Names {
        let locations = &self.subject.database().locations;
        let heading = |(id, location): (u8, &Location)| {
            let other = locations.get(usize::try_from(i16::from(id) + offset).ok()?)?;
            let is_described = !location.text.bytes.is_empty();
            self.whole(&other.text).filter(|_| is_described && self.whole(&location.text).is_none())
        };
        (0..=u8::MAX).zip(locations).map(heading).collect()
    }

    /// The highest line of words that each picture draws. Pictures also use letters as tiles, so
    /// one of the words must be a place or occur in `prose`.
    pub fn in_pictures(&self, prose: &[String]) -> Names {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|it: char| !it.is_alphabetic());
            words.filter(|word| word.len() >= FEWEST_LETTERS).map(fold).collect()
        };
        let known = std::cell::LazyCell::new(|| -> HashSet<String> {
            prose.iter().flat_map(|text| words(text)).collect()
        });
        let is_word = |word: &String| self.lexicon.is(word, Class::Place) || known.contains(word);
        let caption = |location: &Location| {
            let mut rows = BTreeMap::<u8, [char; 32]>::new();
            for command in &location.picture.commands {
                if let DrawAction::Text { character, font, column, row, .. } = command.action {
                    let letter = self.subject.charmap.char(font, character).unwrap_or(' ');
                    rows.entry(row).or_insert([' '; 32])[usize::from(column % 32)] = letter;
                }
            }
            let mut titles = rows.values().filter_map(|row| self.title(&String::from_iter(row)));
            titles.find(|title| words(title).iter().any(is_word))
        };
        self.subject.database().locations.iter().take(256).map(caption).collect()
    }

    /// How much of the plain text comes before the first change of colour or font that follows a word.
    fn first_colour(&self, text: &Text) -> Option<usize> {
        use Piece::*;
        let (mut at, mut printed) = (0, 0);
        for piece in pieces(&text.bytes) {
            let (length, is_change) = match piece {
                Font(_) => (1, true),
                Ink(_) | Paper(_) | Flash(_) | Bright(_) | Inverse(_) | Over(_) => (2, true),
                At(..) | Tab(_) => (3, true),
                _ => (1, false),
            };
            if is_change && printed >= FEWEST_LETTERS {
                return Some(self.subject.text(&text.bytes.get(..at)?.into()).len());
            }
            printed += usize::from(matches!(piece, Char(code) if code.is_ascii_alphabetic()));
            at += length;
        }
        None
    }

    /// The text without its ornaments, if it reads as a title and not as a sentence.
    fn title(&self, text: &str) -> Option<String> {
        let line = one_line(text);
        let title = line.trim_start_matches(|it: char| !it.is_alphanumeric());
        let title = title.trim_end_matches(|it: char| !it.is_alphanumeric() && it != ')');
        if title.chars().count() > LONGEST || letters(title) < FEWEST_LETTERS {
            return None;
        }
        let words: Vec<&str> = title.split(' ').collect();
        let is = |word: &str, class| self.lexicon.is(&fold(word), class);
        let has_clause = words.iter().any(|word| {
            let ends_sentence = word.strip_suffix(['.', '!', '?']);
            ends_sentence.is_some_and(|word| !is_abbreviation(word)) || is(word, Class::Clause)
        });
        let (first, last) = (words[0], words[words.len() - 1]);
        let is_sentence = line.ends_with('.')
            && (words.len() > 4 || is(first, Class::Determiner))
            && last.starts_with(char::is_lowercase);
        // A capital alone is a label, as in "Deck A".
        let is_cut_short = is(last, Class::Dangling) && !(last.len() == 1 && last != fold(last));
        let is_prose = title.starts_with(char::is_lowercase)
            || words.len() > MOST_WORDS
            || has_clause
            || is_sentence
            || is_cut_short;
        let is_exits = || words.iter().all(|word| is(word.trim_end_matches(','), Class::Compass));
        (!is_prose && !is_exits()).then(|| title.to_owned())
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|it| it.is_alphabetic()).count()
}

/// Where opening capitals give way to a sentence, as in "CELLAR It is damp" or "CELLAR A rat runs".
fn capitals(plain: &str) -> Option<usize> {
    let small = plain.find(char::is_lowercase)?;
    let end = plain[..small].rfind([' ', '\n', '.', ':'])?;
    if end + 1 < small {
        return Some(end);
    }
    let (heading, word) = plain[..end].trim_end().rsplit_once([' ', '\n'])?;
    (word.len() == 1).then_some(heading.len())
}
