//! Types queued text on the key matrix as fast as the running program takes it.
//!
//! The Spectrum has no key queue, and programs throw away whatever was pressed while they were
//! busy, so no fixed pace is safe. The typist looks ahead instead: it runs the coming frame on two
//! copies of the machine, one with keys down, and types only when that makes a difference.

use std::collections::VecDeque;

use crate::{Breakpoints, Key, Keys, Machine, Stop};

/// The ROM's two key slots. Each holds a main code, or has bit 7 set when free.
const KSTATE: [u16; 2] = [0x5C00, 0x5C04];
const LAST_K: u16 = 0x5C08;
const FLAGS: u16 = 0x5C3B;
const NEW_KEY: u8 = 1 << 5;

const ROM_END: u16 = 0x4000;
/// Around the keyboard scan in the ROM's interrupt routine.
const SCAN_START: u16 = 0x004A;
const SCAN_END: u16 = 0x004D;
/// Around the port read in the ROM's test for BREAK, which busy programs call.
const BREAK_TEST_START: u16 = 0x1F56;
const BREAK_TEST_END: u16 = 0x1F58;

/// Frames a key stays down: enough for a program that debounces, far short of auto-repeat.
const HOLD: u32 = 5;
/// The same, when the program has collected the key from the ROM and more are waiting.
const SHORT_HOLD: u32 = 2;
/// Frames between keys when the ROM's slots cannot be watched; the ROM's own release time.
const RELEASE: u32 = 5;
/// Frames to wait for a free slot. Key clicks stop the ROM's countdown, so it can exceed `RELEASE`.
const STUCK_SLOTS: u32 = 250;
/// Frames to wait for a program that ignores the keyboard, before typing regardless.
const PATIENCE: u32 = 1500;

/// A character that no Spectrum key gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Spectrum has no key for {0:?}; use plain ASCII, £ or ©")]
pub struct UntypableChar(pub char);

/// A queue of chords, each pressed when the program is ready for it.
///
/// While the program ignores the keyboard, as when it prints or draws, the queue waits for up to
/// 30 emulated seconds. Keys are all up for at least a frame between chords, so a capital followed
/// by a space is never BREAK.
#[derive(Clone, Debug, Default)]
pub struct Typist {
    queue: VecDeque<Keys>,
    held: Option<Held>,
    /// Frames for which keys have been up while a chord waited.
    frames_up: u32,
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
    }

    /// How many chords have not yet been pressed.
    pub fn pending(&self) -> usize {
        self.queue.len()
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
            (self.held, self.frames_up, self.release_seen) = (None, 0, false);
        }
        machine.set_keys(Keys::NONE);
        let Some(&chord) = self.queue.front() else { return };

        let outlook = Outlook::of(machine, chord);
        self.frames_ignored = if outlook.listens { 0 } else { self.frames_ignored + 1 };
        let rested = self.frames_up >= RELEASE;
        let ready = if self.frames_ignored > PATIENCE {
            rested
        } else {
            // Slots that a program has overwritten may never come free.
            let has_room = if outlook.rom_scans {
                outlook.rom_has_room || self.frames_up >= STUCK_SLOTS
            } else {
                rested
            };
            outlook.listens && self.release_seen && has_room
        };
        if ready {
            self.queue.pop_front();
            self.held = Some(Held { chord, frames: 1, rom_scans: outlook.rom_scans });
            machine.set_keys(chord);
        } else {
            self.frames_up += 1;
            self.release_seen |= outlook.listens;
        }
    }
}

/// What the coming frame holds for a key press.
struct Outlook {
    /// The program reads the matrix, or asks the ROM for a key.
    listens: bool,
    /// The ROM's interrupt routine scans the keyboard.
    rom_scans: bool,
    /// That scan would take the chord as a new key.
    rom_has_room: bool,
}

impl Outlook {
    fn of(machine: &Machine, chord: Keys) -> Outlook {
        let mut untouched = machine.clone();
        untouched.run_frame();

        // Every key is down, since a program may watch only some. The ROM's routine reads are shown
        // none: they happen whether or not the program cares, and would always make a difference.
        let every_key: Keys = Key::all().collect();
        let mut breakpoints = Breakpoints::new();
        for addr in [SCAN_START, SCAN_END, BREAK_TEST_START, BREAK_TEST_END] {
            breakpoints.insert(addr);
        }
        let code = chord.main_code();
        let mut rom_scans = false;
        let mut pressed = machine.clone();
        pressed.set_keys(every_key);
        while let Stop::Breakpoint(addr) = pressed.run(&breakpoints, None) {
            if !pressed.basic_rom_is_paged() {
                continue;
            }
            let hidden = matches!(addr, SCAN_START | BREAK_TEST_START);
            pressed.set_keys(if hidden { Keys::NONE } else { every_key });
            if addr == SCAN_END {
                rom_scans = true;
                // Some programs watch the slot that a first key goes to.
                pressed.poke(KSTATE[1], code);
                pressed.poke(LAST_K, code);
                pressed.poke(FLAGS, pressed.peek(FLAGS) | NEW_KEY);
            }
        }

        let slots = KSTATE.map(|slot| untouched.peek(slot));
        // Busy BASIC often has FLAGS in a register, so there only another path shows a wish for keys.
        let path = |it: &Machine| (it.cpu().pc, it.cpu().sp, it.cpu().hl, it.cpu().r, it.t_state());
        let is_in_rom = untouched.cpu().pc < ROM_END && untouched.basic_rom_is_paged();
        Outlook {
            listens: path(&pressed) != path(&untouched)
                || (!is_in_rom && pressed.cpu() != untouched.cpu()),
            rom_scans,
            rom_has_room: !slots.contains(&code) && slots.iter().any(|slot| slot & 0x80 != 0),
        }
    }
}
