//! Finds the stretches of one screen's stream that were sent to a known row.

use std::ops::Range;

use pawprint_database::Charmap;

use crate::output::row::{COLUMNS, Row};
use crate::output::{Event, typeset};

/// No bar is taller.
pub(super) const TALLEST_BAR: u8 = 4;
/// Lines that come with the prompt are kept below the rows that PRINTAT can reach.
const PROMPT_ROW: u8 = 21;

/// How the cursor came to a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    /// The screen was cleared.
    Top,
    Moved,
    /// It was moved, and is put back afterwards.
    Aside,
    /// The line comes before every prompt, wherever that is.
    Prompt,
}

/// Text that starts at a known place and goes no further than the end of a row.
pub(super) struct Line {
    pub route: Route,
    pub row: u8,
    pub column: u8,
    /// It comes straight after the line before, on the next row.
    pub follows: bool,
    /// Without the move that led to it.
    pub events: Range<usize>,
    pub text: String,
}

/// Those of `events`, which hold no clearing but at their start. Wrapped text makes no line.
pub(super) fn lines(events: &[Event], labels: &[String], charmap: &Charmap) -> Vec<Line> {
    let comes_back = typeset::comes_back(events);
    let mut lines = Vec::new();
    let mut in_prompt = false;
    for (index, event) in events.iter().enumerate() {
        let moves_again = || {
            let mut prompt = events[index + 1..].iter().take_while(|it| **it != Event::Resume);
            prompt.any(|it| matches!(it, Event::At { .. }))
        };
        let (route, mut row, mut column) = match *event {
            Event::Clear if starts_with_picture(events) => continue,
            Event::Clear => (Route::Top, 0, 0),
            Event::At { row, column } if comes_back[index] || in_prompt && moves_again() => {
                (Route::Aside, row, column)
            }
            Event::At { row, column } if !in_prompt => (Route::Moved, row, column),
            Event::Prompt | Event::Resume | Event::Source(Some(_)) => {
                in_prompt = *event == Event::Prompt;
                continue;
            }
            _ => continue,
        };
        let mut start = index + 1;
        for count in 0..TALLEST_BAR {
            let Some((end, text)) = read(events, start, column, charmap) else { break };
            lines.push(Line { route, row, column, follows: count > 0, events: start..end, text });
            (start, row, column) = (end, row.saturating_add(1), 0);
        }
    }
    let starts = (0..events.len()).filter(|&at| at == 0 || events[at - 1] == Event::NewLine);
    for start in starts.filter(|_| !labels.is_empty()) {
        let Some((end, text)) = read(events, start, 0, charmap) else { continue };
        let label = (PROMPT_ROW..=u8::MAX).zip(labels).find(|(_, it)| text.starts_with(*it));
        let is_figure = text.contains(|it: char| it.is_ascii_digit()) && !is_prose(&text);
        let is_on_top =
            |line: &Line| line.route == Route::Top && line.row == 0 && line.text == text;
        if let Some((row, _)) = label.filter(|_| is_figure && !lines.iter().any(is_on_top)) {
            lines.retain(|line| line.events.start != start);
            let (route, events) = (Route::Prompt, start..end);
            lines.push(Line { route, row, column: 0, follows: false, events, text });
        }
    }
    lines
}

/// Text then starts below the picture, and not at the top.
fn starts_with_picture(events: &[Event]) -> bool {
    let first = events.iter().find(|it| matches!(it, Event::Picture(_) | Event::Char { .. }));
    matches!(first, Some(Event::Picture(_)))
}

/// The end and the text of the line at `start`, unless it wraps.
fn read(events: &[Event], start: usize, column: u8, charmap: &Charmap) -> Option<(usize, String)> {
    let end = start + line_length(&events[start..], column);
    let mut rows = Vec::new();
    typeset::overprint(&mut rows, (0, column), &events[start..end], charmap);
    let text = rows.first().map(Row::text).unwrap_or_default().trim().to_owned();
    (start < end && rows.iter().skip(1).all(Row::is_blank)).then_some((end, text))
}

/// Up to a move of the cursor, or to the end of the row if the author ended it.
fn line_length(events: &[Event], column: u8) -> usize {
    let mut column = usize::from(column);
    let mut spaces = 0;
    let mut has_gap = false;
    for (index, event) in events.iter().enumerate() {
        match *event {
            Event::NewLine => return index + 1,
            Event::At { .. } | Event::BackAt | Event::Prompt | Event::Screen(_) => return index,
            // A full row of fields needs no new line.
            Event::Char { .. } if column == COLUMNS && has_gap => return index,
            Event::Char { code, .. } => {
                spaces = if code == b' ' { spaces + 1 } else { 0 };
                has_gap |= spaces > 2;
                column += 1;
            }
            Event::Tab(to) => (column, has_gap) = (usize::from(to), true),
            Event::HalfTab => {
                (column, has_gap) = (column + COLUMNS / 2 - column % (COLUMNS / 2), true)
            }
            _ => {}
        }
    }
    events.len()
}

/// Whether text reads as a sentence or the start of one, and not as a name or a figure.
pub(super) fn is_prose(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count();
    let ends_sentence = text.trim_end_matches(['"', ')']).ends_with(['.', '!', '?', ',']);
    !text.contains("   ") && (words >= 2 && ends_sentence || words >= 5)
}

/// Whether text is a figure that is labelled or set apart, as a score or a clock is.
pub(super) fn has_figure(text: &str) -> bool {
    let is_set_out = text.contains("  ") || text.contains([':', '=', '/', '%']);
    text.contains(|it: char| it.is_ascii_digit()) && is_set_out && !is_prose(text)
}
