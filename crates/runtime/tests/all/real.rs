//! Real games play alike under their own interpreter and ours. `PAWPRINT_GAME` picks one by name.

use std::collections::BTreeSet;

use pawprint_corpus::Game;
use pawprint_corpus::commands::RandomCommands;
use pawprint_database::{Build, Interpreter, flag};
use pawprint_driver::{Driver, Options, Wait};
use pawprint_machine::Machine;

use crate::pair::{Pair, STKEND, at_start, transplant};

const SEED: u64 = 1;
/// One turn in so many is left to time out, if it can.
const PATIENCE: usize = 16;

/// Those written for A17 or a Spanish interpreter that call no code of their own.
fn games() -> Vec<(Game, Machine)> {
    let Some(corpus) = pawprint_corpus::find() else { return Vec::new() };
    let wanted = std::env::var("PAWPRINT_GAME").ok();
    let games: Vec<_> = (corpus.paw_games().into_iter())
        .filter(|game| wanted.as_ref().map_or(game.extern_condacts == 0, |name| *name == game.name))
        .map(|game| (game.clone(), at_start(&game)))
        .filter(|(_, machine)| !Interpreter::find(machine.banks()).unwrap().build.is_early())
        .collect();
    assert!(!games.is_empty(), "no game suits");
    games
}

/// Says how much of the game was reached.
fn play(machine: &Machine, turns: usize) -> Result<String, String> {
    let mut pair = Pair::start(machine, SEED)?;
    let game = &pair.original;
    let mut commands = RandomCommands::new(game.database().unwrap(), game.charmap(), SEED);
    let (mut pictures, mut turn) = (0, 0);
    let mut places = BTreeSet::new();
    while turn < turns {
        places.extend(pair.free.flag(flag::LOCATION));
        if pair.original.wait().is_final() {
            pictures += pair.pictures;
            pair = Pair::start(machine, SEED + turn as u64)?;
        }
        if turn % PATIENCE == 0 && matches!(pair.original.wait(), Wait::Line { timeout: Some(_) }) {
            let outcome = pair.play(Driver::let_time_pass);
            outcome.map_err(|how| format!("time-out after turn {turn}:\n{how}"))?;
        }
        turn += 1;
        let command = commands.command();
        pair.answer(&command).map_err(|how| format!("turn {turn}, {command:?}:\n{how}"))?;
    }
    Ok(format!("{} locations and {} pictures", places.len(), pictures + pair.pictures))
}

fn all_agree(turns: usize) {
    let mut failures = Vec::new();
    for (game, machine) in games() {
        match play(&machine, turns) {
            Ok(reach) => println!("{}: {turns} turns agree, with {reach}", game.name),
            Err(how) => failures.push(format!("{}, {how}", game.name)),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn real_games_agree_for_100_commands() {
    all_agree(100);
}

#[test]
#[ignore = "slow: plays 1,000 commands of each game twice"]
fn real_games_agree_for_1000_commands() {
    all_agree(1000);
}

#[test]
fn abandoned_loads_use_up_no_memory() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    // It asks for a position until it gets one.
    let mut pair = Pair::start(&at_start(&corpus.game("castle-coris-2")), SEED).unwrap();
    let ends =
        |pair: &Pair| [&pair.original, &pair.free].map(|game| game.machine().peek_word(STKEND));
    let before = ends(&pair);
    for wait in [Wait::Tape, Wait::FileName] {
        pair.answer("").unwrap();
        assert_eq!(*pair.original.wait(), wait);
    }
    assert_eq!(ends(&pair), before);
}

#[test]
fn a_key_is_taken_wherever_in_the_frame_it_comes() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let machine = at_start(&corpus.game("dark-tower"));
    let frame = machine.model().frame_t_states();
    for start in [transplant(&machine), machine] {
        let (game, _) = Driver::start(start, &Options::default()).unwrap();
        let mut snapshot = game.machine().snapshot();
        for t_state in (frame - 200..frame).step_by(4) {
            snapshot.t_state = t_state;
            let machine = Machine::from_snapshot(&snapshot);
            let (mut game, _) = Driver::start(machine, &Options::default()).unwrap();
            game.send_key('i');
            // Back in the editor's loop, HL is where the next character goes.
            assert_eq!(game.machine().cpu().hl, snapshot.registers.hl + 1, "T-state {t_state}");
        }
    }
}

#[test]
fn a_snapshot_taken_at_a_prompt_plays_on_alike() {
    for (game, machine) in games() {
        let options = Options::default();
        let (mut first, _) = Driver::start(transplant(&machine), &options).unwrap();
        let restored = Machine::from_snapshot(&first.machine().snapshot());
        assert_eq!(Interpreter::find(restored.banks()).unwrap().build, Build::Free);
        let (mut second, _) = Driver::start(restored, &options).unwrap();
        assert!(first.wait().takes_line(), "{} {}", game.name, first.wait());
        assert_eq!((second.wait(), second.state()), (first.wait(), first.state()), "{}", game.name);
        let [a, b] = [&mut first, &mut second].map(|game| game.send_line("i").unwrap());
        assert_eq!(a.output.text(), b.output.text(), "{}", game.name);
    }
}
