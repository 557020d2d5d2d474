//! Whole-machine frames a second on a 128K Spectrum, beside the `spectrusty` crate and SkoolKit.
//!
//! Both start from the same snapshot, get the same keys in the same frames, and must end with the
//! same RAM. Rendering is of every frame, border included, to one byte a pixel. Neither makes sound.

mod chromium;
mod ours;
mod peer;
mod skoolkit;
mod workloads;

use std::path::Path;

use crate::race::{Times, race};
use crate::table::{Row, Table};
use workloads::Workload;

const GAME: &str = "lost-twilight";

pub fn measure(table: &mut Table) {
    compare(table, "BASIC loop", workloads::basic_loop);
    compare_with_skoolkit(table, "BASIC loop", workloads::basic_loop);
    let Some(corpus) = pawprint_corpus::find() else {
        table.note("The machine's rows on a PAW game need PAWPRINT_CORPUS.");
        return;
    };
    let path = corpus.game(GAME).prompt;
    let game = std::fs::read(&path).expect("the game is in the corpus");
    compare_in_chromium(table, &path);
    compare(table, "PAW game answering", || workloads::game_answering(&game));
    compare_with_skoolkit(table, "PAW game answering", || {
        workloads::game_answering_one_line(&game)
    });
    compare(table, "PAW game at its prompt", || workloads::game_waiting(&game));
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
            || ours::run(&workload, rendering, &mut our_ram),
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
        || ours::run_into_interrupt(&workload, &mut our_ram),
        || skoolkit::run(&workload, folder.path(), &mut their_ram),
    );
    report(table, (name, "trace.py"), &workload, times, [&our_ram, &their_ram]);
}

fn compare_in_chromium(table: &mut Table, game: &Path) {
    let name = "machine: PAW game answering, in Chromium";
    if !table.wants(name) || !pawprint_corpus::has_tool(chromium::PROGRAM) {
        return;
    }
    let amount = workloads::FRAMES as f64;
    match chromium::race(game) {
        Ok(times) => table.add(Row { name, peer: "spectrusty", amount, unit: "frames", times }),
        Err(why) => table.fail(name, &why),
    }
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
