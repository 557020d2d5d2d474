//! Times two programs fairly on a machine that is doing other things.

/// Odd, so that there is a middle one.
const ROUNDS: usize = 9;

/// CPU seconds for one run, as the median of the rounds.
pub struct Times {
    pub ours: f64,
    pub theirs: f64,
    /// How many times as fast we were, round by round: the lowest, the median and the highest.
    pub ratios: [f64; 3],
}

/// The CPU time that `work` takes, in seconds.
#[cfg(not(target_family = "wasm"))]
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = cpu_time::ProcessTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// A page has only the wall clock.
#[cfg(target_family = "wasm")]
pub fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = crate::milliseconds();
    work();
    (crate::milliseconds() - start) / 1000.0
}

/// Runs both sides once to warm up and then in rounds, taking turns to go first.
/// Each returns its own [`cpu_seconds`], so that it can leave its set-up out.
pub fn race(mut ours: impl FnMut() -> f64, mut theirs: impl FnMut() -> f64) -> Times {
    let round = |number: usize| {
        if number.is_multiple_of(2) {
            (ours(), theirs())
        } else {
            let theirs = theirs();
            (ours(), theirs)
        }
    };
    let rounds = &(0..=ROUNDS).map(round).collect::<Vec<_>>()[1..];
    let spread = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        [figures[0], figures[ROUNDS / 2], figures[ROUNDS - 1]]
    };
    Times {
        ours: spread(|round| round.0)[1],
        theirs: spread(|round| round.1)[1],
        ratios: spread(|(ours, theirs)| theirs / ours),
    }
}
