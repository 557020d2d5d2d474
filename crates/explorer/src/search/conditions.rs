//! What a condition asks of a state.

use pawprint_database::{CARRIED, Condact, HERE, Op, WORN, flag};

use crate::rules::World;

/// Whether a condition holds. Those that turn on luck or on the sentence are taken to.
pub(super) fn holds(need: &Condact, world: &World) -> bool {
    let [a, b] = need.args;
    let (here, value, place) =
        (world.location(), world.flags[usize::from(a)], world.objects[usize::from(a)]);
    let is_at = place == if b == HERE { here } else { b };
    match need.op {
        Op::At => here == a,
        Op::NotAt => here != a,
        Op::AtGt => here > a,
        Op::AtLt => here < a,
        Op::Present => world.is_present(a),
        Op::Absent => !world.is_present(a),
        Op::Worn => place == WORN,
        Op::NotWorn => place != WORN,
        Op::Carried => place == CARRIED,
        Op::NotCarr => place != CARRIED,
        Op::IsAt => is_at,
        Op::IsNotAt => !is_at,
        Op::Same => value == world.flags[usize::from(b)],
        Op::NotSame => value != world.flags[usize::from(b)],
        _ => accepts(need, value),
    }
}

/// Whether a condition on one flag would hold for this value of it.
pub(super) fn accepts(need: &Condact, value: u8) -> bool {
    let b = need.args[1];
    match need.op {
        Op::Zero => value == 0,
        Op::NotZero => value != 0,
        Op::Eq => value == b,
        Op::NotEq => value != b,
        Op::Gt => value > b,
        Op::Lt => value < b,
        _ => true,
    }
}

pub(super) fn is_about_room(need: &Condact) -> bool {
    matches!(need.op, Op::At | Op::NotAt | Op::AtGt | Op::AtLt)
        || (need.op == Op::Same && need.args.contains(&flag::LOCATION))
}

/// The flag that a condition on the sentence reads, as in `EQ`.
pub(super) fn word_test(condact: &Condact) -> Option<[u8; 2]> {
    let number = match condact.op {
        Op::Adject1 => flag::ADJECTIVE1,
        Op::Adverb => flag::ADVERB,
        Op::Prep => flag::PREPOSITION,
        Op::Noun2 => flag::NOUN2,
        Op::Adject2 => flag::ADJECTIVE2,
        Op::Eq => return Some(condact.args),
        _ => return None,
    };
    Some([number, condact.args[0]])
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
