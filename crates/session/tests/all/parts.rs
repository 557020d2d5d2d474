//! Going on in another part of a tape.

use pawprint_media::Tape;
use pawprint_session::{Game, MemoryStore, Pace, Session};

use crate::rig::{SOURCE, game, location, options, play, settle, start};

fn two_parts() -> Game {
    let tap = |source: &str| game(source).machine.deck().tape().map(Tape::to_tap).unwrap();
    let tape = [tap(SOURCE), tap(&SOURCE.replace("A yard.", "A moonlit yard."))].concat();
    Game::load("both.tap".as_ref(), &tape, &Default::default()).unwrap()
}

fn yard(session: &Session) -> String {
    let driver = session.driver();
    driver.charmap().plain(&driver.database().unwrap().locations[1].text)
}

#[test]
fn another_part_takes_the_position_that_the_first_saved_and_can_be_undone() {
    let store = MemoryStore::default();
    let (mut session, _) = Session::start(two_parts(), options(&store, Pace::Scripted)).unwrap();
    assert!(play(&mut session, "/part").starts_with("Parts: 1 "));
    assert!(play(&mut session, "/part 3").starts_with("there is no part 3; there are: 1 "));
    play(&mut session, "n,save,pos,/part 2,load,pos");
    assert_eq!((location(&session), &*yard(&session)), (1, "A moonlit yard."));
    play(&mut session, "/restart");
    assert_eq!((location(&session), &*yard(&session)), (0, "A moonlit yard."));
    play(&mut session, "/undo 4,/restart");
    assert_eq!(yard(&session), "A yard.");
}

#[test]
fn a_restore_goes_back_to_the_part_that_was_saved() {
    let options = options(&MemoryStore::default(), Pace::Scripted);
    let (mut session, _) = Session::start(two_parts(), options).unwrap();
    play(&mut session, "/save one,/part 2,/save two");
    for (name, expected) in [("one", "A yard."), ("two", "A moonlit yard.")] {
        play(&mut session, &format!("/restore {name},/restart"));
        assert_eq!(yard(&session), expected);
    }
}

#[test]
fn a_part_is_changed_by_frame_too() {
    let options = options(&MemoryStore::default(), Pace::Frames);
    let (mut session, _) = Session::start(two_parts(), options).unwrap();
    settle(&mut session);
    play(&mut session, "/part 2,n");
    assert_eq!((location(&session), &*yard(&session)), (1, "A moonlit yard."));
}

#[test]
fn a_game_of_one_part_says_so() {
    let mut session = start(options(&MemoryStore::default(), Pace::Scripted));
    assert_eq!(play(&mut session, "/part 2"), "this file has only one part");
}
