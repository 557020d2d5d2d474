//! The circuit board as the CPU's bus: memory and ports, and when to stop.

use pawprint_cpu::fused::Handler;
use pawprint_cpu::{BlockCopy, Bus};
use pawprint_media::Banks;

use crate::Roms;
use crate::breakpoints::Marks;
use crate::contention::TimedMemory;
use crate::cycles::copy_times;
use crate::fused;
use crate::memory::{Memory, Sink, room};
use crate::paging::split;
use crate::ports::Ports;
use crate::signals::{Event, Signals};
use crate::timing::Timing;

/// Enough for most blocks that start before a deadline to be let run.
const BLOCK_OVERRUN: u32 = 400;

/// The parts of a machine that the CPU can reach.
pub(crate) struct Parts<'a> {
    pub banks: &'a mut Banks,
    pub roms: &'a Roms,
    pub sink: &'a mut Sink,
    pub ports: &'a mut Ports,
    pub signals: Option<&'a mut Signals>,
    pub marks: &'a Marks,
    /// T-states from power-on to the start of this frame.
    pub frame_start: u64,
}

/// Those parts wired up for one stretch of instructions.
pub(crate) struct Board<'a> {
    pub t: u32,
    deadline: u32,
    /// A fused block runs only if it will end before this.
    pub block_deadline: u32,
    /// The addresses below this hold the ROM that was fused: all of it, or none.
    pub known_rom: u16,
    pub memory: TimedMemory<'a>,
    pub marks: &'a Marks,
    ports: &'a mut Ports,
    frame_start: u64,
}

impl<'a> Board<'a> {
    #[inline]
    pub fn new(parts: Parts<'a>, t: u32, deadline: u32) -> Self {
        let Parts { banks, roms, sink, ports, signals, marks, frame_start } = parts;
        let (paging, timing) = (ports.paging, Timing::of(ports.paging.model));
        let contended = timing.contended_span();
        // A write that comes before the beam starts is never undone, so it needs no log.
        let is_watchful = contended.contains(&t) || t >= contended.end && signals.is_some();
        let memory =
            TimedMemory::new(Memory::new(banks, roms, sink, paging), paging, signals, is_watchful);
        // A block may overrun a deadline, but not into the picture or the next frame, nor while an
        // interrupt may still come.
        let limit = if t < contended.start { contended.start } else { timing.frame };
        let block_deadline =
            if t < timing.interrupt_length { 0 } else { limit.min(deadline + BLOCK_OVERRUN) };
        let mut board =
            Self { t, deadline, block_deadline, known_rom: 0, memory, marks, ports, frame_start };
        board.follow_paging();
        board
    }

    #[inline]
    fn follow_paging(&mut self) {
        let paging = self.ports.paging;
        self.memory.map(paging);
        let is_known = paging.has_basic_rom() && self.memory.bytes.roms().has_sinclair_basic();
        self.known_rom = if is_known { 0x4000 } else { 0 };
    }

    #[inline(always)]
    pub fn paging(&self) -> u8 {
        self.ports.paging.latch
    }

    #[inline(always)]
    fn access(&mut self, addr: u16, t_states: u32) {
        self.memory.access(&mut self.t, addr, t_states);
    }

    /// Takes a port access from the end of its first cycle to the start of its last.
    fn middle_of_port_access(&mut self, port: u16) {
        if port & 1 == 0 {
            self.access(0x4000, 2);
        } else {
            self.access(port, 1);
            self.access(port, 1);
            self.access(port, 0);
        }
    }

    #[inline(always)]
    fn access_ports(&mut self, access: impl FnOnce(&mut Ports, &mut dyn FnMut(Event))) {
        let paging = self.ports.paging;
        access(self.ports, &mut |event| {
            if let Some(signals) = &mut self.memory.signals {
                signals.events.push((self.t, event));
            }
        });
        if self.ports.paging != paging {
            self.follow_paging();
        }
    }

    fn floating_bus(&self) -> u8 {
        let paging = self.ports.paging;
        let offset = Timing::of(paging.model).fetched_offset(self.t);
        offset.map_or(0xFF, |offset| self.memory.bytes.banks()[paging.screen_bank()][offset])
    }
}

impl Bus for Board<'_> {
    #[inline(always)]
    fn fetch(&mut self, addr: u16) -> u8 {
        let opcode = self.peek(addr);
        self.access(addr, 4);
        opcode
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        self.memory.read(&mut self.t, addr)
    }

    #[inline(always)]
    fn read_word(&mut self, addr: u16) -> u16 {
        self.memory.read_word(&mut self.t, addr)
    }

    #[inline(always)]
    fn write(&mut self, addr: u16, value: u8) {
        self.memory.write(&mut self.t, addr, value);
    }

    #[inline(always)]
    fn push_word(&mut self, addr: u16, value: u16) {
        self.memory.push_word(&mut self.t, addr, value);
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.access(port, 1);
        self.middle_of_port_access(port);
        let now = self.frame_start + u64::from(self.t);
        let value = self.ports.read(port, now).unwrap_or_else(|| self.floating_bus());
        self.access_ports(|ports, log| ports.strobe_paging(port, value, log));
        self.t += 1;
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.access(port, 1);
        self.access_ports(|ports, log| ports.write(port, value, log));
        self.middle_of_port_access(port);
        self.t += 1;
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, t_states: u8) {
        self.memory.idle(&mut self.t, addr, t_states);
    }

    #[inline(always)]
    fn acknowledge(&mut self, t_states: u8) {
        self.t += u32::from(t_states);
    }

    #[inline(always)]
    fn peek(&self, addr: u16) -> u8 {
        self.memory.bytes.get(addr)
    }

    #[inline(always)]
    fn clock(&self) -> u64 {
        self.t.into()
    }

    #[inline(always)]
    fn set_clock(&mut self, clock: u64) {
        self.t = clock as u32;
    }

    #[inline(always)]
    fn should_stop(&self, pc: u16) -> bool {
        self.t >= self.deadline || self.marks[usize::from(pc)] != 0
    }

    #[inline(always)]
    fn fused(&self, pc: u16) -> Option<Handler<Self>> {
        fused::find(self, pc)
    }

    /// Goes as far as neither address changes slot, so that every pass has the same cycles.
    #[inline(never)]
    fn copy_block(&mut self, copy: BlockCopy) -> u16 {
        let BlockCopy { pc, mut from, mut to, step, passes } = copy;
        let passes = passes.min(room(from, step)).min(room(to, step));
        let second = pc.wrapping_add(1);
        // Compared by offset, because a bank can be in two slots at once.
        let overwrites =
            |addr: u16| addr.wrapping_sub(to).wrapping_mul(step as u16) % 0x4000 < passes;
        let is_intact =
            (self.peek(pc), self.peek(second)) == (0xED, if step > 0 { 0xB0 } else { 0xB8 });
        let is_at_risk = pc >= 0x3FFF && (overwrites(pc) || overwrites(second));
        if !is_intact || is_at_risk || split(pc).0 != split(second).0 || self.should_stop(pc) {
            return 0;
        }
        let timing = Timing::of(self.ports.paging.model);
        let contended = [pc, from, to].map(|addr| self.memory.is_contended(addr));
        let (mut pace, limit) =
            copy_times(self.ports.paging.model, contended).pace(&timing, self.t);
        let limit = limit.min(self.deadline);
        if !self.memory.is_logging(to) {
            let done = pace.skip(&mut self.t, passes, limit);
            self.memory.bytes.copy(from, to, step, done);
            return done;
        }
        let mut done = 0;
        while done < passes && self.t < limit {
            let (value, (until_written, length)) = (self.peek(from), pace.next_pass());
            self.memory.log_write(self.t + until_written, to, value);
            self.memory.bytes.set(to, value);
            self.t += length;
            from = from.wrapping_add_signed(step);
            to = to.wrapping_add_signed(step);
            done += 1;
        }
        done
    }
}
