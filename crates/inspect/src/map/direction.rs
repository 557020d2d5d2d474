//! Which words name directions. Games number them as they please, so only the spelling can say.

use pawprint_database::{Database, Language, Word, WordKind};

/// A way that a player can ask to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
    NorthEast,
    NorthWest,
    SouthEast,
    SouthWest,
    Up,
    Down,
    In,
    Out,
}

use Direction::*;

/// Spellings in both languages. The first row to match any synonym wins: `NORTHEAST` is cut to
/// `NORTH`, and a game without stairs may let `ARRIBA` mean north.
const SPELLINGS: [(Direction, &str); 12] = [
    (NorthEast, "NE NORES NORDE"),
    (NorthWest, "NW NOROE"),
    (SouthEast, "SE SURES SUDES"),
    (SouthWest, "SW SUROE SUDOE"),
    (North, "N NORTH NORTE"),
    (South, "S SOUTH SUR"),
    (East, "E EAST ESTE"),
    (West, "W WEST OESTE"),
    (Up, "U UP ASCEN ARRIB SUBIR SUBE SUBO"),
    (Down, "D DOWN DESCE ABAJO BAJAR BAJA BAJO"),
    (In, "IN ENTER INSID ENTRA ENTRO DENTR"),
    (Out, "OUT EXIT LEAVE OUTSI SALIR SALGO SAL FUERA"),
];
/// In English these are other words.
const SPANISH_SPELLINGS: [(Direction, &str); 3] =
    [(NorthWest, "NO"), (SouthWest, "SO"), (West, "O")];
const GOING: [&[u8; 5]; 8] =
    [b"GO   ", b"WALK ", b"RUN  ", b"CLIMB", b"SWIM ", b"IR   ", b"VE   ", b"VOY  "];
/// The interpreter takes the words below this number for movements.
const FIRST_OTHER_VERB: u8 = 14;

impl Direction {
    /// Which way a command asks to go, given those of its words that the game knows.
    pub fn of_command(database: &Database, words: &[&Word]) -> Option<Self> {
        let directions = Directions::new(database);
        // PUT COIN IN SLOT may move the player, but not inwards.
        let verb = words.iter().find(|word| word.acts_as_verb());
        if verb.is_some_and(|verb| !directions.is_going(verb.number)) {
            return None;
        }
        words.iter().find_map(|word| match word.kind {
            WordKind::Verb => directions.of_verb(word.number),
            WordKind::Noun => directions.of_noun(word.number),
            WordKind::Preposition => directions.of_preposition(word.number),
            _ => None,
        })
    }

    pub fn opposite(self) -> Self {
        match self {
            North => South,
            South => North,
            East => West,
            West => East,
            NorthEast => SouthWest,
            NorthWest => SouthEast,
            SouthEast => NorthWest,
            SouthWest => NorthEast,
            Up => Down,
            Down => Up,
            In => Out,
            Out => In,
        }
    }

    /// Columns east and rows south, for a point of the compass.
    pub fn step(self) -> Option<(i32, i32)> {
        match self {
            North => Some((0, -1)),
            South => Some((0, 1)),
            East => Some((1, 0)),
            West => Some((-1, 0)),
            NorthEast => Some((1, -1)),
            NorthWest => Some((-1, -1)),
            SouthEast => Some((1, 1)),
            SouthWest => Some((-1, 1)),
            Up | Down | In | Out => None,
        }
    }
}

/// The direction, if any, that each word number names as each part of speech.
pub(super) struct Directions {
    verbs: [Option<Direction>; 256],
    nouns: [Option<Direction>; 256],
    prepositions: [Option<Direction>; 256],
    /// The verbs that leave it to another word to say which way.
    going: [bool; 256],
}

impl Directions {
    pub fn new(database: &Database) -> Self {
        let is_spanish = database.language == Language::Spanish
            || database.vocabulary.iter().any(|word| &word.spelling == b"OESTE");
        let mut is_exit = [false; 256];
        for exit in database.locations.iter().flat_map(|location| &location.exits) {
            is_exit[usize::from(exit.word)] = true;
        }
        let mut directions = Self {
            verbs: [None; 256],
            nouns: [None; 256],
            prepositions: [None; 256],
            going: [false; 256],
        };
        let spanish = SPANISH_SPELLINGS.iter().filter(|_| is_spanish);
        let known: Vec<(Direction, &str)> = (SPELLINGS.iter().chain(spanish))
            .flat_map(|&(direction, all)| all.split(' ').map(move |one| (direction, one)))
            .collect();
        for word in &database.vocabulary {
            let number = usize::from(word.number);
            let spelling = word.spelling.trim_ascii();
            directions.going[number] |= word.acts_as_verb() && GOING.contains(&&word.spelling);
            let is_spelt = |it: &&(Direction, &str)| it.1.as_bytes().eq_ignore_ascii_case(spelling);
            let Some(&(direction, _)) = known.iter().find(is_spelt) else { continue };
            // Among the other verbs, D may be DROP and N may be NO.
            let is_movement = word.number < FIRST_OTHER_VERB || is_exit[number];
            let is_doubtful = spelling.len() == 1 || spelling == b"NO";
            if is_doubtful && !is_movement {
                continue;
            }
            let row = |direction: &Direction| SPELLINGS.iter().position(|row| row.0 == *direction);
            let offer = |slot: &mut Option<Direction>| {
                *slot = slot.iter().copied().chain([direction]).min_by_key(row);
            };
            if word.acts_as_verb() {
                offer(&mut directions.verbs[number]);
            }
            if word.kind == WordKind::Noun {
                offer(&mut directions.nouns[number]);
            }
            if word.kind == WordKind::Preposition {
                offer(&mut directions.prepositions[number]);
            }
        }
        // ENTER is often a synonym of GO, which is no direction.
        for (number, is_exit) in is_exit.into_iter().enumerate().skip(FIRST_OTHER_VERB.into()) {
            directions.verbs[number].take_if(|_| directions.going[number] && !is_exit);
        }
        directions
    }

    pub fn of_verb(&self, number: u8) -> Option<Direction> {
        self.verbs[usize::from(number)]
    }

    pub fn is_going(&self, verb: u8) -> bool {
        self.going[usize::from(verb)] || self.of_verb(verb).is_some()
    }

    pub fn of_preposition(&self, number: u8) -> Option<Direction> {
        self.prepositions[usize::from(number)]
    }

    pub fn of_noun(&self, number: u8) -> Option<Direction> {
        self.nouns[usize::from(number)]
    }
}
