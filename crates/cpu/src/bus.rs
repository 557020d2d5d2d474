//! What the CPU is wired to.

/// All that the Z80 sees. The bus owns the clock, so contention never enters the CPU.
pub trait Bus {
    /// Opcode fetch: 4 T-states plus any contention.
    fn fetch(&mut self, addr: u16) -> u8;

    /// Memory read: 3 T-states plus any contention.
    fn read(&mut self, addr: u16) -> u8;

    /// Memory write: 3 T-states plus any contention.
    fn write(&mut self, addr: u16, value: u8);

    /// Two reads, of the low byte and then the high.
    #[inline(always)]
    fn read_word(&mut self, addr: u16) -> u16 {
        u16::from_le_bytes([self.read(addr), self.read(addr.wrapping_add(1))])
    }

    /// Two writes, of the high byte and then the low, which goes to `addr`.
    #[inline(always)]
    fn push_word(&mut self, addr: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(addr.wrapping_add(1), high);
        self.write(addr, low);
    }

    /// Port read: 4 T-states plus any contention.
    fn input(&mut self, port: u16) -> u8;

    /// Port write: 4 T-states plus any contention.
    fn output(&mut self, port: u16, value: u8);

    /// Internal cycles. `addr` stays on the bus, so each one can be contended.
    fn idle(&mut self, addr: u16, t_states: u8);

    /// The cycles in which an interrupt is accepted, which are never contended.
    fn acknowledge(&mut self, t_states: u8);

    /// The byte at `addr`, in no time and with no effect.
    fn peek(&self, addr: u16) -> u8;

    /// Asked by [`Cpu::run`](crate::Cpu::run) after each instruction, with the address of the next.
    fn should_stop(&self, _pc: u16) -> bool {
        true
    }

    /// The bus's clock. A bus that gives it here, and takes it back in [`set_clock`](Self::set_clock),
    /// has it carried from one instruction to the next in a host register, which is faster.
    fn clock(&self) -> u64 {
        0
    }

    /// Only ever given what [`clock`](Self::clock) has just returned.
    fn set_clock(&mut self, _clock: u64) {}

    /// An offer to do passes of LDIR or LDDR in bulk; returns how many were done.
    ///
    /// Each must have the effect and take the time of an ordinary repeating pass. None may start
    /// where [`should_stop`](Self::should_stop) would have stopped, or overwrite the instruction.
    fn copy_block(&mut self, _copy: BlockCopy) -> u16 {
        0
    }

    /// A function that runs the code at `pc`, in place of its instructions' handlers. Asked after each jump.
    #[doc(hidden)]
    fn fused(&self, _pc: u16) -> Option<crate::fused::Handler<Self>>
    where
        Self: Sized,
    {
        None
    }
}

/// The passes that remain of an LDIR or LDDR, less the last.
#[derive(Clone, Copy, Debug)]
pub struct BlockCopy {
    /// Address of the instruction.
    pub pc: u16,
    pub from: u16,
    pub to: u16,
    /// What is added to both addresses after each pass: 1 or -1.
    pub step: i16,
    pub passes: u16,
}
