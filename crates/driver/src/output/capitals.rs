//! Puts drop capitals, which the game's [`Charmap`] knows, into their words.

use pawprint_database::{Charmap, glyphs};

use super::row::{Cell, Row};

pub(super) fn spell_out(rows: &mut [Row], charmap: &Charmap) {
    let bare = |&Cell { character, code, font, .. }: &Cell| glyphs::Cell { character, code, font };
    let cells: Vec<Vec<_>> = rows.iter().map(|row| row.cells.iter().map(bare).collect()).collect();
    for edit in charmap.drop_capitals(&Vec::from_iter(cells.iter().map(Vec::as_slice))) {
        let cells = &mut rows[edit.row].cells;
        // The letter is set as the rest of its word is.
        let next = cells.iter().skip(edit.columns.end).find(|cell| !cell.is_blank()).copied();
        let letter = edit.letter.zip(next).map(|(character, next)| Cell {
            character,
            code: character as u8,
            ..next
        });
        let end = edit.columns.end.min(cells.len());
        cells.splice(edit.columns.start.min(end)..end, letter);
    }
}
