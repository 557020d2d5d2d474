//! What `pawprint test` prints.

use std::fmt::Display;
use std::slice;

use anstyle::{AnsiColor, Style};
use pawprint_testing::{Failure, FailureGroup, GameCoverage, Measure, Report, Tally, TestResult};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// The most places listed under a failure, besides its own.
const MOST_PLACES: usize = 3;

pub fn result(result: &TestResult) -> String {
    let (style, word) = match (result.passed(), result.has_error()) {
        (true, _) => (GOOD, "ok"),
        (_, false) => (BAD, "FAIL"),
        (_, true) => (BAD, "ERROR"),
    };
    let name = plain(format_args!("{}: {}", result.file.display(), result.name));
    let mut text = format!("{style}{word:5}{style:#} {name}\n");
    for path in &result.written {
        text += &format!("      wrote {}\n", plain(path.display()));
    }
    text
}

/// Each cause, with the first of its failures in full.
pub fn failures(groups: &[FailureGroup], is_in_colour: bool) -> String {
    let firsts: Vec<_> = groups.iter().map(|group| group.failures[0].clone()).collect();
    let mut text = String::new();
    for (group, first) in groups.iter().zip(Failure::render_all(&firsts, is_in_colour)) {
        let others = &group.failures[1..];
        text += "\n";
        if group.cause.is_some() || !others.is_empty() {
            text += &format!("{BAD}{}{BAD:#}\n", cause(group));
        }
        text += &first;
        for other in others.iter().take(MOST_PLACES) {
            text += &format!("  also at {}:{}\n", plain(other.file.display()), other.line);
        }
        if others.len() > MOST_PLACES {
            text += &format!("  and {} more\n", others.len() - MOST_PLACES);
        }
    }
    text
}

pub fn cause(group: &FailureGroup) -> String {
    let cause = plain(group.cause.unwrap_or(&group.failures[0].message));
    format!("{cause}: {}", count(group.failures.len(), "step"))
}

pub fn advice(groups: &[FailureGroup]) -> &'static str {
    match groups.iter().any(|group| group.failures[0].refresh.is_some()) {
        true => "\nIf the game is right, --review or --accept rewrites the recorded checks.\n",
        false => "",
    }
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

pub fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "")
}
