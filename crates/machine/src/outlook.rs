//! Tells whether a program wants a key, by running the coming frame on two copies of the machine,
//! one with keys down.

use std::ops::Range;
use std::sync::LazyLock;

use crate::{Breakpoints, Key, Keys, Machine, Stop};

/// The ROM's two key slots. Each holds a main code, or has bit 7 set when free.
const KSTATE: [u16; 2] = [0x5C00, 0x5C04];
const LAST_K: u16 = 0x5C08;
pub(crate) const FLAGS: u16 = 0x5C3B;
pub(crate) const NEW_KEY: u8 = 1 << 5;

const ROM: Range<u16> = 0..0x4000;
/// The routines by which the 128K goes from one ROM to the other.
const ROM_SWITCH: Range<u16> = 0x5B00..0x5B58;
/// The keyboard scan in the ROM's interrupt routine.
const SCAN: Range<u16> = 0x004A..0x004D;
/// The port reads by which BASIC's ROM looks for BREAK: after a tape block, and when busy.
const BREAK_TESTS: [Range<u16>; 2] = [0x054C..0x054E, 0x1F56..0x1F58];
/// The same in the 128K's own ROM: between statements, and in PLAY.
const BREAK_TESTS_128: [Range<u16>; 2] = [0x05D8..0x05DA, 0x0A40..0x0A42];
/// The HALT in BASIC's PAUSE, where BC holds the frames left.
const PAUSE: Range<u16> = 0x1F3D..0x1F3F;
/// A longer PAUSE is really a wait for a key.
const SHORT_PAUSES: Range<u16> = 1..500;

/// Both ends of the scan, and of each test for BREAK.
static ROUTINE_READS: LazyLock<Breakpoints> = LazyLock::new(|| {
    let mut breakpoints = Breakpoints::new();
    for read in [SCAN].iter().chain(&BREAK_TESTS).chain(&BREAK_TESTS_128) {
        breakpoints.insert(read.start);
        breakpoints.insert(read.end);
    }
    breakpoints
});

/// What the coming frame holds for a key press.
pub(crate) struct Outlook {
    /// The program reads the matrix, or asks the ROM for a key.
    pub listens: bool,
    /// The ROM's interrupt routine scans the keyboard.
    pub rom_scans: bool,
    /// That scan would take the chord as a new key.
    pub rom_has_room: bool,
    /// The machine after a frame with no keys down.
    untouched: Machine,
}

impl Outlook {
    /// A chord that `is_followed` by others is text, which must not be spent on ending a PAUSE.
    pub fn of(machine: &Machine, chord: Keys, is_followed: bool) -> Outlook {
        let mut untouched = machine.clone();
        untouched.run_frame();

        let is_in_pause = machine.basic_rom_is_paged()
            && PAUSE.contains(&machine.cpu().pc)
            && SHORT_PAUSES.contains(&machine.cpu().bc);
        let new_key = if is_in_pause && is_followed { 0 } else { NEW_KEY };
        let code = chord.main_code();
        let mut rom_scans = false;
        let pressed = with_keys_down(machine, &untouched, chord, |pressed| {
            rom_scans = true;
            // Some programs watch the slot that a first key goes to.
            pressed.poke(KSTATE[1], code);
            pressed.poke(LAST_K, code);
            pressed.poke(FLAGS, pressed.peek(FLAGS) | new_key);
        });

        let slots = KSTATE.map(|slot| untouched.peek(slot));
        // Busy BASIC often has FLAGS in a register, so there only another path shows a wish for keys.
        let path = |it: &Machine| (it.cpu().pc, it.cpu().sp, it.cpu().hl, it.cpu().r, it.t_state());
        let is_in_rom = [ROM, ROM_SWITCH].iter().any(|code| code.contains(&untouched.cpu().pc));
        Outlook {
            listens: path(&pressed) != path(&untouched)
                || (!is_in_rom && pressed.cpu() != untouched.cpu()),
            rom_scans,
            rom_has_room: !slots.contains(&code) && slots.iter().any(|slot| slot & 0x80 != 0),
            untouched,
        }
    }
}

/// Whether keys leave a mark in memory, as with an interrupt routine that only notes them.
pub(crate) fn stores_keys(machine: &Machine, chord: Keys, outlook: &Outlook) -> bool {
    with_keys_down(machine, &outlook.untouched, chord, |_| {}).banks() != outlook.untouched.banks()
}

/// The machine after a frame with every key down, since a program may watch only some. The ROM's
/// routine reads are shown none: they happen whether or not the program cares.
fn with_keys_down(
    machine: &Machine,
    untouched: &Machine,
    chord: Keys,
    mut after_scan: impl FnMut(&mut Machine),
) -> Machine {
    let is_break = chord == Keys::BREAK;
    // To a loader, SPACE alone is BREAK.
    let hides_space = !is_break && (machine.deck().is_playing() || untouched.deck().is_playing());
    let every_key: Keys = Key::all().filter(|&key| !(hides_space && key == Key::Space)).collect();
    let mut pressed = machine.clone();
    pressed.set_keys(every_key);
    while let Stop::Breakpoint(addr) = pressed.run(&ROUTINE_READS, None) {
        let is_basic = pressed.basic_rom_is_paged();
        let tests = if is_basic { &BREAK_TESTS } else { &BREAK_TESTS_128 };
        let scan = Some(&SCAN).filter(|_| is_basic);
        for read in tests.iter().filter(|_| !is_break).chain(scan) {
            if addr == read.start {
                pressed.set_keys(Keys::NONE);
            } else if addr == read.end {
                pressed.set_keys(every_key);
            }
        }
        if is_basic && addr == SCAN.end {
            after_scan(&mut pressed);
        }
    }
    pressed
}
