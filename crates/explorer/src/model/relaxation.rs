//! The delete relaxation as a graph of ANDs and ORs, built back from the goals.
//!
//! A slot keeps every value that it has had, so what cannot be reached here cannot be reached in the
//! game (Hoffmann and Nebel's FF). Only what a goal depends on is in the graph.

use std::collections::HashMap;

use pawprint_database::{ByteSet, Op};

use super::actions::{Action, Actions, Source, Write, add};
use super::knowledge::{Clause, Literal, Slot};
use super::{Fairness, is_bookkeeping};

/// A sum from no more values than this is followed value by value.
const FEW_VALUES: usize = 4;
/// An action that moves more objects, or counts on from more rooms, does not know which.
const MANY: usize = 12;
/// The penalties of a write whose value depends on the moment, of one that could be anything, and of machine code.
const VAGUE: u16 = 12;
pub(super) const WILD: u16 = 30_000;
const GUESS: u16 = 40_000;
const EDGES_A_TURN: usize = 400;
/// Nodes 0 to 255 are the player's arrival in each room, and the next 256 a prompt there.
pub(super) const ROOM_NODES: usize = 512;

/// One way to meet a goal.
#[derive(Clone)]
pub(crate) enum Root {
    /// All of these happen.
    Actions(Vec<usize>),
    Literal(Literal),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Any input is enough, or the state itself.
    Literal(Literal),
    Any,
    All,
    Action(u32),
    /// An action, its first input, that moves a count so far toward the literal that it feeds.
    Count(u8),
    /// An action's own code may set a flag that nothing else does.
    Guess,
}

/// An edge by which an action meets a literal.
#[derive(Clone, Copy)]
pub(super) struct Achiever {
    pub action: u32,
    /// Plans avoid it if they can, as it stands for more than the game will do.
    pub penalty: u16,
}

pub(crate) struct Relaxation {
    pub(super) kinds: Vec<Kind>,
    pub(super) inputs: Vec<Vec<u32>>,
    /// Each node's outputs lie between two neighbouring offsets.
    pub(super) outputs: Vec<u32>,
    pub(super) offsets: Vec<u32>,
    /// By edge, which is an index into `outputs`.
    pub(super) achievers: Vec<Option<Achiever>>,
    /// How many inputs each node waits for.
    pub(super) thresholds: Vec<u16>,
    pub(super) literals: Vec<(u32, Literal)>,
    /// The nodes that wait for nothing.
    pub(super) free: Vec<u32>,
    pub(super) roots: Vec<u32>,
}

impl Relaxation {
    /// With `fairness`, only fair play counts.
    pub fn new(actions: &Actions, roots: &[Root], fairness: Option<&Fairness>) -> Self {
        let mut writers = HashMap::<_, Vec<_>>::new();
        for (index, action) in actions.all.iter().enumerate() {
            for write in &action.writes {
                writers.entry(write.slot).or_default().push((index, *write));
            }
        }
        let externs = (0..actions.all.len()).filter(|&it| actions.all[it].has(Op::Extern));
        let mut builder = Builder {
            actions,
            fairness,
            writers: &writers,
            externs: externs.collect(),
            kinds: Vec::new(),
            inputs: Vec::new(),
            literals: HashMap::new(),
            clauses: HashMap::new(),
            nodes: vec![None; actions.all.len()],
            open: Vec::new(),
            edges: HashMap::new(),
        };
        for slot in [Slot::LOCATION, Slot::Prompt] {
            (0..=u8::MAX)
                .for_each(|room| _ = builder.literal(Literal::In(slot, ByteSet::of(room))));
        }
        let root = |root: &Root| {
            let inputs = match root {
                Root::Actions(all) => all.iter().map(|&it| builder.action(it)).collect(),
                Root::Literal(literal) => vec![builder.literal(*literal)],
            };
            builder.node(Kind::All, inputs)
        };
        let roots = roots.iter().map(root).collect();
        while let Some((node, literal)) = builder.open.pop() {
            builder.inputs[node as usize] = builder.achievers(node, literal);
        }
        Self::link(builder, roots)
    }

    fn link(Builder { kinds, inputs, edges: achievers, .. }: Builder, roots: Vec<u32>) -> Self {
        let mut edges: Vec<(u32, u32)> = (inputs.iter().zip(0..))
            .flat_map(|(inputs, node)| inputs.iter().map(move |&input| (input, node)))
            .collect();
        edges.sort_unstable();
        let offset = |node| edges.partition_point(|edge| edge.0 < node) as u32;
        let threshold = |(kind, inputs): (&Kind, &Vec<u32>)| match kind {
            Kind::Literal(_) | Kind::Any => 1,
            _ => inputs.len() as u16,
        };
        let thresholds: Vec<_> = kinds.iter().zip(&inputs).map(threshold).collect();
        let literal = |(kind, node): (&Kind, u32)| match kind {
            Kind::Literal(literal) => Some((node, *literal)),
            _ => None,
        };
        Self {
            offsets: (0..=kinds.len() as u32).map(offset).collect(),
            outputs: edges.iter().map(|edge| edge.1).collect(),
            achievers: edges.iter().map(|edge| achievers.get(edge).copied()).collect(),
            literals: kinds.iter().zip(0..).skip(ROOM_NODES).filter_map(literal).collect(),
            free: (0..).zip(&thresholds).filter(|it| *it.1 == 0).map(|it| it.0).collect(),
            thresholds,
            kinds,
            inputs,
            roots,
        }
    }

    pub fn edges(&self) -> usize {
        self.outputs.len()
    }

    pub(super) fn edge(&self, input: u32, node: u32) -> usize {
        let [from, to] = [input, input + 1].map(|it| self.offsets[it as usize] as usize);
        from + self.outputs[from..to].partition_point(|&it| it < node)
    }

    /// About how many turns take as long as a plan does.
    pub fn cost(&self) -> u64 {
        1 + (self.outputs.len() / EDGES_A_TURN) as u64
    }

    /// What the goals may depend on, other than the room.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.literals.iter().map(|it| it.1.slot())
    }
}

struct Builder<'a> {
    actions: &'a Actions,
    fairness: Option<&'a Fairness>,
    writers: &'a HashMap<Slot, Vec<(usize, Write)>>,
    externs: Vec<usize>,
    kinds: Vec<Kind>,
    inputs: Vec<Vec<u32>>,
    literals: HashMap<Literal, u32>,
    clauses: HashMap<Clause, u32>,
    /// By action.
    nodes: Vec<Option<u32>>,
    /// The literals whose achievers are still to be found.
    open: Vec<(u32, Literal)>,
    edges: HashMap<(u32, u32), Achiever>,
}

impl Builder<'_> {
    fn node(&mut self, kind: Kind, inputs: Vec<u32>) -> u32 {
        self.kinds.push(kind);
        self.inputs.push(inputs);
        self.kinds.len() as u32 - 1
    }

    fn literal(&mut self, literal: Literal) -> u32 {
        if let Some(&node) = self.literals.get(&literal) {
            return node;
        }
        let node = self.node(Kind::Literal(literal), Vec::new());
        self.literals.insert(literal, node);
        self.open.push((node, literal));
        node
    }

    /// Leaves out those that rule out only a room or two, which would be many edges to no purpose.
    fn clauses<'c>(&mut self, all: impl IntoIterator<Item = &'c Clause>) -> Vec<u32> {
        let mut nodes = Vec::new();
        for clause in all.into_iter().filter(|clause| !clause.iter().any(|&it| is_anywhere(it))) {
            let node = match (&clause[..], self.clauses.get(clause)) {
                (&[literal], _) => self.literal(literal),
                (_, Some(&node)) => node,
                _ => {
                    let inputs = clause.iter().map(|&it| self.literal(it)).collect();
                    let node = self.node(Kind::Any, inputs);
                    self.clauses.insert(clause.clone(), node);
                    node
                }
            };
            if !nodes.contains(&node) {
                nodes.push(node);
            }
        }
        nodes
    }

    fn action(&mut self, index: usize) -> u32 {
        if let Some(node) = self.nodes[index] {
            return node;
        }
        let Action { preconditions, clearances, .. } = &self.actions.all[index];
        let fair = self.fairness.and_then(|it| it.precondition(index));
        let inputs = self.clauses(preconditions.iter().chain(clearances).chain(fair));
        let node = self.node(Kind::Action(index as u32), inputs);
        *self.nodes[index].insert(node)
    }

    fn achievers(&mut self, node: u32, literal: Literal) -> Vec<u32> {
        let (slot, mut inputs) = (literal.slot(), Vec::new());
        if let Literal::In(_, rooms) = literal
            && slot.is_location()
        {
            let first = if slot == Slot::Prompt { 256 } else { 0 };
            let Some(room) = rooms.single() else {
                let rooms = rooms & ByteSet::below(self.actions.stays.len());
                return rooms.iter().map(|room| first + u32::from(room)).collect();
            };
            if usize::from(room) >= self.actions.stays.len() {
                return inputs;
            }
            if slot == Slot::Prompt {
                let mut all = self.clauses(&self.actions.stays[usize::from(room)]);
                all.insert(0, room.into());
                inputs.push(self.node(Kind::All, all));
            }
        }
        let written = if slot == Slot::Prompt { Slot::LOCATION } else { slot };
        let Some(writers) = self.writers.get(&written) else {
            if matches!(slot, Slot::Flag(number) if !is_bookkeeping(number)) {
                for index in self.externs.clone() {
                    let action = self.action(index);
                    let guess = self.node(Kind::Guess, vec![action]);
                    self.edges
                        .insert((guess, node), Achiever { action: index as u32, penalty: GUESS });
                    inputs.push(guess);
                }
            }
            return inputs;
        };
        for &(index, write) in writers {
            // With no description, process 1 has no say, and the table goes on in the new room.
            let end = self.actions.all[index].end;
            if slot == Slot::Prompt && matches!(end, Some(Op::Desc | Op::Reset | Op::End)) {
                continue;
            }
            let Some((kind, before)) = regress(literal, write) else { continue };
            // A command counts on from the room of its prompt.
            let is_from_prompt = !self.actions.all[index].automatic
                && !is_second_move(&self.actions.all[index], write);
            let before = before.map(|it| match it {
                Literal::In(Slot::LOCATION, rooms) if is_from_prompt => {
                    Literal::In(Slot::Prompt, rooms)
                }
                _ => it,
            });
            let before = before.into_iter().chain(write.from.map(|it| Literal::In(written, it)));
            let mut all = vec![self.action(index)];
            all.extend(before.filter(|&it| !is_anywhere(it)).map(|it| self.literal(it)));
            let is_plain = all.len() == 1 && kind == Kind::All;
            let input = if is_plain { all[0] } else { self.node(kind, all) };
            let penalty = self.penalty(&self.actions.all[index], write);
            self.edges.insert((input, node), Achiever { action: index as u32, penalty });
            inputs.push(input);
        }
        inputs.dedup();
        inputs
    }

    fn penalty(&self, action: &Action, write: Write) -> u16 {
        let objects = action.writes.iter().filter(|it| matches!(it.slot, Slot::Object(_)));
        let only_remembers = |slot| {
            let mut sources = self.writers.get(&slot).into_iter().flatten().map(|it| it.1.source);
            sources.clone().any(|it| matches!(it, Source::Copy(Slot::LOCATION, _)))
                && sources.all(|it| matches!(it, Source::Copy(..) | Source::Number(0 | u8::MAX)))
        };
        match (write.slot, write.source) {
            (Slot::Object(_), _) if objects.count() > MANY => WILD,
            (Slot::LOCATION, Source::Any | Source::Rise | Source::Fall) => WILD,
            // These two take the player to a page of help and back, which is no way to anywhere.
            (Slot::LOCATION, Source::Copy(slot, _)) if only_remembers(slot) => WILD,
            (Slot::LOCATION, Source::Sum(from, _)) if from.iter().nth(MANY).is_some() => {
                if action.automatic && !is_second_move(action, write) { 1 } else { WILD }
            }
            (Slot::LOCATION, _)
                if action.rooms() == ByteSet::ALL
                    && action.writes.iter().any(|it| {
                        matches!(it.source, Source::Copy(Slot::LOCATION, _))
                            && only_remembers(it.slot)
                    }) =>
            {
                WILD
            }
            (_, Source::Any) | (Slot::LOCATION, Source::Copy(..)) => VAGUE,
            _ => u16::from(action.has(Op::Chance)),
        }
    }
}

/// Whether the action may have moved the player before it makes this write.
fn is_second_move(action: &Action, write: Write) -> bool {
    let mut earlier = action.writes.iter().take_while(|&&it| it != write);
    action.has_moved_in_caller || earlier.any(|it| it.slot == Slot::LOCATION)
}

fn is_anywhere(literal: Literal) -> bool {
    match literal {
        Literal::In(slot, rooms) if slot.is_location() => {
            (!rooms & ByteSet::below(250)).iter().nth(2).is_none()
        }
        Literal::In(_, values) => values == ByteSet::ALL,
        Literal::Here(slot, _) => slot.is_location(),
    }
}

/// What must hold before a write for the literal to hold after it. `None` if it cannot.
fn regress(literal: Literal, Write { slot, source, .. }: Write) -> Option<(Kind, Option<Literal>)> {
    let needs = |slot, values: ByteSet| {
        (!values.is_empty()).then_some((Kind::All, Some(Literal::In(slot, values))))
    };
    let values = match (literal, source) {
        (Literal::In(_, values), _) => values,
        (Literal::Here(_, player), Source::Number(room)) => {
            return needs(player, ByteSet::of(room));
        }
        (Literal::Here(_, player), Source::Copy(other, _)) => {
            return Some((Kind::All, Some(Literal::Here(other, player))));
        }
        _ => return Some((Kind::All, None)),
    };
    let (lowest, highest) = (values.iter().next()?, values.iter().last()?);
    let (below, above) = (ByteSet::below(highest.into()), !ByteSet::below(usize::from(lowest) + 1));
    match source {
        Source::Number(value) => values.contains(value).then_some((Kind::All, None)),
        Source::Copy(other, possible) => needs(other, values & possible),
        Source::Sum(from, by) => {
            let hits: ByteSet = from.iter().filter(|&it| values.contains(add(it, by))).collect();
            let is_few = from.iter().nth(FEW_VALUES).is_none();
            if hits.is_within(values) || slot.is_location() || is_few {
                return needs(slot, hits & !values);
            }
            // The steps between are left out, so any value on the right side will do.
            let (_, before) = needs(slot, if by > 0 { below } else { above })?;
            Some((Kind::Count(by.unsigned_abs() as u8), before))
        }
        Source::Rise if below.is_within(values) => None,
        Source::Fall if above.is_within(values) => None,
        Source::Rise => needs(slot, below),
        Source::Fall => needs(slot, above),
        Source::Any => Some((Kind::All, None)),
    }
}
