//! Calls single routines of the runtime on an emulated Spectrum.

use pawprint_corpus::Game;
use pawprint_loader::Options;
use pawprint_machine::{Breakpoints, Machine, Stop};
use pawprint_media::Model;
use pawprint_runtime::{Runtime, runtime};

const LAST_KEY: u16 = 0x5C08;
const ERR_NR: u16 = 0x5C3A;
const ROM_FLAGS: u16 = 0x5C3B;
const NEW_KEY: u8 = 0x20;
const ERR_SP: u16 = 0x5C3D;
const RAMTOP: u16 = 0x5CB2;
/// An address that nothing else runs.
const RETURNED: u16 = 0x4000;

#[derive(Clone)]
pub struct Rig {
    pub machine: Machine,
    pub runtime: Runtime,
}

pub fn at_prompt(game: &Game) -> Machine {
    let file = std::fs::read(&game.prompt).unwrap();
    pawprint_loader::load(&file, &Options::default()).unwrap().machine
}

/// Runs to one of `stops`, typing `keys` slowly enough for any prompt.
pub fn run_to(machine: &mut Machine, stops: &[u16], keys: &str) -> u16 {
    let mut breakpoints = Breakpoints::new();
    stops.iter().for_each(|&stop| breakpoints.insert(stop));
    let mut keys = keys.bytes();
    for frame in 1..5000 {
        if let Stop::Breakpoint(address) = machine.run(&breakpoints, None) {
            return address;
        }
        if frame % 30 == 0
            && let Some(key) = keys.next()
        {
            machine.poke(LAST_KEY, key);
            machine.poke(ROM_FLAGS, machine.peek(ROM_FLAGS) | NEW_KEY);
        }
    }
    panic!("still running, at ${:04X}", machine.cpu().pc);
}

pub fn store(machine: &mut Machine, address: u16, bytes: &[u8]) {
    (address..=u16::MAX).zip(bytes).for_each(|(address, &byte)| machine.poke(address, byte));
}

impl Rig {
    /// With no database.
    pub fn bare(model: Model) -> Self {
        let mut rig = Self::new(Machine::new(model), false);
        if model == Model::Spectrum128 {
            let mut snapshot = rig.machine.snapshot();
            snapshot.paging = 0x10;
            rig.machine = Machine::from_snapshot(&snapshot);
        }
        rig
    }

    /// With the runtime in the place of a game's own interpreter.
    pub fn for_game(game: &Game) -> Self {
        let mut rig = Self::new(at_prompt(game), game.is_spanish);
        rig.call("page_zero", 0).unwrap();
        rig.call("screen_start", 0).unwrap();
        rig
    }

    fn new(mut machine: Machine, spanish: bool) -> Self {
        let runtime = runtime(spanish);
        let basic = pawprint_loader::boot(Model::Spectrum48, &Options::default());
        machine.banks_mut()[5] = basic.banks()[5];
        *machine.cpu_mut() = *basic.cpu();
        store(&mut machine, runtime.origin, runtime.bytes);
        machine.poke_word(RAMTOP, runtime.ramtop);
        Self { machine, runtime }
    }

    pub fn label(&self, name: &str) -> u16 {
        self.runtime.label(name).unwrap_or_else(|| panic!("no label {name}"))
    }

    /// Is about to run a routine, with `argument` in A and E.
    pub fn enter(&mut self, routine: &str, argument: u8) {
        let (pc, sp) = (self.label(routine), self.runtime.ramtop - 5);
        self.machine.poke_word(sp, RETURNED);
        self.machine.poke_word(sp + 2, self.runtime.label("rom_error").unwrap());
        self.machine.poke_word(ERR_SP, sp + 2);
        let cpu = self.machine.cpu_mut();
        (cpu.pc, cpu.sp, cpu.ix, cpu.iy) = (pc, sp, self.runtime.flags, ERR_NR);
        (cpu.de, cpu.halted) = (argument.into(), false);
        cpu.set_a(argument);
    }

    /// Runs a routine until it returns, or fails with a report.
    pub fn call(&mut self, routine: &str, argument: u8) -> Result<(), u8> {
        self.enter(routine, argument);
        let stops = [RETURNED, self.label("fail")];
        if run_to(&mut self.machine, &stops, "") != RETURNED {
            return Err(self.machine.cpu().a());
        }
        let cpu = self.machine.cpu();
        assert_eq!((cpu.sp, cpu.ix), (self.runtime.ramtop - 3, self.runtime.flags), "{routine}");
        Ok(())
    }
}
