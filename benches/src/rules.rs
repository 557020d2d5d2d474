//! Turns a second of the explorer's native rules, beside the driver's on the same commands.

use std::hint::black_box;

use pawprint_database::{Interpreter, NO_WORD};
use pawprint_driver::{Driver, Options, Wait};
use pawprint_explorer::{Command, Outcome, Rules, Sentence, World};
use pawprint_machine::Machine;
use pawprint_media::Snapshot;

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};

const TURNS: usize = 50;
/// The rules play the commands this many times over, to take long enough to time.
const REPEATS: u32 = 200;

pub fn measure(table: &mut Table) {
    let Some(corpus) = pawprint_corpus::find() else {
        return table.note("The rows for the native rules need PAWPRINT_CORPUS.");
    };
    let mut ratios = Vec::new();
    for game in corpus.paw_games() {
        let name = format!("native rules: {}", game.name);
        if table.wants(&name) {
            let file = std::fs::read(game.prompt).expect("it is in the corpus");
            let machine = Machine::from_snapshot(&Snapshot::read(&file).expect("it is a snapshot"));
            let (start, _) = Driver::start(machine, &Options::default()).expect("it is a game");
            match measure_game(table, &name, &start) {
                Some(ratio) => ratios.push(ratio),
                None => {
                    table.note(format!("Left out {name}: it does not last for {TURNS} such turns."))
                }
            }
        }
    }
    ratios.sort_by(f64::total_cmp);
    if let Some(median) = ratios.get(ratios.len() / 2) {
        table.note(format!("Native rules: {median:.0}x the driver in the median game."));
    }
}

fn measure_game(table: &mut Table, name: &str, start: &Driver) -> Option<f64> {
    let rules = Rules::new(start.database()?, Interpreter::find(start.machine().banks())?.build);
    let world = World::of(start)?;
    let commands = commands(&rules, start)?;
    let native = || {
        let all = cpu_seconds(|| {
            for _ in 0..REPEATS {
                let mut world = world.clone();
                for (command, _) in &commands {
                    black_box(rules.play(&mut world, black_box(command), &mut ()));
                }
                black_box(&world);
            }
        });
        all / f64::from(REPEATS)
    };
    let real = || {
        let mut driver = start.clone();
        cpu_seconds(|| {
            for (_, line) in &commands {
                black_box(driver.send_line(line).expect("it was taken before"));
            }
        })
    };
    let times = race(native, real);
    let ratio = times.ratios[1];
    table.add(Row { name, peer: "driver", amount: TURNS as f64, unit: "turns", times });
    Some(ratio)
}

/// Exits and the response table's sentences by turns, each of which leads to the next prompt.
fn commands(rules: &Rules, start: &Driver) -> Option<Vec<(Command, String)>> {
    let database = start.database()?;
    let entries = &database.processes.first()?.entries;
    let (mut driver, mut commands) = (start.clone(), Vec::new());
    for attempt in 0..20 * TURNS {
        let mut world = World::of(&driver)?;
        let exits = &database.locations.get(usize::from(world.location()))?.exits;
        // A prime stride spreads the choices over the list.
        let choose = |count: usize| attempt * 7919 % count.max(1);
        let sentence = match exits.get(choose(exits.len())).filter(|_| attempt % 3 == 0) {
            Some(exit) => Sentence::new(exit.word, NO_WORD),
            None => entries.get(choose(entries.len())).map(|e| Sentence::new(e.verb, e.noun))?,
        };
        let command = Command::Say { sentence, speech: None };
        let Some(line) = rules.typed(&command, start.charmap()) else { continue };
        let mut trial = driver.clone();
        if rules.play(&mut world, &command, &mut ()) == Outcome::Prompt
            && matches!(trial.send_line(&line).ok()?.wait, Wait::Line { .. })
        {
            driver = trial;
            commands.push((command, line));
        }
        if commands.len() == TURNS {
            return Some(commands);
        }
    }
    None
}
