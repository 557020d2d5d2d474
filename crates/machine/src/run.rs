//! Running the machine: interrupts, breakpoints and traps between stretches of plain instructions.

use pawprint_cpu::Cpu;
use pawprint_media::Model;

use crate::board::{Board, Parts};
use crate::breakpoints::{BREAKPOINT, Marks, NONE, TAPE_TRAP};
use crate::memory::Sink;
use crate::timing::Timing;
use crate::{Breakpoints, Machine, Signals, tape};

/// When to look for a wait loop: just after the ROM's interrupt handler has returned, if no key is
/// down, and once more in case one is.
const fn after_handler(model: Model) -> [u32; 2] {
    match model {
        Model::Spectrum48 => [920, 2000],
        Model::Spectrum128 => [1260, 2400],
    }
}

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
        let (t, contended) = (self.t, timing.contended_span());
        if self.interrupt_is_due(timing) {
            self.on_board(marks, signals, t, |cpu, board| _ = cpu.interrupt(board));
        } else if self.cpu.halted {
            self.stay_halted(if t < timing.interrupt_length { t + 1 } else { timing.frame });
        } else if t < timing.interrupt_length {
            // The line is still low, so an EI could let the interrupt in after any instruction.
            self.on_board(marks, signals, t, execute);
        } else {
            let mut ends =
                after_handler(self.model()).into_iter().chain([contended.start, contended.end]);
            let deadline = ends.find(|&end| t < end).unwrap_or(timing.frame);
            self.on_board(marks, signals, deadline, execute);
            if (deadline..timing.frame).contains(&self.t) && !self.cpu.halted {
                self.skip_wait_loop(marks, timing.frame);
            }
        }
    }

    #[inline(always)]
    fn on_board(
        &mut self,
        marks: &Marks,
        signals: Option<&mut Signals>,
        deadline: u32,
        work: impl FnOnce(&mut Cpu, &mut Board),
    ) {
        let frame_start = self.elapsed() - u64::from(self.t);
        let parts = Parts {
            banks: &mut self.banks,
            roms: &self.roms,
            sink: &mut Sink::uninit(),
            ports: &mut self.ports,
            signals,
            marks,
            frame_start,
        };
        let mut board = Board::new(parts, self.t, deadline);
        work(&mut self.cpu, &mut board);
        self.t = board.t;
    }
}

/// The instruction loop.
#[inline(never)]
fn execute(cpu: &mut Cpu, board: &mut Board) {
    cpu.run(board);
}
