//! The tape deck.

use pawprint_media::Model;

use crate::Machine;

pub(crate) const TRAPS: [u16; 0] = [];

#[derive(Clone, Default, PartialEq)]
pub struct Deck {}

impl Deck {
    pub(crate) fn ear(&mut self, _now: u64, _model: Model) -> Option<bool> {
        None
    }
}

pub(crate) fn spring(_machine: &mut Machine) {}
