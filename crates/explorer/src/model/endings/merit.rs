//! How much an ending looks like the win.

use pawprint_database::{Condact, Op, Score};

use super::Candidate;
use super::texts::{DEATH_WORDS, HAND_OVERS, count};
use crate::model::{
    Action, Actions, Fairness, Literal, Relaxation, RelaxedPlan, Role, Root, Slot, Source,
};
use crate::rules::World;

/// How many obstacles are taken away, over all the endings that cannot be reached.
const MOST_GRANTS: usize = 100;

/// The merit of the ending that takes the most doing. The other weights are on this scale.
pub(super) const HARDEST: i32 = 100;
const PRAISE: i32 = 20;
const DEFEAT: i32 = -40;
const DEATH_WORD: i32 = -8;
const AWARD: i32 = 15;
/// For setting the score to 100 or more, rather than adding to it.
const FULL_MARKS: i32 = 30;
/// A room with no way out is most often a trap, and a SAVE a checkpoint.
const NO_END: i32 = -20;
/// What no play can reach is more often a leftover than a win that is broken.
const UNREACHABLE: i32 = -45;
/// The same command ends the game better if the player has something more.
const TWIN: i32 = -50;
/// An ending that a count brings about, wherever the player is and whatever they have.
const TIMER: i32 = -20;
/// Deaths tend to share their last words, and to be brief.
const SHARED: i32 = -12;
const LONGEST_TEXT: i32 = 15;
/// How much less than the best a win may have.
pub(super) const MARGIN: i32 = 15;

/// The cost of each chain's relaxed plan, from the world that reaches most of them, and whether there is
/// one. A game may be broken, so a chain with none is costed as if its obstacles were gone.
pub(super) fn efforts(
    chains: &[(Vec<usize>, Option<Op>)],
    actions: &Actions,
    fairness: &Fairness,
    worlds: &[World],
) -> Vec<Option<(u32, bool)>> {
    let roots: Vec<_> = chains.iter().map(|it| Root::Actions(it.0.clone())).collect();
    let mut efforts = vec![None; chains.len()];
    let effort = |plan: &mut RelaxedPlan, root, world| {
        plan.extract(root, world)?;
        let weight = |action: &Action| match action.role {
            // However long it takes.
            _ if action.automatic => 4,
            Role::Move => 1,
            Role::Handling | Role::Clock => 4,
            Role::Deed => 8,
        };
        Some(plan.steps.iter().map(|it| weight(&actions.all[it.action])).sum::<u32>())
    };
    // An ending that only unfair play reaches is judged by that.
    for fairness in [Some(fairness), None] {
        let graph = Relaxation::new(actions, &roots, fairness);
        let mut plan = RelaxedPlan::new(&graph, actions);
        let from = |world| {
            plan.explore(world, |_, _| 0);
            (world, (0..roots.len()).map(|root| effort(&mut plan, root, world)).collect::<Vec<_>>())
        };
        let best = worlds.iter().rev().map(from).max_by_key(|it| it.1.iter().flatten().count());
        let Some((world, best)) = best else { break };
        efforts.iter_mut().zip(best).for_each(|(it, new)| *it = it.or(new.map(|it| (it, true))));
        if fairness.is_some() {
            continue;
        }
        plan.explore(world, |_, _| 0);
        let mut grants = 0..MOST_GRANTS;
        for (root, known) in efforts.iter_mut().enumerate().filter(|it| chains[it.0].1.is_some()) {
            while known.is_none() {
                *known = effort(&mut plan, root, world).map(|it| (it, false));
                if known.is_some() || grants.next().is_none() || !plan.grant_obstacle(root) {
                    break;
                }
                plan.explore(world, |_, _| 0);
            }
        }
    }
    efforts
}

fn lacks_what_twin_has(action: &Action, twin: &Action) -> bool {
    let is_lack = |need: &Condact| {
        let has = |it: &Condact| {
            it.args[0] == need.args[0] && matches!(it.op, Op::Carried | Op::Present | Op::Worn)
        };
        matches!(need.op, Op::NotCarr | Op::Absent | Op::NotWorn) && twin.needs.iter().any(has)
    };
    (action.sentence, action.rooms()) == (twin.sentence, twin.rooms())
        && action.needs.iter().any(is_lack)
}

pub(super) fn merit(
    it: &Candidate,
    all: &[Candidate],
    actions: &Actions,
    score: Option<Score>,
) -> i32 {
    let Some(effort) = it.effort.filter(|_| !it.is_quit) else {
        return -2 * HARDEST + PRAISE * it.praises - i32::from(it.is_quit) * HARDEST;
    };
    let share = |part: usize, of: &dyn Fn(&Candidate) -> usize, weight: i32| {
        let whole = all.iter().filter(|it| it.effort.is_some()).map(of).max().unwrap_or(0);
        (weight as usize * part / whole.max(1)) as i32
    };
    let length = |it: &Candidate| it.texts.iter().map(String::len).sum();
    let writes = it.chain.iter().flat_map(|&it| &actions.all[it].writes);
    let awards = writes.filter(|it| Some(it.slot) == score.map(|it| Slot::Flag(it.flag)));
    let is_award = awards
        .clone()
        .any(|it| matches!(it.source, Source::Sum(_, 1..) | Source::Number(1..) | Source::Rise));
    let first = |it: &Candidate| &actions.all[it.chain[it.chain.len() - 1]];
    let is_of_flag = |it: &Literal| matches!(it.slot(), Slot::Flag(_)) && !it.slot().is_location();
    let is_timed = first(it).automatic && first(it).preconditions.iter().flatten().all(is_of_flag);
    let end = |it: &Candidate| actions.all[it.chain[0]].entry();
    let sharers = all.iter().filter(|other| end(other) == end(it) && other.texts != it.texts);
    share(effort as usize, &|it| it.effort.unwrap_or(0) as usize, HARDEST)
        + share(length(it), &length, LONGEST_TEXT)
        + PRAISE * (it.praises + count(&it.texts, HAND_OVERS).min(1))
        + DEFEAT * it.defeats.min(1)
        + DEATH_WORD * count(&it.texts, DEATH_WORDS)
        + AWARD * i32::from(is_award)
        + NO_END * i32::from(it.stop != Some(Op::End))
        + FULL_MARKS
            * i32::from(awards.clone().any(|it| matches!(it.source, Source::Number(100..))))
        + TIMER * i32::from(is_timed)
        + TWIN * i32::from(all.iter().any(|other| lacks_what_twin_has(first(it), first(other))))
        + UNREACHABLE * i32::from(!it.is_reachable)
        + SHARED * i32::from(sharers.count() > 2)
}
