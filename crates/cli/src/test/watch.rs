//! `--watch`: runs again whenever a test, or a file that one reads, has changed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use pawprint_compiler::{CompileOptions, compile, looks_like_source};
use pawprint_testing::{Action, CheckKind, TestFile};

use super::{Test, find};
use crate::note;

/// Files are polled, which also works on network drives and through an editor's renaming.
const INTERVAL: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1B[H\x1B[2J";

/// The time and length of each file that exists.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

pub fn run(arguments: &Test) -> ! {
    loop {
        if io::stderr().is_terminal() {
            anstream::eprint!("{CLEAR_SCREEN}");
        }
        // Each file is stamped before it is read, so that an edit during the run is not missed.
        let mut before = stamps(&arguments.paths, &BTreeSet::new());
        let files = arguments.read_files().map(|files| arguments.on_chosen_game(files));
        let mut inputs = files.as_deref().map(inputs_of).unwrap_or_default();
        let builds = files.as_deref().map(|files| builds_of(files, arguments)).unwrap_or_default();
        inputs.extend(builds.iter().flat_map(|(path, build)| named_by(path, build)));
        before.extend(inputs.iter().filter_map(|path| stamp(path)));
        if let Err(error) = files.and_then(|files| arguments.run_files(files)) {
            note(format_args!("{error:#}"));
        }
        note("watching for changes; Ctrl+C stops");
        // A file may be half written until two looks agree.
        let mut last = before.clone();
        loop {
            thread::sleep(INTERVAL);
            let now = stamps(&arguments.paths, &inputs);
            if now != before && now == last {
                break;
            }
            last = now;
        }
    }
}

fn stamps(paths: &[PathBuf], inputs: &BTreeSet<PathBuf>) -> Stamps {
    let tests = find::test_files(paths).unwrap_or_default();
    tests.iter().chain(inputs).filter_map(|path| stamp(path)).collect()
}

fn stamp(path: &Path) -> Option<(PathBuf, (SystemTime, u64))> {
    let facts = path.metadata().ok()?;
    Some((path.into(), (facts.modified().ok()?, facts.len())))
}

/// What the tests read, without what they write themselves.
fn inputs_of(files: &[TestFile]) -> BTreeSet<PathBuf> {
    let (mut read, mut written) = (BTreeSet::new(), BTreeSet::new());
    for file in files {
        read.extend(&file.game);
        for test in &file.tests {
            read.extend(&test.game);
            for step in &test.steps {
                match &step.action {
                    Action::Commands(path) | Action::Tape(path) | Action::Part(path) => {
                        read.insert(path);
                    }
                    Action::Save(path) => written.extend([path]),
                    _ => {}
                }
            }
            for check in test.steps.iter().flat_map(|step| &step.checks).chain(&test.opening) {
                if let CheckKind::Screen(path) | CheckKind::Transcript(path) = &check.kind {
                    read.insert(path);
                }
            }
        }
    }
    read.difference(&written).map(|&path| path.clone()).collect()
}

/// A source file's encoding and switches, which decide what it includes.
type Build = (Option<String>, Vec<String>);

/// Each input, with each way in which it may be built.
fn builds_of(files: &[TestFile], arguments: &Test) -> BTreeSet<(PathBuf, Build)> {
    let given = arguments.run_options().map(|it| it.loader).unwrap_or_default();
    let builds = files.iter().flat_map(|file| {
        let encoding = file.encoding.clone().or_else(|| given.encoding.clone());
        let build = (encoding, [&file.defines[..], &given.defines].concat());
        inputs_of(std::slice::from_ref(file)).into_iter().map(move |path| (path, build.clone()))
    });
    builds.collect()
}

/// If a file is source, all that it asks for, whether or not that exists or compiles.
fn named_by(path: &Path, build: &Build) -> Vec<PathBuf> {
    let asked = RefCell::new(Vec::new());
    if pawprint::demo::read(path).is_ok_and(|bytes| looks_like_source(&bytes)) {
        let read = |path: &Path| {
            asked.borrow_mut().push(path.to_owned());
            pawprint::demo::read(path)
        };
        let mut options = CompileOptions::default();
        (options.encoding, options.defines) = build.clone();
        // The run itself reports any errors.
        let _ = compile(path, &read, &options);
    }
    asked.into_inner()
}
