//! What users stored with a released version still opens, and what their scripts read is still there.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// A copy of the files that the first release wrote, with its data folder.
fn first_release() -> Option<Sandbox> {
    let (stored, sandbox) = (pawprint_corpus::find()?.path("released/3b0f725"), Sandbox::new());
    for entry in walkdir::WalkDir::new(&stored).min_depth(1) {
        let from = entry.unwrap().into_path();
        let name = from.strip_prefix(&stored).unwrap().to_str().unwrap();
        if from.is_dir() {
            fs::create_dir(sandbox.path(name)).unwrap();
        } else {
            sandbox.write(name, fs::read(&from).unwrap());
        }
    }
    Some(sandbox)
}

fn play(sandbox: &Sandbox, options: &[&str], commands: &str) -> String {
    let output = sandbox.pipe(&[&["play", "moon.tap"], options].concat(), commands);
    assert_eq!(output.status, Some(0), "{options:?}: {output:?}");
    output.stdout
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stored_json(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&sandbox.read(name)).unwrap()
}

fn printed_json(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let output = sandbox.pawprint(arguments);
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// Every key of `old` is in `new`, at any depth, with the same value. `new` may have more keys.
fn assert_values_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_values_kept(old, new, &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "the length of {path}");
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_values_kept(old, new, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// Every key of `old` is in one of `new`, at any depth, with a value of the same type. Null stands
/// for any type, since it is what a search writes for what it did not find.
fn assert_keys_kept(old: &Value, new: &[&Value], path: &str) {
    let is_alike = |new: &&Value| std::mem::discriminant(old) == std::mem::discriminant(*new);
    assert!(!new.is_empty(), "{path} is gone");
    assert!(old.is_null() || new.iter().any(is_alike), "{path} has another type");
    for (key, old) in old.as_object().into_iter().flatten() {
        let new: Vec<_> = new.iter().filter_map(|new| new.get(key)).collect();
        assert_keys_kept(old, &new, &format!("{path}.{key}"));
    }
    if let Some(old) = old.as_array() {
        let new: Vec<_> = new.iter().filter_map(|new| new.as_array()).flatten().collect();
        old.iter().for_each(|old| assert_keys_kept(old, &new, &format!("{path}[]")));
    }
}

#[test]
fn a_built_game_plays_on_screen_and_as_text_to_its_end() {
    let Some(sandbox) = first_release() else { return };
    let screen = sandbox.run(&sandbox.path("moon.tap"), 500, "", &[]).stdout;
    assert!(screen.contains("THE MOON IS LATE"), "{screen}");
    let walkthrough = String::from_utf8(sandbox.read("explored/walkthrough.txt")).unwrap();
    let text = play(&sandbox, &["--text"], &walkthrough);
    assert!(text.contains("Your score is 100%"), "{text}");
}

#[test]
fn the_autosave_a_named_save_and_the_games_own_save_all_load() {
    let cases: [(&[&str], &str, u8); 4] = [
        (&["--resume"], "", 6),
        (&["--restore", "by the well"], "", 4),
        (&[], "/restore by the well\n", 4),
        (&[], "load\npos1\n", 5),
    ];
    for (options, commands, location) in cases {
        let Some(sandbox) = first_release() else { return };
        let turns = json_lines(&play(&sandbox, &[&["--json"], options].concat(), commands));
        assert_eq!(turns.last().unwrap()["location"], location, "{options:?} {commands}");
    }
}

#[test]
fn a_resumed_game_has_its_map() {
    let Some(sandbox) = first_release() else { return };
    let text = play(&sandbox, &["--text", "--resume"], "/map\n");
    let (_, map) = text.split_once("> /map\n").unwrap();
    for room in ["Kitchen", "Village Green", "Bakery", "Quay"] {
        assert!(map.contains(room), "{room}: {map}");
    }
    assert!(!map.contains("Orchard"), "{map}");
}

#[test]
fn a_transcript_is_added_to() {
    for (options, commands) in [
        (&["--text", "--transcript", "transcript.txt"][..], "read note\n"),
        (&["--text"], "/script transcript.txt\nread note\n"),
    ] {
        let Some(sandbox) = first_release() else { return };
        let transcript = || String::from_utf8(sandbox.read("transcript.txt")).unwrap();
        let before = transcript();
        play(&sandbox, options, commands);
        let after = transcript();
        let added = after.strip_prefix(&before).unwrap_or_else(|| panic!("rewritten: {after}"));
        assert!(added.contains("> read note\n") && added.contains("put the moon up"), "{added}");
    }
}

#[test]
fn recorded_and_explored_tests_pass_and_coverage_keeps_its_keys() {
    let Some(sandbox) = first_release() else { return };
    let output = sandbox.pawprint(&["test", "recorded.test", "explored", "--coverage", "new.json"]);
    assert!(output.status == Some(0) && output.stdout.contains("141 passed"), "{output:?}");
    let [old, new] = ["coverage.json", "new.json"].map(|name| stored_json(&sandbox, name));
    assert_values_kept(&old, &new, "coverage");
}

#[test]
fn play_keeps_its_keys() {
    let Some(sandbox) = first_release() else { return };
    let old = json_lines(&String::from_utf8(sandbox.read("play.jsonl")).unwrap());
    let new = json_lines(&play(&sandbox, &["--json"], "get lantern\ne\nn\n"));
    assert_values_kept(&old.into(), &new.into(), "play");
}

#[test]
fn inspect_keeps_its_keys() {
    let Some(sandbox) = first_release() else { return };
    let new = printed_json(&sandbox, &["inspect", "moon.tap", "--json"]);
    assert_values_kept(&stored_json(&sandbox, "inspect.json"), &new, "inspect");
}

#[test]
fn explore_keeps_its_keys() {
    let Some(sandbox) = first_release() else { return };
    let old = stored_json(&sandbox, "explore.json");
    let new = printed_json(&sandbox, &["explore", "moon.tap", "--turns", "40000", "--json"]);
    assert_keys_kept(&old, &[&new], "explore");
    // What it finds is free to improve.
    for key in ["version", "rooms_total", "entries_total"] {
        assert_eq!(old[key], new[key], "{key}");
    }
}

#[test]
fn lint_keeps_its_keys() {
    let Some(sandbox) = first_release() else { return };
    let source = r#"#include <english>
        VOCABULARY { VERB: "PUT"; }
        LOCATION hall { "Hall"; } LOCATION yard { "Yard"; } LOCATION box { "Box"; }
        OBJECT a { "A"; INITIALLYAT hall; } OBJECT b { "B"; INITIALLYAT hall; }
        OBJECT c { "C"; INITIALLYAT hall; }
        RESPONSE { PUT _: AUTOP 2 DONE; }"#;
    sandbox.write("container.paw", source);
    let old = stored_json(&sandbox, "lint.json");
    let new = printed_json(&sandbox, &["lint", "container.paw", "--json"]);
    assert_keys_kept(&old, &[&new], "lint");
    let mut findings = new["findings"].as_array().unwrap().iter();
    let found = findings.find(|found| found["code"] == "not-a-container").unwrap();
    for key in ["file", "line", "part", "place", "severity"] {
        assert_values_kept(&old["findings"][0][key], &found[key], key);
    }
}
