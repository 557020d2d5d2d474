//! Whole-machine frames a second on a 128K Spectrum, beside the `spectrusty` crate.
//!
//! Both start from the same snapshot, get the same keys in the same frames, and must end with the
//! same RAM. Rendering is of every frame, border included, to one byte a pixel. Neither makes sound.

mod peer;
mod workloads;

use std::hint::black_box;

use pawprint_machine::{Machine, Signals, Video};

use crate::race::{cpu_seconds, race};
use crate::table::{Row, Table};
use workloads::Workload;

pub fn measure(table: &mut Table) {
    compare(table, "BASIC loop", workloads::basic_loop);
    let Some(corpus) = pawprint_corpus::find() else {
        table.note("The machine's rows on a PAW game need PAWPRINT_CORPUS.");
        return;
    };
    compare(table, "PAW game answering", || workloads::game_answering(&corpus));
    compare(table, "PAW game at its prompt", || workloads::game_waiting(&corpus));
}

fn compare(table: &mut Table, workload_name: &str, make: impl Fn() -> Workload) {
    for (rendering, suffix) in [(false, "headless"), (true, "rendered")] {
        let name = &format!("machine: {workload_name}, {suffix}");
        if !table.wants(name) {
            continue;
        }
        let workload = make();
        let (mut our_ram, mut their_ram) = (Vec::new(), Vec::new());
        let times = race(
            || run(&workload, rendering, &mut our_ram),
            || peer::run(&workload, rendering, &mut their_ram),
        );
        if our_ram == their_ram {
            let amount = workload.keys.len() as f64;
            table.add(Row { name, peer: "spectrusty", amount, unit: "frames", times });
        } else {
            let count = our_ram.iter().zip(&their_ram).filter(|(a, b)| a != b).count();
            table.fail(name, &format!("the two machines end with {count} bytes of RAM different"));
        }
    }
}

/// Returns the CPU seconds taken, and leaves the eight banks in `ram`.
fn run(workload: &Workload, rendering: bool, ram: &mut Vec<u8>) -> f64 {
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
    *ram = machine.banks().concat();
    seconds
}
