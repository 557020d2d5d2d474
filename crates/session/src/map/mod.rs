//! The map so far, in words or in boxes. Rooms are numbered in the order of their discovery, so
//! that neither numbers nor gaps say anything of those still to be found.

mod boxes;
#[cfg(test)]
mod tests;
mod visited;

use pawprint_database::State;
use pawprint_inspect::{Direction, Map, Subject, Way};

use visited::Part;
pub(crate) use visited::{Visited, turns};

const NOTHING_YET: &str = "There is no map yet.\n";
/// The interpreter reads no more of a word than this.
const WORD_LENGTH: usize = 5;

#[derive(Debug, Default)]
pub struct PlayerMap {
    /// By room. Rooms are indices into this, and not the game's locations.
    titles: Vec<String>,
    ways: Vec<Way>,
    here: Option<u8>,
}

impl PlayerMap {
    fn new(part: &Part, here: Option<u8>, subject: &Subject) -> Self {
        let map = Map::new(subject);
        let rooms = || (0..=u8::MAX).zip(&part.rooms);
        let index = |location| Some(rooms().find(|(_, room)| room.location == location)?.0);
        let titles = rooms().map(|(_, room)| title(&map, room.location, room.seen));
        let mut ways: Vec<Way> = Vec::new();
        for made in &part.moves {
            let (Some(from), Some(to)) = (index(made.from), index(made.to)) else { continue };
            let mut way = Way::new(from, to, direction(&made.command, subject));
            let key = |way: &Way| (way.from, way.to, way.direction);
            if !ways.iter().any(|known| key(known) == key(&way)) {
                way.words = made.command.replace(char::is_control, " ");
                ways.push(way);
            }
        }
        ways.sort_by_key(|way| (way.from, way.direction.is_none(), way.direction));
        Self { titles: titles.collect(), ways, here: here.and_then(index) }
    }

    /// For screen readers: a line for each room, the player's first, with the ways taken from it.
    pub fn words(&self) -> String {
        if self.titles.is_empty() {
            return NOTHING_YET.into();
        }
        let others = self.rooms().filter(|&room| Some(room) != self.here);
        let line = |room| {
            let opening = if Some(room) == self.here { "You are in room" } else { "Room" };
            let ways: Vec<String> = (self.ways.iter().filter(|way| way.from == room))
                .map(|way| format!("{} to room {}", how(way), self.name(way.to)))
                .collect();
            match ways.join("; ").as_str() {
                "" => format!("{opening} {}.\n", self.name(room)),
                ways => format!("{opening} {}. Ways taken: {ways}.\n", self.name(room)),
            }
        };
        self.here.into_iter().chain(others).map(line).collect()
    }

    /// Boxes joined by lines, in at most `width` columns, then the ways that no line shows.
    pub fn boxes(&self, width: usize) -> String {
        if self.titles.is_empty() { NOTHING_YET.into() } else { boxes::draw(self, width) }
    }

    /// For a drawing of another kind: each room's title, the ways, and the player's room.
    pub fn into_parts(self) -> (Vec<String>, Vec<Way>, Option<u8>) {
        (self.titles, self.ways, self.here)
    }

    fn rooms(&self) -> impl Iterator<Item = u8> + use<> {
        (0..=u8::MAX).take(self.titles.len())
    }

    fn name(&self, room: u8) -> String {
        format!("{}, {}", number(room), self.titles[usize::from(room)].trim_end_matches('…'))
    }
}

/// What the player may call the present room.
pub(crate) fn room_name(subject: &Subject, state: &State) -> String {
    title(&Map::new(subject), state.location(), visited::is_lit(state))
}

fn title(map: &Map, location: u8, is_seen: bool) -> String {
    match map.room_title(location) {
        _ if !is_seen => "Darkness".into(),
        "" => "Somewhere".into(),
        title => title.into(),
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
        Some(direction) => format!("{direction:?}").to_lowercase(),
        None if way.words.is_empty() => "no command".into(),
        None => format!("\"{}\"", way.words),
    }
}
