//! The map as a file for Trizbort, the interactive fiction mapper.

use super::link::links;
use super::{Direction, Map, Way, WayKind, xml};

/// In Trizbort's units, on its grid of 32.
const ROOM: (u32, u32) = (128, 64);
const PITCH: (u32, u32) = (192, 128);
/// Rooms and lines are numbered together, from 1.
const FIRST_LINE: usize = 257;

impl Map {
    pub fn to_trizbort(&self) -> String {
        // A newer version than the reader's own would raise a warning.
        let mut file = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<trizbort version=\"1.5.8.7\">\n  \
             <info><title>{}</title></info>\n  <map>\n",
            xml(&self.title)
        );
        for (id, cell) in self.cells_with_aside() {
            let room = &self.rooms[usize::from(id)];
            let objects: Vec<_> =
                room.objects.iter().map(|name| name.replace('|', "\\|")).collect();
            file += &format!(
                "    <room id=\"{}\" name=\"{}\" subtitle=\"{id}\" x=\"{}\" y=\"{}\" w=\"{}\" h=\"{}\" \
                 region=\"NoRegion\" description=\"{}\"{}><objects>{}</objects></room>\n",
                u32::from(id) + 1,
                xml(&room.title),
                u32::from(cell.column) * PITCH.0,
                u32::from(cell.row) * PITCH.1,
                ROOM.0,
                ROOM.1,
                xml(&room.description),
                if self.start == Some(id) { " isStartRoom=\"yes\"" } else { "" },
                xml(&objects.join("|")),
            );
        }
        let loops = self.ways.iter().filter(|way| way.from == way.to).map(|way| (way, None));
        let lines = links(&self.ways).into_iter().map(|link| (link.out, link.back)).chain(loops);
        for (id, (out, back)) in (FIRST_LINE..).zip(lines) {
            file += &line(id, out, back);
        }
        file + "  </map>\n  <settings/>\n</trizbort>\n"
    }
}

fn line(id: usize, out: &Way, back: Option<&Way>) -> String {
    let mut attributes = String::new();
    if back.is_none() {
        attributes += " flow=\"oneWay\"";
    }
    if out.kind == WayKind::Entry || back.is_some_and(|way| way.kind == WayKind::Entry) {
        attributes += " style=\"dashed\"";
    }
    for (name, way) in [("startText", Some(out)), ("endText", back)] {
        // Trizbort knows these four words, and exports them as exits.
        let text = way.map_or("", |way| match way.direction {
            Some(Direction::Up) => "up",
            Some(Direction::Down) => "down",
            Some(Direction::In) => "in",
            Some(Direction::Out) => "out",
            Some(_) => "",
            None => &way.words,
        });
        if !text.is_empty() {
            attributes += &format!(" {name}=\"{}\"", xml(text));
        }
    }
    let arrival = out.direction.map(Direction::opposite);
    let far_port = port(back.map_or(arrival, |way| way.direction)).unwrap_or("wsw");
    format!(
        "    <line id=\"{id}\"{attributes}><dock index=\"0\" id=\"{}\" port=\"{}\"/>\
         <dock index=\"1\" id=\"{}\" port=\"{far_port}\"/></line>\n",
        u32::from(out.from) + 1,
        port(out.direction).unwrap_or("ene"),
        u32::from(out.to) + 1,
    )
}

fn port(direction: Option<Direction>) -> Option<&'static str> {
    Some(match direction? {
        Direction::North => "n",
        Direction::South => "s",
        Direction::East => "e",
        Direction::West => "w",
        Direction::NorthEast => "ne",
        Direction::NorthWest => "nw",
        Direction::SouthEast => "se",
        Direction::SouthWest => "sw",
        Direction::Up => "nne",
        Direction::Down => "ssw",
        Direction::In => "ese",
        Direction::Out => "wnw",
    })
}
