//! Which bytes the ULA fetched: the frame's final memory, less the writes that came too late.

use pawprint_media::SCREEN_SIZE;

use crate::signals::Event;
use crate::timing::Timing;
use crate::{Machine, Signals};

pub(super) const COLUMNS: usize = 32;
pub(super) const LINES: usize = 192;
const BITMAP_SIZE: usize = COLUMNS * LINES;

/// The bytes fetched for one line. Attributes are fetched afresh on each, which allows multicolour.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub bitmap: [u8; COLUMNS],
    pub attributes: [u8; COLUMNS],
}

/// The bytes fetched for a whole picture, top line first.
#[derive(Clone)]
pub(super) struct Latched(pub Box<[Line; LINES]>);

impl Latched {
    pub fn new() -> Latched {
        Latched(Box::new([Line::default(); LINES]))
    }

    pub fn copy_screen(&mut self, screen: &[u8]) {
        let (rows, _) = screen[..SCREEN_SIZE].as_chunks::<COLUMNS>();
        for (y, line) in self.0.iter_mut().enumerate() {
            line.bitmap = rows[interleave(y)];
            line.attributes = rows[LINES + y / 8];
        }
    }

    /// Latches the recorded frame. `spare` is working space.
    pub fn follow_beam(&mut self, machine: &Machine, signals: &Signals, spare: &mut Latched) {
        let timing = Timing::of(machine.model());
        let first_bank = screen_bank(signals.start.paging);
        self.latch_bank(machine, signals, first_bank);

        let mut flips = signals.events.iter().filter_map(|&(t, ref event)| match *event {
            Event::Paging(paging) => Some((t, screen_bank(paging))),
            _ => None,
        });
        let mut spare_is_latched = false;
        while let Some((from, other_bank)) = flips.find(|&(_, bank)| bank != first_bank) {
            let until = flips.find(|&(_, bank)| bank == first_bank).map_or(u32::MAX, |(t, _)| t);
            if !std::mem::replace(&mut spare_is_latched, true) {
                spare.latch_bank(machine, signals, other_bank);
            }
            for cell in cells_fetched(&timing, from)..cells_fetched(&timing, until) {
                let (y, column) = (cell / COLUMNS, cell % COLUMNS);
                self.0[y].bitmap[column] = spare.0[y].bitmap[column];
                self.0[y].attributes[column] = spare.0[y].attributes[column];
            }
        }
    }

    /// Latches one bank as if it had been shown all through the frame.
    fn latch_bank(&mut self, machine: &Machine, signals: &Signals, bank: u8) {
        let timing = Timing::of(machine.model());
        self.copy_screen(&machine.banks()[usize::from(bank)]);
        // Newest first, so that a cell ends with what the first late write replaced.
        for write in signals.screen_writes.iter().rev().filter(|write| write.bank == bank) {
            let offset = usize::from(write.offset);
            let (row, column) = (offset / COLUMNS, offset % COLUMNS);
            let is_late = |y| fetch_time(&timing, y, column) <= write.t;
            if offset < BITMAP_SIZE {
                let y = interleave(row);
                if is_late(y) {
                    self.0[y].bitmap[column] = write.old;
                }
            } else {
                let top = (row - LINES) * 8;
                for y in (top..top + 8).take_while(|&y| is_late(y)) {
                    self.0[y].attributes[column] = write.old;
                }
            }
        }
    }
}

/// Turns a line of the picture into a row of the bitmap, and back.
fn interleave(y: usize) -> usize {
    y & 0xC0 | (y & 7) << 3 | y >> 3 & 7
}

fn screen_bank(paging: u8) -> u8 {
    if paging & 8 == 0 { 5 } else { 7 }
}

/// The ULA fetches two cells, 2 T apart, in every 8 T.
fn fetch_time(timing: &Timing, y: usize, column: usize) -> u32 {
    timing.first_fetch + y as u32 * timing.line + (column / 2 * 8 + column % 2 * 2) as u32
}

/// How many cells, in the beam's order, have a [`fetch_time`] of `t` or less.
fn cells_fetched(timing: &Timing, t: u32) -> usize {
    let Some(since) = t.checked_sub(timing.first_fetch) else { return 0 };
    let (y, x) = ((since / timing.line) as usize, (since % timing.line) as usize);
    let columns = x / 8 * 2 + if x % 8 < 2 { 1 } else { 2 };
    (y * COLUMNS + columns.min(COLUMNS)).min(BITMAP_SIZE)
}
