//! Skipping, exactly, the time in which a program only waits for the next interrupt.

use pawprint_cpu::{Cpu, Last};

use crate::Machine;
use crate::breakpoints::Marks;
use crate::cycles::{Cycle, repeat};
use crate::scratch::Scratch;

/// The most instructions that a wait loop may have.
const LONGEST_LOOP: usize = 12;
const LD_R_A: u16 = 0x4FED;

impl Machine {
    /// If the CPU is in a loop that changes nothing but R, skips the passes that fit before `until`.
    pub(crate) fn skip_wait_loop(&mut self, marks: &Marks, until: u32) {
        let (mut cpu, mut bus) = (self.cpu, Scratch::new(self, 0));
        for _ in 0..LONGEST_LOOP {
            if marks[usize::from(cpu.pc)] != 0
                || self.peek_word(cpu.pc) == LD_R_A
                || self.is_idle_prefix(cpu.pc)
            {
                return;
            }
            cpu.step(&mut bus);
            let Some(cycles) = bus.harmless_cycles() else { return };
            // Busy code soon changes BC or DE, and a wait loop has no need to.
            let is_busy = (cpu.bc, cpu.de) != (self.cpu.bc, self.cpu.de);
            if is_busy || cpu.halted || cpu.last == Last::LdAIr {
                return;
            }
            if cpu.pc == self.cpu.pc {
                if (Cpu { r: self.cpu.r, ..cpu }) == self.cpu {
                    let (passes, t) = repeat(cycles, self.model(), self.t, until);
                    let fetches = cpu.r.wrapping_sub(self.cpu.r);
                    self.cpu.refresh(u64::from(passes) * u64::from(fetches));
                    self.t = t;
                }
                return;
            }
        }
    }

    /// Whether a prefix at `pc` could hide the start of another instruction from the checks above.
    fn is_idle_prefix(&self, pc: u16) -> bool {
        matches!(self.peek_word(pc).to_le_bytes(), [0xDD | 0xFD, 0xDD | 0xED | 0xFD])
    }

    /// A halted CPU's idle fetches, up to the first that ends at `until` or later.
    pub(crate) fn stay_halted(&mut self, until: u32) {
        let fetch =
            Cycle { is_contended: self.ports.paging.is_contended(self.cpu.pc), t_states: 4 };
        let (fetches, t) = repeat(&[fetch], self.model(), self.t, until - 1);
        // `until` is always clear of the picture, so the last fetch does not wait.
        self.t = t + 4;
        self.cpu.refresh(u64::from(fetches) + 1);
        (self.cpu.q, self.cpu.last) = Default::default();
    }
}
