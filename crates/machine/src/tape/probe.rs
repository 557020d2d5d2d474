//! Tells a loader from a loop that waits for a key, though both read the same port as fast.
//!
//! The next instructions are tried twice on a scratch CPU, with the EAR bit low and with it high.
//! Only a program that listens to the tape takes two different paths.

use pawprint_cpu::Bus;

use crate::Machine;

const MAX_INSTRUCTIONS: usize = 1000;
/// After this many reads with no effect, the program is taken to be deaf.
const ENOUGH_READS: u32 = 12;

/// The machine's memory, with writes kept aside and no key down.
struct Scratch<'a> {
    machine: &'a Machine,
    writes: Vec<(u16, u8)>,
    ula_byte: u8,
    ula_reads: u32,
}

/// Whether the program heeds the EAR bit; `None` if it does not read it soon enough to tell.
pub(super) fn is_listening(machine: &Machine) -> Option<bool> {
    let [mut low, mut high] = [0xBF, 0xFF].map(|ula_byte| {
        (*machine.cpu(), Scratch { machine, writes: Vec::new(), ula_byte, ula_reads: 0 })
    });
    for _ in 0..MAX_INSTRUCTIONS {
        low.0.step(&mut low.1);
        high.0.step(&mut high.1);
        if low.0.pc != high.0.pc {
            return Some(true);
        }
        if low.1.ula_reads > ENOUGH_READS {
            return Some(false);
        }
        if low.0.halted {
            break;
        }
    }
    None
}

impl Bus for Scratch<'_> {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.peek(addr)
    }

    fn read(&mut self, addr: u16) -> u8 {
        self.peek(addr)
    }

    fn write(&mut self, addr: u16, value: u8) {
        match self.writes.iter_mut().find(|(at, _)| *at == addr) {
            Some(write) => write.1 = value,
            None => self.writes.push((addr, value)),
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        if port & 1 != 0 {
            return 0xFF;
        }
        self.ula_reads += 1;
        self.ula_byte
    }

    fn output(&mut self, _port: u16, _value: u8) {}

    fn idle(&mut self, _addr: u16, _t_states: u8) {}

    fn acknowledge(&mut self, _t_states: u8) {}

    fn peek(&self, addr: u16) -> u8 {
        let written = self.writes.iter().find(|(at, _)| *at == addr);
        written.map_or_else(|| self.machine.peek(addr), |&(_, value)| value)
    }
}
