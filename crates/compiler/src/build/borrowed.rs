//! Gilsoft's interpreter, taken from the memory of a game.

use pawprint_database::layout::BASE;
use pawprint_database::{Interpreter, State};
use pawprint_media::Banks;

use super::BuildError;
use super::program::{BASIC_START, Basic, JUMP, LOAD_AND_START, RETURN, WORKSPACE};

const RAM_START: usize = 0x4000;
// System variables.
const VARS: usize = 0x5C4B;
const PROG: usize = 0x5C53;
const E_LINE: usize = 0x5C59;
const RAMTOP: usize = 0x5CB2;

/// No interpreter starts below this.
const LOWEST_ORIGIN: usize = 0x6F00;
/// How far into the start-up routine the database has been loaded.
const START_UP_SIZE: usize = 52;
/// So many zeros in a row are taken for unused memory.
const BLANK: [u8; 32] = [0; 32];

/// The interpreter of a game that the user owns, with the BASIC and code that its EXTERN calls.
#[derive(Clone, Debug)]
pub struct Borrowed {
    interpreter: Interpreter,
    /// By address, up to the database.
    memory: Vec<u8>,
}

impl Borrowed {
    /// Takes it from the memory of a loaded game.
    pub fn from_banks(banks: &Banks) -> Result<Self, BuildError> {
        let interpreter = Interpreter::find(banks).ok_or(BuildError::NoInterpreter)?;
        let mut memory = [&[0; RAM_START][..], &banks[5], &banks[2]].concat();
        memory.truncate(BASE.into());
        let borrowed = Self { interpreter, memory };
        let usable = borrowed.usual_origin()..usize::from(BASE) - State::SIZE - 16;
        let is_sound = usable.contains(&interpreter.flags_address.into());
        is_sound.then_some(borrowed).ok_or(BuildError::NoInterpreter)
    }

    pub(super) fn is_plus3(&self) -> bool {
        self.interpreter.plus3
    }

    pub(super) fn flags(&self) -> u16 {
        self.interpreter.flags_address
    }

    pub(super) fn extvec(&self) -> u16 {
        self.flags() + State::SIZE as u16
    }

    fn word(&self, address: usize) -> usize {
        u16::from_le_bytes([self.memory[address], self.memory[address + 1]]).into()
    }

    fn usual_origin(&self) -> usize {
        match self.interpreter.build {
            build if build.is_early() => 29857,
            pawprint_database::Build::A17 => 28800,
            _ => 28672,
        }
    }

    fn has_extern(&self) -> bool {
        self.memory[usize::from(self.extvec())] != RETURN
    }

    fn above_ramtop(&self) -> usize {
        (self.word(RAMTOP) + 1).clamp(BASIC_START, self.usual_origin())
    }

    /// The interpreter alone, with an EXTERN that does nothing.
    pub(super) fn bare(&self) -> Vec<u8> {
        let origin = self.above_ramtop().max(LOWEST_ORIGIN);
        let mut bytes = self.memory[origin..].to_vec();
        bytes[usize::from(self.extvec()) - origin] = RETURN;
        bytes
    }

    /// The interpreter with the game's own machine code, and the game's BASIC.
    pub(super) fn whole(&self) -> (Vec<u8>, Option<Basic>) {
        if !self.has_extern() {
            return (self.bare(), None);
        }
        let (mut origin, basic) = (self.above_ramtop(), self.basic());
        // Some games keep their code in the free memory below the stack.
        let floor = self.word(E_LINE) + WORKSPACE;
        if let Some(target) = self.target().filter(|target| (floor..origin).contains(target)) {
            let blank = self.memory[floor..target].windows(BLANK.len()).rposition(|it| it == BLANK);
            origin = blank.map_or(floor, |offset| floor + offset + BLANK.len());
        }
        (self.memory[origin..].to_vec(), basic)
    }

    /// Where EXTVEC jumps, or would if it were enabled.
    fn target(&self) -> Option<usize> {
        let extvec = usize::from(self.extvec());
        [JUMP, RETURN].contains(&self.memory[extvec]).then(|| self.word(extvec + 1))
    }

    /// Whether EXTVEC still leads to the interpreter's own routine for running BASIC.
    pub(super) fn can_run_basic(&self) -> bool {
        self.target().is_some_and(|target| target >= self.usual_origin())
    }

    /// Games with a loader of their own blank out the call that would load a database.
    pub(super) fn cannot_load(&self) -> bool {
        let routine = self.word(usize::from(self.extvec() + LOAD_AND_START) + 1);
        let start = self.memory.get(routine..routine + START_UP_SIZE).unwrap_or_default();
        start.windows(3).any(|instruction| instruction == [0; 3])
    }

    fn basic(&self) -> Option<Basic> {
        let lines = self.memory.get(self.word(PROG)..self.word(VARS))?;
        // A marker ends the variables.
        let variables = self.memory.get(self.word(VARS)..self.word(E_LINE).checked_sub(1)?)?;
        Some(Basic { lines: lines.to_vec(), variables: variables.to_vec() })
    }
}
