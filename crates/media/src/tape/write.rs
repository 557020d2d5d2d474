//! Writing a tape as a .tzx file.

use super::Tape;

/// The signature, and version 1.20.
const HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";
const STANDARD_SPEED: u8 = 0x10;
const PAUSE_MS: u16 = 1000;

impl Tape {
    /// The data blocks as a .tzx file, all at the ROM's speed. It holds what [`Self::to_tap`] does.
    pub fn to_tzx(&self) -> Vec<u8> {
        let mut file = HEADER.to_vec();
        for bytes in self.data_blocks() {
            if let Ok(length) = u16::try_from(bytes.len()) {
                file.push(STANDARD_SPEED);
                file.extend([PAUSE_MS, length].into_iter().flat_map(u16::to_le_bytes));
                file.extend(bytes);
            }
        }
        file
    }
}
