//! PAW's editor, which holds a database and an interpreter but runs no game.

use pawprint_compiler::Borrowed;
use pawprint_database::{Glance, Interpreter};
use pawprint_machine::{Machine, Typist};

use crate::LoadError;

/// Leaves the title, picks Test Adventure, and declines diagnostics.
const TEST_ADVENTURE: &str = " t\nn\n";
const MOST_FRAMES: usize = 500;
/// A game that is about to start looks like the editor, but not for this long.
const STARTING_FRAMES: usize = 50;

fn looks_like_editor(machine: &Machine) -> bool {
    Glance::find(machine.banks()).is_some_and(|game| game.is_under_editor())
}

/// Whether a machine that has just been loaded is in the editor.
pub(crate) fn is_running(machine: &Machine) -> bool {
    looks_like_editor(machine) && {
        let mut later = machine.clone();
        (0..STARTING_FRAMES).for_each(|_| later.run_frame());
        looks_like_editor(&later)
    }
}

/// Gilsoft's interpreter, from a loaded game or from the editor. The editor puts its interpreter in
/// place only to test a game, so it is asked to.
pub fn borrow_interpreter(machine: &Machine) -> Result<Borrowed, LoadError> {
    if !is_running(machine) {
        return Ok(Borrowed::from_banks(machine.banks())?);
    }
    let (mut machine, mut typist) = (machine.clone(), Typist::new());
    typist.type_text(TEST_ADVENTURE).expect("these are the Spectrum's keys");
    for _ in 0..MOST_FRAMES {
        typist.drive(&mut machine);
        machine.run_frame();
        let banks = machine.banks();
        if Interpreter::find(banks).is_some_and(|found| found.state(banks).is_some()) {
            return Ok(Borrowed::from_banks(banks)?);
        }
    }
    Err(LoadError::EditorStartsNoGame)
}
