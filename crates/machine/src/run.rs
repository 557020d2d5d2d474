//! Running the machine: interrupts, breakpoints and traps between stretches of plain instructions.

use pawprint_cpu::Cpu;

use crate::board::{Board, ClockedBus};
use crate::breakpoints::{BREAKPOINT, Marks, NONE, TAPE_TRAP};
use crate::timing::Timing;
use crate::{Breakpoints, Machine, Signals, tape};

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    FrameEnd,
    /// The instruction at this address is about to run. The next run starts with it.
    Breakpoint(u16),
}

impl Machine {
    /// Runs to the end of the frame, with nobody looking or listening.
    pub fn run_frame(&mut self) {
        self.run(&NONE, None);
    }

    /// Runs to the end of the frame, logging what its picture and sound are made from.
    pub fn record_frame(&mut self, signals: &mut Signals) {
        self.run(&NONE, Some(signals));
    }

    /// Runs to the end of the frame or to a breakpoint. Neither breakpoints nor a log change what
    /// the machine does, or when.
    pub fn run(&mut self, breakpoints: &Breakpoints, mut signals: Option<&mut Signals>) -> Stop {
        let (timing, marks) = (Timing::of(self.model()), breakpoints.marks());
        if let Some(signals) = &mut signals {
            signals.continue_frame(self.frames, &self.ports);
        }
        while self.t < timing.frame {
            if !self.interrupt_is_due(&timing) && !self.cpu.halted {
                let pc = self.cpu.pc;
                let mark = marks[usize::from(pc)];
                if mark & BREAKPOINT != 0 && self.reported_breakpoint.replace(pc) != Some(pc) {
                    return Stop::Breakpoint(pc);
                }
                if mark & TAPE_TRAP != 0 {
                    tape::spring(self);
                    if self.cpu.pc != pc {
                        self.reported_breakpoint = None;
                        continue;
                    }
                }
            }
            self.run_stretch(&timing, marks, signals.as_deref_mut());
        }
        self.t -= timing.frame;
        self.frames += 1;
        tape::end_frame(self);
        if let Some(signals) = signals {
            signals.open_frame = None;
        }
        Stop::FrameEnd
    }

    fn interrupt_is_due(&self, timing: &Timing) -> bool {
        self.t < timing.interrupt_length && self.cpu.is_interruptible()
    }

    /// Takes the interrupt, or runs up to the next mark or the next change in the frame's rules.
    fn run_stretch(&mut self, timing: &Timing, marks: &Marks, signals: Option<&mut Signals>) {
        self.reported_breakpoint = None;
        let interrupted = self.interrupt_is_due(timing);
        let (t, cpu, contended) = (self.t, &mut self.cpu, timing.contended_span());
        let frame_start = self.frames * u64::from(timing.frame);
        let board =
            &mut Board::new(&mut self.banks, &self.roms, &mut self.ports, signals, frame_start);
        self.t = if interrupted {
            let mut bus = ClockedBus::<false> { board, marks, t, deadline: t };
            cpu.interrupt(&mut bus);
            bus.t
        } else if cpu.halted {
            // With interrupts on but not due, none can come before the next frame.
            let until = if t < timing.interrupt_length { t + 1 } else { timing.frame };
            stay_halted(cpu, board, t, until)
        } else if t < timing.interrupt_length {
            // The line is still low, so an EI could let the interrupt in after any instruction.
            execute::<false>(cpu, board, marks, t, t)
        } else if t < contended.start {
            execute::<false>(cpu, board, marks, t, contended.start)
        } else if t < contended.end {
            execute::<true>(cpu, board, marks, t, contended.end)
        } else {
            execute::<false>(cpu, board, marks, t, timing.frame)
        };
    }
}

/// The instruction loop. Returns the time at which it stopped.
#[inline(never)]
fn execute<const CONTENDED: bool>(
    cpu: &mut Cpu,
    board: &mut Board,
    marks: &Marks,
    t: u32,
    deadline: u32,
) -> u32 {
    let mut bus = ClockedBus::<CONTENDED> { board, marks, t, deadline };
    cpu.run(&mut bus);
    bus.t
}

/// A halted CPU's idle fetches from `t` until `until`. Returns the time after the last.
fn stay_halted(cpu: &mut Cpu, board: &Board, mut t: u32, until: u32) -> u32 {
    let mut fetches = 0;
    if board.is_contended(cpu.pc) {
        while t < until {
            t = board.wait(cpu.pc, t) + 4;
            fetches += 1;
        }
    } else {
        fetches = (until - t).div_ceil(4);
        t += 4 * fetches;
    }
    cpu.refresh(fetches.into());
    (cpu.q, cpu.last) = Default::default();
    t
}
