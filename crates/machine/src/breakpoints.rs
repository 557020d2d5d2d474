//! The addresses at which a run pauses.

use std::sync::{Arc, LazyLock};

use crate::tape::TRAPS;

pub(crate) const BREAKPOINT: u8 = 1;
pub(crate) const TAPE_TRAP: u8 = 2;

/// For each address, the reasons for leaving the instruction loop there. The machine's own reasons
/// share the table with the caller's, so that watching adds nothing to the loop.
pub(crate) type Marks = [u8; 0x10000];

/// A set of addresses at which [`Machine::run`](crate::Machine::run) returns. Cheap to clone.
#[derive(Clone)]
pub struct Breakpoints(Arc<Marks>);

pub(crate) static NONE: LazyLock<Breakpoints> = LazyLock::new(|| {
    let mut marks = [0; size_of::<Marks>()];
    for addr in TRAPS {
        marks[usize::from(addr)] = TAPE_TRAP;
    }
    Breakpoints(Arc::new(marks))
});

impl Default for Breakpoints {
    fn default() -> Self {
        Self::new()
    }
}

impl Breakpoints {
    pub fn new() -> Self {
        NONE.clone()
    }

    pub fn insert(&mut self, addr: u16) {
        if !self.contains(addr) {
            Arc::make_mut(&mut self.0)[usize::from(addr)] |= BREAKPOINT;
        }
    }

    pub fn remove(&mut self, addr: u16) {
        if self.contains(addr) {
            Arc::make_mut(&mut self.0)[usize::from(addr)] &= !BREAKPOINT;
        }
    }

    pub fn contains(&self, addr: u16) -> bool {
        self.0[usize::from(addr)] & BREAKPOINT != 0
    }

    pub(crate) fn marks(&self) -> &Marks {
        &self.0
    }
}
