//! Knows the files that people mistake for games, so that a refusal can name them.

use crate::decode_text;

const DISK: &str = "use a tape, snapshot or +3 disk (.dsk) of the game";
const ARCHIVE: &str = "unpack it first, as only .zip archives are read";
const RECORDING: &str = "convert it to .tzx first";
const NO_PROGRAM: &str = "give a tape or a snapshot instead";

const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"SINCLAIR", "a TR-DOS disk image (.scl)", DISK),
    (b"FDI\0", "a disk image (.fdi)", DISK),
    (b"UDI!", "a disk image (.udi)", DISK),
    (b"CAPS\0", "a disk image (.ipf)", DISK),
    (b"RS-IDE\x1A", "a hard disk image (.hdf)", DISK),
    (b"PLUS3DOS\x1A", "a file from a +3 disk", DISK),
    (b"Rar!\x1A", "a RAR archive", ARCHIVE),
    (b"7z\xBC\xAF", "a 7-Zip archive", ARCHIVE),
    (b"\x1F\x8B\x08", "a gzip archive", ARCHIVE),
    (b"BZh9", "a bzip2 archive", ARCHIVE),
    (b"\xFD7zXZ", "an xz archive", ARCHIVE),
    (b"Compressed Square Wave", "a CSW recording", RECORDING),
    (b"RIFF", "a sound recording (.wav) or other RIFF file", RECORDING),
    (b"C64-TAPE-RAW", "a Commodore 64 tape", "use the game's Spectrum version"),
    (b"RZX!", "an input recording (.rzx)", NO_PROGRAM),
    (b"\x89PNG", "a PNG picture", NO_PROGRAM),
    (b"GIF8", "a GIF picture", NO_PROGRAM),
    (b"\xFF\xD8\xFF\xE0", "a JPEG picture", NO_PROGRAM),
    (b"\xFF\xD8\xFF\xE1", "a JPEG picture", NO_PROGRAM),
    (b"%PDF-", "a PDF document", NO_PROGRAM),
];

/// What the file is and what to do about it, going by its first bytes.
pub(super) fn by_signature(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let found = SIGNATURES.iter().find(|(signature, ..)| bytes.starts_with(signature));
    found.map(|&(_, what, advice)| (what, advice))
}

/// The same for formats with no signature at the start. This is weaker evidence.
pub(super) fn by_shape(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    // TR-DOS describes its disk in the ninth sector: the geometry, then its own mark.
    let is_tr_dos = matches!(bytes.get(0x8E3..0x8E8), Some([0x16..=0x19, .., 0x10]));
    match bytes.len() {
        _ if bytes.get(257..262) == Some(b"ustar") => Some(("a tar archive", ARCHIVE)),
        size if is_tr_dos && size % 256 == 0 => Some(("a TR-DOS disk image (.trd)", DISK)),
        819_200 => Some(("a +D or DISCiPLE disk image (.mgt)", DISK)),
        137_922 | 137_923 => Some(("a Microdrive cartridge (.mdr)", NO_PROGRAM)),
        _ => None,
    }
}

/// Whether this is writing, in UTF-16 or in any encoding that extends ASCII.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let is_writing = |byte: &u8| matches!(byte, b'\t'..=b'\r' | 0x1A | b' '..);
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = bytes {
        // A snapshot can start with the same two bytes, but does not go on as words.
        let text = decode_text(&bytes[..bytes.len().min(1 << 16)], None).text;
        return text.bytes().all(|byte| is_writing(&byte))
            && 2 * text.bytes().filter(u8::is_ascii).count() > text.chars().count();
    }
    // A screen filled with one pattern can be all printable, but it has no words.
    let has_words = bytes.len() < 1024 || bytes.iter().any(u8::is_ascii_whitespace);
    bytes.iter().all(is_writing)
        && has_words
        && (str::from_utf8(bytes).is_ok()
            || bytes.iter().filter(|byte| !byte.is_ascii()).count() < bytes.len() / 4)
}
