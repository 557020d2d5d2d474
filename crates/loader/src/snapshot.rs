//! Machines made from snapshots and screens.

use pawprint_database::Glance;
use pawprint_machine::Machine;
use pawprint_media::{Model, SCREEN_SIZE, Snapshot};

use crate::{LoadError, Options, rom};

// Bits of the paging port.
const BANK: u8 = 0x07;
pub(crate) const SHADOW_SCREEN: u8 = 0x08;
pub(crate) const BASIC_ROM: u8 = 0x10;
const LOCKED: u8 = 0x20;

/// The bit of FLAGS that is set under 128 BASIC.
const IN_128_BASIC: u8 = 0x10;

pub(crate) fn restore(
    mut state: Snapshot,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Machine, LoadError> {
    let mut machine = Machine::from_snapshot(&state);
    let has_extra_pages = Glance::find(machine.banks()).map(|game| game.needs_128());
    if state.model == Model::Spectrum48 && has_extra_pages == Some(true) {
        notes.push(
            "this is a 48K snapshot of a 128K game, so some of its text is missing; \
             load the game's tape instead"
                .into(),
        );
    }
    if options.usr0 {
        notes.push("--usr0 does nothing to a snapshot, which keeps its own mode".into());
    }
    if let Some(model) = options.model.filter(|&model| model != state.model) {
        if model == Model::Spectrum48 {
            if let Some(reason) = use_of_128(&machine, has_extra_pages) {
                return Err(LoadError::Needs128 { reason });
            }
            state.paging = 0;
        } else {
            // As the 128K's own "48 BASIC" leaves it.
            state.paging = BASIC_ROM | LOCKED;
        }
        state.model = model;
        state.t_state %= model.frame_t_states();
        machine = Machine::from_snapshot(&state);
    }
    Ok(crate::fit(machine, options))
}

/// Why a running 128K could not carry on as a 48K.
fn use_of_128(machine: &Machine, has_extra_pages: Option<bool>) -> Option<&'static str> {
    let paging = machine.paging();
    let may_page = paging & LOCKED == 0;
    let under_128_basic =
        machine.peek(rom::FLAGS) & IN_128_BASIC != 0 && machine.peek(rom::BANK_M) == paging;
    if has_extra_pages == Some(true) {
        Some("the game keeps part of its database in the extra memory")
    } else if paging & (BANK | SHADOW_SCREEN | BASIC_ROM) != BASIC_ROM {
        Some("memory that a 48K lacks is paged in")
    } else if may_page && has_extra_pages.is_none() && under_128_basic {
        Some("its program runs under 128 BASIC")
    } else if may_page && has_extra_pages.is_none() && holds_extra_data(machine) {
        Some("there is data in the extra memory")
    } else {
        None
    }
}

/// Whether anything is in the banks that neither a 48K nor the 128K's editor uses.
pub(crate) fn holds_extra_data(machine: &Machine) -> bool {
    // The ROM leaves a few bytes of its own there.
    let used = |bank: usize| machine.banks()[bank].iter().filter(|&&byte| byte != 0).count() > 16;
    [1, 3, 4, 6].into_iter().any(used)
}

/// A machine that shows a picture and does nothing else.
pub(crate) fn show(screen: &[u8; SCREEN_SIZE], options: &Options) -> Machine {
    const HALT: u8 = 0x76;
    let mut state = Snapshot::new(options.model.unwrap_or(Model::Spectrum48));
    state.banks[5][..SCREEN_SIZE].copy_from_slice(screen);
    // With interrupts off, this never ends.
    state.banks[2][0] = HALT;
    state.registers.pc = 0x8000;
    state.registers.sp = 0xFFFE;
    if state.model == Model::Spectrum128 {
        state.paging = BASIC_ROM;
    }
    crate::fit(Machine::from_snapshot(&state), options)
}
