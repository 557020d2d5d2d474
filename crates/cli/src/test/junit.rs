//! `--junit`: the results, or the mistakes that kept the tests from running.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use pawprint_testing::{Failure, Report, TestFile, TestResult, junit, junit_with_times};

use super::Test;
use crate::{files, note};

impl Test {
    /// The name and the contents, if the file was asked for.
    pub(super) fn junit_file(&self, report: &Report) -> Option<(PathBuf, String)> {
        let write = if self.junit_times { junit_with_times } else { junit };
        self.junit.clone().map(|path| (path, write(report)))
    }

    /// Otherwise a CI service would show nothing, or the results of an earlier run.
    pub(super) fn report_mistakes(&self, parsed: &[TestFile], mistakes: &[TestResult]) {
        let mut report = Report::default();
        report.results = mistakes.to_vec();
        if let Some((path, xml)) = self.junit_file(&report).filter(|_| !mistakes.is_empty()) {
            let kept = self.check_reports(parsed).and_then(|()| files::keep(&path, xml.as_bytes()));
            if let Err(error) = kept {
                note(format_args!("{error:#}"));
            }
        }
    }
}

/// A mistake in a test file, as a test that could not be carried out.
pub(super) fn mistake(file: &Path, line: usize, message: impl Display) -> TestResult {
    let mut failure = Failure::default();
    (failure.file, failure.line) = (file.into(), line);
    (failure.message, failure.is_error) = (message.to_string(), true);
    let mut result = TestResult::default();
    (result.file, result.line) = (file.into(), line);
    (result.name, result.failures) = (format!("mistake at line {line}"), vec![failure]);
    result
}
