//! The win, or a user's goal, in each of the forms that a search needs.

use std::sync::OnceLock;

use pawprint_database::{ByteSet, Op, flag};
use pawprint_driver::{Driver, Wait};
use pawprint_inspect::Item;
use pawprint_testfile::Condition;

use super::Solver;
use crate::explore::ExploreError;
use crate::model::{Ending, Fairness, Literal, Relaxation, RelaxedPlan, Root, Slot};
use crate::rules::World;
use crate::search::{Aim, Goal, Task};

type Predicate = Box<dyn Fn(&World) -> bool + Sync>;

pub(crate) struct Objective<'a> {
    pub solver: &'a Solver,
    condition: Option<&'a Condition>,
    predicate: Option<Predicate>,
    /// Any one of these will do.
    endings: Vec<&'a Ending>,
    roots: Vec<Root>,
    /// As [`Solver::relaxations`], for a condition.
    relaxations: [OnceLock<Relaxation>; 2],
}

impl<'a> Objective<'a> {
    pub fn new(solver: &'a Solver, condition: Option<&'a Condition>) -> Result<Self, ExploreError> {
        let subject = solver.subject();
        let parts = condition.map(|it| Ok((it.predicate(subject)?, it.item(subject)?)));
        let (predicate, item) = parts.transpose().map_err(ExploreError::Goal)?.unwrap_or_default();
        let predicate = predicate.map(|holds| -> Predicate {
            Box::new(move |world| holds(&world.flags, &world.objects))
        });
        let is_wanted = |ending: &&Ending| match condition {
            None => ending.kind.is_win(),
            Some(_) => predicate.is_none() && ending.has_end,
        };
        let endings: Vec<_> = solver.endings().iter().filter(is_wanted).collect();
        let literals = predicate.as_ref().zip(item).map(|(holds, item)| literals(holds, item));
        let roots = (endings.iter().map(|it| Root::Actions(it.actions.clone())))
            .chain(literals.into_iter().flatten().map(Root::Literal))
            .collect();
        Ok(Self { solver, condition, predicate, endings, roots, relaxations: Default::default() })
    }

    /// False for the win of a game that seems to have none.
    pub fn is_known(&self) -> bool {
        self.condition.is_some() || !self.endings.is_empty()
    }

    pub fn fairness(&self, is_fair: bool) -> Option<&'a Fairness> {
        is_fair.then_some(&self.solver.fairness)
    }

    pub fn aim(&self, is_fair: bool) -> Aim<'_> {
        let goal = self.predicate.as_deref().map(|it| it as Goal);
        let mut aim = Aim::new(self.solver.subject().database(), goal, self.fairness(is_fair));
        match (self.condition, goal) {
            (None, _) => self.endings.iter().for_each(|it| aim.add_target(&it.marks, it.has_end)),
            // The condition is `ended`.
            (Some(_), None) => aim.add_target(&[], true),
            _ => {}
        }
        aim
    }

    pub fn relaxation(&self, is_fair: bool) -> &Relaxation {
        let all =
            if self.condition.is_some() { &self.relaxations } else { &self.solver.relaxations };
        all[usize::from(is_fair)].get_or_init(|| {
            Relaxation::new(&self.solver.actions, &self.roots, self.fairness(is_fair))
        })
    }

    pub fn planner(&self, is_fair: bool) -> RelaxedPlan<'_> {
        RelaxedPlan::new(self.relaxation(is_fair), &self.solver.actions)
    }

    /// A search from `starts`, which is steered if there is a relaxed plan from one of them.
    pub fn task<'t>(&'t self, aim: &'t Aim, is_fair: bool, starts: &[World]) -> Task<'t> {
        let solver = self.solver;
        let has_plan = starts.iter().any(|it| self.planner(is_fair).plan(it).is_some());
        Task {
            relaxation: has_plan.then(|| self.relaxation(is_fair)),
            score_flag: solver.score.map_or(flag::SCORE, |it| it.flag),
            ..Task::new(&solver.rules, solver.subject().database(), &solver.actions, aim)
        }
    }

    /// Whether it is proved that nothing can meet it from this world.
    pub fn is_impossible(&self, world: &World) -> bool {
        let actions = &self.solver.actions;
        let may_run_code = world.has_extern && actions.all.iter().any(|it| it.has(Op::Extern));
        self.is_known()
            && actions.is_complete
            && !may_run_code
            && self.planner(false).plan(world).is_none()
    }

    /// Whether the real game has met it, in the turn that its coverage is of.
    pub fn is_met(&self, game: &Driver) -> bool {
        if let Some(condition) = self.condition {
            return condition.evaluate(game, Some(self.solver.subject())).is_ok_and(|it| it.holds);
        }
        let has_ended = matches!(game.wait(), Wait::GameOver | Wait::Reset);
        self.endings.iter().any(|ending| {
            let has_run = game.coverage().is_some_and(|it| self.solver.have_run(&ending.marks, it));
            has_run && (has_ended || !ending.has_end)
        })
    }
}

/// One of these holds whenever the predicate, which is about the item, does.
fn literals(holds: &Predicate, item: Item) -> Vec<Literal> {
    let passes =
        |flags, objects| holds(&World { flags, objects, saved: None, seed: 0, has_extern: false });
    let values =
        |test: &dyn Fn(u8) -> bool| (0..=u8::MAX).filter(|&it| test(it)).collect::<ByteSet>();
    match item {
        Item::Flag(number) => {
            vec![Literal::In(Slot::Flag(number), values(&|it| passes([it; 256], [0; 256])))]
        }
        Item::Object(number) => {
            let slot = Slot::Object(number);
            let elsewhere = values(&|it| passes([it ^ 1; 256], [it; 256]));
            let is_here = !values(&|it| passes([it; 256], [it; 256])).is_within(elsewhere);
            let here = is_here.then_some(Literal::Here(slot, Slot::LOCATION));
            [Literal::In(slot, elsewhere)].into_iter().chain(here).collect()
        }
        _ => Vec::new(),
    }
}
