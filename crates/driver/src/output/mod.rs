//! Turns the interpreter's print stream into text that reads well at any width.
//!
//! `typeset` repeats PAW's word wrap to learn where each character fell, and `reflow` uses that to
//! undo what the author did for 32 columns. Where position alone cannot tell a split word from two
//! words, `lexicon` asks the game's other texts, and `capitals` puts drop capitals in their words. What
//! other programs print is kept `verbatim`.
//!
//! `story` tells the same stream for people, with the `status` bar set apart, the `lettering` of
//! pictures read, and `ornaments` and `emphasis` marked.

mod block;
mod capitals;
mod emphasis;
mod lettering;
mod lexicon;
mod ornaments;
mod reflow;
mod row;
mod status;
mod story;
#[cfg(test)]
mod tests;
mod typeset;
mod verbatim;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use block::{Block, Span, Style};
use lexicon::Lexicon;
use ornaments::Ornaments;
use pawprint_database::{Charmap, Database};
use row::Row;
use status::Places;
pub use story::{Narrator, Passage, Run, Story};
use typeset::{Part, Typeset};

use crate::{Picture, Site};

/// One step of the print stream, before word wrap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Char {
        code: u8,
        font: u8,
    },
    NewLine,
    HalfTab,
    Ink(u8),
    Paper(u8),
    Bright(bool),
    Flash(bool),
    Inverse(bool),
    ResetColours,
    At {
        row: u8,
        column: u8,
    },
    Tab(u8),
    Backspace,
    SaveAt,
    BackAt,
    Clear,
    /// What follows is the prompt and its marker.
    Prompt,
    /// The game goes on after a prompt. A condact, a picture or a clearing says so too.
    Resume,
    Picture(Picture),
    /// The condact now printing, or `None` for the interpreter itself.
    Source(Option<Site>),
    /// Rows read off the screen, each ended by `\n`.
    Screen(String),
    /// The row of the screen at which the next event's rows begin.
    ScreenTop(u8),
    /// How things stand when the game asks for a line. The top `fixed_rows` do not scroll.
    Scene {
        location: u8,
        fixed_rows: u8,
    },
}

/// What a game printed. It is laid out only when read.
#[derive(Clone, Default)]
pub struct Output {
    events: Vec<Event>,
    spelling: Arc<Spelling>,
}

/// What is known of a game's letters and words, shared by all its output.
#[derive(Default)]
struct Spelling {
    charmap: Arc<Charmap>,
    database: Option<Arc<Database>>,
    lexicon: OnceLock<Lexicon>,
    places: OnceLock<Places>,
    ornaments: OnceLock<Ornaments>,
    /// The program is no PAW game.
    is_verbatim: bool,
}

impl Spelling {
    fn ornaments(&self) -> Option<&Ornaments> {
        let database = self.database.as_ref()?;
        Some(self.ornaments.get_or_init(|| Ornaments::new(database.clone(), self.charmap.clone())))
    }

    fn places(&self) -> Option<&Places> {
        let database = self.database.as_deref()?;
        Some(self.places.get_or_init(|| Places::of_game(database, &self.charmap)))
    }

    fn lexicon(&self) -> Option<&Lexicon> {
        self.lexicon.get().or_else(|| {
            let database = self.database.as_deref()?;
            Some(self.lexicon.get_or_init(|| Lexicon::of_game(database, &self.charmap)))
        })
    }
}

impl Output {
    /// Tells which game is printing. Outputs made by [`Self::take`] remember it.
    pub(crate) fn set_game(&mut self, charmap: Arc<Charmap>, database: Option<Arc<Database>>) {
        let is_verbatim = database.is_none();
        self.spelling =
            Arc::new(Spelling { charmap, database, is_verbatim, ..Spelling::default() });
    }

    pub(crate) fn push(&mut self, event: Event) {
        if event == (Event::At { row: 0, column: 0 }) {
            self.cover_darkness();
        }
        match (self.events.last_mut(), event) {
            // Most condacts print nothing.
            (Some(Event::Source(last @ Some(_))), Event::Source(site @ Some(_))) => *last = site,
            (_, event) => self.events.push(event),
        }
    }

    /// A game that describes rooms itself may call them dark to silence the interpreter, and print
    /// over the message that says so before anyone can read it.
    fn cover_darkness(&mut self) {
        let Spelling { charmap, database: Some(database), .. } = &*self.spelling else { return };
        let Some(darkness) = database.system_messages.first() else { return };
        let start = self.events.iter().rposition(|it| matches!(it, Event::Clear | Event::Prompt));
        let Some(start) = start.filter(|&at| self.events[at] == Event::Clear) else { return };
        let ends = |it: &&mut Event| matches!(it, Event::NewLine | Event::At { .. });
        let line: Vec<_> = self.events[start..].iter_mut().take_while(|it| !ends(it)).collect();
        let character = |event: &&mut Event| match **event {
            Event::Char { code, font } => charmap.char(font, code),
            _ => None,
        };
        let text: String = line.iter().filter_map(character).collect();
        if text.len() <= row::COLUMNS && text.trim() == charmap.plain(darkness).trim() {
            for event in line {
                if let Event::Char { code, .. } = event {
                    *code = b' ';
                }
            }
        }
    }

    /// Hands over all that was printed so far.
    pub(crate) fn take(&mut self) -> Output {
        Output { events: std::mem::take(&mut self.events), spelling: self.spelling.clone() }
    }

    /// Adds what was printed next. Only the last prompt is kept.
    pub fn append(&mut self, later: Output) {
        if later.events.is_empty() {
            return;
        }
        if self.events.contains(&Event::Prompt) {
            self.events.push(Event::Resume);
        }
        self.events.extend(later.events);
        self.spelling = later.spelling;
    }

    /// Whether nothing was printed, drawn or cleared.
    pub fn is_empty(&self) -> bool {
        !self.events.iter().any(|event| {
            matches!(
                event,
                Event::Char { .. } | Event::Screen(_) | Event::Picture(_) | Event::Clear
            )
        })
    }

    fn typeset(&self) -> Typeset {
        typeset::typeset(&self.events, &self.spelling.charmap, self.spelling.is_verbatim)
    }

    /// Plain Unicode with a line to each paragraph, without the prompt or a final line end.
    pub fn text(&self) -> String {
        let blocks = reflow::blocks(self.typeset().parts, self.spelling.lexicon());
        lines(blocks.iter().map(Block::text))
    }

    /// The question and marker with which the game now waits for a line, or nothing.
    pub fn prompt(&self) -> String {
        // Nothing before the last prompt bears on its words.
        let start = self.events.iter().rposition(|event| matches!(event, Event::Prompt));
        let events = start.map_or(&[][..], |start| &self.events[start..]);
        let Spelling { charmap, is_verbatim, .. } = &*self.spelling;
        let rows = typeset::typeset(events, charmap, *is_verbatim).prompt;
        lines(reflow::paragraphs(&rows, self.spelling.lexicon()).iter().map(Block::text))
    }

    /// Everything but the prompt, in reading order and with its colours.
    pub fn blocks(&self) -> Vec<Block> {
        reflow::blocks(self.illustrated_parts(), self.spelling.lexicon())
    }

    /// The parts, with each picture before the paragraph that was being printed when it was drawn.
    fn illustrated_parts(&self) -> Vec<Part> {
        let Typeset { parts, pictures, .. } = self.typeset();
        let texts = |rows: &[Row]| -> Vec<String> {
            let blocks = reflow::blocks(vec![Part::Rows(rows.to_vec())], self.spelling.lexicon());
            blocks.iter().map(Block::text).filter(|text| !text.is_empty()).collect()
        };
        let mut pictures = pictures.into_iter().peekable();
        let mut illustrated = Vec::new();
        for (index, mut part) in parts.into_iter().enumerate() {
            let mut taken = 0;
            while let Some(drawn) = pictures.next_if(|drawn| drawn.part == index) {
                if let Part::Rows(rows) = &mut part {
                    let whole = texts(rows);
                    let starts =
                        |&row: &usize| [texts(&rows[..row]), texts(&rows[row..])].concat() == whole;
                    let latest = drawn.row.saturating_sub(taken).min(rows.len());
                    let row = (1..=latest).rfind(starts).unwrap_or(0);
                    illustrated.push(Part::Rows(rows.drain(..row).collect()));
                    taken += row;
                }
                illustrated.push(Part::Picture(drawn.picture));
            }
            illustrated.push(part);
        }
        illustrated.extend(pictures.map(|drawn| Part::Picture(drawn.picture)));
        illustrated
    }

    /// As [`Self::text`], but in the author's own layout, as the screen wraps it.
    pub fn columns32(&self) -> String {
        let mut text = String::new();
        for part in self.typeset().parts {
            let (Part::Rows(rows) | Part::Verbatim(rows) | Part::Status(rows)) = part else {
                continue;
            };
            for row in rows.iter().map(Row::text) {
                text.push_str(row.trim_end());
                text.push('\n');
            }
        }
        text.trim_matches('\n').to_owned()
    }

    /// Each text as it was sent to the screen, with the condact that printed it. The interpreter's
    /// own texts, such as descriptions and prompts, have none.
    pub fn sources(&self) -> Vec<(Option<Site>, String)> {
        let mut sources = vec![(None, String::new())];
        for event in &self.events {
            let last = sources.len() - 1;
            let text = &mut sources[last].1;
            match event {
                Event::Source(site) => sources.push((*site, String::new())),
                Event::Prompt | Event::Resume => sources.push((None, String::new())),
                &Event::Char { code, font } => text.extend(self.spelling.charmap.char(font, code)),
                Event::NewLine => text.push('\n'),
                Event::HalfTab | Event::Tab(_) | Event::At { .. } => text.push(' '),
                Event::Screen(rows) => text.push_str(rows),
                _ => {}
            }
        }
        for (_, text) in &mut sources {
            text.retain(|character| character == '\n' || !character.is_control());
        }
        sources.retain(|(_, text)| !text.trim().is_empty());
        sources
    }
}

/// Joins lines, with no empty one at either end or after another.
fn lines(lines: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = lines.collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim_matches('\n').to_owned()
}

impl PartialEq for Output {
    fn eq(&self, other: &Output) -> bool {
        self.events == other.events && self.spelling.charmap == other.spelling.charmap
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output")
            .field("text", &self.text())
            .field("prompt", &self.prompt())
            .finish()
    }
}
