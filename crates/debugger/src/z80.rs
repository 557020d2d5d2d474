//! The machine under the game: registers, memory and instructions.

use pawprint_cpu::Instruction;
use pawprint_machine::Machine;

use super::arguments::pairs;

const BYTES_PER_ROW: usize = 16;

pub(super) fn registers(machine: &Machine) -> Vec<String> {
    let cpu = machine.cpu();
    let cells = pairs(cpu).map(|(name, value)| format!("{name:<3} ${value:04X}"));
    let mut lines: Vec<_> = cells.chunks(6).map(|row| row.join("  ")).collect();
    let letter =
        |(bit, name): (usize, char)| if cpu.f() & (0x80_u8 >> bit) != 0 { name } else { '-' };
    let flags: String = "SZYHXPNC".char_indices().map(letter).collect();
    let (i, r, mode, interrupts) = (cpu.i, cpu.r, cpu.im, if cpu.iff1 { "EI" } else { "DI" });
    lines.push(format!(
        "F {flags}  I ${i:02X}  R ${r:02X}  IM {mode}  {interrupts}  paging ${:02X}  T-state {}",
        machine.paging(),
        machine.t_state()
    ));
    lines
}

pub(super) fn memory(machine: &Machine, start: u16, count: u16) -> Vec<String> {
    let addresses: Vec<u16> = (0..count).map(|offset| start.wrapping_add(offset)).collect();
    let row = |row: &[u16]| {
        let bytes: Vec<u8> = row.iter().map(|&address| machine.peek(address)).collect();
        let letter =
            |&byte: &u8| if (b' '..=b'~').contains(&byte) { char::from(byte) } else { '.' };
        format!(
            "${:04X}  {:<47}  {}",
            row[0],
            hex(&bytes),
            String::from_iter(bytes.iter().map(letter))
        )
    };
    addresses.chunks(BYTES_PER_ROW).map(row).collect()
}

/// The lines, and the address after them.
pub(super) fn disassemble(machine: &Machine, mut address: u16, count: u16) -> (Vec<String>, u16) {
    let mut lines = Vec::new();
    for _ in 0..count {
        let bytes = [0, 1, 2, 3].map(|offset| machine.peek(address.wrapping_add(offset)));
        let instruction = Instruction::decode(address, bytes);
        let arrow = if address == machine.cpu().pc { "=>" } else { "" };
        let bytes = hex(instruction.bytes());
        lines.push(format!("{arrow:<2} ${address:04X}  {bytes:<11}  {instruction}"));
        address = instruction.end();
    }
    (lines, address)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}
