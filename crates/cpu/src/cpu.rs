//! The CPU at rest: its registers, and the ways to set it going.

use crate::bus::Bus;
use crate::dispatch;
use crate::flags::PV;

/// The whole state of a Z80 between instructions. A `2` marks the alternate set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af2: u16,
    pub bc2: u16,
    pub de2: u16,
    pub hl2: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    /// The internal address latch (WZ), which shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    pub im: u8,
    /// F if the last instruction computed flags, else 0. It shows in the flags of SCF and CCF.
    pub q: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// While halted, `pc` is past the HALT.
    pub halted: bool,
    pub last: Last,
}

/// What the last instruction was, as far as an interrupt cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Last {
    #[default]
    Ordinary,
    /// No interrupt is accepted straight after EI.
    Ei,
    /// A DD or FD before an opcode that has no use for it; nothing may come between the two.
    Prefix,
    /// `LD A,I` or `LD A,R`, whose P/V flag an interrupt clears.
    LdAIr,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// The state after a reset.
    pub const fn new() -> Self {
        Self {
            af: 0xFFFF,
            bc: 0,
            de: 0,
            hl: 0,
            af2: 0,
            bc2: 0,
            de2: 0,
            hl2: 0,
            ix: 0,
            iy: 0,
            sp: 0xFFFF,
            pc: 0,
            memptr: 0,
            i: 0,
            r: 0,
            im: 0,
            q: 0,
            iff1: false,
            iff2: false,
            halted: false,
            last: Last::Ordinary,
        }
    }

    pub const fn a(&self) -> u8 {
        (self.af >> 8) as u8
    }

    pub const fn f(&self) -> u8 {
        self.af as u8
    }

    pub const fn set_a(&mut self, value: u8) {
        self.af = u16::from_be_bytes([value, self.f()]);
    }

    pub const fn set_f(&mut self, value: u8) {
        self.af = u16::from_be_bytes([self.a(), value]);
    }

    /// Advances R as `fetches` opcode fetches do, for a caller that skips instructions in bulk.
    pub const fn refresh(&mut self, fetches: u64) {
        self.r = self.r & 0x80 | self.r.wrapping_add(fetches as u8) & 0x7F;
    }

    /// Runs at least one instruction, and on until the bus says stop or the CPU halts.
    /// A CPU that is already halted makes one idle fetch.
    #[inline(always)]
    pub fn run(&mut self, bus: &mut impl Bus) {
        self.execute::<false>(bus);
    }

    /// Runs one instruction with its prefixes, one pass of a block instruction, or one halted fetch.
    pub fn step(&mut self, bus: &mut impl Bus) {
        // Bounded, because memory could hold nothing but prefixes.
        for _ in 0..=u16::MAX {
            self.execute::<true>(bus);
            if self.last != Last::Prefix {
                break;
            }
        }
    }

    #[inline(always)]
    fn execute<const SINGLE: bool>(&mut self, bus: &mut impl Bus) {
        if self.halted {
            bus.fetch(self.pc);
            self.begin_special_cycle();
        } else {
            dispatch::run::<_, SINGLE>(self, bus);
        }
    }

    /// Whether a maskable interrupt would be accepted now.
    pub const fn is_interruptible(&self) -> bool {
        self.iff1 && !matches!(self.last, Last::Ei | Last::Prefix)
    }

    /// Offers a maskable interrupt with 0xFF on the data bus; returns whether it was accepted.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if !self.is_interruptible() {
            return false;
        }
        if self.last == Last::LdAIr {
            self.set_f(self.f() & !PV);
        }
        self.iff2 = false;
        self.enter_handler(bus, 7);
        self.pc = if self.im == 2 {
            let vector = u16::from_be_bytes([self.i, 0xFF]);
            u16::from_le_bytes([bus.read(vector), bus.read(vector.wrapping_add(1))])
        } else {
            0x0038
        };
        self.memptr = self.pc;
        true
    }

    /// Takes a non-maskable interrupt.
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.enter_handler(bus, 5);
        self.pc = 0x0066;
        self.memptr = self.pc;
    }

    fn enter_handler(&mut self, bus: &mut impl Bus, t_states: u8) {
        self.iff1 = false;
        self.halted = false;
        self.begin_special_cycle();
        bus.acknowledge(t_states);
        for byte in self.pc.to_be_bytes() {
            self.sp = self.sp.wrapping_sub(1);
            bus.write(self.sp, byte);
        }
    }

    /// A halted fetch and an acknowledge both count as an instruction that does nothing.
    fn begin_special_cycle(&mut self) {
        self.refresh(1);
        self.q = 0;
        self.last = Last::Ordinary;
    }
}
