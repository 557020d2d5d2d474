//! A small game, and a player for it at any pace.

use std::sync::Arc;

use pawprint_driver::Wait;
use pawprint_session::{Game, MemoryStore, Options, Pace, Reply, Session, Store};

pub const SOURCE: &str = r#"
#include <english>
VOCABULARY { NOUN 2: "N"; NOUN 3: "S"; VERB: "ROLL"; VERB: "SAVE"; VERB: "LOAD"; }
LOCATION hall 0 { "A hall."; CONNECTIONS { N TO yard }; }
LOCATION yard 1 { "A yard."; CONNECTIONS { S TO hall N TO pond }; }
LOCATION pond 2 { "A pond."; CONNECTIONS { S TO yard }; }
OBJECT lamp { "A lamp"; INITIALLYAT CARRIED; }
RESPONSE { ROLL _: RANDOM 60 DONE; SAVE _: SAVE; LOAD _: LOAD; }
"#;

pub fn game(source: &str) -> Game {
    Game::load("yard.paw".as_ref(), source.as_bytes(), &Default::default()).unwrap()
}

/// With one store for both the saves and the player's files.
pub fn options(store: &MemoryStore, pace: Pace) -> Options {
    let mut options = Options::default();
    (options.pace, options.autosave) = (pace, true);
    (options.data, options.files) = (Arc::new(store.clone()), Arc::new(store.clone()));
    options
}

pub fn start(options: Options) -> Session {
    let (mut session, _) = Session::start(game(SOURCE), options).unwrap();
    settle(&mut session);
    session
}

/// By frame, runs until all that was typed has been played.
pub fn settle(session: &mut Session) -> Vec<Reply> {
    let frames = if session.pace() == Pace::Frames { 400 } else { 0 };
    let replies = (0..frames).map(|_| session.run_frame(false)).collect();
    assert!(!matches!(session.wait(), Wait::Pause(_)));
    replies
}

/// Plays lines that are parted by commas, and returns pawprint's notes.
pub fn play(session: &mut Session, lines: &str) -> String {
    let mut notes = Vec::new();
    for line in lines.split(',') {
        notes.extend(session.line(line).unwrap_or_else(Reply::from).notes);
        notes.extend(settle(session).into_iter().flat_map(|reply| reply.notes));
    }
    notes.join("\n")
}

pub fn location(session: &Session) -> u8 {
    session.driver().state().unwrap().location()
}

pub fn text(store: &MemoryStore, name: &str) -> String {
    String::from_utf8(store.read(name.as_ref()).unwrap()).unwrap()
}
