//! The slow part of a hint, as a value that can go to another thread or be run in slices.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use pawprint_driver::{Driver, Wait};
use pawprint_explorer::{Options, Solution, Solver, Verdict};

use super::{Grade, Hints, Plan, Position, Wins};
use crate::map::Visited;

/// Between one and two seconds of one core. There is no clock here, so that hints repeat.
const TURNS: u64 = 800_000;
/// Each `/winnable` after one that did not know searches this many times as long...
const PATIENCE: u64 = 4;
/// ...up to this many times over.
const MOST_DOUBTS: u32 = 2;
/// A phone can spare this much.
const MEMORY: usize = 256 << 20;
/// A game is often spoilt some turns before that can be proved, so this far before is tried too.
const EARLIER_TRY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Question {
    /// Of this grade, or else the next.
    Hint(Option<Grade>),
    Winnable,
}

/// The game as each step of undo would leave it.
pub(crate) type Past = Box<dyn Iterator<Item = Driver> + Send + Sync>;

/// How many turns to take back from a game that is lost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TurnsBack {
    pub to_winnable: Option<usize>,
    /// To the last turn that is not proved lost.
    pub to_doubtful: Option<usize>,
}

enum Task {
    /// Looks for a win from so many turns back, with the turns of search that are left.
    Solve { game: Box<Driver>, back: usize, turns: u64 },
    /// Settles for a new room or a higher score.
    Progress,
    /// Finds the turns from which a win is worth looking for.
    LookBack,
}

/// The search that a `/hint` or a `/winnable` needs. Run it to its end, and give it to
/// [`Session::finish_search`](crate::Session::finish_search).
pub struct Search {
    pub(crate) question: Question,
    pub(crate) position: Position,
    pub(crate) is_lost: bool,
    pub(crate) turns_back: TurnsBack,
    solver: Arc<Solver>,
    game: Driver,
    visited: Visited,
    past: Past,
    wins: Wins,
    seed: u64,
    earlier: Option<Solution>,
    progress: Option<Plan>,
    tasks: VecDeque<Task>,
}

impl Hints {
    pub fn search(
        &self,
        question: Question,
        game: &Driver,
        visited: &Visited,
        past: Past,
    ) -> Result<Search> {
        let (solver, game) = (self.solver(game)?, for_search(game));
        let earlier = self.earlier.as_ref().filter(|(used, _)| Arc::ptr_eq(used, &solver));
        let mut search = Search {
            question,
            position: Position::of(&game),
            is_lost: false,
            turns_back: TurnsBack::default(),
            visited: visited.clone(),
            past,
            wins: self.wins.clone(),
            seed: self.seed,
            earlier: earlier.map(|(_, solution)| solution.clone()),
            progress: None,
            tasks: VecDeque::new(),
            solver,
            game,
        };
        if !search.knows_a_win() {
            search.tasks.extend((question != Question::Winnable).then_some(Task::Progress));
        } else if is_lost(&search.solver, &search.game) {
            search.lose();
        } else {
            let doubts = if question == Question::Winnable { self.doubts } else { 0 };
            let (game, turns) = (search.game.clone().into(), TURNS * PATIENCE.pow(doubts));
            search.tasks.push_back(Task::Solve { game, back: 0, turns });
        }
        Ok(search)
    }

    /// Keeps what a search has found.
    pub fn learn(&mut self, search: &mut Search) {
        self.seed = search.seed;
        self.wins.append(&mut search.wins);
        if search.is_lost || self.is_known_winnable(search.position) {
            self.doubts = 0;
        } else if search.question == Question::Winnable {
            self.doubts = MOST_DOUBTS.min(self.doubts + 1);
        }
        self.progress = search.progress.take().map(Arc::new).or(self.progress.take());
        let has_win = self.earlier.as_ref().is_some_and(|(used, solution)| {
            Arc::ptr_eq(used, &search.solver) && solution.outcome == Verdict::Won
        });
        if let Some(solution) = search.earlier.take_if(|it| it.outcome == Verdict::Won || !has_win)
        {
            self.earlier = Some((search.solver.clone(), solution));
        }
    }
}

impl Search {
    /// Runs it on a thread of its own.
    pub fn spawn(mut self) -> Result<RunningSearch> {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = thread::Builder::new().spawn(move || {
            self.run(&stopped);
            self
        });
        Ok(RunningSearch { thread: Some(thread.context("cannot start the search")?), stop })
    }

    /// Searches for about so many turns, and tells whether that was the end. It is for hosts with no
    /// threads: each slice starts afresh from the best way so far, so short ones find less.
    pub fn run_slice(&mut self, turns: u64) -> bool {
        self.advance(turns.max(1), &AtomicBool::new(false));
        self.tasks.is_empty()
    }

    pub(crate) fn run(&mut self, stop: &AtomicBool) {
        while !self.tasks.is_empty() && !stop.load(Ordering::Relaxed) {
            self.advance(u64::MAX, stop);
        }
    }

    /// Whether any of the game's endings looks like a win. If none does, that proves nothing.
    pub(crate) fn knows_a_win(&self) -> bool {
        self.solver.endings().iter().any(|ending| ending.kind.is_win())
    }

    fn advance(&mut self, most_turns: u64, stop: &AtomicBool) {
        match self.tasks.pop_front() {
            Some(Task::Solve { game, back, turns }) => {
                let spent = turns.min(most_turns);
                match self.solve(&game, spent, stop) {
                    Verdict::Won => self.win(&game, back),
                    Verdict::Impossible if back == 0 => self.lose(),
                    Verdict::Impossible => {
                        self.turns_back.to_doubtful.take_if(|doubtful| *doubtful == back);
                    }
                    _ if spent < turns => {
                        self.tasks.push_front(Task::Solve { game, back, turns: turns - spent });
                    }
                    _ if self.question == Question::Winnable => {}
                    _ => {
                        self.progress = self.earlier.as_ref().and_then(|it| Plan::new(&game, it));
                        self.tasks.extend(self.progress.is_none().then_some(Task::Progress));
                    }
                }
            }
            Some(Task::Progress) => {
                let is_visited = |room| self.visited.contains(room);
                let line = pawprint_explorer::hint(&self.game, self.solver.subject(), &is_visited);
                self.progress =
                    line.ok().flatten().and_then(|line| Plan::of_line(&self.game, line));
            }
            Some(Task::LookBack) => self.look_back(),
            None => {}
        }
    }

    /// Leaves the solution in `earlier`.
    fn solve(&mut self, game: &Driver, turns: u64, stop: &AtomicBool) -> Verdict {
        let mut options = Options::default();
        (options.seconds, options.turns) = (None, Some(turns));
        (options.memory, options.seed, options.threads) = (MEMORY, self.seed, 0);
        self.seed += 1;
        let earlier = self.earlier.take();
        self.earlier = self.solver.solve(game, &options, earlier.as_ref(), stop, &|_| {}).ok();
        self.earlier.as_ref().map_or(Verdict::Unknown, |solution| solution.outcome)
    }

    fn win(&mut self, game: &Driver, back: usize) {
        let plan = self.earlier.as_ref().and_then(|solution| Plan::new(game, solution));
        if let Some(plan) = plan.map(Arc::new) {
            self.wins.extend(plan.positions.iter().map(|&position| (position, plan.clone())));
        }
        self.turns_back.to_winnable = Some(back);
        self.tasks.clear();
    }

    fn lose(&mut self) {
        self.is_lost = true;
        self.tasks.push_back(match self.question {
            Question::Hint(_) => Task::Progress,
            Question::Winnable => Task::LookBack,
        });
    }

    fn look_back(&mut self) {
        let (mut tries, mut oldest) = (Vec::new(), None);
        for (back, game) in (1..).zip(&mut self.past) {
            if self.wins.contains_key(&Position::of(&game)) {
                (self.turns_back.to_winnable, oldest) = (Some(back), None);
                break;
            }
            let is_our_part =
                game.database().is_some_and(|it| **it == *self.solver.subject().database());
            if !is_our_part || is_lost(&self.solver, &game) {
                continue;
            }
            let doubtful = *self.turns_back.to_doubtful.get_or_insert(back);
            if back >= doubtful + tries.len() * EARLIER_TRY && tries.len() < 2 {
                tries.push((back, game));
            } else {
                oldest = Some((back, game));
            }
        }
        let task =
            |(back, game)| Task::Solve { game: for_search(&game).into(), back, turns: TURNS };
        self.tasks.extend(tries.into_iter().chain(oldest).map(task));
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search({:?})", self.question)
    }
}

/// A [`Search`] on its thread. Dropping it stops the search, and does not wait for that.
pub struct RunningSearch {
    thread: Option<JoinHandle<Search>>,
    stop: Arc<AtomicBool>,
}

impl RunningSearch {
    /// The search, once, when it has ended.
    pub fn poll(&mut self) -> Option<Result<Search>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().map_err(|_| anyhow!("the search has failed, by a fault of pawprint's")))
    }
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn is_lost(solver: &Solver, game: &Driver) -> bool {
    *game.wait() == Wait::GameOver || game.wait().is_final() || solver.is_lost(game)
}

/// A copy that makes no sound, waits for no key, and has seen no ending.
fn for_search(game: &Driver) -> Driver {
    let mut copy = game.silent_clone();
    copy.set_stop_at_keys(false);
    copy.set_coverage(false);
    copy
}
