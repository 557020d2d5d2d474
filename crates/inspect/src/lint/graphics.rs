//! Pictures that stop the game, and characters that print as nothing.

use std::collections::BTreeSet;

use pawprint_database::{
    Database, DrawAction, Op, PictureProblem, Piece, Text, draw_picture, flag, pieces,
};

use super::references::quoted;
use super::{Code, Linter, Place, Severity, numbered};
use crate::Item;
use crate::subject::has_picture;

const FIRST_UDG: u8 = 144;

impl Linter<'_> {
    pub(super) fn check_pictures(&mut self) {
        let called = self.named(|op, _| op == Op::Picture);
        for (location, room) in numbered(&self.database.locations) {
            let commands = &room.picture.commands;
            let is_shown = has_picture(room) && self.values.flag(flag::LOCATION).contains(location);
            // PICTURE finds the pen wherever it was left, unless the picture places it.
            let is_placed =
                matches!(commands.first().map(|it| it.action), Some(DrawAction::Plot { .. }));
            if !(is_shown || is_placed && called.contains(location)) {
                continue;
            }
            let problem_in = |database: &Database| {
                draw_picture(database, location, &self.subject.rom_font).problem
            };
            let Some(problem) = problem_in(self.database) else { continue };
            let remedy = match problem {
                PictureProblem::OffScreen => "keep x within 0-255 and y within 0-175",
                PictureProblem::InvalidColour { .. } => {
                    "INK and PAPER take 0-9; BRIGHT and FLASH 0, 1 or 8"
                }
                PictureProblem::TooDeep => "see that no picture leads back to itself",
                _ => continue,
            };
            // The culprit ends the shortest beginning of the picture that fails.
            let mut cut = self.database.clone();
            let command = Vec::from_iter(0..commands.len() - 1).partition_point(|&last| {
                cut.locations[usize::from(location)].picture.commands = commands[..=last].to_vec();
                problem_in(&cut).is_none()
            });
            let culprit = match commands[command].action {
                DrawAction::Line { dx, dy, .. } => format!("LINE {dx} {dy}"),
                DrawAction::Plot { x, y, .. } => format!("PLOT {x} {y}"),
                DrawAction::Gosub { location, .. } => self.name("GOSUB", Item::Location(location)),
                _ => format!("command {command}"),
            };
            let name = self.name("location", Item::Location(location));
            let message = format!("the picture of {name} fails at {culprit}: {problem}; {remedy}");
            self.report(
                Code::BrokenPicture,
                Severity::Error,
                Place::Picture { location, command },
                message,
            );
        }
    }

    pub(super) fn check_glyphs(&mut self) {
        let database = self.database;
        let texts = texts(database);
        let picks_font = |text: &Text| pieces(&text.bytes).any(|it| matches!(it, Piece::Font(_)));
        // A font stays chosen from one text to the next.
        let keeps_font = !self.flow.uses(Op::Charset) && !texts.iter().any(|it| picks_font(it.1));
        let mut reported = BTreeSet::new();
        for (place, text) in texts {
            let mut font = keeps_font.then_some(database.defaults.charset);
            for piece in pieces(&text.bytes) {
                let (name, remedy) = match (piece, font) {
                    (Piece::Font(chosen), _) => {
                        font = Some(chosen);
                        continue;
                    }
                    (Piece::Char(code @ FIRST_UDG..), _)
                        if database.udgs.get(usize::from(code - FIRST_UDG)) == Some(&[0; 8]) =>
                    {
                        (format!("UDG {code}"), format!("UDG {code} {{ ... }}"))
                    }
                    (Piece::Char(code), Some(font)) if is_blank_letter(database, font, code) => (
                        format!("a letter or digit of font {font}"),
                        format!("FONT {font} {{ \"{}\" {{ ... }} }}", char::from(code)),
                    ),
                    _ => continue,
                };
                if reported.insert(name.clone()) {
                    let text = quoted(&self.subject.text(text));
                    let message =
                        format!("{name} is blank, and {text} uses it; draw it with `{remedy}`");
                    self.report(Code::BlankGlyph, Severity::Warning, place, message);
                }
            }
        }
    }
}

fn is_blank_letter(database: &Database, font: u8, code: u8) -> bool {
    let font = usize::from(font).checked_sub(1).and_then(|index| database.fonts.get(index));
    code.is_ascii_alphanumeric()
        && font.is_some_and(|font| font[usize::from(code - b' ') * 8..][..8] == [0; 8])
}

fn texts(database: &Database) -> Vec<(Place, &Text)> {
    let locations = numbered(&database.locations)
        .map(|(location, it)| (Place::Location { location }, &it.text));
    let objects =
        numbered(&database.objects).map(|(object, it)| (Place::Object { object }, &it.text));
    let messages =
        numbered(&database.messages).map(|(message, it)| (Place::Message { message }, it));
    let system = numbered(&database.system_messages)
        .map(|(message, it)| (Place::SystemMessage { message }, it));
    locations.chain(objects).chain(messages).chain(system).collect()
}
