//! From a game's position to a walkthrough that wins it.

mod attempt;
mod objective;
mod obstacle;
mod playthrough;
mod polish;
mod puzzles;
mod solution;

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use pawprint_database::{NO_WORD, Score, State};
use pawprint_driver::{Coverage, Driver};
use pawprint_inspect::Subject;

use crate::explore::{ExploreError, Options};
use crate::model::{Actions, Ending, EntryId, Fairness, Relaxation, endings, entry_at};
use crate::rules::{Command, Rules, Sentence, World};
use crate::search::{Aim, Facts, Shortener, What, is_aside, say};
use crate::spelling::Speller;
use attempt::Attempt;
pub(crate) use objective::Objective;
pub use solution::{Solution, Step, StepKind, Verdict};

/// What is known of a game from its database: its endings, its score and how to plan for them.
pub struct Solver {
    subject: Subject,
    pub(crate) rules: Rules,
    pub(crate) actions: Actions,
    fairness: Fairness,
    facts: Facts,
    score: Option<Score>,
    endings: Vec<Ending>,
    /// For the wins: with any play, and with fair play.
    relaxations: [OnceLock<Relaxation>; 2],
}

impl Solver {
    /// `None` unless the game came with an interpreter, whose version decides some rules.
    pub fn new(subject: &Subject) -> Option<Self> {
        let database = subject.database();
        let rules = Rules::new(database, subject.game.interpreter.as_ref()?.build);
        let actions = Actions::new(database, &rules, &subject.charmap);
        let (fairness, score) = (Fairness::new(subject, &actions), Score::find(database));
        let worlds =
            [State::at_start(database), subject.state()].map(|State { flags, objects, .. }| {
                World { flags, objects, saved: None, seed: 0, has_extern: false }
            });
        Some(Self {
            endings: endings::rank(subject, &actions, &fairness, score, &worlds),
            facts: Facts::new(database),
            subject: subject.clone(),
            relaxations: Default::default(),
            rules,
            actions,
            fairness,
            score,
        })
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Wins first, and then by how much each takes to reach.
    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// The best ending that has run in some play.
    pub fn ending(&self, coverage: &Coverage) -> Option<&Ending> {
        self.endings.iter().find(|ending| self.have_run(&ending.marks, coverage))
    }

    /// Looks for a way to win, or to the goal in `options`, telling `status` how it goes. An `earlier`
    /// solution for the same game, from any position, is mended if it can be. Setting `stop` ends the
    /// search early.
    pub fn solve(
        &self,
        game: &Driver,
        options: &Options,
        earlier: Option<&Solution>,
        stop: &AtomicBool,
        status: &dyn Fn(&str),
    ) -> Result<Solution, ExploreError> {
        let objective = Objective::new(self, options.goal.as_ref())?;
        Attempt::new(&objective, &Speller::new(&self.rules, game), options, stop, status)
            .run(game, earlier)
    }

    /// Whether it is proved that no win can follow. It is quick, and misses some lost positions.
    pub fn is_lost(&self, game: &Driver) -> bool {
        let objective = Objective::new(self, None).ok();
        World::of(game).zip(objective).is_some_and(|(world, it)| it.is_impossible(&world))
    }

    /// The score, from the flags in which this game keeps it.
    fn score(&self, game: &Driver) -> Option<u32> {
        Some(self.score?.of(&game.state()?.flags))
    }

    /// One command for each change that the player could make now, for better or worse.
    pub fn actions(&self, game: &Driver) -> Vec<String> {
        let Some(world) = World::of(game) else { return Vec::new() };
        let (database, speller) = (self.subject.database(), Speller::new(&self.rules, game));
        let aim = Aim::new(database, None, Some(&self.fairness));
        let shortener = Shortener::new(&self.rules, &aim);
        let result = |command: &Command| {
            let (mut after, mut is_story) = (world.clone(), true);
            let goes_on = shortener.play(&mut after, command, |what| {
                if let What::Entry(process, entry) = what {
                    is_story &= !is_aside(database, (process, entry))
                        && self.fairness.allows((process, entry), &world);
                }
            });
            is_story.then(|| (goes_on, self.facts.identity(&after)))
        };
        // What happens by itself is no command's doing.
        let mut seen = HashSet::from([result(&Command::Nonsense), None]);
        seen.insert(Some((true, self.facts.identity(&world))));

        let objects = database.objects.iter().zip(0..=u8::MAX);
        let present: Vec<_> = objects.filter(|it| world.is_present(it.1)).map(|it| it.0).collect();
        let typed = self.actions.all.iter().filter(|it| !it.automatic);
        let local = typed.filter(|it| it.rooms().contains(world.location()));
        let commands = local.flat_map(|action| {
            let is_open = action.sentence.noun == NO_WORD && action.sentence.verb != NO_WORD;
            let named = present.iter().filter(move |_| is_open).map(|object| Sentence {
                noun: object.noun,
                adjective: object.adjective,
                ..action.sentence
            });
            [action.sentence].into_iter().chain(named).map(|it| say(it, action.speech))
        });
        let mut lines: Vec<_> = (commands.map(|it| self.actions.words.typable(it)))
            .filter(|command| seen.insert(result(command)))
            .filter_map(|command| speller.line(&shortener.trim(&world, command)))
            .collect();
        lines.sort();
        lines
    }

    fn have_run(&self, marks: &[EntryId], coverage: &Coverage) -> bool {
        marks
            .iter()
            .all(|&id| coverage.entry_held(id.0, id.1, entry_at(self.subject.database(), id)))
    }
}
