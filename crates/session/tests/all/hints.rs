//! `/hint`, `/winnable` and `/actions`.

use pawprint_corpus::{DIALS, VAULT};
use pawprint_session::{MemoryStore, Options, Pace, Session};

use crate::rig::{SOURCE, game, options, play, settle, text};

const WIN: &str = "north,get key,south,unlock door,pull lever";
const YES: &str = "Yes: the game can still be won.";

fn start(source: &str, pace: Pace, change: impl FnOnce(&mut Options)) -> Session {
    let mut options = options(&MemoryStore::default(), pace);
    change(&mut options);
    let mut session = Session::start(game(source), options).unwrap().0;
    settle(&mut session);
    session
}

fn vault() -> Session {
    start(VAULT, Pace::Scripted, |_| {})
}

#[test]
fn hints_come_by_grades_and_name_nothing_unseen_before_the_last() {
    let here = "the next step is here";
    let cases = [
        ("the forge is unseen", "look", here, "think about the ways out", "NORTH"),
        ("an object", "north", here, "think about this: a brass key", "GET KEY"),
        ("a known room", "north,south", "go back to \"Forge\"", "a brass key", "NORTH"),
        ("scenery", "north,get key,south", here, "door", "UNLOCK DOOR"),
        (
            "no lever was mentioned",
            "north,get key,south,unlock door",
            here,
            "noticed yet",
            "PULL LEVER",
        ),
    ];
    for pace in [Pace::Scripted, Pace::Live, Pace::Frames] {
        for (why, lines, place, thought, command) in cases {
            let mut session = start(VAULT, pace, |_| {});
            play(&mut session, lines);
            let hints = [(); 4].map(|()| play(&mut session, "/hint"));
            assert_eq!(
                hints[0].to_lowercase(),
                format!("Hint 1 of 3: {place}.").to_lowercase(),
                "{why}"
            );
            let is_second = hints[1].starts_with("Hint 2 of 3: ");
            assert!(is_second && hints[1].ends_with(&format!("{thought}.")), "{why}: {hints:?}");
            assert_eq!(hints[2..], [(); 2].map(|()| format!("Try: {command}")), "{why}");
        }
    }
}

#[test]
fn being_shown_the_way_does_not_give_away_what_to_do_there() {
    let mut session = vault();
    assert_eq!(play(&mut session, "north,south,/hint 3"), "Try: NORTH");
    assert_eq!(play(&mut session, "north,/hint"), "Hint 2 of 3: think about this: a brass key.");
    assert_eq!(play(&mut session, "get key,/hint"), "Hint 1 of 3: go back to \"Hall\".");
    assert_eq!(play(&mut session, "/hint 4"), "/hint takes a grade: 1, 2 or 3");
}

#[test]
fn one_search_serves_a_player_who_follows_the_hints_to_the_win() {
    let mut session = start(VAULT, Pace::Scripted, |it| it.hands_over_searches = true);
    let mut search = session.line("/hint").unwrap().search.unwrap();
    while !search.run_slice(50_000) {}
    session.finish_search(search);
    for expected in WIN.split(',') {
        assert!(!session.has_won());
        assert_eq!(play(&mut session, "/winnable"), YES);
        assert_eq!(play(&mut session, "/hint 3").to_lowercase(), format!("try: {expected}"));
        play(&mut session, expected);
    }
    assert_eq!(
        play(&mut session, "/hint,/winnable"),
        "You have won already.\nYes: you have won already."
    );
}

#[test]
fn a_win_holds_until_it_is_undone_or_a_new_game_begins() {
    for pace in [Pace::Scripted, Pace::Frames] {
        for (lines, has_won) in
            [("/status", true), ("/undo", false), ("y", false), ("/restart", false)]
        {
            let mut session = start(VAULT, pace, |_| {});
            play(&mut session, &format!("{WIN},{lines}"));
            assert_eq!(session.has_won(), has_won, "{pace:?}: {lines}");
        }
    }
    let mut session = vault();
    play(&mut session, &format!("{WIN},n"));
    assert!(session.has_won() && session.wait().is_final(), "the game is gone");
}

#[test]
fn a_lost_game_offers_the_last_turn_from_which_it_can_be_won() {
    let cases = [
        ("spoilt", "north,get key,melt key,south,look", 3),
        ("spoilt, with an older turn known", "/winnable,north,look,get key,melt key", 1),
        ("dead", "north,jump", 1),
    ];
    for pace in [Pace::Scripted, Pace::Frames] {
        for (why, lines, back) in cases {
            let mut session = start(VAULT, pace, |_| {});
            play(&mut session, lines);
            assert!(!session.has_won(), "{why}");
            let offer = format!("/undo {back} goes back to the last turn known to be winnable.");
            let expected = format!("No: the game can no longer be won.\n{offer}");
            assert_eq!(play(&mut session, "/winnable"), expected, "{pace:?}: {why}");
            assert!(play(&mut session, &format!("/undo {back},/winnable")).ends_with(YES), "{why}");
        }
    }
    let hint = play(&mut vault(), "north,get key,melt key,/hint");
    assert!(hint.starts_with("The game can no longer be won."), "{hint}");
}

#[test]
fn with_no_plan_a_hint_leads_to_progress_and_says_so() {
    let mut session = start(SOURCE, Pace::Scripted, |_| {});
    let expected = "No way to win was found, so this only leads to progress.\nTry: N";
    assert_eq!(play(&mut session, "/hint 3"), expected);
    assert!(play(&mut session, "/winnable").starts_with("I don't know: none of"));
    let doubt = play(&mut start(DIALS, Pace::Scripted, |_| {}), "/winnable");
    assert!(doubt.starts_with("I don't know: no win was found"), "{doubt}");
}

#[test]
fn a_search_can_be_cancelled_or_run_on_a_thread_and_its_answer_is_never_stale() {
    let store = MemoryStore::default();
    let mut session = start(VAULT, Pace::Scripted, |it| {
        (it.hands_over_searches, it.transcript) = (true, Some("log".into()));
        it.files = std::sync::Arc::new(store.clone());
    });
    let search = |session: &mut Session| {
        let mut running = session.line("/hint").unwrap().search.unwrap().spawn().unwrap();
        std::iter::repeat_with(|| running.poll()).flatten().next().unwrap().unwrap()
    };
    drop(search(&mut session));
    session.cancel_search();
    let stale = search(&mut session);
    play(&mut session, "look");
    assert!(session.finish_search(stale).notes[0].starts_with("The game has moved on"));
    let fresh = search(&mut session);
    session.finish_search(fresh);
    let log = text(&store, "log");
    assert!(log.contains("> /hint\n[The search is cancelled.]"), "{log}");
    assert!(log.ends_with("> /hint\n[Hint 1 of 3: the next step is here.]\n"), "{log}");
}

#[test]
fn a_game_without_spoilers_refuses_them_all() {
    let mut session = start(VAULT, Pace::Scripted, |it| it.no_hints = true);
    for line in ["/hint", "/hint 3", "/winnable", "/actions"] {
        assert_eq!(play(&mut session, line), "This game has no hints.");
    }
}
