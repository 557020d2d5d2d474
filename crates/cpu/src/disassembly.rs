//! Instructions as assembly language.

use core::fmt::{self, Write};

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "h", "l", "m", "A"];
const PLAIN_REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const PAIRS: [&str; 4] = ["BC", "DE", "x", "SP"];
const STACKED_PAIRS: [&str; 4] = ["BC", "DE", "x", "AF"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const DIGITS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

/// The text of an instruction in pieces. Small letters stand for what varies: `n` a byte, `w` a
/// word, `j` a relative jump, and `x`, `h`, `l` and `m` for HL, H, L and (HL) or what a prefix
/// makes of them.
type Pattern = [&'static str; 6];

/// One instruction, documented or not, which displays in Zilog's mnemonics.
///
/// ```
/// let instruction = pawprint_cpu::Instruction::decode(0x8000, [0xDD, 0x7E, 0x26, 0]);
/// assert_eq!((instruction.to_string().as_str(), instruction.bytes().len()), ("LD A,(IX+$26)", 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    address: u16,
    bytes: [u8; 4],
    length: u8,
    /// Where the operands begin.
    operands: u8,
    index: Option<&'static str>,
    pattern: Pattern,
}

impl Instruction {
    /// Decodes the bytes found at `address`. What does nothing and has no name is a `DEFB`.
    pub fn decode(address: u16, bytes: [u8; 4]) -> Self {
        let index = match bytes[0] {
            0xDD => Some("IX"),
            0xFD => Some("IY"),
            _ => None,
        };
        let (operands, pattern) = match bytes {
            [0xCB, opcode, ..] => (2, bitwise(opcode, false)),
            [0xED, opcode, ..] => extended(opcode).map_or((0, of(["DEFB n,n"])), |it| (2, it)),
            [0xDD | 0xFD, 0xCB, _, opcode] => (2, bitwise(opcode, true)),
            [0xDD | 0xFD, opcode, ..] => match plain(opcode) {
                pattern if letters(pattern).any(|letter| "xhlm".contains(letter)) => (2, pattern),
                _ => (0, of(["DEFB n"])),
            },
            [opcode, ..] => (1, plain(opcode)),
        };
        let size = |letter| match letter {
            'n' | 'j' => 1,
            'w' => 2,
            'm' => u8::from(index.is_some()),
            _ => 0,
        };
        let length = match bytes {
            [0xDD | 0xFD, 0xCB, ..] => 4,
            _ => operands + letters(pattern).map(size).sum::<u8>(),
        };
        Self { address, bytes, length, operands, index, pattern }
    }

    /// The one to four bytes that it takes up.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// The address that follows it.
    pub fn end(&self) -> u16 {
        self.address.wrapping_add(self.length.into())
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut operands = self.bytes().iter().skip(self.operands.into());
        let mut next = || operands.next().copied().unwrap_or_default();
        // Beside (IX+d), H and L are themselves.
        let halved = self.index.filter(|_| letters(self.pattern).all(|letter| letter != 'm'));
        letters(self.pattern).try_for_each(|letter| match (letter, self.index) {
            ('n', _) => write!(f, "${:02X}", next()),
            ('w', _) => write!(f, "${:04X}", u16::from_le_bytes([next(), next()])),
            ('j', _) => write!(f, "${:04X}", self.end().wrapping_add_signed((next() as i8).into())),
            ('x', index) => f.write_str(index.unwrap_or("HL")),
            ('m', None) => f.write_str("(HL)"),
            ('m', Some(index)) => {
                let offset = next() as i8;
                let sign = if offset < 0 { '-' } else { '+' };
                write!(f, "({index}{sign}${:02X})", offset.unsigned_abs())
            }
            ('h' | 'l', _) => write!(f, "{}{}", halved.unwrap_or(""), letter.to_ascii_uppercase()),
            _ => f.write_char(letter),
        })
    }
}

fn of<const N: usize>(pieces: [&'static str; N]) -> Pattern {
    core::array::from_fn(|at| pieces.get(at).copied().unwrap_or(""))
}

fn letters(pattern: Pattern) -> impl Iterator<Item = char> {
    pattern.into_iter().flat_map(str::chars)
}

/// An opcode's three octal digits.
fn octal(opcode: u8) -> (usize, usize, usize) {
    let opcode = usize::from(opcode);
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

fn plain(opcode: u8) -> Pattern {
    const ARITHMETIC: [&str; 8] =
        ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
    let (group, row, column) = octal(opcode);
    let (pair, is_even) = (row / 2, row % 2 == 0);
    let one_of = |texts: [&'static str; 8]| of([texts[row]]);
    match (group, column) {
        (0, 0) if row < 4 => of([["NOP", "EX AF,AF'", "DJNZ j", "JR j"][row]]),
        (0, 0) => of(["JR ", CONDITIONS[row - 4], ",j"]),
        (0, 1) if is_even => of(["LD ", PAIRS[pair], ",w"]),
        (0, 1) => of(["ADD x,", PAIRS[pair]]),
        (0, 2) => {
            let (memory, register) =
                [("(BC)", "A"), ("(DE)", "A"), ("(w)", "x"), ("(w)", "A")][pair];
            load(memory, register, is_even)
        }
        (0, 3) => of([if is_even { "INC " } else { "DEC " }, PAIRS[pair]]),
        (0, 4) => of(["INC ", REGISTERS[row]]),
        (0, 5) => of(["DEC ", REGISTERS[row]]),
        (0, 6) => of(["LD ", REGISTERS[row], ",n"]),
        (0, _) => one_of(["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"]),
        (1, 6) if row == 6 => of(["HALT"]),
        (1, _) => of(["LD ", REGISTERS[row], ",", REGISTERS[column]]),
        (2, _) => of([ARITHMETIC[row], REGISTERS[column]]),
        (_, 0) => of(["RET ", CONDITIONS[row]]),
        (_, 1) if is_even => of(["POP ", STACKED_PAIRS[pair]]),
        (_, 1) => of([["RET", "EXX", "JP (x)", "LD SP,x"][pair]]),
        (_, 2) => of(["JP ", CONDITIONS[row], ",w"]),
        (_, 3) => {
            one_of(["JP w", "", "OUT (n),A", "IN A,(n)", "EX (SP),x", "EX DE,HL", "DI", "EI"])
        }
        (_, 4) => of(["CALL ", CONDITIONS[row], ",w"]),
        (_, 5) if is_even => of(["PUSH ", STACKED_PAIRS[pair]]),
        (_, 5) => of([["CALL w", "", "", ""][pair]]),
        (_, 6) => of([ARITHMETIC[row], "n"]),
        _ => of(["RST $", ["00", "08", "10", "18", "20", "28", "30", "38"][row]]),
    }
}

fn load(memory: &'static str, register: &'static str, stores: bool) -> Pattern {
    let (to, from) = if stores { (memory, register) } else { (register, memory) };
    of(["LD ", to, ",", from])
}

fn bitwise(opcode: u8, is_indexed: bool) -> Pattern {
    const SHIFTS: [&str; 8] = ["RLC ", "RRC ", "RL ", "RR ", "SLA ", "SRA ", "SLL ", "SRL "];
    let (group, row, column) = octal(opcode);
    let register = PLAIN_REGISTERS[column];
    let (target, copy) = match is_indexed {
        false => (register, ""),
        true if group == 1 || column == 6 => ("m", ""),
        true => ("m,", register),
    };
    match group {
        0 => of([SHIFTS[row], target, copy]),
        _ => of([["BIT ", "RES ", "SET "][group - 1], DIGITS[row], ",", target, copy]),
    }
}

fn extended(opcode: u8) -> Option<Pattern> {
    const BLOCKS: [[&str; 4]; 4] = [
        ["LDI", "CPI", "INI", "OUTI"],
        ["LDD", "CPD", "IND", "OUTD"],
        ["LDIR", "CPIR", "INIR", "OTIR"],
        ["LDDR", "CPDR", "INDR", "OTDR"],
    ];
    let (group, row, column) = octal(opcode);
    let (pair, is_even) = (PAIRS[row / 2], row % 2 == 0);
    let register_or = |other| if row == 6 { other } else { PLAIN_REGISTERS[row] };
    Some(match (group, column) {
        (1, 0) => of(["IN ", register_or("F"), ",(C)"]),
        (1, 1) => of(["OUT (C),", register_or("0")]),
        (1, 2) => of([if is_even { "SBC HL," } else { "ADC HL," }, pair]),
        (1, 3) => load("(w)", pair, is_even),
        (1, 4) => of(["NEG"]),
        (1, 5) => of([if row == 1 { "RETI" } else { "RETN" }]),
        (1, 6) => of(["IM ", ["0", "0", "1", "2"][row % 4]]),
        (1, _) => of([*["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"].get(row)?]),
        (2, 0..4) => of([BLOCKS[row.checked_sub(4)?][column]]),
        _ => return None,
    })
}
