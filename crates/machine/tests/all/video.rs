use pawprint_machine::{Machine, Signals, Video};
use pawprint_media::Model::{Spectrum48, Spectrum128};
use pawprint_media::{Image, SCREEN_SIZE};

use crate::program::{STAY, out, running, store, wait};

const BLACK: u8 = 0;
const BLUE: u8 = 1;
const RED: u8 = 2;
const GREEN: u8 = 4;

fn next_frame(machine: &mut Machine, video: &mut Video) -> bool {
    let mut signals = Signals::default();
    machine.record_frame(&mut signals);
    video.draw(machine, &signals)
}

fn first_frame(mut machine: Machine) -> Video {
    let mut video = Video::new();
    next_frame(&mut machine, &mut video);
    video
}

/// A pixel, counted from the top left of the picture.
fn pixel(video: &Video, x: i32, y: i32) -> u8 {
    video.pixels()[(y + 24) as usize * Video::WIDTH + (x + 32) as usize]
}

#[test]
fn a_reused_buffer_shows_the_same_picture_as_a_screen_file() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut machine = running(Spectrum48, 0, &STAY);
    let mut video = Video::new();
    for pokes in [20_000, 1, 300, 1, 0] {
        for _ in 0..pokes {
            machine.poke(0x4000 + random.u16(..SCREEN_SIZE as u16), random.u8(..));
        }
        assert_eq!(next_frame(&mut machine, &mut video), pokes != 0);
        let rows = video.pixels().chunks(Video::WIDTH).skip(24).take(192);
        let picture: Vec<u8> = rows.flat_map(|row| &row[32..288]).copied().collect();
        assert!(picture == Image::from_screen(machine.screen()).pixels, "after {pokes} pokes");
        assert!(!video.draw_still(&machine), "a still of the same screen");
    }
}

#[test]
fn a_write_shows_in_this_frame_only_if_it_beats_the_beam() {
    // The last T-state at which a write to the top line can start and still be fetched.
    let cases = [
        (Spectrum48, 0, 14334),
        (Spectrum48, 1, 14334),
        (Spectrum48, 2, 14342),
        (Spectrum48, 31, 14454),
        (Spectrum128, 0, 14360),
        (Spectrum128, 31, 14480),
    ];
    for (model, column, last_chance) in cases {
        for (t, expected) in [(last_chance, RED), (last_chance + 1, BLACK)] {
            let code = [store(0x4000 + column, 0xFF), STAY.into()].concat();
            let mut machine = running(model, t - 17, &code);
            machine.poke(0x5800 + column, RED);
            let (mut video, x) = (Video::new(), i32::from(column) * 8);
            next_frame(&mut machine, &mut video);
            assert_eq!(pixel(&video, x, 0), expected, "{model}, column {column}, T {t}");
            next_frame(&mut machine, &mut video);
            assert_eq!(pixel(&video, x, 0), RED, "the frame after");
        }
    }
}

#[test]
fn attributes_are_fetched_on_every_line() {
    // One write a line, each in the border before it.
    let line = |paper: u8| [store(0x5800, paper << 3), wait(204)].concat();
    let code = [(0..8).rev().flat_map(line).collect(), STAY.to_vec()].concat();
    let video = first_frame(running(Spectrum48, 14280, &code));
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(|y| pixel(&video, 0, y)), [7, 6, 5, 4, 3, 2, 1, 0]);
}

#[test]
fn the_border_changes_colour_at_the_beam() {
    let cases = [
        ("above the first pixel", Spectrum48, 14336 - 224, (0, -1)),
        ("3 T later is the same cell", Spectrum48, 14336 - 224 + 3, (0, -1)),
        ("4 T later is the next", Spectrum48, 14336 - 224 + 4, (8, -1)),
        ("beside the picture", Spectrum48, 14336 + 224 * 100 + 132, (264, 100)),
        ("in the retrace", Spectrum48, 14336 + 224 * 200 + 170, (-32, 201)),
        ("the 128K's lines are longer", Spectrum128, 14362 + 228 * 200 + 40, (80, 200)),
    ];
    for (why, model, t, (x, y)) in cases {
        let video = first_frame(running(model, t - 26, &[out(0xFE, RED), STAY.into()].concat()));
        let first_red = video.pixels().iter().position(|&colour| colour == RED).unwrap() as i32;
        assert_eq!((first_red % 320 - 32, first_red / 320 - 24), (x, y), "{why}");
        assert_eq!(pixel(&video, 287, 215), RED, "{why}");
        assert_eq!(pixel(&video, 255, 191), BLACK, "{why}: the picture is untouched");
    }
}

#[test]
fn a_stripe_is_gone_in_the_next_frame() {
    let code = [out(0xFE, RED), wait(2240), out(0xFE, BLACK), STAY.into()].concat();
    let (mut machine, mut video) = (running(Spectrum48, 10_000, &code), Video::new());
    video.draw_still(&machine);
    let frames = [(); 3].map(|()| (next_frame(&mut machine, &mut video), pixel(&video, 0, -15)));
    assert_eq!(frames, [(true, RED), (true, BLACK), (false, BLACK)]);
}

#[test]
fn the_shadow_screen_shows_between_two_flips() {
    // Bank 7 is shown from line 50 to line 100, and gets a write after the beam has left line 60.
    let code = [
        out(0x7FFD, 0x0F),
        wait(228 * 20),
        store(0xC000 + 6144 + 7 * 32, GREEN << 3),
        wait(228 * 30 - 48),
        out(0x7FFD, 0x07),
        STAY.into(),
    ];
    let mut machine = running(Spectrum128, 14362 + 228 * 50 - 80, &code.concat());
    machine.banks_mut()[5][6144..SCREEN_SIZE].fill(BLUE << 3);
    machine.banks_mut()[7][6144..SCREEN_SIZE].fill(RED << 3);
    let video = first_frame(machine);
    for y in 0..192 {
        let expected = if (50..100).contains(&y) { RED } else { BLUE };
        assert_eq!([pixel(&video, 0, y), pixel(&video, 255, y)], [expected; 2], "line {y}");
    }
}

#[test]
fn flash_swaps_ink_and_paper_every_16_frames() {
    let (mut machine, mut video) = (running(Spectrum48, 0, &STAY), Video::new());
    machine.poke(0x5800, 0xC0 | BLUE << 3 | RED);
    video.draw_still(&machine);
    let mut changes = Vec::new();
    for frame in 1..=50 {
        if next_frame(&mut machine, &mut video) {
            changes.push((frame, pixel(&video, 0, 0)));
        }
    }
    assert_eq!(changes, [(16, 8 | RED), (32, 8 | BLUE), (48, 8 | RED)]);
}

#[test]
fn recording_changes_no_state() {
    for model in [Spectrum48, Spectrum128] {
        let (mut plain, mut recorded) = (Machine::new(model), Machine::new(model));
        let mut signals = Signals::default();
        for frame in 0..120 {
            plain.run_frame();
            recorded.record_frame(&mut signals);
            assert!(plain == recorded, "{model}, frame {frame}");
        }
    }
}
