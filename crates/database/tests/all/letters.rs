//! Working out which letters a game's fonts draw.

use pawprint_corpus::Corpus;
use pawprint_database::{Charmap, Database, Game, Language, Text};
use pawprint_media::Snapshot;

type Font = [u8; 768];

const LETTERS: &str = "áéíóúñü¿¡ÑÁÉÓç";
const STORY: &str = "¿Qué hay aquí? ¡Un camión! Está detrás del árbol, junto a la única cabaña. \
    También había un niño pequeño y algún pingüino. Ángel y Óscar van al Barça. Él dice: ESPAÑA.";
const SPARE_CODES: &[u8] = b"#$%&*+-/<=>@[\\]^`{|}~\x7f";

/// The characters that accents are made from, in a plain font of our own.
const DRAWINGS: [(u8, [u8; 8]); 13] = [
    (b'a', [0, 0, 0x3C, 0x44, 0x44, 0x4C, 0x34, 0]),
    (b'e', [0, 0, 0x38, 0x44, 0x7C, 0x40, 0x3C, 0]),
    (b'i', [0x10, 0, 0x10, 0x10, 0x10, 0x10, 0x18, 0]),
    (b'o', [0, 0, 0x38, 0x44, 0x44, 0x44, 0x38, 0]),
    (b'u', [0, 0, 0x44, 0x44, 0x44, 0x4C, 0x34, 0]),
    (b'n', [0, 0, 0x58, 0x64, 0x44, 0x44, 0x44, 0]),
    (b'c', [0, 0, 0x38, 0x44, 0x40, 0x44, 0x38, 0]),
    (b'A', [0x10, 0x28, 0x44, 0x44, 0x7C, 0x44, 0x44, 0]),
    (b'E', [0x7C, 0x40, 0x40, 0x78, 0x40, 0x40, 0x7C, 0]),
    (b'O', [0x3C, 0x42, 0x42, 0x42, 0x42, 0x42, 0x3C, 0]),
    (b'N', [0x42, 0x62, 0x52, 0x4A, 0x46, 0x42, 0x42, 0]),
    (b'?', [0x38, 0x44, 0x04, 0x08, 0x10, 0, 0x10, 0]),
    (b'!', [0x10, 0x10, 0x10, 0x10, 0x10, 0, 0x10, 0]),
];

fn glyph(font: &mut Font, code: u8) -> &mut [u8; 8] {
    &mut font.as_chunks_mut().0[usize::from(code - b' ')]
}

fn drawn_font() -> Font {
    let mut font = [0; 768];
    DRAWINGS.iter().for_each(|&(code, rows)| *glyph(&mut font, code) = rows);
    font
}

/// A letter as an author would make it: the plain one squashed to five rows, under a mark.
fn accented(font: &mut Font, letter: char) -> [u8; 8] {
    let at = LETTERS.chars().position(|it| it == letter).unwrap();
    let mut plain = *glyph(font, b"aeiounu?!NAEOc"[at]);
    if !letter.is_alphabetic() {
        plain.reverse();
        return plain.map(u8::reverse_bits);
    }
    let mut rows: Vec<u8> = plain.into_iter().filter(|&row| row != 0).collect();
    while rows.len() > 5 {
        let change = |&row: &usize| (rows[row] ^ rows[row - 1]).count_ones();
        rows.remove(if letter == 'í' { 0 } else { (1..rows.len()).min_by_key(change).unwrap() });
    }
    let (above, below): (&[u8], &[u8]) = match letter {
        'ñ' | 'Ñ' => (&[0x3C, 0], &[]),
        'ü' => (&[0x24, 0], &[]),
        'ç' => (&[0], &[0x10, 0x20]),
        _ => (&[0x04, 0x08], &[]),
    };
    let rows = [above, &rows, below].concat();
    std::array::from_fn(|row| rows.get(row).copied().unwrap_or(0))
}

/// A game that tells the story with `LETTERS` at `codes`.
fn story(mut font: Font, codes: &[u8]) -> Database {
    let mut database = Database { language: Language::Spanish, ..Database::default() };
    let shapes: Vec<[u8; 8]> = LETTERS.chars().map(|letter| accented(&mut font, letter)).collect();
    for (shape, &code) in shapes.into_iter().zip(codes) {
        match code.checked_sub(144) {
            Some(udg) => database.udgs[usize::from(udg)] = shape,
            None => *glyph(&mut font, code) = shape,
        }
    }
    let code =
        |letter| LETTERS.chars().position(|it| it == letter).map_or(letter as u8, |at| codes[at]);
    database.messages = vec![Text::from(&STORY.chars().map(code).collect::<Vec<u8>>()[..])];
    database.fonts = vec![font];
    database.defaults.charset = 1;
    database
}

fn told(database: &Database) -> String {
    Charmap::detect(database).plain(&database.messages[0])
}

fn shuffled(seed: u64) -> Vec<u8> {
    let mut codes = SPARE_CODES.to_vec();
    fastrand::Rng::with_seed(seed).shuffle(&mut codes);
    codes
}

fn real(corpus: &Corpus, name: &str) -> Database {
    let snapshot = Snapshot::read(&std::fs::read(corpus.game(name).prompt).unwrap()).unwrap();
    Game::from_banks(&snapshot.banks, snapshot.model).unwrap().database
}

#[test]
fn letters_are_found_at_any_code_of_a_thin_or_bold_font() {
    for seed in 0..20 {
        let font = drawn_font().map(|row| row | row >> (seed % 2));
        assert_eq!(told(&story(font, &shuffled(seed))), STORY, "seed {seed}");
    }
}

#[test]
fn letters_are_found_however_the_game_is_set_up() {
    let udgs: Vec<u8> = (144..163).collect();
    type Change = fn(&mut Database);
    let cases: &[(&str, &[u8], Change)] = &[
        ("in UDGs", &udgs, |_| {}),
        ("at digits, k and w", b"1k3w56#$%&*+-/", |_| {}),
        ("on the English interpreter", SPARE_CODES, |game| game.language = Language::English),
        ("in a font that the rules select", SPARE_CODES, |game| game.defaults.charset = 0),
        ("after a font of frames", SPARE_CODES, |game| game.fonts.insert(0, [0xF0; 768])),
    ];
    for &(why, codes, change) in cases {
        let mut database = story(drawn_font(), codes);
        change(&mut database);
        assert_eq!(told(&database), STORY, "{why}");
    }
}

#[test]
fn a_glyph_too_ornate_to_read_is_known_by_its_words() {
    let mut database = story(drawn_font(), SPARE_CODES);
    *glyph(&mut database.fonts[0], b'~') = [0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0];
    *glyph(&mut database.fonts[0], b'}') = [0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0];
    database.messages[0] = b"cami~n, acci~n y prisi~n }en} fin}"[..].into();
    assert_eq!(told(&database), "camión, acción y prisión }en} fin}");
}

#[test]
fn an_english_game_has_only_the_accents_that_it_uses() {
    let mut database = story(drawn_font(), SPARE_CODES);
    database.language = Language::English;
    database.messages[0] = b"The caf$ is 50% off & shut."[..].into();
    assert_eq!(Charmap::detect(&database).to_string(), "1:$=é");
}

#[test]
fn any_bytes_give_a_map_that_can_be_written_and_read() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut database = Database { language: Language::Spanish, ..Database::default() };
        let sparse = |random: &mut fastrand::Rng| random.u8(..) & random.u8(..) & random.u8(..);
        database.fonts =
            (0..random.u8(..8)).map(|_| [(); 768].map(|()| sparse(&mut random))).collect();
        database.defaults.charset = random.u8(..9);
        database.messages = vec![Text::from(&[(); 900].map(|()| random.u8(..))[..])];
        let map = Charmap::detect(&database);
        assert!(map.to_string().parse::<Charmap>().unwrap().letters().eq(map.letters()));
        assert!(map.plain(&database.messages[0]).chars().all(|it| it == '\n' || !it.is_control()));
    }
}

/// Each Spanish game with the codes of á é í ó ú ñ Ñ ¡ ¿.
const SPANISH: [(&str, &[u8; 9]); 3] =
    [("autobus", b"@#$%&|\\[]"), ("jason-128sna", b"@#$%&|\\[]"), ("supervivencia", b"&*^+-|\\[]")];

fn read(map: &Charmap, codes: &[u8]) -> String {
    map.plain(&codes.into())
}

#[test]
fn real_spanish_games_give_their_letters_and_no_others() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for (name, codes) in SPANISH {
        let map = Charmap::detect(&real(&corpus, name));
        assert_eq!(read(&map, codes), "áéíóúñÑ¡¿", "{name}: {map}");
        let others = map.letters().filter(|(_, code, _)| !codes.contains(code));
        assert!(others.into_iter().all(|(.., letter)| "üç\"".contains(letter)), "{name}: {map}");
    }
}

#[test]
fn real_letters_are_found_when_moved_to_other_codes() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for (name, codes) in SPANISH {
        let original = real(&corpus, name);
        for seed in 0..20 {
            let targets = shuffled(seed);
            let moved = |code: u8| {
                SPARE_CODES.iter().position(|&it| it == code).map_or(code, |at| targets[at])
            };
            let mut game = original.clone();
            for (font, mut old) in game.fonts.iter_mut().zip(original.fonts.clone()) {
                SPARE_CODES
                    .iter()
                    .for_each(|&code| *glyph(font, moved(code)) = *glyph(&mut old, code));
            }
            game.vocabulary.clear();
            let mut silent = Database { language: Language::Spanish, ..Database::default() };
            (silent.fonts, silent.defaults) = (game.fonts.clone(), game.defaults);
            let places = game.locations.iter_mut().map(|it| &mut it.text);
            let objects = game.objects.iter_mut().map(|it| &mut it.text);
            for text in
                places.chain(objects).chain(&mut game.messages).chain(&mut game.system_messages)
            {
                text.bytes.iter_mut().for_each(|code| *code = moved(*code));
            }
            for (why, game) in [("with texts", game), ("by glyphs alone", silent)] {
                let map = Charmap::detect(&game);
                assert_eq!(read(&map, &codes.map(moved)), "áéíóúñÑ¡¿", "{name} {seed} {why}");
            }
        }
    }
}

#[test]
fn real_english_games_have_no_accents() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for game in corpus.paw_games().iter().filter(|game| !game.is_spanish) {
        let mut database = real(&corpus, &game.name);
        let quotes = match game.name.as_str() {
            "jekyll-hyde" => "149=“",
            "knight-life" => "1:{=“,1:|=”,1:}=‘",
            _ => "none",
        };
        assert_eq!(Charmap::detect(&database).to_string(), quotes, "{}", game.name);
        // Their symbols and ornaments are no letters in a Spanish game either.
        database.language = Language::Spanish;
        assert_eq!(Charmap::detect(&database).to_string(), quotes, "{} as Spanish", game.name);
    }
}

#[test]
fn accents_are_read_on_the_main_font_of_every_real_game() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for (seed, game) in (0..).zip(corpus.paw_games()) {
        let database = real(&corpus, &game.name);
        let Some(font) = database.defaults.charset.checked_sub(1) else { continue };
        let font = database.fonts[usize::from(font)];
        assert_eq!(told(&story(font, &shuffled(seed))), STORY, "{}", game.name);
    }
}
