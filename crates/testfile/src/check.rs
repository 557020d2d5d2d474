//! What a line under a command asks for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fancy_regex::Regex;

use super::{Changes, Condition, ExactText, path_in, python, split_directive};

/// Something that must be so after a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check {
    pub line: usize,
    /// As written.
    pub source: String,
    pub kind: CheckKind,
    /// It must not be so. Only text and conditions can be negated.
    pub negated: bool,
    /// A failure ends the test.
    pub vital: bool,
    /// `{status}` or `{graphics}`: look for the text on the whole screen, not in the turn's output.
    pub on_screen: bool,
    /// Those of the `{exact}` lines after the first.
    pub(super) more_lines: Vec<usize>,
}

/// What a check looks at.
#[derive(Clone, Debug, PartialEq)]
pub enum CheckKind {
    /// The pattern occurs at least `count` times.
    Text {
        pattern: Pattern,
        count: usize,
    },
    /// All of a step's `{exact}` lines, as one check.
    Exact(ExactText),
    /// The whole of the question and marker with which the game then waits.
    Prompt(ExactText),
    State(Condition),
    Changes(Changes),
    Screen(PathBuf),
    Transcript(PathBuf),
}

/// Text to look for within any one line.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    regex: Option<Arc<Regex>>,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.is_regex() == other.is_regex()
    }
}

impl Pattern {
    /// Without the `/` of a regular expression.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_regex(&self) -> bool {
        self.regex.is_some()
    }

    /// How often it occurs. The error tells of an expression that takes too long to match.
    pub fn count(&self, output: &str) -> Result<usize, String> {
        let in_line = |line: &str| match &self.regex {
            Some(regex) => regex
                .find_iter(line)
                .try_fold(0, |count, found| found.map(|_| count + 1).map_err(Box::new))
                .map_err(|error| format!("simplify this regular expression: {error}")),
            // Occurrences may overlap, as in RegTest.
            None => Ok(line
                .char_indices()
                .filter(|&(at, _)| line[at..].starts_with(&self.text))
                .count()),
        };
        output.lines().map(in_line).sum()
    }

    fn parse(text: &str) -> Result<Self, String> {
        let Some(expression) = text.strip_prefix('/').map(str::trim) else {
            return Self::literal(text);
        };
        let regex = Regex::new(&python::respell(expression))
            .map_err(|error| format!("this is not a regular expression: {error}"))?;
        Ok(Self { regex: Some(Arc::new(regex)), ..Self::literal(expression)? })
    }

    fn literal(text: &str) -> Result<Self, String> {
        match text {
            "" => Err("this check has no text to look for".into()),
            _ => Ok(Self { text: text.into(), regex: None }),
        }
    }
}

pub(super) fn parse(line: usize, source: &str, folder: &Path) -> Result<Check, String> {
    let (mut negated, mut vital, mut on_screen, mut count) = (false, false, false, None);
    let mut rest = source;
    let kind = loop {
        rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix('!') {
            (negated, rest) = (true, after);
            continue;
        }
        // RegTest counts only literals, so what follows a count is never a regular expression.
        if let Some(count) = count.filter(|_| !rest.starts_with('{')) {
            break CheckKind::Text { pattern: Pattern::literal(rest)?, count };
        }
        if !rest.starts_with('{') {
            break CheckKind::Text { pattern: Pattern::parse(rest)?, count: 1 };
        }
        let (word, inside, after) = split_directive(rest)?;
        match (word.as_str(), inside) {
            ("invert", "") => negated = true,
            ("vital", "") => vital = true,
            ("status" | "graphic" | "graphics", "") => on_screen = true,
            ("count", _) => count = Some(parse_count(inside)?),
            ("text", "") => {
                let pattern = Pattern::literal(after.trim())?;
                break CheckKind::Text { pattern, count: count.unwrap_or(1) };
            }
            ("prompt", "") => break CheckKind::Prompt(ExactText::on_one_line(after)),
            ("exact", "") => {
                break CheckKind::Exact(ExactText::of(after.strip_prefix(' ').unwrap_or(after)));
            }
            _ => {
                let kind = parse_braced(&word, inside, folder)?;
                match after.trim() {
                    "" => break kind,
                    after => return Err(format!("\"{after}\" needs a line of its own")),
                }
            }
        }
        rest = after;
    };
    let is_text = matches!(kind, CheckKind::Text { .. });
    if !is_text && (on_screen || count.is_some()) {
        return Err("{count}, {status} and {graphics} go only before text to look for".into());
    }
    if negated && !is_text && !matches!(kind, CheckKind::State(_)) {
        return Err("only text and conditions can be negated".into());
    }
    Ok(Check {
        line,
        source: source.into(),
        kind,
        negated,
        vital,
        on_screen,
        more_lines: Vec::new(),
    })
}

fn parse_count(text: &str) -> Result<usize, String> {
    let count = text.trim_start_matches('=').trim().parse();
    count.map_err(|_| "write {count=N}, with a whole number for N".into())
}

fn parse_braced(word: &str, inside: &str, folder: &Path) -> Result<CheckKind, String> {
    match word {
        "screen" => path_in(folder, inside).map(CheckKind::Screen),
        "transcript" => path_in(folder, inside).map(CheckKind::Transcript),
        "changes" => Changes::parse(inside).map(CheckKind::Changes),
        "flag" | "location" | "object" | "ended" => {
            format!("{word} {inside}").parse().map(CheckKind::State).map_err(|e| e.to_string())
        }
        "winnable" if inside.is_empty() => Ok(CheckKind::State(Condition::winnable())),
        "winnable" => Err("{winnable} takes nothing after it".into()),
        "hyperlink" | "image" | "json" => Err(format!(
            "a Spectrum game has no {word} output; check its text, or use {{screen FILE.png}}"
        )),
        _ => Err(format!(
            "{{{word}}} is not a check; the checks are flag, location, object, ended, winnable, \
             changes, screen, transcript, exact, prompt and count=N; to look for a brace, start \
             with {{text}}"
        )),
    }
}
