//! The instruction loop, as a chain of handlers: one function for each opcode, which ends by jumping
//! to the next one's.
//!
//! The host then has one jump to predict for each opcode, where a `match` in a loop would have one
//! for them all, and PC and the fetch count travel in its argument registers. Rust does not promise
//! to turn a last call into a jump, so a chain ends after [`CHAIN_FETCHES`] to bound the stack.

use core::convert::identity;

use crate::bus::Bus;
use crate::cpu::Cpu;
use crate::engine::{Engine, Run};
use crate::{extended, indexed};

/// A multiple of 128. Unoptimised code has large stack frames.
const CHAIN_FETCHES: i64 = if cfg!(debug_assertions) { 128 } else { 2048 };

/// Runs the instruction at `pc` and those after it. Returns whether the run is over.
pub type Handler<B> = fn(run: &mut Run, bus: &mut B, pc: u16, fetches: i64, clock: u64) -> bool;

/// The handlers for all 256 opcodes, from a function that is generic in `OPCODE`. Opcodes that do the
/// same share one, by `$first`, which spares the compiler a third of them.
macro_rules! handlers {
    ($handler:ident, $first:path) => {
        handlers!(@rows $handler, $first, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@rows $handler:ident, $first:path, $($row:literal)*) => {
        [$(handlers!(@row $handler, $first, $row, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*]
    };
    (@row $handler:ident, $first:path, $row:literal, $($column:literal)*) => {
        [$($handler::<B, SINGLE, { $first($row * 16 + $column) }> as Handler<B>),*]
    };
}

type Table<B> = [[Handler<B>; 16]; 16];

impl<B: Bus, const SINGLE: bool> Engine<'_, B, SINGLE> {
    const UNPREFIXED: Table<B> = handlers!(unprefixed, identity);
    const AFTER_CB: Table<B> = handlers!(after_cb, identity);
    const AFTER_DD: Table<B> = handlers!(after_dd, indexed::first_alike);
    const AFTER_ED: Table<B> = handlers!(after_ed, extended::first_alike);
    const AFTER_FD: Table<B> = handlers!(after_fd, indexed::first_alike);

    /// Fetches an instruction's first opcode, and jumps to its handler.
    #[inline(always)]
    fn begin(self) -> bool {
        let opcode = self.bus.fetch(self.pc);
        self.jump_to(Self::UNPREFIXED.as_flattened()[usize::from(opcode)])
    }

    /// After a prefix, jumps to the handler of the opcode at PC, which fetches it.
    #[inline(always)]
    fn decode(self, table: &Table<B>) -> bool {
        let handler = table.as_flattened()[usize::from(self.bus.peek(self.pc))];
        self.jump_to(handler)
    }

    #[inline(always)]
    fn jump_to(self, handler: Handler<B>) -> bool {
        let (run, bus, pc, fetches) = self.suspend();
        let clock = bus.clock();
        handler(run, bus, pc, fetches, clock)
    }

    /// Ends an instruction.
    #[inline(always)]
    pub fn go_on(self) -> bool {
        if SINGLE || self.fetches >= 0 || self.bus.should_stop(self.pc) {
            let (run, bus, pc, fetches) = self.suspend();
            return leave::<B, SINGLE>(run, bus, pc, fetches);
        }
        self.begin()
    }

    /// Ends an instruction that may have jumped, perhaps to code that the bus has fused.
    #[inline(always)]
    pub fn arrive(self) -> bool {
        match self.bus.fused(self.pc) {
            Some(handler) if !SINGLE => self.jump_to(handler),
            _ => self.go_on(),
        }
    }
}

/// Runs one instruction if `SINGLE`, and otherwise until the bus says stop or the CPU halts.
#[inline(always)]
pub fn run<B: Bus, const SINGLE: bool>(cpu: &mut Cpu, bus: &mut B) {
    let mut run = Run::new(*cpu);
    loop {
        let pc = run.begin(-CHAIN_FETCHES);
        if Engine::<B, SINGLE>::resume(&mut run, bus, pc, -CHAIN_FETCHES).begin() {
            break;
        }
    }
    *cpu = run.cpu;
}

#[cold]
#[inline(never)]
fn leave<B: Bus, const SINGLE: bool>(run: &mut Run, bus: &mut B, pc: u16, fetches: i64) -> bool {
    run.end(pc, fetches);
    SINGLE || run.cpu.halted || bus.should_stop(pc)
}

fn unprefixed<B: Bus, const SINGLE: bool, const OPCODE: u8>(
    run: &mut Run,
    bus: &mut B,
    pc: u16,
    fetches: i64,
    clock: u64,
) -> bool {
    bus.set_clock(clock);
    let mut engine = Engine::<B, SINGLE>::resume(run, bus, pc, fetches);
    engine.pass_opcode();
    match OPCODE {
        0xCB => engine.decode(&Engine::<B, SINGLE>::AFTER_CB),
        0xDD => engine.decode(&Engine::<B, SINGLE>::AFTER_DD),
        0xED => engine.decode(&Engine::<B, SINGLE>::AFTER_ED),
        0xFD => engine.decode(&Engine::<B, SINGLE>::AFTER_FD),
        0x76 => {
            let (run, bus, pc, fetches) = engine.suspend();
            run.cpu.halted = true;
            leave::<B, SINGLE>(run, bus, pc, fetches)
        }
        _ => {
            engine.unprefixed::<OPCODE>();
            let has_jumped = const { jump_length(OPCODE) }
                .is_some_and(|length| engine.pc != pc.wrapping_add(length));
            if has_jumped { engine.arrive() } else { engine.go_on() }
        }
    }
}

/// The length of an instruction that may jump.
const fn jump_length(opcode: u8) -> Option<u16> {
    match (opcode, opcode & 7) {
        (0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38, _) => Some(2),
        (0xC9 | 0xE9, _) | (0xC0.., 0 | 7) => Some(1),
        (0xC3 | 0xCD, _) | (0xC0.., 2 | 4) => Some(3),
        _ => None,
    }
}

/// Defines the handler of the opcodes after a prefix.
macro_rules! prefixed {
    ($name:ident, |$engine:ident| $body:expr) => {
        fn $name<B: Bus, const SINGLE: bool, const OPCODE: u8>(
            run: &mut Run,
            bus: &mut B,
            pc: u16,
            fetches: i64,
            clock: u64,
        ) -> bool {
            bus.set_clock(clock);
            let mut $engine = Engine::<B, SINGLE>::resume(run, bus, pc, fetches);
            $body
        }
    };
}

prefixed!(after_cb, |engine| {
    engine.bits::<OPCODE>();
    engine.go_on()
});
prefixed!(after_ed, |engine| {
    engine.extended::<OPCODE>();
    // LDIR and LDDR, which are never fused, are often followed by what is.
    if const { OPCODE & 0xF7 == 0xB0 } { engine.arrive() } else { engine.go_on() }
});
prefixed!(after_dd, |engine| {
    engine.indexed::<0xDD, OPCODE>();
    engine.go_on()
});
prefixed!(after_fd, |engine| {
    engine.indexed::<0xFD, OPCODE>();
    engine.go_on()
});
