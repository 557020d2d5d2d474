//! Contention, the floating bus and the interrupt, against the published figures.

use pawprint_machine::Machine;
use pawprint_media::{Model, Snapshot};

use crate::probe::{IN_A_C, MODELS, ORIGIN, OUT_C_A, blank, execute, execute_at, input, store};

/// The model, its first contended T-state, and the length of a line.
const FIGURES: [(Model, u32, u32); 2] =
    [(Model::Spectrum48, 14335, 224), (Model::Spectrum128, 14361, 228)];
const NOP: [u8; 1] = [0x00];

fn at(t_state: u32, snapshot: &Snapshot) -> Machine {
    let mut snapshot = snapshot.clone();
    snapshot.t_state = t_state;
    Machine::from_snapshot(&snapshot)
}

#[test]
fn a_frame_has_its_published_length() {
    for (model, length) in [(Model::Spectrum48, 69888), (Model::Spectrum128, 70908)] {
        let mut machine = at(0, &blank(model));
        store(&mut machine, ORIGIN, &[0x18, 0xFE]); // JR to itself: 12 T, which divides both
        for _ in 0..3 {
            machine.run_frame();
        }
        assert_eq!((machine.frames(), machine.elapsed(), machine.t_state()), (3, 3 * length, 0));
    }
}

#[test]
fn contention_is_6_5_4_3_2_1_0_0_across_the_192_lines_of_the_picture() {
    for (model, first, line) in FIGURES {
        let snapshot = blank(model);
        let across: Vec<u32> = [6, 5, 4, 3, 2, 1, 0, 0].repeat(16);
        for y in [-1, 0, 1, 100, 191, 192] {
            let start = first.wrapping_add_signed(y * line as i32);
            let delay = |t| execute_at(&mut at(t, &snapshot), 0x6000, &NOP) - 4;
            let mut expected = if (0..192).contains(&y) { across.clone() } else { Vec::new() };
            expected.resize(line as usize, 0);
            let delays: Vec<u32> = (start..start + line).map(delay).collect();
            assert_eq!(delays, expected, "{model}, line {y}");
        }
    }
}

#[test]
fn only_0x4000_and_the_odd_banks_are_contended() {
    for (model, first, _) in FIGURES {
        for bank in 0..if model == Model::Spectrum128 { 8 } else { 1 } {
            let mut snapshot = blank(model);
            snapshot.paging = bank;
            let top = 6 * u32::from(bank & 1);
            let edges = [0x3FFF, 0x4000, 0x7FFF, 0x8000, 0xBFFF, 0xC000, 0xFFFF];
            for (addr, delay) in edges.into_iter().zip([0, 6, 6, 0, 0, top, top]) {
                snapshot.registers.hl = addr;
                // LD A,(HL) and LD (HL),A, timed so that the access meets the longest delay.
                for opcode in [0x7E, 0x77] {
                    let taken = execute(&mut at(first - 4, &snapshot), &[opcode]);
                    assert_eq!(taken, 7 + delay, "{model}, bank {bank}, {opcode:02X} {addr:04X}");
                }
            }
        }
    }
}

#[test]
fn each_internal_cycle_is_contended_by_the_address_left_on_the_bus() {
    // Each starts 4 T before contention does. The sums are delay + length, cycle by cycle.
    let cases: &[(&str, u8, &[u8], u32)] = &[
        ("INC BC with I in ROM", 0x3F, &[0x03], 6),
        ("INC BC with I in slow RAM", 0x40, &[0x03], 4 + (6 + 1) + 1),
        ("ADD HL,BC with I in slow RAM", 0x40, &[0x09], 4 + 3 * ((6 + 1) + 1) + (6 + 1)),
        ("INC (HL)", 0x3F, &[0x34], 4 + (6 + 3) + (5 + 1) + 3),
    ];
    for (model, first, _) in FIGURES {
        for &(why, i, code, expected) in cases {
            let mut snapshot = blank(model);
            (snapshot.registers.i, snapshot.registers.hl) = (i, 0x6000);
            assert_eq!(execute(&mut at(first - 4, &snapshot), code), expected, "{model}: {why}");
        }
    }
}

#[test]
fn port_contention_depends_on_the_high_byte_and_bit_0() {
    // The length of the port cycle when it starts at each T-state of the pattern.
    let free = [4; 8];
    let ula = [9, 8, 7, 6, 5, 4, 4, 10];
    let slow_ula = [10, 9, 8, 7, 6, 5, 4, 10];
    let slow_other = [16, 15, 14, 13, 12, 11, 10, 16];
    for (model, first, _) in FIGURES {
        let mut cases = vec![
            (0, 0x00FF, free),
            (0, 0x00FE, ula),
            (0, 0x40FE, slow_ula),
            (0, 0x7FFF, slow_other),
            (0, 0xC0FF, free),
            (0, 0xC0FE, ula),
        ];
        if model == Model::Spectrum128 {
            cases.extend([(1, 0xC0FF, slow_other), (7, 0xC0FE, slow_ula), (1, 0x80FF, free)]);
        }
        for (bank, port, expected) in cases {
            let mut snapshot = blank(model);
            (snapshot.paging, snapshot.registers.bc) = (bank, port);
            for code in [IN_A_C, OUT_C_A] {
                let length =
                    |phase| execute(&mut at(first - 8 + phase as u32, &snapshot), &code) - 8;
                let lengths: [u32; 8] = std::array::from_fn(length);
                assert_eq!(lengths, expected, "{model}, bank {bank}, {code:02X?} {port:04X}");
            }
        }
    }
}

#[test]
fn the_floating_bus_carries_what_the_ula_fetches_from_the_shown_screen() {
    for (model, first_byte, line, paging, bank) in [
        (Model::Spectrum48, 14338, 224, 0, 5),
        (Model::Spectrum128, 14364, 228, 0, 5),
        (Model::Spectrum128, 14364, 228, 8, 7),
    ] {
        let mut snapshot = blank(model);
        snapshot.paging = paging;
        fastrand::Rng::with_seed(1).fill(&mut snapshot.banks[bank]);
        // Each line, with the offsets of its bitmap and its attributes.
        for (y, offsets) in [
            (-1, None),
            (0, Some((0x0000, 0x1800))),
            (1, Some((0x0100, 0x1800))),
            (72, Some((0x0820, 0x1920))),
            (191, Some((0x17E0, 0x1AE0))),
            (192, None),
        ] {
            let mut expected = vec![0xFF; line as usize];
            if let Some((bitmap, attributes)) = offsets {
                for (pair, slot) in expected.chunks_mut(8).take(16).enumerate() {
                    let fetches = [bitmap, attributes, bitmap + 1, attributes + 1];
                    slot[..4]
                        .copy_from_slice(&fetches.map(|at| snapshot.banks[bank][at + 2 * pair]));
                }
            }
            // The port is sampled after two fetches and three of its own four T-states.
            let start = (first_byte + y * line - 11) as u32;
            let read = |x| input(&mut at(start + x as u32, &snapshot), 0x00FF);
            assert_eq!((0..line).map(read).collect::<Vec<_>>(), expected, "{model}, line {y}");
        }
    }
}

/// In IM 2, with `handler` at 0x9000 and a sea of NOPs at [`ORIGIN`] that ends in a loop.
fn with_handler(model: Model, t_state: u32, handler: &[u8]) -> Machine {
    let mut machine = at(t_state, &blank(model));
    store(&mut machine, ORIGIN + 100, &[0x18, 0xFE]);
    store(&mut machine, 0xA0FF, &[0x00, 0x90]);
    store(&mut machine, 0x9000, handler);
    let cpu = machine.cpu_mut();
    (cpu.i, cpu.im, cpu.iff1, cpu.iff2) = (0xA0, 2, true, true);
    machine
}

#[test]
fn the_interrupt_is_held_for_32_t_states_or_36_on_a_128k() {
    for (model, length) in [(Model::Spectrum48, 32), (Model::Spectrum128, 36)] {
        let is_taken = |&t: &u32| {
            let mut machine = with_handler(model, t, &[0x04, 0xC9]); // INC B; RET
            machine.run_frame();
            machine.cpu().bc == 0x0100
        };
        assert_eq!((0..60).filter(is_taken).collect::<Vec<_>>(), Vec::from_iter(0..length));
    }
}

#[test]
fn a_late_ei_catches_the_interrupt_only_if_the_next_instruction_ends_within_the_pulse() {
    for (model, length) in [(Model::Spectrum48, 32), (Model::Spectrum128, 36)] {
        for (start, count) in [(0, 1), (length - 9, 1), (length - 8, 0)] {
            let mut machine = with_handler(model, start, &[0x04, 0xC9]);
            machine.cpu_mut().iff1 = false;
            store(&mut machine, ORIGIN, &[0xFB]); // EI, then NOP
            machine.run_frame();
            assert_eq!(machine.cpu().bc >> 8, count, "{model}, EI at {start}");
        }
    }
}

#[test]
fn a_short_handler_is_entered_again_while_the_pulse_lasts() {
    let cases: &[(&str, &[u8], [u16; 2])] = &[
        ("EI; INC B is over at 27", &[0xFB, 0x04, 0xC9], [2, 2]),
        ("INC B; EI; NOP is over at 31", &[0x04, 0xFB, 0x00, 0xC9], [2, 2]),
        ("INC B; EI; INC DE is over at 33", &[0x04, 0xFB, 0x13, 0xC9], [1, 2]),
        ("INC B; EI; RET is over at 37", &[0x04, 0xFB, 0xC9], [1, 1]),
    ];
    for &(why, handler, expected) in cases {
        let entries = MODELS.map(|model| {
            let mut machine = with_handler(model, 0, handler);
            machine.run_frame();
            machine.cpu().bc >> 8
        });
        assert_eq!(entries, expected, "{why}");
    }
}

#[test]
fn a_halted_cpu_wakes_in_step_with_its_fetches_and_has_counted_them_in_r() {
    for model in MODELS {
        for late in 0..4 {
            let mut machine = with_handler(model, model.frame_t_states() - 4000 + late, &[]);
            // The handler's address, which the vector leads to, is just past this HALT.
            assert_eq!(execute_at(&mut machine, 0x8FFF, &[0x76]), 4000 + 19, "{model}");
            assert_eq!((machine.t_state(), machine.cpu().r), (late + 19, (1001 % 128) as u8));
        }
    }
}
