//! `run` may keep state in host registers and put off bookkeeping, but it must never show.

use pawprint_cpu::Last;

use crate::board::{Board, random_cpu};

#[test]
fn run_equals_repeated_step_on_random_programs() {
    // Prefixes, and the instructions that read or leave Q and `last`.
    const FAVOURITES: [u8; 12] =
        [0xCB, 0xDD, 0xED, 0xED, 0xFD, 0x37, 0x3F, 0xFB, 0x57, 0x5F, 0xF1, 0xB0];
    let mut rng = fastrand::Rng::with_seed(1);
    for program in 0..40 {
        let mut running = Board::new();
        running.memory.fill_with(|| match rng.usize(..3 * FAVOURITES.len()) {
            pick if pick < FAVOURITES.len() => FAVOURITES[pick],
            _ => rng.u8(..),
        });
        let mut stepping = running.clone();
        for start in 0..200 {
            let mut ran = random_cpu(&mut rng);
            ran.q = if rng.bool() { ran.f() } else { 0 };
            let mut stepped = ran;
            // Several slices, since each must pick up what the one before left.
            for _ in 0..4 {
                running.restart_clock();
                stepping.restart_clock();
                running.deadline = rng.u32(1..150);
                ran.run(&mut running);
                // Only `run` can stop between a prefix and its opcode.
                while ran.last == Last::Prefix {
                    ran.run(&mut running);
                }
                while stepping.clock < running.deadline && !stepped.halted {
                    stepped.step(&mut stepping);
                }
                assert_eq!(ran, stepped, "program {program}, start {start}");
                assert_eq!(running.cycles, stepping.cycles, "program {program}, start {start}");
                if ran.halted {
                    break;
                }
            }
        }
    }
}
