//! LCOV's tracefile: an entry is a function, a condact a line, and a condition two branches.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use pawprint_inspect::{FindingPlace as Place, Reach};

use super::listing::listing;
use super::{Measure, names_beside};
use crate::{GameCoverage, portable};

/// The file and line, from 1, of each entry and condact. Several may share a line.
pub(super) type Lines = HashMap<Place, (PathBuf, usize)>;

/// What is said of one file.
#[derive(Default)]
struct Record {
    /// Each with its line and name.
    functions: Vec<(usize, String, bool)>,
    lines: BTreeMap<usize, bool>,
    /// The conditions on each line: whether each passed, and whether it failed.
    branches: BTreeMap<usize, Vec<[bool; 2]>>,
}

pub(super) fn files(games: &[GameCoverage], path: &Path) -> Vec<(PathBuf, String)> {
    let (mut files, mut trace) = (Vec::new(), String::new());
    for (game, name) in games.iter().zip(names_beside(path, games, "lst")) {
        let lines = if game.subject.origin.is_some() {
            source_lines(game)
        } else {
            let listing_path = path.with_file_name(name);
            let (text, lines) = listing(&game.subject, &listing_path);
            files.push((listing_path, text));
            lines
        };
        for (file, record) in records(game, &lines) {
            trace += &format!("TN:\nSF:{}\n{record}end_of_record\n", portable(file));
        }
    }
    files.push((path.into(), trace));
    files
}

fn source_lines(game: &GameCoverage) -> Lines {
    let things = [Measure::Entries, Measure::Condacts].into_iter().flat_map(|it| it.things(game));
    let located = things.filter_map(|thing| {
        let (file, line) = game.subject.source_line(thing.place)?;
        Some((thing.place, (file.to_owned(), line as usize)))
    });
    located.collect()
}

fn records<'a>(game: &GameCoverage, lines: &'a Lines) -> BTreeMap<&'a Path, Record> {
    let mut records = BTreeMap::<&Path, Record>::new();
    for measure in [Measure::Entries, Measure::Condacts, Measure::Conditions] {
        for thing in measure.things(game) {
            let Some((file, line)) = lines.get(&thing.place) else { continue };
            let (record, is_hit) = (records.entry(file).or_default(), thing.reach == Reach::Full);
            match measure {
                Measure::Entries => {
                    let name = thing.place.to_string().replace(' ', "_");
                    record.functions.push((*line, name, is_hit));
                }
                Measure::Condacts => *record.lines.entry(*line).or_default() |= is_hit,
                _ => record.branches.entry(*line).or_default().push(thing.ways),
            }
        }
    }
    records
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (line, name, _) in &self.functions {
            writeln!(f, "FN:{line},{name}")?;
        }
        for (_, name, is_hit) in &self.functions {
            writeln!(f, "FNDA:{},{name}", u8::from(*is_hit))?;
        }
        totals(f, "FN", self.functions.iter().map(|function| function.2))?;
        for (line, conditions) in &self.branches {
            for (block, ways) in conditions.iter().enumerate() {
                for (branch, &is_taken) in ways.iter().enumerate() {
                    let not_taken = if ways.contains(&true) { '0' } else { '-' };
                    let taken = if is_taken { '1' } else { not_taken };
                    writeln!(f, "BRDA:{line},{block},{branch},{taken}")?;
                }
            }
        }
        totals(f, "BR", self.branches.values().flatten().flatten().copied())?;
        for (line, is_hit) in &self.lines {
            writeln!(f, "DA:{line},{}", u8::from(*is_hit))?;
        }
        totals(f, "L", self.lines.values().copied())
    }
}

/// How many were found, and how many of those were hit.
fn totals(f: &mut fmt::Formatter<'_>, kind: &str, hits: impl Iterator<Item = bool>) -> fmt::Result {
    let (found, hit) = hits.fold((0, 0), |(found, hit), one| (found + 1, hit + usize::from(one)));
    writeln!(f, "{kind}F:{found}\n{kind}H:{hit}")
}
