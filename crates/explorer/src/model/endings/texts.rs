//! What an ending prints, and the phrases that tell a win from a death.

use std::collections::BTreeSet;

use pawprint_database::{Condact, Database, Op, Text};
use pawprint_inspect::Subject;

use super::chains::LONGEST_CHAIN;
use crate::model::{Actions, Source, entry_at};

/// These also come in mid-game, and in mockery.
#[rustfmt::skip]
pub(super) const PRAISES: &[&str] = &[
    "congratulat", "well done", "successfully", "victor", "felicidades", "felicitaciones", "enhorabuena",
];
/// These say that the game is won, and count twice.
#[rustfmt::skip]
pub(super) const VERDICTS: &[&str] = &[
    "you have won", "you ve won", "you win", "you have succe", "you ve succe", "you have completed",
    "you ve completed", "you have finished", "you have solved", "you ve solved", "mission accomplished",
    "happily ever", "thanks for playing", "thank you for playing", "has ganado", "has conseguido",
    "has logrado", "has completado", "has terminado", "has acabado", "lo lograste",
];
pub(super) const HAND_OVERS: &[&str] =
    &["part two", "part 2", "part three", "next part", "second part", "segunda parte", "parte 2"];
#[rustfmt::skip]
pub(super) const DEFEATS: &[&str] = &[
    "you are dead", "you re dead", "you die", "you have died", "you are killed", "kills you",
    "killed you", "killing you", "shoots you", "your death", "to death", "you have failed", "you ve failed",
    "you fail", "you lose", "you have lost", "you drown", "you starve", "better luck", "too late",
    "hard luck", "bad luck", "has muerto", "estas muerto", "mueres", "te mata", "tu muerte", "fracas",
    "has perdido", "habeis muerto",
];
pub(super) const DEATH_WORDS: &[&str] =
    &["dead ", "death", "die ", "dies ", "kill", "alas ", "unfortunat", "muert", "lastima"];

/// What a chain prints, and the rooms that it shows.
pub(super) fn texts(subject: &Subject, actions: &Actions, chain: &[usize]) -> Vec<String> {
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

pub(super) fn longest(texts: &[String]) -> &str {
    texts.iter().max_by_key(|it| it.len()).map_or("", String::as_str)
}

/// How many of the phrases begin a word in the texts, up to two.
pub(super) fn count(texts: &[String], phrases: &[&str]) -> i32 {
    let plain = deunicode::deunicode(&texts.join(" ")).to_lowercase();
    let words = plain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let plain: String = words.flat_map(|word| [" ", word]).chain([" "]).collect();
    phrases.iter().filter(|it| plain.contains(&format!(" {it}"))).take(2).count() as i32
}
