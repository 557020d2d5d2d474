//! Runs test files.
//!
//! `schedule` orders tests that share files, `games` loads each game once, `script` turns a test
//! into moves, `player` makes them, `judge` makes the checks, and `explain` replays a test that
//! has failed, so that one that passes pays nothing for the explanation. `beginnings` plays shared
//! steps once, and `cause` groups the failures.

#![allow(
    clippy::result_large_err,
    reason = "a check is too slow for the size of its result to matter"
)]

mod beginnings;
mod cause;
mod disk;
mod explain;
mod failure;
mod games;
mod judge;
mod picture;
mod player;
mod schedule;
mod script;
mod trial;
mod winnable;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use pawprint_database::Charmap;
use pawprint_driver::Coverage;
use pawprint_inspect::Subject;
use rayon::prelude::*;

use crate::{Action, Test, TestFile};
use beginnings::Beginnings;
pub use cause::FailureGroup;
pub use disk::read_text;
pub use failure::Failure;
use games::Games;
use schedule::Schedule;
use trial::Trial;

/// How to run a suite. The default runs every test on every core, and overwrites nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Write the golden files that are missing or differ, and the snapshots of `>{save}` anew.
    pub update: bool,
    /// The run is for each [`Failure::refresh`]: go on however many steps fail, and leave no files.
    pub refresh: bool,
    pub coverage: bool,
    /// Only tests with this in their name or their file's path, in either case. A test whose name
    /// starts with `-` or `_` runs only if this is its whole name.
    pub filter: Option<String>,
    /// `(i, n)` takes every `n`th test, starting with number `i`, which counts from 1.
    pub shard: Option<(usize, usize)>,
    pub jobs: Option<NonZeroUsize>,
    /// Where failures leave snapshots and pictures; by default, `failures` beside each test file.
    pub artefacts: Option<PathBuf>,
    /// A test file's own `** entry:`, `** part:` and `** model:` come first. Its `source`, with
    /// the path `demo`, supplies `** game: demo`.
    pub loader: pawprint_loader::Options,
    /// For test files that have no `** charmap:`.
    pub charmap: Option<Charmap>,
}

/// The tests chosen from some files.
pub struct Suite {
    files: Vec<TestFile>,
    /// Indexes of a file and of a test in it.
    chosen: Vec<(usize, usize)>,
    options: RunOptions,
}

/// What a run found.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// In the order of the files, and of the tests in each.
    pub results: Vec<TestResult>,
    /// One for each PAW game played, however many snapshots of it the tests start from.
    pub coverage: Vec<GameCoverage>,
}

/// How one test went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestResult {
    /// Its place in [`Report::results`].
    pub number: usize,
    pub file: PathBuf,
    pub name: String,
    pub line: usize,
    /// Commands, keys and time-outs given to the game.
    pub turns: usize,
    /// The one field that differs from run to run.
    pub duration: Duration,
    pub failures: Vec<Failure>,
    /// Golden files and snapshots that were made or changed.
    pub written: Vec<PathBuf>,
    /// What the user should hear of, though it fails nothing.
    pub notes: Vec<String>,
}

/// What all the tests of one game have used.
#[derive(Clone)]
#[non_exhaustive]
pub struct GameCoverage {
    /// The first file that the game was loaded from.
    pub game: PathBuf,
    pub subject: Subject,
    pub coverage: Coverage,
}

impl TestResult {
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// Whether the test could not be carried out; see [`Failure::is_error`].
    pub fn has_error(&self) -> bool {
        self.failures.iter().any(|failure| failure.is_error)
    }
}

impl Report {
    pub fn passed(&self) -> bool {
        self.results.iter().all(TestResult::passed)
    }

    fn add_coverage(&mut self, (game, coverage): player::Covered) {
        let is_same_game = |known: &&mut GameCoverage| {
            known.coverage.is_comparable(&coverage)
                && known.subject.database().vocabulary == game.subject.database().vocabulary
        };
        match self.coverage.iter_mut().find(is_same_game) {
            Some(known) => {
                known.coverage.merge(&coverage);
                known.subject.origin = known.subject.origin.take().or(game.subject.origin.clone());
            }
            None => self.coverage.push(GameCoverage {
                game: game.path.clone(),
                subject: game.subject.clone(),
                coverage,
            }),
        }
    }
}

/// Keeps every output off what a file's tests read, whichever of them run, and in whatever order.
fn protect_inputs(file: &TestFile) {
    let steps = file.tests.iter().flat_map(|test| &test.steps);
    let of_steps = steps.filter_map(|step| match &step.action {
        Action::Commands(path) | Action::Tape(path) | Action::Part(path) => Some(path),
        _ => None,
    });
    let games = file.tests.iter().flat_map(|test| &test.game).chain(&file.game);
    games.chain(of_steps).chain([&file.path]).for_each(|path| pawprint_files::protect(path));
}

impl Suite {
    /// Chooses the tests. Nothing is read until they run.
    pub fn new(files: Vec<TestFile>, options: &RunOptions) -> Self {
        files.iter().for_each(protect_inputs);
        let filter = options.filter.as_deref().map(|filter| filter.trim().to_lowercase());
        let is_wanted = |file: &TestFile, test: &Test| match &filter {
            Some(filter) if test.is_fragment() => test.name.to_lowercase() == *filter,
            Some(filter) => [&test.name, &*file.path.to_string_lossy()]
                .iter()
                .any(|name| name.to_lowercase().contains(filter)),
            None => !test.is_fragment(),
        };
        let (shard, shards) = options.shard.unwrap_or((1, 1));
        let all = files.iter().enumerate();
        let chosen = all
            .flat_map(|(number, file)| (0..file.tests.len()).map(move |test| (number, test)))
            .filter(|&(file, test)| is_wanted(&files[file], &files[file].tests[test]))
            .skip(shard.saturating_sub(1))
            .step_by(shards.max(1))
            .collect();
        Self { files, chosen, options: options.clone() }
    }

    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// Runs the tests in parallel. `on_result` hears of each as it ends, which is in no fixed order.
    pub fn run(&self, on_result: impl Fn(&TestResult) + Sync) -> Report {
        let find = |&(file, test): &(usize, usize)| {
            let file: &TestFile = &self.files[file];
            (file, &file.tests[test])
        };
        let tests: Vec<_> = self.chosen.iter().map(find).collect();
        let schedule = Schedule::new(&tests, self.options.update);
        let games = Games::new(&self.options);
        let beginnings = Beginnings::new(&tests, &self.options);
        let run_one = |&number: &usize| {
            let (file, test) = tests[number];
            let (games, schedule, options) = (&games, &schedule, &self.options);
            let trial = Trial { number, file, test, games, schedule, options };
            let (result, coverage) = trial.run(&beginnings);
            on_result(&result);
            (number, result, coverage)
        };

        let threads = self.options.jobs.map_or(0, |jobs| jobs.get().min(tests.len().max(1)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let mut outcomes = Vec::new();
        for wave in schedule.waves() {
            match &pool {
                // Tests begin in order, so that their results can be shown as they come.
                Ok(pool) => {
                    pool.install(|| outcomes.par_extend(wave.iter().par_bridge().map(run_one)))
                }
                Err(_) => outcomes.extend(wave.iter().map(run_one)),
            }
        }
        outcomes.sort_by_key(|&(number, ..)| number);

        let mut report = Report::default();
        for (_, result, coverage) in outcomes {
            report.results.push(result);
            coverage.into_iter().for_each(|covered| report.add_coverage(covered));
        }
        report
    }
}
