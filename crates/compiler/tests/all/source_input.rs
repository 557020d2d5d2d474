//! Encodings, includes, conditional text and the files that source names.

use pawprint_compiler::{CompileOptions, looks_like_source};

use crate::language::{WORLD, compile_files, compile_text, manual_example};

#[test]
fn source_means_the_same_however_it_was_saved() {
    let text = manual_example() + "SUBCHAR \"é\" \"{148}\"; MESSAGES { m: \"café\nnoir\"; }\n";
    let clean = compile_text(&text).unwrap();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let marked = format!("\u{FEFF}{text}");
    let cases = [
        ("a byte order mark", marked.clone().into_bytes(), None),
        ("CRLF", text.replace('\n', "\r\n").into_bytes(), None),
        ("CR", text.replace('\n', "\r").into_bytes(), None),
        ("DOS's end of file", format!("{text}\x1A").into_bytes(), None),
        ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), None),
        ("Latin-1", latin.clone(), Some("Latin1")),
    ];
    for (why, bytes, encoding) in cases {
        let mut options = CompileOptions::default();
        options.encoding = encoding.map(String::from);
        let program = compile_files(&[("game.paw", &bytes)], &options).expect(why);
        assert_eq!((&program.database, &program.lines), (&clean.database, &clean.lines), "{why}");
        assert!(looks_like_source(&bytes), "{why}");
    }
    let mut options = CompileOptions::default();
    let errors = compile_files(&[("game.paw", &latin)], &options).unwrap_err();
    assert!(errors.to_string().contains("not UTF-8; name its encoding, as in `--encoding"));
    assert_eq!(
        (errors.list[0].line as usize, errors.list[0].column),
        (text.lines().count() - 1, 10)
    );
    options.encoding = Some("elvish".into());
    let errors = compile_files(&[("game.paw", &latin)], &options).unwrap_err();
    assert!(errors.to_string().starts_with("game.paw: error: unknown encoding `elvish`"));
}

#[test]
fn conditional_text_follows_the_switches() {
    let cases = [
        ("#ifdef PAWSPECTRUM 1 #endif", 1),
        ("#ifdef PAWPC \"\\q #endif\" #include \"absent\" #else 2 #endif", 2),
        ("#define a #ifndef A 1 #endif #ifdef A 3 #endif", 3),
        ("#ifdef NO #ifdef NO 1 #else 2 #endif #define B #endif #ifndef B 4 #endif", 4),
        ("#ifdef GIVEN 5 #endif", 5),
    ];
    let mut options = CompileOptions::default();
    options.defines.push("given".into());
    for (number, expected) in cases {
        let text = format!("{WORLD}VERSION {number};");
        let program = compile_files(&[("game.paw", text.as_bytes())], &options).expect(number);
        assert_eq!(program.database.version, expected);
    }
}

#[test]
fn files_are_found_from_the_one_that_names_them() {
    let main = format!("{WORLD}#include \"parts/a.h\" SCREEN \"s.scr\";");
    let files: [(&str, &[u8]); 7] = [
        ("src/quest.paw", main.as_bytes()),
        ("src/s.scr", &[1; 6912]),
        ("src/parts/a.h", b"#include \"b.h\" FONT 1 \"f\"; BASIC \"x.bas\"; CODE \"c\" AT 30000;"),
        ("src/parts/b.h", b"\nRESPONSE { * *: OK; }"),
        ("src/parts/f", &[2; 768]),
        ("src/parts/x.bas", b"100 STOP\r\n"),
        ("src/parts/c", &[201]),
    ];
    let program = compile_files(&files, &CompileOptions::default()).unwrap();
    let entry = program.lines.entry(0, 0).unwrap();
    assert!(program.lines.path(entry).ends_with("parts/b.h") && entry.line == 2);
    assert_eq!(program.database.fonts, [[2; 768]]);
    let expected = pawprint_compiler::Extras {
        title: "quest".into(),
        screen: Some(Box::new([1; 6912])),
        basic: Some("100 STOP\n".into()),
        code: Some((Some(30000), vec![201])),
    };
    assert_eq!(program.extras, expected);
}

#[test]
fn includes_are_bounded_in_depth_and_number() {
    let cases = [(32, 1, None), (33, 1, Some("more than 32 deep")), (12, 9, Some("1000 files"))];
    for (depth, copies, expected) in cases {
        let link = |n: u32| (n.to_string(), format!("#include \"{}\" ", n + 1).repeat(copies));
        let mut files: Vec<_> = (0..depth).map(link).collect();
        files.push((depth.to_string(), WORLD.into()));
        let files: Vec<_> = files.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
        match (compile_files(&files, &CompileOptions::default()), expected) {
            (Ok(_), None) => {}
            (Err(errors), Some(expected)) if errors.to_string().contains(expected) => {}
            (result, _) => panic!("depth {depth}: {:?}", result.err()),
        }
    }
}

#[test]
fn source_is_told_from_other_files() {
    let cases: [(&[u8], bool); 6] = [
        (b"// a game\n#include \"rooms.h\"", true),
        (b"FLAGG x; location hall 0 {", true),
        (b"", false),
        (b"Go to the location of the object, and type LOOK.", false),
        (b"{\"location\": {\"process\": 1}}", false),
        (b"\x13\0\0\0LOCATION 0 {", false),
    ];
    for (bytes, expected) in cases {
        assert_eq!(looks_like_source(bytes), expected, "{}", bytes.escape_ascii());
    }
}
