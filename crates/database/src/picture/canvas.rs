//! The screen being drawn on, and the colours that a touched cell takes.

use super::{Pen, SCREEN_SIZE};

/// Pictures reach the top 22 of the 24 character rows.
pub(super) const ROWS: u8 = 22;
pub(super) const COLUMNS: u8 = 32;
pub(super) const HEIGHT: u8 = ROWS * 8;
const ATTRIBUTES: usize = 6144;

const TRANSPARENT: u8 = 8;
const CONTRAST: u8 = 9;

/// A part of an attribute byte, as its mask.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Field {
    Ink = 0x07,
    Paper = 0x38,
    Bright = 0x40,
    Flash = 0x80,
}

#[derive(Clone, Copy)]
pub(super) struct Colours {
    attribute: u8,
    /// The fields that a cell keeps.
    kept: u8,
    /// The fields that stand out against the other colour. These are also in `kept`.
    contrasting: u8,
}

impl Colours {
    /// Changes a field, or returns `None` if it cannot have that value.
    pub fn set(&mut self, field: Field, value: u8) -> Option<()> {
        let mask = field as u8;
        let shift = mask.trailing_zeros();
        let (bits, kept, contrasting) = match value {
            TRANSPARENT => (0, mask, 0),
            CONTRAST if matches!(field, Field::Ink | Field::Paper) => (0, mask, mask),
            _ if value <= mask >> shift => (value << shift, 0, 0),
            _ => return None,
        };
        self.attribute = self.attribute & !mask | bits;
        self.kept = self.kept & !mask | kept;
        self.contrasting = self.contrasting & !mask | contrasting;
        Some(())
    }

    /// Fills and blocks know nothing of contrast, and so keep such a field.
    fn over(self, cell: u8) -> u8 {
        cell & self.kept | self.attribute
    }

    fn with_contrast_over(self, cell: u8) -> u8 {
        let mut cell = self.over(cell);
        if self.contrasting & Field::Paper as u8 != 0 {
            cell = cell & !(Field::Paper as u8) | contrast_to(cell) << 3;
        }
        if self.contrasting & Field::Ink as u8 != 0 {
            cell = cell & !(Field::Ink as u8) | contrast_to(cell >> 3);
        }
        cell
    }
}

/// White for the dark colours 0 to 3 in the low bits, else black.
fn contrast_to(colour: u8) -> u8 {
    if colour & 4 == 0 { 7 } else { 0 }
}

/// Pixel coordinates count from the bottom left, and callers keep `y` below [`HEIGHT`].
pub(super) struct Canvas {
    pub screen: [u8; SCREEN_SIZE],
    pub colours: Colours,
}

impl Canvas {
    /// A screen cleared to a picture's colour byte.
    pub fn new(colour: u8) -> Self {
        let attribute = colour & (Field::Ink as u8 | Field::Paper as u8);
        let mut screen = [0; SCREEN_SIZE];
        let (upper, lower) =
            screen[ATTRIBUTES..].split_at_mut(usize::from(ROWS) * usize::from(COLUMNS));
        upper.fill(attribute);
        // The two rows for input go with the border, which takes the paper's colour.
        lower.fill(attribute & Field::Paper as u8 | contrast_to(attribute >> 3));
        Self { screen, colours: Colours { attribute, kept: 0, contrasting: 0 } }
    }

    pub fn is_clear(&self, x: u8, y: u8) -> bool {
        self.screen[byte_at(x, y)] & bit_at(x) == 0
    }

    pub fn plot(&mut self, x: u8, y: u8, pen: Pen) {
        let byte = &mut self.screen[byte_at(x, y)];
        if !pen.over {
            *byte &= !bit_at(x);
        }
        if !pen.inverse {
            *byte ^= bit_at(x);
        }
        self.colour_with_contrast(x, y);
    }

    /// Adds the pattern's pixels from `left` to `right` inclusive, and colours their cells.
    pub fn shade_span(&mut self, left: u8, right: u8, y: u8, pattern: &[u8; 8]) {
        let pattern = pattern[line_of(y) % 8];
        for x in (left & !7..=right).step_by(8) {
            let from_left = 0xFF >> left.saturating_sub(x);
            let to_right = 0xFF << (x | 7).saturating_sub(right);
            self.screen[byte_at(x, y)] |= pattern & from_left & to_right;
            let cell = &mut self.screen[cell_at(x, y)];
            *cell = self.colours.over(*cell);
        }
    }

    /// Colours cells in reading order: a run too long for its row goes on in the next. What the
    /// interpreter would write past the last cell is dropped.
    pub fn colour_cells(&mut self, first: usize, count: usize) {
        for cell in self.screen[ATTRIBUTES..].iter_mut().skip(first).take(count) {
            *cell = self.colours.over(*cell);
        }
    }

    pub fn print(&mut self, glyph: [u8; 8], column: u8, row: u8, pen: Pen) {
        let (x, top) = (column * 8, HEIGHT - 1 - row * 8);
        for (line, pixels) in (0..).zip(glyph) {
            let byte = &mut self.screen[byte_at(x, top - line)];
            let behind = if pen.over { *byte } else { 0 };
            *byte = behind ^ if pen.inverse { !pixels } else { pixels };
        }
        self.colour_with_contrast(x, top);
    }

    fn colour_with_contrast(&mut self, x: u8, y: u8) {
        let cell = &mut self.screen[cell_at(x, y)];
        *cell = self.colours.with_contrast_over(*cell);
    }
}

/// The scan line, from the top.
fn line_of(y: u8) -> usize {
    usize::from(HEIGHT - 1 - y)
}

fn byte_at(x: u8, y: u8) -> usize {
    let line = line_of(y);
    (line & 0xC0) << 5 | (line & 7) << 8 | (line & 0x38) << 2 | usize::from(x / 8)
}

fn bit_at(x: u8) -> u8 {
    0x80 >> (x % 8)
}

fn cell_at(x: u8, y: u8) -> usize {
    ATTRIBUTES + line_of(y) / 8 * usize::from(COLUMNS) + usize::from(x / 8)
}
