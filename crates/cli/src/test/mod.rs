//! `pawprint test`: runs test files and reports on them.

mod find;
mod options;
mod summary;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pawprint_testing::{Measure, Report, Suite, TestFile, junit, read_text};

use crate::{files, note};
pub use options::Test;

pub fn run(arguments: Test) -> Result<ExitCode> {
    if arguments.watch {
        watch::run(&arguments);
    }
    arguments.run_files(arguments.read_files()?)
}

impl Test {
    /// Parses every file, and tells of every mistake before giving up.
    fn read_files(&self) -> Result<Vec<TestFile>> {
        let (mut parsed, mut mistakes) = (Vec::new(), 0);
        for path in find::test_files(&self.paths)? {
            match TestFile::parse(&path, &read_text(&path).map_err(anyhow::Error::msg)?) {
                Ok(file) => parsed.push(file),
                Err(errors) => {
                    mistakes += errors.len();
                    for error in errors {
                        note(format_args!("{}:{}: {}", path.display(), error.line, error.message));
                    }
                }
            }
        }
        ensure!(
            mistakes == 0,
            "no test was run, because of {}",
            summary::count(mistakes, "mistake")
        );
        Ok(parsed)
    }

    fn run_files(&self, files: Vec<TestFile>) -> Result<ExitCode> {
        let report = run_with_progress(&self.suite(files)?);
        for result in &report.results {
            for text in &result.notes {
                note(format_args!("{}: {text}", result.file.display()));
            }
        }
        if !self.coverage.is_empty() && report.coverage.is_empty() {
            note("the coverage is empty, since the tests ran no PAW game");
        }
        let is_in_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        print(&summary::results(&report, is_in_colour))?;
        print(&summary::coverage(&report.coverage))?;
        print(&summary::verdict(&report))?;
        if let Some(path) = &self.junit {
            files::keep(path, junit(&report).as_bytes())?;
        }
        for (path, format) in &self.coverage {
            for (path, text) in format.files(&report.coverage, path) {
                files::keep(&path, text.as_bytes())?;
            }
        }
        let errors = report.results.iter().filter(|result| result.has_error()).count();
        ensure!(errors == 0, "{} could not be carried out", summary::count(errors, "test"));
        Ok(ExitCode::from(u8::from(!(self.is_covered(&report)? && report.passed()))))
    }

    /// A shard may be empty, but not the whole suite.
    fn suite(&self, files: Vec<TestFile>) -> Result<Suite> {
        let options = self.run_options()?;
        let mut unsharded = options.clone();
        unsharded.shard = None;
        if Suite::new(files.clone(), &unsharded).is_empty() {
            match &options.filter {
                Some(filter) => bail!("no test matches --filter \"{filter}\""),
                None => bail!("there is no test to run: every name starts with - or _"),
            }
        }
        Ok(Suite::new(files, &options))
    }

    fn is_covered(&self, report: &Report) -> Result<bool> {
        let Some(least) = self.min_coverage else { return Ok(true) };
        let tally = Measure::Condacts.tally(&report.coverage);
        let percent = tally.percent().context("--min-coverage: the tests ran no PAW game")?;
        if percent < least {
            print(&summary::shortfall(tally, least))?;
        }
        Ok(percent >= least)
    }
}

/// The bar hides itself unless stderr is a terminal.
fn run_with_progress(suite: &Suite) -> Report {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests {msg}");
    let bar = ProgressBar::new(suite.len() as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    suite.run(|result| {
        if !result.passed() {
            bar.set_message("(failing)");
        }
        bar.inc(1);
    })
}

/// A closed pipe must change neither the verdict nor the files written.
fn print(text: &str) -> io::Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
