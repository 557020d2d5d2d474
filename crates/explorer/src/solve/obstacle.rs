//! Says what stands between a position and the objective.

use pawprint_database::{CARRIED, NOT_CREATED};
use pawprint_inspect::{Item, Subject};

use super::Objective;
use crate::model::{Literal, Role, Slot, entry_at, with_comment};
use crate::rules::World;

pub(super) fn obstacle(objective: &Objective, world: &World) -> Option<String> {
    let (solver, mut plan) = (objective.solver, objective.planner(false));
    let subject = solver.subject();
    if plan.plan(world).is_none() {
        let literal = plan.obstacle(0)?.1;
        return Some(format!("nothing can bring it about that {}", statement(subject, literal)));
    }
    let rank = |role| if role == Role::Deed { 0 } else { 1 };
    let step =
        plan.steps.iter().min_by_key(|it| (rank(solver.actions.all[it.action].role), it.depth))?;
    let action = &solver.actions.all[step.action];
    let purpose =
        step.purpose.map(|it| format!("it must be so that {}", statement(subject, it.literal)));
    let Some((process, entry)) = action.entry() else { return purpose };
    let row = entry_at(subject.database(), (process, entry));
    let unmet = action
        .needs
        .iter()
        .filter(|need| need.condition().is_some_and(|it| !it.holds(&world.flags, &world.objects)));
    let needs: Vec<_> = unmet.map(|need| with_comment(subject, need)).collect();
    let needs =
        if needs.is_empty() { String::new() } else { format!(", and needs {}", needs.join(", ")) };
    let place = format!("process {process} entry {entry} ({})", subject.entry_heading(row));
    Some(match purpose {
        Some(purpose) => format!("{purpose}; {place} does that{needs}"),
        None => format!("{place} must run{needs}"),
    })
}

fn statement(subject: &Subject, literal: Literal) -> String {
    let name = |item| subject.describe(item).replacen(": ", " (", 1) + ")";
    let object = |number| match subject.object_name(number).is_empty() {
        true => format!("object {number}"),
        false => name(Item::Object(number)),
    };
    let flag = |number| match subject.flag_name(number) {
        name if name.contains(',') => name + ",",
        name => name,
    };
    let Literal::In(slot, values) = literal else {
        return match literal.slot() {
            Slot::Object(number) => format!("{} is here", object(number)),
            Slot::Flag(number) => format!("{} is the player's location", flag(number)),
            Slot::Prompt => String::new(),
        };
    };
    let (first, last) = (values.iter().next().unwrap_or(0), values.iter().last().unwrap_or(0));
    let place = |number| format!("at location {number} ({})", subject.location_name(number));
    match slot {
        Slot::Flag(number) if !slot.is_location() => {
            let range = match ((!values).single(), first == last) {
                (Some(other), _) => format!("not {other}"),
                (_, true) => first.to_string(),
                _ => format!("from {first} to {last}"),
            };
            format!("{} is {range}", flag(number))
        }
        Slot::Object(number) if values.contains(NOT_CREATED) && first != last => {
            format!("{} is out of the way", object(number))
        }
        Slot::Object(number) if values.contains(CARRIED) => {
            format!("{} is at hand", object(number))
        }
        Slot::Object(number) if first < NOT_CREATED => {
            format!("{} is {}", object(number), place(first))
        }
        Slot::Object(number) => format!("{} is {}", object(number), subject.place_name(first)),
        _ => format!("the player is {}", place(first)),
    }
}
