//! A cycle-exact Zilog NMOS Z80 over a generic [`Bus`].
//!
//! Every documented and undocumented opcode is here, with the X and Y flags, MEMPTR, Q, the three
//! interrupt modes, NMI and the EI delay. The CPU has no clock: time passes in the bus calls, which
//! come in the order, and with the addresses, of the real machine cycles.
//! [`Instruction`] is the disassembler.
//!
//! Not emulated: pins (WAIT, BUSREQ), and an interrupting device that puts anything but 0xFF on the
//! data bus.
//!
//! ```
//! use pawprint_cpu::{Bus, Cpu};
//!
//! struct Ram { bytes: Vec<u8>, clock: u32 }
//!
//! impl Bus for Ram {
//!     fn fetch(&mut self, addr: u16) -> u8 { self.clock += 4; self.peek(addr) }
//!     fn read(&mut self, addr: u16) -> u8 { self.clock += 3; self.peek(addr) }
//!     fn write(&mut self, addr: u16, value: u8) { self.clock += 3; self.bytes[addr as usize] = value }
//!     fn input(&mut self, _port: u16) -> u8 { self.clock += 4; 0xFF }
//!     fn output(&mut self, _port: u16, _value: u8) { self.clock += 4 }
//!     fn idle(&mut self, _addr: u16, t_states: u8) { self.clock += u32::from(t_states) }
//!     fn acknowledge(&mut self, t_states: u8) { self.clock += u32::from(t_states) }
//!     fn peek(&self, addr: u16) -> u8 { self.bytes[addr as usize] }
//! }
//!
//! let mut ram = Ram { bytes: vec![0; 0x10000], clock: 0 };
//! ram.bytes[..2].copy_from_slice(&[0x3E, 42]); // LD A,42
//! let mut cpu = Cpu::new();
//! cpu.step(&mut ram);
//! assert_eq!((cpu.a(), ram.clock), (42, 7));
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod alu;
mod block;
mod bus;
mod cpu;
mod disassembly;
mod dispatch;
mod engine;
mod extended;
mod flags;
#[doc(hidden)]
pub mod fused;
mod indexed;
mod opcodes;

pub use bus::{BlockCopy, Bus};
pub use cpu::{Cpu, Last};
pub use disassembly::Instruction;
