//! Running by frame, for a person at the Spectrum's own keyboard.

use std::time::Duration;

use pawprint_machine::{Machine, Signals};

use super::run::Input;
use super::{Bookmark, Driver};
use crate::{Options, Turn, Wait, Watcher};

const BUSY: Wait = Wait::Pause(Duration::ZERO);

impl Driver {
    /// Takes a machine as it stands, to be run by frame. The seed of `options` is not applied.
    pub fn watch(machine: Machine, options: &Options) -> Driver {
        let watcher = Watcher::new(&machine, options);
        let (wait, stop_at_keys) = (watcher.wait().unwrap_or(BUSY), options.stop_at_keys);
        Driver {
            machine,
            rest: Bookmark {
                watcher,
                wait,
                stop_at_keys,
                seed: None,
                start_seed: None,
                suspended: None,
                keys_left: 0,
                listener: options.listener.clone(),
            },
        }
    }

    /// Runs a frame with the keys as they are, and gives any line that the game took in it. While
    /// the game is busy, its wait is a pause of no length.
    pub fn run_frame(&mut self, signals: Option<&mut Signals>) -> Option<String> {
        let watcher = &mut self.rest.watcher;
        watcher.run_frame(&mut self.machine, signals);
        self.rest.wait = watcher.wait().unwrap_or(BUSY);
        watcher.take_accepted_line()
    }

    /// Goes from frames back to turns.
    pub fn run_to_wait(&mut self) -> Turn {
        self.run(Input::default());
        self.take_turn()
    }

    pub fn watcher(&self) -> &Watcher {
        &self.rest.watcher
    }
}
