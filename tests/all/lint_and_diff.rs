//! `pawprint lint` and `pawprint diff`.

use pawprint_database::{Game, Op};
use pawprint_media::{Snapshot, SnapshotFormat, Tape, block};
use serde_json::{Value, json};

use crate::fixtures::castle;
use crate::sandbox::Sandbox;

fn position(location: u8, objects: &[u8]) -> Vec<u8> {
    let mut bytes = [0; 544];
    bytes[38] = location;
    bytes[256..=256 + objects.len()].copy_from_slice(&[objects, &[255]].concat());
    Tape::from_blocks([block(0xFF, &bytes)]).to_tap()
}

#[test]
fn saved_positions_are_compared_without_their_game() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", position(1, &[1, 252]));
    sandbox.write("b.tap", position(2, &[254, 252]));
    sandbox.write("other.tap", position(1, &[1]));
    let cases: &[(&[&str], i32, &str, &str)] = &[
        (&["diff", "a.tap", "a.tap"], 0, "", ""),
        (
            &["diff", "a.tap", "b.tap"],
            1,
            "flag 38 (location): 1 -> 2\nobject 0: location 1 -> carried\n",
            "",
        ),
        (&["diff", "a.tap", "other.tap"], 2, "", "not of one game"),
        (
            &["diff", "a.tap", "b.tap", "--only", "databases"],
            2,
            "",
            "a.tap: this is a saved position",
        ),
        (&["diff", "a.tap", "missing.z80"], 2, "", "missing.z80"),
        (&["lint", "a.tap"], 2, "", "a.tap"),
    ];
    for &(arguments, status, stdout, stderr) in cases {
        let output = sandbox.pawprint(arguments);
        assert_eq!((output.status, &*output.stdout), (Some(status), stdout), "{output:?}");
        assert!(output.stderr.contains(stderr), "{output:?}");
    }
}

#[test]
fn one_spoiled_byte_is_one_lint_error_and_one_difference() {
    let sandbox = Sandbox::new();
    let bytes = std::fs::read(castle()).unwrap();
    sandbox.write("good.z80", &bytes);
    let mut snapshot = Snapshot::read(&bytes).unwrap();
    let database = Game::from_banks(&snapshot.banks, snapshot.model).unwrap().database;
    let mut entries = database.processes[0].entries.iter().enumerate();
    let (entry, first) = entries.find(|(_, entry)| entry.condacts[0].op == Op::SysMess).unwrap();
    snapshot.banks[2][usize::from(first.condacts[0].address) + 1 - 0x8000] = 250;
    sandbox.write("bad.z80", snapshot.write(SnapshotFormat::Z80).unwrap());

    let report = |arguments: &[&str], status| {
        let output = sandbox.pawprint(arguments);
        assert_eq!(output.status, Some(status), "{output:?}");
        serde_json::from_str::<Value>(&output.stdout).unwrap()
    };
    assert_eq!(report(&["lint", "good.z80", "--json"], 0)["errors"], 0);
    let linted = report(&["lint", "bad.z80", "--json"], 1);
    let findings = linted["findings"].as_array().unwrap().iter();
    let errors: Vec<_> = findings
        .filter(|found| found["severity"] == "error")
        .map(|found| &found["place"])
        .collect();
    assert_eq!(errors, [&json!({"kind": "condact", "process": 0, "entry": entry, "condact": 0})]);

    assert_eq!(report(&["diff", "good.z80", "good.z80", "--json"], 0)["differences"], json!([]));
    let compared = report(&["diff", "good.z80", "bad.z80", "--json"], 1);
    let [only] = &compared["differences"].as_array().unwrap()[..] else { panic!("{compared}") };
    assert_eq!((&only["change"], &only["new"]), (&json!("changed"), &json!(entry)));
}

#[test]
fn the_games_on_one_tape_are_linted_as_parts() {
    let sandbox = Sandbox::new();
    let one_object = r#"#include <english>
        LOCATION road { "A road."; } OBJECT lamp { "a lamp"; } PROCESS 1 { _ _: LOAD; }"#;
    let tapes = [pawprint_corpus::CASTLE, one_object]
        .map(|source| std::fs::read(sandbox.build("part.tap", source, &[])).unwrap());
    sandbox.write("both.tap", tapes.concat());
    let output = sandbox.pawprint(&["lint", "both.tap"]);
    let is_mismatch = |line: &str| {
        line.starts_with("both.tap part 2: game") && line.ends_with("[parts-disagree]")
    };
    assert!(output.stdout.lines().any(is_mismatch), "{output:?}");
}
