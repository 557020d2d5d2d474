//! What went wrong in a test, and how it is shown.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use super::cause::Cause;
use crate::Refresh;

const CONTEXT_LINES: usize = 3;
/// The most lines shown of a diff, and of each list under it.
const LONGEST_DIFF: usize = 200;
const LONGEST_LIST: usize = 20;

/// A check that does not hold, or a step that could not be taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    pub file: PathBuf,
    /// Of the check, or of the step.
    pub line: usize,
    /// What is wrong, in a line.
    pub message: String,
    /// The fault is not the game's: a file cannot be read, say, or a flag has no such name.
    pub is_error: bool,
    /// The step, without its `>`. None for the opening.
    pub command: Option<String>,
    pub expected: String,
    pub actual: String,
    /// The flags and objects that the step changed, one each.
    pub changes: Vec<String>,
    /// The entries that printed the step's text, one each.
    pub sources: Vec<String>,
    /// What was left to look at: a comparison of screens, and a snapshot from before the step.
    pub files: Vec<PathBuf>,
    /// If the check is a recorded one, what would make it pass.
    pub refresh: Option<Refresh>,
    pub(super) cause: Option<Cause>,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub(super) fn error(message: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::new(message) }
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self { line, ..self }
    }

    pub(super) fn between(self, expected: &str, actual: &str) -> Self {
        Self { expected: expected.into(), actual: actual.into(), ..self }
    }

    /// Whole lines, the first of which is `file:line: message`. No control code gets through.
    pub fn render(&self, colour: bool) -> String {
        let (plain, bold) = (Style::new(), Style::new().bold());
        let mut lines =
            vec![(bold, format!("{}:{}: {}", self.file.display(), self.line, self.message))];
        lines.extend(self.command.iter().map(|command| (plain, format!("  > {command}"))));
        if self.expected.is_empty() {
            let actual = self.actual.lines().map(|line| (plain, format!("    {line}")));
            lines.extend(at_most(LONGEST_DIFF, actual.collect()));
        } else {
            lines.push((plain.dimmed(), "  - expected, + actual".into()));
            lines.extend(at_most(LONGEST_DIFF, self.diff()));
        }
        for (heading, list) in [("changed", &self.changes), ("printed by", &self.sources)] {
            lines.extend(list.first().map(|_| (plain.dimmed(), format!("  {heading}:"))));
            let items = list.iter().map(|item| (plain, format!("    {item}")));
            lines.extend(at_most(LONGEST_LIST, items.collect()));
        }
        for file in &self.files {
            let is_picture = file.extension().is_some_and(|extension| extension == "png");
            let what = match (is_picture, &self.command) {
                (true, _) => "expected, actual and difference",
                (false, Some(_)) => "snapshot from before this step",
                (false, None) => "snapshot",
            };
            lines.push((plain, format!("  {what}: {}", file.display())));
        }
        let show = |(style, line): (Style, String)| {
            let style = if colour { style } else { plain };
            format!("{style}{}{style:#}\n", line.trim_end().replace(char::is_control, " "))
        };
        lines.into_iter().map(show).collect()
    }

    /// Renders one test's failures. What a step did is told once, however many of its checks fail.
    pub fn render_all(failures: &[Failure], colour: bool) -> Vec<String> {
        let render = |(index, failure): (usize, &Failure)| {
            let mut failure = failure.clone();
            let earlier = failures[..index].last();
            if let Some(earlier) = earlier.filter(|earlier| earlier.is_at_step_of(&failure)) {
                (failure.changes, failure.sources) = Default::default();
                failure.files.retain(|file| !earlier.files.contains(file));
            }
            failure.render(colour)
        };
        failures.iter().enumerate().map(render).collect()
    }

    /// The last file is the snapshot, which is named after the step.
    fn is_at_step_of(&self, other: &Failure) -> bool {
        (&self.command, &self.changes, &self.sources, self.files.last())
            == (&other.command, &other.changes, &other.sources, other.files.last())
    }

    fn diff(&self) -> Vec<(Style, String)> {
        let [expected, actual] =
            [&self.expected, &self.actual].map(|text| text.lines().collect::<Vec<_>>());
        let diff = capture_diff_slices(Algorithm::Myers, &expected, &actual);
        let mut lines = Vec::new();
        for (number, hunk) in group_diff_ops(diff, CONTEXT_LINES).iter().enumerate() {
            let start = hunk.first().map_or(0, |first| first.old_range().start);
            if number > 0 || start > 0 {
                lines.push((Style::new().dimmed(), format!("  @ line {}", start + 1)));
            }
            for change in hunk.iter().flat_map(|step| step.iter_changes(&expected, &actual)) {
                let (style, sign) = match change.tag() {
                    ChangeTag::Delete => (AnsiColor::Red.on_default(), '-'),
                    ChangeTag::Insert => (AnsiColor::Green.on_default(), '+'),
                    ChangeTag::Equal => (Style::new(), ' '),
                };
                lines.push((style, format!("  {sign} {}", change.value())));
            }
        }
        lines
    }
}

fn at_most(most: usize, mut lines: Vec<(Style, String)>) -> Vec<(Style, String)> {
    if lines.len() > most + 1 {
        let rest = lines.split_off(most).len();
        lines.push((Style::new().dimmed(), format!("    and {rest} more lines")));
    }
    lines
}
