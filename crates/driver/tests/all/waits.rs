//! Each kind of wait, on our interpreter and every real one.

use std::time::Duration;

use pawprint_database::{CARRIED, NOT_CREATED, Op, flag};
use pawprint_driver::{Driver, HangKind, InputError, Options, Site, StartError, Wait};

use crate::rig::{games_at_prompt, load, rigged};

type Condacts = &'static [(Op, &'static [u8])];

fn stopping() -> Options {
    let mut options = Options::default();
    options.stop_at_keys = true;
    options
}

/// Answers whatever comes between a SAVE or LOAD and the tape.
fn name_the_file(game: &mut Driver) {
    if *game.wait() == Wait::FileName {
        game.send_line("here").unwrap();
    }
}

#[test]
fn the_waits_are_told_apart() {
    let timeout = Some(Duration::from_millis(2560));
    let cases: &[(Condacts, Wait)] = &[
        (&[(Op::Time, &[0, 0]), (Op::Done, &[])], Wait::Line { timeout: None }),
        (&[(Op::Time, &[2, 0]), (Op::Done, &[])], Wait::Line { timeout }),
        (&[(Op::Time, &[0, 0]), (Op::AnyKey, &[])], Wait::Key { timeout: None }),
        (&[(Op::Time, &[2, 4]), (Op::AnyKey, &[])], Wait::Key { timeout }),
        (&[(Op::Pause, &[50])], Wait::Pause(Duration::from_secs(1))),
        (&[(Op::Pause, &[0])], Wait::Pause(Duration::from_millis(5120))),
        (&[(Op::Quit, &[])], Wait::YesNo),
        (&[(Op::End, &[])], Wait::GameOver),
    ];
    for (name, game) in games_at_prompt() {
        for &(condacts, wait) in cases {
            let (mut game, verb) = rigged(&game, condacts, &stopping());
            assert_eq!(game.send_line(&verb).unwrap().wait, wait, "{name}: {condacts:?}");
            let (again, _) = Driver::start(game.machine().clone(), &stopping()).unwrap();
            if !matches!(wait, Wait::Pause(_)) {
                assert_eq!(*again.wait(), wait, "{name}: from a snapshot in {condacts:?}");
            }
        }
    }
}

#[test]
fn time_passes_only_when_it_is_let() {
    const TIMED_OUT: u8 = 0x80;
    let condacts: Condacts =
        &[(Op::Time, &[200, 4]), (Op::Pause, &[9]), (Op::AnyKey, &[]), (Op::Let, &[99, 7])];
    for (name, game) in games_at_prompt() {
        let (mut game, verb) = rigged(&game, condacts, &stopping());
        game.set_flag(99, 0);
        game.send_line(&verb).unwrap();
        assert!(matches!(game.let_time_pass().wait, Wait::Key { .. }), "{name}");
        assert_eq!(game.flag(99), Some(0), "{name}");
        assert!(matches!(game.let_time_pass().wait, Wait::Line { .. }), "{name}");
        assert_eq!(game.flag(99), Some(7), "{name}");
        assert_eq!(game.flag(flag::INPUT_CONTROL).unwrap() & TIMED_OUT, 0, "{name}");
        game.let_time_pass();
        assert_ne!(game.flag(flag::INPUT_CONTROL).unwrap() & TIMED_OUT, 0, "{name}");
    }
}

#[test]
fn declining_another_go_resets_the_machine() {
    for (name, game) in games_at_prompt() {
        let no = game.charmap().plain(&game.database().unwrap().system_messages[31]);
        let (mut game, verb) = rigged(&game, &[(Op::End, &[])], &Options::default());
        game.send_line(&verb).unwrap();
        let turn = game.send_line(&no).unwrap();
        assert_eq!((turn.wait, turn.errors), (Wait::Reset, vec![]), "{name}");
        assert_eq!(game.send_line("x"), Err(InputError::NotWanted(Wait::Reset)), "{name}");
    }
}

#[test]
fn an_error_is_reported_with_its_name_and_place() {
    for (name, game) in games_at_prompt() {
        let (mut game, verb) = rigged(&game, &[(Op::Process, &[0])], &Options::default());
        let turn = game.send_line(&verb).unwrap();
        let errors: Vec<_> = turn.errors.iter().map(ToString::to_string).collect();
        assert_eq!(errors, ["Limit reached (error 31) in process 0, entry 0"], "{name}");
        assert!(turn.wait.takes_line(), "{name} restarts");
    }
}

#[test]
fn a_hang_is_reported_with_its_place() {
    let Some((_, game)) = games_at_prompt().pop() else { return };
    let cases: &[(Condacts, HangKind)] = &[
        (&[(Op::Pause, &[0]), (Op::Desc, &[])], HangKind::Endless),
        (&[(Op::AnyKey, &[]), (Op::Desc, &[])], HangKind::EndlessKeys),
    ];
    for &(condacts, kind) in cases {
        let (mut game, verb) = rigged(&game, condacts, &Options::default());
        // Process 1 runs after each description; let it share the response table's entry.
        let tables = game.database().unwrap().processes[..2].iter().map(|table| table.address);
        let [from, to] = tables.collect::<Vec<_>>()[..] else { unreachable!() };
        let mut machine = game.machine().clone();
        (0..5).for_each(|offset| machine.poke(to + offset, machine.peek(from + offset)));
        game = crate::rig::start(machine).0;
        game.set_flag(flag::SCREEN_MODE, 1);
        let wait = game.send_line(&verb).unwrap().wait;
        assert_eq!(wait, Wait::Hang { process: Some(1), entry: Some(0), kind });
    }

    let (mut game, verb) = rigged(&game, &[(Op::Extern, &[0])], &Options::default());
    let vector = extern_vector(&game);
    game.machine_mut().poke_word(vector, 0xFE18); // JR to itself
    let hang = Wait::Hang { process: Some(0), entry: Some(0), kind: HangKind::Silent };
    assert_eq!(game.send_line(&verb).unwrap().wait, hang);
}

fn extern_vector(game: &Driver) -> u16 {
    pawprint_database::Interpreter::find(game.machine().banks()).unwrap().flags_address + 0x220
}

#[test]
fn machine_code_prints_once_and_gets_a_real_key() {
    // Prints "Z" and a new line, waits for the key Q on the port, and returns.
    const CODE: [u8; 15] =
        [0x3E, b'Z', 0xD7, 0x3E, 13, 0xD7, 0x3E, 0xFB, 0xDB, 0xFE, 0x1F, 0x38, 0xF9, 0xC9, 0];
    for (name, game) in games_at_prompt() {
        let (mut game, verb) = rigged(&game, &[(Op::Extern, &[0])], &stopping());
        let vector = extern_vector(&game);
        // Among the places of objects that no game here has.
        let start = vector - 0x20 - CODE.len() as u16;
        (start..).zip(CODE).for_each(|(address, byte)| game.machine_mut().poke(address, byte));
        game.machine_mut().poke(vector, 0xC3);
        game.machine_mut().poke_word(vector + 1, start);

        let turn = game.send_line(&verb).unwrap();
        assert_eq!(turn.wait, Wait::Key { timeout: None }, "{name}");
        assert_eq!(turn.output.text().trim().chars().count(), 1, "{name}: {:?}", turn.output);
        assert_eq!(game.send_key('m').wait, Wait::Key { timeout: None }, "{name}");
        assert!(game.send_key('q').wait.takes_line(), "{name}");
    }
}

#[test]
fn the_games_own_save_and_load_go_through_the_deck() {
    for (name, game) in games_at_prompt() {
        let (mut saver, verb) = rigged(&game, &[(Op::Save, &[])], &Options::default());
        saver.set_flag(99, 42);
        saver.send_line(&verb).unwrap();
        name_the_file(&mut saver);
        assert!(matches!(saver.wait(), Wait::Line { .. }), "{name}: {:?}", saver.wait());
        let blocks = saver.machine_mut().deck_mut().take_saved();
        assert!(!blocks.is_empty(), "{name}");

        let (mut loader, verb) = rigged(&game, &[(Op::Load, &[])], &Options::default());
        loader.set_flag(99, 1);
        loader.send_line(&verb).unwrap();
        name_the_file(&mut loader);
        assert_eq!(loader.let_time_pass().wait, Wait::Tape, "{name}");

        let mut quitter = loader.clone();
        let turn = quitter.give_up_loading();
        assert!(turn.wait.takes_line() && turn.errors.is_empty(), "{name}: {turn:?}");
        assert_eq!(quitter.flag(99), Some(1), "{name} goes on as it was");

        loader.machine_mut().deck_mut().set_saves(blocks);
        assert!(loader.let_time_pass().wait.takes_line(), "{name}");
        assert_eq!(loader.flag(99), Some(42), "{name}");
    }
}

#[test]
fn a_text_knows_the_condact_that_printed_it() {
    let mut options = Options::default();
    options.sources = true;
    for (name, game) in games_at_prompt() {
        let condacts: Condacts = &[(Op::Let, &[99, 123]), (Op::Print, &[99]), (Op::Done, &[])];
        let (mut game, verb) = rigged(&game, condacts, &options);
        let sources = game.send_line(&verb).unwrap().output.sources();
        let site = Site { process: 0, entry: 0, condact: 1 };
        assert_eq!(sources[0], (Some(site), "123".into()), "{name}");
    }
}

#[test]
fn a_line_that_cannot_be_typed_changes_nothing() {
    for (name, mut game) in games_at_prompt() {
        let before = game.machine().clone();
        let too_long = InputError::TooLong { length: 126, limit: 125 };
        assert_eq!(game.send_line(&"x".repeat(126)), Err(too_long), "{name}");
        assert_eq!(game.send_line("語"), Err(InputError::Untypable('語')), "{name}");
        assert!(*game.machine() == before, "{name}");
        for line in ["x".repeat(125), String::new()] {
            let turn = game.send_line(&line).unwrap();
            assert!(turn.wait.takes_line() && !turn.output.text().contains("XXX"), "{name}");
        }
    }
}

#[test]
fn moving_an_object_keeps_the_count_of_those_carried() {
    for (name, mut game) in games_at_prompt() {
        game.move_object(0, NOT_CREATED);
        let before = game.flag(flag::CARRIED_COUNT).unwrap();
        game.move_object(0, CARRIED);
        game.move_object(0, CARRIED);
        assert_eq!(game.flag(flag::CARRIED_COUNT), Some(before + 1), "{name}");
        assert_eq!((game.object(0), game.object(255)), (Some(CARRIED), None), "{name}");
    }
}

#[test]
fn the_editor_is_refused() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let started = Driver::start(load(&corpus.game("pawguide").original), &Options::default());
    assert_eq!(started.err(), Some(StartError::Editor));
}

#[test]
fn more_is_passed_and_loses_nothing() {
    const MORE: u8 = 1 << 6;
    let mut condacts: Vec<(Op, &[u8])> = vec![(Op::Plus, &[99, 1]), (Op::Print, &[99])];
    condacts.extend([(Op::NewLine, &[][..]); 6]);
    for (name, game) in games_at_prompt() {
        let (mut game, verb) = rigged(&game, &condacts, &stopping());
        game.set_flag(99, 0);
        game.set_flag(flag::SCREEN_MODE, MORE | 1);
        let turn = game.send_line(&[&*verb; 9].join(",")).unwrap();
        let text: String = turn.output.text().split_whitespace().collect();
        assert!(text == "123456789" && turn.wait.takes_line(), "{name}: {turn:?}");
    }
}
