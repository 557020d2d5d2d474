//! How alike two drawings are, whatever their size, weight and place. Not a stable interface.

/// Samples along each side.
const SIDE: usize = 7;
/// From one sample to the next, in standard deviations of the ink.
const STEP: f32 = 0.55;
/// A stroke is stretched no further than this share of its length, or all strokes would be blocks.
const THINNEST: f32 = 0.6;

/// A drawing, blurred and scaled about its centre of gravity.
pub struct Likeness([f32; SIDE * SIDE]);

impl Likeness {
    pub fn of(glyph: &[u8; 8]) -> Likeness {
        Likeness::of_tiles(&[*glyph], 1)
    }

    /// Of glyphs that are laid `width` to a row.
    pub(super) fn of_tiles(tiles: &[[u8; 8]], width: usize) -> Likeness {
        let mut ink = Vec::with_capacity(64 * tiles.len());
        for (at, tile) in tiles.iter().enumerate() {
            let pixels = (0..64).map(|pixel| (pixel % 8, pixel / 8));
            let inked = pixels.filter(|&(x, y)| tile[y] << x >= 0x80);
            ink.extend(
                inked.map(|(x, y)| [at % width * 8 + x, at / width * 8 + y].map(|n| n as f32)),
            );
        }
        let mean = |of: &dyn Fn(&[f32; 2]) -> f32| {
            ink.iter().map(of).sum::<f32>() / ink.len().max(1) as f32
        };
        let centre = [0, 1].map(|axis| mean(&|pixel| pixel[axis]));
        let square = |length: f32| length * length;
        let [across, down] =
            [0, 1].map(|axis| (mean(&|pixel| square(pixel[axis] - centre[axis])) + 0.5).sqrt());
        let (across, down) = (across.max(THINNEST * down), down.max(THINNEST * across));
        let place = |index: usize| (index as f32 - (SIDE / 2) as f32) * STEP;
        // A row has one sample to spare, so that it is worked out all at once.
        let mut rows = [[0.0; SIDE + 1]; SIDE];
        for [x, y] in &ink {
            let (x, y) = ((x - centre[0]) / across, (y - centre[1]) / down);
            let by_column: [f32; SIDE + 1] = std::array::from_fn(|at| square(x - place(at)));
            for (at, row) in rows.iter_mut().enumerate() {
                let by_row = square(y - place(at));
                for (sample, by_column) in row.iter_mut().zip(&by_column) {
                    let nearness = 1.0 - 0.85 * (by_column + by_row);
                    *sample += square(square(if nearness > 0.0 { nearness } else { 0.0 }));
                }
            }
        }
        let samples: [f32; SIDE * SIDE] = std::array::from_fn(|at| rows[at / SIDE][at % SIDE]);
        let level = samples.iter().sum::<f32>() / samples.len() as f32;
        let length = samples.iter().map(|sample| square(sample - level)).sum::<f32>().sqrt();
        Likeness(samples.map(|sample| (sample - level) / length.max(f32::EPSILON)))
    }

    /// 0 is the same, and 100 has nothing in common. Most letters are within 30 of the ROM's.
    pub fn distance(&self, other: &Likeness) -> u32 {
        let correlation: f32 = self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum();
        (100.0 * (1.0 - correlation)) as u32
    }
}
