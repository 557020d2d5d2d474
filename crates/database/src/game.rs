//! All that memory or a tape holds of one game.

use pawprint_media::{Banks, Model, Snapshot, Tape};

use crate::{Code, Database, DatabaseError, Glance, Interpreter, State, Warning};
use crate::{decode, glance, tape};

/// A database, with what was found beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    pub database: Database,
    pub interpreter: Option<Interpreter>,
    /// Only if the game has started.
    pub state: Option<State>,
    /// What could not be read.
    pub warnings: Vec<Warning>,
}

impl Game {
    /// Decodes the game in a machine's or snapshot's memory, whichever bank is paged in.
    pub fn from_banks(banks: &Banks, model: Model) -> Result<Self, DatabaseError> {
        let interpreter = Interpreter::find(banks).or_else(|| Interpreter::find_put_away(banks));
        let Some(glance) = Glance::find(banks) else {
            return Err(match (interpreter, glance::other_system(banks)) {
                (Some(_), _) => DatabaseError::NotLoaded,
                (None, Some(system)) => DatabaseError::OtherSystem(system),
                (None, None) => DatabaseError::NotPaw,
            });
        };
        let (mut database, warnings) = decode::database(glance, banks, model);
        if let Some(interpreter) = interpreter {
            database.language = interpreter.language;
        }
        let state = interpreter.and_then(|interpreter| interpreter.state(banks));
        Ok(Self { database, interpreter, state, warnings })
    }

    /// As [`Self::from_banks`], but it also knows that a game stopped at its very start, as a
    /// tape is once loaded, has no state yet.
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self, DatabaseError> {
        let mut game = Self::from_banks(&snapshot.banks, snapshot.model)?;
        if Code::new(&snapshot.banks).game_start() == Some(snapshot.registers.pc) {
            game.state = None;
        }
        Ok(game)
    }

    /// Every database that a tape holds as the editor saves it or in whole pages, with its name.
    /// One that is packed is not seen: load the tape and use [`Self::from_banks`].
    pub fn all_on_tape(tape: &Tape) -> Vec<(String, Result<Self, DatabaseError>)> {
        tape::games(tape)
    }
}

impl From<Database> for Game {
    fn from(database: Database) -> Self {
        Self { database, ..Self::default() }
    }
}
