//! Whole-machine frames a second on a 128K Spectrum, beside the `spectrusty` crate and SkoolKit.
//!
//! Both start from the same snapshot, get the same keys in the same frames, and must end with the
//! same RAM. Rendering is of every frame, border included, to one byte a pixel. Neither makes sound.

mod peer;
mod skoolkit;
mod workloads;

use std::hint::black_box;

use pawprint_machine::{Breakpoints, Machine, Signals, Video};

use crate::race::{Times, cpu_seconds, race};
use crate::table::{Row, Table};
use workloads::Workload;

pub fn measure(table: &mut Table) {
    compare(table, "BASIC loop", workloads::basic_loop);
    compare_with_skoolkit(table, "BASIC loop", workloads::basic_loop);
    let Some(corpus) = pawprint_corpus::find() else {
        table.note("The machine's rows on a PAW game need PAWPRINT_CORPUS.");
        return;
    };
    compare(table, "PAW game answering", || workloads::game_answering(&corpus));
    compare_with_skoolkit(table, "PAW game answering", || {
        workloads::game_answering_one_line(&corpus)
    });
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
        report(table, (name, "spectrusty"), &workload, times, [&our_ram, &their_ram]);
    }
}

fn compare_with_skoolkit(table: &mut Table, workload_name: &str, make: impl Fn() -> Workload) {
    let name = &format!("machine: {workload_name}, beside SkoolKit");
    if !table.wants(name) || !pawprint_corpus::has_tool(skoolkit::PROGRAM) {
        return;
    }
    let (workload, folder) = (make(), tempfile::tempdir().expect("there is a temporary folder"));
    let (mut our_ram, mut their_ram) = (Vec::new(), Vec::new());
    let times = race(
        || run_into_interrupt(&workload, &mut our_ram),
        || skoolkit::run(&workload, folder.path(), &mut their_ram),
    );
    report(table, (name, "trace.py"), &workload, times, [&our_ram, &their_ram]);
}

fn report(
    table: &mut Table,
    (name, peer): (&str, &str),
    workload: &Workload,
    times: Times,
    [ours, theirs]: [&[u8]; 2],
) {
    if ours == theirs {
        table.add(Row { name, peer, amount: workload.keys.len() as f64, unit: "frames", times });
    } else {
        let count = ours.iter().zip(theirs).filter(|(a, b)| a != b).count();
        table.fail(name, &format!("the two machines end with {count} bytes of RAM different"));
    }
}

/// Returns the CPU seconds taken, and leaves the eight banks in `ram`.
fn run(workload: &Workload, rendering: bool, ram: &mut Vec<u8>) -> f64 {
    let (seconds, machine) = play(workload, rendering);
    *ram = machine.banks().concat();
    seconds
}

/// As [`run`], and then into the next interrupt, which is where SkoolKit stops.
fn run_into_interrupt(workload: &Workload, ram: &mut Vec<u8>) -> f64 {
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
