//! How many of the real games `pawprint solve` wins in a minute on two cores.
//!
//! It takes up to an hour, so it runs only when asked for: `cargo bench -- solving [WORD]`, where
//! the word is part of a game's name, `tuned` or `apart`. These variables change it:
//!
//! - `PAWPRINT_SECONDS`: the time for each run.
//! - `PAWPRINT_SEEDS`: how many seeds to try.
//! - `PAWPRINT_WITHOUT`: techniques, with commas between, or `all`. Each adds rows with it off.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use pawprint_corpus::Game;
use pawprint_driver::{Driver, Wait};
use pawprint_explorer::Technique;
use pawprint_machine::Machine;
use pawprint_media::Snapshot;
use serde_json::Value;

use crate::binary::{TIME, binary, peak_megabytes, under_time};
use crate::referee::Referee;
use crate::table::Table;

const NAME: &str = "solving";
const SECONDS: u64 = 60;
const SEEDS: u64 = 3;
const THREADS: u64 = 2;
/// The solver was neither tried nor tuned on these, so they tell how it does on new games.
const SET_ASIDE: [&str; 5] =
    ["four-symbols-1", "gods-of-war", "jekyll-hyde", "pawguide", "supervivencia"];

struct Settings {
    binary: PathBuf,
    seconds: u64,
}

/// One game with one seed.
struct Run {
    seed: u64,
    is_set_aside: bool,
    /// The solver says so, and the real interpreter prints the winning words.
    is_won: bool,
    is_false_win: bool,
    /// Every game here can be won.
    is_called_impossible: bool,
    /// Single commands and round trips without which it still wins, if they were counted.
    needless: Option<usize>,
    seconds: f64,
    megabytes: Option<f64>,
}

pub fn measure(table: &mut Table) {
    if table.is_asked_for(NAME)
        && let Err(why) = measure_all(table)
    {
        table.fail(NAME, &why);
    }
}

fn measure_all(table: &mut Table) -> Result<(), String> {
    let corpus = pawprint_corpus::find().ok_or("it needs PAWPRINT_CORPUS")?;
    let endings: Value =
        serde_json::from_slice(&corpus.read("games/endings.json")).map_err(|it| it.to_string())?;
    let (seconds, seeds) = (number("PAWPRINT_SECONDS", SECONDS)?, number("PAWPRINT_SEEDS", SEEDS)?);
    let techniques = techniques()?;
    let settings = Settings { seconds, binary: binary()? };

    let mut games = Vec::new();
    for game in corpus.paw_games() {
        let group = if SET_ASIDE.contains(&&*game.name) { "apart" } else { "tuned" };
        if table.wants(&format!("{NAME}: {group} {}", game.name)) {
            match start(&game)? {
                start if matches!(start.wait(), Wait::Line { .. } | Wait::YesNo) => {
                    games.push((game, start));
                }
                start => table.note(format!("Left out {}: it {}.", game.name, start.wait())),
            }
        }
    }
    games.sort_by_key(|(game, _)| SET_ASIDE.contains(&&*game.name));
    if games.is_empty() {
        return Ok(());
    }

    for without in [None].into_iter().chain(techniques.into_iter().map(Some)) {
        let title = without.map_or("Solving".into(), |it| format!("Solving without {it}"));
        table.add_line(&format!("\n{title}, {seconds} s a game on {THREADS} threads:"));
        table.add_line(
            "| Game | Seed | Outcome | Commands | Needless | Unfair | Score | Seconds | MB | In the way |",
        );
        let mut runs = Vec::new();
        for (game, start) in &games {
            let words = strings(&endings[&game.name]["wins"]);
            if words.is_empty() {
                return Err(format!("endings.json has no winning words for {}", game.name));
            }
            let referee = Referee { start, winning_words: &words };
            for seed in 0..seeds {
                runs.push(measure_run(table, &settings, game, &referee, seed, without)?);
            }
        }
        table.note(format!("{title}: {}", summary(&runs, seeds)));
    }
    Ok(())
}

fn number(variable: &str, usual: u64) -> Result<u64, String> {
    let Ok(text) = std::env::var(variable) else { return Ok(usual) };
    let number = text.trim().parse().ok().filter(|&it| it > 0);
    number.ok_or(format!("{variable} must be a whole number above 0"))
}

fn techniques() -> Result<Vec<Technique>, String> {
    let names = std::env::var("PAWPRINT_WITHOUT").unwrap_or_default();
    if names == "all" {
        return Ok(Technique::ALL.to_vec());
    }
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| name.parse().map_err(|_| format!("there is no technique {name}"))).collect()
}

fn start(game: &Game) -> Result<Driver, String> {
    let bytes = std::fs::read(&game.prompt).map_err(|it| it.to_string())?;
    let machine = Machine::from_snapshot(&Snapshot::read(&bytes).map_err(|it| it.to_string())?);
    Ok(Driver::start(machine, &Default::default()).map_err(|it| it.to_string())?.0)
}

fn measure_run(
    table: &mut Table,
    settings: &Settings,
    game: &Game,
    referee: &Referee,
    seed: u64,
    without: Option<Technique>,
) -> Result<Run, String> {
    let folder = tempfile::tempdir().map_err(|it| it.to_string())?;
    let peak = folder.path().join("peak");
    let mut command = match Path::new(TIME).exists() {
        true => under_time(&settings.binary, &peak),
        false => Command::new(&settings.binary),
    };
    command.arg("solve").arg(&game.prompt).arg("--json");
    command.args([format!("--seconds={}", settings.seconds), format!("--seed={seed}")]);
    command.arg(format!("--jobs={THREADS}")).args(without.map(|it| format!("--without={it}")));
    let began = Instant::now();
    let output = command.output().map_err(|it| format!("{command:?} did not start: {it}"))?;
    let (seconds, megabytes) = (began.elapsed().as_secs_f64(), peak_megabytes(&peak));
    // One crash loses its game, and not the hour's other figures.
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
        let why = format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
        table.fail(&format!("{NAME}: {}, seed {seed}", game.name), &why);
        Value::Null
    });

    let lines: Vec<_> = strings(&report["walkthrough"]).into_iter().map(str::to_owned).collect();
    let claim = report["outcome"].as_str().unwrap_or("crashed");
    let (is_claimed, prints_win) = (claim == "won", referee.wins(&lines));
    let is_won = is_claimed && prints_win;
    // The length of a walkthrough matters only with every technique on, and is slow to judge.
    let needless = (is_won && without.is_none()).then(|| referee.needless(&lines).len());
    let outcome = match (is_claimed, prints_win) {
        (true, false) => "A DEFEAT CALLED A WIN".to_owned(),
        (false, true) => format!("{claim}, though it wins"),
        _ => claim.to_owned(),
    };
    let is_set_aside = SET_ASIDE.contains(&&*game.name);
    let or_blank = |cell: Option<String>| cell.unwrap_or_default();
    table.add_line(&format!(
        "| {}{} | {seed} | {outcome} | {} | {} | {} | {} | {seconds:.1} | {} | {} |",
        game.name,
        if is_set_aside { " (apart)" } else { "" },
        lines.len(),
        or_blank(needless.map(|it| it.to_string())),
        strings(&report["unfair"]).len(),
        or_blank(report["score"].as_u64().map(|it| it.to_string())),
        or_blank(megabytes.map(|it| format!("{it:.0}"))),
        report["obstacle"].as_str().unwrap_or_default().replace(['|', '\n'], " "),
    ));
    Ok(Run {
        seed,
        is_set_aside,
        is_won,
        is_false_win: is_claimed && !prints_win,
        is_called_impossible: claim == "impossible",
        needless,
        seconds,
        megabytes,
    })
}

fn summary(runs: &[Run], seeds: u64) -> String {
    let count = |holds: &dyn Fn(&Run) -> bool| runs.iter().filter(|run| holds(run)).count();
    // With an even number of seeds, the median is the lower of the two.
    let won = |is_counted: fn(&Run) -> bool| {
        let in_seed = |seed| count(&|run| is_counted(run) && run.seed == seed && run.is_won);
        let by_seed: Vec<_> = (0..seeds).map(in_seed).collect();
        let mut sorted = by_seed.clone();
        sorted.sort_unstable();
        let games = count(&|run| is_counted(run) && run.seed == 0);
        format!("{} of {games} {by_seed:?}", sorted[(sorted.len() - 1) / 2])
    };
    let needless = runs.iter().filter_map(|run| run.needless).reduce(|a, b| a + b);
    let megabytes = runs.iter().filter_map(|run| run.megabytes).reduce(f64::max);
    [
        format!("games won in the median seed [and in each]: {}", won(|_| true)),
        format!("of those that it was tuned on: {}", won(|run| !run.is_set_aside)),
        format!("of those set aside: {}", won(|run| run.is_set_aside)),
        format!("defeats called a win: {}", count(&|run| run.is_false_win)),
        format!("games called impossible: {}", count(&|run| run.is_called_impossible)),
        format!(
            "needless commands and round trips: {}",
            needless.map_or("not counted".into(), |it| it.to_string())
        ),
        format!("longest run: {:.1} s", runs.iter().map(|run| run.seconds).fold(0.0, f64::max)),
        format!(
            "most memory: {}",
            megabytes.map_or(format!("needs {TIME}"), |it| format!("{it:.0} MB"))
        ),
    ]
    .join("\n  ")
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}
