//! Reads drop capitals: a letter in a box of graphics, or one that is drawn with several tiles.
//!
//! Tiles say nothing, but the same ones always stand for the same letter: the one that completes
//! the words that they begin and, of several that do, looks most like them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::{Cell, first_word};
use super::likeness::Likeness;
use super::words::Words;
use super::{Charmap, FIRST_UDG, LAST_UDG, shape, usage};
use crate::{Database, Text};

/// The most cells that a capital is wide or high.
const LARGEST: usize = 4;
/// A drawing this near to a letter needs little other evidence.
const ALIKE: u32 = 25;
/// A lone graphic is more often a bullet, so it may be no further than this from its letter.
const FURTHEST_ALONE: u32 = 40;
/// Added to the distance from a letter that other tiles draw already.
const TAKEN: u32 = 30;
/// Taken off the distance each time that the completed words are twice as common.
const COMMONER: u32 = 6;
/// Capitals that are words, in English or Spanish.
const WORDS: &str = "AIOYE";

/// Cells of a row that give way to a letter, or to nothing. Not a stable interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub row: usize,
    pub columns: Range<usize>,
    pub letter: Option<char>,
}

/// A capital's width, and its fonts and codes row by row.
type Tiles = (usize, Vec<(u8, u8)>);

/// Cells that are placed as a capital would be.
pub(super) struct Initial {
    rows: Range<usize>,
    columns: Range<usize>,
    tiles: Tiles,
    /// The letter in the box, if the tiles are one.
    boxed: Option<char>,
    /// The row that goes on with the word.
    word_row: usize,
    /// The rest of the word. It is empty if a space comes first.
    ending: String,
    /// Whether the word, or the next, is in capitals.
    leads_capitals: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Capitals(BTreeMap<Tiles, char>);

impl Capitals {
    pub fn learn(initials: &[&Initial], words: &Words, database: &Database, font: u8) -> Capitals {
        let mut uses: BTreeMap<&Tiles, Vec<&Initial>> = BTreeMap::new();
        for &initial in initials.iter().filter(|initial| initial.boxed.is_none()) {
            uses.entry(&initial.tiles).or_default().push(initial);
        }
        // The commonest are the surest, and those that begin no word lean on those that do.
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|(_, uses)| {
            Reverse(uses.iter().filter(|it| !it.ending.is_empty()).count())
        });
        let is_fragment = |initial: &&Initial| {
            let alike =
                initials.iter().filter(|it| it.ending.eq_ignore_ascii_case(&initial.ending));
            !initial.ending.is_empty() && words.count(&initial.ending) <= alike.count()
        };
        let mut letters = BTreeMap::new();
        for (tiles, uses) in uses {
            let glyphs = tiles.1.iter().map(|&(font, code)| glyph(database, font, code));
            // Signs of the ROM's font are only signs.
            let Some(glyphs) = glyphs.collect::<Option<Vec<_>>>() else { continue };
            if glyphs.iter().all(|glyph| *glyph == [0; 8]) {
                continue;
            }
            let drawing = Likeness::of_tiles(&glyphs, tiles.0);
            let reading = |letter: char| {
                let count = |initial: &&Initial| match &initial.ending[..] {
                    "" if !WORDS.contains(letter) => 0,
                    ending => words.count(&format!("{letter}{ending}")),
                };
                let counts: Vec<usize> = uses.iter().map(count).filter(|&n| n > 0).collect();
                let distance = glyph(database, font, letter as u8)
                    .map(|plain| Likeness::of(&plain).distance(&drawing));
                let is_taken = letters.values().any(|&taken| taken == letter);
                let rarity = counts.iter().sum::<usize>().leading_zeros();
                let cost = distance.unwrap_or(0) + TAKEN * u32::from(is_taken) + COMMONER * rarity;
                (Reverse(counts.len()), cost, distance, letter)
            };
            let Some((Reverse(known), _, distance, letter)) = ('A'..='Z').map(reading).min() else {
                continue;
            };
            let is_alike = distance.is_some_and(|distance| distance <= ALIKE);
            let completes = |it: &&Initial| words.count(&format!("{letter}{}", it.ending)) > 0;
            let mends_word = uses.iter().any(|it| is_fragment(it) && completes(it));
            let is_capital = if glyphs.len() == 1 {
                known == uses.len() && mends_word && distance.is_none_or(|it| it <= FURTHEST_ALONE)
            } else {
                let lacks_capital = uses.iter().all(|it| it.ending.starts_with(char::is_lowercase));
                let is_habit = !letters.is_empty() && uses.iter().all(|it| it.leads_capitals);
                2 * known >= uses.len() && (mends_word || lacks_capital || is_alike || is_habit)
                    || is_alike && uses.iter().any(is_fragment)
            };
            if is_capital {
                letters.insert(tiles.clone(), letter);
            }
        }
        Capitals(letters)
    }

    /// What puts the letter in place of each of these that is a capital, from right to left.
    pub fn edits(&self, initials: &[Initial], rows: &[&[Cell]]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for initial in initials {
            let Some(letter) = initial.boxed.or(self.0.get(&initial.tiles).copied()) else {
                continue;
            };
            for row in initial.rows.clone() {
                let (cells, Range { start, mut end }) = (rows[row], initial.columns.clone());
                let letter = (row == initial.word_row).then_some(letter);
                while letter.is_none() && cells.get(end).is_some_and(Cell::is_blank) {
                    end += 1;
                }
                edits.push(Edit {
                    row,
                    columns: start.min(cells.len())..end.min(cells.len()),
                    letter,
                });
            }
        }
        edits.sort_by_key(|edit| Reverse(edit.columns.start));
        edits
    }
}

/// For each code, whether it is a graphic or a sign that prose has little use for.
pub(super) fn tile_codes(map: &Charmap) -> [bool; 256] {
    std::array::from_fn(|code| {
        let code = code as u8;
        let is_prose = usage::is_sentence_mark(code) || b".-_".contains(&code);
        (code.is_ascii_punctuation() && !is_prose || (129..=LAST_UDG).contains(&code))
            && map.letter(map.text_font, code).is_none()
    })
}

/// A quick test that most texts fail: it has such codes, or a few characters of another font.
pub(super) fn may_have_tiles(text: &Text, codes: &[bool; 256]) -> bool {
    let (bytes, mut last_change) = (&text.bytes, None);
    (0..bytes.len()).any(|at| {
        let changes_font = bytes[at] <= 5 && (at == 0 || !(16..=21).contains(&bytes[at - 1]));
        codes[usize::from(bytes[at])]
            || changes_font && last_change.replace(at).is_some_and(|last| at - last <= 3 * LARGEST)
    })
}

/// All that might be drop capitals. They do not overlap.
pub(super) fn initials(rows: &[&[Cell]]) -> Vec<Initial> {
    let mut found: Vec<Initial> = Vec::new();
    for (top, cells) in rows.iter().enumerate() {
        for (left, cell) in cells.iter().enumerate() {
            if left > 0 && !cells[left - 1].is_blank() || cell.is_blank() {
                continue;
            }
            let changes_font = || {
                let mut word = cells[left..].iter().take(LARGEST + 2);
                word.any(|next| !next.is_blank() && next.font != cell.font)
            };
            if cell.character.is_alphanumeric() && !changes_font() {
                continue;
            }
            let sizes = (1..=LARGEST).rev().flat_map(|h| (1..=LARGEST).rev().map(move |w| (w, h)));
            let overlaps = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
            let initial = sizes
                .filter(|(_, height)| top + height <= rows.len())
                .filter_map(|(width, height)| initial(rows, top..top + height, left..left + width))
                .find(|new| {
                    let mut others = found.iter();
                    !others.any(|it| {
                        overlaps(&it.rows, &new.rows) && overlaps(&it.columns, &new.columns)
                    })
                });
            found.extend(initial);
        }
    }
    found
}

fn initial(all: &[&[Cell]], rows: Range<usize>, columns: Range<usize>) -> Option<Initial> {
    let (width, height) = (columns.len(), rows.len());
    let at = |row: usize, column: usize| all[row].get(column).copied().unwrap_or(Cell::BLANK);
    let (word_row, word_column) = rows.clone().find_map(|row| {
        let column = columns.end + usize::from(at(row, columns.end).is_blank());
        at(row, column).character.is_alphabetic().then_some((row, column))
    })?;
    let font = at(word_row, word_column).font;
    let is_graphic = |cell: &Cell| cell.character == ' ' && !cell.is_blank();
    let is_tile = |cell: &Cell| {
        let is_sign =
            !cell.character.is_alphanumeric() && cell.character.is_ascii() || cell.code == b'`';
        is_graphic(cell)
            || width > 1 && height > 1 && !cell.is_blank() && (is_sign || cell.font != font)
    };
    if !is_tile(&at(rows.start, columns.start)) {
        return None;
    }
    let cells: Vec<Cell> =
        rows.clone().flat_map(|row| columns.clone().map(move |column| at(row, column))).collect();
    let tiles = cells.iter().filter(|cell| is_tile(cell)).count();
    let blanks = cells.iter().filter(|cell| cell.is_blank()).count();
    let word = first_word(&all[word_row][word_column..]);
    let is_tight = word_column == columns.end;

    let is_inner = |at: usize| {
        (1..width - 1).contains(&(at % width)) && (1..height - 1).contains(&(at / width))
    };
    let is_framed = cells.iter().enumerate().all(|(at, cell)| is_inner(at) || is_tile(cell));
    let mut inside =
        cells.iter().enumerate().filter(|(at, cell)| is_inner(*at) && !cell.is_blank());
    // A frame of letters is more likely to be tiles throughout.
    let has_letters = cells.iter().filter(|cell| cell.character.is_alphanumeric()).count() > 1;
    let boxed = (inside.next().map(|(_, cell)| cell.character))
        .filter(|letter| {
            letter.is_uppercase() && is_framed && !has_letters && inside.next().is_none()
        })
        .filter(|&letter| is_tight || WORDS.contains(letter));

    let is_drawn = || {
        let fills_rows = cells.chunks(width).all(|row| row.iter().any(is_tile));
        let fills_columns = (0..width).all(|x| cells[x..].iter().step_by(width).any(is_tile));
        // Rows that are all alike have bullets or a border.
        let repeats = height > 1 && cells.chunks(width).all(|row| row == &cells[..width]);
        let is_one_case =
            word.chars().all(char::is_lowercase) || word.chars().all(char::is_uppercase);
        (tiles + blanks == cells.len() && 3 * blanks <= cells.len() && fills_rows && fills_columns)
            && !repeats
            && (is_one_case || !is_tight)
            && (height > 1 || is_tight && width <= 2)
    };
    let stands_apart = rows.clone().all(|row| {
        (columns.start == 0 || at(row, columns.start - 1).is_blank())
            && !is_graphic(&at(row, columns.end))
    });
    (stands_apart && (boxed.is_some() || is_drawn())).then(|| {
        let name = |cell: &Cell| (if cell.character == ' ' { 0 } else { cell.font }, cell.code);
        Initial {
            tiles: (width, cells.iter().map(name).collect()),
            leads_capitals: word.chars().all(char::is_uppercase),
            ending: if is_tight { word } else { String::new() },
            rows,
            columns,
            boxed,
            word_row,
        }
    })
}

/// The pixels of any character but the ROM's. Not a stable interface.
pub fn glyph(database: &Database, font: u8, code: u8) -> Option<[u8; 8]> {
    match code {
        FIRST_UDG.. => database.udgs.get(usize::from(code - FIRST_UDG)).copied(),
        // A bit to each quarter, from the top right.
        128.. => Some(std::array::from_fn(|row| {
            let half = code >> (row / 4 * 2);
            (half & 1) * 0x0F + (half >> 1 & 1) * 0xF0
        })),
        b'!'.. => Some(shape::glyph(database.fonts.get(usize::from(font).checked_sub(1)?)?, code)),
        _ => Some([0; 8]),
    }
}
