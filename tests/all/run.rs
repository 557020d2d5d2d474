//! `pawprint run`, and what every command does with bad input.

use std::process::Stdio;

use pawprint_media::{Model, Snapshot, Tape, block};

use crate::sandbox::Sandbox;

#[test]
fn keys_typed_straight_after_loading_all_arrive() {
    let sandbox = Sandbox::new();
    // P is PRINT on a 48K.
    let output = sandbox.run(&sandbox.basic("a.tap"), 300, r#"p"Hello, all"\n"#, &[]);
    assert!(output.stdout.lines().any(|line| line == "Hello, all"), "{output:?}");
    assert_eq!((output.stdout.lines().count(), &*output.stderr), (24, ""));
}

#[test]
fn keys_that_there_was_no_time_for_are_reported() {
    let sandbox = Sandbox::new();
    let output = sandbox.run(&sandbox.basic("a.tap"), 5, "p12345678", &[]);
    assert!(output.stderr.contains("give more --frames"), "{output:?}");
}

#[test]
fn two_runs_write_the_same_bytes() {
    let outputs = [
        ("--screenshot", "a.PNG"),
        ("--wav", "a.wav"),
        ("--save", "a.z80"),
        ("--save", "a.sna"),
        ("--save", "a.szx"),
        ("--save", "a.scr"),
        ("--save", "a.tap"),
    ];
    let arguments: Vec<&str> = outputs.iter().flat_map(|&(option, name)| [option, name]).collect();
    let [first, second] = [Sandbox::new(), Sandbox::new()];
    for sandbox in [&first, &second] {
        sandbox.run(&sandbox.basic("in.tap"), 300, r#"s"x"\ny"#, &arguments);
    }
    for (_, name) in outputs {
        assert!(first.read(name) == second.read(name), "{name}");
    }
    assert!(first.read("a.PNG").starts_with(b"\x89PNG"));
    assert_eq!(first.read("a.wav").len() / (2 * 44_100), 5, "300 frames are just under 6 seconds");
    assert_eq!(Tape::read(&first.read("a.tap")).unwrap().data_blocks().count(), 2);
    for name in ["a.z80", "a.sna", "a.szx"] {
        let snapshot = Snapshot::read(&first.read(name)).unwrap();
        assert!(snapshot.banks[5].starts_with(&first.read("a.scr")), "{name}");
    }
}

#[test]
fn usr0_mode_leaves_paging_to_the_program() {
    let sandbox = Sandbox::new();
    let listing = "10 CLEAR 32767: OUT 32765,17: POKE 49152,11: OUT 32765,19: POKE 49152,33\n\
                   20 OUT 32765,17: PRINT \"BANK1=\";PEEK 49152: INPUT a$\n";
    let file = sandbox.write("a.bas", listing);
    assert!(sandbox.run(&file, 50, "", &["--usr0"]).stdout.contains("BANK1=11"));
    assert!(sandbox.run(&file, 50, "", &[]).stdout.contains("BANK1=33"));
    assert_eq!(sandbox.pawprint(&["build", "a.bas", "--usr0", "-o", "a.szx"]).status, Some(0));
    assert!(sandbox.run(&sandbox.path("a.szx"), 50, "", &[]).stdout.contains("BANK1=11"));
    sandbox.write("a.test", "** game: a.bas\n** usr0: yes\n* paged\nBANK1=11\n");
    assert_eq!(sandbox.pawprint(&["test", "a.test"]).status, Some(0));
    let refused = sandbox.pawprint(&["run", "a.bas", "--frames", "0", "--usr0", "--model", "48"]);
    assert!(refused.stderr.contains("--usr0 is a mode of the 128K"), "{refused:?}");
}

#[test]
fn the_model_and_the_rom_can_be_chosen() {
    let sandbox = Sandbox::new();
    let tape = sandbox.basic("a.tap");
    sandbox.run(&tape, 0, "", &["--model", "128K", "--save", "a.szx"]);
    assert_eq!(Snapshot::read(&sandbox.read("a.szx")).unwrap().model, Model::Spectrum128);

    // The first letter of the first report, "OK".
    let mut rom = *pawprint_machine::Roms::default().basic(Model::Spectrum48);
    rom[0x1392] = b'A';
    sandbox.write("other.rom", rom);
    assert!(sandbox.run(&tape, 50, "", &["--rom", "other.rom"]).stdout.contains("0 AK"));
}

#[test]
fn bad_input_gives_the_file_the_cause_and_status_2() {
    let sandbox = Sandbox::new();
    let good = std::fs::read(sandbox.basic("good.tap")).unwrap();
    sandbox.write("cut.tap", &good[..good.len() - 3]);
    sandbox.write("empty.z80", []);
    sandbox.write("position.tap", Tape::from_blocks([block(0xFF, &[0; 544])]).to_tap());
    sandbox.write("loop.tzx", b"ZXTape!\x1A\x01\x14\x12\x78\x08\x10\x00\x23\xFF\xFF");
    sandbox.write("picture.scr", [0x38; 6912]);
    std::fs::File::create(sandbox.path("huge.tap")).unwrap().set_len(65 << 20).unwrap();
    let cases = [
        ("missing.tap", "missing.tap", "cannot read"),
        ("cut.tap", "cut.tap", "truncated"),
        ("empty.z80", "empty.z80", "empty"),
        ("huge.tap", "huge.tap", "64 MiB"),
        ("loop.tzx", "loop.tzx", "for ever"),
        ("position.tap", "position.tap", "--tape"),
        ("good.tap --part 2", "good.tap", "no part 2"),
        ("picture.scr --part 2", "picture.scr", "not a tape"),
        ("good.tap --tape picture.scr", "picture.scr", "not a tape"),
        ("good.tap --rom cut.tap", "cut.tap", "ROM"),
        ("good.tap --model 16", "16", "48 and 128"),
        ("good.tap --keys ñ", "--keys", "no key"),
        ("good.tap --save out.txt", "out.txt", ".z80"),
        ("good.tap --screenshot out.jpg", "out.jpg", ".png"),
        ("good.tap --wav nowhere/out.wav", "nowhere", "no folder"),
        ("good.tap --save out.tap", "out.tap", "did not SAVE"),
    ];
    for (arguments, subject, cause) in cases {
        let all: Vec<&str> = "run --frames 1".split(' ').chain(arguments.split(' ')).collect();
        let output = sandbox.pawprint(&all);
        assert_eq!((output.status, &*output.stdout), (Some(2), ""), "{arguments}");
        assert!(output.stderr.contains(subject) && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn play_need_not_be_named() {
    let sandbox = Sandbox::new();
    for arguments in
        [&["missing.tap"][..], &["play", "missing.tap"], &["--model", "48", "missing.tap"]]
    {
        let output = sandbox.pawprint(arguments);
        assert_eq!(output.status, Some(2));
        assert!(output.stderr.contains("cannot read missing.tap"), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.basic("a.tap");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command();
    command.args(["run", "a.tap", "--frames", "1", "--screen-text"]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
