//! Runs one program from tape and finds the moment at which it starts.
//!
//! A PAW game says so by reaching its interpreter's start. For anything else the end of loading
//! shows only afterwards, when the tape has been left alone for a while; so the trial runs on,
//! keeping a copy of the machine from just after the last block.

use pawprint_database::{Code, Glance};
use pawprint_machine::{Breakpoints, Key, Keys, Machine, Stop};
use pawprint_media::Model;

use super::parts::Part;
use crate::{rom, snapshot};

/// How long the tape must be left alone for loading to count as over.
const QUIET_FRAMES: u32 = 250;
/// The tape may roll on for this long after the ROM has finished with it.
const MOTOR_FRAMES: u32 = 5;
/// Half an hour: twice what a full 128K takes at the ROM's speed.
const MAX_FRAMES: u32 = 90_000;
/// Answers to "press any key", "instructions?" and small menus. SPACE is late, being also BREAK.
const ANSWERS: [Key; 8] =
    [Key::Enter, Key::N, Key::Num1, Key::Num2, Key::Y, Key::Num0, Key::Num3, Key::Space];
const FRAMES_PER_ANSWER: u32 = 40;
const FRAMES_HELD: u32 = 6;
const ANSWERING_FRAMES: u32 = 3 * ANSWERS.len() as u32 * FRAMES_PER_ANSWER;

const CUT_SHORT: &str =
    "the tape ends before the program has all its blocks; the file may be cut short";
const DAMAGED: &str = "BASIC reports a tape loading error; the file may be damaged";
const CRASHES: &str = "it crashes or resets the machine";
const NEVER_READ: &str = "the ROM never reads the tape; it may not understand LOAD \"\"";
const ENDLESS: &str = "it is still reading the tape after half an hour";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Failed(&'static str),
    BasicError,
    /// BASIC came to its end.
    Finished,
    /// A 128K PAW game started on a 48K.
    AdventureLacksMemory,
    Running,
    Adventure,
}

impl Outcome {
    /// Higher is better.
    pub(super) fn rank(self) -> u8 {
        match self {
            Self::Failed(_) => 0,
            Self::BasicError => 1,
            Self::Finished => 2,
            Self::AdventureLacksMemory => 3,
            Self::Running => 4,
            Self::Adventure => 5,
        }
    }
}

pub(super) struct Trial {
    /// The machine to hand to the user.
    pub machine: Machine,
    pub outcome: Outcome,
    /// Whether the program used memory or sound that a 48K lacks.
    pub used_128: bool,
    /// How far along the tape it got.
    pub blocks_reached: usize,
}

pub(super) fn run(machine: Machine, part: &Part, press_keys: bool) -> Trial {
    let mut watch = Watch::new(machine);
    let mut outcome = watch.until_quiet(QUIET_FRAMES, false);
    let mut machine = watch.start.clone();

    // It may be waiting for a key, with more to load or a game to unpack. Even if the wait is to
    // be left to the user, what lies beyond it decides the model.
    let may_go_on = watch.machine.deck().position() < part.end || press_keys;
    if outcome == Outcome::Running && may_go_on {
        // Our keys may well upset a program that was not waiting, so a failure proves nothing.
        let beyond = watch.until_quiet(ANSWERING_FRAMES, true);
        if matches!(beyond, Outcome::Adventure | Outcome::AdventureLacksMemory) {
            outcome = beyond;
            if press_keys {
                machine = watch.start;
                machine.set_keys(Keys::NONE);
            }
        }
    }
    let used_128 = machine.model() == Model::Spectrum128
        && (watch.used_128 || snapshot::holds_extra_data(&watch.machine));
    Trial { machine, outcome, used_128, blocks_reached: watch.machine.deck().position() }
}

struct Watch {
    machine: Machine,
    /// The best guess so far at the program's start.
    start: Machine,
    /// Whether the guess may still move forward: since the last block, BASIC has not printed,
    /// asked, drawn a random number or called machine code.
    start_is_open: bool,
    game_start: Option<u16>,
    used_128: bool,
    frames: u32,
    /// The frame in which the ROM last came to the end of a block.
    rom_finished_in: u32,
    breakpoints: Breakpoints,
}

fn breakpoints(game_start: Option<u16>) -> Breakpoints {
    let places = [rom::RESET, rom::PRINT, rom::BLOCK_DONE, rom::REPORT, rom::REPORT_128, rom::USR];
    let mut breakpoints = Breakpoints::new();
    for address in places.into_iter().chain([rom::INPUT, rom::RND]).chain(game_start) {
        breakpoints.insert(address);
    }
    breakpoints
}

impl Watch {
    fn new(machine: Machine) -> Self {
        let start = machine.clone();
        Self {
            machine,
            start,
            start_is_open: false,
            game_start: None,
            used_128: false,
            frames: 0,
            rom_finished_in: 0,
            breakpoints: breakpoints(None),
        }
    }

    /// Runs until something is decided, or the tape has not moved for `limit` frames.
    fn until_quiet(&mut self, limit: u32, press_keys: bool) -> Outcome {
        let mut quiet = 0;
        let mut answering = 0;
        while quiet < limit {
            let is_loading = self.machine.deck().is_playing();
            if press_keys {
                let answer = ANSWERS[(answering / FRAMES_PER_ANSWER) as usize % ANSWERS.len()];
                let is_held = answering % FRAMES_PER_ANSWER < FRAMES_HELD && !is_loading;
                self.machine.set_keys(if is_held { Keys::of(answer) } else { Keys::NONE });
                answering += 1;
            }
            let activity = self.machine.deck().last_activity();
            if let Some(outcome) = self.frame() {
                return outcome;
            }
            quiet = if self.machine.deck().last_activity() == activity { quiet + 1 } else { 0 };
            self.frames += 1;
            if self.frames >= MAX_FRAMES {
                return Outcome::Failed(ENDLESS);
            }
        }
        match self.machine.deck() {
            deck if deck.is_starved() => Outcome::Failed(CUT_SHORT),
            deck if deck.last_activity().is_none() => Outcome::Failed(NEVER_READ),
            _ => Outcome::Running,
        }
    }

    fn frame(&mut self) -> Option<Outcome> {
        // The interpreter can arrive and start within one frame, which must then be run again.
        // It cannot while it trickles in as a signal, which is when frames are many.
        let before = (!self.is_listening()).then(|| self.machine.clone());
        let mut outcome = self.run_frame();
        let game_start = Code::new(self.machine.banks()).game_start();
        if game_start != self.game_start {
            self.game_start = game_start;
            self.breakpoints = breakpoints(game_start);
            if let Some(before) = before {
                self.machine = before;
                outcome = self.run_frame();
            }
        }
        let volumes = &self.machine.ay_registers()[8..=10];
        self.used_128 |= volumes != [0; 3] || self.machine.paging() & snapshot::SHADOW_SCREEN != 0;
        outcome
    }

    /// Whether the last frame ended with a loader listening to the signal.
    fn is_listening(&self) -> bool {
        let activity = self.machine.deck().last_activity();
        activity.is_some_and(|activity| activity.at == self.machine.elapsed())
    }

    fn run_frame(&mut self) -> Option<Outcome> {
        let (was_listening, activity) = (self.is_listening(), self.machine.deck().last_activity());
        while let Stop::Breakpoint(address) = self.machine.run(&self.breakpoints, None) {
            if let Some(outcome) = self.reach(address) {
                return Some(outcome);
            }
        }
        // A loader in RAM gives no sign of its end, but that it stops listening.
        let has_read = was_listening || self.machine.deck().last_activity() != activity;
        if has_read && !self.is_listening() && self.frames > self.rom_finished_in + MOTOR_FRAMES {
            self.mark_start(false);
        }
        let cpu = self.machine.cpu();
        let has_locked_up = cpu.halted && !cpu.iff1 && cpu.pc <= 0x4000;
        has_locked_up.then_some(Outcome::Failed(CRASHES))
    }

    fn reach(&mut self, address: u16) -> Option<Outcome> {
        match (address, self.machine.basic_rom_is_paged()) {
            (rom::RESET, _) => return Some(Outcome::Failed(CRASHES)),
            (rom::REPORT, true) | (rom::REPORT_128, false) => return Some(self.report()),
            (rom::BLOCK_DONE, true) => {
                self.rom_finished_in = self.frames;
                self.mark_start(true);
            }
            (rom::PRINT, true) if self.start_is_open => self.mark_start(false),
            // These must come after the start, to be given a line or a seed.
            (rom::INPUT | rom::RND, true) => self.start_is_open = false,
            (rom::USR, true) if self.start_is_open => {
                self.mark_start(false);
                let mut entry = Breakpoints::new();
                entry.insert(self.start.cpu().bc);
                self.start.run(&entry, None);
            }
            _ if Some(address) == self.game_start => {
                let lacks_memory = Glance::find(self.machine.banks())?.needs_128()
                    && self.machine.model() == Model::Spectrum48;
                self.mark_start(false);
                return Some(if lacks_memory {
                    Outcome::AdventureLacksMemory
                } else {
                    Outcome::Adventure
                });
            }
            _ => {}
        }
        None
    }

    fn mark_start(&mut self, is_open: bool) {
        self.start.clone_from(&self.machine);
        self.start_is_open = is_open;
    }

    fn report(&self) -> Outcome {
        const OK: u8 = 0;
        const STOP_STATEMENT: u8 = 9;
        const TAPE_LOADING_ERROR: u8 = 27;
        match self.machine.peek(rom::ERR_NR).wrapping_add(1) {
            OK | STOP_STATEMENT => Outcome::Finished,
            TAPE_LOADING_ERROR => Outcome::Failed(DAMAGED),
            _ => Outcome::BasicError,
        }
    }
}
