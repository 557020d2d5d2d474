//! What can be told of the BASIC program in a machine.

use std::ops::Range;

use pawprint_machine::Machine;

use crate::rom;

/// PROG on a bare machine, and how far an interface may raise it.
const USUAL_STARTS: Range<u16> = 0x5CCB..0x7000;

/// The listing of the BASIC program in memory; empty if there is none.
pub fn basic_listing(machine: &Machine) -> String {
    let (start, end) = (machine.peek_word(rom::PROG), machine.peek_word(rom::VARS));
    // Machine code may have put the system variables to other use.
    if !USUAL_STARTS.contains(&start) {
        return String::new();
    }
    pawprint_media::basic::list(&(start..end).map(|at| machine.peek(at)).collect::<Vec<u8>>())
}

/// Whether the line that ran last is one of a program, and not the one that started machine code.
pub(crate) fn is_in_charge(machine: &Machine, listing: &str) -> bool {
    let number = format!("{} ", machine.peek_word(rom::PPC));
    listing.lines().any(|line| line.starts_with(&number) && !calls_code(line))
}

/// Whether a program is running that has no way to tell one key from another at a PAUSE.
pub(crate) fn ignores_keys(machine: &Machine) -> bool {
    let listing = basic_listing(machine);
    let looks = ["INKEY$", "PEEK 2355", "PEEK 2356", "IN "].iter().any(|it| listing.contains(it));
    !looks && !calls_code(&listing) && is_in_charge(machine, &listing)
}

/// `USR "a"` only gives the address of a graphic.
fn calls_code(text: &str) -> bool {
    text.split("USR ").skip(1).any(|operand| !operand.starts_with('"'))
}
