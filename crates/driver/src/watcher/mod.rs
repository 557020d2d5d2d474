//! Follows a machine that someone else runs.
//!
//! `follow` says what each hook means, `print` gathers the text, `waits` tells the waits apart, and
//! `opening` makes up for what happened before watching began. `probe` follows each condact
//! when asked to, and `tracer` makes a trace of that.

mod follow;
mod opening;
mod print;
mod probe;
mod tracer;
mod waits;

use std::sync::Arc;

use pawprint_database::{Charmap, Database, Game, State};
use pawprint_machine::{Machine, Signals, Stop};

use crate::hooks::{Hook, Hooks, Layout};
use crate::{Options, Output, RunError, Stops, Wait};
use print::Printer;
use probe::Probe;
pub(crate) use waits::{Reader, Waiting};

/// The interpreter refuses to nest processes deeper than ten.
const DEPTHS: usize = 12;
/// Scrolling or clearing can take this many frames between two characters.
const FRAMES_BETWEEN_CHARACTERS: u32 = 4;

/// Learns what a game prints and waits for, without changing its machine's state or timing.
///
/// A watcher belongs to one run: when the machine is replaced, make a new one or keep a clone.
#[derive(Clone)]
pub struct Watcher {
    options: Arc<Options>,
    hooks: Arc<Hooks>,
    database: Option<Arc<Database>>,
    charmap: Arc<Charmap>,
    printer: Printer,
    probe: Probe,
    is_running: bool,
    /// How many times a game has been seen to start, or found running.
    starts: u32,
    waiting: Option<Waiting>,
    /// The address of the entry last entered at each depth.
    entries: [u16; DEPTHS],
    /// The process and address of the latest entry.
    last_entry: (u8, u16),
    /// The last look ahead found printing, and then a wait for a key.
    is_near_keys: bool,
    accepted_line: Option<String>,
    errors: Vec<RunError>,
    /// Since the last wait or output.
    quiet_frames: u32,
    /// Spent outside the interpreter since the last look at who reads the keyboard.
    foreign_frames: u32,
}

impl Watcher {
    /// Starts to watch at any moment. The first output is what the screen shows.
    pub fn new(machine: &Machine, options: &Options) -> Watcher {
        let layout = Layout::find(machine);
        let is_running =
            layout.as_ref().is_some_and(|found| found.interpreter.state(machine.banks()).is_some());
        let mut watcher = Watcher {
            options: Arc::new(options.clone()),
            hooks: Arc::new(Hooks::new(layout, options.sources, &Stops::default())),
            database: None,
            charmap: Arc::new(options.charmap.clone().unwrap_or_default()),
            printer: Printer::default(),
            probe: Probe::default(),
            is_running,
            starts: is_running.into(),
            waiting: None,
            entries: [0; DEPTHS],
            last_entry: (0, 0),
            is_near_keys: false,
            accepted_line: None,
            errors: Vec::new(),
            quiet_frames: 0,
            foreign_frames: 0,
        };
        watcher.printer.set_game(&watcher.charmap, None);
        watcher.read_database(machine);
        watcher.set_coverage(options.coverage);
        watcher.look_around(machine);
        watcher.open(machine);
        watcher
    }

    /// Runs the machine to the end of its frame, just as [`Machine::run`] would.
    pub fn run_frame(&mut self, machine: &mut Machine, mut signals: Option<&mut Signals>) {
        while !self.advance(machine, signals.as_deref_mut()) {}
    }

    /// What the game waits for, or `None` while it is busy. "More..." is a wait for a key.
    pub fn wait(&self) -> Option<Wait> {
        self.waiting.map(|waiting| waiting.wait)
    }

    /// What was printed since the last call.
    pub fn take_output(&mut self) -> Output {
        self.printer.take()
    }

    /// The line that the interpreter last took, once.
    pub fn take_accepted_line(&mut self) -> Option<String> {
        self.accepted_line.take()
    }

    /// The run-time errors since the last call.
    pub fn take_errors(&mut self) -> Vec<RunError> {
        std::mem::take(&mut self.errors)
    }

    /// Whether PAW is reading a line. Unlike [`Self::wait`], this holds while it echoes a key.
    pub fn is_reading_line(&self) -> bool {
        self.is_running && self.printer.is_editing
    }

    /// What has been typed so far, while PAW waits for more of a line.
    pub fn typed_line(&self, machine: &Machine) -> Option<String> {
        let Reader::Editor { typed } = self.waiting?.reader else { return None };
        self.line(machine, typed)
    }

    /// The flags and objects, while a game runs.
    pub fn state(&self, machine: &Machine) -> Option<State> {
        self.game()?.interpreter.state(machine.banks())
    }

    /// Another part of a game brings another database.
    pub fn database(&self) -> Option<&Arc<Database>> {
        self.database.as_ref()
    }

    pub fn charmap(&self) -> &Charmap {
        &self.charmap
    }

    /// Whether running faster would only bring text or a picture sooner.
    pub fn is_printing_or_drawing(&self) -> bool {
        let is_printing = self.quiet_frames < FRAMES_BETWEEN_CHARACTERS && !self.printer.is_editing;
        self.is_running && self.waiting.is_none() && (is_printing || self.printer.is_drawing)
    }

    /// Whether BASIC, outside any PAW game, is at work on something other than a pause or a note.
    pub fn is_calculating(&self, machine: &Machine) -> bool {
        let pc = machine.cpu().pc;
        let is_in_basic = crate::rom::INTERPRETER.contains(&pc) && machine.basic_rom_is_paged();
        is_in_basic && !self.is_running && self.waiting.is_none() && !self.printer.is_editing
    }

    /// The interpreter, while it runs a game.
    pub(crate) fn game(&self) -> Option<&Layout> {
        self.hooks.layout.as_ref().filter(|_| self.is_running)
    }

    pub(crate) fn starts(&self) -> u32 {
        self.starts
    }

    pub(crate) fn quiet_frames(&self) -> u32 {
        self.quiet_frames
    }

    /// Runs until a wait begins or ends, a game starts, a stop, or (giving `true`) the frame ends.
    pub(crate) fn advance(&mut self, machine: &mut Machine, signals: Option<&mut Signals>) -> bool {
        let is_frame_end = self.follow_hooks(machine, signals);
        if is_frame_end {
            self.find_interpreter(machine);
            self.notice_unhooked_waits(machine);
        }
        is_frame_end
    }

    fn follow_hooks(&mut self, machine: &mut Machine, mut signals: Option<&mut Signals>) -> bool {
        let before = (self.waiting.is_some(), self.starts);
        if self.probe.stopped.take().is_some() {
            self.arrive(machine, machine.cpu().pc);
        }
        let has_stops = self.probe.stops != Stops::default();
        while before == (self.waiting.is_some(), self.starts) {
            let hooks = &*self.hooks;
            let breakpoints =
                if self.is_in_loop() { &hooks.while_waiting } else { &hooks.while_busy };
            match machine.run(breakpoints, signals.as_deref_mut()) {
                Stop::Breakpoint(address) => {
                    if has_stops && let Some(stopped) = self.stop_at(machine, address) {
                        self.probe.stopped = Some(stopped);
                        break;
                    }
                    self.arrive(machine, address);
                }
                Stop::FrameEnd => return true,
            }
        }
        false
    }

    fn is_in_loop(&self) -> bool {
        self.waiting.is_some_and(|waiting| waiting.reader.is_hooked())
    }

    fn arrive(&mut self, machine: &mut Machine, address: u16) {
        match self.hooks.at(address) {
            None => {}
            // Only a stop brings us here.
            Some(Hook::Wait(_)) if self.is_in_loop() => {}
            // These leave the text alone, so that it is the same with them and without.
            Some(hook) if hook.is_detail() => {
                if !self.is_running {
                    return;
                }
                self.observe(machine, hook);
                match hook {
                    Hook::Condact if self.options.sources => self.follow_condact(machine),
                    Hook::Chance => self.force_chance(machine),
                    _ => {}
                }
            }
            Some(hook) => self.follow(machine, address, hook),
        }
    }

    /// An interpreter may be loaded or unpacked at any time, and another may take its place.
    fn find_interpreter(&mut self, machine: &Machine) {
        if self.game().is_some_and(|layout| layout.is_in(machine)) {
            return;
        }
        let layout = Layout::find(machine);
        if layout != self.hooks.layout {
            self.is_running = false;
            self.hooks = self.hooks_for(layout);
        }
    }

    fn read_database(&mut self, machine: &Machine) {
        let Ok(game) = Game::from_banks(machine.banks(), machine.model()) else { return };
        if self.database.as_deref() == Some(&game.database) {
            return;
        }
        self.probe.set_database(&game.database);
        let mut charmap = Charmap::detect(&game.database);
        if let Some(given) = &self.options.charmap {
            charmap.overlay(given);
        }
        (self.database, self.charmap) = (Some(Arc::new(game.database)), Arc::new(charmap));
        self.printer.set_game(&self.charmap, self.database.as_ref());
    }

    /// The first characters in the interpreter's input buffer.
    fn line(&self, machine: &Machine, length: u8) -> Option<String> {
        let start = machine.peek_word(self.game()?.line_pointer);
        let codes = (0..length).map(|offset| machine.peek(start.wrapping_add(offset.into())));
        Some(codes.filter_map(|code| self.charmap.char(self.charmap.text_font(), code)).collect())
    }

    /// The process and entry that are running, or ran last.
    pub(crate) fn place(&self, machine: &Machine) -> Option<(u8, u16)> {
        let layout = self.game()?;
        let process = layout.process(machine);
        let innermost = self.entries.get(usize::from(layout.depth(machine)));
        let mut candidates = innermost.into_iter().chain(&self.entries);
        Some((process, candidates.find_map(|&address| self.entry_index(process, address))?))
    }

    /// As [`Self::place`], or between tables, as in a loop of descriptions, the latest entry.
    pub(crate) fn last_place(&self, machine: &Machine) -> Option<(u8, u16)> {
        let (process, address) = self.game().and(Some(self.last_entry))?;
        self.place(machine).or_else(|| Some((process, self.entry_index(process, address)?)))
    }

    fn entry_index(&self, process: u8, address: u16) -> Option<u16> {
        const ENTRY_SIZE: u16 = 4;
        let table = self.database.as_ref()?.processes.get(usize::from(process))?;
        let index = address.checked_sub(table.address)? / ENTRY_SIZE;
        (usize::from(index) < table.entries.len()).then_some(index)
    }
}
