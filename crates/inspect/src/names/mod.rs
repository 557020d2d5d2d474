//! Titles short enough for a box.

use crate::Subject;

impl Subject {
    /// What a player would call each location, by its number. Empty where nothing names it.
    pub fn room_names(&self) -> Vec<String> {
        let locations = (0..=u8::MAX).take(self.database().locations.len());
        locations.map(|id| short(&self.location_name(id))).collect()
    }
}

/// Openings that say nothing of the place. One of each row is dropped, in order.
const OPENINGS: [&[&str]; 4] = [
    &[
        "you are",
        "you're",
        "you stand",
        "you have arrived",
        "you arrive",
        "you have reached",
        "you have come to",
        "you have entered",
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

/// "You are in a damp cellar" becomes "Damp cellar", and "CELLAR It is damp" becomes "CELLAR".
fn short(name: &str) -> String {
    if let Some(heading) = heading(name) {
        return heading.to_owned();
    }
    let mut name = name;
    if after_any(name, OPENINGS[0]).is_some() {
        let rows = OPENINGS.into_iter().chain([ARTICLES]);
        name = rows.fold(name, |rest, row| after_any(rest, row).unwrap_or(rest));
    }
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Capitals that are followed by the start of a sentence.
fn heading(name: &str) -> Option<&str> {
    let (heading, rest) = name[..name.find(char::is_lowercase)?].rsplit_once(' ')?;
    let capitals = heading.chars().filter(|letter| letter.is_uppercase()).count();
    (capitals >= 3 && !rest.is_empty()).then_some(heading)
}

fn after_any<'a>(text: &'a str, openings: &[&str]) -> Option<&'a str> {
    openings.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        rest.strip_prefix(' ').filter(|_| start.to_lowercase() == *opening)
    })
}
