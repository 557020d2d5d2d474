//! What a bus needs in order to run a known stretch of instructions as one function.
//!
//! This serves `pawprint-machine` alone, and may change with any release.

use crate::bus::Bus;
pub use crate::dispatch::Handler;
use crate::engine::Engine;
pub use crate::engine::Run;

/// What handlers pass on in registers: PC and the count of opcode fetches.
pub type Position = (u16, i64);

/// Runs one instruction, whose `PREFIX` may be 0. It must be neither HALT nor a lone prefix.
#[inline(always)]
pub fn step<const PREFIX: u8, const OPCODE: u8>(
    run: &mut Run,
    bus: &mut impl Bus,
    (pc, fetches): Position,
) -> Position {
    let mut engine = Engine::<_, true>::resume(run, bus, pc, fetches);
    engine.fetch();
    match const { PREFIX } {
        0 => engine.unprefixed::<OPCODE>(),
        0xCB => engine.bits::<OPCODE>(),
        0xED => engine.extended::<OPCODE>(),
        _ => engine.indexed::<PREFIX, OPCODE>(),
    }
    (engine.pc, engine.fetches)
}

/// Goes on an instruction at a time, as a handler does.
#[inline(always)]
pub fn go_on<B: Bus>(run: &mut Run, bus: &mut B, (pc, fetches): Position) -> bool {
    Engine::<B, false>::resume(run, bus, pc, fetches).go_on()
}

/// Goes on as a jump's handler does, with any fused code that the bus has for PC.
#[inline(always)]
pub fn arrive<B: Bus>(run: &mut Run, bus: &mut B, (pc, fetches): Position) -> bool {
    Engine::<B, false>::resume(run, bus, pc, fetches).arrive()
}
