//! Reads drop capitals: one letter drawn as two rows of two graphics at the start of a text.
//!
//! The graphics say nothing, but the same four always stand for the same letter, and only one
//! letter completes all the words that they begin.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::row::{Cell, Row};

const SIDE: usize = 2;

/// The fonts and codes that draw a capital, row by row.
type Tiles = [(u8, u8); SIDE * SIDE];

#[derive(Default)]
pub(super) struct Initials(BTreeMap<Tiles, char>);

impl Initials {
    /// `count` tells how often the game uses a word.
    pub fn learn(rows: &[Row], count: impl Fn(&str) -> usize) -> Initials {
        let mut endings: BTreeMap<Tiles, Vec<String>> = BTreeMap::new();
        for pair in rows.windows(2) {
            if let Some(tiles) = tiles(&pair[0], &pair[1]) {
                let ending = pair[0].cells[SIDE..].iter().map(|cell| cell.character);
                let ending = ending.take_while(|letter| letter.is_alphabetic()).collect();
                endings.entry(tiles).or_default().push(ending);
            }
        }
        // The commonest are the surest, and a letter that they take is unlikely to be drawn twice.
        let mut endings = Vec::from_iter(endings);
        endings.sort_by_key(|(_, endings)| Reverse(endings.len()));
        let mut letters = BTreeMap::new();
        for (tiles, endings) in endings {
            let fit = |letter: char| {
                let counts = endings.iter().map(|ending| count(&format!("{letter}{ending}")));
                let is_free = !letters.values().any(|&taken| taken == letter);
                (counts.clone().filter(|&count| count > 0).count(), is_free, counts.sum::<usize>())
            };
            let best = ('A'..='Z').max_by_key(|&letter| fit(letter));
            if let Some(letter) = best.filter(|&letter| fit(letter).0 * 2 >= endings.len()) {
                letters.insert(tiles, letter);
            }
        }
        Initials(letters)
    }

    /// Puts the letter in place of each drop capital.
    pub fn spell_out(&self, rows: &mut [Row]) {
        for lower in 1..rows.len() {
            let tiles = tiles(&rows[lower - 1], &rows[lower]);
            if let Some(&letter) = tiles.and_then(|tiles| self.0.get(&tiles)) {
                rows[lower].cells[..SIDE].fill(Cell::blank());
                let upper = &mut rows[lower - 1].cells;
                upper.remove(0);
                upper[0] = Cell { character: letter, ..upper[1] };
                let indent = rows[lower].indent();
                rows[lower].cells.drain(..indent);
            }
        }
    }
}

/// The tiles, if both rows start with some and the first goes on with a word in capitals.
fn tiles(upper: &Row, lower: &Row) -> Option<Tiles> {
    let is_tile = |cell: &Cell| cell.code > b' ' && !cell.character.is_alphanumeric();
    let ([a, b, rest @ ..], [c, d, gap, ..]) = (&upper.cells[..], &lower.cells[..]) else {
        return None;
    };
    let word =
        || rest.iter().skip_while(|cell| cell.is_blank()).take_while(|cell| !cell.is_blank());
    let in_capitals = word().next().is_some_and(|cell| cell.character.is_uppercase())
        && !word().any(|cell| cell.character.is_lowercase());
    let tiles = [a, b, c, d];
    // Two rows that start alike have bullets or a border.
    let is_capital = tiles.into_iter().all(is_tile) && (a.code, b.code) != (c.code, d.code);
    (is_capital && gap.is_blank() && in_capitals).then(|| tiles.map(|cell| (cell.font, cell.code)))
}
