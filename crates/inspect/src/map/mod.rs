//! A game's map: its rooms, the ways between them, and where each room lies on a grid.

mod direction;
mod dot;
mod layout;
mod link;
mod mentions;
mod moves;
mod puzzles;
mod route;
mod seen;
mod svg;
mod trizbort;
mod ways;

use std::collections::BTreeSet;

pub use direction::Direction;
pub use layout::{Cell, Layout};
pub use puzzles::{Deed, Puzzles};
pub use seen::SeenRoom;
pub(crate) use ways::Move;
pub use ways::{Way, WayKind};

use crate::Subject;
use ways::Jump;

/// The width, in cells, that even a small map has for its legend and the rooms set aside.
const FEWEST_COLUMNS: u16 = 5;

/// The map of a whole game. To draw a part of one, give some of its ways to [`Layout::new`].
#[derive(Clone, Debug)]
pub struct Map {
    title: String,
    rooms: Vec<Room>,
    ways: Vec<Way>,
    jumps: Vec<Jump>,
    start: Option<u8>,
    layout: Layout,
}

#[derive(Clone, Debug)]
struct Room {
    title: String,
    description: String,
    /// The names of the objects that start here.
    objects: Vec<String>,
    /// The name of the container whose inside this is.
    container: Option<String>,
    /// More small print for its box.
    remarks: Vec<String>,
}

impl Map {
    pub fn new(subject: &Subject) -> Self {
        let database = subject.database();
        let (ways, jumps) = ways::find(subject);
        let names = subject.room_names();
        let objects = || (0..=u8::MAX).zip(&database.objects);
        let room = |(id, location): (u8, &pawprint_database::Location)| Room {
            title: names[usize::from(id)].clone(),
            description: subject.line(&location.text),
            objects: (objects().filter(|(_, object)| object.start == id))
                .map(|(number, _)| subject.object_name(number))
                .collect(),
            container: (database.objects.get(usize::from(id)))
                .filter(|object| object.container)
                .map(|_| subject.object_name(id)),
            remarks: Vec::new(),
        };
        let rooms: Vec<Room> = (0..=u8::MAX).zip(&database.locations).map(room).collect();
        let live = subject
            .game
            .state
            .as_ref()
            .map(|state| state.flags[usize::from(pawprint_database::flag::LOCATION)]);
        let live = live.filter(|&room| ways.iter().any(|way| way.from == room));
        let start = first_room(&ways).or(live);
        let layout = Layout::new(places(&ways, start), &ways);
        Self { title: subject.title.clone(), rooms, ways, jumps, start, layout }
    }

    /// Every way between rooms, in order of the room it leaves. Moves that can be made almost
    /// anywhere are not among them.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// The first room after any title pages, if it can be told.
    pub fn start(&self) -> Option<u8> {
        self.start
    }

    /// Where the rooms lie. Title pages, close-ups and the insides of containers have no cell.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// A room's title without its "You are in". Empty if it has no text.
    pub fn room_title(&self, room: u8) -> &str {
        self.rooms.get(usize::from(room)).map_or("", |room| &room.title)
    }

    fn numbered_rooms(&self) -> impl Iterator<Item = (u8, &Room)> {
        (0..=u8::MAX).zip(&self.rooms)
    }

    /// The rooms that have no cell, less those that are blank and unused.
    fn aside(&self) -> Vec<u8> {
        let is_used = |id| {
            self.ways.iter().any(|way| way.from == id || way.to == id)
                || self.jumps.iter().any(|jump| jump.to == id)
        };
        let is_shown = |&(id, room): &(u8, &Room)| {
            self.layout.cell(id).is_none()
                && (!room.description.is_empty() || room.container.is_some() || is_used(id))
        };
        self.numbered_rooms().filter(is_shown).map(|(id, _)| id).collect()
    }

    /// The layout's cells, then the rooms set aside in rows below it.
    fn cells_with_aside(&self) -> impl Iterator<Item = (u8, Cell)> {
        let (columns, top) = (self.layout.columns().max(FEWEST_COLUMNS), self.layout.rows() + 1);
        let below = move |(n, id)| (id, Cell { column: n % columns, row: top + n / columns });
        self.layout.cells().chain((0..).zip(self.aside()).map(below))
    }
}

fn is_walk(way: &Way) -> bool {
    way.kind == WayKind::Connection || way.direction.is_some()
}

/// The room nearest to location 0, where play begins, that the player can walk out of.
fn first_room(ways: &[Way]) -> Option<u8> {
    let (mut reached, mut next) = (vec![0], 0);
    while let Some(&room) = reached.get(next) {
        for way in ways.iter().filter(|way| way.from == room) {
            if is_walk(way) {
                return Some(room);
            }
            if !reached.contains(&way.to) {
                reached.push(way.to);
            }
        }
        // Title pages pass by themselves, so a room that waits for a command is past them.
        let mut exits = ways.iter().filter(|way| way.from == room).peekable();
        if room != 0 && exits.peek().is_some() && exits.all(|way| !way.words.is_empty()) {
            return Some(room);
        }
        next += 1;
    }
    None
}

/// The rooms that belong on the grid: those that can be walked to or from, and those on the way
/// from one of these to another.
fn places(ways: &[Way], start: Option<u8>) -> BTreeSet<u8> {
    let walked: BTreeSet<u8> = ways
        .iter()
        .filter(|way| is_walk(way))
        .flat_map(|way| [way.from, way.to])
        .chain(start)
        .collect();
    let mut places: BTreeSet<u8> =
        ways.iter().flat_map(|way| [way.from, way.to]).chain(start).collect();
    loop {
        let (mut sources, mut targets) = (vec![Vec::new(); 256], vec![Vec::new(); 256]);
        for way in ways.iter().filter(|way| places.contains(&way.from) && places.contains(&way.to))
        {
            sources[usize::from(way.to)].push(way.from);
            targets[usize::from(way.from)].push(way.to);
        }
        let leads_on = |room: usize| {
            sources[room].iter().any(|from| targets[room].iter().any(|to| to != from))
        };
        let before = places.len();
        places.retain(|&room| walked.contains(&room) || leads_on(room.into()));
        if places.len() == before {
            return places;
        }
    }
}

/// Text for an XML element or attribute. XML cannot hold control codes in any form.
fn xml(text: &str) -> String {
    quick_xml::escape::escape(text.replace(char::is_control, " ")).into_owned()
}
