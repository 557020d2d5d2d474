//! Specimens of every shape that a game can print. The script paints texts with these same shapes.

use std::fmt::Write;
use std::ops::Range;

use maud::{Markup, html};

use super::{Report, Section};

const BLOCKS: Range<u8> = 128..144;

impl Report<'_> {
    pub(super) fn fonts(&self) -> Section {
        let database = self.subject.database();
        let fonts = (1..=u8::MAX).zip(&database.fonts).chain([(0, &self.subject.rom_font)]);
        let body = html! {
            @for (set, font) in fonts {
                h3 {
                    "Character set " (set) " "
                    @if set == 0 { small { "the ROM's " } }
                    @if set == database.defaults.charset { span.tag.live { "default" } }
                }
                ol.glyphs.panel {
                    @for (code, rows) in (32..128).zip(font.chunks(8)) {
                        (specimen(Some(format!("glyph-{set}-{code}")), rows, code, self.subject.charmap.char(set, code)))
                    }
                }
            }
            h3 { "Block and user-defined graphics" }
            ol.glyphs.panel {
                @for (code, rows) in (BLOCKS.start..).zip(BLOCKS.map(block).chain(database.udgs)) {
                    (specimen(Some(format!("graphic-{code}")), &rows, code, None))
                }
            }
            h3 { "Shades" }
            ol.glyphs.panel {
                @for (number, rows) in (0..).zip(&database.shades) { (specimen(None, rows, number, None)) }
            }
        };
        Section {
            id: "fonts",
            title: "Fonts",
            count: None,
            lead: "Each shape, with its code and the letter that it is read as. \
                   “Game font” sets every text in them.",
            body,
        }
    }
}

fn specimen(id: Option<String>, rows: &[u8], code: u8, letter: Option<char>) -> Markup {
    html! {
        li {
            svg viewBox="0 0 8 8" aria-hidden="true" { path id=[id] d=(outline(rows)) {} }
            small { (code) }
            @if let Some(letter) = letter { " " (letter) }
        }
    }
}

/// Bits 0 to 3 of the code fill the top right, top left, bottom right and bottom left quarters.
fn block(code: u8) -> [u8; 8] {
    std::array::from_fn(|row| [0x00, 0x0F, 0xF0, 0xFF][usize::from(code >> (row / 4 * 2) & 3)])
}

/// An SVG path with a rectangle for each run of set pixels.
fn outline(rows: &[u8]) -> String {
    let mut path = String::new();
    for (y, &row) in rows.iter().enumerate() {
        let mut rest = row;
        while rest != 0 {
            let x = rest.leading_zeros();
            let width = (rest << x).leading_ones();
            let _ = write!(path, "M{x} {y}h{width}v1H{x}z");
            rest &= u8::MAX.checked_shr(x + width).unwrap_or(0);
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_outlined_run_by_run() {
        assert_eq!(outline(&[0b1100_0001, 0, 0xFF]), "M0 0h2v1H0zM7 0h1v1H7zM0 2h8v1H0z");
        assert_eq!(block(128 + 0b1001), [0x0F, 0x0F, 0x0F, 0x0F, 0xF0, 0xF0, 0xF0, 0xF0]);
    }
}
