//! The deck and the ROM traps, driven through the real ROM.

use pawprint_machine::{Breakpoints, Keys, Machine, Stop, Typist};
use pawprint_media::{Header, HeaderKind, Model, Snapshot, Tape, block};

const CODE: u16 = 0x8000;
const BUFFER: u16 = 0x9000;
const SA_BYTES: u16 = 0x04C2;
const LD_BYTES: u16 = 0x0556;

fn run_frames(machine: &mut Machine, frames: u32) {
    (0..frames).for_each(|_| machine.run_frame());
}

fn booted() -> Machine {
    let mut machine = Machine::new(Model::Spectrum48);
    run_frames(&mut machine, 100);
    machine
}

fn type_in(machine: &mut Machine, text: &str) {
    let mut typist = Typist::new();
    typist.type_text(text).unwrap();
    for _ in 0..1000 {
        if typist.is_idle() {
            break;
        }
        typist.drive(machine);
        machine.run_frame();
    }
    machine.set_keys(Keys::NONE);
}

fn reaches(machine: &mut Machine, addr: u16, frames: u32) -> bool {
    let mut breakpoints = Breakpoints::new();
    breakpoints.insert(addr);
    (0..frames).any(|_| machine.run(&breakpoints, None) == Stop::Breakpoint(addr))
}

fn start(machine: &mut Machine, code: &[u8]) {
    (CODE..).zip(code).for_each(|(addr, &byte)| machine.poke(addr, byte));
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.sp, cpu.halted) = (CODE, 0xF000, false);
}

/// Calls a ROM routine on the buffer, and says whether it returned.
fn call(machine: &mut Machine, routine: u16, af: u16, length: u16) -> bool {
    let [low, high] = routine.to_le_bytes();
    start(machine, &[0xCD, low, high, 0x18, 0xFE]);
    let cpu = machine.cpu_mut();
    (cpu.af, cpu.ix, cpu.de) = (af, BUFFER, length);
    reaches(machine, CODE + 3, 600)
}

fn file(kind: HeaderKind, name: &str, payload: &[u8]) -> Vec<Vec<u8>> {
    let name = format!("{name:10}").into_bytes().try_into().unwrap();
    let length = payload.len() as u16;
    let header = Header { kind, name, length, parameter1: BUFFER, parameter2: length };
    vec![header.to_block(), block(0xFF, payload)]
}

fn code(name: &str, byte: u8) -> Vec<Vec<u8>> {
    file(HeaderKind::Code, name, &[byte])
}

/// The program `1 REM`.
fn program(name: &str) -> Vec<Vec<u8>> {
    file(HeaderKind::Program, name, &[0, 1, 2, 0, 0xEA, 0x0D])
}

/// Types `LOAD "name" CODE` and returns the byte that it loads.
fn load_code(machine: &mut Machine, name: &str) -> u8 {
    machine.poke(BUFFER, 0);
    type_in(machine, &format!("j\"{name}\""));
    for keys in [Keys::EXTENDED_MODE, Keys::NONE] {
        machine.set_keys(keys);
        run_frames(machine, 8);
    }
    type_in(machine, "i\n");
    run_frames(machine, if machine.deck().is_instant() { 10 } else { 700 });
    machine.peek(BUFFER)
}

#[test]
fn each_sample_tape_loads_the_same_memory_instantly_and_from_its_signal() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let read = |name: &str| corpus.read(&format!("conformance/formats/{name}"));
    for name in ["standard.tap", "standard.tzx", "turbo.tzx", "tone-loop.tzx", "direct-info.tzx"] {
        let [instant, real] = [true, false].map(|instant| {
            let mut machine = booted();
            machine.deck_mut().insert(Tape::read(&read(name)).unwrap());
            machine.deck_mut().set_instant(instant);
            type_in(&mut machine, "j\"\"\n");
            run_frames(&mut machine, 1);
            assert!(reaches(&mut machine, 0x8100, 6000), "{name}, instant: {instant}");
            assert!(machine.screen()[..] == read("pattern.scr"), "{name}, instant: {instant}");
            machine
        });
        assert!(instant.frames() < real.frames(), "{name}");
        // The keyboard's state, the frame counter and dead stack (also the one from before CLEAR)
        // depend on the time taken.
        let stack = real.cpu().sp;
        let varies = [0x5C00..0x5C08, 0x5C78..0x5C7B, stack - 64..stack, 0xFF18..0xFF58];
        let differing: Vec<u16> = (0x4000..=0xFFFF)
            .filter(|addr| !varies.iter().any(|range| range.contains(addr)))
            .filter(|&addr| instant.peek(addr) != real.peek(addr))
            .collect();
        assert!(differing.is_empty(), "{name}: {differing:04X?}");
    }
}

#[test]
fn the_load_trap_ends_as_the_rom_does_on_the_signal() {
    const LOAD: u16 = 0xFF01;
    const VERIFY: u16 = 0xFF00;
    let good = |payload: &[u8]| block(0xFF, payload);
    // The buffer starts as 1, 2, 3, 4, and three bytes are asked for.
    let cases = [
        ("loaded", LOAD, good(&[7, 8, 9]), true, 3, [7, 8, 9, 4]),
        ("verified", VERIFY, good(&[1, 2, 3]), true, 3, [1, 2, 3, 4]),
        ("bad checksum", LOAD, vec![0xFF, 7, 8, 9, 0x79], false, 3, [7, 8, 9, 4]),
        ("wrong flag", LOAD, block(0x81, &[7, 8, 9]), false, 0, [1, 2, 3, 4]),
        ("too short", LOAD, good(&[7]), false, 2, [7, 0xF8, 3, 4]),
        ("too long", LOAD, good(&[7, 8, 9, 10, 11]), false, 3, [7, 8, 9, 4]),
        ("verify mismatch", VERIFY, good(&[1, 9, 3]), false, 1, [1, 2, 3, 4]),
    ];
    for (why, af, bytes, succeeds, moved, buffer) in cases {
        let [trapped, heard] = [true, false].map(|instant| {
            let mut machine = booted();
            (0..4).for_each(|at| machine.poke(BUFFER + at, at as u8 + 1));
            machine.deck_mut().insert(Tape::from_blocks([bytes.clone()]));
            machine.deck_mut().set_instant(instant);
            assert!(call(&mut machine, LD_BYTES, af, 3), "{why}");
            let cpu = *machine.cpu();
            assert_eq!((cpu.f() & 1 == 1, cpu.ix, cpu.de), (succeeds, BUFFER + moved, 3 - moved));
            assert_eq!([0, 1, 2, 3].map(|at| machine.peek(BUFFER + at)), buffer, "{why}");
            cpu
        });
        // A and B are left with timings when the ROM gives up early.
        assert_eq!((trapped.f(), trapped.hl), (heard.f(), heard.hl), "{why}");
        if moved == 3 {
            assert_eq!((trapped.a(), trapped.bc >> 8), (heard.a(), heard.bc >> 8), "{why}");
        }
    }
}

#[test]
fn the_save_trap_records_the_block_and_hands_it_over_once() {
    let mut machine = booted();
    machine.poke_word(BUFFER, 0x0201);
    assert!(call(&mut machine, SA_BYTES, 0xFF00, 2));
    let cpu = machine.cpu();
    assert_eq!((cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.ix), (0x51, 0x0E, 0xFFFF, 0, BUFFER + 3));
    assert_eq!(machine.deck_mut().take_saved(), [[0xFF, 1, 2, 0xFC]]);
    assert!(machine.deck_mut().take_saved().is_empty());
}

#[test]
fn the_tape_moves_only_for_a_program_that_heeds_the_ear_bit() {
    let cases: [(&str, &[u8], bool); 5] = [
        ("the interrupt's key scan", &[0xFB, 0x76, 0x18, 0xFC], false),
        ("the ROM's key scan in a loop", &[0xCD, 0x8E, 0x02, 0x18, 0xFB], false),
        ("a tight wait for a key", &[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8], false),
        ("the same, counting in B", &[4, 0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF7], false),
        ("a loop on bit 6", &[0xDB, 0xFE, 0xE6, 0x40, 0x28, 0xFA, 0x18, 0xF8], true),
    ];
    for (why, program, moves) in cases {
        let mut machine = booted();
        machine.deck_mut().insert(Tape::from_blocks(vec![block(0xFF, &[1]); 9]));
        assert!(call(&mut machine, LD_BYTES, 0xFF01, 1));
        start(&mut machine, program);
        run_frames(&mut machine, 500);
        let deck = machine.deck();
        assert_eq!((deck.position() > 1, deck.is_playing()), (moves, moves), "{why}");
        assert_eq!(deck.last_activity().unwrap().by_trap, !moves, "{why}");
    }
}

#[test]
fn load_finds_a_name_on_either_tape_again_and_again() {
    let saves = [code("a", 1), code("b", 2), code("a", 3), code("c", 4)].concat();
    let tape = [code("c", 5), program("next"), code("d", 6)].concat();
    for instant in [true, false] {
        let mut machine = booted();
        machine.deck_mut().set_saves(saves.clone());
        machine.deck_mut().insert(Tape::from_blocks(tape.clone()));
        machine.deck_mut().set_instant(instant);
        for (name, byte) in [("a", 3), ("b", 2), ("c", 5), ("c", 5), ("d", 6), ("c", 5), ("a", 3)] {
            assert_eq!(load_code(&mut machine, name), byte, "{name}, instant: {instant}");
        }
    }
}

#[test]
fn a_load_that_finds_nothing_waits_and_leaves_the_next_part_alone() {
    let mut machine = booted();
    machine.deck_mut().insert(Tape::from_blocks(program("part 2")));
    assert_eq!(load_code(&mut machine, "missing"), 0);
    assert!(machine.deck().is_starved());

    machine.set_keys(Keys::BREAK);
    run_frames(&mut machine, 10);
    machine.set_keys(Keys::NONE);
    run_frames(&mut machine, 10);
    assert!(!machine.deck().is_starved());
    type_in(&mut machine, "j\"\"\n");
    run_frames(&mut machine, 10);
    assert_eq!(machine.deck().blocks_read(), 2);
}

#[test]
fn a_headerless_load_takes_the_inserted_or_newest_block_that_fits() {
    let position = |byte: u8| block(0xFF, &[byte, 0]);
    let saves = vec![position(1), position(2), block(0xFF, &[3])];
    let cases = [
        ("no tape", vec![], 2),
        ("a next part is not a position", program("part 2"), 2),
        ("the inserted tape comes first", vec![block(0xFF, &[8]), position(9)], 9),
    ];
    let load = |machine: &mut Machine| {
        machine.poke(BUFFER, 0);
        assert!(call(machine, LD_BYTES, 0xFF01, 2));
        machine.peek(BUFFER)
    };
    for (why, tape, byte) in cases {
        let mut machine = booted();
        machine.deck_mut().set_saves(saves.clone());
        machine.deck_mut().insert(Tape::from_blocks(tape));
        assert_eq!([load(&mut machine), load(&mut machine)], [byte; 2], "{why}");
        machine.poke(BUFFER, 77);
        assert!(call(&mut machine, SA_BYTES, 0xFF00, 2));
        assert_eq!(load(&mut machine), 77, "{why}, until the player saves");
    }
}

#[test]
fn real_games_load_the_position_that_they_saved() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut saved_by = [0; 3];
    for game in corpus.paw_games() {
        let snapshot = Snapshot::read(&std::fs::read(&game.prompt).unwrap()).unwrap();
        let command = |machine: &mut Machine, lines: &[&str]| {
            for line in lines {
                type_in(machine, line);
                run_frames(machine, 150);
            }
        };
        let mut machine = Machine::from_snapshot(&snapshot);
        command(&mut machine, &["save\n", "one\n", "\n"]);
        let saved = machine.deck_mut().take_saved();
        if saved.is_empty() {
            // This game asks questions of its own first.
            continue;
        }
        let mut machine = Machine::from_snapshot(&snapshot);
        machine.deck_mut().set_saves([saved.clone(), code("later", 1)].concat());
        command(&mut machine, &["load\n", "one\n"]);
        assert_eq!(machine.deck().blocks_read(), saved.len() as u64, "{}", game.name);
        assert!(!machine.deck().is_starved(), "{}", game.name);
        saved_by[saved.len()] += 1;
    }
    assert!(saved_by[1] >= 6 && saved_by[2] >= 9, "with no header, and with one: {saved_by:?}");
}
