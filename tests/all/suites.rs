//! The test files that `explore --out`, `solve -o` and `play --record` write.

use crate::sandbox::{Output, Sandbox};

/// Its opening and every turn depend on luck, and it has a bag, whose inside is location 1.
const LUCKY: &str = r#"
#include <english>
VOCABULARY { NOUN 2: "NORTH"; NOUN 3: "SOUTH"; VERB 20: "ROLL"; VERB 21: "SING"; VERB 22: "HUM"; VERB 23: "LEAP"; }
LOCATION hall 0 { "Hall"; CONNECTIONS { NORTH TO yard }; }
LOCATION inside 1 { "Bag"; }
LOCATION yard 2 { "Yard"; CONNECTIONS { SOUTH TO hall }; }
OBJECT coin 0 { "A coin"; }
OBJECT bag 1 { "A bag"; PROPERTY CONTAINER; }
RESPONSE {
  ROLL _: RANDOM 61 PRINT 61 DONE;
  SING _: AT yard MESSAGE "La." DONE;
  HUM _: AT yard MESSAGE "Mm." DONE;
  LEAP _: AT yard LET 30 100 MESSAGE "You have won." END;
}
PROCESS 1 { _ _: RANDOM 60 PRINT 60; }
PROCESS 2 { _ _: RANDOM 62; }
"#;

fn run(sandbox: &Sandbox, command: &str) -> Output {
    let output = sandbox.pawprint(&Vec::from_iter(command.split(' ')));
    assert_eq!(output.status, Some(0), "{command}: {output:?}");
    output
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// Runs a test file of the sandbox's own folder on another game.
fn test_on(sandbox: &Sandbox, file: &str, game: &str) -> Output {
    let text = text(sandbox, file);
    let line = text.lines().find(|line| line.starts_with("** game:")).unwrap();
    sandbox.write("other.test", text.replacen(line, &format!("** game: {game}"), 1));
    sandbox.pawprint(&["test", "other.test"])
}

#[test]
fn what_is_written_fixes_the_luck_that_the_game_has_anyway() {
    let sandbox = Sandbox::new();
    sandbox.build("a.tap", LUCKY, &[]);
    sandbox.build("b.z80", LUCKY, &["--model", "128"]);
    let play =
        |more: &[&str]| sandbox.pipe(&[&["play", "--text"], more].concat(), "roll\nroll\n").stdout;
    assert_ne!(play(&["a.tap"]), play(&["b.z80"]), "the builds must differ in their luck");
    assert_eq!(play(&["a.tap"]), play(&["a.tap", "--record", "recorded.test"]));
    run(&sandbox, "explore a.tap --turns 3000 --out .");
    run(&sandbox, "solve a.tap --turns 3000 --goal ended -o solved.test");
    for file in ["recorded.test", "explored.test", "solved.test"] {
        let output = test_on(&sandbox, file, "b.z80");
        assert_eq!(output.status, Some(0), "{file}: {output:?}");
    }
}

#[test]
fn a_recording_leaves_a_restored_game_its_luck() {
    let sandbox = Sandbox::new();
    sandbox.write("a.paw", LUCKY);
    let commands = "roll\n/save s\nroll\n/restore s\nroll\n";
    let recorded = sandbox.pipe(&["play", "a.paw", "--record", "a.test"], commands);
    assert_eq!(recorded.stdout, sandbox.pipe(&["play", "--text", "a.paw"], commands).stdout);
    run(&sandbox, "test a.test");
}

#[test]
fn finds_are_joined_into_one_named_playthrough_and_a_container_is_no_room() {
    let sandbox = Sandbox::new();
    sandbox.write("a.paw", LUCKY);
    let report = run(&sandbox, "explore a.paw --turns 3000 --out .").stdout;
    assert!(report.contains("Rooms        2 of 2") && !report.contains("location 1"), "{report}");
    let suite = text(&sandbox, "explored.test");
    let names: Vec<_> = suite.lines().filter(|line| line.starts_with("* ")).collect();
    assert_eq!(names, ["* the opening", "* from Hall to LEAP in Yard: win \"You have won.\""]);
    assert!(suite.contains("La.") && suite.contains("Mm."), "{suite}");

    let json = run(&sandbox, "explore a.paw --turns 3000 --json").stdout;
    assert!(json.contains(r#""rooms_total":3,"not_rooms":[1],"rooms_to_reach":2"#), "{json}");
}

#[test]
fn an_earlier_runs_files_go_and_the_users_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("a.paw", LUCKY.replace("RANDOM 61 PRINT 61", "SET 61 COPYFO 61 coin"));
    sandbox.pawprint(&["explore", "a.paw", "--turns", "3000", "--out", "."]);
    let old = "** game: a.paw\n\n* playthrough\n{exact} Gone\n";
    sandbox.write("explored-001.test", old);
    sandbox.write("explored-002.test", format!("{old}my own check\n"));
    sandbox.write("fault-7.txt", "my own notes\n");
    let files = ["fault-1.txt", "explored-001.test", "explored-002.test", "fault-7.txt"];
    assert_eq!(files.map(|it| sandbox.path(it).exists()), [true; 4]);
    sandbox.write("a.paw", LUCKY);
    run(&sandbox, "explore a.paw --turns 3000 --out .");
    assert_eq!(files.map(|it| sandbox.path(it).exists()), [false, false, true, true]);

    sandbox.write("explored.test", old);
    let refused = sandbox.pawprint(&["explore", "a.paw", "--out", "."]);
    assert!(refused.stderr.contains("was not written by explore"), "{refused:?}");
    assert_eq!(text(&sandbox, "explored.test"), old);
}

#[test]
#[cfg(unix)]
fn a_recording_names_its_game_whatever_that_is_called() {
    for name in ["./demo", "game ", " game"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, std::fs::read(sandbox.build("a.tap", LUCKY, &[])).unwrap());
        sandbox.pipe(&["play", name, "--record", "a.test"], "roll\n");
        run(&sandbox, "test a.test");
    }
}

#[test]
#[ignore = "slow: explores every real game, and builds it twice"]
fn a_real_games_suite_passes_on_its_rebuilds() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut failures = Vec::new();
    for game in corpus.paw_games() {
        let (sandbox, original) = (Sandbox::new(), game.original.to_str().unwrap());
        let explored = sandbox.pawprint(&["explore", original, "--turns", "300", "--out", "."]);
        // A later part may open by asking for the position that the part before it saved.
        if explored.stderr.contains("it waits for a file name") {
            continue;
        }
        let source = sandbox.pawprint(&["inspect", original, "--source"]).stdout;
        sandbox.build("own.tap", &source, &["--interpreter", original]);
        sandbox.build("ours.tap", &source, &[]);
        for build in ["own.tap", "ours.tap"] {
            let output = test_on(&sandbox, "explored.test", build);
            // Its SAVE and LOAD ask a question in the snapshot that they do not ask in this build.
            let differs = (&*game.name, build) == ("pawguide", "own.tap");
            if output.status != Some(0) && !differs {
                failures.push(format!("{} as {build}: {:.400}", game.name, output.stdout));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
