//! The .dsk format, standard and extended: tracks, each a list of sectors and then their data.

use super::{DiskError, damaged};

pub(super) const STANDARD: &[u8] = b"MV - CPC";
pub(super) const EXTENDED: &[u8] = b"EXTENDED";
pub(super) const SECTOR_SIZE: usize = 512;
const HEADER_SIZE: usize = 256;
const TRACK_SIZES: usize = 52;
const SECTOR_LIST: usize = 24;
/// The code for [`SECTOR_SIZE`].
const USUAL_SIZE: u8 = 2;
const MOST_USUAL_SECTORS: usize = 10;

// In the controller's two status bytes: a bad checksum, no data, or no address mark.
const ERRORS: [u8; 2] = [0x25, 0x21];
const DELETED_DATA: u8 = 0x40;

struct Sector<'a> {
    id: u8,
    has_error: bool,
    /// Of a kind that +3DOS never writes.
    is_unusual: bool,
    data: &'a [u8],
}

pub(super) struct Image<'a> {
    pub sides: usize,
    /// The sides alternate.
    tracks: Vec<Vec<Sector<'a>>>,
    /// The first of `tracks` that the file does not hold in full.
    cut_at: usize,
}

impl<'a> Image<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, DiskError> {
        let Some((header, mut rest)) = bytes.split_first_chunk::<HEADER_SIZE>() else {
            return Err(damaged("the image", "is cut short"));
        };
        let (is_extended, sides) = (bytes.starts_with(EXTENDED), usize::from(header[49]));
        if !(1..=2).contains(&sides) {
            return Err(damaged("the image", "has neither one side nor two"));
        }
        let mut image = Self { sides, tracks: Vec::new(), cut_at: usize::MAX };
        for index in 0..usize::from(header[48]) * sides {
            let size = match is_extended {
                true => header.get(TRACK_SIZES + index).map_or(0, |&size| usize::from(size) << 8),
                false => u16::from_le_bytes([header[50], header[51]]).into(),
            };
            let track = rest.split_off(..size).unwrap_or_else(|| {
                image.cut_at = image.cut_at.min(index);
                std::mem::take(&mut rest)
            });
            image.tracks.push(sectors(track, is_extended));
        }
        Ok(image)
    }

    /// The lowest sector number on the first track, which tells the formats apart.
    pub fn first_id(&self) -> Option<u8> {
        self.tracks.first()?.iter().map(|sector| sector.id).min()
    }

    /// The data of a sector, which `what` needs.
    pub fn sector(&self, index: usize, id: u8, what: &str) -> Result<&'a [u8], DiskError> {
        let found = self.tracks.get(index).and_then(|track| track.iter().find(|it| it.id == id));
        let fault = match found {
            Some(sector) if sector.has_error => "was read with an error",
            Some(sector) if sector.data.len() >= SECTOR_SIZE => {
                return Ok(&sector.data[..SECTOR_SIZE]);
            }
            _ if index >= self.cut_at => "is missing, as the image is cut short",
            _ => "is missing",
        };
        let track = index / self.sides;
        let damage = || damaged(what, format!("needs sector {id} of track {track}, which {fault}"));
        Err(self.protection_on(index).unwrap_or_else(damage))
    }

    pub fn protection(&self) -> Option<DiskError> {
        (0..self.tracks.len()).find_map(|index| self.protection_on(index))
    }

    fn protection_on(&self, index: usize) -> Option<DiskError> {
        let (track, first) = (self.tracks.get(index)?, self.first_id().unwrap_or(1));
        let is_astray = |id: u8| usize::from(id.wrapping_sub(first)) >= MOST_USUAL_SECTORS;
        track.iter().any(|sector| sector.is_unusual || is_astray(sector.id)).then(|| {
            let sign = format!("track {} has sectors of a special kind", index / self.sides);
            DiskError::Protected { sign }
        })
    }
}

/// None if the track is unformatted, or is not there.
fn sectors(track: &[u8], is_extended: bool) -> Vec<Sector<'_>> {
    let parts = track.split_first_chunk::<HEADER_SIZE>();
    let Some((header, mut rest)) = parts.filter(|_| track.starts_with(b"Track-Info")) else {
        return Vec::new();
    };
    let entries = header[SECTOR_LIST..].as_chunks().0.iter().take(header[21].into());
    let sector = |&[_, _, id, size, status1, status2, low, high]: &[u8; 8]| {
        let stored = match is_extended {
            true => u16::from_le_bytes([low, high]).into(),
            false => 128 << header[20].min(8),
        };
        // A sector that reads differently each time is stored several times over.
        let is_weak = is_extended && stored > SECTOR_SIZE;
        Sector {
            id,
            has_error: status1 & ERRORS[0] != 0 || status2 & ERRORS[1] != 0,
            is_unusual: size != USUAL_SIZE || is_weak || status2 & DELETED_DATA != 0,
            data: rest.split_off(..stored).unwrap_or_else(|| std::mem::take(&mut rest)),
        }
    };
    entries.map(sector).collect()
}
