//! What is written in a room's box, and the room that it needs.

use super::super::{Map, Way, WayKind, xml};
use crate::subject::shorten;

pub(super) const WIDTH: i32 = 138;
const LEAST_HEIGHT: i32 = 54;
const PADDING: i32 = 9;
const LINE: i32 = 12;
const TITLE_LINES: usize = 3;
/// Characters to a line. Capitals are wider.
const COLUMNS: usize = 20;
const COLUMNS_OF_CAPITALS: usize = 17;
const NOTE_COLUMNS: usize = 20;
/// Further notes are only in the tooltip, unless they are ways out.
const MOST_NOTE_LINES: usize = 7;

/// A line of small print, with its classes.
pub(super) struct Note {
    class: &'static str,
    text: String,
    /// The other room, if the note is all that shows a way out.
    room: Option<u8>,
}

impl Note {
    pub fn exit(way: &Way) -> Self {
        let class = if way.kind == WayKind::Entry { "note entry" } else { "note" };
        let text = if way.from == way.to {
            format!("{} ↺", way.words)
        } else {
            format!("{} → {}", way.words, way.to)
        };
        Self { class, text: text.trim_start().to_owned(), room: Some(way.to) }
    }

    pub fn source(text: String) -> Self {
        Self { class: "note source", text, room: None }
    }

    /// For the box of a room that is set aside.
    pub fn way_in(way: &Way) -> Self {
        let text = format!("from {} {}", way.from, way.words).trim_end().to_owned();
        Self { room: Some(way.from), ..Self::source(text) }
    }

    fn draw(&self) -> String {
        match self.room {
            Some(room) => format!("<tspan data-to=\"{room}\">{}</tspan>", xml(&self.text)),
            None => xml(&shorten(&self.text, NOTE_COLUMNS + 3)),
        }
    }
}

pub(super) struct RoomBox {
    id: u8,
    title: Vec<String>,
    /// Line by line.
    notes: Vec<Vec<Note>>,
    tooltip: String,
}

impl RoomBox {
    pub fn new(map: &Map, id: u8, notes: Vec<Note>) -> Self {
        let room = &map.rooms[usize::from(id)];
        let name = match &room.container {
            Some(container) if map.layout.cell(id).is_none() => {
                &format!("In container: {container}")
            }
            _ => &room.title,
        };
        let capitals = name.chars().filter(|letter| letter.is_uppercase()).count();
        let columns = if capitals < 5 { COLUMNS } else { COLUMNS_OF_CAPITALS };
        let text = format!("{id} {name}");
        let mut title: Vec<String> =
            textwrap::wrap(&text, columns).into_iter().map(Into::into).collect();
        if title.len() > TITLE_LINES {
            let rest = title.split_off(TITLE_LINES - 1).join(" ");
            title.push(shorten(&rest, columns));
        }
        let mut tooltip = xml(&format!("{id}: {}", room.description));
        let mut lines: Vec<Vec<Note>> = Vec::new();
        for note in notes {
            tooltip += &format!("\n{}", xml(&note.text));
            let fits = |line: &&mut Vec<Note>| {
                let used: usize = line.iter().map(|it| it.text.chars().count() + 2).sum();
                line[0].class == note.class && used + note.text.chars().count() <= NOTE_COLUMNS
            };
            match lines.last_mut().filter(fits) {
                Some(line) => line.push(note),
                None => lines.push(vec![note]),
            }
        }
        if lines.len() > MOST_NOTE_LINES {
            let rest = lines.split_off(MOST_NOTE_LINES - 1).into_iter();
            let (ways, others): (Vec<_>, Vec<_>) =
                rest.partition(|line| line.iter().any(|note| note.room.is_some()));
            lines.extend(ways);
            if !others.is_empty() {
                lines.push(vec![Note::source("and more".into())]);
            }
        }
        Self { id, title, notes: lines, tooltip }
    }

    fn text_height(&self) -> i32 {
        (self.title.len() + self.notes.len()) as i32 * LINE
    }

    pub fn height(&self) -> i32 {
        LEAST_HEIGHT.max(self.text_height() + 2 * PADDING)
    }

    pub fn draw(&self, class: &str, (left, top): (i32, i32), height: i32) -> String {
        let Self { id, tooltip, .. } = self;
        let mut svg = format!(
            "<g class=\"{class}\" data-location=\"{id}\"><title>{tooltip}</title>\
             <rect x=\"{left}\" y=\"{top}\" width=\"{WIDTH}\" height=\"{height}\" rx=\"3\"/>"
        );
        let x = left + WIDTH / 2;
        let mut baselines =
            (1..).map(|line| top + (height - self.text_height()) / 2 + line * LINE - 2);
        for (index, (line, y)) in self.title.iter().zip(&mut baselines).enumerate() {
            let text = match line.strip_prefix(&id.to_string()).filter(|_| index == 0) {
                Some(rest) => format!("<tspan class=\"number\">{id}</tspan>{}", xml(rest)),
                None => xml(line),
            };
            svg += &format!("<text x=\"{x}\" y=\"{y}\">{text}</text>");
        }
        for (line, y) in self.notes.iter().zip(baselines) {
            let class = line[0].class;
            let text = line.iter().map(Note::draw).collect::<Vec<_>>().join(", ");
            svg += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{text}</text>");
        }
        svg + "</g>\n"
    }
}
