//! The game's own LOAD, when only an unrelated game has saved.

use pawprint_driver::Wait;
use pawprint_session::{MemoryStore, Pace, Session};

use crate::rig::{SOURCE, game, location, options, play, settle};

#[test]
fn a_person_is_asked_before_an_unrelated_games_position_is_loaded() {
    let store = MemoryStore::default();
    let other = game(&format!("{SOURCE} OBJECT cup {{ \"A cup\"; }}"));
    play(&mut Session::start(other, options(&store, Pace::Scripted)).unwrap().0, "n,save,pos");
    for pace in [Pace::Untimed, Pace::Frames] {
        for (answer, expected) in [("n", 0), ("y", 1)] {
            let (mut session, _) = Session::start(game(SOURCE), options(&store, pace)).unwrap();
            settle(&mut session);
            let asked = play(&mut session, "load,pos");
            assert!(asked.ends_with("Load it all the same? (y/n)"), "{pace:?}: {asked}");
            match pace {
                Pace::Frames => session.paste(answer),
                _ => drop(play(&mut session, answer)),
            }
            settle(&mut session);
            assert!(matches!(session.wait(), Wait::Line { .. }), "{pace:?} {answer}");
            assert_eq!(location(&session), expected, "{pace:?} {answer}");
        }
    }
}
