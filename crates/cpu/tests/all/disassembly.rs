//! The disassembler against the CPU itself and against SkoolKit.

use std::process::Command;

use pawprint_cpu::{Bus, Cpu, Instruction};

use crate::assert_no_failures;
use crate::board::{Board, Kind};

const START: u16 = 0x8000;

/// Every opcode behind every prefix, with a displacement of each sign.
fn every_instruction() -> Vec<[u8; 4]> {
    let forms = |op: u8, d: u8| {
        let prefixed = [0xCB, 0xED, 0xDD, 0xFD].map(|prefix| [prefix, op, d, 0x12]);
        prefixed.into_iter().chain([[op, d, 0x12, 0], [0xDD, 0xCB, d, op], [0xFD, 0xCB, d, op]])
    };
    (0..=255).flat_map(|op| [0x35, 0x80].into_iter().flat_map(move |d| forms(op, d))).collect()
}

#[test]
fn an_instruction_is_as_long_as_what_the_cpu_reads() {
    let (mut board, mut failures) = (Board::new(), Vec::new());
    for bytes in every_instruction() {
        board.store(START, &bytes);
        board.restart_clock();
        // The CPU takes a prefix that does nothing together with what follows it.
        let (mut end, mut is_prefix) = (START, true);
        while is_prefix {
            let next = Instruction::decode(end, [0, 1, 2, 3].map(|at| board.peek(end + at)));
            (end, is_prefix) = (next.end(), matches!(next.bytes(), [0xDD | 0xFD]));
        }
        Cpu { pc: START, ..Cpu::new() }.step(&mut board);
        let reads = board.cycles.iter().filter(|it| matches!(it.kind, Kind::Fetch | Kind::Read));
        let length = reads.filter(|cycle| (START..START + 8).contains(&cycle.addr)).count();
        let instruction = Instruction::decode(START, bytes);
        if usize::from(end - START) != length {
            failures.push(format!("{bytes:02X?} {instruction}: the CPU read {length}"));
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn every_instruction_reads_as_skoolkit_writes_it() {
    if !pawprint_corpus::has_tool("sna2skool.py") {
        return;
    }
    // Each is followed by enough NOPs for the next to be met at its first byte.
    let cases = every_instruction();
    let code: Vec<u8> = cases.iter().flat_map(|&bytes| [bytes, [0; 4]].concat()).collect();
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("every-opcode.bin");
    std::fs::write(&file, code).unwrap();
    let arguments = ["--hex", "--org", "32768", "--ctl", "0", "--ini", "Opcodes=ALL"];
    let output = Command::new("sna2skool.py").args(arguments).arg(&file).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap().to_uppercase();
    let theirs: std::collections::BTreeMap<u16, &str> = (listing.lines())
        .filter_map(|line| {
            let (address, rest) = line.get(1..)?.strip_prefix('$')?.split_once(' ')?;
            Some((u16::from_str_radix(address, 16).ok()?, rest.split(';').next()?.trim()))
        })
        .collect();

    let mut failures = Vec::new();
    for (address, bytes) in (START..).step_by(8).zip(cases) {
        let ours = Instruction::decode(address, bytes).to_string();
        if theirs.get(&address) != Some(&ours.as_str()) {
            failures.push(format!("{bytes:02X?}: {ours}, not {:?}", theirs.get(&address)));
        }
    }
    assert_no_failures(&failures);
}
