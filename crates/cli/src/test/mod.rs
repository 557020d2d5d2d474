//! `pawprint test`: runs test files and reports on them.

mod find;
mod junit;
mod options;
mod other_game;
mod progress;
mod review;
mod summary;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail, ensure};
use pawprint_testing::{CheckKind, Measure, Report, Suite, TestFile, read_text};

use crate::files::Content;
use crate::{files, note, stdout};
pub use options::Test;

pub fn run(arguments: Test) -> Result<ExitCode> {
    if arguments.watch {
        watch::run(&arguments);
    }
    if arguments.review || arguments.accept {
        let files = arguments.read_files()?;
        let mut options = arguments.run_options()?;
        (options.refresh, options.update, options.coverage) = (true, false, false);
        let suite = Suite::new(arguments.on_chosen_game(files.clone()), &options);
        review::refresh(&progress::run(&suite, |_| Ok(()))?, &files, arguments.accept)?;
    }
    arguments.run_files(arguments.on_chosen_game(arguments.read_files()?))
}

impl Test {
    /// Parses every file, and tells of every mistake before giving up.
    fn read_files(&self) -> Result<Vec<TestFile>> {
        let (mut parsed, mut mistakes) = (Vec::new(), Vec::new());
        for path in find::test_files(&self.paths)? {
            let text = read_text(&path).map_err(anyhow::Error::msg).inspect_err(|error| {
                self.report_mistakes(&parsed, &[junit::mistake(&path, 1, error)]);
            })?;
            match TestFile::parse(&path, &text) {
                Ok(file) => parsed.push(file),
                Err(errors) => {
                    for error in errors {
                        note(format_args!("{}:{}: {}", path.display(), error.line, error.message));
                        mistakes.push(junit::mistake(&path, error.line, &error.message));
                    }
                }
            }
        }
        self.report_mistakes(&parsed, &mistakes);
        ensure!(
            mistakes.is_empty(),
            "no test was run, because of {}",
            summary::count(mistakes.len(), "mistake")
        );
        Ok(parsed)
    }

    fn run_files(&self, files: Vec<TestFile>) -> Result<ExitCode> {
        let suite = self.suite(&files)?;
        self.check_reports(&files)?;
        let report = progress::run(&suite, |result| print(&summary::result(result)))?;
        let mut said = std::collections::HashSet::new();
        for result in &report.results {
            for text in result.notes.iter().filter(|&text| said.insert((&result.file, text))) {
                note(format_args!("{}: {text}", result.file.display()));
            }
        }
        if !self.coverage.is_empty() && report.coverage.is_empty() {
            note("the coverage is empty, since the tests ran no PAW game");
        }
        let groups = report.failure_groups();
        print(&summary::failures(&groups, is_in_colour()))?;
        print(summary::advice(&groups))?;
        print(&summary::coverage(&report.coverage))?;
        print(&summary::verdict(&report))?;
        let mut reports = Vec::from_iter(self.junit_file(&report));
        for (path, format) in &self.coverage {
            reports.extend(format.files(&report.coverage, path));
        }
        // Only now is it known what the games include.
        reports.iter().try_for_each(|(path, _)| files::check(path, Content::Other))?;
        reports.iter().try_for_each(|(path, text)| files::keep(path, text.as_bytes()))?;
        let errors = report.results.iter().filter(|result| result.has_error()).count();
        ensure!(errors == 0, "{} could not be carried out", summary::count(errors, "test"));
        Ok(ExitCode::from(u8::from(!(self.is_covered(&report)? && report.passed()))))
    }

    /// Refuses a report that would replace a file which the tests name.
    fn check_reports(&self, files: &[TestFile]) -> Result<()> {
        for path in self.junit.iter().chain(self.coverage.iter().map(|(path, _)| path)) {
            files::check(path, Content::Other)?;
            let tests = files.iter().flat_map(|file| &file.tests);
            let mut checks = tests.flat_map(|test| {
                test.steps.iter().flat_map(|step| &step.checks).chain(&test.opening)
            });
            let is_golden = checks.any(|check| match &check.kind {
                CheckKind::Screen(golden) | CheckKind::Transcript(golden) => {
                    pawprint_files::is_same_file(golden, path)
                }
                _ => false,
            });
            ensure!(!is_golden, "{} is a golden file; choose another name", path.display());
        }
        Ok(())
    }

    /// A shard may be empty, but not the whole suite.
    fn suite(&self, files: &[TestFile]) -> Result<Suite> {
        let options = self.run_options()?;
        let mut unsharded = options.clone();
        unsharded.shard = None;
        if Suite::new(files.to_vec(), &unsharded).is_empty() {
            match &options.filter {
                Some(filter) => bail!("no test matches --filter \"{filter}\""),
                None => bail!("there is no test to run: every name starts with - or _"),
            }
        }
        Ok(Suite::new(files.to_vec(), &options))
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

fn is_in_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// A closed pipe must change neither the verdict nor the files written.
fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout();
    stdout::is_open(out.write_all(text.as_bytes()).and_then(|()| out.flush())).map(drop)
}
