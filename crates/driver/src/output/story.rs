//! A turn as the player was meant to read it: the same words as [`Output::text`], with the status
//! bar set apart, ornaments marked and pictures in their places.

use std::collections::HashSet;
use std::mem::take;

use super::status::Bar;
use super::typeset::Part;
use super::{Block, Event, Output, Span, Style, capitals, emphasis, lettering, reflow};
use crate::Picture;

/// Tells turns as stories. It remembers what it has seen, so give it every turn, in order; a clone
/// goes back with an undo.
#[derive(Clone, Debug, Default)]
pub struct Narrator {
    bar: Bar,
}

/// One turn, for people.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Story {
    pub passages: Vec<Passage>,
    /// The fields of the game's status bar as they now stand, be they printed in this turn or
    /// before. A game with no bar has none.
    pub status: Vec<String>,
    /// The field of the status bar that names the room, if this turn has changed it. A turn that
    /// passes through several rooms has each one's name among its passages instead.
    pub heading: Option<String>,
    /// Fields that the bar showed during this turn, and no longer does.
    pub replaced: Vec<String>,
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
        let room_before = self.bar.room().cloned();
        let mut story = Story::default();
        // Each room that the bar names, and where its passages start.
        let mut rooms: Vec<(String, usize)> = Vec::new();
        for events in output.events.chunk_by(|_, next| *next != Event::Clear) {
            let screen = Output { events: events.to_vec(), spelling: output.spelling.clone() };
            let rest = self.bar.take_from(&screen, &mut story.replaced);
            let start = story.passages.len() + usize::from(events[0] == Event::Clear);
            passages(&rest).into_iter().for_each(|passage| story.push(passage));
            let last = rooms.last().map(|(room, _)| room).or(room_before.as_ref());
            if let Some(room) = self.bar.room().filter(|&room| Some(room) != last) {
                rooms.push((room.clone(), start.min(story.passages.len())));
            }
        }
        emphasis::mark(&mut story.passages);
        if rooms.len() == 1 {
            story.heading = rooms.pop().map(|(room, _)| room);
        }
        for (text, start) in rooms.into_iter().rev() {
            story
                .passages
                .insert(start, paragraph(vec![Span { text, style: Style::default() }], false));
        }
        story.status = self.bar.fields();
        let mut seen: HashSet<String> = story.status.iter().cloned().collect();
        story.replaced.retain(|field| seen.insert(field.clone()));
        story
    }
}

/// Lays out a stream from which the status bar has been taken.
fn passages(output: &Output) -> Vec<Passage> {
    let spelling = &output.spelling;
    let mut parts = output.illustrated_parts();
    let ornaments = spelling.ornaments();
    for part in &mut parts {
        if let (Part::Rows(rows) | Part::Status(rows), Some(ornaments)) = (part, ornaments) {
            capitals::spell_out(rows, &spelling.charmap);
            ornaments.mark(rows);
        }
    }
    let paragraph = |spans, centred| match ornaments {
        Some(ornaments) => Passage::Paragraph { runs: ornaments.runs(spans), centred },
        None => paragraph(spans, centred),
    };
    let passage = |block| match block {
        Block::Paragraph { spans, centred } => paragraph(spans, centred),
        Block::Status(spans) => paragraph(spans, false),
        Block::Picture(picture) => {
            let read = |(number, database)| lettering::words(number, database, &spelling.charmap);
            let words = picture.number.zip(spelling.database.as_deref()).map(read);
            Passage::Picture { picture, words: words.unwrap_or_default() }
        }
        Block::Clear => Passage::Clear,
    };
    reflow::blocks(parts, spelling.lexicon()).into_iter().map(passage).collect()
}

fn paragraph(spans: Vec<Span>, centred: bool) -> Passage {
    let run = |span| Run::Text { span, is_emphasised: false };
    Passage::Paragraph { runs: spans.into_iter().map(run).collect(), centred }
}

impl Story {
    fn push(&mut self, passage: Passage) {
        match (self.passages.last_mut(), passage) {
            (Some(Passage::Clear), Passage::Clear) => {}
            // One drawn over another, as a door is over its room, makes one picture.
            (
                Some(Passage::Picture { picture, words }),
                Passage::Picture { picture: over, words: more },
            ) => {
                *picture = Picture { number: picture.number, ..over };
                *words = super::lines([take(words), more].into_iter());
            }
            (_, passage) => self.passages.push(passage),
        }
    }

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
