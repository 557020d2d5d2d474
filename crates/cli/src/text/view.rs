//! Shows replies, as text or as JSON.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use pawprint_driver::{Output, Picture, Span, Story, Style, Wait};
use pawprint_media::Image;
use pawprint_session::{Listing, Pace, Reply, Session, picture_image, question};

use super::json::Json;
use super::keyboard::{Input, PROMPT};
use super::pictures::Pictures;
use super::story::{self, Item};
use super::{TextOptions, style};

/// The width of the Spectrum's screen.
const AUTHORS_COLUMNS: usize = 32;
const USUAL_COLUMNS: usize = 80;

pub struct View {
    json: Option<Json>,
    pace: Pace,
    columns: Option<usize>,
    is_terminal: bool,
    /// What has yet to be written. A reply goes out in one piece.
    pending: String,
    is_coloured: bool,
    /// Whether it is seen, and so can make use of drawings.
    is_visual: bool,
    /// Whether it is for a person, and not for a script that wants every word.
    tells_story: bool,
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
        let is_terminal = io::stdout().is_terminal();
        let has_codes = is_visual && is_terminal;
        let colours = anstream::AutoStream::choice(&io::stdout());
        Self {
            json: options.json.then(Json::default),
            pace,
            columns: options.columns.map(usize::from),
            is_terminal,
            pending: String::new(),
            is_coloured: has_codes && colours != anstream::ColorChoice::Never,
            is_visual,
            tells_story: options.plain || has_codes && pace != Pace::Scripted,
            pictures: Pictures::detect(options.pictures).filter(|_| has_codes),
            last_picture: None,
            is_after_gap: true,
            key_request: None,
            is_open: true,
        }
    }

    /// The line to show over the prompt, where it can be wiped away again.
    pub fn status(&self, session: &Session) -> Option<String> {
        let status = (self.pace == Pace::Live).then(|| session.status().join("  ·  "))?;
        // A full line would wrap.
        let width = terminal_width().unwrap_or(USUAL_COLUMNS).saturating_sub(3);
        let style = anstyle::Style::new();
        let style = if self.is_coloured { style.invert() } else { style };
        (!status.is_empty())
            .then(|| format!("{style} {:.width$} {style:#}", status.replace(char::is_control, "")))
    }

    pub fn key_request(&self) -> &str {
        self.key_request.as_deref().unwrap_or("[Press a key]")
    }

    /// Puts a piped command where a typed one would stand, but not for a screen reader.
    pub fn echo(&mut self, input: &Input) -> Result<()> {
        let Some(line) = input.line().filter(|_| self.json.is_none()) else { return Ok(()) };
        if self.pace == Pace::Scripted {
            self.gap();
            if !self.is_visual {
                return self.flush();
            }
            self.write(&format!("{PROMPT}{line}\n"));
        }
        self.is_after_gap = false;
        self.flush()
    }

    pub fn show(&mut self, reply: &Reply, session: &Session) -> Result<()> {
        reply.warnings.iter().for_each(crate::note);
        if let Some(json) = &mut self.json {
            let line = json.line(reply, None, session);
            self.write(&(line + "\n"));
            return self.flush();
        }
        let output = reply.turn.as_ref().map(|turn| &turn.output);
        if let Some((output, story)) = output.zip(reply.story.as_ref()) {
            self.turn(output, story);
        }
        let listing = reply.listing.as_ref().map(|listing| match listing {
            Listing::Map(map) if self.is_visual => map.boxes(self.width().unwrap_or(USUAL_COLUMNS)),
            other => other.to_string(),
        });
        for line in listing.iter().flat_map(|listing| listing.lines()) {
            self.write(&format!("{line}\n"));
        }
        for note in &reply.notes {
            self.plain_text(&format!("[{note}]"));
        }
        let mut question = output.map(question);
        self.key_request = question.take_if(|question| {
            matches!(session.driver().wait(), Wait::Key { .. }) && question.lines().count() == 1
        });
        self.plain_text(&question.unwrap_or_default());
        if self.pace != Pace::Scripted {
            self.gap();
        }
        self.flush()
    }

    /// Says why an input was not played.
    pub fn complain(
        &mut self,
        error: &anyhow::Error,
        line_number: usize,
        session: &Session,
    ) -> Result<()> {
        if let Some(json) = &mut self.json {
            let line = json.line(&Reply::default(), Some(format!("{error:#}")), session);
            self.write(&(line + "\n"));
        } else if self.pace == Pace::Scripted {
            crate::note(format_args!("line {line_number}: {error:#}"));
        } else {
            self.plain_text(&format!("[{error:#}]"));
            self.gap();
        }
        self.flush()
    }

    fn turn(&mut self, output: &Output, story: &Story) {
        let is_authors_layout = self.columns == Some(AUTHORS_COLUMNS);
        let mut items = match self.tells_story {
            true => story::told(story, !self.is_visual),
            false => story::printed(output),
        };
        items.retain(|item| !is_authors_layout || matches!(item, Item::Picture(..)));
        // Empty lines wait for something to follow them.
        let (mut has_begun, mut wants_gap) = (false, false);
        for item in &items {
            if matches!(item, Item::Gap) {
                wants_gap = has_begun;
                continue;
            }
            if std::mem::take(&mut wants_gap) {
                self.gap();
            }
            match item {
                Item::Text(spans) => {
                    self.write(&style::paragraph(spans, self.width(), self.is_coloured))
                }
                Item::Rule => {
                    self.plain_text(&"─".repeat(self.width().unwrap_or(0).min(AUTHORS_COLUMNS)))
                }
                Item::Picture(picture, words) => self.picture(picture, words, items.len() == 1),
                Item::Gap => {}
            }
            has_begun |= !matches!(item, Item::Picture(..));
        }
        if is_authors_layout {
            output.columns32().lines().for_each(|row| self.write(&format!("{row}\n")));
        }
    }

    /// Draws a picture or, in a story, says that there is one. One that `is_all` the reply is
    /// shown even if it was the last.
    fn picture(&mut self, picture: &Picture, words: &str, is_all: bool) {
        if self.pictures.is_none() && !self.tells_story {
            return;
        }
        let image = picture_image(picture);
        let Some(image) = image.filter(|it| is_all || self.last_picture.as_ref() != Some(it))
        else {
            return;
        };
        if let Some(pictures) = self.pictures {
            self.write(&pictures.show(&image, terminal_width().unwrap_or(USUAL_COLUMNS)));
        }
        // Half-blocks are too coarse to read.
        let is_legible = !matches!(self.pictures, None | Some(Pictures::Blocks { .. }));
        if self.tells_story && (self.pictures.is_none() || !is_legible && !words.is_empty()) {
            let hint =
                if self.last_picture.is_none() { " /picture writes it to a file." } else { "" };
            self.plain_text(&match words {
                "" => format!("[A picture.{hint}]"),
                words => format!("[A picture, with the words:\n{words}]"),
            });
        }
        self.last_picture = Some(image);
    }

    fn plain_text(&mut self, text: &str) {
        text.lines().for_each(|line| {
            let span = Span { text: line.replace(char::is_control, ""), style: Style::default() };
            self.write(&style::paragraph(&[span], self.width(), false))
        })
    }

    /// Asked each time, since the terminal may have been resized.
    fn width(&self) -> Option<usize> {
        self.columns.or_else(|| self.is_terminal.then(terminal_width)?)
    }

    fn gap(&mut self) {
        if !self.is_after_gap {
            self.write("\n");
        }
    }

    /// `text` is whole lines.
    fn write(&mut self, text: &str) {
        self.is_after_gap = text == "\n";
        self.pending += text;
    }

    fn flush(&mut self) -> Result<()> {
        let (text, mut stdout) = (std::mem::take(&mut self.pending), io::stdout());
        self.is_open &=
            crate::stdout::is_open(stdout.write_all(text.as_bytes()).and(stdout.flush()))?;
        Ok(())
    }
}

pub fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}
