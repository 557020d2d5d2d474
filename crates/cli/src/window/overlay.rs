//! Draws panels and notices over the picture, in the ROM's font.

use deunicode::deunicode;
use pawprint_machine::{Roms, Video};
use pawprint_media::Model;

/// The characters in a line. The picture's outermost cells are never drawn on, because the
/// window's margins repeat them.
pub(super) const COLUMNS: usize = Video::WIDTH / 8 - 4;
/// The lines of a panel below its title.
pub(super) const PANEL_LINES: usize = 20;

pub(super) const LINE_HEIGHT: usize = 10;

/// Ink and paper.
#[derive(Clone, Copy)]
pub(super) struct Colours(u8, u8);

pub(super) const TITLE: Colours = Colours(15, 0);
const BODY: Colours = Colours(0, 15);
const CHOSEN: Colours = Colours(0, 13);
const NOTICE: Colours = Colours(0, 14);

/// A titled box of text, perhaps with one line picked out.
#[derive(Debug, PartialEq)]
pub(super) struct Panel {
    pub title: &'static str,
    pub lines: Vec<String>,
    pub chosen: Option<usize>,
}

pub(super) struct Overlay {
    font: Vec<u8>,
}

impl Overlay {
    pub fn new() -> Self {
        // The built-in ROM, since one given by the user may keep no font there.
        Self { font: Roms::default().font(Model::Spectrum48).to_vec() }
    }

    /// Centres the panel. A long one scrolls to keep its chosen line in view.
    pub fn draw_panel(&self, picture: &mut [u8], panel: &Panel) {
        let shown = panel.lines.len().min(PANEL_LINES);
        let centred = panel.chosen.unwrap_or(0).saturating_sub(PANEL_LINES / 2);
        let first = centred.min(panel.lines.len() - shown);
        let mut top = (Video::HEIGHT - (shown + 1) * LINE_HEIGHT) / 2;
        self.draw_line(picture, top, panel.title, COLUMNS, TITLE);
        for (index, line) in panel.lines.iter().enumerate().skip(first).take(shown) {
            top += LINE_HEIGHT;
            let colours = if panel.chosen == Some(index) { CHOSEN } else { BODY };
            self.draw_line(picture, top, line, COLUMNS, colours);
        }
    }

    /// Puts text in the bottom border, where one line is clear of the game's.
    pub fn draw_notice(&self, picture: &mut [u8], text: &str) {
        let lines = if text.is_empty() { Vec::new() } else { wrap(text) };
        let columns = lines.iter().map(String::len).max().unwrap_or_default();
        for (line, up) in lines.iter().rev().zip(1..=PANEL_LINES) {
            self.draw_line(picture, Video::HEIGHT - 7 - up * LINE_HEIGHT, line, columns, NOTICE);
        }
    }

    pub fn glyph(&self, letter: char) -> &[u8] {
        let code = if (' '..='~').contains(&letter) { letter } else { '?' };
        &self.font[(code as usize - 32) * 8..][..8]
    }

    pub fn draw_line(
        &self,
        picture: &mut [u8],
        top: usize,
        text: &str,
        columns: usize,
        of: Colours,
    ) {
        let Colours(ink, paper) = of;
        let left = (Video::WIDTH - columns * 8) / 2;
        let text = deunicode(text);
        for (y, row) in picture.chunks_mut(Video::WIDTH).skip(top).take(LINE_HEIGHT).enumerate() {
            row[left - 4..left + columns * 8 + 4].fill(paper);
            let Some(y) = y.checked_sub(1).filter(|&y| y < 8) else { continue };
            for (cell, letter) in row[left..].chunks_mut(8).zip(text.chars().take(columns)) {
                let bits = self.glyph(letter)[y];
                for (x, pixel) in cell.iter_mut().enumerate() {
                    *pixel = if bits << x & 0x80 != 0 { ink } else { paper };
                }
            }
        }
    }
}

/// Text as lines that fit.
pub(super) fn wrap(text: &str) -> Vec<String> {
    let text: Vec<String> = text.lines().map(deunicode).collect();
    textwrap::wrap(&text.join("\n"), COLUMNS).into_iter().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const BACKGROUND: u8 = 3;

    fn drawn(draw: impl Fn(&Overlay, &mut [u8])) -> Vec<u8> {
        let mut picture = vec![BACKGROUND; Video::WIDTH * Video::HEIGHT];
        draw(&Overlay::new(), &mut picture);
        picture
    }

    #[test]
    fn any_text_stays_off_the_pictures_edge_and_the_chosen_line_stays_in_view() {
        let text = "\u{7}日本語 camión ".repeat(20);
        for chosen in [0, 50, 99] {
            let panel = Panel { title: "T", lines: vec![text.clone(); 100], chosen: Some(chosen) };
            let picture = drawn(|overlay, picture| {
                overlay.draw_notice(picture, &text.repeat(9));
                overlay.draw_panel(picture, &panel);
            });
            assert!(picture.contains(&CHOSEN.1), "line {chosen}");
            let rows: Vec<&[u8]> = picture.chunks(Video::WIDTH).collect();
            let sides = rows.iter().flat_map(|row| [&row[0], &row[Video::WIDTH - 1]]);
            let mut edge = sides.chain(rows[0]).chain(rows[Video::HEIGHT - 1]);
            assert!(edge.all(|&pixel| pixel == BACKGROUND));
        }
    }

    #[test]
    fn a_notice_is_lettered_below_the_games_screen() {
        let picture = drawn(|overlay, picture| overlay.draw_notice(picture, "_"));
        assert!(picture[..216 * Video::WIDTH].iter().all(|&pixel| pixel == BACKGROUND));
        assert_eq!(picture.iter().filter(|&&pixel| pixel == NOTICE.0).count(), 8);
    }
}
