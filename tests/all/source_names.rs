//! Given source, every command speaks in its names and lines.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::Sandbox;

const GAME: &str = r#"#include <english>
#include "rules.paw"
FLAG rings 60; FLAG secret 61;
VOCABULARY { NOUN 2: "S"; NOUN 5: "N"; NOUN: "BELL"; VERB: "RING"; VERB: "PRAY"; }
LOCATION porch { "Cold."; CONNECTIONS { N TO tower }; }
LOCATION tower { "High."; CONNECTIONS { S TO porch }; }
LOCATION crypt { "Sealed."; CONNECTIONS { S TO porch }; }
OBJECT torch { "A light"; INITIALLYAT CARRIED; }
OBJECT chime { "A bell"; INITIALLYAT tower; WORDS BELL _; }
"#;
const RULES: &str = r#"RESPONSE {
  RING BELL: AT tower
    PROCESS toll
    DONE;
  PRAY _: NOTZERO secret DONE;
}
PROCESS toll {
  * *: MESSAGE "Dong!"
    PLUS rings 1;
}
"#;
const RINGING: &str = "** game: ../game.paw\n* ring\n> n\n{location tower}\n{object chime at tower}\n\
                       >{set flag rings = 4}\n> ring bell\n{flag RINGS = 5}\nDong!\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("tests")).unwrap();
    for (name, text) in [("game.paw", GAME), ("rules.paw", RULES), ("tests/a.test", RINGING)] {
        sandbox.write(name, text);
    }
    sandbox
}

fn typed(sandbox: &Sandbox, arguments: &[&str], input: &str) -> String {
    let input = std::fs::File::open(sandbox.write("input", input)).unwrap();
    let output = sandbox.command().args(arguments).stdin(input).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_in_order(text: &str, wanted: &[&str]) {
    wanted.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}")).1
    });
}

#[test]
fn inspect_writes_source_that_gives_the_same_source() {
    let sandbox = project();
    let first = sandbox.pawprint(&["inspect", "game.paw", "--source"]).stdout;
    assert_in_order(&first, &["N TO 1", "// High", "RING BELL:", "MESSAGE 0", "// \"Dong!\""]);
    sandbox.write("game.txt", &first);
    assert_eq!(sandbox.pawprint(&["inspect", "game.txt", "--source"]).stdout, first);
}

#[test]
fn lint_gives_files_and_lines() {
    let sandbox = project();
    let text = sandbox.pawprint(&["lint", "game.paw"]).stdout;
    assert_in_order(&text, &["game.paw:7: ", "unreachable", "\nrules.paw:5: ", "NOTZERO secret"]);
    let json = sandbox.pawprint(&["lint", "game.paw", "--json"]).stdout;
    let first = &serde_json::from_str::<Value>(&json).unwrap()["findings"][0];
    assert_eq!((&first["file"], &first["line"]), (&"game.paw".into(), &7.into()));
}

#[test]
fn tests_take_names_and_failures_give_lines() {
    let sandbox = project();
    let output = sandbox.pawprint(&["test", "tests"]);
    assert_eq!(output.status, Some(0), "{output:?}");
    sandbox.write("tests/a.test", RINGING.replace("= 5", "= 6"));
    let output = sandbox.pawprint(&["test", "tests"]);
    assert_eq!(output.status, Some(1), "{output:?}");
    assert_in_order(&output.stdout, &["(rings): 4 -> 5"]);
    assert_in_order(&output.stdout, &[" rules.paw:8 (* *), MESSAGE 0"]);
}

#[test]
fn coverage_is_of_the_sources_lines() {
    let sandbox = project();
    sandbox.pawprint(&["test", "tests", "--coverage", "c.lcov", "--coverage", "c.json"]);
    let lcov = String::from_utf8(sandbox.read("c.lcov")).unwrap();
    let lines = "\nDA:2,1\nDA:3,1\nDA:4,1\nDA:5,0\nDA:8,1\nDA:9,1\n";
    assert_in_order(&lcov, &["SF:rules.paw\n", lines]);
    let json: Value = serde_json::from_slice(&sandbox.read("c.json")).unwrap();
    let crypt = &json["games"][0]["locations"][2];
    assert_eq!((&crypt["file"], &crypt["line"]), (&"game.paw".into(), &7.into()));
}

#[test]
fn the_debugger_takes_and_gives_names_and_lines() {
    let script = [
        ("break rules.paw:9", "at rules.paw:9"),
        ("break rules.paw:6", "Breakpoint"),
        ("watch rings", "flag 60: rings"),
        ("> ring bell", "|"),
        ("why", "(RING BELL) at rules.paw:2\n  NO  AT tower"),
        ("set location = 1", "location"),
        ("move chime to crypt", "object 1 (chime) is at 2 (crypt)"),
        ("> ring bell", "Breakpoint 1"),
        ("backtrace", "#0 process toll entry 0 (* *) at rules.paw:9: PLUS rings 1"),
        ("list rules.paw:5", "NOTZERO secret"),
        ("break process toll", "process 3"),
        ("break notzero secret", "every NOTZERO 61"),
    ];
    let text = typed(&project(), &["debug", "game.paw"], &script.map(|row| row.0).join("\n"));
    for ((command, wanted), answer) in script.into_iter().zip(text.split("(paw) ").skip(1)) {
        let is_refused = command.ends_with(":6");
        assert_eq!(answer.contains(wanted), !is_refused, "{command}:\n{text}");
    }
    assert_in_order(&text, &["rules.paw:3: PROCESS toll", "is written at rules.paw:6"]);
}

#[test]
fn a_trace_gives_names_and_lines() {
    let text = typed(&project(), &["play", "game.paw", "--text", "--trace"], "n\nring bell\n");
    assert_in_order(&text, &["rules.paw:2", "AT tower", "rules.paw:8", "(rings): 0 -> 1"]);
}

#[test]
fn watch_follows_an_include_through_an_error() {
    let sandbox = project();
    let mut command = sandbox.command();
    let command = command.args(["test", "tests", "--watch"]).stdout(Stdio::null());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let (sender, runs) = mpsc::channel();
    std::thread::spawn(move || {
        lines.filter(|line| line.contains("watching")).try_for_each(|_| sender.send(()))
    });
    let ran = ["RESPONSE {", RULES, ""].map(|next| {
        let has_run = runs.recv_timeout(Duration::from_secs(30)).is_ok();
        sandbox.write("rules.paw", next);
        has_run
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(ran, [true; 3]);
}
