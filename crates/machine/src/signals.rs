//! The log of one frame, from which its picture and sound are made afterwards.
//!
//! The machine itself draws and synthesises nothing, so a run that keeps no log pays for neither.

use crate::ports::Ports;

/// More than fit in a frame: nothing writes faster than PUSH and RST, two bytes in 11 T-states.
const MOST_WRITES: usize = 13_000;

/// What happened in one frame, in time order. Give the same one to every run of a frame; it is
/// emptied when the next frame begins.
#[derive(Clone, Debug, Default)]
pub struct Signals {
    pub(crate) start: FrameStart,
    /// Only writes that changed their byte.
    pub(crate) screen_writes: Vec<ScreenWrite>,
    /// With their T-states, which can run a little past the end of the frame.
    pub(crate) events: Vec<(u32, Event)>,
    /// The frame that is still being logged.
    pub(crate) open_frame: Option<u64>,
}

/// The outputs as they stood when the log began.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameStart {
    pub paging: u8,
    pub ula_port: u8,
    pub ay_registers: [u8; 16],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScreenWrite {
    pub t: u32,
    pub offset: u16,
    /// 5 or 7.
    pub bank: u8,
    pub old: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    UlaPort(u8),
    Paging(u8),
    Ay { register: u8, value: u8 },
}

impl Signals {
    pub(crate) fn continue_frame(&mut self, frame: u64, ports: &Ports) {
        if self.open_frame != Some(frame) {
            self.open_frame = Some(frame);
            self.start = FrameStart {
                paging: ports.paging.latch,
                ula_port: ports.ula,
                ay_registers: ports.ay_registers,
            };
            self.screen_writes.clear();
            self.events.clear();
        }
        self.screen_writes.reserve(MOST_WRITES.saturating_sub(self.screen_writes.len()));
    }
}
