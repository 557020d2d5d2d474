//! The whole `pawprint inspect --json` command on a five-page game, from start to exit.
//!
//! The release binary is built first, unless `PAWPRINT_BIN` names the one to time.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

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

fn binary() -> Result<PathBuf, String> {
    if let Some(path) = std::env::var_os("PAWPRINT_BIN") {
        return Ok(path.into());
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package=pawprint", "--message-format=json"]);
    let messages = stdout_of(cargo.current_dir(env!("CARGO_MANIFEST_DIR")))?;
    let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<Value>();
    let built = messages.flatten().find_map(|line| line["executable"].as_str().map(PathBuf::from));
    built.ok_or_else(|| "cargo built no binary".into())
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

fn stdout_of(command: &mut Command) -> Result<Vec<u8>, String> {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(format!("{command:?} ended with {}", output.status)),
        Err(error) => Err(format!("{command:?} did not start: {error}")),
    }
}
