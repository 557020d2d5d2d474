//! Reads the Sinclair ROMs out of the `rustzx-core` crate, so that none is kept in this repository.
//! That crate's ROM module is private, so each image is read from a machine that has it paged in.

use std::path::PathBuf;
use std::time::Duration;

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    let mut rom_48 = paged_rom(&emulator(ZXMachine::Sinclair48K));
    // The crate's copy repairs the inverted test in the NMI handler; we want the original.
    rom_48[0x006D] = 0x20;
    store("48.rom", &rom_48, "5ea7c2b824672e914525d1d5c419d71b84a426a2");

    let mut spectrum_128 = emulator(ZXMachine::Sinclair128K);
    store("128-0.rom", &paged_rom(&spectrum_128), "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");

    // An empty 128K .sna whose paging byte selects ROM 1.
    let mut sna = vec![0; 131_103];
    sna[49_181] = 0x10;
    spectrum_128
        .load_snapshot(Snapshot::Sna(BufferCursor::new(sna)))
        .expect("the snapshot is valid");
    store("128-1.rom", &paged_rom(&spectrum_128), "80080644289ed93d71a1103992a154cc9802b2fa");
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

fn store(name: &str, image: &[u8], sha1: &str) {
    assert_eq!(
        sha1_smol::Sha1::from(image).digest().to_string(),
        sha1,
        "{name} is not the Sinclair ROM"
    );
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(folder.join(name), image).expect("OUT_DIR is writable");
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
