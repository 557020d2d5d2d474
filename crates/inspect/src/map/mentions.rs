//! The directions that a text speaks of, in English or Spanish.

use super::Direction::{self, *};

/// Each direction's abbreviations, which count only in capitals, and its words.
const NAMES: [(Direction, &str, &str); 12] = [
    (NorthEast, "NE", "northeast noreste nordeste"),
    (NorthWest, "NW NO", "northwest noroeste"),
    (SouthEast, "SE", "southeast sureste sudeste"),
    (SouthWest, "SW SO", "southwest suroeste sudoeste"),
    (North, "N", "north norte"),
    (South, "S", "south sur"),
    (East, "E", "east este"),
    (West, "W O", "west oeste"),
    (Up, "U", "up upstairs above ascend ascends arriba sube suben subir asciende ascienden"),
    (Down, "D", "down downstairs below descend descends abajo baja bajan bajar desciende"),
    (In, "IN", "inside enter entrance entrar entrada dentro"),
    (Out, "OUT", "out outside salir salida fuera"),
];
const ENDINGS: [&str; 6] = ["wards", "ward", "erly", "ern", "ly", ""];

impl Direction {
    /// The directions that a text may name. Some of these words have other meanings, so check each
    /// against the ways that there are.
    pub fn mentioned_in(text: &str) -> Vec<Self> {
        let named = |word: &str| {
            let lower = word.to_lowercase();
            let is_it =
                |name: &str| ENDINGS.iter().any(|ending| lower.strip_suffix(ending) == Some(name));
            let fits = |(_, short, long): &&(Self, &str, &str)| {
                short.split_whitespace().any(|it| it == word) || long.split(' ').any(is_it)
            };
            NAMES.iter().find(fits).map(|row| row.0)
        };
        let is_in_word = |letter: char| letter.is_alphanumeric() || "'’".contains(letter);
        let mut words = text.split(|letter| !is_in_word(letter)).peekable();
        let mut found = Vec::new();
        while let Some(word) = words.next() {
            // "north-east" and "north east"; a comma leaves an empty word between the two.
            let pair = words.peek().filter(|next| word.len() > 2 && next.len() > 2);
            let joined = pair.and_then(|next| named(&format!("{word}{next}")));
            found.extend(joined.inspect(|_| _ = words.next()).or_else(|| named(word)));
        }
        found.sort();
        found.dedup();
        found
    }

    pub(super) fn abbreviation(self) -> &'static str {
        let names = NAMES.iter().find(|row| row.0 == self).map_or("", |row| row.1);
        names.split(' ').next().unwrap_or_default()
    }

    /// In small letters, such as `northeast`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[test]
fn directions_are_read_as_authors_write_them() {
    let cases: [(&str, &[Direction]); 6] = [
        ("A path runs north-east, and Southwards.", &[South, NorthEast]),
        ("Paths lead north, east and south west.", &[North, East, SouthWest]),
        ("Exits: N,SE,U", &[North, SouthEast, Up]),
        ("THE MAN'S HAT, at least.", &[]),
        ("Hay puertas al norte y al oeste.", &[North, West]),
        ("The western stairs descend.", &[West, Down]),
    ];
    for (text, expected) in cases {
        assert_eq!(Direction::mentioned_in(text), expected, "{text}");
    }
}
