//! Arithmetic, logic and shifts, with their flags.

use crate::bus::Bus;
use crate::engine::{Engine, Pair, high};
use crate::flags::{C, H, N, PV, S, XY, Z, after_dec, after_inc, carry_flags, szxy, szxyp, when};

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    #[inline(always)]
    pub fn arithmetic(&mut self, operation: u8, value: u8) {
        match operation & 7 {
            0 => self.add(value, 0),
            1 => self.add(value, self.cpu.f & C),
            2 => self.cpu.a = self.subtract(self.cpu.a, value, 0),
            3 => self.cpu.a = self.subtract(self.cpu.a, value, self.cpu.f & C),
            4 => self.logic(self.cpu.a & value, H),
            5 => self.logic(self.cpu.a ^ value, 0),
            6 => self.logic(self.cpu.a | value, 0),
            _ => {
                self.subtract(self.cpu.a, value, 0);
                self.cpu.f = self.cpu.f & !XY | value & XY;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u8, carry: u8) {
        let sum = u32::from(self.cpu.a) + u32::from(value) + u32::from(carry);
        self.set_flags(szxy(sum as u8) | carry_flags(sum ^ u32::from(self.cpu.a ^ value)));
        self.cpu.a = sum as u8;
    }

    #[inline(always)]
    pub fn subtract(&mut self, from: u8, value: u8, carry: u8) -> u8 {
        let difference = u32::from(from).wrapping_sub(u32::from(value) + u32::from(carry));
        self.set_flags(
            szxy(difference as u8) | carry_flags(difference ^ u32::from(from ^ value)) | N,
        );
        difference as u8
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, half_carry: u8) {
        self.cpu.a = result;
        self.set_flags(szxyp(result) | half_carry);
    }

    #[inline(always)]
    pub fn inc(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        self.set_flags(self.cpu.f & C | after_inc(result));
        result
    }

    #[inline(always)]
    pub fn dec(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        self.set_flags(self.cpu.f & C | after_dec(result));
        result
    }

    /// `ADD HL,rr` and its indexed forms, with their internal cycles.
    #[inline(always)]
    pub fn add_words(&mut self, to: u16, value: u16) -> u16 {
        self.idle_on_refresh(7);
        self.cpu.memptr = to.wrapping_add(1);
        let sum = u32::from(to) + u32::from(value);
        let half_carry = high(to ^ value ^ sum as u16) & H;
        self.set_flags(
            self.cpu.f & (S | Z | PV) | high(sum as u16) & XY | half_carry | (sum >> 16) as u8,
        );
        sum as u16
    }

    /// `ADC HL,rr` or `SBC HL,rr`, with their internal cycles.
    #[inline(always)]
    pub fn add_words_with_carry(&mut self, value: u16, subtract: bool) {
        self.idle_on_refresh(7);
        self.cpu.memptr = self.cpu.hl.get().wrapping_add(1);
        let (hl, amount) =
            (u32::from(self.cpu.hl.get()), u32::from(value) + u32::from(self.cpu.f & C));
        let result = if subtract { hl.wrapping_sub(amount) } else { hl + amount };
        let carries = carry_flags((result ^ hl ^ u32::from(value)) >> 8);
        self.cpu.hl = Pair::of(result as u16);
        self.set_flags(
            self.cpu.hl.high & (S | XY)
                | when(self.cpu.hl.get() == 0, Z)
                | carries
                | when(subtract, N),
        );
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF.
    #[inline(always)]
    pub fn accumulator_operation(&mut self, operation: u8) {
        let kept = self.cpu.f & (S | Z | PV);
        let flags = match operation & 7 {
            0..=3 => {
                let (result, carry) = shift(operation, self.cpu.a, self.cpu.f & C);
                self.cpu.a = result;
                kept | result & XY | carry
            }
            4 => self.decimal_adjust(),
            5 => {
                self.cpu.a = !self.cpu.a;
                kept | self.cpu.f & C | self.cpu.a & XY | H | N
            }
            _ => {
                let xy = (self.cpu.q_at(self.fetches - 1) ^ self.cpu.f | self.cpu.a) & XY;
                let clears_carry = operation & 7 == 7 && self.cpu.f & C != 0;
                kept | xy | if clears_carry { H } else { C }
            }
        };
        self.set_flags(flags);
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) -> u8 {
        let before = self.cpu.a;
        let carry = self.cpu.f & C != 0 || before > 0x99;
        let correction = when(self.cpu.f & H != 0 || before & 15 > 9, 0x06) | when(carry, 0x60);
        self.cpu.a = if self.cpu.f & N != 0 {
            before.wrapping_sub(correction)
        } else {
            before.wrapping_add(correction)
        };
        szxyp(self.cpu.a) | (before ^ self.cpu.a) & H | self.cpu.f & N | when(carry, C)
    }

    /// The shift, BIT, RES or SET that a CB opcode names. BIT has no result, and takes its X and Y
    /// flags from `xy_source`.
    #[inline(always)]
    pub fn bit_operation(&mut self, opcode: u8, value: u8, xy_source: u8) -> Option<u8> {
        let mask = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(opcode >> 3, value, self.cpu.f & C);
                self.set_flags(szxyp(result) | carry);
                Some(result)
            }
            1 => {
                let bit = value & mask;
                self.set_flags(
                    self.cpu.f & C | H | bit & S | when(bit == 0, Z | PV) | xy_source & XY,
                );
                None
            }
            2 => Some(value & !mask),
            _ => Some(value | mask),
        }
    }
}

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL: the result and the carry.
#[inline(always)]
fn shift(operation: u8, value: u8, carry: u8) -> (u8, u8) {
    let result = match operation & 7 {
        0 => value.rotate_left(1),
        1 => value.rotate_right(1),
        2 => value << 1 | carry,
        3 => value >> 1 | carry << 7,
        4 => value << 1,
        5 => value >> 1 | value & 0x80,
        6 => value << 1 | 1,
        _ => value >> 1,
    };
    (result, if operation & 1 == 0 { value >> 7 } else { value & 1 })
}
