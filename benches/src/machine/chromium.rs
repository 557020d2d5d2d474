//! Builds `in_browser.rs`, with both machines in it, and has Chromium run it.

use std::path::Path;
use std::process::Command;

use crate::binary::{stdout_of, workspace};
use crate::race::Times;

pub const PROGRAM: &str = "chromium";
const TARGET: &str = "wasm32-unknown-unknown";
const SCRIPT: &str = "
    const page = { milliseconds: () => performance.now(), report: (it) => document.write(`|${it}|`) };
    new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)), { page }).exports.measure();";

pub fn race(game: &Path) -> Result<Times, String> {
    let mut build = Command::new(workspace().join("scripts/toolchain"));
    build.args(["wasm", "cargo", "build", "--quiet", "--release", "--package=pawprint-benches"]);
    build.args(["--lib", "--target", TARGET, "--target-dir=target"]);
    stdout_of(build.current_dir(workspace()).env("PAWPRINT_GAME", game))?;
    let module = workspace().join(format!("target/{TARGET}/release/pawprint_benches.wasm"));
    let module = std::fs::read(module).map_err(|error| error.to_string())?;

    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let page = folder.path().join("page.html");
    let html = format!("<body><script>const bytes = {module:?};{SCRIPT}</script>");
    std::fs::write(&page, html).map_err(|error| error.to_string())?;
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new(PROGRAM)
        .args(is_root.then_some("--no-sandbox"))
        .args(["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"])
        .args(["--disable-component-update", "--disable-sync", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(page)
        .output()
        .map_err(|error| error.to_string())?;
    let dom = String::from_utf8_lossy(&output.stdout);
    match dom.split('|').flat_map(str::parse).collect::<Vec<f64>>()[..] {
        [ours, theirs, lowest, median, highest] => {
            Ok(Times { ours, theirs, ratios: [lowest, median, highest] })
        }
        _ => Err("the module failed, or the two machines ended with different RAM".into()),
    }
}
