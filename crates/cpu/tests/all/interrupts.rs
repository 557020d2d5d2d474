//! Interrupts, which no outside suite covers. The figures are Zilog's.

use pawprint_cpu::Cpu;

use crate::board::{Board, Kind};

const ORIGIN: u16 = 0x8000;
const STACK: u16 = 0xC000;
const PARITY: u8 = 0x04;

/// A CPU in IM 1 with interrupts on, `steps` steps into `code`, and the clock then set to 0.
fn after(code: &[u8], steps: usize) -> (Cpu, Board) {
    let (mut cpu, mut board) = (Cpu::new(), Board::new());
    (cpu.pc, cpu.sp, cpu.im, cpu.iff1, cpu.iff2) = (ORIGIN, STACK, 1, true, true);
    board.store(ORIGIN, code);
    for _ in 0..steps {
        // With its deadline past, `run` stops as soon as it can, even inside a chain of prefixes.
        cpu.run(&mut board);
    }
    board.restart_clock();
    (cpu, board)
}

fn timeline(board: &Board) -> Vec<(u32, Kind, u16)> {
    board.cycles.iter().map(|cycle| (cycle.start, cycle.kind, cycle.addr)).collect()
}

#[test]
fn each_mode_pushes_pc_and_jumps_in_its_own_time() {
    let push = [(0, Kind::Acknowledge, 0), (7, Kind::Write, 0xBFFF), (10, Kind::Write, 0xBFFE)];
    let vector = [(13, Kind::Read, 0x90FF), (16, Kind::Read, 0x9100)];
    for (mode, target, t_states, reads) in
        [(0, 0x0038, 13, &[][..]), (1, 0x0038, 13, &[]), (2, 0x1234, 19, &vector)]
    {
        let (mut cpu, mut board) = after(&[], 0);
        (cpu.im, cpu.i, cpu.r, cpu.q) = (mode, 0x90, 0xFF, 0x28);
        board.store(0x90FF, &[0x34, 0x12]);
        assert!(cpu.interrupt(&mut board), "IM {mode}");
        assert_eq!((cpu.pc, cpu.memptr, board.clock), (target, target, t_states), "IM {mode}");
        assert_eq!((cpu.sp, board.word(cpu.sp)), (STACK - 2, ORIGIN), "IM {mode}");
        assert_eq!((cpu.iff1, cpu.iff2, cpu.r, cpu.q), (false, false, 0x80, 0), "IM {mode}");
        assert_eq!(timeline(&board), [&push, reads].concat(), "IM {mode}");
    }
}

#[test]
fn an_interrupt_waits_for_ei_and_prefixes_and_changes_nothing_while_it_does() {
    let cases: &[(&str, &[u8], usize, bool)] = &[
        ("after DI", &[0xF3], 1, false),
        ("straight after EI", &[0xF3, 0xFB], 2, false),
        ("after EI when already enabled", &[0xFB], 1, false),
        ("in a row of EIs", &[0xFB, 0xFB, 0xFB], 3, false),
        ("after a prefixed EI", &[0xDD, 0xFB], 2, false),
        ("one instruction after EI", &[0xF3, 0xFB, 0x00], 3, true),
        ("after EI and HALT", &[0xFB, 0x76], 2, true),
        ("after an operand that looks like EI", &[0x3E, 0xFB], 1, true),
        ("after an operand that looks like a prefix", &[0x3E, 0xDD], 1, true),
        ("inside a chain of prefixes", &[0xDD, 0xFD, 0xDD, 0xFD, 0x00], 1, false),
        ("after a whole prefixed instruction", &[0xDD, 0x23], 1, true),
    ];
    for &(why, code, steps, accepted) in cases {
        let (mut cpu, mut board) = after(code, steps);
        let before = cpu;
        assert_eq!(cpu.interrupt(&mut board), accepted, "{why}");
        assert_eq!(cpu == before && board.clock == 0, !accepted, "{why}");
    }
}

#[test]
fn only_the_last_prefix_of_a_chain_counts_and_none_can_be_interrupted() {
    // ... LD IY,0x1234
    let (mut cpu, mut board) = after(&[0xDD, 0xFD, 0xDD, 0xFD, 0x21, 0x34, 0x12], 1);
    let ix = cpu.ix;
    while !cpu.interrupt(&mut board) {
        assert!(board.clock < 100);
        cpu.run(&mut board);
    }
    assert_eq!((cpu.ix, cpu.iy, cpu.r, board.word(cpu.sp)), (ix, 0x1234, 6, ORIGIN + 7));
}

#[test]
fn memory_full_of_prefixes_does_not_trap_the_host() {
    let (mut cpu, mut board) = after(&[], 0);
    board.memory.fill(0xDD);
    board.deadline = 1000;
    cpu.run(&mut board);
    assert!((1000..1008).contains(&board.clock));
    assert!(!cpu.interrupt(&mut board));
}

#[test]
fn halt_fetches_the_next_address_until_an_interrupt_returns_there() {
    // HALT; INC A
    let (mut cpu, mut board) = after(&[0x76, 0x3C], 1);
    let a = cpu.a();
    cpu.step(&mut board);
    cpu.step(&mut board);
    assert_eq!(timeline(&board), [(0, Kind::Fetch, ORIGIN + 1), (4, Kind::Fetch, ORIGIN + 1)]);
    assert_eq!((cpu.halted, cpu.pc, cpu.r, cpu.a()), (true, ORIGIN + 1, 3, a));
    assert!(cpu.interrupt(&mut board));
    assert_eq!((cpu.halted, board.word(cpu.sp)), (false, ORIGIN + 1));
}

#[test]
fn a_block_instruction_is_interrupted_between_repeats_and_resumes() {
    let (mut cpu, mut board) = after(&[0x01, 5, 0, 0xED, 0xB0], 3); // LD BC,5; LDIR
    assert!(cpu.interrupt(&mut board));
    assert_eq!((cpu.bc, board.word(cpu.sp)), (3, ORIGIN + 3));
}

#[test]
fn an_interrupt_straight_after_ld_a_i_or_ld_a_r_clears_the_parity_flag() {
    for opcode in [0x57, 0x5F] {
        for (steps, parity) in [(1, 0), (2, PARITY)] {
            let (mut cpu, mut board) = after(&[0xED, opcode, 0x00], steps);
            assert_eq!(cpu.f() & PARITY, PARITY, "it starts as a copy of IFF2");
            assert!(cpu.interrupt(&mut board));
            assert_eq!(cpu.f() & PARITY, parity, "ED {opcode:02X}, {steps} steps");
        }
    }
}

#[test]
fn nmi_keeps_iff2_for_retn_and_reti_to_restore() {
    for (enabled, returning) in [(true, 0x45), (true, 0x4D), (false, 0x45)] {
        let (mut cpu, mut board) = after(&[0x76], 1);
        (cpu.iff1, cpu.iff2) = (enabled, enabled);
        board.store(0x0066, &[0xED, returning]);
        cpu.nmi(&mut board);
        assert_eq!((cpu.pc, cpu.memptr, cpu.r, board.clock), (0x0066, 0x0066, 2, 11));
        assert_eq!((cpu.halted, cpu.iff1, cpu.iff2), (false, false, enabled));
        cpu.step(&mut board);
        assert_eq!((cpu.pc, cpu.sp, cpu.iff1), (ORIGIN + 1, STACK, enabled));
    }
}
