//! Shows replies, as text or as JSON.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use pawprint_driver::{Block, Output, Picture, Span, Style, Wait};
use pawprint_media::Image;
use pawprint_session::{Listing, Pace, Reply, Session, question};

use super::json::{Json, Report};
use super::keyboard::{Input, PROMPT};
use super::pictures::Pictures;
use super::{TextOptions, style};

/// The width of the Spectrum's screen.
const AUTHORS_COLUMNS: usize = 32;
const USUAL_COLUMNS: usize = 80;

pub struct View {
    json: Option<Json>,
    pace: Pace,
    columns: Option<usize>,
    is_coloured: bool,
    /// Whether it is seen, and so can make use of drawings.
    is_visual: bool,
    pictures: Option<Pictures>,
    /// Many games draw it again on every turn.
    last_picture: Option<Image>,
    /// Whether the last line is empty, or there is none.
    is_after_gap: bool,
    /// The game's own words for the key that it waits for.
    key_request: Option<String>,
    /// Whether anything still reads what is shown.
    pub is_open: bool,
}

impl View {
    pub fn new(options: &TextOptions, pace: Pace) -> Self {
        let is_visual = !options.plain && !options.json;
        let has_codes = is_visual && io::stdout().is_terminal();
        let colours = anstream::AutoStream::choice(&io::stdout());
        Self {
            json: options.json.then(Json::default),
            pace,
            columns: options.columns.map(usize::from),
            is_coloured: has_codes && colours != anstream::ColorChoice::Never,
            is_visual,
            pictures: Pictures::detect(options.pictures).filter(|_| has_codes),
            last_picture: None,
            is_after_gap: true,
            key_request: None,
            is_open: true,
        }
    }

    pub fn draws_pictures(&self) -> bool {
        self.pictures.is_some()
    }

    pub fn key_request(&self) -> &str {
        self.key_request.as_deref().unwrap_or("[Press a key]")
    }

    /// Puts a piped command where a typed one would stand.
    pub fn echo(&mut self, input: &Input) -> Result<()> {
        let Some(line) = input.line().filter(|_| self.json.is_none()) else { return Ok(()) };
        if self.pace == Pace::Scripted {
            self.gap()?;
            self.write(&format!("{PROMPT}{line}\n"))?;
        }
        self.is_after_gap = false;
        Ok(())
    }

    pub fn show(&mut self, reply: &Reply, session: &Session) -> Result<()> {
        reply.warnings.iter().for_each(crate::note);
        let listing = reply.listing.as_ref().map(|listing| match listing {
            Listing::Map(map) if self.is_visual => map.boxes(self.width().unwrap_or(USUAL_COLUMNS)),
            other => other.to_string(),
        });
        if let Some(json) = &mut self.json {
            let notes: Vec<String> = reply.notes.iter().cloned().chain(listing).collect();
            let object = match &reply.turn {
                Some(turn) => json.turn(turn, session.driver().state(), &notes),
                None => without_turn(json, session, Vec::new(), &notes),
            };
            return self.write(&(object + "\n"));
        }
        let output = reply.turn.as_ref().map(|turn| &turn.output);
        output.map_or(Ok(()), |output| self.output(output))?;
        for line in listing.iter().flat_map(|listing| listing.lines()) {
            self.write(&format!("{line}\n"))?;
        }
        for note in &reply.notes {
            self.plain_text(&format!("[{note}]"))?;
        }
        let mut question = output.map(question);
        self.key_request = question.take_if(|question| {
            matches!(session.driver().wait(), Wait::Key { .. }) && question.lines().count() == 1
        });
        self.plain_text(&question.unwrap_or_default())?;
        if self.pace != Pace::Scripted { self.gap() } else { Ok(()) }
    }

    /// Says why an input was not played.
    pub fn complain(
        &mut self,
        error: &anyhow::Error,
        line_number: usize,
        session: &Session,
    ) -> Result<()> {
        if let Some(json) = &mut self.json {
            let object = without_turn(json, session, vec![format!("{error:#}")], &[]);
            self.write(&(object + "\n"))
        } else if self.pace == Pace::Scripted {
            crate::note(format_args!("line {line_number}: {error:#}"));
            Ok(())
        } else {
            self.plain_text(&format!("[{error:#}]"))?;
            self.gap()
        }
    }

    fn output(&mut self, output: &Output) -> Result<()> {
        if self.columns == Some(AUTHORS_COLUMNS) {
            for block in output.blocks() {
                if let Block::Picture(picture) = block {
                    self.picture(&picture)?;
                }
            }
            return output.columns32().lines().try_for_each(|row| self.write(&format!("{row}\n")));
        }
        // Empty lines wait for something to follow them.
        let (mut has_begun, mut wants_gap) = (false, false);
        for block in output.blocks() {
            if !matches!(block, Block::Picture(_)) && block.text().trim().is_empty() {
                wants_gap = has_begun;
                continue;
            }
            if std::mem::take(&mut wants_gap) {
                self.gap()?;
            }
            match &block {
                Block::Picture(picture) => self.picture(picture)?,
                _ => {
                    self.write(&style::paragraph(block.spans(), self.width(), self.is_coloured))?
                }
            }
            has_begun |= !matches!(block, Block::Picture(_));
        }
        Ok(())
    }

    fn picture(&mut self, picture: &Picture) -> Result<()> {
        let Some(pictures) = self.pictures else { return Ok(()) };
        let mut image = Image::from_screen(&picture.screen);
        image.height = image.height.min(usize::from(picture.rows.max(1)) * 8);
        image.pixels.truncate(image.width * image.height);
        if self.last_picture.as_ref() != Some(&image) {
            self.write(&pictures.show(&image, terminal_width().unwrap_or(USUAL_COLUMNS)))?;
            self.last_picture = Some(image);
        }
        Ok(())
    }

    fn plain_text(&mut self, text: &str) -> Result<()> {
        text.lines().try_for_each(|line| {
            let span = Span { text: line.replace(char::is_control, ""), style: Style::default() };
            self.write(&style::paragraph(&[span], self.width(), false))
        })
    }

    /// Asked each time, since the terminal may have been resized.
    fn width(&self) -> Option<usize> {
        self.columns.or_else(terminal_width)
    }

    fn gap(&mut self) -> Result<()> {
        if self.is_after_gap { Ok(()) } else { self.write("\n") }
    }

    /// `text` is whole lines.
    fn write(&mut self, text: &str) -> Result<()> {
        self.is_after_gap = text == "\n";
        let mut stdout = io::stdout();
        self.is_open &=
            crate::stdout::is_open(stdout.write_all(text.as_bytes()).and(stdout.flush()))?;
        Ok(())
    }
}

/// The object for a line that the game did not see.
fn without_turn(
    json: &mut Json,
    session: &Session,
    errors: Vec<String>,
    notes: &[String],
) -> String {
    let game = session.driver();
    json.report(Report { text: "", prompt: "", wait: *game.wait(), errors, notes }, game.state())
}

fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}
