//! The devices on the I/O bus. Decoding is partial, so one access can reach several.

use pawprint_media::Model;

use crate::paging::Paging;
use crate::signals::Event;
use crate::{Deck, Keys};

const MIC: u8 = 0x08;
const SPEAKER: u8 = 0x10;
const EAR_INPUT: u8 = 0x40;

/// The bits that each AY register keeps.
const AY_MASKS: [u8; 16] = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255];
const AY_MIXER: usize = 7;
const AY_IO_PORT: usize = 14;

#[derive(Clone, PartialEq)]
pub(crate) struct Ports {
    pub paging: Paging,
    /// The last byte written to the ULA.
    pub ula: u8,
    pub issue2: bool,
    pub ay_selected: u8,
    pub ay_registers: [u8; 16],
    pub keys: Keys,
    pub joystick: Option<u8>,
    pub deck: Deck,
}

impl Ports {
    pub fn new(model: Model) -> Self {
        Self {
            paging: Paging::new(model, 0),
            ula: 0,
            issue2: false,
            ay_selected: 0,
            ay_registers: [0; 16],
            keys: Keys::default(),
            joystick: None,
            deck: Deck::default(),
        }
    }

    fn is_128k(&self) -> bool {
        self.paging.model == Model::Spectrum128
    }

    /// What the port gives at `now` T-states since power-on, or `None` if nothing answers.
    pub fn read(&mut self, port: u16, now: u64) -> Option<u8> {
        if port & 1 == 0 {
            Some(self.read_ula(port, now))
        } else if port & 0xC002 == 0xC000 && self.is_128k() {
            Some(self.read_ay())
        } else {
            self.joystick.filter(|_| port & 0xE0 == 0)
        }
    }

    fn read_ula(&mut self, port: u16, now: u64) -> u8 {
        let feedback = if self.issue2 && !self.is_128k() { SPEAKER | MIC } else { SPEAKER };
        let ear = self.deck.ear(now, self.paging.model).unwrap_or(self.ula & feedback != 0);
        0xA0 | self.keys.read((port >> 8) as u8) | if ear { EAR_INPUT } else { 0 }
    }

    fn read_ay(&self) -> u8 {
        const IDLE_IO_PINS: u8 = 0xBF;
        let register = usize::from(self.ay_selected);
        let value = self.ay_registers[register];
        match register {
            AY_IO_PORT if self.ay_registers[AY_MIXER] & 0x40 != 0 => value & IDLE_IO_PINS,
            AY_IO_PORT => IDLE_IO_PINS,
            _ => value,
        }
    }

    pub fn write(&mut self, port: u16, value: u8, mut log: impl FnMut(Event)) {
        if port & 1 == 0 && self.ula != value {
            self.ula = value;
            log(Event::UlaPort(value));
        }
        self.strobe_paging(port, value, &mut log);
        if self.is_128k() {
            match port & 0xC002 {
                0xC000 => self.ay_selected = value & 15,
                0x8000 => {
                    let register = self.ay_selected;
                    let value = self.set_ay_register(register.into(), value);
                    log(Event::Ay { register, value });
                }
                _ => {}
            }
        }
    }

    /// The latch ignores the direction of the access, so a read loads it with the bus's byte too.
    pub fn strobe_paging(&mut self, port: u16, value: u8, mut log: impl FnMut(Event)) {
        if port & 0x8002 == 0 && !self.paging.is_locked() {
            self.paging.latch = value;
            log(Event::Paging(value));
        }
    }

    /// Returns the value as the register keeps it.
    pub fn set_ay_register(&mut self, register: usize, value: u8) -> u8 {
        self.ay_registers[register] = value & AY_MASKS[register];
        self.ay_registers[register]
    }
}
