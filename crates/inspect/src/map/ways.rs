//! The ways between rooms: connections, and the moves that entries make.

use std::collections::BTreeSet;

use pawprint_database::{Condact, WordKind};

use super::Direction;
use super::direction::Directions;
use super::moves::{Moved, Situation, moves};
use crate::Subject;

/// An entry that leads to one place from more rooms than this is not an exit of any of them.
const MOST_SOURCES: usize = 8;

/// What makes a move happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WayKind {
    /// The location's table of connections.
    Connection,
    /// An entry, by GOTO or by setting the location flag. It may have conditions.
    Entry,
}

/// One move from one room to another, or to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Way {
    pub from: u8,
    pub to: u8,
    pub kind: WayKind,
    pub direction: Option<Direction>,
    /// What the player types, as the vocabulary spells it. Empty if the game makes the move.
    pub words: String,
}

impl Way {
    /// A plain connection with no words.
    pub fn new(from: u8, to: u8, direction: Option<Direction>) -> Self {
        Self { from, to, kind: WayKind::Connection, direction, words: String::new() }
    }

    pub(super) fn step(&self) -> Option<(i32, i32)> {
        self.direction?.step()
    }
}

/// A move that can be made almost anywhere, such as to a death or a help page.
#[derive(Clone, Debug)]
pub(super) struct Jump {
    pub to: u8,
    pub words: String,
}

/// A way out of a room that an entry makes.
pub(crate) struct Move {
    pub from: u8,
    pub to: u8,
    /// Empty if the game makes the move.
    pub words: String,
    pub process: u8,
    pub entry: usize,
    /// What it tests besides the room and the words.
    pub conditions: Vec<Condact>,
    direction: Option<Direction>,
}

impl Subject {
    /// The ways out that entries make, in the order of the rules. Jumps are not among them.
    pub(crate) fn moves(&self) -> Vec<Move> {
        by_entries(self, &Directions::new(self.database())).0
    }
}

/// Ways in order of room, with one for each pair of rooms and direction; and jumps.
pub(super) fn find(subject: &Subject) -> (Vec<Way>, Vec<Jump>) {
    let database = subject.database();
    let directions = Directions::new(database);
    let mut ways = Vec::new();
    let exists = |room: u8| usize::from(room) < database.locations.len();
    let mut known = BTreeSet::new();
    for (from, location) in (0..=u8::MAX).zip(&database.locations) {
        // The interpreter takes the first connection that has the word.
        let mut words = BTreeSet::new();
        for exit in location.exits.iter().filter(|exit| words.insert(exit.word)) {
            let direction = directions.of_verb(exit.word);
            if exists(exit.to) && known.insert((from, exit.to, direction)) {
                let words = spelling(subject, WordKind::Verb, exit.word, direction.is_some());
                ways.push(Way { words, ..Way::new(from, exit.to, direction) });
            }
        }
    }
    let (moves, jumps) = by_entries(subject, &directions);
    for Move { from, to, direction, words, .. } in moves {
        if known.insert((from, to, direction)) {
            ways.push(Way { from, to, kind: WayKind::Entry, direction, words });
        }
    }
    ways.sort_by_key(|way| (way.from, way.direction.is_none(), way.direction));
    (ways, jumps)
}

fn by_entries(subject: &Subject, directions: &Directions) -> (Vec<Move>, Vec<Jump>) {
    let database = subject.database();
    let exists = |room: u8| usize::from(room) < database.locations.len();
    let (mut found, mut jumps, mut known) = (Vec::new(), Vec::<Jump>::new(), BTreeSet::new());
    for Moved { process, entry, situation, conditions } in moves(database) {
        let (direction, words) = command(subject, directions, &situation);
        let Some(&(_, first)) = situation.rooms.first() else { continue };
        if situation.rooms.len() > MOST_SOURCES {
            if situation.rooms.iter().all(|&(_, to)| to == first) {
                if exists(first) && !jumps.iter().any(|jump| jump.to == first) {
                    jumps.push(Jump { to: first, words });
                }
                continue;
            }
            // Arithmetic on the location in every room is a trick, unless it walks a grid.
            if direction.is_none() {
                continue;
            }
        }
        for &(from, to) in &situation.rooms {
            if from != to && exists(to) && known.insert((from, to, process, entry, words.clone())) {
                let (words, conditions) = (words.clone(), conditions.clone());
                found.push(Move { from, to, words, process, entry, conditions, direction });
            }
        }
    }
    (found, jumps)
}

/// The direction of an entry's sentence, and its words.
fn command(
    subject: &Subject,
    directions: &Directions,
    situation: &Situation,
) -> (Option<Direction>, String) {
    let Situation { verb, preposition, noun, .. } = *situation;
    let by_verb = verb.and_then(|verb| directions.of_verb(verb));
    let by_noun = noun.and_then(|noun| directions.of_noun(noun));
    let by_preposition = preposition.and_then(|number| directions.of_preposition(number));
    let is_going = verb.is_none_or(|verb| directions.is_going(verb));
    let direction = by_noun.or(by_preposition).filter(|_| is_going).or(by_verb);
    // A direction typed alone is both verb and noun.
    let verb = verb.filter(|&verb| by_noun.is_none() || Some(verb) != noun);
    let words = [
        (WordKind::Verb, verb, by_verb.is_some() && noun.or(preposition).is_none()),
        (WordKind::Preposition, preposition, true),
        (WordKind::Noun, noun, by_noun.is_some()),
    ];
    let spell =
        |(kind, number, brief): (_, Option<u8>, _)| Some(spelling(subject, kind, number?, brief));
    (direction, words.into_iter().filter_map(spell).collect::<Vec<_>>().join(" "))
}

/// A word's shortest spelling if it is to be `brief`, or else its first that is no abbreviation.
fn spelling(subject: &Subject, kind: WordKind, number: u8, brief: bool) -> String {
    let synonyms = subject.database().vocabulary.iter().filter(|word| {
        word.number == number
            && if kind == WordKind::Verb { word.acts_as_verb() } else { word.kind == kind }
    });
    let best = synonyms.min_by_key(|word| {
        let length = word.spelling.trim_ascii().len();
        if brief { length } else { usize::from(length < 3) }
    });
    best.map_or_else(|| subject.word_name(kind, number), |word| subject.charmap.word(word))
}
