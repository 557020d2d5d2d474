//! The DD and FD instructions, in which an index register stands in for HL.

use crate::bus::Bus;
use crate::cpu::Last;
use crate::engine::{Engine, MEMORY, Pair, high};

/// What a DD or FD prefix makes of the opcode after it.
const NO_EFFECT: u8 = 0;
const WHOLE_INDEX: u8 = 1;
const INDEX_HALVES: u8 = 2;
const DISPLACED: u8 = 3;

const fn effect_on(opcode: u8) -> u8 {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    match opcode {
        0x09 | 0x19 | 0x21..=0x23 | 0x29..=0x2B | 0x39 | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => {
            WHOLE_INDEX
        }
        0x76 => NO_EFFECT,
        0x34..=0x36 | 0x70..=0x77 | 0xCB => DISPLACED,
        0x40..=0xBF if z == MEMORY => DISPLACED,
        0x24..=0x26 | 0x2C..=0x2E => INDEX_HALVES,
        0x40..=0xBF if matches!(z, 4 | 5) || opcode < 0x80 && matches!(y, 4 | 5) => INDEX_HALVES,
        _ => NO_EFFECT,
    }
}

/// The lowest opcode that does what this one does, after DD or FD.
pub const fn first_alike(opcode: u8) -> u8 {
    if effect_on(opcode) == NO_EFFECT { 0 } else { opcode }
}

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    /// Runs what follows `PREFIX`, which is DD or FD.
    #[inline(always)]
    pub fn indexed<const PREFIX: u8, const OPCODE: u8>(&mut self) {
        let index = *self.index::<PREFIX>();
        match const { effect_on(OPCODE) } {
            WHOLE_INDEX => {
                *self.index::<PREFIX>() = Pair::of(self.on_whole_index::<OPCODE>(index.get()));
            }
            INDEX_HALVES => self.on_index_halves::<PREFIX, OPCODE>(index),
            DISPLACED => self.on_displaced::<OPCODE>(index.get()),
            // The opcode runs as an instruction of its own, so even an endless run of prefixes can be stopped.
            _ => self.note(Last::Prefix, self.cpu.q_at(self.fetches - 1)),
        }
    }

    #[inline(always)]
    fn index<const PREFIX: u8>(&mut self) -> &mut Pair {
        if PREFIX == 0xDD { &mut self.cpu.ix } else { &mut self.cpu.iy }
    }

    /// Returns the new value of the index register.
    #[inline(always)]
    fn on_whole_index<const OPCODE: u8>(&mut self, index: u16) -> u16 {
        self.fetch();
        match OPCODE {
            0x09 | 0x19 | 0x39 => return self.add_words(index, self.pair(OPCODE >> 4)),
            0x29 => return self.add_words(index, index),
            0x21 => return self.next_word(),
            0x2A => return self.load_word(),
            0x23 | 0x2B => {
                self.idle_on_refresh(2);
                return index.wrapping_add_signed(if OPCODE == 0x23 { 1 } else { -1 });
            }
            0xE1 => return self.pop(),
            0xE3 => return self.exchange_with_stack(index),
            0x22 => self.store_word(index),
            0xE5 => {
                self.idle_on_refresh(1);
                self.push(index);
            }
            0xE9 => self.pc = index,
            _ => {
                self.idle_on_refresh(2);
                self.cpu.sp = index;
            }
        }
        index
    }

    #[inline(always)]
    fn on_index_halves<const PREFIX: u8, const OPCODE: u8>(&mut self, index: Pair) {
        self.fetch();
        let (y, z) = (OPCODE >> 3 & 7, OPCODE & 7);
        let result = match OPCODE {
            0x24 | 0x2C => self.inc(self.half_or_register(y, index)),
            0x25 | 0x2D => self.dec(self.half_or_register(y, index)),
            0x26 | 0x2E => self.next_byte(),
            _ if OPCODE < 0x80 => self.half_or_register(z, index),
            _ => return self.arithmetic(y, self.half_or_register(z, index)),
        };
        match y {
            4 => self.index::<PREFIX>().high = result,
            5 => self.index::<PREFIX>().low = result,
            _ => self.set_register(y, result),
        }
    }

    #[inline(always)]
    fn half_or_register(&self, number: u8, index: Pair) -> u8 {
        match number {
            4 => index.high,
            5 => index.low,
            _ => self.register(number),
        }
    }

    #[inline(always)]
    fn on_displaced<const OPCODE: u8>(&mut self, index: u16) {
        self.fetch();
        let addr = index.wrapping_add_signed((self.next_byte() as i8).into());
        self.cpu.memptr = addr;
        match OPCODE {
            // A fourth byte is read while the address is being added up.
            0x36 | 0xCB => {
                let byte = self.next_byte();
                self.idle_on_operand(2);
                if const { OPCODE == 0x36 } {
                    self.bus.write(addr, byte)
                } else {
                    self.displaced_bits(byte, addr)
                }
            }
            0x34 | 0x35 => {
                self.idle_on_operand(5);
                let value = self.read_slowly(addr);
                let result = if OPCODE == 0x34 { self.inc(value) } else { self.dec(value) };
                self.bus.write(addr, result);
            }
            _ if OPCODE & 7 != MEMORY => {
                self.idle_on_operand(5);
                self.bus.write(addr, self.register(OPCODE));
            }
            _ => {
                self.idle_on_operand(5);
                let value = self.bus.read(addr);
                if OPCODE < 0x80 {
                    self.set_register(OPCODE >> 3, value)
                } else {
                    self.arithmetic(OPCODE >> 3, value)
                }
            }
        }
    }

    #[inline(always)]
    fn displaced_bits(&mut self, opcode: u8, addr: u16) {
        let value = self.read_slowly(addr);
        if let Some(result) = self.bit_operation(opcode, value, high(addr)) {
            self.bus.write(addr, result);
            // Undocumented: the result also lands in the register that the opcode names.
            self.set_register(opcode, result);
        }
    }
}
