//! `pawprint publish`, with a stand-in for the player. web/tests plays what it writes.

use base64::prelude::{BASE64_STANDARD, Engine};
use pawprint::publish::zip;
use pawprint_corpus::CASTLE;
use pawprint_loader::Options;
use pawprint_media::{Model, unzip};
use serde_json::{Value, json};

use crate::fixtures::{PART_TWO, castle};
use crate::sandbox::{Output, Sandbox};

const PLAYER: &str = r#"<!doctype html><title>pawprint</title><p>The player.</p>
<script type="application/json" id="published">null</script><script>play()</script>"#;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("player.html", PLAYER);
    std::fs::copy(castle(), sandbox.path("castle.z80")).unwrap();
    sandbox
}

fn run(sandbox: &Sandbox, arguments: &[&str]) -> Output {
    sandbox.pawprint(&[&["publish", "--player", "player.html"], arguments].concat())
}

#[track_caller]
fn publish(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let output = run(sandbox, &[arguments, &["-o", "game.html"]].concat());
    assert_eq!(output.status, Some(0), "{output:?}");
    String::from_utf8(sandbox.read("game.html")).unwrap()
}

fn game_in(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="published">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn bytes_of(game: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(game["base64"].as_str().unwrap()).unwrap()
}

fn rooms(bytes: &[u8]) -> Vec<String> {
    pawprint::Game::open(bytes).unwrap().rooms()
}

#[test]
fn a_page_is_the_player_with_the_game_and_its_title() {
    let sandbox = project();
    let page = publish(&sandbox, &["castle.z80"]);
    assert!(page.starts_with("<!doctype html><title>castle</title><p>The player.</p>"));
    assert!(page.ends_with("</script><script>play()</script>"));
    let base64 = BASE64_STANDARD.encode(sandbox.read("castle.z80"));
    let expected =
        json!({ "title": "castle", "name": "castle.z80", "base64": base64, "hasSpoilers": true });
    assert!(game_in(&page) == expected);
}

#[test]
fn the_demo_is_not_carried_twice() {
    let page = publish(&project(), &["demo", "--no-spoilers", "--title", "Moon"]);
    assert_eq!(game_in(&page), json!({ "title": "Moon", "name": "demo", "hasSpoilers": false }));
}

#[test]
fn the_real_page_can_be_published_and_carries_amstrads_notice() {
    let sandbox = project();
    sandbox.write("player.html", std::fs::read("web/index.html").unwrap());
    let page = publish(&sandbox, &["castle.z80"]);
    let words = page.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("Amstrad have kindly given their permission"));
    assert_eq!(game_in(&page)["name"], "castle.z80");
}

#[test]
fn a_title_or_a_name_stays_text() {
    let sandbox = project();
    let title = r#"</title></script><!--<script type="application/json" id="published">&amp; $0 é"#;
    sandbox.write("games.zip", zip(&[("<b>.z80".into(), sandbox.read("castle.z80"))]));
    let page = publish(&sandbox, &["games.zip", "--entry", "<b>.z80", "--title", title]);
    assert_eq!(page.matches('<').count(), PLAYER.matches('<').count());
    assert!(page.contains("<title>&lt;/title>&lt;/script>") && page.contains("&amp;amp; $0 é<"));
    let game = game_in(page.split_once("</title>").unwrap().1);
    assert_eq!((&game["title"], &game["part"]["entry"]), (&json!(title), &json!("<b>.z80")));

    // A published page serves as a player, and keeps nothing of its game.
    let fresh = publish(&sandbox, &["demo"]);
    sandbox.write("player.html", page);
    assert_eq!(publish(&sandbox, &["demo"]), fresh);
}

#[test]
fn source_is_built_with_its_includes_and_switches() {
    let sandbox = project();
    sandbox.write("story.paw", "#include <english>\n#include \"rooms.inc\"\n");
    let rooms_inc =
        "LOCATION a { \"A gate.\"; }\n#ifdef BIG\nLOCATION b { \"A yard.\"; }\n#endif\n";
    sandbox.write("rooms.inc", rooms_inc);
    let game = game_in(&publish(&sandbox, &["story.paw", "-D", "BIG"]));
    assert_eq!(game["name"], "story.tap");
    assert_eq!(rooms(&bytes_of(&game)), ["A gate.", "A yard."]);
    assert_eq!(rooms(&bytes_of(&game_in(&publish(&sandbox, &["story.paw"])))), ["A gate."]);
}

#[test]
fn several_games_are_parts_in_the_order_given() {
    let sandbox = project();
    sandbox.write("zoo.paw", PART_TWO);
    let packed = [("readme.txt", b"Spoilers.".to_vec()), ("in/b.z80", sandbox.read("castle.z80"))];
    sandbox.write("more.zip", zip(&packed.map(|(name, bytes)| (name.into(), bytes))));
    let game = game_in(&publish(&sandbox, &["zoo.paw", "castle.z80", "more.zip", "castle.z80"]));
    assert_eq!(game["part"], json!({ "name": "1 zoo.tap", "entry": "1 zoo.tap" }));

    let bytes = bytes_of(&game);
    assert_eq!(rooms(&bytes)[0], "Part two.");
    let loaded = pawprint_session::Game::load("zoo.zip".as_ref(), &bytes, &Options::default());
    let entries: Vec<_> = loaded.unwrap().parts().into_iter().filter_map(|it| it.entry).collect();
    assert_eq!(entries, ["1 zoo.tap", "2 castle.z80", "3 b.z80", "4 castle.z80"]);
}

#[test]
fn play_starts_at_the_part_and_on_the_model_asked_for() {
    let sandbox = project();
    sandbox.build("one.tap", CASTLE, &[]);
    sandbox.build("two.tap", PART_TWO, &[]);
    sandbox.write("both.tap", [sandbox.read("one.tap"), sandbox.read("two.tap")].concat());
    let game = game_in(&publish(&sandbox, &["both.tap", "--part", "2"]));
    assert!(game["part"]["number"] == 2 && bytes_of(&game) == sandbox.read("both.tap"));

    for (asked, model) in [("48", Model::Spectrum48), ("128", Model::Spectrum128)] {
        let game = game_in(&publish(&sandbox, &["one.tap", "--model", asked]));
        let loaded = pawprint_loader::load(&bytes_of(&game), &Options::default()).unwrap();
        assert_eq!(loaded.machine.model(), model);
    }
}

#[test]
fn a_zip_holds_the_page_as_its_index_and_can_be_published_again() {
    let sandbox = project();
    for title in ["First", "Second"] {
        let output = run(&sandbox, &["castle.z80", "--title", title, "-o", "game.ZIP"]);
        assert_eq!(output.status, Some(0), "{output:?}");
        let page = publish(&sandbox, &["castle.z80", "--title", title]);
        assert!(unzip(&sandbox.read("game.ZIP")).unwrap() == [("index.html".into(), page.into())]);
    }
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let sandbox = project();
    sandbox.write("empty.tap", "");
    sandbox
        .write("bad.paw", "#include <english>\nLOCATION gate { \"A gate.\"; }\n#include \"lost\"");
    sandbox.write("games.zip", zip(&[("castle.z80".into(), sandbox.read("castle.z80"))]));
    sandbox.write("site.zip", zip(&[("index.html".into(), b"<p>Mine.</p>".into())]));
    sandbox.write("snapshot.html", sandbox.read("castle.z80"));
    sandbox.write("game.html", "<p>Old.</p>");
    for (command, why) in [
        ("empty.tap -o game.html", "empty.tap: the file is empty"),
        ("castle.z80 missing.tap -o game.html", "cannot read missing.tap"),
        ("castle.z80 bad.paw -o game.html", "lost"),
        ("castle.z80 --part 2 -o game.html", "castle.z80: "),
        ("castle.z80 --real-tape -o game.html", "cannot carry"),
        ("demo -o castle.z80", "must end in .html or .zip"),
        ("demo -o player.html", "it is an input"),
        ("games.zip -o games.zip", "it is an input"),
        ("demo -o games.zip", "it is a zip"),
        ("demo -o site.zip", "it is a zip"),
        ("demo -o snapshot.html", "it is a snapshot"),
    ] {
        let words: Vec<_> = command.split(' ').collect();
        let file = words[words.len() - 1];
        let before = sandbox.read(file);
        let output = run(&sandbox, &words);
        assert!(output.status == Some(2) && output.stderr.contains(why), "{command}: {output:?}");
        assert!(sandbox.read(file) == before, "{command}");
    }

    // The site's own page needs the files beside it.
    let index = PLAYER.replace("<script>play()", r#"<script type="module" src="main.js">"#);
    for other in ["<title>Some other page</title>", &index] {
        sandbox.write("player.html", other);
        let output = run(&sandbox, &["demo", "-o", "new.html"]);
        assert!(output.stderr.contains("player.html: this is not pawprint's player"), "{output:?}");
        assert!(output.status == Some(2) && !sandbox.path("new.html").exists());
    }
}

#[test]
#[cfg(not(feature = "player"))]
fn without_a_player_it_says_how_to_get_one() {
    let output = Sandbox::new().pawprint(&["publish", "demo", "-o", "game.html"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("make web") && output.stderr.contains("--player FILE"));
}
