//! `pawprint explore`.

use serde_json::Value;

use crate::sandbox::Sandbox;

const FAULTY: &str = r#"
#include <english>
VOCABULARY { VERB 20: "PUSH"; VERB 21: "PULL"; VERB 22: "TURN"; VERB 23: "JUMP"; VERB 24: "SPIN"; }
LOCATION hall 0 { "Hall"; }
OBJECT coin 0 { "A coin"; }
RESPONSE {
  PUSH _: SET 60 DONE;
  PULL _: NOTZERO 60 SET 61 DONE;
  TURN _: NOTZERO 61 SET 62 DONE;
  JUMP _: NOTZERO 62 COPYFO 62 coin DONE;
  SPIN _: NOTZERO 62 SET 63 DESC;
}
PROCESS 1 { _ _: NOTZERO 63 DESC; }
"#;

fn explore(sandbox: &Sandbox, more: &[&str]) -> (Option<i32>, Value) {
    let output = sandbox.pawprint(&[&["explore", "demo", "--json"], more].concat());
    let report = serde_json::from_str(&output.stdout);
    (output.status, report.unwrap_or_else(|_| panic!("{output:?}")))
}

#[test]
fn the_tests_that_it_writes_pass_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let (_, report) = explore(&sandbox, &["--turns", "3000", "--jobs", "3", "--out", "found"]);
    assert!(report["rooms_reached"].as_array().unwrap().len() > 3, "{}", report["rooms_reached"]);
    assert!(report["entries_run"].as_u64() < report["entries_total"].as_u64());
    assert!(!sandbox.read("found/walkthrough.txt").is_empty());
    let tested = sandbox.pawprint(&["test", "found"]);
    assert_eq!(tested.status, Some(0), "{tested:?}");
    assert!(explore(&sandbox, &["--turns", "3000", "--jobs", "1"]).1 == report);
}

#[test]
fn a_goal_gives_commands_that_meet_it_or_else_a_finding() {
    let sandbox = Sandbox::new();
    let goal = ["--goal", "flag score > 0"];
    let (_, report) =
        explore(&sandbox, &[&goal[..], &["--turns", "200000", "--out", "."]].concat());
    assert_eq!(report["goal"]["commands"], report["walkthrough"]);
    sandbox.write("win.test", "** game: demo\n* win\n>{commands walkthrough.txt}\n{flag 30 > 0}\n");
    assert_eq!(sandbox.pawprint(&["test", "win.test"]).status, Some(0));

    let (status, from) =
        explore(&sandbox, &[&goal[..], &["--turns", "1", "--from", "win.test"]].concat());
    assert!(status == Some(0) && from["goal"]["commands"].is_array(), "{}", from["goal"]);
    let (status, missed) = explore(&sandbox, &["--goal", "flag 30 = 251", "--turns", "100"]);
    assert!(status == Some(1) && missed["goal"]["commands"].is_null());
}

#[test]
fn a_mistake_is_named() {
    let cases = [
        (["--goal", "win"], "is not a condition"),
        (["--goal", "location 250"], "there is no location 250"),
        (["--memory", "lots"], "512M"),
        (["--seconds", "0"], "above 0"),
        (["--from", "missing.test"], "missing.test"),
    ];
    for (more, expected) in cases {
        let output = Sandbox::new().pawprint(&[&["explore", "demo"], &more[..]].concat());
        assert!(output.status == Some(2) && output.stderr.contains(expected), "{output:?}");
    }
}

#[test]
fn a_hint_is_the_first_step_to_a_higher_score() {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", FAULTY.replace("SET 63 DESC", "LET 30 10 DONE"));
    let mut play = sandbox.command();
    play.args(["play", "game.paw", "--text"])
        .stdin(std::fs::File::open(sandbox.write("in", "/hint\n")).unwrap());
    let output = play.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let (_, hint) = text.split_once("Try: ").unwrap_or_else(|| panic!("{text}"));
    let hint = hint.split([']', '\n']).next().unwrap();
    assert_eq!(hint, "PUSH");
}

#[test]
fn faults_behind_a_puzzle_come_with_just_the_commands_that_cause_them() {
    let sandbox = Sandbox::new();
    sandbox.write("faulty.paw", FAULTY);
    let output = sandbox.pawprint(&["explore", "faulty.paw", "--turns", "20000", "--out", "found"]);
    assert_eq!(output.status, Some(1), "{output:?}");
    for (file, last) in [("found/fault-1.txt", "JUMP"), ("found/fault-2.txt", "SPIN")] {
        let commands = String::from_utf8(sandbox.read(file)).unwrap().to_uppercase();
        assert_eq!(commands, format!("PUSH\nPULL\nTURN\n{last}\n"), "{}", output.stdout);
    }
    assert_eq!(sandbox.pawprint(&["test", "found"]).status, Some(0));
}
