//! ZEXALL compares checksums of millions of results with those of a real Z80.

use std::sync::Mutex;

use pawprint_corpus::zexall;
use pawprint_cpu::{Bus, Cpu};

struct CpM {
    memory: zexall::Memory,
    console: String,
    fetches: u64,
}

/// Over twice what the longest test needs, so that a CPU gone astray fails and does not hang.
const FETCH_LIMIT: u64 = 8_000_000_000;

impl Bus for CpM {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.fetches += 1;
        self.peek(addr)
    }
    fn read(&mut self, addr: u16) -> u8 {
        self.peek(addr)
    }
    fn write(&mut self, addr: u16, value: u8) {
        self.memory[usize::from(addr)] = value;
    }
    fn input(&mut self, _port: u16) -> u8 {
        0xFF
    }
    fn output(&mut self, _port: u16, value: u8) {
        self.console.push(char::from(value));
    }
    fn idle(&mut self, _addr: u16, _t_states: u8) {}
    fn acknowledge(&mut self, _t_states: u8) {}
    fn peek(&self, addr: u16) -> u8 {
        self.memory[usize::from(addr)]
    }
    fn should_stop(&self, _pc: u16) -> bool {
        self.fetches > FETCH_LIMIT
    }
}

fn console_output(memory: zexall::Memory) -> String {
    let mut computer = CpM { memory, console: String::new(), fetches: 0 };
    let mut cpu = Cpu::new();
    cpu.pc = zexall::START;
    cpu.run(&mut computer);
    computer.console
}

#[test]
#[ignore = "slow: nearly six billion instructions"]
fn every_zexall_test_passes() {
    let waiting = Mutex::new(zexall::tests().into_iter());
    let next = || waiting.lock().unwrap().next();
    let work = || std::iter::from_fn(next).map(console_output).collect::<Vec<_>>();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut outputs: Vec<String> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    outputs.sort();
    outputs.dedup();
    assert_eq!(outputs.len(), 67, "each test prints its own name");
    outputs.retain(|console| !zexall::passed(console));
    crate::assert_no_failures(&outputs);
}
