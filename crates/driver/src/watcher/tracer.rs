//! Turns condacts into steps, each with the changes of state up to the next.

use pawprint_database::{Condact, Op, Operand, flag};
use pawprint_machine::Machine;

use crate::hooks::Layout;
use crate::{Change, Outcome, Site, Step};

/// A game that loops for ever must not fill the host's memory.
const MAX_STEPS: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Tracer {
    steps: Vec<Step>,
    /// Whether the last step is a condact that is still running.
    is_open: bool,
    /// Flags and objects, as far as the steps account for them.
    known: Option<[[u8; 256]; 2]>,
}

impl Tracer {
    pub fn new(machine: &Machine, game: Option<&Layout>) -> Tracer {
        Tracer { known: game.map(|layout| read_state(machine, layout)), ..Tracer::default() }
    }

    pub fn take(&mut self) -> Vec<Step> {
        self.is_open = false;
        std::mem::take(&mut self.steps)
    }

    pub fn push(&mut self, step: Step) {
        let has_room = self.steps.len() < MAX_STEPS;
        self.is_open = has_room && matches!(step, Step::Condact { .. });
        if has_room {
            self.steps.push(step);
        }
    }

    /// Ends the running condact, if any, and accounts for all that has changed.
    pub fn settle(&mut self, machine: &Machine, layout: &Layout, objects: usize, how: Outcome) {
        if self.steps.len() >= MAX_STEPS && !self.is_open {
            return;
        }
        let now = read_state(machine, layout);
        let before = self.known.replace(now).unwrap_or(now);
        let mut found = Vec::new();
        if before != now {
            let differences = |table: usize| {
                let pairs = before[table].into_iter().zip(now[table]);
                (0..=u8::MAX).zip(pairs).filter(|(_, (from, to))| from != to)
            };
            let flags = differences(0);
            found.extend(flags.map(|(number, (from, to))| Change::Flag { number, from, to }));
            let moves = differences(1).filter(|&(number, _)| usize::from(number) < objects);
            found.extend(moves.map(|(number, (from, to))| Change::Object { number, from, to }));
        }
        match (std::mem::take(&mut self.is_open), self.steps.last_mut()) {
            (true, Some(Step::Condact { outcome, changes, .. })) => {
                (*outcome, *changes) = (how, found);
            }
            _ if found.is_empty() => {}
            _ => self.push(Step::Changes(found)),
        }
    }

    pub fn sentence(&mut self, machine: &Machine, layout: &Layout) {
        let word = |number| machine.peek(layout.flag_address(number));
        self.push(Step::Sentence {
            verb: word(flag::VERB),
            noun: word(flag::NOUN1),
            adjective: word(flag::ADJECTIVE1),
            adverb: word(flag::ADVERB),
            preposition: word(flag::PREPOSITION),
            noun2: word(flag::NOUN2),
            adjective2: word(flag::ADJECTIVE2),
        });
    }

    /// The condact at BC is about to run.
    pub fn condact(&mut self, machine: &Machine, layout: &Layout, site: Site, op: Op) {
        let flag = |number| machine.peek(layout.flag_address(number));
        let (address, location) = (machine.cpu().bc, flag(flag::LOCATION));
        let (mut args, mut values) = ([0; 2], [None; 2]);
        for (index, operand) in op.operands().iter().enumerate() {
            args[index] = machine.peek(address.wrapping_add(1 + index as u16));
            values[index] = match (operand, op) {
                (Operand::Flag(_), _) => Some(flag(args[index])),
                (Operand::Object(_), _) => Some(machine.peek(layout.object_address(args[index]))),
                (_, Op::At | Op::NotAt | Op::AtGt | Op::AtLt) => Some(location),
                (_, Op::Adject1) => Some(flag(flag::ADJECTIVE1)),
                (_, Op::Adverb) => Some(flag(flag::ADVERB)),
                (_, Op::Prep) => Some(flag(flag::PREPOSITION)),
                (_, Op::Noun2) => Some(flag(flag::NOUN2)),
                (_, Op::Adject2) => Some(flag(flag::ADJECTIVE2)),
                _ => None,
            };
        }
        self.push(Step::Condact {
            site,
            condact: Condact { op, args, address },
            depth: layout.depth(machine),
            outcome: Outcome::Ran,
            values,
            location,
            changes: Vec::new(),
        });
        if op == Op::Process {
            self.push(Step::Table(args[0]));
        }
    }

    /// The running CHANCE has drawn this number.
    pub fn draw(&mut self, number: u8) {
        if let (true, Some(Step::Condact { values, .. })) = (self.is_open, self.steps.last_mut()) {
            values[0] = Some(number);
        }
    }
}

fn read_state(machine: &Machine, layout: &Layout) -> [[u8; 256]; 2] {
    let read =
        |start: u16| std::array::from_fn(|offset| machine.peek(start.wrapping_add(offset as u16)));
    [layout.flag_address(0), layout.object_address(0)].map(read)
}
