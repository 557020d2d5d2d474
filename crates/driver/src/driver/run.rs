//! Takes a machine from one wait to the next, typing on the way.

use std::collections::VecDeque;

use pawprint_machine::{Keys, Typist};

use super::{Driver, TITLE_KEYS};
use crate::watcher::{Reader, Waiting};
use crate::{HangKind, Listener, Wait, basic, rom};

pub(super) const DELETE: u8 = 12;
pub(super) const ENTER: u8 = 13;

const FRAMES_PER_SECOND: u32 = 50;
const SILENT_FRAMES: u32 = 60 * FRAMES_PER_SECOND;
const TURN_FRAMES: u32 = 30 * 60 * FRAMES_PER_SECOND;
const AUTOMATIC_KEYS: u32 = 500;
/// Tried in turn on code that may want a particular key, as a menu or "Instructions?" does.
const ANSWERS: &[u8] = b"\r n1y203";

/// What the player has given and the game has not yet taken.
#[derive(Clone, Default)]
pub(super) struct Input {
    /// For a line editor, through the ROM's variables, which takes no time and loses nothing.
    pub line: VecDeque<u8>,
    /// For a wait for any key, by the same way.
    pub key: Option<u8>,
    /// For code that reads the real keyboard.
    pub typist: Typist,
    /// Let the present wait run out.
    pub sit_out: bool,
    /// How many keys may be pressed before a game has started.
    pub title_keys: u32,
}

impl Input {
    pub fn press(&mut self, code: u8) {
        let key = if code == ENTER { '\n' } else { code.into() };
        match Keys::for_char(key) {
            Some(chords) => chords.for_each(|chord| self.typist.push(chord)),
            None => self.typist.push(Keys::ENTER),
        }
    }
}

/// What one turn has used up.
#[derive(Clone, Default)]
struct Spent {
    frames: u32,
    keys: u32,
    answers: usize,
    /// The present wait has been given its key.
    is_answered: bool,
}

/// A turn under way.
#[derive(Clone)]
pub(super) struct Progress {
    input: Input,
    spent: Spent,
}

impl Driver {
    pub(super) fn run(&mut self, input: Input) {
        self.run_on(Progress { input, spent: Spent::default() });
    }

    pub(super) fn run_on(&mut self, Progress { mut input, mut spent }: Progress) {
        let mut is_frame_start = true;
        self.rest.wait = loop {
            // A resumed turn goes straight back to where it was, so that stopping changes nothing.
            if self.rest.watcher.stopped().is_none() {
                if let Some(wait) = self.attend(&mut input, &mut spent) {
                    break wait;
                }
                if is_frame_start {
                    input.typist.drive(&mut self.machine);
                }
            }
            let starts = self.rest.watcher.starts();
            let mut heard = self.rest.listener.as_ref().map(Listener::heard);
            let signals = heard.as_mut().and_then(|heard| heard.signals());
            is_frame_start = self.rest.watcher.advance(&mut self.machine, signals);
            if let Some(mut heard) = heard.filter(|_| is_frame_start) {
                heard.end_frame(&self.machine, self.rest.watcher.is_reading_line());
            }
            spent.frames += u32::from(is_frame_start);
            if starts != self.rest.watcher.starts() {
                if let Some(seed) = self.rest.seed {
                    self.machine.poke_word(rom::SEED, seed.into());
                }
                self.rest.start_seed = Some(self.machine.peek(rom::SEED));
            }
            if let Some(stopped) = self.rest.watcher.stopped() {
                self.rest.wait = Wait::Stopped(stopped);
                self.rest.suspended = Some(Box::new(Progress { input, spent }));
                return;
            }
        };
        self.stop_typing(&mut input);
    }

    fn stop_typing(&mut self, input: &mut Input) {
        // The last is a line's ENTER, which a wait for one key is not meant to take.
        self.rest.keys_left += std::mem::take(&mut input.typist).pending().saturating_sub(1);
        self.machine.set_keys(Keys::NONE);
    }

    /// Answers what can be answered, or gives the wait that ends the turn.
    fn attend(&mut self, input: &mut Input, spent: &mut Spent) -> Option<Wait> {
        match self.rest.watcher.waiting() {
            Some(_) if input.sit_out => {}
            Some(waiting) if !self.answer(waiting, input, spent) => return Some(waiting.wait),
            Some(_) => {}
            None => (input.sit_out, spent.is_answered) = (false, false),
        }
        let kind = self.limit_passed(spent, input)?;
        let (process, entry) = self.rest.watcher.last_place(&self.machine).unzip();
        Some(Wait::Hang { process, entry, kind })
    }

    fn limit_passed(&self, spent: &Spent, input: &Input) -> Option<HangKind> {
        if spent.keys > AUTOMATIC_KEYS {
            Some(HangKind::EndlessKeys)
        } else if spent.frames >= TURN_FRAMES {
            Some(HangKind::Endless)
        } else {
            let is_silent = self.rest.watcher.quiet_frames() >= SILENT_FRAMES && !input.sit_out;
            is_silent.then_some(HangKind::Silent)
        }
    }

    /// Gives a waiting program what it wants, or says `false` if only the player can.
    fn answer(
        &mut self,
        Waiting { wait, reader }: Waiting,
        input: &mut Input,
        spent: &mut Spent,
    ) -> bool {
        let has_game = self.rest.watcher.starts() > 0;
        let may_press = !self.rest.stop_at_keys && (has_game || spent.keys < input.title_keys);
        let code = match reader {
            _ if wait == Wait::Reset => return false,
            Reader::Nobody => return false,
            Reader::Deck => return !input.typist.is_idle(),
            Reader::Clock => return !self.rest.stop_at_keys || !input.typist.is_idle(),
            Reader::Matrix | Reader::BasicPause => {
                if input.typist.is_idle() {
                    let is_any_key = reader == Reader::BasicPause
                        && !self.rest.stop_at_keys
                        && spent.keys < TITLE_KEYS
                        && basic::ignores_keys(&self.machine);
                    if !may_press && !is_any_key {
                        return false;
                    }
                    input.press(ANSWERS[spent.answers % ANSWERS.len()]);
                    spent.answers += 1;
                    spent.keys += 1;
                }
                self.rest.watcher.forget_unhooked_wait();
                return true;
            }
            // A key from before is still to be taken.
            _ if self.machine.peek(rom::FLAGS) & rom::NEW_KEY != 0 => return true,
            // It has been, but the frame ended before the hook that says so.
            _ if std::mem::take(&mut spent.is_answered) => return true,
            Reader::Editor { .. } | Reader::BasicEditor { .. } => input.line.pop_front(),
            Reader::LastKey | Reader::Formality => input.key.take().or_else(|| {
                let presses = may_press || reader == Reader::Formality;
                spent.keys += u32::from(presses);
                presses.then_some(ENTER)
            }),
        };
        // A real key that is still down was meant for code that has finished.
        self.stop_typing(input);
        let Some(code) = code else { return false };
        spent.is_answered = true;
        self.machine.poke(rom::LAST_K, code);
        self.machine.poke(rom::FLAGS, self.machine.peek(rom::FLAGS) | rom::NEW_KEY);
        true
    }
}
