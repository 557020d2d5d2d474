//! Which ending is the win. PAW marks none, and deaths end in just the same way.
//!
//! An ending is a chain: the entry that stops the game, back through those that lead to it by
//! themselves, to the last one in which the player had a say. The one that takes the most doing
//! is usually the win. Its words, and a last award, settle what that leaves close.

use std::collections::BTreeSet;
use std::fmt;

use pawprint_database::{ByteSet, Condact, Database, Op, Text};
use pawprint_inspect::Subject;
use serde::Serialize;

use super::actions::{Action, Actions, Role, Source, add};
use super::{EntryId, Fairness, Literal, Relaxation, RelaxedPlan, Root, Score, Slot, entry_at};
use crate::rules::World;

const MOST_CHAINS: usize = 3000;
const LONGEST_CHAIN: usize = 24;
/// How many obstacles are taken away, over all the endings that cannot be reached.
const MOST_GRANTS: usize = 100;

/// The merit of the ending that takes the most doing. The other weights are on this scale.
const HARDEST: i32 = 100;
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
const MARGIN: i32 = 15;

/// These also come in mid-game, and in mockery.
#[rustfmt::skip]
const PRAISES: &[&str] = &[
    "congratulat", "well done", "successfully", "victor", "felicidades", "felicitaciones", "enhorabuena",
];
/// These say that the game is won, and count twice.
#[rustfmt::skip]
const VERDICTS: &[&str] = &[
    "you have won", "you ve won", "you win", "you have succe", "you ve succe", "you have completed",
    "you ve completed", "you have finished", "you have solved", "you ve solved", "mission accomplished",
    "happily ever", "thanks for playing", "thank you for playing", "has ganado", "has conseguido",
    "has logrado", "has completado", "has terminado", "has acabado", "lo lograste",
];
const HAND_OVERS: &[&str] =
    &["part two", "part 2", "part three", "next part", "second part", "segunda parte", "parte 2"];
#[rustfmt::skip]
const DEFEATS: &[&str] = &[
    "you are dead", "you re dead", "you die", "you have died", "you are killed", "kills you",
    "killed you", "killing you", "shoots you", "your death", "to death", "you have failed", "you ve failed",
    "you fail", "you lose", "you have lost", "you drown", "you starve", "better luck", "too late",
    "hard luck", "bad luck", "has muerto", "estas muerto", "mueres", "te mata", "tu muerte", "fracas",
    "has perdido", "habeis muerto",
];
const DEATH_WORDS: &[&str] =
    &["dead ", "death", "die ", "dies ", "kill", "alas ", "unfortunat", "muert", "lastima"];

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

fn chains(database: &Database, actions: &Actions) -> Vec<(Vec<usize>, Option<Op>)> {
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

/// The cost of each chain's relaxed plan, from the world that reaches most of them, and whether there is
/// one. A game may be broken, so a chain with none is costed as if its obstacles were gone.
fn efforts(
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

/// What a chain prints, and the rooms that it shows.
fn texts(subject: &Subject, actions: &Actions, chain: &[usize]) -> Vec<String> {
    fn printed<'a>(database: &'a Database, condact: &Condact) -> Option<&'a Text> {
        let number = usize::from(condact.args[0]);
        match condact.op {
            Op::Message | Op::Mes => database.messages.get(number),
            Op::SysMess => database.system_messages.get(number),
            _ => None,
        }
    }
    let database = subject.database();
    let mut texts = Vec::new();
    for action in chain.iter().rev().map(|&it| &actions.all[it]) {
        for &(process, entry) in &action.entries {
            for condact in &entry_at(database, (process, entry)).condacts {
                let called = database.processes.get(usize::from(condact.args[0]));
                let called = called.filter(|_| condact.op == Op::Process).into_iter();
                let certain = (called.flat_map(|it| &it.entries))
                    .filter(|it| it.condacts.iter().all(|it| !it.op.is_condition()))
                    .filter(|it| action.automatic || it.heading_conditions().next().is_none());
                let all = std::iter::once(condact).chain(certain.flat_map(|it| &it.condacts));
                texts.extend(all.filter_map(|it| printed(database, it)));
            }
        }
        let is_last_link =
            action.automatic && !std::ptr::eq(action, &actions.all[chain[chain.len() - 1]]);
        let shown = action.destination().or(action.rooms().single().filter(|_| is_last_link));
        let rooms = action.rooms().iter().filter(|_| {
            is_last_link
                && action
                    .writes
                    .iter()
                    .any(|it| it.slot.is_location() && matches!(it.source, Source::Sum(..)))
        });
        let rooms = shown.into_iter().chain(rooms.take(LONGEST_CHAIN));
        texts.extend(rooms.filter_map(|it| Some(&database.locations.get(usize::from(it))?.text)));
    }
    let texts: BTreeSet<_> = texts.into_iter().map(|it| subject.line(it)).collect();
    texts.into_iter().collect()
}

fn longest(texts: &[String]) -> &str {
    texts.iter().max_by_key(|it| it.len()).map_or("", String::as_str)
}

/// How many of the phrases begin a word in the texts, up to two.
fn count(texts: &[String], phrases: &[&str]) -> i32 {
    let plain = deunicode::deunicode(&texts.join(" ")).to_lowercase();
    let words = plain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let plain: String = words.flat_map(|word| [" ", word]).chain([" "]).collect();
    phrases.iter().filter(|it| plain.contains(&format!(" {it}"))).take(2).count() as i32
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

fn merit(it: &Candidate, all: &[Candidate], actions: &Actions, score: Option<Score>) -> i32 {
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
