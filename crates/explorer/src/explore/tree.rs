//! Grows the finds' lists of commands into one tree, so that replaying them takes few real turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::replay::Sight;
use super::shorten::Shortener;
use super::{parallel, sight};
use crate::rules::{Command, World};
use crate::search::Find;

/// How many lists are made before the tree grows by them. It does not depend on the number of
/// threads, so that the result does not either.
const BATCH: usize = 8;
/// How many of a room's nodes are tried for a graft, from the shallowest and from the deepest.
const NODES_TRIED: usize = 12;
/// How many turns may go into shortening a list that is a result in itself, and any other.
const MAJOR_EFFORT: usize = 300_000;
const MINOR_EFFORT: usize = 10_000;

/// Commands from one of the search's starts.
pub(super) struct Branch {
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
    shown: BTreeSet<Sight>,
}

/// Branches that between them show every find.
pub(super) fn grow(
    shortener: &Shortener,
    starts: &[World],
    finds: &[Find],
    threads: usize,
) -> Vec<Branch> {
    let best_score = finds.iter().map(sight).filter(|it| matches!(it, Sight::Score(_))).max();
    let is_result = |sight| match sight {
        Sight::Room(_) | Sight::Object(_) | Sight::Entry(_) | Sight::Message(_) => false,
        Sight::Score(_) => Some(sight) == best_score,
        _ => true,
    };
    let mut finds: Vec<_> = finds.iter().collect();
    finds.sort_by_key(|find| {
        (Reverse(is_result(sight(find))), sight(find).is_minor(), find.path.len())
    });
    let mut finds = finds.into_iter();
    let (branches, nodes, shown) = Default::default();
    let mut tree = Tree { shortener, starts, branches, nodes, shown };
    loop {
        let unshown = finds.by_ref().filter(|find| !tree.shown.contains(&sight(find)));
        let batch: Vec<_> = unshown.take(BATCH).collect();
        if batch.is_empty() {
            return tree.branches;
        }
        let work = |find: &&Find| match is_result(sight(find)) {
            true => tree.sprout(find, MAJOR_EFFORT),
            false => tree.graft(find).unwrap_or_else(|| tree.sprout(find, MINOR_EFFORT)),
        };
        parallel::map(&batch, threads, work).into_iter().for_each(|branch| tree.add(branch));
    }
}

impl Tree<'_> {
    fn sprout(&self, find: &Find, effort: usize) -> Branch {
        let path =
            self.shortener.shorten(&self.starts[find.start], &find.path, sight(find), effort);
        Branch { start: find.start, path: path.into(), shared: 0 }
    }

    /// Tries ever more of the find's last commands, from prompts that the tree already reaches.
    fn graft(&self, find: &Find) -> Option<Branch> {
        let (sight, length) = (sight(find), find.path.len());
        let worlds = self.shortener.worlds(&self.starts[find.start], &find.path);
        let counts = std::iter::successors(Some(1), |count| Some(count + 1 + count / 2));
        counts.take_while(|&count| count < length).find_map(|count| {
            let tail = &find.path[length - count..];
            let nodes = self.nodes.get(&worlds[length - count].location())?;
            let (shallow, deep) = nodes.split_at(nodes.len().min(NODES_TRIED));
            let spread = deep.iter().rev().step_by(deep.len() / NODES_TRIED + 1).rev();
            shallow.iter().chain(spread).find_map(|node| {
                let turns = self.shortener.turns_to_show(&node.world, tail, sight, 0)?;
                let tail = self.shortener.shorten(&node.world, &tail[..turns], sight, MINOR_EFFORT);
                let stem = &self.branches[node.branch];
                let path = [&stem.path[..node.depth], &tail].concat().into();
                Some(Branch { start: stem.start, path, shared: node.depth })
            })
        })
    }

    fn add(&mut self, branch: Branch) {
        let index = self.branches.len();
        let mut world = self.starts[branch.start].clone();
        for (depth, command) in (1..).zip(&*branch.path) {
            if !self.shortener.play(&mut world, command, &mut self.shown) {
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
