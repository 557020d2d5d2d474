//! The machine's state, and access to it from outside.

use pawprint_cpu::Cpu;
use pawprint_media::{BANK_SIZE, Banks, Model, SCREEN_SIZE};

use crate::paging::{Paging, split};
use crate::ports::Ports;
use crate::timing::Timing;
use crate::{Deck, Keys, Roms};

/// A whole Spectrum as one plain value: a clone is a saved state, and equal machines given the same
/// input stay equal.
#[derive(Clone, PartialEq)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) banks: Box<Banks>,
    pub(crate) roms: Roms,
    pub(crate) ports: Ports,
    /// T-states since this frame's interrupt.
    pub(crate) t: u32,
    pub(crate) frames: u64,
    /// The breakpoint that the last run returned at, which the next must not report again.
    pub(crate) reported_breakpoint: Option<u16>,
}

impl Machine {
    /// A machine that has just been switched on.
    pub fn new(model: Model) -> Self {
        Self::with_banks(model, Box::new([[0; BANK_SIZE]; 8]))
    }

    pub(crate) fn with_banks(model: Model, banks: Box<Banks>) -> Self {
        Self {
            cpu: Cpu::new(),
            banks,
            roms: Roms::default(),
            ports: Ports::new(model),
            t: 0,
            frames: 0,
            reported_breakpoint: None,
        }
    }

    /// Presses the reset button. RAM, the clock and the tape deck are left as they are.
    pub fn reset(&mut self) {
        self.cpu = Cpu::new();
        self.ports.paging = Paging::new(self.model(), 0);
        (self.ports.ay_selected, self.ports.ay_registers) = Default::default();
        self.reported_breakpoint = None;
    }

    pub fn model(&self) -> Model {
        self.ports.paging.model
    }

    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    pub fn roms(&self) -> &Roms {
        &self.roms
    }

    pub fn set_roms(&mut self, roms: Roms) {
        self.roms = roms;
    }

    /// The byte at an address under the present paging.
    #[inline]
    pub fn peek(&self, addr: u16) -> u8 {
        let (slot, offset) = split(addr);
        match self.ports.paging.bank(slot) {
            Some(bank) => self.banks[bank][offset],
            None => self.ports.paging.rom(&self.roms)[offset],
        }
    }

    #[inline]
    pub fn peek_word(&self, addr: u16) -> u16 {
        u16::from_le_bytes([self.peek(addr), self.peek(addr.wrapping_add(1))])
    }

    /// Stores a byte under the present paging; ROM stays as it is.
    #[inline]
    pub fn poke(&mut self, addr: u16, value: u8) {
        let (slot, offset) = split(addr);
        if let Some(bank) = self.ports.paging.bank(slot) {
            self.banks[bank][offset] = value;
        }
    }

    pub fn poke_word(&mut self, addr: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(addr, low);
        self.poke(addr.wrapping_add(1), high);
    }

    /// All RAM, by bank. A 48K uses banks 5, 2 and 0.
    pub fn banks(&self) -> &Banks {
        &self.banks
    }

    pub fn banks_mut(&mut self) -> &mut Banks {
        &mut self.banks
    }

    /// The last value that port 0x7FFD accepted; 0 on a 48K.
    pub fn paging(&self) -> u8 {
        self.ports.paging.latch
    }

    /// Whether the ROM at address 0 is 48 BASIC, and not the 128K's editor.
    #[inline]
    pub fn basic_rom_is_paged(&self) -> bool {
        self.ports.paging.has_basic_rom()
    }

    /// The bitmap and attributes that the ULA is showing.
    pub fn screen(&self) -> &[u8; SCREEN_SIZE] {
        self.banks[self.ports.paging.screen_bank()]
            .first_chunk()
            .expect("a bank is larger than a screen")
    }

    /// The last byte written to port 0xFE; its low three bits are the border's colour.
    pub fn ula_port(&self) -> u8 {
        self.ports.ula
    }

    pub fn ay_registers(&self) -> [u8; 16] {
        self.ports.ay_registers
    }

    /// Frames completed since power-on, or since the snapshot that the machine came from.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// T-states since this frame began.
    pub fn t_state(&self) -> u32 {
        self.t
    }

    /// T-states since the first frame began.
    pub fn elapsed(&self) -> u64 {
        self.frames * u64::from(Timing::of(self.model()).frame) + u64::from(self.t)
    }

    pub fn keys(&self) -> Keys {
        self.ports.keys
    }

    /// Holds exactly these keys down.
    pub fn set_keys(&mut self, keys: Keys) {
        self.ports.keys = keys;
    }

    /// Sets the Kempston joystick (bits 0-4: right, left, down, up, fire), or unplugs its interface.
    pub fn set_joystick(&mut self, bits: Option<u8>) {
        self.ports.joystick = bits;
    }

    pub fn deck(&self) -> &Deck {
        &self.ports.deck
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        &mut self.ports.deck
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Machine")
            .field("paging", &self.ports.paging)
            .field("frames", &self.frames)
            .field("t", &self.t)
            .field("cpu", &self.cpu)
            .finish_non_exhaustive()
    }
}
