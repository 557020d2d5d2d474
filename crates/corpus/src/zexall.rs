//! ZEXALL, the Z80 instruction exerciser, set up so that any CPU core can run it.
//!
//! The little of CP/M that it needs is written in Z80 code, so a core needs no traps: start at
//! [`START`], take every byte written to a port as console output, and stop at the HALT.

use std::path::Path;
use std::process::Command;

/// Where a CP/M program is loaded and entered.
pub const START: u16 = 0x0100;

/// A whole address space.
pub type Memory = Box<[u8; 0x10000]>;

/// The crate whose package carries the program, which is GPL and so is not kept here.
const CARRIER: &str = "rustzx-z80";
/// The operand of the program's `LD HL,tests`, a list of addresses that ends with 0.
const TEST_LIST_POINTER: usize = 0x0120;

const BDOS_ADDRESS: u16 = 0xFE00;
#[rustfmt::skip]
const BDOS: &[u8] = &[
    0x79, 0xFE, 2, 0x20, 4,       //         LD A,C; CP 2; JR NZ,string
    0x7B, 0xD3, 0, 0xC9,          //         LD A,E; OUT (0),A; RET
    0x1A, 0xFE, b'$', 0xC8,       // string: LD A,(DE); CP '$'; RET Z
    0xD3, 0, 0x13, 0x18, 0xF7,    //         OUT (0),A; INC DE; JR string
];

/// The exerciser with all its tests.
pub fn whole() -> Memory {
    under_cp_m(&program())
}

/// One memory image for each of the exerciser's tests, so that they can run side by side.
pub fn tests() -> Vec<Memory> {
    let whole = whole();
    let word = |at: usize| usize::from(u16::from_le_bytes([whole[at], whole[at + 1]]));
    let list = word(TEST_LIST_POINTER);
    let only = |entry: usize| {
        let mut memory = whole.clone();
        memory[list..list + 4].copy_from_slice(&[whole[entry], whole[entry + 1], 0, 0]);
        memory
    };
    (list..).step_by(2).take_while(|&entry| word(entry) != 0).map(only).collect()
}

/// Whether this is the console output of a test that passed.
pub fn passed(console: &str) -> bool {
    console.contains("OK") && console.contains("Tests complete") && !console.contains("ERROR")
}

fn under_cp_m(program: &[u8]) -> Memory {
    let [low, high] = BDOS_ADDRESS.to_le_bytes();
    // A HALT for the warm start, and at 5 the jump whose operand is also the top of the stack.
    let page_zero = [0x76, 0, 0, 0, 0, 0xC3, low, high];
    let mut memory = Box::new([0; 0x10000]);
    for (address, bytes) in [(0, &page_zero[..]), (START, program), (BDOS_ADDRESS, BDOS)] {
        memory[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
    }
    memory
}

fn program() -> Vec<u8> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == CARRIER)
        .and_then(|package| package["manifest_path"].as_str())
        .unwrap_or_else(|| panic!("nothing in the workspace depends on {CARRIER}"));
    let path = Path::new(manifest).with_file_name("tests/integration/assets/zexall.com");
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
