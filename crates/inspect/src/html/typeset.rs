//! Lays a text out as the interpreter prints it: 32 columns, wrapped at words, in its colours.

use pawprint_database::wrap::{COLUMNS, WordWrap};
use pawprint_database::{Database, Piece, Text, pieces};

/// Where a text is cut, since a browser refuses too tall a canvas.
const MOST_ROWS: usize = 512;
/// As an ink or paper: black or white, whichever stands out from the other.
const CONTRAST: u8 = 9;

/// Row, column, font, ink, paper and characters. Codes from 127 are written 256 higher, clear of
/// the control characters that HTML forbids.
type Run = (usize, usize, u8, u8, u8, String);

#[derive(Clone, Copy)]
struct Style {
    font: u8,
    ink: u8,
    paper: u8,
    bright: bool,
    inverse: bool,
}

impl Style {
    fn of(database: &Database) -> Self {
        let given = database.defaults;
        let (bright, inverse) = (given.bright == 1, given.inverse == 1);
        Self { font: 0, ink: given.ink, paper: given.paper, bright, inverse }
    }

    /// Ink and paper, as indexes into the palette.
    fn colours(self) -> (u8, u8) {
        let against = |other: u8| if other & 7 < 4 { 7 } else { 0 };
        let paper = if self.paper == CONTRAST { against(self.ink) } else { self.paper & 7 };
        let ink = if self.ink > 7 { against(paper) } else { self.ink };
        let (ink, paper) = if self.inverse { (paper, ink) } else { (ink, paper) };
        let bright = u8::from(self.bright) << 3;
        (ink | bright, paper | bright)
    }
}

/// The colour of the game's empty screen.
pub(super) fn background(database: &Database) -> u8 {
    Style { inverse: false, ..Style::of(database) }.colours().1
}

/// `None` if the text prints nothing.
pub(super) fn runs_as_json(database: &Database, font: u8, text: &Text) -> Option<String> {
    let runs = typeset(database, font, text);
    serde_json::to_string(&runs).ok().filter(|_| !runs.is_empty())
}

fn typeset(database: &Database, font: u8, text: &Text) -> Vec<Run> {
    let mut setter = Setter {
        style: Style::of(database),
        fonts: database.fonts.len(),
        runs: Vec::new(),
        word: Vec::new(),
        row: 0,
        column: 0,
    };
    setter.obey(Piece::Font(font));
    pieces(&text.bytes).for_each(|piece| setter.obey(piece));
    setter.flush();
    let mut runs = setter.runs;
    let top = runs.iter().map(|run| run.0).min().unwrap_or(0);
    runs.iter_mut().for_each(|run| run.0 -= top);
    runs.retain(|run| run.0 < MOST_ROWS);
    runs
}

struct Setter {
    style: Style,
    fonts: usize,
    runs: Vec<Run>,
    /// Held back until it is known to fit in the row.
    word: Vec<u8>,
    row: usize,
    /// `COLUMNS` when the row is full.
    column: usize,
}

impl WordWrap for Setter {
    type Letter = u8;

    fn column(&self) -> usize {
        self.column
    }

    fn word(&mut self) -> &mut Vec<u8> {
        &mut self.word
    }

    fn wrap(&mut self) {
        self.pad_to(COLUMNS);
    }

    fn print(&mut self, code: u8) {
        self.put(code);
    }
}

impl Setter {
    fn obey(&mut self, piece: Piece) {
        match piece {
            Piece::Char(b' ') => {
                if self.flush_at_space() {
                    self.put(b' ');
                }
            }
            Piece::Char(code) => self.letter(code),
            Piece::ObjectName => self.obey(Piece::Char(b'_')),
            Piece::Keyword(keyword) => {
                let mut spelt = String::new();
                keyword.print(&mut spelt);
                spelt.bytes().for_each(|code| self.obey(Piece::Char(code)));
            }
            control => {
                self.flush();
                self.control(control);
            }
        }
    }

    fn control(&mut self, piece: Piece) {
        match piece {
            Piece::NewLine => {
                self.pad_to(COLUMNS);
                (self.row, self.column) = (self.row + 1, 0);
            }
            Piece::Comma => self.pad_to(if self.column % COLUMNS < 16 { 16 } else { COLUMNS }),
            Piece::Tab(column) => self.pad_to(usize::from(column) % COLUMNS),
            Piece::At(row, column) => {
                (self.row, self.column) = (row.into(), usize::from(column) % COLUMNS);
            }
            Piece::Left => self.column = self.column.saturating_sub(1),
            Piece::Right => self.column = COLUMNS.min(self.column + 1),
            Piece::Font(font) if usize::from(font) <= self.fonts => self.style.font = font,
            // 8 keeps the colour that is there.
            Piece::Ink(ink) if ink != 8 => self.style.ink = ink,
            Piece::Paper(paper) if paper != 8 => self.style.paper = paper,
            Piece::Bright(bright) => self.style.bright = bright == 1,
            Piece::Inverse(inverse) => self.style.inverse = inverse == 1,
            _ => {}
        }
    }

    /// Prints spaces up to a column, of the next row if this one is past it.
    fn pad_to(&mut self, column: usize) {
        while self.column % COLUMNS != column % COLUMNS || (column, self.column) == (COLUMNS, 0) {
            self.put(b' ');
        }
    }

    fn put(&mut self, code: u8) {
        if self.column == COLUMNS {
            (self.row, self.column) = (self.row + 1, 0);
        }
        let (ink, paper) = self.style.colours();
        let written = if code < 127 { code.into() } else { 256 + u32::from(code) };
        let written = char::from_u32(written).unwrap_or(' ');
        let here = (self.row, self.column, self.style.font, ink, paper);
        match self.runs.last_mut() {
            Some(run) if (run.0, run.1 + run.5.chars().count(), run.2, run.3, run.4) == here => {
                run.5.push(written);
            }
            _ => self.runs.push((here.0, here.1, here.2, ink, paper, written.into())),
        }
        self.column += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_laid_out_as_the_game_prints_it() {
        let mut database = Database { fonts: vec![[0; 768]], ..Database::default() };
        database.defaults.ink = CONTRAST;
        let full = "x".repeat(COLUMNS);
        let cases = [
            ("a word that does not fit moves down", format!("{} abc", &full[2..]), "1,0 0 7/0 abc"),
            ("spaces after a full row vanish", format!("{full}  a"), "1,0 0 7/0 a"),
            ("a full row and a new line are one break", format!("{full}\x07a"), "1,0 0 7/0 a"),
            ("an empty line stays", "a\x07\x07b".into(), "2,0 0 7/0 b"),
            ("contrast follows the paper", "a\x11\x06b".into(), "0,1 0 0/6 b"),
            ("bright and inverse", "\x10\x02\x13\x01\x14\x01a".into(), "0,0 0 8/10 a"),
            ("a font that the game lacks is ignored", "\x01a\x05b".into(), "0,0 1 7/0 ab"),
            ("a comma moves to the half line", "a\x06\x01b".into(), "0,16 1 7/0 b"),
            ("a tab behind the cursor wraps", "abc\x17\x02\x00\x01d".into(), "1,2 1 7/0 d"),
            ("rows above the first are dropped", "\x16\x09\x04a".into(), "0,4 0 7/0 a"),
        ];
        for (why, text, last_run) in cases {
            let runs = typeset(&database, 0, &text.as_bytes().into());
            let (row, column, font, ink, paper, codes) = runs.last().unwrap();
            assert_eq!(format!("{row},{column} {font} {ink}/{paper} {codes}"), last_run, "{why}");
        }
    }
}
