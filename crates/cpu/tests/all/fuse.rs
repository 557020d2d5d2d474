//! Fuse's Z80 cases. Their events fix every point at which a Spectrum can hold the CPU up.

use pawprint_cpu::{Bus, Cpu};

use crate::board::{Board, Cycle, Kind, pairs};

/// Fuse predates the findings on block instructions stopped between repeats, which
/// SingleStepTests follows. These cases get F, and in four of them MEMPTR, by the newer rules.
const STOPPED_BETWEEN_REPEATS: &[(&str, u8, Option<u16>)] = &[
    ("edb2_1", 0x00, Some(1)),
    ("edb3_1", 0x03, Some(1)),
    ("edb9_2", 0xAF, None),
    ("edba_1", 0x00, Some(1)),
    ("edbb_1", 0x03, Some(1)),
];

#[test]
fn every_fuse_case_gives_its_registers_memory_and_bus_events() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let [inputs, outcomes] = ["in", "expected"].map(|extension| {
        String::from_utf8(corpus.read(&format!("conformance/fuse-z80/tests.{extension}"))).unwrap()
    });
    let (inputs, outcomes) = (cases(&inputs), cases(&outcomes));
    assert_eq!((inputs.len(), outcomes.len()), (1356, 1356));
    let check = |(input, outcome): (&Vec<_>, &Vec<_>)| {
        check(input, outcome).err().map(|fault| format!("{}: {fault}", input[0]))
    };
    crate::assert_no_failures(&inputs.iter().zip(&outcomes).filter_map(check).collect::<Vec<_>>());
}

fn cases(file: &str) -> Vec<Vec<&str>> {
    file.trim().split("\n\n").map(|case| case.trim().lines().collect()).collect()
}

fn check(input: &[&str], outcome: &[&str]) -> Result<(), String> {
    assert_eq!(input[0], outcome[0]);
    let mut board = Board::new();
    board.memory = [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000);
    let (mut cpu, deadline) = load(&input[1..], &mut board);

    let (event_lines, state) =
        outcome[1..].split_at(outcome.iter().filter(|line| line.starts_with(' ')).count());
    let mut expected_board = board.clone();
    let (mut expected, expected_clock) = load(state, &mut expected_board);
    // Fuse keeps PC on a HALT; the chip has moved past it.
    expected.pc += u16::from(expected.halted);
    if let Some(&(_, f, memptr)) = STOPPED_BETWEEN_REPEATS.iter().find(|row| row.0 == input[0]) {
        expected.set_f(f);
        expected.memptr = memptr.unwrap_or(expected.memptr);
    }

    let mut events = Vec::new();
    while board.clock < deadline {
        let is_conditional_jr = matches!(board.peek(cpu.pc), 0x10 | 0x20 | 0x28 | 0x30 | 0x38);
        cpu.step(&mut board);
        let ends_with_read = board.cycles.last().is_some_and(|cycle| cycle.kind == Kind::Read);
        events.extend(board.cycles.drain(..).flat_map(events_of));
        if is_conditional_jr && ends_with_read {
            // Fuse spends the time on the offset of a jump not taken, but does not read it.
            events.pop();
        }
    }

    // Fuse's files have neither of these.
    (expected.q, expected.last) = (cpu.q, cpu.last);
    let expected_events: Vec<&str> = event_lines.iter().map(|line| line.trim()).collect();
    if (&cpu, board.clock) != (&expected, expected_clock) {
        Err(format!("{cpu:04X?} at {}, not {expected:04X?} at {expected_clock}", board.clock))
    } else if board.memory != expected_board.memory {
        Err("memory differs".into())
    } else if events != expected_events {
        Err(format!("{events:?}, not {expected_events:?}"))
    } else {
        Ok(())
    }
}

/// Reads two lines of registers and any lines of memory. The last field of the second is a time.
fn load(lines: &[&str], board: &mut Board) -> (Cpu, u32) {
    let numbers = |line: &str| -> Vec<u16> {
        line.split_whitespace().map_while(|field| u16::from_str_radix(field, 16).ok()).collect()
    };
    let mut cpu = Cpu::new();
    for (pair, value) in pairs(&mut cpu).into_iter().zip(numbers(lines[0])) {
        *pair = value;
    }
    let (rest, time) = lines[1].trim().rsplit_once(' ').unwrap();
    let [i, r, iff1, iff2, im, halted] = numbers(rest)[..] else { panic!("{rest}") };
    (cpu.i, cpu.r, cpu.im) = (i as u8, r as u8, im as u8);
    (cpu.iff1, cpu.iff2, cpu.halted) = (iff1 != 0, iff2 != 0, halted != 0);
    for line in &lines[2..] {
        if let [addr, bytes @ ..] = &numbers(line)[..] {
            board.store(*addr, &bytes.iter().map(|&byte| byte as u8).collect::<Vec<_>>());
        }
    }
    (cpu, time.parse().unwrap())
}

/// A bus cycle in the words of `tests.expected`.
fn events_of(Cycle { start, kind, addr, value }: Cycle) -> Vec<String> {
    let check = |after: u32, name| format!("{} {name} {addr:04x}", start + after);
    let access = |after, name| format!("{} {value:02x}", check(after, name));
    let port = |name| match ((0x4000..0x8000).contains(&addr), addr & 1 == 0) {
        (false, false) => vec![access(1, name)],
        (false, true) => vec![access(1, name), check(1, "PC")],
        (true, true) => vec![check(0, "PC"), access(1, name), check(1, "PC")],
        (true, false) => {
            vec![check(0, "PC"), access(1, name), check(1, "PC"), check(2, "PC"), check(3, "PC")]
        }
    };
    match kind {
        Kind::Fetch => vec![check(0, "MC"), access(4, "MR")],
        Kind::Read => vec![check(0, "MC"), access(3, "MR")],
        Kind::Write => vec![check(0, "MC"), access(3, "MW")],
        Kind::Idle => vec![check(0, "MC")],
        Kind::Input => port("PR"),
        Kind::Output => port("PW"),
        Kind::Acknowledge => unreachable!("these cases have no interrupts"),
    }
}
