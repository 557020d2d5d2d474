//! The machine beside a plain one that takes no short cuts: a cycle at a time, by the book.
//!
//! Whatever the real one skips or does in bulk, the two must agree at the end of every frame.

use pawprint_cpu::{Bus, Cpu};
use pawprint_machine::{Breakpoints, Key, Keys, Machine, Roms, Signals, Stop};
use pawprint_media::{Model, Snapshot};

use crate::probe::{MODELS, blank};

struct Plain {
    /// All but its registers.
    state: Snapshot,
    roms: [Vec<u8>; 2],
    keys: Keys,
}

impl Plain {
    fn is_128k(&self) -> bool {
        self.state.model == Model::Spectrum128
    }

    fn bank(&self, addr: u16) -> Option<usize> {
        [None, Some(5), Some(2), Some(usize::from(self.state.paging & 7))][usize::from(addr >> 14)]
    }

    fn is_slow(&self, addr: u16) -> bool {
        self.bank(addr).is_some_and(|bank| bank % 2 == 1)
    }

    /// The beam's place in the picture, counted from `lag` T-states after contention starts.
    fn beam(&self, lag: u32) -> Option<(usize, usize)> {
        let (first, line) = if self.is_128k() { (14361, 228) } else { (14335, 224) };
        let since = self.state.t_state.checked_sub(first + lag)? as usize;
        Some((since % line, since / line)).filter(|&(x, y)| x < 128 && y < 192)
    }

    fn pass(&mut self, contended: bool, t_states: u32) {
        let beam = self.beam(0).filter(|_| contended);
        self.state.t_state += t_states + beam.map_or(0, |(x, _)| [6, 5, 4, 3, 2, 1, 0, 0][x % 8]);
    }

    /// The middle two cycles of a port access, and the delay before its last.
    fn continue_port_access(&mut self, port: u16) {
        let each_is_contended = port & 1 == 1 && self.is_slow(port);
        self.pass(each_is_contended || port & 1 == 0, 1);
        self.pass(each_is_contended, 1);
        self.pass(each_is_contended, 0);
    }

    fn floating_bus(&self) -> u8 {
        let Some((x, y)) = self.beam(3).filter(|(x, _)| x % 8 < 4) else { return 0xFF };
        let bitmap = (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2;
        let row = if x % 2 == 0 { bitmap } else { 6144 + y / 8 * 32 };
        let shown = if self.state.paging & 8 == 0 { 5 } else { 7 };
        self.state.banks[shown][row + x / 8 * 2 + x % 8 / 2]
    }

    fn latch_paging(&mut self, port: u16, value: u8) {
        if self.is_128k() && port & 0x8002 == 0 && self.state.paging & 0x20 == 0 {
            self.state.paging = value;
        }
    }

    /// Returns false, part way, on meeting a tape trap, which this machine does not have.
    fn run_frame(&mut self, cpu: &mut Cpu) -> bool {
        let frame = self.state.model.frame_t_states();
        let pulse = if self.is_128k() { 36 } else { 32 };
        while self.state.t_state < frame {
            if (0x04C2..0x0605).contains(&cpu.pc)
                && (!self.is_128k() || self.state.paging & 0x10 != 0)
            {
                return false;
            }
            if !(self.state.t_state < pulse && cpu.interrupt(self)) {
                // One instruction or lone prefix: `should_stop` is always true.
                cpu.run(self);
            }
        }
        self.state.t_state -= frame;
        true
    }
}

impl Bus for Plain {
    fn fetch(&mut self, addr: u16) -> u8 {
        self.pass(self.is_slow(addr), 4);
        self.peek(addr)
    }

    fn read(&mut self, addr: u16) -> u8 {
        self.pass(self.is_slow(addr), 3);
        self.peek(addr)
    }

    fn write(&mut self, addr: u16, value: u8) {
        self.pass(self.is_slow(addr), 3);
        if let Some(bank) = self.bank(addr) {
            self.state.banks[bank][usize::from(addr & 0x3FFF)] = value;
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.pass(self.is_slow(port), 1);
        self.continue_port_access(port);
        let ay = &self.state.ay_registers;
        let value = if port & 1 == 0 {
            let selected = Key::all().enumerate().filter(|(n, _)| port & 0x100 << (n / 5) == 0);
            let held = selected.filter(|&(_, key)| self.keys.contains(key));
            held.fold(0xBF | (self.state.ula_port & 0x10) << 2, |bits, (n, _)| {
                bits & !(1 << (n % 5))
            })
        } else if self.is_128k() && port & 0xC002 == 0xC000 {
            match usize::from(self.state.ay_selected) {
                14 if ay[7] & 0x40 == 0 => 0xBF,
                14 => 0xBF & ay[14],
                register => ay[register],
            }
        } else {
            self.floating_bus()
        };
        self.latch_paging(port, value);
        self.pass(false, 1);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        const AY_BITS: [u8; 16] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];
        self.pass(self.is_slow(port), 1);
        if port & 1 == 0 {
            self.state.ula_port = value;
        }
        self.latch_paging(port, value);
        let register = usize::from(self.state.ay_selected);
        match port & 0xC002 {
            0xC000 if self.is_128k() => self.state.ay_selected = value & 15,
            0x8000 if self.is_128k() => {
                self.state.ay_registers[register] = value & 0xFF >> (8 - AY_BITS[register]);
            }
            _ => {}
        }
        self.continue_port_access(port);
        self.pass(false, 1);
    }

    fn idle(&mut self, addr: u16, t_states: u8) {
        for _ in 0..t_states {
            self.pass(self.is_slow(addr), 1);
        }
    }

    fn acknowledge(&mut self, t_states: u8) {
        self.pass(false, t_states.into());
    }

    fn peek(&self, addr: u16) -> u8 {
        let offset = usize::from(addr & 0x3FFF);
        match self.bank(addr) {
            Some(bank) => self.state.banks[bank][offset],
            None => self.roms[usize::from(self.state.paging >> 4 & 1)][offset],
        }
    }
}

/// Runs both machines with these keys, recording every third frame; returns the frames compared.
fn compare(why: &str, mut machine: Machine, keys: impl Iterator<Item = Keys>) -> usize {
    let rom = |paging| {
        let mut snapshot = blank(machine.model());
        snapshot.paging = paging;
        let mut paged = Machine::from_snapshot(&snapshot);
        paged.set_roms(machine.roms().clone());
        (0..0x4000).map(|addr| paged.peek(addr)).collect()
    };
    let mut plain = Plain { state: machine.snapshot(), roms: [0, 0x10].map(rom), keys: Keys::NONE };
    let mut cpu = *machine.cpu();
    let mut signals = Signals::default();
    let mut compared = 0;
    for keys in keys {
        plain.keys = keys;
        if !plain.run_frame(&mut cpu) {
            break;
        }
        machine.set_keys(keys);
        match compared % 3 {
            2 => machine.record_frame(&mut signals),
            _ => machine.run_frame(),
        }
        let expected = (&cpu, plain.state.t_state, plain.state.paging & 0x3F);
        let found = (machine.cpu(), machine.t_state(), machine.paging() & 0x3F);
        assert_eq!(found, expected, "{why}, frame {compared}");
        assert!(*machine.banks() == *plain.state.banks, "{why}, frame {compared}: RAM differs");
        compared += 1;
    }
    compared
}

fn no_keys(frames: usize) -> impl Iterator<Item = Keys> {
    std::iter::repeat_n(Keys::NONE, frames)
}

/// Random keys, each held for three frames, with pauses long enough for a program to fall idle.
fn typing(frames: usize) -> impl Iterator<Item = Keys> {
    let mut rng = fastrand::Rng::with_seed(3);
    let stroke = move || {
        let key = rng.choice([Key::I, Key::R, Key::N, Key::Enter, Key::Enter]).unwrap();
        std::iter::repeat_n(Keys::of(key), 3).chain(no_keys(rng.usize(1..20)))
    };
    std::iter::repeat_with(stroke).flatten().take(frames)
}

#[test]
fn the_roms_start_up_as_on_the_plain_machine() {
    for model in MODELS {
        assert_eq!(compare(&model.to_string(), Machine::new(model), no_keys(120)), 120);
    }
}

#[test]
fn real_games_run_as_on_the_plain_machine() {
    let Some(corpus) = pawprint_corpus::find() else { return };
    let mut compared = 0;
    for game in corpus.paw_games() {
        let mut snapshot = Snapshot::read(&std::fs::read(&game.prompt).unwrap()).unwrap();
        snapshot.issue2 = false;
        compared += compare(&game.name, Machine::from_snapshot(&snapshot), typing(150));
    }
    assert!(compared > 100 * corpus.paw_games().len());
}

/// Random RAM, ROMs, paging, registers and time.
fn random_machine(rng: &mut fastrand::Rng) -> Machine {
    let mut snapshot = blank(MODELS[rng.usize(..2)]);
    rng.fill(snapshot.banks.as_flattened_mut());
    snapshot.t_state = rng.u32(..snapshot.model.frame_t_states());
    if snapshot.model == Model::Spectrum128 {
        snapshot.paging = rng.u8(..0x20);
    }
    let r = &mut snapshot.registers;
    [r.af, r.bc, r.de, r.hl, r.ix, r.iy, r.sp] = std::array::from_fn(|_| rng.u16(..));
    (r.pc, r.i, r.im, r.iff1) = (rng.u16(0x4000..0xFF00), rng.u8(..), rng.u8(..3), rng.bool());
    let mut roms = vec![0; 0x8000];
    rng.fill(&mut roms);
    for rom in roms.chunks_mut(0x4000) {
        rom[0x38..0x3A].copy_from_slice(&[0xFB, 0xC9]); // EI; RET
    }
    let mut machine = Machine::from_snapshot(&snapshot);
    machine.set_roms(Roms::from_bytes(&roms).unwrap());
    machine
}

#[test]
fn random_programs_run_as_on_the_plain_machine() {
    let mut rng = fastrand::Rng::with_seed(1);
    let run = |case| compare(&format!("case {case}"), random_machine(&mut rng), no_keys(4));
    assert!((0..300).map(run).sum::<usize>() > 900);
}

#[test]
fn block_copies_halts_and_waiting_loops_run_as_on_the_plain_machine() {
    let programs: &[(&str, &[u8])] = &[
        ("LDIR", &[0xED, 0xB0, 0x76]),
        ("LDDR", &[0xED, 0xB8, 0x76]),
        ("LDIR as a fill", &[0x54, 0x5D, 0x13, 0xED, 0xB0, 0x76]),
        ("LDDR as a fill", &[0x54, 0x5D, 0x1B, 0xED, 0xB8, 0x76]),
        ("HALT in a loop", &[0x76, 0x18, 0xFD]),
        ("JR to itself", &[0x18, 0xFE]),
        ("DJNZ in a loop", &[0x10, 0xFE, 0x18, 0xFC]),
        ("polling memory", &[0xBE, 0x20, 0xFD, 0x76]),
        ("polling a port", &[0xED, 0x78, 0x20, 0xFC, 0x76]),
        (
            "polling with PUSH and POP",
            &[0xE5, 0x2A, 0x78, 0x5C, 0xA7, 0xED, 0x52, 0xE1, 0x18, 0xF6],
        ),
        ("polling a bit", &[0xFD, 0xCB, 0x01, 0x6E, 0x28, 0xFA, 0x20, 0xF8]),
        ("setting R in a loop", &[0xED, 0x4F, 0x18, 0xFC]),
        ("setting R behind a prefix", &[0xDD, 0xED, 0x4F, 0x18, 0xFB]),
        ("EI in a loop", &[0xFB, 0x18, 0xFD]),
        ("a call in a loop", &[0xFF, 0x18, 0xFD]),
        ("polling R", &[0xED, 0x5F, 0x20, 0xFC, 0x76]),
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    for &(name, code) in programs {
        let run = |case| {
            let mut machine = random_machine(&mut rng);
            let pc = machine.cpu().pc;
            crate::probe::store(&mut machine, pc, code);
            compare(&format!("{name}, case {case}"), machine, no_keys(6))
        };
        assert!((0..40).map(run).sum::<usize>() > 150, "{name}");
    }
}

#[path = "../../build/routines.rs"]
mod routines;

/// A random machine with Sinclair's ROMs, about to jump to `target`. Half of them are near the end of
/// their frame, so that little has happened by the comparison.
fn jumping_to(target: u16, rng: &mut fastrand::Rng) -> Machine {
    let mut snapshot = random_machine(rng).snapshot();
    if snapshot.model == Model::Spectrum128 && rng.u8(..8) > 0 {
        snapshot.paging |= 0x10;
    }
    if rng.bool() {
        snapshot.t_state = snapshot.model.frame_t_states() - rng.u32(1..2000);
    }
    let mut machine = Machine::from_snapshot(&snapshot);
    let [low, high] = target.to_le_bytes();
    crate::probe::store(&mut machine, snapshot.registers.pc, &[0xC3, low, high]);
    machine
}

#[test]
fn the_fused_parts_of_the_rom_run_as_on_the_plain_machine() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut cases, mut compared) = (0, 0);
    for address in routines::ROM.iter().flat_map(|&(first, last)| first..=last) {
        cases += 1;
        compared += compare(&format!("{address:04X}"), jumping_to(address, &mut rng), no_keys(1));
    }
    assert!(compared > cases * 3 / 4, "{compared} of {cases}");
}

#[test]
fn fused_shapes_run_as_on_the_plain_machine_even_as_they_overwrite_themselves() {
    let mut rng = fastrand::Rng::with_seed(5);
    for &(bank, shape) in routines::RAM {
        let run = |case| {
            let byte = |it| u8::from_str_radix(it, 16).unwrap_or_else(|_| rng.u8(..));
            let mut code: Vec<u8> = shape.split(' ').map(byte).collect();
            // Some are not quite the shape, and some are where it may not be fused.
            if case % 8 == 0 {
                *rng.choice(&mut code).unwrap() ^= 1 << rng.u8(..8);
            }
            let slot =
                if case % 8 == 1 { 0xC000 } else { [0x8000, 0x4000][usize::from(bank == 5)] };
            let start =
                slot + if case % 8 == 2 { 0x3FFF - rng.u16(..48) } else { rng.u16(..0x4000) };
            let mut machine = jumping_to(start, &mut rng);
            (0..).zip(code).for_each(|(at, byte)| machine.poke(start.wrapping_add(at), byte));
            let cpu = machine.cpu_mut();
            for register in [&mut cpu.hl, &mut cpu.sp, &mut cpu.iy] {
                if rng.u8(..4) == 0 {
                    *register =
                        start.wrapping_add(rng.u16(..24)) | *register & 0xC000 & rng.u16(..);
                }
            }
            compare(&format!("{shape}, case {case}"), machine, no_keys(1))
        };
        assert!((0..200).map(run).sum::<usize>() > 150, "{shape}");
    }
}

#[test]
fn a_breakpoint_in_fused_code_is_met_as_often_as_by_stepping() {
    let visits = |addresses: &mut dyn Iterator<Item = u16>| {
        let (mut breakpoints, mut visits) = (Breakpoints::new(), vec![0; 0x10000]);
        addresses.for_each(|address| breakpoints.insert(address));
        let mut machine = Machine::new(Model::Spectrum48);
        while machine.frames() < 90 {
            if let Stop::Breakpoint(address) = machine.run(&breakpoints, None) {
                visits[usize::from(address)] += 1;
            }
        }
        visits
    };
    let stepped = visits(&mut (0..0x4000));
    assert!(stepped[0x0BC0] > 0, "the ROM has printed its copyright");
    for first in 0..29 {
        let some = || (first..0x4000).step_by(29);
        let met = visits(&mut some());
        assert_eq!(some().find(|&at| met[usize::from(at)] != stepped[usize::from(at)]), None);
    }
}
