//! Generated databases play alike under both interpreters. `PAWPRINT_SEED` picks one.

use std::collections::BTreeSet;

use pawprint_compiler::{BuildOptions, Extras, build};
use pawprint_database::{Build, Code, Database, Interpreter, Language, Op};
use pawprint_driver::{Driver, Options, Site, Wait};
use pawprint_machine::Machine;

use crate::generator::Generator;
use crate::pair::{Pair, at_start};

const DATABASE: u16 = 0x9300;
const TURNS: usize = 250;

/// Each condact that has run, with whether it passed.
type Seen = BTreeSet<(Op, bool)>;

/// The database as a tape of its own, loaded as far as the runtime's start.
fn built(database: &Database) -> Machine {
    let tape = build(database, &Extras::default(), &BuildOptions::default()).unwrap().tape;
    let machine = pawprint_loader::load(&tape.to_tap(), &Default::default()).unwrap().machine;
    assert_eq!(Code::new(machine.banks()).game_start(), Some(machine.cpu().pc));
    machine
}

/// Real games' machines, for the sake of their interpreters.
fn hosts() -> Option<[(Language, Machine); 2]> {
    let games = pawprint_corpus::find()?.paw_games();
    Some([Build::A17, Build::Spanish].map(|wanted| {
        let machines = games.iter().filter(|game| game.extern_condacts == 0).map(at_start);
        let found = machines.map(|machine| (Interpreter::find(machine.banks()).unwrap(), machine));
        let mut suitable = found.filter(|(found, _)| found.build == wanted && !found.plus3);
        suitable.next().map(|(found, machine)| (found.language, machine)).unwrap()
    }))
}

fn note_coverage(game: &Driver, seen: &mut Seen) {
    let coverage = game.coverage().unwrap();
    for (process, table) in (0..).zip(&game.database().unwrap().processes) {
        for (entry, row) in (0..).zip(&table.entries) {
            for (condact, step) in (0..).zip(&row.condacts) {
                let did = coverage.condact(Site { process, entry, condact });
                seen.extend(did.failed.then_some((step.op, false)));
                seen.extend((did.passed || did.ran && !did.failed).then_some((step.op, true)));
            }
        }
    }
}

fn play(host: &Machine, language: Language, seed: u64, seen: &mut Seen) -> Result<(), String> {
    let mut generator = Generator::new(seed);
    let (source, mut machine) = (built(&generator.database(language)), host.clone());
    (DATABASE..=u16::MAX).for_each(|address| machine.poke(address, source.peek(address)));
    let mut pair = Pair::start(&machine, seed)?;
    for turn in 1..=TURNS {
        if pair.original.wait().is_final() {
            note_coverage(&pair.free, seen);
            pair = Pair::start(&machine, seed)?;
        }
        let line = match pair.original.wait() {
            Wait::YesNo | Wait::GameOver if generator.one_in(2) => "Y".into(),
            _ => generator.command(),
        };
        let outcome = match pair.original.wait() {
            Wait::Line { timeout: Some(_) } if generator.one_in(4) => {
                pair.play(Driver::let_time_pass)
            }
            _ => pair.answer(&line),
        };
        outcome.map_err(|how| format!("turn {turn}, {line:?}:\n{how}\n{}", pair.trace()))?;
    }
    note_coverage(&pair.free, seen);
    Ok(())
}

fn all_agree(count: u64) {
    let Some(hosts) = hosts() else { return };
    let wanted = std::env::var("PAWPRINT_SEED").ok().map(|seed| seed.parse().unwrap());
    let (mut seen, mut failures) = (Seen::new(), Vec::new());
    for seed in wanted.map_or(0..count, |seed| seed..seed + 1) {
        let (language, host) = &hosts[seed as usize % 2];
        if let Err(how) = play(host, *language, seed, &mut seen) {
            failures.push(format!("seed {seed}, {language}, {how}"));
        }
    }
    assert!(failures.is_empty(), "{} differ\n{}", failures.len(), failures.join("\n\n"));
    // Every condact must have run, and every condition have gone both ways.
    let cases = Op::ALL.iter().flat_map(|&op| [(op, true), (op, !op.is_condition())]);
    let missed: Seen = cases.filter(|case| !seen.contains(case)).collect();
    assert!(missed.is_empty() || wanted.is_some(), "never seen: {missed:?}");
}

#[test]
fn every_condact_agrees_in_12_databases() {
    all_agree(12);
}

#[test]
#[ignore = "slow: plays 100 databases twice"]
fn every_condact_agrees_in_100_databases() {
    all_agree(100);
}

#[test]
fn a_built_tape_is_watched_from_its_start() {
    for language in [Language::English, Language::Spanish] {
        let machine = built(&Generator::new(0).database(language));
        let found = Interpreter::find(machine.banks()).unwrap();
        assert_eq!((found.build, found.language), (Build::Free, language));
        assert_eq!(found.state(machine.banks()), None);
        let (game, opening) = Driver::start(machine, &Options::default()).unwrap();
        assert!(opening.output.text().contains("l0"), "{}", opening.output.text());
        assert!(matches!(opening.wait, Wait::Line { .. }) && game.state().is_some());
    }
}
