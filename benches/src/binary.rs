//! The `pawprint` command, for rows that time it whole.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// GNU time, which reports a command's peak memory.
pub const TIME: &str = "/usr/bin/time";

/// The commit of the last release.
pub const RELEASED: &str = "3b0f725";

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this package is in the workspace")
}

/// The released binary, built once from this repository's history, unless `PAWPRINT_RELEASED` names it.
pub fn released() -> Result<PathBuf, String> {
    if let Some(path) = std::env::var_os("PAWPRINT_RELEASED") {
        return Ok(path.into());
    }
    let root = workspace().join("target").join(RELEASED);
    let binary = root.join("bin/pawprint");
    if !binary.exists() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["install", "--quiet", "--locked", "pawprint", "--rev", RELEASED, "--git"]);
        stdout_of(cargo.arg(format!("file://{}", workspace().display())).arg("--root").arg(root))?;
    }
    Ok(binary)
}

/// The release binary, built first, unless `PAWPRINT_BIN` names the one to time.
pub fn binary() -> Result<PathBuf, String> {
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

pub fn stdout_of(command: &mut Command) -> Result<Vec<u8>, String> {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(format!("{command:?} ended with {}", output.status)),
        Err(error) => Err(format!("{command:?} did not start: {error}")),
    }
}

/// A command that leaves in `report` what [`peak_megabytes`] reads.
pub fn under_time(binary: &Path, report: &Path) -> Command {
    let mut command = Command::new(TIME);
    command.args(["--quiet", "--format=%M", "--output"]).arg(report).arg(binary);
    command
}

pub fn peak_megabytes(report: &Path) -> Option<f64> {
    let kibibytes: f64 = std::fs::read_to_string(report).ok()?.trim().parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
