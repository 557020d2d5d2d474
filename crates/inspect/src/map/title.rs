//! Titles short enough for a box.

/// Openings that say nothing of the place. One of each row is dropped, in order.
const OPENINGS: [&[&str]; 4] = [
    &[
        "you are",
        "you're",
        "you stand",
        "you find yourself",
        "i am",
        "i'm",
        "we are",
        "this is",
        "estás",
        "estas",
        "estoy",
        "te encuentras",
        "me encuentro",
        "te hallas",
    ],
    &["now"],
    &["standing", "stood"],
    &["in", "at", "on", "en"],
];
const ARTICLES: &[&str] = &["a", "an", "the", "un", "una", "el", "la"];

/// "You are in a damp cellar" becomes "Damp cellar".
pub(super) fn short(name: &str) -> String {
    if after_any(name, OPENINGS[0]).is_none() {
        return name.to_owned();
    }
    let rows = OPENINGS.into_iter().chain([ARTICLES]);
    let mut rest = rows.fold(name, |rest, row| after_any(rest, row).unwrap_or(rest)).chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

fn after_any<'a>(text: &'a str, openings: &[&str]) -> Option<&'a str> {
    openings.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        rest.strip_prefix(' ').filter(|_| start.to_lowercase() == *opening)
    })
}
