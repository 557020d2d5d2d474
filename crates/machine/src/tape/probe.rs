//! Tells a loader from a loop that waits for a key, though both read the same port as fast.
//!
//! The next instructions are tried twice on a scratch CPU, with the EAR bit low and with it high.
//! Only a program that listens to the tape takes two different paths.

use crate::Machine;
use crate::scratch::Scratch;

const MAX_INSTRUCTIONS: usize = 1000;
/// After this many reads with no effect, the program is taken to be deaf.
const ENOUGH_READS: u32 = 12;

/// Whether the program heeds the EAR bit; `None` if it does not read it soon enough to tell.
pub(super) fn is_listening(machine: &Machine) -> Option<bool> {
    let [mut low, mut high] =
        [0xBF, 0xFF].map(|ula_byte| (*machine.cpu(), Scratch::new(machine, ula_byte)));
    for _ in 0..MAX_INSTRUCTIONS {
        low.0.step(&mut low.1);
        high.0.step(&mut high.1);
        if low.0.pc != high.0.pc {
            return Some(true);
        }
        if low.1.ula_reads > ENOUGH_READS {
            return Some(false);
        }
        if low.0.halted {
            break;
        }
    }
    None
}
