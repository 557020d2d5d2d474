//! Pictures, the shapes of characters, and plain lists of numbers.

use std::ops::RangeInclusive;

use pawprint_database::{DrawAction, DrawCommand, Pen};

use super::{Parsed, Parser};
use crate::source::scanner::{Span, Unit, plain};
use crate::source::syntax::{Font, Numbers, Picture, Reference, Shape};

const COMMANDS: &str = "PLOT MOVETO LINE MOVE FILL SHADE BLOCK TEXT GOSUB INK PAPER BRIGHT FLASH";
const LIFTED: Pen = Pen { over: true, inverse: true };
/// In a picture's colour byte: shown on entering the location.
const SHOWN: u8 = 0x80;
/// More would not fit on page 0.
const MAX_FONTS: u16 = 35;

impl<'a> Parser<'a, '_> {
    pub(super) fn picture(&mut self, span: Span) -> Parsed<Picture<'a>> {
        let (mut shown, mut ink, mut paper, mut bits) = (SHOWN, 7, 0, 0);
        while !self.peek().is('{') {
            match self.keyword("picture setting", "SUBROUTINE INK PAPER BITS")? {
                "SUBROUTINE" => shown = 0,
                "INK" => ink = self.up_to(7)?,
                "PAPER" => paper = self.up_to(7)?,
                _ => bits = self.byte()?,
            }
        }
        let (mut commands, mut lines) = (Vec::new(), Vec::new());
        self.block(|p| {
            let line = p.peek().span.place();
            commands.push(p.command()?);
            lines.push(line);
            Ok(())
        })?;
        Ok(Picture { span, colour: shown | bits | paper << 3 | ink, commands, lines })
    }

    fn command(&mut self) -> Parsed<(DrawCommand, Option<Reference<'a>>)> {
        use DrawAction::*;
        let mut called = None;
        let action = match self.keyword("drawing command", COMMANDS)? {
            "PLOT" => Plot { x: self.byte()?, y: self.byte()?, pen: self.pen() },
            "MOVETO" => Plot { x: self.byte()?, y: self.byte()?, pen: LIFTED },
            "LINE" => Line { dx: self.offset()?, dy: self.offset()?, pen: self.pen() },
            "MOVE" => Line { dx: self.offset()?, dy: self.offset()?, pen: LIFTED },
            "FILL" => Fill { dx: self.offset()?, dy: self.offset()? },
            "SHADE" => {
                let (dx, dy, first) = (self.offset()?, self.offset()?, self.up_to(15)?);
                let second = if self.at_number() { self.up_to(15)? } else { first };
                Shade { dx, dy, pattern: second << 4 | first, inverse: self.eat_word("INVERSE") }
            }
            "BLOCK" => {
                let (column, row) = (self.byte()?, self.byte()?);
                let (width, height) = (self.number(1..=256)? - 1, self.number(1..=256)? - 1);
                Block { height: height as u8, width: width as u8, column, row }
            }
            "TEXT" => {
                let (column, row, character) = (self.byte()?, self.byte()?, self.code(0..=255)?);
                let font = self.option("CHARSET", 7)?.unwrap_or(0);
                Text { character, font, column, row, pen: self.pen() }
            }
            "GOSUB" => {
                called = Some(self.reference("a location")?);
                Gosub { location: 0, scale: self.option("SCALE", 7)?.unwrap_or(0) }
            }
            "INK" => Ink(self.up_to(15)?),
            "PAPER" => Paper(self.up_to(15)?),
            "BRIGHT" => Bright(self.up_to(15)?),
            _ => Flash(self.up_to(15)?),
        };
        let command = DrawCommand { action, spare_bits: self.option("BITS", 255)?.unwrap_or(0) };
        let mut bytes = Vec::new();
        command.encode(&mut bytes);
        if DrawCommand::parse(&bytes) != Some((command, bytes.len())) {
            self.report.error(self.previous(), "these bits have a meaning in this command");
        }
        Ok((command, called))
    }

    fn pen(&mut self) -> Pen {
        let (over, inverse) = (self.eat_word("OVER"), self.eat_word("INVERSE"));
        Pen { over: over || self.eat_word("OVER"), inverse }
    }

    fn offset(&mut self) -> Parsed<i16> {
        let sign = if self.eat('-') { -1 } else { 1 };
        Ok(sign * i16::from(self.byte()?))
    }

    /// A character's code, as a number or a string.
    fn code(&mut self, range: RangeInclusive<u16>) -> Parsed<u8> {
        if !self.at_string() {
            return Ok(self.number(range)? as u8);
        }
        let string = self.string()?;
        let code = match *string.units {
            [Unit::Byte(code)] => Some(code),
            [Unit::Char(character, _)] => crate::source::resolve::spectrum_code(character),
            _ => None,
        };
        match code.filter(|&code| range.contains(&code.into())) {
            Some(code) => Ok(code),
            None => self.fail(string.span, format!("expected one character, of codes {range:?}")),
        }
    }

    pub(super) fn shape(&mut self, codes: RangeInclusive<u16>) -> Parsed<Shape> {
        let (span, code) = (self.peek().span, self.code(codes)?);
        let mut rows = Vec::new();
        let whole = self.block(|p| {
            rows.push(if p.at_string() { p.drawn_row()? } else { p.byte()? });
            p.eat(',');
            Ok(())
        })?;
        if whole && rows.len() != 8 {
            self.report.error(span, format!("a shape has 8 rows, and this has {}", rows.len()));
        }
        Ok(Shape { span, code, rows: rows.try_into().unwrap_or_default() })
    }

    fn drawn_row(&mut self) -> Parsed<u8> {
        let string = self.string()?;
        let row = plain(string.units);
        if row.len() != 8 || row.contains(|c| c != '.' && c != '#') {
            return self.fail(string.span, "a row is eight of `.` and `#`");
        }
        Ok(row.chars().fold(0, |bits, c| bits << 1 | u8::from(c == '#')))
    }

    pub(super) fn font(&mut self) -> Parsed {
        let (span, number) = (self.peek().span, self.number(1..=MAX_FONTS)? as u8);
        let mut font = Font { span, number, file: None, shapes: Vec::new() };
        if self.at_string() {
            font.file = Some(self.string()?);
            self.end_statement()?;
        } else {
            self.block(|p| p.shape(32..=127).map(|shape| font.shapes.push(shape)))?;
        }
        self.syntax.fonts.push(font);
        Ok(())
    }

    pub(super) fn numbers(&mut self, high: u16) -> Parsed<Numbers> {
        let mut numbers = Numbers { span: self.previous(), values: Vec::new() };
        self.declaring_block(|p| {
            numbers.values.push((p.number(0..=high)?, p.previous()));
            p.eat(',');
            Ok(())
        })?;
        Ok(numbers)
    }
}
