//! Takes the needless commands out of a list, and the needless words out of each.

use pawprint_database::{NO_WORD, flag};

use super::aim::Played;
use super::{Aim, Goal, What, say};
use crate::model::is_bookkeeping;
use crate::rules::{Command, Observer, Outcome, Rules, Sentence, World};

/// How many of the later returns to a room are tried as the end of a detour.
const DETOURS_TRIED: usize = 4;
/// A cut is given up once play has been in other rooms than before for so many turns running.
const TURNS_ASTRAY: usize = 6;
/// How many commands, from the end of a list, are tested for being deeds.
const DEEDS_TRIED: usize = 300;

pub(crate) struct Shortener<'a> {
    pub rules: &'a Rules,
    pub aim: &'a Aim<'a>,
    /// Lets a list pass for where it ends, whatever it shows.
    pub accepts: Option<Goal<'a>>,
}

/// Hands on what a turn shows.
struct FindObserver<F>(F);

impl<F: FnMut(What)> Observer for FindObserver<F> {
    fn completed(&mut self, process: u8, entry: u16) {
        self.0(What::Entry(process, entry));
    }

    fn message(&mut self, number: u8) {
        self.0(What::Message(number));
    }

    fn described(&mut self, location: u8) {
        self.0(What::Room(location));
    }
}

impl<'a> Shortener<'a> {
    pub fn new(rules: &'a Rules, aim: &'a Aim) -> Self {
        Self { rules, aim, accepts: None }
    }

    /// A list that shows the same, and at an ending scores no less. `effort` is in turns.
    pub fn shorten(
        &self,
        start: &World,
        path: &[Command],
        what: What,
        mut effort: usize,
    ) -> Vec<Command> {
        let mut path = path.to_vec();
        let mut worlds = self.worlds(start, &path);
        let end = worlds.last().unwrap_or(start).clone();
        loop {
            let length = path.len();
            // From the end, so that a trial has only what is already short left to play.
            for at in (0..length).rev() {
                while at < path.len() && effort > 0 {
                    let cut = cuts(&worlds, at).into_iter().find_map(|to| {
                        let guide = &worlds[to + 1..];
                        let trial = self.follow(&worlds[at], &path[to..], guide, what, &end);
                        effort = effort.saturating_sub(trial.unwrap_or_else(|turns| turns) + 1);
                        Some((to, trial.ok()?))
                    });
                    let Some((to, turns)) = cut else { break };
                    path.truncate(to + turns);
                    path.drain(at..to);
                    let later = self.worlds(&worlds[at], &path[at..]);
                    worlds.splice(at.., later);
                }
            }
            if path.len() == length {
                return path;
            }
        }
    }

    /// The list without the words that make no difference to it.
    pub fn plainly(&self, start: &World, path: &[Command], what: What) -> Vec<Command> {
        let worlds = self.worlds(start, path);
        let plain = path.iter().zip(&worlds).map(|(&command, world)| self.trim(world, command));
        let plain: Vec<_> = plain.collect();
        // A word may have mattered to a later turn, as what "it" means.
        let holds = self.follow(start, &plain, &[], what, &worlds[path.len()]).is_ok();
        if holds { plain } else { path.to_vec() }
    }

    /// How many of the commands do more than let a turn pass: how hard the thing is to reach.
    pub fn deeds(&self, start: &World, path: &[Command], what: What) -> usize {
        let (worlds, mut path) = (self.worlds(start, path), path.to_vec());
        let mut is_needed = |&at: &usize| {
            let command = std::mem::replace(&mut path[at], Command::Nonsense);
            let trial = self.follow(&worlds[at], &path[at..], &[], what, &worlds[path.len()]);
            trial.inspect_err(|_| path[at] = command).is_err()
        };
        // In a longer list, all the earlier commands are taken to be needed.
        let untried = worlds.len().saturating_sub(1 + DEEDS_TRIED);
        untried + (untried..worlds.len() - 1).rev().filter(&mut is_needed).count()
    }

    /// The command without the words that make no difference to its turn.
    pub fn trim(&self, world: &World, mut command: Command) -> Command {
        if command == Command::TIME_OUT {
            return command;
        }
        let effect = |command: &Command| {
            let (mut world, mut shown) = (world.clone(), Vec::new());
            let outcome =
                self.rules.play(&mut world, command, &mut FindObserver(|it| shown.push(it)));
            (0..=255).filter(|&n| is_bookkeeping(n)).for_each(|n| world.flags[usize::from(n)] = 0);
            (outcome, shown, world)
        };
        let wanted = effect(&command);
        let parts = Sentence::EMPTY.clone().parts().len();
        for (is_speech, part) in (1..parts).rev().flat_map(|part| [(true, part), (false, part)]) {
            let Command::Say { mut sentence, mut speech } = command else { break };
            let said = if is_speech { speech.as_mut() } else { Some(&mut sentence) };
            let word = said.map(|said| std::mem::replace(said.parts()[part], NO_WORD));
            if word.is_some_and(|word| word != NO_WORD) && effect(&say(sentence, speech)) == wanted
            {
                command = say(sentence, speech);
            }
        }
        command
    }

    /// Tells `show` of the turn's entries, messages and descriptions. False if the game does not
    /// go on.
    pub fn play(&self, world: &mut World, command: &Command, show: impl FnMut(What)) -> bool {
        self.rules.play(world, command, &mut FindObserver(show)).goes_on()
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

    /// The turns that it took to show the thing, or to fail. `guide` has the worlds that the
    /// commands led to before, and `end` the one in which the thing was first found.
    pub fn follow(
        &self,
        start: &World,
        path: &[Command],
        guide: &[World],
        what: What,
        end: &World,
    ) -> Result<usize, usize> {
        let (mut world, mut astray) = (start.clone(), 0);
        for (turns, command) in (1..).zip(path) {
            let mut is_seen = false;
            let mut witness = FindObserver(|it| is_seen |= it == what);
            let Played { outcome, is_met, is_fair } =
                self.aim.play(self.rules, &mut world, command, &mut witness);
            if !is_fair {
                return Err(turns);
            }
            if is_seen || (is_met && what == What::Goal) || self.shows(&world, outcome, what, end) {
                return Ok(turns);
            }
            let is_astray =
                guide.get(turns - 1).is_some_and(|it| it.location() != world.location());
            astray = if is_astray { astray + 1 } else { 0 };
            if !outcome.goes_on() || astray == TURNS_ASTRAY {
                return Err(turns);
            }
        }
        if self.accepts.is_some_and(|accepts| accepts(&world)) {
            Ok(path.len())
        } else {
            Err(path.len())
        }
    }

    fn shows(&self, world: &World, outcome: Outcome, what: What, end: &World) -> bool {
        let score = |world: &World| world.flags[usize::from(flag::SCORE)];
        match what {
            What::Room(room) | What::NoWayOut(room) => {
                world.location() == room && outcome.goes_on()
            }
            What::Object(id) => world.is_present(id),
            What::Score(wanted) => score(world) == wanted,
            What::Ending { .. } => What::of(outcome) == Some(what) && score(world) >= score(end),
            _ => What::of(outcome) == Some(what),
        }
    }
}

/// Where play could go on if it skipped commands from `at`, furthest first.
fn cuts(worlds: &[World], at: usize) -> Vec<usize> {
    let here = &worlds[at];
    let returns = (at + 2..worlds.len() - 1).filter(|&to| worlds[to].location() == here.location());
    let repeat = returns.clone().rfind(|&to| worlds[to].objects == here.objects);
    let mut ends: Vec<_> = repeat.into_iter().chain(returns.clone().next_back()).collect();
    ends.extend(returns.take(DETOURS_TRIED).chain([at + 1]));
    ends.sort_by(|a, b| b.cmp(a));
    ends.dedup();
    ends
}
