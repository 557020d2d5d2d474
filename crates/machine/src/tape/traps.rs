//! Does the work of the ROM's block routines at once. Each trap leaves the registers as the ROM
//! would, and goes on at the routine's last RET so that the ROM does its own clearing up.

use pawprint_media::Sound;

use super::TapeActivity;
use super::search::{Answer, Request};
use crate::Machine;

/// SA-FLAG, just inside the routine that saves a block.
const SAVE: u16 = 0x04D0;
const SAVE_END: u16 = 0x053E;
/// LD-BREAK, which every entry to the loading routine reaches, and each try for a pilot tone.
const LOAD: u16 = 0x056B;
const LOAD_END: u16 = 0x05E2;
/// Where BASIC's search for a header goes on after each block.
const AFTER_HEADER: u16 = 0x0771;

pub(crate) const TRAPS: [u16; 2] = [SAVE, LOAD];

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x40;
const RET: u8 = 0xC9;
const HEADER_LENGTH: u16 = 17;

/// Called before the instruction at one of [`TRAPS`].
pub(crate) fn spring(machine: &mut Machine) {
    // A replacement ROM may have other code here.
    let is_usual_rom = machine.basic_rom_is_paged()
        && [SAVE_END, LOAD_END].iter().all(|&end| machine.peek(end) == RET);
    match machine.cpu.pc {
        SAVE if is_usual_rom && !machine.deck().saves.is_full() => save(machine),
        // Without the zero flag the ROM is leaving, because BREAK is down.
        LOAD if is_usual_rom && machine.cpu.f() & ZERO != 0 => load(machine),
        _ => {}
    }
}

fn save(machine: &mut Machine) {
    let (start, length) = (machine.cpu.ix, machine.cpu.de);
    let payload: Vec<u8> = (0..length).map(|at| machine.peek(start.wrapping_add(at))).collect();
    let block = pawprint_media::block(machine.cpu.a(), &payload);
    machine.deck_mut().saves.record(block);
    let cpu = &mut machine.cpu;
    cpu.ix = start.wrapping_add(length).wrapping_add(1);
    (cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.pc) = (0x0051, 0x000E, 0xFFFF, 0, SAVE_END);
}

fn request(machine: &Machine) -> Request {
    let cpu = &machine.cpu;
    let [flag, _] = cpu.af2.to_be_bytes();
    if (flag, cpu.de) != (0, HEADER_LENGTH) {
        return Request::Data { flag, length: cpu.de };
    }
    if machine.peek_word(cpu.sp.wrapping_add(2)) != AFTER_HEADER {
        return Request::Header { kind: None, name: None };
    }
    // BASIC keeps the header that it wants just below the one that it loads.
    let wanted = cpu.ix.wrapping_sub(HEADER_LENGTH);
    let [kind, name @ ..]: [u8; 11] =
        std::array::from_fn(|at| machine.peek(wanted.wrapping_add(at as u16)));
    Request::Header { kind: Some(kind), name: (name[0] != 0xFF).then_some(name) }
}

fn load(machine: &mut Machine) {
    let (request, frame, now) = (request(machine), machine.frames(), machine.elapsed());
    let deck = machine.deck_mut();
    if deck.starved_in == Some(frame) {
        return;
    }
    let answer = deck.search(request);
    deck.starved_in = (answer == Answer::Nothing).then_some(frame);
    deck.wanted_name = match request {
        Request::Header { name, .. } => name,
        Request::Data { .. } => None,
    };
    // Out of order only once in a frame, or a program that retries for ever would stall the host.
    if answer == Answer::Nothing
        || (answer != Answer::Next && deck.wound_in.replace(frame) == Some(frame))
    {
        return deck.motor.hold();
    }

    if let Answer::Save(index) = answer {
        deck.motor.stop();
        deck.saves.last_loaded = Some(index);
        let block = deck.saves.blocks()[index].clone();
        return deliver(machine, &block, now);
    }
    let Some(tape) = deck.tape.clone() else { return };
    deck.saves.last_loaded = None;
    if let Answer::Tape(number) = answer {
        deck.wind(tape.cursor_before(number));
    }
    match tape.sounds_after(deck.cursor).next() {
        Some(Sound::Rom(number, block)) if deck.is_instant() => {
            deck.wind(tape.cursor_after(number));
            deck.motor.make_ready();
            deliver(machine, block, now);
        }
        // The tape stands still in each of the ROM's one-second waits, so the rest of a block that
        // it has turned down would take hours to go by.
        Some(Sound::Rom(number, _)) if number > deck.position() => {
            deck.wind(tape.cursor_after(number - 1));
            deck.motor.start();
        }
        _ => deck.motor.start(),
    }
}

fn deliver(machine: &mut Machine, block: &[u8], now: u64) {
    let deck = machine.deck_mut();
    deck.blocks_read += 1;
    deck.last_activity = Some(TapeActivity { at: now, by_trap: true });
    machine.cpu.af = u16::from_be_bytes(transfer(machine, block));
    machine.cpu.pc = LOAD_END;
}

/// Loads or verifies a block byte by byte, as the ROM does. Returns A and F.
fn transfer(machine: &mut Machine, block: &[u8]) -> [u8; 2] {
    let [flag, entry_flags] = machine.cpu.af2.to_be_bytes();
    let is_load = entry_flags & CARRY != 0;
    let mut is_flag_due = entry_flags & ZERO == 0;
    (machine.cpu.bc, machine.cpu.af2) = (0xB001, 0x0145);
    let mut parity = 0;
    for &byte in block {
        parity ^= byte;
        machine.cpu.hl = u16::from_be_bytes([parity, byte]);
        if machine.cpu.de == 0 {
            return [parity, flags_of_compare_with_1(parity)];
        }
        let expected = match (is_flag_due, is_load) {
            (true, _) => flag,
            (false, true) => byte,
            (false, false) => machine.peek(machine.cpu.ix),
        };
        if byte != expected {
            return [byte ^ expected, flags_of_xor(byte ^ expected)];
        }
        if !std::mem::take(&mut is_flag_due) {
            if is_load {
                machine.poke(machine.cpu.ix, byte);
            }
            machine.cpu.ix = machine.cpu.ix.wrapping_add(1);
            machine.cpu.de -= 1;
        }
    }
    // The block was too short: B wrapped round while the ROM waited for the next byte's first edge.
    (machine.cpu.bc, machine.cpu.hl) = (0x0001, u16::from_be_bytes([parity, 1]));
    [0, 0x50]
}

fn flags_of_compare_with_1(a: u8) -> u8 {
    let flag = |is_set: bool, mask: u8| if is_set { mask } else { 0 };
    (a.wrapping_sub(1) & 0x80)
        | flag(a == 1, ZERO)
        | flag(a & 0x0F == 0, 0x10)
        | flag(a == 0x80, 0x04)
        | 0x02
        | flag(a == 0, CARRY)
}

/// For a result other than zero.
fn flags_of_xor(result: u8) -> u8 {
    (result & 0xA8) | if result.count_ones().is_multiple_of(2) { 0x04 } else { 0 }
}
