//! Shortcuts, unknown words, whole words and completion.

use pawprint_driver::Wait;
use pawprint_session::{Game, MemoryStore, Pace, Session};

use crate::rig::{game, location, options, play, settle, text};

const SOURCE: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "N", "NORTH"; NOUN 3: "S", "SOUTH"; NOUN 11: "UP"; VERB 11: "ASCEND"; NOUN 14: "INVEN";
  VERB: "GET", "GRAB"; VERB: "EXAM", "EXAMINE", "LOOK"; VERB: "REDES"; VERB: "WAIT"; VERB: "DIE";
  VERB: "BURNISH"; NOUN: "LANTERN"; NOUN: "LADDER"; NOUN: "KEY"; ADJECTIVE: "LARGE";
  PREPOSITION: "AGAINST"; CONJUNCTION: "AND";
}
LOCATION hall 0 { "A hall, with burnished keys."; CONNECTIONS { N TO yard }; }
LOCATION yard 1 { "A yard with a large ladder."; CONNECTIONS { S TO hall N TO pond }; }
LOCATION pond 2 { "A pond."; CONNECTIONS { S TO yard }; }
OBJECT lantern { "A lantern"; WORDS LANTERN _; INITIALLYAT CARRIED; }
RESPONSE {
  EXAM LANTERN: MESSAGE "Brass." DONE; EXAM _: MESSAGE "Nothing special." DONE; REDES _: DESC;
  WAIT _: MESSAGE "Time passes." DONE; INVEN _: INVEN; DIE _: END;
}
"#;

const SPANISH: &str = r#"
#include <spanish>
VOCABULARY {
  NOUN 14: "INVEN"; VERB: "EXAMI"; VERB: "MIRO", "MIRAR"; VERB: "ESPER"; VERB: "TIRO", "TIRAR";
  NOUN: "BOTEL";
}
LOCATION sala 0 { "Una sala con una botella."; }
RESPONSE {
  EXAMI BOTEL: MESSAGE "Verde." DONE; MIRAR _: DESC; ESPER _: MESSAGE "Esperas." DONE;
  INVEN _: MESSAGE "Nada." DONE;
}
"#;

fn start(source: &str, pace: Pace) -> Session {
    let mut session =
        Session::start(game(source), options(&MemoryStore::default(), pace)).unwrap().0;
    settle(&mut session);
    session
}

fn answer(session: &mut Session, line: &str) -> String {
    session.line(line).unwrap().turn.unwrap().output.text()
}

#[test]
fn a_shortcut_is_the_games_own_word() {
    let cases = [
        (SOURCE, "l", "A hall, with burnished keys."),
        (SOURCE, "L lantern", "Brass."),
        (SOURCE, " X  Lantern ", "Brass."),
        (SOURCE, "i", "A lantern"),
        (SOURCE, "z", "Time passes."),
        (SPANISH, "l", "Una sala"),
        (SPANISH, "x botella", "Verde."),
        (SPANISH, "i", "Nada."),
        (SPANISH, "z", "Esperas."),
    ];
    for (source, line, expected) in cases {
        let answer = answer(&mut start(source, Pace::Untimed), line);
        assert!(answer.contains(expected), "{line}: {answer}");
    }
}

#[test]
fn a_script_and_a_game_with_the_word_get_the_line_as_typed() {
    let mut script = start(SOURCE, Pace::Scripted);
    play(&mut script, "n");
    for line in ["l", "x lantern", "i", "z", "g", "oops lantern", "undo"] {
        let reply = script.line(line).unwrap();
        assert_eq!((reply.understood, reply.notes), (Some(false), vec![]), "{line}");
    }
    let source = SOURCE.replace(r#""WAIT";"#, r#""WAIT", "X", "G", "UNDO", "OOPS";"#);
    let mut session = start(&source, Pace::Live);
    for line in ["x lantern", "g", "undo", "oops"] {
        assert_eq!(answer(&mut session, line), "Time passes.", "{line}");
    }
}

#[test]
fn again_oops_and_undo_act_on_the_last_command() {
    let mut session = start(SOURCE, Pace::Live);
    assert_eq!(play(&mut session, "g"), "There is no command to repeat.");
    play(&mut session, "n,AGAIN");
    assert_eq!(location(&session), 2);
    assert_eq!(play(&mut session, "undo"), "Back one turn.");
    assert_eq!(location(&session), 1);
    assert_eq!(play(&mut session, "oops key"), "There is no word to correct.");
    play(&mut session, "x the lnatern");
    assert_eq!(answer(&mut session, "oops lantern"), "Brass.");
    assert_eq!(answer(&mut session, "g"), "Brass.");
    play(&mut session, "die");
    assert_eq!(*session.wait(), Wait::GameOver);
    assert_eq!(play(&mut session, "undo"), "Back one turn.");
}

#[test]
fn a_recording_and_the_map_have_the_line_that_was_sent() {
    let store = MemoryStore::default();
    let mut session = Session::start(game(SOURCE), options(&store, Pace::Live)).unwrap().0;
    play(&mut session, "/record a.test,x lantern,nroth,oops north,g");
    let test = text(&store, "a.test");
    let lines: Vec<_> = test.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    assert_eq!(lines, ["examine lantern", "nroth", "north", "north"]);
    let map = session.map().words();
    assert!(map.contains("Pond") && !map.contains("oops"), "{map}");
}

#[test]
fn the_parser_says_what_it_understood_at_every_pace() {
    let cases = [
        ("wait", Some(true), None),
        ("south", Some(true), None),
        ("get key", Some(true), None),
        ("look around", Some(true), None),
        ("look at the shiny lantern", Some(true), None),
        ("Xyzzy", Some(false), Some("Xyzzy")),
        ("please frob the lantern", Some(false), Some("frob")),
        ("look at the wall", Some(true), Some("wall")),
        ("wait and plugh", Some(false), Some("plugh")),
        ("large", Some(false), None),
        ("/saves", None, None),
        ("die", Some(true), None),
        ("y", None, None),
    ];
    for pace in [Pace::Scripted, Pace::Untimed, Pace::Frames] {
        let mut session = start(SOURCE, pace);
        for (line, understood, unknown) in cases {
            let mut replies = vec![session.line(line).unwrap()];
            replies.extend(settle(&mut session));
            let verdicts = Vec::from_iter(replies.iter().filter_map(|reply| reply.understood));
            assert_eq!(verdicts, Vec::from_iter(understood), "{line} at {pace:?}");
            let mut notes = replies.iter().flat_map(|reply| &reply.notes);
            let named = notes.find_map(|note| note.split('"').nth(1));
            assert_eq!(named, unknown.filter(|_| pace == Pace::Untimed), "{line} at {pace:?}");
        }
    }
}

#[test]
fn verbs_are_listed_whole_and_once() {
    assert_eq!(
        play(&mut start(SOURCE, Pace::Live), "/verbs"),
        "Verbs: burnish, die, examine, get, inventory, north, redescribe, south, up, wait."
    );
    assert_eq!(
        play(&mut start(SPANISH, Pace::Live), "/verbs"),
        "Verbs: esperar, examinar, inventario, mirar, tirar."
    );
}

#[test]
fn completion_has_only_the_nouns_that_have_been_shown() {
    let mut session = start(SOURCE, Pace::Live);
    let cases: [(&str, usize, &[&str]); 7] = [
        ("EX", 0, &["examine"]),
        ("go no", 3, &["north"]),
        ("say \"k", 5, &["key"]),
        ("get la", 4, &[]),
        ("get ", 4, &[]),
        ("/res", 0, &["/restore", "/restart"]),
        ("/save la", 0, &[]),
    ];
    for (typed, start, expected) in cases {
        let (found_start, found) = session.complete(typed);
        assert_eq!(found, expected, "{typed}");
        assert_eq!(found_start, start, "{typed}");
    }
    let mut after = |lines| {
        play(&mut session, lines);
        session.complete("get la").1.join(" ")
    };
    assert_eq!(after("i"), "lantern");
    assert_eq!(after("n"), "ladder lantern large");
    assert_eq!(after("/undo"), "lantern");
    assert_eq!(after("n,n,/save pond,/restart"), "");
    assert_eq!(after("/restore pond"), "ladder lantern large");
}

#[test]
fn real_games_take_whole_words_and_refuse_nonsense() {
    for known in pawprint_corpus::castle_and_real_games() {
        let (name, bytes) = (&known.name, std::fs::read(&known.prompt).unwrap());
        let game = Game::load(&known.prompt, &bytes, &Default::default()).unwrap();
        let mut session = Session::start(game, Default::default()).unwrap().0;
        let driver = session.driver();
        for (stored, whole) in driver.whole_words() {
            assert_eq!(driver.word(&whole), driver.word(&stored), "{name}: {whole}");
        }
        // A second part starts by asking for a saved position.
        let asks = matches!(session.wait(), Wait::Line { .. });
        let lines = [("qqq", false), ("i", true), ("qqq", false), ("s", true)];
        for (line, understood) in lines.into_iter().filter(|_| asks) {
            let reply = session.line(line).unwrap();
            assert_eq!(reply.understood, Some(understood), "{name}: {line}");
        }
    }
}

#[test]
fn a_hint_is_in_the_words_that_a_person_would_type() {
    let climbing = SOURCE.replace("{ N TO yard }", "{ UP TO yard }");
    let polishing = SOURCE
        .replace("CONNECTIONS { N TO yard };", "")
        .replace("DIE _: END;", "BURNISH LANTERN: GOTO yard DESC;");
    let throwing = SPANISH
        .replace("RESPONSE {", "LOCATION patio { \"Un patio.\"; } RESPONSE {")
        .replace("INVEN _:", "TIRO BOTEL: GOTO patio DESC; INVEN _:");
    let cases = [(climbing, "UP"), (polishing, "BURNISH LANTERN"), (throwing, "TIRAR BOTELLA")];
    for (source, expected) in cases {
        let hint = play(&mut start(&source, Pace::Live), "/hint 3");
        assert_eq!(hint.lines().last(), Some(&*format!("Try: {expected}")));
    }
}
