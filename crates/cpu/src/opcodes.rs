//! The unprefixed and CB instructions.
//!
//! An opcode is `xx yyy zzz`: `y` names a destination, condition or operation and `z` a source.
//! The top two bits of `y` name a register pair.

use core::mem::{replace, swap};

use crate::bus::Bus;
use crate::cpu::Last;
use crate::engine::{Engine, MEMORY, Pair, high, low};

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    /// Runs the instruction whose opcode has just been fetched, which is no prefix and not HALT.
    #[inline(always)]
    pub fn unprefixed<const OPCODE: u8>(&mut self) {
        let (y, z) = (OPCODE >> 3 & 7, OPCODE & 7);
        match const { OPCODE >> 6 } {
            0 => self.first_quarter::<OPCODE>(),
            1 => {
                let value = self.operand(z);
                self.set_operand(y, value);
            }
            2 => {
                let value = self.operand(z);
                self.arithmetic(y, value);
            }
            _ => self.last_quarter::<OPCODE>(),
        }
    }

    #[inline(always)]
    fn first_quarter<const OPCODE: u8>(&mut self) {
        let (y, pair) = (OPCODE >> 3 & 7, OPCODE >> 4);
        match OPCODE {
            0x00 => {}
            // EX AF,AF'
            0x08 => {
                let af = self.af();
                let other = replace(&mut self.cpu.af2, af);
                self.set_af(other);
            }
            // DJNZ
            0x10 => {
                self.idle_on_refresh(1);
                self.cpu.bc = Pair::of(self.cpu.bc.get().wrapping_sub(0x100));
                self.jump_relative(self.cpu.bc.high != 0);
            }
            0x18 => self.jump_relative(true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(self.condition(y & 3)),
            // LD rr,nn
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.next_word();
                self.set_pair(pair, value);
            }
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.cpu.hl = Pair::of(self.add_words(self.cpu.hl.get(), self.pair(pair)))
            }
            0x02 | 0x12 => self.store_a(self.pair(pair)),
            0x0A | 0x1A => self.load_a(self.pair(pair)),
            0x22 => self.store_word(self.cpu.hl.get()),
            0x2A => self.cpu.hl = Pair::of(self.load_word()),
            0x32 => {
                let addr = self.next_word();
                self.store_a(addr);
            }
            0x3A => {
                let addr = self.next_word();
                self.load_a(addr);
            }
            // INC rr, DEC rr
            0x03 | 0x13 | 0x23 | 0x33 | 0x0B | 0x1B | 0x2B | 0x3B => {
                self.idle_on_refresh(2);
                let step = if y & 1 == 0 { 1 } else { -1 };
                self.set_pair(pair, self.pair(pair).wrapping_add_signed(step));
            }
            // LD r,n
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x36 | 0x3E => {
                let value = self.next_byte();
                self.set_operand(y, value);
            }
            0x07 | 0x0F | 0x17 | 0x1F | 0x27 | 0x2F | 0x37 | 0x3F => self.accumulator_operation(y),
            // INC r, DEC r
            _ => {
                let value = self.operand_to_modify(y);
                let result = if OPCODE & 1 == 0 { self.inc(value) } else { self.dec(value) };
                self.set_operand(y, result);
            }
        }
    }

    #[inline(always)]
    fn last_quarter<const OPCODE: u8>(&mut self) {
        let (y, pair) = (OPCODE >> 3 & 7, OPCODE >> 4);
        match OPCODE {
            0xC9 => self.ret(),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                self.idle_on_refresh(1);
                if self.condition(y) {
                    self.ret();
                }
            }
            0xC3 => self.jump_absolute(true),
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.jump_absolute(self.condition(y))
            }
            0xCD => self.call(true),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => self.call(self.condition(y)),
            // RST
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.idle_on_refresh(1);
                self.push(self.pc);
                self.jump(u16::from(OPCODE & 0x38));
            }
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop();
                self.set_pair(pair, value);
            }
            0xF1 => {
                let value = self.pop();
                self.set_af(value);
            }
            0xC5 | 0xD5 | 0xE5 | 0xF5 => {
                self.idle_on_refresh(1);
                self.push(if OPCODE == 0xF5 { self.af() } else { self.pair(pair) });
            }
            // OUT (n),A
            0xD3 => {
                let port = u16::from_le_bytes([self.next_byte(), self.cpu.a]);
                self.cpu.memptr = u16::from_be_bytes([self.cpu.a, low(port.wrapping_add(1))]);
                self.bus.output(port, self.cpu.a);
            }
            // IN A,(n)
            0xDB => {
                let port = u16::from_le_bytes([self.next_byte(), self.cpu.a]);
                self.cpu.memptr = port.wrapping_add(1);
                self.cpu.a = self.bus.input(port);
            }
            // EXX
            0xD9 => {
                let run = &mut *self.cpu;
                run.cpu.bc2 = replace(&mut run.bc, Pair::of(run.cpu.bc2)).get();
                run.cpu.de2 = replace(&mut run.de, Pair::of(run.cpu.de2)).get();
                run.cpu.hl2 = replace(&mut run.hl, Pair::of(run.cpu.hl2)).get();
            }
            0xE3 => self.cpu.hl = Pair::of(self.exchange_with_stack(self.cpu.hl.get())),
            0xE9 => self.pc = self.cpu.hl.get(),
            0xEB => swap(&mut self.cpu.de, &mut self.cpu.hl),
            // LD SP,HL
            0xF9 => {
                self.idle_on_refresh(2);
                self.cpu.sp = self.cpu.hl.get();
            }
            0xF3 => (self.cpu.iff1, self.cpu.iff2) = (false, false),
            0xFB => {
                (self.cpu.iff1, self.cpu.iff2) = (true, true);
                self.note(Last::Ei, 0);
            }
            // Arithmetic with an immediate operand
            _ => {
                let value = self.next_byte();
                self.arithmetic(y, value);
            }
        }
    }

    #[inline(always)]
    pub fn bits<const OPCODE: u8>(&mut self) {
        self.fetch();
        let value = self.operand_to_modify(OPCODE & 7);
        let xy_source = if OPCODE & 7 == MEMORY { high(self.cpu.memptr) } else { value };
        if let Some(result) = self.bit_operation(OPCODE, value, xy_source) {
            self.set_operand(OPCODE & 7, result);
        }
    }

    #[inline(always)]
    fn operand(&mut self, number: u8) -> u8 {
        if number == MEMORY { self.bus.read(self.cpu.hl.get()) } else { self.register(number) }
    }

    #[inline(always)]
    fn operand_to_modify(&mut self, number: u8) -> u8 {
        if number == MEMORY { self.read_slowly(self.cpu.hl.get()) } else { self.register(number) }
    }

    #[inline(always)]
    fn set_operand(&mut self, number: u8, value: u8) {
        if number == MEMORY {
            self.bus.write(self.cpu.hl.get(), value)
        } else {
            self.set_register(number, value)
        }
    }

    #[inline(always)]
    fn load_a(&mut self, addr: u16) {
        self.cpu.memptr = addr.wrapping_add(1);
        self.cpu.a = self.bus.read(addr);
    }

    #[inline(always)]
    fn store_a(&mut self, addr: u16) {
        self.cpu.memptr = u16::from_be_bytes([self.cpu.a, low(addr.wrapping_add(1))]);
        self.bus.write(addr, self.cpu.a);
    }

    #[inline(always)]
    fn jump_relative(&mut self, taken: bool) {
        let offset = self.next_byte() as i8;
        if taken {
            self.idle_on_operand(5);
            self.jump(self.pc.wrapping_add_signed(offset.into()));
        }
    }

    #[inline(always)]
    fn jump_absolute(&mut self, taken: bool) {
        self.cpu.memptr = self.next_word();
        if taken {
            self.pc = self.cpu.memptr;
        }
    }

    #[inline(always)]
    fn call(&mut self, taken: bool) {
        let target = self.next_word();
        self.cpu.memptr = target;
        if taken {
            self.idle_on_operand(1);
            self.push(self.pc);
            self.pc = target;
        }
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let target = self.pop();
        self.jump(target);
    }
}
