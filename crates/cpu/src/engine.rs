//! The CPU in motion: the instruction loop, and the machine cycles that instructions are made of.
//!
//! Everything here and in the opcode modules is inlined into one function, so that the fields of
//! [`Engine`], and those of a bus that is a local variable too, live in host registers for a whole run.

use crate::bus::Bus;
use crate::cpu::{Cpu, Last};
use crate::flags::{C, PV, S, Z};

/// Expands to a dense `match` that calls `$method::<OPCODE>`, so that each opcode's fields are
/// decoded at compile time.
macro_rules! dispatch {
    ($opcode:expr, $engine:ident.$method:ident $args:tt) => {
        dispatch!(@arms $opcode, $engine.$method $args,
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF
        )
    };
    (@arms $opcode:expr, $engine:ident.$method:ident $args:tt, $($value:literal)*) => {
        match $opcode {
            $($value => $engine.$method::<$value> $args,)*
        }
    };
}
pub(crate) use dispatch;

/// The operand number that means (HL), where the others mean B, C, D, E, H, L and A.
pub const MEMORY: u8 = 6;

/// The busiest registers, held apart from the rest for the length of a run.
///
/// Q and [`Last`] describe only the latest instruction. Rather than have every instruction reset
/// them, those that set them note the fetch count, and the note goes stale by itself.
pub struct Engine<'a, B, const SINGLE: bool> {
    pub cpu: &'a mut Cpu,
    pub bus: &'a mut B,
    pub a: u8,
    pub f: u8,
    pub hl: u16,
    pub pc: u16,
    /// Opcode fetches in this run, which R has yet to count.
    pub fetches: u64,
    /// The fetch count when flags were last computed.
    flags_at: u64,
    /// The fetch count at which `cpu.q` and `cpu.last` were true.
    noted_at: u64,
}

impl<'a, B: Bus, const SINGLE: bool> Engine<'a, B, SINGLE> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        let Cpu { hl, pc, .. } = *cpu;
        Self {
            a: cpu.a(),
            f: cpu.f(),
            hl,
            pc,
            fetches: 0,
            flags_at: u64::MAX,
            noted_at: 0,
            cpu,
            bus,
        }
    }

    #[inline(always)]
    pub fn run(mut self) {
        loop {
            let halted = dispatch!(self.fetch(), self.unprefixed());
            if halted || SINGLE || self.bus.should_stop(self.pc) {
                break;
            }
        }
        self.cpu.q = self.q_at(self.fetches);
        if self.noted_at != self.fetches {
            self.cpu.last = Last::Ordinary;
        }
        self.cpu.af = self.af();
        self.cpu.hl = self.hl;
        self.cpu.pc = self.pc;
        self.cpu.refresh(self.fetches);
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.flags_at = self.fetches;
    }

    /// Q as it stood when the fetch count was `fetches`, which is now or one opcode ago.
    #[inline(always)]
    pub fn q_at(&self, fetches: u64) -> u8 {
        if fetches == self.flags_at {
            self.f
        } else if fetches == self.noted_at {
            self.cpu.q
        } else {
            0
        }
    }

    /// Marks the current instruction as one that interrupts care about.
    #[inline(always)]
    pub fn note(&mut self, last: Last, q: u8) {
        self.cpu.last = last;
        self.cpu.q = q;
        self.noted_at = self.fetches;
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
        u16::from_be_bytes([self.a, self.f])
    }

    /// Loads AF, which does not count as computing flags.
    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    /// The register that an opcode's three-bit field names; not for [`MEMORY`].
    #[inline(always)]
    pub fn register(&self, number: u8) -> u8 {
        match number & 7 {
            0 => high(self.cpu.bc),
            1 => low(self.cpu.bc),
            2 => high(self.cpu.de),
            3 => low(self.cpu.de),
            4 => high(self.hl),
            5 => low(self.hl),
            _ => self.a,
        }
    }

    /// Sets the register that an opcode's three-bit field names; [`MEMORY`] sets none.
    #[inline(always)]
    pub fn set_register(&mut self, number: u8, value: u8) {
        match number & 7 {
            0 => self.cpu.bc = with_high(self.cpu.bc, value),
            1 => self.cpu.bc = with_low(self.cpu.bc, value),
            2 => self.cpu.de = with_high(self.cpu.de, value),
            3 => self.cpu.de = with_low(self.cpu.de, value),
            4 => self.hl = with_high(self.hl, value),
            5 => self.hl = with_low(self.hl, value),
            MEMORY => {}
            _ => self.a = value,
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub fn pair(&self, number: u8) -> u16 {
        match number & 3 {
            0 => self.cpu.bc,
            1 => self.cpu.de,
            2 => self.hl,
            _ => self.cpu.sp,
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, number: u8, value: u16) {
        match number & 3 {
            0 => self.cpu.bc = value,
            1 => self.cpu.de = value,
            2 => self.hl = value,
            _ => self.cpu.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub fn condition(&self, number: u8) -> bool {
        let flag = [Z, C, PV, S][usize::from(number >> 1 & 3)];
        (self.f & flag != 0) == (number & 1 != 0)
    }

    #[inline(always)]
    pub fn fetch(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        opcode
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let byte = self.bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let word = self.read_word(self.pc);
        self.pc = self.pc.wrapping_add(2);
        word
    }

    #[inline(always)]
    pub fn read_word(&mut self, addr: u16) -> u16 {
        let low = self.bus.read(addr);
        u16::from_le_bytes([low, self.bus.read(addr.wrapping_add(1))])
    }

    /// `LD rr,(nn)`, after its opcode.
    #[inline(always)]
    pub fn load_word(&mut self) -> u16 {
        let addr = self.next_word();
        self.cpu.memptr = addr.wrapping_add(1);
        self.read_word(addr)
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
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_sub(2);
        self.bus.write(sp.wrapping_sub(1), high(value));
        self.bus.write(sp.wrapping_sub(2), low(value));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_add(2);
        self.read_word(sp)
    }

    /// `EX (SP),rr`; returns the new value of the pair.
    #[inline(always)]
    pub fn exchange_with_stack(&mut self, value: u16) -> u16 {
        let (sp, above) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        let top = self.read_word(sp);
        self.bus.idle(above, 1);
        self.bus.write(above, high(value));
        self.bus.write(sp, low(value));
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

#[inline(always)]
pub const fn with_high(word: u16, byte: u8) -> u16 {
    word & 0x00FF | (byte as u16) << 8
}

#[inline(always)]
pub const fn with_low(word: u16, byte: u8) -> u16 {
    word & 0xFF00 | byte as u16
}
