//! Memory accesses with their timing: the ULA's contention, and the log of writes to the screen.
//!
//! Each takes the clock as an argument, so that fused code can keep that in a host register.

use pawprint_media::SCREEN_SIZE;

use crate::memory::Memory;
use crate::paging::{Paging, split};
use crate::signals::{ScreenWrite, Signals};
use crate::timing::{Delays, contend, delays};

pub(crate) struct TimedMemory<'a> {
    pub bytes: Memory<'a>,
    pub signals: Option<&'a mut Signals>,
    /// False for a stretch of the frame in which nothing is contended or logged.
    is_watchful: bool,
    /// For each slot.
    contended: [bool; 4],
    delays: &'static Delays,
    /// How many of a screen bank's first bytes have their writes logged, and the bank in the last slot.
    logged_length: u16,
    last_bank: u8,
}

/// Has the compiler lay out the calling branch as the rare one.
#[cold]
#[inline(always)]
fn rarely() {}

impl<'a> TimedMemory<'a> {
    /// Call [`Self::map`] before any access.
    #[inline]
    pub fn new(
        bytes: Memory<'a>,
        paging: Paging,
        signals: Option<&'a mut Signals>,
        is_watchful: bool,
    ) -> Self {
        let (contended, last_bank) = Default::default();
        let logged_length = if signals.is_some() { SCREEN_SIZE as u16 } else { 0 };
        Self {
            bytes,
            signals,
            is_watchful,
            contended,
            delays: delays(paging.model),
            logged_length,
            last_bank,
        }
    }

    #[inline]
    pub fn map(&mut self, paging: Paging) {
        self.bytes.map(paging);
        let [second, last] =
            [0x4000, 0xC000].map(|addr| self.is_watchful && paging.is_contended(addr));
        self.contended = [false, second, false, last];
        self.last_bank = paging.bank(3).unwrap_or_default() as u8;
    }

    #[inline(always)]
    pub fn is_contended(&self, addr: u16) -> bool {
        let contended = self.contended[split(addr).0];
        if contended {
            rarely();
        }
        contended
    }

    pub fn is_logging(&self, addr: u16) -> bool {
        self.signals.is_some() && self.is_contended(addr)
    }

    #[inline(always)]
    fn may_be_logged(&self, addr: u16) -> bool {
        (split(addr).1 as u16) < self.logged_length
    }

    /// Spends `t_states` with `addr` on the bus, after any wait for the ULA.
    #[inline(always)]
    pub fn access(&self, t: &mut u32, addr: u16, t_states: u32) {
        if self.is_contended(addr) {
            *t = contend(self.delays, *t);
        }
        *t += t_states;
    }

    #[inline(always)]
    fn access_twice(&self, t: &mut u32, addr: u16) {
        if self.is_contended(addr) {
            *t = contend(self.delays, contend(self.delays, *t) + 3) - 3;
        }
        *t += 6;
    }

    #[inline(always)]
    pub fn idle(&self, t: &mut u32, addr: u16, t_states: u8) {
        if self.is_contended(addr) {
            for _ in 0..t_states {
                *t = contend(self.delays, *t) + 1;
            }
        } else {
            *t += u32::from(t_states);
        }
    }

    #[inline(always)]
    pub fn read(&self, t: &mut u32, addr: u16) -> u8 {
        let byte = self.bytes.get(addr);
        self.access(t, addr, 3);
        byte
    }

    #[inline(always)]
    pub fn read_word(&self, t: &mut u32, addr: u16) -> u16 {
        match self.bytes.get_word(addr) {
            Some(word) => {
                self.access_twice(t, addr);
                word
            }
            None => {
                rarely();
                u16::from_le_bytes([self.read(t, addr), self.read(t, addr.wrapping_add(1))])
            }
        }
    }

    #[inline(always)]
    pub fn write(&mut self, t: &mut u32, addr: u16, value: u8) {
        if self.is_contended(addr) {
            *t = contend(self.delays, *t);
            self.log_write(*t + 3, addr, value);
        }
        *t += 3;
        self.bytes.set(addr, value);
    }

    /// Writes the high byte first.
    #[inline(always)]
    pub fn push_word(&mut self, t: &mut u32, addr: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        if addr as u8 == 0xFF || self.may_be_logged(addr) {
            rarely();
            self.write(t, addr.wrapping_add(1), high);
            self.write(t, addr, low);
        } else {
            self.access_twice(t, addr);
            self.bytes.set_word(addr, value);
        }
    }

    /// Logs a write that is about to be made, and will end at `t`, if it may change a screen.
    /// `addr` is contended, as both screens are.
    #[inline(always)]
    pub fn log_write(&mut self, t: u32, addr: u16, value: u8) {
        if !self.may_be_logged(addr) {
            return;
        }
        rarely();
        if let Some(signals) = &mut self.signals {
            let bank = if addr < 0x8000 { 5 } else { self.last_bank };
            let (old, log) = (self.bytes.get(addr), &mut signals.screen_writes);
            // The log has room for any frame. Saying so keeps a call to the allocator, and with it
            // the saving of host registers, out of every handler that writes.
            if old != value && log.len() < log.capacity() {
                log.push(ScreenWrite { t, offset: split(addr).1 as u16, bank, old });
            }
        }
    }
}
