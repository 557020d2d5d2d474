//! The ED instructions, but for the block ones.

use crate::bus::Bus;
use crate::cpu::Last;
use crate::engine::{Engine, MEMORY};
use crate::flags::{C, PV, szxy, szxyp, when};

/// The lowest opcode that does what this one does, after ED.
pub const fn first_alike(opcode: u8) -> u8 {
    if opcode & 0xC0 == 0x40 || opcode & 0xE4 == 0xA0 { opcode } else { 0 }
}

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    #[inline(always)]
    pub fn extended<const OPCODE: u8>(&mut self) {
        self.fetch();
        if const { OPCODE & 0xC0 == 0x40 } {
            self.miscellaneous::<OPCODE>();
        } else if const { OPCODE & 0xE4 == 0xA0 } {
            self.block::<OPCODE>();
        }
    }

    #[inline(always)]
    fn miscellaneous<const OPCODE: u8>(&mut self) {
        let (y, pair) = (OPCODE >> 3 & 7, OPCODE >> 4);
        match const { OPCODE & 7 } {
            // IN r,(C)
            0 => {
                self.cpu.memptr = self.cpu.bc.get().wrapping_add(1);
                let value = self.bus.input(self.cpu.bc.get());
                self.set_flags(self.cpu.f & C | szxyp(value));
                self.set_register(y, value);
            }
            // OUT (C),r
            1 => {
                self.cpu.memptr = self.cpu.bc.get().wrapping_add(1);
                self.bus.output(self.cpu.bc.get(), if y == MEMORY { 0 } else { self.register(y) });
            }
            2 => self.add_words_with_carry(self.pair(pair), y & 1 == 0),
            3 if y & 1 == 0 => self.store_word(self.pair(pair)),
            3 => {
                let value = self.load_word();
                self.set_pair(pair, value);
            }
            // NEG
            4 => self.cpu.a = self.subtract(0, self.cpu.a, 0),
            // RETN, RETI
            5 => {
                self.cpu.iff1 = self.cpu.iff2;
                self.ret();
            }
            6 => self.cpu.im = (y & 3).saturating_sub(1),
            _ => match OPCODE {
                0x47 => {
                    self.idle_on_refresh(1);
                    self.cpu.i = self.cpu.a;
                }
                0x4F => {
                    self.idle_on_refresh(1);
                    self.set_r(self.cpu.a);
                }
                0x57 => self.load_a_from_special(self.cpu.i),
                0x5F => self.load_a_from_special(self.r()),
                0x67 | 0x6F => self.rotate_digits(OPCODE == 0x6F),
                _ => {}
            },
        }
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    fn load_a_from_special(&mut self, value: u8) {
        self.idle_on_refresh(1);
        self.cpu.a = value;
        self.set_flags(self.cpu.f & C | szxy(value) | when(self.cpu.iff2, PV));
        self.note(Last::LdAIr, self.cpu.f);
    }

    /// RLD and RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, left: bool) {
        let value = self.bus.read(self.cpu.hl.get());
        self.bus.idle(self.cpu.hl.get(), 4);
        let (stored, digit) = if left {
            (value << 4 | self.cpu.a & 15, value >> 4)
        } else {
            (self.cpu.a << 4 | value >> 4, value & 15)
        };
        self.bus.write(self.cpu.hl.get(), stored);
        self.cpu.a = self.cpu.a & 0xF0 | digit;
        self.cpu.memptr = self.cpu.hl.get().wrapping_add(1);
        self.set_flags(self.cpu.f & C | szxyp(self.cpu.a));
    }
}
