//! Puts the ROM images in `OUT_DIR`, and the source of the fused code beside them.

mod emit;
mod listing;
mod roms;
mod routines;

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let store = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.join(name), bytes).expect("OUT_DIR is writable");
    };
    let [basic_48, editor_128, basic_128] = roms::read();
    store("48.rom", &basic_48);
    store("128-0.rom", &editor_128);
    store("128-1.rom", &basic_128);

    // Only what the two BASIC ROMs share is fused, so that it serves both.
    let shared: Vec<_> =
        basic_48.iter().zip(&basic_128).map(|(a, b)| (a == b).then_some(*a)).collect();
    store("fused.rs", emit::source(&shared).as_bytes());
}
