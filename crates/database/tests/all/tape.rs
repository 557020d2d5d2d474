//! Databases and saved positions on tape.

use pawprint_database::{DatabaseError, Game, State, Warning};
use pawprint_media::{Tape, block};

use crate::fixture::*;

fn games(blocks: &[Vec<u8>]) -> Vec<(String, Result<Game, DatabaseError>)> {
    Game::all_on_tape(&Tape::from_blocks(blocks.to_vec()))
}

#[test]
fn each_database_on_a_tape_is_read_with_its_name() {
    let (one, mut two) = (Memory::new(), Memory::new());
    two.poke(0, BASE + 323, &[5]);
    let screen = code_file("picture   ", 0x4000, &[0; 6912]).to_vec();
    let blocks = [one.tape_blocks("one"), screen, two.tape_blocks("part two")].concat();
    assert_eq!(games(&blocks), [("one".into(), one.decode()), ("part two".into(), two.decode())]);

    let mut page_0_last = one.tape_blocks("one");
    page_0_last.rotate_left(4);
    let twice = [page_0_last.clone(), page_0_last].concat();
    assert_eq!(games(&twice), vec![("one".into(), one.decode()); 2]);

    let headerless: Vec<_> = one.tape_blocks("one").into_iter().skip(1).step_by(2).collect();
    assert_eq!(games(&headerless), [(String::new(), one.decode())]);
}

#[test]
fn a_damaged_tape_says_what_it_lacks() {
    let mut blocks = Memory::new().tape_blocks("game");
    let warnings = |blocks: &[Vec<u8>]| games(blocks).remove(0).1.map(|game| game.warnings);
    assert_eq!(warnings(&blocks[..2]), Err(DatabaseError::Incomplete));
    assert_eq!(warnings(&blocks[2..]), Err(DatabaseError::Incomplete));
    assert_eq!(warnings(&blocks[..6]), Ok(vec![Warning::MissingPage { page: 1 }]));
    blocks[1][1] ^= 1;
    assert_eq!(warnings(&blocks), Ok(vec![Warning::Checksum { page: 0 }]));
}

#[test]
fn a_tape_of_endless_databases_is_cut_short_aloud() {
    let found = games(&vec![Memory::new().tape_blocks("game"); 70].concat());
    assert_eq!(found.len(), 65);
    assert_eq!(found[63].1, Memory::new().decode());
    assert_eq!(found[64].1, Err(DatabaseError::TooManyDatabases { limit: 64 }));
}

#[test]
fn positions_are_found_with_and_without_a_name() {
    let mut state = State { flags: [3; 256], objects: [255; 256], unseen_pictures: [0x40; 32] };
    state.objects[..2].fill(254);
    let bytes = state.to_bytes();
    let blocks = [
        &code_file("CAVE     #", 0x85B0, &bytes)[..],
        &code_file("some code ", 0x8000, &bytes),
        &[block(0xFF, &bytes), block(0xFF, &bytes[1..]), block(0xFF, &[0; State::SIZE])],
    ];
    let found = State::all_on_tape(&Tape::from_blocks(blocks.concat()));
    assert_eq!(found, [("CAVE".into(), state.clone()), (String::new(), state.clone())]);
    assert_eq!((state.location(), state.object_count()), (3, Some(2)));
    assert!(state.picture_is_unseen(9) && !state.picture_is_unseen(8));
}
