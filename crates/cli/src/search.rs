//! What `explore`, `solve` and the puzzle chart share: a search's limits, its start, its progress line and Ctrl-C.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use pawprint_database::Charmap;
use pawprint_driver::{Driver, Turn};
use pawprint_explorer::{Options, Solution, Solver};
use pawprint_inspect::Subject;
use pawprint_session::Game;
use pawprint_testfile::Condition;

const USUAL_SECONDS: f64 = 60.0;
/// A search gets this long even if loading has used up all the time.
const LEAST_SECONDS: f64 = 0.01;
/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
pub struct SearchOptions {
    /// Take at most this long, all told [default: 60, or no limit with --turns]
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
    pub goal: Option<Condition>,
}

impl SearchOptions {
    /// For a command that `began` then.
    pub fn options(&self, began: Instant) -> Options {
        let mut options = Options::default();
        let whole = self.seconds.or(self.turns.is_none().then_some(USUAL_SECONDS));
        options.seconds = whole.map(|it| (it - began.elapsed().as_secs_f64()).max(LEAST_SECONDS));
        options.turns = self.turns.map(NonZeroU64::get);
        (options.seed, options.memory) = (self.seed, self.memory);
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        options.threads = self.jobs.map_or_else(cores, usize::from);
        options.goal = self.goal.clone();
        options
    }
}

/// A game at its first wait.
pub struct Started {
    pub driver: Driver,
    pub opening: Turn,
    pub subject: Subject,
    /// With this, any build of the game has the same luck.
    pub seed: Option<u64>,
}

impl Started {
    pub fn new(game: Game, charmap: Option<Charmap>, seed: Option<u64>) -> Result<Self> {
        let mut playing = pawprint_driver::Options::default();
        (playing.charmap, playing.coverage) = (charmap, true);
        playing.seed = seed.or_else(|| Driver::own_seed(&game.machine));
        let (driver, opening) = Driver::start(game.machine, &playing)?;
        let mut subject =
            Subject::from_machine("", driver.machine())?.with_charmap(driver.charmap());
        subject.origin = game.origin.filter(|origin| origin.fits(subject.database()));
        Ok(Self { driver, opening, subject, seed: playing.seed })
    }

    /// Looks for a win, with a line of progress.
    pub fn solve(&self, options: &Options, stop: &AtomicBool) -> Result<(Solver, Solution)> {
        let solver = Solver::new(&self.subject).context("no PAW game runs in it")?;
        let bar = progress_line();
        let show = |status: &str| bar.set_message(status.to_owned());
        let solution = solver.solve(&self.driver, options, None, stop, &show)?;
        Ok((solver, solution))
    }
}

/// The first Ctrl-C sets this, and the second ends the program.
pub fn stop_on_ctrl_c() -> Result<&'static AtomicBool> {
    static STOP: AtomicBool = AtomicBool::new(false);
    let handler = || {
        if STOP.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED);
        }
    };
    ctrlc::set_handler(handler).context("cannot watch for Ctrl-C")?;
    Ok(&STOP)
}

/// Shown only in a terminal, and wiped when it is dropped.
pub fn progress_line() -> ProgressBar {
    ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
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
