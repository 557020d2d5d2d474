//! Where a game really keeps its score.

use crate::{Condact, Database, Entry, Op, WordKind, flag};

/// How the verbs that ask for the score begin, in English and Spanish.
const VERBS: [&[u8]; 3] = [b"SCORE", b"PUNT", b"POINT"];

/// The flag that holds a game's score, which need not be flag 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub flag: u8,
    /// The flag that it carries into, and what each of that one's is worth.
    carry: Option<(u8, u8)>,
}

impl Score {
    /// Of the flags that are shown on asking, the one that most entries add to.
    pub fn find(database: &Database) -> Option<Self> {
        let entries = || database.processes.iter().flat_map(|process| &process.entries);
        let mut is_asking = [false; 256];
        for word in database.vocabulary.iter().filter(|word| word.kind == WordKind::Verb) {
            is_asking[usize::from(word.number)] |=
                VERBS.iter().any(|it| word.spelling.starts_with(it));
        }
        let asked =
            entries().filter(|it| is_asking[usize::from(it.verb)]).flat_map(|it| &it.condacts);
        let called = |it: &Condact| {
            let table = database.processes.get(usize::from(it.args[0]));
            table.filter(|_| it.op == Op::Process).into_iter().flat_map(|it| &it.entries)
        };
        let shown = (asked.clone().chain(asked.flat_map(called).flat_map(|it| &it.condacts)))
            .filter(|it| matches!(it.op, Op::Print | Op::CopyFF));
        let all = || entries().flat_map(|it| &it.condacts);
        let copied = all().filter(|it| it.op == Op::CopyFF && it.args[1] == flag::SCORE);
        let candidates = shown.chain(copied).map(|it| it.args[0]).chain([flag::SCORE]);
        // What rises in every turn, whatever the player does, is a clock.
        let earned = || {
            let tables = database.processes.iter().enumerate();
            tables.flat_map(|(process, table)| {
                let is_earned = move |entry: &&Entry| {
                    !matches!(process, 1 | 2)
                        || entry.condacts.iter().any(|it| it.op.is_condition())
                };
                table.entries.iter().filter(is_earned).flat_map(|it| &it.condacts)
            })
        };
        let mut awards = [0usize; 256];
        earned().for_each(|it| match it.op {
            Op::Plus => awards[usize::from(it.args[0])] += 1,
            Op::Let if it.args[1] > 0 => awards[usize::from(it.args[0])] += 1,
            Op::Add => awards[usize::from(it.args[1])] += 1,
            _ => {}
        });
        let awards = |number: u8| awards[usize::from(number)];
        let candidates = candidates.filter(|&it| !flag::is_bookkeeping(it) && it != flag::LOCATION);
        let flag = candidates.max_by_key(|&it| awards(it)).filter(|&it| awards(it) > 0)?;
        let carry = entries().find_map(|entry| {
            let find = |is: &dyn Fn(&Condact) -> bool| entry.condacts.iter().copied().find(is);
            let limit = find(&|it| it.op == Op::Gt && it.args[0] == flag)?.args[1];
            let unit = find(&|it| it.op == Op::Minus && it.args[0] == flag)?.args[1];
            let high = find(&|it| it.op == Op::Plus && it.args[0] != flag && it.args[1] == 1)?;
            (unit.checked_sub(1) == Some(limit)).then_some((high.args[0], unit))
        });
        Some(Self { flag, carry })
    }

    /// The score in a position.
    pub fn of(self, flags: &[u8; 256]) -> u32 {
        let value = |number: u8| u32::from(flags[usize::from(number)]);
        value(self.flag) + self.carry.map_or(0, |(high, unit)| value(high) * u32::from(unit))
    }
}
