//! The databases on +3 disks, under each command.

use pawprint_corpus::{CASTLE, dsk};
use pawprint_database::Game;
use pawprint_media::{Header, Tape};

use crate::sandbox::Sandbox;

/// The files of the database that `source` builds.
fn database(sandbox: &Sandbox, name: &str, source: &str) -> Vec<(String, Vec<u8>)> {
    let tape = Tape::read(&std::fs::read(sandbox.build("a.tap", source, &[])).unwrap()).unwrap();
    assert_eq!(Game::all_on_tape(&tape).len(), 1);
    let blocks: Vec<_> = tape.data_blocks().collect();
    let file = |(letter, pair): (char, &[&[u8]])| {
        let address = Header::parse(pair[0]).unwrap().parameter1;
        (format!("{name}.{letter}"), dsk::code_file(address, &pair[1][1..pair[1].len() - 1]))
    };
    ('A'..).zip(blocks[blocks.len() - 4..].chunks(2)).map(file).collect()
}

fn two_parts(sandbox: &Sandbox) -> Vec<u8> {
    let with_extern = CASTLE.replace("PROCESS 2 { _ _:", "PROCESS 2 { _ _: EXTERN 1");
    let files = [database(sandbox, "ONE", CASTLE), database(sandbox, "TWO", &with_extern)];
    dsk::image(0xC1, &files.concat())
}

#[test]
fn each_database_on_a_disk_is_a_part_that_plays_on_the_free_runtime() {
    let sandbox = Sandbox::new();
    sandbox.write("a.dsk", two_parts(&sandbox));
    let play = |more: &[&str]| sandbox.pipe(&[&["play", "--text"], more].concat(), "i\nn\n");
    let (first, second) = (play(&["a.dsk"]), play(&["a.dsk", "--part", "2"]));
    assert_eq!(first.stdout, play(&["a.tap"]).stdout);
    assert!(first.stderr.contains("took 1 \"ONE\"; --part picks another: 2 \"TWO\""), "{first:?}");
    assert!(first.stderr.contains("free runtime") && !first.stderr.contains("EXTERN"), "{first:?}");
    assert!(second.stderr.contains("warning: the game uses EXTERN"), "{second:?}");
    assert!(play(&["a.dsk", "--part", "3"]).stderr.contains("no part 3 on this disk"));

    sandbox.write("a.test", "** game: a.dsk\n** part: 2\n* one\n> i\n* two\n> n\n");
    let tested = sandbox.pawprint(&["test", "a.test"]);
    assert_eq!(
        (tested.status, tested.stderr.matches("EXTERN").count()),
        (Some(0), 1),
        "{tested:?}"
    );

    let written = sandbox.pawprint(&["inspect", "a.tap", "--html", "a.dsk"]);
    assert!(written.stderr.contains("a disk image"), "{written:?}");
}

#[test]
fn a_disk_lends_no_interpreter() {
    let sandbox = Sandbox::new();
    sandbox.write("a.dsk", two_parts(&sandbox));
    sandbox.write("b.paw", CASTLE);
    let build = |lender| sandbox.pawprint(&["build", "b.paw", "--interpreter", lender]);
    let refused = build("a.dsk");
    assert_eq!(refused.status, Some(2), "{refused:?}");
    assert!(refused.stderr.contains("a.dsk: only a database can be read"), "{refused:?}");
    assert!(!sandbox.path("b.tap").exists());
    assert_eq!(build("a.tap").status, Some(0), "a game lends whichever it has");
}

#[test]
fn a_disk_with_no_readable_database_says_why() {
    let sandbox = Sandbox::new();
    let other = dsk::image(1, &[("NOTES.TXT".into(), vec![1; 9])]);
    let mut protected = other.clone();
    protected[256 + 9 * dsk::TRACK_SIZE + 27] = 6;
    let cases = [
        (other, "no PAW database was found on this disk, which holds NOTES.TXT"),
        (protected, "copy-protected: track 9"),
        (two_parts(&sandbox)[..dsk::TRACK_SIZE].to_vec(), "damaged: the file \"ONE."),
    ];
    for (image, cause) in cases {
        sandbox.write("a.dsk", image);
        let output = sandbox.pawprint(&["inspect", "a.dsk"]);
        assert!(output.status == Some(2) && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn the_editors_disk_gives_both_its_databases() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let disk = corpus.read("games/gilsoft/editor-b03.dsk");
    let found = pawprint_loader::decode(&disk, &Default::default()).unwrap();
    assert_eq!(found.notes, ["took 1 \"FIRFUR\"; --part picks another: 2 \"START\""]);
    let database = found.game.database;
    assert_eq!((database.locations.len(), database.messages.len()), (29, 136));
}
