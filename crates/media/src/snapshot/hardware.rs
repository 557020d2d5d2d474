//! The computers that snapshots name, and how each runs as a 48K or a 128K.

use super::{Snapshot, SnapshotError, SnapshotFormat};
use crate::{BANK_SIZE, Model};

/// In port 0x7FFD.
const BASIC_ROM: u8 = 0x10;
/// In port 0x1FFD.
const ALL_RAM: u8 = 0x01;
/// The clock that Fuse gives a snapshot whose file had none.
const FUSE_DEFAULT_CLOCK: u32 = 69_664;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hardware {
    Spectrum16,
    Spectrum48,
    Spectrum128,
    Plus2,
    Plus2A,
    Plus3,
    Pentagon,
}

impl Hardware {
    pub(super) fn other(machine: impl Into<String>) -> SnapshotError {
        SnapshotError::OtherMachine { machine: machine.into() }
    }

    pub(super) fn of(model: Model) -> Self {
        match model {
            Model::Spectrum48 => Self::Spectrum48,
            Model::Spectrum128 => Self::Spectrum128,
        }
    }

    pub(super) fn model(self) -> Model {
        match self {
            Self::Spectrum16 | Self::Spectrum48 => Model::Spectrum48,
            _ => Model::Spectrum128,
        }
    }

    pub(super) fn frame_t_states(self) -> u32 {
        if self == Self::Pentagon { 71_680 } else { self.model().frame_t_states() }
    }

    pub(super) fn banks(self) -> &'static [usize] {
        match self {
            Self::Spectrum16 => &[5],
            Self::Spectrum48 => &[5, 2, 0],
            _ => &[0, 1, 2, 3, 4, 5, 6, 7],
        }
    }

    pub(super) fn busy(self, doing: &'static str) -> SnapshotError {
        let machine = match self {
            Self::Spectrum16 => "a 16K Spectrum",
            Self::Spectrum48 => "a 48K Spectrum",
            Self::Spectrum128 => "a 128K Spectrum",
            Self::Plus2 => "a Spectrum +2",
            Self::Plus2A => "a Spectrum +2A",
            Self::Plus3 => "a Spectrum +3",
            Self::Pentagon => "a Pentagon",
        };
        SnapshotError::OtherHardware { machine, doing }
    }

    /// Refuses a later model whose state a 128K cannot carry on from.
    ///
    /// Bit 4 of port 0x7FFD carries over as it is: on every model it is set for 48 BASIC, whose
    /// routines are at the same addresses in all of them. The editors' and +3DOS's are not.
    pub(super) fn check(self, snapshot: &Snapshot, port_1ffd: u8) -> Result<(), SnapshotError> {
        let in_own_rom =
            snapshot.paging & BASIC_ROM == 0 && usize::from(snapshot.registers.pc) < BANK_SIZE;
        match self {
            Self::Plus2A | Self::Plus3 if port_1ffd & ALL_RAM != 0 => {
                Err(self.busy("it had RAM in place of its ROM (special paging)"))
            }
            Self::Plus2 | Self::Plus2A | Self::Plus3 if in_own_rom => {
                Err(self.busy("it was running that model's own ROM"))
            }
            // Fuse labels every 128K .sna that it converts a Pentagon. The clock shows that such
            // a file never ran on one.
            Self::Pentagon if snapshot.t_state != FUSE_DEFAULT_CLOCK => {
                Err(Self::other("a Pentagon"))
            }
            _ => Ok(()),
        }
    }
}

/// The banks that a file has yet to supply.
pub(super) struct WantedBanks {
    format: SnapshotFormat,
    hardware: Hardware,
    seen: [bool; 8],
}

impl WantedBanks {
    pub(super) fn new(format: SnapshotFormat, hardware: Hardware) -> Self {
        Self { format, hardware, seen: [false; 8] }
    }

    /// Whether the machine has this bank. Taking each only once bounds the work of unpacking.
    pub(super) fn claim(&mut self, bank: usize) -> Result<bool, SnapshotError> {
        let wanted = self.hardware.banks().contains(&bank);
        if wanted && std::mem::replace(&mut self.seen[bank], true) {
            return Err(self.format.damaged(format!("it holds RAM bank {bank} twice")));
        }
        Ok(wanted)
    }

    pub(super) fn first_missing(&self) -> Option<usize> {
        self.hardware.banks().iter().copied().find(|&bank| !self.seen[bank])
    }

    pub(super) fn finish(self) -> Result<(), SnapshotError> {
        let Some(bank) = self.first_missing() else { return Ok(()) };
        let found = self.seen.iter().filter(|&&seen| seen).count();
        let expected = self.hardware.banks().len();
        Err(self.format.damaged(format!(
            "it has {found} of its {expected} RAM banks, and bank {bank} is missing"
        )))
    }
}
