//! The map, with each room made a link.

use maud::{PreEscaped, html};

use super::{Anchor, Section};
use crate::{Item, Map, Subject};

/// Ends the opening tag of a room. No text of a game can imitate it, since quotes are escaped.
const ROOM: &str = " data-location=\"";
/// Begins the small print of a room.
const NOTES: &str = "<text class=\"note";
/// Begins a note that names another room.
const WAY: &str = "<tspan data-to=\"";

pub(super) struct Chart {
    svg: String,
    rooms: Vec<u8>,
    /// The room that the view opens on.
    start: Option<u8>,
}

impl Chart {
    pub fn new(subject: &Subject) -> Self {
        let map = Map::new(subject);
        let plain = map.to_svg();
        let mut parts = plain.split(ROOM);
        let mut svg = parts.next().unwrap_or_default().to_owned();
        let mut rooms = Vec::new();
        for part in parts {
            let (id, inside, rest) = split_room(part).expect("a room is a numbered group");
            let location = Anchor::from(Item::Location(id));
            let (room, notes) = inside.split_at(inside.find(NOTES).unwrap_or(inside.len()));
            let notes = link_ways(notes);
            svg +=
                &format!("><a id=\"room-{id}\" href=\"#{location}\">{room}</a>{notes}</g>{rest}");
            rooms.push(id);
        }
        let start = map.start().filter(|start| rooms.contains(start));
        Self { svg, rooms, start }
    }

    pub fn shows(&self, location: u8) -> bool {
        self.rooms.contains(&location)
    }

    pub fn section(&self) -> Section {
        let body = html! {
            div.tools.scripted hidden {
                button #zoom-out aria-label="Zoom out" { "−" }
                button #zoom-in aria-label="Zoom in" { "+" }
                button #zoom-fit { "Whole map" }
            }
            div #chart .panel tabindex="0" role="group" aria-label="Map"
                data-start=[self.start.map(|id| format!("room-{id}"))] {
                (PreEscaped(&self.svg))
            }
        };
        let lead = "Drag or scroll to move about. Each room is a link, and so is each exit written in one.";
        Section { id: "map", title: "Map", count: None, lead, body }
    }
}

fn link_ways(notes: &str) -> String {
    notes.replace(WAY, "<a href=\"#location-").replace("</tspan>", "</a>")
}

/// A room's number, its drawing, and what follows it.
fn split_room(part: &str) -> Option<(u8, &str, &str)> {
    let (id, rest) = part.split_once("\">")?;
    let (inside, rest) = rest.split_once("</g>")?;
    Some((id.parse().ok()?, inside, rest))
}
