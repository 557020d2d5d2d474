//! The story, as `--plain` and `--json` tell it, beside all that was printed.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SOURCE: &str = r#"
#include <english>
VOCABULARY { NOUN 2: "N"; VERB: "WAIT"; VERB: "READ"; }
LOCATION hall 0 { "It is cold in here, and a door leads {16}{2}north{16}{7} to the open air."; CONNECTIONS { N TO yard }; }
LOCATION yard 1 { "It is wet out here."; }
LOCATION sign 2 { ""; PICTURE INK 7 PAPER 0 { PLOT 10 170  LINE 200 0 } }
RESPONSE { WAIT _: MESSAGE "Time passes." DONE; READ _: PICTURE sign DONE; }
PROCESS 2 {
  _ _: SAVEAT PRINTAT 20 0;
  _ _: AT hall MES "The Hall    ";
  _ _: AT yard MES "The Yard    ";
  _ _: MES "Time:" PRINT 31 BACKAT;
}
"#;

fn play(sandbox: &Sandbox, how: &str, commands: &str) -> String {
    sandbox.write("game.paw", SOURCE);
    let output = sandbox.pipe(&["play", "game.paw", how], commands);
    assert_eq!(output.status, Some(0), "{output:?}");
    output.stdout
}

#[test]
fn plain_says_a_heading_once_and_the_rest_on_request_where_text_gives_every_word() {
    let (sandbox, commands) = (Sandbox::new(), "wait\nwait\nn\nwait\n/status\n");
    let count =
        |text: &str| ["The Hall", "The Yard", "Time:", "> wait"].map(|it| text.matches(it).count());
    let plain = play(&sandbox, "--plain", commands);
    assert_eq!(count(&plain), [1, 2, 1, 0], "{plain}");
    assert!(
        plain.contains("leads *north* to") && plain.ends_with("[The Yard, Time:4]\n"),
        "{plain}"
    );
    assert_eq!(count(&play(&sandbox, "--text", commands)), [3, 3, 6, 3]);
}

#[test]
fn plain_says_that_there_is_a_picture_and_can_write_it() {
    let sandbox = Sandbox::new();
    let plain = play(&sandbox, "--plain", "read\n/picture sign.png\n");
    assert!(plain.contains("[A picture."), "{plain}");
    assert!(sandbox.read("sign.png").starts_with(b"\x89PNG"));
    assert!(!play(&sandbox, "--text", "read\n").contains("picture"));
}

#[test]
fn json_has_both_renditions() {
    let lines = play(&Sandbox::new(), "--json", "wait\nxyzzy\n");
    let turns: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (&turns[1]["story"], &turns[1]["status"]),
        (&"Time passes.".into(), &"The Hall  Time:1".into())
    );
    assert!(turns[1]["text"].as_str().unwrap().contains("Time:1"));
    assert_eq!([&turns[1]["understood"], &turns[2]["understood"]], [true, false]);
}

#[test]
fn real_games_status_bars_stay_out_of_the_story() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for (name, bar) in [("jason-128sna", "0  0"), ("knight-life", "020"), ("the-beast", "TIME:")] {
        let game = corpus.game(name).original;
        let said = Sandbox::new().pipe(&["play", game.to_str().unwrap(), "--plain"], "i\ni\ni\n");
        assert!(said.status == Some(0) && !said.stdout.contains(bar), "{name}: {}", said.stdout);
    }
}
