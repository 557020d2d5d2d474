//! `pawprint map`: draws a game's map, or its puzzle chart.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use pawprint_explorer::{Options, Solver};
use pawprint_inspect::{Map, Puzzles};

use crate::files::{self, Content};
use crate::game::GameOptions;
use crate::note;
use crate::search::Started;
use crate::subject::SubjectOptions;

/// A budget of turns, unlike one of time, gives the same chart on every run.
const PUZZLE_TURNS: u64 = 5_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A snapshot, tape, disk, zip or source file, or "demo"
    game: PathBuf,

    /// The file to write: .svg (a picture), .dot (Graphviz) or .trizbort
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Solve the game, and chart which deeds the win depends on and which needs which
    #[arg(long)]
    puzzles: bool,

    #[command(flatten)]
    options: SubjectOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let extension = arguments.output.extension().unwrap_or_default().to_ascii_lowercase();
    if arguments.puzzles {
        return run_puzzles(&arguments, extension.to_str());
    }
    let format = match extension.to_str() {
        Some("svg") => Map::to_svg,
        Some("dot" | "gv") => Map::to_dot,
        Some("trizbort") => Map::to_trizbort,
        _ => bail!(
            "{}: the name must end in .svg, .dot or .trizbort, to say which format to write",
            arguments.output.display()
        ),
    };
    let subject = arguments.options.open(&arguments.game)?;
    files::check(&arguments.output, Content::Other)?;
    let map = Map::new(&subject);
    files::write(&arguments.output, format(&map).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn run_puzzles(arguments: &Arguments, extension: Option<&str>) -> Result<ExitCode> {
    let format = match extension {
        Some("svg") => Puzzles::to_svg,
        Some("dot" | "gv") => Puzzles::to_dot,
        _ => {
            bail!("{}: a puzzle chart's name must end in .svg or .dot", arguments.output.display())
        }
    };
    files::check(&arguments.output, Content::Other)?;
    let (_, puzzles) = puzzles(&arguments.game, &arguments.options.game)?;
    files::write(&arguments.output, format(&puzzles).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// Solves a game for its puzzle chart, and says on stderr if it is not won.
pub fn puzzles(path: &Path, game: &GameOptions) -> Result<(Solver, Puzzles)> {
    let name = || path.display().to_string();
    let mut start =
        Started::new(game.open_for_turns(path)?, game.charmap.clone(), None).with_context(name)?;
    start.subject.title = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut options = Options::default();
    (options.seconds, options.turns, options.threads) = (None, Some(PUZZLE_TURNS), 0);
    let (solver, solution) = start.solve(&options, &AtomicBool::new(false)).with_context(name)?;
    let puzzles = solver.puzzles(&solution);
    if puzzles.unsolved.is_some() {
        note(format_args!("{}: not solved; the chart shows how far the plan got", name()));
    }
    Ok((solver, puzzles))
}
