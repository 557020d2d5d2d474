//! The native picture renderer against the real interpreter, byte for byte.

use std::collections::BTreeMap;

use fastrand::Rng;
use pawprint_database::{
    Database, DrawAction, DrawCommand, Game, Pen, PictureProblem, draw_picture, flag,
};
use pawprint_loader::Options;
use pawprint_machine::{Breakpoints, Machine, Stop};
use pawprint_media::BANK_SIZE;

const DESCRIBE: &[u8] = &[0xAF, 0xDD, 0xBE, 0x02, 0x28, 0x03, 0xDD, 0x35, 0x02];
/// Four bytes in, A is 0 if this END is the picture's last.
const PICTURE_END: &[u8] = &[0xFD, 0x7E, 0x0A, 0xB7, 0xC8, 0xC1];
/// The ROM's error routine, with the report's number less one in L.
const ROM_ERROR: u16 = 0x0055;
const SHADES: u16 = 0x9398;
/// Places in a page's footer, as offsets in its bank.
const PICTURE_TABLE: usize = 0x3FF1;
const COLOUR_TABLE: usize = 0x3FF3;

/// A game about to describe a location, with pictures always on, and its decoded database.
#[derive(Clone)]
struct Studio {
    machine: Machine,
    database: Database,
    flags: u16,
    picture_end: u16,
}

impl Studio {
    fn new(game: &pawprint_corpus::Game) -> Self {
        let file = std::fs::read(&game.prompt).unwrap();
        let mut machine = pawprint_loader::load(&file, &Options::default()).unwrap().machine;
        let decoded = Game::from_banks(machine.banks(), machine.model()).unwrap();
        let flags = decoded.interpreter.unwrap().flags_address;
        let code: Vec<u8> = (0x7000..0x9300).map(|address| machine.peek(address)).collect();
        let find = |bytes| 0x7000 + memchr::memmem::find(&code, bytes).unwrap() as u16;
        // Not dark, pictures always, and a full-screen picture that sets the border.
        for (flag, value) in [(0, 0), (29, 64), (40, 0)] {
            machine.poke(flags + flag, value);
        }
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.ix, cpu.iy, cpu.halted) = (find(DESCRIBE), flags, 0x5C3A, false);
        Self { machine, database: decoded.database, flags, picture_end: find(PICTURE_END) + 4 }
    }

    /// The bank of a location's page, and the offset there of its row in a table of that page.
    fn row(&mut self, location: u8, table: usize, size: usize) -> (&mut [u8; BANK_SIZE], usize) {
        let locations = &self.database.locations;
        let page = locations[usize::from(location)].text.page;
        let first = locations.iter().position(|location| location.text.page == page).unwrap();
        let bank = &mut self.machine.banks_mut()[usize::from(page)];
        let start = usize::from(u16::from_le_bytes([bank[table], bank[table + 1]])) - 0xC000;
        (bank, start + (usize::from(location) - first) * size)
    }

    /// Also marks the picture as one to show, so that subroutines can be compared too.
    fn set_colour(&mut self, location: u8, colour: u8) {
        let (bank, row) = self.row(location, COLOUR_TABLE, 1);
        bank[row] = colour | 0x80;
        self.database.locations[usize::from(location)].picture.colour = colour;
    }

    /// Stores a drawstring at `address` on the location's page.
    fn set_commands(&mut self, location: u8, address: u16, commands: Vec<DrawCommand>) {
        let mut bytes = Vec::new();
        commands.iter().chain(&[DrawAction::End.into()]).for_each(|it| it.encode(&mut bytes));
        let (bank, row) = self.row(location, PICTURE_TABLE, 2);
        bank[row..][..2].copy_from_slice(&address.to_le_bytes());
        bank[usize::from(address - 0xC000)..][..bytes.len()].copy_from_slice(&bytes);
        self.database.locations[usize::from(location)].picture.commands = commands;
    }

    /// Runs the interpreter to the picture's end, or to an error, whose number it returns.
    fn run(&self, location: u8) -> (Machine, Option<u8>) {
        let mut machine = self.machine.clone();
        machine.poke(self.flags + u16::from(flag::LOCATION), location);
        let mut breakpoints = Breakpoints::new();
        breakpoints.insert(self.picture_end);
        breakpoints.insert(ROM_ERROR);
        let deadline = machine.frames() + 3000;
        while machine.frames() < deadline {
            let stop = machine.run(&breakpoints, None);
            let (a, l) = ((machine.cpu().af >> 8) as u8, machine.cpu().hl as u8);
            match stop {
                Stop::Breakpoint(ROM_ERROR) => return (machine, Some(l.wrapping_add(1))),
                Stop::Breakpoint(_) if a == 0 => return (machine, None),
                _ => {}
            }
        }
        panic!("the interpreter did not finish picture {location}");
    }

    /// The error that both ways of drawing end with, or how they differ.
    fn compare(&self, location: u8) -> Result<Option<u8>, String> {
        let font = self.machine.roms().font(self.machine.model());
        let native = draw_picture(&self.database, location, font);
        let (machine, error) = self.run(location);
        let differs = |&offset: &usize| native.screen[offset] != machine.screen()[offset];
        let wrong: Vec<usize> = (0..native.screen.len()).filter(differs).collect();
        match (native.problem, error) {
            _ if !wrong.is_empty() => Err(format!(
                "{} bytes differ, from offset {} ({:?}, error {error:?})",
                wrong.len(),
                wrong[0],
                native.problem
            )),
            (None, None)
            | (Some(PictureProblem::OffScreen), Some(5 | 11))
            | (Some(PictureProblem::InvalidColour { .. }), Some(20))
            | (Some(PictureProblem::TooDeep), Some(31)) => Ok(error),
            (problem, _) => Err(format!("{problem:?}, but the interpreter's error is {error:?}")),
        }
    }
}

#[test]
fn every_real_picture_is_drawn_as_the_interpreter_draws_it() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (mut compared, mut faults) = (0, Vec::new());
    for game in corpus.paw_games() {
        let mut studio = Studio::new(&game);
        for (location, place) in (0..).zip(studio.database.locations.clone()) {
            // A damaged drawstring leads the interpreter into whatever follows it.
            if place.picture.commands.is_empty() || place.picture.damaged {
                continue;
            }
            studio.set_colour(location, place.picture.colour);
            compared += 1;
            // Errors are compared too: drawn alone, a subroutine may well leave the screen.
            if let Err(fault) = studio.compare(location) {
                faults.push(format!("{} {location}: {fault}", game.name));
            }
        }
    }
    println!("{compared} pictures compared");
    assert!(compared > 100, "only {compared} pictures were found");
    assert!(faults.is_empty(), "of {compared} pictures:\n{}", faults.join("\n"));
}

/// A few commands, mostly sound, that may call any of `subroutines`.
fn phrase(rng: &mut Rng, subroutines: &[u8]) -> Vec<DrawAction> {
    use DrawAction::*;
    let pen = Pen { over: rng.u8(..4) == 0, inverse: rng.u8(..4) == 0 };
    let wild = rng.u8(..100) == 0;
    let reach = if wild { 255 } else { 40 };
    let (dx, dy) = (rng.i16(-reach..=reach), rng.i16(-reach..=reach));
    let start = Plot { x: rng.u8(40..216), y: rng.u8(40..if wild { 255 } else { 136 }), pen };
    let (column, row) = (rng.u8(..if wild { 40 } else { 32 }), rng.u8(..22 + 8 * u8::from(wild)));
    let colour = rng.u8(..if wild { 16 } else { 10 });
    let switch = if wild { colour } else { [0, 1, 8][rng.usize(..3)] };
    let lifted = Pen { over: true, inverse: true };
    match rng.u8(..15) {
        0..=2 => vec![start, Line { dx, dy, pen }],
        3 => vec![Plot { x: [0, 1, 254, 255][rng.usize(..4)], y: rng.u8(..176), pen }],
        4 => {
            let (dx, dy) = (rng.i16(-255..=255), rng.i16(-200..=200));
            vec![Line { dx, dy, pen: lifted }, Line { dx: 0, dy: 0, pen: lifted }, Fill { dx, dy }]
        }
        5 => vec![start, Fill { dx, dy }],
        6 | 7 => vec![start, Shade { dx, dy, pattern: rng.u8(..), inverse: rng.bool() }],
        8 => {
            let row = row.min(21);
            vec![Block { height: rng.u8(..22 - row), width: rng.u8(..24), column, row }]
        }
        9 | 10 => vec![Text { character: rng.u8(32..=162), font: rng.u8(..6), column, row, pen }],
        11 => vec![Ink(colour), Bright(switch)],
        12 => vec![Paper(colour), Flash(switch)],
        _ => {
            let gosub = |&location| Gosub { location, scale: rng.u8(..8) };
            Rng::with_seed(dx as u64).choice(subroutines).map(gosub).into_iter().collect()
        }
    }
}

/// The action, now and then with a stray bit that leaves its meaning alone.
fn with_stray_bit(rng: &mut Rng, action: DrawAction) -> DrawCommand {
    let mut bytes = Vec::new();
    DrawCommand { action, spare_bits: 1 << rng.u8(3..8) }.encode(&mut bytes);
    let parsed = DrawCommand::parse(&bytes).map(|(command, _)| command);
    parsed.filter(|command| command.action == action).unwrap_or(action.into())
}

#[test]
fn generated_pictures_are_drawn_as_the_interpreter_draws_them() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut studios: Vec<Studio> = corpus.paw_games().iter().map(Studio::new).collect();
    // A 48K game's tables may lie anywhere; a page of a 128K game has room below them.
    studios.retain(|studio| studio.database.pages.len() > 1);
    let mut endings = BTreeMap::new();
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let mut studio = studios[seed as usize % studios.len()].clone();
        for (address, byte) in (SHADES..).zip(studio.database.shades.as_flattened_mut()) {
            *byte = rng.u8(..) & rng.u8(..);
            studio.machine.poke(address, *byte);
        }
        let last = studio.database.locations.len() as u8 - 1;
        let chain = [last / 2, last, 0];
        for (level, &location) in chain.iter().enumerate() {
            // Only a few pictures may call themselves, which ends at the limit of nesting.
            let subroutines = &chain[level + usize::from(seed % 16 != 0)..];
            let pen = Pen::default();
            // Until a TEXT picks a set that exists, the one in use depends on the game so far.
            let mut actions =
                vec![DrawAction::Text { character: 65, font: 0, column: 0, row: 0, pen }];
            actions.truncate(usize::from(level == 0));
            (0..[30, 6, 3][level]).for_each(|_| actions.extend(phrase(rng, subroutines)));
            let commands = actions.into_iter().map(|it| with_stray_bit(rng, it)).collect();
            studio.set_commands(location, 0xE000 + 0x200 * level as u16, commands);
        }
        studio.set_colour(chain[0], rng.u8(..));
        let ending =
            studio.compare(chain[0]).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        *endings.entry(ending).or_insert(0) += 1;
    }
    println!("endings: {endings:?}");
    assert!(endings[&None] > 150, "most pictures should be drawn to their end: {endings:?}");
    assert!([11, 20, 31].iter().all(|&error| endings.contains_key(&Some(error))), "{endings:?}");
}

#[test]
fn a_fill_gives_up_at_the_same_branch_as_the_interpreters() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut studio = Studio::new(&corpus.game("raven"));
    let pen = Pen::default();
    for teeth in 26..34 {
        let dots = |y| (0..teeth).map(move |n| DrawAction::Plot { x: 20 + 5 * n, y, pen });
        let comb = dots(50).chain(dots(150)).chain([DrawAction::Fill { dx: 0, dy: -50 }]);
        studio.set_commands(0, 0xE000, comb.map(DrawCommand::from).collect());
        studio.set_colour(0, 7);
        assert_eq!(studio.compare(0), Ok(None), "{teeth} teeth");
    }
}
