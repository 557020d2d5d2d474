//! SkoolKit's `trace.py -c`, whose simulator is written in C. It takes no keys, so it is given work
//! that needs none. Its own report of the time is used, which leaves out starting Python.

use std::path::Path;
use std::process::Command;

use pawprint_media::{Snapshot, SnapshotFormat};

use super::workloads::Workload;

pub const PROGRAM: &str = "trace.py";

/// Returns the seconds taken, and leaves the eight banks in `ram`.
pub fn run(workload: &Workload, folder: &Path, ram: &mut Vec<u8>) -> f64 {
    let (start, end) = (folder.join("start.szx"), folder.join("end.szx"));
    let file = workload.start.write(SnapshotFormat::Szx).expect("any state fits an .szx");
    std::fs::write(&start, file).expect("the folder is writable");
    let frame = u64::from(workload.start.model.frame_t_states());
    let t_states = workload.keys.len() as u64 * frame - u64::from(workload.start.t_state);
    let mut command = Command::new(PROGRAM);
    command.args(["-c", "--stats", "-M", &t_states.to_string()]).args([&start, &end]);
    let report = command.output().expect("it is installed").stdout;
    let end =
        Snapshot::read(&std::fs::read(end).expect("it saves its state")).expect("as a snapshot");
    *ram = end.banks.concat();
    // "Simulation time: 0.002s (x114.84)": the multiple of real time has the more digits.
    let report = String::from_utf8_lossy(&report);
    let multiple = report
        .split_once("(x")
        .and_then(|(_, rest)| rest.split_once(')'))
        .expect("it reports its speed")
        .0;
    t_states as f64
        / f64::from(workload.start.model.clock_hz())
        / multiple.parse::<f64>().expect("as a number")
}
