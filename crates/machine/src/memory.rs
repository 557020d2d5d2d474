//! The address space as the CPU sees it during a run: a table of four pointers.
//!
//! This is the crate's only `unsafe`. ROM and RAM are separate allocations (so that a clone copies
//! no ROM) and a bank can be in two slots at once, so references cannot express the table, and a
//! safe look-up would put a branch in every fetch.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use pawprint_media::{BANK_SIZE, Banks};

use crate::Roms;
use crate::paging::{Paging, split};

/// Where writes to the ROM go, which spares every write a test. It is never read.
pub(crate) type Sink = MaybeUninit<[u8; BANK_SIZE]>;

pub(crate) struct Memory<'a> {
    /// For each slot, the start of its 16 KiB less the slot's first address, so that adding an
    /// address gives that address's byte.
    origins: [*mut u8; 4],
    /// The same for writing, with the sink in place of the ROM.
    write_origins: [*mut u8; 4],
    ram: *mut u8,
    roms: &'a Roms,
    borrow: PhantomData<&'a mut Banks>,
}

impl<'a> Memory<'a> {
    #[inline]
    pub fn new(banks: &'a mut Banks, roms: &'a Roms, sink: &'a mut Sink, paging: Paging) -> Self {
        let ram = banks.as_mut_ptr().cast();
        let mut memory = Self {
            origins: [ram; 4],
            write_origins: [sink.as_mut_ptr().cast(); 4],
            ram,
            roms,
            borrow: PhantomData,
        };
        memory.map(paging);
        memory
    }

    #[inline]
    pub fn map(&mut self, paging: Paging) {
        for (slot, origin) in self.origins.iter_mut().enumerate() {
            let start = match paging.bank(slot) {
                Some(bank) => self.ram.wrapping_add(bank * BANK_SIZE),
                None => paging.rom(self.roms).as_ptr().cast_mut(),
            };
            *origin = start.wrapping_sub(slot * BANK_SIZE);
        }
        self.write_origins[1..].copy_from_slice(&self.origins[1..]);
    }

    #[inline(always)]
    fn pointer(&self, addr: u16) -> *mut u8 {
        self.origins[split(addr).0].wrapping_add(addr.into())
    }

    #[inline(always)]
    fn write_pointer(&self, addr: u16) -> *mut u8 {
        self.write_origins[split(addr).0].wrapping_add(addr.into())
    }

    #[inline(always)]
    pub fn get(&self, addr: u16) -> u8 {
        // SAFETY: `map` points each slot at 16 KiB that are borrowed for 'a.
        unsafe { *self.pointer(addr) }
    }

    /// The word at `addr`, unless it may lie across two slots.
    #[inline(always)]
    pub fn get_word(&self, addr: u16) -> Option<u16> {
        // SAFETY: as in `get`, and the second byte is in the same slot.
        (addr as u8 != 0xFF).then(|| u16::from_le_bytes(unsafe { *self.pointer(addr).cast() }))
    }

    /// Stores a byte; the ROM stays as it is.
    #[inline(always)]
    pub fn set(&mut self, addr: u16, value: u8) {
        // SAFETY: each slot points at 16 KiB of the banks or the sink, which are borrowed exclusively.
        unsafe { *self.write_pointer(addr) = value }
    }

    /// Stores a word, which must not lie across two pages of 256 bytes.
    #[inline(always)]
    pub fn set_word(&mut self, addr: u16, value: u16) {
        assert!(addr as u8 != 0xFF);
        // SAFETY: as in `set`, and the second byte is in the same slot.
        unsafe { *self.write_pointer(addr).cast() = value.to_le_bytes() }
    }

    /// Copies up to `count` bytes one after another, as far as neither address leaves its slot.
    pub fn copy(&mut self, from: u16, to: u16, step: i16, count: u16) {
        let count = count.min(room(from, step)).min(room(to, step));
        let (source, target) = (self.pointer(from), self.write_pointer(to));
        let copy = |offset: isize| {
            // SAFETY: as in `get` and `set`, and both stay within their slots.
            unsafe { *target.offset(offset) = *source.offset(offset) }
        };
        if step > 0 {
            (0..count as isize).for_each(copy);
        } else {
            (0..count as isize).for_each(|offset| copy(-offset));
        }
    }

    #[inline]
    pub fn roms(&self) -> &Roms {
        self.roms
    }

    #[inline(always)]
    pub fn banks(&self) -> &Banks {
        // SAFETY: `ram` came from a `&'a mut Banks`, and nothing writes without `&mut self`.
        unsafe { &*self.ram.cast() }
    }
}

/// How many bytes there are from `addr` to the end of its slot, upwards or downwards.
pub(crate) fn room(addr: u16, step: i16) -> u16 {
    if step > 0 { 0x4000 - addr % 0x4000 } else { addr % 0x4000 + 1 }
}
