//! The `spectrusty` side: a 128K with its AY, and nothing else plugged in.

use std::hint::black_box;

use pawprint_machine::{Key, Keys, Machine};
use pawprint_media::{Model, Registers, Snapshot};
use spectrusty::bus::VFNullDevice;
use spectrusty::bus::ay::Ay3_891xMelodik;
use spectrusty::chip::ula128::{Ula128, Ula128VidFrame};
use spectrusty::chip::{ControlUnit, FrameState, MemoryAccess, Ula128MemFlags, UlaControl};
use spectrusty::memory::ZxMemory;
use spectrusty::peripherals::{KeyboardInterface, ZXKeyboardMap};
use spectrusty::video::pixel::{PixelBufP8, SpectrumPalR3G3B2};
use spectrusty::video::{BorderColor, BorderSize, Video};
use spectrusty::z80emu::{Cpu, CpuDebug, InterruptMode, Prefix, StkReg16, Z80NMOS};

use super::workloads::Workload;
use crate::race::cpu_seconds;

type Ula = Ula128<Ay3_891xMelodik<VFNullDevice<Ula128VidFrame>>>;

/// 304x240. It has no 320x240, so it gets the nearest size with fewer pixels than ours.
const BORDER: BorderSize = BorderSize::Small;

/// Returns the CPU seconds taken, and leaves the eight banks in `ram`.
pub fn run(workload: &Workload, rendering: bool, ram: &mut Vec<u8>) -> f64 {
    let (mut ula, mut cpu) = (ula(&workload.start), cpu(&workload.start.registers));
    let keys: Vec<ZXKeyboardMap> = workload.keys.iter().copied().map(key_map).collect();
    let (width, height) = Ula::render_size_pixels(BORDER);
    let mut pixels = vec![0; (width * height) as usize];
    let seconds = cpu_seconds(|| {
        for &keys in &keys {
            ula.set_key_state(keys);
            ula.execute_next_frame(&mut cpu);
            if rendering {
                let pitch = width as usize;
                ula.render_video_frame::<PixelBufP8, SpectrumPalR3G3B2>(&mut pixels, pitch, BORDER);
                black_box(&pixels);
            }
        }
    });
    // Its frames end some 70 T-states before the interrupt; ours end at it.
    ula.ensure_next_frame();
    while ula.current_tstate() < 0 {
        // The result only tells of a HALT or a change of paging.
        let _ = ula.execute_single_step(&mut cpu, None::<fn(CpuDebug)>);
    }
    *ram = ula.memory_ref().ram_ref().to_vec();
    seconds
}

fn ula(snapshot: &Snapshot) -> Box<Ula> {
    let mut ula = Box::<Ula>::default();
    let fresh = Machine::new(Model::Spectrum128);
    let editor_rom: Vec<u8> = (0..0x4000).map(|addr| fresh.peek(addr)).collect();
    let memory = ula.memory_mut();
    memory.load_into_rom_bank(0, &editor_rom[..]).unwrap();
    memory.load_into_rom_bank(1, &fresh.roms().basic(Model::Spectrum128)[..]).unwrap();
    for (number, bank) in snapshot.banks.iter().enumerate() {
        memory.ram_bank_mut(number).unwrap().copy_from_slice(bank);
    }
    ula.set_ula128_mem_port_value(Ula128MemFlags::from_bits_truncate(snapshot.paging));
    ula.set_border_color(BorderColor::try_from(snapshot.ula_port & 7).unwrap());
    ula.set_frame_tstate(snapshot.t_state as i32);
    let ay = &mut ula.bus_device_mut().ay_io;
    for (register, value) in (0u8..).zip(snapshot.ay_registers) {
        ay.set(register.into(), value);
    }
    ay.select_port_write(snapshot.ay_selected);
    ula
}

fn cpu(registers: &Registers) -> Z80NMOS {
    let Registers { af, bc, de, hl, af2, bc2, de2, hl2, .. } = *registers;
    let mut cpu = Z80NMOS::default();
    for values in [[af2, bc2, de2, hl2], [af, bc, de, hl]] {
        cpu.ex_af_af();
        cpu.exx();
        let pairs = [StkReg16::AF, StkReg16::BC, StkReg16::DE, StkReg16::HL];
        for (pair, value) in pairs.into_iter().zip(values) {
            cpu.set_reg16(pair, value);
        }
    }
    cpu.set_index16(Prefix::Xdd, registers.ix);
    cpu.set_index16(Prefix::Yfd, registers.iy);
    cpu.set_sp(registers.sp);
    cpu.set_pc(registers.pc);
    cpu.set_memptr(registers.memptr);
    cpu.set_i(registers.i);
    cpu.set_r(registers.r);
    cpu.set_im(InterruptMode::try_from(registers.im).unwrap());
    cpu.set_iffs(registers.iff1, registers.iff2);
    if registers.after_ei {
        cpu.enable_interrupts();
    }
    if registers.halted {
        cpu.halt();
    }
    cpu
}

/// Its bits run across the half-rows, starting from the keys at the keyboard's middle.
fn key_map(keys: Keys) -> ZXKeyboardMap {
    let held = Key::all().enumerate().filter(|&(_, key)| keys.contains(key));
    ZXKeyboardMap::from_bits_truncate(held.map(|(n, _)| 1 << (8 * (4 - n % 5) + n / 5)).sum())
}
