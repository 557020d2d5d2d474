//! Which letters a game's fonts and UDGs draw in place of the Spectrum's own characters.
//!
//! `shape` says what a glyph looks like and `usage` how the texts use a code; `detect` weighs one
//! against the other, as `quotes` does for quotation marks. `mend` makes words whole where `capitals`
//! and `splits` find them in parts. `syntax` reads and writes a map as users give it.

mod capitals;
mod detect;
mod layout;
mod likeness;
mod mend;
mod quotes;
mod shape;
mod splits;
mod syntax;
mod usage;
mod words;

/// For whatever lays a game's text out. Not a stable interface.
pub mod glyphs {
    pub use super::capitals::{Edit, glyph};
    pub use super::layout::Cell;
    pub use super::likeness::Likeness;
}

use pawprint_media::ROM_FONT;
pub use syntax::CharmapError;

use crate::text::pieces_of;
use crate::{Database, Piece, Text, Word};

/// The ROM's font and the five that a game may add.
const FONTS: usize = 6;
const FIRST_UDG: u8 = 144;
const LAST_UDG: u8 = 162;
const WORD_LENGTH: usize = 5;

/// Turns a game's character codes into Unicode, and typed letters into its codes.
///
/// The default is plain Spectrum ASCII. Parse one from text such as `@=á, 2:#=é, 144=ñ`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Charmap {
    /// By code, up to the last that has a letter, then by font.
    letters: Vec<[Option<char>; FONTS]>,
    /// Given with `none`, so it discards the map that it is laid over.
    stands_alone: bool,
    /// The font that a text is taken to start in.
    text_font: u8,
    /// The interpreter ignores a change to a font that the game lacks.
    last_font: Option<u8>,
    /// The spellings that hold something other than capitals and digits.
    special_words: Vec<[u8; WORD_LENGTH]>,
    mends: mend::Mends,
}

impl Charmap {
    /// Works out the letters from the game's glyphs and from how its texts use them.
    pub fn detect(database: &Database) -> Charmap {
        detect::detect(database)
    }

    /// Lets whatever `given` says take precedence.
    pub fn overlay(&mut self, given: &Charmap) {
        if given.stands_alone {
            self.letters.clear();
        }
        for (font, code, letter) in given.letters() {
            self.set(font, code, letter);
        }
    }

    /// Every character that the map replaces, as font, code and letter.
    pub fn letters(&self) -> impl Iterator<Item = (u8, u8, char)> + '_ {
        (0..=u8::MAX).zip(&self.letters).flat_map(|(code, by_font)| {
            (0..).zip(by_font).filter_map(move |(font, &letter)| Some((font, code, letter?)))
        })
    }

    /// The glyph of each letter in the map, by which it can be read off a screen. `rom` is BASIC's.
    pub fn shapes(
        &self,
        rom: &[u8],
        fonts: &[[u8; 768]],
        udgs: &[[u8; 8]],
    ) -> Vec<([u8; 8], char)> {
        let glyph = |font: u8, code: u8| {
            let (glyphs, first) = match (code, font) {
                (FIRST_UDG.., _) => (udgs, FIRST_UDG),
                (_, 0) => (rom.get(ROM_FONT..)?.as_chunks().0, b' '),
                _ => (fonts.get(usize::from(font) - 1)?.as_chunks().0, b' '),
            };
            glyphs.get(usize::from(code.checked_sub(first)?)).copied()
        };
        let shape_of = |(font, code, letter)| {
            let shape = glyph(font, code)?;
            // A font may draw ¡ just as it draws i, which is far commoner.
            let is_plain_letter = (b'A'..=b'Z').chain(b'a'..=b'z').any(|other| {
                glyph(font, other) == Some(shape) && self.char(font, other) == Some(other.into())
            });
            (!is_plain_letter).then_some((shape, letter))
        };
        self.letters().filter_map(shape_of).collect()
    }

    /// The font that [`Self::plain`] starts each text in: the default one, unless another draws
    /// far more of the letters that the texts use.
    pub fn text_font(&self) -> u8 {
        self.text_font
    }

    /// What a code reads as in a font: its letter or else its Spectrum character. Control codes,
    /// block graphics and UDGs that are not letters read as nothing.
    #[inline]
    pub fn char(&self, font: u8, code: u8) -> Option<char> {
        self.letter(font, code).or_else(|| spectrum_char(code))
    }

    /// A text as plain Unicode, with `\n` for line breaks, `_` kept, and no colours or graphics.
    /// Drop capitals and words that were split at the margin are made whole.
    pub fn plain(&self, text: &Text) -> String {
        let mut plain = String::with_capacity(text.bytes.len());
        let mut font = self.text_font;
        let mut rest = &self.mends.texts.get(&text.bytes).unwrap_or(&text.bytes)[..];
        loop {
            // Most of a text is copied as it is.
            let is_ascii = |code: u8| {
                (32..127).contains(&code) && code != 96 && self.letter(font, code).is_none()
            };
            let length = rest.iter().position(|&code| !is_ascii(code)).unwrap_or(rest.len());
            plain.push_str(str::from_utf8(&rest[..length]).unwrap_or_default());
            let mut bytes = rest[length..].iter();
            let Some(piece) = pieces_of(bytes.by_ref().copied()).next() else { return plain };
            rest = bytes.as_slice();
            match piece {
                Piece::Char(code) => plain.extend(self.char(font, code)),
                Piece::ObjectName => plain.push('_'),
                Piece::Keyword(keyword) => keyword.print(&mut plain),
                Piece::NewLine => plain.push('\n'),
                Piece::Comma => plain.push(' '),
                Piece::Font(new) if self.has_font(new) => font = new,
                _ => {}
            }
        }
    }

    /// What puts letters in place of the drop capitals in these rows, from right to left.
    #[doc(hidden)]
    pub fn drop_capitals(&self, rows: &[&[glyphs::Cell]]) -> Vec<glyphs::Edit> {
        self.mends.capitals.edits(&capitals::initials(rows), rows)
    }

    /// Whether the author breaks words at the margin with a bare space.
    #[doc(hidden)]
    pub fn splits_words(&self) -> bool {
        self.mends.splits_words
    }

    /// A word of the vocabulary, without its padding.
    pub fn word(&self, word: &Word) -> String {
        let spelling = word.spelling.trim_ascii_end();
        let read = |&code: &u8| match self.letter(self.text_font, code) {
            // A lone `*` is the wildcard, however the font draws it.
            Some(letter) if spelling != b"*" => Some(capital(letter)),
            _ => spectrum_char(code),
        };
        spelling.iter().filter_map(read).collect()
    }

    /// The code that the parser wants for a typed character. Letters become capitals, and lose
    /// their accents unless the vocabulary is spelt with them.
    pub fn encode(&self, typed: char) -> Option<u8> {
        self.vocabulary_code(typed).or_else(|| plain_code(typed))
    }

    /// As [`Self::encode`] for a whole line, which lets each word keep its accents only if the
    /// vocabulary spells that word so. The error is a character that has no code.
    pub fn encode_line(&self, line: &str) -> Result<Vec<u8>, char> {
        if line.is_ascii() {
            return line.chars().map(|typed| plain_code(typed).ok_or(typed)).collect();
        }
        let typed: Vec<char> = line.chars().collect();
        let mut codes = Vec::with_capacity(typed.len());
        for word in words(&typed) {
            let encoded = word.iter().map(|&letter| self.encode(letter).ok_or(letter));
            let encoded = encoded.collect::<Result<Vec<u8>, char>>()?;
            let known = self.special_words.iter().find(|spelling| {
                let spelling = spelling.trim_ascii_end();
                let agrees = |(at, &code): (usize, &u8)| {
                    code == encoded[at] || Some(code) == plain_code(word[at])
                };
                spelling.len() == word.len().min(WORD_LENGTH)
                    && spelling.iter().enumerate().all(agrees)
            });
            codes.extend((0..word.len()).map(|at| {
                let spelt = known.and_then(|spelling| spelling.get(at).copied());
                spelt.or_else(|| plain_code(word[at])).unwrap_or(encoded[at])
            }));
        }
        Ok(codes)
    }

    /// As [`Self::encode`], but giving the character on the Spectrum's key.
    pub fn key(&self, typed: char) -> Option<char> {
        self.encode(typed).and_then(spectrum_char)
    }

    /// Respells for the Spectrum's keys the words and signs that are not ASCII, as
    /// [`Self::encode_line`] does. Everything else, and whatever has no code, stays as it is.
    pub fn keys(&self, text: &str) -> String {
        let typed: Vec<char> = text.chars().collect();
        let respell = |word: &[char]| {
            let word = String::from_iter(word);
            let codes = self.encode_line(&word).ok().filter(|_| !word.is_ascii());
            codes.and_then(|codes| codes.into_iter().map(spectrum_char).collect()).unwrap_or(word)
        };
        words(&typed).map(respell).collect()
    }

    fn vocabulary_code(&self, typed: char) -> Option<u8> {
        if typed.is_ascii() {
            return None;
        }
        let typed = capital(typed);
        let draws_it = |&code: &u8| self.letter(self.text_font, code).map(capital) == Some(typed);
        self.special_words.iter().flatten().copied().find(draws_it)
    }

    fn has_font(&self, font: u8) -> bool {
        self.last_font.is_none_or(|last| font <= last)
    }

    fn letter(&self, font: u8, code: u8) -> Option<char> {
        *self.letters.get(usize::from(code))?.get(usize::from(font))?
    }

    fn set(&mut self, font: u8, code: u8, letter: char) {
        let code = usize::from(code);
        self.letters.resize(self.letters.len().max(code + 1), [None; FONTS]);
        self.letters[code][usize::from(font)] = Some(letter);
    }

    /// Whether any font draws a letter at this code.
    fn replaces(&self, code: u8) -> bool {
        self.letters.get(usize::from(code)).is_some_and(|by_font| *by_font != [None; FONTS])
    }
}

/// Each run of letters and digits, and each other character by itself.
fn words(typed: &[char]) -> impl Iterator<Item = &[char]> {
    typed.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric())
}

fn spectrum_char(code: u8) -> Option<char> {
    match code {
        96 => Some('£'),
        127 => Some('©'),
        32..127 => Some(code.into()),
        _ => None,
    }
}

fn spectrum_code(character: char) -> Option<u8> {
    match character {
        '↑' => Some(b'^'),
        '£' => Some(96),
        '©' => Some(127),
        _ => u8::try_from(character).ok().filter(|&code| spectrum_char(code) == Some(character)),
    }
}

fn capital(letter: char) -> char {
    match letter.is_ascii() {
        true => letter.to_ascii_uppercase(),
        false => letter.to_uppercase().next().unwrap_or(letter),
    }
}

/// The code for a typed character in a game that knows no accents.
fn plain_code(typed: char) -> Option<u8> {
    Some(match capital(typed) {
        'À'..='Å' => b'A',
        'Ç' => b'C',
        'È'..='Ë' => b'E',
        'Ì'..='Ï' => b'I',
        'Ñ' => b'N',
        'Ò'..='Ö' => b'O',
        'Ù'..='Ü' => b'U',
        '‘' | '’' => b'\'',
        '“' | '”' | '«' | '»' => b'"',
        '¿' | '¡' | '\t' | '\u{A0}' => b' ',
        other => return spectrum_code(other),
    })
}
