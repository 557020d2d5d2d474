//! Which ending is the win. PAW marks none, and deaths end in just the same way.
//!
//! An ending is a chain: the entry that stops the game, back through those that lead to it by
//! themselves, to the last one in which the player had a say. The one that takes the most doing
//! is usually the win. Its words, and a last award, settle what that leaves close.

mod chains;
mod merit;
mod texts;

use std::fmt;

use pawprint_database::{Database, Op, Score};
use pawprint_inspect::Subject;
use serde::Serialize;

use super::{Action, Actions, EntryId, Fairness, entry_at};
use crate::rules::World;
use chains::chains;
use merit::{HARDEST, MARGIN, efforts, merit};
use texts::{DEFEATS, HAND_OVERS, PRAISES, VERDICTS, count, longest, texts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EndingKind {
    Win,
    /// This part is won, and the game goes on in another.
    HandOver,
    /// Or any other defeat.
    Death,
    Quit,
}

/// One way for the game to end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ending {
    pub kind: EndingKind,
    /// The entry that decides it, which may lead to the END through others.
    pub process: u8,
    pub entry: u16,
    /// The longest text that it shows, on one line.
    pub text: String,
    /// A turn in which all these entries run is this ending.
    pub(crate) marks: Vec<EntryId>,
    /// Those entries' actions, from the last back.
    pub(crate) actions: Vec<usize>,
    pub(crate) has_end: bool,
}

impl EndingKind {
    pub fn is_win(self) -> bool {
        matches!(self, Self::Win | Self::HandOver)
    }
}

impl fmt::Display for EndingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::HandOver => "hand-over",
            Self::Death => "death",
            Self::Quit => "quit",
        })
    }
}

struct Candidate {
    chain: Vec<usize>,
    /// The op that stops the game. A room with no way out has none.
    stop: Option<Op>,
    texts: Vec<String>,
    effort: Option<u32>,
    is_reachable: bool,
    praises: i32,
    defeats: i32,
    is_quit: bool,
    merit: i32,
}

/// Best first. `worlds` are positions from which the game may be played: its start, if that will do.
pub(crate) fn rank(
    subject: &Subject,
    actions: &Actions,
    fairness: &Fairness,
    score: Option<Score>,
    worlds: &[World],
) -> Vec<Ending> {
    let chains = chains(subject.database(), actions);
    let efforts = efforts(&chains, actions, fairness, worlds);
    let candidate = |((chain, stop), effort): ((Vec<usize>, _), Option<(u32, bool)>)| {
        let texts = texts(subject, actions, &chain);
        let (praises, defeats) = (
            count(&texts, PRAISES).min(1) + 2 * count(&texts, VERDICTS).min(1),
            count(&texts, DEFEATS),
        );
        let first = &actions.all[chain[chain.len() - 1]];
        let is_quit = !first.automatic && first.needs.iter().all(|it| it.op == Op::Quit);
        let (is_reachable, effort) = (effort.is_some_and(|it| it.1), effort.map(|it| it.0));
        Candidate { chain, stop, texts, effort, is_reachable, praises, defeats, is_quit, merit: 0 }
    };
    let mut all: Vec<_> = chains.into_iter().zip(efforts).map(candidate).collect();
    let merits: Vec<_> = all.iter().map(|it| merit(it, &all, actions, score)).collect();
    all.iter_mut().zip(merits).for_each(|(it, merit)| it.merit = merit);
    all.sort_by_key(|it| -it.merit);

    let best = all.first().filter(|it| !it.is_quit && (it.defeats == 0 || it.praises > 0));
    let best = best.filter(|it| it.stop.is_some() || it.praises > 0 || it.merit > HARDEST / 2);
    let is_win = |it: &Candidate| {
        best.is_some_and(|best| {
            let tells_the_same = it.texts.iter().any(|text| text == longest(&best.texts));
            let is_praised =
                it.praises.min(best.praises) > 0 && it.defeats == 0 && it.stop == best.stop;
            let is_alike =
                tells_the_same && it.defeats <= best.defeats && it.praises >= best.praises;
            std::ptr::eq(it, best) || (it.merit >= best.merit - MARGIN && (is_alike || is_praised))
        })
    };
    let wins: Vec<_> = all.iter().map(is_win).collect();
    let ending = |(it, &is_win): (&Candidate, &bool)| {
        let kind = match is_win {
            true if it.stop == Some(Op::Save) || count(&it.texts, HAND_OVERS) > 0 => {
                EndingKind::HandOver
            }
            true => EndingKind::Win,
            false if it.is_quit => EndingKind::Quit,
            false => EndingKind::Death,
        };
        // A chain may take more than a turn, so a win is known by as little of its end as is its own.
        let is_own = |&length: &usize| {
            let shares = |other: &Candidate| other.chain.starts_with(&it.chain[..length]);
            is_win && all.iter().zip(&wins).all(|(other, &wins)| wins || !shares(other))
        };
        let own = &it.chain[..(1..it.chain.len()).find(is_own).unwrap_or(it.chain.len())];
        let marks = own.iter().flat_map(|&it| marks(subject.database(), &actions.all[it]));
        let (process, entry) = it.chain.iter().rev().find_map(|&it| actions.all[it].entry())?;
        // A room that can be left after all, or a checkpoint, is no ending.
        (is_win || it.stop == Some(Op::End)).then(|| Ending {
            kind,
            process,
            entry,
            text: longest(&it.texts).into(),
            marks: marks.collect(),
            actions: own.to_vec(),
            has_end: it.stop == Some(Op::End),
        })
    };
    let mut endings: Vec<_> = all.iter().zip(&wins).filter_map(ending).collect();
    endings.sort_by_key(|it| !it.kind.is_win());
    endings
}

/// The action's entries that are seen to complete when it runs.
fn marks<'a>(database: &'a Database, action: &'a Action) -> impl Iterator<Item = EntryId> + 'a {
    let is_complete = |&(process, entry): &EntryId| {
        let condacts = &entry_at(database, (process, entry)).condacts;
        let after_call = condacts.iter().skip_while(|it| it.op != Op::Process);
        Some((process, entry)) == action.entry()
            || after_call.into_iter().all(|it| !it.op.is_condition())
    };
    action.entries.iter().copied().filter(is_complete)
}
