//! The whole `pawprint inspect --json` command on a five-page game, from start to exit.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::binary::{binary, stdout_of};
use crate::table::Table;

const NAME: &str = "inspect: leopold, snapshot to JSON";
/// Odd, so that there is a middle one.
const RUNS: usize = 201;
const TARGET_MILLISECONDS: f64 = 6.0;

pub fn measure(table: &mut Table) {
    if !table.wants(NAME) {
        return;
    }
    let Some(corpus) = pawprint_corpus::find() else {
        return table.note("The row for inspect needs PAWPRINT_CORPUS.");
    };
    match binary().and_then(|binary| time(&binary, &corpus.game("leopold").original)) {
        Ok([fastest, median]) => {
            table.add_alone(NAME, "runs", 1000.0 / median);
            table.note(format!(
                "inspect takes {median:.1} ms by the wall clock (median of {RUNS}; fastest \
                 {fastest:.1}; the target is under {TARGET_MILLISECONDS})."
            ));
        }
        Err(why) => table.fail(NAME, &why),
    }
}

/// The fastest and the median run, in milliseconds.
fn time(binary: &Path, game: &Path) -> Result<[f64; 2], String> {
    let mut command = Command::new(binary);
    command.arg("inspect").arg(game).arg("--json");
    let expected = stdout_of(&mut command)?;
    let json: Value = serde_json::from_slice(&expected).map_err(|error| error.to_string())?;
    json["processes"].get(0).ok_or("its output has no processes")?;
    let mut times = Vec::with_capacity(RUNS);
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = stdout_of(&mut command)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        if output != expected {
            return Err("two runs gave different output".into());
        }
    }
    times.sort_by(f64::total_cmp);
    Ok([times[0], times[RUNS / 2]])
}
