//! `pawprint inspect`.

use std::path::Path;

use pawprint_corpus::Corpus;
use pawprint_database::{Game, State};
use pawprint_inspect::Section;
use pawprint_media::{Snapshot, Tape, block};
use serde_json::{Value, json};

use crate::fixtures::{PART_TWO, castle};
use crate::sandbox::{Output, Sandbox};

fn inspect(sandbox: &Sandbox, game: &Path, more: &[&str]) -> Output {
    sandbox.pawprint(&[&["inspect", game.to_str().unwrap()], more].concat())
}

fn printed(game: &Path, more: &[&str]) -> String {
    let output = inspect(&Sandbox::new(), game, more);
    assert_eq!(output.status, Some(0), "{game:?} {more:?}: {}", output.stderr);
    let control = output.stdout.chars().find(|&c| c.is_control() && c != '\n');
    assert_eq!(control, None, "{game:?} {more:?}");
    output.stdout
}

fn parsed(game: &Path, more: &[&str]) -> Value {
    serde_json::from_str(&printed(game, &[&["--json"], more].concat())).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn expected(corpus: &Corpus, name: &str) -> Value {
    serde_json::from_slice(&corpus.read(&format!("games/expected/{name}.json"))).unwrap()
}

fn blocks(source: &str) -> Vec<Vec<u8>> {
    let sandbox = Sandbox::new();
    sandbox.build("game.tap", source, &[]);
    Tape::read(&sandbox.read("game.tap")).unwrap().data_blocks().map(<[u8]>::to_vec).collect()
}

/// unPAWs reads neither redrawn quotation marks nor drop capitals. Of a game with such capitals,
/// the small letters and digits are compared.
fn comparable(game: &str, text: &str) -> String {
    match game {
        "knight-life" => text.replace('{', "“").replace('|', "”").replace('}', "‘"),
        "gods-of-war" | "jekyll-hyde" => {
            text.matches(|it: char| it.is_lowercase() || it.is_numeric()).collect()
        }
        _ => text.to_owned(),
    }
}

#[test]
fn json_of_every_game_as_its_users_have_it_agrees_with_unpaws() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let (name, ours) = (&game.name, parsed(&game.original, &[]));
        let theirs = expected(&corpus, name);
        assert_eq!(ours["schema"], 1);
        assert_eq!(ours["pages"], theirs["pages"], "{name}");
        assert_eq!(ours["language"], if game.is_spanish { "es" } else { "en" }, "{name}");
        assert_eq!(list(&ours["flags"]).len(), 256, "{name}");
        for (table, count) in theirs["counts"].as_object().unwrap() {
            assert_eq!(*count, list(&ours[table]).len(), "{name}: {table}");
        }
        let entries = list(&ours["processes"]).iter().flat_map(|process| list(&process["entries"]));
        let condacts: usize = entries.map(|entry| list(&entry["condacts"]).len()).sum();
        assert_eq!(theirs["condact_count"], condacts, "{name}");
        // unPAWs leaves Spanish letters as the signs that they replace.
        if !game.is_spanish {
            assert_eq!(ours["vocabulary"], theirs["vocabulary"], "{name}");
            for table in ["locations", "messages", "system_messages", "objects"] {
                for item in list(&ours[table]) {
                    let id = item["id"].to_string();
                    let texts = [&item["text"], &theirs[table][&id]];
                    let [ours, theirs] = texts.map(|text| comparable(name, text.as_str().unwrap()));
                    assert_eq!(ours, theirs, "{name}: {table} {id}");
                }
            }
        }
    }
}

#[test]
fn every_game_lists_whole_and_shows_its_live_state() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let (name, json) = (&game.name, parsed(&game.prompt, &[]));
        assert_eq!(json["running"], true, "{name}");
        let summary = printed(&game.prompt, &[]);
        assert!(summary.lines().count() <= 24, "{name}: {summary}");
        assert!(summary.contains(&format!("at location {}", json["flags"][38])), "{name}");
        let all = printed(&game.prompt, &["all"]);
        for (table, heading) in [("messages", "Message "), ("processes", "Process ")] {
            let listed = all.lines().filter(|line| line.starts_with(heading)).count();
            assert_eq!(listed, list(&json[table]).len(), "{name}: {table}");
        }
    }
}

#[test]
fn other_systems_are_refused() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.games().iter().filter(|game| !game.is_paw) {
        let output = inspect(&Sandbox::new(), &game.original, &["--json"]);
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""), "{}", game.name);
        assert!(output.stderr.contains("not a PAW adventure"), "{}", output.stderr);
    }
}

#[test]
fn listings_searches_and_uses_say_what_the_game_holds() {
    let cases: &[(&[&str], &str)] = &[
        (&["response"], "MES 0           ; \"The door is\""),
        (&["Process", "1"], "LET 53 64       ; list_control"),
        (&["conn", "2"], "S     ->   0 ; Courtyard"),
        (&["SYS", "2"], "\"\\n\n   What will you do?\\n\""),
        (&["vocab"], "noun          2  S, SOUTH\n"),
        (&["object", "2"], "noun HELME (52), no adjective, weight 1, wearable"),
        (&["flags", "37"], "Flag  37 =   4 ; max_carried"),
        (&["--find", "STEPS  lead"], "location 0: You are in the courtyard"),
        (&["--find", "helmet"], "noun 52: HELME"),
        (&["--uses", "flag:11"], "Written by (1):\n  process 0 entry 2, OPEN DOOR"),
        (&["--uses", "Object: horse"], "object 3: a horse"),
        (&["--uses", "word:south"], "exit S from location 2"),
        (&["--uses", "process:3"], "Called by (1):\n  process 2 entry 0"),
    ];
    let game = castle();
    for &(arguments, wanted) in cases {
        let text = printed(game, arguments);
        assert!(text.contains(wanted), "{arguments:?}: {text}");
    }
    assert_eq!(parsed(game, &["--uses", "process:3"])["items"][0]["uses"][0]["process"], 2);
    let horse = json!({"kind": "object", "id": 3, "text": "a horse"});
    assert!(list(&parsed(game, &["--find", "a horse"])["matches"]).contains(&horse));
}

#[test]
fn real_games_list_their_graphics_dictionaries_and_spanish_letters() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases: &[(&str, &[&str], &str)] = &[
        ("pawguide", &["Process", "5"], "LET 51 2        ; object = a helmet"),
        ("pawguide", &["udg", "144"], "▄▄▄▄▄▄▄▄\n00000000\n000000FF"),
        ("autobus", &["--find", "los ninos"], "los niños"),
        ("autobus", &["dictionary"], "165  \" que \""),
        ("autobus", &["location", "1", "--charmap", "|=N"], "los niNos"),
    ];
    for &(name, arguments, wanted) in cases {
        let text = printed(&corpus.game(name).prompt, arguments);
        assert!(text.contains(wanted), "{arguments:?}: {text}");
    }
}

#[test]
fn a_mistaken_request_is_refused_with_its_cause() {
    let cases: &[(&[&str], &str)] = &[
        (&["nonsense"], "the sections are summary, locations"),
        (&["co"], "it could be connections or"),
        (&["message", "200"], "no number 200 in its messages"),
        (&["summary", "1"], "takes no number"),
        (&["--find", " "], "needs some text"),
        (&["--uses", "38"], "is not KIND:NUMBER"),
        (&["--uses", "flag:256"], "from 0 to 255"),
        (&["--uses", "object:8"], "from 0 to 3"),
        (&["--uses", "word:zebra"], "nothing in this game answers"),
        (&["--part", "2"], "not a tape"),
    ];
    for &(arguments, cause) in cases {
        let output = inspect(&Sandbox::new(), castle(), arguments);
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""), "{arguments:?}");
        assert!(output.stderr.contains(cause), "{arguments:?}: {}", output.stderr);
    }
}

#[test]
fn help_names_every_section() {
    let help = Sandbox::new().pawprint(&["inspect", "--help"]).stdout;
    Section::all().for_each(|section| assert!(help.contains(section.name()), "{section}"));
}

#[test]
fn without_a_running_game_the_state_is_that_of_a_new_one() {
    let sandbox = Sandbox::new();
    let json = parsed(&sandbox.build("castle.tap", pawprint_corpus::CASTLE, &[]), &[]);
    assert_eq!(json["running"], false);
    assert_eq!([37, 38, 46, 52].map(|flag| json["flags"][flag].clone()), [4, 0, 255, 10]);
    assert!(list(&json["objects"]).iter().all(|object| object["location"] == object["start"]));
    assert_eq!(parsed(castle(), &[])["running"], true);
}

#[test]
fn a_saved_position_replaces_the_state() {
    let (sandbox, game) = (Sandbox::new(), castle());
    let snapshot = Snapshot::read(&std::fs::read(game).unwrap()).unwrap();
    let mut state = State::at_start(&Game::from_snapshot(&snapshot).unwrap().database);
    (state.flags[200], state.objects[3]) = (99, 254);
    let tape = Tape::from_blocks([block(0xFF, &state.to_bytes())]).to_tap();
    let save = sandbox.write("save.tap", tape);
    let arguments = ["--tape", save.to_str().unwrap()];
    let json = parsed(game, &arguments);
    assert_eq!([&json["flags"][200], &json["objects"][3]["location"]], [99, 254]);
    let other = inspect(&sandbox, Path::new("demo"), &arguments);
    assert!(other.stderr.contains("no saved position of this game"), "{other:?}");
}

#[test]
fn a_tape_with_several_parts_says_so_and_part_picks() {
    let longer = format!("{PART_TWO} LOCATION moor {{ \"A moor.\"; }}");
    let [first, second] = [pawprint_corpus::CASTLE, &longer].map(blocks);
    // A one-page database is the last two files, each a header and its data.
    let database = |blocks: &[Vec<u8>]| blocks[blocks.len() - 4..].to_vec();
    let cases = [
        ("two games", [first.clone(), second.clone()]),
        ("two databases", [database(&first), database(&second)]),
        ("a game and a database", [first.clone(), database(&second)]),
    ];
    for (why, halves) in cases {
        let sandbox = Sandbox::new();
        let tape = sandbox.write("both.tap", Tape::from_blocks(halves.concat()).to_tap());
        let default = inspect(&sandbox, &tape, &[]);
        assert!(default.stderr.contains("--part picks another: 2 "), "{why}: {default:?}");
        for (part, locations) in [("1", 3), ("2", 4)] {
            let json = parsed(&tape, &["--part", part]);
            assert_eq!(list(&json["locations"]).len(), locations, "{why}");
        }
        let missing = inspect(&sandbox, &tape, &["--part", "3"]);
        assert_eq!(missing.status, Some(2), "{why}");
        assert!(missing.stderr.contains("there is no part 3"), "{why}: {missing:?}");
    }
}

#[test]
fn damage_is_a_warning_and_the_other_pictures_are_written() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (sandbox, game) = (Sandbox::new(), corpus.game("lost-twilight").prompt);
    let output = inspect(&sandbox, &game, &["--json", "--pictures", "new/folder"]);
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    let json: Value = serde_json::from_str(&output.stdout).unwrap();
    assert!(output.stderr.contains(json["warnings"][0].as_str().unwrap()), "{}", output.stderr);
    assert!(list(&json["locations"]).iter().any(|location| location["picture"] == true));
    for location in list(&json["locations"]) {
        let name = format!("new/folder/{:03}.png", location["id"].as_u64().unwrap());
        let png = std::fs::read(sandbox.path(&name)).ok();
        let width_and_height = png.as_ref().map(|png| &png[16..24]);
        let wanted = (location["picture"] == true).then_some(&[0, 0, 1, 0, 0, 0, 0, 176][..]);
        assert_eq!(width_and_height, wanted, "{name}");
    }
}

#[test]
fn html_goes_to_its_file_alike_each_time_and_never_over_the_game() {
    let sandbox = Sandbox::new();
    let bytes = std::fs::read(castle()).unwrap();
    let game = sandbox.write("game.z80", &bytes);
    for (file, status) in [("a.html", 0), ("b.html", 0), ("game.z80", 2)] {
        let output = inspect(&sandbox, &game, &["--html", file]);
        assert_eq!((output.status, output.stdout.as_str()), (Some(status), ""), "{file}");
    }
    assert!(sandbox.read("a.html").starts_with(b"<!DOCTYPE html>"));
    assert!(sandbox.read("a.html") == sandbox.read("b.html"));
    assert!(sandbox.read("game.z80") == bytes);
}
