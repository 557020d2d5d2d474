//! What the test runner and coverage add to the bare driver, and what a second core gives.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use pawprint_corpus::commands::RandomCommands;
use pawprint_driver::{Driver, Options};
use pawprint_machine::Machine;
use pawprint_media::Snapshot;
use pawprint_testing::{RunOptions, Suite, TestFile};

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};

const GAMES: [&str; 3] = ["pawguide", "supervivencia", "bardic-rite"];
const TESTS: u64 = 16;
const MOST_TURNS: usize = 50;

pub fn measure(table: &mut Table) {
    for game in GAMES {
        let names = ["coverage on", "two cores"].map(|what| format!("tests: {game}, {what}"));
        if !names.iter().any(|name| table.wants(name)) {
            continue;
        }
        let Some(corpus) = pawprint_corpus::find() else {
            return table.note("The rows for tests need PAWPRINT_CORPUS.");
        };
        let path = corpus.game(game).prompt;
        let scripts: Vec<_> = (0..TESTS).map(|seed| script(start(&path), seed)).collect();
        let file = test_file(&path, &scripts);
        let turns = scripts.iter().map(Vec::len).sum::<usize>() as f64;
        let [name, cores] = &names;
        if table.wants(name) {
            let runner = || cpu_seconds(|| run_tests(&file, 1));
            let times = race(runner, || cpu_seconds(|| drive(&path, &scripts)));
            table.add(Row { name, peer: "bare driver", amount: turns, unit: "turns", times });
        }
        if table.wants(cores) {
            let wall_seconds = |jobs| {
                let clock = Instant::now();
                run_tests(&file, jobs);
                clock.elapsed().as_secs_f64()
            };
            let times = race(|| wall_seconds(2), || wall_seconds(1));
            table.add(Row { name: cores, peer: "one core", amount: turns, unit: "turns", times });
            table.note(format!("\"{cores}\" is by the wall clock, so it needs two idle cores."));
        }
    }
}

/// A command, and where the player is after it.
type Script = Vec<(String, u8)>;

fn start(path: &Path) -> Driver {
    let file = std::fs::read(path).expect("it is in the corpus");
    let machine = Machine::from_snapshot(&Snapshot::read(&file).expect("it is a snapshot"));
    Driver::start(machine, &Options::default()).expect("it is a PAW game").0
}

fn location(driver: &Driver) -> u8 {
    driver.flag(pawprint_database::flag::LOCATION).expect("it is running")
}

/// Random commands, without any that would end the game or go to the tape.
fn script(mut driver: Driver, seed: u64) -> Script {
    let database = driver.database().expect("it is a PAW game");
    let mut commands = RandomCommands::new(database, driver.charmap(), seed);
    let turn = |_| {
        let (command, mut next) = (commands.command(), driver.clone());
        let turn = next.send_line(&command).ok()?;
        let is_plain = command.starts_with(char::is_alphabetic) && turn.errors.is_empty();
        (is_plain && turn.wait == *driver.wait()).then(|| {
            driver = next;
            (command, location(&driver))
        })
    };
    (0..MOST_TURNS).filter_map(turn).collect()
}

/// With a check on the text and one on the state after each command.
fn test_file(game: &Path, scripts: &[Script]) -> TestFile {
    let mut text = format!("** game: {}\n", game.display());
    for (number, script) in scripts.iter().enumerate() {
        text += &format!("* test {number}\n");
        for (command, location) in script {
            text += &format!("> {command}\n!zebra crossing\n{{location {location}}}\n");
        }
    }
    TestFile::parse("bench.test", &text).expect("it is well formed")
}

fn drive(path: &Path, scripts: &[Script]) {
    let start = start(path);
    for script in scripts {
        let mut driver = start.clone();
        for (command, expected) in script {
            driver.send_line(command).expect("it was typed before");
            assert_eq!(location(&driver), *expected);
        }
    }
}

fn run_tests(file: &TestFile, jobs: usize) {
    let mut options = RunOptions::default();
    (options.coverage, options.jobs) = (true, NonZeroUsize::new(jobs));
    let report = Suite::new(vec![file.clone()], &options).run(|_| ());
    let passed = report.results.iter().filter(|result| result.failures.is_empty()).count();
    assert_eq!((passed, report.coverage.len()), (TESTS as usize, 1));
}
