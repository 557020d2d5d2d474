//! The PAW game answering, on both machines, as a WebAssembly module. `machine/chromium.rs` builds and runs it.

#![cfg(target_family = "wasm")]
// The modules are shared with the native benchmark, which uses more of them.
#![allow(dead_code)]

mod machine {
    pub mod ours;
    pub mod peer;
    pub mod workloads;
}
mod race;

use machine::{ours, peer, workloads};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn report(figure: f64);
}

// `spectrusty` asks for entropy only for the 128K's keypad, which is not fitted.
getrandom::register_custom_getrandom!(no_entropy);

fn no_entropy(_: &mut [u8]) -> Result<(), getrandom::Error> {
    Err(getrandom::Error::UNSUPPORTED)
}

/// Reports the fields of [`race::Times`] in order, unless the two machines end differently.
#[unsafe(no_mangle)]
pub extern "C" fn measure() {
    let workload = workloads::game_answering(include_bytes!(env!("PAWPRINT_GAME")));
    let (mut our_ram, mut their_ram) = (Vec::new(), Vec::new());
    let times = race::race(
        || ours::run(&workload, false, &mut our_ram),
        || peer::run(&workload, false, &mut their_ram),
    );
    if our_ram == their_ram {
        [times.ours, times.theirs].into_iter().chain(times.ratios).for_each(|it| report(it));
    }
}
