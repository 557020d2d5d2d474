//! Fonts, UDGs and shades, drawn with block characters, and the commands of pictures.

use std::io;

use pawprint_database::DrawAction;

use super::Listing;
use crate::explain::colour_name;

const FIRST_CHARACTER: u8 = 32;
const FIRST_UDG: u8 = 144;
/// As many as fit in 80 columns with their bytes beneath.
const GLYPHS_ACROSS: usize = 8;

type Glyph<'a> = (String, &'a [u8; 8]);

impl Listing<'_> {
    pub(super) fn fonts(&mut self) -> io::Result<()> {
        for (number, font) in self.numbered(1, &self.subject.database().fonts) {
            self.paragraph()?;
            writeln!(self.out, "Character set {number}")?;
            let glyphs = (FIRST_CHARACTER..).zip(font.as_chunks().0).map(|(code, rows)| {
                let letter = self.subject.charmap.char(number, code).unwrap_or(' ');
                (format!("{code} {letter}"), rows)
            });
            self.glyphs(&glyphs.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    pub(super) fn udgs(&mut self) -> io::Result<()> {
        self.patterns(FIRST_UDG, &self.subject.database().udgs)
    }

    pub(super) fn shades(&mut self) -> io::Result<()> {
        self.patterns(0, &self.subject.database().shades)
    }

    pub(super) fn pictures(&mut self) -> io::Result<()> {
        for (id, location) in self.numbered(0, &self.subject.database().locations) {
            let picture = &location.picture;
            let is_shown = picture.colour & 0x80 != 0;
            if picture.commands.is_empty() && !picture.damaged && !is_shown {
                continue;
            }
            self.paragraph()?;
            let kind = if is_shown { "picture" } else { "subroutine" };
            let (ink, paper) = (picture.colour & 7, picture.colour >> 3 & 7);
            let damaged = if picture.damaged { ", damaged" } else { "" };
            let heading = format!("Location {id}: {kind}, ink {ink}, paper {paper}{damaged}");
            self.commented(&heading, 0, &self.room_name(id).unwrap_or_default())?;
            for command in &picture.commands {
                let comment = match command.action {
                    DrawAction::Ink(colour) | DrawAction::Paper(colour) => {
                        colour_name(colour).into()
                    }
                    DrawAction::Gosub { location, .. } => self.subject.explain_place(location),
                    _ => String::new(),
                };
                self.commented(&format!("  {command}"), 0, &comment)?;
            }
        }
        Ok(())
    }

    fn patterns(&mut self, first: u8, patterns: &[[u8; 8]]) -> io::Result<()> {
        let wanted = self.numbered(first, patterns).into_iter();
        self.glyphs(&wanted.map(|(id, rows)| (id.to_string(), rows)).collect::<Vec<_>>())
    }

    /// Each has its label, its pixels two rows to a line, and its bytes.
    fn glyphs(&mut self, glyphs: &[Glyph]) -> io::Result<()> {
        for band in glyphs.chunks(GLYPHS_ACROSS) {
            self.paragraph()?;
            self.band(band, |(label, _)| label.clone())?;
            for row in [0, 2, 4, 6] {
                self.band(band, |(_, rows)| half_blocks(rows[row], rows[row + 1]))?;
            }
            for half in [0..4, 4..8] {
                let hex = |byte: &u8| format!("{byte:02X}");
                self.band(band, |(_, rows)| rows[half.clone()].iter().map(hex).collect())?;
            }
        }
        Ok(())
    }

    fn band(&mut self, glyphs: &[Glyph], cell: impl Fn(&Glyph) -> String) -> io::Result<()> {
        let cells: Vec<String> = glyphs.iter().map(|glyph| format!("{:8}", cell(glyph))).collect();
        writeln!(self.out, "{}", cells.join("  ").trim_end())
    }
}

fn half_blocks(upper: u8, lower: u8) -> String {
    let cell =
        |bit: u8| [' ', '▀', '▄', '█'][usize::from(upper >> bit & 1 | (lower >> bit & 1) << 1)];
    (0..8).rev().map(cell).collect()
}
