//! Keeps a game going, whatever it asks.

use pawprint_corpus::Game;
use pawprint_database::{State, flag};
use pawprint_driver::{Driver, Options, Turn, Wait};
use pawprint_media::{Header, HeaderKind, Tape, block};

/// The game at its first input.
pub fn start(game: &Game, options: &Options) -> (Driver, Turn) {
    let loaded = pawprint_loader::load(&std::fs::read(&game.prompt).unwrap(), &Default::default());
    Driver::start(loaded.unwrap().machine, options).unwrap()
}

/// Answers a wait that is not for a command, so that play goes on. It also gives what was typed.
pub fn answer(driver: &mut Driver) -> (&'static str, Turn) {
    let line = match *driver.wait() {
        // Not the first letter of no, in English or in Spanish.
        Wait::GameOver => "YES",
        Wait::YesNo => "NO",
        Wait::FileName => "POSITION",
        Wait::Key { .. } => return ("", driver.send_key(' ')),
        Wait::Pause(_) => return ("", driver.let_time_pass()),
        Wait::Tape => {
            insert_position(driver);
            return ("", driver.let_time_pass());
        }
        wait => panic!("the game {wait}"),
    };
    (line, driver.send_line(line).unwrap())
}

/// Puts in the deck the game as it stands, saved in the way that its LOAD expects.
fn insert_position(driver: &mut Driver) {
    let mut state = driver.state().unwrap();
    let locations = &driver.database().unwrap().locations;
    // A second part waits on a title page, which has no way out.
    if locations[usize::from(state.location())].exits.is_empty() {
        let room = locations.iter().position(|location| !location.exits.is_empty()).unwrap();
        state.flags[usize::from(flag::LOCATION)] = room as u8;
    }
    let data = block(0xFF, &state.to_bytes());
    let deck = driver.machine_mut().deck_mut();
    let header = deck.wanted_name().map(|name| {
        let (kind, length) = (HeaderKind::Code, State::SIZE as u16);
        Header { kind, name, length, parameter1: 0, parameter2: 0 }.to_block()
    });
    deck.insert(Tape::from_blocks(header.into_iter().chain([data])));
}
