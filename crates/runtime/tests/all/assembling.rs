//! The assembler that builds the runtime.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use pawprint_cpu::Instruction;

use crate::assembler::{Image, assemble};

fn image(source: &str) -> Result<Image, Vec<String>> {
    let read = |name: &str| match name {
        "main" => Ok(source.to_owned()),
        "part" => Ok("nop\n jp nowhere".to_owned()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    assemble("main", &read, &[("GIVEN", 7)])
}

#[test]
fn every_instruction_assembles_to_what_it_was_disassembled_from() {
    // Where several encodings read alike, any will do.
    let mut encodings: BTreeMap<String, Vec<Vec<u8>>> = BTreeMap::new();
    for (op, d) in (0..=255).flat_map(|op| [(op, 0x35), (op, 0x80)]) {
        let prefixed = [0xCB, 0xED, 0xDD, 0xFD].map(|prefix| [prefix, op, d, 0x12]);
        let indexed_bits = [0xDD, 0xFD].map(|prefix| [prefix, 0xCB, d, op & !7 | 6]);
        for bytes in prefixed.into_iter().chain(indexed_bits).chain([[op, d, 0x12, 0]]) {
            let instruction = Instruction::decode(0x8000, bytes);
            let is_unofficial = matches!(bytes, [0xED, 0x70 | 0x71, ..])
                || matches!(bytes, [0xDD | 0xFD, 0xCB, _, last] if last & 7 != 6);
            let text = instruction.to_string().to_lowercase();
            if !is_unofficial && !text.starts_with("defb") {
                encodings.entry(text).or_default().push(instruction.bytes().to_vec());
            }
        }
    }
    assert!(encodings.len() > 900, "only {}", encodings.len());
    for (text, expected) in encodings {
        let bytes = image(&format!("org $8000\n{text}")).unwrap().bytes;
        assert!(expected.contains(&bytes), "{text}: {bytes:02X?}, not {expected:02X?}");
    }
}

#[test]
fn source_means_what_the_readme_says() {
    let cases: &[(&str, &str, &[u8])] = &[
        ("numbers", "db 12,$1F,%101,'a',-1,GIVEN", &[12, 31, 5, 97, 255, 7]),
        ("precedence", "db 1+2*3,1<<2|1,(1+2)*3,8-2-1,2>1,~1&3", &[7, 5, 9, 5, 1, 2]),
        ("quoted separators", "db \"a;,'\",';',',','\"' ; 'no'", b"a;,';,\""),
        ("the other AF opens no quote", "ex af,af' ; swap, again", &[8]),
        ("brackets that are no address", "ld a,(1+1)*(2)\nld a,(2)", &[0x3E, 4, 0x3A, 2, 0]),
        ("local labels", "one:\n.x: db .x\ntwo: db .x,one.x\n.x:", &[0, 3, 0]),
        ("looking ahead", "org 9-size\nfrom: dw $\nsize equ $-from", &[7, 0]),
        ("nested conditions", "if 0\nif 1\nbad\nendif\nelse\ndb 1\nendif", &[1]),
        ("space and gaps", "ds 2,9\norg 3\nds 1\r\n", &[9, 9, 0, 0]),
    ];
    for &(why, source, expected) in cases {
        assert_eq!(image(source).unwrap().bytes, expected, "{why}");
    }
    let placed = image("org 5\nhere: nop").unwrap();
    assert_eq!((placed.origin, placed.symbols["here"]), (5, 5));
}

#[test]
fn every_error_is_reported_once_with_its_place() {
    let cases: &[(&str, &[&str])] = &[
        ("jr far\nds 128\nfar:", &["main:1: 128 is out of range for a relative jump"]),
        ("nop\norg 0\nnop", &["main:3: this overlaps what is already at $0000"]),
        ("x:\nx:", &["main:2: x is defined twice"]),
        ("ld a,(ix+128)", &["main:1: 128 is out of range for an index"]),
        ("ex de,ix", &["main:1: no such instruction: ex de,ix"]),
        ("add ix,hl", &["main:1: no such instruction: add ix,hl"]),
        ("ld h,ixl", &["main:1: no such instruction: ld h,ixl"]),
        ("assert 1 == 2", &["main:1: false: 1 == 2"]),
        ("db 1/0", &["main:1: 1 / 0 has no value"]),
        ("org $FFFF\ndw 0", &["main:2: this lies outside memory"]),
        ("if 1", &["main: an if in main has no endif"]),
        (
            "include \"part\"\ndb 256",
            &["part:2: nowhere is not defined", "main:2: 256 is out of range for a byte"],
        ),
    ];
    for &(source, expected) in cases {
        assert_eq!(image(source).unwrap_err(), expected, "{source}");
    }
}
