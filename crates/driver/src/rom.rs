//! Addresses in Sinclair's 48K ROM and among its system variables.

use std::ops::Range;

/// The output routine of the screen's channels, until a program puts in its own.
pub(crate) const PRINT_OUT: u16 = 0x09F4;
/// Every tape routine leaves through here, which restores the border and the interrupts.
pub(crate) const TAPE_EXIT: u16 = 0x053F;
pub(crate) const LOADING: Range<u16> = 0x0556..0x0605;
/// All that follows the keyboard, the speaker and the tape.
pub(crate) const INTERPRETER: Range<u16> = PRINT_OUT..0x4000;

// Return addresses, which tell who has called a routine.
pub(crate) const FROM_EDITOR: u16 = 0x0F3B;
pub(crate) const FROM_SCROLL: u16 = 0x0CB6;
pub(crate) const FROM_START_TAPE: u16 = 0x0984;
pub(crate) const FROM_NESTED_PRINT: u16 = 0x0C3E;
pub(crate) const FROM_TAB_FILL: u16 = 0x0AD5;

pub(crate) const LAST_K: u16 = 0x5C08;
/// A control code that takes parameters, then the first of two.
pub(crate) const TV_DATA: u16 = 0x5C0E;
pub(crate) const CHARS: u16 = 0x5C36;
pub(crate) const ERR_NR: u16 = 0x5C3A;
pub(crate) const FLAGS: u16 = 0x5C3B;
pub(crate) const TO_PRINTER: u8 = 1 << 1;
pub(crate) const NEW_KEY: u8 = 1 << 5;
pub(crate) const TV_FLAG: u16 = 0x5C3C;
pub(crate) const LOWER_SCREEN: u8 = 1;
pub(crate) const PPC: u16 = 0x5C45;
pub(crate) const VARS: u16 = 0x5C4B;
pub(crate) const PROG: u16 = 0x5C53;
pub(crate) const CURCHL: u16 = 0x5C51;
pub(crate) const K_CUR: u16 = 0x5C5B;
pub(crate) const WORKSP: u16 = 0x5C61;
pub(crate) const STKBOT: u16 = 0x5C63;
pub(crate) const STKEND: u16 = 0x5C65;
pub(crate) const FLAGX: u16 = 0x5C71;
pub(crate) const IN_INPUT: u8 = 1 << 5;
pub(crate) const SEED: u16 = 0x5C76;
pub(crate) const FRAMES: u16 = 0x5C78;
pub(crate) const ATTR_T: u16 = 0x5C8F;
pub(crate) const P_FLAG: u16 = 0x5C91;
pub(crate) const INVERSE: u8 = 1 << 2;
/// In `P_FLAG`: INK 9 and PAPER 9.
pub(crate) const CONTRAST: u8 = 0x50;
