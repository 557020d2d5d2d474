//! The CPU in motion: its state during a run, and the machine cycles that instructions are made of.
//!
//! Everything here and in the opcode modules is inlined into the handlers of [`crate::dispatch`].

use core::ops::{Deref, DerefMut};

use crate::bus::Bus;
use crate::cpu::{Cpu, Last};
use crate::flags::{C, PV, S, Z};

/// The operand number that means (HL), where the others mean B, C, D, E, H, L and A.
pub const MEMORY: u8 = 6;

/// A register whose halves can be written, kept as two bytes. Masking a half into a `u16` is
/// miscompiled by Rust 1.95 from opt-level 1: `LD L,(HL)` then clears H.
#[derive(Clone, Copy)]
#[repr(C, align(2))]
pub struct Pair {
    pub low: u8,
    pub high: u8,
}

impl Pair {
    #[inline(always)]
    pub const fn of(word: u16) -> Self {
        Self { low: low(word), high: high(word) }
    }

    #[inline(always)]
    pub const fn get(self) -> u16 {
        u16::from_le_bytes([self.low, self.high])
    }
}

/// The registers during a run. The fields here stand in for those of `cpu`, whose PC, R, Q and
/// [`Last`] are out of date as well.
///
/// Q and `Last` describe only the latest instruction. Rather than have every instruction reset
/// them, those that set them note the fetch count, and the note goes stale by itself.
pub struct Run {
    pub cpu: Cpu,
    pub a: u8,
    pub f: u8,
    pub bc: Pair,
    pub de: Pair,
    pub hl: Pair,
    pub ix: Pair,
    pub iy: Pair,
    /// The fetch count when flags were last computed.
    flags_at: i64,
    /// The fetch count at which `cpu.q` and `cpu.last` were true.
    noted_at: i64,
}

impl Run {
    #[inline(always)]
    pub fn new(cpu: Cpu) -> Self {
        let [bc, de, hl, ix, iy] = [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy].map(Pair::of);
        Self { cpu, a: cpu.a(), f: cpu.f(), bc, de, hl, ix, iy, flags_at: 0, noted_at: 0 }
    }

    /// Starts counting fetches from a multiple of 128, which leaves R as it is. Returns PC.
    #[inline(always)]
    pub fn begin(&mut self, fetches: i64) -> u16 {
        (self.flags_at, self.noted_at) = (i64::MIN, fetches);
        self.cpu.pc
    }

    /// Brings `cpu` up to date.
    #[inline(always)]
    pub fn end(&mut self, pc: u16, fetches: i64) {
        self.cpu.q = self.q_at(fetches);
        if self.noted_at != fetches {
            self.cpu.last = Last::Ordinary;
        }
        self.cpu.af = u16::from_be_bytes([self.a, self.f]);
        [self.cpu.bc, self.cpu.de, self.cpu.hl] = [self.bc, self.de, self.hl].map(Pair::get);
        [self.cpu.ix, self.cpu.iy] = [self.ix, self.iy].map(Pair::get);
        self.cpu.pc = pc;
        self.cpu.refresh(fetches as u64);
    }

    /// Q as it stood when the fetch count was `fetches`, which is now or one opcode ago.
    #[inline(always)]
    pub fn q_at(&self, fetches: i64) -> u8 {
        if fetches == self.flags_at {
            self.f
        } else if fetches == self.noted_at {
            self.cpu.q
        } else {
            0
        }
    }
}

impl Deref for Run {
    type Target = Cpu;

    #[inline(always)]
    fn deref(&self) -> &Cpu {
        &self.cpu
    }
}

impl DerefMut for Run {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }
}

/// All that one instruction works on. With `SINGLE`, the run is of that instruction alone.
pub struct Engine<'a, B, const SINGLE: bool> {
    pub cpu: &'a mut Run,
    pub bus: &'a mut B,
    pub pc: u16,
    /// Counts opcode fetches, which R catches up with when the run ends.
    pub fetches: i64,
}

impl<'a, B: Bus, const SINGLE: bool> Engine<'a, B, SINGLE> {
    #[inline(always)]
    pub fn resume(cpu: &'a mut Run, bus: &'a mut B, pc: u16, fetches: i64) -> Self {
        Self { pc, fetches, cpu, bus }
    }

    #[inline(always)]
    pub fn suspend(self) -> (&'a mut Run, &'a mut B, u16, i64) {
        (self.cpu, self.bus, self.pc, self.fetches)
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.cpu.flags_at = self.fetches;
    }

    /// Marks the current instruction as one that interrupts care about.
    #[inline(always)]
    pub fn note(&mut self, last: Last, q: u8) {
        self.cpu.last = last;
        self.cpu.q = q;
        self.cpu.noted_at = self.fetches;
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.cpu.r & 0x80 | self.cpu.r.wrapping_add(self.fetches as u8) & 0x7F
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.cpu.r = value & 0x80 | value.wrapping_sub(self.fetches as u8) & 0x7F;
    }

    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.cpu.a, self.cpu.f])
    }

    /// Loads AF, which does not count as computing flags.
    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.cpu.a, self.cpu.f] = value.to_be_bytes();
    }

    /// The register that an opcode's three-bit field names; not for [`MEMORY`].
    #[inline(always)]
    pub fn register(&self, number: u8) -> u8 {
        match number & 7 {
            0 => self.cpu.bc.high,
            1 => self.cpu.bc.low,
            2 => self.cpu.de.high,
            3 => self.cpu.de.low,
            4 => self.cpu.hl.high,
            5 => self.cpu.hl.low,
            _ => self.cpu.a,
        }
    }

    /// Sets the register that an opcode's three-bit field names; [`MEMORY`] sets none.
    #[inline(always)]
    pub fn set_register(&mut self, number: u8, value: u8) {
        match number & 7 {
            0 => self.cpu.bc.high = value,
            1 => self.cpu.bc.low = value,
            2 => self.cpu.de.high = value,
            3 => self.cpu.de.low = value,
            4 => self.cpu.hl.high = value,
            5 => self.cpu.hl.low = value,
            MEMORY => {}
            _ => self.cpu.a = value,
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub fn pair(&self, number: u8) -> u16 {
        match number & 3 {
            0 => self.cpu.bc.get(),
            1 => self.cpu.de.get(),
            2 => self.cpu.hl.get(),
            _ => self.cpu.sp,
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, number: u8, value: u16) {
        match number & 3 {
            0 => self.cpu.bc = Pair::of(value),
            1 => self.cpu.de = Pair::of(value),
            2 => self.cpu.hl = Pair::of(value),
            _ => self.cpu.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub fn condition(&self, number: u8) -> bool {
        let flag = [Z, C, PV, S][usize::from(number >> 1 & 3)];
        (self.cpu.f & flag != 0) == (number & 1 != 0)
    }

    #[inline(always)]
    pub fn fetch(&mut self) {
        self.bus.fetch(self.pc);
        self.pass_opcode();
    }

    /// Ends a fetch that the bus has seen already.
    #[inline(always)]
    pub fn pass_opcode(&mut self) {
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let byte = self.bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let word = self.bus.read_word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        word
    }

    /// `LD rr,(nn)`, after its opcode.
    #[inline(always)]
    pub fn load_word(&mut self) -> u16 {
        let addr = self.next_word();
        self.cpu.memptr = addr.wrapping_add(1);
        self.bus.read_word(addr)
    }

    /// `LD (nn),rr`, after its opcode.
    #[inline(always)]
    pub fn store_word(&mut self, value: u16) {
        let addr = self.next_word();
        self.cpu.memptr = addr.wrapping_add(1);
        self.bus.write(addr, low(value));
        self.bus.write(addr.wrapping_add(1), high(value));
    }

    /// The read of a read-modify-write, which holds its address for one more cycle.
    #[inline(always)]
    pub fn read_slowly(&mut self, addr: u16) -> u8 {
        let value = self.bus.read(addr);
        self.bus.idle(addr, 1);
        value
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.bus.push_word(self.cpu.sp, value);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_add(2);
        self.bus.read_word(sp)
    }

    /// `EX (SP),rr`; returns the new value of the pair.
    #[inline(always)]
    pub fn exchange_with_stack(&mut self, value: u16) -> u16 {
        let (sp, above) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        let top = self.bus.read_word(sp);
        self.bus.idle(above, 1);
        self.bus.push_word(sp, value);
        self.bus.idle(sp, 2);
        self.cpu.memptr = top;
        top
    }

    #[inline(always)]
    pub fn jump(&mut self, target: u16) {
        self.pc = target;
        self.cpu.memptr = target;
    }

    /// Internal cycles straight after a fetch, when the refresh address is on the bus.
    #[inline(always)]
    pub fn idle_on_refresh(&mut self, t_states: u8) {
        self.bus.idle(u16::from_be_bytes([self.cpu.i, self.r()]), t_states);
    }

    /// Internal cycles straight after an operand was read, when its address is on the bus.
    #[inline(always)]
    pub fn idle_on_operand(&mut self, t_states: u8) {
        self.bus.idle(self.pc.wrapping_sub(1), t_states);
    }
}

#[inline(always)]
pub const fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub const fn low(word: u16) -> u8 {
    word as u8
}
