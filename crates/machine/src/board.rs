//! The circuit board as the CPU's bus: memory and ports, with the ULA's contention.

use pawprint_cpu::{BlockCopy, Bus};
use pawprint_media::{Banks, SCREEN_SIZE};

use crate::Roms;
use crate::breakpoints::Marks;
use crate::memory::Memory;
use crate::paging::split;
use crate::ports::Ports;
use crate::signals::{Event, ScreenWrite, Signals};
use crate::timing::{Delays, Timing, contend, delays};

/// Everything that the CPU can reach, borrowed for one run.
pub(crate) struct Board<'a> {
    memory: Memory<'a>,
    ports: &'a mut Ports,
    delays: &'static Delays,
    contention_mask: u16,
    /// For each slot, how many of its first bytes have their writes logged.
    logged_bytes: [u16; 4],
    signals: Option<&'a mut Signals>,
    /// T-states from power-on to the start of this frame.
    frame_start: u64,
}

impl<'a> Board<'a> {
    #[inline]
    pub fn new(
        banks: &'a mut Banks,
        roms: &'a Roms,
        ports: &'a mut Ports,
        signals: Option<&'a mut Signals>,
        frame_start: u64,
    ) -> Self {
        let memory = Memory::new(banks, roms, ports.paging);
        let delays = delays(ports.paging.model);
        let mut board = Self {
            memory,
            ports,
            delays,
            contention_mask: 0,
            logged_bytes: [0; 4],
            signals,
            frame_start,
        };
        board.follow_paging();
        board
    }

    #[inline]
    fn follow_paging(&mut self) {
        let paging = self.ports.paging;
        self.memory.map(paging);
        self.contention_mask = paging.contention_mask();
        if self.signals.is_some() {
            let screen_bytes = |slot| {
                if matches!(paging.bank(slot), Some(5 | 7)) { SCREEN_SIZE as u16 } else { 0 }
            };
            self.logged_bytes = std::array::from_fn(screen_bytes);
        }
    }

    #[inline(always)]
    pub fn is_contended(&self, addr: u16) -> bool {
        addr & self.contention_mask == 0x4000
    }

    /// When an access to `addr` that is due at `t` can begin.
    #[inline(always)]
    pub fn wait(&self, addr: u16, t: u32) -> u32 {
        if self.is_contended(addr) { contend(self.delays, t) } else { t }
    }

    #[inline(always)]
    fn store(&mut self, addr: u16, value: u8, t: u32) {
        let (slot, offset) = split(addr);
        if offset < self.logged_bytes[slot].into() {
            self.log_screen_write(addr, value, t);
        }
        self.memory.set(addr, value);
    }

    #[cold]
    #[inline(never)]
    fn log_screen_write(&mut self, addr: u16, value: u8, t: u32) {
        let old = self.memory.get(addr);
        let (slot, offset) = split(addr);
        if old != value
            && let Some(signals) = &mut self.signals
            && let Some(bank) = self.ports.paging.bank(slot)
        {
            signals.screen_writes.push(ScreenWrite {
                t,
                offset: offset as u16,
                bank: bank as u8,
                old,
            });
        }
    }

    /// Given the end of a port access's first cycle, when its last one begins.
    fn last_io_cycle(&self, port: u16, t: u32) -> u32 {
        if port & 1 == 0 {
            contend(self.delays, t) + 2
        } else {
            let t = self.wait(port, t) + 1;
            self.wait(port, self.wait(port, t) + 1)
        }
    }

    /// Reads a port from `t`; returns the byte and the time after the access.
    #[cold]
    #[inline(never)]
    fn input(&mut self, port: u16, t: u32) -> (u8, u32) {
        let t = self.last_io_cycle(port, self.wait(port, t) + 1);
        let value = self
            .ports
            .read(port, self.frame_start + u64::from(t))
            .unwrap_or_else(|| self.floating_bus(t));
        self.access_ports(t, |ports, log| ports.strobe_paging(port, value, log));
        (value, t + 1)
    }

    /// Writes a port from `t`; returns the time after the access.
    #[cold]
    #[inline(never)]
    fn output(&mut self, port: u16, value: u8, t: u32) -> u32 {
        let t = self.wait(port, t) + 1;
        self.access_ports(t, |ports, log| ports.write(port, value, log));
        self.last_io_cycle(port, t) + 1
    }

    #[inline(always)]
    fn access_ports(&mut self, t: u32, access: impl FnOnce(&mut Ports, &mut dyn FnMut(Event))) {
        let paging = self.ports.paging;
        access(self.ports, &mut |event| {
            if let Some(signals) = &mut self.signals {
                signals.events.push((t, event));
            }
        });
        if self.ports.paging != paging {
            self.follow_paging();
        }
    }

    fn floating_bus(&self, t: u32) -> u8 {
        let paging = self.ports.paging;
        let offset = Timing::of(paging.model).fetched_offset(t);
        offset.map_or(0xFF, |offset| self.memory.banks()[paging.screen_bank()][offset])
    }
}

/// The board with the clock. It is kept small and passed by value so that the clock stays in a host
/// register. With `CONTENDED` off it serves the part of the frame in which the ULA fetches nothing.
pub(crate) struct ClockedBus<'a, 'b, const CONTENDED: bool> {
    pub board: &'a mut Board<'b>,
    pub marks: &'a Marks,
    pub t: u32,
    pub deadline: u32,
}

impl<const CONTENDED: bool> ClockedBus<'_, '_, CONTENDED> {
    #[inline(always)]
    fn access(&mut self, addr: u16, t_states: u32) {
        if CONTENDED {
            self.t = self.board.wait(addr, self.t);
        }
        self.t += t_states;
    }
}

impl<const CONTENDED: bool> Bus for ClockedBus<'_, '_, CONTENDED> {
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
        self.access(addr, 3);
        self.board.store(addr, value, self.t);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.t) = self.board.input(port, self.t);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.board.output(port, value, self.t);
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, t_states: u8) {
        if CONTENDED && self.board.is_contended(addr) {
            for _ in 0..t_states {
                self.t = contend(self.board.delays, self.t) + 1;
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
        self.board.memory.get(addr)
    }

    #[inline(always)]
    fn should_stop(&self, pc: u16) -> bool {
        self.t >= self.deadline || self.marks[usize::from(pc)] != 0
    }

    #[inline(always)]
    fn copy_block(&mut self, copy: BlockCopy) -> u16 {
        let passes;
        (passes, self.t) =
            copy_passes(ClockedBus::<CONTENDED> { board: self.board, ..*self }, copy);
        passes
    }
}

/// Repeating passes of LDIR or LDDR, without the decoding; returns how many, and the time after them.
#[inline(never)]
fn copy_passes<const CONTENDED: bool>(
    mut bus: ClockedBus<CONTENDED>,
    copy: BlockCopy,
) -> (u16, u32) {
    let BlockCopy { pc, mut from, mut to, step, passes } = copy;
    let second = pc.wrapping_add(1);
    // Checked by value, because a bank can be in two slots at once.
    let instruction = (0xED, if step > 0 { 0xB0 } else { 0xB8 });
    let mut done = 0;
    while done < passes && !bus.should_stop(pc) && (bus.peek(pc), bus.peek(second)) == instruction {
        bus.access(pc, 4);
        bus.access(second, 4);
        let value = bus.read(from);
        bus.write(to, value);
        bus.idle(to, 7);
        from = from.wrapping_add_signed(step);
        to = to.wrapping_add_signed(step);
        done += 1;
    }
    (done, bus.t)
}
