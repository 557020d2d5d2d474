use pawprint_media::basic::tokenize;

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
        ("REM print \"1", b"\xEAprint \"1"),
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
    ];
    for (text, expected) in cases {
        let error = tokenize(&format!("10 CLS\n{text}")).unwrap_err();
        assert!(error.line == 2 && error.fault.contains(expected), "{text}: {error}");
    }
}
