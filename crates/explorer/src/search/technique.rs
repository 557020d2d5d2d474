//! The parts of the search that can be turned off, to measure what each is worth.

use std::fmt;
use std::str::FromStr;

/// A part of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// A state is worth more the shorter its relaxed plan is.
    Heuristic,
    /// The facts that the relaxed plan passes through are worth more than others.
    Landmarks,
    /// Rollouts carry out the relaxed plan's steps, as macro-actions.
    Plans,
    /// A turn after which no relaxed plan is left is taken back.
    Pruning,
    /// A state is worth more for each fact that has held on the way to it.
    Novelty,
    /// A search that stops improving begins again, with other weights.
    Restarts,
}

impl Technique {
    pub const ALL: &[Self] = &[
        Self::Heuristic,
        Self::Landmarks,
        Self::Plans,
        Self::Pruning,
        Self::Novelty,
        Self::Restarts,
    ];
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Technique {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.iter().copied().find(|it| it.to_string() == name).ok_or(())
    }
}
