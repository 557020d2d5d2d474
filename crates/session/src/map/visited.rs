//! The rooms that the player has been in, and the moves made between them.
//!
//! These types are stored in saves, so their fields' names must never change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pawprint_database::{CARRIED, Glance, State, WORN, flag};
use pawprint_driver::Driver;
use pawprint_inspect::Subject;
use serde::{Deserialize, Serialize};

use super::PlayerMap;
use crate::completion::SeenWords;
use crate::game::subject_of;

/// In a maze several ways lead to one room, but there is no end to the ways of wording them.
const MAX_COMMANDS_PER_PAIR: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Visited {
    /// By database fingerprint, since each part of a game numbers its rooms afresh.
    parts: BTreeMap<u32, Arc<Part>>,
    here: Option<Here>,
    #[serde(skip_serializing_if = "SeenWords::is_empty")]
    pub words: SeenWords,
    /// The first line typed since then.
    #[serde(skip)]
    command: Option<String>,
}

/// Undo keeps one for each turn, so they share all that they can.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Part {
    /// In the order of discovery.
    pub rooms: Vec<Arc<Room>>,
    pub moves: Arc<Vec<Move>>,
    /// Where each object was last seen.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: BTreeMap<u8, u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Room {
    pub location: u8,
    /// Whether it has been seen in the light. If not, its name is still a secret.
    pub seen: bool,
    /// The names of the directions that its text has spoken of.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub mentions: BTreeSet<String>,
    /// The hashes of the sentences printed on coming here.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub usual: BTreeSet<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Move {
    pub from: u8,
    pub to: u8,
    /// Empty if the game moved the player.
    pub command: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
struct Here {
    part: u32,
    location: u8,
    turns: u16,
}

impl Visited {
    /// Call with each line that the game is given.
    pub fn command(&mut self, line: &str) {
        let words = || line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        self.command.get_or_insert_with(words);
    }

    /// Call whenever the game asks for a command. Title pages ask for none, and so stay off the map.
    /// `text` is what it has printed since it last asked.
    pub fn arrive(&mut self, game: &Driver, text: &str) {
        let (Some(part), Some(state)) = (Glance::find(game.machine().banks()), game.state()) else {
            return;
        };
        let part = part.fingerprint();
        let has_moved =
            self.here.is_none_or(|it| (it.part, it.location) != (part, state.location()));
        let entry = has_moved.then(|| self.command.clone().unwrap_or_default());
        self.arrive_in(part, &state);
        if let Some(known) = self.parts.get_mut(&part) {
            // Changed only if need be, since undo shares it between turns.
            let mut seen = Part::clone(known);
            seen.see(game, &state, text, entry.as_deref());
            if seen != **known {
                *known = Arc::new(seen);
            }
        }
    }

    /// The location at the latest prompt.
    pub fn here(&self) -> Option<u8> {
        Some(self.here?.location)
    }

    /// Whether a text, printed as the game came to where it is, has nothing new to the player.
    pub fn is_usual(&self, game: &Driver, text: &str) -> bool {
        self.part().zip(game.state()).is_some_and(|(part, state)| part.is_usual(game, &state, text))
    }

    pub fn arrive_in(&mut self, part: u32, state: &State) {
        let here = Here { part, location: state.location(), turns: turns(state) };
        let (before, command) = (self.here.replace(here), self.command.take().unwrap_or_default());
        let known = self.parts.entry(part).or_default();

        let room = Room { location: here.location, seen: is_lit(state), ..Room::default() };
        match known.rooms.iter().position(|known| known.location == room.location) {
            None => Arc::make_mut(known).rooms.push(Arc::new(room)),
            Some(index) if room.seen && !known.rooms[index].seen => {
                Arc::make_mut(&mut Arc::make_mut(known).rooms[index]).seen = true;
            }
            Some(_) => {}
        }

        // After a LOAD, a new game or several commands on one line, no one move led here.
        let is_one_step = |before: &Here| {
            before.part == part
                && before.location != here.location
                && here.turns.wrapping_sub(before.turns) <= 1
        };
        let Some(before) = before.filter(is_one_step) else { return };
        let made = Move { from: before.location, to: here.location, command };
        let alike = known.moves.iter().filter(|old| (old.from, old.to) == (made.from, made.to));
        if alike.count() < MAX_COMMANDS_PER_PAIR && !known.moves.contains(&made) {
            Arc::make_mut(&mut Arc::make_mut(known).moves).push(made);
        }
    }

    /// The game's count of turns at its latest prompt, and the rooms seen in all its parts.
    pub fn extent(&self) -> (u16, usize) {
        let rooms = self.parts.values().map(|part| part.rooms.len());
        (self.here.map_or(0, |here| here.turns), rooms.sum())
    }

    pub fn has_part(&self, part: u32) -> bool {
        self.parts.contains_key(&part)
    }

    /// Hands a part's map to a new build of it.
    pub fn rename_part(&mut self, old: u32, new: u32) {
        if let Some(part) = self.parts.remove(&old) {
            self.parts.insert(new, part);
        }
        self.here = None;
    }

    /// Whether the player has been in this room of the part being played.
    pub fn contains(&self, location: u8) -> bool {
        self.room(location).is_some()
    }

    /// A room's name on the map, if the player has seen it in the light.
    pub fn name_of(&self, location: u8, subject: &Subject) -> Option<String> {
        self.room(location).filter(|room| room.seen)?;
        subject.room_names().into_iter().nth(location.into()).filter(|name| !name.is_empty())
    }

    /// Whether the player holds this object, or knows where it was left.
    pub fn has_seen(&self, object: u8) -> bool {
        self.part().is_some_and(|part| part.objects.contains_key(&object))
    }

    fn part(&self) -> Option<&Arc<Part>> {
        self.parts.get(&self.here?.part)
    }

    fn room(&self, location: u8) -> Option<&Arc<Room>> {
        self.part()?.rooms.iter().find(|room| room.location == location)
    }

    /// The map of the part being played, which is empty if no PAW game is.
    pub fn map(&self, game: &Driver) -> PlayerMap {
        let part = Glance::find(game.machine().banks()).map(|game| game.fingerprint());
        let map = part.zip(subject_of(game).ok()).and_then(|(part, it)| self.map_of(part, &it));
        map.unwrap_or_default()
    }

    pub(super) fn map_of(&self, part: u32, subject: &Subject) -> Option<PlayerMap> {
        let here = self.here.filter(|here| here.part == part).map(|here| here.location);
        Some(PlayerMap::new(self.parts.get(&part)?, here, subject))
    }
}

/// Object 0 is the source of light.
pub(super) fn is_lit(state: &State) -> bool {
    state.flags[usize::from(flag::DARK)] == 0
        || [state.location(), CARRIED, WORN].contains(&state.objects[0])
}

pub(crate) fn turns(state: &State) -> u16 {
    u16::from_le_bytes([flag::TURNS_LOW, flag::TURNS_HIGH].map(|n| state.flags[usize::from(n)]))
}
