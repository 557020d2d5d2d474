//! The CP/M file system, as +3DOS lays it out.

use super::image::{Image, SECTOR_SIZE};
use super::{Disk, DiskError, damaged, payload};

const DIRECTORY: &str = "its directory";
const RECORD_SIZE: usize = 128;
const EXTENT_SIZE: usize = 16_384;
/// The bytes of a boot sector add up to this if the +3 is to run it.
const BOOTABLE: u8 = 3;

/// User, name, extension, extent (low, unused, high), records in that extent, and block numbers.
type Entry = [u8; 32];

#[derive(Clone, Copy, PartialEq)]
enum Sides {
    /// Each side is a disk of its own, and this is the one being read.
    One(usize),
    Alternate,
    OutAndBack,
}

struct Volume<'a> {
    image: &'a Image<'a>,
    sides: Sides,
    /// On each side.
    tracks: usize,
    first_id: u8,
    sectors_per_track: usize,
    reserved_tracks: usize,
    sectors_per_block: usize,
    directory_blocks: usize,
}

/// Adds the image's files, and the faults of those that cannot be read, to `disk`.
pub(super) fn read(image: &Image, disk: &mut Disk) -> Result<(), DiskError> {
    let first_id = image.first_id().ok_or_else(|| damaged("its first track", "is missing"))?;
    let reserved_tracks = match first_id {
        0x01..=0x09 => 1,
        0x41..=0x49 => 2,
        0xC1..=0xC9 => 0,
        _ => return Err(DiskError::OtherFormat),
    };
    let mut volume = Volume {
        image,
        sides: Sides::One(0),
        tracks: 40,
        first_id: first_id & 0xF0 | 1,
        sectors_per_track: 9,
        reserved_tracks,
        sectors_per_block: 2,
        directory_blocks: 2,
    };
    let boot = image.sector(0, 1, "").unwrap_or_default();
    volume.follow_specification(boot);
    let outcome = volume.read_files(disk);
    if volume.sides == Sides::One(0) && image.sides == 2 {
        // The other side is often unformatted.
        let _ = Volume { sides: Sides::One(1), ..volume }.read_files(disk);
    }
    if disk.files.is_empty() && boot.iter().fold(0, |sum, &it| it.wrapping_add(sum)) == BOOTABLE {
        let sign = "it keeps its program outside any file".into();
        disk.protection.get_or_insert(DiskError::Protected { sign });
    }
    outcome.map_err(|fault| disk.protection.clone().unwrap_or(fault))
}

impl Volume<'_> {
    /// A disk of another shape describes itself at the start of its first sector.
    fn follow_specification(&mut self, boot: &[u8]) {
        if let [0 | 3, sides, tracks @ 1..=255, sectors @ 8..=10, 2, reserved, shift, directory, ..] =
            *boot
            && (3..=4).contains(&shift)
            && (1..=8).contains(&directory)
        {
            self.sides = match sides & 3 {
                0 => Sides::One(0),
                1 => Sides::Alternate,
                _ => Sides::OutAndBack,
            };
            (self.tracks, self.sectors_per_track) = (tracks.into(), sectors.into());
            (self.reserved_tracks, self.directory_blocks) = (reserved.into(), directory.into());
            self.sectors_per_block = (RECORD_SIZE << shift) / SECTOR_SIZE;
        }
    }

    fn read_files(&self, disk: &mut Disk) -> Result<(), DiskError> {
        let size = self.directory_blocks * self.sectors_per_block * SECTOR_SIZE;
        let directory = self.read_blocks(0..self.directory_blocks, size, DIRECTORY)?;
        let mut files: Vec<(u8, String, Vec<&Entry>)> = Vec::new();
        let mut is_garbled = false;
        for entry in directory.as_chunks().0 {
            match (entry[0], name(entry)) {
                // Passwords, a label, dates, and unused entries.
                (0x10..=0x21 | 0xE5, _) => {}
                (user @ 0..=0x0F, Some(name)) => {
                    match files.iter_mut().find(|file| file.0 == user && file.1 == name) {
                        Some((.., entries)) => entries.push(entry),
                        None => files.push((user, name, vec![entry])),
                    }
                }
                _ => is_garbled = true,
            }
        }
        if is_garbled {
            let fault = damaged(DIRECTORY, "is garbled, or is not a +3's");
            if files.is_empty() {
                return Err(fault);
            }
            disk.faults.push(fault);
        }
        for (_, name, entries) in files {
            match self.read_file(entries, &format!("the file \"{name}\"")) {
                Ok(bytes) => disk.files.push((name, bytes)),
                Err(fault) => disk.faults.push(fault),
            }
        }
        Ok(())
    }

    fn read_file(&self, mut entries: Vec<&Entry>, what: &str) -> Result<Vec<u8>, DiskError> {
        let extent = |entry: &Entry| usize::from(entry[14]) << 5 | usize::from(entry[12] & 31);
        entries.sort_by_key(|entry| extent(entry));
        let end = |last: &&Entry| extent(last) * EXTENT_SIZE + usize::from(last[15]) * RECORD_SIZE;
        let size = entries.last().map_or(0, end);
        let width = if self.block_count() > 256 { 2 } else { 1 };
        let blocks = entries
            .iter()
            .flat_map(|entry| entry[16..].chunks(width))
            .map(|bytes| bytes.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)));
        let bytes = self.read_blocks(blocks.filter(|&number| number != 0), size, what)?;
        if bytes.len() < size || payload(&bytes) == Some(None) {
            return Err(damaged(what, "is incomplete"));
        }
        Ok(bytes)
    }

    fn block_count(&self) -> usize {
        let tracks = self.tracks * if matches!(self.sides, Sides::One(_)) { 1 } else { 2 };
        tracks.saturating_sub(self.reserved_tracks) * self.sectors_per_track
            / self.sectors_per_block
    }

    /// The first `size` bytes of these blocks, or as many as they have.
    fn read_blocks(
        &self,
        blocks: impl Iterator<Item = usize>,
        size: usize,
        what: &str,
    ) -> Result<Vec<u8>, DiskError> {
        let count = self.sectors_per_block;
        let sectors = blocks.flat_map(|block| block * count..(block + 1) * count);
        let mut bytes = Vec::new();
        for sector in sectors.take(size.div_ceil(SECTOR_SIZE)) {
            let track = self.reserved_tracks + sector / self.sectors_per_track;
            let index = match self.sides {
                Sides::One(side) => track * self.image.sides + side,
                Sides::Alternate => track,
                Sides::OutAndBack if track < self.tracks => 2 * track,
                Sides::OutAndBack => 2 * (2 * self.tracks - 1).saturating_sub(track) + 1,
            };
            let id = self.first_id + (sector % self.sectors_per_track) as u8;
            bytes.extend_from_slice(self.image.sector(index, id, what)?);
        }
        bytes.truncate(size);
        Ok(bytes)
    }
}

/// `None` if it has control codes. The top bit of each letter is an attribute, such as "hidden".
fn name(entry: &Entry) -> Option<String> {
    let letters: String = entry[1..12].iter().map(|byte| char::from(byte & 0x7F)).collect();
    // PAW ends the names of its fonts with code 127.
    let letters = letters.replace('\x7F', "?");
    let (stem, extension) = (letters[..8].trim_end(), letters[8..].trim_end());
    let dot = if extension.is_empty() { "" } else { "." };
    letters.bytes().all(|byte| byte >= b' ').then(|| format!("{stem}{dot}{extension}"))
}
