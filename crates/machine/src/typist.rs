//! Types queued text on the key matrix as fast as the running program takes it.
//!
//! The Spectrum has no key queue, and programs throw away whatever was pressed while they were
//! busy, so no fixed pace is safe. The typist types only when the [`Outlook`] says that it would
//! make a difference.

use std::collections::VecDeque;

use crate::outlook::{FLAGS, NEW_KEY, Outlook, stores_keys};
use crate::{Keys, Machine};

/// Frames a key stays down: enough for a program that debounces, far short of auto-repeat.
const HOLD: u32 = 5;
/// The same, when the program has collected the key from the ROM and more are waiting.
const SHORT_HOLD: u32 = 2;
/// Frames between keys when the ROM's slots cannot be watched; the ROM's own release time.
const RELEASE: u32 = 5;
/// Frames to wait for a free slot. Key clicks stop the ROM's countdown, so it can exceed `RELEASE`.
const STUCK_SLOTS: u32 = 250;
/// Frames to wait before asking whether a program that seems to ignore keys only stores them.
const DOUBT: u32 = 50;

/// A character that no Spectrum key gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Spectrum has no key for {0:?}; use plain ASCII, £ or ©")]
pub struct UntypableChar(pub char);

/// A queue of chords, each pressed when the program is ready for it.
///
/// While the program ignores the keyboard, as when it prints, draws or loads, the queue waits, for
/// however long. Keys are all up for at least a frame between chords, so a capital followed by a
/// space is never BREAK.
#[derive(Clone, Debug, Default)]
pub struct Typist {
    queue: VecDeque<Keys>,
    held: Option<Held>,
    /// Frames for which keys have been up while a chord waited.
    frames_up: u32,
    /// Those of them in which the ROM scanned the keyboard, and so could free a slot.
    frames_scanned: u32,
    /// Whether the program has been found to store the keys in one frame, for use in a later one.
    is_stored: bool,
    /// Frames that chords have waited since the program last looked at the keyboard.
    frames_ignored: u32,
    /// Whether the program has looked at the keyboard since the last chord, and so seen it end.
    release_seen: bool,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    chord: Keys,
    frames: u32,
    rom_scans: bool,
}

impl Typist {
    /// A typist with nothing to type.
    pub fn new() -> Typist {
        Typist::default()
    }

    /// Queues `text`, or on an error none of it. A line end of any kind is ENTER, and a capital is
    /// typed with CAPS SHIFT, which gives a capital under caps lock too.
    pub fn type_text(&mut self, text: &str) -> Result<(), UntypableChar> {
        let mut chords = Vec::new();
        for character in text.replace("\r\n", "\n").replace('\r', "\n").chars() {
            chords.extend(Keys::for_char(character).ok_or(UntypableChar(character))?);
        }
        self.queue.extend(chords);
        Ok(())
    }

    /// Queues one chord.
    pub fn push(&mut self, chord: Keys) {
        self.queue.push_back(chord);
    }

    /// Forgets the chords not yet pressed. One that is down is still released by [`Self::drive`].
    pub fn clear(&mut self) {
        self.queue.clear();
        self.frames_ignored = 0;
    }

    /// How many chords have not yet been pressed.
    pub fn pending(&self) -> usize {
        self.queue.len()
    }

    /// For how many frames on end the program has ignored the keyboard while a chord waited.
    pub fn frames_ignored(&self) -> u32 {
        self.frames_ignored
    }

    /// Whether everything has been pressed and released.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.held.is_none()
    }

    /// Sets the machine's keys; call it once before each frame. An idle typist leaves them alone.
    pub fn drive(&mut self, machine: &mut Machine) {
        if self.is_idle() {
            return;
        }
        if let Some(held) = &mut self.held {
            let collected = held.rom_scans && machine.peek(FLAGS) & NEW_KEY == 0;
            let hold = if collected && !self.queue.is_empty() { SHORT_HOLD } else { HOLD };
            if held.frames < hold {
                held.frames += 1;
                machine.set_keys(held.chord);
                return;
            }
            (self.held, self.release_seen) = (None, false);
            (self.frames_up, self.frames_scanned) = (0, 0);
        }
        machine.set_keys(Keys::NONE);
        let Some(&chord) = self.queue.front() else { return };

        let outlook = Outlook::of(machine, chord, self.queue.len() > 1);
        let is_in_doubt = self.is_stored || self.frames_ignored >= DOUBT;
        self.is_stored = !outlook.listens && is_in_doubt && stores_keys(machine, chord, &outlook);
        let listens = outlook.listens || self.is_stored;
        self.frames_ignored = if listens { 0 } else { self.frames_ignored.saturating_add(1) };
        let has_room = if outlook.rom_scans {
            // Slots that a program has overwritten may never come free.
            outlook.rom_has_room || self.frames_scanned >= STUCK_SLOTS
        } else {
            self.frames_up >= RELEASE
        };
        if listens && self.release_seen && has_room {
            self.queue.pop_front();
            self.held = Some(Held { chord, frames: 1, rom_scans: outlook.rom_scans });
            machine.set_keys(chord);
        } else {
            self.frames_up = self.frames_up.saturating_add(1);
            self.frames_scanned = self.frames_scanned.saturating_add(outlook.rom_scans.into());
            self.release_seen |= listens;
        }
    }
}
