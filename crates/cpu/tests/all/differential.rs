//! A second opinion from the `z80` crate, on every opcode from random states. It needs no corpus.

use pawprint_cpu::{Bus, Cpu};
use z80::{Z80, Z80_io};

use crate::board::{Board, Kind, random_cpu};

const STATES_PER_OPCODE: usize = 100;
/// The undocumented flags, bits 5 and 3.
const YX: u16 = 0x28;

#[test]
fn every_opcode_agrees_with_the_z80_crate() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut board = Board::new();
    rng.fill(&mut board.memory);
    let mut failures = Vec::new();
    let prefixes: [&[u8]; 7] =
        [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB], &[0xFD, 0xCB]];
    for prefix in prefixes {
        for opcode in 0..=255 {
            let is_prefix = matches!(opcode, 0xCB | 0xDD | 0xED | 0xFD);
            if is_prefix && matches!(prefix, [] | [0xDD | 0xFD]) {
                continue;
            }
            let fault = (0..STATES_PER_OPCODE).find_map(|_| {
                let cpu = random_cpu(&mut rng);
                let displacement = (prefix.len() == 2).then(|| rng.u8(..));
                let rest = [opcode, rng.u8(..), rng.u8(..)];
                board.store(cpu.pc, &[prefix, displacement.as_slice(), &rest].concat());
                board.port_value = Some(rng.u8(..));
                compare(cpu, &mut board, prefix, opcode).err()
            });
            failures.extend(fault.map(|fault| format!("{prefix:02X?} {opcode:02X}: {fault}")));
        }
    }
    crate::assert_no_failures(&failures);
}

#[derive(Debug, PartialEq)]
struct Outcome {
    cpu: Cpu,
    t_states: u32,
    /// In address order, since the peer does not model the order of bus cycles.
    writes: Vec<(u16, u8)>,
    outputs: Vec<(u16, u8)>,
}

fn compare(mut cpu: Cpu, board: &mut Board, prefix: &[u8], opcode: u8) -> Result<(), String> {
    let mut theirs = peer_outcome(&cpu, board);
    board.restart_clock();
    cpu.step(board);
    let of_kind = |kind| {
        let cycles = board.cycles.iter().filter(move |cycle| cycle.kind == kind);
        cycles.map(|cycle| (cycle.addr, cycle.value)).collect()
    };
    let (writes, outputs) = (of_kind(Kind::Write), of_kind(Kind::Output));
    let mut ours = Outcome { cpu, t_states: board.clock, writes, outputs };
    ours.writes.sort_unstable();
    theirs.writes.sort_unstable();
    excuse_known_differences(&ours, &mut theirs, prefix, opcode);
    if ours == theirs { Ok(()) } else { Err(format!("{ours:04X?}, not {theirs:04X?}")) }
}

/// Where the peer departs from the chip as SingleStepTests records it, takes our value for its.
fn excuse_known_differences(ours: &Outcome, theirs: &mut Outcome, prefix: &[u8], opcode: u8) {
    // It models neither of these.
    (theirs.cpu.q, theirs.cpu.last) = (ours.cpu.q, ours.cpu.last);
    // It gives the ED codes that do nothing no time at all.
    if prefix == [0xED] && theirs.t_states == 0 {
        theirs.t_states = 8;
    }
    let repeats = ours.t_states == 21;
    let is_in_c = prefix == [0xED] && opcode & 0xC7 == 0x40;
    let flags = match (prefix, opcode) {
        // SCF and CCF depend on Q.
        ([] | [0xDD | 0xFD], 0x37 | 0x3F) => YX,
        // It gives a repeating block instruction the flags of a single step.
        ([0xED], 0xB0 | 0xB1 | 0xB8 | 0xB9) if repeats => YX,
        ([0xED], 0xB2 | 0xB3 | 0xBA | 0xBB) if repeats => YX | 0x14,
        // It leaves Y and X alone in `IN r,(C)`, `LD A,I` and `LD A,R`.
        ([0xED], 0x57 | 0x5F) => YX,
        _ if is_in_c => YX,
        _ => 0,
    };
    theirs.cpu.af = theirs.cpu.af & !flags | ours.cpu.af & flags;
    match (prefix, opcode) {
        // Its RETI does not copy IFF2.
        ([0xED], 0x4D) => theirs.cpu.iff1 = ours.cpu.iff1,
        // It takes these duplicates of IM 0 for IM 1.
        ([0xED], 0x4E | 0x6E) => theirs.cpu.im = ours.cpu.im,
        // Its OUTI family writes before B is decremented, and OUTD has other flags and MEMPTR.
        ([0xED], 0xA3 | 0xAB | 0xB3 | 0xBB) => {
            theirs.outputs[0].0 = theirs.outputs[0].0.wrapping_sub(0x100);
            if opcode & 0x08 != 0 {
                (theirs.cpu.af, theirs.cpu.memptr) = (ours.cpu.af, ours.cpu.memptr);
            }
        }
        _ => {}
    }
    // It follows other rules for MEMPTR here.
    let is_search = prefix == [0xED] && matches!(opcode, 0xB1 | 0xB9);
    if is_in_c || is_search || matches!((prefix, opcode), ([0xDD | 0xFD], 0x22 | 0x2A | 0xE9)) {
        theirs.cpu.memptr = ours.cpu.memptr;
    }
}

/// Reads come from `read`; writes are noted and not stored.
struct PeerBus<F> {
    read: F,
    port_value: u8,
    writes: Vec<(u16, u8)>,
    outputs: Vec<(u16, u8)>,
}

impl<F: Fn(u16) -> u8> Z80_io for PeerBus<F> {
    fn read_byte(&self, addr: u16) -> u8 {
        (self.read)(addr)
    }
    fn write_byte(&mut self, addr: u16, value: u8) {
        self.writes.push((addr, value));
    }
    fn port_in(&self, _port: u16) -> u8 {
        self.port_value
    }
    fn port_out(&mut self, port: u16, value: u8) {
        self.outputs.push((port, value));
    }
}

fn peer_outcome(start: &Cpu, board: &Board) -> Outcome {
    // The peer hides its main registers, so they go in and come out through its stack.
    const EXCHANGE: [u8; 2] = [0x08, 0xD9];
    const POPS: [u8; 4] = [0xF1, 0xC1, 0xD1, 0xE1];
    const PUSHES: [u8; 4] = [0xF5, 0xC5, 0xD5, 0xE5];
    let mut peer = Z80::new();
    let Cpu { af, bc, de, hl, af2, bc2, de2, hl2, .. } = *start;
    let stack = [af2, bc2, de2, hl2, af, bc, de, hl].map(u16::to_le_bytes);
    run_aside(&mut peer, &[&POPS[..], &EXCHANGE, &POPS].concat(), stack.as_flattened());
    (peer.pc, peer.sp, peer.ix, peer.iy) = (start.pc, start.sp, start.ix, start.iy);
    (peer.mem_ptr, peer.i, peer.r) = (start.memptr, start.i, start.r);
    (peer.interrupt_mode, peer.iff1, peer.iff2) = (start.im, start.iff1, start.iff2);

    let mut bus = peer_bus(|addr| board.peek(addr), board.port_value.unwrap());
    let t_states = peer.step(&mut bus);

    let mut cpu = Cpu::new();
    (cpu.pc, cpu.sp, cpu.ix, cpu.iy) = (peer.pc, peer.sp, peer.ix, peer.iy);
    (cpu.memptr, cpu.i, cpu.r, cpu.halted) = (peer.mem_ptr, peer.i, peer.r, peer.halted);
    (cpu.im, cpu.iff1, cpu.iff2) = (peer.interrupt_mode, peer.iff1, peer.iff2);
    let mut pushed = run_aside(&mut peer, &[&PUSHES[..], &EXCHANGE, &PUSHES].concat(), &[]);
    pushed.sort_unstable();
    [cpu.hl2, cpu.de2, cpu.bc2, cpu.af2, cpu.hl, cpu.de, cpu.bc, cpu.af] =
        std::array::from_fn(|n| u16::from_le_bytes([pushed[2 * n].1, pushed[2 * n + 1].1]));
    Outcome { cpu, t_states, writes: bus.writes, outputs: bus.outputs }
}

fn peer_bus<F>(read: F, port_value: u8) -> PeerBus<F> {
    PeerBus { read, port_value, writes: Vec::new(), outputs: Vec::new() }
}

/// Runs one-byte instructions in a memory of their own, and returns what they wrote.
fn run_aside(peer: &mut Z80, code: &[u8], stack: &[u8]) -> Vec<(u16, u8)> {
    let memory = [code, stack].concat();
    let mut bus = peer_bus(|addr| memory[usize::from(addr)], 0);
    peer.pc = 0;
    peer.sp = if stack.is_empty() { 0x8000 } else { code.len() as u16 };
    peer.halted = false;
    for _ in code {
        peer.step(&mut bus);
    }
    bus.writes
}
