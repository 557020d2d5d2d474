//! Repeats PAW's word wrap and cursor moves, to learn where each character fell.

use std::mem::take;

use pawprint_database::Charmap;
use pawprint_database::wrap::WordWrap;

use super::row::{COLUMNS, Cell, End, Row};
use super::{Event, Style};
use crate::Picture;

const SCREEN_ROWS: usize = 22;
const COLOURS: u8 = 8;

pub(super) enum Part {
    Rows(Vec<Row>),
    /// From a program that is no PAW game.
    Verbatim(Vec<Row>),
    Status(Vec<Row>),
    Picture(Picture),
    Clear,
}

pub(super) struct Typeset {
    /// Without the pictures, which leave the text as it would be without them.
    pub parts: Vec<Part>,
    pub pictures: Vec<Drawn>,
    pub prompt: Vec<Row>,
}

/// A picture, and the row that printing had reached.
pub(super) struct Drawn {
    pub picture: Picture,
    pub part: usize,
    pub row: usize,
}

/// `is_verbatim` is for the ROM's printing, which breaks a word at the margin.
pub(super) fn typeset(events: &[Event], charmap: &Charmap, is_verbatim: bool) -> Typeset {
    let mut setter = Setter { is_verbatim, ..Setter::default() };
    for (event, comes_back) in events.iter().zip(comes_back(events)) {
        setter.follow(event, comes_back, charmap);
    }
    setter.sheet().flush();
    setter.end_screen();
    Typeset { parts: setter.parts, pictures: setter.pictures, prompt: setter.prompt.take_rows() }
}

/// Prints over a screen's rows, from a row and column.
pub(super) fn overprint(rows: &mut Vec<Row>, from: (u8, u8), events: &[Event], charmap: &Charmap) {
    let status = Sheet { rows: take(rows), top: Some(0), overprints: true, ..Sheet::default() };
    let mut setter = Setter { status, target: Target::Status, ..Setter::default() };
    for event in [Event::At { row: from.0, column: from.1 }].iter().chain(events) {
        setter.follow(event, true, charmap);
    }
    setter.status.flush();
    *rows = setter.status.rows;
}

/// For each event, whether BACKAT will undo a cursor move made there.
pub(super) fn comes_back(events: &[Event]) -> Vec<bool> {
    let mut comes_back = vec![false; events.len()];
    let mut ahead = false;
    for (event, answer) in events.iter().zip(&mut comes_back).rev() {
        match event {
            Event::BackAt => ahead = true,
            Event::SaveAt | Event::Clear | Event::Prompt => ahead = false,
            _ => {}
        }
        *answer = ahead;
    }
    comes_back
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Target {
    #[default]
    Story,
    Status,
    Prompt,
}

/// Sorts the stream into story, status line and prompt.
#[derive(Default)]
struct Setter {
    parts: Vec<Part>,
    pictures: Vec<Drawn>,
    /// The first part since the screen was last cleared.
    screen_start: usize,
    first_picture: usize,
    story: Sheet,
    status: Sheet,
    prompt: Sheet,
    target: Target,
    in_prompt: bool,
    is_verbatim: bool,
    style: Style,
}

impl Setter {
    fn sheet(&mut self) -> &mut Sheet {
        match self.target {
            Target::Story => &mut self.story,
            Target::Status => &mut self.status,
            Target::Prompt => &mut self.prompt,
        }
    }

    fn follow(&mut self, event: &Event, comes_back: bool, charmap: &Charmap) {
        if let Event::Char { code, font } = *event {
            self.print(code, font, charmap);
        } else {
            self.control(event, comes_back);
        }
    }

    fn print(&mut self, code: u8, font: u8, charmap: &Charmap) {
        let (style, is_verbatim) = (self.style, self.is_verbatim);
        let sheet = self.sheet();
        match code {
            b' ' if !is_verbatim => sheet.space(style),
            ..b' ' => sheet.flush(),
            _ => {
                let character = printable(charmap.char(font, code).unwrap_or(' '));
                sheet.character(Cell { character, code, font, style });
                if is_verbatim {
                    sheet.flush();
                }
            }
        }
    }

    fn control(&mut self, event: &Event, comes_back: bool) {
        // A word runs on from one message into the next, but not past a control code.
        if !matches!(event, Event::Source(_) | Event::Picture(_)) {
            self.sheet().flush();
        }
        if matches!(event, Event::Resume | Event::Source(Some(_)) | Event::Clear) {
            self.leave_prompt();
        }
        match *event {
            Event::NewLine => self.sheet().new_line(),
            Event::HalfTab => self.sheet().half_tab(),
            Event::Tab(column) => self.sheet().tab(usize::from(column) % COLUMNS),
            Event::Backspace => self.sheet().backspace(),
            Event::Ink(ink) => self.style.ink = (ink < COLOURS).then_some(ink),
            Event::Paper(paper) => self.style.paper = (paper < COLOURS).then_some(paper),
            Event::Bright(on) => self.style.bright = on,
            Event::Flash(on) => self.style.flash = on,
            Event::Inverse(on) => self.style.inverse = on,
            Event::ResetColours => self.style = Style::default(),
            Event::At { row, column } => {
                if comes_back {
                    self.target = Target::Status;
                    self.status.overprints = true;
                }
                self.sheet().move_to(row.into(), usize::from(column) % COLUMNS);
            }
            Event::BackAt => {
                self.target = if self.in_prompt { Target::Prompt } else { Target::Story };
            }
            Event::Clear => {
                self.end_screen();
                self.parts.push(Part::Clear);
                self.screen_start = self.parts.len();
                self.story.top = Some(0);
                self.style = Style::default();
            }
            Event::Picture(ref picture) => {
                let (part, row) = (self.parts.len(), self.story.unfinished_row());
                self.pictures.push(Drawn { picture: picture.clone(), part, row });
            }
            Event::Prompt => {
                self.leave_prompt();
                (self.target, self.in_prompt) = (Target::Prompt, true);
            }
            Event::Screen(ref text) => self.sheet().copy_screen(text),
            Event::SaveAt | Event::Resume | Event::Source(_) => {}
            Event::Char { .. } | Event::ScreenTop(_) | Event::Scene { .. } => {}
        }
    }

    fn leave_prompt(&mut self) {
        if take(&mut self.in_prompt) {
            self.prompt = Sheet::default();
            self.target = Target::Story;
            self.end_screen();
        }
    }

    fn end_story(&mut self) {
        let rows = self.story.take_rows();
        if !rows.is_empty() {
            self.parts.push(if self.is_verbatim { Part::Verbatim(rows) } else { Part::Rows(rows) });
        }
    }

    /// Puts the status lines, as last drawn, above or below the story that they stood beside.
    fn end_screen(&mut self) {
        self.end_story();
        let mut upper = self.status.take_rows();
        let mut lower = upper.split_off(upper.len().min(SCREEN_ROWS / 2));
        upper.retain(|row| !row.is_blank());
        lower.retain(|row| !row.is_blank());
        if !upper.is_empty() {
            self.parts.insert(self.screen_start, Part::Status(upper));
            let later = self.pictures.iter_mut().skip(self.first_picture);
            later.for_each(|drawn| drawn.part += 1);
        }
        if !lower.is_empty() {
            self.parts.push(Part::Status(lower));
        }
        self.first_picture = self.pictures.len();
        self.screen_start = self.parts.len();
    }
}

fn printable(character: char) -> char {
    let is_space = || character.is_control() || character.is_whitespace();
    if character.is_ascii_graphic() || !is_space() { character } else { ' ' }
}

/// A screen that grows instead of scrolling.
#[derive(Default)]
struct Sheet {
    /// Rows that later text replaced, or whose place on the screen is unknown.
    earlier: Vec<Row>,
    rows: Vec<Row>,
    /// Which of `rows` is at the top of the screen, if that is known.
    top: Option<usize>,
    row: usize,
    /// `COLUMNS` while the row is full.
    column: usize,
    /// Where the cursor entered its row.
    entered_at: usize,
    word: Vec<Cell>,
    /// How many spaces have come since the last character.
    spaces: usize,
    /// Text that is printed over is forgotten.
    overprints: bool,
    backspaces: usize,
}

impl WordWrap for Sheet {
    type Letter = Cell;

    fn column(&self) -> usize {
        self.column
    }

    fn word(&mut self) -> &mut Vec<Cell> {
        &mut self.word
    }

    fn wrap(&mut self) {
        self.next_row(End::Wrap { spaces: self.spaces });
    }

    fn print(&mut self, cell: Cell) {
        self.put(cell);
        self.spaces = 0;
    }
}

impl Sheet {
    /// A change of font is a control code, so it ends a word, though the stream leaves it out.
    fn character(&mut self, cell: Cell) {
        if self.word.last().is_some_and(|last| last.font != cell.font) {
            self.flush();
        }
        self.letter(cell);
    }

    fn space(&mut self, style: Style) {
        if self.flush_at_space() {
            self.put(Cell { style, ..Cell::blank() });
        }
        self.spaces += 1;
    }

    fn new_line(&mut self) {
        if self.overprints {
            let column = self.column;
            self.current().cells.truncate(column);
        }
        self.next_row(End::NewLine);
    }

    fn half_tab(&mut self) {
        let half = COLUMNS / 2;
        self.tab(if (half..COLUMNS).contains(&self.column) { 0 } else { half });
    }

    fn tab(&mut self, column: usize) {
        let count = (column + COLUMNS - self.column) % COLUMNS;
        for _ in 0..count {
            if self.column == COLUMNS {
                self.next_row(End::NewLine);
            }
            self.put(Cell::blank());
            self.spaces += 1;
        }
    }

    fn backspace(&mut self) {
        if self.column > 0 {
            self.column -= 1;
            self.backspaces += 1;
        }
    }

    fn move_to(&mut self, row: usize, column: usize) {
        if self.top.is_none() {
            self.set_aside();
        }
        let row = *self.top.get_or_insert(0) + row.min(SCREEN_ROWS + 1);
        (self.row, self.column, self.entered_at) = (row, column, column);
        (self.spaces, self.backspaces) = (0, 0);
    }

    fn next_row(&mut self, end: End) {
        let row = self.current();
        row.end = end;
        self.row += 1;
        (self.column, self.entered_at, self.spaces, self.backspaces) = (0, 0, 0, 0);
        if !self.overprints {
            self.top = self.top.map(|top| top.max((self.row + 1).saturating_sub(SCREEN_ROWS)));
        }
    }

    fn put(&mut self, cell: Cell) {
        let column = self.column;
        // Most characters only lengthen their row.
        if let Some(row) = self.rows.get_mut(self.row)
            && row.cells.len() == column
            && self.backspaces == 0
        {
            row.cells.push(cell);
            self.column += 1;
        } else {
            self.put_anywhere(cell);
        }
    }

    fn put_anywhere(&mut self, cell: Cell) {
        let column = self.column;
        let under = self.current().cells.get(column).copied().filter(|under| !under.is_blank());
        let corrects = self.backspaces > 0;
        self.backspaces = self.backspaces.saturating_sub(1);
        let keeps_under = match under {
            // An accent or an underline, struck over its letter.
            Some(under) if corrects => {
                under.character.is_alphanumeric()
                    && !cell.character.is_alphanumeric()
                    && !cell.is_blank()
            }
            Some(under) if !self.overprints && under.character != cell.character => {
                if !cell.is_blank() {
                    self.turn_over();
                }
                cell.is_blank()
            }
            _ => false,
        };
        if !keeps_under {
            self.current().put(column, cell);
        }
        self.column += 1;
    }

    /// The player could read what is about to be printed over, so it stays and a new sheet starts.
    fn turn_over(&mut self) {
        let (from, to) = (self.entered_at.min(self.column), self.column);
        let begun = self.current().cells[from..to].to_vec();
        self.row -= self.top.unwrap_or(self.row);
        self.top = self.top.map(|_| 0);
        self.set_aside();
        for (column, cell) in (from..).zip(begun) {
            self.current().put(column, cell);
        }
    }

    /// The cursor's row, or the next if a sentence has just ended.
    fn unfinished_row(&self) -> usize {
        let printed = self.rows.get(self.row).into_iter().flat_map(|row| &row.cells);
        let last = printed.take(self.column).chain(&self.word).filter(|it| !it.is_blank()).last();
        let has_ended = last.is_some_and(|cell| matches!(cell.character, '.' | '!' | '?'));
        self.earlier.len() + self.row.min(self.rows.len()) + usize::from(has_ended)
    }

    fn set_aside(&mut self) {
        if let Some(last) = self.rows.last_mut() {
            last.end = End::Left;
        }
        self.earlier.append(&mut self.rows);
    }

    fn current(&mut self) -> &mut Row {
        if self.rows.len() <= self.row {
            self.rows.resize_with(self.row + 1, Row::default);
        }
        &mut self.rows[self.row]
    }

    fn copy_screen(&mut self, text: &str) {
        for line in text.lines() {
            if self.column > 0 {
                self.new_line();
            }
            let cell = |character| Cell { character: printable(character), ..Cell::blank() };
            self.current().cells = line.chars().map(cell).collect();
            self.next_row(End::Unknown);
        }
    }

    fn take_rows(&mut self) -> Vec<Row> {
        self.set_aside();
        take(self).earlier
    }
}
