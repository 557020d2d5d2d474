//! The table, printed a row at a time as the figures come in.

use std::process::ExitCode;

use crate::race::Times;

pub struct Table {
    filter: Vec<String>,
    notes: Vec<String>,
    rows: usize,
    failed: bool,
}

pub struct Row<'a> {
    pub name: &'a str,
    pub peer: &'a str,
    /// What one run does, as in 3000 and "frames".
    pub amount: f64,
    pub unit: &'a str,
    pub times: Times,
}

impl Table {
    pub fn new(filter: Vec<String>) -> Self {
        print_line(["", "a second", "pawprint", "peer", "", "ratio", "range"]);
        Self { filter, notes: Vec::new(), rows: 0, failed: false }
    }

    /// Whether the row of this name is to be measured.
    pub fn wants(&self, name: &str) -> bool {
        self.filter.iter().all(|word| name.to_lowercase().contains(&word.to_lowercase()))
    }

    /// Whether the word was given, for rows that take too long to be measured unasked.
    pub fn is_asked_for(&self, word: &str) -> bool {
        self.filter.iter().any(|given| given.eq_ignore_ascii_case(word))
    }

    /// A row with columns of its own.
    pub fn add_line(&mut self, line: &str) {
        println!("{line}");
        self.rows += 1;
    }

    pub fn add(&mut self, Row { name, peer, amount, unit, times }: Row) {
        let [ours, theirs] = [times.ours, times.theirs].map(|time| format!("{:.0}", amount / time));
        let [lowest, median, highest] = times.ratios;
        let (ratio, range) = (format!("{median:.2}x"), format!("{lowest:.2}-{highest:.2}"));
        print_line([name, unit, &ours, &theirs, peer, &ratio, &range]);
        self.rows += 1;
    }

    /// A row with no peer to run beside it.
    pub fn add_alone(&mut self, name: &str, unit: &str, per_second: f64) {
        print_line([name, unit, &format!("{per_second:.0}"), "", "", "", ""]);
        self.rows += 1;
    }

    /// Adds a line under the table.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// In place of a row whose two sides did not do the same work.
    pub fn fail(&mut self, name: &str, why: &str) {
        self.note(format!("FAILED {name}: {why}"));
        self.failed = true;
    }

    pub fn finish(self) -> ExitCode {
        println!(
            "\nMedians of interleaved rounds, by CPU time; whole commands and Chromium by the wall clock.\nAbove 1x, pawprint is the faster."
        );
        for note in &self.notes {
            println!("{note}");
        }
        if self.rows == 0 && !self.failed {
            eprintln!("No row's name holds {:?}.", self.filter);
            return ExitCode::from(2);
        }
        ExitCode::from(u8::from(self.failed))
    }
}

fn print_line([name, unit, ours, theirs, peer, ratio, range]: [&str; 7]) {
    println!("{name:<48} {unit:<9} {ours:>9} {theirs:>9} {peer:<11} {ratio:>8}  {range}");
}
