//! How the search reads conditions.

use pawprint_database::{Condact, Op, flag};

use crate::rules::World;

/// Whether a condition holds. CHANCE and TIMEOUT, which no command brings about, are taken to.
pub(super) fn holds(need: &Condact, world: &World) -> bool {
    need.op == Op::Timeout
        || need.condition().is_none_or(|it| it.holds(&world.flags, &world.objects))
}

pub(super) fn is_about_room(need: &Condact) -> bool {
    matches!(need.op, Op::At | Op::NotAt | Op::AtGt | Op::AtLt)
        || (need.op == Op::Same && need.args.contains(&flag::LOCATION))
}

/// The condition on a flag or an object that holds whenever this one does not.
pub(super) fn opposite(condact: &Condact) -> Option<Condact> {
    const PAIRS: [[Op; 2]; 7] = [
        [Op::Present, Op::Absent],
        [Op::Worn, Op::NotWorn],
        [Op::Carried, Op::NotCarr],
        [Op::IsAt, Op::IsNotAt],
        [Op::Zero, Op::NotZero],
        [Op::Eq, Op::NotEq],
        [Op::Same, Op::NotSame],
    ];
    let [a, b] = condact.args;
    let (op, b) = match condact.op {
        Op::Gt => (Op::Lt, b.checked_add(1)?),
        Op::Lt => (Op::Gt, b.checked_sub(1)?),
        op => {
            let [one, other] = PAIRS.into_iter().find(|pair| pair.contains(&op))?;
            (if op == one { other } else { one }, b)
        }
    };
    Some(Condact { op, args: [a, b], ..*condact })
}
