//! `pawprint explore`: the game plays itself.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use pawprint_driver::Driver;
use pawprint_explorer::{Options, explore};
use pawprint_inspect::Subject;
use pawprint_session::Game;
use pawprint_testfile::{Action, Condition, TestFile, read_commands};
use pawprint_testing::read_text;

use crate::files::Content;
use crate::game::GameOptions;
use crate::{files, note, stdout};

const USUAL_SECONDS: f64 = 60.0;
/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Explore {
    /// A snapshot, tape, zip or source file, or "demo"
    #[arg(value_name = "GAME")]
    file: PathBuf,

    /// Search for this long [default: 60, or no limit with --turns]
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<f64>,

    /// Search for this many turns; the result is then the same on every run
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroU64>,

    /// Vary the search's choices; the game's own luck stays as it is
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The most that the search may keep: MiB, or with a unit, as in 512M or 2G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_memory)]
    memory: usize,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// Search for one thing, such as 'flag 30 >= 100', 'location 4' or 'ended'
    #[arg(long, value_name = "CONDITION")]
    goal: Option<Condition>,

    /// Also search from every step of the tests in this file
    #[arg(long, value_name = "F.test")]
    from: Option<PathBuf>,

    /// Write test files and walkthrough.txt in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rom", "tape"])]
    out: Option<PathBuf>,

    /// Report as JSON, with the commands for everything reached
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Explore) -> Result<ExitCode> {
    let Explore { file, game, turns, .. } = &arguments;
    let name = || file.display().to_string();
    let mut options = Options::default();
    options.seconds = arguments.seconds.or(turns.is_none().then_some(USUAL_SECONDS));
    options.turns = turns.map(NonZeroU64::get);
    (options.seed, options.memory) = (arguments.seed, arguments.memory);
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    options.threads = arguments.jobs.map_or_else(cores, usize::from);
    options.goal = arguments.goal.clone();

    let mut playing = pawprint_driver::Options::default();
    (playing.charmap, playing.coverage) = (game.charmap.clone(), true);
    let mut game = game.clone();
    if let Some(path) = &arguments.from {
        let tests = read_tests(path)?;
        options.walkthroughs = walkthroughs(&tests)?;
        (playing.seed, playing.charmap) = (tests.seed, playing.charmap.or(tests.charmap));
        game.encoding = game.encoding.or(tests.encoding);
        game.define.extend(tests.defines);
    }
    // As a test loads it, so that the tests written here see the same opening.
    let open = if game.real_tape { GameOptions::open_unattended } else { GameOptions::open };
    let Game { machine, origin, .. } = open(&game.past_editor(), file)?;
    let (driver, opening) = Driver::start(machine, &playing).with_context(name)?;
    let mut subject = Subject::from_machine("", driver.machine())
        .with_context(name)?
        .with_charmap(driver.charmap());
    subject.origin = origin.filter(|origin| origin.fits(subject.database()));
    // Before the search, so that a folder that cannot be written costs no time.
    let out = arguments.out.as_ref().map(|folder| {
        let mut heading = game.heading(&folder.join("explored.test"), file, playing.seed)?;
        heading.charmap = playing.charmap.clone();
        check_outputs(folder)?;
        anyhow::Ok((folder, heading))
    });
    let out = out.transpose()?;

    ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED);
        }
    })?;
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let show = |status: &str| bar.set_message(status.to_owned());
    let exploration = explore(&driver, &subject, &options, &STOP, &show).with_context(name)?;
    if let Some((folder, heading)) = out {
        show("writing the tests");
        for (name, text) in exploration.files(&heading, &driver, &opening, options.threads) {
            files::write(&folder.join(name), text.as_bytes())?;
        }
    }
    drop(bar);

    let report = match arguments.json {
        true => serde_json::to_string(&exploration)? + "\n",
        false => exploration.to_string(),
    };
    stdout::print(&report)?;
    let misses_goal = exploration.goal.is_some_and(|goal| goal.commands.is_none());
    Ok(ExitCode::from(u8::from(misses_goal || !exploration.faults.is_empty())))
}

/// Checks each file in `folder` that has a name which the search may come to write.
fn check_outputs(folder: &Path) -> Result<()> {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().replace(|it: char| it.is_ascii_digit(), "");
        if ["explored-.test", "fault-.txt", "walkthrough.txt"].contains(&&*name) {
            files::check(&entry.path(), Content::Other)?;
        }
    }
    Ok(())
}

fn read_tests(path: &Path) -> Result<TestFile> {
    TestFile::parse(path, &read_text(path).map_err(anyhow::Error::msg)?).map_err(|errors| {
        let lines: Vec<_> = errors.iter().map(|it| format!("{}: {it}", path.display())).collect();
        anyhow!(lines.join("\n"))
    })
}

/// Each test's typed lines, up to any step of another kind.
fn walkthroughs(file: &TestFile) -> Result<Vec<Vec<String>>> {
    let path = file.path.display();
    let mut walkthroughs = Vec::new();
    for test in file.tests.iter().filter(|test| !test.is_fragment()) {
        let mut lines = Vec::new();
        for step in &test.steps {
            match &step.action {
                Action::Line(line) => lines.push(line.clone()),
                Action::Commands(list) => {
                    let text = read_text(list).map_err(anyhow::Error::msg)?;
                    lines.extend(read_commands(&text).into_iter().map(|command| command.text));
                }
                Action::Save(_) | Action::Nothing => {}
                _ => {
                    let line = step.line;
                    note(format_args!(
                        "{path}: line {line} types no command, so its test is followed no further"
                    ));
                    break;
                }
            }
        }
        walkthroughs.push(lines);
    }
    ensure!(walkthroughs.iter().any(|it| !it.is_empty()), "{path} has no commands to start from");
    Ok(walkthroughs)
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    seconds.filter(|&it| it > 0.0 && it <= 1e9).ok_or("give a number of seconds above 0")
}

fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let size = number.trim().parse::<NonZeroU32>().ok().zip(unit);
    size.and_then(|(number, unit)| (number.get() as usize).checked_mul(unit))
        .ok_or("give a whole number of MiB, or a size such as 512M or 2G")
}
