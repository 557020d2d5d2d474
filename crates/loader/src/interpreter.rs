//! Finds places in PAW's interpreter by their instructions, since its builds differ in layout.

use memchr::memmem;
use pawprint_machine::Machine;

/// `LD HL,(FRAMES)`, `LD (SEED),HL`: how a game starts.
const SEED_FROM_FRAMES: [u8; 6] = [0x2A, 0x78, 0x5C, 0x22, 0x76, 0x5C];

/// The address at which a game starts, if the interpreter is in its place, 0x7000 to 0x92FF.
pub(crate) fn start(machine: &Machine) -> Option<u16> {
    let banks = machine.banks();
    let find = |code: &[u8], base: u16| Some(base + memmem::find(code, &SEED_FROM_FRAMES)? as u16);
    find(&banks[5][0x3000..], 0x7000).or_else(|| find(&banks[2][..0x1300], 0x8000))
}
