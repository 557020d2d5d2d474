//! Undo and redo by turn.
//!
//! Only the present moment's RAM is kept whole. Each moment holds the exclusive-or of its RAM with
//! that of the one before, so one difference serves for a step either way.

use std::collections::VecDeque;

use pawprint_machine::{Chassis, Machine};
use pawprint_media::Banks;

/// RAM is compared in pieces of this size, a line of the screen, and only those that differ are kept.
/// Compressing them would take longer than most turns do.
const PIECE: usize = 32;
/// Room for 1,000 turns that each fill the screen with noise, three times over.
const MAX_BYTES: usize = 24 << 20;
/// Bounds what a `T` holds on the heap, which cannot be counted.
const MAX_MOMENTS: usize = 5_000;

/// The moments of a game, each a machine and a `T`: whatever else must go back with it.
///
/// Push the start of the game, then the end of every turn. The oldest moments are forgotten past
/// 5,000 of them or 24 MiB. A machine comes back exactly as it was pushed, tape deck included.
///
/// ```
/// use pawprint_driver::History;
/// use pawprint_machine::Machine;
/// use pawprint_media::Model;
///
/// let (mut history, mut machine) = (History::new(), Machine::new(Model::Spectrum48));
/// history.push(&machine, "start");
/// machine.poke(40_000, 7);
/// history.push(&machine, "poked");
/// let (earlier, label) = history.undo().unwrap();
/// assert_eq!((earlier.peek(40_000), label), (0, "start"));
/// assert_eq!(history.redo(), Some((machine, "poked")));
/// ```
#[derive(Clone)]
pub struct History<T> {
    moments: VecDeque<Moment<T>>,
    present: usize,
    /// That of the present moment.
    ram: Option<Box<Banks>>,
    moment_bytes: usize,
}

#[derive(Clone)]
struct Moment<T> {
    chassis: Chassis,
    difference: Box<[Change]>,
    extra: T,
}

/// The number of a piece of RAM, and the exclusive-or of its two contents.
type Change = (u16, [u8; PIECE]);

impl<T> Moment<T> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.difference)
    }
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { moments: VecDeque::new(), present: 0, ram: None, moment_bytes: 0 }
    }
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this the present moment. What had been undone can no longer be redone.
    pub fn push(&mut self, machine: &Machine, extra: T) {
        let undone = self.moments.drain(self.moments.len() - self.redoable()..);
        self.moment_bytes -= undone.map(|moment| moment.bytes()).sum::<usize>();

        let ram = self.ram.get_or_insert_with(|| Box::new(*machine.banks()));
        let difference = catch_up(ram, machine.banks());
        let moment = Moment { chassis: machine.chassis(), difference, extra };
        self.moment_bytes += moment.bytes();
        self.moments.push_back(moment);

        while self.moments.len() > MAX_MOMENTS || self.bytes() > MAX_BYTES {
            let Some(oldest) = self.moments.pop_front() else { break };
            self.moment_bytes -= oldest.bytes();
        }
        self.present = self.moments.len().saturating_sub(1);
    }

    /// How many steps back there are.
    pub fn undoable(&self) -> usize {
        self.present
    }

    /// How many steps forward there are.
    pub fn redoable(&self) -> usize {
        self.moments.len().saturating_sub(self.present + 1)
    }

    /// The memory in use, less any that the `T`s point to.
    pub fn bytes(&self) -> usize {
        size_of::<Banks>() + self.moment_bytes
    }
}

impl<T: Clone> History<T> {
    /// The moment last pushed, or last gone to. It is the place to return to from the middle of a turn.
    pub fn present(&self) -> Option<(Machine, T)> {
        let moment = self.moments.get(self.present)?;
        let machine = Machine::from_chassis(moment.chassis.clone(), self.ram.clone()?);
        Some((machine, moment.extra.clone()))
    }

    /// Goes to the moment before the present one, if there is one.
    pub fn undo(&mut self) -> Option<(Machine, T)> {
        let earlier = self.present.checked_sub(1)?;
        apply(self.ram.as_mut()?, &self.moments[self.present].difference);
        self.present = earlier;
        self.present()
    }

    /// Takes back an undo.
    pub fn redo(&mut self) -> Option<(Machine, T)> {
        let later = self.moments.get(self.present + 1)?;
        apply(self.ram.as_mut()?, &later.difference);
        self.present += 1;
        self.present()
    }
}

/// Makes `old` equal to `new`, and returns their difference.
fn catch_up(old: &mut Banks, new: &Banks) -> Box<[Change]> {
    let old = old.as_flattened_mut().as_chunks_mut::<PIECE>().0;
    let new = new.as_flattened().as_chunks::<PIECE>().0;
    let mut changes = Vec::new();
    for (number, (old, new)) in (0u16..).zip(old.iter_mut().zip(new)) {
        if old != new {
            changes.push((number, std::array::from_fn(|at| old[at] ^ new[at])));
            *old = *new;
        }
    }
    changes.into()
}

fn apply(ram: &mut Banks, difference: &[Change]) {
    let ram = ram.as_flattened_mut().as_chunks_mut::<PIECE>().0;
    for (number, change) in difference {
        ram[usize::from(*number)].iter_mut().zip(change).for_each(|(byte, change)| *byte ^= change);
    }
}
