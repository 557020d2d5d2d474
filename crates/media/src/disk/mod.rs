//! +3 disks: the files in a .dsk image. No disk controller is involved.

mod cpm;
mod image;

use crate::{Header, Tape, block};
use image::Image;

const FILE_SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const FILE_HEADER_SIZE: usize = 128;

/// Why a disk, or a file on it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiskError {
    #[error("the disk is damaged: {what} {fault}; find another copy")]
    Damaged { what: String, fault: String },
    #[error(
        "the disk is copy-protected: {sign}, which only its own loader can read; \
         use a tape or snapshot of the game"
    )]
    Protected { sign: String },
    #[error("the disk is not formatted as a +3's is; use a tape or snapshot of the game")]
    OtherFormat,
}

/// The files on a +3 disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disk {
    /// Each name, such as `GAME.A`, with the file's bytes in whole records of 128. Sorted by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// Why the other files cannot be read.
    pub faults: Vec<DiskError>,
    /// Why the disk may hold more than its files.
    pub protection: Option<DiskError>,
}

pub(crate) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(image::STANDARD) || bytes.starts_with(image::EXTENDED)
}

impl Disk {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, DiskError> {
        let image = Image::read(bytes)?;
        let mut disk = Self { protection: image.protection(), ..Self::default() };
        cpm::read(&image, &mut disk)?;
        // GAME.B must follow GAME.A, even beside a GAME.ASM.
        disk.files.sort_by(|(a, _), (b, _)| sort_key(a).cmp(&sort_key(b)));
        Ok(disk)
    }

    /// The files that have a +3DOS header, as they would be on tape: `GAME.A` becomes `GAME     A`.
    pub fn to_tape(&self) -> Tape {
        let blocks = |(name, bytes): &(String, Vec<u8>)| {
            let (stem, _, extension) = sort_key(name);
            let letter = if extension.len() == 1 { extension } else { " " };
            let (name, payload) = (format!("{stem:9}{letter}"), payload(bytes)??);
            let fields = [&bytes[15..16], name.as_bytes(), &bytes[16..22]].concat();
            let header = Header::parse(&block(0, &fields))?;
            Some([header.to_block(), block(0xFF, payload)])
        };
        Tape::from_blocks(self.files.iter().filter_map(blocks).flatten())
    }
}

fn sort_key(name: &str) -> (&str, usize, &str) {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    (stem, extension.len(), extension)
}

/// `None` if the file has no +3DOS header, and `Some(None)` if it is shorter than that says.
fn payload(file: &[u8]) -> Option<Option<&[u8]>> {
    let (header, rest) = file.split_at_checked(FILE_HEADER_SIZE)?;
    let length = u16::from_le_bytes([header[16], header[17]]);
    header.starts_with(FILE_SIGNATURE).then(|| rest.get(..length.into()))
}

fn damaged(what: &str, fault: impl Into<String>) -> DiskError {
    DiskError::Damaged { what: what.into(), fault: fault.into() }
}
