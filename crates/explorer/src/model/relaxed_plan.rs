//! What the relaxation can reach from a state, and the actions by which it first gets to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pawprint_database::{ByteSet, NOT_CREATED};

use super::actions::{Action, Actions, Role};
use super::knowledge::{Literal, Slot, held};
use super::relaxation::{Achiever, Kind, ROOM_NODES, Relaxation, WILD};
use crate::rules::World;

const UNREACHED: u32 = u32::MAX;
/// The supporter of what holds already.
const STATE: u32 = u32::MAX - 1;
const UNVISITED: u16 = u16::MAX;
/// The depth of a node while its inputs are visited, so that what depends on it is not ready.
const IN_PROGRESS: u16 = 1000;
/// Bounds the recursion. No real plan is a tenth as deep.
const DEEPEST: usize = 4000;
/// What each step costs that a count still lacks when every deed that adds to it is done once.
const SHORTFALL_COST: u32 = 8;
/// How an edge's penalty adds to a plan's cost.
const PENALTY_A_UNIT: u32 = 8;
const DEAREST_STEP: u32 = 200;

#[derive(Clone, Copy)]
pub(crate) struct Purpose {
    pub literal: Literal,
    /// By which the action meets it.
    pub edge: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct PlanStep {
    pub action: usize,
    /// What it is done for. A goal's own actions have nothing.
    pub purpose: Option<Purpose>,
    /// The longest chain of deeds that must come first.
    pub depth: u16,
    /// It is here only for what its machine code might do.
    pub is_guess: bool,
    /// It is here only to get the player somewhere.
    pub is_travel: bool,
    node: u32,
}

/// Keeps its buffers from one state to the next.
pub(crate) struct RelaxedPlan<'a> {
    graph: &'a Relaxation,
    actions: &'a Actions,
    waiting: Vec<u16>,
    /// For each node, the input that completed it.
    supporters: Vec<u32>,
    queue: Vec<u32>,
    depths: Vec<u16>,
    /// Each after those that it depends on.
    pub steps: Vec<PlanStep>,
    /// The objects that the steps rely on having, in the order of their first use.
    pub objects: Vec<u8>,
    /// How many steps are unlikely to work as the relaxation has them.
    pub wild_steps: usize,
    shortfall: u32,
    granted: Vec<u32>,
    /// The nodes that were reached at a penalty, and how much.
    paid: Vec<(u32, u32)>,
}

impl<'a> RelaxedPlan<'a> {
    pub fn new(graph: &'a Relaxation, actions: &'a Actions) -> Self {
        let (waiting, supporters, queue, depths, steps, objects, granted, paid) =
            Default::default();
        Self {
            graph,
            actions,
            waiting,
            supporters,
            queue,
            depths,
            steps,
            objects,
            granted,
            paid,
            wild_steps: 0,
            shortfall: 0,
        }
    }

    /// Plans for the first goal that can be reached, and gives the cost. `None` at a dead end.
    pub fn plan(&mut self, world: &World) -> Option<u32> {
        self.plan_with(world, |_, _| 0)
    }

    /// `penalty` is given each edge by which an action might meet a literal, and that action.
    pub fn plan_with(
        &mut self,
        world: &World,
        penalty: impl Fn(usize, usize) -> u32,
    ) -> Option<u32> {
        self.explore(world, penalty);
        (0..self.graph.roots.len()).find_map(|root| self.extract(root, world))
    }

    /// Finds all that can be reached: with the least penalty, and then breadth first.
    pub fn explore(&mut self, world: &World, penalty: impl Fn(usize, usize) -> u32) {
        let graph = self.graph;
        self.waiting.clone_from(&graph.thresholds);
        self.supporters.clear();
        self.supporters.resize(graph.kinds.len(), UNREACHED);
        self.queue.clear();
        self.paid.clear();
        let here = u32::from(world.location());
        // For each room's node, the things that lie there now.
        let mut lying = Vec::new();
        let mut has_any = [false; ROOM_NODES];
        for &(node, literal) in &graph.literals {
            if literal.holds(world) {
                self.reach(node, STATE);
            } else if let Literal::Here(slot, player) = literal {
                let room = u32::from(slot.value(world)) + 256 * u32::from(player == Slot::Prompt);
                has_any[room as usize] = true;
                lying.push((room, node));
            }
        }
        [here, 256 + here]
            .into_iter()
            .chain(self.granted.clone())
            .for_each(|node| self.reach(node, STATE));
        graph.free.iter().for_each(|&node| self.reach(node, STATE));
        let (mut deferred, mut level, mut next) = (BinaryHeap::new(), 0, 0);
        loop {
            let Some(&node) = self.queue.get(next) else {
                let Some(Reverse((least, node, by, penalty))) = deferred.pop() else { break };
                if !self.is_reached(node) {
                    level = least;
                    self.paid.push((node, penalty));
                    self.reach(node, by);
                }
                continue;
            };
            next += 1;
            let [from, to] = [node, node + 1].map(|it| graph.offsets[it as usize] as usize);
            for (edge, &output) in (from..).zip(&graph.outputs[from..to]) {
                let waiting = &mut self.waiting[output as usize];
                if *waiting != 1 {
                    *waiting = waiting.saturating_sub(1);
                    continue;
                }
                let total =
                    |it: Achiever| u32::from(it.penalty) + penalty(edge, it.action as usize);
                match graph.achievers[edge].map_or(0, total) {
                    0 => self.reach(output, node),
                    penalty => deferred.push(Reverse((level + penalty, output, node, penalty))),
                }
            }
            if has_any.get(node as usize) == Some(&true) {
                lying.iter().filter(|it| it.0 == node).for_each(|it| self.reach(it.1, node));
            }
        }
    }

    fn reach(&mut self, node: u32, supporter: u32) {
        if self.supporters[node as usize] == UNREACHED {
            (self.supporters[node as usize], self.waiting[node as usize]) = (supporter, 0);
            self.queue.push(node);
        }
    }

    fn is_reached(&self, node: u32) -> bool {
        self.supporters[node as usize] != UNREACHED
    }

    /// Lists the steps for one goal, after [`Self::explore`]. The cost is that of all but moves.
    pub fn extract(&mut self, root: usize, world: &World) -> Option<u32> {
        let root = Some(self.graph.roots[root]).filter(|&it| self.is_reached(it))?;
        self.begin();
        self.visit(root, None, world, 0);
        let cost = |step: &PlanStep| match self.actions.all[step.action].role {
            Role::Move => u32::from(!step.is_travel),
            Role::Handling | Role::Clock => 1,
            Role::Deed => 2 - u32::from(step.is_travel),
        };
        // Or a state from which only a false short cut is left would seem the nearest of all.
        let paid = self.paid.iter().filter(|it| self.depths[it.0 as usize] != UNVISITED);
        self.wild_steps = paid.clone().filter(|it| it.1 >= WILD.into()).count();
        let penalty = paid.map(|it| (it.1 / PENALTY_A_UNIT).min(DEAREST_STEP)).sum::<u32>();
        Some(self.steps.iter().map(cost).sum::<u32>() + self.shortfall + penalty)
    }

    /// Narrows the steps to one of them, and those that it depends on.
    pub fn narrow(&mut self, step: &PlanStep, world: &World) {
        self.begin();
        self.visit(step.node, step.purpose, world, 0);
    }

    fn begin(&mut self) {
        self.depths.clear();
        self.depths.resize(self.graph.kinds.len(), UNVISITED);
        self.steps.clear();
        self.objects.clear();
        self.shortfall = 0;
    }

    /// Gives the longest chain of deeds that ends at the node.
    fn visit(&mut self, node: u32, purpose: Option<Purpose>, world: &World, level: usize) -> u16 {
        let (index, graph) = (node as usize, self.graph);
        if self.depths[index] != UNVISITED || level > DEEPEST {
            return self.depths[index].min(IN_PROGRESS);
        }
        self.depths[index] = IN_PROGRESS;
        let (kind, supporter) = (graph.kinds[index], self.supporters[index]);
        let mut depth = 0;
        match kind {
            Kind::Literal(_) | Kind::Any if supporter == STATE => {}
            Kind::Literal(Literal::In(slot, values))
                if matches!(graph.kinds[supporter as usize], Kind::Count(_)) =>
            {
                depth = self.count(node, slot, values, world, level);
            }
            Kind::Literal(literal) => {
                depth = self.visit(
                    supporter,
                    Some(Purpose { literal, edge: graph.edge(supporter, node) }),
                    world,
                    level + 1,
                )
            }
            Kind::Any => depth = self.visit(supporter, purpose, world, level + 1),
            _ => {
                // Where an action comes with conditions on its write, it is the first input, and waits for the rest.
                for &input in graph.inputs[index].iter().rev() {
                    let (known, earlier) = (self.steps.len(), depth);
                    depth = depth.max(self.visit(input, purpose, world, level + 1));
                    let is_new = self.steps.len() > known && purpose.is_some();
                    if let Some(step) =
                        self.steps.last_mut().filter(|it| is_new && it.node == input)
                    {
                        (step.node, step.depth) = (node, step.depth.max(earlier));
                        step.is_guess = kind == Kind::Guess;
                        depth =
                            depth.max(step.depth + weight(&self.actions.all[step.action], purpose));
                    }
                }
            }
        }
        match kind {
            Kind::Literal(Literal::In(Slot::Object(object), places))
                if places.meets(held()) && !places.contains(NOT_CREATED) =>
            {
                self.objects.push(object);
            }
            Kind::Action(action) => {
                let action = action as usize;
                let is_travel = purpose.is_some_and(|it| it.literal.slot().is_location());
                self.steps.push(PlanStep {
                    action,
                    purpose,
                    depth,
                    is_guess: false,
                    is_travel,
                    node,
                });
                depth += weight(&self.actions.all[action], purpose);
            }
            _ => {}
        }
        self.depths[index] = depth;
        depth
    }

    /// The relaxation would repeat one deed to fill a count, as of treasures. A game wants them all.
    fn count(
        &mut self,
        node: u32,
        slot: Slot,
        values: ByteSet,
        world: &World,
        level: usize,
    ) -> u16 {
        let (graph, literal) = (self.graph, Literal::In(slot, values));
        let purpose = |part| Some(Purpose { literal, edge: graph.edge(part, node) });
        let first = self.supporters[node as usize];
        let action = |count: u32| match graph.kinds[graph.inputs[count as usize][0] as usize] {
            Kind::Action(index) => Some(&self.actions.all[index as usize]),
            _ => None,
        };
        let is_toward =
            |count: u32| graph.inputs[count as usize].get(1) == graph.inputs[first as usize].get(1);
        let parts: Vec<_> = (graph.inputs[node as usize].iter())
            .filter_map(|&input| match graph.kinds[input as usize] {
                Kind::Count(by) if self.is_reached(input) && is_toward(input) => {
                    Some((input, u32::from(by), action(input)?))
                }
                _ => None,
            })
            .collect();
        let is_flag = |it: &Literal| matches!(it.slot(), Slot::Flag(_)) && !it.slot().is_location();
        let clock = parts.iter().find(|(.., action)| {
            action.role == Role::Clock && action.preconditions.iter().flatten().all(is_flag)
        });
        let is_tally = parts.iter().filter(|it| it.2.role == Role::Clock).count() > 2;
        if let Some(&(clock, ..)) = clock.filter(|_| !is_tally) {
            return self.visit(clock, purpose(clock), world, level + 1);
        }
        let now = slot.value(world);
        let lack = values.iter().map(|it| u32::from(it.abs_diff(now))).min().unwrap_or(0);
        let (total, most) =
            parts.iter().fold((0, 1), |(sum, most), it| (sum + it.1, it.1.max(most)));
        let is_repeatable = parts.iter().any(|(.., action)| action.is_repeatable());
        let steps = lack.saturating_sub(total).div_ceil(most);
        self.shortfall +=
            if is_repeatable { steps.min(SHORTFALL_COST) } else { steps * SHORTFALL_COST };
        let depths = parts.iter().map(|part| self.visit(part.0, purpose(part.0), world, level + 1));
        depths.filter(|&depth| depth < IN_PROGRESS).max().unwrap_or(0)
    }

    /// A condition that nothing can meet, on which a goal depends, after [`Self::explore`].
    pub fn obstacle(&self, root: usize) -> Option<(u32, Literal)> {
        let mut seen = vec![false; self.graph.kinds.len()];
        let (mut node, mut last) = (*self.graph.roots.get(root)?, None);
        loop {
            seen[node as usize] = true;
            if let Kind::Literal(literal) = self.graph.kinds[node as usize] {
                last = Some((node, literal));
            }
            let inputs = self.graph.inputs[node as usize].iter();
            let unmet = inputs.filter(|&&it| !self.is_reached(it) && !seen[it as usize]);
            match unmet.min_by_key(|&&it| self.waiting[it as usize]) {
                Some(&input) => node = input,
                None => return last,
            }
        }
    }

    /// Takes a goal's obstacle to hold from now on. False if it has none.
    pub fn grant_obstacle(&mut self, root: usize) -> bool {
        self.obstacle(root).map(|it| self.granted.push(it.0)).is_some()
    }
}

/// How much an action adds to the depth of those that need it. Travel, and what runs by itself, hold nothing up.
fn weight(action: &Action, purpose: Option<Purpose>) -> u16 {
    let is_travel = purpose.is_some_and(|it| it.literal.slot().is_location());
    u16::from(action.role == Role::Deed && !action.automatic && !is_travel)
}
