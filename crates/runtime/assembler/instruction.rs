//! Instructions to bytes, by way of their shape: `ld a,(ix+1)` is `ld a,(hl)` with a prefix.

use std::collections::HashMap;

use super::Pass;

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const PAIRS: [&str; 4] = ["bc", "de", "hl", "sp"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const OTHER_NAMES: [&str; 8] = ["af", "af'", "i", "r", "(bc)", "(de)", "(sp)", "(c)"];

/// What follows an opcode.
#[derive(Clone, Copy)]
enum Tail {
    Nothing,
    Byte,
    Word,
    Relative,
}

/// By shape, in which `#` is any value.
pub struct Opcodes(HashMap<String, (u16, Tail)>);

impl Opcodes {
    pub fn new() -> Self {
        use Tail::*;
        let mut table = HashMap::new();
        // In each row, `@` stands for each name in turn, and the opcode rises by a step.
        let mut row = |shape: &str, names: &[&str], first: u16, step: u16, tail| {
            for (index, name) in (0..).zip(names) {
                table.insert(shape.replace('@', name), (first + index * step, tail));
            }
        };
        let sums = ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];
        let shifts = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
        for (index, register) in (0..).zip(REGISTERS) {
            row(&format!("ld @,{register}"), &REGISTERS, 0x40 + index, 8, Nothing);
            row(&format!("@{register}"), &sums, 0x80 + index, 8, Nothing);
            row(&format!("@ {register}"), &shifts, 0xCB00 + index, 8, Nothing);
            for bit in 0..8 {
                let first = 0xCB40 + bit * 8 + index;
                row(&format!("@ {bit},{register}"), &["bit", "res", "set"], first, 0x40, Nothing);
            }
            row(&format!("rst {}", index * 8), &[""], 0xC7 + index * 8, 0, Nothing);
            if register != "(hl)" {
                row("in @,(c)", &[register], 0xED40 + index * 8, 0, Nothing);
                row("out (c),@", &[register], 0xED41 + index * 8, 0, Nothing);
            }
        }
        let stacked = ["bc", "de", "hl", "af"];
        row("@#", &sums, 0xC6, 8, Byte);
        row("inc @", &REGISTERS, 0x04, 8, Nothing);
        row("dec @", &REGISTERS, 0x05, 8, Nothing);
        row("ld @,#", &REGISTERS, 0x06, 8, Byte);
        row("ld @,#", &PAIRS, 0x01, 16, Word);
        row("inc @", &PAIRS, 0x03, 16, Nothing);
        row("dec @", &PAIRS, 0x0B, 16, Nothing);
        row("add hl,@", &PAIRS, 0x09, 16, Nothing);
        row("sbc hl,@", &PAIRS, 0xED42, 16, Nothing);
        row("adc hl,@", &PAIRS, 0xED4A, 16, Nothing);
        row("ld (#),@", &PAIRS, 0xED43, 16, Word);
        row("ld @,(#)", &PAIRS, 0xED4B, 16, Word);
        // These replace the longer forms for HL just above.
        row("ld @", &["(#),hl", "hl,(#)", "(#),a", "a,(#)"], 0x22, 8, Word);
        row("ld @", &["(bc),a", "a,(bc)", "(de),a", "a,(de)"], 0x02, 8, Nothing);
        row("pop @", &stacked, 0xC1, 16, Nothing);
        row("push @", &stacked, 0xC5, 16, Nothing);
        row("ret @", &CONDITIONS, 0xC0, 8, Nothing);
        row("jp @,#", &CONDITIONS, 0xC2, 8, Word);
        row("call @,#", &CONDITIONS, 0xC4, 8, Word);
        row("jr @,#", &CONDITIONS[..4], 0x20, 8, Relative);
        row("@ #", &["djnz", "jr"], 0x10, 8, Relative);
        row("@ #", &["jp", "call"], 0xC3, 10, Word);
        row("@", &["out (#),a", "in a,(#)"], 0xD3, 8, Byte);
        row("@", &["nop", "ex af,af'"], 0x00, 8, Nothing);
        row("@", &["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"], 0x07, 8, Nothing);
        row("@", &["halt"], 0x76, 0, Nothing);
        row("@", &["ret", "exx", "jp (hl)", "ld sp,hl"], 0xC9, 16, Nothing);
        row("@", &["ex (sp),hl", "ex de,hl", "di", "ei"], 0xE3, 8, Nothing);
        row("@", &["neg", "retn", "im 0"], 0xED44, 1, Nothing);
        row("@", &["reti"], 0xED4D, 0, Nothing);
        row("im @", &["1", "2"], 0xED56, 8, Nothing);
        row("@", &["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"], 0xED47, 8, Nothing);
        row("ld@", &["i", "d", "ir", "dr"], 0xEDA0, 8, Nothing);
        row("cp@", &["i", "d", "ir", "dr"], 0xEDA1, 8, Nothing);
        row("in@", &["i", "d", "ir", "dr"], 0xEDA2, 8, Nothing);
        row("@", &["outi", "outd", "otir", "otdr"], 0xEDA3, 8, Nothing);
        table.remove("ld (hl),(hl)");
        Self(table)
    }
}

#[derive(Default)]
struct Operand<'a> {
    shape: String,
    /// The byte that turns HL into an index register.
    prefix: Option<u8>,
    displacement: Option<&'a str>,
    value: Option<&'a str>,
}

impl<'a> Operand<'a> {
    fn parse(text: &'a str) -> Self {
        let shaped = |shape: &str| Self { shape: shape.into(), ..Self::default() };
        let inside = in_brackets(text);
        for (name, prefix) in [("ix", Some(0xDD)), ("iy", Some(0xFD))] {
            match (text.strip_prefix(name), inside.and_then(|it| it.strip_prefix(name))) {
                (Some(""), _) => return Self { prefix, ..shaped("hl") },
                (Some(half @ ("h" | "l")), _) => return Self { prefix, ..shaped(half) },
                (_, Some(rest)) if rest.is_empty() || rest.starts_with([' ', '+', '-']) => {
                    return Self { prefix, displacement: Some(rest), ..shaped("(hl)") };
                }
                _ => {}
            }
        }
        if [&REGISTERS[..], &PAIRS, &CONDITIONS, &OTHER_NAMES].concat().contains(&text) {
            return shaped(text);
        }
        Self { value: inside.or(Some(text)), ..shaped(if inside.is_some() { "(#)" } else { "#" }) }
    }
}

/// What is inside one pair of brackets round the whole text, which `(1)*(2)` lacks.
fn in_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let depth = inside.bytes().try_fold(0u32, |depth, byte| match byte {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth.map(|_| inside.trim())
}

/// Whether a prefix would change exactly those operands that name an index register.
fn can_be_indexed(operands: &[Operand], prefix: u8, opcode: u16) -> bool {
    const EX_DE_HL: u16 = 0xEB;
    let has_memory = operands.iter().any(|operand| operand.shape == "(hl)");
    let changed: &[&str] = if has_memory { &["(hl)"] } else { &["h", "l", "hl"] };
    let is_as_written = |it: &Operand| it.prefix == changed.contains(&&*it.shape).then_some(prefix);
    let has_form =
        if opcode >> 8 == 0xCB { has_memory } else { opcode < 0x100 && opcode != EX_DE_HL };
    has_form && operands.iter().all(is_as_written)
}

impl Pass<'_> {
    pub(super) fn instruction(&mut self, mnemonic: &str, operands: &[&str]) -> Option<Vec<u8>> {
        let mut operands: Vec<_> = operands.iter().map(|text| Operand::parse(text)).collect();
        if matches!(mnemonic, "bit" | "res" | "set" | "rst" | "im") {
            let first = operands.first_mut()?;
            first.shape = self.value(first.value.take()?).to_string();
        }
        let shapes: Vec<_> = operands.iter().map(|operand| &*operand.shape).collect();
        let shape = format!("{mnemonic} {}", shapes.join(","));
        let &(opcode, tail) = self.opcodes.0.get(shape.trim_end())?;

        let [escape, last] = opcode.to_be_bytes();
        let mut bytes = if escape == 0 { vec![last] } else { vec![escape, last] };
        match operands.iter().find_map(|operand| operand.displacement) {
            Some("") if mnemonic == "jp" => {}
            Some(_) if mnemonic == "jp" => return None,
            Some(text) => {
                let offset = self.value(&format!("0{text}"));
                bytes.insert(1, self.within(offset, -128, 127, "an index") as u8);
            }
            None => {}
        }
        if let Some(prefix) = operands.iter().find_map(|operand| operand.prefix) {
            can_be_indexed(&operands, prefix, opcode).then(|| bytes.insert(0, prefix))?;
        }
        let value = operands.iter().find_map(|operand| operand.value);
        match tail {
            Tail::Nothing => {}
            Tail::Byte => bytes.push(self.byte(value?)),
            Tail::Word => bytes.extend(self.word(value?)),
            Tail::Relative => {
                let distance = self.try_value(value?).map_or(0, |target| target - self.here - 2);
                bytes.push(self.within(distance, -128, 127, "a relative jump") as u8);
            }
        }
        Some(bytes)
    }
}
