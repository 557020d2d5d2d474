//! Reading .pzx, and agreeing with Fuse about it.

use std::process::Command;

use pawprint_corpus::has_tool;
use pawprint_media::{Cursor, Sound, Tape, block};

use crate::tapes::signal;

fn chunk(tag: &str, words: &[u16], bytes: &[u8]) -> Vec<u8> {
    let mut body: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    body.extend(bytes);
    [tag.as_bytes(), &(body.len() as u32).to_le_bytes(), &body].concat()
}

fn pzx(chunks: &[Vec<u8>]) -> Vec<u8> {
    [chunk("PZXT", &[1], b"Title\0"), chunks.concat()].concat()
}

fn pulses(words: &[u16]) -> Vec<u8> {
    chunk("PULS", words, &[])
}

fn rom_block(bytes: &[u8]) -> Vec<u8> {
    let fields = [8 * bytes.len() as u16, 0x8000, 945, 0x0202, 855, 855, 1710, 1710];
    let pause = chunk("PAUS", &[0, 0x35], &[]);
    [pulses(&[0x8000 + 3223, 2168, 667, 735]), chunk("DATA", &fields, bytes), pause].concat()
}

pub fn cases() -> Vec<(&'static str, Vec<u8>, Vec<i64>)> {
    let even = |level| chunk("DATA", &[2, level, 9, 0x0202, 3, 3, 4, 4], &[0x80]);
    let uneven = chunk("DATA", &[3, 0x8000, 0, 0x0201, 3, 4, 5], &[0x40]);
    let (pause, stop) = (chunk("PAUS", &[7, 0x8000], &[]), chunk("STOP", &[0], &[]));
    let cases: [(_, &[Vec<u8>], &[i64]); 9] = [
        ("each block starts low", &[pulses(&[0x8002, 5, 6]), pulses(&[7])], &[-5, 5, -6, -7]),
        ("an empty pulse starts one high", &[pulses(&[0, 5, 6])], &[5, -6]),
        ("long pulses", &[pulses(&[0x8000, 0x9000, 0x8001, 0x8001, 2])], &[-0x9000, 0x10002]),
        ("data and its tail", &[even(0x8000)], &[4, -4, 3, -3, 9]),
        ("a pilot", &[pulses(&[8, 1, 2]), even(0x8000)], &[-8, 1, -2, 4, -4, 3, -3, 9]),
        ("no edge after it", &[pulses(&[8, 1, 2]), even(0)], &[-8, 1, -2, -4, 4, -3, 3, -9]),
        ("bits of unlike shapes", &[uneven], &[3, -4, 5, -3]),
        ("a high pause, and a stop", &[pulses(&[5]), pause, stop], &[-5, 7, 0]),
        ("other blocks", &[chunk("BRWS", &[], b"Side B"), pulses(&[5])], &[-5]),
    ];
    cases.map(|(why, chunks, expected)| (why, pzx(chunks), expected.to_vec())).into()
}

#[test]
fn each_kind_of_pzx_block_makes_the_signal_that_the_format_describes() {
    for (why, file, expected) in cases() {
        assert_eq!(signal(&Tape::read(&file).unwrap(), 100), expected, "{why}");
    }
}

#[test]
fn the_roms_blocks_on_a_pzx_can_load_in_an_instant() {
    let (first, second) = (block(0xFF, b"one"), block(0xFF, b"two"));
    let tape = Tape::read(&pzx(&[rom_block(&first), rom_block(&second)])).unwrap();
    let sounds: Vec<_> = tape.sounds_after(Cursor::default()).collect();
    assert_eq!(sounds, [Sound::Rom(0, &first), Sound::Rom(1, &second)]);
}

#[test]
fn a_bad_pzx_is_refused_with_the_cause() {
    let whole = pzx(&[pulses(&[5, 6])]);
    let cases = [
        (whole[..whole.len() - 1].to_vec(), "offset 16 needs 12 bytes and only 11"),
        (pzx(&[pulses(&[0x8002])]), "offset 16 cannot be read: its contents are longer"),
        (chunk("PZXT", &[2], &[]), "only version 1"),
        (pzx(&[]), "nothing recorded"),
        (pzx(&[pulses(&[0xFFFF, 1].repeat(9000))]), "far longer"),
    ];
    for (file, cause) in cases {
        let message = pawprint_media::open(&file, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_pzx_sounds_as_it_does_after_fuses_tapeconv() {
    if !has_tool("tapeconv") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.pzx", "theirs.tzx"].map(|name| folder.path().join(name));
    let rom_blocks = pzx(&[rom_block(&block(0xFF, b"one")), rom_block(&block(0xFF, b"two"))]);
    // tapeconv keeps only 16 bits of a pulse's length, and only whole milliseconds of a pause.
    let fits = |why: &str| !why.contains("long") && !why.contains("pause");
    let files = cases().into_iter().filter(|it| fits(it.0)).map(|(why, file, _)| (why, file));
    for (why, file) in files.chain([("the ROM's blocks", rom_blocks)]) {
        std::fs::write(&ours, &file).unwrap();
        assert!(Command::new("tapeconv").args([&ours, &theirs]).output().unwrap().status.success());
        let [ours, theirs] =
            [file, std::fs::read(&theirs).unwrap()].map(|it| Tape::read(&it).unwrap());
        assert_eq!(ours.to_tap(), theirs.to_tap(), "{why}");
        // A TZX spells a pause as two pulses.
        let short = |tape| {
            let mut pulses = signal(tape, usize::MAX);
            pulses.retain(|length| (1..3000).contains(&length.abs()));
            pulses
        };
        assert!(short(&ours) == short(&theirs), "{why}: {:?}", short(&theirs));
    }
}
