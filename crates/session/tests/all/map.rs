//! What the map knows, and walking by it.

use pawprint_session::{MemoryStore, Pace, Session, Start};

use crate::rig::{game, location, options, play, settle, text};

const SOURCE: &str = r#"
#include <english>
VOCABULARY { NOUN 2: "N"; NOUN 3: "S"; NOUN 4: "E"; NOUN 5: "W"; VERB: "GET"; VERB: "DROP"; VERB: "RING"; NOUN: "LAMP"; }
LOCATION hall 0 { "You are in the hall. Doors lead north and east, and a window looks west."; CONNECTIONS { N TO yard E TO vault S TO vault }; }
LOCATION yard 1 { "You are in the yard. The path goes on north."; CONNECTIONS { S TO hall N TO pond }; }
LOCATION pond 2 { "You are at the pond."; CONNECTIONS { S TO yard }; }
LOCATION vault 3 { "You are in the secret vault."; }
OBJECT lamp { "A <b>rass lamp"; INITIALLYAT yard; WORDS LAMP _; }
OBJECT key { "A hidden key"; INITIALLYAT hall; }
RESPONSE { GET _: AUTOG DONE; DROP _: AUTOD DONE; RING _: SET 60 OK; }
PROCESS 1 { _ _: NOTAT hall NEWLINE LISTOBJ; _ _: AT yard NOTZERO 60 MESSAGE "A wolf growls."; }
"#;

fn start(store: &MemoryStore, pace: Pace, at: Start) -> Session {
    let mut options = options(store, pace);
    options.start = at;
    let (mut session, _) = Session::start(game(SOURCE), options).unwrap();
    settle(&mut session);
    session
}

fn remarks(session: &Session) -> Vec<String> {
    session.map().rooms().iter().map(|room| room.remarks().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_map_has_the_ways_and_objects_that_the_player_was_told_of_and_no_others() {
    for pace in [Pace::Scripted, Pace::Frames] {
        let store = MemoryStore::default();
        let mut session = start(&store, pace, Start::Beginning);
        assert_eq!(remarks(&session), ["Not yet taken: north, east."]);
        play(&mut session, "n");
        let yard = "Not yet taken: north. Last seen here: A <b>rass lamp.";
        assert_eq!(remarks(&session), ["Not yet taken: east.", yard]);
        play(&mut session, "get lamp,n,drop lamp,s");
        let expected = ["Not yet taken: east.", "", "Last seen here: A <b>rass lamp."];
        assert_eq!(remarks(&session), expected);
        assert_eq!(remarks(&start(&store, pace, Start::Resume)), expected);
    }
}

#[test]
fn go_walks_by_known_moves_and_stops_at_anything_unusual() {
    for pace in [Pace::Scripted, Pace::Live, Pace::Frames] {
        let mut session = start(&MemoryStore::default(), pace, Start::Beginning);
        play(&mut session, "n,n");
        let cases = [
            ("/go hall", "you know no way to Hall from here", 2),
            ("/go vault", "no room on the map is called \"vault\"; /map shows them", 2),
            ("s,get lamp,s,/go the POND", "Went: n, n.", 2),
            ("/go 1", "Went: s, s.", 0),
            ("ring,/go pond", "Went: n.\nStopped on the way to Pond.", 1),
        ];
        for (lines, said, expected) in cases {
            assert_eq!(
                (&*play(&mut session, lines), location(&session)),
                (said, expected),
                "{pace:?}"
            );
        }
        assert_eq!(session.pace(), pace);
    }
}

#[test]
fn a_written_map_has_no_spoilers() {
    let store = MemoryStore::default();
    play(&mut start(&store, Pace::Scripted, Start::Beginning), "n,/map a.SVG,/map a.trizbort");
    for file in ["a.SVG", "a.trizbort"].map(|name| text(&store, name).to_lowercase()) {
        assert!(
            ["hall", "yard", "&lt;b&gt;rass lamp", "east → ?"].iter().all(|it| file.contains(it)),
            "{file}"
        );
        assert!(!["pond", "vault", "hidden"].iter().any(|it| file.contains(it)), "{file}");
    }
}
