//! `pawprint solve`: a way to win, as a walkthrough or a test.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pawprint_explorer::{Solution, Step, StepKind, Technique, Verdict};
use pawprint_media::SnapshotFormat;
use pawprint_session::{Game, Session, Start};
use pawprint_testfile::{Condition, Heading, Recorder};

use crate::files::Content;
use crate::game::GameOptions;
use crate::search::{self, SearchOptions, Started};
use crate::store::Disk;
use crate::{files, note, stdout};

const COMMENT_COLUMNS: usize = 78;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 0 only if the game is won.")]
pub struct Solve {
    /// A snapshot, save, tape, disk, zip or source file, or "demo"
    #[arg(value_name = "GAME")]
    file: PathBuf,

    /// Start from a named save, or from a save's file
    #[arg(long, value_name = "NAME|FILE")]
    restore: Option<String>,

    #[command(flatten)]
    search: SearchOptions,

    /// Write a win to this file: as a test if it ends in .test, otherwise as a walkthrough
    #[arg(long, short, value_name = "F.txt|F.test")]
    output: Option<PathBuf>,

    /// Report as JSON
    #[arg(long)]
    json: bool,

    /// Turn off a part of the search, to measure its worth; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_parser = parse_technique, hide = true)]
    without: Vec<Technique>,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Solve) -> Result<ExitCode> {
    let began = Instant::now();
    let name = || arguments.file.display().to_string();
    let start =
        Started::new(arguments.load()?, arguments.game.charmap.clone(), None).with_context(name)?;
    // Before the search, so that a file that cannot be written costs no time.
    let output = arguments.output.as_deref().map(|it| Output::new(it, &arguments)).transpose()?;

    let mut options = arguments.search.options(began);
    options.without = arguments.without.clone();
    let (_, solution) = start.solve(&options, search::stop_on_ctrl_c()?).with_context(name)?;

    let is_won = solution.outcome == Verdict::Won;
    let summary = summary(&solution, options.goal.as_ref());
    let walkthrough = format!("{}\n\n{summary}", solution.text().trim_end());
    let walkthrough = walkthrough.trim_start();
    let written = match &output {
        Some(output) if is_won => Some(output.write(&start, &solution, walkthrough)),
        _ => None,
    };
    // A win that could not be written is still printed.
    stdout::print(&match written {
        _ if arguments.json => serde_json::to_string(&solution)? + "\n",
        Some(Ok(())) => summary,
        _ => walkthrough.to_owned(),
    })?;
    if let (Some(output), None) = (&output, written.transpose()?) {
        note(format_args!("there is no win to write to {}", output.path.display()));
    }
    Ok(ExitCode::from(u8::from(!is_won)))
}

impl Solve {
    /// The game as `play` would begin it.
    fn load(&self) -> Result<Game> {
        let game = self.game.open_for_turns(&self.file)?;
        let Some(save) = &self.restore else { return Ok(game) };
        let mut options = pawprint_session::Options::default();
        options.start = Start::Restore(save.clone());
        (options.data, options.files) = (Disk::Data.shared(), Disk::Files.shared());
        let (session, _) = Session::start(game, options)?;
        let mut game = session.game().clone();
        game.machine = session.driver().machine().clone();
        Ok(game)
    }
}

/// Where a win is to go.
struct Output<'a> {
    path: &'a Path,
    /// If it is a test.
    heading: Option<Heading>,
    /// A test cannot name a save, so one that starts from a save gets a copy of it here.
    snapshot: Option<PathBuf>,
}

impl<'a> Output<'a> {
    fn new(path: &'a Path, Solve { file, game, restore, .. }: &Solve) -> Result<Self> {
        let is_test = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("test"));
        ensure!(
            !is_test || game.rom.is_none() && game.tape.is_none(),
            "a test cannot start with --rom or --tape; write the walkthrough to a .txt file"
        );
        files::check(path, Content::Other)?;
        files::make_folder_of(path)?;
        let mut output = Self { path, heading: None, snapshot: None };
        if is_test && restore.is_some() {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let snapshot = path.with_file_name(format!("{stem}-start.szx"));
            files::check(&snapshot, Content::Snapshot)?;
            let game = GameOptions { charmap: game.charmap.clone(), ..GameOptions::default() };
            output.heading = Some(game.heading(path, &snapshot, None)?);
            output.snapshot = Some(snapshot);
        } else if is_test {
            output.heading = Some(game.heading(path, file, None)?);
        }
        Ok(output)
    }

    fn write(&self, start: &Started, solution: &Solution, walkthrough: &str) -> Result<()> {
        let Some(heading) = &self.heading else {
            return files::write(self.path, walkthrough.as_bytes());
        };
        if let Some(snapshot) = &self.snapshot {
            files::write(snapshot, &start.driver.machine().snapshot().write(SnapshotFormat::Szx)?)?;
        }
        files::write(self.path, record(heading, start, &solution.steps)?.as_bytes())
    }
}

fn record(heading: &Heading, start: &Started, steps: &[Step]) -> Result<String> {
    let mut heading = heading.clone();
    heading.seed = start.seed;
    let (mut recorder, mut game) = (Recorder::new(heading), start.driver.clone());
    game.set_coverage(false);
    recorder.begin(None);
    recorder.observe(&start.opening, &game);
    for Step { line, kind, .. } in steps {
        let turn = if *kind == StepKind::TimeOut {
            recorder.timer();
            game.let_time_pass()
        } else {
            recorder.line(line);
            game.send_line(line)?
        };
        recorder.observe(&turn, &game);
    }
    Ok(recorder.text())
}

/// What came of the search, as comments, so that all that is printed can be piped into `play`.
fn summary(solution: &Solution, goal: Option<&Condition>) -> String {
    let commands = match solution.walkthrough.len() {
        1 => "1 command".to_owned(),
        count => format!("{count} commands"),
    };
    let score = solution.score.map(|it| format!(", with a score of {it}")).unwrap_or_default();
    let aim = goal.map_or("win".to_owned(), |goal| format!("meet the goal ({goal})"));
    let mut lines = vec![match (solution.outcome, goal) {
        (Verdict::Won, None) => format!("Won in {commands}{score}."),
        (Verdict::Won, Some(goal)) => format!("The goal ({goal}) is met in {commands}{score}."),
        (Verdict::Impossible, _) => format!("It is impossible to {aim} from here."),
        _ => format!("No way to {aim} was found in {} turns of search.", solution.turns_played),
    }];
    if solution.outcome != Verdict::Won && !solution.walkthrough.is_empty() {
        lines.push(format!("The furthest that it got is above: {commands}{score}."));
    }
    lines.extend(solution.obstacle.iter().map(|it| format!("In the way: {it}")));
    if !solution.unfair.is_empty() {
        let unfair = solution.unfair.join(", ");
        lines.push(format!(
            "No fair way was found. These cheat, or act on what is absent: {unfair}"
        ));
    }
    lines.extend(solution.ending.iter().map(|it| format!("The game's last words:\n{it}")));
    comments(&lines.join("\n"))
}

fn comments(text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() && it != '\n', " ");
    let paragraphs = text.lines().filter(|it| !it.trim().is_empty());
    let lines = paragraphs.flat_map(|paragraph| textwrap::wrap(paragraph, COMMENT_COLUMNS));
    lines.map(|line| format!("# {line}\n")).collect()
}

fn parse_technique(text: &str) -> Result<Technique, String> {
    text.trim().to_lowercase().parse().map_err(|_| {
        let names: Vec<_> = Technique::ALL.iter().map(Technique::to_string).collect();
        format!("the techniques are {}", names.join(", "))
    })
}
