//! Takes the status bar out of the stream, and keeps it as it stands from turn to turn.
//!
//! `lines` finds what was sent to a known row. Such a line is status if the cursor goes back after
//! it, or if `places` knows that the rules print there, or print it, each turn.
//! So is what shares its row.

mod lines;
mod places;

use std::collections::BTreeSet;

use lines::{Line, Route, TALLEST_BAR, has_figure, is_prose};
pub(super) use places::Places;

use super::row::{COLUMNS, Cell, Row};
use super::{Event, Output, typeset};

/// Labels of a field that names the room, in both of PAW's languages.
const ROOM_LABELS: [&str; 6] = ["location", "room", "place", "lugar", "localidad", "sitio"];

/// A game's status bar.
#[derive(Clone, Debug, Default)]
pub(super) struct Bar {
    /// The screen's rows, with nothing on them but the bar.
    rows: Vec<Row>,
    /// The screen has been cleared since. The fields hold good until others are drawn.
    is_wiped: bool,
    /// What the description put on the top row, before fields were added to it.
    title: String,
    /// The field that names the room, and the location that it was drawn for.
    room: Option<String>,
    location: Option<u8>,
}

impl Bar {
    /// Draws the status in `screen`, which is cleared only at its start, and gives the rest.
    /// `shown` gains each field that the bar has on the way.
    pub fn take_from(&mut self, screen: &Output, shown: &mut Vec<String>) -> Output {
        let (events, spelling) = (&screen.events, &screen.spelling);
        let Some(places) = spelling.places() else { return screen.clone() };
        let scene = events.iter().rev().find_map(|event| match *event {
            Event::Scene { location, fixed_rows } => Some((location, fixed_rows)),
            _ => None,
        });
        let fixed_rows = scene.map(|(_, rows)| rows);
        let before = self.fields();
        self.is_wiped |= events.first() == Some(&Event::Clear);

        let mut rest: Vec<Option<Event>> = events.iter().cloned().map(Some).collect();
        for (index, pair) in events.windows(2).enumerate() {
            if let [Event::ScreenTop(top), Event::Screen(text)] = pair {
                let text = self.take_from_screen(text, *top, places, fixed_rows.unwrap_or(0));
                rest[index + 1] = Some(Event::Screen(text));
                shown.extend(self.fields());
            }
        }
        let lines = lines::lines(events, &places.labels, &spelling.charmap);
        for line in self.choose(&lines, places, fixed_rows) {
            self.draw(line, screen);
            shown.extend(self.fields());
            let span = &mut rest[line.events.clone()];
            let stays = |event: &Event| {
                !matches!(
                    event,
                    Event::Char { .. } | Event::Tab(_) | Event::HalfTab | Event::Backspace
                )
            };
            let last = span.iter().rposition(|it| matches!(it, Some(Event::Char { .. })));
            span.iter_mut().for_each(|event| drop(event.take_if(|event| !stays(event))));
            // The margin ended this row, and nothing is left to reach it.
            let is_ended = events[line.events.clone()].contains(&Event::NewLine);
            let runs_on = matches!(events.get(line.events.end), Some(Event::Char { .. }));
            if let Some(last) = last.filter(|_| runs_on && !is_ended) {
                span[last] = Some(Event::NewLine);
            }
        }
        self.find_room(&before, scene.map(|(location, _)| location));
        Output { events: rest.into_iter().flatten().collect(), spelling: spelling.clone() }
    }

    /// The lines that are status. `fixed_rows` is known if the game takes a line on this screen.
    fn choose<'a>(
        &self,
        lines: &'a [Line],
        places: &Places,
        fixed_rows: Option<u8>,
    ) -> Vec<&'a Line> {
        let mut is_status = vec![false; lines.len()];
        for (index, line) in lines.iter().enumerate() {
            let place = (line.row, line.column);
            let follows_status = line.follows && index > 0 && is_status[index - 1];
            let is_fixed = fixed_rows.is_some_and(|rows| rows <= TALLEST_BAR && line.row < rows);
            is_status[index] = match line.route {
                Route::Top => {
                    let leads = lines[..index].iter().all(|line| line.text.is_empty());
                    let is_on_top = fixed_rows.is_some() && (leads || follows_status);
                    (is_fixed || is_on_top) && has_figure(&line.text)
                }
                Route::Prompt => true,
                Route::Aside if line.follows => follows_status && !is_prose(&line.text),
                Route::Moved if line.follows => follows_status && has_figure(&line.text),
                Route::Aside if places.fields.contains(&place) || has_figure(&line.text) => true,
                Route::Aside => !places.occasional.contains(&place) && !is_prose(&line.text),
                Route::Moved => {
                    let is_figure = fixed_rows.is_some() && has_figure(&line.text);
                    places.fields.contains(&place) && !is_prose(&line.text) || is_fixed && is_figure
                }
            };
        }

        let drawn = lines.iter().zip(&is_status).filter(|(it, is)| **is && !it.text.is_empty());
        let mut rows: BTreeSet<u8> = drawn.map(|(line, _)| line.row).collect();
        if !self.is_wiped {
            rows.extend((0..).zip(&self.rows).filter(|(_, row)| !row.is_blank()).map(|it| it.0));
        }
        // A few rows that never scroll are all one bar.
        let fixed = 0..fixed_rows.filter(|&rows| rows <= TALLEST_BAR).unwrap_or(0);
        let is_bar_fixed = rows.iter().any(|row| fixed.contains(row));
        let is_covered = |line: &Line| {
            let is_over = |over: &Line| (over.row, over.column) == (line.row, 0);
            lines.iter().any(|it| it.route != Route::Top && is_over(it) && !it.text.is_empty())
        };
        let joins = |line: &Line| match rows.contains(&line.row) {
            _ if line.route == Route::Top && is_covered(line) => false,
            true => line.route == Route::Top && line.row == 0 || !is_prose(&line.text),
            false => is_bar_fixed && fixed.contains(&line.row) && !is_prose(&line.text),
        };
        let chosen = lines.iter().zip(is_status).filter(|(line, is)| *is || joins(line));
        chosen.map(|(line, _)| line).collect()
    }

    fn draw(&mut self, line: &Line, screen: &Output) {
        if self.is_wiped && line.text.is_empty() {
            return;
        }
        self.forget_if_wiped();
        if (line.route, line.row) == (Route::Top, 0) {
            self.title.clone_from(&line.text);
        }
        let events = &screen.events[line.events.clone()];
        typeset::overprint(
            &mut self.rows,
            (line.row, line.column),
            events,
            &screen.spelling.charmap,
        );
        if let Some(ornaments) = screen.spelling.ornaments() {
            ornaments.mark(&mut self.rows);
        }
    }

    fn forget_if_wiped(&mut self) {
        if std::mem::take(&mut self.is_wiped) {
            self.rows.clear();
            self.title.clear();
        }
    }

    /// As [`Self::take_from`], for rows that were read off the screen.
    fn take_from_screen(&mut self, text: &str, top: u8, places: &Places, fixed_rows: u8) -> String {
        self.is_wiped = true;
        let mut rest = String::new();
        for (number, line) in (top..=u8::MAX).zip(text.lines()) {
            let cells = line.chars().map(|character| Cell { character, ..Cell::blank() });
            let row = Row { cells: cells.collect(), ..Row::default() };
            let line = line.trim();
            let is_fixed = number < fixed_rows;
            let is_set_out = line.contains("  ") || row.indent() >= COLUMNS / 2;
            let mut fields = places.fields.range((number, 0)..=(number, u8::MAX));
            let has_field = fields.any(|&(_, column)| usize::from(column) < row.width());
            let is_on_top = number == 0 || is_fixed && fixed_rows <= TALLEST_BAR;
            if has_field && (is_fixed || is_set_out) && !is_prose(line)
                || is_on_top && has_figure(line)
            {
                self.forget_if_wiped();
                self.rows.resize_with(number.into(), Row::default);
                self.rows.push(row);
            } else {
                rest += &row.text();
            }
            rest.push('\n');
        }
        rest
    }

    /// From top to bottom and left to right. A label stays with its value.
    pub fn fields(&self) -> Vec<String> {
        let mut fields: Vec<String> = Vec::new();
        for row in self.rows.iter().filter(|row| !row.is_blank()) {
            let text = row.text();
            // A long title may leave only one space before the next field.
            let after_title =
                text.trim_start().strip_prefix(&self.title).and_then(|it| it.strip_prefix(' '));
            let parts = after_title.map_or([&*text, ""], |rest| [&self.title, rest]);
            let first = fields.len();
            for part in parts.iter().flat_map(|part| part.split("  ")).map(str::trim) {
                match fields[first..].last_mut() {
                    _ if !part.contains(char::is_alphanumeric) => {}
                    Some(label) if label.ends_with(':') => *label += &format!(" {part}"),
                    // Some bars show a figure at both ends.
                    Some(last) if last == part => {}
                    _ => fields.push(part.to_owned()),
                }
            }
        }
        fields
    }

    pub fn room(&self) -> Option<&String> {
        self.room.as_ref()
    }

    /// A field that could be a name stays the room's until it goes, or a move brings another.
    fn find_room(&mut self, before: &[String], location: Option<u8>) {
        let mut names = self.fields();
        names.retain(|field| *field == self.title && !has_figure(field) || could_name_room(field));
        let has_moved = location.is_some_and(|new| self.location.replace(new) != Some(new));
        let kept = names.iter().find(|&name| Some(name) == self.room.as_ref());
        let new = names.iter().find(|&name| !before.contains(name));
        let title = names.iter().find(|&name| *name == self.title);
        let room = if has_moved { new.or(kept) } else { kept.or(new) };
        self.room = title.filter(|it| !before.contains(it)).or(room).or(names.first()).cloned();
    }
}

fn could_name_room(field: &str) -> bool {
    if let Some((label, _)) = field.split_once(':') {
        return ROOM_LABELS.contains(&label.trim().to_lowercase().as_str());
    }
    // A list of exits has only initials.
    let has_word = field.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().count() > 2);
    has_word && !field.contains(|it: char| it.is_ascii_digit())
}
