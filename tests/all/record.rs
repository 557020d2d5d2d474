//! `play --record`.

use std::path::Path;

use pawprint_testing::{RunOptions, Suite, TestFile};

use crate::fixtures::{PART_TWO, castle};
use crate::sandbox::Sandbox;

#[test]
fn a_recording_passes_whatever_the_player_took_back() {
    let sandbox = Sandbox::new();
    sandbox.write("game.z80", std::fs::read(castle()).unwrap());
    let commands = "u\nd\n/undo\nget torch\n/undo\n/redo\n/save a\n{odd}\n/restart\nquit\nn\n\
                    /restore a\ni\n";
    let arguments = ["play", "game.z80", "--seed", "3", "--record", "tests/a.test"];
    let output = sandbox.pipe(&arguments, commands);
    assert_eq!(output.status, Some(0), "{output:?}");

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
    let sandbox = Sandbox::new();
    check_recorded_loads(castle(), &sandbox.build("two.tap", PART_TWO, &[]));
}

#[test]
fn a_recording_passes_whatever_load_found_on_gilsofts_interpreter() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    check_recorded_loads(&corpus.game("pawguide").prompt, &corpus.game("castle-coris-2").prompt);
}

fn check_recorded_loads(game: &Path, part_two: &Path) {
    let cases = [
        ("no save", game, "", "load\npos\nlook\ni\n"),
        ("no save, and asked again", part_two, "", "pos\nlook\npos\n"),
        ("a save of its own", game, "", "u\nsave\npos\nd\nload\npos\ni\n"),
        ("another day's save", game, "u\nsave\npos\n", "load\npos\nlook\ni\n"),
    ];
    for (why, game, earlier, recorded) in cases {
        let sandbox = Sandbox::new();
        for (commands, option) in [(earlier, "--text"), (recorded, "--record=a.test")] {
            let output = sandbox.pipe(&[game.to_str().unwrap(), option], commands);
            assert_eq!(output.status, Some(0), "{why}: {output:?}");
        }
        let output = sandbox.pawprint(&["test"]);
        assert_eq!(output.status, Some(0), "{why}: {}", output.stdout);
    }
}
