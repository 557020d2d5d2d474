//! Reading .tap and .tzx, and the signal that they make.

use pawprint_media::{Cursor, Header, HeaderKind, Model, Signal, Tape, TapeError, block};

pub fn program_tap(name: &str) -> Vec<u8> {
    let name = format!("{name:10}").into_bytes().try_into().unwrap();
    let header =
        Header { kind: HeaderKind::Program, name, length: 3, parameter1: 1, parameter2: 3 };
    assert_eq!(Header::parse(&header.to_block()), Some(header));
    Tape::from_blocks([header.to_block(), block(0xFF, &[1, 2, 3])]).to_tap()
}

fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

/// Each pulse's length, negative when low. A stop is 0.
pub fn signal(tape: &Tape, most: usize) -> Vec<i64> {
    let mut cursor = Cursor::default();
    let signed = |signal| match signal {
        Signal::Pulse { high, length } => i64::from(length) * if high { 1 } else { -1 },
        Signal::Stop | Signal::StopIf48K => 0,
    };
    std::iter::from_fn(|| tape.advance(&mut cursor)).take(most).map(signed).collect()
}

const FIVE: &[u8] = &[0x13, 1, 5, 0];
const SIX: &[u8] = &[0x13, 1, 6, 0];

type Case = (&'static str, &'static [&'static [u8]], &'static [i64]);

#[rustfmt::skip]
const SIGNALS: &[Case] = &[
    ("turbo", &[&[0x11, 9, 0, 1, 0, 2, 0, 3, 0, 4, 0, 2, 0, 2, 0, 0, 1, 0, 0, 0x80]],
        &[-9, 9, -1, 2, -4, 4, -3, 3]),
    ("tone", &[&[0x12, 7, 0, 3, 0]], &[-7, 7, -7]),
    ("pure data", &[&[0x14, 3, 0, 4, 0, 1, 0, 0, 1, 0, 0, 0x7F]], &[-3, 3]),
    ("samples", &[&[0x15, 79, 0, 0, 0, 3, 1, 0, 0, 0xC0]], &[79, 79, -79]),
    ("CSW at 35 kHz", &[&[0x18, 16, 0, 0, 0, 0, 0, 0xB8, 0x88, 0, 1, 2, 0, 0, 0, 2, 0, 0, 1, 0, 0]],
        &[-200, 25600]),
    ("CSW under zlib", &[&[0x18, 19, 0, 0, 0, 0, 0, 0xB8, 0x88, 0, 2, 1, 0, 0, 0,
        0x78, 0x9C, 0x63, 2, 0, 0, 3, 0, 3]], &[-200]),
    ("CSW ends at its last level", &[&[0x18, 11, 0, 0, 0, 0, 0, 0xB8, 0x88, 0, 1, 1, 0, 0, 0, 2],
        FIVE], &[-200, -5]),
    ("but its pause has an edge", &[&[0x18, 11, 0, 0, 0, 2, 0, 0xB8, 0x88, 0, 1, 1, 0, 0, 0, 2]],
        &[-200, 3500, -3500]),
    ("a last stop, for ever", &[FIVE, &[0x20, 0, 0], &[0x23, 0xFF, 0xFF]], &[-5, 0]),
    ("generalised", &[&[0x19, 31, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 3, 0, 0, 0, 2, 2,
        0, 9, 0, 0, 2, 0, 1, 3, 0, 0, 0, 2, 4, 0, 5, 0, 0x60]], &[-9, 9, 3, -4, 5, -4, 5]),
    ("a pause delivers the last edge", &[FIVE, &[0x20, 3, 0], SIX], &[-5, 3500, -7000, -6]),
    ("stops", &[FIVE, &[0x20, 0, 0], &[0x2A, 0, 0, 0, 0], SIX], &[-5, 0, 0, 6]),
    ("set level", &[&[0x2B, 1, 0, 0, 0, 1], FIVE], &[5]),
    ("jump", &[&[0x23, 2, 0], FIVE, SIX], &[-6]),
    ("loop", &[&[0x24, 3, 0], FIVE, &[0x25], SIX], &[-5, 5, -5, 6]),
    ("calls", &[&[0x26, 2, 0, 4, 0, 2, 0], &[0x23, 5, 0], FIVE, &[0x27], SIX, &[0x27]], &[-6, 5]),
    ("groups and menus", &[&[0x21, 1, b'g'], &[0x28, 4, 0, 1, 1, 0, 0], FIVE, &[0x22]], &[-5]),
    ("an unknown block", &[&[0x77, 1, 0, 0, 0, 9], FIVE], &[-5]),
    ("an empty block", &[&[0x10, 0, 0, 0, 0], FIVE], &[-5]),
    ("padding", &[FIVE, &[0x1A; 300]], &[-5]),
    ("a stray line end", &[FIVE, b"\r\n"], &[-5]),
];

#[test]
fn each_kind_of_tzx_block_makes_the_signal_that_the_format_describes() {
    for &(why, blocks, expected) in SIGNALS {
        let tape = Tape::read(&tzx(blocks)).unwrap_or_else(|error| panic!("{why}: {error}"));
        assert_eq!(signal(&tape, 100), expected, "{why}");
    }
}

#[test]
fn a_tape_that_stops_and_jumps_back_goes_round_and_lists_its_blocks_once() {
    let level = [0x14, 3, 0, 4, 0, 1, 0, 0, 1, 0, 0, 0x7F];
    let tape = Tape::read(&tzx(&[FIVE, &level, &[0x20, 0, 0], &[0x23, 0xFE, 0xFF]])).unwrap();
    assert_eq!(signal(&tape, 9), [-5, 3, -3, 0, 3, -3, 0, 3, -3]);
    assert_eq!(tape.data_blocks().count(), 1);
    assert!(!tape.is_played_out(tape.cursor_after(0)));
}

#[test]
fn a_tape_that_cannot_play_is_refused_with_the_cause() {
    let tap = program_tap("cut");
    let tone = [0x12, 0, 0, 0xFF, 0xFF];
    let cases = [
        (tzx(&[FIVE, &[0x23, 0xFF, 0xFF]]), "for ever, through the TZX block at offset 14"),
        (tzx(&[&[0x26, 1, 0, 0, 0]]), "for ever"),
        (tzx(&[&[0x24, 0xFF, 0xFF], &tone, &[0x25]]), "far longer"),
        (tzx(&[FIVE, &[0x23, 9, 0]]), "not on the tape"),
        (tzx(&[FIVE, &[0x10, 0, 0, 9, 0, 1]]), "offset 14 needs 14 bytes and only 6"),
        (
            tzx(&[FIVE, &[0x77, 9, 9, 9, 9], &FIVE.repeat(99)]),
            "offset 14 is of the unknown kind 0x77",
        ),
        (tzx(&[&[0x30, 1, b'x']]), "nothing recorded"),
        (tap[..tap.len() - 1].to_vec(), "offset 21 needs 7 bytes and only 6"),
    ];
    for (file, cause) in cases {
        let message = Tape::read(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(Tape::read(b"hello"), Err(TapeError::NotATape));
}

#[test]
fn a_worn_tap_keeps_its_blocks() {
    let tap = program_tap("worn");
    let mut bad_checksum = tap.clone();
    bad_checksum[20] ^= 1;
    assert_eq!(Tape::read(&bad_checksum).unwrap().to_tap(), bad_checksum);
    let extras: [(&[u8], &[u8]); 4] =
        [(&[0, 0], &[0; 7]), (&[], &[0x1A; 90]), (&[], &[0xFF; 90]), (&[], b"from a BBS")];
    for (before, after) in extras {
        assert_eq!(Tape::read(&[before, &tap, after].concat()).unwrap().to_tap(), tap);
    }
}

#[test]
fn the_hardware_list_hints_at_a_model_only_when_it_is_clear() {
    let cases = [
        ([0, 3, 1], Some(Model::Spectrum128)),
        ([0, 1, 3], Some(Model::Spectrum128)),
        ([0, 3, 3], Some(Model::Spectrum48)),
        ([0, 1, 0], None),
        ([1, 3, 1], None),
    ];
    for (hardware, hint) in cases {
        let tape = Tape::read(&tzx(&[&[0x33, 1], &hardware, FIVE])).unwrap();
        assert_eq!(tape.model_hint(), hint, "{hardware:?}");
    }
}

#[test]
fn a_written_tap_reads_back_the_same() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let tape = Tape::from_blocks((0..random.usize(1..6)).map(|_| {
            let payload: Vec<u8> = (0..random.usize(1..400)).map(|_| random.u8(..)).collect();
            block(random.u8(..), &payload)
        }));
        assert_eq!(Tape::read(&tape.to_tap()), Ok(tape));
    }
}

#[test]
fn mutated_files_are_played_or_refused() {
    let mut files: Vec<Vec<u8>> = SIGNALS.iter().map(|(_, blocks, _)| tzx(blocks)).collect();
    files.extend([program_tap("x"), crate::opening::zip(&[("x.tap", &program_tap("x"))])]);
    files.extend(crate::pzx::cases().into_iter().map(|(_, file, _)| file));
    let mut random = fastrand::Rng::with_seed(2);
    let mut played = 0;
    for file in files.iter().cycle().take(4000) {
        let mut file = file.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            file[at] = [0, 1, 0xFF, random.u8(..)][random.usize(..4)];
        }
        if random.u8(..5) == 0 {
            file.truncate(random.usize(..file.len()));
        }
        if let Ok(opened) = pawprint_media::open(&file, None)
            && let pawprint_media::Media::Tape(tape) = opened.media
        {
            played += usize::from(!signal(&tape, 10_000).is_empty());
        }
    }
    assert!((200..3800).contains(&played), "{played} played, so one outcome is barely tried");
}
