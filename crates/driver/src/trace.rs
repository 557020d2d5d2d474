//! What the interpreter did, step by step, and the ways to steer and stop it.

use pawprint_database::Condact;

use crate::Site;

/// One thing that the interpreter did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It started this process, from its main loop or for PROCESS.
    Table(u8),
    /// It parsed a phrase. A word that is missing is [`NO_WORD`](pawprint_database::NO_WORD).
    #[non_exhaustive]
    Sentence {
        verb: u8,
        noun: u8,
        adjective: u8,
        adverb: u8,
        preposition: u8,
        noun2: u8,
        adjective2: u8,
    },
    #[non_exhaustive]
    Condact {
        site: Site,
        /// As it stood in memory.
        condact: Condact,
        /// How many PROCESS calls were under way.
        depth: u8,
        outcome: Outcome,
        /// What stood behind each argument beforehand: a flag's value, an object's place, the
        /// sentence's word, the player's location for AT and its kin, or the number CHANCE drew.
        values: [Option<u8>; 2],
        /// Where the player was beforehand.
        location: u8,
        changes: Vec<Change>,
    },
    /// What changed between condacts: timers, the parser's flags, a move along a connection.
    Changes(Vec<Change>),
}

/// How a condact ended. Conditions pass or fail, and so do MOVE, PARSE and QUIT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An action, or a test that was still undecided when the trace was taken.
    Ran,
    /// The entry went on.
    Passed,
    Failed,
}

/// A flag's new value, or an object's new place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Flag { number: u8, from: u8, to: u8 },
    Object { number: u8, from: u8, to: u8 },
}

/// How CHANCE turns out. It draws its number in any case, so other luck is not disturbed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Chance {
    Pass,
    Fail,
    #[default]
    Random,
}

/// Where a turn stops early, with [`Wait::Stopped`](crate::Wait::Stopped). The default is nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stops {
    /// Before every condact.
    pub condacts: bool,
    /// Before the Z80 instructions at these addresses, whatever is paged in.
    pub addresses: Vec<u16>,
    /// After every Z80 instruction.
    pub instructions: bool,
}

/// Why a turn stopped early. Of several reasons at once, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// This condact is about to run.
    Condact(Site),
    /// The instruction at one of [`Stops::addresses`] is about to run.
    Address(u16),
    /// An instruction has run, and the next is at this address.
    Instruction(u16),
}
