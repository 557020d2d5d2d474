//! Decodes known code, and cuts it into blocks: each is entered only at its top, and every jump within
//! it goes forward or to the top.

use std::collections::{BTreeMap, BTreeSet};

/// A byte of code, if it is known.
pub type Byte = Option<u8>;

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Next,
    /// To the target, or where a register or the stack says.
    Jump {
        target: Option<u16>,
        is_conditional: bool,
    },
    Call {
        target: Option<u16>,
    },
}

pub struct Instruction {
    pub address: u16,
    pub prefix: u8,
    pub opcode: u8,
    /// All the bytes that follow the opcode.
    pub operands: Vec<Byte>,
    pub flow: Flow,
    pub next: u16,
}

impl Instruction {
    /// `None` for what is not known, or is best left to its handler.
    fn decode(code: &[Byte], address: u16) -> Option<Self> {
        let bytes: [Byte; 4] = std::array::from_fn(|at| *code.get(usize::from(address) + at)?);
        let (prefix, opcode) = match bytes[0]? {
            prefix @ (0xCB | 0xDD | 0xED | 0xFD) => (prefix, bytes[1]?),
            opcode => (0, opcode),
        };
        let decoded =
            pawprint_cpu::Instruction::decode(address, bytes.map(Option::unwrap_or_default));
        let operands = bytes[..decoded.bytes().len()].get(1 + usize::from(prefix != 0)..)?.to_vec();
        let next = address + decoded.bytes().len() as u16;
        let absolute = || Some(u16::from_le_bytes([bytes[1]?, bytes[2]?]));
        let relative = || Some(next.wrapping_add_signed((bytes[1]? as i8).into()));
        let jump = |target, is_conditional| Flow::Jump { target, is_conditional };
        let flow = match (prefix, opcode) {
            // HALT; LD I,A, which can change contention; RETI, RETN; and the block instructions.
            (0, 0x76) | (0xED, 0x47 | 0xA0..) => return None,
            (0xED, _) if opcode & 7 == 5 => return None,
            (0, 0x18) => jump(relative(), false),
            (0, 0x10 | 0x20 | 0x28 | 0x30 | 0x38) => jump(relative(), true),
            (0, 0xC3) => jump(absolute(), false),
            (0, 0xC9) | (0 | 0xDD | 0xFD, 0xE9) => jump(None, false),
            (0, 0xCD) => Flow::Call { target: absolute() },
            (0, 0xC0..) => match opcode & 7 {
                0 => jump(None, true),
                2 => jump(absolute(), true),
                4 => Flow::Call { target: absolute() },
                7 => Flow::Call { target: Some((opcode & 0x38).into()) },
                _ => Flow::Next,
            },
            _ => Flow::Next,
        };
        Some(Self { address, prefix, opcode, operands, flow, next })
    }

    pub fn target(&self) -> Option<u16> {
        match self.flow {
            Flow::Jump { target, .. } | Flow::Call { target } => target,
            Flow::Next => None,
        }
    }

    pub fn falls_through(&self) -> bool {
        matches!(self.flow, Flow::Next | Flow::Jump { is_conditional: true, .. })
    }

    pub fn uses_port(&self) -> bool {
        matches!((self.prefix, self.opcode), (0, 0xD3 | 0xDB))
            || self.prefix == 0xED && self.opcode & 6 == 0
    }
}

/// The blocks in these stretches of `code`, by their first addresses.
pub fn blocks(code: &[Byte], stretches: &[(u16, u16)]) -> BTreeMap<u16, Vec<Instruction>> {
    let mut instructions = Vec::new();
    for &(mut address, last) in stretches {
        while address <= last {
            let instruction = Instruction::decode(code, address);
            let skipped = if code[usize::from(address)] == Some(0xED) { 2 } else { 1 };
            address = instruction.as_ref().map_or(address + skipped, |it| it.next);
            instructions.extend(instruction);
        }
    }
    let jumps = || instructions.iter().filter_map(|it| Some((it, it.target()?)));
    let mut tops: BTreeSet<u16> = stretches.iter().map(|&(first, _)| first).collect();
    for (before, after) in instructions.iter().zip(&instructions[1..]) {
        let is_reached = before.falls_through() && before.next == after.address
            || jumps().any(|(_, target)| target == after.address);
        if !is_reached || matches!(before.flow, Flow::Call { .. }) {
            tops.insert(after.address);
        }
    }
    // Each new top can part another jump from its target.
    while let Some((_, target)) = jumps().find(|&(jump, target)| {
        let stays_within = matches!(jump.flow, Flow::Jump { .. })
            && jump.next <= target
            && tops.range(jump.next..=target).next().is_none();
        !stays_within && !tops.contains(&target)
    }) {
        tops.insert(target);
    }
    let mut blocks: BTreeMap<u16, Vec<Instruction>> = BTreeMap::new();
    for instruction in instructions {
        let open = blocks.last_entry().filter(|_| !tops.contains(&instruction.address));
        match open {
            Some(mut block) => block.get_mut().push(instruction),
            None => _ = blocks.insert(instruction.address, vec![instruction]),
        }
    }
    blocks
}
