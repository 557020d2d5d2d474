//! `pawprint explore`.

use serde_json::{Value, json};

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
        .stdin(std::fs::File::open(sandbox.write("in", "/hint 3\n")).unwrap());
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
    assert!(output.stdout.contains("hangs in process 1, entry 0"), "{}", output.stdout);
    assert_eq!(sandbox.pawprint(&["test", "found"]).status, Some(0));
}

/// The guard comes after thirty turns, which is longer than winning takes.
const TIMED: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 3: "SOUTH"; NOUN 4: "DOWN"; NOUN 50: "LANTERN"; VERB 20: "GET"; VERB 21: "RUB";
}
LOCATION hall 0 { "Hall"; CONNECTIONS { NORTH TO shed }; }
LOCATION shed 1 { "Shed"; CONNECTIONS { SOUTH TO hall DOWN TO pit }; }
LOCATION pit 2 { "Pit"; }
OBJECT lantern 0 { "A lantern"; INITIALLYAT shed; WORDS LANTERN _; WEIGHT 1; }
RESPONSE {
  GET _: AUTOG DONE;
  RUB LANTERN: AT hall CARRIED lantern MESSAGE "You win." END;
}
PROCESS 2 UNSORTED { _ _: NOTAT pit PLUS 60 1; _ _: EQ 60 30 MESSAGE "A guard." END; }
"#;

#[test]
fn the_walkthrough_is_to_the_ending_that_takes_most_doing_in_plain_whole_words() {
    let sandbox = Sandbox::new();
    sandbox.write("timed.paw", TIMED);
    let output = sandbox.pawprint(&["explore", "timed.paw", "--turns", "50000", "--json"]);
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(report["endings"].as_array().unwrap().len(), 2);
    assert_eq!(report["walkthrough"], json!(["NORTH", "GET LANTERN", "SOUTH", "RUB LANTERN"]));
    assert_eq!(report["faults"][0]["what"], "no way out found");
    assert_eq!(report["faults"][0]["commands"], json!(["NORTH", "DOWN"]));
}

#[test]
fn a_game_that_opens_with_a_question_is_explored_after_both_answers() {
    let sandbox = Sandbox::new();
    let question = "PROCESS 1 { _ _: ZERO 61 SET 61 QUIT GOTO pit DESC; }";
    sandbox.write("asks.paw", TIMED.replace("DOWN TO pit", "") + question);
    let output = sandbox.pawprint(&["explore", "asks.paw", "--turns", "5000", "--json"]);
    let report: Value =
        serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(report["rooms"][1]["commands"], json!(["N", "NORTH"]));
    assert_eq!(report["rooms"][2]["commands"], json!(["Y"]));
}

#[test]
fn real_games_are_won_without_their_walkthroughs() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let wins =
        [("pawguide", "finished the adventure"), ("supervivencia", "completado la aventura")];
    for (name, words) in wins {
        let (sandbox, file) = (Sandbox::new(), corpus.game(name).prompt);
        let game = file.to_str().unwrap();
        sandbox.pawprint(&["explore", game, "--turns", "3000000", "--out", "."]);
        let commands = "* win\n>{commands walkthrough.txt}";
        sandbox.write("win.test", format!("** game: {game}\n{commands}\n{words}\n"));
        let tested = sandbox.pawprint(&["test", "."]);
        assert_eq!(tested.status, Some(0), "{tested:?}");
    }
}
