use pawprint_driver::Wait;
use pawprint_media::{Header, HeaderKind, Model, Tape, block};
use pawprint_session::{Game, MemoryStore, Options, Pace, QUICK, Store};

use super::*;

fn player() -> (Player, MemoryStore) {
    let machine = pawprint_loader::boot(Model::Spectrum48, &Default::default());
    player_of(Game::of_machine("game".as_ref(), machine))
}

/// The demo at its first prompt.
fn demo() -> Player {
    let (mut player, _) = player_of(pawprint::demo::load().unwrap());
    run_to_prompt(&mut player);
    player
}

fn player_of(game: Game) -> (Player, MemoryStore) {
    let (data, mut options) = (MemoryStore::default(), Options::default());
    (options.pace, options.autosave) = (Pace::Frames, true);
    options.data = std::sync::Arc::new(data.clone());
    options.hands_over_searches = true;
    let home = Home::new("game".as_ref(), options.data.clone());
    let (mut session, _) = Session::start(game, options).unwrap();
    session.listen(48_000);
    (Player::new(session, home, false), data)
}

fn tap(player: &mut Player, key: HostKey) {
    player.handle(KeyEvent::Down(key));
    player.handle(KeyEvent::Up(key));
}

fn function(player: &mut Player, number: u8) {
    tap(player, HostKey::Function(number));
}

/// Types, lets two seconds pass and reads the screen.
fn enter(player: &mut Player, text: &str) -> String {
    text.chars().for_each(|letter| player.handle(KeyEvent::Text(letter)));
    for _ in 0..100 {
        player.advance();
    }
    pawprint_loader::screen_text(player.session.driver().machine()).trim().to_owned()
}

/// The frames that the game runs in one of the window's, and whether they are heard.
fn advance(player: &mut Player) -> (u64, bool) {
    let before = player.session.driver().machine().frames();
    let is_heard = !player.advance().is_empty();
    (player.session.driver().machine().frames() - before, is_heard)
}

#[test]
fn function_keys_change_speed_and_sound_until_pressed_again() {
    let cases = [("help", 1, 0..=0), ("pause", 3, 0..=0), ("fast", 4, 2..=10), ("mute", 8, 1..=1)];
    let (mut player, _) = player();
    for (why, number, frames) in cases {
        // The second is the key's auto-repeat.
        player.handle(KeyEvent::Down(HostKey::Function(number)));
        function(&mut player, number);
        let (ran, is_heard) = advance(&mut player);
        assert!(frames.contains(&ran) && !is_heard, "{why}: {ran} frames");
        function(&mut player, number);
        assert_eq!(advance(&mut player), (1, true), "after {why}");
    }
}

#[test]
fn keys_pressed_over_a_panel_never_reach_the_game() {
    let (mut player, _) = player();
    function(&mut player, 1);
    assert!(player.picture().to_vec() != player.session.video().pixels());
    player.handle(KeyEvent::Text('1'));
    player.handle(KeyEvent::Down(HostKey::Escape));
    tap(&mut player, HostKey::Escape);
    assert!(enter(&mut player, "2").starts_with('2'));
    assert!(player.picture().to_vec() == player.session.video().pixels());
}

#[test]
fn a_quick_load_returns_to_the_quick_save_and_keeps_the_tape() {
    let (mut player, _) = player();
    function(&mut player, 9);
    assert!(player.notice.starts_with("No quick save"));
    enter(&mut player, "12");
    function(&mut player, 5);
    assert!(enter(&mut player, "34").starts_with("1234"));
    player.session.deck_mut().insert(Tape::from_blocks([block(0xFF, &[0])]));
    function(&mut player, 9);
    assert!(enter(&mut player, "5").starts_with("125"));
    assert!(player.session.deck_mut().tape().is_some());
}

#[test]
fn screenshots_never_overwrite_and_a_failure_does_not_end_the_game() {
    let (mut player, data) = player();
    function(&mut player, 12);
    function(&mut player, 12);
    assert_eq!(data.list("screenshots".as_ref()), ["game-001.png", "game-002.png"]);
    shifted(&mut player, 5);
    enter(&mut player, "autosave\n");
    assert!(player.notice.contains("choose another name"));
    tap(&mut player, HostKey::Escape);
    assert_eq!(advance(&mut player), (1, true));
}

#[test]
fn a_tapes_signal_is_hurried_unless_real_speed_was_asked_for() {
    let (kind, name) = (HeaderKind::Program, [b'x'; 10]);
    let header = Header { kind, name, length: 1, parameter1: 40000, parameter2: 0 };
    for is_instant in [true, false] {
        let (mut player, _) = player();
        player.session.deck_mut().insert(Tape::from_blocks([header.to_block()]));
        player.session.deck_mut().set_instant(false);
        enter(&mut player, "j\"\"");
        tap(&mut player, HostKey::Enter);
        enter(&mut player, "");
        assert!(player.session.deck_mut().is_playing());
        player.session.deck_mut().set_instant(is_instant);
        assert_eq!(advance(&mut player).0 > 1, is_instant);
    }
}

fn shifted(player: &mut Player, number: u8) {
    player.handle(KeyEvent::Down(HostKey::LeftShift));
    function(player, number);
    player.handle(KeyEvent::Up(HostKey::LeftShift));
}

/// Returns the window's frames until the game wants a command.
fn run_to_prompt(player: &mut Player) -> usize {
    let is_over = |frame: &usize| {
        player.advance();
        if matches!(player.session.wait(), Wait::Key { .. }) && frame.is_multiple_of(20) {
            player.handle(KeyEvent::Text(' '));
        }
        matches!(player.session.wait(), Wait::Line { .. })
    };
    (0..3000).find(is_over).unwrap()
}

fn command(player: &mut Player, line: &str) -> usize {
    enter(player, line);
    tap(player, HostKey::Enter);
    while player.session.driver().watcher().is_reading_line() {
        player.advance();
    }
    run_to_prompt(player)
}

fn location(player: &Player) -> u8 {
    player.session.driver().state().unwrap().location()
}

#[test]
fn a_program_that_is_not_paw_has_no_turns_map_or_autosave() {
    let (mut player, data) = player();
    enter(&mut player, "p1\n");
    for key in [HostKey::PageUp, HostKey::PageDown, HostKey::Function(10)] {
        tap(&mut player, key);
        assert!(player.notice.starts_with("No") && player.dialog.is_none(), "{key:?}");
    }
    assert!(data.list("games".as_ref()).is_empty());
}

#[test]
fn a_save_is_named_in_one_panel_and_chosen_in_another() {
    let (mut player, _) = player();
    for (digit, name) in [("1", "One\n"), ("2", "two\n")] {
        enter(&mut player, digit);
        shifted(&mut player, 5);
        enter(&mut player, name);
    }
    for (choice, expected) in [("t\n3", "123"), ("o\n4", "14")] {
        shifted(&mut player, 9);
        assert!(enter(&mut player, choice).starts_with(expected), "{choice}");
    }
}

#[test]
fn the_page_keys_undo_and_redo() {
    let mut player = demo();
    let start = location(&player);
    command(&mut player, "e");
    let next = location(&player);
    assert_ne!(start, next);
    for (key, expected) in [(HostKey::PageUp, start), (HostKey::PageDown, next)] {
        tap(&mut player, key);
        assert_eq!(location(&player), expected);
    }
}

#[test]
fn a_line_that_starts_with_a_slash_is_shown_and_obeyed() {
    let mut player = demo();
    enter(&mut player, "/hel");
    player.notice_frames = 0;
    assert!(player.picture().to_vec() != player.session.video().pixels());
    enter(&mut player, "p\n");
    assert!(matches!(&player.dialog, Some(Dialog::Text(lines, 0)) if lines[0].contains("/undo")));
    tap(&mut player, HostKey::Escape);
    enter(&mut player, "/udno\n");
    assert!(player.notice.contains("did you mean /undo?"), "{}", player.notice);
    enter(&mut player, "/quit\n");
    assert!(player.has_quit());
}

#[test]
fn the_transcript_holds_the_turns_played_while_it_is_on() {
    let (mut player, data) = player_of(pawprint::demo::load().unwrap());
    run_to_prompt(&mut player);
    shifted(&mut player, 12);
    let path = player.session.transcript().unwrap().to_owned();
    command(&mut player, "read note");
    shifted(&mut player, 12);
    command(&mut player, "jump");
    let text = String::from_utf8(data.read(&path).unwrap()).unwrap().to_lowercase();
    assert!(text.contains("\n> read note\n") && text.contains("put the moon up"), "{text}");
    assert!(!text.contains("jump"), "{text}");
}

#[test]
fn instant_text_hurries_a_turn_but_not_the_wait_for_the_next() {
    let mut player = demo();
    let slow = command(&mut player, "e");
    tap(&mut player, HostKey::PageUp);
    shifted(&mut player, 4);
    let quick = command(&mut player, "e");
    assert!(quick < slow, "{quick} frames against {slow}");
    assert_eq!(advance(&mut player), (1, true));
}

#[test]
fn a_search_stops_the_game_until_it_answers_or_is_cancelled() {
    let source = pawprint_corpus::VAULT.as_bytes();
    let (mut player, _) =
        player_of(Game::load("vault.paw".as_ref(), source, &Default::default()).unwrap());
    run_to_prompt(&mut player);
    for (is_cancelled, notice) in
        [(true, "The search is cancelled."), (false, "Hint 1 of 3: the next step is here.")]
    {
        player.session.paste("/hint\n");
        assert_eq!(advance(&mut player).0, 0);
        assert!(player.search.is_some() && player.is_stopped());
        if is_cancelled {
            tap(&mut player, HostKey::Escape);
        }
        while player.search.is_some() {
            player.advance();
        }
        assert_eq!(player.notice, notice);
        assert_eq!(advance(&mut player).0, 1);
    }
}

#[test]
fn one_shift_coming_up_leaves_the_other_down() {
    let mut player = demo();
    player.handle(KeyEvent::Down(HostKey::LeftShift));
    tap(&mut player, HostKey::RightShift);
    function(&mut player, 5);
    assert!(matches!(player.dialog, Some(Dialog::Saves(_))));
    assert!(!player.session.saves().iter().any(|name| name == QUICK));
}
