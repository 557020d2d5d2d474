//! Reads a running game's screen with the letters that its fonts draw.

use pawprint_database::{Charmap, Database, Game, Glance};
use pawprint_machine::Machine;

/// The letters of the PAW game in a machine, with the user's own map laid over them. It is `None`
/// if there is neither.
pub fn charmap(machine: &Machine, given: Option<&Charmap>) -> Option<Charmap> {
    combine(database(machine).as_ref(), given)
}

/// The text on the screen, read with the ROM's font, the one in use and those of a PAW game, whose
/// accented letters come out as such.
pub fn screen_text(machine: &Machine) -> String {
    screen_text_with(machine, None)
}

/// As [`screen_text`], with the user's own map laid over the game's letters.
pub fn screen_text_with(machine: &Machine, given: Option<&Charmap>) -> String {
    // These can be read even when the rest of the database cannot.
    let fonts = Glance::find(machine.banks()).map(|game| game.fonts()).unwrap_or_default();
    let database = database(machine);
    let charmap = combine(database.as_ref(), given).unwrap_or_default();

    let udgs = database.as_ref().map_or(&[][..], |database| &database.udgs);
    let letters = charmap.shapes(machine.roms().basic(machine.model()), &fonts, udgs);
    pawprint_machine::screen_text_with(machine, &fonts.iter().collect::<Vec<_>>(), &letters)
}

fn database(machine: &Machine) -> Option<Database> {
    Game::from_banks(machine.banks(), machine.model()).ok().map(|game| game.database)
}

fn combine(database: Option<&Database>, given: Option<&Charmap>) -> Option<Charmap> {
    let Some(database) = database else { return given.cloned() };
    let mut charmap = Charmap::detect(database);
    if let Some(given) = given {
        charmap.overlay(given);
    }
    Some(charmap)
}
