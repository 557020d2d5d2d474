//! The CPU alone on flat memory: the first 10^9 T-states of ZEXALL, beside three other cores.

mod peers;

use pawprint_corpus::zexall::{self, Memory, START};
use pawprint_cpu::{Bus, Cpu};

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};

const T_STATES: u64 = 1_000_000_000;

/// Runs from [`START`] for [`T_STATES`], and leaves the memory as the program did.
type Core = fn(&mut Memory);

pub fn measure(table: &mut Table) {
    let cores: [(&str, Core); 3] =
        [("z80emu", peers::z80emu), ("z80", peers::z80), ("rustzx-z80", peers::rustzx)];
    for (peer, core) in cores {
        let name = &format!("cpu: zexall beside {peer}");
        if !table.wants(name) {
            continue;
        }
        let start = zexall::whole();
        let time = |core: Core, memory: &mut Memory| {
            memory.clone_from(&start);
            cpu_seconds(|| core(memory))
        };
        let (mut ours, mut theirs) = (start.clone(), start.clone());
        let times = race(|| time(pawprint, &mut ours), || time(core, &mut theirs));
        if ours == theirs && ours != start {
            table.add(Row { name, peer, amount: T_STATES as f64 / 1e6, unit: "MHz", times });
        } else {
            table.fail(name, "the two cores end with different memory");
        }
    }
}

fn pawprint(memory: &mut Memory) {
    let mut bus = Flat { clock: 0, bytes: **memory };
    Cpu { pc: START, ..Cpu::new() }.run(&mut bus);
    **memory = bus.bytes;
}

struct Flat {
    clock: u64,
    bytes: [u8; 0x10000],
}

impl Bus for Flat {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.clock += 4;
        self.peek(addr)
    }

    fn read(&mut self, addr: u16) -> u8 {
        self.clock += 3;
        self.peek(addr)
    }

    fn write(&mut self, addr: u16, value: u8) {
        self.clock += 3;
        self.bytes[usize::from(addr)] = value;
    }

    fn input(&mut self, _port: u16) -> u8 {
        self.clock += 4;
        0xFF
    }

    fn output(&mut self, _port: u16, _value: u8) {
        self.clock += 4;
    }

    fn idle(&mut self, _addr: u16, t_states: u8) {
        self.clock += u64::from(t_states);
    }

    fn acknowledge(&mut self, t_states: u8) {
        self.clock += u64::from(t_states);
    }

    fn peek(&self, addr: u16) -> u8 {
        self.bytes[usize::from(addr)]
    }

    fn should_stop(&self, _pc: u16) -> bool {
        self.clock >= T_STATES
    }

    fn clock(&self) -> u64 {
        self.clock
    }

    fn set_clock(&mut self, clock: u64) {
        self.clock = clock;
    }
}
