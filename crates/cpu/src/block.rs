//! The block instructions: LDI, CPI, INI and OUTI, downwards and repeating too.

use crate::bus::{BlockCopy, Bus};
use crate::engine::{Engine, Pair, high, low};
use crate::flags::{C, H, N, PV, S, X, XY, Y, Z, szxy, szxyp, when};

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    #[inline(always)]
    pub fn block<const OPCODE: u8>(&mut self) {
        let step = if OPCODE & 0x08 == 0 { 1 } else { -1 };
        let repeats = OPCODE & 0x10 != 0;
        let addr = self.cpu.hl.get();
        self.cpu.hl = Pair::of(addr.wrapping_add_signed(step));
        match const { OPCODE & 3 } {
            0 => self.block_copy(addr, step, repeats),
            1 => self.block_compare(addr, step, repeats),
            2 => self.block_input(addr, step, repeats),
            _ => self.block_output(addr, step, repeats),
        }
    }

    #[inline(always)]
    fn block_copy(&mut self, from: u16, step: i16, repeats: bool) {
        let to = self.cpu.de.get();
        let value = self.bus.read(from);
        self.bus.write(to, value);
        self.bus.idle(to, 2);
        self.cpu.de = Pair::of(to.wrapping_add_signed(step));
        let more = self.count_down();
        self.set_flags(
            self.cpu.f & (S | Z | C) | block_xy(value.wrapping_add(self.cpu.a)) | when(more, PV),
        );
        if repeats && more {
            self.repeat(to);
            let overwrote_itself = to.wrapping_sub(self.pc) < 2;
            if !SINGLE && !overwrote_itself {
                self.copy_in_bulk(step);
            }
        }
    }

    /// Every repeating pass leaves the same flags and MEMPTR, so only the counters have to follow.
    #[inline(always)]
    fn copy_in_bulk(&mut self, step: i16) {
        let copy = BlockCopy {
            pc: self.pc,
            from: self.cpu.hl.get(),
            to: self.cpu.de.get(),
            step,
            passes: self.cpu.bc.get() - 1,
        };
        let passes = self.bus.copy_block(copy);
        let distance = passes.wrapping_mul(step as u16);
        self.cpu.hl = Pair::of(self.cpu.hl.get().wrapping_add(distance));
        self.cpu.de = Pair::of(self.cpu.de.get().wrapping_add(distance));
        self.cpu.bc = Pair::of(self.cpu.bc.get() - passes);
        self.fetches += 2 * i64::from(passes);
        self.set_flags(self.cpu.f);
    }

    #[inline(always)]
    fn block_compare(&mut self, addr: u16, step: i16, repeats: bool) {
        let value = self.bus.read(addr);
        self.bus.idle(addr, 5);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(step);
        let more = self.count_down();
        let difference = self.cpu.a.wrapping_sub(value);
        let half_carry = (self.cpu.a ^ value ^ difference) & H;
        let xy = block_xy(difference.wrapping_sub(half_carry >> 4));
        self.set_flags(
            self.cpu.f & C | szxy(difference) & (S | Z) | half_carry | xy | when(more, PV) | N,
        );
        if repeats && more && difference != 0 {
            self.repeat(addr);
        }
    }

    #[inline(always)]
    fn block_input(&mut self, addr: u16, step: i16, repeats: bool) {
        self.idle_on_refresh(1);
        let value = self.bus.input(self.cpu.bc.get());
        self.bus.write(addr, value);
        self.cpu.memptr = self.cpu.bc.get().wrapping_add_signed(step);
        self.cpu.bc = Pair::of(self.cpu.bc.get().wrapping_sub(0x100));
        self.finish_transfer(value, low(self.cpu.memptr), repeats, addr);
    }

    #[inline(always)]
    fn block_output(&mut self, addr: u16, step: i16, repeats: bool) {
        self.idle_on_refresh(1);
        let value = self.bus.read(addr);
        self.cpu.bc = Pair::of(self.cpu.bc.get().wrapping_sub(0x100));
        self.bus.output(self.cpu.bc.get(), value);
        self.cpu.memptr = self.cpu.bc.get().wrapping_add_signed(step);
        self.finish_transfer(value, self.cpu.hl.low, repeats, self.cpu.bc.get());
    }

    /// The flags of the I/O forms, which come from an addition that the chip makes on the side.
    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8, repeats: bool, on_bus: u16) {
        let b = self.cpu.bc.high;
        let (sum, carry) = value.overflowing_add(addend);
        let negative = value & 0x80 != 0;
        self.set_flags(szxy(b) | when(negative, N) | when(carry, H | C) | szxyp(sum & 7 ^ b) & PV);
        if repeats && b != 0 {
            self.repeat(on_bus);
            let adjusted = match (carry, negative) {
                (false, _) => b,
                (true, false) => b.wrapping_add(1),
                (true, true) => b.wrapping_sub(1),
            };
            let parity_flip = !szxyp(adjusted & 7) & PV;
            self.cpu.f = (self.cpu.f & !H | (b ^ adjusted) & H) ^ parity_flip;
        }
    }

    /// Decrements BC; returns whether any count is left.
    #[inline(always)]
    fn count_down(&mut self) -> bool {
        self.cpu.bc = Pair::of(self.cpu.bc.get().wrapping_sub(1));
        self.cpu.bc.get() != 0
    }

    /// Steps back onto the instruction, which leaves bits of its address in X and Y.
    #[inline(always)]
    fn repeat(&mut self, on_bus: u16) {
        self.bus.idle(on_bus, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.cpu.memptr = self.pc.wrapping_add(1);
        self.cpu.f = self.cpu.f & !XY | high(self.pc) & XY;
    }
}

/// X and Y as the copying and comparing forms set them: from bits 3 and 1.
#[inline(always)]
fn block_xy(source: u8) -> u8 {
    source & X | source << 4 & Y
}
