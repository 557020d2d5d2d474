//! A row of the screen, and what ended it.

pub(super) use pawprint_database::wrap::COLUMNS;

use super::Style;

/// The first of the private characters that stand for ornaments, by font and code.
const FIRST_ORNAMENT: u32 = 0xF0000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    /// A space stands for a graphic too.
    pub character: char,
    pub code: u8,
    pub font: u8,
    pub style: Style,
}

impl Cell {
    pub fn blank() -> Cell {
        Cell { character: ' ', code: b' ', font: 0, style: Style::default() }
    }

    /// Whether it has nothing to read.
    pub fn is_blank(&self) -> bool {
        self.character == ' ' || self.is_ornament()
    }

    pub fn is_ornament(&self) -> bool {
        Cell::drawn(self.character).is_some()
    }

    /// The character that marks a cell as an ornament.
    pub fn ornament(font: u8, code: u8) -> char {
        char::from_u32(FIRST_ORNAMENT + u32::from(u16::from_be_bytes([font, code]))).unwrap_or(' ')
    }

    /// The font and code of such a character.
    pub fn drawn(character: char) -> Option<(u8, u8)> {
        let number = u16::try_from(u32::from(character).checked_sub(FIRST_ORNAMENT)?).ok()?;
        Some(number.to_be_bytes().into())
    }
}

/// Why printing left a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum End {
    /// The cursor was moved, or nothing more came.
    #[default]
    Left,
    NewLine,
    /// The margin came after this many spaces, counting those that it swallowed.
    Wrap {
        spaces: usize,
    },
    /// The row was read off the screen, which does not tell.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    pub end: End,
}

impl Row {
    pub fn put(&mut self, column: usize, cell: Cell) {
        if let Some(under) = self.cells.get_mut(column) {
            *under = cell;
            return;
        }
        if self.cells.is_empty() {
            self.cells.reserve(COLUMNS);
        }
        while self.cells.len() < column {
            self.cells.push(Cell::blank());
        }
        self.cells.push(cell);
    }

    pub fn text(&self) -> String {
        text(&self.cells)
    }

    /// The column after the last character.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)
    }

    pub fn indent(&self) -> usize {
        self.cells.iter().position(|cell| !cell.is_blank()).unwrap_or(0)
    }

    /// From the first character to the last.
    pub fn content(&self) -> &[Cell] {
        &self.cells[self.indent()..self.width()]
    }

    /// The columns from the first character or marked ornament to the last.
    pub fn extent(&self) -> std::ops::Range<usize> {
        let shows = |cell: &Cell| cell.character != ' ';
        let end = self.cells.iter().rposition(shows).map_or(0, |last| last + 1);
        self.cells.iter().position(shows).unwrap_or(0)..end
    }

    pub fn is_blank(&self) -> bool {
        self.width() == 0
    }

    pub fn first_word(&self) -> String {
        text(self.content().split(Cell::is_blank).next().unwrap_or_default())
    }

    pub fn last_word(&self) -> String {
        text(self.content().rsplit(Cell::is_blank).next().unwrap_or_default())
    }
}

fn text(cells: &[Cell]) -> String {
    cells.iter().map(|cell| if cell.is_blank() { ' ' } else { cell.character }).collect()
}
