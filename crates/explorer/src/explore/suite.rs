//! An exploration as files: tests that pass, and lists of commands.

use std::cmp::Reverse;

use pawprint_database::flag;
use pawprint_driver::{Coverage, Driver, Turn, Wait};
use pawprint_testfile::{Heading, Recorder};

use super::Exploration;
use super::replay::{Line, Proof};
use super::report::name;
use super::suite_text::{self, Played};
use crate::deadline::Deadline;
use crate::model::EntryId;
use crate::parallel::Pool;

/// Of the time that is left, what may go into playing the tests. Writing them takes the rest.
const PLAYING_SHARE: f64 = 0.85;
const LONGEST_ENDING: usize = 70;

/// A line, and the luck to type it with.
pub(super) type Move = (Line, Option<u8>);

/// What the tests are to play.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// Tried only on the native rules.
    pub playthroughs: Vec<Vec<Move>>,
    /// Those with no fault. One is played only if it covers something that all else has missed.
    pub proofs: Vec<Proof>,
    pub yes: String,
    pub deadline: Deadline,
}

/// The files of an exploration.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// Names and contents.
    pub files: Vec<(String, String)>,
    /// The time ran out before the tests covered all that was found.
    pub is_cut_short: bool,
}

impl Suite {
    pub const TEST_FILE: &str = "explored.test";
    const FIRST_LINE: &str = "# Written by pawprint explore, which replaces it and these files:";

    /// If this is the text of a [`Self::TEST_FILE`], the other files that were written with it.
    pub fn companions(text: &str) -> Option<Vec<&str>> {
        let names = text.trim_start_matches('\u{FEFF}').lines().next()?;
        Some(names.strip_prefix(Self::FIRST_LINE)?.split_whitespace().collect())
    }
}

impl Exploration {
    /// The files of [`Self::suite`].
    pub fn files(
        &self,
        heading: &Heading,
        game: &Driver,
        opening: &Turn,
        threads: usize,
    ) -> Vec<(String, String)> {
        self.suite(heading, game, opening, threads).files
    }

    /// `game` and `opening` are those of the start that was explored. If the exploration was to
    /// [write tests](super::Options::writes_tests), they are few, and made within its time.
    ///
    /// A fault fails any test, so each is given as a list of commands instead.
    pub fn suite(&self, heading: &Heading, game: &Driver, opening: &Turn, threads: usize) -> Suite {
        let list = |lines: &[String]| lines.iter().map(|line| format!("{line}\n")).collect();
        let mut files = vec![("walkthrough.txt".to_owned(), list(&self.walkthrough))];
        for (number, fault) in (1..).zip(&self.faults) {
            let commands = fault.commands.as_deref().unwrap_or_default();
            files.push((format!("fault-{number}.txt"), list(commands)));
        }

        let (tests, is_cut_short) = self.play_all(game, &Pool::new(threads));
        let mut recorder = Recorder::new(heading.clone());
        // Of a game under way, the opening is only what the snapshot has on its screen.
        if game.start_seed().is_some() || tests.is_empty() {
            recorder.begin_named("the opening");
            recorder.observe(opening, game);
        }
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        let top = format!("{} {}\n{}", Suite::FIRST_LINE, names.join(" "), recorder.text());
        files.insert(0, (Suite::TEST_FILE.into(), suite_text::write(&top, tests)));
        Suite { files, is_cut_short }
    }

    /// Also tells whether anything was left uncovered for lack of time.
    fn play_all(&self, game: &Driver, pool: &Pool) -> (Vec<Vec<Played>>, bool) {
        let mut start = game.clone();
        if start.coverage().is_none() {
            start.set_coverage(true);
        }
        let Some(mut covered) = start.coverage().cloned() else { return (Vec::new(), false) };
        let deadline = self.plan.deadline.share(PLAYING_SHARE);
        let mut tests = Vec::new();
        let mut play = |lists: &[Vec<Move>], covered: &mut Coverage| {
            for (test, coverage) in pool.map(lists, |moves| self.play(&start, moves, deadline)) {
                coverage.inspect(|coverage| covered.merge(coverage));
                tests.extend((!test.is_empty()).then_some(test));
            }
        };
        play(&self.plan.playthroughs, &mut covered);

        let mut proofs: Vec<_> = self.plan.proofs.iter().collect();
        proofs.sort_by_key(|proof| Reverse(proof.lines.len()));
        let mut wanted = covered.clone();
        proofs.retain(|proof| {
            let before = wanted.clone();
            proof.coverage.iter().for_each(|coverage| wanted.merge(coverage));
            wanted != before
        });
        let moves = |proof: &&Proof| proof.lines.iter().map(|it| (Line::given(it), None)).collect();
        play(&proofs.iter().map(moves).collect::<Vec<_>>(), &mut covered);
        (tests, covered != wanted && deadline.has_passed())
    }

    /// Plays up to any fault, and gives what those steps have covered.
    fn play(
        &self,
        start: &Driver,
        moves: &[Move],
        deadline: Deadline,
    ) -> (Vec<Played>, Option<Coverage>) {
        let (mut game, mut steps, mut coverage) = (start.clone(), Vec::new(), None);
        for (line, seed) in moves.iter().take_while(|_| !deadline.has_passed()) {
            // Another build plays the opening that a snapshot skips, and so uses up luck.
            let is_unsure = steps.is_empty() && start.start_seed().is_none();
            let seed = seed.map(u64::from).or(game.seed());
            let mut seed = seed.filter(|_| is_unsure || seed != game.seed());
            seed.inspect(|&seed| game.set_seed(seed));
            let goes_on = line.play(&self.plan.yes, |text| {
                let before = game.state();
                let room = game.flag(flag::LOCATION).unwrap_or_default();
                let turn = game.send_line(text).ok()?;
                let hangs = matches!(turn.wait, Wait::Hang { .. });
                if hangs || !turn.errors.is_empty() || game.coverages().len() > 1 {
                    return None;
                }
                let is_over = turn.wait.is_final() || turn.wait == Wait::GameOver;
                let site = game.call_stack().first().map(|site| (site.process, site.entry));
                steps.push(Played {
                    text: Recorder::step_text(seed.take(), text, &turn, before, game.state()),
                    command: text.into(),
                    room: self.room_name(room),
                    ending: is_over.then(|| self.ending_name(site)),
                });
                coverage = game.coverage().cloned();
                (!is_over).then_some(turn.wait)
            });
            if !goes_on {
                break;
            }
        }
        (steps, coverage)
    }

    fn room_name(&self, id: u8) -> String {
        let room = self.rooms.get(usize::from(id)).filter(|room| !room.text.is_empty());
        room.map_or_else(|| format!("location {id}"), |room| room.text.clone())
    }

    fn ending_name(&self, site: Option<EntryId>) -> String {
        let ending = self.endings.iter().find(|ending| ending.what == name(site));
        let outcome = ending.and_then(|it| it.outcome).map_or("end".into(), |it| it.to_string());
        // The score that the report gives is the best of any way there.
        let words = ending.and_then(|it| it.text.split_once(") ")).map_or("", |it| it.1);
        match words.chars().take(LONGEST_ENDING).collect::<String>() {
            start if start.is_empty() => outcome,
            start if start == words => format!("{outcome} \"{start}\""),
            start => format!("{outcome} \"{start}...\""),
        }
    }
}
