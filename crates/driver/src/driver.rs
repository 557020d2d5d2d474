//! Plays a machine turn by turn.
#![allow(unused_variables)]
use crate::*;
use pawprint_database::{Charmap, Database, State};
use pawprint_machine::Machine;
use std::sync::Arc;
#[derive(Clone)]
pub struct Driver;
#[derive(Clone)]
pub struct Bookmark;
impl Driver {
    pub fn start(machine: Machine, options: &Options) -> Result<(Driver, Turn), StartError> {
        todo!()
    }
    pub fn send_line(&mut self, line: &str) -> Result<Turn, InputError> {
        todo!()
    }
    pub fn send_key(&mut self, key: char) -> Turn {
        todo!()
    }
    /// Ends a pause, forces a time-out, or looks at the tape again.
    pub fn let_time_pass(&mut self) -> Turn {
        todo!()
    }
    /// Abandons a LOAD that finds nothing; the game goes on as it was.
    pub fn give_up_loading(&mut self) -> Turn {
        todo!()
    }
    pub fn wait(&self) -> &Wait {
        todo!()
    }
    pub fn state(&self) -> Option<State> {
        todo!()
    }
    pub fn flag(&self, number: u8) -> Option<u8> {
        todo!()
    }
    pub fn set_flag(&mut self, number: u8, value: u8) {
        todo!()
    }
    pub fn object(&self, number: u8) -> Option<u8> {
        todo!()
    }
    pub fn move_object(&mut self, number: u8, to: u8) {
        todo!()
    }
    pub fn set_seed(&mut self, seed: u64) {
        todo!()
    }
    pub fn database(&self) -> Option<&Arc<Database>> {
        todo!()
    }
    pub fn charmap(&self) -> &Charmap {
        todo!()
    }
    pub fn machine(&self) -> &Machine {
        todo!()
    }
    pub fn machine_mut(&mut self) -> &mut Machine {
        todo!()
    }
    pub fn set_stop_at_keys(&mut self, stop: bool) {
        todo!()
    }
    pub fn split(&self) -> (&Machine, Bookmark) {
        todo!()
    }
    pub fn join(machine: Machine, bookmark: Bookmark) -> Driver {
        todo!()
    }
}
