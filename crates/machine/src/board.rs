//! The circuit board as the CPU's bus: memory and ports, with the ULA's contention.

use pawprint_cpu::{BlockCopy, Bus};
use pawprint_media::{Banks, SCREEN_SIZE};

use crate::Roms;
use crate::breakpoints::Marks;
use crate::cycles::copy_times;
use crate::memory::Memory;
use crate::paging::split;
use crate::ports::Ports;
use crate::signals::{Event, ScreenWrite, Signals};
use crate::timing::{Delays, Timing, contend, delays};

/// The parts of a machine that the CPU can reach.
pub(crate) struct Parts<'a> {
    pub banks: &'a mut Banks,
    pub roms: &'a Roms,
    pub ports: &'a mut Ports,
    pub signals: Option<&'a mut Signals>,
    pub marks: &'a Marks,
    /// T-states from power-on to the start of this frame.
    pub frame_start: u64,
}

/// Those parts wired up for one stretch of instructions. With `WATCHFUL` off, memory is neither
/// contended nor logged, which serves the parts of a frame where neither matters.
pub(crate) struct Board<'a, const WATCHFUL: bool> {
    pub t: u32,
    deadline: u32,
    contention_mask: u32,
    memory: Memory<'a>,
    marks: &'a Marks,
    delays: &'static Delays,
    /// For each slot, how many of its first bytes have their writes logged, and its bank.
    logged: [(u16, u8); 4],
    signals: Option<&'a mut Signals>,
    ports: &'a mut Ports,
    frame_start: u64,
}

/// Has the compiler lay out the calling branch as the rare one.
#[cold]
#[inline(always)]
fn rarely() {}

impl<'a, const WATCHFUL: bool> Board<'a, WATCHFUL> {
    #[inline]
    pub fn new(parts: Parts<'a>, t: u32, deadline: u32) -> Self {
        let Parts { banks, roms, ports, signals, marks, frame_start } = parts;
        let memory = Memory::new(banks, roms, ports.paging);
        let delays = delays(ports.paging.model);
        let mut board = Self {
            t,
            deadline,
            contention_mask: 0,
            memory,
            marks,
            delays,
            logged: [(0, 0); 4],
            signals,
            ports,
            frame_start,
        };
        board.follow_paging();
        board
    }

    #[inline]
    fn follow_paging(&mut self) {
        let paging = self.ports.paging;
        self.memory.map(paging);
        self.contention_mask = paging.contention_mask().into();
        if WATCHFUL && self.signals.is_some() {
            self.logged = std::array::from_fn(|slot| match paging.bank(slot) {
                Some(bank @ (5 | 7)) => (SCREEN_SIZE as u16, bank as u8),
                _ => (0, 0),
            });
        }
    }

    #[inline(always)]
    fn is_contended(&self, addr: u16) -> bool {
        let contended = WATCHFUL && u32::from(addr) & self.contention_mask == 0x4000;
        if contended {
            rarely();
        }
        contended
    }

    /// Spends `t_states` with `addr` on the bus, after any wait for the ULA.
    #[inline(always)]
    fn access(&mut self, addr: u16, t_states: u32) {
        if self.is_contended(addr) {
            self.t = contend(self.delays, self.t);
        }
        self.t += t_states;
    }

    /// Logs a write that is about to be made, if it changes a screen.
    #[inline(always)]
    fn log_write(&mut self, addr: u16, value: u8) {
        let (slot, offset) = split(addr);
        let (length, bank) = self.logged[slot];
        if offset < length.into()
            && let Some(signals) = &mut self.signals
        {
            let (old, log) = (self.memory.get(addr), &mut signals.screen_writes);
            // The log has room for any frame. Saying so keeps a call to the allocator, and with it
            // the saving of host registers, out of every handler that writes.
            if old != value && log.len() < log.capacity() {
                log.push(ScreenWrite { t: self.t, offset: offset as u16, bank, old });
            }
        }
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
            if let Some(signals) = &mut self.signals {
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
        offset.map_or(0xFF, |offset| self.memory.banks()[paging.screen_bank()][offset])
    }
}

impl<const WATCHFUL: bool> Bus for Board<'_, WATCHFUL> {
    #[inline(always)]
    fn fetch(&mut self, addr: u16) -> u8 {
        self.access(addr, 4);
        self.peek(addr)
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        self.access(addr, 3);
        self.peek(addr)
    }

    #[inline(always)]
    fn write(&mut self, addr: u16, value: u8) {
        // Both screens are in contended banks.
        if self.is_contended(addr) {
            self.t = contend(self.delays, self.t) + 3;
            self.log_write(addr, value);
        } else {
            self.t += 3;
        }
        self.memory.set(addr, value);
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
        if self.is_contended(addr) {
            for _ in 0..t_states {
                self.t = contend(self.delays, self.t) + 1;
            }
        } else {
            self.t += u32::from(t_states);
        }
    }

    #[inline(always)]
    fn acknowledge(&mut self, t_states: u8) {
        self.t += u32::from(t_states);
    }

    #[inline(always)]
    fn peek(&self, addr: u16) -> u8 {
        self.memory.get(addr)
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

    /// Goes as far as neither address changes slot, so that every pass has the same cycles.
    #[inline(never)]
    fn copy_block(&mut self, copy: BlockCopy) -> u16 {
        let BlockCopy { pc, mut from, mut to, step, passes } = copy;
        let room = |addr: u16| if step > 0 { 0x4000 - addr % 0x4000 } else { addr % 0x4000 + 1 };
        let passes = passes.min(room(from)).min(room(to));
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
        let contended = [pc, from, to].map(|addr| self.is_contended(addr));
        let (mut pace, limit) =
            copy_times(self.ports.paging.model, contended).pace(&timing, self.t);
        let (limit, is_logged) = (limit.min(self.deadline), self.logged[split(to).0].0 != 0);
        let mut done = 0;
        while done < passes && self.t < limit {
            let (value, start, (until_written, length)) =
                (self.peek(from), self.t, pace.next_pass());
            if WATCHFUL && is_logged {
                self.t = start + until_written;
                self.log_write(to, value);
            }
            self.memory.set(to, value);
            self.t = start + length;
            from = from.wrapping_add_signed(step);
            to = to.wrapping_add_signed(step);
            done += 1;
        }
        done
    }
}
