//! Puts drop capitals, which the game's [`Charmap`] knows, into their words.

use pawprint_database::{Charmap, glyphs};

use super::row::{Cell, Row};

pub(super) fn spell_out(rows: &mut [Row], charmap: &Charmap) {
    if !may_have_tiles(rows) {
        return;
    }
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

/// A quick test that most prose fails. A capital starts a word with a graphic or a sign, or has a
/// font of its own.
fn may_have_tiles(rows: &[Row]) -> bool {
    let mut font = None;
    rows.iter().any(|row| {
        let mut starts_word = true;
        row.cells.iter().any(|cell| {
            let is_blank = matches!(cell.code, b' ' | 128);
            let is_first = std::mem::replace(&mut starts_word, is_blank);
            !is_blank
                && (is_first && !cell.character.is_alphanumeric()
                    || *font.get_or_insert(cell.font) != cell.font)
        })
    })
}
