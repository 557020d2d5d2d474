//! Says why a recorded check failed, so that one change to a game is told once.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use pawprint_inspect::Subject;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Failure, Report};

/// The most characters quoted in a title, and the most differences named there.
const LONGEST_QUOTE: usize = 40;
const MOST_NAMED: usize = 3;

/// What the failures of one group have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cause {
    title: String,
    /// The words that went and came, so that no group hides a difference in text.
    edits: Vec<(String, String)>,
}

/// The failures that have one cause, in the order of the report.
#[non_exhaustive]
pub struct FailureGroup<'a> {
    /// Such as `message 12 changed`. Without one, the failures just have the same message.
    pub cause: Option<&'a str>,
    /// Never empty. A check that several tests include is here once.
    pub failures: Vec<&'a Failure>,
}

impl Report {
    /// Every failure, by cause.
    pub fn failure_groups(&self) -> Vec<FailureGroup<'_>> {
        let (mut groups, mut numbers, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
        for failure in self.results.iter().flat_map(|result| &result.failures) {
            let cause = failure.cause.as_ref();
            let key = cause.ok_or((&failure.message, &failure.expected, &failure.actual));
            let number = *numbers.entry((key, failure.refresh.is_some())).or_insert(groups.len());
            if number == groups.len() {
                groups.push(FailureGroup { cause: cause.map(|it| &*it.title), failures: vec![] });
            }
            if seen.insert((number, &failure.file, failure.line, &failure.actual)) {
                groups[number].failures.push(failure);
            }
        }
        groups
    }
}

/// A game's texts, each as its name and its [`spaced`] words.
pub(super) struct Texts(Vec<(String, String)>);

impl Texts {
    pub fn of(subject: &Subject) -> Self {
        let database = subject.database();
        let tables: [(_, Vec<_>); 4] = [
            ("message", database.messages.iter().collect()),
            ("system message", database.system_messages.iter().collect()),
            ("location", database.locations.iter().map(|it| &it.text).collect()),
            ("object", database.objects.iter().map(|it| &it.text).collect()),
        ];
        let mut texts = Vec::new();
        for (kind, table) in tables {
            for (number, text) in table.into_iter().enumerate() {
                // An object's name is printed in place of `_`.
                for part in subject.text(text).split('_') {
                    if part.contains(char::is_alphanumeric) {
                        texts.push((format!("{kind} {number}"), spaced(&words(part))));
                    }
                }
            }
        }
        Self(texts)
    }

    /// The longest text that holds a range of the output's words, and whether it holds more.
    fn around(&self, output: &[&str], range: &Range<usize>) -> Option<(&str, bool)> {
        let whole = spaced(output);
        let [start, end] = [range.start, range.end].map(|at| spaced(&output[..at]).len() - 1);
        let holds = |at: usize, length: usize| match range.is_empty() {
            true => at < start && end < at + length,
            false => at <= start && end <= at + length,
        };
        let found = self
            .0
            .iter()
            .filter(|(_, text)| whole.match_indices(text).any(|(at, _)| holds(at, text.len() - 1)));
        let (name, text) = found.max_by_key(|(_, text)| text.len())?;
        Some((name, text.len() - 1 > end - start))
    }
}

impl Cause {
    pub fn of_text(expected: &str, actual: &str, texts: Option<&Texts>) -> Self {
        let (old, new) = (words(expected), words(actual));
        let (mut titles, mut edits) = (Vec::new(), Vec::new());
        let diff = capture_diff_slices(Algorithm::Myers, &old, &new);
        for edit in diff.iter().filter(|edit| edit.tag() != DiffTag::Equal) {
            let (went, came) = (&old[edit.old_range()], &new[edit.new_range()]);
            let title = match texts.and_then(|texts| texts.around(&new, &edit.new_range())) {
                Some((name, true)) => format!("{name} changed"),
                Some((name, false)) if went.is_empty() => format!("{name} is now printed"),
                Some((name, false)) => format!("{name} is printed in place of {}", quote(went)),
                None if came.is_empty() => format!("{} is no longer printed", quote(went)),
                None if went.is_empty() => format!("{} is now printed", quote(came)),
                None => format!("{} became {}", quote(went), quote(came)),
            };
            titles.extend((!titles.contains(&title)).then_some(title));
            let edit = (went.join(" "), came.join(" "));
            edits.extend((!edits.contains(&edit)).then_some(edit));
        }
        if edits.is_empty() {
            return Self { title: "only the spacing changed".into(), edits };
        }
        Self { title: list(titles), edits }
    }

    /// `surprises` are conditions with commas between, as a check of changes gives them.
    pub fn of_changes(surprises: &str) -> Self {
        let item = |surprise: &str| match surprise.split(' ').collect::<Vec<_>>()[..] {
            [kind @ ("flag" | "object"), which, ..] => format!("{kind} {which}"),
            ["location", ..] => "the location".into(),
            _ => "the state".into(),
        };
        let items: Vec<_> = surprises.split(", ").map(item).collect();
        let verb = if items.len() == 1 { "differs" } else { "differ" };
        Self { title: format!("{} {verb}", items.join(", ")), edits: Vec::new() }
    }
}

fn list(mut titles: Vec<String>) -> String {
    if titles.len() > MOST_NAMED {
        let more = titles.split_off(MOST_NAMED).len();
        titles.push(format!("and {more} more"));
    }
    titles.join(", ")
}

/// Runs of letters and digits, and each mark by itself.
fn words(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(|it: char| !it.is_alphanumeric()).flat_map(|piece| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        [word, piece[word.len()..].trim()]
    });
    pieces.filter(|word| !word.is_empty()).collect()
}

/// With a space before and after each word, so that only whole words match.
fn spaced(words: &[&str]) -> String {
    words.iter().fold(" ".to_owned(), |text, word| text + word + " ")
}

fn quote(words: &[&str]) -> String {
    let mut text = String::new();
    for word in words {
        let is_apart = !text.is_empty() && word.starts_with(char::is_alphanumeric);
        text.extend([if is_apart && !text.ends_with('\'') { " " } else { "" }, word]);
    }
    if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTE) {
        text.replace_range(end.., "…");
    }
    format!("\"{text}\"")
}
