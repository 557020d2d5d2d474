//! Loads of half a register. The miscompilation that `Pair` avoids shows only where a read is
//! inlined and followed by a store, so the bus here does nothing but keep time.

use pawprint_cpu::{Bus, Cpu};

struct Memory {
    bytes: [u8; 0x10000],
    clock: u64,
}

impl Bus for Memory {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.peek(addr)
    }
    fn read(&mut self, addr: u16) -> u8 {
        let byte = self.peek(addr);
        self.clock += 3;
        byte
    }
    fn peek(&self, addr: u16) -> u8 {
        self.bytes[usize::from(addr)]
    }
    fn input(&mut self, _port: u16) -> u8 {
        0xFF
    }
    fn write(&mut self, _addr: u16, _value: u8) {}
    fn output(&mut self, _port: u16, _value: u8) {}
    fn idle(&mut self, _addr: u16, _t_states: u8) {}
    fn acknowledge(&mut self, _t_states: u8) {}
}

#[test]
fn loading_one_half_of_a_register_leaves_the_other() {
    // HL, IX and IY start as 1234, and every operand is 56.
    let cases: [(&str, &[u8], [u16; 3]); 8] = [
        ("LD L,n", &[0x2E], [0x1256, 0x1234, 0x1234]),
        ("LD H,n", &[0x26], [0x5634, 0x1234, 0x1234]),
        ("LD L,(HL)", &[0x6E], [0x1256, 0x1234, 0x1234]),
        ("LD H,(HL)", &[0x66], [0x5634, 0x1234, 0x1234]),
        ("LD IXL,n", &[0xDD, 0x2E], [0x1234, 0x1256, 0x1234]),
        ("LD IXH,n", &[0xDD, 0x26], [0x1234, 0x5634, 0x1234]),
        ("LD IYL,n", &[0xFD, 0x2E], [0x1234, 0x1234, 0x1256]),
        ("LD IYH,n", &[0xFD, 0x26], [0x1234, 0x1234, 0x5634]),
    ];
    for (name, code, expected) in cases {
        let mut memory = Memory { bytes: [0x56; 0x10000], clock: 0 };
        memory.bytes[..code.len()].copy_from_slice(code);
        let mut cpu = Cpu::new();
        (cpu.pc, cpu.hl, cpu.ix, cpu.iy) = (0, 0x1234, 0x1234, 0x1234);
        cpu.step(&mut memory);
        assert_eq!([cpu.hl, cpu.ix, cpu.iy], expected, "{name}");
    }
}
