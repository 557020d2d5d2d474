//! Pictures against `draw_picture`, which other tests hold to Gilsoft's interpreter.

use fastrand::Rng;
use pawprint_database::{Database, DrawCommand, Game, PictureProblem, draw_picture};
use pawprint_media::Model;

use crate::rig::{Rig, store};

const ATTR_P: u16 = 0x5C8D;
const BORDCR: u16 = 0x5C48;
const P_FLAG: u16 = 0x5C91;
/// The rows for input take no part in a picture.
const COMPARED: usize = 6144 + 22 * 32;

/// Draws both ways, and returns whether the picture could be finished.
fn compare(rig: &Rig, database: &Database, location: u8, what: &str) -> bool {
    let font = rig.machine.roms().font(Model::Spectrum48);
    let expected = draw_picture(database, location, font);
    let report = match expected.problem {
        None => Ok(()),
        Some(PictureProblem::OffScreen) => Err(11),
        Some(PictureProblem::InvalidColour { .. }) => Err(20),
        Some(PictureProblem::TooDeep) => Err(31),
        Some(_) => return false,
    };
    let mut rig = rig.clone();
    rig.call("picture_colour", location).unwrap();
    let colour = rig.machine.cpu().a() & 0x3F;
    rig.machine.poke_word(ATTR_P, colour.into());
    rig.machine.poke(BORDCR, colour);
    rig.machine.poke(P_FLAG, 0);
    rig.call("clear_screen", 0).unwrap();
    let outcome = rig.call("draw_picture", location);
    assert_eq!(outcome, report, "{what}");
    let wrong = (0..COMPARED).find(|&at| rig.machine.screen()[at] != expected.screen[at]);
    assert_eq!(wrong, None, "{what}: the screens differ");
    outcome.is_ok()
}

fn decode(rig: &Rig) -> Database {
    Game::from_banks(rig.machine.banks(), rig.machine.model()).unwrap().database
}

#[test]
fn every_real_picture_is_drawn_exactly() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut finished = 0;
    for game in corpus.paw_games() {
        let rig = Rig::for_game(&game);
        let database = decode(&rig);
        for (number, location) in (0..).zip(&database.locations) {
            if location.picture.commands.iter().any(|command| !command.is_end()) {
                let what = format!("{} picture {number}", game.name);
                finished += usize::from(compare(&rig, &database, number, &what));
            }
        }
    }
    println!("{finished} pictures");
    assert!(finished > 300, "only {finished}");
}

/// Any command but GOSUB and END, with figures that mostly keep it on the screen.
fn random_command(rng: &mut Rng) -> [u8; 5] {
    let first = rng.u8(..) & !7;
    match rng.u8(..12) {
        0..=2 => [first, rng.u8(50..200), rng.u8(40..130), 0, 0],
        3..=6 => [first | 1, rng.u8(..30), rng.u8(..25), 0, 0],
        7 => [first | 2, rng.u8(..), rng.u8(..176), rng.u8(..), 0],
        8 => [0x12, rng.u8(..9), rng.u8(..40), rng.u8(..32), rng.u8(..12)],
        9 => [first & 0x7F | 4, rng.u8(32..163), rng.u8(..32), rng.u8(..22), 0],
        10 => [rng.u8(..10) << 3 | rng.u8(5..7), 0, 0, 0, 0],
        _ => [[0x80, 0x88, 0xC0][rng.usize(..3)] | rng.u8(5..7), 0, 0, 0, 0],
    }
}

#[test]
fn random_drawstrings_are_drawn_exactly() {
    const PICTURE_TABLE: u16 = 0xFFF1;
    const SPARE: u16 = 0xC000;
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut rig = Rig::for_game(&corpus.game("supervivencia"));
    let mut database = decode(&rig);
    let mut finished = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        // Every other pixel of a row makes more branches than a fill will follow.
        let comb = (0..rng.u8(..40)).map(|tooth| [0, 20 + 2 * tooth, 90, 0, 0]);
        let mut main: Vec<_> = comb.chain((0..25).map(|_| random_command(rng))).collect();
        main.insert(main.len() - 5, [3 | rng.u8(..8) << 3, 1, 0, 0, 0]);
        let mut subroutine: Vec<_> = (0..15).map(|_| random_command(rng)).collect();
        if seed % 50 == 0 {
            subroutine = vec![[3, 1, 0, 0, 0]];
        }
        for (location, commands) in [(0, main), (1, subroutine)] {
            let parse = |bytes: &[u8; 5]| DrawCommand::parse(bytes).unwrap().0;
            let commands: Vec<_> = commands.iter().chain(&[[7; 5]]).map(parse).collect();
            let mut bytes = Vec::new();
            commands.iter().for_each(|command| command.encode(&mut bytes));
            let address = SPARE + 0x400 * location;
            store(&mut rig.machine, address, &bytes);
            rig.machine.poke_word(rig.machine.peek_word(PICTURE_TABLE) + 2 * location, address);
            database.locations[usize::from(location)].picture.commands = commands;
        }
        finished += usize::from(compare(&rig, &database, 0, &format!("seed {seed}")));
    }
    assert!(finished > 50, "only {finished}");
}
