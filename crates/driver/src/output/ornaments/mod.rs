//! Tells borders, dividers, bullets and icons from the words beside them.
//!
//! Graphics are always ornaments. A font's own codes are if `glyphs` finds them redrawn and they
//! do not stand in prose, or if they make a rule. A marked cell counts as blank while rows are
//! joined, and reaches its paragraph as a private character, which [`Ornaments::runs`] takes out.

mod glyphs;

use std::sync::{Arc, OnceLock};

use glyphs::Look;
use pawprint_database::{Charmap, Database};
use pawprint_machine::Roms;
use pawprint_media::Model;

use super::reflow::is_ornament;
use super::row::{Cell, End, Row};
use super::{Run, Span};

/// A pattern this long is a rule if its glyphs are odd.
const SHORT_PATTERN: usize = 8;
/// One this long is, whatever they are.
const LONG_PATTERN: usize = 24;
const LONGEST_PERIOD: usize = 4;
/// Signs that flank a title, three or more at a time.
const FLANKS: [char; 10] = ['*', '=', '-', '~', '#', '+', '<', '>', '_', '^'];

pub(super) struct Ornaments {
    database: Arc<Database>,
    charmap: Arc<Charmap>,
    rom: [u8; 768],
    /// For each of the game's fonts.
    looks: Vec<OnceLock<Vec<Look>>>,
}

impl Ornaments {
    pub fn new(database: Arc<Database>, charmap: Arc<Charmap>) -> Ornaments {
        let looks = vec![OnceLock::new(); database.fonts.len()];
        Ornaments { database, charmap, rom: *Roms::default().font(Model::Spectrum48), looks }
    }

    /// Marks the cells that are ornaments. Drop capitals must have been read already.
    pub fn mark(&self, rows: &mut [Row]) {
        let wraps = |row: &Row| matches!(row.end, End::Wrap { spaces: 1 });
        let mut goes_on = false;
        for row in rows {
            if self.is_plain(row) {
                goes_on = wraps(row) && !row.is_blank();
                continue;
            }
            let mut marks = self.judge(&row.cells, [goes_on, wraps(row)]);
            if is_ornament(row) {
                marks.fill(true);
            }
            for (cell, is_marked) in row.cells.iter_mut().zip(marks) {
                // A cell that was read off the screen has only its character.
                let code = u8::try_from(cell.character).ok().filter(|_| cell.code == b' ');
                let code = code.unwrap_or(cell.code);
                if is_marked && !cell.is_ornament() {
                    let has_ink = self.pixels(cell.font, code) != [0; 8];
                    cell.character = if has_ink { Cell::ornament(cell.font, code) } else { ' ' };
                }
            }
            // Gaps within a drawing are part of it.
            let ink: Vec<usize> =
                (0..row.cells.len()).filter(|&x| row.cells[x].character != ' ').collect();
            for pair in ink.windows(2) {
                if pair.iter().all(|&x| row.cells[x].is_ornament()) {
                    let gap = &mut row.cells[pair[0] + 1..pair[1]];
                    gap.iter_mut().for_each(|cell| cell.character = Cell::ornament(0, b' '));
                }
            }
            goes_on = wraps(row) && !row.is_blank();
        }
    }

    /// A quick test that most rows pass: no graphic, no redrawn glyph, and no pattern.
    fn is_plain(&self, row: &Row) -> bool {
        let cells = &row.cells;
        let is_itself = |cell: &Cell| match cell.character {
            ' ' => cell.code == b' ',
            other => {
                (other.is_ascii_alphabetic() || !FLANKS.contains(&other))
                    && !cell.is_ornament()
                    && self.look(cell) <= Look::Odd
            }
        };
        let has_pattern =
            || cells.chunk_by(is_one_token).any(|it| !it[0].is_blank() && is_pattern(it));
        !is_ornament(row) && cells.iter().all(is_itself) && !has_pattern()
    }

    /// For each cell, whether it is an ornament. `is_open` tells whether the row's text goes on
    /// before it and after it.
    fn judge(&self, cells: &[Cell], is_open: [bool; 2]) -> Vec<bool> {
        let tokens: Vec<&[Cell]> = cells.chunk_by(is_one_token).collect();
        let are_words: Vec<bool> = tokens.iter().map(|token| has_word(token)).collect();
        let mut marks = Vec::with_capacity(cells.len());
        for (at, &token) in tokens.iter().enumerate() {
            let font = token[0].font;
            let has_words = |side: std::ops::Range<usize>| {
                side.into_iter().any(|other| are_words[other] && tokens[other][0].font == font)
            };
            let (before, after) = (has_words(0..at), has_words(at + 1..tokens.len()));
            let is_inside = (before || is_open[0] && after) && (after || is_open[1] && before);
            // A cry such as "?!" may be all that is said.
            let is_cry = token.len() > 1 && token.iter().all(|it| ".?!".contains(it.character));
            let is_prose = are_words[at] || before || after || is_cry;
            let is_text_font = font == self.charmap.text_font();
            let is_drawn = |cell: &Cell| match self.look(cell) {
                Look::Solid => !cell.character.is_alphanumeric() || !are_words[at],
                Look::Redrawn => !is_prose && !is_text_font,
                _ => false,
            };
            // Tiles that happen to look like their letters go with the rest of their drawing.
            let is_drawing = || {
                !are_words[at] && 2 * token.iter().filter(|it| is_drawn(it)).count() > token.len()
            };
            let has_text = token.iter().any(|cell| cell.character.is_alphanumeric());
            let neighbours = [at.checked_sub(1).map(|at| tokens[at]), tokens.get(at + 1).copied()];
            let touches_text =
                neighbours.iter().flatten().any(|it| it[0].character.is_alphanumeric());
            let has_text = has_text || is_text_font && touches_text;
            let is_flank = || {
                let repeats =
                    token.len() >= 3 && token.iter().all(|it| it.character == token[0].character);
                repeats && FLANKS.contains(&token[0].character) && !is_inside
            };
            let is_whole = token[0].is_blank()
                || !are_words[at] && (self.is_rule(token) || is_flank() || is_drawing());
            marks.extend(token.iter().map(|cell| {
                let is_sign = !cell.character.is_alphanumeric();
                let is_mark = ".,:;!?'\"()-".contains(cell.character) && (is_prose || is_text_font);
                let is_bullet =
                    || is_sign && !has_text && !is_inside && self.look(cell) == Look::Redrawn;
                is_whole
                    || !(is_mark && has_text || are_words[at]) && is_drawn(cell)
                    || !is_mark && is_sign && (is_bullet() || self.look(cell) == Look::Solid)
            }));
        }
        marks
    }

    fn is_rule(&self, token: &[Cell]) -> bool {
        // A round number is a pattern too.
        let least =
            |cell: &Cell| if cell.character.is_numeric() { Look::Redrawn } else { Look::Odd };
        let odd = || token.iter().filter(|it| self.look(it) >= least(it)).count();
        is_pattern(token) && (token.len() >= LONG_PATTERN || 2 * odd() > token.len())
    }

    fn look(&self, cell: &Cell) -> Look {
        let index = usize::from(cell.font).checked_sub(1);
        let looks =
            index.and_then(|index| self.looks.get(index).zip(self.database.fonts.get(index)));
        let (Some((looks, font)), b'!'..128) = (looks, cell.code) else { return Look::Itself };
        let is_letter = |code| self.charmap.letters().any(|it| (it.0, it.1) == (cell.font, code));
        looks.get_or_init(|| glyphs::looks(font, &self.rom, is_letter))
            [usize::from(cell.code - b' ')]
    }

    fn pixels(&self, font: u8, code: u8) -> [u8; 8] {
        let in_rom = || self.rom.as_chunks().0.get(usize::from(code.checked_sub(b' ')?)).copied();
        pawprint_database::glyphs::glyph(&self.database, font, code)
            .or_else(in_rom)
            .unwrap_or_default()
    }

    /// A paragraph of marked cells as text and ornaments. The text alone has a space between its
    /// words and none at its ends: any other space beside an ornament is part of that.
    pub fn runs(&self, spans: Vec<Span>) -> Vec<Run> {
        let has_ornament = |span: &Span| {
            !span.text.is_ascii() && span.text.chars().any(|it| Cell::drawn(it).is_some())
        };
        if !spans.iter().any(has_ornament) {
            return spans
                .into_iter()
                .map(|span| Run::Text { span, is_emphasised: false })
                .collect();
        }
        let characters: Vec<_> =
            spans.iter().flat_map(|span| span.text.chars().map(|it| (it, span.style))).collect();
        let is_text =
            |&(character, _): &(char, _)| character != ' ' && Cell::drawn(character).is_none();
        let mut runs = Vec::new();
        let mut at = 0;
        for chunk in characters.chunk_by(|a, b| is_text(a) == is_text(b)) {
            let has_ornament = chunk.iter().any(|it| Cell::drawn(it.0).is_some());
            let is_inner = at > 0 && at + chunk.len() < characters.len();
            at += chunk.len();
            let mut rest = chunk;
            if has_ornament && is_inner {
                push_text(&mut runs, ' ', chunk[0].1);
                rest = &chunk[usize::from(chunk[0].0 == ' ')..];
            }
            for &(character, style) in rest {
                if !has_ornament {
                    push_text(&mut runs, character, style);
                    continue;
                }
                let glyph =
                    Cell::drawn(character).map_or([0; 8], |(font, code)| self.pixels(font, code));
                match runs.last_mut() {
                    Some(Run::Ornament { glyphs, style: last })
                        if *last == style
                            || glyph == [0; 8]
                                && style.paper.is_none()
                                && last.paper.is_none()
                                && !last.inverse =>
                    {
                        glyphs.push(glyph);
                    }
                    _ => runs.push(Run::Ornament { glyphs: vec![glyph], style }),
                }
            }
        }
        runs
    }
}

fn is_one_token(a: &Cell, b: &Cell) -> bool {
    a.is_blank() == b.is_blank() && a.font == b.font
}

fn push_text(runs: &mut Vec<Run>, character: char, style: super::Style) {
    match runs.last_mut() {
        Some(Run::Text { span, .. }) if span.style == style => span.text.push(character),
        _ => runs
            .push(Run::Text { span: Span { text: character.into(), style }, is_emphasised: false }),
    }
}

/// Whether some of the letters could be a word. Tiles are drawn at neighbouring codes.
fn has_word(token: &[Cell]) -> bool {
    let is_word = |letters: &[Cell]| {
        let codes = || letters.iter().map(|cell| cell.code);
        let spread = codes().max().unwrap_or(0) - codes().min().unwrap_or(0);
        let is_vowel =
            |cell: &Cell| "aeiouyAEIOUY".contains(cell.character) || !cell.character.is_ascii();
        usize::from(spread) > letters.len().min(SHORT_PATTERN) && letters.iter().any(is_vowel)
    };
    !is_pattern(token) && token.split(|cell| !cell.character.is_alphabetic()).any(is_word)
}

/// Whether a few characters are repeated all along it, but for its two ends.
fn is_pattern(token: &[Cell]) -> bool {
    token.len() >= SHORT_PATTERN
        && (1..=LONGEST_PERIOD).any(|period| {
            let inner = &token[1..token.len() - 1];
            inner.len() >= 2 * period
                && inner.iter().zip(&inner[period..]).all(|(a, b)| a.character == b.character)
        })
}
