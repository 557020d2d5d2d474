//! Whole commands, from start to exit by the wall clock, beside the released binary.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use pawprint_corpus::Corpus;
use serde_json::Value;

use crate::binary::{RELEASED, binary, released, stdout_of};
use crate::race::{Times, race};
use crate::table::{Row, Table};

const PUBLISHED: [&str; 2] = ["supervivencia", "pawguide"];
/// Those that the solver wins within seconds.
const SOLVED: [&str; 4] = ["autobus", "jason-128sna", "hibernated1", "lost-twilight"];
/// A round repeats a command for about this long, so that a short one is timed well too.
const ROUND_SECONDS: f64 = 0.25;

pub fn measure(table: &mut Table) {
    for game in PUBLISHED {
        add_row(table, &format!("command: walkthrough of {game}"), |corpus, folder| {
            let walkthrough = corpus.path(&format!("games/walkthroughs/{game}.txt"));
            play(&corpus.game(game).original, &walkthrough, folder)
        });
    }
    for game in SOLVED {
        add_row(table, &format!("command: solver's walkthrough of {game}"), |corpus, folder| {
            let (game, walkthrough) = (corpus.game(game).original, folder.join("walkthrough.txt"));
            let mut solve = Command::new(binary()?);
            solve.args(["solve", "-o"]).arg(&walkthrough).arg(&game);
            stdout_of(&mut solve)?;
            play(&game, &walkthrough, folder)
        });
    }
    add_row(table, "command: inspect --json on leopold", |corpus, folder| {
        let game = corpus.game("leopold").original;
        let rules = |output: &[u8]| {
            let json: Value = serde_json::from_slice(output).ok()?;
            Some(json["processes"].as_array()?.len())
        };
        compare(&["inspect".as_ref(), game.as_ref(), "--json".as_ref()], None, folder, rules)
    });
}

fn add_row(table: &mut Table, name: &str, time: impl Fn(&Corpus, &Path) -> Result<Times, String>) {
    if !table.wants(name) {
        return;
    }
    let Some(corpus) = pawprint_corpus::find() else {
        return table.note(format!("The row \"{name}\" needs PAWPRINT_CORPUS."));
    };
    match time(&corpus, tempfile::tempdir().expect("there is a temporary folder").path()) {
        Ok(times) => table.add(Row { name, peer: RELEASED, amount: 1.0, unit: "runs", times }),
        Err(why) => table.fail(name, &why),
    }
}

/// Both binaries must end with the same words. Others may differ, where the released one was wrong.
fn play(game: &Path, walkthrough: &Path, folder: &Path) -> Result<Times, String> {
    let ending = |output: &[u8]| {
        let text = String::from_utf8_lossy(output);
        text.split_whitespace()
            .rev()
            .take(12)
            .map(str::to_lowercase)
            .reduce(|all, word| all + &word)
    };
    compare(&["play".as_ref(), game.as_ref(), "--text".as_ref()], Some(walkthrough), folder, ending)
}

/// Times the two, if `outcome` finds the same in their output.
fn compare<T: PartialEq + std::fmt::Debug>(
    arguments: &[&OsStr],
    input: Option<&Path>,
    folder: &Path,
    outcome: impl Fn(&[u8]) -> Option<T>,
) -> Result<Times, String> {
    let run = |binary: &Path| {
        let input =
            input.map_or(Stdio::null(), |path| File::open(path).expect("it is there").into());
        let mut command = Command::new(binary);
        command.args(arguments).env("PAWPRINT_DATA", folder).stdin(input);
        let start = Instant::now();
        let output = command.output().expect("the binary starts");
        (output, start.elapsed().as_secs_f64())
    };
    let [ours, theirs]: [PathBuf; 2] = [binary()?, released()?];
    let [(our_output, _), (their_output, seconds)] = [run(&ours), run(&theirs)];
    let outcomes =
        [our_output, their_output].map(|it| outcome(&it.stdout).filter(|_| it.status.success()));
    if outcomes[0].is_none() || outcomes[0] != outcomes[1] {
        return Err(format!("the two binaries give {outcomes:?}"));
    }
    let runs = (ROUND_SECONDS / seconds).ceil();
    let round = |binary: &Path| (0..runs as usize).map(|_| run(binary).1).sum::<f64>() / runs;
    Ok(race(|| round(&ours), || round(&theirs)))
}
