//! Commands played on the real interpreter, which alone decides whether they win.

use pawprint_database::{NO_WORD, Op, Variable, flag};
use pawprint_driver::{Driver, Turn, Wait};

use super::{Objective, Solution, Step, StepKind, Verdict};
use crate::model::{FIRST_VERB, entry_at, is_bookkeeping};
use crate::questions::answer_all;
use crate::rules::{Command, Observer, Sentence, World};
use crate::search::say;
use crate::spelling::Speller;

/// How `play` is told to let a time limit run out.
const TIME_OUT_LINE: &str = "/wait";

#[derive(Clone)]
pub(super) struct Playthrough<'a> {
    objective: &'a Objective<'a>,
    speller: &'a Speller<'a>,
    game: Driver,
    steps: Vec<Step>,
    unfair: Vec<String>,
    pub trace: Vec<(World, Command)>,
    /// What was printed from the turn that met the objective on.
    last_words: Option<String>,
}

/// A prompt on the way, to go back to. Unlike a clone, it costs no more as the play grows longer.
pub(super) struct Checkpoint {
    game: Driver,
    steps: usize,
    unfair: usize,
    trace: usize,
}

impl<'a> Playthrough<'a> {
    /// The game at a prompt or, if it asks a question, after each answer.
    pub fn openings(objective: &'a Objective, speller: &'a Speller, game: &Driver) -> Vec<Self> {
        let (steps, unfair, trace) = Default::default();
        let mut game = game.silent_clone();
        game.set_coverage(false);
        let last_words = objective.is_met(&game).then(String::new);
        let start = Self { objective, speller, game, steps, unfair, trace, last_words };
        if start.is_met() || !matches!(start.game.wait(), Wait::YesNo | Wait::GameOver) {
            return vec![start];
        }
        let answer = |command| {
            let mut after = start.clone();
            after.answer(speller.line(&command)?).then_some(after)
        };
        [Command::Yes, Command::No].into_iter().filter_map(answer).collect()
    }

    pub fn is_met(&self) -> bool {
        self.last_words.is_some()
    }

    /// `None` unless the game waits for a command.
    pub fn world(&self) -> Option<World> {
        World::of(&self.game)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (steps, unfair, trace) = (self.steps.len(), self.unfair.len(), self.trace.len());
        Checkpoint { game: self.game.clone(), steps, unfair, trace }
    }

    /// For a play that has not met the objective.
    pub fn go_back(&mut self, to: Checkpoint) {
        self.game = to.game;
        self.steps.truncate(to.steps);
        self.unfair.truncate(to.unfair);
        self.trace.truncate(to.trace);
    }

    /// Plays a command, and answers what it makes the game ask. False if play cannot go on.
    pub fn play(&mut self, command: Command) -> bool {
        let Some(before) = self.world() else { return false };
        let command = self.naturally(&before, command);
        let is_time_out = command == Command::TIME_OUT;
        let line =
            if is_time_out { Some(TIME_OUT_LINE.into()) } else { self.speller.line(&command) };
        let Some(line) = line else { return false };
        self.begin_turn();
        let turn =
            if is_time_out { Ok(self.game.let_time_pass()) } else { self.game.send_line(&line) };
        let Ok(turn) = turn else { return false };
        self.describe(line, &before, command);
        self.trace.push((before, command));
        let yes = self.speller.line(&Command::Yes);
        let goes_on = self.end_turn(&turn)
            && answer_all(turn.wait, yes.as_deref(), |line| {
                // After a win, only a SAVE is seen through.
                let is_wanted = !self.is_met() || *self.game.wait() == Wait::FileName;
                (is_wanted && self.answer(line.into())).then(|| *self.game.wait())
            });
        goes_on && !self.is_met() && matches!(self.game.wait(), Wait::Line { .. })
    }

    /// UP for ASCEND, where the direction's noun does in this turn what its verb does.
    fn naturally(&self, before: &World, command: Command) -> Command {
        let (solver, Command::Say { sentence, speech: None }) = (self.objective.solver, command)
        else {
            return command;
        };
        let noun = say(Sentence::new(sentence.verb, sentence.verb), None);
        let result = |command| {
            let mut world = before.clone();
            (
                solver.rules.play(&mut world, &command, &mut ()),
                solver.facts.identity(&world),
                world.seed,
            )
        };
        let is_bare =
            sentence.verb < FIRST_VERB && sentence == Sentence::new(sentence.verb, NO_WORD);
        let is_same = is_bare
            && self.speller.line(&noun).is_some_and(|it| !it.contains(' '))
            && result(noun) == result(command);
        if is_same { noun } else { command }
    }

    /// An ending's entries must run in one turn, so each turn has its own coverage.
    fn begin_turn(&mut self) {
        self.game.set_coverage(false);
        self.game.set_coverage(true);
    }

    fn answer(&mut self, line: String) -> bool {
        self.game.set_coverage(true);
        let room = self.game.flag(flag::LOCATION).unwrap_or(0);
        let Ok(turn) = self.game.send_line(&line) else { return false };
        let (objects, entries) = Default::default();
        self.steps.push(Step { line, room, kind: StepKind::Answer, objects, entries });
        self.end_turn(&turn)
    }

    fn end_turn(&mut self, turn: &Turn) -> bool {
        if self.is_met() || self.objective.is_met(&self.game) {
            let words = self.last_words.get_or_insert_default();
            *words = format!("{words}\n{}", turn.output.text()).trim().into();
        }
        // Another part of the game numbers its rooms and entries anew.
        turn.errors.is_empty() && self.game.coverages().len() < 2
    }

    /// Adds the step, as the native rules see it.
    fn describe(&mut self, line: String, before: &World, command: Command) {
        let solver = self.objective.solver;
        let (mut after, mut idle, mut log) = (before.clone(), before.clone(), Completed::default());
        let outcome = solver.rules.play(&mut after, &command, &mut log);
        let idle_outcome = solver.rules.play(&mut idle, &Command::Nonsense, &mut ());
        if !log.0.iter().all(|&entry| solver.fairness.allows(entry, before)) {
            self.unfair.push(line.clone());
        }
        let database = solver.subject().database();
        let condacts = |&id: &(u8, u16)| &entry_at(database, id).condacts;
        let answers = log.0.iter().take_while(|it| !matches!(it.0, 1 | 2));
        let tested = answers.flat_map(condacts).filter_map(|it| match it.condition()?.variable {
            Variable::Nearness(object) | Variable::Position(object) => Some(object),
            _ => None,
        });
        let tested: Vec<_> = tested.collect();
        let is_used = |&object: &u8| {
            let index = usize::from(object);
            let is_moved = after.objects[index] != idle.objects[index];
            let is_named = database.objects[index].noun != NO_WORD;
            is_named && before.is_present(object) && (is_moved || tested.contains(&object))
        };
        let objects: Vec<_> = (0..=u8::MAX).take(database.objects.len()).filter(is_used).collect();
        let is_idle = outcome == idle_outcome && solver.facts.same(&after, &idle);
        let kind = match () {
            () if command == Command::TIME_OUT => StepKind::TimeOut,
            () if is_idle => StepKind::Wait,
            () if after.location() != before.location() && objects.is_empty() => StepKind::Move,
            () => StepKind::Deed,
        };
        let changes = |entry: &(u8, u16)| {
            condacts(entry).iter().any(|it| {
                let changes = it.changes();
                it.op == Op::End
                    || !changes.objects.is_empty()
                    || changes.flags.iter().any(|number| !is_bookkeeping(number))
            })
        };
        let entries = log.0.iter().copied().filter(changes).collect();
        self.steps.push(Step { line, room: before.location(), kind, objects, entries });
    }

    pub fn into_solution(self) -> Solution {
        let solver = self.objective.solver;
        let outcome = if self.is_met() { Verdict::Won } else { Verdict::Unknown };
        let mut solution = Solution::new(outcome, self.steps);
        solution.ending = self.last_words.filter(|it| !it.is_empty());
        (solution.score, solution.unfair) = (solver.score(&self.game), self.unfair);
        (solution.room_names, solution.trace) =
            (solver.subject().room_names().into(), self.trace.into());
        solution
    }
}

#[derive(Default)]
struct Completed(Vec<(u8, u16)>);

impl Observer for Completed {
    fn completed(&mut self, process: u8, entry: u16) {
        self.0.push((process, entry));
    }
}
