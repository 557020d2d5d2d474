//! Errors and warnings: gathered with their places, then shown with their lines.

use std::fmt;
use std::path::PathBuf;

use super::input::Source;
use super::scanner::Span;

/// Of errors, and again of warnings.
const MAX_LISTED: usize = 50;
/// How much of a long line is quoted either side of the place, and of a long name.
const CONTEXT: usize = 60;
const GENERAL_CODE: &str = "source";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// One thing wrong with the source. It displays over several lines, with the place marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// The kind of fault, such as `flag-clash`, or else `source`. It never changes.
    pub code: &'static str,
    pub path: PathBuf,
    /// From 1, or 0 for the file as a whole.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    pub message: String,
    quoted: String,
    marker: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, quoted, marker, .. } = self;
        let path = printable(self.path.to_string_lossy().chars());
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        if *line == 0 {
            return write!(f, "{path}: {severity}: {message}");
        }
        writeln!(f, "{path}:{line}:{column}: {severity}: {message}")?;
        write!(f, "{line:>6} | {quoted}\n       | {marker}")
    }
}

/// Why source did not compile: at least one error, with any warnings, in order of place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostics {
    pub list: Vec<Diagnostic>,
    /// How many more errors there were.
    pub unlisted: usize,
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.list.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n" })?;
        }
        match self.unlisted {
            0 => Ok(()),
            count => write!(f, "\nand {count} more"),
        }
    }
}

impl std::error::Error for Diagnostics {}

#[derive(Default)]
pub(super) struct Report {
    errors: Vec<(Span, String)>,
    warnings: Vec<(Span, &'static str, String)>,
    unlisted: usize,
    /// Part of the source could not be read, so names that it declared are missing.
    pub lost: bool,
}

impl Report {
    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        if self.errors.len() == MAX_LISTED {
            self.unlisted += 1;
        } else if span.line == 0 || self.errors.iter().all(|(earlier, _)| *earlier != span) {
            self.errors.push((span, message.into()));
        }
    }

    pub fn fatal(&mut self, span: Span, message: impl Into<String>) {
        self.lost = true;
        self.error(span, message);
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        if self.warnings.len() < MAX_LISTED {
            self.warnings.push((span, GENERAL_CODE, message.into()));
        }
    }

    /// Warns at the first place where this message applies.
    pub fn warn_once(&mut self, span: Span, code: &'static str, message: String) {
        if self.warnings.len() < MAX_LISTED && self.warnings.iter().all(|it| it.2 != message) {
            self.warnings.push((span, code, message));
        }
    }

    /// Reports a name that means nothing here, with the likeliest of those that would.
    pub fn unknown<'a>(
        &mut self,
        span: Span,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let mut message = format!("unknown {kind} `{}`", brief(name));
        if self.errors.len() < MAX_LISTED
            && let Some(nearest) =
                pawprint_database::did_you_mean(brief(name), known.into_iter().map(brief))
        {
            message += &format!("; did you mean `{nearest}`?");
        }
        self.error(span, message);
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn finish(self, sources: &[Source]) -> Diagnostics {
        let errors = self
            .errors
            .into_iter()
            .map(|(span, text)| (Severity::Error, (span, GENERAL_CODE, text)));
        let warnings = self.warnings.into_iter().map(|found| (Severity::Warning, found));
        let mut all: Vec<_> = errors.chain(warnings).collect();
        all.sort_by_key(|(_, (span, ..))| (span.line == 0, span.place()));
        let list = all.into_iter().map(|(severity, (span, code, message))| {
            let source = &sources[span.place().file];
            let (quoted, marker) = quote(&source.text, span);
            let Span { line, column, .. } = span;
            let (path, message) = (source.path.clone(), printable(message.chars()));
            Diagnostic { severity, code, path, line, column, message, quoted, marker }
        });
        Diagnostics { list: list.collect(), unlisted: self.unlisted }
    }
}

/// As much of a name as a message can carry.
pub(super) fn brief(name: &str) -> &str {
    name.char_indices().nth(CONTEXT).map_or(name, |(end, _)| &name[..end])
}

/// The line of a span, and the marks to go under it.
fn quote(text: &str, span: Span) -> (String, String) {
    let line = text.lines().nth((span.line as usize).saturating_sub(1)).unwrap_or("");
    let before = (span.column as usize).saturating_sub(1);
    let skipped = before.saturating_sub(CONTEXT);
    let quoted = printable(line.chars().skip(skipped).take(2 * CONTEXT));
    let marks = "^".repeat((span.width as usize).clamp(1, CONTEXT));
    (quoted, " ".repeat(before - skipped) + &marks)
}

/// Keeps control characters from the terminal.
fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
