//! Where things happen in a frame, in T-states from the interrupt ("early" ULA timings).

use std::ops::Range;

use pawprint_media::Model;

const PICTURE_LINES: u32 = 192;
/// How much of each picture line the ULA spends fetching.
const FETCH_LENGTH: u32 = 128;

/// The wait for an access to contended memory, by the T-state at which it starts. Sixteen bits
/// are enough, with no bounds check: a frame's last T-states wrap round to its first, and neither are contended.
pub(crate) type Delays = [u8; 1 << 16];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub frame: u32,
    pub line: u32,
    pub interrupt_length: u32,
    pub first_contended: u32,
    /// When the first byte of the picture shows on the floating bus.
    pub first_fetch: u32,
    pub first_pixel: u32,
}

impl Timing {
    pub const fn of(model: Model) -> Self {
        match model {
            Model::Spectrum48 => Self {
                frame: 69_888,
                line: 224,
                interrupt_length: 32,
                first_contended: 14_335,
                first_fetch: 14_338,
                first_pixel: 14_336,
            },
            Model::Spectrum128 => Self {
                frame: 70_908,
                line: 228,
                interrupt_length: 36,
                first_contended: 14_361,
                first_fetch: 14_364,
                first_pixel: 14_362,
            },
        }
    }

    /// The lines on which there is contention.
    pub const fn picture_span(&self) -> Range<u32> {
        self.first_contended..self.first_contended + PICTURE_LINES * self.line
    }

    /// An instruction that starts outside this span cannot meet contention.
    pub const fn contended_span(&self) -> Range<u32> {
        const LONGEST_INSTRUCTION: u32 = 23;
        self.first_contended - LONGEST_INSTRUCTION..self.picture_span().end
    }

    /// The offset in the screen of the byte that the ULA is fetching at `t`, if any.
    pub fn fetched_offset(&self, t: u32) -> Option<usize> {
        let since = t.checked_sub(self.first_fetch)?;
        let (y, x) = (since / self.line, since % self.line);
        if y >= PICTURE_LINES || x >= FETCH_LENGTH || x % 8 >= 4 {
            return None;
        }
        let row_start = if x.is_multiple_of(2) {
            (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2
        } else {
            6144 + y / 8 * 32
        };
        Some((row_start + x / 8 * 2 + x % 8 / 2) as usize)
    }

    const fn delay_table(&self) -> Delays {
        let mut delays = [0; size_of::<Delays>()];
        let mut cycle = 0;
        while cycle < PICTURE_LINES * FETCH_LENGTH {
            let t = self.first_contended + cycle / FETCH_LENGTH * self.line + cycle % FETCH_LENGTH;
            delays[t as usize] = 6u8.saturating_sub((cycle % 8) as u8);
            cycle += 1;
        }
        delays
    }
}

pub(crate) fn delays(model: Model) -> &'static Delays {
    static DELAYS_48: Delays = Timing::of(Model::Spectrum48).delay_table();
    static DELAYS_128: Delays = Timing::of(Model::Spectrum128).delay_table();
    match model {
        Model::Spectrum48 => &DELAYS_48,
        Model::Spectrum128 => &DELAYS_128,
    }
}

/// When an access to contended memory that is due at `t` can begin.
#[inline(always)]
pub(crate) fn contend(delays: &Delays, t: u32) -> u32 {
    t + u32::from(delays[t as usize % delays.len()])
}
