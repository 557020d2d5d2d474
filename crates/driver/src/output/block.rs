//! Laid-out output, as a front end shows it.

use crate::Picture;

/// One item of output. Those that hold text stand on a line of their own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Block {
    /// Text to wrap at any width. One with no spans is an empty line.
    Paragraph {
        spans: Vec<Span>,
        centred: bool,
    },
    /// Text that the game keeps at a fixed place on the screen.
    Status(Vec<Span>),
    Picture(Picture),
    /// The screen was cleared.
    Clear,
}

impl Block {
    pub fn spans(&self) -> &[Span] {
        match self {
            Block::Paragraph { spans, .. } | Block::Status(spans) => spans,
            Block::Picture(_) | Block::Clear => &[],
        }
    }

    /// The block's text without its colours.
    pub fn text(&self) -> String {
        self.spans().iter().map(|span| span.text.as_str()).collect()
    }
}

/// A run of text in one style. It never holds a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

/// How a text differs from the game's usual colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// A Spectrum colour, from 0 (black) to 7 (white).
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub bright: bool,
    pub flash: bool,
    pub inverse: bool,
}
