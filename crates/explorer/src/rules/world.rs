//! All that a game remembers from one prompt to the next.

use std::array;

use pawprint_database::{
    Build, CARRIED, Code, HERE, Interpreter, Op, Signature, State, WORN, flag,
};
use pawprint_driver::{Driver, Wait};

/// The ROM's system variable, of which PAW uses the low byte.
const SEED: u16 = 0x5C76;
const RET: u8 = 0xC9;
/// Where the line editor names the variables that lead to the RAMSAVE copy.
const EDITOR_VARIABLES: u16 = 17;

/// A game at its prompt. Which pictures it has shown is left out, as no rule can tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub flags: [u8; 256],
    /// Each object's place.
    pub objects: [u8; 256],
    /// The flags and the objects that RAMSAVE stored.
    pub saved: Option<[[u8; 256]; 2]>,
    /// Decides every random number to come.
    pub seed: u8,
    /// Whether EXTERN calls the author's code. Otherwise it does nothing.
    pub has_extern: bool,
}

impl World {
    /// `None` unless a PAW game waits for a line.
    pub fn of(driver: &Driver) -> Option<World> {
        let State { flags, objects, .. } =
            driver.state().filter(|_| matches!(driver.wait(), Wait::Line { .. }))?;
        let machine = driver.machine();
        let interpreter = Interpreter::find(machine.banks())?;
        let bytes = |from: u16| array::from_fn(|at| machine.peek(from.wrapping_add(at as u16)));
        let saved = ram_position(driver, &interpreter)
            .map(|address| [bytes(address), bytes(address.wrapping_add(256))]);
        let vector = interpreter.flags_address.wrapping_add(State::SIZE as u16);
        let has_extern = machine.peek(vector) != RET;
        Some(World { flags, objects, saved, seed: machine.peek(SEED), has_extern })
    }

    /// Where the player is.
    pub fn location(&self) -> u8 {
        self.flag(flag::LOCATION)
    }

    pub(super) fn flag(&self, number: u8) -> u8 {
        self.flags[usize::from(number)]
    }

    pub(super) fn set(&mut self, number: u8, value: u8) {
        self.flags[usize::from(number)] = value;
    }

    pub(super) fn change(&mut self, number: u8, change: impl FnOnce(u8) -> u8) {
        self.set(number, change(self.flag(number)));
    }

    pub(super) fn place(&self, object: u8) -> u8 {
        self.objects[usize::from(object)]
    }

    pub(super) fn resolve(&self, place: u8) -> u8 {
        if place == HERE { self.location() } else { place }
    }

    pub(super) fn is_held(&self, object: u8) -> bool {
        matches!(self.place(object), WORN | CARRIED)
    }

    pub(crate) fn is_present(&self, object: u8) -> bool {
        self.is_held(object) || self.place(object) == self.location()
    }

    /// PAW's next random number, from 1 to 100.
    pub(super) fn random(&mut self) -> u8 {
        loop {
            let [number, seed] = (u16::from(self.seed.wrapping_add(1)) * 101).to_be_bytes();
            self.seed = seed;
            if number != 0 {
                return number;
            }
        }
    }
}

/// The address of the position that RAMSAVE has stored, if it has.
fn ram_position(driver: &Driver, interpreter: &Interpreter) -> Option<u16> {
    let machine = driver.machine();
    let word = |address: u16, offset: u16| machine.peek_word(address.wrapping_add(offset));
    let (is_stored, position) = if interpreter.build == Build::Free {
        // The routine starts by loading the mark's address, and the position follows the mark.
        let mark = word(word(interpreter.routines_address, 2 * Op::RamSave as u16), 1);
        (mark, mark.wrapping_add(1))
    } else {
        let editor = interpreter.locate(&Code::new(machine.banks()), &Signature::LINE_EDITOR)?;
        let variables = word(editor, EDITOR_VARIABLES);
        (variables.wrapping_add(4), word(variables, 2))
    };
    (machine.peek(is_stored) != 0).then_some(position)
}
