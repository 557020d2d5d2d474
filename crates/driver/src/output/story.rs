//! A turn as the player was meant to read it: the same words as [`Output::text`], with the status
//! bar set apart, ornaments marked and pictures in their places.

use super::{Block, Output, Span, Style};
use crate::Picture;

/// Tells turns as stories. It remembers what it has seen, so give it every turn, in order; a clone
/// goes back with an undo.
#[derive(Clone, Debug, Default)]
pub struct Narrator {
    status: Vec<String>,
}

/// One turn, for people.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Story {
    pub passages: Vec<Passage>,
    /// The fields of the game's status bar as they now stand, be they printed in this turn or
    /// before. A game with no bar has none.
    pub status: Vec<String>,
    /// The field of the status bar that names the room, if this turn has changed it.
    pub heading: Option<String>,
}

/// One item of a story. Each stands on lines of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Passage {
    /// Text to wrap at any width. One with no runs is an empty line, and one with only ornaments
    /// is a border or a divider.
    Paragraph { runs: Vec<Run>, centred: bool },
    /// With any words that are drawn in it, a line to each row.
    Picture { picture: Picture, words: String },
    /// The screen was cleared.
    Clear,
}

/// A piece of a paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// It `is_emphasised` if its colour singles it out from the words around it.
    Text { span: Span, is_emphasised: bool },
    /// Characters that are drawings and not letters, from left to right: each is 8 rows of 8 pixels.
    Ornament { glyphs: Vec<[u8; 8]>, style: Style },
}

impl Narrator {
    pub fn tell(&mut self, output: &Output) -> Story {
        let mut story = Story::default();
        let mut status = Vec::new();
        for block in output.blocks() {
            let run = |span| Run::Text { span, is_emphasised: false };
            story.passages.push(match block {
                Block::Paragraph { spans, centred } => {
                    Passage::Paragraph { runs: spans.into_iter().map(run).collect(), centred }
                }
                Block::Picture(picture) => Passage::Picture { picture, words: String::new() },
                Block::Clear => Passage::Clear,
                Block::Status(_) => {
                    status.push(block.text());
                    continue;
                }
            });
        }
        if !status.is_empty() {
            self.status = status;
        }
        Story { status: self.status.clone(), ..story }
    }
}

impl Story {
    /// Plain Unicode with a line to each paragraph, without ornaments or pictures.
    pub fn text(&self) -> String {
        let paragraphs = self.passages.iter().filter_map(|passage| match passage {
            Passage::Paragraph { runs, .. } => Some(runs.iter().map(Run::text).collect()),
            _ => None,
        });
        super::lines(paragraphs)
    }
}

impl Run {
    /// Nothing, for an ornament.
    pub fn text(&self) -> &str {
        match self {
            Self::Text { span, .. } => &span.text,
            Self::Ornament { .. } => "",
        }
    }
}
