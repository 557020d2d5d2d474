//! What `pawprint explore` reaches in a minute, beside random commands in as long.
//!
//! It takes two minutes a game, so it runs only when asked for: `cargo bench -- exploring [GAME]`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use pawprint_corpus::commands::RandomCommands;
use pawprint_database::flag;
use pawprint_driver::{Coverage, Driver, Options, Wait};
use pawprint_inspect::{Map, Subject};
use pawprint_machine::Machine;
use pawprint_media::Snapshot;
use serde_json::Value;

use crate::binary::{binary, stdout_of};
use crate::table::Table;

const NAME: &str = "exploring";
const BUDGET: Duration = Duration::from_secs(60);
const THREADS: u64 = 2;
/// Random play starts again after so many commands, in case it is stuck.
const LONGEST_RANDOM_GAME: usize = 5000;
/// A few words of the winning ending, for the games where it is known.
const WINS: [(&str, &str); 3] = [
    ("demo", "score is 100%"),
    ("pawguide", "finished the adventure"),
    ("supervivencia", "completado la aventura"),
];
/// A hang and an error for the demo, behind three deeds in three rooms.
const PLANTED: &str = r#"
#include "moon.paw"
VOCABULARY { VERB 200: "PLUGH"; VERB 201: "BLORB"; VERB 202: "ZORCH"; VERB 203: "FROTZ"; VERB 204: "GNUST"; }
RESPONSE {
  PLUGH _: AT kitchen SET 240 DONE;
  BLORB _: AT hall NOTZERO 240 SET 241 DONE;
  ZORCH _: AT shed NOTZERO 241 SET 242 DONE;
  FROTZ _: NOTZERO 242 COPYFO 242 1 DONE;
  GNUST _: NOTZERO 242 SET 243 DESC;
}
PROCESS 1 { _ _: NOTZERO 243 DESC; }
"#;

pub fn measure(table: &mut Table) {
    if table.is_asked_for(NAME)
        && let Err(why) = measure_all(table)
    {
        table.fail(NAME, &why);
    }
}

fn measure_all(table: &mut Table) -> Result<(), String> {
    let (binary, folder) = (binary()?, tempfile::tempdir().map_err(|it| it.to_string())?);
    let demo = folder.path().join("demo.z80");
    stdout_of(Command::new(&binary).args(["run", "demo", "--frames=1", "--save"]).arg(&demo))?;
    let real = pawprint_corpus::find().into_iter().flat_map(|corpus| corpus.paw_games());
    let games: Vec<(String, PathBuf)> =
        [("demo".into(), demo)].into_iter().chain(real.map(|it| (it.name, it.prompt))).collect();

    table.add_line(
        "\n| Game | Rooms | Explorer | Random | Entries | Explorer | Random | Score | Seconds |",
    );
    let mut shares = Vec::new();
    for (name, file) in games {
        if table.wants(&format!("{NAME}: {name}")) {
            shares.extend(measure_game(table, &binary, &name, &file)?);
        }
    }
    shares.sort_by(f64::total_cmp);
    if let Some(median) = shares.get(shares.len().saturating_sub(1) / 2) {
        table.note(format!("Exploring: {:.0}% of the rooms in the median game.", 100.0 * median));
    }
    if table.wants(&format!("{NAME}: planted faults")) {
        let source = folder.path().join("planted.paw");
        let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/demo/moon.paw");
        std::fs::write(&source, PLANTED.replace("moon.paw", demo)).map_err(|it| it.to_string())?;
        for fault in list(&explore(&binary, &source)?["faults"]) {
            table.add_line(&format!("Planted: {} after {}", fault["text"], fault["commands"]));
        }
    }
    Ok(())
}

/// Gives the share reached of the rooms that the map shows a way into.
fn measure_game(
    table: &mut Table,
    binary: &Path,
    name: &str,
    file: &Path,
) -> Result<Option<f64>, String> {
    let bytes = std::fs::read(file).map_err(|it| it.to_string())?;
    let machine = Machine::from_snapshot(&Snapshot::read(&bytes).map_err(|it| it.to_string())?);
    let mut options = Options::default();
    options.coverage = true;
    let (start, _) = Driver::start(machine, &options).map_err(|it| it.to_string())?;
    if !matches!(start.wait(), Wait::Line { .. }) {
        table.note(format!("Left out {name}: it {}.", start.wait()));
        return Ok(None);
    }
    let subject = Subject::from_machine(name, start.machine()).map_err(|it| it.to_string())?;
    let rooms: BTreeSet<u8> = Map::new(&subject).ways().iter().map(|way| way.to).collect();

    let began = Instant::now();
    let report = explore(binary, file)?;
    let seconds = began.elapsed().as_secs_f64();
    let reached = list(&report["rooms_reached"]);
    let ours = rooms.iter().filter(|&&room| reached.contains(&room.into())).count();
    let (random, random_score) = play_at_random(&start);
    let theirs = rooms.iter().filter(|&&room| random.location_seen(room)).count();

    let share = ours as f64 / rooms.len().max(1) as f64;
    let won = WINS.iter().find(|win| win.0 == name).map_or("", |(_, words)| {
        if last_words(&start, &report["walkthrough"]).contains(words) {
            ", won"
        } else {
            ", not won"
        }
    });
    table.add_line(&format!(
        "| {name}{won} | {} | {ours} ({:.0}%) | {theirs} | {} | {} | {} | {} / {random_score} | {seconds:.0} |",
        rooms.len(),
        100.0 * share,
        report["entries_total"],
        report["entries_run"],
        entries_run(&subject, &random),
        report["best_score"],
    ));
    Ok(Some(share))
}

fn explore(binary: &Path, file: &Path) -> Result<Value, String> {
    let mut command = Command::new(binary);
    command.arg("explore").arg(file).args(["--json", "--seconds", &BUDGET.as_secs().to_string()]);
    // A fault gives the status 1, so only the report tells success.
    let output = command.arg(format!("--jobs={THREADS}")).output().map_err(|it| it.to_string())?;
    serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn last_words(start: &Driver, commands: &Value) -> String {
    let mut game = start.clone();
    let turns = list(commands).iter().map_while(|line| game.send_line(line.as_str()?).ok());
    turns.last().map(|turn| turn.output.text()).unwrap_or_default()
}

/// All that was used on the real interpreter, and the best score.
fn play_at_random(start: &Driver) -> (Coverage, u8) {
    let (database, began) = (start.database().expect("it waits for a command"), Instant::now());
    let play = |seed| {
        let mut commands = RandomCommands::new(database, start.charmap(), seed);
        let (mut all, mut score) = (Coverage::new(database), 0);
        while began.elapsed() < BUDGET {
            let mut game = start.clone();
            for _ in (0..LONGEST_RANDOM_GAME).take_while(|_| began.elapsed() < BUDGET) {
                let before = game.clone();
                let wait = game.send_line(&commands.command()).map(|turn| turn.wait);
                score = score.max(game.flag(flag::SCORE).unwrap_or(0));
                if !matches!(wait, Ok(Wait::Line { .. })) {
                    all.merge(&game.coverages()[0]);
                    if matches!(wait, Ok(Wait::GameOver)) {
                        break;
                    }
                    // Quitting, saving and loading do not cost it the game.
                    game = before;
                }
            }
            all.merge(&game.coverages()[0]);
        }
        (all, score)
    };
    std::thread::scope(|scope| {
        let players: Vec<_> = (0..THREADS).map(|seed| scope.spawn(move || play(seed))).collect();
        let mut total = (Coverage::new(database), 0);
        for (coverage, score) in players.into_iter().map(|it| it.join().expect("it only plays")) {
            total.0.merge(&coverage);
            total.1 = score.max(total.1);
        }
        total
    })
}

fn entries_run(subject: &Subject, coverage: &Coverage) -> usize {
    let tables = (0..=u8::MAX).zip(&subject.database().processes);
    let entries =
        tables.flat_map(|(process, table)| (0..).zip(&table.entries).map(move |it| (process, it)));
    entries.filter(|&(process, (entry, row))| coverage.entry_held(process, entry, row)).count()
}
