//! Plays once the steps with which several tests begin.
//!
//! A test leaves a copy of its game wherever others part from it, if all has passed so far. A later
//! test starts from the furthest copy on its way. Only the time depends on which copies are ready.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pawprint_driver::Output;

use super::RunOptions;
use super::games::Source;
use super::player::Player;
use super::script::{Scene, Script};
use crate::{Action, CheckKind, Test, TestFile};

/// A test's state after some scene.
#[derive(Clone)]
pub(super) struct Checkpoint<'a> {
    pub player: Player<'a>,
    pub outputs: Vec<Output>,
    pub turns: usize,
    pub moves: usize,
}

#[derive(Default)]
struct Fork<'a> {
    /// The tests that pass this way and have not begun.
    waiting: usize,
    checkpoint: Option<Checkpoint<'a>>,
}

pub(super) struct Beginnings<'a> {
    /// For each test, the forks on its way: the number of a scene, and a hash of all up to its end.
    ways: Vec<Vec<(usize, u64)>>,
    forks: Mutex<HashMap<u64, Fork<'a>>>,
}

impl<'a> Beginnings<'a> {
    pub fn new(tests: &[(&TestFile, &Test)], options: &RunOptions) -> Self {
        let hashes = |&(file, test): &(&TestFile, &Test)| hashes(file, test, options);
        let hashes: Vec<_> = tests.iter().map(|it| hashes(it).unwrap_or_default()).collect();
        let mut users = HashMap::<u64, usize>::new();
        hashes.iter().flatten().for_each(|&hash| *users.entry(hash).or_default() += 1);
        let way = |hashes: &Vec<u64>| -> Vec<_> {
            let users = |scene: usize| hashes.get(scene).map_or(1, |hash| users[hash]);
            let is_fork = |&(scene, _): &(usize, u64)| users(scene) > users(scene + 1);
            hashes.iter().copied().enumerate().filter(is_fork).collect()
        };
        let ways: Vec<_> = hashes.iter().map(way).collect();
        let mut forks = HashMap::<u64, Fork>::new();
        ways.iter().flatten().for_each(|&(_, hash)| forks.entry(hash).or_default().waiting += 1);
        Self { ways, forks: Mutex::new(forks) }
    }

    /// The furthest checkpoint for a test that is beginning, and the scene that it follows.
    pub fn take(&self, test: usize) -> Option<(usize, Checkpoint<'a>)> {
        let (mut forks, mut furthest) = (self.forks(), None);
        for (scene, hash) in self.ways[test].iter().rev() {
            let Some(fork) = forks.get_mut(hash) else { continue };
            furthest = furthest.or_else(|| Some((*scene, fork.checkpoint.clone()?)));
            fork.waiting -= 1;
            if fork.waiting == 0 {
                forks.remove(hash);
            }
        }
        furthest
    }

    /// Keeps a checkpoint after this scene, if another test will want one.
    pub fn offer(&self, test: usize, scene: usize, make: impl FnOnce() -> Checkpoint<'a>) {
        if let Some((_, hash)) = self.ways[test].iter().find(|fork| fork.0 == scene)
            && let Some(fork) = self.forks().get_mut(hash)
        {
            fork.checkpoint.get_or_insert_with(make);
        }
    }

    fn forks(&self) -> MutexGuard<'_, HashMap<u64, Fork<'a>>> {
        self.forks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One for each scene, as far as the first that uses more than a checkpoint holds.
fn hashes(file: &TestFile, test: &Test, options: &RunOptions) -> Option<Vec<u64>> {
    let script = Script::of(test).ok().filter(|script| !script.transcribes())?;
    let source = Source::new(test.game.as_ref().or(file.game.as_ref())?, file, options);
    let mut hasher = DefaultHasher::new();
    (source, file.seed, format!("{:?}", file.charmap), script.opens_with_key).hash(&mut hasher);
    let hash = |scene: &Scene| {
        (scene.source, scene.checks.len()).hash(&mut hasher);
        for next in &scene.moves {
            match &*next.action {
                Action::Save(_) | Action::Tape(_) | Action::Part(_) => return None,
                action => (format!("{action:?}"), next.before_key).hash(&mut hasher),
            }
        }
        for check in scene.checks {
            match &check.kind {
                CheckKind::Screen(_) => return None,
                CheckKind::State(condition) if condition.is_winnable() => return None,
                CheckKind::Exact(text) => (true, text.as_str()).hash(&mut hasher),
                _ => (false, &check.source).hash(&mut hasher),
            }
        }
        Some(hasher.finish())
    };
    Some(script.scenes.iter().map_while(hash).collect())
}
