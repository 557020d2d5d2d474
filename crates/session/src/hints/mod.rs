//! Hints, and whether the game can still be won.
//!
//! A [`Search`] finds a `plan` from the player's position. The plan is kept, so that a player who
//! follows it needs no other, and `grades` tells of its next step a little at a time.

mod grades;
mod plan;
mod search;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use pawprint_database::Database;
use pawprint_driver::{Coverage, Driver};
use pawprint_explorer::{Solution, Solver};

use crate::game::subject_of;
pub(crate) use grades::{Grade, Grader};
pub(crate) use plan::{Plan, Position};
pub(crate) use search::{Past, Question, TurnsBack};
pub use search::{RunningSearch, Search};

type Wins = BTreeMap<Position, Arc<Plan>>;

/// What has been worked out so far. It is knowledge of the game, so an undo takes none of it back.
#[derive(Default)]
pub(crate) struct Hints {
    /// For the part being played, made when first wanted.
    solver: RefCell<Option<(Arc<Database>, Arc<Solver>)>>,
    /// Each position that is known to be winnable, and how.
    wins: Wins,
    /// The latest plan that falls short of a win.
    progress: Option<Arc<Plan>>,
    pub grader: Grader,
    /// For the next search to repair: the latest win or, if there has been none, the latest attempt.
    earlier: Option<(Arc<Solver>, Solution)>,
    /// Each search goes on from the seeds of those before it.
    seed: u64,
    /// How many times running `/winnable` has not known.
    doubts: u32,
}

impl Hints {
    /// Once the game is gone, the one that it had.
    pub fn solver(&self, game: &Driver) -> Result<Arc<Solver>> {
        let mut kept = self.solver.borrow_mut();
        if let Some(database) = game.database() {
            match &mut *kept {
                // The same `Arc` makes the next comparison quick.
                Some((known, _)) if known == database => *known = database.clone(),
                _ => {
                    *kept = Solver::new(&subject_of(game)?).map(|it| (database.clone(), it.into()))
                }
            }
        }
        Ok(kept.as_ref().context("no PAW game is running")?.1.clone())
    }

    /// Whether a winning ending has run since the game's coverage was last cleared.
    pub fn has_won(&self, game: &Driver) -> bool {
        self.solver(game).is_ok_and(|solver| {
            let blank = Coverage::new(solver.subject().database());
            let coverage = game.coverages().iter().find(|it| it.is_comparable(&blank));
            coverage.and_then(|it| solver.ending(it)).is_some_and(|ending| ending.kind.is_win())
        })
    }

    pub fn is_known_winnable(&self, position: Position) -> bool {
        self.wins.contains_key(&position)
    }

    /// One that may pass through this position.
    pub fn plan_for(&self, position: Position) -> Option<Arc<Plan>> {
        self.wins.get(&position).or(self.progress.as_ref()).cloned()
    }
}
