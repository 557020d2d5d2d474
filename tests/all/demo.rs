//! The built-in adventure, and the game that `pawprint new` starts an author with.

use std::fs::{self, File};

use serde_json::Value;

use crate::sandbox::Sandbox;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo");

fn succeed(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let output = sandbox.pawprint(arguments);
    assert_eq!(output.status, Some(0), "{arguments:?}: {}{}", output.stdout, output.stderr);
    output.stdout
}

#[test]
fn the_demos_tests_win_it_and_reach_every_entry() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &["test", SOURCE, "--coverage", "all.json", "--failures", "failures"]);
    let coverage: Value = serde_json::from_slice(&sandbox.read("all.json")).unwrap();
    for measure in ["entries", "condacts", "messages", "objects"] {
        let tally = &coverage["totals"][measure];
        assert!(tally["total"].as_u64() > Some(10), "{measure}: {tally}");
        assert_eq!(tally["covered"], tally["total"], "{measure}");
    }
}

#[test]
fn with_no_game_named_the_demo_plays_whatever_the_folder_holds() {
    let sandbox = Sandbox::new();
    sandbox.write("words.paw", "not the demo's");
    fs::create_dir(sandbox.path("demo")).unwrap();
    let commands = sandbox.write("commands", "read note\n");
    for arguments in [&["--text"][..], &["play", "--text"], &["play", "demo", "--plain"]] {
        let mut command = sandbox.command();
        let output = command.args(arguments).stdin(File::open(&commands).unwrap()).output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        // Plain text announces the title picture first.
        let title = text.lines().find(|line| !line.is_empty() && !line.starts_with("[A picture"));
        assert_eq!(title, Some("THE MOON IS LATE"), "{arguments:?}: {text}");
        assert!(text.contains("put the moon up"), "{arguments:?}: {text}");
    }
}

#[test]
fn every_command_takes_the_demo_as_its_game() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tests")).unwrap();
    sandbox.write("tests/a.test", "** game: demo\n* east\n> east\nVillage Green\n");
    let cases: &[(&[&str], &str)] = &[
        (&["inspect", "demo", "--find", "toffee"], "Toffee papers"),
        (&["lint", "demo"], "errors: 0, warnings: 0"),
        (&["run", "demo", "--frames", "500", "--screen-text"], "THE MOON IS LATE"),
        (&["test", "tests"], "1 passed"),
        (&["map", "demo", "-o", "map.svg"], ""),
        (&["build", "demo", "-o", "moon.tap"], ""),
        (&["diff", "demo", "moon.tap", "--only", "databases"], ""),
        (&["debug", "demo"], ""),
    ];
    for &(arguments, expected) in cases {
        let text = succeed(&sandbox, arguments);
        assert!(text.contains(expected), "{arguments:?}: {text}");
    }
    assert!(String::from_utf8(sandbox.read("map.svg")).unwrap().contains("Moonrise Hill"));
}

#[test]
fn a_recording_of_the_demo_replays_from_any_folder() {
    let sandbox = Sandbox::new();
    let commands = File::open(sandbox.write("commands", "get all\neast\n")).unwrap();
    sandbox.command().args(["--record", "tests/a.test"]).stdin(commands).output().unwrap();
    let recorded = String::from_utf8(sandbox.read("tests/a.test")).unwrap();
    assert!(recorded.contains("** game: demo\n") && recorded.contains("Village Green"));
    succeed(&sandbox, &["test"]);
}

#[test]
fn a_new_game_passes_its_own_job() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &["new", "."]);
    let job = String::from_utf8(sandbox.read(".github/workflows/test.yml")).unwrap();
    let steps: Vec<_> = job.lines().filter_map(|it| it.split_once("run: pawprint ")).collect();
    assert_eq!(steps.len(), 3);
    for (_, command) in steps {
        succeed(&sandbox, &command.split(' ').collect::<Vec<_>>());
    }
}

#[test]
fn new_writes_nothing_where_it_would_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "mine");
    let output = sandbox.pawprint(&["new", "."]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("README.md already exists"), "{}", output.stderr);
    assert_eq!(sandbox.read("README.md"), b"mine");
    assert!(!sandbox.path("game.paw").exists());
}
