//! Tells what a program is waiting for, and how it will take it.

use std::time::Duration;

use pawprint_database::Op;
use pawprint_machine::{Keys, Machine, Typist};

use super::Watcher;
use crate::hooks::Loop;
use crate::{Wait, rom};

const FRAME: Duration = Duration::from_millis(20);

// The system messages that prompt for something other than a command.
const QUIT_MESSAGE: u8 = 12;
const END_MESSAGE: u8 = 13;
const FILE_MESSAGE: u8 = 54;

/// A key cuts BASIC's PAUSE short, so one this long is really a wait for a key.
const LONG_PAUSE: u16 = 500;
/// How often to look whether code outside the interpreter reads the keyboard.
const FOREIGN_FRAMES: u32 = 25;
/// The same for an interpreter that has gone quiet, as a patched one might.
const QUIET_FRAMES: u32 = 500;
/// How far to look ahead: a BASIC loop may take several frames to come round.
const LOOK_AHEAD_FRAMES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waiting {
    pub wait: Wait,
    pub reader: Reader,
}

/// The code that waits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reader {
    /// PAW's line editor, with so many characters in its buffer.
    Editor {
        typed: u8,
    },
    /// The ROM's, for INPUT.
    BasicEditor {
        typed: u8,
    },
    /// It takes one key from the ROM's variables.
    LastKey,
    /// The same, but nobody needs to be asked: "More...", "Start tape" and the last "OK".
    Formality,
    /// BASIC's PAUSE, which is often followed by a look at the real keys.
    BasicPause,
    Clock,
    /// It reads the keyboard in some way of its own.
    Matrix,
    Deck,
    Nobody,
}

impl Reader {
    /// Whether a hook will tell when the wait is over.
    pub fn is_hooked(self) -> bool {
        !matches!(self, Self::Matrix | Self::Deck | Self::Nobody)
    }
}

const ANY_KEY: Wait = Wait::Key { timeout: None };

impl Watcher {
    pub(crate) fn waiting(&self) -> Option<Waiting> {
        self.waiting
    }

    pub(super) fn begin_wait(&mut self, machine: &Machine, kind: Loop) {
        let cpu = machine.cpu();
        let (wait, reader) = match kind {
            Loop::Key => self.key_wait(machine, None),
            Loop::TimedKey => self.key_wait(machine, Some(FRAME * cpu.de.into())),
            Loop::Picture => (ANY_KEY, Reader::LastKey),
            Loop::Pause => {
                let frames = u32::from(cpu.a().wrapping_sub(1)) + 1;
                (Wait::Pause(FRAME * frames), Reader::Clock)
            }
            Loop::RomKey => self.rom_key_wait(machine),
            Loop::Report128 => (Wait::Reset, Reader::LastKey),
            Loop::RomPause => match cpu.bc {
                0 => (ANY_KEY, Reader::BasicPause),
                frames @ ..LONG_PAUSE => (Wait::Pause(FRAME * frames.into()), Reader::Clock),
                frames => (Wait::Key { timeout: Some(FRAME * frames.into()) }, Reader::BasicPause),
            },
        };
        self.show_opening(false);
        self.waiting = Some(Waiting { wait, reader });
        if reader != Reader::Clock {
            (self.quiet_frames, self.foreign_frames) = (0, 0);
        }
    }

    pub(super) fn end_wait(&mut self) {
        self.waiting = None;
        if !std::mem::take(&mut self.printer.is_notice) && !self.printer.is_editing {
            self.printer.end_prompt();
        }
    }

    /// Has a wait that no hook ends be found afresh, if it lasts.
    pub(crate) fn forget_unhooked_wait(&mut self) {
        self.waiting.take_if(|waiting| matches!(waiting.reader, Reader::Matrix | Reader::Deck));
        (self.quiet_frames, self.foreign_frames, self.is_near_keys) = (0, 0, false);
    }

    /// The stack tells who waits, so this is right even if we did not see the wait coming.
    fn key_wait(&mut self, machine: &Machine, timeout: Option<Duration>) -> (Wait, Reader) {
        let Some(layout) = self.game() else { return (ANY_KEY, Reader::LastKey) };
        if layout.is_in_key_wait(stacked(machine, 1)) {
            let is_more = layout.is_in_more(stacked(machine, 2));
            self.printer.is_notice = is_more;
            return (
                Wait::Key { timeout },
                if is_more { Reader::Formality } else { Reader::LastKey },
            );
        }
        let is_question = layout.is_question(machine);
        let message = machine.peek(layout.prompt_number);
        let wait = match message {
            QUIT_MESSAGE if is_question => Wait::YesNo,
            END_MESSAGE if is_question => Wait::GameOver,
            FILE_MESSAGE if is_question => Wait::FileName,
            _ => Wait::Line { timeout },
        };
        let typed = self.typed_length(machine);
        self.printer.is_editing = true;
        self.show_opening_at_prompt(message, typed);
        (wait, Reader::Editor { typed })
    }

    /// In the line editor, HL is where the next character goes.
    pub(super) fn typed_length(&self, machine: &Machine) -> u8 {
        let start = self.game().map_or(0, |layout| machine.peek_word(layout.line_pointer));
        machine.cpu().hl.wrapping_sub(start) as u8
    }

    fn rom_key_wait(&mut self, machine: &Machine) -> (Wait, Reader) {
        let caller = stacked(machine, 0);
        if caller == rom::FROM_EDITOR {
            self.printer.is_editing = true;
            if machine.peek(rom::FLAGX) & rom::IN_INPUT == 0 {
                return (Wait::Reset, Reader::LastKey);
            }
            let start = machine.peek_word(rom::WORKSP);
            let quote = u16::from(machine.peek(start) == b'"');
            let typed = machine.peek_word(rom::K_CUR).saturating_sub(start).saturating_sub(quote);
            let typed = typed.try_into().unwrap_or(u8::MAX);
            return (Wait::Line { timeout: None }, Reader::BasicEditor { typed });
        }
        let is_formality = matches!(caller, rom::FROM_SCROLL | rom::FROM_START_TAPE)
            || self.hooks.layout.as_ref().is_some_and(|layout| {
                if layout.is_in_error_report(caller) {
                    machine.peek(rom::ERR_NR) == u8::MAX
                } else {
                    self.is_running && layout.last_ran(machine, Op::Save)
                }
            });
        (ANY_KEY, if is_formality { Reader::Formality } else { Reader::LastKey })
    }

    /// Called at the end of each frame.
    pub(super) fn notice_unhooked_waits(&mut self, machine: &Machine) {
        let deck = machine.deck();
        let is_starved = deck.is_starved() && rom::LOADING.contains(&machine.cpu().pc);
        let has_keys_down = !machine.keys().is_empty();
        match self.waiting.map(|waiting| waiting.reader) {
            Some(Reader::Deck) if !is_starved => self.waiting = None,
            Some(Reader::Matrix) if has_keys_down => self.waiting = None,
            None | Some(Reader::Clock) => {}
            Some(_) => return,
        }
        self.quiet_frames = if deck.is_playing() { 0 } else { self.quiet_frames.saturating_add(1) };
        if self.waiting.is_some() {
            return;
        }
        if self.game().is_none_or(|layout| layout.last_ran(machine, Op::Extern)) {
            self.foreign_frames += 1;
        }
        let is_due = self.foreign_frames >= FOREIGN_FRAMES
            || self.quiet_frames % QUIET_FRAMES == QUIET_FRAMES - 1;
        if is_starved {
            self.waiting = Some(Waiting { wait: Wait::Tape, reader: Reader::Deck });
        } else if is_due {
            self.foreign_frames = 0;
            if !has_keys_down && !deck.is_playing() && self.is_listening(machine) {
                self.waiting = Some(Waiting { wait: ANY_KEY, reader: Reader::Matrix });
            }
        }
        if self.waiting.is_some() || is_due {
            self.show_opening(true);
        }
    }

    /// A program that prints on its way to the keyboard is given until the next look to finish.
    fn is_listening(&mut self, machine: &Machine) -> bool {
        let prints_first = self.look_ahead(machine);
        let was_near = std::mem::replace(&mut self.is_near_keys, prints_first == Some(true));
        prints_first.is_some_and(|prints| !prints || was_near)
    }

    /// If, on a copy, a typist finds the program ready for a key before any hooked wait: whether
    /// it prints before that.
    fn look_ahead(&mut self, machine: &Machine) -> Option<bool> {
        let printer = std::mem::take(&mut self.printer);
        let probe = std::mem::take(&mut self.probe);
        let (mut watcher, mut machine) = (self.clone(), machine.clone());
        watcher.probe.chance = probe.chance;
        (self.printer, self.probe) = (printer, probe);
        let tape_activity = machine.deck().last_activity();
        let mut typist = Typist::new();
        typist.push(Keys::ENTER);
        for _ in 0..LOOK_AHEAD_FRAMES {
            typist.drive(&mut machine);
            machine.set_keys(Keys::NONE);
            let is_unhooked = watcher.follow_hooks(&mut machine, None);
            // Loading reads the keyboard's port too.
            let deck = machine.deck();
            if !is_unhooked || deck.is_starved() || deck.last_activity() != tape_activity {
                return None;
            }
            if typist.pending() == 0 {
                return Some(!watcher.take_output().is_empty());
            }
        }
        None
    }
}

/// The word so many deep in the stack.
fn stacked(machine: &Machine, depth: u16) -> u16 {
    machine.peek_word(machine.cpu().sp.wrapping_add(2 * depth))
}
