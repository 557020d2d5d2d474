//! The solver on generated games, and the checks that every puzzle's solution must pass.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use pawprint_driver::{Driver, Wait};
use pawprint_explorer::{Options, Solution, Solver, Verdict};
use pawprint_inspect::Subject;

use crate::generator::{WINNING_WORDS, generate};
use crate::referee::{Referee, play};

const TURNS: u64 = 2_000_000;
const SEEDS: std::ops::Range<u64> = 0..6;

/// A game from source, which prints [`WINNING_WORDS`] if it is won.
pub struct Game {
    pub start: Driver,
    pub solver: Solver,
    /// The source, for looking into a failure.
    file: PathBuf,
}

pub fn lines(commands: &str) -> Vec<String> {
    commands.split(", ").map(str::to_owned).collect()
}

impl Game {
    pub fn new(name: &str, source: &str) -> Self {
        let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.paw"));
        std::fs::write(&file, source).unwrap();
        let loaded = pawprint_loader::load(source.as_bytes(), &Default::default());
        let machine = loaded.unwrap_or_else(|error| panic!("{file:?}: {error}")).machine;
        let (start, _) = Driver::start(machine, &Default::default()).unwrap();
        let solver = Solver::new(&Subject::from_machine(name, start.machine()).unwrap()).unwrap();
        Self { start, solver, file }
    }

    pub fn after(&self, lines: &[String]) -> Driver {
        let mut game = self.start.clone();
        for line in lines {
            assert!(play(&mut game, line).is_some(), "{:?}: {line} in {lines:?}", self.file);
        }
        game
    }

    pub fn solve(&self, from: &Driver, threads: usize) -> Solution {
        let mut options = Options::default();
        (options.seconds, options.turns, options.threads) = (None, Some(TURNS), threads);
        self.solver.solve(from, &options, None, &AtomicBool::new(false), &|_| {}).unwrap()
    }

    /// The known `answer` must win, never being called lost on the way, and so must the solver's.
    #[track_caller]
    pub fn assert_solved(&self, answer: &[String]) -> Solution {
        assert!(referee(&self.start).wins(answer), "{:?}: the answer is wrong", self.file);
        let mut game = self.start.clone();
        for (at, line) in answer.iter().enumerate() {
            assert!(!self.solver.is_lost(&game), "{:?}: lost by {:?}", self.file, &answer[..at]);
            if play(&mut game, line).is_some_and(|text| text.contains(WINNING_WORDS)) {
                break;
            }
        }
        self.assert_solved_from(&self.start)
    }

    #[track_caller]
    fn assert_solved_from(&self, from: &Driver) -> Solution {
        let solution = self.solve(from, 1);
        let Solution { outcome, walkthrough, ending, obstacle, .. } = &solution;
        let story = format!("{:?}: {walkthrough:?}, {ending:?}, {obstacle:?}", self.file);
        assert_eq!(*outcome, Verdict::Won, "{story}");
        assert!(referee(from).wins(walkthrough), "this is no win: {story}");
        assert!(ending.as_ref().is_some_and(|it| it.contains(WINNING_WORDS)), "{story}");
        let needless = referee(from).needless(walkthrough);
        assert!(needless.is_empty(), "lines {needless:?} are needless: {story}");
        solution
    }
}

fn referee(start: &Driver) -> Referee<'_> {
    Referee { start, winning_words: &[WINNING_WORDS] }
}

#[test]
fn the_referee_finds_needless_commands_and_round_trips() {
    let puzzle = generate(0);
    let game = Game::new("refereed", &puzzle.source);
    let (referee, answer) = (referee(&game.start), &puzzle.answer);
    assert!(referee.wins(answer) && !referee.wins(&answer[..answer.len() - 1]));
    assert!(puzzle.false_wins.iter().all(|lines| !referee.wins(lines)));

    let source = crate::puzzles::source(r#"RING BELL: AT yard MESSAGE "WIN" END;"#, "");
    let game = Game::new("padded", &source);
    let needless = |commands| self::referee(&game.start).needless(&lines(commands));
    assert!(needless("NORTH, RING BELL").is_empty());
    assert_eq!(needless("WAIT, NORTH, RING BELL, WAIT"), [0..1, 3..4]);
    assert_eq!(needless("EAST, WEST, NORTH, WAIT, RING BELL"), [0..1, 0..2, 3..4]);
}

#[test]
fn generated_games_are_won_fairly_and_without_detours() {
    for seed in SEEDS {
        let puzzle = generate(seed);
        let game = Game::new(&format!("generated-{seed}"), &puzzle.source);
        let solution = game.assert_solved(&puzzle.answer);
        assert_eq!((solution.score, solution.unfair), (Some(100), vec![]), "{:?}", game.file);
    }
}

#[test]
fn a_generated_game_is_won_from_the_brink_of_each_mistake() {
    let puzzle = generate(SEEDS.end);
    let game = Game::new("brink", &puzzle.source);
    for lines in puzzle.blunders.iter().chain(&puzzle.false_wins) {
        game.assert_solved_from(&game.after(&lines[..lines.len() - 1]));
    }
}

#[test]
fn a_blunder_is_known_to_lose_the_game_as_soon_as_it_is_made() {
    for seed in SEEDS {
        let puzzle = generate(seed);
        let game = Game::new(&format!("blundered-{seed}"), &puzzle.source);
        for lines in &puzzle.blunders {
            let story = format!("{:?}: {lines:?}", game.file);
            let [before, after] = [lines.len() - 1, lines.len()].map(|it| game.after(&lines[..it]));
            assert!(matches!(after.wait(), Wait::Line { .. }), "{story}");
            assert!(!game.solver.is_lost(&before) && game.solver.is_lost(&after), "{story}");
            assert_eq!(game.solve(&after, 1).outcome, Verdict::Impossible, "{story}");
        }
    }
}

#[test]
fn a_death_is_no_win_whatever_it_says_and_pays() {
    let puzzle = generate(0);
    let mut game = Game::new("false-wins", &puzzle.source);
    game.start.set_coverage(true);
    let is_win = |lines: &[String]| {
        let after = game.after(lines);
        assert_eq!(*after.wait(), Wait::GameOver, "{lines:?}");
        game.solver.ending(after.coverage().unwrap()).unwrap().kind.is_win()
    };
    assert!(is_win(&puzzle.answer), "{:?}", game.file);
    for lines in &puzzle.false_wins {
        assert!(!is_win(lines), "{:?}: {:?}", game.file, lines.last());
    }
}

#[test]
fn threads_change_nothing() {
    let game = Game::new("threads", &generate(1).source);
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let solution = game.solve(&game.start, threads);
        (solution.outcome, solution.walkthrough, solution.turns_played)
    });
    assert_eq!(one.0, Verdict::Won);
    assert_eq!([&one, &one], [&two, &five]);
}
