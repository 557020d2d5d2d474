use pawprint_loader::{Options, boot};
use pawprint_media::Model::{Spectrum48, Spectrum128};
use pawprint_media::{HeaderKind, Tape, block};

use crate::build::*;

const LOOP: [u8; 2] = [0x18, 0xFE];

#[test]
fn basic_runs_on_both_models_with_or_without_a_start_line() {
    for model in [Spectrum48, Spectrum128] {
        for start_line in [10, 0x8000] {
            let tape = file(HeaderKind::Program, "hi", start_line, &line("PRINT \"hello\""));
            let mut loaded = load(&[tape], &options(|o| o.model = Some(model))).unwrap();
            assert_eq!(loaded.machine.model(), model);
            assert!(!play(&mut loaded.machine, "", 0).contains("hello"), "printed too soon");
            assert!(play(&mut loaded.machine, "", 25).contains("hello"), "{model} {start_line}");
        }
    }
}

#[test]
fn code_that_covers_the_system_variables_starts_itself() {
    // What SAVE "x" CODE 23552,n writes from inside a running program.
    let running = basic("maker", "PAUSE 0 : PRINT \"resumed\" : GOTO 10");
    let mut maker = load(&[running], &Options::default()).unwrap().machine;
    play(&mut maker, "", 10);
    let image: Vec<u8> = (23552..24000).map(|address| maker.peek(address)).collect();

    let mut loaded = load(&[code(23552, &image)], &Options::default()).unwrap();
    assert!(play(&mut loaded.machine, "", 25).contains("resumed"));
}

#[test]
fn machine_code_is_stopped_at_its_first_instruction() {
    for real_tape in [false, true] {
        let program = machine_code(&[0x00, 0x18, 0xFE]);
        let loaded = load(&[program], &options(|o| o.real_tape = real_tape)).unwrap();
        assert_eq!(loaded.machine.cpu().pc, 32768);
        assert_eq!(loaded.machine.frames() > 700, real_tape, "four pilot tones take 14 seconds");
    }
}

#[test]
fn the_model_follows_what_the_program_does() {
    #[rustfmt::skip]
    let fills_bank_1 = [
        0xF3, 0x01, 0xFD, 0x7F, 0x3E, 0x11, 0xED, 0x79, // DI; page in bank 1
        0x21, 0, 0, 0x11, 0, 0xC0, 0x01, 0, 1, 0xED, 0xB0, 0x18, 0xFE, // copy to it; loop
    ];
    // ROM byte 75 is 191 only on a 48K.
    let resets_if = |test| basic("x", &format!("IF PEEK 75 {test} 191 THEN RANDOMIZE USR 0"));
    let cases = [
        ("nothing special", machine_code(&LOOP), Spectrum48),
        ("it pages", machine_code(&fills_bank_1), Spectrum128),
        ("it resets a 48K", resets_if("="), Spectrum128),
        ("it resets a 128K", resets_if("<"), Spectrum48),
    ];
    for (why, tape, model) in cases {
        assert_eq!(load(&[tape], &Options::default()).unwrap().machine.model(), model, "{why}");
    }
}

#[test]
fn the_first_program_that_runs_is_taken_unless_a_part_is_named() {
    let junk = || vec![block(0xFF, &[7; 544])];
    let chain = || basic("intro", "LOAD \"\"");
    let cases = [
        ("the first", vec![game("one"), game("two")], None, "one-runs"),
        ("by number", vec![game("one"), game("two")], Some(2), "two-runs"),
        ("data around it", vec![junk(), code(40000, &[1]), game("one"), junk()], None, "one-runs"),
        ("after a crash", vec![basic("bad", "RANDOMIZE USR 0"), game("two")], None, "two-runs"),
        ("after a notice", vec![basic("note", "PRINT \"hi\""), game("two")], None, "two-runs"),
        ("a chain is one part", vec![chain(), game("one"), game("two")], Some(2), "two-runs"),
    ];
    for (why, files, part, expected) in cases {
        let mut loaded = load(&files, &options(|o| o.part = part)).unwrap();
        assert!(play(&mut loaded.machine, "", 25).contains(expected), "{why}");
    }
    let notes = load(&[game("one"), game("two")], &Options::default()).unwrap().notes;
    assert_eq!(notes, ["took 1 \"one\"; --part picks another: 2 \"two\""]);
}

#[test]
fn a_wait_between_blocks_is_left_to_the_user() {
    let title = basic("title", "PRINT \"press\" : PAUSE 0 : LOAD \"\"");
    let mut machine = load(&[title, game("main")], &Options::default()).unwrap().machine;
    assert!(play(&mut machine, "", 500).contains("press"));
    assert!(play(&mut machine, "x", 100).contains("main-runs"));
}

#[test]
fn a_load_can_be_watched_from_its_beginning() {
    let tap = Tape::from_blocks(game("slow")).to_tap();
    let real = options(|o| o.real_tape = true);
    let mut machine = pawprint_loader::begin(&tap, &real).unwrap().machine;
    assert!(!play(&mut machine, "", 200).contains("slow"));
    assert!(play(&mut machine, "", 400).contains("slow-runs"));
}

#[test]
fn a_tape_that_gives_no_program_says_why() {
    let mut damaged = machine_code(&LOOP);
    damaged[3][1] ^= 1;
    let cases = [
        (code(40000, &[0; 544]), None, "\"code\" (544 bytes), but no program"),
        (vec![block(0xFF, &[0; 544])], None, "a block of 544 bytes"),
        (machine_code(&LOOP)[..2].to_vec(), None, "the tape ends"),
        (damaged, None, "tape loading error"),
        (basic("bad", "RANDOMIZE USR 0"), None, "resets"),
        (game("one"), Some(2), "no part 2 on this tape, which holds 1 \"one\""),
    ];
    for (tape, part, cause) in cases {
        let message = load(&[tape], &options(|o| o.part = part)).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_mistake_in_basic_is_shown_and_noted() {
    let mut loaded = load(&[basic("oops", "RETURN")], &Options::default()).unwrap();
    assert!(loaded.notes[0].contains("error report"));
    assert!(play(&mut loaded.machine, "", 25).contains("RETURN without GOSUB"));
}

#[test]
fn booting_ends_where_a_key_is_wanted() {
    for (model, text) in [(Spectrum48, "1982 Sinclair"), (Spectrum128, "Tape Loader")] {
        assert!(play(&mut boot(model, &Options::default()), "", 0).contains(text), "{model}");
    }
}
