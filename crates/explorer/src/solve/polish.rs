//! Makes a way that meets an aim read like a person's: no detour, no needless command, no idle fiddling.

use std::cell::Cell;
use std::collections::{BTreeSet, VecDeque};

use pawprint_database::{NO_WORD, WordKind};

use super::Solver;
use crate::rules::{Command, Sentence, World};
use crate::search::{Shortener, What, say};

/// How the verbs that let a turn pass begin, in English and Spanish.
const WAITS: [&[u8]; 2] = [b"WAIT ", b"ESPER"];

pub(super) struct Polisher<'a> {
    pub solver: &'a Solver,
    pub shortener: Shortener<'a>,
    pub start: &'a World,
    /// The turns that are left to spend.
    pub effort: Cell<usize>,
}

impl Polisher<'_> {
    pub fn polish(&self, path: &[Command]) -> Vec<Command> {
        let rough = self.effort.get() / 3;
        self.effort.set(self.effort.get() - rough);
        let mut path = self.shortener.shorten(self.start, path, What::Goal, rough);
        loop {
            let before = path.clone();
            self.delete(&mut path);
            if path == before {
                self.straighten(&mut path);
                self.idle(&mut path);
                path = self.shortener.plainly(self.start, &path, What::Goal);
            }
            if path == before {
                return path;
            }
        }
    }

    /// Puts `middle` in place of `path[from..to]` if the aim is still met.
    fn replace(
        &self,
        path: &mut Vec<Command>,
        worlds: &mut Vec<World>,
        (from, to): (usize, usize),
        middle: &[Command],
    ) -> bool {
        if self.effort.get() == 0 {
            return false;
        }
        let mut rest = [middle, &path[to..]].concat();
        let trial = self.shortener.follow(&worlds[from], &rest, &[], What::Goal, self.start);
        self.effort.set(self.effort.get().saturating_sub(trial.unwrap_or_else(|turns| turns)));
        let Ok(turns) = trial else { return false };
        rest.truncate(turns);
        let later = self.shortener.worlds(&worlds[from], &rest);
        worlds.splice(from.., later);
        path.splice(from.., rest);
        true
    }

    /// Tries without each command, and without each trip from a room back to it.
    fn delete(&self, path: &mut Vec<Command>) {
        let mut worlds = self.shortener.worlds(self.start, path);
        for at in (0..path.len()).rev() {
            while at < path.len() {
                let is_back = |&to: &usize| worlds[to].location() == worlds[at].location();
                let trip = (at + 1..worlds.len()).find(is_back).filter(|&to| to > at + 1);
                // To delete any one of a run of equal commands comes to the same.
                let single = (at == 0 || path[at - 1] != path[at]).then_some(at + 1);
                let mut ends = trip.into_iter().chain(single);
                if !ends.any(|to| self.replace(path, &mut worlds, (at, to), &[])) {
                    break;
                }
            }
        }
    }

    /// Tries the shortest way in place of each walk.
    fn straighten(&self, path: &mut Vec<Command>) {
        let mut worlds = self.shortener.worlds(self.start, path);
        let is_move = |pair: &[World]| pair[0].location() != pair[1].location();
        let taken = worlds.windows(2).zip(&*path).filter(|it| is_move(it.0)).map(|it| *it.1);
        let exits = self.solver.subject().database().locations.iter().flat_map(|it| &it.exits);
        let exits = exits.map(|exit| say(Sentence::new(exit.word, NO_WORD), None));
        let exits = exits.filter(|&it| self.solver.actions.words.typable(it) == it);
        let moves: BTreeSet<_> = taken.chain(exits).collect();
        let mut at = 0;
        while at < path.len() {
            let mut length = worlds[at..].windows(2).take_while(|it| is_move(it)).count();
            let ways = self.walks(&worlds[at], &moves, length.saturating_sub(1));
            while length > 1 {
                let way = ways[usize::from(worlds[at + length].location())].as_deref();
                let way = way.filter(|way| way.len() < length);
                if way.is_some_and(|way| self.replace(path, &mut worlds, (at, at + length), way)) {
                    break;
                }
                length -= 1;
            }
            at += 1;
        }
    }

    /// By room, the shortest walk there of at most so many moves.
    fn walks(
        &self,
        from: &World,
        moves: &BTreeSet<Command>,
        most: usize,
    ) -> Vec<Option<Vec<Command>>> {
        let mut ways = vec![None; 256];
        ways[usize::from(from.location())] = Some(Vec::new());
        let mut open = VecDeque::from([(from.clone(), Vec::new())]);
        while let Some((world, way)) = open.pop_front().filter(|it| it.1.len() < most) {
            let Some(effort) = self.effort.get().checked_sub(moves.len()) else { break };
            self.effort.set(effort);
            for &command in moves {
                let mut next = world.clone();
                let goes_on = self.shortener.play(&mut next, &command, |_| {});
                if goes_on && ways[usize::from(next.location())].is_none() {
                    let longer = [&way[..], &[command]].concat();
                    ways[usize::from(next.location())] = Some(longer.clone());
                    open.push_back((next, longer));
                }
            }
        }
        ways
    }

    /// Tries waiting in place of each command that stays in its room, as it may only pass a turn.
    fn idle(&self, path: &mut Vec<Command>) {
        let vocabulary = &self.solver.subject().database().vocabulary;
        let mut verbs = vocabulary.iter().filter(|word| word.kind == WordKind::Verb);
        let verb = verbs.find(|word| WAITS.iter().any(|it| word.spelling.starts_with(it)));
        let wait = verb.map(|word| say(Sentence::new(word.number, NO_WORD), None));
        let waits: Vec<_> = wait.into_iter().chain([Command::Nonsense]).collect();
        let mut worlds = self.shortener.worlds(self.start, path);
        for at in (0..path.len()).rev() {
            if at >= path.len() {
                continue;
            }
            let (before, after) = (worlds[at].clone(), worlds[at + 1].clone());
            for &wait in waits.iter().take_while(|&&it| it != path[at]).collect::<Vec<_>>() {
                let mut waited = before.clone();
                self.shortener.play(&mut waited, &wait, |_| {});
                let is_like = waited.location() == after.location() && waited.seed == after.seed;
                if is_like && self.replace(path, &mut worlds, (at, at + 1), &[wait]) {
                    break;
                }
            }
        }
    }
}
