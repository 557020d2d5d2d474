//! Reads the Sinclair ROMs out of the `rustzx-core` crate, so that none is kept in this repository.
//! That crate's ROM module is private, so each image is read from a machine that has it paged in.

use std::time::Duration;

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

/// The 48K's ROM, then the 128K's ROM 0 and ROM 1.
pub fn read() -> [Vec<u8>; 3] {
    let mut rom_48 = paged_rom(&emulator(ZXMachine::Sinclair48K));
    // The crate's copy repairs the inverted test in the NMI handler; we want the original.
    rom_48[0x006D] = 0x20;
    let basic_48 = checked(rom_48, "5ea7c2b824672e914525d1d5c419d71b84a426a2");

    let mut spectrum_128 = emulator(ZXMachine::Sinclair128K);
    let editor_128 = checked(paged_rom(&spectrum_128), "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");

    // An empty 128K .sna whose paging byte selects ROM 1.
    let mut sna = vec![0; 131_103];
    sna[49_181] = 0x10;
    spectrum_128
        .load_snapshot(Snapshot::Sna(BufferCursor::new(sna)))
        .expect("the snapshot is valid");
    let basic_128 = checked(paged_rom(&spectrum_128), "80080644289ed93d71a1103992a154cc9802b2fa");
    [basic_48, editor_128, basic_128]
}

fn emulator(machine: ZXMachine) -> Emulator<Headless> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, Headless).expect("the embedded ROMs load")
}

fn paged_rom(emulator: &Emulator<Headless>) -> Vec<u8> {
    (0..0x4000).map(|addr| emulator.peek(addr)).collect()
}

fn checked(image: Vec<u8>, sha1: &str) -> Vec<u8> {
    assert_eq!(sha1_smol::Sha1::from(&image).digest().to_string(), sha1, "not the Sinclair ROM");
    image
}

/// Stands in for every part of a host, since the emulator never runs.
struct Headless;

impl Host for Headless {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for Headless {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Headless {
    type Context = ();

    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for Headless {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
