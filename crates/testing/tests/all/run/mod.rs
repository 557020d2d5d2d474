//! Runs test files in throwaway folders.

mod files;
mod steps;
mod suite;

use std::fs;
use std::path::PathBuf;

use pawprint_driver::Driver;
use pawprint_machine::Machine;
use pawprint_media::{Model, SnapshotFormat};
use pawprint_testing::{Report, RunOptions, Suite, TestFile, TestResult};

/// A folder with `game.z80` in it.
struct Project {
    folder: tempfile::TempDir,
    machine: Machine,
}

impl Project {
    /// `stables.paw` at its first prompt.
    fn adventure() -> Self {
        let loaded = pawprint_loader::load(include_bytes!("stables.paw"), &Default::default());
        let (driver, _) = Driver::start(loaded.unwrap().machine, &Default::default()).unwrap();
        Self::of(driver.machine().clone())
    }

    /// A 48K that runs some machine code, on a blank screen.
    fn program(code: &[u8]) -> Self {
        let mut machine = pawprint_loader::boot(Model::Spectrum48, &Default::default());
        (0x4000..0x5800).for_each(|address| machine.poke(address, 0));
        (0x8000..).zip(code).for_each(|(address, &byte)| machine.poke(address, byte));
        machine.cpu_mut().pc = 0x8000;
        Self::of(machine)
    }

    fn of(machine: Machine) -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), machine };
        project.write("game.z80", project.machine.snapshot().write(SnapshotFormat::Z80).unwrap());
        project
    }

    /// Writes a copy of the game in which some condacts begin otherwise.
    fn patch(&self, name: &str, old: &[u8], new: &[u8]) {
        let mut machine = self.machine.clone();
        let holds = |&start: &u16| (start..).zip(old).all(|(at, &byte)| machine.peek(at) == byte);
        let start = (0x9000..0xFF00).find(holds).unwrap();
        (start..).zip(new).for_each(|(address, &byte)| machine.poke(address, byte));
        self.write(name, machine.snapshot().write(SnapshotFormat::Z80).unwrap());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The game's line is put first, so `tests` starts at line 2.
    fn run(&self, tests: &str, options: &RunOptions) -> Report {
        let text = format!("** game: game.z80\n{tests}");
        let file = TestFile::parse(self.path("a.test"), &text).unwrap();
        Suite::new(vec![file], options).run(|_| {})
    }

    /// One test, whose lines are separated by `;`.
    fn test(&self, body: &str, update: bool) -> TestResult {
        let mut options = RunOptions::default();
        options.update = update;
        self.run(&format!("* t\n{}", body.replace(';', "\n")), &options).results.remove(0)
    }

    /// Each row is a test, and part of the message of its one failure, or nothing if it passes.
    fn expect(&self, cases: &[(&str, &str)]) {
        let is_wrong = |&(body, message): &(&str, &str)| {
            let failures = self.test(body, false).failures;
            let shown: String = failures.iter().map(|failure| failure.render(false)).collect();
            let count = usize::from(!message.is_empty());
            (failures.len() != count || !shown.contains(message))
                .then(|| format!("{body}\nshould give {message:?}, but gave:\n{shown}"))
        };
        let wrong: Vec<_> = cases.iter().filter_map(is_wrong).collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
