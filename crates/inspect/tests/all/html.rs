//! The HTML report, in a real browser where there is one.

use std::collections::HashSet;
use std::process::Command;

use pawprint_database::{
    Condact, Database, Entry, Exit, Game, Location, NO_WORD, Object, Op, Process, Text, Word,
    WordKind,
};
use pawprint_inspect::{Deed, Ending, Puzzles, Section, Subject, html, html_with_design};
use pawprint_media::Media;
use serde_json::{Value, json};

const MARKUP: &str = "</script><script>document.body.remove()</script><img src=\"x.png\"> &amp;";

/// A game whose every text holds markup, and which refers to things that it lacks.
fn small_game() -> Subject {
    let text = |words: &str| Text::from(format!("{words}{MARKUP}").as_bytes());
    let room = |words, to| Location {
        text: text(words),
        exits: vec![Exit { word: 2, to }, Exit { word: 9, to: 77 }],
        ..Location::default()
    };
    let word = |spelling: &[u8; 5], number, kind| Word { spelling: *spelling, number, kind };
    let steps = [(Op::At, 1), (Op::Set, 60), (Op::Message, 1), (Op::Message, 99), (Op::Process, 9)];
    let condacts = steps.map(|(op, first)| Condact { op, args: [first, 0], address: 0 }).into();
    let entry = Entry { verb: 20, noun: 50, condacts, address: 0 };
    let lamp = Object { text: text("A lamp. "), noun: 50, adjective: NO_WORD, ..Object::default() };
    let mut database = Database {
        locations: vec![room("", 1), room("A cellar. It's damp. ", 0)],
        messages: vec![text(""), text("The caf@ door is locked. ")],
        system_messages: vec![text("")],
        objects: vec![lamp],
        vocabulary: vec![
            word(b"NORTH", 2, WordKind::Noun),
            word(b"<B>\"'", 20, WordKind::Verb),
            word(b"LAMP ", 50, WordKind::Noun),
            word(b"TORCH", 50, WordKind::Noun),
        ],
        processes: vec![Process { entries: vec![entry], address: 0 }],
        ..Database::default()
    };
    database.defaults.ink = 6;
    let mut subject = Subject::new(MARKUP, Game::from(database));
    subject.charmap.overlay(&"@=é".parse().unwrap());
    subject.rom_font = [0x3C; 768];
    subject
}

fn real_game(game: &pawprint_corpus::Game) -> Subject {
    let opened = pawprint_media::open(&std::fs::read(&game.prompt).unwrap(), None).unwrap();
    let Media::Snapshot(snapshot) = opened.media else { panic!("{} is a snapshot", game.name) };
    Subject::new(&game.name, Game::from_banks(&snapshot.banks, snapshot.model).unwrap())
}

/// What `probe.html` sees of a report at a phone's width. It follows the last query's second result.
fn browse(subject: &Subject, queries: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let probe = folder.path().join("probe.html");
    std::fs::write(&probe, include_str!("probe.html")).unwrap();
    std::fs::write(folder.path().join("report.html"), html(subject)).unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(is_root.then_some("--no-sandbox"))
        .args(["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run"])
        .args(["--disable-background-networking", "--disable-component-update", "--disable-sync"])
        .args(["--allow-file-access-from-files", "--enable-logging=stderr"])
        .args(["--timeout=60000", "--virtual-time-budget=10000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(format!("file://{}?q={}", probe.display(), queries.join("&q=")))
        .output()
        .unwrap();

    // A script's error goes to the console, as does any fetch that the policy stops.
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(log.lines().find(|line| line.contains(":CONSOLE")), None);
    let page = String::from_utf8(output.stdout).unwrap();
    let codes = page.split("<pre id=\"seen\">").nth(1).and_then(|rest| rest.split('<').next());
    let seen: Value = serde_json::from_str(&format!("[{}]", codes.expect(&log)))
        .and_then(|bytes: Vec<u8>| serde_json::from_slice(&bytes))
        .expect("the probe ran to its end");

    for nothing in ["dead", "outside", "fetched", "tooWide"] {
        assert_eq!(seen[nothing], json!([]), "{nothing}");
    }
    assert_eq!(seen["repeatedIds"], 0);
    assert_eq!(seen["scripts"], 1);
    assert_eq!(seen["landsInView"], true, "a link scrolls to its target");
    assert_eq!(seen["headingInView"], true, "a condact is seen under its entry's heading");
    assert_eq!(seen["back"], json!(vec![[true; 2]; 4]), "Back restores the place and the focus");
    assert_eq!(seen["pinched"], 2);
    assert_eq!(seen["first"], json!(["summary"]));
    assert_eq!(seen["room"], json!([true, "locations"]), "a room on the map is a link");
    seen
}

#[test]
fn in_a_browser_search_finds_and_a_games_markup_stays_text() {
    if !pawprint_corpus::has_tool("chromium") {
        return;
    }
    let cases = [
        ("a synonym", "torch", json!(["noun-50"])),
        ("a thing by its number", "flag:60", json!(["flag-60"])),
        ("a number with no space", "flag60", json!(["flag-60"])),
        ("a curly apostrophe", "it’s", json!(["location-1"])),
        ("quotes and a stop", "“torch”.", json!(["noun-50"])),
        ("a combining accent", "cafe\u{301}", json!(["message-1", "entry-0-0"])),
        ("a condact", "set 60", json!(["entry-0-0", "flag-60"])),
        ("no such word", "xyzzy", json!([])),
        ("words in any order", "locked door", json!(["message-1", "entry-0-0"])),
        ("any case, with no accent", "CAFE", json!(["message-1", "entry-0-0"])),
    ];
    let seen = browse(&small_game(), &cases.each_ref().map(|case| case.1));
    for (why, query, found) in cases {
        assert_eq!(seen["found"][query], found, "{why}");
    }
    assert_eq!(seen["arrived"], json!(["#entry-0-0", "processes"]));
    assert_eq!(seen["title"], MARKUP);
    assert_eq!(seen["message"], MARKUP);
    assert_eq!(seen["paintedColours"], 2, "the game's font is painted in ink on paper");
}

#[test]
fn the_largest_game_works_in_a_browser() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    if !pawprint_corpus::has_tool("chromium") {
        return;
    }
    let seen = browse(&real_game(&corpus.game("leopold")), &["flag 38"]);
    assert_eq!(seen["found"]["flag 38"][0], "flag-38");
    assert_eq!(seen["labelIsHit"], true, "a tap on an exit's label is not taken by its room");
    assert!(seen["links"].as_u64().unwrap() > 5000);
}

#[test]
fn a_thing_links_to_its_uses_and_they_link_back() {
    let page = html(&small_game());
    let cases = [
        ("flag-60", "condact-0-0-1"),
        ("condact-0-0-1", "flag-60"),
        ("message-1", "condact-0-0-2"),
        ("location-1", "condact-0-0-0"),
        ("location-0", "object-0"),
        ("noun-50", "entry-0-0"),
        ("object-0", "noun-50"),
        ("location-0", "noun-2"),
        ("object-0", "entry-0-0"),
        ("condact-0-0-1", "reference-SET"),
        ("finding-1", "location-0"),
    ];
    for (from, to) in cases {
        let (_, rest) = page.split_once(&format!(" id=\"{from}\"")).expect(from);
        let up_to_next_id = rest.split(" id=\"").next().unwrap();
        assert!(up_to_next_id.contains(&format!("href=\"#{to}\"")), "{from} to {to}");
    }
}

#[test]
fn a_move_by_a_rule_is_a_way_out_with_its_words_and_conditions() {
    let mut subject = small_game();
    let steps = [(Op::At, 1), (Op::Carried, 0), (Op::Goto, 0), (Op::Zero, 60)];
    subject.game.database.processes[0].entries[0].condacts =
        steps.map(|(op, first)| Condact { op, args: [first, 0], address: 0 }).into();
    subject.game.database.locations[1].exits.clear();

    let (mut listing, mut json) = (Vec::new(), Vec::new());
    pawprint_inspect::write_listing(&subject, Section::Locations, Some(1), &mut listing).unwrap();
    let listing = String::from_utf8(listing).unwrap();
    assert!(listing.contains("LAMP ->   0") && listing.contains("if CARRIED 0"), "{listing}");
    pawprint_inspect::write_json(&subject, &mut json).unwrap();
    let conditions = json!([{"name": "CARRIED", "args": [0]}]);
    assert_eq!(
        serde_json::from_slice::<Value>(&json).unwrap()["locations"][1]["moves"],
        json!([{"words": "<B>\"' LAMP", "to": 0, "process": 0, "entry": 0, "conditions": conditions}])
    );
    let page = html(&subject);
    assert!(page.contains("LAMP</code> → <a href=\"#location-0\">"));
    let label = page.split("<a href=\"#location-0\">").filter_map(|it| it.split('<').next());
    assert_eq!(label.filter(|text| text.ends_with("LAMP → 0")).count(), 1, "on the map");
}

#[test]
fn the_chart_and_the_endings_keep_a_games_markup_as_text() {
    let deed =
        |needs: &[usize]| Deed { command: MARKUP.into(), room: MARKUP.into(), needs: needs.into() };
    let deeds = vec![deed(&[]), deed(&[0]), deed(&[1]), deed(&[0]), deed(&[2, 3])];
    let puzzles = Puzzles { title: MARKUP.into(), deeds, unsolved: Some(MARKUP.into()) };
    let svg = puzzles.to_svg();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(svg.descendants().filter(|node| node.has_tag_name("path")).count(), 5);
    assert_eq!(puzzles.to_dot().matches(" -> ").count(), 5);

    let ending = Ending { kind: "win".into(), process: 0, entry: 0, text: MARKUP.into() };
    let page = html_with_design(&small_game(), &[ending], Some(&puzzles));
    assert!(page.contains("Not solved") && page.contains(" id=\"ending-1\""));
    assert_eq!(page.matches("<script>").count(), 1);
}

#[test]
fn every_real_game_has_an_id_for_each_condact_and_no_dead_link() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let subject = real_game(&game);
        let page = html(&subject);
        let values =
            |opening| page.split(opening).skip(1).filter_map(|rest| rest.split('"').next());
        let ids: HashSet<_> = values(" id=\"").collect();
        assert_eq!(ids.len(), values(" id=\"").count(), "{}: an id repeats", game.name);
        assert_eq!(values(" href=\"#").find(|link| !ids.contains(link)), None, "{}", game.name);
        let entries = subject.database().processes.iter().flat_map(|process| &process.entries);
        let condacts: usize = entries.map(|entry| entry.condacts.len()).sum();
        assert_eq!(values(" id=\"condact-").count(), condacts, "{}", game.name);
    }
}
