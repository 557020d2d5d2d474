//! EXTERN, to machine code and to BASIC.

use pawprint_machine::screen_text;
use pawprint_media::Model;
use pawprint_runtime::runtime;

use crate::assembler::assemble;
use crate::rig::{Rig, store};

const JP: u8 = 0xC3;
const PROG: u16 = 0x5C53;
/// VARS, E_LINE, WORKSP, STKBOT and STKEND, which all lie above the program.
const POINTERS_ABOVE: [u16; 5] = [0x5C4B, 0x5C59, 0x5C61, 0x5C63, 0x5C65];
const KEYWORDS: [(&str, u8); 8] = [
    ("USR", 0xC0),
    ("STOP", 0xE2),
    ("GOSUB", 0xED),
    ("POKE", 0xF4),
    ("PRINT", 0xF5),
    ("RANDOMIZE", 0xF9),
    ("CLS", 0xFB),
    ("RETURN", 0xFE),
];

#[test]
fn the_entries_lie_where_authors_expect_them() {
    for (spanish, flags, extvec) in [(false, 34224, 34768), (true, 34240, 34784)] {
        let it = runtime(spanish);
        assert_eq!((it.flags, it.extvec, it.load_and_start), (flags, extvec, extvec + 9));
        assert_eq!(usize::from(it.origin) + it.bytes.len(), 0x9300);
        assert!((0x7000..it.origin).contains(&it.ramtop));
    }
}

#[test]
fn machine_code_gets_the_number_its_flag_and_its_object() {
    let mut rig = Rig::bare(Model::Spectrum48);
    let flags = rig.runtime.flags;
    assert_eq!(rig.call("do_extern", 200), Ok(()), "an unused EXTVEC returns");

    let source = "ld (hl),a\n inc a\n ld (de),a\n ld (ix+5),99\n ret";
    let code = assemble("", &|_| Ok(source.into()), &[]).unwrap().bytes;
    store(&mut rig.machine, 0xA000, &code);
    store(&mut rig.machine, rig.runtime.extvec, &[JP, 0x00, 0xA0]);
    rig.call("do_extern", 200).unwrap();
    let found = [200, 256 + 200, 5].map(|offset| rig.machine.peek(flags + offset));
    assert_eq!(found, [200, 201, 99]);
}

/// Words are keywords or stay as they are, and `#` stands before a number, for VAL.
fn with_basic(model: Model, lines: &[(u16, &str)]) -> Rig {
    let mut program = Vec::new();
    for (number, text) in lines {
        let encode = |word: &str| match KEYWORDS.iter().find(|&&(name, _)| name == word) {
            Some(&(_, token)) => vec![token],
            None if word.starts_with('#') => [b"\xB0\"", &word.as_bytes()[1..], b"\""].concat(),
            None => word.into(),
        };
        let line: Vec<u8> = text.split(' ').flat_map(encode).chain([13]).collect();
        program.extend([number.to_be_bytes(), (line.len() as u16).to_le_bytes()].concat());
        program.extend(line);
    }
    let mut rig = Rig::bare(model);
    let machine = &mut rig.machine;
    let start = machine.peek_word(PROG);
    store(machine, start, &[&program[..], &[0x80, 13, 0x80]].concat());
    for pointer in POINTERS_ABOVE {
        machine.poke_word(pointer, machine.peek_word(pointer) + program.len() as u16);
    }
    // As the 128K's own BASIC leaves it.
    machine.poke(0x5C3B, if model == Model::Spectrum128 { 0x10 } else { 0 });
    machine.poke(rig.runtime.extvec, JP);
    rig
}

#[test]
fn basic_runs_from_line_100_plus_n_until_it_stops() {
    let lines = [
        (100, "POKE #34324 , #1 : STOP"),
        (101, "GOSUB #200 : POKE #34324 , #2 : STOP"),
        (102, "POKE #34324 , #3 : GOSUB #201"),
        (103, "RETURN"),
        (104, "CLS : RANDOMIZE USR #34771 : PRINT \"Hello\" ; : STOP"),
        (200, "RETURN"),
        (201, "STOP"),
        (355, "POKE #34324 , #4"),
    ];
    let cases = [
        ("a plain line", 0, Ok(1)),
        ("a subroutine", 1, Ok(2)),
        ("STOP within a subroutine", 2, Ok(3)),
        ("the end of the program", 255, Ok(4)),
        ("an error is reported", 3, Err(7)),
    ];
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut rig = with_basic(model, &lines);
        for (why, number, expected) in cases {
            let outcome = rig.call("do_extern", number);
            assert_eq!(outcome.map(|()| rig.machine.peek(34324)), expected, "{why}, {model:?}");
        }
        rig.call("do_extern", 4).unwrap();
        assert_eq!(screen_text(&rig.machine, &[]).trim(), "Hello");
    }
}
