//! ZX Spectrum snapshots, tapes and screens, read from and written to bytes.
//!
//! Nothing here emulates or touches the disk. Files are known by content, never by name, and no
//! file can cause a panic.
//!
//! - [`open`] takes any supported file, or a zip that holds one, and gives its [`Media`].
//! - [`Snapshot`] is a stopped 48K or 128K, read from and written as .z80, .sna or .szx.
//! - [`Tape`] is a .tap, .tzx or .pzx, as blocks of bytes or, through a [`Cursor`], as a signal.
//! - [`Disk`] is the files in a +3's .dsk image.
//! - [`basic`] turns a listing into a BASIC program, and back.
//! - [`Image`] makes PNG files, and [`wav`] sound files.
//!
//! ```
//! use pawprint_media::{Model, Snapshot, SnapshotFormat};
//!
//! let mut snapshot = Snapshot::new(Model::Spectrum128);
//! snapshot.registers.pc = 0x8000;
//! let file = snapshot.write(SnapshotFormat::Szx)?;
//! assert_eq!(Snapshot::read(&file)?, snapshot);
//! # Ok::<(), pawprint_media::SnapshotError>(())
//! ```

pub mod basic;
mod disk;
mod encoding;
mod image;
mod model;
mod open;
mod snapshot;
mod sound;
mod tape;

pub use disk::{Disk, DiskError};
#[doc(hidden)]
pub use encoding::{DecodedText, TextReader, decode_text, text_encoding};
pub use image::{Image, PALETTE, SCREEN_SIZE};
pub use model::{BANK_SIZE, Banks, Model, ROM_FONT};
#[doc(hidden)]
pub use open::unzip;
pub use open::{MAX_FILE_SIZE, Media, MediaError, Opened, open};
pub use snapshot::{Registers, Snapshot, SnapshotError, SnapshotFormat};
pub use sound::wav;
pub use tape::{Cursor, Header, HeaderKind, Signal, Sound, Tape, TapeError, block};
