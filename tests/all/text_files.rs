//! Every kind of text file, as users' editors save it.

use std::io::{Cursor, Write};

use crate::sandbox::{Output, Sandbox};

const SOURCE: &str = r#"#include <english>
VOCABULARY { VERB: "RING"; }
LOCATION hall 0 { "A £5 hall."; }
#ifdef LOUD
RESPONSE { RING _: MESSAGE "DONG!" DONE; }
#else
RESPONSE { RING _: MESSAGE "Ding." DONE; }
#endif
"#;
const LISTING: &str = "# €\n10 PRINT \"£5\"\n20 GO TO 20\n";

/// The same text in each of the ways that need no option.
fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let dos = text.replace('\n', "\r\n");
    let wide = |end: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}{dos}{end}").encode_utf16().flat_map(order).collect()
    };
    vec![
        ("UTF-8 with a mark", format!("\u{FEFF}{dos}").into()),
        ("Ctrl-Z on a line of its own", format!("{dos}\x1A").into()),
        ("Ctrl-Z after the last word", format!("{}\x1A", dos.trim_end()).into()),
        ("UTF-16LE", wide("", u16::to_le_bytes)),
        ("UTF-16BE", wide("", u16::to_be_bytes)),
        ("UTF-16BE with Ctrl-Z", wide("\x1A", u16::to_be_bytes)),
        ("UTF-16LE with one byte of Ctrl-Z", [wide("", u16::to_le_bytes), vec![0x1A]].concat()),
    ]
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|it| u8::try_from(it).unwrap()).collect()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn succeeds(output: Output, why: &str) -> String {
    assert_eq!(output.status, Some(0), "{why}: {output:?}");
    output.stdout
}

#[track_caller]
fn is_refused(output: Output, message: &str) {
    assert_eq!(output.status, Some(2), "{output:?}");
    assert!([&output.stdout, &output.stderr].iter().any(|it| it.contains(message)), "{output:?}");
}

#[test]
fn source_and_listings_give_the_same_tape_however_saved_and_zipped() {
    let sandbox = Sandbox::new();
    let tape = |file: &str, bytes: &[u8], why: &str| {
        sandbox.write(file, bytes);
        succeeds(sandbox.pawprint(&["build", file, "-o", "out.tap"]), why);
        sandbox.read("out.tap")
    };
    for (name, text) in [("game.paw", SOURCE), ("game.bas", LISTING)] {
        let expected = tape(name, text.as_bytes(), name);
        for (why, bytes) in savings(text) {
            assert!(tape(name, &bytes, why) == expected, "{name}: {why}");
            let zipped = zip(&[("readme.txt", b"Have fun."), (name, &bytes)]);
            assert!(tape("game.zip", &zipped, why) == expected, "zipped {name}: {why}");
        }
    }
}

#[test]
fn big_endian_text_is_known_by_its_content() {
    let sandbox = Sandbox::new();
    for text in [SOURCE, LISTING] {
        let (_, bytes) = savings(text).into_iter().find(|it| it.0 == "UTF-16BE").unwrap();
        let screen = sandbox.run(&sandbox.write("game", bytes), 50, "", &[]).stdout;
        assert!(screen.contains("£5"), "{screen}");
    }
}

#[test]
fn source_in_a_zip_includes_from_the_zip() {
    let sandbox = Sandbox::new();
    let main = &b"#include \"../Parts/World.paw\"\n"[..];
    let world = ("parts/world.paw", SOURCE.as_bytes());
    let play = |more: &[&str]| sandbox.pipe(&[&["play", "g.zip", "--text"], more].concat(), "ring");
    sandbox.write("g.zip", zip(&[world, ("src/main.paw", main), ("title.scr", &[0; 6912])]));
    assert!(succeeds(play(&[]), "one main file").contains("Ding."));

    sandbox.write("g.zip", zip(&[world, ("src/a.paw", main), ("b.paw", main)]));
    is_refused(play(&[]), "choose one with --entry: \"b.paw\", \"src/a.paw\"");
    is_refused(play(&["--entry", "b.paw"]), "the zip has no such file");
    assert!(succeeds(play(&["--entry", "a.paw"]), "--entry").contains("Ding."));
    succeeds(sandbox.pawprint(&["build", "g.zip", "--entry", "a.paw"]), "build --entry");
    sandbox.write("a.test", "** game: g.zip\n* ring\n> ring\n");
    is_refused(sandbox.pawprint(&["test"]), "choose one with \"** entry:\"");
}

#[test]
fn tests_and_their_lists_pass_however_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", SOURCE);
    let test = "** game: game.paw\n* ring\n£5\n>{commands list.txt}\nDing.\n";
    for ((why, test), (_, list)) in savings(test).into_iter().zip(savings("wait\nring\n")) {
        sandbox.write("a.test", test);
        sandbox.write("list.txt", list);
        succeeds(sandbox.pawprint(&["test"]), why);
    }
    sandbox.write("a.test", latin1(test));
    is_refused(sandbox.pawprint(&["test"]), "a.test is not UTF-8 (see line 3)");
}

#[test]
fn piped_commands_and_debugger_scripts_run_however_saved() {
    let sandbox = Sandbox::new();
    sandbox.build("game.z80", SOURCE, &[]);
    let cases: [(&[&str], &str); 2] =
        [(&["play", "game.z80", "--text"], "x\nring\n"), (&["debug", "game.z80"], "> x\n> ring\n")];
    for (command, script) in cases {
        let expected = succeeds(sandbox.pipe(command, script), script);
        assert!(expected.contains("Ding."), "{expected}");
        for (why, bytes) in savings(script) {
            assert_eq!(succeeds(sandbox.pipe(command, bytes), why), expected, "{why}");
        }
        let output = sandbox.pipe(command, latin1(&script.replace('x', "é")));
        assert!(output.stdout.contains("Ding."), "{output:?}");
        is_refused(output, "not UTF-8");
    }
}

#[test]
fn every_command_takes_an_encoding_and_switches() {
    let sandbox = Sandbox::new();
    sandbox.write("g.paw", latin1(&format!("{SOURCE}#ifndef LOUD\nmistake\n#endif\n")));
    sandbox.write("a.test", "** game: g.paw\n* ring\n£5\n> ring\nDONG!\n");
    let commands: [&[&str]; 10] = [
        &["build", "g.paw"],
        &["play", "g.paw", "--text"],
        &["run", "g.paw", "--frames", "1"],
        &["debug", "g.paw"],
        &["inspect", "g.paw"],
        &["map", "g.paw", "-o", "g.svg"],
        &["lint", "g.paw"],
        &["diff", "g.paw", "g.paw"],
        &["explore", "g.paw", "--turns", "50", "-j", "1"],
        &["test"],
    ];
    for command in commands {
        let with = |more: &[&str]| sandbox.pipe(&[command, more].concat(), "");
        is_refused(with(&["-D", "LOUD"]), "encoding");
        is_refused(with(&["--encoding", "windows-1252"]), "mistake");
        let output = with(&["--encoding", "windows-1252", "-D", "loud"]);
        // So small a game has things for lint to find.
        let has_findings = command[0] == "lint" && output.status == Some(1);
        assert!(output.status == Some(0) || has_findings, "{command:?}: {output:?}");
    }
    is_refused(sandbox.pawprint(&["build", "g.paw", "-D", "LOUD=1"]), "cannot define `LOUD=1`");
}

#[test]
fn each_test_file_builds_the_source_in_its_own_way() {
    let sandbox = Sandbox::new();
    sandbox.write("g.paw", latin1(SOURCE));
    let start = "** game: g.paw\n** encoding: latin1\n";
    sandbox.write("loud.test", format!("{start}** Define: other, loud\n* a\n> ring\nDONG!\n"));
    sandbox.write("soft.test", format!("{start}* a\n£5\n> ring\nDing.\n"));
    succeeds(sandbox.pawprint(&["test"]), "two builds in one run");
}

#[test]
fn recorded_and_explored_tests_keep_the_encoding_and_switches() {
    let sandbox = Sandbox::new();
    sandbox.write("g.paw", latin1(SOURCE));
    let options = ["g.paw", "--encoding", "latin1", "-D", "LOUD", "-D", "OTHER"];
    let record = [&["play", "--text", "--record", "a.test"], &options[..]].concat();
    succeeds(sandbox.pipe(&record, "ring\n"), "--record");
    let explore = ["explore", "g.paw", "--from", "a.test", "--turns", "50", "--out", "out"];
    succeeds(sandbox.pawprint(&explore), "explore");
    let explored = std::fs::read_dir(sandbox.path("out")).unwrap().map(|it| it.unwrap().path());
    let explored = explored.filter(|it| it.extension().is_some_and(|it| it == "test"));
    let files: Vec<_> = explored.chain([sandbox.path("a.test")]).collect();
    assert!(files.len() > 1);
    for file in files {
        let text = std::fs::read_to_string(file).unwrap();
        assert!(text.contains("** encoding: latin1\n** define: LOUD OTHER\n"), "{text}");
    }
    succeeds(sandbox.pawprint(&["test"]), "what was written");
}

#[test]
fn a_word_processors_characters_are_plain_unless_mapped() {
    let sandbox = Sandbox::new();
    let tape = |mapping: &str, text: &str| {
        sandbox.build("g.tap", &format!("{mapping}\n{}", SOURCE.replace("Ding.", text)), &[]);
        sandbox.read("g.tap")
    };
    let cases = [
        ("", "“It’s ‘odd’” – 1—2…\u{A0}a\tb", r#"\"It's 'odd'\" - 1--2... a b"#),
        ("", "one \\ \t\n  two", "one two"),
        (r#"SUBCHAR "…" "{144}";"#, "so…", "so{144}"),
        (r#"SUBCHAR "'" "{145}";"#, "it’s", "it{145}s"),
    ];
    for (mapping, typed, plain) in cases {
        assert!(tape(mapping, typed) == tape(mapping, plain), "{typed}");
    }
}

#[test]
fn what_cannot_be_seen_in_a_string_is_named() {
    let sandbox = Sandbox::new();
    let build = |text: &str| {
        sandbox.write("g.paw", format!("SUBCHAR \"é\" \"e\";\n{}", SOURCE.replace("Ding.", text)));
        sandbox.pawprint(&["build", "g.paw"])
    };
    is_refused(build("cafe\u{301}"), "this accent is stored apart from its letter");
    let output = build("Ding.\0");
    assert!(output.stderr.contains("delete it, or write {0}"), "{output:?}");
    succeeds(output, "it may be meant");
}
