//! Finds quotation marks that are drawn in place of other characters.

use super::shape::{self, strokes, trim};
use super::usage::{is_sentence_mark, texts};
use super::{Charmap, FIRST_UDG, FONTS, LAST_UDG};
use crate::{Database, Piece, pieces};

/// Raised marks leave at least these rows of their cell empty.
const LOWER_ROWS: std::ops::Range<usize> = 5..8;
const WIDEST_STROKE: u32 = 3;

#[derive(Clone, Copy)]
enum Look {
    /// The marks that open, that close and that do both.
    Raised([char; 3]),
    Guillemet(char),
}

/// How often a code stands before words, after them, and elsewhere.
#[derive(Clone, Copy, Default)]
struct Places {
    opens: u32,
    closes: u32,
    others: u32,
}

pub(super) fn detect(database: &Database, map: &mut Charmap) {
    let is_spare = |code: &u8| {
        !code.is_ascii_alphanumeric() && !is_sentence_mark(*code) && !b"._".contains(code)
    };
    let mut looks = Vec::new();
    for (number, font) in (1..FONTS as u8).zip(&database.fonts) {
        let look = |code| Some((number..number + 1, code, look(&shape::glyph(font, code), code)?));
        looks.extend((b'!'..128).filter(is_spare).filter_map(look));
    }
    for (code, glyph) in (FIRST_UDG..=LAST_UDG).zip(&database.udgs) {
        looks.extend(look(glyph, code).map(|look| (0..FONTS as u8, code, look)));
    }
    if looks.is_empty() {
        return;
    }
    let mut wanted = [false; 256];
    looks.iter().for_each(|&(_, code, _)| wanted[usize::from(code)] = true);
    let places = survey(database, &wanted);
    for (fonts, code, look) in looks {
        let Places { opens, closes, others } = places[usize::from(code)];
        if opens + closes > others {
            let mark = match look {
                Look::Guillemet(mark) => mark,
                Look::Raised([opening, ..]) if opens > 4 * closes => opening,
                Look::Raised([_, closing, _]) if closes > 4 * opens => closing,
                Look::Raised([.., straight]) => straight,
            };
            fonts.for_each(|font| map.set(font, code, mark));
        }
    }
}

fn look(glyph: &[u8; 8], code: u8) -> Option<Look> {
    let rows = trim(glyph);
    let count = strokes(*rows.first()?);
    let is_even = |&row: &u8| strokes(row) == count && row.count_ones() <= WIDEST_STROKE * count;
    // A tilde is two short strokes as well.
    let shortest = if code == b'~' { 3 } else { 2 };
    if rows.len() < shortest || !rows.iter().all(is_even) {
        return None;
    }
    let indents: Vec<u32> = rows.iter().map(|row| row.leading_zeros()).collect();
    let upper = &indents[..indents.len().div_ceil(2)];
    let is_pointed = rows.iter().eq(rows.iter().rev()) && upper[0] != upper[upper.len() - 1];
    // Strokes that draw apart make a ring or a cross.
    let is_parallel =
        rows.iter().all(|row| shape::width(&[*row]).abs_diff(shape::width(&rows[..1])) <= 1);
    let is_raised = rows.len() <= 4 && glyph[LOWER_ROWS].iter().all(|&row| row == 0);
    match count {
        2 if is_pointed && is_parallel && upper.is_sorted() => Some(Look::Guillemet('»')),
        2 if is_pointed && is_parallel && upper.iter().rev().is_sorted() => {
            Some(Look::Guillemet('«'))
        }
        2 if is_raised => Some(Look::Raised(['“', '”', '"'])),
        1 if is_raised && !b"-*+".contains(&code) => Some(Look::Raised(['‘', '’', '\''])),
        _ => None,
    }
}

fn survey(database: &Database, wanted: &[bool; 256]) -> [Places; 256] {
    let mut places = [Places::default(); 256];
    let mut codes = Vec::new();
    for text in
        texts(database).filter(|text| text.bytes.iter().any(|&code| wanted[usize::from(code)]))
    {
        codes.clear();
        codes.push(b' ');
        codes.extend(pieces(&text.bytes).filter_map(|piece| match piece {
            Piece::Char(code) => Some(code),
            Piece::ObjectName => Some(b'a'),
            Piece::NewLine | Piece::Comma => Some(b' '),
            _ => None,
        }));
        codes.push(b' ');
        for window in codes.windows(3).filter(|window| wanted[usize::from(window[1])]) {
            let (before, code, after) = (window[0], window[1], window[2]);
            let places = &mut places[usize::from(code)];
            let is_word = |code: u8| code.is_ascii_alphanumeric();
            if before == code || after == code {
                places.others += 1;
            } else if is_word(before) || b".,!?".contains(&before) && !is_word(after) {
                // Inside a word, it is an apostrophe.
                places.closes += 1;
            } else if is_word(after) || before == b' ' && after != b' ' {
                places.opens += 1;
            } else if before != b' ' && b" .,".contains(&after) {
                places.closes += 1;
            } else {
                places.others += 1;
            }
        }
    }
    places
}
