//! Coverage, the trace and stops. Only forcing CHANCE changes what the machine does.

use super::Driver;
use crate::{Chance, Coverage, Site, Step, Stops, Turn};

impl Driver {
    /// Starts to gather coverage, or forgets it. [`Options::coverage`](crate::Options::coverage)
    /// takes in the game's opening too.
    pub fn set_coverage(&mut self, on: bool) {
        self.rest.watcher.set_coverage(on);
        self.rest.watcher.look_around(&self.machine);
    }

    /// That of the first database to run with coverage on.
    pub fn coverage(&self) -> Option<&Coverage> {
        self.coverages().first()
    }

    /// That one, and those of any parts that the game has loaded since.
    pub fn coverages(&self) -> &[Coverage] {
        self.rest.watcher.coverages()
    }

    /// Starts to keep a trace, or forgets it.
    pub fn set_tracing(&mut self, on: bool) {
        self.rest.watcher.set_tracing(&self.machine, on);
    }

    /// The steps since the last call: the first 100,000, if there were more.
    pub fn take_trace(&mut self) -> Vec<Step> {
        self.rest.watcher.take_trace()
    }

    pub fn set_chance(&mut self, chance: Chance) {
        self.rest.watcher.set_chance(chance);
    }

    /// Has turns end early, with [`Wait::Stopped`](crate::Wait::Stopped) and the output so far.
    pub fn set_stops(&mut self, stops: Stops) {
        self.rest.watcher.set_stops(stops);
    }

    /// Goes on with a stopped turn. Any other wait stays as it is.
    pub fn resume(&mut self) -> Turn {
        if let Some(progress) = self.rest.suspended.take() {
            self.run_on(*progress);
        }
        self.take_turn()
    }

    /// The condact that is running or about to, then the PROCESS calls that led to it, innermost
    /// first. It is known only while there are stops, a trace, coverage or sources.
    pub fn call_stack(&self) -> Vec<Site> {
        self.rest.watcher.call_stack(&self.machine)
    }
}
