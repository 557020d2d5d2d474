//! What is particular to running by frame.

use pawprint_driver::Listener;
use pawprint_session::{HostKey, KeyEvent, MemoryStore, Pace, Session};

use crate::rig::{SOURCE, game, location, options, play, settle, start};

fn by_frame() -> Session {
    start(options(&MemoryStore::default(), Pace::Frames))
}

fn typed(session: &Session) -> String {
    session.driver().watcher().typed_line(session.driver().machine()).unwrap().to_uppercase()
}

fn tap(session: &mut Session, key: HostKey) {
    session.key_event(KeyEvent::Down(key), false);
    session.key_event(KeyEvent::Up(key), false);
    settle(session);
}

#[test]
fn pasted_lines_are_played_in_order_whoever_they_are_for() {
    let mut session = by_frame();
    session.paste("n\r\n/save yard\r\nn\r\n");
    let lines: Vec<_> = settle(&mut session).into_iter().filter_map(|it| it.typed).collect();
    assert_eq!(lines, ["N", "/save yard", "N"]);
    play(&mut session, "/restore yard");
    assert_eq!(location(&session), 1);
}

#[test]
fn only_a_slash_that_starts_a_line_is_pawprints_and_it_can_be_rubbed_out() {
    let mut session = by_frame();
    session.paste("/ab");
    tap(&mut session, HostKey::Backspace);
    assert_eq!((session.command_line(), &*typed(&session)), (Some("/a"), ""));
    (0..2).for_each(|_| tap(&mut session, HostKey::Backspace));
    session.paste("a/b");
    settle(&mut session);
    assert_eq!((session.command_line(), &*typed(&session)), (None, "A/B"));
}

#[test]
fn up_and_down_retype_earlier_commands_as_the_game_took_them() {
    let mut session = by_frame();
    play(&mut session, "ex puerta,ex camión");
    session.paste("mi");
    let (up, down) = (HostKey::Up, HostKey::Down);
    for (key, expected) in [(up, "EX CAMION"), (up, "EX PUERTA"), (down, "EX CAMION"), (down, "MI")]
    {
        tap(&mut session, key);
        assert_eq!(typed(&session), expected);
    }
}

#[test]
fn the_pace_can_change_at_any_frame_with_nothing_lost() {
    for frames in 0..8 {
        let mut session = by_frame();
        session.paste("n\n");
        let is_entered = |_: &usize| session.run_frame(false).typed.is_some();
        (0..500).find(is_entered).unwrap();
        let mut replies: Vec<_> = (0..frames).map(|_| session.run_frame(false)).collect();
        replies.push(session.set_pace(Pace::Untimed));
        let turns = replies.into_iter().filter_map(|reply| reply.turn);
        assert_eq!(turns.map(|turn| turn.output.text()).collect::<String>(), "A yard.");
        play(&mut session, "n");
        session.set_pace(Pace::Frames);
        play(&mut session, "/undo 2");
        assert_eq!(location(&session), 0);
    }
}

#[test]
fn a_seed_decides_the_games_luck() {
    let rolls = |seed| {
        let mut options = options(&MemoryStore::default(), Pace::Frames);
        options.seed = Some(seed);
        let mut session = start(options);
        [(); 3].map(|()| (play(&mut session, "roll"), session.driver().flag(60)))
    };
    assert!(rolls(1) == rolls(1) && rolls(1) != rolls(2));
}

#[test]
fn by_turn_a_tune_is_heard_and_typing_is_not() {
    let (listener, mut options) =
        (Listener::default(), options(&MemoryStore::default(), Pace::Live));
    listener.set_sample_rate(Some(10_000));
    options.listener = Some(listener.clone());
    let source = SOURCE.replace("RANDOM 60", "BEEP 100 120");
    let (mut session, _) = Session::start(game(&source), options).unwrap();
    play(&mut session, "n");
    assert!(listener.take().is_empty());
    play(&mut session, "roll");
    let seconds = listener.take().len() as f32 / 10_000.0;
    assert!((0.9..1.6).contains(&seconds), "{seconds}");
}

#[test]
fn keys_that_wait_long_are_told_of_once_and_still_arrive() {
    let listing = "10 FOR i=1 TO 8000: NEXT i: INPUT LINE a$: PRINT \"<\";a$;\">\"";
    let options = options(&MemoryStore::default(), Pace::Frames);
    let (mut session, _) = Session::start(game(listing), options).unwrap();
    session.paste("north\n");
    let notes: Vec<_> = (0..2500).flat_map(|_| session.run_frame(false).notes).collect();
    assert_eq!(notes.iter().filter(|note| note.contains("6 of the keys")).count(), 1, "{notes:?}");
    assert!(pawprint_loader::screen_text(session.driver().machine()).contains("<north>"));
}
