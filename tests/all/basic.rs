//! BASIC listings as programs.

use std::fs::File;

use crate::sandbox::Sandbox;

const GREETER: &str =
    "@ask: INPUT \"Name? \"; LINE n$\nprint \"Hello, \";n$;\" £\";6*7\ngoto @ask\n";

fn play(sandbox: &Sandbox, file: &str, typed: &str) -> String {
    let typed = File::open(sandbox.write("typed", typed)).unwrap();
    let output = sandbox.command().args(["play", file, "--text"]).stdin(typed).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{file}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_listing_plays_as_text_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.bas", GREETER);
    let expected = play(&sandbox, "clean.bas", "Ada\n");
    assert_eq!(expected.trim(), "Name?\n\n> Ada\nHello, Ada £42\nName?");
    let windows = format!("\u{FEFF}\r\n{}", GREETER.replace('\n', "  \r\n\t\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("windows.txt", windows.as_bytes()), ("wide", &wide)] {
        sandbox.write(name, bytes);
        assert_eq!(play(&sandbox, name, "Ada\n"), expected, "{name}");
    }
}

#[test]
fn printed_lines_and_columns_stay_as_they_are() {
    let sandbox = Sandbox::new();
    let lines = [
        ("\"a line that nearly fills a row\"", "a line that nearly fills a row"),
        ("\"and another\"", "and another"),
        ("\" 7\";TAB 6;\"x\",\"y\"", " 7    x         y"),
        ("\"--------\"", "--------"),
        ("\"The margin cuts this one in the middle of a word, and Sinclair lets it.\"", ""),
        (
            "\"This one is padded to keep\";TAB 0;\"everything whole.\"",
            "This one is padded to keep everything whole.",
        ),
    ];
    let listing: String = lines.iter().map(|(printed, _)| format!("PRINT {printed}\n")).collect();
    sandbox.write("table.bas", listing + "INPUT \"Next?\";a");
    let expected =
        lines.map(|(printed, text)| if text.is_empty() { printed.trim_matches('"') } else { text });
    assert_eq!(play(&sandbox, "table.bas", "").trim(), expected.join("\n") + "\nNext?");
}

#[test]
fn a_long_calculation_is_not_taken_for_a_wait_for_a_key() {
    let sandbox = Sandbox::new();
    let sum = "let a$=str$ (x+len \"ab\"): if a$<>\"\" then let t=t+(a$(1)>\"0\" and x>0)";
    sandbox.write(
        "busy.bas",
        format!("@a: input n: let t=0\nfor x=1 to n: {sum}\nnext x: print \"=\";t: goto @a"),
    );
    let numbers = || (500..540).map(|number| number.to_string());
    let text = play(&sandbox, "busy.bas", &numbers().collect::<Vec<_>>().join("\n"));
    for number in numbers() {
        assert!(text.contains(&format!("> {number}\n={number}")), "{text}");
    }
}

#[test]
fn a_listing_is_built_run_tested_and_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("hello.bas", GREETER);
    for output in ["hello.tap", "hello.z80"] {
        assert_eq!(sandbox.pawprint(&["build", "hello.bas", "-o", output]).status, Some(0));
    }
    let listed = "10 INPUT \"Name? \"; LINE n$\n12 PRINT \"Hello, \";n$;\" `\";6*7\n14 GO TO 10\n";
    for (file, title) in
        [("hello.bas", ""), ("hello.z80", ""), ("hello.tap", "# \"hello\", starting at line 10\n")]
    {
        assert!(sandbox.run(&sandbox.path(file), 200, "Bo\\n", &[]).stdout.contains("Hello, Bo"));
        let listing = sandbox.pawprint(&["inspect", file, "basic"]).stdout;
        assert_eq!(listing.replace("; ", ";"), format!("{title}{listed}").replace("; ", ";"));
        sandbox.write("it.test", format!("** game: {file}\n* greets\n> Cy\nHello, Cy\n"));
        assert_eq!(sandbox.pawprint(&["test", "it.test"]).status, Some(0), "{file}");
    }
}

#[test]
fn what_zmakebas_gets_wrong_runs_and_is_warned_of_on_its_tape() {
    let sandbox = Sandbox::new();
    let uses = r#"LET a12=FN d(21): PRINT VAL$ """=""";a12"#;
    let file = sandbox.write("fn.bas", format!("10 CLS\n20 DEF FN d(x)=2*x: {uses}"));
    let prints = |file: &str| sandbox.run(&sandbox.path(file), 50, "", &[]).stdout.contains("=42");
    assert!(prints(file.to_str().unwrap()));
    let warning = sandbox.pawprint(&["build", "fn.bas"]).stderr;
    assert!(warning.contains("line 2 of the listing has DEF FN") && warning.contains("--mend"));
    assert!(!prints("fn.tap"));
    assert_eq!(sandbox.pawprint(&["build", "fn.bas", "--mend"]).stderr, "");
    assert!(prints("fn.tap"));
}

#[test]
fn play_brings_a_128k() {
    let sandbox = Sandbox::new();
    sandbox.write("tune.bas", "10 INPUT a: PLAY \"c\": PRINT \"played\": GO TO 10");
    assert!(play(&sandbox, "tune.bas", "1\n").contains("played"));
}

#[test]
fn a_mistake_names_its_file_and_line() {
    let sandbox = Sandbox::new();
    let cases: [(&[u8], &str); 4] = [
        (b"10 CLS\n\n5 STOP", "line 3 of the listing is numbered 5"),
        (b"10 PRNT 1", "line 1 of the listing has a statement that starts with PRNT"),
        (b"10 CLS\n20 PRINT \"\xA3\"", "line 2 of the listing is not UTF-8"),
        (b"# to do", "the listing has no lines"),
    ];
    for (text, expected) in cases {
        sandbox.write("bad.bas", text);
        for command in [&["build"][..], &["play", "--text"], &["run", "--frames=1"]] {
            let output = sandbox.pawprint(&[command, &["bad.bas"]].concat());
            let is_named = output.stderr.contains(&format!("bad.bas: {expected}"));
            assert!(output.status == Some(2) && is_named, "{output:?}");
        }
    }
}

#[test]
fn the_basic_of_real_games_is_listed() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for name in ["supervivencia", "the-beast", "autobus"] {
        let file = corpus.game(name).original;
        let listing = Sandbox::new().pawprint(&["inspect", file.to_str().unwrap(), "basic"]).stdout;
        assert!(listing.contains("LOAD \"") && listing.contains("USR "), "{name}: {listing}");
    }
}

#[test]
fn text_play_follows_a_program_through_its_pauses_keys_and_end() {
    let squares: String = (1..=50).map(|n| format!("{n:<10}{}\n", n * n)).collect();
    let table = "FOR i=1 TO 50: PRINT i;TAB 10;i*i: NEXT i\n@k: IF INKEY$=\"\" THEN GO TO @k\nINPUT \"?\";a";
    let cases = [
        ("PRINT \"hello\"", "", "hello\n0 OK, 10:1".to_owned()),
        (
            "PRINT \"Hi\": PAUSE 0: INPUT n$: PRINT n$: INPUT n$",
            "say \"Zoë\"\n",
            "Hi\n> say \"Zoë\"\nsay \"Zoe\"".into(),
        ),
        ("PRINT \"Key\": PAUSE 0: PRINT INKEY$: INPUT n", "q\n", "Key\n> q\nq".into()),
        ("INPUT n$: PRINT LEN n$: INPUT n", "\n>\n", ">\n0".into()),
        (table, "x\n", squares + "> x\n?"),
    ];
    for (listing, typed, expected) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("it.bas", listing);
        let text = play(&sandbox, "it.bas", typed);
        let lines = text
            .lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty() && !line.starts_with('['));
        assert_eq!(lines.collect::<Vec<_>>().join("\n"), expected, "{listing}");
    }
}

#[test]
fn a_line_that_input_rejects_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("it.bas", "10 INPUT a: PRINT \"=\";a: GO TO 10");
    let typed = File::open(sandbox.write("typed", "1+\n2+3\n")).unwrap();
    let output = sandbox.command().args(["it.bas", "--text"]).stdin(typed).output().unwrap();
    let [text, complaint] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(text.contains("=5") && complaint.contains("wants a number"), "{text}{complaint}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_seed_varies_even_the_first_random_number() {
    let sandbox = Sandbox::new();
    for listing in ["10 PRINT INT (RND*6)", "10 LET d=RND: RANDOMIZE: PRINT INT (RND*6)"] {
        sandbox.write("die.bas", listing);
        let throw =
            |seed: u8| sandbox.pawprint(&["die.bas", "--text", &format!("--seed={seed}")]).stdout;
        let throws: std::collections::BTreeSet<_> = (1..=8).map(throw).collect();
        assert!(throws.len() >= 3, "{throws:?}");
    }
}

#[test]
fn keys_typed_ahead_wait_for_input_on_either_model() {
    let sandbox = Sandbox::new();
    let cases = [
        ("for i=1 to 200: let x=i: next i", "48", 400),
        ("for i=1 to 200: let x=i: next i", "128", 400),
        ("for i=1 to 7000: next i", "128", 3000),
        ("pause 60: pause 1", "48", 300),
        ("beep 6,0", "48", 700),
        ("play \"cdefg\"", "128", 600),
    ];
    for (busy, model, frames) in cases {
        let line = format!("{busy}: input line a$");
        let file = sandbox.write("busy.bas", format!("{line}\n{line}\nprint \"<\";a$;\">\""));
        let output = sandbox.run(&file, 2 * frames, "\\ngo north\\n", &["--model", model]);
        assert!(output.stdout.contains("<go north>"), "{busy} on the {model}: {output:?}");
    }
}

#[test]
fn keys_that_are_never_taken_are_reported() {
    let sandbox = Sandbox::new();
    let output = sandbox.run(&sandbox.write("deaf.bas", "10 goto 10"), 1700, "abc", &[]);
    assert!(output.stderr.contains("3 of the keys had not been typed yet, as"), "{output:?}");
    sandbox.write("one.bas", "10 if inkey$=\"\" then goto 10\n20 input line a$");
    assert!(play(&sandbox, "one.bas", "north\n").contains("did not take the last 4"));
    assert!(!play(&sandbox, "one.bas", "n\n").contains("did not take"));
}

#[test]
fn a_program_plays_and_ends_on_the_128k_as_on_the_48k() {
    let sandbox = Sandbox::new();
    let rest = "for i=1 to 200: next i: print \"Room\"\ninput \"Go? \";line a$: print a$";
    sandbox.write("48.bas", format!("beep .1,0: {rest}"));
    sandbox.write("128.bas", format!("play \"c\": {rest}"));
    let played = play(&sandbox, "128.bas", "north\n");
    assert!(played.contains("The game has ended"), "{played}");
    assert_eq!(played, play(&sandbox, "48.bas", "north\n"));
}

#[test]
fn the_ear_bit_follows_the_speaker_just_after_loading() {
    let sandbox = Sandbox::new();
    let listing = "out 254,239: let a=in 65278: out 254,255: let b=in 65278: print a;\" \";b";
    let file = sandbox.write("ear.bas", listing);
    for options in [&["--model", "48"][..], &["--model", "128"], &["--real-tape"]] {
        let shown = sandbox.run(&file, 50, "", options).stdout;
        assert!(shown.contains("191 255"), "{options:?}: {shown}");
    }
}
