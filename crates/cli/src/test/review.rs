//! `--review` and `--accept`: brings recorded checks up to date with the game.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pawprint_testing::{Failure, FailureGroup, Refresh, Report, TestFile, read_text};

use super::{is_in_colour, print, summary};
use crate::note;

const QUESTION: &str = "Accept? [y]es, [n]o, [a]ll that are left, [q]uit: ";

/// Rewrites what the user accepts, or with `accepts_all` everything that can be.
pub fn refresh(report: &Report, files: &[TestFile], accepts_all: bool) -> Result<()> {
    let mut groups = report.failure_groups();
    let disputed = disputed(&groups);
    for (file, line) in &disputed {
        note(format_args!(
            "{}:{line}: left alone, since the tests that include it get different results",
            file.display()
        ));
    }
    for group in &mut groups {
        group.failures.retain(|it| it.refresh.is_some() && !disputed.contains(&place(it)));
    }
    groups.retain(|group| !group.failures.is_empty());

    let mut by_file = BTreeMap::<_, Vec<&Refresh>>::new();
    for group in choose(&groups, accepts_all)? {
        print(&format!("accepted {}\n", summary::cause(group)))?;
        for failure in &group.failures {
            by_file.entry(&failure.file).or_default().extend(&failure.refresh);
        }
    }
    for file in files {
        let Some(refreshes) = by_file.get(&file.path) else { continue };
        rewrite(file, refreshes)?;
        let checks = summary::count(refreshes.len(), "check");
        print(&format!("rewrote {checks} in {}\n", summary::plain(file.path.display())))?;
    }
    Ok(print(if groups.is_empty() { "" } else { "\n" })?)
}

fn place(failure: &Failure) -> (&Path, usize) {
    (&failure.file, failure.line)
}

/// The checks that would have to say two things at once.
fn disputed<'a>(groups: &[FailureGroup<'a>]) -> BTreeSet<(&'a Path, usize)> {
    let mut first = HashMap::new();
    let failures = groups.iter().flat_map(|group| group.failures.iter().copied());
    let differing =
        failures.filter(|&it| *first.entry(place(it)).or_insert(&it.refresh) != &it.refresh);
    differing.map(place).collect()
}

fn choose<'a>(
    groups: &'a [FailureGroup<'a>],
    accepts_all: bool,
) -> Result<Vec<&'a FailureGroup<'a>>> {
    if accepts_all {
        return Ok(groups.iter().collect());
    }
    let mut chosen = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let shown = summary::failures(std::slice::from_ref(group), is_in_colour());
        print(&format!("\nDifference {} of {}{shown}", index + 1, groups.len()))?;
        match ask()? {
            'y' => chosen.push(group),
            'n' => {}
            'a' => return Ok(chosen.into_iter().chain(&groups[index..]).collect()),
            _ => break,
        }
    }
    Ok(chosen)
}

/// The end of the input quits.
fn ask() -> Result<char> {
    loop {
        print(QUESTION)?;
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer).context("cannot read the answer")? == 0 {
            print("\n")?;
            return Ok('q');
        }
        let answer = answer.trim().to_lowercase();
        for word in ["yes", "no", "all", "quit"] {
            if answer == word || answer == word[..1] {
                return Ok(char::from(word.as_bytes()[0]));
            }
        }
    }
}

fn rewrite(file: &TestFile, refreshes: &[&Refresh]) -> Result<()> {
    let (path, name) = (&file.path, file.path.display());
    let text = read_text(path).map_err(anyhow::Error::msg)?;
    let is_as_run = TestFile::parse(path, &text).is_ok_and(|now| now == *file);
    ensure!(is_as_run, "{name} has changed since its tests ran; run them again");
    let text = Refresh::apply(refreshes.iter().copied(), &text);
    if let Err(errors) = TestFile::parse(path, &text) {
        bail!("{name} is left alone, since it would have a mistake at {}", errors[0]);
    }
    // In the encoding that the file has.
    let marked = format!("\u{FEFF}{text}");
    let bytes = match pawprint_files::peek(path)?[..] {
        [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    };
    pawprint_files::replace(path, &bytes).with_context(|| format!("cannot write {name}"))
}
