//! Orders tests that share files, so that no verdict depends on which thread comes first.
//!
//! A file that several tests would write belongs to the first of them. Every other test that
//! names it waits for that one.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::disk::identity;
use crate::{Action, CheckKind, Test, TestFile};

pub(super) struct Schedule {
    writers: HashMap<PathBuf, usize>,
    /// For each test, those that it waits for.
    needs: Vec<Vec<usize>>,
}

impl Schedule {
    pub fn new(tests: &[(&TestFile, &Test)], update: bool) -> Self {
        let named: Vec<_> = tests.iter().map(|(file, test)| files(file, test, update)).collect();
        let mut writers = HashMap::new();
        for (number, files) in named.iter().enumerate() {
            for (path, _) in files.iter().filter(|(_, is_written)| *is_written) {
                writers.entry(identity(path)).or_insert(number);
            }
        }
        let needs = |(number, files): (usize, &BTreeSet<(&Path, bool)>)| {
            let files = files.iter().filter(|_| !writers.is_empty());
            let writers = files.filter_map(|(path, _)| writers.get(&identity(path)).copied());
            writers.filter(|&writer| writer != number).collect()
        };
        Self { needs: named.iter().enumerate().map(needs).collect(), writers }
    }

    pub fn may_write(&self, test: usize, path: &Path) -> bool {
        self.writers.get(&identity(path)) == Some(&test)
    }

    /// Groups of tests, to be run one group after another.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let mut is_done = vec![false; self.needs.len()];
        let mut waiting: Vec<usize> = (0..self.needs.len()).collect();
        let mut waves = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |&test: &usize| self.needs[test].iter().all(|&other| is_done[other]);
            let mut wave: Vec<usize>;
            (wave, waiting) = waiting.into_iter().partition(is_ready);
            if wave.is_empty() {
                // They wait for each other.
                wave.push(waiting.remove(0));
            }
            wave.iter().for_each(|&test| is_done[test] = true);
            waves.push(wave);
        }
        waves
    }
}

/// The files that matter to the order, and whether the test would write each.
fn files<'a>(file: &'a TestFile, test: &'a Test, update: bool) -> BTreeSet<(&'a Path, bool)> {
    let game = test.game.as_deref().or(file.game.as_deref()).map(|game| (game, false));
    let of_steps = test.steps.iter().filter_map(|step| match &step.action {
        Action::Save(path) => Some((&**path, true)),
        Action::Part(path) => Some((&**path, false)),
        _ => None,
    });
    let checks = test.opening.iter().chain(test.steps.iter().flat_map(|step| &step.checks));
    let golden = checks.filter_map(|check| match &check.kind {
        CheckKind::Screen(path) | CheckKind::Transcript(path) if update => Some((&**path, true)),
        _ => None,
    });
    game.into_iter().chain(of_steps).chain(golden).collect()
}
