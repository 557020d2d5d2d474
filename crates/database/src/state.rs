//! A game in progress: what SAVE writes.

use pawprint_media::{Header, Tape};

use crate::{CARRIED, Database, HERE, NO_WORD, flag};

/// The flags, where each object is, and which pictures have been shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub flags: [u8; 256],
    /// Each object's place, then 255, then rubbish.
    pub objects: [u8; 256],
    /// A bit for each location, from the top of the first byte.
    pub unseen_pictures: [u8; 32],
}

impl State {
    /// Its length in memory and on tape.
    pub const SIZE: usize = 544;

    /// What the interpreter sets up for a new game, before any process has run.
    pub fn at_start(database: &Database) -> Self {
        let mut objects = [HERE; 256];
        objects.iter_mut().zip(&database.objects).for_each(|(place, object)| *place = object.start);
        let carried = objects.iter().filter(|&&place| place == CARRIED).count();
        let mut flags = [0; 256];
        for (flag, value) in [
            (flag::CARRIED_COUNT, carried as u8),
            (flag::MAX_CARRIED, 4),
            (flag::PRONOUN_NOUN, NO_WORD),
            (flag::PRONOUN_ADJECTIVE, NO_WORD),
            (flag::STRENGTH, 10),
        ] {
            flags[usize::from(flag)] = value;
        }
        Self { flags, objects, unseen_pictures: [0xFF; 32] }
    }

    /// `None` unless there are [`SIZE`](Self::SIZE) bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&flags, rest) = bytes.split_first_chunk()?;
        let (&objects, rest) = rest.split_first_chunk()?;
        Some(Self { flags, objects, unseen_pictures: rest.try_into().ok()? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.flags[..], &self.objects, &self.unseen_pictures].concat()
    }

    /// The saved positions on a tape, with their names. Early interpreters save no name.
    pub fn all_on_tape(tape: &Tape) -> Vec<(String, Self)> {
        let mut header = None;
        let position = |block: &[u8]| {
            let header = std::mem::replace(&mut header, Header::parse(block));
            let [0xFF, payload @ .., _] = block else { return None };
            let state = Self::from_bytes(payload).filter(|state| state.object_count().is_some())?;
            match header.filter(|header| usize::from(header.length) == Self::SIZE) {
                Some(header) => {
                    Some((header.printable_name().strip_suffix('#')?.trim().to_owned(), state))
                }
                None => Some((String::new(), state)),
            }
        };
        tape.data_blocks().filter_map(position).collect()
    }

    /// Where the player is.
    pub fn location(&self) -> u8 {
        self.flags[usize::from(flag::LOCATION)]
    }

    /// How many objects the game has, or `None` if the list of their places has no end.
    pub fn object_count(&self) -> Option<usize> {
        self.objects.iter().position(|&place| place == HERE)
    }

    pub fn picture_is_unseen(&self, location: u8) -> bool {
        self.unseen_pictures[usize::from(location >> 3)] & (0x80 >> (location & 7)) != 0
    }
}
