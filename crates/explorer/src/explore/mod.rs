//! From a started game to a report: search, shorten each find, and replay it for proof.

mod replay;
mod report;
mod suite;
mod suite_text;
mod timer;
mod tree;
mod weave;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};

use pawprint_database::{ANY_WORD, NO_WORD, flag};
use pawprint_driver::{Driver, Wait};
use pawprint_inspect::Subject;
use pawprint_testfile::{Condition, ConditionError};

use crate::deadline::Deadline;
use crate::parallel::Pool;
use crate::rules::{Command, Sentence, World};
use crate::search::{Budget, Finds, Progress, Shortener, Task, Technique, What};
use crate::solve::{Objective, Solver};
use crate::spelling::Speller;
use replay::{Evidence, Line, Observation, Proof, Replay, entries};
use report::Reporter;
pub use report::{Exploration, Finding};
use suite::Plan;
pub use suite::Suite;
use timer::SearchTimer;

const HINT_TURNS: u64 = 500_000;

/// How much of the time that is left when it begins each stage may take, with tests to follow or without.
struct Shares {
    shortening: f64,
    ranking: f64,
    replaying: f64,
}
const SHARES: Shares = Shares { shortening: 0.45, ranking: 0.1, replaying: 0.9 };
const SHARES_WITH_TESTS: Shares = Shares { shortening: 0.3, ranking: 0.05, replaying: 0.45 };
const WEAVING_SHARE: f64 = 0.4;

/// What to search for, and for how long. The search ends at the first limit that it meets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The whole time, of which the search leaves enough to prove its finds.
    pub seconds: Option<f64>,
    pub turns: Option<u64>,
    /// In bytes.
    pub memory: usize,
    pub seed: u64,
    /// 0 for one a core.
    pub threads: usize,
    pub goal: Option<Condition>,
    /// Lists of commands from the start. The search also sets out from each step of these.
    pub walkthroughs: Vec<Vec<String>>,
    /// The parts of the search to do without.
    pub without: Vec<Technique>,
    /// Plan an [`Exploration::suite`], and leave time for it.
    pub writes_tests: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seconds: Some(60.0),
            turns: None,
            memory: 1 << 30,
            seed: 0,
            threads: 1,
            goal: None,
            walkthroughs: Vec::new(),
            without: Vec::new(),
            writes_tests: false,
        }
    }
}

/// Why a game cannot be explored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreError {
    #[error(
        "no PAW game waits for a command: it {0}; play on to a prompt, and explore a snapshot of that"
    )]
    NoPrompt(Wait),
    #[error("the goal cannot be searched for: {0}")]
    Goal(ConditionError),
}

/// Explores from a game's prompt, telling `status` how it goes. Setting `stop` ends the search
/// early. What the game's opening showed counts only if `game` was started with coverage.
pub fn explore(
    game: &Driver,
    subject: &Subject,
    options: &Options,
    stop: &AtomicBool,
    status: &dyn Fn(&str),
) -> Result<Exploration, ExploreError> {
    let Proved { evidence, found, deeds, mut plan, is_cut_short } =
        search_and_prove(game, subject, options, stop, status, &|_| true)?;
    let reporter = Reporter {
        subject,
        evidence: &evidence,
        nearest_misses: &found.nearest_miss,
        deeds: &deeds,
    };
    let mut report =
        reporter.report(options.goal.as_ref().map(Condition::to_string), found.turns_played);
    plan.proofs = evidence.0.into_values().filter(|proof| proof.fault.is_none()).collect();
    (report.plan, report.is_cut_short) = (plan, is_cut_short);
    Ok(report)
}

/// The first command of the shortest way found to a higher score or a room not yet visited.
pub fn hint(
    game: &Driver,
    subject: &Subject,
    is_visited: &dyn Fn(u8) -> bool,
) -> Result<Option<String>, ExploreError> {
    let options =
        Options { seconds: None, turns: Some(HINT_TURNS), threads: 0, ..Options::default() };
    let is_new = |observation| match observation {
        Observation::Room(room) => !is_visited(room),
        Observation::Score(score) => Some(score) > game.flag(flag::SCORE),
        _ => false,
    };
    let evidence =
        search_and_prove(game, subject, &options, &AtomicBool::new(false), &|_| {}, &is_new)?
            .evidence;
    let is_fatal =
        |observation, proof: &Proof| proof.is_last && matches!(observation, Observation::Room(_));
    let ways = evidence.0.iter().filter(|&(&observation, proof)| {
        is_new(observation)
            && proof.fault.is_none()
            && !proof.lines.is_empty()
            && !is_fatal(observation, proof)
    });
    Ok(ways.map(|(_, proof)| &proof.lines).min_by_key(|lines| lines.len()).map(|it| it[0].clone()))
}

struct Proved {
    evidence: Evidence,
    found: Finds,
    /// See [`Reporter::deeds`].
    deeds: BTreeMap<Observation, usize>,
    plan: Plan,
    is_cut_short: bool,
}

/// Searches, and proves the finds that are wanted.
fn search_and_prove(
    game: &Driver,
    subject: &Subject,
    options: &Options,
    stop: &AtomicBool,
    status: &dyn Fn(&str),
    is_wanted: &dyn Fn(Observation) -> bool,
) -> Result<Proved, ExploreError> {
    let deadline = Deadline::after(options.seconds);
    let shares = if options.writes_tests { SHARES_WITH_TESTS } else { SHARES };
    let no_prompt = ExploreError::NoPrompt(*game.wait());
    let solver = &Solver::new(subject).ok_or(no_prompt.clone())?;
    let objective = Objective::new(solver, options.goal.as_ref())?;

    let speller = Speller::new(&solver.rules, game);
    let typed = |command: &Command| speller.line(command);
    let given = |lines: &[String]| lines.iter().map(|text| Line::given(text)).collect::<Vec<_>>();
    let mut walkthroughs: BTreeSet<_> = options.walkthroughs.iter().map(|it| given(it)).collect();
    if matches!(game.wait(), Wait::YesNo | Wait::GameOver) {
        let answers = [Command::Yes, Command::No].iter().filter_map(typed);
        walkthroughs.extend(answers.map(|answer| given(&[answer])));
    }
    let (openings, starts) = starts(game, &walkthroughs);
    if starts.is_empty() {
        return Err(no_prompt);
    }
    let &Options { seconds, turns, memory, seed, threads, .. } = options;
    let budget = Budget { seconds, turns, memory, seed, threads };
    let idle = typed(&Command::Nonsense).unwrap_or_default();
    let timer = SearchTimer::start(deadline, game, &idle, threads, options.writes_tests);
    let is_over = AtomicBool::new(stop.load(Ordering::Relaxed));
    let show = |progress: &Progress| {
        let is_late = timer.as_ref().is_some_and(|timer| timer.is_up(progress));
        is_over.store(is_late || stop.load(Ordering::Relaxed), Ordering::Relaxed);
        let Progress { turns_played, rooms, entries, best_score } = progress;
        status(&format!(
            "{rooms} rooms, {entries} entries, score {best_score} in {turns_played} turns; Ctrl-C stops"
        ));
    };
    let aim = &objective.aim(false);
    let task = objective.task(aim, false, &starts);
    let task = Task { ends_when_met: options.goal.is_some(), without: &options.without, ..task };
    let mut found = task.run(&starts, &budget, &is_over, &show).finds;
    let speed = timer.as_ref().map_or(f64::MAX, |it| it.turns_a_second(found.turns_played));
    found.finds.retain(|find| is_wanted(observation(find.what)));

    status("shortening the lists of commands");
    let route = |start: usize, path: &[Command]| -> Vec<Line> {
        let lines = path.iter().map_while(typed).map(|it| Line { text: it.into(), agrees: true });
        openings[start].iter().cloned().chain(lines).collect()
    };
    let pool = &Pool::new(threads);
    let shortener = Shortener::new(&solver.rules, aim);
    let branches =
        tree::grow(&shortener, &starts, &found, pool, deadline.share(shares.shortening), speed);
    let endings: Vec<_> =
        branches.iter().filter(|it| matches!(it.what, What::Ending { .. })).collect();
    let ranking = deadline.share(shares.ranking);
    let deeds = pool.map(&endings, |ending| {
        let deeds = match ranking.has_passed() {
            true => ending.path.len(),
            false => shortener.deeds(&starts[ending.start], &ending.path, ending.what),
        };
        (observation(ending.what), deeds)
    });
    let mut routes = walkthroughs.clone();
    routes.extend(branches.iter().map(|branch| route(branch.start, &branch.path)));

    status("replaying them on the real interpreter");
    let mut start = game.clone();
    if start.coverage().is_none() {
        start.set_coverage(true);
    }
    let yes = typed(&Command::Yes).unwrap_or_default();
    let first = branches.iter().find(|it| it.what == What::Goal);
    let first = &first.map(|it| route(it.start, &it.path)).unwrap_or_default();
    let (goal, replaying) = (options.goal.as_ref(), deadline.share(shares.replaying));
    let replay =
        Replay { start: &start, solver, goal, pool, yes: &yes, first, deadline: replaying };
    let mut evidence = replay.run(&routes);
    // Where the native rules part from the real ones, a list may hold only as it was found.
    let unproved =
        found.finds.iter().filter(|find| !evidence.0.contains_key(&observation(find.what)));
    let unproved =
        unproved.filter(|find| !find.what.is_minor()).map(|find| route(find.start, &find.path));
    evidence.merge(replay.run(&unproved.filter(|route| !routes.contains(route)).collect()));
    for find in &found.finds {
        if let What::NoWayOut(room) = find.what
            && let Some(way_in) = evidence.0.get(&Observation::Room(room))
        {
            let attempts: Vec<_> = ways_out(subject, room).iter().filter_map(typed).collect();
            evidence.merge(replay.trap(room, &given(&way_in.lines), &attempts));
        }
    }

    let is_cut_short = replaying.has_passed();

    let mut plan = Plan { yes, ..Plan::default() };
    if options.writes_tests {
        status("joining them into playthroughs");
        let (can_type, weaving) =
            (|it: &Command| typed(it).is_some(), deadline.share(WEAVING_SHARE));
        let woven =
            weave::weave(&solver.rules, subject.database(), &starts, &branches, &can_type, weaving);
        for weave::Playthrough { start, steps, .. } in woven {
            let commands: Vec<_> = steps.iter().map(|step| step.command).collect();
            let seeds = openings[start].iter().map(|_| None).chain(steps.iter().map(|it| it.seed));
            plan.playthroughs.push(route(start, &commands).into_iter().zip(seeds).collect());
        }
        plan.deadline = deadline;
    }
    Ok(Proved { evidence, found, deeds: deeds.into_iter().collect(), plan, is_cut_short })
}

/// The first prompt and each one along the walkthroughs: the lines that lead there, and its world.
fn starts<'a>(
    game: &Driver,
    walkthroughs: &'a BTreeSet<Vec<Line>>,
) -> (Vec<&'a [Line]>, Vec<World>) {
    let mut starts = Vec::from_iter(World::of(game).map(|first| (&[][..], first)));
    for lines in walkthroughs {
        let mut driver = game.clone();
        for (length, line) in (1..).zip(lines) {
            let goes_on = driver.send_line(&line.text).is_ok_and(|turn| turn.errors.is_empty());
            if !goes_on || *driver.wait() == Wait::GameOver || driver.database() != game.database()
            {
                break;
            }
            starts.extend(World::of(&driver).map(|world| (&lines[..length], world)));
        }
    }
    starts.into_iter().unzip()
}

/// A room's exits, and the words of every response entry.
fn ways_out(subject: &Subject, room: u8) -> BTreeSet<Command> {
    let database = subject.database();
    let exits = database.locations.get(usize::from(room)).into_iter().flat_map(|it| &it.exits);
    let responses = entries(database).filter(|&((process, _), _)| process == 0);
    let word = |number| if number == ANY_WORD { NO_WORD } else { number };
    (exits.map(|exit| Sentence::new(exit.word, NO_WORD)))
        .chain(responses.map(|(_, entry)| Sentence::new(word(entry.verb), word(entry.noun))))
        .map(|sentence| Command::Say { sentence, speech: None })
        .collect()
}

fn observation(what: What) -> Observation {
    match what {
        What::Room(id) => Observation::Room(id),
        What::Object(id) => Observation::Object(id),
        What::Entry(process, entry) => Observation::Entry((process, entry)),
        What::Message(id) => Observation::Message(id),
        What::Score(score) => Observation::Score(score),
        What::Ending { process, entry, .. } => Observation::Ending(Some((process, entry))),
        What::Error { process, entry, .. } => Observation::Error(Some((process, entry))),
        What::Hang { process, entry, .. } => Observation::Hang(Some((process, entry))),
        What::NoWayOut(room) => Observation::NoWayOut(room),
        What::Goal => Observation::Goal,
    }
}
