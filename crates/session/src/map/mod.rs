//! The map so far, in words or in boxes. Rooms are numbered in the order of their discovery, so
//! that neither numbers nor gaps say anything of those still to be found.

mod boxes;
mod routes;
mod sights;
#[cfg(test)]
mod tests;
mod visited;

use pawprint_database::State;
use pawprint_inspect::{Direction, Map, SeenRoom, Subject, Way};

use visited::{Part, Room};
pub(crate) use visited::{Visited, turns};

const NOTHING_YET: &str = "There is no map yet.\n";
/// The interpreter reads no more of a word than this.
const WORD_LENGTH: usize = 5;

/// The rooms seen so far, and the moves made between them. A room is an index, not a location.
#[derive(Debug, Default)]
pub struct PlayerMap {
    rooms: Vec<MapRoom>,
    ways: Vec<Way>,
    here: Option<u8>,
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MapRoom {
    pub name: String,
    /// The ways out that its text mentions and the player has yet to take.
    pub untaken: Vec<Direction>,
    /// The names of the objects last seen in it.
    pub objects: Vec<String>,
    pub(crate) location: u8,
}

impl PlayerMap {
    fn new(part: &Part, here: Option<u8>, subject: &Subject) -> Self {
        let rooms = || (0..=u8::MAX).zip(part.rooms.iter().map(AsRef::<Room>::as_ref));
        let index = |location| Some(rooms().find(|(_, room)| room.location == location)?.0);
        let mut ways: Vec<Way> = Vec::new();
        for made in part.moves.iter() {
            let (Some(from), Some(to)) = (index(made.from), index(made.to)) else { continue };
            let mut way = Way::new(from, to, direction(&made.command, subject));
            let key = |way: &Way| (way.from, way.to, way.direction);
            if !ways.iter().any(|known| key(known) == key(&way)) {
                way.words = made.command.replace(char::is_control, " ");
                ways.push(way);
            }
        }
        ways.sort_by_key(|way| (way.from, way.direction.is_none(), way.direction));

        let (whole, names) = (Map::new(subject), subject.room_names());
        let room = |(index, room): (u8, &Room)| {
            let exits = whole.ways().iter().filter(|way| way.from == room.location);
            let mut untaken: Vec<_> = exits.filter_map(|way| way.direction).collect();
            untaken.dedup();
            untaken.retain(|&it| {
                room.mentions.contains(&it.name())
                    && !ways.iter().any(|way| (way.from, way.direction) == (index, Some(it)))
            });
            let objects = part.objects.iter().filter(|(_, at)| **at == room.location);
            let objects = objects.map(|(&object, _)| subject.object_name(object));
            let objects = objects.filter(|name| !name.is_empty()).collect();
            let name = title(&names, room.location, room.seen);
            MapRoom { name, untaken, objects, location: room.location }
        };
        Self { rooms: rooms().map(room).collect(), ways, here: here.and_then(index) }
    }

    /// In the order of their discovery.
    pub fn rooms(&self) -> &[MapRoom] {
        &self.rooms
    }

    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    pub fn here(&self) -> Option<u8> {
        self.here
    }

    /// For screen readers: a line for each room, the player's first, with what is known of it.
    pub fn words(&self) -> String {
        if self.rooms.is_empty() {
            return NOTHING_YET.into();
        }
        let others = self.indices().filter(|&room| Some(room) != self.here);
        let line = |room| {
            let opening = if Some(room) == self.here { "You are in room" } else { "Room" };
            let ways: Vec<String> = (self.ways.iter().filter(|way| way.from == room))
                .map(|way| format!("{} to room {}", how(way), self.name(way.to)))
                .collect();
            let taken = (!ways.is_empty()).then(|| format!("Ways taken: {}.", ways.join("; ")));
            let first = format!("{opening} {}.", self.name(room));
            let rest = taken.into_iter().chain(self.rooms[usize::from(room)].remarks());
            rest.fold(first, |line, more| line + " " + &more) + "\n"
        };
        self.here.into_iter().chain(others).map(line).collect()
    }

    /// Boxes joined by lines, in at most `width` columns, then what no box or line shows.
    pub fn boxes(&self, width: usize) -> String {
        if self.rooms.is_empty() {
            return NOTHING_YET.into();
        }
        let remarks = self.indices().zip(&self.rooms).filter_map(|(index, room)| {
            let remarks = room.remarks().reduce(|all, more| all + " " + &more)?;
            Some(format!("{}: {remarks}\n", number(index)))
        });
        boxes::draw(self, width) + &remarks.collect::<String>()
    }

    /// As a map that can be written to a file. It has nothing that the player has not seen, and
    /// numbers its rooms from 1.
    pub(crate) fn to_map(&self, title: &str) -> Map {
        let room = |room: &MapRoom| {
            let untaken = room.untaken.iter().map(|way| format!("{} → ?", way.name()));
            SeenRoom {
                title: room.name.clone(),
                objects: room.objects.clone(),
                notes: untaken.collect(),
            }
        };
        Map::of_rooms(title, self.rooms.iter().map(room), &self.ways)
    }

    fn indices(&self) -> impl Iterator<Item = u8> + use<> {
        (0..=u8::MAX).take(self.rooms.len())
    }

    fn name(&self, room: u8) -> String {
        format!("{}, {}", number(room), self.rooms[usize::from(room)].name.trim_end_matches('…'))
    }
}

impl MapRoom {
    /// Its ways not taken, and its objects, as sentences.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let untaken: Vec<_> = self.untaken.iter().map(|way| way.name()).collect();
        let lists =
            [("Not yet taken", untaken.join(", ")), ("Last seen here", self.objects.join(", "))];
        lists
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(what, list)| format!("{what}: {list}."))
    }
}

/// What the player may call the present room, given the `names` of all.
pub(crate) fn room_name(names: &[String], state: &State) -> String {
    title(names, state.location(), visited::is_lit(state))
}

fn title(names: &[String], location: u8, is_seen: bool) -> String {
    match names.get(usize::from(location)).filter(|name| !name.is_empty()) {
        _ if !is_seen => "Darkness".into(),
        Some(name) => name.clone(),
        None => "Somewhere".into(),
    }
}

fn number(room: u8) -> usize {
    usize::from(room) + 1
}

fn direction(command: &str, subject: &Subject) -> Option<Direction> {
    let database = subject.database();
    let known = |typed: &str| {
        let typed: String = typed.to_uppercase().chars().take(WORD_LENGTH).collect();
        let mut words = database.vocabulary.iter();
        words.find(|word| subject.charmap.word(word).to_uppercase() == typed)
    };
    let words: Vec<_> = command.split(|c: char| !c.is_alphanumeric()).filter_map(known).collect();
    Direction::of_command(database, &words)
}

fn how(way: &Way) -> String {
    match way.direction {
        Some(direction) => direction.name(),
        None if way.words.is_empty() => "no command".into(),
        None => format!("\"{}\"", way.words),
    }
}
