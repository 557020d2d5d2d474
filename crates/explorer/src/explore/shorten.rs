//! Takes the needless commands out of a list, on the native rules.

use std::collections::BTreeSet;

use pawprint_database::{CARRIED, WORN, flag};

use super::replay::Sight;
use crate::rules::{Command, Observer, Outcome, Rules, World};
use crate::search::Goal;

/// How many of the later returns to a room are tried as the end of a detour.
const DETOURS_TRIED: usize = 4;

pub(super) struct Shortener<'a> {
    pub rules: &'a Rules,
    pub goal: Option<Goal<'a>>,
}

/// Hands on what a turn shows.
struct Witness<F>(F);

impl<F: FnMut(Sight)> Observer for Witness<F> {
    fn completed(&mut self, process: u8, entry: u16) {
        self.0(Sight::Entry((process, entry)));
    }

    fn message(&mut self, number: u8) {
        self.0(Sight::Message(number));
    }

    fn described(&mut self, location: u8) {
        self.0(Sight::Room(location));
    }
}

fn score(world: &World) -> u8 {
    world.flags[usize::from(flag::SCORE)]
}

impl Shortener<'_> {
    /// A list that shows the same, and at an ending scores no less. `effort` is in turns.
    pub fn shorten(
        &self,
        start: &World,
        path: &[Command],
        sight: Sight,
        mut effort: usize,
    ) -> Vec<Command> {
        let mut path = path.to_vec();
        let mut worlds = self.worlds(start, &path);
        let end = worlds.last().unwrap_or(start).clone();
        // Being shut in may hang on any flag or object, which no single turn shows.
        if matches!(sight, Sight::NoWayOut(_)) {
            return path;
        }
        loop {
            let length = path.len();
            let mut at = 0;
            while at < path.len() && effort > 0 {
                let here = &worlds[at];
                let returns = (at + 2..path.len())
                    .rev()
                    .filter(|&to| worlds[to].location() == here.location());
                let repeats = returns.clone().filter(|&to| worlds[to].objects == here.objects);
                let mut ends: Vec<_> = repeats.take(1).chain(returns.clone().take(1)).collect();
                ends.extend(returns.rev().take(DETOURS_TRIED).chain([at + 1]));
                ends.sort_by(|a, b| b.cmp(a));
                ends.dedup();
                let cut = ends.into_iter().find_map(|to| {
                    effort = effort.saturating_sub(path.len() - to + 1);
                    Some((to, self.turns_to_show(here, &path[to..], sight, score(&end))?))
                });
                let Some((to, turns)) = cut else {
                    at += 1;
                    continue;
                };
                path.truncate(to + turns);
                path.drain(at..to);
                let later = self.worlds(here, &path[at..]);
                worlds.splice(at.., later);
            }
            if path.len() == length {
                return path;
            }
        }
    }

    /// Notes the turn's entries and messages. False if the game does not go on.
    pub fn play(&self, world: &mut World, command: &Command, shown: &mut BTreeSet<Sight>) -> bool {
        let mut witness = Witness(|sight: Sight| {
            if sight.is_minor() {
                shown.insert(sight);
            }
        });
        self.rules.play(world, command, &mut witness) == Outcome::Prompt
    }

    /// The start, and the world after each command.
    pub fn worlds(&self, start: &World, path: &[Command]) -> Vec<World> {
        let mut world = start.clone();
        let after = path.iter().map(|command| {
            self.rules.play(&mut world, command, &mut ());
            world.clone()
        });
        std::iter::once(start.clone()).chain(after).collect()
    }

    pub fn turns_to_show(
        &self,
        start: &World,
        path: &[Command],
        sight: Sight,
        least_score: u8,
    ) -> Option<usize> {
        let mut world = start.clone();
        for (turns, command) in (1..).zip(path) {
            let mut is_seen = false;
            let outcome =
                self.rules.play(&mut world, command, &mut Witness(|it| is_seen |= it == sight));
            is_seen |= match sight {
                Sight::Room(room) => world.location() == room,
                Sight::Object(id) => {
                    [CARRIED, WORN, world.location()].contains(&world.objects[usize::from(id)])
                }
                Sight::Score(wanted) => score(&world) == wanted,
                Sight::Goal => self.goal.is_some_and(|goal| goal(&world)),
                Sight::Ending(_) => stop_of(outcome) == Some(sight) && score(&world) >= least_score,
                _ => stop_of(outcome) == Some(sight),
            };
            if is_seen {
                return Some(turns);
            }
            if !matches!(outcome, Outcome::Prompt) {
                return None;
            }
        }
        None
    }
}

fn stop_of(outcome: Outcome) -> Option<Sight> {
    match outcome {
        Outcome::Ended { process, entry } => Some(Sight::Ending(Some((process, entry)))),
        Outcome::Error { process, entry, .. } => Some(Sight::Error(Some((process, entry)))),
        Outcome::Hang { process, entry, .. } => Some(Sight::Hang(Some((process, entry)))),
        _ => None,
    }
}
