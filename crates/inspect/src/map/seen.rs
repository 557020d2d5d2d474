//! A map made of what a player has seen, and not of a database.

use super::{Layout, Map, Room, Way};

/// A room as a player knows it.
#[derive(Clone, Debug, Default)]
pub struct SeenRoom {
    pub title: String,
    pub objects: Vec<String>,
    /// Short lines for its box.
    pub notes: Vec<String>,
}

impl Map {
    /// `ways` join indices of `rooms`. The map numbers them from 1, and the first is the start.
    pub fn of_rooms(title: &str, rooms: impl IntoIterator<Item = SeenRoom>, ways: &[Way]) -> Self {
        let room = |SeenRoom { title, objects, notes }| Room {
            title,
            description: notes.join(", "),
            remarks: [notes, objects.clone()].concat(),
            objects,
            container: None,
        };
        let numbered =
            [SeenRoom::default()].into_iter().chain(rooms).take(usize::from(u8::MAX) + 1);
        let rooms: Vec<Room> = numbered.map(room).collect();
        let renumber = |way: &Way| {
            let words = way.direction.map_or(way.words.clone(), |it| it.abbreviation().into());
            Some(Way { from: way.from.checked_add(1)?, to: way.to.checked_add(1)?, words, ..*way })
        };
        let ways: Vec<Way> = ways.iter().filter_map(renumber).collect();
        let layout = Layout::new((0..=u8::MAX).take(rooms.len()).skip(1), &ways);
        Self { title: title.into(), rooms, ways, jumps: Vec::new(), start: Some(1), layout }
    }
}
