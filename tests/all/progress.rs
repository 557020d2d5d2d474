//! A player's progress is never lost, nor swapped for another's, in silence.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use pawprint_corpus::CASTLE;

use crate::fixtures::{HAS_TORCH, PART_TWO, castle};
use crate::sandbox::{Output, Sandbox};

fn play(sandbox: &Sandbox, game: &str, commands: &str, more: &[&str]) -> Output {
    sandbox.pipe(&[&["play", game, "--text"], more].concat(), commands)
}

fn game() -> &'static str {
    castle().to_str().unwrap()
}

fn save_file(sandbox: &Sandbox, name: &str) -> PathBuf {
    let folder = fs::read_dir(sandbox.path("data/games")).unwrap().next().unwrap().unwrap();
    folder.path().join(format!("save-{name}.szx"))
}

#[test]
fn load_takes_another_games_position_only_if_it_is_evidently_a_part_of_this_one() {
    let cases = [
        ("", true),
        ("LOCATION moor { \"A moor.\"; }", false),
        ("OBJECT cup { \"a cup\"; }", false),
    ];
    for (addition, is_taken) in cases {
        let sandbox = Sandbox::new();
        play(&sandbox, game(), "u\nsave\npos\n", &[]);
        sandbox.write("two.paw", format!("{PART_TWO}{addition}"));
        let said = play(&sandbox, "two.paw", "pos\n", &[]).stdout;
        assert!(said.contains("saved by castle"), "{said}");
        assert_eq!(said.contains("The story goes on."), is_taken, "{said}");
        if let Some((_, advice)) = said.split_once("/tape ") {
            let file = advice.split_once(" loads it").unwrap().0;
            let said = play(&sandbox, "two.paw", &format!("pos\n/tape {file}\n"), &[]).stdout;
            assert!(said.contains("The story goes on."), "{said}");
        }
    }
}

#[test]
fn parts_of_one_tape_share_positions_whatever_their_tables() {
    let sandbox = Sandbox::new();
    let second = format!("{PART_TWO} LOCATION moor {{ \"A moor.\"; }}");
    let parts =
        [CASTLE, &second].map(|source| fs::read(sandbox.build("a.tap", source, &[])).unwrap());
    sandbox.write("both.tap", parts.concat());
    play(&sandbox, "both.tap", "u\nsave\npos\n", &[]);
    let said = play(&sandbox, "both.tap", "pos\n", &["--part", "2"]).stdout;
    assert!(said.contains("The story goes on.") && said.contains("another part"), "{said}");
}

#[test]
fn real_games_do_not_take_each_others_positions() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let sandbox = Sandbox::new();
    let [one, other] = ["hibernated1", "bardic-rite"].map(|name| corpus.game(name).prompt);
    play(&sandbox, one.to_str().unwrap(), "save\ngame\n", &[]);
    let said = play(&sandbox, other.to_str().unwrap(), "load\ngame\n", &[]).stdout;
    assert!(said.contains("finds only a position saved by hibernated1"), "{said}");
}

#[test]
fn short_visits_do_not_push_out_the_furthest_autosave() {
    let sandbox = Sandbox::new();
    play(&sandbox, game(), "u\nget torch\nlook\nlook\nlook\n", &["--autosave"]);
    for _ in 0..8 {
        play(&sandbox, game(), "look\n", &["--autosave"]);
    }
    let list = play(&sandbox, game(), "/saves\n", &[]).stdout;
    let rows: Vec<_> = list.lines().filter(|row| row.starts_with("autosave")).collect();
    let [recent @ .., furthest] = &rows[..] else { panic!("{list}") };
    assert!(
        recent.len() <= 4 && recent.iter().all(|row| row.ends_with("Courtyard, turn 1")),
        "{list}"
    );
    assert!(furthest.contains("  20") && furthest.ends_with("battlements, turn 5"), "{list}");
    let name = furthest.split(' ').next().unwrap();
    assert!(play(&sandbox, game(), "i\n", &["--restore", name]).stdout.contains(HAS_TORCH));
}

#[test]
fn a_saves_file_is_restored_by_a_friend_with_its_map_but_not_into_another_game() {
    let (sandbox, friend) = (Sandbox::new(), Sandbox::new());
    play(&sandbox, game(), "u\n/save top\n", &[]);
    fs::copy(save_file(&sandbox, "top"), friend.path("Sent.SZX")).unwrap();
    for (commands, more) in
        [("/map\n", &["--restore", "Sent.SZX"][..]), ("/restore Sent.SZX\n/map\n", &[])]
    {
        let said = play(&friend, game(), commands, more).stdout;
        assert!(said.contains("╔2"), "{said}");
    }
    let refused = play(&friend, "demo", "", &["--restore", "Sent.SZX"]);
    assert!(refused.status == Some(2) && refused.stderr.contains("another game"), "{refused:?}");
}

#[test]
fn a_damaged_autosave_names_the_good_one_before_it() {
    let sandbox = Sandbox::new();
    for commands in ["u\n", "look\n", "look\n"] {
        play(&sandbox, game(), commands, &["--autosave"]);
    }
    for name in ["autosave", "autosave-1"] {
        fs::write(save_file(&sandbox, name), "ZXST").unwrap();
    }
    let output = play(&sandbox, game(), "", &["--resume"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("the good one before it is autosave-2"), "{output:?}");
}

#[test]
fn a_position_follows_its_source_through_edits_while_it_fits() {
    let main = "#include \"castle.paw\"\n";
    let source = format!(
        "FLAG rung;\n{CASTLE}\nRESPONSE {{ FAST DOOR: SET rung DONE; FAST TORCH: NOTZERO rung MESSAGE \"Rung.\" DONE; }}"
    );
    let source = source.replace("FAST _: TIME 1 0 DONE;", "");
    let wall = source.replace("old stone wall", "new brick wall");
    let cases = [
        ("a comment", format!("// Mine.\n{main}"), source.clone(), "old stone", None),
        ("a text", main.to_owned(), wall.clone(), "new brick", Some("carried into the new build")),
        ("a flag", format!("FLAG first;\n{main}"), wall.clone(), "new brick", Some("carried")),
        (
            "a room",
            format!("{main}LOCATION moor {{ \"A moor.\"; }}"),
            wall.clone(),
            "new brick",
            Some("carried"),
        ),
        (
            "new numbers",
            main.to_owned(),
            wall.replace("torch 1", "torch 2").replace("helmet 2", "helmet 1"),
            "old stone",
            Some("this is the old build"),
        ),
    ];
    for (why, new_main, new_source, wall, note) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("main.paw", main);
        sandbox.write("castle.paw", &source);
        play(&sandbox, "main.paw", "u\nget torch\nfast door\n", &["--autosave"]);
        sandbox.write("main.paw", new_main);
        sandbox.write("castle.paw", new_source);
        let said = play(&sandbox, "main.paw", "look\ni\nfast torch\n/map\n", &["--resume"]).stdout;
        for expected in [wall, HAS_TORCH, "Rung.", "╔2", note.unwrap_or("Restored")] {
            assert!(said.contains(expected), "{why}: {expected}: {said}");
        }
        assert_eq!(said.contains("has changed"), note.is_some(), "{why}: {said}");
    }
}

#[test]
fn what_could_not_be_written_makes_the_status_2() {
    let sandbox = Sandbox::new();
    sandbox.write("data", "a file where the folder should be");
    for (commands, more) in [("save\npos\n", &[][..]), ("u\n", &["--autosave"])] {
        assert_eq!(play(&sandbox, game(), commands, more).status, Some(2), "{commands}");
    }
}

#[test]
fn a_recording_or_transcript_that_fails_in_play_makes_the_status_2() {
    if !cfg!(unix) {
        return;
    }
    for option in ["--record", "--transcript"] {
        let sandbox = Sandbox::new();
        sandbox.write("input", "look\n".repeat(200));
        // The limit on a file's size, in blocks of 512 bytes, stands in for a full disk.
        let script = format!(
            "trap '' XFSZ; ulimit -f 4; \"$0\" play \"$1\" --text {option} out.test <input"
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pawprint"), game()]);
        let output =
            shell.current_dir(sandbox.path("")).env("PAWPRINT_DATA", "data").output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{option}");
        assert!(String::from_utf8_lossy(&output.stdout).contains("[cannot write"), "{option}");
    }
}

#[test]
fn a_recording_written_turn_by_turn_is_that_of_the_turns_that_stand() {
    let recorded = |commands: &str| {
        let sandbox = Sandbox::new();
        play(&sandbox, game(), commands, &["--record", "a.test"]);
        String::from_utf8(sandbox.read("a.test")).unwrap()
    };
    let wandering = "u\nlook\nlook\n/undo 3\n/redo\nd\ni\n/undo 2\nget torch\nlook\n/undo\n";
    assert_eq!(recorded(wandering), recorded("u\nget torch\n"));
}

#[test]
fn a_kill_at_any_moment_leaves_every_save_whole() {
    let sandbox = Sandbox::new();
    let first = "u\nget torch\n/save top\nsave\npos\n";
    play(&sandbox, game(), first, &["--autosave"]);
    // Each start sets an autosave aside, and each turn writes one of three kinds of save.
    let input = sandbox.write("endless", "look\n/save top\nsave\npos\n".repeat(10_000));
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..25 {
        let mut command = sandbox.command();
        command.args(["play", game(), "--text", "--autosave", "--restore", "top"]);
        let mut child =
            command.stdin(File::open(&input).unwrap()).stdout(Stdio::piped()).spawn().unwrap();
        // The opening is printed just before the first save.
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        std::thread::sleep(Duration::from_micros(random.u64(..60_000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let after = play(&sandbox, game(), "/saves\ni\n/restart\nload\npos\ni\n", &["--resume"]);
        assert_eq!(after.status, Some(0), "{after:?}");
        assert_eq!(after.stdout.matches(HAS_TORCH).count(), 2, "{after:?}");
        assert!(!after.stdout.contains("damaged"), "{after:?}");
    }
}

#[test]
fn a_closed_pipe_ends_play_quietly_with_the_status_so_far() {
    let sandbox = Sandbox::new();
    let input = sandbox.write("input", format!("/nonsense\n{}", "look\n".repeat(100_000)));
    let mut command = sandbox.command();
    command.args(["play", game(), "--text"]).stdin(File::open(input).unwrap());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(&mut child.stdout.take().unwrap(), &mut [0; 500]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1);
}
