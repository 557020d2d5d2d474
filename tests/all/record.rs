//! `play --record`.

use std::fs::File;

use pawprint_testing::{RunOptions, Suite, TestFile};

use crate::sandbox::Sandbox;
use crate::text::dawn_patrol;

#[test]
fn a_recording_passes_whatever_the_player_took_back() {
    let Some(game) = dawn_patrol() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("game.z80", std::fs::read(game).unwrap());
    let commands = "u\nd\n/undo\nget torch\n/undo\n/redo\n/save a\n{odd}\n/restart\nquit\nn\n\
                    /restore a\ni\n";
    let commands = File::open(sandbox.write("commands", commands)).unwrap();
    let arguments = ["play", "game.z80", "--seed", "3", "--record", "tests/a.test"];
    let output = sandbox.command().args(arguments).stdin(commands).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let text = String::from_utf8(sandbox.read("tests/a.test")).unwrap();
    let outline: Vec<_> = text.lines().filter(|line| line.starts_with(['*', '>'])).collect();
    assert_eq!(
        outline.join("|"),
        "** game: ../game.z80|** seed: 3|* playthrough|> u|> get torch|>{line} {odd}|\
         * playthrough 2|> quit|> n|* playthrough 3|** game: a-1.szx|> i"
    );
    let file = TestFile::parse(sandbox.path("tests/a.test"), &text).unwrap();
    let report = Suite::new(vec![file], &RunOptions::default()).run(|_| {});
    assert!(report.passed() && report.results.len() == 3, "{:?}", report.results);

    assert_eq!(sandbox.pawprint(&arguments).status, Some(2), "a test is never overwritten");
    assert_eq!(sandbox.read("tests/a.test"), text.as_bytes());
}

#[test]
fn a_recording_passes_whatever_the_games_load_found() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let cases = [
        ("no save", "hibernated1", "", "load\npos\nlook\ni\n"),
        ("no save, and asked again", "castle-coris-2", "", "pos\nlook\npos\n"),
        ("a save of its own", "pawguide", "", "u\nsave\npos\nd\nload\npos\ni\n"),
        ("another day's save", "pawguide", "u\nsave\npos\n", "load\npos\nlook\ni\n"),
    ];
    for (why, name, earlier, recorded) in cases {
        let (sandbox, game) = (Sandbox::new(), corpus.game(name).prompt);
        for (commands, option) in [(earlier, "--text"), (recorded, "--record=a.test")] {
            let commands = File::open(sandbox.write("commands", commands)).unwrap();
            let output = sandbox.command().arg(&game).arg(option).stdin(commands).output().unwrap();
            assert!(output.status.success(), "{why}: {output:?}");
        }
        let output = sandbox.pawprint(&["test"]);
        assert_eq!(output.status, Some(0), "{why}: {}", output.stdout);
    }
}
