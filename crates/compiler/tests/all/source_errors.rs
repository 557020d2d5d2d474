//! Faulty source gets a message at the fault, and never a panic.

use crate::language::{WORLD, compile_text, manual_example};

#[test]
fn each_fault_gets_one_error_at_its_place() {
    // `§` marks the place.
    let cases = [
        ("RESPONSE { GET _: §MESAGE 1; }", "unknown condact `MESAGE`; did you mean `MESSAGE`?"),
        ("RESPONSE { GET _: GOTO §celar; }", "did you mean `cellar`?"),
        ("RESPONSE { GET _: PUTO §CARIED; }", "did you mean `CARRIED`?"),
        ("RESPONSE { §EXAMI _: OK; }", "did you mean `EXAMINE`?"),
        ("RESPONSE { §LAMP _: OK; }", "`LAMP` is noun 50, not a verb"),
        ("RESPONSE { GET _: GOTO §2; }", "there is no location 2; `!2` is unchecked"),
        ("RESPONSE { GET _: SET §256; }", "there is no flag 256"),
        ("RESPONSE { GET _: CHANCE §100; }", "from 0 to 99"),
        ("RESPONSE { GET _: GOTO §; }", "expected a location for GOTO"),
        ("RESPONSE { GET _: AT 0 | §CLS; }", "joins only conditions"),
        ("RESPONSE { GET _: §OK\n S _: OK; }", "expected `;` after this"),
        ("RESPONSE §{ GET _: OK; PROCESS 1 { }", "no closing `}`"),
        ("RESPONSE { §!0 _: OK; }", "would end the table"),
        ("§LOCATOIN x { \"\"; } RESPONSE { * *: AT x; }", "did you mean `LOCATION`?"),
        ("LOCATION §Hall { \"\"; }", "declared twice"),
        ("LOCATION §5 { \"\"; }", "there is location 5 but no location 2"),
        ("LOCATION x { \"\"; CONNECTIONS { S §hall }; }", "expected TO"),
        ("OBJECT x { \"\"; WEIGHT §64; }", "from 0 to 63"),
        ("OBJECT x { \"\"; INITIALLYAT §HERE; }", "cannot start HERE"),
        ("PROCESS §4;", "no process 3"),
        ("CONSTANT §hall 1;", "already names"),
        ("VOCABULARY { NOUN: §\"EXAMINER\"; }", "same first five letters"),
        ("VOCABULARY { NOUN: §\"A-B\"; }", "only letters"),
        ("MESSAGES { 0: \"caf§é\"; }", "SUBCHAR"),
        ("MESSAGES { 0: \"§{256}\"; }", "a code from {0} to {255}"),
        ("MESSAGES { 0: \"§\\n\"; }", "goes only before"),
        ("MESSAGES { 0: §\"{31}\"; }", "would end it"),
        ("MESSAGES { 0: §\"open; }", "no closing quote"),
        ("MESSAGES { 0: §\"open;\n 1: \"shut\"; }", "no closing quote"),
        ("DEFAULTS { §PAPR: 1; }", "did you mean `PAPER`?"),
        ("PICTURE hall { LINE 1 1 BITS §1 }", "have a meaning"),
        ("PICTURE hall { } §PICTURE 0 { }", "already has a picture"),
        ("§GRAPHICS { 1, 2, 7, 7 }", "has 4 numbers, and its counts call for 5"),
        ("§CHARACTERS { 1 }", "needs 281"),
        ("UDG §144 { 1 2 }", "8 rows"),
        ("FONT §2 { }", "no font 1"),
        ("PAGE §2 LOCATION 1;", "the pages are"),
        ("PAGE 1 LOCATION 1; PAGE 3 LOCATION §0;", "cannot begin before"),
        ("TITLE \"a\"; §TITLE \"b\";", "only one TITLE"),
        ("SCREEN §\"game.paw\";", "a screen is 6912 bytes"),
        ("#include §\"absent.h\"", "cannot read absent.h"),
        ("#include §\"game.paw\"", "includes itself"),
        ("#§ifdef A", "no `#endif`"),
        ("#§endif", "no `#ifdef`"),
        ("#define A #§define a", "already defined"),
    ];
    for (marked, expected) in cases {
        let errors =
            compile_text(&format!("{WORLD}{}", marked.replace('§', ""))).expect_err(marked);
        let column = marked.chars().position(|c| c == '§').unwrap() as u32 + 1;
        let [error] = &errors.list[..] else { panic!("{marked}\n{errors}") };
        assert_eq!((error.line, error.column), (2, column), "{error}");
        assert!(error.message.contains(expected), "{error}");
    }
}

#[test]
fn one_run_shows_several_errors_with_their_lines() {
    let text = format!("{WORLD}RESPONSE {{\n\tGET _: GET lmap;\n  S _: DUNE; // \x1b[2J\n}}");
    let expected = "\
game.paw:3:13: error: unknown object `lmap`; did you mean `lamp`?
     3 |  GET _: GET lmap;
       |             ^^^^
game.paw:4:8: error: unknown condact `DUNE`; did you mean `DONE`?
     4 |   S _: DUNE; //  [2J
       |        ^^^^";
    assert_eq!(compile_text(&text).unwrap_err().to_string(), expected);
}

#[test]
fn a_control_code_without_its_value_is_a_warning() {
    for (string, count) in [("{16}red", 1), ("{22}{1}", 1), ("{16}{2}red", 0)] {
        let program = compile_text(&format!("{WORLD}MESSAGES {{ 0: \"{string}\"; }}")).unwrap();
        assert_eq!(program.warnings.len(), count, "{string}");
    }
}

#[test]
fn source_past_a_limit_is_refused() {
    let entry = |groups| format!("* *: {};", "AT 0 | AT 1 ".repeat(groups));
    let long = "x".repeat(3000);
    let cases = [
        (format!("RESPONSE {{ {} }}", entry(13)), "more than 4096 entries"),
        (format!("RESPONSE {{ {} }}", entry(200)), "more than 4096 entries"),
        (format!("RESPONSE {{ {} }}", entry(12).repeat(9)), "entries are far more"),
        (format!("SUBCHAR \"x\" \"{long}\"; MESSAGES {{ 0: \"{long}\"; }}"), "texts are far more"),
        ((0..252).map(|n| format!("LOCATION l{n} {{ \"\"; }}")).collect(), "has 2 too many"),
        (" ".repeat(4 << 20), "more than 4 MiB"),
        (format!("RESPONSE {{ {} }}", "* *: AT x;".repeat(60)), "\nand 10 more"),
    ];
    for (text, expected) in cases {
        let errors = compile_text(&format!("{WORLD}{text}")).expect_err(expected).to_string();
        assert!(errors.contains(expected), "{errors}");
    }
    let errors = compile_text("").unwrap_err().to_string();
    assert!(errors.contains("needs a LOCATION") && errors.contains("#include <english>"));
}

#[test]
fn mutated_source_compiles_or_is_refused_with_a_place() {
    let rest = " GRAPHICS { 1 , 4 , 7 , 0 , 1 , 2 , 7 } PAGE 1 LOCATION 1 MESSAGE 0 ; CONSTANT c 3 ; \
        FONT 1 { 65 { 1 2 3 4 5 6 7 8 } } UDG 144 { 1 2 3 4 5 6 7 8 } SUBCHAR \"é\" \"{148}\" ; \
        PROCESS p UNSORTED { * * | _ _ : AT 0 | AT 1 LET 3 c PROCESS p ; } CODE { 201 } AT 30000 ; \
        #ifdef A #else DEFAULTS { INK : 1 ; } MESSAGES { m : \"é\" ; } #endif";
    let text = manual_example() + rest;
    let words: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let strays = ["\"", "!", "-", "#", "{", "}", "0 ", "255 ", "256 ", "99999999999 ", "ß", "\\"];
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    const ROUNDS: usize = 2000;
    for _ in 0..ROUNDS {
        let mut mutant = words.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..mutant.len());
            match rng.u8(..4) {
                0 => mutant[at] = "",
                1 => mutant[at] = rng.choice(strays).unwrap(),
                2 => mutant[at] = words[rng.usize(..words.len())],
                _ => mutant.insert(at, words[rng.usize(..words.len())]),
            }
        }
        match compile_text(&mutant.concat()) {
            Ok(_) => accepted += 1,
            Err(errors) => assert!(errors.to_string().contains(": error: "), "{}", mutant.concat()),
        }
    }
    assert!((20..ROUNDS / 2).contains(&accepted), "{accepted} accepted");
}
