//! Finds a room that the player names, and the known moves that lead there.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use pawprint_inspect::Way;

use super::{PlayerMap, number};

/// A move that names no direction may do more than move, so a longer walk is taken before it.
const COST_OF_OTHER_MOVES: usize = 50;

/// Whether a room, given with its name, is the one meant.
type Test<'a> = &'a dyn Fn(u8, &str) -> bool;

impl PlayerMap {
    /// The room with this number or, failing that, this name or a name with this in it.
    pub(crate) fn find(&self, wanted: &str) -> Result<u8> {
        let fold = |text: &str| deunicode::deunicode(text).to_lowercase();
        let folded = fold(wanted);
        let tests: [Test; 3] = [
            &|room, _| wanted.parse() == Ok(number(room)),
            &|_, title| title == folded,
            &|_, title| title.contains(folded.strip_prefix("the ").unwrap_or(&folded)),
        ];
        for test in tests {
            let fits = |&room: &u8| test(room, &fold(&self.rooms[usize::from(room)].name));
            match self.indices().filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [room] => return Ok(room),
                ref rooms => {
                    let names: Vec<_> = rooms.iter().map(|&room| self.name(room)).collect();
                    bail!("give the number of one of these: {}", names.join("; "));
                }
            }
        }
        bail!("no room on the map is called \"{wanted}\"; /map shows them")
    }

    /// The shortest way from the player's room, by moves that the player has made.
    pub(crate) fn route(&self, to: u8) -> Option<Vec<&Way>> {
        let mut queue = BTreeSet::from([(0, self.here?, None)]);
        let mut reached_by: BTreeMap<u8, Option<usize>> = BTreeMap::new();
        while let Some((cost, room, by)) = queue.pop_first() {
            if reached_by.contains_key(&room) {
                continue;
            }
            reached_by.insert(room, by);
            for (index, way) in self.ways.iter().enumerate() {
                if way.from == room && !way.words.is_empty() {
                    let step = if way.direction.is_some() { 1 } else { COST_OF_OTHER_MOVES };
                    queue.insert((cost + step, way.to, Some(index)));
                }
            }
        }
        let way_to = |room| reached_by[&room].map(|index| &self.ways[index]);
        reached_by.get(&to)?;
        let mut route: Vec<_> = std::iter::successors(way_to(to), |way| way_to(way.from)).collect();
        route.reverse();
        Some(route)
    }
}
