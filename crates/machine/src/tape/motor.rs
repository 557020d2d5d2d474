//! Plays the tape's signal, but only to a program that is listening.

use pawprint_media::{Model, Signal};

use super::{Deck, TapeActivity, probe};
use crate::Machine;

/// The clock that pulse lengths are given in.
const TAPE_HZ: u64 = 3_500_000;
/// No loader looks away for this many T-states in mid-block, so over a longer gap the tape waits.
const LONGEST_GAP: u64 = 10_000;
/// A loader reads the port hundreds of times in a frame, a keyboard scan eight times.
const DENSE_READS: u32 = 32;
/// A loader's first and last frames can have few reads, but not this many frames in a row.
const SPARSE_FRAMES: u8 = 3;
/// The ROM lets a pilot tone settle for a second without reading it.
const QUIET_FRAMES: u8 = 75;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Off,
    /// Gives the signal within the frame to a loader that may be about to start.
    Ready,
    Running,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Motor {
    state: State,
    /// Keeps the tape still at this frame's end, though the ROM is listening.
    is_held: bool,
    high: bool,
    /// T-states left of the pulse being played.
    pulse_left: u64,
    /// When that pulse began.
    last_pulse: u64,
    last_read: u64,
    reads_this_frame: u32,
    sparse_frames: u8,
    quiet_frames: u8,
}

impl Motor {
    pub fn is_running(&self) -> bool {
        self.state == State::Running
    }

    pub fn make_ready(&mut self) {
        self.state = State::Ready;
    }

    pub fn start(&mut self) {
        (self.state, self.sparse_frames, self.quiet_frames) = (State::Running, 0, 0);
    }

    pub fn hold(&mut self) {
        (self.state, self.is_held) = (State::Off, true);
    }

    pub fn stop(&mut self) {
        self.state = State::Off;
    }
}

impl Deck {
    /// The level on the EAR socket for a read of the ULA's port, or `None` with no sound on it.
    #[inline]
    pub(crate) fn ear(&mut self, now: u64, model: Model) -> Option<bool> {
        self.motor.reads_this_frame += 1;
        if self.motor.state == State::Off {
            return None;
        }
        let gap = now.wrapping_sub(std::mem::replace(&mut self.motor.last_read, now));
        if gap <= LONGEST_GAP {
            match self.motor.pulse_left.checked_sub(gap) {
                Some(left @ 1..) => self.motor.pulse_left = left,
                _ => self.play(gap, now, model),
            }
        }
        let motor = &self.motor;
        // A tape that is only ready is not heard by a program that reads the port now and then.
        let is_unheard = motor.state == State::Ready && motor.reads_this_frame < DENSE_READS;
        let is_silent = !motor.high && now.wrapping_sub(motor.last_pulse) > LONGEST_GAP;
        (!is_unheard && !is_silent).then_some(motor.high)
    }

    #[inline(never)]
    fn play(&mut self, mut t_states: u64, now: u64, model: Model) {
        let Some(tape) = &self.tape else { return };
        let (motor, position) = (&mut self.motor, tape.blocks_before(self.cursor));
        while t_states >= motor.pulse_left {
            t_states -= std::mem::take(&mut motor.pulse_left);
            match tape.advance(&mut self.cursor) {
                Some(Signal::Pulse { high, length }) => {
                    (motor.high, motor.last_pulse) = (high, now);
                    // Never 0, so that a frame's work is bounded whatever the tape.
                    motor.pulse_left =
                        (u64::from(length) * u64::from(model.clock_hz()) / TAPE_HZ).max(1);
                }
                Some(Signal::StopIf48K) if model != Model::Spectrum48 => {}
                Some(Signal::Stop | Signal::StopIf48K) | None => {
                    // This read still gets the edge that ends the last pulse.
                    (motor.high, motor.last_pulse) = (self.cursor.is_high(), now);
                    motor.stop();
                    break;
                }
            }
        }
        motor.pulse_left = motor.pulse_left.saturating_sub(t_states);
        // The tape may have jumped back.
        let finished = tape.blocks_before(self.cursor).saturating_sub(position);
        if finished > 0 {
            self.blocks_read += finished as u64;
            self.last_activity = Some(TapeActivity { at: now, by_trap: false });
        }
    }
}

/// Starts or stops the tape, by what the program did with the port in the frame just ended.
pub(crate) fn end_frame(machine: &mut Machine) {
    let (frames, now) = (machine.frames(), machine.elapsed());
    let deck = machine.deck_mut();
    let reads = std::mem::take(&mut deck.motor.reads_this_frame);
    // A waiting ROM asks again several times in each frame.
    if deck.starved_in.take_if(|frame| *frame + 2 < frames).is_some() {
        deck.saves.last_loaded = None;
    }
    if std::mem::take(&mut deck.motor.is_held) || deck.at_end() || deck.is_starved() {
        return deck.motor.stop();
    }
    let is_listening = if reads >= DENSE_READS { probe::is_listening(machine) } else { None };

    let deck = machine.deck_mut();
    let motor = &mut deck.motor;
    match (is_listening, reads) {
        (Some(true), _) => {
            motor.start();
            deck.last_activity = Some(TapeActivity { at: now, by_trap: false });
        }
        (Some(false), _) => motor.stop(),
        _ if motor.state == State::Off => {}
        (None, 0) => {
            motor.sparse_frames = 0;
            motor.quiet_frames = motor.quiet_frames.saturating_add(1);
            if motor.quiet_frames >= QUIET_FRAMES {
                motor.make_ready();
            }
        }
        // Dense reads that the probe could not reach may be a key loop with a delay in it.
        (None, _) => {
            motor.sparse_frames += 1;
            if motor.sparse_frames >= SPARSE_FRAMES {
                motor.sparse_frames = 0;
                motor.stop();
            }
        }
    }
}
