//! Entries that can never act: an earlier one always takes their turn, or they ask the impossible.

use pawprint_database::{Changes, Entry, Op};

use super::flow::{Flow, live, may_skip};
use super::guard::Guard;
use super::{Code, Linter, Place, Severity, numbered};

#[derive(Clone, Copy)]
enum Reachability {
    Runs,
    Impossible,
    ShadowedBy(usize),
}

impl Linter<'_> {
    pub(super) fn check_entries(&mut self) {
        for (process, table) in numbered(&self.database.processes) {
            let ways: Vec<Vec<Reachability>> = self
                .flow
                .matchings(process)
                .map(|way| reachabilities(self.flow, &table.entries, way))
                .collect();
            for (index, entry) in table.entries.iter().enumerate() {
                if entry.condacts.is_empty()
                    || ways.iter().any(|way| matches!(way[index], Reachability::Runs))
                {
                    continue;
                }
                let (code, reason) = match ways.first().map(|way| way[index]) {
                    None | Some(Reachability::Runs) => continue,
                    Some(Reachability::Impossible) => {
                        (Code::ImpossibleEntry, "its conditions cannot all hold".to_owned())
                    }
                    Some(Reachability::ShadowedBy(earlier)) => {
                        let heading = self.subject.entry_heading(&table.entries[earlier]);
                        let reason = format!("entry {earlier} ({heading}) ends the table first");
                        (Code::ShadowedEntry, reason)
                    }
                };
                let message = format!("{} never runs: {reason}", self.subject.entry_heading(entry));
                self.report(
                    code,
                    Severity::Warning,
                    Place::Entry { process, entry: index },
                    message,
                );
            }
        }
    }
}

fn reachabilities(flow: &Flow, entries: &[Entry], matched: bool) -> Vec<Reachability> {
    // Earlier entries that end the table whenever their guard holds. Play that has got this far
    // found each guard false, and nothing since has changed what it looks at.
    let mut barriers: Vec<(usize, Guard)> = Vec::new();
    let reachability = |(index, entry): (usize, &Entry)| {
        let guard = Guard::of_entry(entry, matched);
        if guard.is_impossible() {
            return Reachability::Impossible;
        }
        if let Some(&(earlier, _)) = barriers.iter().find(|(_, barrier)| guard.implies(barrier)) {
            return Reachability::ShadowedBy(earlier);
        }
        let changes = changes_passed_on(flow, entry);
        barriers.retain(|(_, barrier)| !barrier.variables().any(|read| changes.affect(read)));
        if always_ends_table(entry) {
            barriers.push((index, guard));
        }
        Reachability::Runs
    };
    entries.iter().enumerate().map(reachability).collect()
}

/// Whether the table ends once the entry's [`Guard`] holds.
fn always_ends_table(entry: &Entry) -> bool {
    let ops = || live(entry).iter().map(|condact| condact.op);
    ops().any(Op::ends_table)
        && !ops().any(|op| op == Op::Chance)
        && !ops().skip_while(|op| op.is_condition()).any(may_skip)
}

/// What an entry may have altered when play goes on to the next one.
fn changes_passed_on(flow: &Flow, entry: &Entry) -> Changes {
    let condacts = live(entry);
    let passed = match condacts.last() {
        Some(last) if last.op.ends_table() => {
            condacts.iter().rposition(|condact| may_skip(condact.op)).map_or(0, |last| last + 1)
        }
        _ => condacts.len(),
    };
    let mut changes = Changes::default();
    condacts[..passed].iter().for_each(|condact| changes.include(flow.changes(condact)));
    changes
}
