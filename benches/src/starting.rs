//! What a user waits for: the whole command, from a tape to its first prompt, and the memory it takes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::binary::{TIME, binary, peak_megabytes, stdout_of, under_time};
use crate::table::Table;

/// Odd, so that there is a middle one.
const RUNS: usize = 11;

const TEXT: &[&str] = &["play", "--text"];
/// The tape, and the command that takes it to its first prompt or, if it has none, its start.
const TAPES: [(&str, &[&str]); 7] = [
    ("games/original/supervivencia.tap", TEXT),
    ("games/original/autobus.tzx", TEXT),
    ("games/original/hibernated1.tap", TEXT),
    ("games/original/the-beast.tzx", TEXT),
    ("games/original/polearn.tzx", TEXT),
    ("conformance/formats/turbo.tzx", &["run", "--frames=0"]),
    ("games/not-paw/quill-tape-custerd.tzx", &["run", "--frames=0"]),
];

pub fn measure(table: &mut Table) {
    for (tape, arguments) in TAPES {
        let name = &format!("start: {}", tape.rsplit('/').next().unwrap_or(tape));
        if !table.wants(name) {
            continue;
        }
        let Some(corpus) = pawprint_corpus::find() else {
            return table.note("The rows for starting a tape need PAWPRINT_CORPUS.");
        };
        match binary().and_then(|binary| start(&binary, arguments, &corpus.path(tape))) {
            Ok((seconds, memory)) => {
                table.add_alone(name, "runs", 1.0 / seconds);
                table.note(format!(
                    "{name} takes {:.0} ms by the wall clock{memory}.",
                    seconds * 1000.0
                ));
            }
            Err(why) => table.fail(name, &why),
        }
    }
}

/// The median time in seconds, and a remark on memory.
fn start(binary: &Path, arguments: &[&str], tape: &Path) -> Result<(f64, String), String> {
    let data = tempfile::tempdir().map_err(|error| error.to_string())?;
    let run = |mut command: Command| {
        command.args(arguments).arg(tape).env("PAWPRINT_DATA", data.path()).stdin(Stdio::null());
        let start = Instant::now();
        stdout_of(&mut command).map(|_| start.elapsed().as_secs_f64())
    };
    let mut times = (0..RUNS).map(|_| run(Command::new(binary))).collect::<Result<Vec<_>, _>>()?;
    times.sort_by(f64::total_cmp);

    let report = data.path().join("peak");
    let peak = run(under_time(binary, &report)).ok().and_then(|_| peak_megabytes(&report));
    let memory =
        peak.map_or(format!(" (memory needs {TIME})"), |peak| format!(" and {peak:.1} MB"));
    Ok((times[RUNS / 2], memory))
}
