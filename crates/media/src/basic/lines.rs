//! Cuts a listing into BASIC's lines, and numbers them.

use std::collections::BTreeMap;

use super::tokens::starts_statement;
use super::{BasicError, span};

const LAST_NUMBER: u16 = 9999;
/// How lines are numbered in a listing that has labels.
const FIRST_NUMBER: u16 = 10;
const NUMBER_STEP: u16 = 2;
pub(super) const LONGEST_LABEL: usize = 250;
const MOST_LABELS: usize = 10_000;
/// How many lines tell a listing from other writing.
const LINES_SAMPLED: usize = 40;

pub(super) struct Line {
    /// Where it starts in the text, from 1.
    pub place: usize,
    pub number: u16,
    pub text: String,
}

/// `None` if the listing has line numbers.
pub(super) type Labels = Option<BTreeMap<String, u16>>;

/// Without blank lines and comments, and with continued lines joined. Each has its place.
fn joined(listing: &str) -> impl Iterator<Item = (usize, String)> {
    let listing = listing.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let rows = listing.lines().flat_map(|row| row.trim_end_matches('\r').split('\r'));
    let mut rows = (1..).zip(rows);
    std::iter::from_fn(move || {
        let is_code = |row: &str| !row.trim().is_empty() && !row.trim_start().starts_with('#');
        let (place, mut row) = rows.find(|(_, row)| is_code(row))?;
        let mut text = String::new();
        while let Some(start) = continued(row) {
            text += start;
            row = rows.next().map_or("", |(_, row)| row);
        }
        Some((place, text + row))
    })
}

/// The row without its last backslash, if that is no escape.
fn continued(row: &str) -> Option<&str> {
    let trimmed = row.trim_end();
    let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
    (backslashes % 2 == 1).then(|| &trimmed[..trimmed.len() - 1])
}

fn split_number(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(span(text, |it| it.is_ascii_digit()))
}

fn split_label(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('@')?.split_once(':')?;
    (!name.is_empty() && !name.contains(char::is_whitespace)).then_some((name, rest))
}

pub(super) fn read(listing: &str) -> Result<(Vec<Line>, Labels), BasicError> {
    let mut rows = joined(listing).peekable();
    let has_numbers = rows.peek().is_some_and(|(_, text)| !split_number(text).0.is_empty());
    let (mut lines, mut labels) = (Vec::<Line>::new(), BTreeMap::new());
    for (place, text) in rows {
        let error = |fault: String| BasicError { line: place, fault };
        let (digits, mut rest) = split_number(&text);
        let previous = lines.last().map(|line| line.number);
        let number = match (has_numbers, digits) {
            (true, _) => digits.parse().unwrap_or(u16::MAX),
            (false, "") => previous.map_or(FIRST_NUMBER, |number| number + NUMBER_STEP),
            (false, _) => {
                let fault = "has a number, but the first line has none; number all or none";
                return Err(error(fault.into()));
            }
        };
        if number > LAST_NUMBER {
            return Err(error(match has_numbers {
                true => format!("must start with a number up to {LAST_NUMBER}"),
                false => format!("would be numbered past {LAST_NUMBER}"),
            }));
        }
        if let Some(previous) = previous.filter(|&previous| previous >= number) {
            return Err(error(format!("is numbered {number}, but comes after {previous}")));
        }
        while let Some((name, after)) = split_label(rest).filter(|_| !has_numbers) {
            if name.len() > LONGEST_LABEL || labels.len() == MOST_LABELS {
                let fault = format!(
                    "passes the limit of {MOST_LABELS} labels of {LONGEST_LABEL} characters"
                );
                return Err(error(fault));
            }
            if labels.insert(name.to_owned(), number).is_some() {
                return Err(error(format!("defines @{name} for the second time")));
            }
            rest = after;
        }
        if has_numbers || !rest.trim().is_empty() {
            lines.push(Line { place, number, text: rest.into() });
        }
    }
    Ok((lines, (!has_numbers).then_some(labels)))
}

/// Whether most of the first lines start as BASIC's do.
pub(crate) fn looks_like_listing(bytes: &[u8]) -> bool {
    let text = crate::decode_text(&bytes[..bytes.len().min(1 << 20)], None).text;
    let is_basic = |(_, text): (usize, String)| {
        split_label(&text).is_some() || starts_statement(split_number(&text).1.trim_start())
    };
    let verdicts: Vec<bool> = joined(&text).take(LINES_SAMPLED).map(is_basic).collect();
    2 * verdicts.iter().filter(|&&is_basic| is_basic).count() > verdicts.len()
}
