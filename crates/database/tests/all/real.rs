//! Real games, against what unPAWs reads in them.

use pawprint_database::{Build, Database, DatabaseError, Game, Language, System, Text};
use pawprint_media::{Media, Snapshot};
use serde_json::{Value, json};

use crate::fixture::Memory;
use crate::listing::{Listing, spell};

/// `None` for a tape with no database.
fn decode(path: &std::path::Path) -> Option<Result<Game, DatabaseError>> {
    match pawprint_media::open(&std::fs::read(path).unwrap(), None).unwrap().media {
        Media::Snapshot(snapshot) => Some(Game::from_snapshot(&snapshot)),
        Media::Tape(tape) => Game::all_on_tape(&tape).into_iter().next().map(|(_, game)| game),
        _ => panic!("{path:?} is not a game"),
    }
}

/// A text as the expected files spell it.
fn plain(text: &Text) -> String {
    let (mut codes, mut plain) = (text.bytes.iter(), String::new());
    while let Some(&code) = codes.next() {
        match code {
            6 => plain.push(' '),
            7 | 13 => plain.push('\n'),
            16..=23 => _ = codes.nth(usize::from(code >= 22)),
            96 => plain.push('£'),
            127 => plain.push('©'),
            32..127 => plain.push(code.into()),
            _ => {}
        }
    }
    plain
}

fn check_expected(name: &str, database: &Database, expected: &Value) {
    let tables: [(&str, Vec<&Text>); 4] = [
        ("locations", database.locations.iter().map(|location| &location.text).collect()),
        ("objects", database.objects.iter().map(|object| &object.text).collect()),
        ("messages", database.messages.iter().collect()),
        ("system_messages", database.system_messages.iter().collect()),
    ];
    for (table, texts) in tables {
        assert_eq!(expected["counts"][table], texts.len(), "{name}: {table}");
        for (number, text) in texts.into_iter().enumerate() {
            assert_eq!(
                expected[table][number.to_string()],
                plain(text),
                "{name}: {table} {number}"
            );
        }
    }
    assert_eq!(expected["counts"]["vocabulary"], database.vocabulary.len(), "{name}");
    for (index, word) in database.vocabulary.iter().enumerate() {
        let spelling = spell(&word.spelling);
        let ours = json!({ "word": spelling, "number": word.number, "type": word.kind.name() });
        assert_eq!(expected["vocabulary"][index], ours, "{name}");
    }
    let entries = database.processes.iter().flat_map(|process| &process.entries);
    let pages: Vec<u8> = database.pages.iter().map(|page| page.number).collect();
    assert_eq!(expected["counts"]["processes"], database.processes.len(), "{name}");
    assert_eq!(expected["condact_count"], entries.flat_map(|e| &e.condacts).count(), "{name}");
    assert_eq!(expected["extra"]["charsets"], database.fonts.len(), "{name}");
    assert_eq!(expected["pages"], json!(pages), "{name}");
}

#[test]
fn real_games_decode_as_unpaws_reads_them() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for real in corpus.paw_games() {
        let name = &real.name;
        let expected = corpus.read(&format!("games/expected/{name}.json"));
        let expected = serde_json::from_slice(&expected).unwrap();
        let listing = Listing::new(&corpus.read(&format!("games/listings/{name}.txt.gz")));
        for path in [&real.prompt, &real.original] {
            let Game { database, warnings, .. } = decode(path).expect(name).unwrap();
            check_expected(name, &database, &expected);
            listing.check(name, &database);
            assert_eq!(database.language == Language::Spanish, real.is_spanish, "{name}");
            let damaged = database.locations.iter().filter(|at| at.picture.damaged).count();
            let known = usize::from(name == "lost-twilight");
            assert_eq!((warnings.len(), damaged), (known, known), "{path:?}: {warnings:?}");
        }
    }
}

#[test]
fn builds_are_told_apart_by_their_code() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases = [
        ("raven", Build::A04, false, 0x8560, 0x8547),
        ("gods-of-war", Build::A04, false, 0x8560, 0x8547),
        ("horrorscope", Build::E2, false, 0x8560, 0x854E),
        ("the-beast", Build::E3, false, 0x8560, 0x8553),
        ("jekyll-hyde", Build::E3, true, 0x8560, 0x8533),
        ("forest-stop", Build::A17, false, 0x85B0, 0x85A5),
        ("leopold", Build::A17, true, 0x85B0, 0x85A4),
        ("autobus", Build::Spanish, false, 0x85C0, 0x85AC),
        ("supervivencia", Build::Spanish, true, 0x85C0, 0x85B4),
    ];
    for (name, build, plus3, flags, process) in cases {
        let found = decode(&corpus.game(name).prompt).unwrap().unwrap().interpreter.unwrap();
        let found = (found.build, found.plus3, found.flags_address, found.process_address);
        assert_eq!(found, (build, plus3, flags, process), "{name}");
    }
}

#[test]
fn only_a_running_game_has_a_state() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for real in corpus.paw_games() {
        let Game { database, state, .. } = decode(&real.prompt).unwrap().unwrap();
        let state = state.expect(&real.name);
        assert_eq!(state.object_count(), Some(database.objects.len()), "{}", real.name);
        assert!(usize::from(state.location()) < database.locations.len(), "{}", real.name);
    }
    for editor_or_tape in ["pawguide", "supervivencia"] {
        let game = decode(&corpus.game(editor_or_tape).original).unwrap().unwrap();
        assert!(game.interpreter.is_some() && game.state.is_none(), "{editor_or_tape}");
    }
}

#[test]
fn real_games_survive_protection() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for real in corpus.paw_games() {
        let snapshot = Snapshot::read(&std::fs::read(&real.prompt).unwrap()).unwrap();
        crate::damage::check_protections_lose_nothing(&real.name, &Memory(snapshot.banks));
    }
}

#[test]
fn other_systems_are_refused_by_name() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases = [
        ("quill-a-hampstead", Some(DatabaseError::OtherSystem(System::Quill))),
        ("daad-jabato", Some(DatabaseError::OtherSystem(System::Daad))),
        ("gac-necris", Some(DatabaseError::OtherSystem(System::Gac))),
        ("decoy-fm2", Some(DatabaseError::NotPaw)),
        ("quill-tape-custerd", None),
    ];
    for (name, error) in cases {
        assert_eq!(decode(&corpus.game(name).original), error.map(Err), "{name}");
    }
}
