//! A bus for trying what the CPU will do next, without changing the machine.

use pawprint_cpu::Bus;

use crate::Machine;
use crate::cycles::Cycle;

/// Far more than the loops that programs wait in.
const MOST_CYCLES: usize = 128;

/// The machine's memory with writes kept aside, and ports that give a fixed answer.
pub(crate) struct Scratch<'a> {
    machine: &'a Machine,
    changes: Vec<(u16, u8)>,
    ula_byte: u8,
    pub ula_reads: u32,
    used_ports: bool,
    cycles: [Cycle; MOST_CYCLES],
    cycle_count: usize,
}

impl<'a> Scratch<'a> {
    #[inline]
    pub fn new(machine: &'a Machine, ula_byte: u8) -> Self {
        let cycles = [Cycle::default(); MOST_CYCLES];
        Self {
            machine,
            changes: Vec::new(),
            ula_byte,
            ula_reads: 0,
            used_ports: false,
            cycles,
            cycle_count: 0,
        }
    }

    /// The cycles so far, if they are few, used no port and changed no memory.
    pub fn harmless_cycles(&self) -> Option<&[Cycle]> {
        self.cycles.get(..self.cycle_count).filter(|_| self.changes.is_empty() && !self.used_ports)
    }

    #[inline(never)]
    fn note(&mut self, addr: u16, t_states: u8) {
        if let Some(cycle) = self.cycles.get_mut(self.cycle_count) {
            *cycle = Cycle { is_contended: self.machine.ports.paging.is_contended(addr), t_states };
        }
        self.cycle_count += 1;
    }
}

// Nothing is inlined, since each copy would be repeated in over a thousand opcode handlers.
impl Bus for Scratch<'_> {
    #[inline(never)]
    fn fetch(&mut self, addr: u16) -> u8 {
        self.note(addr, 4);
        self.peek(addr)
    }

    #[inline(never)]
    fn read(&mut self, addr: u16) -> u8 {
        self.note(addr, 3);
        self.peek(addr)
    }

    #[inline(never)]
    fn write(&mut self, addr: u16, value: u8) {
        self.note(addr, 3);
        match self.changes.iter_mut().find(|(at, _)| *at == addr) {
            Some(change) => change.1 = value,
            None if self.machine.peek(addr) != value => self.changes.push((addr, value)),
            None => {}
        }
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.used_ports = true;
        if port & 1 != 0 {
            return 0xFF;
        }
        self.ula_reads += 1;
        self.ula_byte
    }

    fn output(&mut self, _port: u16, _value: u8) {
        self.used_ports = true;
    }

    #[inline(never)]
    fn idle(&mut self, addr: u16, t_states: u8) {
        if self.machine.ports.paging.is_contended(addr) {
            (0..t_states).for_each(|_| self.note(addr, 1));
        } else {
            self.note(addr, t_states);
        }
    }

    fn acknowledge(&mut self, t_states: u8) {
        self.note(0, t_states);
    }

    #[inline(never)]
    fn peek(&self, addr: u16) -> u8 {
        let change = self.changes.iter().find(|(at, _)| *at == addr);
        change.map_or_else(|| self.machine.peek(addr), |&(_, value)| value)
    }
}
