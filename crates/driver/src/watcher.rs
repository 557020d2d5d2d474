//! Follows a machine that someone else runs.
#![allow(unused_variables)]
use crate::*;
use pawprint_database::{Charmap, Database, State};
use pawprint_machine::{Machine, Signals};
use std::sync::Arc;
#[derive(Clone)]
pub struct Watcher;
impl Watcher {
    pub fn new(machine: &Machine, options: &Options) -> Watcher {
        todo!()
    }
    pub fn run_frame(&mut self, machine: &mut Machine, signals: Option<&mut Signals>) {
        todo!()
    }
    pub fn wait(&self) -> Option<Wait> {
        todo!()
    }
    pub fn take_output(&mut self) -> Output {
        todo!()
    }
    pub fn take_accepted_line(&mut self) -> Option<String> {
        todo!()
    }
    pub fn take_errors(&mut self) -> Vec<RunError> {
        todo!()
    }
    /// What has been typed so far at PAW's prompt.
    pub fn typed_line(&self, machine: &Machine) -> Option<String> {
        todo!()
    }
    pub fn state(&self, machine: &Machine) -> Option<State> {
        todo!()
    }
    pub fn database(&self) -> Option<&Arc<Database>> {
        todo!()
    }
    pub fn charmap(&self) -> &Charmap {
        todo!()
    }
    pub fn is_printing_or_drawing(&self) -> bool {
        todo!()
    }
}
