//! Writes a function for each block of known code, as calls to `src/fused.rs`, and the tables that lead to them.

use std::collections::{BTreeMap, BTreeSet};

use crate::listing::{Byte, Flow, Instruction, blocks};
use crate::routines;

pub fn source(rom: &[Byte]) -> String {
    let mut pieces = vec![Piece::new("rom".into(), None, rom.to_vec(), routines::ROM)];
    for (number, &(bank, shape)) in routines::RAM.iter().enumerate() {
        let code: Vec<Byte> = shape.split(' ').map(|it| u8::from_str_radix(it, 16).ok()).collect();
        let whole = (0, code.len() as u16 - 1);
        pieces.push(Piece::new(format!("ram{number}"), Some(bank), code, &[whole]));
    }
    let (mut source, mut names, mut in_rom, mut in_ram) = (String::new(), vec![], vec![], vec![]);
    for piece in &pieces {
        for (&top, block) in &piece.blocks {
            source += &piece.function(top, block);
            names.push(piece.name_of(top));
            if piece.is_rom() {
                in_rom.push((top, names.len()));
            } else if let [Some(first), second, ..] = piece.code[usize::from(top)..] {
                let seconds = second.map_or(0..=15, |it| it / 16..=it / 16);
                in_ram
                    .extend(seconds.map(|it| (u16::from(first) * 16 + u16::from(it), names.len())));
            }
        }
    }
    let firsts: BTreeSet<u16> = in_ram.iter().map(|&(first, _)| first).collect();
    assert_eq!(firsts.len(), in_ram.len(), "two blocks in RAM start alike");
    source += &format!("pub static BLOCKS: [BlockFn; {}] = [{}];\n", names.len(), names.join(", "));
    source += &format!("pub static IN_ROM: [u8; 0x4000] = index(&{in_rom:?});\n");
    source + &format!("pub static IN_RAM: [u8; 0x1000] = index(&{in_ram:?});\n")
}

/// The ROM, or one shape, whose addresses count from its first byte.
struct Piece {
    name: String,
    bank: Option<usize>,
    code: Vec<Byte>,
    blocks: BTreeMap<u16, Vec<Instruction>>,
}

impl Piece {
    fn new(name: String, bank: Option<usize>, code: Vec<Byte>, stretches: &[(u16, u16)]) -> Self {
        Self { name, bank, blocks: blocks(&code, stretches), code }
    }

    fn is_rom(&self) -> bool {
        self.bank.is_none()
    }

    fn name_of(&self, top: u16) -> String {
        format!("{}_{top:04x}", self.name)
    }

    fn function(&self, top: u16, block: &[Instruction]) -> String {
        let end = block.last().map_or(top, |last| last.next);
        let is_inside = |address| block[1..].iter().any(|it| it.address == address);
        let labels: BTreeSet<u16> =
            block.iter().filter_map(Instruction::target).filter(|&it| is_inside(it)).collect();
        let go_to = |address: u16| match address {
            _ if address == top => "if b.has_time() { continue 'top } return b.leave();".to_owned(),
            _ if labels.contains(&address) => format!("break 'at_{address:04x};"),
            _ if self.blocks.contains_key(&address) => {
                format!("return b.enter({});", self.name_of(address))
            }
            _ => "return b.leave();".to_owned(),
        };

        let mut lines = vec![format!(
            "fn {}(run: &mut Run, board: &mut Board, pc: u16, fetches: i64, clock: u64) -> bool {{",
            self.name_of(top)
        )];
        let size = (end - top, block.len());
        let (start, code) = match self.is_rom() {
            true => (top.to_string(), &[][..]),
            false => ("pc".to_owned(), &self.code[usize::from(top)..usize::from(end)]),
        };
        lines.push(format!(
            "let mut b = Block::new(run, board, {:?}, {start}, {size:?}, (fetches, clock));",
            self.bank
        ));
        lines.push(format!("if !b.may_run(&{code:?}) {{ return b.decline(); }}"));
        lines.push("'top: loop {".to_owned());
        lines.extend(labels.iter().rev().map(|label| format!("'at_{label:04x}: {{")));
        for it in block {
            if labels.contains(&it.address) {
                lines.push("}".to_owned());
            }
            lines.push(step(it, top));
            if it.uses_port() || !self.is_rom() {
                lines.push("if b.is_stale { return b.decline(); }".to_owned());
            }
            let is_next = format!("b.is_at({})", it.next - top);
            let taken = it.target().map_or("return b.leave();".to_owned(), go_to);
            match it.flow {
                Flow::Next => {}
                Flow::Jump { is_conditional: false, .. } => lines.push(taken),
                _ => lines.push(format!("if !{is_next} {{ {taken} }}")),
            }
            let runs_on = it.falls_through() && is_inside(it.next);
            if !runs_on && !matches!(it.flow, Flow::Jump { is_conditional: false, .. }) {
                lines.push(go_to(it.next));
            }
        }
        lines.join("\n") + "\n}}\n"
    }
}

fn step(instruction: &Instruction, top: u16) -> String {
    let Instruction { address, prefix, opcode, operands, next, .. } = instruction;
    let first = next - top - operands.len() as u16;
    let operand =
        |(byte, at): (&Byte, u16)| byte.map_or(format!("b.peek({at})"), |it| it.to_string());
    let mut values: Vec<String> = operands.iter().zip(first..).map(operand).collect();
    values.resize(2, "0".to_owned());
    let (offset, count, values) = (address - top, operands.len(), values.join(", "));
    format!("b.step::<{prefix}, {opcode}>({offset}, {count}, [{values}]);")
}
