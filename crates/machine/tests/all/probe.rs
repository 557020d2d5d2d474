//! Runs a few bytes of machine code from a chosen T-state, to measure the machine from outside.

use pawprint_machine::{Breakpoints, Machine, Stop};
use pawprint_media::{Model, Snapshot};

pub const MODELS: [Model; 2] = [Model::Spectrum48, Model::Spectrum128];
/// In bank 2, which is never contended.
pub const ORIGIN: u16 = 0x8000;
pub const IN_A_C: [u8; 2] = [0xED, 0x78];
pub const OUT_C_A: [u8; 2] = [0xED, 0x79];

/// Zeroed RAM, interrupts off, and PC at [`ORIGIN`].
pub fn blank(model: Model) -> Snapshot {
    let mut snapshot = Snapshot::new(model);
    snapshot.registers = Default::default();
    (snapshot.registers.pc, snapshot.registers.sp) = (ORIGIN, 0xB000);
    snapshot
}

pub fn store(machine: &mut Machine, addr: u16, bytes: &[u8]) {
    for (offset, &byte) in (0..).zip(bytes) {
        machine.poke(addr + offset, byte);
    }
}

/// Runs `code` at `addr` until PC is just past it; returns the T-states taken.
pub fn execute_at(machine: &mut Machine, addr: u16, code: &[u8]) -> u32 {
    store(machine, addr, code);
    machine.cpu_mut().pc = addr;
    let mut breakpoints = Breakpoints::new();
    breakpoints.insert(addr + code.len() as u16);
    let start = machine.elapsed();
    let arrived = (0..3).any(|_| matches!(machine.run(&breakpoints, None), Stop::Breakpoint(_)));
    assert!(arrived, "{code:02X?} did not reach its end");
    (machine.elapsed() - start) as u32
}

pub fn execute(machine: &mut Machine, code: &[u8]) -> u32 {
    execute_at(machine, ORIGIN, code)
}

pub fn input(machine: &mut Machine, port: u16) -> u8 {
    machine.cpu_mut().bc = port;
    execute(machine, &IN_A_C);
    machine.cpu().a()
}

pub fn output(machine: &mut Machine, port: u16, value: u8) {
    machine.cpu_mut().bc = port;
    machine.cpu_mut().set_a(value);
    execute(machine, &OUT_C_A);
}
