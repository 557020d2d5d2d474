//! Why a snapshot cannot be read or written.

use super::SnapshotFormat;

/// Why a snapshot cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are some other kind of file.
    #[error(
        "not a snapshot: it has no .szx signature and no .z80 header, and it is not a .sna, \
         which has 49179, 131103 or 147487 bytes (this has {size})"
    )]
    Unrecognised { size: usize },

    /// The file is in a known format, but cut short or at odds with itself.
    #[error("this {format} snapshot is damaged: {problem}; fetch or save it again")]
    Damaged { format: SnapshotFormat, problem: String },

    /// The snapshot is of a computer that is not emulated.
    #[error(
        "this snapshot is of {machine}, which is not emulated; \
         use the program's tape, or a snapshot made on a 48K or 128K Spectrum"
    )]
    OtherMachine { machine: String },

    /// The machine was using a ROM or a memory layout that the 48K and 128K lack.
    #[error(
        "this snapshot was made on {machine} while {doing}, which is not emulated; \
         use the program's tape, or a snapshot made on a 48K or 128K Spectrum"
    )]
    OtherHardware { machine: &'static str, doing: &'static str },

    /// A 48K .sna cannot be written, since PC cannot be pushed.
    #[error(
        "a 48K .sna keeps the program counter on the stack, but with SP at {sp:#06X} \
         that would be in the ROM; save as .z80 or .szx instead"
    )]
    StackInRom { sp: u16 },
}

impl SnapshotFormat {
    pub(super) fn damaged(self, problem: impl Into<String>) -> SnapshotError {
        SnapshotError::Damaged { format: self, problem: problem.into() }
    }

    /// Splits off the first `size` bytes, which are `what`.
    pub(super) fn take<'a>(
        self,
        bytes: &mut &'a [u8],
        size: usize,
        what: impl std::fmt::Display,
    ) -> Result<&'a [u8], SnapshotError> {
        let found = bytes.len();
        let cut_short = || format!("{what} is cut short, with {found} of its {size} bytes");
        bytes.split_off(..size).ok_or_else(|| self.damaged(cut_short()))
    }

    pub(super) fn interrupt_mode(self, mode: u8) -> Result<u8, SnapshotError> {
        match mode {
            0..=2 => Ok(mode),
            _ => Err(self.damaged(format!("its interrupt mode is {mode}, not 0, 1 or 2"))),
        }
    }
}
