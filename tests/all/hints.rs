//! Hints, wins and actions, as a program sees them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn a_bot_is_told_what_it_can_do_and_when_it_has_won() {
    let sandbox = Sandbox::new();
    sandbox.write("vault.paw", pawprint_corpus::VAULT);
    let lines = "north\n/actions\njump\n/winnable\n/undo 1\n/hint 3\nget key\nsouth\nunlock door\npull lever\n";
    let output = sandbox.pipe(&["play", "vault.paw", "--json"], lines);
    assert_eq!(output.status, Some(0), "{output:?}");
    let turns: Vec<Value> =
        output.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();

    let won: Vec<_> = turns.iter().map(|turn| turn["won"].as_bool().unwrap()).collect();
    assert_eq!(won, [&[false; 10][..], &[true]].concat());
    assert_eq!((&turns[3]["wait"], &turns[10]["wait"]), (&json!("game_over"), &json!("game_over")));

    let actions = turns[2]["actions"].as_array().unwrap();
    for (action, is_listed) in
        [("GET KEY", true), ("SOUTH", true), ("LOOK", false), ("MELT KEY", false)]
    {
        assert_eq!(actions.contains(&json!(action)), is_listed, "{action}: {actions:?}");
    }
    assert_eq!(turns[1]["actions"], Value::Null);
    assert_eq!(turns[4]["notes"][0], "No: the game can no longer be won.");
    assert_eq!(turns[6]["notes"], json!(["Try: GET KEY"]));
}
