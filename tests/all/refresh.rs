//! `pawprint test` after a game has changed: causes, `--game`, `--review` and `--accept`.

use crate::sandbox::{Output, Sandbox};

const GAME: &str = r#"#include <english>
VOCABULARY { VERB: "RING"; VERB: "SING"; VERB: "PRAY"; }
MESSAGES { bell 0: "The bell rings out."; song 1: "You sing a hymn."; }
LOCATION tower 0 { "You are in the tower.^"; }
OBJECT lamp 0 { "a lamp"; }
RESPONSE UNSORTED {
  RING _: MESSAGE bell DONE;
  SING _: MESSAGE song DONE;
  PRAY _: LET 100 1 OK;
}
"#;

/// `old.paw` and its recording, with a comment and a check added by hand; and `new.paw`.
fn project(edits: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old.paw", GAME);
    sandbox.write("new.paw", edited(GAME, edits));
    let commands = "ring\n".repeat(12) + "sing\npray\n";
    let output = sandbox.pipe(&["play", "old.paw", "--record", "a.test"], commands);
    assert_eq!(output.status, Some(0), "{output:?}");
    sandbox.write("a.test", text(&sandbox).replace("> sing\n", "> sing\n# Mine.\nYou sing\n"));
    sandbox
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| text.replace(old, new))
}

fn text(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("a.test")).unwrap()
}

fn on_new_game(sandbox: &Sandbox, more: &[&str], answers: &str) -> Output {
    sandbox.pipe(&[&["test", "--game", "new.paw"], more].concat(), answers)
}

#[test]
fn failures_are_shown_once_for_each_cause() {
    let sandbox = project(&[("rings", "peals"), ("hymn", "psalm"), ("100 1", "100 2")]);
    assert_eq!(sandbox.pawprint(&["test"]).status, Some(0));
    let output = on_new_game(&sandbox, &[], "");
    assert_eq!(output.status, Some(1), "{output:?}");
    for once in [
        "message 0 changed: 12 steps",
        "+ The bell peals out.",
        "message 1 changed: 1 step",
        "flag 100 differs: 1 step",
    ] {
        assert_eq!(output.stdout.matches(once).count(), 1, "{once}: {output:?}");
    }
}

#[test]
fn accept_rewrites_recorded_checks_and_nothing_else() {
    let sandbox =
        project(&[("rings out", "peals.^Out"), ("You sing", "We sing"), ("100 1", "100 2")]);
    let old = text(&sandbox);
    let new = edited(
        &old,
        &[
            ("rings out", "peals.\n{exact} Out"),
            ("} You sing", "} We sing"),
            ("100 = 1", "100 = 2"),
        ],
    );
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n  ")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        sandbox.write("a.test", form(&old));
        let output = on_new_game(&sandbox, &["--accept"], "");
        assert!(sandbox.read("a.test") == form(&new), "{output:?}");
        assert_eq!(output.status, Some(1), "the check written by hand still fails");
        assert!(output.stdout.contains("\"You sing\" is not in the output"), "{output:?}");
    }
}

#[test]
fn review_rewrites_only_what_is_accepted() {
    let edits = [("rings", "peals"), ("hymn", "psalm")];
    let sandbox = project(&edits);
    let old = text(&sandbox);
    let cases = [
        ("", &edits[..0], 1),
        ("what?\nn\nY\n", &edits[1..], 1),
        ("yes\nq\n", &edits[..1], 1),
        ("a\n", &edits[..], 0),
    ];
    for (answers, accepted, status) in cases {
        sandbox.write("a.test", &old);
        let output = on_new_game(&sandbox, &["--review"], answers);
        assert_eq!(output.status, Some(status), "{answers}: {output:?}");
        assert_eq!(text(&sandbox), edited(&old, accepted), "{answers}");
    }
}

#[test]
fn a_check_that_two_tests_would_rewrite_differently_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("g.paw", GAME.replace("LET 100 1", "PLUS 100 1 PRINT 100"));
    let tests = "** game: g.paw\n* _pray\n> pray\n{exact} 0\n\
                 * once\n>{include} _pray\n* twice\n> pray\n>{include} _pray\n";
    sandbox.write("a.test", tests);
    let output = sandbox.pawprint(&["test", "--accept"]);
    assert!(output.status == Some(1) && output.stderr.contains("a.test:4: left"), "{output:?}");
    assert_eq!(text(&sandbox), tests);
}

#[test]
fn winnable_asks_the_solver() {
    let sandbox = Sandbox::new();
    let game = r#"#include <english>
VOCABULARY { VERB: "RING"; VERB: "BREAK"; }
LOCATION tower 0 { "You are in the tower.^"; }
OBJECT lamp 0 { "a lamp"; }
RESPONSE UNSORTED {
  RING _: ZERO 100 MESSAGE "Congratulations! You have won." END;
  BREAK _: SET 100 OK;
}"#;
    sandbox.write("g.paw", game);
    for (steps, status, words) in [
        ("{winnable}\n> break\n!{winnable}", 0, "1 passed"),
        ("> break\n{winnable}", 1, "can no longer be won"),
        ("!{winnable}", 1, "can still be won"),
    ] {
        sandbox.write("a.test", format!("** game: g.paw\n* t\n{steps}\n"));
        let output = sandbox.pawprint(&["test"]);
        assert!(output.status == Some(status) && output.stdout.contains(words), "{output:?}");
    }
}
