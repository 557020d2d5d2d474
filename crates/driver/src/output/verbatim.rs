//! Lays out a program that is no PAW game: BASIC's lines, columns and tables stay as printed.

use super::Block;
use super::reflow::spans;
use super::row::{COLUMNS, Cell, End, Row};

/// A paragraph to each printed line, however many rows it ran over.
pub(super) fn paragraphs(rows: &[Row]) -> Vec<Block> {
    let paragraph = |rows: &[Row]| {
        let mut cells: Vec<Cell> = Vec::new();
        for row in rows {
            // Of any padding up to the margin, one space is kept.
            cells.extend(row.cells.iter().take(row.width() + 1));
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1));
        Block::Paragraph { spans: spans(&cells, usize::MAX), centred: false }
    };
    rows.chunk_by(runs_on).map(paragraph).collect()
}

/// Whether the margin cut the line, or the program padded it to keep the next word whole.
fn runs_on(row: &Row, next: &Row) -> bool {
    let room = COLUMNS.saturating_sub(row.width());
    // The word needs a space before it, and some programs leave the last column free.
    let is_word_wrap = next.indent() == 0 && room <= next.first_word().chars().count() + 1;
    matches!(row.end, End::Wrap { .. }) && !row.is_blank() && (room <= 1 || is_word_wrap)
}
