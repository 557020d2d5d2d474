//! Drawstring commands and the renderer's rules. The loader's tests hold the renderer against the
//! real interpreter.

use pawprint_database::DrawAction::{self, *};
use pawprint_database::{
    Database, DrawCommand, Drawing, Location, Pen, Picture, PictureProblem, draw_picture,
};

const PLAIN: Pen = Pen { over: false, inverse: false };
const LIFTED: Pen = Pen { over: true, inverse: true };

/// Draws the first of some pictures, each white on black.
fn draw(pictures: &[&[DrawAction]]) -> Drawing {
    let location = |actions: &&[DrawAction]| {
        let commands = actions.iter().map(|&action| action.into()).collect();
        Location { picture: Picture { colour: 7, commands, damaged: false }, ..Location::default() }
    };
    let locations = pictures.iter().map(location).collect();
    draw_picture(&Database { locations, ..Database::default() }, 0, &[0x81; 768])
}

fn pixels_set(drawing: &Drawing) -> u32 {
    drawing.screen[..6144].iter().map(|byte| byte.count_ones()).sum()
}

fn plot(x: u8, y: u8) -> DrawAction {
    Plot { x, y, pen: PLAIN }
}

fn line(dx: i16, dy: i16) -> DrawAction {
    Line { dx, dy, pen: PLAIN }
}

fn text(character: u8, row: u8) -> DrawAction {
    Text { character, font: 0, column: 0, row, pen: PLAIN }
}

#[test]
fn any_command_encodes_to_the_bytes_it_came_from_and_reads_like_no_other() {
    for operands in [[0, 0, 0, 0], [0, 9, 1, 2], [9, 0, 0xA5, 2], [255; 4]] {
        let mut spellings = std::collections::HashSet::new();
        for first in 0..=255 {
            let bytes = [&[first][..], &operands].concat();
            let (command, length) = DrawCommand::parse(&bytes).unwrap();
            let mut encoded = Vec::new();
            command.encode(&mut encoded);
            assert_eq!(encoded, bytes[..length], "{command}");
            assert_eq!(DrawCommand::parse(&bytes[..length - 1]), None, "{command} cut short");
            assert!(spellings.insert(command.to_string()), "{command} has two encodings");
        }
    }
}

#[test]
fn commands_read_as_a_keyword_then_numbers_then_options() {
    let cases: &[(&[u8], &str)] = &[
        (&[0x10, 5, 6], "PLOT 5 6 INVERSE"),
        (&[0x18, 5, 6], "MOVETO 5 6"),
        (&[0x49, 3, 12], "LINE -3 12 OVER"),
        (&[0x99, 3, 12], "MOVE 3 -12"),
        (&[0x41, 0, 1], "LINE 0 1 BITS 64"),
        (&[0x12, 1, 2, 10, 20], "BLOCK 10 20 3 2"),
        (&[0x02, 1, 2], "FILL 1 2"),
        (&[0x32, 1, 2, 0xF3], "SHADE 1 2 3 15 INVERSE"),
        (&[0x23, 9], "GOSUB 9 SCALE 4"),
        (&[0x4C, 65, 30, 2], "TEXT 30 2 65 CHARSET 2 OVER"),
        (&[0x4D], "PAPER 9"),
        (&[0x8D], "BRIGHT 1"),
        (&[0x16], "INK 2"),
        (&[0xC6], "FLASH 8"),
        (&[0x07], "END"),
    ];
    for &(bytes, expected) in cases {
        let (command, length) = DrawCommand::parse(bytes).unwrap();
        assert_eq!((command.to_string().as_str(), length), (expected, bytes.len()));
    }
}

#[test]
fn commands_set_the_pixels_that_their_rules_give() {
    let half = Gosub { location: 1, scale: 4 };
    let cases: &[(&str, &[DrawAction], u32)] = &[
        ("a line leaves out its start", &[line(10, 3)], 10),
        ("a move draws nothing", &[Line { dx: 9, dy: 9, pen: LIFTED }], 0),
        ("OVER toggles", &[plot(1, 1), Plot { x: 1, y: 1, pen: Pen { over: true, ..PLAIN } }], 0),
        ("a scale ends with its GOSUB", &[half, line(10, 0)], 10 + 10),
        ("a fill covers an empty screen", &[Fill { dx: -9, dy: -9 }], 256 * 176),
        ("a fill on a set pixel does nothing", &[plot(9, 9), Fill { dx: 0, dy: 0 }], 1),
        (
            "a fill never turns back under a ledge above its start",
            &[plot(99, 0), line(0, 9), Fill { dx: -9, dy: -5 }],
            256 * 176 - 156 * 10,
        ),
        ("text comes from the font", &[text(b'A', 0)], 16),
        ("a block graphic is made of quarters", &[text(128 + 7, 21)], 48),
    ];
    for &(why, actions, expected) in cases {
        let drawing = draw(&[actions, &[line(21, 0)]]);
        assert_eq!((pixels_set(&drawing), drawing.problem), (expected, None), "{why}");
    }
}

#[test]
fn colour_8_keeps_a_cells_field_and_9_contrasts_except_in_areas() {
    let block = Block { height: 0, width: 0, column: 0, row: 0 };
    let cases: &[(&str, &[DrawAction], u8)] = &[
        ("plain", &[Ink(2), Paper(5), Bright(1), Flash(1), plot(0, 175)], 0o352),
        ("transparent", &[Ink(8), Paper(5), plot(0, 175)], 0o057),
        ("black ink on light paper", &[Ink(9), Paper(5), plot(0, 175)], 0o050),
        ("white paper behind dark ink", &[Ink(1), Paper(9), text(32, 0)], 0o071),
        ("a block ignores contrast", &[Ink(9), Paper(5), block], 0o057),
        ("so does a fill", &[Ink(9), Paper(5), Fill { dx: 1, dy: 0 }], 0o057),
    ];
    for &(why, actions, expected) in cases {
        assert_eq!(draw(&[actions]).screen[6144], expected, "{why}");
    }
}

#[test]
fn a_problem_stops_the_picture_and_keeps_what_was_drawn() {
    use PictureProblem::*;
    let cases: &[(DrawAction, PictureProblem, u32)] = &[
        (line(-9, 0), OffScreen, 1 + 5),
        (plot(0, 176), OffScreen, 1),
        (Fill { dx: 0, dy: -200 }, OffScreen, 1),
        (text(b'A', 22), OffScreen, 1),
        (text(13, 0), NotACharacter { character: 13, font: 0 }, 1),
        (Bright(2), InvalidColour { value: 2 }, 1),
        (Gosub { location: 9, scale: 0 }, NoSuchLocation { location: 9 }, 1),
        (Gosub { location: 1, scale: 0 }, TooDeep, 1 + 10),
    ];
    for &(action, problem, pixels) in cases {
        let recursive = [line(1, 0), Gosub { location: 1, scale: 0 }];
        let drawing = draw(&[&[plot(5, 5), action, plot(99, 99)], &recursive]);
        assert_eq!((drawing.problem, pixels_set(&drawing)), (Some(problem), pixels), "{action}");
    }
}

#[test]
fn gosubs_that_fan_out_are_cut_short() {
    let blank_shade = Shade { dx: 1, dy: 1, pattern: 0, inverse: false };
    let huge_block = Block { height: 255, width: 255, column: 255, row: 0 };
    for leaf in [End, blank_shade, huge_block] {
        let calls: Vec<_> = (1..=10).map(|location| [Gosub { location, scale: 0 }; 100]).collect();
        let leaf = [leaf];
        let pictures: Vec<_> = calls.iter().map(|level| &level[..]).chain([&leaf[..]]).collect();
        assert_eq!(draw(&pictures).problem, Some(PictureProblem::TooLong), "{}", leaf[0]);
    }
}
