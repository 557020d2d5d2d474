//! Control codes, plain text, typed letters and the syntax of a map.

use pawprint_database::{Charmap, CharmapError, Database, Piece, Word, WordKind, pieces};

#[test]
fn a_parameter_is_never_a_piece_of_its_own() {
    use Piece::*;
    let cases: &[(&str, &[u8], &[Piece])] = &[
        ("ink 7 is no new line", &[16, 7, 7], &[Ink(7), NewLine]),
        ("paper 1 is no font", &[17, 1, 1], &[Paper(1), Font(1)]),
        ("switches", &[18, 1, 19, 0, 20, 1, 21, 0], &[Flash(1), Bright(0), Inverse(1), Over(0)]),
        ("row 16 is no ink", &[22, 16, 13, b'a'], &[At(16, 13), Char(b'a')]),
        ("TAB takes a word", &[23, b'A', 1, b'_'], &[Tab(321), ObjectName]),
        ("the cursor", &[6, 8, 9, 13], &[Comma, Left, Right, NewLine]),
        ("cut short", &[b'a', 22, b'b'], &[Char(b'a'), Unknown(22)]),
        ("meaningless", &[10, 30], &[Unknown(10), Unknown(30)]),
    ];
    for &(why, bytes, expected) in cases {
        assert_eq!(pieces(bytes).collect::<Vec<_>>(), expected, "{why}");
    }
}

#[test]
fn plain_text_has_only_words() {
    let map: Charmap = "%=ó, 2:@=á, 144=ñ".parse().unwrap();
    let cases: &[(&str, &[u8], &str)] = &[
        ("INK and PAPER", b"a \x10\x07red\x11\x06 key\x17AB", "a red key"),
        ("breaks", b"a\x07b\x0dc\x06d", "a\nb\nc d"),
        ("the Spectrum's own", b"`5 \x7f _^", "£5 © _^"),
        ("blocks and UDGs", b"\x80\x8f[\x91\xa4]", "[]"),
        ("letters", b"cami%n ni\x90o", "camión niño"),
        ("each font has its own", b"@\x02@\x07@\x01@", "@á\ná@"),
        ("keywords", b"a\xc6b \xffc\xa5\xc7\xaa1", "a AND b COPY cRND<=SCREEN$ 1"),
    ];
    for &(why, bytes, expected) in cases {
        assert_eq!(map.plain(&bytes.into()), expected, "{why}");
    }
}

#[test]
fn a_map_is_written_as_it_can_be_read() {
    let cases = [
        ("@=á,#=é", "#=é,@=á"),
        ("\u{FEFF} @ = á ,\r\n 2 : # = é , ", "@=á,2:#=é"),
        ("64=á,0x90=ñ,44=ü", "44=ü,@=á,144=ñ"),
        ("==á,:=é,1::=í,4=ó,£=ú", "4=ó,61=á,£=ú,0:58=é,1:58=í,2:58=é,3:58=é,4:58=é,5:58=é"),
        ("@=á,@=á", "@=á"),
        ("NONE", "none"),
        ("|=ñ, none", "none,|=ñ"),
    ];
    for (given, written) in cases {
        let map: Charmap = given.parse().unwrap();
        assert_eq!(map.to_string(), written, "{given}");
        assert_eq!(written.parse(), Ok(map), "{given}");
    }
}

#[test]
fn a_bad_map_is_refused_by_its_entry() {
    use CharmapError::*;
    let cases = [
        (" , ", Empty),
        ("@=á,#", NotAnEntry("#".into())),
        (",=á", NotAnEntry("=á".into())),
        ("6:@=á", Font("6:@=á".into())),
        ("á=@", Code("á=@".into())),
        ("200=á", Code("200=á".into())),
        ("@=", Letter("@=".into())),
        ("@=á #=é", Letter("@=á #=é".into())),
        ("@=\u{1B}", Letter("@=\u{1B}".into())),
        ("@=á,64=é", Repeated("64=é".into())),
    ];
    for (given, error) in cases {
        assert_eq!(given.parse::<Charmap>(), Err(error), "{given}");
    }
}

#[test]
fn a_given_map_corrects_or_replaces_another() {
    for (given, expected) in [("@=à", "àé"), ("@=@", "@é"), ("none", "@#"), ("none,#=è", "@è")]
    {
        let mut map: Charmap = "@=á,#=é".parse().unwrap();
        map.overlay(&given.parse().unwrap());
        assert_eq!(map.plain(&b"@#"[..].into()), expected, "{given}");
    }
}

#[test]
fn typed_letters_keep_their_accents_only_where_the_vocabulary_has_them() {
    let word = |spelling: &[u8; 5]| Word { spelling: *spelling, number: 50, kind: WordKind::Noun };
    let vocabulary = [b"NI\\O ", b"CAMI%", b"CA\\ON", b"*    "].map(word).to_vec();
    let mut map = Charmap::detect(&Database { vocabulary, ..Database::default() });
    map.overlay(&"|=ñ,\\=Ñ,%=ó,@=á,*=é".parse().unwrap());

    assert_eq!(
        [b"NI\\O ", b"CAMI%", b"*    "].map(|it| map.word(&word(it))),
        ["NIÑO", "CAMIÓ", "*"]
    );
    for (typed, code) in "ñÑóÓáÉüçn£¿".chars().zip(*b"\\\\%%AEUCN` ") {
        assert_eq!(map.encode(typed), Some(code), "{typed}");
    }
    assert_eq!(
        map.encode_line("niño, camión balcón cañón").unwrap(),
        b"NI\\O, CAMI%N BALCON CA\\ON"
    );
    assert_eq!(map.encode_line("go 北"), Err('北'));
    assert_eq!(map.keys("ex niño\n北"), "ex NI\\O\n北");
    assert_eq!(Charmap::default().encode('ñ'), Some(b'N'));
}
