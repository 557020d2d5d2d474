//! A stored text as the rows that it makes when it is printed from the left margin.

use super::Charmap;
use crate::wrap::{COLUMNS, WordWrap};
use crate::{Piece, Text, pieces};

/// A place on the screen. Not a stable interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// A space stands for a graphic too.
    pub character: char,
    pub code: u8,
    pub font: u8,
}

impl Cell {
    pub(super) const BLANK: Cell = Cell { character: ' ', code: b' ', font: 0 };

    /// 128 is the block graphic with no ink.
    pub(super) fn is_blank(&self) -> bool {
        matches!(self.code, b' ' | 128)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    cells: Vec<Cell>,
    /// Where in the text each cell's code is. Padding has none.
    offsets: Vec<Option<usize>>,
    /// The first cell of each row after the first.
    starts: Vec<usize>,
    word: Vec<(Cell, Option<usize>)>,
}

impl Layout {
    pub fn new(text: &Text, map: &Charmap) -> Layout {
        let length = text.bytes.len();
        let (cells, offsets) = (Vec::with_capacity(length), Vec::with_capacity(length));
        let mut layout = Layout { cells, offsets, ..Layout::default() };
        let (mut font, mut offset) = (map.text_font, 0);
        for piece in pieces(&text.bytes) {
            match piece {
                Piece::Char(b' ') => {
                    if layout.flush_at_space() {
                        layout.print((Cell::BLANK, Some(offset)));
                    }
                }
                Piece::Char(_) | Piece::ObjectName => {
                    let code = text.bytes[offset];
                    let character = map.char(font, code).unwrap_or(' ');
                    layout.letter((Cell { character, code, font }, Some(offset)));
                }
                _ => layout.flush(),
            }
            match piece {
                Piece::Font(new) if map.has_font(new) => font = new,
                Piece::NewLine | Piece::At(..) => layout.wrap(),
                Piece::Comma if layout.column() >= COLUMNS / 2 => layout.wrap(),
                Piece::Comma => {
                    (layout.column()..COLUMNS / 2).for_each(|_| layout.print((Cell::BLANK, None)));
                }
                _ => {}
            }
            offset += match piece {
                Piece::At(..) | Piece::Tab(_) => 3,
                _ if (16..=21).contains(&text.bytes[offset]) => 2,
                _ => 1,
            };
        }
        layout.flush();
        layout
    }

    pub fn rows(&self) -> Vec<&[Cell]> {
        let ends = self.starts.iter().copied().chain([self.cells.len()]);
        ends.enumerate().map(|(row, end)| &self.cells[self.start(row)..end]).collect()
    }

    pub fn offset(&self, row: usize, column: usize) -> Option<usize> {
        *self.offsets.get(self.start(row) + column)?
    }

    fn start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |row| self.starts[row])
    }
}

impl WordWrap for Layout {
    type Letter = (Cell, Option<usize>);

    fn column(&self) -> usize {
        self.cells.len() - self.starts.last().unwrap_or(&0)
    }

    fn word(&mut self) -> &mut Vec<Self::Letter> {
        &mut self.word
    }

    fn wrap(&mut self) {
        self.starts.push(self.cells.len());
    }

    fn print(&mut self, (cell, offset): Self::Letter) {
        self.cells.push(cell);
        self.offsets.push(offset);
    }
}

/// The letters that the cells start with.
pub(super) fn first_word(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.character).take_while(|it| it.is_alphabetic()).collect()
}
