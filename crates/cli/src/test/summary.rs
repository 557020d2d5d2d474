//! What `pawprint test` prints.

use std::fmt::Display;
use std::slice;

use anstyle::{AnsiColor, Style};
use pawprint_testing::{Failure, GameCoverage, Measure, Report, Tally};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// A line for each test, then each failure in full.
pub fn results(report: &Report, is_in_colour: bool) -> String {
    let mut text = String::new();
    for result in &report.results {
        let (style, word) = match (result.passed(), result.has_error()) {
            (true, _) => (GOOD, "ok"),
            (_, false) => (BAD, "FAIL"),
            (_, true) => (BAD, "ERROR"),
        };
        let name = plain(format_args!("{}: {}", result.file.display(), result.name));
        text += &format!("{style}{word:5}{style:#} {name}\n");
        for path in &result.written {
            text += &format!("      wrote {}\n", plain(path.display()));
        }
    }
    for result in &report.results {
        for failure in Failure::render_all(&result.failures, is_in_colour) {
            text += &format!("\n{}\n", failure.trim_end());
        }
    }
    text
}

pub fn coverage(games: &[GameCoverage]) -> String {
    let row = |title: &str, tally: Tally| {
        format!("  {title:21} {tally:>6} {:>5} of {}\n", tally.covered, tally.total)
    };
    let mut text = String::new();
    for game in games {
        text += &format!("\nCoverage of {}\n", plain(game.game.display()));
        for measure in Measure::SHOWN {
            text += &row(measure.title(), measure.tally(slice::from_ref(game)));
        }
    }
    if games.len() > 1 {
        text += &format!("\nCoverage of all {} games\n", games.len());
        text += &row(Measure::Condacts.title(), Measure::Condacts.tally(games));
    }
    text
}

pub fn verdict(report: &Report) -> String {
    let failed = report.results.iter().filter(|result| !result.passed()).count();
    let passed = report.results.len() - failed;
    let turns = count(report.results.iter().map(|result| result.turns).sum(), "turn");
    let style = if failed == 0 { GOOD } else { BAD };
    format!("\n{style}{passed} passed, {failed} failed{style:#}, in {turns}\n")
}

pub fn shortfall(tally: Tally, least: f64) -> String {
    format!("{BAD}FAIL{BAD:#}  {tally} of the condacts ran, and --min-coverage is {least}%\n")
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "")
}
