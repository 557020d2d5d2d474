//! Corners of the rules that no manual gives, with the outcomes seen on Gilsoft's A17.

use std::path::Path;

use pawprint_compiler::{BuildOptions, CompileOptions, build, compile};
use pawprint_driver::{Driver, Options};

const WORLD: &str = r#"
#include <english>
VOCABULARY {
  NOUN 2: "NORTH"; NOUN 50: "KEY"; NOUN 51: "BOX"; NOUN 52: "AIR"; VERB 20: "GET"; VERB 21: "SAY";
  ADJECTIVE 2: "RED"; ADJECTIVE 3: "BLUE"; CONJUNCTION 2: "AND"; PRONOUN 2: "IT";
}
LOCATION 0 { "A hall."; CONNECTIONS { NORTH TO 1 }; }
LOCATION 1 { "A yard."; }
LOCATION 2 { "In the box."; }
OBJECT 0 { "A key"; INITIALLYAT 0; WORDS KEY _; WEIGHT 1; }
OBJECT 1 { "A ring"; INITIALLYAT 2; WEIGHT 9; }
OBJECT 2 { "A box"; INITIALLYAT 0; WORDS BOX _; WEIGHT 2; PROPERTY CONTAINER; }
PROCESS 3 { * *: AUTOG; }
"#;

/// The flags after one line, with one entry in the response table.
fn flags_after(condacts: &str, line: &str) -> [u8; 256] {
    let source = format!("{WORLD} RESPONSE {{ * *: {condacts}; }}");
    let read = |_: &Path| Ok(source.clone().into_bytes());
    let program = compile(Path::new("corner.paw"), &read, &CompileOptions::default())
        .unwrap_or_else(|errors| panic!("{errors}"));
    let tape = build(&program.database, &program.extras, &BuildOptions::default()).unwrap().tape;
    let machine = pawprint_loader::load(&tape.to_tap(), &Default::default()).unwrap().machine;
    let (mut game, _) = Driver::start(machine, &Options::default()).unwrap();
    game.send_line(line).unwrap();
    game.state().unwrap().flags
}

#[test]
fn undocumented_corners_follow_a17() {
    for (rule, condacts, line, flag, value) in [
        ("a final stop takes no turn", "DONE", "GET KEY.", 31, 1),
        ("a final stop empties the sentence", "DONE", "GET KEY.", 34, 255),
        ("a final conjunction leaves the sentence", "DONE", "GET KEY AND", 34, 50),
        ("leading punctuation is skipped", "DONE", "..GET KEY", 34, 50),
        ("a pronoun can repeat the noun", "DONE", "GET KEY AND GET KEY IT", 44, 255),
        ("a repeated noun makes way for another adjective", "DONE", "GET KEY RED KEY BLUE", 45, 3),
        ("a pronoun brings its own adjective", "DONE", "GET KEY AND GET RED IT", 35, 255),
        ("a spent quotation empties the sentence", "PARSE", "SAY KEY \"\"", 34, 255),
        ("PARSE without a quotation keeps it", "PARSE", "SAY KEY", 34, 50),
        ("a failed PARSE is not done", "PARSE", "NORTH", 38, 1),
        ("a failed RAMLOAD is not done", "RAMLOAD 255", "NORTH", 38, 1),
        ("a failed MOVE is not done", "MOVE 38", "SAY AND NORTH", 38, 0),
        ("a failed search refers to no object", "AUTOG", "GET AIR", 51, 255),
        ("the tenth container weighs nothing", "PLACE 2 2 WEIGH 2 60", "GET", 60, 99),
        ("contents come before here in TAKEOUT", "ABILITY 4 99 GOTO 2 TAKEOUT 1 2", "GET", 1, 1),
        ("full hands stop a DOALL", "CLEAR 37 DOALL 255 PROCESS 3 PLUS 60 1", "GET", 60, 1),
    ] {
        assert_eq!(flags_after(condacts, line)[flag], value, "{rule}");
    }
}
