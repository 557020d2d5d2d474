//! Source that compiles and would then go wrong is told so, in its own names and lines.

use serde_json::Value;

use crate::sandbox::{Output, Sandbox};

const WORLD: &str = r#"#include <english>
VOCABULARY { VERB: "TAKE"; NOUN: "CUP"; NOUN: "1"; ADJECTIVE: "TIN"; } LOCATION hall { "A hall."; }
"#;
const OFF_SCREEN: &str = "PICTURE hall { PLOT 9 9\nLINE -20 0\nPLOT 1 1 }";

fn run(source: &str, arguments: &[&str], input: &str) -> Output {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", source);
    sandbox.pipe(&[arguments, &["game.paw"]].concat(), input)
}

fn findings(source: &str) -> Vec<Value> {
    let output = run(source, &["lint", "--json"], "");
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    report["findings"].as_array().unwrap().clone()
}

/// The code, the line, part of the message, the source, and a replacement that mends it.
#[rustfmt::skip]
const CASES: &[(&str, u32, &str, &str, [&str; 2])] = &[
    ("not-a-container", 4, "`OBJECT bag 1` and `LOCATION bag 1`",
        "LOCATION bag { \"\"; } OBJECT bag { \"\"; PROPERTY CONTAINER; } OBJECT cup { \"\"; }\nRESPONSE { TAKE _: AUTOT bag; }",
        ["OBJECT bag", "OBJECT bag 1"]),
    ("broken-picture", 4, "location hall fails at LINE -20 0", OFF_SCREEN, ["-20", "-9"]),
    ("blank-glyph", 3, "UDG 150", "OBJECT o { \"A {150}\"; INITIALLYAT hall; }",
        ["OBJECT", "UDG 150 { 1 1 1 1 1 1 1 1 } OBJECT"]),
    ("blank-glyph", 3, "FONT 1 { \"A\"", "FONT 1 { } OBJECT o { \"{1}A{0}\"; INITIALLYAT hall; }", ["{1}", "{0}"]),
    ("compression-off", 3, "compression off", "OBJECT o { \"A {200}\"; INITIALLYAT hall; }", ["{200}", "{16}{2}"]),
    ("flag-clash", 4, "`lit` was given", "FLAG lit;\nRESPONSE { TAKE _: SET lit SET 11; }", ["lit;", "lit; FLAG hot 11;"]),
    ("flag-clash", 4, "`lit` and `hot`", "FLAG lit 70;\nFLAG hot 70;", ["hot 70", "hot"]),
    ("extern-without-code", 3, "EXTERN 3", "RESPONSE { TAKE _: EXTERN 3; }", ["RESPONSE", "CODE { 201 }; RESPONSE"]),
    ("endless-description", 3, "process 1", "PROCESS 1 { _ _: ZERO 70 DESC; _ _: SET 70; }", ["DESC", "SET 70 DESC"]),
    ("same-words", 4, "object b (\"A mug\")",
        "OBJECT a { \"A cup\"; INITIALLYAT hall; WORDS CUP _; } RESPONSE { TAKE _: AUTOG; }\nOBJECT b { \"A mug\"; WORDS CUP _; INITIALLYAT hall; }",
        ["CUP _; INIT", "CUP TIN; INIT"]),
];

#[test]
fn each_fault_is_named_at_its_line_and_still_builds() {
    for &(code, line, part, source, [wrong, right]) in CASES {
        let source = format!("{WORLD}{source}");
        let found = findings(&source);
        let [finding] = &found[..] else { panic!("{source}\n{found:?}") };
        assert!(finding["code"] == code && finding["line"] == line, "{finding}");
        assert!(finding["message"].as_str().unwrap().contains(part), "{finding}");
        let built = run(&source, &["build"], "");
        assert_eq!(built.status, Some(0), "{}", built.stderr);
        assert_eq!(built.stderr.contains(part), code != "same-words", "{}", built.stderr);
        assert_eq!(findings(&source.replace(wrong, right)), [] as [Value; 0], "{code}");
    }
}

#[test]
fn an_extern_with_no_code_excuses_nothing() {
    let more = "LOCATION loft { \"Dust.\"; CONNECTIONS { TAKE TO hall }; } RESPONSE { TAKE _: EXTERN 38; }";
    let found = findings(&format!("{WORLD}{more}"));
    assert!(found[0]["code"] == "unreachable-location" && found[0]["severity"] == "warning");
}

#[test]
fn compile_errors_are_json_when_that_is_asked_for() {
    for command in ["lint", "inspect", "play"] {
        let output = run(&format!("{WORLD}RESPONSE {{ TAKE _: DUNE; }}"), &[command, "--json"], "");
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        let fault = &report["findings"][0];
        assert!(fault["severity"] == "error" && fault["line"] == 3 && fault["column"] == 20);
        assert_eq!(output.status, Some(2));
    }
}

#[test]
fn a_run_time_error_is_told_once_for_each_command() {
    let count = |source: &str, input| {
        let output = run(&format!("{WORLD}{source}"), &["play", "--text"], input);
        (output.stdout + &output.stderr).matches("The game failed").count()
    };
    assert_eq!(count(OFF_SCREEN, "take\n"), 1);
    assert_eq!(
        count(
            "RESPONSE { TAKE _: PUTIN 0 0; } OBJECT 0 { \"\"; INITIALLYAT CARRIED; }",
            "take\ntake\n"
        ),
        2
    );
}

#[test]
fn a_word_spelt_in_digits_is_found() {
    let source = format!("{WORLD}RESPONSE {{ TAKE 1: OK; }}");
    for query in ["word:1", "noun:1", "noun:51"] {
        assert!(
            run(&source, &["inspect", "--uses", query], "").stdout.contains("TAKE 1"),
            "{query}"
        );
    }
}

#[test]
fn spanish_has_capitals_and_accented_words() {
    let text = "Álvaro dijo: «Él viene». Ídolo, Óscar y Úrsula ven un PINGÜINO.";
    let source = format!(
        "#include <spanish>\nUDG 144 {{ 1 2 3 4 5 6 7 8 }} LOCATION 0 {{ \"{text}\"; }}
         VOCABULARY {{ VERB: \"TALAR\"; NOUN: \"árbol\", \"ARBOL\"; }}
         RESPONSE {{ TALAR ÁRBOL: MESSAGE \"Cae.\" DONE; }}"
    );
    let played = run(&source, &["play", "--text"], "talar árbol\ntalar arbol\n").stdout;
    assert!(played.contains(text) && played.matches("Cae.").count() == 2, "{played}");
    let full = run(&format!("{source} UDG 145 {{ 1 1 1 1 1 1 1 1 }}"), &["build"], "");
    assert!(full.stderr.contains("no UDG is left for `Ü`"), "{}", full.stderr);
}
