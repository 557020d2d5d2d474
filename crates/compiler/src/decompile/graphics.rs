//! Pictures, UDGs, shades and fonts.

use std::fmt;

use pawprint_database::Picture;

use super::strings::quoted;
use super::{Source, commented};

const SHOWN_ON_ENTRY: u8 = 0x80;
const SPARE_BIT: u8 = 0x40;
/// That of a location for which no picture is written.
const USUAL_COLOUR: u8 = 7;

impl Source<'_> {
    pub(super) fn pictures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (id, location) in (0..=u8::MAX).zip(&self.database.locations) {
            let &Picture { colour, ref commands, damaged } = &location.picture;
            if colour == USUAL_COLOUR && commands.is_empty() && !damaged {
                continue;
            }
            let kind = if colour & SHOWN_ON_ENTRY == 0 { " SUBROUTINE" } else { "" };
            let bits = if colour & SPARE_BIT == 0 { "" } else { " BITS 64" };
            let (ink, paper) = (colour & 7, colour >> 3 & 7);
            let heading = format!("PICTURE {id}{kind} INK {ink} PAPER {paper}{bits} {{");
            if damaged {
                commented(f, &format!("{heading}}}"), "damaged in the game, and so left out")?;
            } else if commands.is_empty() {
                writeln!(f, "{heading}}}")?;
            } else {
                commented(f, &format!("\n{heading}"), &self.location_title(id))?;
                for command in commands {
                    let mut code = command.to_string();
                    if let Some(callee) = command.gosub() {
                        code = code.replacen(&callee.to_string(), &self.location(callee), 1);
                    }
                    writeln!(f, "  {code}")?;
                }
                writeln!(f, "}}")?;
            }
        }
        Ok(())
    }

    pub(super) fn characters(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f)?;
        for (code, rows) in (144..).zip(&self.database.udgs).filter(|(_, rows)| !is_blank(*rows)) {
            writeln!(f, "UDG {code} {{")?;
            for row in rows {
                writeln!(f, "  \"{}\"", format!("{row:08b}").replace('0', ".").replace('1', "#"))?;
            }
            writeln!(f, "}}")?;
        }
        for (id, rows) in self.database.shades.iter().enumerate() {
            writeln!(f, "SHADE {id} {}", shape(rows))?;
        }
        for (id, font) in (1..).zip(&self.database.fonts) {
            writeln!(f, "\nFONT {id} {{")?;
            for (code, rows) in (32_u8..).zip(font.chunks(8)).filter(|(_, rows)| !is_blank(rows)) {
                let is_plain = code.is_ascii_alphanumeric();
                let name = if is_plain { quoted(&[code]) } else { code.to_string() };
                writeln!(f, "  {name:3} {}", shape(rows))?;
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}

fn is_blank(rows: &[u8]) -> bool {
    rows.iter().all(|&row| row == 0)
}

fn shape(rows: &[u8]) -> String {
    rows.iter().fold("{".to_owned(), |text, row| format!("{text} {row:3}")) + " }"
}
