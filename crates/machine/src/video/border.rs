//! The border, whose colour can change every 4 T-states, which is one cell.

use std::ops::Range;

use pawprint_media::Model;

use super::latch::{COLUMNS, LINES};
use super::{Cell, ROW_CELLS, SIDE_CELLS, TOP_ROWS, Video};
use crate::Signals;
use crate::signals::Event;
use crate::timing::Timing;

const CELL_T_STATES: u32 = 4;
const ALL_CELLS: usize = ROW_CELLS * Video::HEIGHT;
const COLOUR_BITS: u8 = 7;

#[derive(Clone, Default)]
pub(super) struct Border {
    /// The colour of the whole border as last painted, if it had only one.
    plain: Option<u8>,
}

impl Border {
    /// Paints the border in the one colour that `ula_port` selects. Returns whether it changed.
    pub fn fill(&mut self, cells: &mut [Cell], ula_port: u8) -> bool {
        let colour = ula_port & COLOUR_BITS;
        self.plain.replace(colour) != Some(colour) && paint(cells, 0..ALL_CELLS, colour)
    }

    /// Paints the recorded frame's border. Returns whether it changed.
    pub fn follow_beam(&mut self, cells: &mut [Cell], model: Model, signals: &Signals) -> bool {
        let timing = Timing::of(model);
        let mut colour = signals.start.ula_port & COLOUR_BITS;
        let (mut painted, mut changed) = (0, false);
        for &(t, ref event) in &signals.events {
            let Event::UlaPort(value) = *event else { continue };
            if value & COLOUR_BITS != colour {
                let beam = cells_passed(&timing, t);
                changed |= paint(cells, painted..beam, colour);
                (painted, colour) = (beam, value & COLOUR_BITS);
            }
        }
        if painted == 0 {
            return self.fill(cells, colour);
        }
        self.plain = None;
        paint(cells, painted..ALL_CELLS, colour) | changed
    }
}

/// How many cells of the frame buffer the beam has finished at `t`.
fn cells_passed(timing: &Timing, t: u32) -> usize {
    let top_left =
        timing.first_pixel - TOP_ROWS as u32 * timing.line - SIDE_CELLS as u32 * CELL_T_STATES;
    let since = t.saturating_sub(top_left);
    let (row, column) = (since / timing.line, since % timing.line / CELL_T_STATES);
    (row as usize * ROW_CELLS + ROW_CELLS.min(column as usize)).min(ALL_CELLS)
}

/// Paints the cells of `span` that lie outside the picture. Returns whether any changed.
fn paint(cells: &mut [Cell], span: Range<usize>, colour: u8) -> bool {
    let mut changed = false;
    let mut paint_part = |part: Range<usize>| {
        let part = part.start.max(span.start)..part.end.min(span.end);
        for cell in cells.get_mut(part).unwrap_or_default() {
            changed |= std::mem::replace(cell, [colour; 8]) != [colour; 8];
        }
    };
    for row in span.start / ROW_CELLS..span.end.div_ceil(ROW_CELLS) {
        let (left, right) = (row * ROW_CELLS, (row + 1) * ROW_CELLS);
        if (TOP_ROWS..TOP_ROWS + LINES).contains(&row) {
            paint_part(left..left + SIDE_CELLS);
            paint_part(left + SIDE_CELLS + COLUMNS..right);
        } else {
            paint_part(left..right);
        }
    }
    changed
}
