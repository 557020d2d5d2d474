//! Grows the finds' lists of commands into one tree, so that replaying them takes few real turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::deadline::Deadline;
use crate::parallel::Pool;
use crate::rules::{Command, World};
use crate::search::{Find, Finds, Shortener, What};

/// How many lists are made before the tree grows by them. It does not depend on the number of
/// threads, so that the result does not either.
const BATCH: usize = 8;
/// How many of a room's nodes are tried as the place to branch off, from the shallowest and from the deepest.
const NODES_TRIED: usize = 12;
/// How many turns may go into shortening a list that is a result in itself, and any other. Within
/// that range, the results share a quarter as many turns as the search had.
const MAJOR_EFFORT: RangeInclusive<usize> = 100_000..=5_000_000;
const MINOR_EFFORT: usize = 10_000;

/// Commands from one of the search's starts.
pub(super) struct Branch {
    pub what: What,
    pub start: usize,
    pub path: Arc<[Command]>,
    /// How many of them are another branch's too.
    shared: usize,
}

/// A prompt, after the first `depth` commands of a branch.
struct Node {
    branch: usize,
    depth: usize,
    world: World,
}

struct Tree<'a> {
    shortener: &'a Shortener<'a>,
    starts: &'a [World],
    branches: Vec<Branch>,
    /// By room, shallowest first.
    nodes: BTreeMap<u8, Vec<Node>>,
    shown: BTreeSet<What>,
}

/// Branches that between them show every find. Those that there is no time for are not shortened.
pub(super) fn grow(
    shortener: &Shortener,
    starts: &[World],
    Finds { finds, turns_played, .. }: &Finds,
    pool: &Pool,
    deadline: Deadline,
    turns_a_second: f64,
) -> Vec<Branch> {
    let best_score =
        finds.iter().map(|find| find.what).filter(|it| matches!(it, What::Score(_))).max();
    let is_result = |what| match what {
        What::Room(_) | What::Object(_) | What::Entry(..) | What::Message(_) => false,
        What::Score(_) => Some(what) == best_score,
        _ => true,
    };
    let results = finds.iter().filter(|find| is_result(find.what));
    let commands: usize = results.map(|find| find.path.len()).sum();
    // Under a time limit, the results have a third of the time, and an effort counts half the turns played.
    let affordable = deadline.seconds_left().map_or(f64::MAX, |it| it * turns_a_second / 6.0);
    let effort = |find: &Find| {
        let share = *turns_played as usize / 4 / commands.max(1) * find.path.len();
        let most = affordable / commands.max(1) as f64 * find.path.len() as f64;
        share.clamp(*MAJOR_EFFORT.start(), *MAJOR_EFFORT.end()).min(most as usize)
    };
    let mut finds: Vec<_> = finds.iter().collect();
    finds
        .sort_by_key(|find| (Reverse(is_result(find.what)), find.what.is_minor(), find.path.len()));
    let mut finds = finds.into_iter();
    let (branches, nodes, shown) = Default::default();
    let mut tree = Tree { shortener, starts, branches, nodes, shown };
    while !deadline.has_passed() {
        let unshown = finds.by_ref().filter(|find| !tree.shown.contains(&find.what));
        let batch: Vec<_> = unshown.take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        let work = |find: &&Find| match is_result(find.what) {
            true => tree.branch_from_start(find, effort(find)),
            false => tree
                .branch_from_tree(find)
                .unwrap_or_else(|| tree.branch_from_start(find, MINOR_EFFORT)),
        };
        pool.map(&batch, work).into_iter().for_each(|branch| tree.add(branch));
    }
    let rest = finds.filter(|find| !tree.shown.contains(&find.what));
    tree.branches.extend(rest.map(|Find { what, start, path }| Branch {
        what: *what,
        start: *start,
        path: path[..].into(),
        shared: 0,
    }));
    tree.branches
}

impl Tree<'_> {
    fn branch_from_start(&self, find: &Find, effort: usize) -> Branch {
        let path = self.tidy(&self.starts[find.start], &find.path, find.what, effort);
        Branch { what: find.what, start: find.start, path: path.into(), shared: 0 }
    }

    fn tidy(&self, start: &World, path: &[Command], what: What, effort: usize) -> Vec<Command> {
        self.shortener.plainly(start, &self.shortener.shorten(start, path, what, effort), what)
    }

    /// Tries ever more of the find's last commands, from prompts that the tree already reaches.
    fn branch_from_tree(&self, find: &Find) -> Option<Branch> {
        let (what, length) = (find.what, find.path.len());
        let worlds = self.shortener.worlds(&self.starts[find.start], &find.path);
        let counts = std::iter::successors(Some(1), |count| Some(count + 1 + count / 2));
        counts.take_while(|&count| count < length).find_map(|count| {
            let tail = &find.path[length - count..];
            let nodes = self.nodes.get(&worlds[length - count].location())?;
            let (shallow, deep) = nodes.split_at(nodes.len().min(NODES_TRIED));
            let spread = deep.iter().rev().step_by(deep.len() / NODES_TRIED + 1).rev();
            shallow.iter().chain(spread).find_map(|node| {
                let turns = self
                    .shortener
                    .follow(&node.world, tail, &worlds[length - count + 1..], what, &worlds[length])
                    .ok()?;
                let tail = self.tidy(&node.world, &tail[..turns], what, MINOR_EFFORT);
                let stem = &self.branches[node.branch];
                let path = [&stem.path[..node.depth], &tail].concat().into();
                Some(Branch { what, start: stem.start, path, shared: node.depth })
            })
        })
    }

    fn add(&mut self, branch: Branch) {
        let index = self.branches.len();
        let mut world = self.starts[branch.start].clone();
        for (depth, command) in (1..).zip(&*branch.path) {
            let show = |what: What| self.shown.extend(what.is_minor().then_some(what));
            if !self.shortener.play(&mut world, command, show) {
                break;
            }
            let nodes = self.nodes.entry(world.location()).or_default();
            let at = nodes.partition_point(|node| node.depth <= depth);
            let mut peers = nodes[..at].iter().rev().take_while(|node| node.depth == depth);
            if depth > branch.shared && !peers.any(|node| node.world == world) {
                nodes.insert(at, Node { branch: index, depth, world: world.clone() });
            }
        }
        self.branches.push(branch);
    }
}
