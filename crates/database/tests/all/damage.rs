//! Damaged and protected databases.

use pawprint_database::{Database, Game, Part, Warning};
use pawprint_media::{Model, Snapshot, Tape};

use crate::fixture::*;

type Poke = (usize, &'static [u8]);

/// Wipes or falsifies what another tool would rely on.
const PROTECTIONS: &[(&str, &[Poke])] = &[
    ("no colour codes", &[(BASE + 311, &[0]), (BASE + 313, &[0])]),
    ("no base or marker", &[(0xFFFD, &[0, 0]), (0xFFF5, &[0, 0])]),
    ("no counts", &[(BASE + 324, &[0; 5])]),
    ("huge counts", &[(BASE + 324, &[255; 5])]),
    ("no counts anywhere", &[(BASE + 324, &[0; 5]), (0xFFF9, &[0; 4])]),
    ("huge counts everywhere", &[(BASE + 324, &[255; 5]), (0xFFF9, &[255; 4])]),
    ("no directories", &[(BASE + 282, &[0; 28])]),
];

pub fn check_protections_lose_nothing(name: &str, memory: &Memory) {
    let whole = memory.decode().unwrap();
    for (why, pokes) in PROTECTIONS {
        let mut memory = memory.clone();
        pokes.iter().for_each(|(address, bytes)| memory.poke(0, *address, bytes));
        let game = memory.decode().unwrap();
        assert!(game.database == whole.database, "{name}, {why}: {:?}", game.warnings);
        assert!(game.warnings.len() > whole.warnings.len(), "{name}, {why}");
    }
}

#[test]
fn a_protected_database_is_read_whole_with_a_warning() {
    check_protections_lose_nothing("fixture", &Memory::new());
}

#[test]
fn damage_is_named_and_spares_the_rest() {
    let sound = Memory::new();
    let whole = sound.decode().unwrap().database;
    let table = |field| sound.word(0, field);
    let entry = &whole.processes[0].entries[0];
    let (list, part) = (entry.condacts[1].address.into(), Part::Entry { process: 0, entry: 0 });
    use Warning::*;
    let cases: &[(usize, &[u8], Warning)] = &[
        (table(MESSAGES) + 2, &[0, 0], BadPointer(Part::Message(1))),
        (table(MESSAGES) - 1, &[!b'!'], Unterminated(Part::Message(1))),
        (table(CONNECTIONS) - 1, &[5], Unterminated(Part::Exits(1))),
        (table(PICTURES) - 1, &[0], Unterminated(Part::Picture(1))),
        (table(PROCESSES) + 4, &[0xFF, 0xFF], BadPointer(Part::Process(2))),
        (usize::from(entry.address) + 2, &[0, 0], BadPointer(part)),
        (list, &[200], UnknownCondact { part, opcode: 200 }),
        (table(VOCABULARY) + 6, &[9], UnknownWordKind { index: 0, kind: 9 }),
        (VOCABULARY, &[0, 0], BadPointer(Part::Table("words"))),
        (BASE + 330, &[0, 0xFF], BadPointer(Part::Table("character sets"))),
    ];
    for (address, bytes, warning) in cases {
        let mut memory = sound.clone();
        memory.poke(0, *address, bytes);
        let Game { database, warnings, .. } = memory.decode().unwrap();
        assert_eq!(warnings, std::slice::from_ref(warning));
        assert_eq!(database.objects, whole.objects, "{warning}");
        assert_eq!(database.locations[0], whole.locations[0], "{warning}");
        assert_eq!(database.messages[2], whole.messages[2], "{warning}");
    }
}

/// How many things were decoded, of every kind that has no fixed limit.
fn size(database: &Database) -> usize {
    let rooms = database.locations.iter();
    let entries = database.processes.iter().flat_map(|process| &process.entries);
    let texts = database.messages.iter().chain(&database.system_messages);
    let rooms = rooms.map(|at| at.text.bytes.len() + at.exits.len() + at.picture.commands.len());
    let texts = texts.chain(database.objects.iter().map(|object| &object.text));
    let texts = texts.map(|text| text.bytes.len());
    rooms.chain(texts).chain(entries.map(|entry| 1 + entry.condacts.len())).sum()
}

const MOST: usize = 1_500_000;

#[test]
fn shared_lists_do_not_multiply_without_bound() {
    let mut memory = Memory::new();
    // 255 processes share 2,000 entries, which share 4,000 condacts.
    memory.poke(0, 0xA000, &[[22; 4000].as_slice(), &[0xFF]].concat());
    memory.poke(0, 0xB000, &[1, 1, 0x00, 0xA0].repeat(2000));
    memory.poke(0, 0xD000, &le(0xB000).repeat(255));
    memory.poke(0, PROCESSES, &le(0xD000));
    // 255 system messages share 4,000 tokens.
    memory.poke(0, 0xE000, &[[!165; 4000].as_slice(), &[!31]].concat());
    memory.poke(0, 0xF000, &le(0xE000).repeat(255));
    memory.poke(0, SYSTEM_MESSAGES, &le(0xF000));
    memory.poke(0, BASE + 327, &[255, 255]);
    let game = memory.decode().unwrap();
    assert!(size(&game.database) < MOST);
    for kind in ["texts", "processes", "condact lists"] {
        assert!(game.warnings.contains(&Warning::TooLarge(kind)), "{kind}");
    }
}

fn check_mutations(sound: &Memory, rounds: u64) {
    let low = BASE..sound.word(0, LOW_END);
    let mut warned = 0;
    for seed in 0..rounds {
        let (mut random, mut memory) = (fastrand::Rng::with_seed(seed), sound.clone());
        for _ in 0..random.usize(1..12) {
            let places = [BASE + 280..BASE + 334, 0xFFC0..0x10000, 0xC000..0xC040, low.clone()];
            let address = random.usize(places[random.clone().usize(..4)].clone());
            let length = [1, 1, 2, 8, 600][random.usize(..5)].min(0x10000 - address);
            let fill = [None, None, Some(0), Some(0xFF), Some(0xC0)][random.usize(..5)];
            let bytes: Vec<u8> = (0..length).map(|_| fill.unwrap_or(random.u8(..))).collect();
            memory.poke(random.usize(..2), address, &bytes);
        }
        if let Ok(Game { database, warnings, .. }) = memory.decode() {
            assert!(size(&database) < MOST && warnings.len() < 120, "seed {seed}");
            assert!(database.locations.len().max(database.messages.len()) < 256, "seed {seed}");
            warned += u64::from(!warnings.is_empty());
        }
    }
    assert!(warned > rounds / 3, "the mutations reach the decoder");
}

#[test]
fn a_mutated_database_never_panics_or_runs_away() {
    check_mutations(&Memory::new(), 4000);
}

#[test]
fn a_mutated_real_game_never_panics_or_runs_away() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let snapshot = Snapshot::read(&corpus.read("games/prompt/leopold.z80")).unwrap();
    assert_eq!(snapshot.model, Model::Spectrum128);
    check_mutations(&Memory(snapshot.banks), 300);
}

#[test]
fn a_mutated_tape_never_panics() {
    let sound = Memory::new().tape_blocks("game");
    let mut read = 0;
    for seed in 0..1500 {
        let (mut random, mut blocks) = (fastrand::Rng::with_seed(seed), sound.clone());
        for _ in 0..random.usize(1..5) {
            let [a, b] = [0; 2].map(|_| random.usize(..blocks.len()));
            let place = random.usize(..blocks[a].len());
            match random.u8(..6) {
                0 => blocks.swap(a, b),
                1 => blocks[a].truncate(place + 1),
                2 => blocks[a].splice(1..1, vec![0; random.usize(..70_000)]).for_each(drop),
                _ => blocks[a][place] = random.u8(..),
            }
        }
        let games = Game::all_on_tape(&Tape::from_blocks(blocks));
        read += games.iter().filter(|(_, game)| game.is_ok()).count();
    }
    assert!(read > 500);
}
