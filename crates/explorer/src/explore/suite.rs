//! An exploration as files: tests that pass, and lists of commands.

use pawprint_driver::{Driver, Turn};
use pawprint_testfile::{Heading, Recorder};

use super::Exploration;
use crate::parallel::Pool;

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
        let mut start = game.clone();
        start.set_coverage(false);
        let record = |routes: &&[Vec<String>]| {
            let mut recorder = Recorder::new(heading.clone());
            // The previous route's turns, since the next one mostly opens in the same way.
            let mut played: Vec<(&String, Turn, Driver)> = Vec::new();
            for route in *routes {
                let shared =
                    played.iter().zip(route).take_while(|(it, line)| it.0 == *line).count();
                played.truncate(shared);
                for line in &route[shared..] {
                    let mut driver = played.last().map_or(&start, |it| &it.2).clone();
                    let Ok(turn) = driver.send_line(line) else { break };
                    played.push((line, turn, driver));
                }
                recorder.begin(None);
                recorder.observe(opening, &start);
                for (line, turn, driver) in &played {
                    recorder.line(line);
                    recorder.observe(turn, driver);
                }
            }
            recorder.text()
        };
        let shares: Vec<_> = self.routes.chunks(TESTS_PER_FILE).collect();
        let tests = (1..).zip(Pool::new(threads).map(&shares, record));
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
