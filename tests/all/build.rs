//! `pawprint build`, and playing what has no interpreter of its own.

use pawprint_media::{Snapshot, SnapshotFormat, Tape};

use crate::sandbox::Sandbox;

const GAME: &str = r#"
    #include <english>
    #include "room.paw"
    VOCABULARY { VERB: "CALL"; }
    OBJECT lamp { "A lamp."; }
    RESPONSE { CALL _: EXTERN 1 NEWLINE PRINT 100 DONE; }
"#;

fn project(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("room.paw", r#"LOCATION cell { "A bare cell."; }"#);
    sandbox.write("game.paw", format!("{GAME}{more}"));
    sandbox
}

fn build(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let output = sandbox.pawprint(&[&["build", "game.paw"], arguments].concat());
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    output.stdout
}

fn screen(sandbox: &Sandbox, file: &str, keys: &str) -> String {
    sandbox.run(&sandbox.path(file), 300, keys, &[]).stdout
}

#[test]
fn source_plays_as_it_is_and_in_every_format() {
    let sandbox = project(r#"SCREEN "title.scr";"#);
    sandbox.write("title.scr", [0x38; 6912]);
    assert!(screen(&sandbox, "game.paw", "").contains("A bare cell."));
    for file in ["a.tap", "a.tzx", "a.z80", "a.SNA", "a.szx"] {
        let report = build(&sandbox, &["-o", file]);
        assert!(report.contains("page 0:") && report.contains("EXTVEC at 34768"), "{report}");
        assert!(screen(&sandbox, file, "").contains("A bare cell."), "{file}");
    }
    assert!(sandbox.read("a.tzx").starts_with(b"ZXTape!"));
    assert_eq!(Tape::read(&sandbox.read("a.tzx")).unwrap().to_tap(), sandbox.read("a.tap"));
}

#[test]
fn a_database_alone_on_a_tape_plays() {
    let sandbox = project("");
    build(&sandbox, &[]);
    let tape = Tape::read(&sandbox.read("game.tap")).unwrap();
    let database = Tape::from_blocks(tape.data_blocks().skip(4).map(<[u8]>::to_vec));
    sandbox.write("bare.tap", database.to_tap());
    assert!(screen(&sandbox, "bare.tap", "").contains("A bare cell."));
}

#[test]
fn extern_calls_the_author_s_basic_or_code_on_either_interpreter() {
    let lender = pawprint_corpus::locate().map(|corpus| corpus.game("hibernated1").original);
    let borrowed = lender.as_ref().map(|game| vec!["--interpreter", game.to_str().unwrap()]);
    // The code is LD (IX+100),42 and RET.
    for more in [r#"BASIC "extern.bas";"#, r#"CODE "extern.bin";"#] {
        let sandbox = project(more);
        sandbox.write("extern.bas", "101 poke 34224+100,6*7: stop\r\n");
        sandbox.write("extern.bin", [0xDD, 0x36, 100, 42, 0xC9]);
        for arguments in borrowed.iter().chain([&Vec::new()]) {
            build(&sandbox, arguments);
            let shown = screen(&sandbox, "game.tap", "call\\n");
            assert!(shown.contains("42"), "{more} {arguments:?}\n{shown}");
        }
    }
}

#[test]
fn a_snapshot_of_the_editor_plays_as_text() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let editor = corpus.game("pawguide").original;
    let output = Sandbox::new().pawprint(&["play", "--text", editor.to_str().unwrap()]);
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    assert!(output.stderr.contains("free runtime") && output.stdout.len() > 50, "{output:?}");
}

#[test]
fn what_cannot_be_built_is_refused_and_nothing_is_written() {
    let cases: [(&str, &[&str], &str); 6] = [
        ("PROCESS 1 { _ _: GOTO cel; }", &[], "game.paw:7"),
        ("PAGE 1 LOCATION cell;", &["--model", "48"], "a 48K has only page 0"),
        ("", &["-o", "game.wav"], "must end in .tap"),
        ("", &["--usr0"], "a tape cannot ask for USR 0 mode"),
        ("", &["--interpreter", "basic.tap"], "interpreter is not in this game"),
        ("", &["--interpreter", "basic.tap", "-o", "basic.tap"], "would overwrite"),
    ];
    for (more, arguments, expected) in cases {
        let sandbox = project(more);
        sandbox.basic("basic.tap");
        let output = sandbox.pawprint(&[&["build", "game.paw"], arguments].concat());
        assert_eq!(output.status, Some(2), "{expected}");
        assert!(output.stderr.contains(expected), "{}", output.stderr);
        assert!(!sandbox.path("game.tap").exists());
    }
}

#[test]
fn every_real_game_can_lend_its_interpreter_to_a_128k_game() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    // Page 1 has no messages.
    let sandbox = project(
        r#"LOCATION yard { "Yard."; }  MESSAGES { near: "Near."; far: "Far."; }
        PAGE 1 LOCATION yard MESSAGE far;  PAGE 3 LOCATION 2 MESSAGE far;
        PROCESS 1 { _ _: MESSAGE far; }"#,
    );
    for game in corpus.paw_games() {
        build(&sandbox, &["--interpreter", game.prompt.to_str().unwrap()]);
        let played = sandbox.pawprint(&["play", "--text", "game.tap"]);
        let opening = played.stdout.replace(char::is_whitespace, "");
        assert!(opening.starts_with("Abarecell.Far."), "{}: {opening:.80}", game.name);
    }
    let lender = corpus.game("raven").prompt;
    let arguments = ["build", "game.paw", "--interpreter", lender.to_str().unwrap()];
    let refused = project("PAGE 1 LOCATION cell;").pawprint(&arguments);
    assert!(refused.stderr.contains("needs one on each earlier page"), "{refused:?}");
}

#[test]
fn the_editor_s_tapes_are_known_and_play_and_lend_their_interpreters() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = project(r#"LOCATION yard { "Yard."; }  PAGE 1 LOCATION yard;"#);
    let editors = [
        ("editor-a04c.tzx", "PAW A04", "small raft"),
        ("editor-a17.tzx", "PAW A17", "small raft"),
        ("editor-b01c.tap", "PAW B01", "diminuta balsa"),
    ];
    for (name, version, opening) in editors {
        let editor = corpus.path(&format!("games/gilsoft/{name}"));
        let editor = editor.to_str().unwrap();
        let says = |arguments: &[&str], expected: &str| {
            let output = sandbox.pawprint(arguments);
            assert!(output.stdout.contains(expected), "{name} {arguments:?}: {output:?}");
        };
        says(&["inspect", editor], version);
        says(&["play", "--text", editor], opening);
        sandbox.pawprint(&["run", editor, "--frames=99", "--save=48.z80"]);
        says(&["inspect", "48.z80"], version);
        sandbox.pawprint(&["run", editor, "--frames=99", "--model=128", "--save=128.z80"]);
        says(&["inspect", "128.z80"], version);
        for lender in [editor, "48.z80", "128.z80"] {
            build(&sandbox, &["--interpreter", lender]);
            says(&["inspect", "game.tap"], version);
            says(&["play", "--text", "game.tap"], "A bare cell.");
        }
    }
}

#[test]
fn a_tape_that_does_not_start_is_not_written() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut lender = Snapshot::read(&std::fs::read(corpus.game("raven").prompt).unwrap()).unwrap();
    // The jump at EXTVEC + 9, which loads the database, becomes a reset.
    lender.banks[2][0x0789] = 0xC7;
    let sandbox = project("");
    sandbox.write("broken.z80", lender.write(SnapshotFormat::Z80).unwrap());
    let output = sandbox.pawprint(&["build", "game.paw", "--interpreter", "broken.z80"]);
    assert_eq!(output.status, Some(2), "{output:?}");
    assert!(output.stderr.contains("game.tap is not written"), "{}", output.stderr);
    assert!(!sandbox.path("game.tap").exists());
}
