//! How long a fixed run of bus cycles takes when it is repeated, as in a block copy or a wait loop.
//!
//! Contention is the same on every line of the picture, so the time depends only on where in a line
//! a pass starts.

use std::sync::OnceLock;

use pawprint_media::Model;

use crate::timing::{Delays, Timing, contend, delays};

/// One access, or one internal cycle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cycle {
    pub is_contended: bool,
    pub t_states: u8,
}

/// When `cycles` end if they start at `t`.
fn finish(cycles: &[Cycle], delays: &Delays, t: u32) -> u32 {
    cycles.iter().fold(t, |t, cycle| {
        u32::from(cycle.t_states) + if cycle.is_contended { contend(delays, t) } else { t }
    })
}

/// Repeats `cycles` from `t` as often as they fit before `until`. Returns how often, and the time then.
pub(crate) fn repeat(cycles: &[Cycle], model: Model, mut t: u32, until: u32) -> (u32, u32) {
    let (timing, delays) = (Timing::of(model), delays(model));
    let plain: u32 = cycles.iter().map(|cycle| u32::from(cycle.t_states)).sum();
    let picture =
        if cycles.iter().any(|cycle| cycle.is_contended) { timing.picture_span() } else { 0..0 };
    let mut passes = 0;
    // A pass to compare with, moved on at each power of two (Brent's way to find a period).
    let (mut anchor_t, mut anchor_passes, mut patience) = (0, 0, 0);
    loop {
        // Passes that keep clear of the picture all take the same time, as do whole periods within it.
        let (period, period_passes, limit) = if t + plain <= picture.start {
            (plain, 1, picture.start)
        } else if t >= picture.end {
            (plain, 1, until)
        } else if patience > 0 && (t - anchor_t).is_multiple_of(timing.line) {
            (t - anchor_t, passes - anchor_passes, picture.end)
        } else {
            (1, 0, 0)
        };
        let periods = limit.min(until).saturating_sub(t) / period;
        (passes, t) = (passes + periods * period_passes, t + periods * period);
        if picture.contains(&t) && passes - anchor_passes >= patience {
            (anchor_t, anchor_passes, patience) = (t, passes, (2 * patience).max(4));
        }
        let next = finish(cycles, delays, t);
        if next > until {
            return (passes, t);
        }
        (passes, t) = (passes + 1, next);
    }
}

/// How many passes of a copy are timed in one step, where there are so many to do.
const STRIDE: u16 = 8;

/// Passes of an LDIR, for each place in a line at which they start.
pub(crate) struct CopyTimes([Times; 256]);

#[derive(Clone, Copy)]
struct Times {
    /// T-states to the end of the first pass's write, and to the end of that pass.
    until_written: u8,
    length: u8,
    /// T-states for [`STRIDE`] passes, and the place that they end at.
    stride_length: u16,
    stride_end: u8,
}

const PLAIN_COPY: CopyTimes = CopyTimes(
    [Times { until_written: 14, length: 21, stride_length: 21 * STRIDE, stride_end: 0 }; 256],
);

/// The times of a block copy, given whether its instruction, source and destination are contended.
pub(crate) fn copy_times(model: Model, [code, from, to]: [bool; 3]) -> &'static CopyTimes {
    static TIMES: [[OnceLock<CopyTimes>; 8]; 2] = [const { [const { OnceLock::new() }; 8] }; 2];
    let mix = usize::from(code) | usize::from(from) << 1 | usize::from(to) << 2;
    TIMES[usize::from(model == Model::Spectrum128)][mix].get_or_init(|| CopyTimes::new(model, mix))
}

impl CopyTimes {
    fn new(model: Model, mix: usize) -> Self {
        let cycle = |bit: usize, t_states| Cycle { is_contended: mix >> bit & 1 != 0, t_states };
        let (accesses, idling) =
            ([cycle(0, 4), cycle(0, 4), cycle(1, 3), cycle(2, 3)], [cycle(2, 1); 7]);
        let (timing, delays) = (Timing::of(model), delays(model));
        let pass = |t| finish(&idling, delays, finish(&accesses, delays, t));
        let lengths: [u32; 256] = std::array::from_fn(|place| {
            let start = timing.first_contended + place as u32;
            pass(start) - start
        });
        Self(std::array::from_fn(|place| {
            let (start, place) = (timing.first_contended + place as u32, place as u32);
            let end = (0..STRIDE).fold(place, |at, _| at + lengths[(at % timing.line) as usize]);
            Times {
                until_written: (finish(&accesses, delays, start) - start) as u8,
                length: lengths[place as usize] as u8,
                stride_length: (end - place) as u16,
                stride_end: (end % timing.line) as u8,
            }
        }))
    }

    /// The pace of passes from `t` on, and the time from which none may start at that pace.
    pub fn pace(&self, timing: &Timing, t: u32) -> (Pace<'_>, u32) {
        let (picture, line) = (timing.picture_span(), timing.line);
        let outside = Pace { times: &PLAIN_COPY, place: 0, line };
        if t < picture.start {
            (outside, timing.contended_span().start)
        } else if t >= picture.end {
            (outside, u32::MAX)
        } else {
            // The last line is unlike the others in having none after it.
            (Pace { times: self, place: (t - picture.start) % line, line }, picture.end - line)
        }
    }
}

pub(crate) struct Pace<'a> {
    times: &'a CopyTimes,
    place: u32,
    line: u32,
}

impl Pace<'_> {
    /// Moves `t` on by as many of `passes` as start before `limit`, and returns how many.
    #[inline(always)]
    pub fn skip(&mut self, t: &mut u32, passes: u16, limit: u32) -> u16 {
        let mut left = passes;
        while left >= STRIDE {
            let Times { stride_length, stride_end, .. } = self.times.0[self.place as usize % 256];
            if *t + u32::from(stride_length) > limit {
                break;
            }
            (*t, self.place, left) =
                (*t + u32::from(stride_length), stride_end.into(), left - STRIDE);
        }
        while left > 0 && *t < limit {
            *t += self.next_pass().1;
            left -= 1;
        }
        passes - left
    }

    /// The T-states to the end of the next pass's write, and to the end of the pass.
    #[inline(always)]
    pub fn next_pass(&mut self) -> (u32, u32) {
        let Times { until_written, length, .. } = self.times.0[self.place as usize % 256];
        self.place += u32::from(length);
        if self.place >= self.line {
            self.place -= self.line;
        }
        (until_written.into(), length.into())
    }
}
