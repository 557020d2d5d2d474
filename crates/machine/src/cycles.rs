//! How long a fixed run of bus cycles takes when it is repeated, as in a block copy or a wait loop.
//!
//! Contention is the same on every line of the picture, so the time depends only on where in a line
//! a pass starts.

use std::sync::LazyLock;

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

/// For each place in a line, the T-states from the start of an LDIR's pass to the end of its write,
/// and to its own end.
pub(crate) struct CopyTimes([(u8, u8); 256]);

const PLAIN_COPY: CopyTimes = CopyTimes([(14, 21); 256]);

/// The times of a block copy, given whether its instruction, source and destination are contended.
pub(crate) fn copy_times(model: Model, [code, from, to]: [bool; 3]) -> &'static CopyTimes {
    static TIMES: LazyLock<[[CopyTimes; 8]; 2]> = LazyLock::new(|| {
        [Model::Spectrum48, Model::Spectrum128]
            .map(|model| std::array::from_fn(|mix| CopyTimes::new(model, mix)))
    });
    &TIMES[usize::from(model == Model::Spectrum128)]
        [usize::from(code) | usize::from(from) << 1 | usize::from(to) << 2]
}

impl CopyTimes {
    fn new(model: Model, mix: usize) -> Self {
        let cycle = |bit: usize, t_states| Cycle { is_contended: mix >> bit & 1 != 0, t_states };
        let (accesses, idling) =
            ([cycle(0, 4), cycle(0, 4), cycle(1, 3), cycle(2, 3)], [cycle(2, 1); 7]);
        Self(std::array::from_fn(|place| {
            let start = Timing::of(model).first_contended + place as u32;
            let written = finish(&accesses, delays(model), start);
            ((written - start) as u8, (finish(&idling, delays(model), written) - start) as u8)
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
    /// The T-states to the end of the next pass's write, and to the end of the pass.
    #[inline(always)]
    pub fn next_pass(&mut self) -> (u32, u32) {
        let (until_written, length) = self.times.0[self.place as usize % 256];
        self.place += u32::from(length);
        if self.place >= self.line {
            self.place -= self.line;
        }
        (until_written.into(), length.into())
    }
}
