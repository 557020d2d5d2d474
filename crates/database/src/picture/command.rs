//! One command of a drawstring: its bytes, its meaning and its spelling.

use std::fmt;

const OVER: u8 = 0x08;
const INVERSE: u8 = 0x10;
const SHADED: u8 = 0x20;
const LEFT: u8 = 0x40;
const DOWN: u8 = 0x80;
/// Turns PAPER into BRIGHT and INK into FLASH.
const SECOND_ATTRIBUTE: u8 = 0x80;
const BLOCK: u8 = 0x12;

/// What happens to a pixel: plain sets it, `inverse` clears it, `over` toggles it, both leave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pen {
    pub over: bool,
    pub inverse: bool,
}

/// What a [`DrawCommand`] does. Pixels count from the bottom left, cells from the top left.
/// `dx` and `dy` run from -255 to 255 and are the only figures that a GOSUB scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawAction {
    Plot {
        x: u8,
        y: u8,
        pen: Pen,
    },
    /// With both `over` and `inverse`, only moves the pen.
    Line {
        dx: i16,
        dy: i16,
        pen: Pen,
    },
    /// Colours cells. `height` and `width` are, as stored, one less than the number of cells.
    Block {
        height: u8,
        width: u8,
        column: u8,
        row: u8,
    },
    Fill {
        dx: i16,
        dy: i16,
    },
    /// Each nibble of `pattern` names a shade, and the two are laid over each other.
    Shade {
        dx: i16,
        dy: i16,
        pattern: u8,
        inverse: bool,
    },
    /// `scale` is in eighths, 1 to 7, or 0 for full size.
    Gosub {
        location: u8,
        scale: u8,
    },
    Text {
        character: u8,
        font: u8,
        column: u8,
        row: u8,
        pen: Pen,
    },
    Paper(u8),
    Bright(u8),
    Ink(u8),
    Flash(u8),
    End,
}

/// A command of a picture. Any bytes that [`parse`](Self::parse) takes, [`encode`](Self::encode)
/// gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawCommand {
    pub action: DrawAction,
    /// Bits of the first byte that the action does not account for, such as the sign of a zero.
    pub spare_bits: u8,
}

impl From<DrawAction> for DrawCommand {
    fn from(action: DrawAction) -> Self {
        Self { action, spare_bits: 0 }
    }
}

impl DrawCommand {
    /// The command that `bytes` start with and its length, or `None` if they end too soon.
    pub fn parse(bytes: &[u8]) -> Option<(Self, usize)> {
        let first = *bytes.first()?;
        let byte = |index: usize| bytes.get(index).copied();
        let offset = |index: usize, sign: u8| {
            byte(index).map(|size| if first & sign == 0 { size.into() } else { -i16::from(size) })
        };
        let pen = Pen { over: first & OVER != 0, inverse: first & INVERSE != 0 };
        let value = first >> 3 & 15;
        let action = match first & 7 {
            0 => DrawAction::Plot { x: byte(1)?, y: byte(2)?, pen },
            1 => DrawAction::Line { dx: offset(1, LEFT)?, dy: offset(2, DOWN)?, pen },
            2 if first == BLOCK => DrawAction::Block {
                height: byte(1)?,
                width: byte(2)?,
                column: byte(3)?,
                row: byte(4)?,
            },
            2 if first & SHADED == 0 => {
                DrawAction::Fill { dx: offset(1, LEFT)?, dy: offset(2, DOWN)? }
            }
            2 => DrawAction::Shade {
                dx: offset(1, LEFT)?,
                dy: offset(2, DOWN)?,
                pattern: byte(3)?,
                inverse: pen.inverse,
            },
            3 => DrawAction::Gosub { location: byte(1)?, scale: value & 7 },
            4 => DrawAction::Text {
                character: byte(1)?,
                font: first >> 5,
                column: byte(2)?,
                row: byte(3)?,
                pen,
            },
            5 if first & SECOND_ATTRIBUTE == 0 => DrawAction::Paper(value),
            5 => DrawAction::Bright(value),
            6 if first & SECOND_ATTRIBUTE == 0 => DrawAction::Ink(value),
            6 => DrawAction::Flash(value),
            _ => DrawAction::End,
        };
        let (usual, length) = action.bytes();
        Some((Self { action, spare_bits: first ^ usual[0] }, length))
    }

    /// Appends the command's bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        let (mut bytes, length) = self.action.bytes();
        bytes[0] |= self.spare_bits;
        out.extend_from_slice(&bytes[..length]);
    }

    /// Whether this command ends its drawstring.
    pub fn is_end(&self) -> bool {
        self.action == DrawAction::End
    }

    /// Whether the command's `dy` is stored as negative, which even a zero can be.
    pub(super) fn points_down(&self) -> bool {
        (self.action.bytes().0[0] | self.spare_bits) & DOWN != 0
    }

    /// The location whose picture this command draws, if it is a GOSUB.
    pub fn gosub(&self) -> Option<u8> {
        match self.action {
            DrawAction::Gosub { location, .. } => Some(location),
            _ => None,
        }
    }
}

fn bit_if(condition: bool, bit: u8) -> u8 {
    if condition { bit } else { 0 }
}

impl Pen {
    fn bits(self) -> u8 {
        bit_if(self.over, OVER) | bit_if(self.inverse, INVERSE)
    }
}

impl DrawAction {
    /// The usual encoding, padded, and its length.
    fn bytes(self) -> ([u8; 5], usize) {
        let relative = |first: u8, dx: i16, dy: i16, extra: u8| {
            let first = first | bit_if(dx < 0, LEFT) | bit_if(dy < 0, DOWN);
            [first, dx.unsigned_abs() as u8, dy.unsigned_abs() as u8, extra, 0]
        };
        let colour = |first: u8, value: u8| ([first | (value & 15) << 3, 0, 0, 0, 0], 1);
        match self {
            Self::Plot { x, y, pen } => ([pen.bits(), x, y, 0, 0], 3),
            Self::Line { dx, dy, pen } => (relative(1 | pen.bits(), dx, dy, 0), 3),
            Self::Block { height, width, column, row } => ([BLOCK, height, width, column, row], 5),
            Self::Fill { dx, dy } => (relative(2, dx, dy, 0), 3),
            Self::Shade { dx, dy, pattern, inverse } => {
                (relative(2 | SHADED | bit_if(inverse, INVERSE), dx, dy, pattern), 4)
            }
            Self::Gosub { location, scale } => ([3 | (scale & 7) << 3, location, 0, 0, 0], 2),
            Self::Text { character, font, column, row, pen } => {
                ([4 | pen.bits() | font << 5, character, column, row, 0], 4)
            }
            Self::Paper(value) => colour(5, value),
            Self::Bright(value) => colour(5 | SECOND_ATTRIBUTE, value),
            Self::Ink(value) => colour(6, value),
            Self::Flash(value) => colour(6 | SECOND_ATTRIBUTE, value),
            Self::End => ([7, 0, 0, 0, 0], 1),
        }
    }
}

/// Nothing for the plain pen; otherwise each word follows a space.
impl fmt::Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.over { " OVER" } else { "" })?;
        f.write_str(if self.inverse { " INVERSE" } else { "" })
    }
}

/// A keyword, its numbers, then any options. Places are across first: x before y, column before
/// row, width before height. A BLOCK's size is shown in whole cells.
impl fmt::Display for DrawAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LIFTED: Pen = Pen { over: true, inverse: true };
        match *self {
            Self::Plot { x, y, pen: LIFTED } => write!(f, "MOVETO {x} {y}"),
            Self::Plot { x, y, pen } => write!(f, "PLOT {x} {y}{pen}"),
            Self::Line { dx, dy, pen: LIFTED } => write!(f, "MOVE {dx} {dy}"),
            Self::Line { dx, dy, pen } => write!(f, "LINE {dx} {dy}{pen}"),
            Self::Block { height, width, column, row } => {
                let (width, height) = (u16::from(width) + 1, u16::from(height) + 1);
                write!(f, "BLOCK {column} {row} {width} {height}")
            }
            Self::Fill { dx, dy } => write!(f, "FILL {dx} {dy}"),
            Self::Shade { dx, dy, pattern, inverse } => {
                let pen = Pen { over: false, inverse };
                write!(f, "SHADE {dx} {dy} {} {}{pen}", pattern & 15, pattern >> 4)
            }
            Self::Gosub { location, scale: 0 } => write!(f, "GOSUB {location}"),
            Self::Gosub { location, scale } => write!(f, "GOSUB {location} SCALE {scale}"),
            Self::Text { character, font, column, row, pen } => {
                write!(f, "TEXT {column} {row} {character} CHARSET {font}{pen}")
            }
            Self::Paper(value) => write!(f, "PAPER {value}"),
            Self::Bright(value) => write!(f, "BRIGHT {value}"),
            Self::Ink(value) => write!(f, "INK {value}"),
            Self::Flash(value) => write!(f, "FLASH {value}"),
            Self::End => f.write_str("END"),
        }
    }
}

/// The action, and `BITS n` if there are spare bits, so that no two commands read alike.
impl fmt::Display for DrawCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action.fmt(f)?;
        match self.spare_bits {
            0 => Ok(()),
            bits => write!(f, " BITS {bits}"),
        }
    }
}
