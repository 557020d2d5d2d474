//! ZX Spectrum snapshots, tapes and screens, read from and written to bytes.

mod image;
mod model;
mod open;
mod snapshot;
mod sound;
mod tape;

pub use image::{Image, PALETTE, SCREEN_SIZE};
pub use model::{BANK_SIZE, Banks, Model};
pub use open::{MAX_FILE_SIZE, Media, MediaError, Opened, open};
pub use snapshot::{Registers, Snapshot, SnapshotError, SnapshotFormat};
pub use sound::wav;
pub use tape::{Cursor, Header, HeaderKind, Signal, Sound, Tape, TapeError, block};
