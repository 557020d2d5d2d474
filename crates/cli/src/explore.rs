//! `pawprint explore`: the game plays itself.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use pawprint_explorer::explore;
use pawprint_testfile::{Action, TestFile, read_commands};
use pawprint_testing::read_text;

use crate::files::Content;
use crate::game::GameOptions;
use crate::search::{self, SearchOptions, Started};
use crate::{files, note, stdout};

#[derive(clap::Args)]
pub struct Explore {
    /// A snapshot, tape, zip or source file, or "demo"
    #[arg(value_name = "GAME")]
    file: PathBuf,

    #[command(flatten)]
    search: SearchOptions,

    /// Also search from every step of the tests in this file
    #[arg(long, value_name = "F.test")]
    from: Option<PathBuf>,

    /// Write test files and walkthrough.txt in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rom", "tape"])]
    out: Option<PathBuf>,

    /// Report as JSON, with the commands for everything reached
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: Explore) -> Result<ExitCode> {
    let Explore { file, game, .. } = &arguments;
    let name = || file.display().to_string();
    let mut options = arguments.search.options();

    let mut playing = pawprint_driver::Options::default();
    (playing.charmap, playing.coverage) = (game.charmap.clone(), true);
    let mut game = game.clone();
    if let Some(path) = &arguments.from {
        let tests = read_tests(path)?;
        options.walkthroughs = walkthroughs(&tests)?;
        (playing.seed, playing.charmap) = (tests.seed, playing.charmap.or(tests.charmap));
        game.encoding = game.encoding.or(tests.encoding);
        game.define.extend(tests.defines);
    }
    let Started { driver, opening, subject } =
        Started::new(game.open_for_turns(file)?, &playing).with_context(name)?;
    // Before the search, so that a folder that cannot be written costs no time.
    let out = arguments.out.as_ref().map(|folder| {
        let mut heading = game.heading(&folder.join("explored.test"), file, playing.seed)?;
        heading.charmap = playing.charmap.clone();
        check_outputs(folder)?;
        anyhow::Ok((folder, heading))
    });
    let out = out.transpose()?;

    let (stop, bar) = (search::stop_on_ctrl_c()?, search::progress_line());
    let show = |status: &str| bar.set_message(status.to_owned());
    let exploration = explore(&driver, &subject, &options, stop, &show).with_context(name)?;
    if let Some((folder, heading)) = out {
        show("writing the tests");
        for (name, text) in exploration.files(&heading, &driver, &opening, options.threads) {
            files::write(&folder.join(name), text.as_bytes())?;
        }
    }
    drop(bar);

    let report = match arguments.json {
        true => serde_json::to_string(&exploration)? + "\n",
        false => exploration.to_string(),
    };
    stdout::print(&report)?;
    let misses_goal = exploration.goal.is_some_and(|goal| goal.commands.is_none());
    Ok(ExitCode::from(u8::from(misses_goal || !exploration.faults.is_empty())))
}

/// Checks each file in `folder` that has a name which the search may come to write.
fn check_outputs(folder: &Path) -> Result<()> {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().replace(|it: char| it.is_ascii_digit(), "");
        if ["explored-.test", "fault-.txt", "walkthrough.txt"].contains(&&*name) {
            files::check(&entry.path(), Content::Other)?;
        }
    }
    Ok(())
}

fn read_tests(path: &Path) -> Result<TestFile> {
    TestFile::parse(path, &read_text(path).map_err(anyhow::Error::msg)?).map_err(|errors| {
        let lines: Vec<_> = errors.iter().map(|it| format!("{}: {it}", path.display())).collect();
        anyhow!(lines.join("\n"))
    })
}

/// Each test's typed lines, up to any step of another kind.
fn walkthroughs(file: &TestFile) -> Result<Vec<Vec<String>>> {
    let path = file.path.display();
    let mut walkthroughs = Vec::new();
    for test in file.tests.iter().filter(|test| !test.is_fragment()) {
        let mut lines = Vec::new();
        for step in &test.steps {
            match &step.action {
                Action::Line(line) => lines.push(line.clone()),
                Action::Commands(list) => {
                    let text = read_text(list).map_err(anyhow::Error::msg)?;
                    lines.extend(read_commands(&text).into_iter().map(|command| command.text));
                }
                Action::Save(_) | Action::Nothing => {}
                _ => {
                    let line = step.line;
                    note(format_args!(
                        "{path}: line {line} types no command, so its test is followed no further"
                    ));
                    break;
                }
            }
        }
        walkthroughs.push(lines);
    }
    ensure!(walkthroughs.iter().any(|it| !it.is_empty()), "{path} has no commands to start from");
    Ok(walkthroughs)
}
