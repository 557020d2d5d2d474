//! The other cores, each on the plainest bus that its interface allows.

use pawprint_corpus::zexall::{Memory, START};
use z80emu::Cpu as _;

use super::T_STATES;

struct Flat {
    clock: u64,
    bytes: [u8; 0x10000],
}

fn on_flat_bus(memory: &mut Memory, run: impl FnOnce(&mut Flat)) {
    let mut bus = Flat { clock: 0, bytes: **memory };
    run(&mut bus);
    **memory = bus.bytes;
}

pub fn z80emu(memory: &mut Memory) {
    on_flat_bus(memory, |bus| {
        let mut cpu = z80emu::Z80NMOS::default();
        cpu.reset();
        cpu.set_pc(START);
        let mut clock = z80emu::host::TsCounter::<i32>::default();
        cpu.execute_with_limit(bus, &mut clock, T_STATES as i32)
            .expect("ZEXALL does not halt so soon");
    });
}

impl z80emu::Io for Flat {
    type Timestamp = i32;
    type WrIoBreak = ();
    type RetiBreak = ();
}

impl z80emu::Memory for Flat {
    type Timestamp = i32;

    fn read_debug(&self, addr: u16) -> u8 {
        self.bytes[usize::from(addr)]
    }

    fn write_mem(&mut self, addr: u16, value: u8, _time: i32) {
        self.bytes[usize::from(addr)] = value;
    }
}

pub fn z80(memory: &mut Memory) {
    on_flat_bus(memory, |bus| {
        let mut cpu = z80::Z80::new();
        cpu.pc = START;
        let mut clock = 0;
        while clock < T_STATES {
            clock += u64::from(cpu.step(bus));
        }
    });
}

impl z80::Z80_io for Flat {
    fn read_byte(&self, addr: u16) -> u8 {
        self.bytes[usize::from(addr)]
    }

    fn write_byte(&mut self, addr: u16, value: u8) {
        self.bytes[usize::from(addr)] = value;
    }
}

pub fn rustzx(memory: &mut Memory) {
    on_flat_bus(memory, |bus| {
        let mut cpu = rustzx_z80::Z80::default();
        cpu.regs.set_pc(START);
        while bus.clock < T_STATES {
            cpu.emulate(bus);
        }
    });
}

impl rustzx_z80::Z80Bus for Flat {
    fn read_internal(&mut self, addr: u16) -> u8 {
        self.bytes[usize::from(addr)]
    }

    fn write_internal(&mut self, addr: u16, value: u8) {
        self.bytes[usize::from(addr)] = value;
    }

    fn wait_mreq(&mut self, _addr: u16, t_states: usize) {
        self.wait_internal(t_states);
    }

    fn wait_no_mreq(&mut self, _addr: u16, t_states: usize) {
        self.wait_internal(t_states);
    }

    fn wait_internal(&mut self, t_states: usize) {
        self.clock += t_states as u64;
    }

    fn read_io(&mut self, _port: u16) -> u8 {
        self.clock += 4;
        0xFF
    }

    fn write_io(&mut self, _port: u16, _value: u8) {
        self.clock += 4;
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _halted: bool) {}

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _addr: u16) {}
}
