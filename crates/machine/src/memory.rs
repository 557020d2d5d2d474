//! The address space as the CPU sees it during a run: a table of four pointers.
//!
//! This is the crate's only `unsafe`. ROM and RAM are separate allocations (so that a clone copies
//! no ROM) and a bank can be in two slots at once, so references cannot express the table, and a
//! safe look-up would put a branch in every fetch.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use pawprint_media::{BANK_SIZE, Banks};

use crate::Roms;
use crate::paging::{Paging, split};

pub(crate) struct Memory<'a> {
    /// For each slot, the start of its 16 KiB less the slot's first address, so that adding an
    /// address gives that address's byte.
    origins: [*mut u8; 4],
    ram: *mut u8,
    roms: &'a Roms,
    borrow: PhantomData<&'a mut Banks>,
}

impl<'a> Memory<'a> {
    #[inline]
    pub fn new(banks: &'a mut Banks, roms: &'a Roms, paging: Paging) -> Self {
        let ram = banks.as_mut_ptr().cast();
        let mut memory = Self { origins: [ram; 4], ram, roms, borrow: PhantomData };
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
    }

    #[inline(always)]
    fn pointer(&self, addr: u16) -> *mut u8 {
        self.origins[split(addr).0].wrapping_add(addr.into())
    }

    #[inline(always)]
    pub fn get(&self, addr: u16) -> u8 {
        // SAFETY: `map` points each slot at 16 KiB that are borrowed for 'a.
        unsafe { *self.pointer(addr) }
    }

    /// Stores a byte, unless the address is in ROM.
    #[inline(always)]
    pub fn set(&mut self, addr: u16, value: u8) {
        if usize::from(addr) >= BANK_SIZE {
            // SAFETY: every slot but the first points into the banks, which are borrowed exclusively.
            unsafe { *self.pointer(addr) = value }
        }
    }

    pub fn banks(&self) -> &Banks {
        // SAFETY: `ram` came from a `&'a mut Banks`, and nothing writes without `&mut self`.
        unsafe { &*self.ram.cast() }
    }
}
