//! Opens a file of any kind, going by its content and never by its name.

mod archive;
mod foreign;
mod names;

pub use archive::unzip;
pub(crate) use foreign::is_text;

use crate::tape::{pzx, tap, tzx};
use crate::{Disk, DiskError, SCREEN_SIZE, Snapshot, SnapshotError, Tape, TapeError, basic, disk};

/// The largest file, or unpacked zip entry, that is read.
pub const MAX_FILE_SIZE: u64 = 64 << 20;
const MAX_ZIP_ENTRIES: usize = 10_000;

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Media {
    Snapshot(Snapshot),
    Tape(Tape),
    Screen(Box<[u8; SCREEN_SIZE]>),
    /// The text of a BASIC program, not yet decoded.
    Listing(Vec<u8>),
    Disk(Disk),
}

/// A file's contents and, if it was a zip, where they were found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    pub media: Media,
    pub entry: Option<String>,
    /// The zip's other tapes, snapshots and disks, in natural order, unless an entry was asked for.
    pub other_entries: Vec<String>,
}

/// Why a file cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MediaError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is over the limit of {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error(
        "this is a text file, not a Spectrum tape, snapshot, disk or screen, nor BASIC or PAW source"
    )]
    Text,
    #[error("this is {what}; {advice}")]
    Unsupported { what: &'static str, advice: &'static str },
    #[error(
        "this is not a Spectrum tape (.tap, .tzx, .pzx), snapshot (.z80, .sna, .szx), \
         disk (.dsk) or screen (.scr), or it is a truncated one"
    )]
    Unrecognised,
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Tape(#[from] TapeError),
    #[error("the zip cannot be unpacked ({cause}); unpack it by hand, or find another copy")]
    BadZip { cause: String },
    #[error("the zip has {count} entries, over the limit of {MAX_ZIP_ENTRIES}")]
    TooManyEntries { count: usize },
    #[error("the zip unpacks to too much to search; name the game in it with --entry")]
    TooMuchToSearch,
    #[error("the zip has no Spectrum tape, snapshot, disk or screen; it holds {}", list(entries))]
    NoGameInZip { entries: Vec<String> },
    #[error("the zip holds several candidates; choose one with --entry: {}", list(candidates))]
    SeveralGames { candidates: Vec<String> },
    #[error("the zip has no entry \"{wanted}\"; it holds {}", list(entries))]
    NoSuchEntry { wanted: String, entries: Vec<String> },
    #[error("this is not a zip, so it has no entry \"{wanted}\"; leave out --entry")]
    NotAZip { wanted: String },
    #[error("\"{entry}\" in the zip: {cause}")]
    InZip { entry: String, cause: Box<MediaError> },
    #[error(transparent)]
    Disk(#[from] DiskError),
}

fn list(names: &[String]) -> String {
    const MOST: usize = 20;
    let quoted: Vec<String> = names.iter().take(MOST).map(|name| format!("\"{name}\"")).collect();
    match names.len() {
        0 => "no files".to_owned(),
        1..=MOST => quoted.join(", "),
        count => format!("{} and {} more", quoted.join(", "), count - MOST),
    }
}

/// Opens a tape, snapshot, disk, screen or listing, bare or in a zip. From a zip it takes `entry`,
/// in any letter case and with or without its folder, or else the evident game or first part.
pub fn open(bytes: &[u8], entry: Option<&str>) -> Result<Opened, MediaError> {
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(MediaError::TooLarge);
    }
    if is_zip(bytes) {
        return archive::open(bytes, entry);
    }
    let media = recognise(bytes)?;
    match entry {
        Some(wanted) => Err(MediaError::NotAZip { wanted: wanted.to_owned() }),
        None => Ok(Opened { media, entry: None, other_entries: Vec::new() }),
    }
}

fn is_zip(bytes: &[u8]) -> bool {
    [&b"PK\x03\x04"[..], b"PK\x05\x06", b"PK00PK"].iter().any(|start| bytes.starts_with(start))
}

/// Most of the formats have no signature, so the evidence is weighed from strongest to weakest.
fn recognise(bytes: &[u8]) -> Result<Media, MediaError> {
    let unsupported = |(what, advice)| MediaError::Unsupported { what, advice };
    if bytes.is_empty() {
        return Err(MediaError::Empty);
    }
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(MediaError::TooLarge);
    }
    if bytes.starts_with(tzx::MAGIC) || tap::is_certain(bytes) {
        return Ok(Media::Tape(Tape::read(bytes)?));
    }
    if is_zip(bytes) {
        return Err(unsupported(("a zip inside a zip", "unpack the outer one first")));
    }
    if is_text(bytes) {
        let is_listing = basic::looks_like_listing(bytes);
        return is_listing.then(|| Media::Listing(bytes.to_vec())).ok_or(MediaError::Text);
    }
    if bytes.starts_with(pzx::MAGIC) {
        return Ok(Media::Tape(Tape::read(bytes)?));
    }
    if disk::has_signature(bytes) {
        return Ok(Media::Disk(Disk::read(bytes)?));
    }
    if let Some(foreign) = foreign::by_signature(bytes) {
        return Err(unsupported(foreign));
    }
    let not_a_snapshot = match Snapshot::read(bytes) {
        Ok(snapshot) => return Ok(Media::Snapshot(snapshot)),
        Err(error) => error,
    };
    if let Ok(screen) = <&[u8; SCREEN_SIZE]>::try_from(bytes) {
        return Ok(Media::Screen(Box::new(*screen)));
    }
    if let Some(foreign) = foreign::by_shape(bytes) {
        return Err(unsupported(foreign));
    }
    match (Tape::read(bytes), not_a_snapshot) {
        (Err(TapeError::NotATape), SnapshotError::Unrecognised { .. }) => {
            Err(MediaError::Unrecognised)
        }
        (Err(TapeError::NotATape), error) => Err(error.into()),
        (tape, _) => Ok(Media::Tape(tape?)),
    }
}
