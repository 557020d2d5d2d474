//! Tiny programs for the tests of picture, sound and typing.

use pawprint_machine::Machine;
use pawprint_media::{Model, Snapshot};

pub const ORIGIN: u16 = 0x8000;
/// `JR $`
pub const STAY: [u8; 2] = [0x18, 0xFE];

/// A blank machine about to run `code` from uncontended memory at `t_state`, interrupts off.
pub fn running(model: Model, t_state: u32, code: &[u8]) -> Machine {
    let mut snapshot = Snapshot::new(model);
    snapshot.banks[2][..code.len()].copy_from_slice(code);
    snapshot.registers.pc = ORIGIN;
    snapshot.registers.sp = 0xC000;
    snapshot.registers.iff1 = false;
    snapshot.ula_port = 0;
    snapshot.t_state = t_state;
    Machine::from_snapshot(&snapshot)
}

/// `LD A,value; LD (addr),A`: 20 T, of which the write is the last 3.
pub fn store(addr: u16, value: u8) -> Vec<u8> {
    let [low, high] = addr.to_le_bytes();
    vec![0x3E, value, 0x32, low, high]
}

/// `LD BC,port; LD A,value; OUT (C),A`: 29 T, taking effect 3 T before the end.
pub fn out(port: u16, value: u8) -> Vec<u8> {
    let [low, high] = port.to_le_bytes();
    vec![0x01, low, high, 0x3E, value, 0xED, 0x79]
}

/// NOPs.
pub fn wait(t_states: u32) -> Vec<u8> {
    vec![0; t_states as usize / 4]
}

/// A 48K at BASIC's copyright message.
pub fn basic() -> Machine {
    let mut machine = Machine::new(Model::Spectrum48);
    (0..100).for_each(|_| machine.run_frame());
    machine
}
