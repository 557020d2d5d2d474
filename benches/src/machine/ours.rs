//! pawprint's side of a race between machines.

use std::hint::black_box;

use pawprint_machine::{Breakpoints, Machine, Signals, Video};

use super::workloads::Workload;
use crate::race::cpu_seconds;

/// Returns the CPU seconds taken, and leaves the eight banks in `ram`.
pub fn run(workload: &Workload, rendering: bool, ram: &mut Vec<u8>) -> f64 {
    let (seconds, machine) = play(workload, rendering);
    *ram = machine.banks().concat();
    seconds
}

/// As [`run`], and then into the next interrupt, which is where SkoolKit stops.
pub fn run_into_interrupt(workload: &Workload, ram: &mut Vec<u8>) -> f64 {
    let (seconds, mut machine) = play(workload, false);
    let mut handler = Breakpoints::new();
    handler.insert(0x0038);
    machine.run(&handler, None);
    *ram = machine.banks().concat();
    seconds
}

fn play(workload: &Workload, rendering: bool) -> (f64, Machine) {
    let mut machine = Machine::from_snapshot(&workload.start);
    let (mut signals, mut video) = (Signals::default(), Video::new());
    let seconds = cpu_seconds(|| {
        for &keys in &workload.keys {
            machine.set_keys(keys);
            if rendering {
                machine.record_frame(&mut signals);
                video.draw(&machine, &signals);
                black_box(video.pixels());
            } else {
                machine.run_frame();
            }
        }
    });
    (seconds, machine)
}
