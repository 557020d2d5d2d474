//! Runs the binary in a folder of its own, where it also keeps its data.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use pawprint_media::{Header, HeaderKind, Tape, block};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pawprint"));
        command.current_dir(self.0.path()).env("PAWPRINT_DATA", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn pawprint(&self, arguments: &[&str]) -> Output {
        Output::of(self.command().args(arguments))
    }

    /// `pawprint` with `input` as its standard input.
    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
        let input = File::open(self.write("input", input)).unwrap();
        Output::of(self.command().args(arguments).stdin(input))
    }

    /// Builds `source` into the file `name`.
    pub fn build(&self, name: &str, source: &str, more: &[&str]) -> PathBuf {
        self.write("built.paw", source);
        let output = self.pawprint(&[&["build", "built.paw", "-o", name], more].concat());
        assert_eq!(output.status, Some(0), "{name}: {}", output.stderr);
        self.path(name)
    }

    /// `pawprint run`, which must succeed. Its stdout is the text on the screen.
    pub fn run(&self, file: &Path, frames: u32, keys: &str, more: &[&str]) -> Output {
        let (file, frames) = (file.to_str().unwrap(), frames.to_string());
        let arguments = ["run", file, "--frames", &frames, "--keys", keys, "--screen-text"];
        let output = self.pawprint(&[&arguments, more].concat());
        assert_eq!(output.status, Some(0), "{file}: {}", output.stderr);
        output
    }

    /// A tape whose program ends at once, leaving 48K BASIC's editor to type into.
    pub fn basic(&self, name: &str) -> PathBuf {
        const REM: u8 = 0xEA;
        let line = [0, 10, 2, 0, REM, b'\r'];
        let (kind, length) = (HeaderKind::Program, line.len() as u16);
        let header =
            Header { kind, name: *b"empty     ", length, parameter1: 10, parameter2: length };
        self.write(name, Tape::from_blocks([header.to_block(), block(0xFF, &line)]).to_tap())
    }
}
