//! A sound database, built by hand.

use pawprint_database::{Code, DatabaseError, Exit, Game, Op, Signature, System, WordKind, flag};
use pawprint_media::{Model, Snapshot};

use crate::fixture::*;

#[test]
fn every_table_is_read_from_its_page() {
    let game = Memory::new().decode().unwrap();
    assert_eq!((&game.warnings[..], game.interpreter, &game.state), (&[][..], None, &None));
    let database = game.database;
    let [hall, yard, cellar] = &database.locations[..] else { panic!("three locations") };
    assert_eq!(hall.text.bytes, b"In the hall.");
    assert_eq!(hall.exits, [Exit { word: 5, to: 1 }]);
    assert_eq!((hall.picture.colour, hall.picture.commands.len()), (0x87, 1));
    assert!(yard.exits.is_empty() && yard.picture.commands.is_empty() && !yard.picture.damaged);
    assert_eq!((&cellar.text.bytes[..], cellar.text.page), (&b"A cellar."[..], 1));
    assert_eq!(database.messages[0].bytes, b"\x17\xA5\x00Hello", "a parameter is not a token");
    assert_eq!(database.messages[2].bytes, b"Far away");

    let bag = &database.objects[1];
    assert_eq!((bag.noun, bag.adjective, bag.weight, bag.start), (51, 2, 3, 254));
    assert!(bag.container && bag.wearable && !database.objects[0].container);
    assert_eq!(database.synonyms(WordKind::Verb, 20).count(), 2);
    assert_eq!(database.verb(5).unwrap().spelling, *b"N    ");
    assert_eq!(database.verb(50), None, "only low nouns act as verbs");

    let [get, any] = &database.processes[0].entries[..] else { panic!("two entries") };
    let listed: Vec<String> = get.condacts.iter().map(ToString::to_string).collect();
    assert_eq!(listed, ["AT 0", "LET 60 1", "DONE"]);
    assert_eq!((any.address, &any.condacts[..]), (get.address + 4, &get.condacts[2..]));

    assert_eq!((database.udgs, database.shades), ([[1; 8]; 19], [[2; 8]; 16]));
    assert_eq!((database.fonts, database.dictionary.len()), (vec![[3; 768]], 90));
    let defaults = database.defaults;
    assert_eq!([defaults.charset, defaults.ink, defaults.paper, defaults.border], [1, 6, 1, 2]);
    let sizes: Vec<_> = database.pages.iter().map(|p| (p.number, p.used + p.free)).collect();
    assert_eq!(sizes, [(0, 27_904), (1, 16_384)]);
}

#[test]
fn condacts_and_flags_are_found_by_number_and_by_name() {
    assert_eq!((Op::ALL.len(), Op::from_byte(108)), (108, None));
    for (opcode, &op) in (0..).zip(Op::ALL) {
        assert_eq!((op as u8, Op::from_name(&op.name().to_lowercase())), (opcode, Some(op)));
    }
    assert_eq!(flag::by_name(" Max-Carried"), Some(37));
    assert_eq!((flag::name(38), flag::name(60)), (Some("location"), None));
}

#[test]
fn memory_without_a_database_is_refused() {
    let mut memory = Memory(Snapshot::new(Model::Spectrum48).banks);
    let colours = [16, 0, 17, 0, 18, 0, 19, 0, 20, 0, 21, 0];
    assert_eq!(memory.decode(), Err(DatabaseError::NotPaw));
    memory.poke(0, BASE + 311, &colours);
    assert_eq!(memory.decode(), Err(DatabaseError::NotPaw), "colour codes alone prove nothing");
    memory.poke(0, 27525, &colours);
    assert_eq!(memory.decode(), Err(DatabaseError::OtherSystem(System::Quill)));
}

#[test]
fn signatures_match_across_banks_and_past_near_misses() {
    let mut memory = Memory::new();
    memory.poke(0, 0x7FFC, &[0xCD, 0xCD, 0xCD, 9, 9, 0xC9]);
    let code = Code::new(&memory.0);
    assert_eq!(Signature::new("CD ?? ?? C9").find(&code), Some(0x7FFE));
    assert_eq!(Signature::new("?? 09 C9").find(&code), Some(0x7FFF));
    assert_eq!(Signature::new("CD ?? C9").find(&code), None);
    assert_eq!((code.word(0x8000), code.word(0x92FF)), (Some(0xC909), None));
}

#[test]
fn a_48k_snapshot_of_a_128k_game_keeps_its_numbering() {
    let game = Game::from_banks(&Memory::new().0, Model::Spectrum48).unwrap();
    assert_eq!(game.warnings, [pawprint_database::Warning::MissingPage { page: 1 }]);
    assert_eq!(game.database.locations[2], Default::default());
    assert_eq!((game.database.messages.len(), game.database.pages.len()), (3, 1));
}
