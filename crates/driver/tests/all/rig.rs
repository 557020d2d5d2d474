//! Interpreters and BASIC, made to run what a test wants.

use pawprint_database::{Game, NO_WORD, Op, WordKind};
use pawprint_driver::{Driver, Options, Turn, Wait};
use pawprint_machine::Machine;
use pawprint_media::Model;

pub fn load(path: &std::path::Path) -> Machine {
    pawprint_loader::load(&std::fs::read(path).unwrap(), &Default::default()).unwrap().machine
}

pub fn start(machine: Machine) -> (Driver, Turn) {
    Driver::start(machine, &Options::default()).unwrap()
}

/// The castle and every real game that waits for a command, by name.
pub fn games_at_prompt() -> Vec<(String, Driver)> {
    let games = pawprint_corpus::castle_and_real_games();
    let started = games.into_iter().map(|game| (game.name, start(load(&game.prompt)).0));
    started.filter(|(_, driver)| matches!(driver.wait(), Wait::Line { .. })).collect()
}

/// The game with these condacts as its whole response to anything and no other process at work,
/// and a command that sets them off.
pub fn rigged(game: &Driver, condacts: &[(Op, &[u8])], options: &Options) -> (Driver, String) {
    let mut machine = game.machine().clone();
    let database = Game::from_banks(machine.banks(), machine.model()).unwrap().database;
    let table = &database.processes[0];
    let spare = table.entries.iter().max_by_key(|entry| entry.condacts.len()).unwrap();
    let list = spare.condacts[0].address;
    let bytes = condacts.iter().flat_map(|&(op, args)| [&[op as u8], args].concat());
    for (address, byte) in (list..).zip(bytes.chain([0xFF])) {
        machine.poke(address, byte);
    }
    let [low, high] = list.to_le_bytes();
    for (address, byte) in (table.address..).zip([NO_WORD, NO_WORD, low, high, 0]) {
        machine.poke(address, byte);
    }
    for process in &database.processes[1..=2] {
        machine.poke(process.address, 0);
    }
    let is_plain_verb = |word: &&pawprint_database::Word| {
        word.kind == WordKind::Verb && word.spelling.iter().all(u8::is_ascii_uppercase)
    };
    let verb = game.charmap().word(database.vocabulary.iter().find(is_plain_verb).unwrap());
    (Driver::start(machine, options).unwrap().0, verb)
}

/// A 48K that is about to run a line of BASIC, in which each character is a Spectrum code.
pub fn basic(line: &str) -> Machine {
    let mut machine = pawprint_loader::boot(Model::Spectrum48, &Default::default());
    for code in line.chars().chain(['\r']) {
        (0..10).for_each(|_| machine.run_frame());
        machine.poke(0x5C08, code as u8);
        machine.poke(0x5C3B, machine.peek(0x5C3B) | 0x20);
    }
    machine
}
