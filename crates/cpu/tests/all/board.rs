//! 64 KiB of uncontended RAM that notes every bus cycle.

use pawprint_cpu::{Bus, Cpu};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Fetch,
    Read,
    Write,
    Input,
    Output,
    /// One internal T-state.
    Idle,
    Acknowledge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    pub start: u32,
    pub kind: Kind,
    pub addr: u16,
    pub value: u8,
}

#[derive(Clone)]
pub struct Board {
    pub memory: Vec<u8>,
    pub clock: u32,
    pub cycles: Vec<Cycle>,
    /// What every port reads as; without it, the high byte of the port's address.
    pub port_value: Option<u8>,
    /// When `Cpu::run` is to stop.
    pub deadline: u32,
}

impl Board {
    pub fn new() -> Self {
        let memory = vec![0; 0x10000];
        Self { memory, clock: 0, cycles: Vec::new(), port_value: None, deadline: 0 }
    }

    pub fn store(&mut self, addr: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.memory[usize::from(addr.wrapping_add(offset))] = byte;
        }
    }

    pub fn word(&self, addr: u16) -> u16 {
        u16::from_le_bytes([self.peek(addr), self.peek(addr.wrapping_add(1))])
    }

    pub fn restart_clock(&mut self) {
        self.clock = 0;
        self.cycles.clear();
    }

    fn note(&mut self, kind: Kind, t_states: u8, addr: u16, value: u8) -> u8 {
        self.cycles.push(Cycle { start: self.clock, kind, addr, value });
        self.clock += u32::from(t_states);
        value
    }
}

impl Bus for Board {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.note(Kind::Fetch, 4, addr, self.peek(addr))
    }

    fn read(&mut self, addr: u16) -> u8 {
        self.note(Kind::Read, 3, addr, self.peek(addr))
    }

    fn write(&mut self, addr: u16, value: u8) {
        self.memory[usize::from(addr)] = self.note(Kind::Write, 3, addr, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.note(Kind::Input, 4, port, self.port_value.unwrap_or((port >> 8) as u8))
    }

    fn output(&mut self, port: u16, value: u8) {
        self.note(Kind::Output, 4, port, value);
    }

    fn idle(&mut self, addr: u16, t_states: u8) {
        for _ in 0..t_states {
            self.note(Kind::Idle, 1, addr, 0);
        }
    }

    fn acknowledge(&mut self, t_states: u8) {
        self.note(Kind::Acknowledge, t_states, 0, 0);
    }

    fn peek(&self, addr: u16) -> u8 {
        self.memory[usize::from(addr)]
    }

    fn should_stop(&self, _pc: u16) -> bool {
        self.clock >= self.deadline
    }
}

/// AF BC DE HL AF' BC' DE' HL' IX IY SP PC MEMPTR.
pub fn pairs(cpu: &mut Cpu) -> [&mut u16; 13] {
    let Cpu { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, memptr, .. } = cpu;
    [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, memptr]
}

/// Half of its bytes are values at which flags and counters change.
pub fn random_cpu(rng: &mut fastrand::Rng) -> Cpu {
    const EDGES: [u8; 8] = [0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0x99, 0xFF];
    let mut byte = || if rng.bool() { rng.u8(..) } else { EDGES[rng.usize(..EDGES.len())] };
    let mut cpu = Cpu::new();
    for pair in pairs(&mut cpu) {
        *pair = u16::from_le_bytes([byte(), byte()]);
    }
    (cpu.i, cpu.r) = (byte(), byte());
    (cpu.im, cpu.iff1, cpu.iff2) = (rng.u8(..3), rng.bool(), rng.bool());
    cpu
}
