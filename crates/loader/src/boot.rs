//! Switching on, and typing the command that loads a tape.

use pawprint_machine::{Breakpoints, Key, Keys, Machine, Stop, Typist};
use pawprint_media::{Model, Snapshot};

use crate::{Options, rom, snapshot};

/// Sinclair's ROMs need under two seconds. Others may never enable interrupts.
const MAX_BOOT_FRAMES: usize = 250;
/// The time from the end of the memory test until a key is welcome.
const SETTLING_FRAMES: usize = 20;
const MAX_TYPING_FRAMES: usize = 400;

/// A machine that has been switched on and waits for a key.
pub fn boot(model: Model, options: &Options) -> Machine {
    let mut machine = crate::fit(switch_on(model, options), options);
    let mut settled = 0;
    for _ in 0..MAX_BOOT_FRAMES {
        machine.run_frame();
        settled += usize::from(machine.cpu().iff1);
        if settled == SETTLING_FRAMES {
            break;
        }
    }
    machine
}

fn switch_on(model: Model, options: &Options) -> Machine {
    if !options.usr0 || model == Model::Spectrum48 {
        return Machine::new(model);
    }
    // USR 0 jumps to the start of the 48 BASIC ROM, which knows nothing of the paging port.
    let mut state = Snapshot::new(model);
    state.paging = snapshot::BASIC_ROM;
    Machine::from_snapshot(&state)
}

/// The ways to start a program on tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Load,
    /// For BASIC that was saved without a line to start at.
    LoadAndRun,
    LoadCode,
}

/// A machine on which `command` has been entered, about to listen to the tape.
pub(crate) fn enter(command: Command, model: Model, options: &Options) -> Machine {
    let mut machine = boot(model, options);
    let mut listening = Breakpoints::new();
    listening.insert(rom::LOAD_BYTES);
    let mut typist = Typist::default();
    for keys in keystrokes(command, if options.usr0 { Model::Spectrum48 } else { model }) {
        typist.push(keys);
    }
    for _ in 0..MAX_TYPING_FRAMES {
        typist.drive(&mut machine);
        if machine.run(&listening, None) != Stop::FrameEnd && machine.basic_rom_is_paged() {
            break;
        }
    }
    machine.set_keys(Keys::NONE);
    machine
}

fn keystrokes(command: Command, model: Model) -> Vec<Keys> {
    let letters = |text: &str| text.chars().filter_map(Keys::for_char).flatten().collect();
    let open_128_basic = || vec![Keys::DOWN, Keys::ENTER];
    match (model, command) {
        // The 48K has a key for each keyword.
        (Model::Spectrum48, Command::Load) => letters("j\"\"\n"),
        (Model::Spectrum48, Command::LoadAndRun) => letters("j\"\":r\n"),
        (Model::Spectrum48, Command::LoadCode) => {
            [letters("j\"\""), vec![Keys::EXTENDED_MODE, Keys::of(Key::I), Keys::ENTER]].concat()
        }
        // The menu opens on Tape Loader.
        (Model::Spectrum128, Command::Load) => vec![Keys::ENTER],
        (Model::Spectrum128, Command::LoadAndRun) => {
            [open_128_basic(), letters("load \"\":run\n")].concat()
        }
        (Model::Spectrum128, Command::LoadCode) => {
            [open_128_basic(), letters("load \"\"code\n")].concat()
        }
    }
}
