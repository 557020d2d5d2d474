//! Follows each way of stopping the game back to the action that brings it about.

use pawprint_database::{ByteSet, Database, Op};

use crate::model::actions::add;
use crate::model::{Actions, Literal, Slot, Source};

const MOST_CHAINS: usize = 3000;
pub(super) const LONGEST_CHAIN: usize = 24;

pub(super) fn chains(database: &Database, actions: &Actions) -> Vec<(Vec<usize>, Option<Op>)> {
    let mut chains = Vec::new();
    let mut add_all = |found: Vec<Vec<usize>>, stop| {
        let room = MOST_CHAINS.saturating_sub(chains.len());
        chains.extend(found.into_iter().take(room).map(|chain| (chain, stop)));
    };
    let mut can_leave = ByteSet::EMPTY;
    for (index, action) in actions.all.iter().enumerate() {
        let is_unasked = action.automatic || !action.needs.iter().all(|it| it.op == Op::Quit);
        let stop = action.end.filter(|&it| it == Op::End || (it == Op::Save && is_unasked));
        if stop.is_some() {
            let mut found = Vec::new();
            extend(actions, vec![index], None, &mut found);
            add_all(found, stop);
        }
        let moves = action.writes.iter().any(|it| it.slot.is_location());
        if (moves || stop.is_some())
            && action.rooms().iter().count() <= database.locations.len() / 2
        {
            can_leave |= action.rooms() & !action.destination().map_or(ByteSet::EMPTY, ByteSet::of);
        }
    }
    for room in (ByteSet::below(database.locations.len()) & !can_leave).iter() {
        let mut found = Vec::new();
        causes(actions, &[], Slot::LOCATION, ByteSet::of(room), &mut found);
        found.retain(|chain| chain.iter().any(|&it| actions.all[it].entry().is_some()));
        add_all(found, None);
    }
    chains
}

/// Takes a chain back as far as it goes. `from` has the rooms in which its first action helps.
fn extend(
    actions: &Actions,
    chain: Vec<usize>,
    from: Option<ByteSet>,
    found: &mut Vec<Vec<usize>>,
) {
    let (first, before) = (&actions.all[chain[chain.len() - 1]], found.len());
    if let [clause] = &first.preconditions[..]
        && let [Literal::In(slot, values)] = clause[..]
        && first.automatic
        && !first.has(Op::Chance)
        && chain.len() < LONGEST_CHAIN
    {
        let values = from.filter(|_| slot.is_location()).unwrap_or(values);
        causes(actions, &chain, slot, values, found);
    }
    if found.len() == before {
        found.push(chain);
    }
}

fn causes(
    actions: &Actions,
    chain: &[usize],
    slot: Slot,
    values: ByteSet,
    found: &mut Vec<Vec<usize>>,
) {
    let writes = actions.all.iter().enumerate().filter_map(|(index, action)| {
        Some((index, action.writes.iter().rfind(|it| it.slot == slot)?.source))
    });
    // A count, and what is so from the start, have no one cause.
    let is_count =
        writes.clone().any(|it| !matches!(it.1, Source::Number(_))) || values.contains(0);
    if is_count && !slot.is_location() {
        return;
    }
    for (index, source) in writes {
        let from = match source {
            Source::Number(value) if values.contains(value) && !chain.contains(&index) => None,
            Source::Sum(from, by) if from.iter().nth(LONGEST_CHAIN).is_none() => {
                Some(from.iter().filter(|&it| values.contains(add(it, by))).collect::<ByteSet>())
            }
            _ => continue,
        };
        if from.is_none_or(|it| !it.is_empty()) && found.len() < MOST_CHAINS {
            extend(actions, [chain, &[index]].concat(), from, found);
        }
    }
}
