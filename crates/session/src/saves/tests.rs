use std::fs;
use std::sync::Arc;

use anyhow::Result;
use pawprint_database::{Database, State};
use pawprint_machine::Machine;
use pawprint_media::{Model, Snapshot, SnapshotFormat, Tape, block};
use tempfile::tempdir;

use super::position::Notes;
use super::*;
use crate::map::Visited;
use crate::{Game, MemoryStore, Store};

const MARK: u16 = 40_000;

fn marked(mark: u8) -> Machine {
    let mut machine = Machine::new(Model::Spectrum48);
    machine.poke(MARK, mark);
    machine
}

fn open(data: &MemoryStore) -> SavedGames {
    open_as(data, "Cave.tzx", 0)
}

fn open_as(data: &MemoryStore, name: &str, mark: u8) -> SavedGames {
    SavedGames::open(Arc::new(data.clone()), &Game::of_machine(name.as_ref(), marked(mark)))
}

fn save(saves: &mut SavedGames, name: &str, mark: u8) -> Result<String> {
    saves.save(name, &position::write(&marked(mark), Notes::default())?)
}

fn mark_of(saves: &mut SavedGames, name: &str) -> u8 {
    saves.restore(name, &marked(0)).unwrap().machine.peek(MARK)
}

#[test]
fn any_name_is_one_file_in_the_games_folder_and_is_listed_as_typed() {
    let cases = [
        ("", "quick", "save-quick.szx"),
        (" \"Before  the TROLL\"\r", "before the troll", "save-before the troll.szx"),
        ("../up", "../up", "save-%2E%2E%2Fup.szx"),
        ("CON", "con", "save-con.szx"),
        ("a:b\\c?", "a:b\\c?", "save-a%3Ab%5Cc%3F.szx"),
        ("AÑO", "año", "save-a%C3%B1o.szx"),
        ("%41", "%41", "save-%2541.szx"),
        ("a\u{1b}b", "a b", "save-a b.szx"),
    ];
    for (typed, listed, file) in cases {
        let data = MemoryStore::default();
        assert_eq!(save(&mut open(&data), typed, 9).unwrap(), listed);
        // The hash is that of 128K of zeros and a 1, by sha1sum.
        assert_eq!(data.list("games/game-cave.5497b4bf78db".as_ref()), [file]);
        assert_eq!(open(&data).names(), [listed]);
        assert_eq!(mark_of(&mut open(&data), listed), 9);
    }
}

#[test]
fn a_save_that_cannot_be_made_or_restored_says_why() {
    let data = MemoryStore::default();
    let mut saves = open(&data);
    save(&mut saves, "good", 1).unwrap();
    data.write(&saves.transcript_path().with_file_name("save-cut.szx"), b"ZXST\x01").unwrap();
    let cases = [
        (save(&mut saves, &"x".repeat(300), 1).err(), "too long"),
        (save(&mut saves, "Autosave", 1).err(), "choose another name"),
        (saves.restore("god", &marked(0)).err(), "no save called \"god\"; it has: cut, good"),
        (saves.restore("cut", &marked(0)).err(), "save-cut.szx"),
    ];
    for (error, expected) in cases {
        assert!(format!("{:#}", error.unwrap()).contains(expected), "{expected}");
    }
}

#[test]
fn a_game_is_known_by_its_content_and_not_its_name() {
    let data = MemoryStore::default();
    save(&mut open(&data), "mine", 1).unwrap();
    assert!(open_as(&data, "renamed.tzx", 0).has("mine"));
    assert!(!open_as(&data, "Cave.tzx", 1).has("mine"));
}

#[test]
fn the_first_format_of_saves_is_written_and_read() {
    let notes = r#"{"visited":{"parts":{"7":{"rooms":[{"location":1,"seen":true},{"location":2,"seen":true}],"moves":[{"from":1,"to":2,"command":"n"}]}},"here":{"part":7,"location":2,"turns":0}},"tape":{"block":1,"blocks":2}}"#;
    let plain = marked(5).snapshot().write(SnapshotFormat::Szx).unwrap();
    let size = (36 + notes.len() as u32).to_le_bytes();
    let creator = [&b"CRTR"[..], &size, b"pawprint", &[0; 24], &[1, 0, 0, 0]].concat();
    let stored = [&plain[..8], &creator, notes.as_bytes(), &plain[8..]].concat();

    let (mut visited, mut state) = (Visited::default(), State::at_start(&Database::default()));
    for location in [1, 2] {
        state.flags[usize::from(pawprint_database::flag::LOCATION)] = location;
        visited.command("N");
        visited.arrive_in(7, &state);
    }
    let mut machine = marked(5);
    machine.deck_mut().insert(Tape::from_blocks([block(0xFF, &[1]), block(0xFF, &[2])]));
    let rewound = machine.clone();
    machine.deck_mut().seek(1);
    assert!(position::write(&machine, Notes::new(&visited)).unwrap() == stored);

    let restored = position::read(&stored, &rewound).unwrap();
    assert_eq!((restored.machine, restored.visited), (machine, visited));
    assert_eq!(position::read(&plain, &rewound).unwrap().machine.peek(MARK), 5, "without notes");
}

#[test]
fn another_emulators_library_opens_a_save() {
    if !pawprint_corpus::has_tool("snapconv") {
        return;
    }
    let data = tempdir().unwrap();
    let [ours, theirs] = ["ours.szx", "theirs.z80"].map(|name| data.path().join(name));
    fs::write(&ours, position::write(&marked(5), Notes::default()).unwrap()).unwrap();
    let run = std::process::Command::new("snapconv").args([&ours, &theirs]).output().unwrap();
    assert!(!String::from_utf8_lossy(&run.stderr).contains("chunk"), "{run:?}");
    assert!(*Snapshot::read(&fs::read(theirs).unwrap()).unwrap().banks == *marked(5).banks());
}
