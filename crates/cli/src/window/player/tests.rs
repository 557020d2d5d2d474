use pawprint_machine::Machine;
use pawprint_media::{Header, HeaderKind, Model, Tape, block};
use tempfile::TempDir;

use super::*;
use crate::comforts::{SavedGames, Visited};
use crate::saves::SaveTape;
use crate::window::{Home, Journal};

/// Leaves the first room of the game that these tests play.
const MOVE: &str = "u";

fn player() -> (Player, TempDir) {
    player_of(pawprint_loader::boot(Model::Spectrum48, &Default::default()), None)
}

/// A real game at its first prompt.
fn game(name: &str, seed: Option<u64>) -> Option<(Player, TempDir)> {
    let bytes = pawprint_corpus::find()?.read(&format!("games/prompt/{name}.z80"));
    let loaded = pawprint_loader::load(&bytes, &Default::default()).unwrap();
    let (mut player, data) = player_of(loaded.machine, seed);
    enter(&mut player, "");
    Some((player, data))
}

fn player_of(machine: Machine, seed: Option<u64>) -> (Player, TempDir) {
    let data = TempDir::new().unwrap();
    let mut saves = SavedGames::within(data.path(), "game".as_ref(), b"game");
    saves.set_autosaving(true);
    let mut options = pawprint_driver::Options::default();
    options.seed = seed;
    let journal = Journal::new(&machine, Visited::default(), options, saves, None);
    let home = Home {
        title: String::new(),
        file_name: "game".to_owned(),
        game_folder: data.path().to_owned(),
        data_folder: data.path().to_owned(),
    };
    let mut session =
        Session::new(machine, home, SaveTape::open(&data.path().join("game")), journal);
    session.listen(48_000);
    (Player::new(session), data)
}

fn tap(player: &mut Player, key: HostKey) {
    player.handle(Input::Down(key));
    player.handle(Input::Up(key));
}

fn function(player: &mut Player, number: u8) {
    tap(player, HostKey::Function(number));
}

/// Types, lets two seconds pass and reads the screen.
fn enter(player: &mut Player, text: &str) -> String {
    text.chars().for_each(|letter| player.handle(Input::Text(letter)));
    for _ in 0..100 {
        player.advance();
    }
    pawprint_loader::screen_text(player.session.machine()).trim().to_owned()
}

/// The frames that the game runs in one of the window's, and whether they are heard.
fn advance(player: &mut Player) -> (u64, bool) {
    let before = player.session.machine().frames();
    let is_heard = !player.advance().is_empty();
    (player.session.machine().frames() - before, is_heard)
}

#[test]
fn function_keys_change_speed_and_sound_until_pressed_again() {
    let cases = [("help", 1, 0..=0), ("pause", 3, 0..=0), ("fast", 4, 2..=10), ("mute", 8, 1..=1)];
    let (mut player, _data) = player();
    for (why, number, frames) in cases {
        // The second is the key's auto-repeat.
        player.handle(Input::Down(HostKey::Function(number)));
        function(&mut player, number);
        let (ran, is_heard) = advance(&mut player);
        assert!(frames.contains(&ran) && !is_heard, "{why}: {ran} frames");
        function(&mut player, number);
        assert_eq!(advance(&mut player), (1, true), "after {why}");
    }
}

#[test]
fn keys_pressed_over_a_panel_never_reach_the_game() {
    let (mut player, _data) = player();
    function(&mut player, 1);
    assert!(player.picture().to_vec() != player.session.pixels());
    player.handle(Input::Text('1'));
    player.handle(Input::Down(HostKey::Escape));
    tap(&mut player, HostKey::Escape);
    assert!(enter(&mut player, "2").starts_with('2'));
    assert!(player.picture().to_vec() == player.session.pixels());
}

#[test]
fn a_quick_load_returns_to_the_quick_save_and_keeps_the_tape() {
    let (mut player, _data) = player();
    function(&mut player, 9);
    assert!(player.notice.starts_with("No quick save"));
    enter(&mut player, "12");
    function(&mut player, 5);
    assert!(enter(&mut player, "34").starts_with("1234"));
    player.session.deck().insert(Tape::from_blocks([block(0xFF, &[0])]));
    function(&mut player, 9);
    assert!(enter(&mut player, "5").starts_with("125"));
    assert!(player.session.deck().tape().is_some());
}

#[test]
fn screenshots_never_overwrite_and_a_failure_does_not_end_the_game() {
    let (mut player, data) = player();
    function(&mut player, 12);
    function(&mut player, 12);
    assert_eq!(data.path().join("screenshots").read_dir().unwrap().count(), 2);
    std::fs::write(data.path().join("games"), "a file in the folder's way").unwrap();
    function(&mut player, 5);
    assert!(player.notice.contains("failed"));
    assert_eq!(advance(&mut player), (1, true));
}

#[test]
fn a_tapes_signal_is_hurried_unless_real_speed_was_asked_for() {
    let (kind, name) = (HeaderKind::Program, [b'x'; 10]);
    let header = Header { kind, name, length: 1, parameter1: 40000, parameter2: 0 };
    for is_instant in [true, false] {
        let (mut player, _data) = player();
        player.session.deck().insert(Tape::from_blocks([header.to_block()]));
        player.session.deck().set_instant(false);
        enter(&mut player, "j\"\"");
        tap(&mut player, HostKey::Enter);
        enter(&mut player, "");
        assert!(player.session.deck().is_playing());
        player.session.deck().set_instant(is_instant);
        assert_eq!(advance(&mut player).0 > 1, is_instant);
    }
}

fn shifted(player: &mut Player, number: u8) {
    player.handle(Input::Down(HostKey::LeftShift));
    function(player, number);
    player.handle(Input::Up(HostKey::LeftShift));
}

/// Types a line, and returns the window's frames until the game wants another.
fn command(player: &mut Player, line: &str) -> usize {
    enter(player, line);
    tap(player, HostKey::Enter);
    let mut run_until = |is_at_prompt: bool| {
        let is_over = |_: &usize| {
            player.advance();
            let wait = player.session.journal().watcher().wait();
            if matches!(wait, Some(pawprint_driver::Wait::Key { .. }))
                && !player.session.keyboard().is_typing()
            {
                player.handle(Input::Text(' '));
            }
            player.session.can_recall() == is_at_prompt
        };
        (0..3000).find(is_over).expect(line)
    };
    run_until(false);
    run_until(true)
}

fn location(player: &mut Player) -> u8 {
    let machine = player.session.machine().clone();
    player.session.journal().watcher().state(&machine).unwrap().location()
}

fn typed(player: &mut Player) -> String {
    let machine = player.session.machine().clone();
    player.session.journal().watcher().typed_line(&machine).unwrap()
}

#[test]
fn a_program_that_is_not_paw_has_no_turns_map_or_autosave() {
    let (mut player, data) = player();
    enter(&mut player, "p1\n");
    for key in [HostKey::PageUp, HostKey::PageDown, HostKey::Function(10)] {
        tap(&mut player, key);
        assert!(player.notice.starts_with("No") && player.dialog.is_none(), "{key:?}");
    }
    assert!(!player.session.can_recall() && !data.path().join("games").exists());
}

#[test]
fn a_save_is_named_in_one_panel_and_chosen_in_another() {
    let (mut player, _data) = player();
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
fn undo_redo_and_restore_take_the_map_and_the_autosave_with_them() {
    let Some((mut player, _data)) = game("pawguide", None) else { return };
    let start = location(&mut player);
    assert!(!player.session.journal().saves().has(AUTOSAVE), "a look is no game to resume");
    command(&mut player, MOVE);
    let next = location(&mut player);
    assert_ne!(start, next);
    function(&mut player, 5);
    let (undo, redo, load) = (HostKey::PageUp, HostKey::PageDown, HostKey::Function(9));
    for (step, key) in [undo, undo, redo, redo, undo, load, undo].into_iter().enumerate() {
        tap(&mut player, key);
        enter(&mut player, "");
        let machine = player.session.machine().clone();
        let rooms = player.session.journal().chart(&machine).into_parts().0.len();
        let expected = if key == undo { (start, 1) } else { (next, 2) };
        assert_eq!((location(&mut player), rooms), expected, "step {step}");
    }
    command(&mut player, MOVE);
    tap(&mut player, undo);
    player.session.restore(AUTOSAVE).unwrap();
    enter(&mut player, "");
    assert_eq!(location(&mut player), start);
}

#[test]
fn up_and_down_retype_earlier_commands_as_the_game_took_them() {
    let Some((mut player, _data)) = game("autobus", None) else { return };
    command(&mut player, "ex puerta");
    command(&mut player, "ex camión");
    enter(&mut player, "mi");
    let (up, down) = (HostKey::Up, HostKey::Down);
    let cases = [(up, "EX CAMION"), (up, "EX PUERTA"), (down, "EX CAMION"), (down, "MI")];
    for (key, expected) in cases {
        tap(&mut player, key);
        assert_eq!(typed(&mut player).to_uppercase(), expected);
    }
}

#[test]
fn the_transcript_holds_the_turns_played_while_it_is_on() {
    let Some((mut player, _data)) = game("pawguide", None) else { return };
    shifted(&mut player, 12);
    command(&mut player, "i");
    tap(&mut player, HostKey::PageUp);
    shifted(&mut player, 12);
    command(&mut player, "look");
    let text = std::fs::read_to_string(player.session.journal().saves().transcript_path()).unwrap();
    assert!(text.starts_with("\n> I\n") && text.ends_with("\n[Undone]\n"), "{text}");
    assert!(text.contains("wearing nothing"), "{text}");
}

#[test]
fn instant_text_hurries_a_turn_but_not_the_wait_for_the_next() {
    let Some((mut player, _data)) = game("pawguide", None) else { return };
    let slow = command(&mut player, MOVE);
    tap(&mut player, HostKey::PageUp);
    shifted(&mut player, 4);
    let quick = command(&mut player, MOVE);
    assert!(quick < slow, "{quick} frames against {slow}");
    assert_eq!(advance(&mut player), (1, true));
}

#[test]
fn a_seed_decides_the_games_luck() {
    let memory = |seed| Some(*game("pawguide", Some(seed))?.0.session.machine().banks());
    let Some(first) = memory(1) else { return };
    assert!(memory(1) == Some(first) && memory(2) != Some(first));
}
