//! Choosing tests, and putting their results together.

use pawprint_corpus::commands::RandomCommands;
use pawprint_driver::{Driver, Options, Wait};
use pawprint_testing::{Heading, Recorder, RunOptions};

use super::Project;

#[test]
fn filter_and_shard_choose_tests_in_a_stable_order() {
    // XOR A; IN A,(254); and again.
    let project = Project::program(&[0xAF, 0xDB, 0xFE, 0x18, 0xFB]);
    let tests =
        ["red door", "-door", "Blue Door", "key!", "lamp"].map(|it| format!("* {it}\n!x\n"));
    let cases: &[(Option<&str>, _, &[&str])] = &[
        (None, None, &["red door", "Blue Door", "key!", "lamp"]),
        (Some(" DOOR"), None, &["red door", "Blue Door"]),
        (Some("-door"), None, &["-door"]),
        (Some("a.test"), Some((1, 3)), &["red door", "lamp"]),
        (None, Some((2, 3)), &["Blue Door"]),
        (None, Some((5, 5)), &[]),
    ];
    for &(filter, shard, expected) in cases {
        let mut options = RunOptions::default();
        (options.filter, options.shard) = (filter.map(String::from), shard);
        let results = project.run(&tests.concat(), &options).results;
        assert_eq!(results.iter().map(|it| &*it.name).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn coverage_is_merged_across_the_snapshots_of_a_game() {
    let project = Project::adventure();
    let mut options = RunOptions::default();
    options.coverage = true;
    let tests = "* a\n> e\n>{save deep.z80}\n* b\n** game: deep.z80\n> e";
    let report = project.run(tests, &options);
    let [game] = &report.coverage[..] else { panic!("{} games", report.coverage.len()) };
    assert_eq!(game.game, project.path("game.z80"));
    assert_eq!([1, 2, 3, 4].map(|it| game.coverage.location_seen(it)), [true, false, true, true]);
    assert!(project.run(tests, &Default::default()).coverage.is_empty());
}

#[test]
fn a_recording_of_any_game_passes() {
    for game in pawprint_corpus::castle_and_real_games() {
        let loaded =
            pawprint_loader::load(&std::fs::read(&game.prompt).unwrap(), &Default::default());
        let project = Project::of(loaded.unwrap().machine);
        let mut options = Options::default();
        options.stop_at_keys = true;
        let loaded = pawprint_loader::load(&project.read("game.z80"), &Default::default());
        let (mut driver, mut turn) = Driver::start(loaded.unwrap().machine, &options).unwrap();
        let mut commands = RandomCommands::new(driver.database().unwrap(), driver.charmap(), 1);
        let mut heading = Heading::default();
        heading.game = "game.z80".into();
        let mut recorder = Recorder::new(heading);
        recorder.begin(None);
        recorder.observe(&turn, &driver);
        for _ in 0..40 {
            turn = match turn.wait {
                Wait::Pause(_) => driver.let_time_pass(),
                Wait::Key { .. } => {
                    recorder.key(' ');
                    driver.send_key(' ')
                }
                wait if wait.takes_line() => {
                    let command = commands.command();
                    recorder.line(&command);
                    driver.send_line(&command).unwrap()
                }
                _ => break,
            };
            recorder.observe(&turn, &driver);
        }
        let text = recorder.text();
        let mut options = RunOptions::default();
        options.coverage = true;
        let result = project.run(text.split_once('\n').unwrap().1, &options).results.remove(0);
        assert!(result.passed(), "{}: {}", game.name, result.failures[0].render(false));
    }
}

#[test]
fn a_shared_beginning_changes_no_result() {
    let project = Project::adventure();
    let tests = "* a\n> e\n> e\n{location 4}\n* b\n> e\n>{seed 1}\nstables\n> w\n{location 1}\n\
                 * c\n> e\n> e\n{location 2}\n* d\n> e\n> e\n{location 2}\n* e\n> e\n> e\n{location 4}\n";
    let mut options = RunOptions::default();
    options.jobs = 1.try_into().ok();
    let results = project.run(tests, &options).results;
    let seen: Vec<_> = results.iter().map(|it| (it.turns, it.failures.len())).collect();
    assert_eq!(seen, [(2, 0), (2, 0), (2, 1), (2, 1), (2, 0)]);
    assert_eq!(results[3].failures[0].changes, results[2].failures[0].changes);
}

#[test]
fn a_test_with_nothing_of_its_own_is_an_error() {
    let tests = "** pre: e\n* bare\n* hollow\n>{include} _x\n* _x\n* step\n> w\n* check\n!zebra";
    let results = Project::adventure().run(tests, &Default::default()).results;
    let errors: Vec<_> = results.iter().map(|it| it.has_error()).collect();
    assert_eq!(errors, [true, true, false, false]);
}

#[test]
fn set_moves_an_object_and_keeps_count_of_those_carried() {
    Project::adventure().expect(&[
        (">{set object saddle carried};{changes object 5 carried, flag 1 = 1}", ""),
        (">{set object 5 here};> get saddle;{object 5 carried}", ""),
        (">{set object 5 at 2};{object 5 at 2};>{set object 5 not created};{object 5 absent}", ""),
        (">{set object 99 worn}", "there is no object 99"),
    ]);
}
