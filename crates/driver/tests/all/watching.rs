//! Watching changes nothing, may begin at any moment, and gives the same text every time.

use std::collections::BTreeSet;

use pawprint_database::Op;
use pawprint_driver::{Block, Driver, Options, Wait, Watcher};
use pawprint_machine::{Machine, Typist};

use crate::rig::{games_at_prompt, load, rigged, start};

fn typist(text: &str) -> Typist {
    let mut typist = Typist::new();
    typist.type_text(text).unwrap();
    typist
}

#[test]
fn a_watched_and_an_unwatched_run_end_equal() {
    check_watching_changes_nothing(&[pawprint_corpus::castle()]);
}

#[test]
fn a_watched_and_an_unwatched_run_of_any_real_game_end_equal() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    check_watching_changes_nothing(&corpus.games());
}

fn check_watching_changes_nothing(games: &[pawprint_corpus::Game]) {
    let mut options = Options::default();
    (options.sources, options.pictures) = (true, true);
    for game in games {
        let mut plain = load(&game.original);
        let mut watched = plain.clone();
        let (mut watcher, mut typist) = (Watcher::new(&watched, &options), typist("n\ni\nr\n"));
        for _ in 0..400 {
            typist.drive(&mut plain);
            watched.set_keys(plain.keys());
            plain.run_frame();
            watcher.run_frame(&mut watched, None);
        }
        assert!(plain == watched, "{}", game.name);
    }
}

#[test]
fn a_watcher_sees_what_a_driver_does() {
    for (name, game) in games_at_prompt() {
        let condacts: &[(Op, &[u8])] = &[(Op::Time, &[0, 0]), (Op::Turns, &[]), (Op::Done, &[])];
        let (mut game, verb) = rigged(&game, condacts, &Options::default());
        let mut machine = game.machine().clone();
        let mut watcher = Watcher::new(&machine, &Options::default());
        let mut typist = typist(&format!("{verb}\n"));
        watcher.run_frame(&mut machine, None);
        watcher.take_output();
        for _ in 0..500 {
            typist.drive(&mut machine);
            watcher.run_frame(&mut machine, None);
        }
        let turn = game.send_line(&verb).unwrap();
        assert_eq!(watcher.take_accepted_line(), Some(verb), "{name}");
        assert_eq!(watcher.take_output().text(), turn.output.text(), "{name}");
        assert_eq!(watcher.wait(), Some(turn.wait), "{name}");
        assert_eq!(watcher.typed_line(&machine).as_deref(), Some(""), "{name}");
    }
}

fn through_a_snapshot(machine: &Machine) -> Machine {
    Machine::from_snapshot(&machine.snapshot())
}

/// The game describes its location afresh, picture and all, while snapshots are taken.
#[test]
fn a_snapshot_from_any_moment_comes_to_the_same_prompt() {
    let condacts: &[(Op, &[u8])] = &[(Op::Let, &[29, 128]), (Op::Desc, &[])];
    let mut random = fastrand::Rng::with_seed(4);
    for (name, game) in games_at_prompt() {
        let (mut game, verb) = rigged(&game, condacts, &Options::default());
        game.set_flag(pawprint_database::flag::TIMEOUT, 0);
        let mut machine = game.machine().clone();
        let expected = game.send_line(&verb).unwrap();
        let letters = |text: String| text.chars().filter(char::is_ascii_alphabetic).collect();
        let whole: String = letters(expected.output.text());
        let ending = &whole[whole.len().saturating_sub(20)..];

        let mut watcher = Watcher::new(&machine, &Options::default());
        let mut typist = typist(&format!("{verb}\n"));
        let mut is_accepted = false;
        let deadline = machine.frames() + 1000;
        while !(is_accepted && watcher.wait().is_some()) {
            assert!(machine.frames() < deadline, "{name}: {:?}", watcher.typed_line(&machine));
            typist.drive(&mut machine);
            watcher.run_frame(&mut machine, None);
            is_accepted |= watcher.take_accepted_line().is_some();
            if random.u8(..12) != 0 {
                continue;
            }
            let mut moment = machine.clone();
            // A frame ends just before its interrupt; go on into it, or anywhere beyond.
            let mut anywhere = pawprint_machine::Breakpoints::new();
            anywhere.insert([0x0038, 0x02BF, 0x0B7F, 0x22E5, 0x0010][random.usize(..5)]);
            moment.run(&anywhere, None);

            let (mut late, mut turn) = start(through_a_snapshot(&moment));
            if late.state() != game.state() {
                assert!(!is_accepted, "{name} at frame {}", machine.frames());
                turn = late.send_line(&verb).unwrap();
                assert_eq!(turn.output.text(), expected.output.text(), "{name}, half typed");
            }
            assert_eq!((turn.wait, late.state()), (expected.wait, game.state()), "{name}");
            assert_eq!(turn.output.prompt().trim(), expected.output.prompt().trim(), "{name}");
            assert!(letters(turn.output.text()).contains(ending), "{name}: {turn:?}");
        }
    }
}

#[test]
fn every_original_reaches_its_game_and_plays_the_same_twice() {
    for game in
        pawprint_corpus::castle_and_real_games().into_iter().filter(|game| game.name != "pawguide")
    {
        let play = |machine| {
            let (mut driver, opening) = start(machine);
            assert!(driver.state().is_some() && !opening.output.is_empty(), "{}", game.name);
            if opening.wait == Wait::Tape {
                driver.give_up_loading();
            }
            let turns = ["n", "i", "s", "get all"].map(|line| driver.send_line(line));
            (opening, turns)
        };
        assert_eq!(play(load(&game.original)), play(load(&game.original)), "{}", game.name);
    }
}

#[test]
fn a_tape_is_followed_from_its_first_block() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let is_tape = |game: &pawprint_corpus::Game| {
        game.original.extension().is_some_and(|ending| ending == "tap" || ending == "tzx")
    };
    for game in corpus.paw_games().into_iter().filter(is_tape) {
        let file = std::fs::read(&game.original).unwrap();
        let (early, _) = start(pawprint_loader::begin(&file, &Default::default()).unwrap().machine);
        let (late, _) = start(load(&game.original));
        assert!(early.wait().takes_line(), "{}: {:?}", game.name, early.wait());
        assert_eq!(early.database(), late.database(), "{}", game.name);
    }
}

#[test]
fn seeds_differ_and_each_repeats() {
    let Some((_, game)) = games_at_prompt().pop() else { return };
    let (game, verb) = rigged(&game, &[(Op::Random, &[99])], &Options::default());
    let luck = |seed| {
        let mut options = Options::default();
        options.seed = Some(seed);
        let (mut game, _) = Driver::start(game.machine().clone(), &options).unwrap();
        [(); 3].map(|()| game.send_line(&verb).map(|_| game.flag(99)).unwrap())
    };
    assert_eq!(luck(1)[0], Some(80), "the interpreter's first number from seed 1");
    assert_eq!(luck(7), luck(7));
    assert_eq!((10..20).map(luck).collect::<BTreeSet<_>>().len(), 10);
}

#[test]
fn pictures_are_captured_only_on_request() {
    let source = "#include <english>
        LOCATION hall { \"Hall\"; } OBJECT lamp { \"A lamp\"; }
        PICTURE hall { PLOT 10 100 LINE 50 50 }";
    for wanted in [false, true] {
        let mut options = Options::default();
        options.pictures = wanted;
        let machine =
            pawprint_loader::load(source.as_bytes(), &Default::default()).unwrap().machine;
        let blocks = Driver::start(machine, &options).unwrap().1.output.blocks();
        assert_eq!(blocks.iter().any(|block| matches!(block, Block::Picture(_))), wanted);
    }
}

#[test]
fn another_interpreter_and_database_may_take_over() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut watcher = Watcher::new(&load(&corpus.game("raven").prompt), &Options::default());
    let mut next = load(&corpus.game("autobus").original);
    let (driver, _) = start(next.clone());
    (0..500).for_each(|_| watcher.run_frame(&mut next, None));
    assert_eq!(watcher.database(), driver.database());
    assert!(watcher.wait().is_some() && watcher.state(&next).is_some());
}
