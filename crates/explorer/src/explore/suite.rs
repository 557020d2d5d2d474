//! An exploration as files: tests that pass, and lists of commands.

use pawprint_driver::{Driver, Turn};
use pawprint_testing::{Heading, Recorder};

use super::{Exploration, parallel};

const TESTS_PER_FILE: usize = 25;

impl Exploration {
    /// Names and contents. `game` and `opening` are those of the start that was explored.
    ///
    /// A fault fails any test, so each is given as a list of commands instead.
    pub fn files(
        &self,
        heading: &Heading,
        game: &Driver,
        opening: &Turn,
        threads: usize,
    ) -> Vec<(String, String)> {
        let record = |routes: &&[Vec<String>]| {
            let mut recorder = Recorder::new(heading.clone());
            for route in *routes {
                let mut driver = game.clone();
                driver.set_coverage(false);
                recorder.begin(None);
                recorder.observe(opening, &driver);
                for line in route {
                    let Ok(turn) = driver.send_line(line) else { break };
                    recorder.line(line);
                    recorder.observe(&turn, &driver);
                }
            }
            recorder.text()
        };
        let shares: Vec<_> = self.routes.chunks(TESTS_PER_FILE).collect();
        let tests = (1..).zip(parallel::map(&shares, threads, record));
        let mut files: Vec<_> =
            tests.map(|(number, text)| (format!("explored-{number:03}.test"), text)).collect();
        let list = |lines: &[String]| lines.iter().map(|line| format!("{line}\n")).collect();
        files.push(("walkthrough.txt".into(), list(&self.walkthrough)));
        for (number, fault) in (1..).zip(&self.faults) {
            let commands = fault.commands.as_deref().unwrap_or_default();
            files.push((format!("fault-{number}.txt"), list(commands)));
        }
        files
    }
}
