//! Knowing a file by its content, and finding the game in a zip.

use std::io::{Cursor, Write};

use pawprint_media::{MAX_FILE_SIZE, Media, Model, Snapshot, SnapshotFormat, open};

use crate::tapes::program_tap;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::CompressionMethod::Stored;
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default().compression_method(stored);
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip whose files hold what their extensions promise.
fn zip_of(names: &[&str]) -> Vec<u8> {
    let tape = program_tap("game");
    let snapshot = Snapshot::new(Model::Spectrum48).write(SnapshotFormat::Szx).unwrap();
    let content = |name: &str| match &name.to_lowercase()[name.len() - 3..] {
        "tap" => &tape[..],
        "szx" => &snapshot,
        "scr" => &[0; 6912],
        _ => b"Read me.\r\n",
    };
    zip(&names.iter().map(|name| (*name, content(name))).collect::<Vec<_>>())
}

#[test]
fn a_zip_gives_its_evident_first_part_and_lists_the_others() {
    let cases: &[(&[&str], &str, &[&str])] = &[
        (&["__MACOSX/g/._a.tap", "g/readme.txt", "g/a.scr", "g/a.tap"], "g/a.tap", &[]),
        (&["a.txt", "a.scr"], "a.scr", &[]),
        (&["a.txt", "a.scr", "b.BAS"], "b.BAS", &[]),
        (&["game.szx", "GAME.TAP"], "GAME.TAP", &["game.szx"]),
        (&["g10.tap", "g2.tap", "g1.tap"], "g1.tap", &["g2.tap", "g10.tap"]),
        (&["G (Side B).tap", "G (Side A).tap"], "G (Side A).tap", &["G (Side B).tap"]),
        (&["G part two.tap", "G part one.szx"], "G part one.szx", &["G part two.tap"]),
        (&["gameb.tap", "gamea.tap"], "gamea.tap", &["gameb.tap"]),
        (&["Game 2.tap", "Game.tap"], "Game.tap", &["Game 2.tap"]),
        (&["g48.tap", "g128.tap"], "g128.tap", &["g48.tap"]),
        (&["2/g.tap", "1/g.tap"], "1/g.tap", &["2/g.tap"]),
    ];
    for &(names, first, others) in cases {
        let opened = open(&zip_of(names), None).unwrap();
        assert_eq!(opened.entry.unwrap(), first);
        assert_eq!(opened.other_entries, others);
    }
}

#[test]
fn an_entry_is_found_whatever_its_case_or_folder() {
    let file = zip_of(&["Games/Castle.tap", "Games/Moon.tap"]);
    for wanted in ["Games/Moon.tap", "games\\moon.TAP", "MOON.TAP", " moon ", "other/moon.tap"] {
        assert_eq!(open(&file, Some(wanted)).unwrap().entry.unwrap(), "Games/Moon.tap");
    }
    let message = open(&file, Some("sun")).unwrap_err().to_string();
    assert!(message.contains("no entry \"sun\"; it holds \"Games/Castle.tap\""), "{message}");
}

#[test]
fn what_cannot_be_opened_is_named() {
    let mut tr_dos = vec![0; 655_360];
    (tr_dos[0x8E3], tr_dos[0x8E7]) = (0x16, 0x10);
    let tape = program_tap("game");
    let names: Vec<String> = (0..10_001).map(|number| number.to_string()).collect();
    let crowd: Vec<(&str, &[u8])> = names.iter().map(|name| (&name[..], &[][..])).collect();
    let cases = [
        (Vec::new(), "empty"),
        ("\u{FEFF}camión\r\n".into(), "text file"),
        (b"ten bytes\n".repeat(700)[..6912].to_vec(), "text file"),
        (b"EXTENDED CPC DSK File\r\n\0".to_vec(), "the disk is damaged"),
        (b"SINCLAIR\x01".to_vec(), ".scl"),
        (tr_dos, ".trd"),
        (b"Rar!\x1A\x07\0".to_vec(), "RAR"),
        (vec![0; MAX_FILE_SIZE as usize + 1], "limit of 64 MiB"),
        (zip(&crowd), "10001 entries"),
        (zip(&[("g.dsk", b"MV - CPC\0")]), "\"g.dsk\" in the zip: the disk is damaged"),
        (zip(&[("g1.tap", &tape[..25]), ("g2.tap", &tape)]), "\"g1.tap\" in the zip: the tape is"),
        (zip_of(&["a.txt"]), "it holds \"a.txt\""),
        (zip_of(&["moon.tap", "castle.tap"]), "--entry: \"castle.tap\", \"moon.tap\""),
        (zip_of(&["a.tap"])[..60].to_vec(), "cannot be unpacked"),
    ];
    for (file, cause) in cases {
        let message = open(&file, None).err().map(|error| error.to_string());
        assert!(message.as_ref().is_some_and(|it| it.contains(cause)), "{cause}: {message:?}");
    }
}

#[test]
fn every_real_file_is_known_for_what_it_is() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for folder in ["games/original", "games/not-paw", "games/prompt", "conformance/formats"] {
        for entry in std::fs::read_dir(corpus.path(folder)).unwrap() {
            let path = entry.unwrap().path();
            let opened = open(&std::fs::read(&path).unwrap(), None).ok();
            let name = opened.as_ref().and_then(|opened| opened.entry.clone());
            let name = name.unwrap_or(path.display().to_string());
            let extensions = match opened.map(|opened| opened.media) {
                Some(Media::Tape(_)) => "tap tzx",
                Some(Media::Snapshot(_)) => "z80 sna szx",
                Some(Media::Screen(_)) => "scr",
                _ => "png json",
            };
            assert!(extensions.contains(name.rsplit('.').next().unwrap()), "{name}");
        }
    }
}
