//! SAVE and LOAD through the data folder.

use std::path::{Path, PathBuf};

use pawprint_media::{Media, Snapshot, Tape};

use crate::fixtures::{PART_TWO, castle};
use crate::sandbox::Sandbox;

fn saves(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(sandbox.path("data/saves")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Stores a number in a BASIC program and SAVEs that under a name.
fn save_number(sandbox: &Sandbox, game: &Path, name: &str, number: u32) {
    sandbox.run(game, 400, &format!(r#"10p{number}\ns"{name}"\ny"#), &[]);
}

fn load_number(sandbox: &Sandbox, game: &Path, name: &str) -> Option<u32> {
    let output = sandbox.run(game, 300, &format!(r#"j"{name}"\nr\n"#), &[]);
    output.stdout.lines().next()?.trim().parse().ok()
}

#[test]
fn a_load_takes_the_games_own_newest_save_and_then_another_games() {
    let sandbox = Sandbox::new();
    let [ours, theirs] = ["ours.tap", "theirs.tap"].map(|name| sandbox.basic(name));
    save_number(&sandbox, &ours, "a", 1);
    save_number(&sandbox, &ours, "a", 2);
    save_number(&sandbox, &theirs, "a", 3);
    save_number(&sandbox, &theirs, "b", 4);
    sandbox.write("data/saves/damaged.tap", [200, 0, 1]);
    assert_eq!(load_number(&sandbox, &ours, "a"), Some(2));
    assert_eq!(load_number(&sandbox, &ours, "b"), Some(4));
    assert_eq!(load_number(&sandbox, &theirs, "a"), Some(3));

    let said = sandbox.run(&ours, 200, r#"j"c"\n"#, &[]).stderr;
    assert!(said.contains(r#"no save called "c" (it has "a")"#), "{said}");
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
fn processes_that_save_at_once_lose_nothing() {
    let sandbox = &Sandbox::new();
    let game = &sandbox.basic("game.tap");
    std::thread::scope(|scope| {
        for number in 0..6 {
            scope.spawn(move || save_number(sandbox, game, &number.to_string(), number));
        }
    });
    assert_eq!(saves(sandbox).len(), 6);
    for number in 0..6 {
        assert_eq!(load_number(sandbox, game, &number.to_string()), Some(number));
    }
}

#[test]
fn a_save_that_cannot_be_kept_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.basic("game.tap");
    sandbox.write("data", "a file where the folder should be");
    let output = sandbox.pawprint(&["run", "game.tap", "--frames", "300", "--keys", r#"s"a"\ny"#]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("cannot keep the game's SAVE"), "{output:?}");
}

/// A real game, and how to work it.
struct Game {
    name: &'static str,
    /// Where its interpreter keeps the flags, which the objects follow.
    flags: usize,
    moves: &'static str,
    save: &'static str,
    load: &'static str,
}

const EARLY: Game = Game {
    name: "the-beast",
    flags: 0x8560,
    moves: r"get envelope\n",
    save: r"save\n\n",
    load: r"load\n",
};
const A17: Game = Game {
    name: "dark-tower",
    flags: 0x85B0,
    moves: r"n\n",
    save: r"save\npos\n\n",
    load: r"load\npos\n",
};

impl Game {
    /// Plays from the start of a tape, and gives the flags and objects at the end.
    fn play(&self, sandbox: &Sandbox, file: &Path, keys: &str, more: &[&str]) -> Vec<u8> {
        let keys = format!("{}{keys}", crate::games::TO_THE_PROMPT);
        let output = sandbox.run(file, 2500, &keys, &[more, &["--save", "end.szx"]].concat());
        assert!(!output.stderr.contains("--frames"), "{output:?}");
        let end = Snapshot::read(&sandbox.read("end.szx")).unwrap();
        end.banks[2][self.flags - 0x8000..][..512].to_vec()
    }
}

#[test]
fn save_quit_start_again_and_load_gives_the_same_flags_and_objects() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    for (game, blocks) in [(EARLY, 1), (A17, 2)] {
        let (sandbox, file) = (Sandbox::new(), corpus.game(game.name).original);
        let saved = game.play(&sandbox, &file, &[game.moves, game.save].concat(), &[]);
        let [save] = &saves(&sandbox)[..] else { panic!("{} made one save", game.name) };
        assert_eq!(
            Tape::read(&std::fs::read(save).unwrap()).unwrap().data_blocks().count(),
            blocks
        );

        assert_ne!(game.play(&sandbox, &file, "", &[]), saved, "{}", game.name);
        assert_eq!(game.play(&sandbox, &file, game.load, &[]), saved, "{}", game.name);

        // Under another name, and with another game next on its tape.
        let blocks = [game.name, "autobus"].map(|name| {
            let file = std::fs::read(corpus.game(name).original).unwrap();
            let Media::Tape(tape) = pawprint_media::open(&file, None).unwrap().media else {
                panic!("{name} is a tape")
            };
            tape.to_tap()
        });
        let renamed = sandbox.write("renamed", blocks.concat());
        assert_eq!(game.play(&sandbox, &renamed, game.load, &[]), saved, "{} renamed", game.name);

        let by_tape = ["--tape", save.to_str().unwrap()];
        assert_eq!(
            game.play(&Sandbox::new(), &file, game.load, &by_tape),
            saved,
            "{} by --tape",
            game.name
        );
    }
}

#[test]
fn a_headerless_save_from_another_file_loads_only_if_it_has_the_games_objects() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let (sandbox, file) = (Sandbox::new(), corpus.game(EARLY.name).original);
    let saved = EARLY.play(&sandbox, &file, &[EARLY.moves, EARLY.save].concat(), &[]);
    // As if an earlier part had written it.
    std::fs::rename(&saves(&sandbox)[0], sandbox.path("data/saves/0001.part-one.00000001.tap"))
        .unwrap();
    // A newer one from an unrelated game.
    sandbox.run(&corpus.game("raven").prompt, 1000, EARLY.save, &[]);
    assert_eq!(saves(&sandbox).len(), 2);
    assert_eq!(EARLY.play(&sandbox, &file, EARLY.load, &[]), saved);
}

#[test]
fn a_built_games_save_loads_in_a_later_run_under_another_name_and_by_tape() {
    let sandbox = Sandbox::new();
    sandbox.run(castle(), 800, r"u\nget torch\nsave\npos\n\n", &[]);
    let [save] = &saves(&sandbox)[..] else { panic!("there is one save") };
    let has_torch = |sandbox: &Sandbox, game: &Path, more: &[&str]| {
        let screen = sandbox.run(game, 800, r"load\npos\ni\n", more).stdout;
        screen.contains("battlements") && screen.contains("with you:\nan unlit torch")
    };
    assert!(!has_torch(&Sandbox::new(), castle(), &[]));
    assert!(has_torch(&sandbox, castle(), &[]));
    let renamed = sandbox.write("renamed", std::fs::read(castle()).unwrap());
    assert!(has_torch(&sandbox, &renamed, &[]));
    assert!(has_torch(&Sandbox::new(), castle(), &["--tape", save.to_str().unwrap()]));
}

#[test]
fn a_second_part_finds_a_named_position_that_another_file_saved() {
    let sandbox = Sandbox::new();
    let tape = sandbox.build("two.tap", PART_TWO, &[]);
    let part_two = || sandbox.run(&tape, 300, r"pos\n", &[]);
    let without = part_two();
    assert!(without.stderr.contains("waiting for a tape"), "{without:?}");
    sandbox.run(castle(), 800, r"u\nsave\npos\n\n", &[]);
    let with = part_two();
    assert_eq!(with.stderr, "pawprint: The game has loaded what was saved by castle.\n");
    assert!(with.stdout.contains("The story goes on."), "{with:?}");
}
