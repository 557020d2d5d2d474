//! `pawprint explore`: the game plays itself.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use pawprint_explorer::{Suite, explore};
use pawprint_testfile::{Action, TestFile, read_commands};
use pawprint_testing::read_text;

use crate::files::Content;
use crate::game::GameOptions;
use crate::search::{self, SearchOptions, Started};
use crate::{files, note, stdout};

#[derive(clap::Args)]
pub struct Explore {
    /// A snapshot, tape, disk, zip or source file, or "demo"
    #[arg(value_name = "GAME")]
    file: PathBuf,

    #[command(flatten)]
    search: SearchOptions,

    /// Also search from every step of the tests in this file
    #[arg(long, value_name = "F.test")]
    from: Option<PathBuf>,

    /// Write explored.test and walkthrough.txt in this folder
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
    let (began, mut walks) = (Instant::now(), Vec::new());

    let (mut game, mut seed) = (game.clone(), None);
    if let Some(path) = &arguments.from {
        let tests = read_tests(path)?;
        walks = walkthroughs(&tests)?;
        (seed, game.charmap) = (tests.seed, game.charmap.or(tests.charmap));
        game.encoding = game.encoding.or(tests.encoding);
        game.define.extend(tests.defines);
    }
    let Started { driver, opening, subject, seed } =
        Started::new(game.open_for_turns(file)?, game.charmap.clone(), seed).with_context(name)?;
    // Before the search, so that a folder that cannot be written costs no time.
    let out = arguments.out.as_ref().map(|folder| {
        let mut heading = game.heading(&folder.join(Suite::TEST_FILE), file, seed)?;
        heading.charmap = game.charmap.clone();
        anyhow::Ok((folder, heading, earlier_files(folder)?))
    });
    let out = out.transpose()?;

    let mut options = arguments.search.options(began);
    (options.walkthroughs, options.writes_tests) = (walks, out.is_some());
    let (stop, bar) = (search::stop_on_ctrl_c()?, search::progress_line());
    let show = |status: &str| bar.set_message(status.to_owned());
    let exploration = explore(&driver, &subject, &options, stop, &show).with_context(name)?;
    let mut is_cut_short = exploration.is_cut_short;
    if let Some((folder, heading, earlier)) = out {
        show("writing the tests");
        let suite = exploration.suite(&heading, &driver, &opening, options.threads);
        is_cut_short |= suite.is_cut_short;
        for (name, text) in &suite.files {
            files::write(&folder.join(name), text.as_bytes())?;
        }
        for name in earlier.iter().filter(|&name| suite.files.iter().all(|it| it.0 != *name)) {
            let path = folder.join(name);
            std::fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    drop(bar);
    if is_cut_short {
        note(format_args!(
            "some finds are left out for lack of time to replay them; give more --seconds"
        ));
    }

    let report = match arguments.json {
        true => serde_json::to_string(&exploration)? + "\n",
        false => exploration.to_string(),
    };
    stdout::print(&report)?;
    let misses_goal = exploration.goal.is_some_and(|goal| goal.commands.is_none());
    Ok(ExitCode::from(u8::from(misses_goal || !exploration.faults.is_empty())))
}

/// The names of what an earlier run wrote in `folder`. Checks each file that this one may replace.
fn earlier_files(folder: &Path) -> Result<Vec<String>> {
    let read = |path: &Path| {
        let bytes = path.is_file().then(|| pawprint_files::peek(path).ok()).flatten();
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    };
    let test = folder.join(Suite::TEST_FILE);
    let text = read(&test);
    let companions = Suite::companions(&text);
    ensure!(
        companions.is_some() || !test.exists(),
        "{} was not written by explore; rename it, or choose another folder",
        test.display()
    );
    let mut earlier = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_earlier = match &*name.replace(|it: char| it.is_ascii_digit(), "") {
            "explored-.test" if is_numbered_suite(&read(&entry.path())) => true,
            "fault-.txt" => companions.as_ref().is_some_and(|it| it.contains(&&*name)),
            _ if [Suite::TEST_FILE, "walkthrough.txt"].contains(&&*name) => false,
            _ => continue,
        };
        files::check(&entry.path(), Content::Other)?;
        earlier.extend(is_earlier.then_some(name));
    }
    Ok(earlier)
}

/// Whether a file is as releases that wrote `explored-NNN.test` left it, with nothing added by hand.
fn is_numbered_suite(text: &str) -> bool {
    const STARTS: [&str; 7] =
        ["** ", "* playthrough", ">", "{exact}", "{prompt}", "{changes ", "{ended}"];
    let is_recorded = |line: &str| line.is_empty() || STARTS.iter().any(|it| line.starts_with(it));
    text.contains("{exact}") && text.lines().all(is_recorded)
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
                Action::Save(_) | Action::Nothing if step.placement.is_none() => {}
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
