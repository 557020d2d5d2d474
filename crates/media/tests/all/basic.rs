use pawprint_media::basic::{KEYWORDS, Program, list, tokenize};

#[test]
fn lines_become_what_the_spectrum_s_editor_stores() {
    let cases: &[(&str, &[u8])] = &[
        ("PRINT \"to  £\": stop", b"\xF5\"to  `\":\xE2"),
        ("goto 258", b"\xEC258\x0E\0\0\x02\x01\0"),
        ("GO TO 1", b"\xEC1\x0E\0\0\x01\0\0"),
        ("LET total2=INT a", b"\xF1total2=\xBAa"),
        ("IF a<>b THEN PRINT VAL$ a$", b"\xFAa\xC9b\xCB\xF5\xAEa$"),
        ("PRINT .5", b"\xF5.5\x0E\x80\0\0\0\0"),
        ("PRINT 1e5", b"\xF51e5\x0E\x91\x43\x50\0\0"),
        ("PRINT BIN 101", b"\xF5\xC4101\x0E\0\0\x05\0\0"),
        ("DEF FN f(x)=x", b"\xCEf(x\x0E\0\0\0\0\0)=x"),
        ("PRINT \"\\a\\U\\*\\:.\\ '\\{0x10}\\\\\"", b"\xF5\"\x90\xA4\x7F\x8E\x81\x10\\\""),
        ("CLS:\\ \r\n  randomise", b"\xFB:\xF9"),
        ("LET a12=CHR$b", b"\xF1a12=\xC2b"),
        ("REM print \"1", b"\xEAprint \"1 "),
    ];
    for &(text, body) in cases {
        let expected = [&[1, 44, body.len() as u8 + 1, 0], body, b"\r"].concat();
        assert_eq!(
            tokenize(&format!("\u{FEFF}# note\r\n\r\n 300 {text} \r\n")),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn errors_name_the_line() {
    let cases = [
        ("STOP", "start with a number"),
        ("10000 STOP", "up to 9999"),
        ("10 STOP", "comes after 10"),
        ("20 PRINT \"a", "no closing quote"),
        ("20 PRINT \"é\"", "lacks"),
        ("20 PRINT 1e99", "1e99"),
        ("20 PRINT BIN 2", "no number"),
        ("20 PRNT 1", "PRNT, which is no keyword"),
        ("20 IF a THEN b=1", "LET missing"),
        ("20 IF a THEN 10", "GO TO missing"),
        ("20 GO TO @a", "has line numbers"),
        ("20 PRINT \"\\{256}\"", "up to 255"),
        ("20 PRINT \"\\:x\"", "half a block"),
        (&format!("20 REM {}", "x".repeat(41_400)), "41400 bytes"),
    ];
    for (text, expected) in cases {
        let error = tokenize(&format!("10 CLS\n{text}")).unwrap_err();
        assert!(error.line == 2 && error.fault.contains(expected), "{text}: {error}");
    }
}

#[test]
fn labels_stand_for_lines_numbered_in_twos() {
    let listing = "goto @new\r  # note\r \r@a: @b:\rrem @a\r@new: print @b+1;\"x@y @a \"";
    let expected = "10 GO TO 14\n12 REM @a\n14 PRINT 12+1;\"x@y 12 \"\n";
    assert_eq!(list(&tokenize(listing).unwrap()), expected);
    for (text, fault) in
        [("goto @A", "names @A"), ("@a: cls", "second time"), ("20 cls", "all or none")]
    {
        let error = tokenize(&format!("@a: cls\n\n{text}")).unwrap_err();
        assert!(error.line == 3 && error.fault.contains(fault), "{text}: {error}");
    }
}

/// Keywords, names, numbers and strings in any order: zmakebas checks no syntax.
fn random_listing(seed: u64, has_labels: bool) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut listing = String::from("# comment\n\n");
    for line in 0..60 {
        listing += &if has_labels { format!("@l{line}: ") } else { format!("{} ", 7 + 3 * line) };
        listing += "print ";
        for _ in 0..random.u8(..12) {
            let keyword = KEYWORDS[random.usize(..KEYWORDS.len())];
            let odd =
                ["play", "randomise", "goto", "deffn f(x,a$)=", "bin 0x1F", ":\\\n cls", "-", "("];
            listing += &match random.u8(..12) {
                _ if keyword == "REM" => continue,
                _ if keyword == "BIN" => format!("bin {:b}", random.u32(..200_000)),
                _ if keyword == "THEN" => "THEN stop".into(),
                _ if keyword == "DEF FN" => "DEF FN g()=".into(),
                0..=2 => keyword.into(),
                3 => keyword.to_lowercase(),
                4 => random.u32(..100_000).to_string(),
                5 => format!("{:e}", random.f64() * 10f64.powi(random.i32(-30..30))),
                6 => format!("0.{}", "9".repeat(random.usize(1..14))),
                7 => format!(
                    "\"to \\{} \\{{{}}}\\'.\\ :\\*`\\@\\\\\"\"\"",
                    random.char('a'..='u'),
                    random.u8(..)
                ),
                8 => ["a$", "total", "x1", "y23", "b2c345"][random.usize(..5)].into(),
                9 if has_labels => format!("@l{}", random.u8(..60)),
                _ => odd[random.usize(..odd.len())].into(),
            };
            listing += " ";
        }
        listing += if random.u8(..8) == 0 { ": rem  go to \\a 12 \n" } else { "\n" };
    }
    listing
}

#[test]
fn tapes_equal_those_of_zmakebas() {
    if !pawprint_corpus::has_tool("zmakebas") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("in.bas");
    for seed in 0..40 {
        let has_labels = seed % 2 == 0;
        let listing = random_listing(seed, has_labels);
        std::fs::write(&file, &listing).unwrap();
        let start = if has_labels { &["-l", "-a", "10"][..] } else { &["-a", "7"] };
        let mut zmakebas = std::process::Command::new("zmakebas");
        let theirs =
            zmakebas.args(start).args(["-n", "a long name", "-o", "-"]).arg(&file).output();
        let theirs = theirs.unwrap();
        assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
        let ours = Program::parse(&listing).unwrap().as_zmakebas().to_tape("a long name").to_tap();
        let [ours, theirs] = [ours, theirs.stdout].map(|tape| tape.escape_ascii().to_string());
        for (ours, theirs) in ours.split("\\r").zip(theirs.split("\\r")).skip(1) {
            assert_eq!(ours, theirs, "seed {seed}");
        }
        assert_eq!(ours, theirs, "seed {seed}");
    }
}

#[test]
fn a_listed_program_reads_back_the_same() {
    let listing = r#"1 REM  \a\{17}\{2} to 1
20 DEF FN f(x,a$)=INT (x/2.5e-3)+LEN a$: DATA BIN 101,PI,"\:.\*`\\""\{200}"
9999 IF a<>b AND INKEY$="" THEN GO TO 20: OPEN #4,"s": PLAY a$(2 TO): LOAD "" CODE
"#;
    assert_eq!(list(&tokenize(listing).unwrap()), listing);
}

#[test]
fn any_bytes_list_as_plain_text() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let bytes: Vec<u8> =
            (0..random.usize(..300)).map(|_| random.u8(..) >> random.u8(..8)).collect();
        assert!(list(&bytes).chars().all(|it| matches!(it, '\n' | ' '..='~')));
    }
}

#[test]
fn only_what_would_not_run_is_a_fault_of_zmakebas() {
    let cases =
        [("a12", false), ("a1b2", false), ("a12b", true), ("VAL$ a$", true), ("FN f(1)", false)];
    for (text, is_fault) in cases {
        let program = Program::parse(&format!("PRINT {text}")).unwrap();
        assert_eq!(program.zmakebas_fault().is_some(), is_fault, "{text}");
    }
}
