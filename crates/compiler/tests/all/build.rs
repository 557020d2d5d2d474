//! Databases to pages and tapes.

use pawprint_compiler::{BuildError, BuildOptions, Built, Extras, build};
use pawprint_database::{Database, Game, Location, Object, Process, Text};
use pawprint_media::{Model, Snapshot};

const ANY_PAGE: u8 = 255;

fn decode(built: &Built) -> Database {
    let game = Game::all_on_tape(&built.tape).remove(0).1.unwrap();
    assert_eq!(game.warnings, []);
    assert_eq!(game.database.pages, built.pages);
    game.database
}

/// Without what depends on how it was stored.
fn content(mut database: Database) -> Database {
    (database.dictionary, database.pages) = Default::default();
    for location in &mut database.locations {
        location.text.address = 0;
        if std::mem::take(&mut location.picture.damaged) {
            location.picture.commands.clear();
        }
    }
    let objects = database.objects.iter_mut().map(|object| &mut object.text);
    for text in objects.chain(&mut database.messages).chain(&mut database.system_messages) {
        text.address = 0;
    }
    for process in &mut database.processes {
        process.address = 0;
        for entry in &mut process.entries {
            entry.address = 0;
            entry.condacts.iter_mut().for_each(|condact| condact.address = 0);
        }
    }
    database
}

/// Messages that no dictionary can shorten.
fn with_messages(count: usize, length: usize, page: u8) -> Database {
    Database {
        locations: vec![Location::default()],
        objects: vec![Object::default()],
        processes: vec![Process::default(); 3],
        system_messages: vec![Text::default(); 55],
        messages: vec![Text { bytes: vec![144; length], page, address: 0 }; count],
        ..Database::default()
    }
}

fn on(model: Option<Model>, database: &Database) -> Result<Built, BuildError> {
    let mut options = BuildOptions::default();
    options.model = model;
    build(database, &Extras::default(), &options)
}

#[test]
fn real_games_fit_their_pages_again_with_a_new_dictionary_and_decode_the_same() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games() {
        let snapshot = Snapshot::read(&std::fs::read(&game.prompt).unwrap()).unwrap();
        let original = content(Game::from_snapshot(&snapshot).unwrap().database);
        let built = on(None, &original).unwrap_or_else(|error| panic!("{}: {error}", game.name));
        let again = Database { language: original.language, ..content(decode(&built)) };
        assert!(again == original, "{} has changed", game.name);
        println!("{} {:?}", game.name, built.pages.iter().map(|it| it.free).collect::<Vec<_>>());
    }
}

#[test]
fn any_text_survives_compression() {
    let mut random = fastrand::Rng::with_seed(1);
    let words: [&[u8]; 8] =
        [b"the ", b"lamp", b". ", b"_", b"\x07", b"\x10\xB0", b"\x16th", b"\x90"];
    for keyword in [&b""[..], b"\xF5"] {
        let mut database = with_messages(100, 0, 0);
        for text in &mut database.messages {
            text.bytes = (0..40).flat_map(|_| words[random.usize(..8)]).copied().collect();
        }
        database.messages[0].bytes.extend(keyword);
        let decoded = decode(&on(None, &database).unwrap());
        assert_eq!(decoded.dictionary.is_empty(), !keyword.is_empty(), "keywords need the codes");
        assert!(decoded.dictionary.iter().all(|entry| !entry.contains(&b'_')));
        assert_eq!(content(decoded), database);
    }
}

#[test]
fn what_the_interpreter_reads_unexpanded_is_stored_plain() {
    let mut database = with_messages(50, 0, 0);
    let phrase = Text::from(&b"Some old rope. Some old rope. "[..]);
    database.messages.fill(phrase.clone());
    database.system_messages[30] = phrase.clone();
    database.objects[0].text = phrase.clone();
    let built = on(None, &database).unwrap();
    let low = built.tape.data_blocks().nth(5).unwrap();
    let stored = |text: &Text| -> Vec<u8> {
        let bytes = low[1 + usize::from(text.address - 0x9300)..].iter().map(|byte| !byte);
        bytes.take_while(|&code| code != 31).collect()
    };
    let decoded = decode(&built);
    assert!(stored(&decoded.messages[0]).len() < 5);
    assert_eq!(stored(&decoded.system_messages[30]), phrase.bytes);
    let object = stored(&decoded.objects[0].text);
    assert!(object.starts_with(b"Some "));
    assert_eq!(object.iter().filter(|&&code| code == b'.').count(), 2);
}

#[test]
fn pages_are_used_as_needed_or_as_asked() {
    let cases: [(usize, u8, &[u8]); 4] = [
        (10, ANY_PAGE, &[0]),
        (30, ANY_PAGE, &[0, 1]),
        (105, ANY_PAGE, &[0, 1, 3, 4, 6, 7]),
        (1, 3, &[0, 1, 3]),
    ];
    for (count, page, expected) in cases {
        let decoded = decode(&on(None, &with_messages(count, 1000, page)).unwrap());
        assert_eq!(decoded.pages.iter().map(|page| page.number).collect::<Vec<_>>(), expected);
        assert_eq!(decoded.messages.len(), count);
        assert!(decoded.messages.iter().all(|text| text.bytes == [144; 1000]));
    }
}

#[test]
fn a_database_that_does_not_fit_says_by_how_much() {
    let on_48 = |length, page| on(Some(Model::Spectrum48), &with_messages(1, length, page));
    let free = on_48(0, ANY_PAGE).unwrap().pages[0].free;
    assert_eq!(decode(&on_48(free, ANY_PAGE).unwrap()).pages[0].free, 0);
    for over in [1, 100_000] {
        let error = on_48(free + over, ANY_PAGE).unwrap_err();
        assert!(matches!(error, BuildError::TooLarge { page: 0, excess, .. } if excess == over));
    }
    assert!(on_48(1, 1).unwrap_err().to_string().contains("a 48K has only page 0"));
}

#[test]
fn code_must_leave_the_interpreter_its_room() {
    let with_code = |address, length| {
        let extras = Extras { code: Some((address, vec![0xC9; length])), ..Extras::default() };
        build(&with_messages(1, 1, 0), &extras, &BuildOptions::default())
    };
    let spare = with_code(None, 0).unwrap().spare;
    let lowest = with_code(None, spare).unwrap().code.unwrap();
    assert_eq!(with_code(None, spare + 3).unwrap_err(), BuildError::NoRoom { excess: 3 });
    assert_eq!(with_code(Some(lowest - 1), 1).unwrap_err(), BuildError::NoRoom { excess: 1 });
    assert!(matches!(with_code(Some(lowest + 1), spare), Err(BuildError::CodeOverlaps { .. })));
}
