//! The `pawprint` command, for rows that time it whole.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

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
