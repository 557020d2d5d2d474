//! What each part of the language compiles to.

use std::io;
use std::path::Path;

use pawprint_compiler::{CompileOptions, Diagnostics, Program, compile};
use pawprint_database::{DrawCommand, Language, Text};

/// One line, so that what follows it starts on line 2.
pub const WORLD: &str = "#include <english> \
    VOCABULARY { NOUN 2: \"S\", \"SOUTH\"; VERB: \"GET\"; VERB: \"EXAMINE\"; NOUN: \"LAMP\"; \
    NOUN: \"1984\"; ADJECTIVE: \"RED\"; } LOCATION hall { \"Hall\"; } LOCATION cellar { \"Cellar\"; } \
    OBJECT torch { \"A torch\"; } OBJECT lamp { \"A lamp\"; }\n";

/// The first file is the main one.
pub fn compile_files(
    files: &[(&str, &[u8])],
    options: &CompileOptions,
) -> Result<Program, Diagnostics> {
    let read = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    compile(Path::new(files[0].0), &read, options)
}

pub fn compile_text(text: &str) -> Result<Program, Diagnostics> {
    compile_files(&[("game.paw", text.as_bytes())], &CompileOptions::default())
}

fn with_world(text: &str) -> Program {
    compile_text(&format!("{WORLD}{text}")).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn manual_example() -> String {
    include_str!("../../../../docs/source.md").split("```").nth(1).unwrap().replace('\r', "")
}

fn responses(program: &Program) -> String {
    let entries = program.database.processes[0].entries.iter().map(|entry| {
        let condacts: String = entry.condacts.iter().map(|c| format!(" {c}")).collect();
        format!("{} {}:{condacts};", entry.verb, entry.noun)
    });
    entries.collect::<Vec<_>>().join(" ")
}

#[test]
fn entries_compile_to_these_numbers() {
    let cases = [
        ("GET LAMP: AT cellar GET lamp;", "20 50: AT 1 GET 1;"),
        ("south _: goto HALL;", "2 255: GOTO 0;"),
        (
            "_ _: OK; GET _: CLS; * *: END; GET _: DESC;",
            "1 1: END; 20 255: CLS; 20 255: DESC; 255 255: OK;",
        ),
        (
            "* *: LET 33 GET EQ 34 lamp EQ 51 torch EQ 38 cellar;",
            "1 1: LET 33 20 EQ 34 50 EQ 51 0 EQ 38 1;",
        ),
        (
            "* *: DOALL HERE ISAT 1 WORN PUTO 252 EQ 54 CARRIED;",
            "1 1: DOALL 255 ISAT 1 253 PUTO 252 EQ 54 254;",
        ),
        ("* *: SET dark PLUS score 5;", "1 1: SET 0 PLUS 30 5;"),
        ("GET 1984: NOUN2 1984 LET 34 1984 ADJECT1 _;", "20 51: NOUN2 51 LET 34 51 ADJECT1 255;"),
        ("87 !3: GOTO !200 MODE !9 0 PREP 7;", "87 3: GOTO 200 MODE 9 0 PREP 7;"),
        ("GET _: ;", "20 255:;"),
        ("* *: MES \"a\" MES \"b\" MES \"a\" SYSMESS \"c\";", "1 1: MES 0 MES 1 MES 0 SYSMESS 55;"),
        (
            "* *: AT 0 | AT 1 CLS ZERO 5 | ZERO 6;",
            "1 1: AT 0 CLS ZERO 5; 1 1: AT 0 CLS ZERO 6; 1 1: AT 1 CLS ZERO 5; 1 1: AT 1 CLS ZERO 6;",
        ),
        ("GET _ | S _: AT 0 | AT 1;", "2 255: AT 0; 2 255: AT 1; 20 255: AT 0; 20 255: AT 1;"),
    ];
    for (entries, expected) in cases {
        assert_eq!(responses(&with_world(&format!("RESPONSE {{ {entries} }}"))), expected);
    }
}

#[test]
fn declarations_are_numbered_as_inpaws_numbers_them() {
    let cases = [
        (
            "FLAG b; FLAG a; FLAG Z; FLAG c 12;",
            "SET Z SET a SET b SET c",
            "SET 11 SET 13 SET 14 SET 12",
        ),
        ("FLAG score;", "SET score", "SET 11"),
        (
            "PROCESS Z; PROCESS a; PROCESS 4; PROCESS a {}",
            "PROCESS a PROCESS z",
            "PROCESS 3 PROCESS 5",
        ),
        ("LOCATION first 0 { \"\"; }", "AT first AT hall", "AT 0 AT 1"),
        ("OBJECT 1 { \"\"; }", "GET torch GET lamp", "GET 0 GET 2"),
        ("MESSAGES { a: \"a\"; 0: \"b\"; }", "MES \"c\" MES a MES \"b\"", "MES 2 MES 1 MES 0"),
        ("VOCABULARY { VERB 21: \"GO\"; }", "LET 33 EXAMINE", "LET 33 22"),
        ("CONSTANT limit 9;", "LET 60 limit", "LET 60 9"),
        ("FLAG load;", "WEIGH lamp load WEIGH load lamp", "WEIGH 1 11 WEIGH 11 1"),
    ];
    for (declarations, condacts, expected) in cases {
        let program = with_world(&format!("{declarations} RESPONSE {{ * *: {condacts}; }}"));
        assert_eq!(responses(&program), format!("1 1: {expected};"), "{declarations}");
    }
    let flags: String = (0..19).map(|n| format!("FLAG f{n:02};")).collect();
    assert_eq!(with_world(&flags).names.flags[&60], "f18", "the system flags are passed over");
}

#[test]
fn unsorted_tables_and_words_keep_source_order() {
    let program = with_world("RESPONSE UNSORTED { _ _: OK; } RESPONSE { * *: END; }");
    assert_eq!(responses(&program), "255 255: OK; 1 1: END;");
    let words = |text| {
        let words = with_world(text).database.vocabulary;
        let spellings = words.iter().map(|word| String::from_utf8_lossy(&word.spelling));
        spellings.map(|spelling| spelling.trim().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        words("VOCABULARY { NOUN 3: \"año\"; }"),
        "* S SOUTH RED A\\O GET EXAMI LAMP 1984 _"
    );
    assert_eq!(
        words("VOCABULARY UNSORTED { NOUN 3: !\"a-b\", !\"GET\"; RESERVED 255: !\"_\"; }"),
        "S SOUTH GET EXAMI LAMP 1984 RED a-b GET _"
    );
}

#[test]
fn strings_become_spectrum_codes() {
    let cases: [(&str, &[u8]); 6] = [
        ("a^_{16}{2}", b"a\x07_\x10\x02"),
        (r#"\"\\\{\^}"#, b"\"\\{^}"),
        ("a\n  b // #c", b"a   b // #c"),
        ("£©↑", &[96, 127, 94]),
        ("é", &[148]),
        ("~{126}", b"<~>~"),
    ];
    for (string, expected) in cases {
        let text =
            format!(r#"MESSAGES {{ 0: "{string}"; }} SUBCHAR "é" "{{148}}"; SUBCHAR "~" "<~>";"#);
        assert_eq!(with_world(&text).database.messages[0].bytes, expected, "{string}");
    }
}

#[test]
fn every_drawing_command_reads_back_as_it_prints() {
    let commands = (0..=255).flat_map(|first| [[first, 0, 0, 0, 0], [first, 1, 255, 0x5A, 9]]);
    let commands = commands.map(|bytes| DrawCommand::parse(&bytes).unwrap().0);
    let commands: Vec<_> = commands.filter(|command| !command.is_end()).collect();
    let listing: String = commands.iter().map(|command| format!("{command}\n")).collect();
    let program = with_world(&format!("PICTURE cellar SUBROUTINE INK 2 BITS 64 {{ {listing} }}"));
    assert_eq!(program.database.locations[1].picture.commands, commands);
    assert_eq!(program.database.locations[1].picture.colour, 66);
}

#[test]
fn readable_graphics_equal_their_lists_of_bytes() {
    let mut bytes = vec![0; 281 + 768];
    (bytes[8], bytes[152 + 15 * 8], bytes[280], bytes[281 + 33 * 8 + 7]) = (129, 3, 1, 9);
    let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
    let listed = format!(
        "GRAPHICS {{ 2, 1,9, 7,143, 7, 0,10,20, 65,30,0, 35,0, 7 }} CHARACTERS {{ {} }}",
        bytes.join(",")
    );
    let blank: String =
        (0..15).map(|shade| format!("SHADE {shade} {{ 0 0 0 0 0 0 0 0 }}")).collect();
    let readable = "PICTURE 1 PAPER 1 { PLOT 10 20; LINE -30 0 GOSUB hall SCALE 4 } \
        UDG 145 { \"#......#\" 0 0 0 0 0 0 0 } SHADE 15 { 3,0,0,0,0,0,0,0 } \
        FONT 1 { \"A\" { 0 0 0 0 0 0 0 9 } }";
    assert_eq!(with_world(&listed).database, with_world(&(blank + readable)).database);
    let shades = with_world("").database.shades;
    assert_eq!((shades[0], shades[8][0], shades[15]), ([0; 8], 0b1010_1010, [255; 8]));
}

#[test]
fn pages_are_as_directed_or_left_open() {
    let cases = [
        ("", [255, 255], [255, 255]),
        ("PAGE 1 LOCATION cellar;", [0, 1], [255, 255]),
        ("PAGE 3 LOCATION 2 MESSAGE b; PAGE 1 LOCATION 1 MESSAGE 0;", [0, 1], [1, 3]),
    ];
    for (pages, locations, messages) in cases {
        let database = with_world(&format!("MESSAGES {{ a: \"\"; b: \"\"; }} {pages}")).database;
        assert_eq!([0, 1].map(|n| database.locations[n].text.page), locations, "{pages}");
        assert_eq!([0, 1].map(|n| database.messages[n].page), messages, "{pages}");
    }
}

#[test]
fn built_in_declarations_give_way_to_the_authors() {
    let own = "SYSMESSAGES { 32: \"áé\"; } SUBCHAR \"á\" \"a\"; UDG 154 { 1 1 1 1 1 1 1 1 }";
    for text in [format!("{own} #include <spanish>"), format!("#include <spanish> {own}")] {
        let database = compile_text(&format!("{text} LOCATION 0 {{ \"\"; }}")).unwrap().database;
        assert_eq!(database.system_messages.len(), 55);
        assert_eq!(database.system_messages[32], Text::from(&[b'a', 154][..]));
        assert_eq!((database.udgs[10], database.language), ([1; 8], Language::Spanish));
    }
}

#[test]
fn the_manuals_example_compiles_with_its_names_and_lines() {
    let text = manual_example();
    let Program { database, names, lines, extras, warnings, .. } = compile_text(&text).unwrap();
    assert_eq!((&*extras.title, warnings.len()), ("The Bell", 0));
    assert_eq!(
        [&names.locations[&1], &names.objects[&1], &names.flags[&11]],
        ["tower", "bell", "rings"]
    );
    let bell = &database.objects[1];
    assert_eq!((bell.start, bell.noun, bell.adjective, bell.weight), (1, 51, 255, 4));
    assert_eq!(database.locations[0].exits, [pawprint_database::Exit { word: 5, to: 1 }]);
    let places = [
        (lines.locations[1], "tower {"),
        (lines.messages[0], "\"Dong!"),
        (lines.entry(0, 0).unwrap(), "RING BELL"),
        (lines.condact(0, 0, 2).unwrap(), "PLUS rings"),
    ];
    for (place, expected) in places {
        let line = text.lines().nth(place.line as usize - 1).unwrap();
        assert!(line[place.column as usize - 1..].starts_with(expected), "{expected}");
    }
}

#[test]
fn a_backslash_carries_a_string_over_a_line_end_and_an_indent() {
    let message = |text| with_world(&format!("MESSAGES {{ 0: \"{text}\"; }}")).database.messages;
    assert_eq!(message("one \\\n    two"), message("one two"));
    assert_eq!(message("one \\\r\n\ttwo"), message("one two"));
}
