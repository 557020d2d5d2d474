//! Where the game is, and how it got there. A run is a pure function of state and input, so an
//! earlier moment is reached by replaying from the start of the command that passed through it.

use std::collections::VecDeque;

use pawprint_driver::{Driver, InputError, Site, Step, Stopped, Stops, Turn, Wait};

/// Each holds a machine.
const MOST_LEGS: usize = 500;
const MOST_STEPS: usize = 100_000;
/// A game that hangs this long after its last condact is not in a loop of condacts: ten seconds.
const STRAY_FRAMES: u64 = 500;

/// What sets the game going. After that it is only resumed.
#[derive(Clone)]
pub(super) enum Trigger {
    Line(String),
    Key(char),
    RunOn,
}

#[derive(Clone)]
pub(super) struct Position {
    pub driver: Driver,
    /// Since the last command was typed.
    pub trace: Vec<Step>,
    /// The processes that began since the condact before.
    entered: Vec<u8>,
    /// It has hung in BASIC or machine code, and has not come out, so no condact is to be expected.
    pub is_stuck: bool,
}

impl Position {
    /// The condact that is about to run.
    pub fn site(&self) -> Option<Site> {
        match self.driver.wait() {
            Wait::Stopped(Stopped::Condact(site)) => Some(*site),
            _ => None,
        }
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.driver.wait(), Wait::Stopped(_))
    }

    pub fn is_in_machine_code(&self) -> bool {
        self.is_stopped() && self.site().is_none()
    }

    pub fn has_entered(&self, process: u8) -> bool {
        self.site().is_some_and(|site| site.process == process) && self.entered.contains(&process)
    }

    /// Runs to the next stop or wait.
    fn hop(&mut self, trigger: &Trigger) -> Result<Turn, InputError> {
        let (wait, began) = (*self.driver.wait(), self.driver.machine().frames());
        let turn = match trigger {
            Trigger::Line(line) => self.driver.send_line(line)?,
            Trigger::Key(key) => self.driver.send_key(*key),
            Trigger::RunOn if wait == Wait::Tape => self.driver.give_up_loading(),
            Trigger::RunOn => self.driver.let_time_pass(),
        };
        if matches!(wait, Wait::Line { .. }) {
            self.trace.clear();
        }
        // Halfway through a condact its outcome is not yet known.
        if !self.is_in_machine_code() {
            self.is_stuck = matches!(turn.wait, Wait::Hang { .. })
                && self.driver.machine().frames() >= began + STRAY_FRAMES;
            let steps = self.driver.take_trace();
            let table = |step: &Step| if let Step::Table(it) = *step { Some(it) } else { None };
            self.entered = steps.iter().filter_map(table).collect();
            let room = MOST_STEPS - self.trace.len();
            self.trace.extend(steps.into_iter().take(room));
        }
        Ok(turn)
    }
}

/// What one command did.
struct Leg {
    start: Position,
    trigger: Trigger,
    /// For each hop, whether it ended in machine code. An edit is one hop, and is never replayed.
    hops: Vec<bool>,
}

pub(super) struct Timeline {
    now: Position,
    legs: VecDeque<Leg>,
}

impl Timeline {
    pub fn new(mut driver: Driver) -> Self {
        driver.set_tracing(true);
        let trace = driver.take_trace();
        Self {
            now: Position { driver, trace, entered: Vec::new(), is_stuck: false },
            legs: VecDeque::new(),
        }
    }

    pub fn now(&self) -> &Position {
        &self.now
    }

    /// Makes the first hop of a command.
    pub fn begin(&mut self, trigger: Trigger, stops: Stops) -> Result<Turn, InputError> {
        self.now.driver.set_stops(stops);
        let start = self.now.clone();
        let turn = self.now.hop(&trigger)?;
        self.keep(start, trigger);
        Ok(turn)
    }

    pub fn go_on(&mut self) -> Result<Turn, InputError> {
        let turn = self.now.hop(&Trigger::RunOn)?;
        if let Some(leg) = self.legs.back_mut() {
            leg.hops.push(self.now.is_in_machine_code());
        }
        Ok(turn)
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Driver)) {
        let start = self.now.clone();
        change(&mut self.now.driver);
        // The change may have freed it.
        self.now.is_stuck = false;
        self.keep(start, Trigger::RunOn);
    }

    fn keep(&mut self, start: Position, trigger: Trigger) {
        if self.legs.len() == MOST_LEGS {
            self.legs.pop_front();
        }
        self.legs.push_back(Leg { start, trigger, hops: vec![self.now.is_in_machine_code()] });
    }

    /// Takes back a whole command, if there is one.
    pub fn undo(&mut self) -> bool {
        self.legs.pop_back().map(|leg| self.now = leg.start).is_some()
    }

    /// Goes back by condacts, prompts and edits, as many of `count` as there are.
    pub fn back(&mut self, mut count: u16) -> Result<bool, InputError> {
        let has_past = !self.legs.is_empty();
        let mut must_replay = false;
        while let Some(leg) = self.legs.back_mut().filter(|_| count > 0) {
            leg.hops.pop();
            let landing = leg.hops.last().copied();
            must_replay = landing.is_some();
            let is_in_machine_code = landing.unwrap_or_else(|| leg.start.is_in_machine_code());
            count -= u16::from(!is_in_machine_code);
            if !must_replay {
                self.undo();
            }
        }
        if let Some(leg) = self.legs.back().filter(|_| must_replay) {
            self.now = leg.start.clone();
            for hop in 0..leg.hops.len() {
                self.now.hop(if hop == 0 { &leg.trigger } else { &Trigger::RunOn })?;
            }
        }
        Ok(has_past)
    }
}
