//! The ways between rooms: the connections, and the commands that were seen to move the player.

use std::collections::VecDeque;

use crate::model::FIRST_VERB;
use crate::rules::Command;

pub(super) const FAR: u8 = u8::MAX;
/// More than one command is kept for a pair of rooms, as the first may have worked by luck.
const COMMANDS_A_WAY: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: u8,
    pub to: u8,
    pub command: Command,
}

pub(super) struct RoomGraph {
    ways: Vec<Vec<Way>>,
    /// By destination, then by origin.
    distances: Vec<[u8; 256]>,
}

impl RoomGraph {
    pub fn new(ways: impl IntoIterator<Item = Way>) -> Self {
        let mut rooms = Self { ways: vec![Vec::new(); 256], distances: vec![[FAR; 256]; 256] };
        rooms.learn(ways);
        rooms
    }

    pub fn ways(&self, from: u8) -> &[Way] {
        &self.ways[usize::from(from)]
    }

    pub fn distance(&self, from: u8, to: u8) -> u8 {
        if from == to { 0 } else { self.distances[usize::from(to)][usize::from(from)] }
    }

    pub fn lacks(&self, way: &Way) -> bool {
        let mut known = self.ways(way.from).iter().filter(|known| known.to == way.to);
        // A known command with more words added is no other way, and the words may do harm.
        let is_like = |known: &Way| match (known.command, way.command) {
            (Command::Say { sentence: a, speech: None }, Command::Say { sentence: b, .. }) => {
                a.verb == b.verb && (a.noun == b.noun || a.verb < FIRST_VERB)
            }
            (a, b) => a == b,
        };
        known.clone().count() < COMMANDS_A_WAY && !known.any(is_like)
    }

    pub fn learn(&mut self, ways: impl IntoIterator<Item = Way>) {
        let mut shorter = false;
        for way in ways {
            if self.lacks(&way) {
                shorter |= self.distance(way.from, way.to) > 1;
                self.ways[usize::from(way.from)].push(way);
            }
        }
        if shorter {
            self.measure();
        }
    }

    fn measure(&mut self) {
        for from in 0..=255 {
            let mut seen = [false; 256];
            let mut waiting = VecDeque::from([(from, 1u8)]);
            while let Some((room, distance)) = waiting.pop_front() {
                for way in &self.ways[usize::from(room)] {
                    let to = usize::from(way.to);
                    if !std::mem::replace(&mut seen[to], true) {
                        self.distances[to][usize::from(from)] = distance;
                        waiting.push_back((way.to, distance.saturating_add(1)));
                    }
                }
            }
        }
    }
}
