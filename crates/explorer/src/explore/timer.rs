//! Shares an exploration's time between the search and the proof of its finds.

use std::time::Instant;

use pawprint_driver::Driver;

use crate::deadline::Deadline;
use crate::search::Progress;

/// Of the whole time, the least and the most that the search leaves for what follows it.
const LEAST_RESERVE: f64 = 0.08;
const MOST_RESERVE: f64 = 0.75;
/// Roughly what each entry that is found costs later, in native turns and in real ones.
const NATIVE_TURNS_AN_ENTRY: f64 = 14_000.0;
const REAL_TURNS_AN_ENTRY: f64 = 8.0;
/// How many times as much it costs if tests are written too.
const COST_OF_TESTS: f64 = 2.5;
const TURNS_TIMED: u32 = 4;

/// Tells when the search must end for its finds to be proved in time.
pub(super) struct SearchTimer {
    deadline: Deadline,
    began: Instant,
    /// In seconds, as are the rest.
    whole: f64,
    real_turn: f64,
    writes_tests: bool,
}

impl SearchTimer {
    /// Types `line` a few times, to see how fast the real interpreter plays this game.
    pub fn start(
        deadline: Deadline,
        game: &Driver,
        line: &str,
        threads: usize,
        writes_tests: bool,
    ) -> Option<Self> {
        let (whole, trial) = (deadline.seconds_left()?, Instant::now());
        (0..TURNS_TIMED).for_each(|_| drop(game.silent_clone().send_line(line)));
        let turns = f64::from(TURNS_TIMED) * threads.max(1) as f64;
        let real_turn = trial.elapsed().as_secs_f64() / turns;
        Some(Self { deadline, began: Instant::now(), whole, real_turn, writes_tests })
    }

    pub fn turns_a_second(&self, turns_played: u64) -> f64 {
        turns_played.max(1) as f64 / self.began.elapsed().as_secs_f64()
    }

    pub fn is_up(&self, progress: &Progress) -> bool {
        let an_entry = NATIVE_TURNS_AN_ENTRY / self.turns_a_second(progress.turns_played)
            + REAL_TURNS_AN_ENTRY * self.real_turn;
        let passes = if self.writes_tests { COST_OF_TESTS } else { 1.0 };
        let needed = progress.entries as f64 * an_entry * passes;
        let reserve = needed.clamp(LEAST_RESERVE * self.whole, MOST_RESERVE * self.whole);
        self.deadline.seconds_left().is_some_and(|left| left <= reserve)
    }
}
