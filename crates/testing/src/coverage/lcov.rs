//! LCOV's tracefile: an entry is a function, its heading and each condact a line, and a condition
//! two branches.
//!
//! `genhtml` refuses a file whose functions, lines and branches disagree. It takes a function to
//! end where the next begins.

use std::collections::{BTreeMap, BTreeSet, HashMap};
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
    /// For each line on which entries begin, the last line of any of them.
    ends: BTreeMap<usize, usize>,
    lines: BTreeMap<usize, bool>,
    /// The conditions on each line: whether each passed, and whether it failed.
    branches: BTreeMap<usize, Vec<[bool; 2]>>,
}

pub(super) fn files(games: &[GameCoverage], path: &Path) -> Vec<(PathBuf, String)> {
    let (mut files, mut trace) = (Vec::new(), String::new());
    for (number, (game, name)) in (1..).zip(games.iter().zip(names_beside(path, games, "lst"))) {
        let lines = source_lines(game).unwrap_or_else(|| {
            let listing_path = path.with_file_name(name);
            let (text, lines) = listing(&game.subject, &listing_path);
            files.push((listing_path, text));
            lines
        });
        // Games may share a source file, in which a name must mean one function.
        let suffix = if number == 1 { String::new() } else { format!("_of_game_{number}") };
        for (file, record) in records(game, &lines, &suffix) {
            trace += &format!("TN:\nSF:{}\n{record}end_of_record\n", portable(file));
        }
    }
    files.push((path.into(), trace));
    files
}

/// None unless there is source on the disk for a reader to open, which the demo's is not.
fn source_lines(game: &GameCoverage) -> Option<Lines> {
    let items = [Measure::Entries, Measure::Condacts].into_iter().flat_map(|it| it.items(game));
    let located = items.filter_map(|item| {
        let (file, line) = game.subject.source_line(item.place)?;
        Some((item.place, (file.to_owned(), line as usize)))
    });
    let lines: Lines = located.collect();
    let files: BTreeSet<_> = lines.values().map(|(file, _)| file).collect();
    (!files.is_empty() && files.iter().all(|file| file.is_file())).then_some(lines)
}

fn records<'a>(game: &GameCoverage, lines: &'a Lines, suffix: &str) -> BTreeMap<&'a Path, Record> {
    let mut records = BTreeMap::<&Path, Record>::new();
    for measure in [Measure::Entries, Measure::Condacts, Measure::Conditions] {
        for item in measure.items(game) {
            let Some((file, line)) = lines.get(&item.place) else { continue };
            let (record, is_hit) = (records.entry(file).or_default(), item.reach == Reach::Full);
            match measure {
                Measure::Entries => {
                    let name = item.place.to_string().replace(' ', "_") + suffix;
                    record.functions.push((*line, name, is_hit));
                    record.add_line(*line, *line, is_hit);
                }
                Measure::Condacts => {
                    let heading = entry_of(item.place).and_then(|entry| lines.get(&entry));
                    let heading = heading.filter(|(other, _)| other == file);
                    record.add_line(heading.map_or(*line, |(_, start)| *start), *line, is_hit);
                }
                _ => record.branches.entry(*line).or_default().push(item.ways),
            }
        }
    }
    for record in records.values_mut() {
        record.join_overlapping_functions();
    }
    records
}

fn entry_of(place: Place) -> Option<Place> {
    let Place::Condact { process, entry, .. } = place else { return None };
    Some(Place::Entry { process, entry })
}

impl Record {
    /// A line of the entry that begins at `start`.
    fn add_line(&mut self, start: usize, line: usize, is_hit: bool) {
        *self.lines.entry(line).or_default() |= is_hit;
        let end = self.ends.entry(start).or_default();
        *end = line.max(*end);
    }

    /// Entries that share a line all begin where the first does, so that none is credited with
    /// a line that another ran.
    fn join_overlapping_functions(&mut self) {
        let mut starts = BTreeMap::new();
        let (mut first, mut last) = (0, 0);
        for (&start, &end) in &self.ends {
            if start > last {
                first = start;
            }
            last = last.max(end);
            starts.insert(start, first);
        }
        for (line, ..) in &mut self.functions {
            *line = starts[line];
        }
    }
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
        let mut branches = Vec::new();
        for (line, conditions) in &self.branches {
            for (block, ways) in conditions.iter().enumerate() {
                for (branch, &is_taken) in ways.iter().enumerate() {
                    let not_taken = if ways.contains(&true) { '0' } else { '-' };
                    let taken = if is_taken { '1' } else { not_taken };
                    writeln!(f, "BRDA:{line},{block},{branch},{taken}")?;
                }
            }
            branches.extend(conditions.as_flattened());
            // A line that ran must have taken a branch: here, the way out before any condition.
            if self.lines[line] && !conditions.as_flattened().contains(&true) {
                writeln!(f, "BRDA:{line},{},0,1", conditions.len())?;
                branches.push(true);
            }
        }
        totals(f, "BR", branches.into_iter())?;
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
