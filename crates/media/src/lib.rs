//! ZX Spectrum snapshots, tapes and screens, read from and written to bytes.

mod image;
mod model;
mod snapshot;
mod sound;

pub use image::{Image, PALETTE, SCREEN_SIZE};
pub use model::{BANK_SIZE, Banks, Model};
pub use snapshot::{Registers, Snapshot, SnapshotError, SnapshotFormat};
pub use sound::wav;
