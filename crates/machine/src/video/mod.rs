//! The picture as the beam drew it, rebuilt after the frame from memory and the frame's [`Signals`].
//!
//! The machine draws nothing while it runs. [`latch`] works out which bytes the ULA fetched,
//! [`border`] paints the border, and this module redraws the lines that differ from the last frame.

mod border;
mod latch;

use pawprint_media::Image;

use crate::{Machine, Signals};
use border::Border;
use latch::{COLUMNS, LINES, Latched, Line};

/// Eight pixels, the unit in which everything is drawn.
type Cell = [u8; 8];

const ROW_CELLS: usize = Video::WIDTH / 8;
const SIDE_CELLS: usize = (ROW_CELLS - COLUMNS) / 2;
const TOP_ROWS: usize = (Video::HEIGHT - LINES) / 2;

const FLASH: u8 = 0x80;
const FLASH_FRAMES: u64 = 16;

/// For each bitmap byte, 0xFF in the bytes of its set pixels.
static INK_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (byte, pixel) = (i / 8, i % 8);
        if byte & (0x80 >> pixel) != 0 {
            masks[byte] |= 0xFF << (8 * pixel);
        }
        i += 1;
    }
    masks
};

/// For each attribute, a cell of paper and what turns it to ink by XOR. Bit 7 swaps the two.
static COLOURS: [(u64, u64); 256] = {
    const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut colours = [(0, 0); 256];
    let mut attribute = 0;
    while attribute < 256 {
        let bright = attribute >> 3 & 8;
        let (ink, paper) = (attribute & 7 | bright, attribute >> 3 & 7 | bright);
        let background = if attribute & FLASH as u64 == 0 { paper } else { ink };
        colours[attribute as usize] = (background * EVERY_BYTE, (ink ^ paper) * EVERY_BYTE);
        attribute += 1;
    }
    colours
};

/// A frame buffer, and what was last drawn in it. Any machine may be drawn at any time.
#[derive(Clone)]
pub struct Video {
    cells: Vec<Cell>,
    /// What `cells` shows, with FLASH set only where it was inverting.
    shown: Latched,
    latched: Latched,
    /// The other screen bank, in a frame that shows both.
    flipped: Latched,
    border: Border,
    is_new: bool,
}

impl Video {
    /// Pixels across: the picture and 32 of border on each side.
    pub const WIDTH: usize = 320;
    /// Pixels down: the picture and 24 of border above and below.
    pub const HEIGHT: usize = 240;

    /// An all-black frame buffer.
    pub fn new() -> Video {
        Video {
            cells: vec![[0; 8]; ROW_CELLS * Video::HEIGHT],
            shown: Latched::new(),
            latched: Latched::new(),
            flipped: Latched::new(),
            border: Border::default(),
            is_new: true,
        }
    }

    /// Draws the frame that `machine` has just recorded in `signals`. Returns false only if the
    /// pixels are the same as after the previous call.
    pub fn draw(&mut self, machine: &Machine, signals: &Signals) -> bool {
        self.latched.follow_beam(machine, signals, &mut self.flipped);
        let border_changed = self.border.follow_beam(&mut self.cells, machine.model(), signals);
        self.draw_picture(machine) | border_changed
    }

    /// Draws the screen memory and border as they stand, with no mid-frame effects. Returns the
    /// same as [`Self::draw`].
    pub fn draw_still(&mut self, machine: &Machine) -> bool {
        self.latched.copy_screen(machine.screen());
        let border_changed = self.border.fill(&mut self.cells, machine.ula_port());
        self.draw_picture(machine) | border_changed
    }

    /// Palette indexes (bit 3 is BRIGHT), row by row.
    pub fn pixels(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    /// A copy of the pixels.
    pub fn image(&self) -> Image {
        Image { width: Video::WIDTH, height: Video::HEIGHT, pixels: self.pixels().to_vec() }
    }

    fn draw_picture(&mut self, machine: &Machine) -> bool {
        let inverting = machine.frames() / FLASH_FRAMES % 2 == 1;
        let kept_bits = if inverting { 0xFF } else { !FLASH };
        let mut changed = std::mem::take(&mut self.is_new);
        let rows = self.cells.chunks_exact_mut(ROW_CELLS).skip(TOP_ROWS);
        for ((latched, shown), row) in self.latched.0.iter().zip(&mut *self.shown.0).zip(rows) {
            let mut difference = 0;
            for column in 0..COLUMNS {
                difference |= latched.bitmap[column] ^ shown.bitmap[column];
                difference |= latched.attributes[column] & kept_bits ^ shown.attributes[column];
            }
            if difference != 0 {
                shown.bitmap = latched.bitmap;
                shown.attributes = latched.attributes.map(|attribute| attribute & kept_bits);
                draw_line(shown, &mut row[SIDE_CELLS..][..COLUMNS]);
                changed = true;
            }
        }
        changed
    }
}

impl Default for Video {
    fn default() -> Video {
        Video::new()
    }
}

fn draw_line(line: &Line, cells: &mut [Cell]) {
    for ((cell, &bits), &attribute) in cells.iter_mut().zip(&line.bitmap).zip(&line.attributes) {
        let (paper, to_ink) = COLOURS[usize::from(attribute)];
        *cell = (paper ^ to_ink & INK_MASKS[usize::from(bits)]).to_le_bytes();
    }
}
