//! PAW's rules over a game's bare state: no machine, no screen, no text and no allocation.

mod condacts;
mod objects;
mod parser;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod world;

use pawprint_database::{Build, Charmap, Database, Exit, Object};

use parser::Vocabulary;
pub(crate) use parser::ends_as_pronoun;
pub use parser::{Command, Sentence};
use table::Table;
use turn::Turn;
pub use world::World;

/// A database, arranged for playing quickly.
pub struct Rules {
    build: Build,
    tables: Vec<Table>,
    exits: Vec<Vec<Exit>>,
    objects: Vec<Object>,
    system_messages: usize,
    vocabulary: Vocabulary,
}

/// How a turn ended. Places are indexes, from 0, of the last entry that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// The game asks for the next command.
    Prompt,
    /// END offers another go.
    Ended { process: u8, entry: u16 },
    /// The interpreter reports the error of this number, and restarts the game.
    Error { number: u8, process: u8, entry: u16 },
    /// The game never asks for a command again.
    Hang { process: u8, entry: u16 },
    /// The turn ran the author's own code, SAVE or LOAD. The world is a guess, played on as if
    /// those had changed nothing.
    NeedsMachine,
}

impl Outcome {
    pub(crate) fn goes_on(self) -> bool {
        matches!(self, Self::Prompt | Self::NeedsMachine)
    }
}

/// Is told what a turn does. `()` ignores it all.
pub trait Observer {
    /// The entry's words matched, or did not need to.
    fn entered(&mut self, _process: u8, _entry: u16) {}
    /// The condition at this index was false.
    fn failed(&mut self, _process: u8, _entry: u16, _condact: u16) {}
    /// All the entry's conditions held.
    fn completed(&mut self, _process: u8, _entry: u16) {}
    fn message(&mut self, _number: u8) {}
    /// The location was described, even if only as dark.
    fn described(&mut self, _location: u8) {}
}

impl Observer for () {}

impl Rules {
    pub fn new(database: &Database, build: Build) -> Self {
        Self {
            build,
            tables: database.processes.iter().map(Table::new).collect(),
            exits: database.locations.iter().map(|location| location.exits.clone()).collect(),
            objects: database.objects.iter().take(255).cloned().collect(),
            system_messages: database.system_messages.len(),
            vocabulary: Vocabulary::new(database),
        }
    }

    /// The line that does on the real interpreter what [`Self::play`] does with this command, or
    /// `None` if one of its words cannot be typed.
    pub fn typed(&self, command: &Command, charmap: &Charmap) -> Option<String> {
        self.vocabulary.line(command, charmap)
    }

    /// Plays one line, up to the next prompt. Keys are pressed, QUIT is answered with
    /// [`Command::Yes`], and flag 39, which follows the cursor, is not kept up.
    pub fn play(
        &self,
        world: &mut World,
        command: &Command,
        observer: &mut impl Observer,
    ) -> Outcome {
        Turn::new(self, world, observer).play(command)
    }
}
