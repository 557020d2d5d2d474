//! The two machines, and the shape of their memory.

use std::fmt;

/// Bytes in a bank of RAM or a ROM.
pub const BANK_SIZE: usize = 0x4000;

/// The address of the font, characters 32 to 127, which ends the BASIC ROM.
pub const ROM_FONT: usize = 0x3D00;

/// All of RAM, by 128K bank number. A 48K uses banks 5, 2 and 0, in address order.
pub type Banks = [[u8; BANK_SIZE]; 8];

/// Which Spectrum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Spectrum48,
    Spectrum128,
}

impl Model {
    /// T-states from one interrupt to the next.
    pub const fn frame_t_states(self) -> u32 {
        match self {
            Self::Spectrum48 => 69_888,
            Self::Spectrum128 => 70_908,
        }
    }

    /// T-states a second.
    pub const fn clock_hz(self) -> u32 {
        match self {
            Self::Spectrum48 => 3_500_000,
            Self::Spectrum128 => 3_546_900,
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Spectrum48 => "48K",
            Self::Spectrum128 => "128K",
        })
    }
}
