//! Reads the words that a picture's TEXT commands draw.

use std::collections::BTreeSet;

use pawprint_database::{Charmap, Database, DrawAction};

use super::row::COLUMNS;

const ROWS: usize = 22;
/// Signs that frame words and are no part of them.
const FRAME: [char; 8] = [' ', '/', '\\', '|', '*', '#', '_', '='];
/// The interpreter's limit.
const DEEPEST_GOSUB: u8 = 10;
/// Far more than any real picture has. GOSUBs could otherwise multiply a few without end.
const MOST_COMMANDS: usize = 100_000;

/// A line to each row that has a word or a figure, with a double space between columns.
pub(super) fn words(number: u8, database: &Database, charmap: &Charmap) -> String {
    let mut page = Page { database, charmap, rows: [[(' ', 0); COLUMNS]; ROWS], commands: 0 };
    page.draw(number, 0);
    // A font that spells nothing is texture: a row of O for bubbles, or tiles for a wall.
    let spells = |pair: &&[(char, u8)]| {
        let are_letters = pair.iter().all(|(character, _)| character.is_alphanumeric());
        are_letters && pair[0].0 != pair[1].0 && pair[0].1 == pair[1].1
    };
    let pairs = page.rows.iter().flat_map(|row| row.windows(2));
    let fonts: BTreeSet<u8> = pairs.filter(spells).map(|pair| pair[0].1).collect();
    let line = |row: &[(char, u8); COLUMNS]| {
        let text =
            String::from_iter(row.map(|(it, font)| if fonts.contains(&font) { it } else { ' ' }));
        let parts = text.split("  ").map(|part| part.trim_matches(FRAME));
        Vec::from_iter(parts.filter(|part| part.contains(char::is_alphanumeric))).join("  ")
    };
    Vec::from_iter(page.rows.iter().map(line).filter(|line| !line.is_empty())).join("\n")
}

struct Page<'a> {
    database: &'a Database,
    charmap: &'a Charmap,
    /// Each character with its font.
    rows: [[(char, u8); COLUMNS]; ROWS],
    commands: usize,
}

impl Page<'_> {
    fn draw(&mut self, number: u8, depth: u8) {
        let Some(location) = self.database.locations.get(usize::from(number)) else { return };
        for command in &location.picture.commands {
            self.commands += 1;
            match command.action {
                _ if self.commands > MOST_COMMANDS => return,
                DrawAction::Gosub { location, .. } if depth < DEEPEST_GOSUB => {
                    self.draw(location, depth + 1);
                }
                DrawAction::Text { character, font, column, row, pen } => {
                    let character =
                        self.charmap.char(font, character).filter(|it| !it.is_control());
                    let row = self.rows.get_mut(usize::from(row));
                    let cell = row.and_then(|row| row.get_mut(usize::from(column)));
                    // What is struck over a letter underlines it or accents it.
                    if let Some(cell) = cell.filter(|cell| !pen.over || !cell.0.is_alphanumeric()) {
                        *cell = (character.unwrap_or(' '), font);
                    }
                }
                _ => {}
            }
        }
    }
}
