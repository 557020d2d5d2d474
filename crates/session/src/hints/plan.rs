//! A list of commands, with the positions through which it passes.

use std::hash::{DefaultHasher, Hash, Hasher};

use pawprint_database::{Glance, flag};
use pawprint_driver::Driver;
use pawprint_explorer::{Solution, StepKind, Verdict, World};

/// How far a winning plan is followed before it is checked again. Each step costs a real turn.
const WINNING_STEPS_KEPT: usize = 64;
/// Less, since a search from further on may well find a win.
const OTHER_STEPS_KEPT: usize = 12;

/// A hash of all that decides how a game goes on, its luck included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position(u64);

impl Position {
    pub fn of(game: &Driver) -> Self {
        let mut hasher = DefaultHasher::new();
        Glance::find(game.machine().banks()).map(|part| part.fingerprint()).hash(&mut hasher);
        std::mem::discriminant(game.wait()).hash(&mut hasher);
        match World::of(game) {
            Some(world) => world.hash(&mut hasher),
            None => (game.state().map(|it| (it.flags, it.objects)), game.seed()).hash(&mut hasher),
        }
        Self(hasher.finish())
    }
}

pub(crate) struct Step {
    pub line: String,
    /// Where it is typed.
    pub room: u8,
    pub kind: StepKind,
    pub objects: Vec<u8>,
    pub is_unfair: bool,
}

pub(crate) struct Plan {
    pub is_winning: bool,
    steps: Vec<Step>,
    /// Where each of the first steps is taken.
    pub(super) positions: Vec<Position>,
}

impl Plan {
    /// `None` if the solution has no step to take.
    pub(super) fn new(game: &Driver, solution: &Solution) -> Option<Self> {
        let step = |step: &pawprint_explorer::Step| Step {
            line: step.line.clone(),
            room: step.room,
            kind: step.kind,
            objects: step.objects.clone(),
            is_unfair: solution.unfair.contains(&step.line),
        };
        let steps: Vec<_> = solution.steps.iter().map(step).collect();
        let is_winning = solution.outcome == Verdict::Won;
        let kept = if is_winning { WINNING_STEPS_KEPT } else { OTHER_STEPS_KEPT };
        let (mut game, mut positions) = (game.clone(), Vec::new());
        for step in steps.iter().take(kept) {
            positions.push(Position::of(&game));
            if step.kind == StepKind::TimeOut {
                game.let_time_pass();
            } else if game.send_line(&step.line).is_err() {
                break;
            }
        }
        (!steps.is_empty()).then_some(Self { is_winning, steps, positions })
    }

    /// One command that leads toward something new, though not to a win.
    pub(super) fn of_line(game: &Driver, line: String) -> Option<Self> {
        let (room, mut after) = (game.flag(flag::LOCATION)?, game.clone());
        after.send_line(&line).ok()?;
        let has_moved = after.flag(flag::LOCATION) != Some(room);
        let kind = if has_moved { StepKind::Move } else { StepKind::Deed };
        let steps = vec![Step { line, room, kind, objects: Vec::new(), is_unfair: false }];
        Some(Self { is_winning: false, steps, positions: vec![Position::of(game)] })
    }

    /// The steps still to take, of which there is at least one, if the position is on the plan.
    pub fn steps_from(&self, position: Position) -> Option<&[Step]> {
        Some(&self.steps[self.positions.iter().rposition(|&it| it == position)?..])
    }
}
