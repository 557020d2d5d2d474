//! Pictures, fonts, UDGs and shades, from InPAWS's lists of bytes and from their readable forms.

use std::collections::HashSet;

use pawprint_database::{Database, DrawAction, DrawCommand, Location, Picture, SourceLine};

use super::extras::sized_file;
use super::scope::Scope;
use super::spare::is_spare;
use crate::source::diagnostic::Report;
use crate::source::input::Input;
use crate::source::syntax::{self, Numbers, Shape, Syntax};

/// The colour byte of a location without a picture.
const NO_PICTURE: u8 = 7;
const FONT_SIZE: usize = 768;
const UDG_BYTES: usize = 152;
const SHADE_BYTES: usize = 128;

/// Gives where each command was written, by location.
pub(super) fn pictures(
    syntax: &Syntax,
    locations: &mut [Location],
    scope: &mut Scope,
) -> Vec<Vec<SourceLine>> {
    let mut lines = vec![Vec::new(); locations.len()];
    locations.iter_mut().for_each(|location| location.picture.colour = NO_PICTURE);
    if let Some(numbers) = &syntax.graphics {
        listed_pictures(numbers, locations, scope.report);
    }
    let mut drawn = Vec::new();
    for (index, location) in syntax.locations.iter().enumerate() {
        drawn.extend(location.pictures.iter().map(|p| (scope.locations.number_of(index), p)));
    }
    for (owner, picture) in &syntax.pictures {
        let number = scope.location(*owner);
        if usize::from(number) >= locations.len() {
            scope.report.error(owner.span, format!("there is no location {number}"));
        }
        drawn.push((number, picture));
    }
    // After an error, a location's number may be a stand-in.
    let (mut seen, trusted) = (HashSet::new(), !scope.report.has_errors());
    for (number, written) in drawn {
        if !seen.insert(number) && trusted {
            scope.report.error(written.span, format!("location {number} already has a picture"));
        }
        let picture = picture(written, scope);
        if let Some(location) = locations.get_mut(usize::from(number)) {
            location.picture = picture;
            lines[usize::from(number)] = written.lines.clone();
        }
    }
    lines
}

fn picture(written: &syntax::Picture, scope: &mut Scope) -> Picture {
    let commands = written.commands.iter().map(|&(mut command, called)| {
        if let (DrawAction::Gosub { location, .. }, Some(called)) = (&mut command.action, called) {
            *location = scope.location(called);
        }
        command
    });
    Picture { colour: written.colour, commands: commands.collect(), damaged: false }
}

fn listed_pictures(numbers: &Numbers, locations: &mut [Location], report: &mut Report) {
    let count = numbers.values.first().map_or(0, |&(count, _)| usize::from(count));
    if count > locations.len() {
        let message = format!("GRAPHICS has {count} pictures for {} locations", locations.len());
        return report.error(numbers.span, message);
    }
    let lengths = numbers.values.iter().skip(1).take(count).map(|&(length, _)| usize::from(length));
    let (needed, found) = (1 + 2 * count + lengths.clone().sum::<usize>(), numbers.values.len());
    if needed != found {
        let message = format!("GRAPHICS has {found} numbers, and its counts call for {needed}");
        return report.error(numbers.span, message);
    }
    let byte = |&(value, span): &(u16, _)| {
        u8::try_from(value)
            .map_err(|_| report.error(span, "this must be from 0 to 255"))
            .unwrap_or(0)
    };
    let bytes: Vec<u8> = numbers.values[1 + count..].iter().map(byte).collect();
    let (colours, mut rest) = bytes.split_at(count);
    for (number, (length, &colour)) in lengths.zip(colours).enumerate() {
        let mut drawstring;
        (drawstring, rest) = rest.split_at(length);
        let mut commands = Vec::new();
        while let Some((command, size)) = DrawCommand::parse(drawstring).filter(|c| !c.0.is_end()) {
            commands.push(command);
            drawstring = &drawstring[size..];
        }
        if DrawCommand::parse(drawstring).is_none() {
            report.warn(numbers.span, format!("picture {number} has no END, so one is added"));
        }
        locations[number].picture = Picture { colour, commands, damaged: false };
    }
}

pub(super) fn characters(
    syntax: &Syntax,
    database: &mut Database,
    input: &mut Input,
    report: &mut Report,
) {
    database.shades = std::array::from_fn(even_shade);
    if let Some(numbers) = &syntax.characters {
        listed_characters(numbers, database, report);
    }
    draw(
        syntax.udgs.iter().filter(|shape| !is_spare(shape)),
        144,
        database.udgs.as_flattened_mut(),
        report,
    );
    draw(&syntax.shades, 0, database.shades.as_flattened_mut(), report);
    let mut fonts: Vec<_> = syntax.fonts.iter().collect();
    fonts.sort_by_key(|font| font.number);
    for font in fonts {
        let (number, next) = (usize::from(font.number), database.fonts.len() + 1);
        if number > next {
            report.error(font.span, format!("there is font {number} but no font {next}"));
        }
        database.fonts.resize(number.max(next - 1), [0; FONT_SIZE]);
        let bytes = &mut database.fonts[number - 1];
        if let Some(read) = font.file.and_then(|file| sized_file(file, "font", input, report)) {
            *bytes = *read;
        }
        draw(&font.shapes, 32, bytes, report);
    }
}

/// An ordered dither, from empty at 0 to solid at 15.
fn even_shade(level: usize) -> [u8; 8] {
    const ORDER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let dots = level + level / 15;
    std::array::from_fn(|y| {
        (0..8).fold(0, |row, x| row << 1 | u8::from(ORDER[y % 4][x % 4] < dots))
    })
}

fn draw<'a>(
    shapes: impl IntoIterator<Item = &'a Shape>,
    first_code: u8,
    table: &mut [u8],
    report: &mut Report,
) {
    let mut authored = HashSet::new();
    for Shape { span, code, rows } in shapes {
        if span.built_in && authored.contains(code) {
            continue;
        } else if !span.built_in && !authored.insert(code) {
            report.error(*span, format!("shape {code} is drawn twice"));
        }
        table[usize::from(code - first_code) * 8..][..8].copy_from_slice(rows);
    }
}

fn listed_characters(numbers: &Numbers, database: &mut Database, report: &mut Report) {
    let bytes: Vec<u8> = numbers.values.iter().map(|&(value, _)| value as u8).collect();
    let fonts = bytes.get(UDG_BYTES + SHADE_BYTES).map_or(0, |&count| usize::from(count));
    let (needed, found) = (UDG_BYTES + SHADE_BYTES + 1 + fonts * FONT_SIZE, bytes.len());
    if needed != found {
        let message =
            format!("CHARACTERS has {found} numbers, and with {fonts} fonts needs {needed}");
        return report.error(numbers.span, message);
    }
    let (udgs, rest) = bytes.split_at(UDG_BYTES);
    database.udgs.as_flattened_mut().copy_from_slice(udgs);
    database.shades.as_flattened_mut().copy_from_slice(&rest[..SHADE_BYTES]);
    database.fonts = rest[SHADE_BYTES + 1..].as_chunks().0.to_vec();
}
