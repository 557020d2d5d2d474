//! `pawprint solve`.

use serde_json::{Value, json};

use crate::sandbox::{Output, Sandbox};

/// Winning takes a key, a time-out, a SAVE that the game asks for, and luck.
const GAME: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 3: "SOUTH"; NOUN 50: "KEY"; NOUN 51: "CHEST";
  VERB 20: "GET"; VERB 21: "OPEN"; VERB 22: "EAT"; VERB 23: "WAIT"; VERB 24: "JUMP";
}
LOCATION hall 0 { "A hall, with a chest to open."; CONNECTIONS { NORTH TO shed }; }
LOCATION shed 1 { "A shed."; CONNECTIONS { SOUTH TO hall }; }
OBJECT key 0 { "A key"; INITIALLYAT shed; WORDS KEY _; }
RESPONSE UNSORTED {
  GET _: AUTOG DONE;
  WAIT _: OK;
  JUMP _: MESSAGE "You fall to your death." END;
  EAT KEY: CARRIED key DESTROY key OK;
  OPEN CHEST: AT hall CARRIED key NOTZERO 60 CHANCE 10 LET 30 100 MESSAGE "Gold!^You win." END;
}
PROCESS 1 UNSORTED { _ _: TIME 5 0; _ _: AT shed ZERO 61 SET 61 SAVE; }
PROCESS 2 { _ _: AT shed TIMEOUT SET 60; }
"#;
const WIN: &str = "You win.";
const TO_KEY: &str = "north\nname\nget key\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", GAME);
    sandbox
}

#[track_caller]
fn solve(sandbox: &Sandbox, arguments: &[&str], status: i32) -> Output {
    let output = sandbox.pawprint(&[&["solve", "--turns", "2000000"], arguments].concat());
    assert_eq!(output.status, Some(status), "{arguments:?}: {output:?}");
    output
}

#[track_caller]
fn solve_as_json(sandbox: &Sandbox, arguments: &[&str], status: i32) -> Value {
    serde_json::from_str(&solve(sandbox, &[arguments, &["--json"]].concat(), status).stdout)
        .unwrap()
}

#[track_caller]
fn play(sandbox: &Sandbox, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = sandbox.pipe(&[&["play", "--text"], arguments].concat(), input);
    assert_eq!((output.status, &*output.stderr), (Some(0), ""), "{output:?}");
    output.stdout
}

#[track_caller]
fn assert_test_wins(sandbox: &Sandbox, test: &str) {
    assert!(String::from_utf8(sandbox.read(test)).unwrap().contains(WIN));
    let tested = sandbox.pawprint(&["test", test]);
    assert_eq!(tested.status, Some(0), "{tested:?}");
}

#[test]
fn all_that_it_prints_can_be_piped_into_play_and_wins() {
    let sandbox = project();
    sandbox.build("game.tap", GAME, &[]);
    sandbox.build("game.z80", GAME, &[]);
    for game in [&["game.paw"][..], &["game.tap"], &["game.z80"], &["game.tap", "--model", "128"]] {
        let printed = solve(&sandbox, game, 0).stdout;
        for expected in ["\n/wait\n", "# Won in ", "with a score of 100", "# You win."] {
            assert!(printed.contains(expected), "{expected}: {printed}");
        }
        assert!(play(&sandbox, game, &printed).contains(WIN), "{printed}");
    }
}

#[test]
fn the_demo_is_won() {
    let sandbox = Sandbox::new();
    let printed = solve(&sandbox, &["demo"], 0).stdout;
    assert!(play(&sandbox, &["demo"], &printed).contains("score is 100%"), "{printed}");
}

#[test]
fn a_win_is_written_as_a_walkthrough_or_as_a_test_that_passes() {
    let sandbox = project();
    // The second time replaces each file.
    for _ in 0..2 {
        let printed = solve(&sandbox, &["game.paw", "-o", "new/win.txt"], 0).stdout;
        assert!(printed.starts_with("# Won in "), "{printed}");
        assert!(play(&sandbox, &["game.paw"], sandbox.read("new/win.txt")).contains(WIN));
        solve(&sandbox, &["game.paw", "-o", "new/win.test"], 0);
        assert_test_wins(&sandbox, "new/win.test");
    }
}

#[test]
fn json_has_the_outcome_and_threads_change_nothing() {
    let sandbox = project();
    let report = solve_as_json(&sandbox, &["game.paw", "--jobs", "1", "--seed", "7"], 0);
    assert_eq!((&report["outcome"], &report["score"]), (&json!("won"), &json!(100)));
    assert!(report["ending"].as_str().unwrap().contains(WIN), "{report}");
    let lines = report["walkthrough"].as_array().unwrap().iter();
    let lines: Vec<_> = lines.map(|line| line.as_str().unwrap()).collect();
    // The search's seed leaves the game's luck alone.
    assert!(play(&sandbox, &["game.paw"], lines.join("\n")).contains(WIN), "{report}");
    assert_eq!(solve_as_json(&sandbox, &["game.paw", "--jobs", "3", "--seed", "7"], 0), report);
}

#[test]
fn it_goes_on_from_a_save() {
    let sandbox = project();
    play(&sandbox, &["game.paw"], format!("{TO_KEY}/save later\n"));
    let saves = walkdir::WalkDir::new(sandbox.path("data")).into_iter().flatten();
    let save = saves
        .map(walkdir::DirEntry::into_path)
        .find(|it| it.is_file() && it.to_string_lossy().contains("later"));
    std::fs::copy(save.unwrap(), sandbox.path("copy.szx")).unwrap();
    for game in [
        &["game.paw", "--restore", "later"][..],
        &["game.paw", "--restore", "copy.szx"],
        &["copy.szx"],
    ] {
        let printed = solve(&sandbox, game, 0).stdout;
        assert!(!printed.contains("GET KEY"), "{printed}");
        assert!(play(&sandbox, game, &printed).contains(WIN), "{printed}");
        solve(&sandbox, &[game, &["-o", "rest.test"]].concat(), 0);
        assert_test_wins(&sandbox, "rest.test");
        _ = std::fs::remove_file(sandbox.path("rest-start.szx"));
    }
}

#[test]
fn a_lost_position_is_impossible_and_replaces_no_file() {
    let sandbox = project();
    play(&sandbox, &["game.paw"], format!("{TO_KEY}eat key\n/save lost\n"));
    sandbox.write("win.txt", "earlier");
    let lost = ["game.paw", "--restore", "lost", "-o", "win.txt"];
    let Output { stdout, stderr, .. } = solve(&sandbox, &lost, 1);
    assert!(stdout.contains("# It is impossible to win") && stdout.contains("# In the way: "));
    assert!(stderr.contains("no win to write") && sandbox.read("win.txt") == b"earlier");
    let report = solve_as_json(&sandbox, &lost, 1);
    assert_eq!((&report["outcome"], &report["ending"]), (&json!("impossible"), &Value::Null));
}

#[test]
fn a_search_that_is_cut_short_says_what_is_in_the_way() {
    let output = Sandbox::new().pawprint(&["solve", "demo", "--turns", "1"]);
    assert_eq!(output.status, Some(1), "{output:?}");
    for expected in ["# No way to win was found", "# In the way: "] {
        assert!(output.stdout.contains(expected), "{output:?}");
    }
}

#[test]
fn a_goal_takes_the_place_of_the_win() {
    let sandbox = project();
    let printed = solve(&sandbox, &["game.paw", "--goal", "object 0 carried"], 0).stdout;
    assert!(printed.contains("is met in 3 commands"), "{printed}");
    assert!(play(&sandbox, &["game.paw"], &printed).contains("You take the key"));
}

#[test]
fn an_unfair_win_is_owned_up_to() {
    let sandbox = Sandbox::new();
    let cheat = GAME.replace("INITIALLYAT shed;", "").replace("\"WAIT\"", "\"ZQXJ\"");
    sandbox
        .write("game.paw", cheat.replace("WAIT _:", "ZQXJ _: PLACE key CARRIED SET 60 GOTO hall"));
    let printed = solve(&sandbox, &["game.paw"], 0).stdout;
    assert!(printed.contains("# No fair way was found"), "{printed}");
    assert_eq!(solve_as_json(&sandbox, &["game.paw"], 0)["unfair"][0], "ZQXJ");
}

/// The program's own handler must be there before the signal, and only Linux can be asked.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_the_search_with_a_report() {
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    // Two flags that must differ never do, and with EXTERN about, that cannot be proved.
    let game = GAME.replace("CHANCE 10", "NOTSAME 70 71").replace(
        "WAIT _: OK;",
        "WAIT _: RANDOM 70 COPYFF 70 71 EXTERN 0 OK; JUMP _: RANDOM 72 ADD 72 73 SAME 70 73 OK;",
    );
    sandbox.write("game.paw", game + "CODE { 201 };");
    let mut command = sandbox.command();
    command.args(["solve", "game.paw", "--seconds", "100000", "--jobs", "1", "--json"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (id, interrupt_bit) = (child.id().to_string(), 2);
    let is_watching = || {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & interrupt_bit != 0
    };
    while !is_watching() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {id}")]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["outcome"]), (Some(1), &json!("unknown")));
}

#[test]
fn a_mistake_is_named() {
    let sandbox = project();
    sandbox.basic("basic.tap");
    let cases: [(&[&str], &str); 7] = [
        (&["missing.z80"], "cannot read missing.z80"),
        (&["basic.tap"], "basic.tap"),
        (&["game.paw", "--restore", "nothing"], "no saves"),
        (&["game.paw", "--goal", "location 250"], "there is no location 250"),
        (&["game.paw", "--without", "thought"], "the techniques are"),
        (&["game.paw", "-o", "."], "it is a folder"),
        (&["game.paw", "--tape", "basic.tap", "-o", "win.test"], "--tape"),
    ];
    for (arguments, expected) in cases {
        let output = solve(&sandbox, arguments, 2);
        assert!(output.stderr.contains(expected) && output.stdout.is_empty(), "{output:?}");
    }
}
