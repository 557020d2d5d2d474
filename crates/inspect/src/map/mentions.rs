//! The directions that a text speaks of, in English or Spanish.

use super::Direction::{self, *};

/// Each direction's abbreviations, which count only in capitals.
const ABBREVIATIONS: [(Direction, &[&str]); 12] = [
    (NorthEast, &["NE"]),
    (NorthWest, &["NW", "NO"]),
    (SouthEast, &["SE"]),
    (SouthWest, &["SW", "SO"]),
    (North, &["N"]),
    (South, &["S"]),
    (East, &["E"]),
    (West, &["W", "O"]),
    (Up, &["U"]),
    (Down, &["D"]),
    (In, &["IN"]),
    (Out, &["OUT"]),
];
const ENDINGS: [&str; 6] = ["wards", "ward", "erly", "ern", "ly", ""];

fn abbreviated(word: &str) -> Option<Direction> {
    if word.len() > 3 || !word.starts_with(|it: char| it.is_ascii_uppercase()) {
        return None;
    }
    ABBREVIATIONS.iter().find(|row| row.1.contains(&word)).map(|row| row.0)
}

/// The direction that a word in small letters names, with or without an ending.
fn named(word: &str) -> Option<Direction> {
    let of_root = |root: &str| {
        Some(match root {
            "northeast" | "noreste" | "nordeste" => NorthEast,
            "northwest" | "noroeste" => NorthWest,
            "southeast" | "sureste" | "sudeste" => SouthEast,
            "southwest" | "suroeste" | "sudoeste" => SouthWest,
            "north" | "norte" => North,
            "south" | "sur" => South,
            "east" | "este" => East,
            "west" | "oeste" => West,
            "up" | "upstairs" | "above" | "ascend" | "ascends" => Up,
            "arriba" | "sube" | "suben" | "subir" | "asciende" | "ascienden" => Up,
            "down" | "downstairs" | "below" | "descend" | "descends" => Down,
            "abajo" | "baja" | "bajan" | "bajar" | "desciende" => Down,
            "inside" | "enter" | "entrance" | "entrar" | "entrada" | "dentro" => In,
            "out" | "outside" | "salir" | "salida" | "fuera" => Out,
            _ => return None,
        })
    };
    ENDINGS.into_iter().find_map(|ending| of_root(word.strip_suffix(ending)?))
}

impl Direction {
    /// The directions that a text may name. Some of these words have other meanings, so check each
    /// against the ways that there are.
    pub fn mentioned_in(text: &str) -> Vec<Self> {
        let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '\'' | '’');
        let mut words = text.split(|letter| !is_in_word(letter)).peekable();
        let (mut found, mut lower) = (Vec::new(), String::new());
        while let Some(word) = words.next() {
            // "north-east" and "north east"; a comma leaves an empty word between the two.
            let next = words.peek().filter(|next| word.len() > 2 && next.len() > 2);
            lower.clear();
            lower.extend([word, next.unwrap_or(&"")]);
            lower.make_ascii_lowercase();
            let joined = next.and_then(|_| named(&lower)).inspect(|_| _ = words.next());
            found.extend(
                joined.or_else(|| abbreviated(word)).or_else(|| named(&lower[..word.len()])),
            );
        }
        found.sort();
        found.dedup();
        found
    }

    pub(super) fn abbreviation(self) -> &'static str {
        ABBREVIATIONS.iter().find(|row| row.0 == self).map_or("", |row| row.1[0])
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
