//! The journal is the same at every pace.

use pawprint_session::{AUTOSAVE, MemoryStore, Pace, Session, Start};

use crate::rig::{SOURCE, game, location, options, play, start, text};

const PACES: [Pace; 2] = [Pace::Scripted, Pace::Frames];

#[test]
fn undo_redo_restore_and_restart_take_the_map_and_the_autosave_with_them() {
    for pace in PACES {
        let store = MemoryStore::default();
        let mut session = start(options(&store, pace));
        assert!(session.saves().is_empty(), "a look is no game to resume");
        play(&mut session, "n,/save");
        let steps = [
            ("/undo", 0),
            ("/undo", 0),
            ("/redo", 1),
            ("/redo", 1),
            ("n", 2),
            ("/undo 2", 0),
            ("/restore", 1),
            ("/undo", 0),
            ("n,n,/undo,/restore autosave", 1),
            ("/restart", 0),
            ("/undo", 1),
        ];
        for (lines, expected) in steps {
            play(&mut session, lines);
            let rooms = session.map().rooms().len();
            assert_eq!(
                (location(&session), rooms),
                (expected, expected as usize + 1),
                "{pace:?} {lines}"
            );
        }
    }
}

#[test]
fn the_map_has_the_moves_that_were_made() {
    for pace in PACES {
        let mut session = start(options(&MemoryStore::default(), pace));
        play(&mut session, "n,n,s");
        let words = session.map().words();
        assert!(words.starts_with("You are in room 2"), "{words}");
        assert!(words.contains("north to room 3") && words.contains("south to room 2"), "{words}");
    }
}

#[test]
fn starting_afresh_sets_the_autosave_aside_and_resuming_goes_on_with_it() {
    let store = MemoryStore::default();
    let visit = |start_at, lines| {
        let mut options = options(&store, Pace::Scripted);
        options.start = start_at;
        let mut session = start(options);
        let at = location(&session);
        play(&mut session, lines);
        (at, session.saves())
    };
    assert_eq!(visit(Start::Resume, "n").0, 0, "nothing to resume");
    assert_eq!(visit(Start::Beginning, "/map").0, 0, "only a look");
    assert_eq!(visit(Start::Resume, "n"), (1, vec![AUTOSAVE.to_owned()]));
    visit(Start::Beginning, "roll");
    assert_eq!(visit(Start::Restore("autosave-1".into()), "/map").0, 2);
}

#[test]
fn the_games_own_save_is_loaded_in_a_later_session() {
    let store = MemoryStore::default();
    let notes = play(&mut start(options(&store, Pace::Scripted)), "n,save,pos");
    assert_eq!(notes, "The position is kept for the game's LOAD.");
    let mut later = start(options(&store, Pace::Scripted));
    play(&mut later, "load,pos");
    assert_eq!(location(&later), 1);
}

#[test]
fn a_transcript_is_added_to_turn_by_turn() {
    for pace in PACES {
        let store = MemoryStore::default();
        for visits in 1..=2 {
            let mut session = start(options(&store, pace));
            play(&mut session, "/script log.txt,N,/undo");
            let text = text(&store, "log.txt");
            assert_eq!(text.matches("\n> N\nA yard.\n").count(), visits, "{text}");
            assert!(text.ends_with("[Back one turn.]\n"), "{text}");
        }
    }
}

fn autosaved_turns(store: &MemoryStore) -> Vec<u16> {
    let session = start(options(store, Pace::Scripted));
    session.saves().iter().filter_map(|name| session.describe_save(name).turn).collect()
}

#[test]
fn two_windows_keep_each_others_autosave_and_the_earlier_ones() {
    let store = MemoryStore::default();
    play(&mut start(options(&store, Pace::Scripted)), "roll");
    let mut windows = [(); 2].map(|()| start(options(&store, Pace::Scripted)));
    play(&mut windows[0], "roll,roll,roll");
    for _ in 0..6 {
        for window in &mut windows {
            play(window, "roll");
        }
    }
    let turns = autosaved_turns(&store);
    assert!(turns.starts_with(&[6, 9]) && turns.ends_with(&[1]), "{turns:?}");
}

#[test]
fn the_furthest_autosave_outlasts_a_restart_and_an_undo() {
    for (lines, expected) in
        [("/restart,roll,/restart,roll", &[1, 3][..]), ("/undo,/undo", &[1, 3])]
    {
        let store = MemoryStore::default();
        play(&mut start(options(&store, Pace::Scripted)), &format!("roll,roll,roll,{lines}"));
        assert_eq!(autosaved_turns(&store), expected, "{lines}");
    }
}

#[test]
fn going_back_by_any_measure_keeps_the_furthest() {
    let store = MemoryStore::default();
    play(&mut start(options(&store, Pace::Scripted)), "roll,roll,roll,roll,/save idle");
    play(&mut start(options(&store, Pace::Scripted)), "/restore autosave,/undo");
    assert_eq!(autosaved_turns(&store), [0, 4, 4]);
    play(&mut start(options(&store, Pace::Scripted)), "n,n,/restore idle");
    assert!(autosaved_turns(&store).contains(&2));
}

#[test]
fn source_with_no_saves_of_its_own_takes_an_earlier_builds_but_not_a_namesakes() {
    let store = MemoryStore::default();
    play(&mut start(options(&store, Pace::Scripted)), "/save mine");
    let saves = |source: &str| {
        Session::start(game(source), options(&store, Pace::Scripted)).unwrap().0.saves()
    };
    assert_eq!(saves(&SOURCE.replace("A pond.", "A lake.")), ["mine"]);
    assert!(saves(&SOURCE.replace("\"A ", "\"The starship's ")).is_empty());
}

#[test]
fn a_picture_or_a_transcript_never_takes_the_place_of_a_recording() {
    let mut session = start(options(&MemoryStore::default(), Pace::Scripted));
    play(&mut session, "/record a.test");
    assert_eq!(
        play(&mut session, "/script a.test"),
        "a.test is the recording; choose another name"
    );
    assert_eq!(play(&mut session, "/picture a.test"), "a.test: the name must end in .png");
}
