//! `play --text` with its commands piped in.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::fixtures::{HAS_TORCH, PART_TWO, castle};
use crate::sandbox::{Output, Sandbox};

const TAKE_TORCH: &str = "u\nget torch\n";

fn play(sandbox: &Sandbox, game: &Path, commands: impl AsRef<[u8]>, more: &[&str]) -> Output {
    sandbox.pipe(&[&["--text", game.to_str().unwrap()], more].concat(), commands)
}

/// What followed the last command.
fn last_turn(output: &Output) -> &str {
    output.stdout.rsplit("\n> ").next().unwrap()
}

#[test]
fn the_demos_walkthrough_reaches_its_ending_the_same_way_every_time() {
    let test = include_str!("../../assets/demo/tests/walkthrough.test");
    let (win, stages) = test.split_once("* _village").unwrap();
    let lines = stages.lines().chain(win.lines()).filter(|line| line.starts_with("> "));
    let commands = lines.collect::<Vec<_>>().join("\n");
    check_walkthrough(Path::new("demo"), commands.as_bytes(), "I never saw her shine so");
}

#[test]
fn published_walkthroughs_reach_their_endings_the_same_way_every_time() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let endings = [
        ("pawguide", "You have finished the adventure!"),
        ("supervivencia", "has completado la aventura"),
    ];
    for (name, ending) in endings {
        let commands = corpus.read(&format!("games/walkthroughs/{name}.txt"));
        check_walkthrough(&corpus.game(name).prompt, &commands, ending);
    }
}

fn check_walkthrough(game: &Path, commands: &[u8], ending: &str) {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| play(&sandbox, game, commands, &[]));
    assert_eq!((first.status, first.stderr.as_str()), (Some(0), ""), "{game:?}");
    assert!(last_turn(&first).contains(ending), "{}", last_turn(&first));
    assert!(!first.stdout.contains(|it: char| it.is_control() && it != '\n'), "{game:?}");
    assert_eq!(first.stdout, second.stdout, "{game:?}");
    assert!(!sandbox.path("data").exists(), "a script leaves nothing behind");
}

#[test]
fn commands_give_the_same_transcript_however_they_were_saved() {
    let game = castle();
    let sandbox = Sandbox::new();
    let clean = play(&sandbox, game, "u\nget torch\ni\n", &[]).stdout;
    assert!(clean.contains(&format!("\n> i\n{HAS_TORCH}")), "{clean}");
    let cases = [
        ("Notepad", "\u{FEFF}u\r\nget torch\r\ni\r\n"),
        ("a walkthrough with comments", "# Upstairs\n> u\n>get torch\n>\ni\n"),
        ("old Macs", "u\rget torch\ri\r"),
        ("blank lines and spaces", "\n  u \n\n \t\nget\ttorch\u{A0}\ni"),
    ];
    for (why, commands) in cases {
        assert_eq!(play(&sandbox, game, commands, &[]).stdout, clean, "{why}");
    }
    let utf16 = "\u{FEFF}u\r\nget torch\r\ni\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(play(&sandbox, game, utf16.collect::<Vec<_>>(), &[]).stdout, clean, "PowerShell");
    let [curly, straight] =
        ["say “hello”", "say \"hello\""].map(|it| play(&sandbox, game, it, &[]));
    assert_eq!(curly.stdout.replace(['“', '”'], "\""), straight.stdout);
}

#[test]
fn a_line_that_cannot_be_played_is_reported_and_play_goes_on() {
    let game = castle();
    let cases: [(&[u8], &str); 6] = [
        (&[b'x'; 126], "125"),
        (&[b'x'; 100_000], "125"),
        (b"caf\xE9", "UTF-8"),
        (b"/udno", "did you mean /undo?"),
        (b"/restore nothing", "no saves"),
        (b"/tape missing.tap", "missing.tap"),
    ];
    for (line, expected) in cases {
        let output = play(&Sandbox::new(), game, [b"u\n\n", line, b"\nget torch\ni"].concat(), &[]);
        assert!(
            output.stderr.contains("line 3: ") && output.stderr.contains(expected),
            "{output:?}"
        );
        assert!(last_turn(&output).contains(HAS_TORCH), "{output:?}");
        assert_eq!(output.status, Some(2));
    }
}

#[test]
fn turns_can_be_taken_back_and_games_kept_between_runs() {
    check_undo_and_saves(castle(), HAS_TORCH);
}

#[test]
fn turns_can_be_taken_back_and_games_kept_on_gilsofts_interpreter() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    check_undo_and_saves(&corpus.game("pawguide").prompt, "I have with me: an unlit torch.");
}

fn check_undo_and_saves(game: &Path, inventory: &str) {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str], bool); 14] = [
        ("u\nget torch\n/undo\n", &[], false),
        ("u\nget torch\n/undo 2\n/redo 2\n", &[], true),
        ("u\nget torch\nd\n/undo\n", &[], true),
        ("u\nget torch\n/restart\n", &[], false),
        ("u\nget torch\n/restart\n/undo\n", &[], true),
        ("u\nget torch\n/save Up Top\n", &[], true),
        ("/restore up top\n", &[], true),
        ("", &["--restore", "up top"], true),
        ("/restart\n", &["--restore", "up top"], false),
        (TAKE_TORCH, &["--autosave"], true),
        ("", &["--resume"], true),
        ("u\nget torch\nramsave\ndrop torch\nramload\n", &[], true),
        ("u\nget torch\nsave\npos\n", &[], true),
        ("load\npos\n", &[], true),
    ];
    for (commands, more, has_torch) in cases {
        let output = play(&sandbox, game, format!("{commands}i\n"), more);
        assert_eq!(output.status, Some(0), "{output:?}");
        assert_eq!(last_turn(&output).contains(inventory), has_torch, "{output:?}");
    }
    assert!(play(&sandbox, game, "/saves", &[]).stdout.contains("autosave, up top"));
}

#[test]
fn a_second_part_waits_for_the_position_that_another_game_saves() {
    let sandbox = Sandbox::new();
    let part_two = sandbox.build("two.tap", PART_TWO, &[]);
    let without = play(&sandbox, &part_two, "pos\n", &[]);
    assert!(without.stdout.contains("/tape"), "{without:?}");
    play(&sandbox, castle(), "u\nsave\npos\n", &[]);
    let with = play(&sandbox, &part_two, "pos\n", &[]);
    assert!(with.stderr.is_empty() && !with.stdout.contains("/tape"), "{with:?}");
    assert!(last_turn(&with).contains("The story goes on."), "{with:?}");

    let save = std::fs::read_dir(sandbox.path("data/saves")).unwrap().next().unwrap().unwrap();
    let commands = format!("pos\n/tape {}\n", save.path().display());
    let by_hand = play(&Sandbox::new(), &part_two, commands, &[]);
    assert_eq!(by_hand.stdout.lines().last(), with.stdout.lines().last());
}

#[test]
fn the_transcript_and_the_map_hold_what_was_played() {
    let game = castle();
    let sandbox = Sandbox::new();
    let commands = "u\n/script log.txt\nget torch\n/script off\ni\n/map\n";
    let output = play(&sandbox, game, commands, &[]);
    let log = String::from_utf8(sandbox.read("log.txt")).unwrap();
    assert!(log.contains("> get torch\nYou take") && !log.contains(HAS_TORCH), "{log}");
    assert!(last_turn(&output).contains("Courtyard"), "{output:?}");
}

#[test]
fn paragraphs_are_whole_unless_columns_are_asked_for() {
    let game = castle();
    let widest = |more: &[&str]| {
        let text = play(&Sandbox::new(), game, "u\n", more).stdout;
        text.lines().map(|line| line.chars().count()).max().unwrap()
    };
    assert!(widest(&[]) > 150);
    assert!((45..=50).contains(&widest(&["--columns", "50"])));
    assert_eq!(widest(&["--columns", "32"]), 32);
}

#[test]
fn the_seed_decides_the_games_luck() {
    let game = castle();
    // The prompt is chosen at random.
    let run = |seed| play(&Sandbox::new(), game, "i\n".repeat(12), &["--seed", seed]).stdout;
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn a_program_gets_one_object_for_each_line_before_it_sends_the_next() {
    let game = castle();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    command.arg("--json").arg(game).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut reply = || serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap();
    let start = reply();
    let mut send = |line: &str| {
        writeln!(stdin, "{line}").unwrap();
        reply()
    };
    for blank in ["", " \r"] {
        assert_eq!(send(blank)["turns"], start["turns"]);
    }
    assert_ne!(send("u")["location"], start["location"]);
    assert!(send(&"x".repeat(126))["errors"][0].as_str().unwrap().contains("125"));
    assert!(send("/save")["notes"][0].as_str().unwrap().contains("quick"));
    assert_eq!(send("/undo")["location"], start["location"]);
    drop(stdin);
    assert!(replies.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn what_cannot_be_played_as_text_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.basic("basic.tap");
    // Machine code that calls the ROM's wait for a key, over and over.
    let poke = "FOR a=4e4 TO 40004: READ b: POKE a,b: NEXT a: DATA 205,212,21,24,251";
    sandbox.write("code.bas", format!("10 {poke}\n20 RANDOMIZE USR 4e4"));
    let cases: [(&[&str], &str); 3] = [
        (&["play", "--text", "--no-game"], "cannot be used with"),
        (&["play", "--text", "code.bas"], "no PAW game"),
        (&["play", "--json", "--plain", "basic.tap"], "cannot be used with"),
    ];
    for (arguments, expected) in cases {
        let output = sandbox.pawprint(arguments);
        assert!(output.status == Some(2) && output.stderr.contains(expected), "{output:?}");
    }
}

#[test]
fn a_script_is_told_when_an_adventure_is_not_paws() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let output = play(&Sandbox::new(), &corpus.game("quill-a-hampstead").original, "i\n", &[]);
    assert!(output.status == Some(2) && output.stderr.contains("no PAW game"), "{output:?}");
}

#[test]
fn a_built_tape_opens_without_the_loaders_lines() {
    let sandbox = Sandbox::new();
    let tape = sandbox.build("castle.tap", pawprint_corpus::CASTLE, &[]);
    let text = play(&sandbox, &tape, "", &[]).stdout;
    assert!(text.trim_start().starts_with("You are in the courtyard."), "{text}");
}

#[test]
fn a_real_tape_opens_without_the_loaders_lines() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for name in ["supervivencia", "the-beast"] {
        let text = play(&Sandbox::new(), &corpus.game(name).original, "", &[]).stdout;
        assert!(text.contains("1988") && !text.contains("Bytes:"), "{text}");
    }
}
