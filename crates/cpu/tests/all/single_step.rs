//! SingleStepTests: one instruction from a random state, with the pins at every T-state.

use std::io::{BufRead, BufReader};

use pawprint_cpu::{Bus, Cpu, Last};
use serde::Deserialize;

use crate::board::{Board, Cycle, Kind, pairs};

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    #[serde(rename = "final")]
    outcome: State,
    /// The address, data and control pins.
    cycles: Vec<(u16, Option<u8>, String)>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

#[derive(Deserialize)]
#[rustfmt::skip]
struct State {
    a: u8, f: u8, b: u8, c: u8, d: u8, e: u8, h: u8, l: u8, i: u8, r: u8,
    af_: u16, bc_: u16, de_: u16, hl_: u16, ix: u16, iy: u16, sp: u16, pc: u16, wz: u16,
    im: u8, iff1: u8, iff2: u8, q: u8,
    /// 1 after EI.
    ei: u8,
    /// 1 after `LD A,I` or `LD A,R`.
    p: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let Self { a, f, b, c, d, e, h, l, af_, bc_, de_, hl_, ix, iy, sp, pc, wz, .. } = *self;
        let [af, bc, de, hl] = [[a, f], [b, c], [d, e], [h, l]].map(u16::from_be_bytes);
        let values = [af, bc, de, hl, af_, bc_, de_, hl_, ix, iy, sp, pc, wz];
        let mut cpu = Cpu::new();
        for (pair, value) in pairs(&mut cpu).into_iter().zip(values) {
            *pair = value;
        }
        (cpu.i, cpu.r, cpu.im, cpu.q) = (self.i, self.r, self.im, self.q);
        (cpu.iff1, cpu.iff2) = (self.iff1 != 0, self.iff2 != 0);
        cpu.last = match (self.ei, self.p) {
            (1, _) => Last::Ei,
            (_, 1) => Last::LdAIr,
            _ => Last::Ordinary,
        };
        cpu
    }
}

/// The T-state at which the control pins show an access, those pins, the address and the data.
type Access<'a> = (usize, &'a str, u16, Option<u8>);

#[test]
fn every_single_step_case_gives_its_registers_memory_and_accesses() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let packed = corpus.read("conformance/singlestep/z80-sample.jsonl.gz");
    let mut board = Board::new();
    let (mut count, mut failures) = (0, Vec::new());
    for line in BufReader::new(flate2::read::GzDecoder::new(&packed[..])).lines() {
        let case: Case = serde_json::from_str(&line.unwrap()).unwrap();
        failures.extend(check(&case, &mut board).err().map(|why| format!("{}: {why}", case.name)));
        count += 1;
    }
    assert_eq!(count, 32_080);
    crate::assert_no_failures(&failures);
}

fn check(case: &Case, board: &mut Board) -> Result<(), String> {
    board.restart_clock();
    board.port_value = case.ports.first().map(|&(_, value, _)| value);
    for &(addr, byte) in &case.initial.ram {
        board.store(addr, &[byte]);
    }
    let mut cpu = case.initial.cpu();
    cpu.step(board);

    let mut expected = case.outcome.cpu();
    expected.halted = ["76 ", "DD 76 ", "FD 76 "].iter().any(|halt| case.name.starts_with(halt));
    let accesses: Vec<Access> = board.cycles.iter().filter_map(access_of).collect();
    let expected_accesses = expected_accesses(case);
    if cpu != expected {
        Err(format!("{cpu:04X?}, not {expected:04X?}"))
    } else if case.outcome.ram.iter().any(|&(addr, byte)| board.peek(addr) != byte) {
        Err("memory differs".into())
    } else if board.clock as usize != case.cycles.len() {
        Err(format!("{} T-states, not {}", board.clock, case.cycles.len()))
    } else if accesses != expected_accesses {
        Err(format!("{accesses:?}, not {expected_accesses:?}"))
    } else {
        Ok(())
    }
}

fn access_of(cycle: &Cycle) -> Option<Access<'static>> {
    let (delay, pins) = match cycle.kind {
        Kind::Fetch | Kind::Read => (1, "r-m-"),
        Kind::Write => (1, "-wm-"),
        Kind::Input => (2, "r--i"),
        Kind::Output => (2, "-w-i"),
        Kind::Idle | Kind::Acknowledge => return None,
    };
    Some((cycle.start as usize + delay, pins, cycle.addr, Some(cycle.value)))
}

fn expected_accesses(case: &Case) -> Vec<Access<'_>> {
    let active = case.cycles.iter().enumerate().filter(|(_, (.., pins))| pins != "----");
    // A byte that is read arrives one T-state after the pins ask for it.
    let data = |t: usize, pins: &str| case.cycles[t + usize::from(pins.starts_with('r'))].1;
    active.map(|(t, (addr, _, pins))| (t, pins.as_str(), *addr, data(t, pins))).collect()
}
