//! Turns a second on real games, and what watching a machine adds to running it.

use std::hint::black_box;

use pawprint_corpus::commands::RandomCommands;
use pawprint_driver::{Driver, Options, Wait, Watcher};
use pawprint_machine::{Keys, Machine, Typist};
use pawprint_media::Snapshot;

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};

const GAMES: [&str; 4] = ["pawguide", "bardic-rite", "dark-tower", "supervivencia"];
const TURNS: usize = 50;
const LONGEST_TURN_FRAMES: usize = 5000;

pub fn measure(table: &mut Table) {
    for game in GAMES {
        let names = ["turns with coverage", "watched with coverage"];
        let [turns, watched] = names.map(|work| format!("{work}: {game}"));
        if !table.wants(&turns) && !table.wants(&watched) {
            continue;
        }
        let Some(corpus) = pawprint_corpus::find() else {
            return table.note("The rows for the driver need PAWPRINT_CORPUS.");
        };
        let file = std::fs::read(corpus.game(game).prompt).expect("it is in the corpus");
        let machine = Machine::from_snapshot(&Snapshot::read(&file).expect("it is a snapshot"));
        let (start, _) = Driver::start(machine, &Options::default()).expect("it is a game");
        let commands = commands(&start);
        if table.wants(&turns) {
            measure_turns(table, &turns, &start, &commands);
        }
        if table.wants(&watched) {
            measure_watching(table, &watched, &start, &commands);
        }
    }
}

/// Random commands, each of which leaves the game waiting for the next.
fn commands(start: &Driver) -> Vec<String> {
    let mut random = RandomCommands::new(start.database().expect("it runs"), start.charmap(), 1);
    let mut driver = start.clone();
    let goes_on = |command: &String| {
        let mut trial = driver.clone();
        let turn = trial.send_line(command);
        let goes_on = turn.is_ok_and(|turn| matches!(turn.wait, Wait::Line { .. }));
        if goes_on {
            driver = trial;
        }
        goes_on
    };
    (0..10 * TURNS).map(|_| random.command()).filter(goes_on).take(TURNS).collect()
}

fn measure_turns(table: &mut Table, name: &str, start: &Driver, commands: &[String]) {
    let play = |coverage: bool, end: &mut Driver| {
        *end = start.clone();
        end.set_coverage(coverage);
        cpu_seconds(|| {
            for command in commands {
                black_box(end.send_line(command).expect("it was taken before").output.text());
            }
        })
    };
    let (mut covered, mut bare) = (start.clone(), start.clone());
    let times = race(|| play(true, &mut covered), || play(false, &mut bare));
    if covered.machine() != bare.machine() {
        return table.fail(name, "coverage changed the machine");
    }
    let amount = commands.len() as f64;
    table.add(Row { name, peer: "bare driver", amount, unit: "turns", times });
}

/// The frames in which a game works on a command. Those spent on typing, which cost a watcher
/// nothing, are left out.
struct Stretch {
    machine: Machine,
    watcher: Watcher,
    frames: usize,
}

fn stretches(start: &Driver, commands: &[String]) -> Vec<Stretch> {
    let mut options = Options::default();
    options.coverage = true;
    let mut driver = start.clone();
    let mut stretches = Vec::new();
    for command in commands {
        let mut machine = driver.machine().clone();
        let (mut watcher, mut typist) = (Watcher::new(&machine, &options), Typist::new());
        driver.send_line(command).expect("it was taken before");
        if typist.type_text(&format!("{}\n", command.to_lowercase())).is_err() {
            continue;
        }
        let mut stretch: Option<Stretch> = None;
        for _ in 0..LONGEST_TURN_FRAMES {
            match watcher.wait() {
                Some(wait) if wait.takes_line() && stretch.is_some() => break,
                Some(Wait::Key { .. }) if typist.is_idle() => typist.push(Keys::ENTER),
                _ => {}
            }
            typist.drive(&mut machine);
            watcher.run_frame(&mut machine, None);
            match &mut stretch {
                Some(stretch) => stretch.frames += usize::from(watcher.wait().is_none()),
                None if watcher.take_accepted_line().is_some() => {
                    watcher.take_output();
                    machine.set_keys(Keys::NONE);
                    let (machine, watcher) = (machine.clone(), watcher.clone());
                    stretch = Some(Stretch { machine, watcher, frames: 0 });
                }
                None => {}
            }
        }
        stretches.extend(stretch);
    }
    stretches
}

fn measure_watching(table: &mut Table, name: &str, start: &Driver, commands: &[String]) {
    let stretches = stretches(start, commands);
    let run = |is_watched: bool, ends: &mut Vec<Machine>| {
        *ends = stretches.iter().map(|stretch| stretch.machine.clone()).collect();
        let mut watchers: Vec<_> = stretches.iter().map(|one| one.watcher.clone()).collect();
        cpu_seconds(|| {
            for ((stretch, machine), watcher) in stretches.iter().zip(ends).zip(&mut watchers) {
                if is_watched {
                    (0..stretch.frames).for_each(|_| watcher.run_frame(machine, None));
                    black_box(watcher.take_output().text());
                } else {
                    (0..stretch.frames).for_each(|_| machine.run_frame());
                }
            }
        })
    };
    let (mut watched, mut unwatched) = (Vec::new(), Vec::new());
    let times = race(|| run(true, &mut watched), || run(false, &mut unwatched));
    if watched != unwatched {
        return table.fail(name, "watching changed the machine");
    }
    if stretches.len() < commands.len() / 2 {
        return table.fail(name, &format!("only {} commands were taken", stretches.len()));
    }
    let amount = stretches.len() as f64;
    table.add(Row { name, peer: "unwatched", amount, unit: "turns", times });
}
