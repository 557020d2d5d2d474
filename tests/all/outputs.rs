//! No command spoils a file that it reads, or a game, and a closed pipe changes no status.

use std::fs;

use crate::fixtures::castle;
use crate::sandbox::Sandbox;

const SOURCE: &str = "#include <english>\n#include \"rooms.inc\"\nOBJECT lamp { \"a lamp\"; }\n";
const ROOMS: &str = "LOCATION gate { \"A gate.\"; }\n";

/// A sandbox with `game.paw`, which includes `rooms.inc` and `notes.inc`, and `game.z80`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.paw", format!("{SOURCE}#include \"notes.inc\"\n"));
    sandbox.write("rooms.inc", ROOMS);
    // Only its being read tells that this is source.
    sandbox.write("notes.inc", "\n");
    fs::copy(castle(), sandbox.path("game.z80")).unwrap();
    sandbox
}

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[track_caller]
fn succeeds(sandbox: &Sandbox, command: &str) {
    let output = sandbox.pipe(&words(command), "");
    assert_eq!(output.status, Some(0), "{command}: {output:?}");
}

/// The command's last word is the file.
#[track_caller]
fn is_refused(sandbox: &Sandbox, command: &str, why: &str) {
    spares(sandbox, command, command.rsplit(' ').next().unwrap(), why);
}

#[track_caller]
fn spares(sandbox: &Sandbox, command: &str, file: &str, why: &str) {
    let before = sandbox.read(file);
    let output = sandbox.pipe(&words(command), "look\n");
    assert_eq!(output.status, Some(2), "{command}: {output:?}");
    let said = output.stdout + &output.stderr;
    assert!(said.contains(why) && said.contains(file), "{command}: {said}");
    assert!(sandbox.read(file) == before, "{command}");
}

#[test]
fn an_input_is_never_written() {
    let sandbox = project();
    fs::copy(castle(), sandbox.path("x.svg")).unwrap();
    fs::copy(castle(), sandbox.path("x.png")).unwrap();
    sandbox.write("x.tap", SOURCE);
    fs::hard_link(sandbox.path("notes.inc"), sandbox.path("hard.txt")).unwrap();
    for command in [
        "map x.svg -o x.svg",
        "run x.png --frames 4000000000 --screenshot x.png",
        "inspect game.paw --pictures drawn --html notes.inc",
        "play game.paw --text --transcript hard.txt",
        "build x.tap -o x.tap",
    ] {
        is_refused(&sandbox, command, "an input");
    }
    assert!(!sandbox.path("drawn").exists());
    is_refused(&sandbox, "play game.paw --text --transcript game.paw", "overwrite");
    is_refused(&sandbox, "play game.z80 --text --transcript rooms.inc", "source");
    sandbox.write("input", "look\n");
    is_refused(&sandbox, "play game.z80 --text --transcript input", "standard input");
    let output = sandbox.pipe(&words("play game.paw --text"), "/script notes.inc\n");
    assert!(output.stderr.contains("an input") && sandbox.read("notes.inc") == b"\n", "{output:?}");
}

#[test]
fn a_game_file_is_replaced_only_by_its_own_kind() {
    let sandbox = project();
    for _ in 0..2 {
        succeeds(&sandbox, "build game.paw -o part1.tap");
        succeeds(
            &sandbox,
            "run game.z80 --frames 1 --save game.z80 --save a.scr --screenshot a.png --wav a.wav",
        );
        succeeds(&sandbox, "inspect game.z80 --html a.html");
        succeeds(&sandbox, "map game.z80 -o a.dot");
    }
    assert!(sandbox.read("game.z80") != fs::read(castle()).unwrap());
    sandbox.write("tape.z80", sandbox.read("part1.tap"));
    sandbox.write("snapshot.tap", sandbox.read("game.z80"));
    is_refused(&sandbox, "inspect game.z80 --html part1.tap", "a tape");
    is_refused(&sandbox, "inspect game.z80 --html a.scr", "screen");
    is_refused(&sandbox, "inspect game.z80 --html game.paw", "source");
    is_refused(&sandbox, "build game.paw -o snapshot.tap", "a snapshot");
    is_refused(&sandbox, "run game.z80 --frames 1 --screenshot b.png --save tape.z80", "a tape");
    assert!(!sandbox.path("b.png").exists());
}

#[test]
fn tests_and_searches_spare_what_they_read() {
    let sandbox = project();
    sandbox.write("walkthrough.txt", "look\n");
    let test = |golden: &str| {
        let steps = format!(">{{commands walkthrough.txt}}\n{{transcript {golden}}}\n");
        sandbox.write("a.test", format!("** game: game.paw\n* walk\n{steps}"));
    };
    for input in ["walkthrough.txt", "notes.inc"] {
        test(input);
        spares(&sandbox, "test a.test --update", input, "an input");
    }
    test("golden.txt");
    sandbox.write("golden.txt", "stale\n");
    succeeds(&sandbox, "test a.test --update");
    assert!(sandbox.read("golden.txt") != b"stale\n");
    for file in ["a.test", "walkthrough.txt", "notes.inc", "game.z80", "golden.txt"] {
        fs::hard_link(sandbox.path(file), sandbox.path(&format!("{file}.xml"))).unwrap();
        is_refused(&sandbox, &format!("test a.test --junit {file}.xml"), "choose another name");
    }
    let search = "explore game.paw --seconds 100000 --from a.test --out .";
    spares(&sandbox, search, "walkthrough.txt", "an input");
    is_refused(&sandbox, "solve game.paw --seconds 100000 -o notes.inc", "an input");
}

#[test]
fn a_closed_pipe_keeps_the_status() {
    let sandbox = project();
    sandbox.write("bad.paw", format!("{SOURCE}PROCESS 1 {{ _ _: PROCESS !9; }}"));
    for (command, status) in [
        ("lint bad.paw", 1),
        ("diff game.paw game.z80", 1),
        ("explore game.paw --turns 1 --goal ended", 1),
        ("solve game.paw --turns 1", 1),
        ("inspect game.z80 all", 0),
        ("build game.paw", 0),
        ("man", 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = sandbox.command().args(words(command)).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{command}: {output:?}");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("pipe"), "{output:?}");
    }
}

#[test]
fn a_step_in_a_hung_game_runs_nothing() {
    let sandbox = project();
    sandbox.write("loop.bas", "100 GO TO 100\n");
    let rules =
        r#"BASIC "loop.bas"; VOCABULARY { Verb 100: "SPIN"; } RESPONSE { SPIN _: EXTERN 0; }"#;
    sandbox.write("hangs.paw", format!("{SOURCE}{rules}"));
    let script = "> spin\nregisters\nstep\nnext\nfinish\nregisters\nstepi\nstep\n";
    let output = sandbox.pipe(&["debug", "hangs.paw"], script);
    assert_eq!(output.stdout.matches("No condact runs").count(), 4, "{output:?}");
    let clocks: Vec<_> = output.stdout.lines().filter(|it| it.contains("T-state")).collect();
    assert_eq!(clocks[0], clocks[1]);
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_mode_is_kept_and_read_only_is_refused() {
        let sandbox = project();
        let page = sandbox.write("page.html", "old");
        fs::set_permissions(&page, Permissions::from_mode(0o640)).unwrap();
        succeeds(&sandbox, "inspect game.z80 --html page.html");
        assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(sandbox.read("page.html") != b"old");
        fs::set_permissions(&page, Permissions::from_mode(0o444)).unwrap();
        is_refused(&sandbox, "inspect game.paw --html page.html", "read-only");
        is_refused(&sandbox, "play game.z80 --text --transcript page.html", "read-only");
    }

    #[test]
    fn links_and_fifos_are_written_through() {
        let sandbox = project();
        let fifo = sandbox.path("fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        for (link, target) in [("a.dot", "new.dot"), ("b.dot", "fifo"), ("c.dot", "notes.inc")] {
            symlink(target, sandbox.path(link)).unwrap();
        }
        let reader = std::thread::spawn(move || fs::read(fifo).unwrap());
        for link in ["a.dot", "b.dot"] {
            succeeds(&sandbox, &format!("map game.z80 -o {link}"));
            assert!(sandbox.path(link).is_symlink());
        }
        assert!(sandbox.path("fifo").metadata().unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap() == sandbox.read("new.dot"));
        is_refused(&sandbox, "map game.paw -o c.dot", "an input");
    }

    #[test]
    fn only_abandoned_drafts_are_cleared() {
        let sandbox = project();
        let live = pawprint_files::draft(&sandbox.path(""), b"being written").unwrap();
        let abandoned = sandbox.write(".pawprint-a1B2c3D4.tmp", "half");
        let other = sandbox.write(".pawprint-notes.tmp", "the user's");
        succeeds(&sandbox, "map game.z80 -o a.svg");
        assert_eq!([live.path(), &abandoned, &other].map(|it| it.exists()), [true, false, true]);
    }
}
