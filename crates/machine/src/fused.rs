//! Known code, run a block at a time: the busiest parts of BASIC's ROM, and a few loops in RAM.
//!
//! The build turns each block that `build/routines.rs` names into a function that calls the CPU's own
//! code for one instruction after another. With opcodes, operands and addresses as constants, the
//! compiler drops the decoding, adds up the T-states and computes only the flags that are read.
//! A block checks all that it relies on as it begins, so there is no cache to keep true.

use pawprint_cpu::Bus;
use pawprint_cpu::fused::{Handler, Run, arrive, go_on, step};
use pawprint_media::BANK_SIZE;

use crate::board::Board;

/// The RAM bank that is always in the second slot, where it is contended. Bank 2 is always in the third.
const SLOW_BANK: usize = 5;

/// The longest that an instruction takes with no contention, as wherever a block must end in time.
const LONGEST_INSTRUCTION: u32 = 23;

type BlockFn = fn(&mut Run, &mut Board, u16, i64, u64) -> bool;

/// The block that may start at `pc`.
#[inline(always)]
pub(crate) fn find<'a>(board: &Board<'a>, pc: u16) -> Option<Handler<Board<'a>>> {
    let number = if pc < board.known_rom {
        IN_ROM[usize::from(pc) % IN_ROM.len()]
    } else {
        // By the first twelve bits of the code.
        IN_RAM[usize::from(board.memory.bytes.get_word(pc)?.swap_bytes() >> 4)]
    };
    BLOCKS.get(usize::from(number).wrapping_sub(1)).map(|&block| block as Handler<Board>)
}

/// A table of blocks' numbers, which count from 1.
const fn index<const SIZE: usize>(mut entries: &[(usize, u8)]) -> [u8; SIZE] {
    let mut table = [0; SIZE];
    while let [(at, number), rest @ ..] = entries {
        (table[*at], entries) = (*number, rest);
    }
    table
}

/// One run of a block.
struct Block<'a, 'b> {
    run: &'a mut Run,
    board: &'a mut Board<'b>,
    /// That of a block in RAM.
    bank: Option<usize>,
    top: u16,
    /// In bytes, and in instructions.
    length: u16,
    count: u32,
    pc: u16,
    fetches: i64,
    t: u32,
    /// The last instruction may have overwritten the block, or paged it out.
    is_stale: bool,
}

impl<'a, 'b> Block<'a, 'b> {
    #[inline(always)]
    fn new(
        run: &'a mut Run,
        board: &'a mut Board<'b>,
        bank: Option<usize>,
        top: u16,
        (length, count): (u16, u32),
        (fetches, clock): (i64, u64),
    ) -> Self {
        Self {
            run,
            board,
            bank,
            top,
            length,
            count,
            pc: top,
            fetches,
            t: clock as u32,
            is_stale: false,
        }
    }

    /// Whether the code has the `shape`, if it is in RAM, and nothing could stop or delay it part way.
    #[inline(always)]
    fn may_run(&self, shape: &[Option<u8>]) -> bool {
        let (top, length) = (usize::from(self.top), usize::from(self.length));
        let is_there = |bank: usize| {
            let offset =
                top.wrapping_sub(if bank == SLOW_BANK { BANK_SIZE } else { 2 * BANK_SIZE });
            self.board.memory.bytes.banks()[bank]
                .get(offset..)
                .is_some_and(|code| has_shape(code, shape))
        };
        self.bank.is_none_or(is_there)
            && self.has_time()
            && self.fetches < 0
            && !self.board.memory.is_contended(u16::from(self.run.i) << 8)
            && starts_with_zeros(&self.board.marks[top..], length)
    }

    #[inline(always)]
    fn has_time(&self) -> bool {
        self.t + self.count * LONGEST_INSTRUCTION < self.board.block_deadline
    }

    /// Runs the instruction at `offset`, which has `count` operands.
    #[inline(always)]
    fn step<const PREFIX: u8, const OPCODE: u8>(
        &mut self,
        offset: u16,
        count: u8,
        operands: [u8; 2],
    ) {
        let code = self.bank.map(|_| (self.top, self.length));
        let is_slow = self.bank == Some(SLOW_BANK);
        let mut bus = Decoded {
            board: self.board,
            t: self.t,
            operands,
            count,
            is_slow,
            may_wait: is_slow,
            code,
            is_stale: false,
        };
        let position = (self.top.wrapping_add(offset), self.fetches);
        (self.pc, self.fetches) = step::<PREFIX, OPCODE>(self.run, &mut bus, position);
        (self.t, self.is_stale) = (bus.t, bus.is_stale);
    }

    #[inline(always)]
    fn peek(&self, offset: u16) -> u8 {
        let addr = self.top.wrapping_add(offset);
        let in_bank =
            |bank: usize| self.board.memory.bytes.banks()[bank][usize::from(addr) % BANK_SIZE];
        self.bank.map_or(self.board.peek(addr), in_bank)
    }

    #[inline(always)]
    fn is_at(&self, offset: u16) -> bool {
        self.pc == self.top.wrapping_add(offset)
    }

    #[inline(always)]
    fn enter(self, block: BlockFn) -> bool {
        block(self.run, self.board, self.pc, self.fetches, self.t.into())
    }

    /// Goes on from PC, with a block if there is one.
    #[inline(always)]
    fn leave(self) -> bool {
        self.board.t = self.t;
        arrive(self.run, self.board, (self.pc, self.fetches))
    }

    /// Goes on from PC, an instruction at a time.
    #[inline(always)]
    fn decline(self) -> bool {
        self.enter(unfused)
    }
}

#[inline(never)]
fn unfused(run: &mut Run, board: &mut Board, pc: u16, fetches: i64, clock: u64) -> bool {
    board.set_clock(clock);
    go_on(run, board, (pc, fetches))
}

/// Compares eight bytes at a time, and so needs up to seven more than `shape` has.
#[inline(always)]
fn has_shape(code: &[u8], shape: &[Option<u8>]) -> bool {
    let Some(code) = code.get(..shape.len().next_multiple_of(8)) else { return false };
    let mut differences = 0;
    for (word, shape) in code.as_chunks::<8>().0.iter().zip(shape.chunks(8)) {
        let (mut known, mut mask) = (0, 0);
        for (place, byte) in shape.iter().enumerate() {
            known |= u64::from(byte.unwrap_or(0)) << (8 * place);
            mask |= (u64::from(byte.is_some()) * 0xFF) << (8 * place);
        }
        differences |= u64::from_le_bytes(*word) & mask ^ known;
    }
    differences == 0
}

/// As [`has_shape`].
#[inline(always)]
fn starts_with_zeros(bytes: &[u8], length: usize) -> bool {
    let Some(bytes) = bytes.get(..length.next_multiple_of(8)) else { return false };
    let mut found = 0;
    for (place, word) in bytes.as_chunks::<8>().0.iter().enumerate() {
        found |= u64::from_le_bytes(*word) << (8 * (8 * place + 8).saturating_sub(length));
    }
    found == 0
}

/// The board as one instruction of a block sees it. Until it touches data, all its cycles have the
/// code's address on the bus, or the refresh address, which is not contended.
struct Decoded<'a, 'b> {
    board: &'a mut Board<'b>,
    t: u32,
    /// Those not yet read, and how many.
    operands: [u8; 2],
    count: u8,
    /// Whether the code is contended, and whether the next internal cycle can be.
    is_slow: bool,
    may_wait: bool,
    /// The block's address and length, if it is in RAM.
    code: Option<(u16, u16)>,
    is_stale: bool,
}

impl Decoded<'_, '_> {
    #[inline(always)]
    fn access_code(&mut self, addr: u16, t_states: u32) {
        if self.is_slow {
            self.board.memory.access(&mut self.t, addr, t_states);
        } else {
            self.t += t_states;
        }
    }

    /// Notes a write of one byte or two. It goes by offset, because a bank can be in two slots at once.
    #[inline(always)]
    fn note_write(&mut self, addr: u16) {
        self.may_wait = true;
        if let Some((top, length)) = self.code {
            let far = BANK_SIZE as u16 - (length + 1).next_power_of_two();
            self.is_stale |= addr.wrapping_add(1).wrapping_sub(top) & far == 0;
        }
    }

    #[inline(always)]
    fn use_port<T>(&mut self, access: impl FnOnce(&mut Board) -> T) -> T {
        let paging = self.board.paging();
        self.board.t = self.t;
        let result = access(self.board);
        (self.t, self.may_wait, self.is_stale) =
            (self.board.t, true, self.board.paging() != paging);
        result
    }
}

impl Bus for Decoded<'_, '_> {
    /// The CPU knows the opcode already.
    #[inline(always)]
    fn fetch(&mut self, addr: u16) -> u8 {
        self.access_code(addr, 4);
        0
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        if self.count == 0 {
            self.may_wait = true;
            return self.board.memory.read(&mut self.t, addr);
        }
        let [operand, next] = self.operands;
        (self.operands[0], self.count) = (next, self.count - 1);
        self.access_code(addr, 3);
        operand
    }

    #[inline(always)]
    fn read_word(&mut self, addr: u16) -> u16 {
        if std::mem::take(&mut self.count) == 0 {
            self.may_wait = true;
            return self.board.memory.read_word(&mut self.t, addr);
        }
        self.access_code(addr, 3);
        self.access_code(addr, 3);
        u16::from_le_bytes(self.operands)
    }

    #[inline(always)]
    fn write(&mut self, addr: u16, value: u8) {
        self.note_write(addr);
        self.board.memory.write(&mut self.t, addr, value);
    }

    #[inline(always)]
    fn push_word(&mut self, addr: u16, value: u16) {
        self.note_write(addr);
        self.board.memory.push_word(&mut self.t, addr, value);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.use_port(|board| board.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.use_port(|board| board.output(port, value));
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, t_states: u8) {
        if self.may_wait {
            self.board.memory.idle(&mut self.t, addr, t_states);
        } else {
            self.acknowledge(t_states);
        }
    }

    #[inline(always)]
    fn acknowledge(&mut self, t_states: u8) {
        self.t += u32::from(t_states);
    }

    #[inline(always)]
    fn peek(&self, addr: u16) -> u8 {
        self.board.peek(addr)
    }
}

#[allow(unused, unreachable_code, clippy::all)]
mod blocks {
    use super::*;
    include!(concat!(env!("OUT_DIR"), "/fused.rs"));
}
use blocks::{BLOCKS, IN_RAM, IN_ROM};
