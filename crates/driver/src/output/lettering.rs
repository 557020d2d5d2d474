//! Reads the words that a picture's TEXT commands draw.

use pawprint_database::{Charmap, Database, DrawAction};

use super::row::COLUMNS;

const ROWS: usize = 22;
/// The interpreter's limit.
const DEEPEST_GOSUB: u8 = 10;
/// Far more than any real picture has. GOSUBs could otherwise multiply a few without end.
const MOST_COMMANDS: usize = 100_000;

/// A line to each row that has a word or a figure, with a double space between columns.
pub(super) fn words(number: u8, database: &Database, charmap: &Charmap) -> String {
    let mut page = Page { database, charmap, rows: [[' '; COLUMNS]; ROWS], commands: 0 };
    page.draw(number, 0);
    let line = |row: &[char; COLUMNS]| {
        let text = String::from_iter(row);
        let parts = text.split("  ").map(str::trim);
        Vec::from_iter(parts.filter(|part| part.contains(char::is_alphanumeric))).join("  ")
    };
    let lines: Vec<String> = page.rows.iter().map(line).filter(|line| !line.is_empty()).collect();
    // Letters that stand alone are texture: a row of O for bubbles, or an X for a window.
    let is_word = |word: &str| word.chars().min() != word.chars().max();
    let mut words = lines.iter().flat_map(|line| line.split(|it: char| !it.is_alphanumeric()));
    if words.any(is_word) { lines.join("\n") } else { String::new() }
}

struct Page<'a> {
    database: &'a Database,
    charmap: &'a Charmap,
    rows: [[char; COLUMNS]; ROWS],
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
                    if let Some(cell) = cell.filter(|cell| !pen.over || !cell.is_alphanumeric()) {
                        *cell = character.unwrap_or(' ');
                    }
                }
                _ => {}
            }
        }
    }
}
