//! How control moves: which tables run and call which, and what a call may change.

use pawprint_database::{ByteSet, Changes, Condact, Database, Entry, Op, Variable, flag};

use super::guard::Guard;
use super::{Code, Linter, Place, Severity, numbered};
use crate::Subject;

/// Whether this can go on to the next entry, as a false condition does.
pub(super) fn may_skip(op: Op) -> bool {
    op.is_condition() || matches!(op, Op::Move | Op::RamLoad | Op::Parse)
}

/// Whether this can refuse, or otherwise leave the table without being sure to.
pub(super) fn may_end_table(op: Op) -> bool {
    use Op::*;
    matches!(op, Get | Drop | Wear | Remove | PutIn | TakeOut | Quit | Process | Extern)
        || matches!(op, AutoG | AutoD | AutoW | AutoR | AutoP | AutoT | DoAll)
}

/// An entry's condacts up to the one that ends the table.
pub(super) fn live(entry: &Entry) -> &[Condact] {
    let last = entry.condacts.iter().position(|condact| condact.op.ends_table());
    last.map_or(&entry.condacts, |last| &entry.condacts[..=last])
}

pub(super) struct Flow<'a> {
    pub database: &'a Database,
    lacks_extern_code: bool,
    /// The processes that can run with their headings matched against the sentence.
    matched: ByteSet,
    /// Those that can run with their headings ignored.
    unmatched: ByteSet,
    /// For each process, those that it calls directly or through others.
    calls: Vec<ByteSet>,
    /// For each process, what it and those that it calls may alter.
    changes: Vec<Changes>,
}

impl<'a> Flow<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        let (database, lacks_extern_code) = (subject.database(), subject.lacks_extern_code);
        let calls = call_closure(database, |_, entries| {
            let condacts = entries.iter().flat_map(live);
            condacts.filter(|condact| condact.op == Op::Process).map(|call| call.args[0]).collect()
        });
        let run_by = |root: u8| ByteSet::of(root) | calls[usize::from(root)];
        let (matched, unmatched) = (run_by(0), run_by(1) | run_by(2));
        let mut flow = Self {
            database,
            lacks_extern_code,
            matched,
            unmatched,
            calls,
            changes: vec![Changes::default(); 256],
        };

        let mut own = flow.changes.clone();
        for (process, table) in numbered(&database.processes) {
            for condact in table.entries.iter().flat_map(live) {
                own[usize::from(process)].include(flow.changes(condact));
            }
        }
        for (process, changes) in flow.changes.iter_mut().enumerate() {
            *changes = own[process];
            flow.calls[process].iter().for_each(|callee| changes.include(own[usize::from(callee)]));
        }
        if own.iter().any(|changes| changes.flags.contains(flag::MATCH_WORDS)) {
            flow.matched |= flow.unmatched;
        }
        flow
    }

    pub fn is_called(&self, process: u8) -> bool {
        (self.matched | self.unmatched).contains(process)
    }

    /// Each way in which a process can run: with its headings matched, or not.
    pub fn matchings(&self, process: u8) -> impl Iterator<Item = bool> + use<> {
        let ways =
            [(true, self.matched.contains(process)), (false, self.unmatched.contains(process))];
        ways.into_iter().filter_map(|(matched, runs)| runs.then_some(matched))
    }

    pub fn is_always_matched(&self, process: u8) -> bool {
        !self.unmatched.contains(process)
    }

    /// Every entry, with its process and its index there.
    pub fn entries(&self) -> impl Iterator<Item = (u8, usize, &'a Entry)> + use<'a> {
        numbered(&self.database.processes).flat_map(|(process, table)| {
            table.entries.iter().enumerate().map(move |(index, entry)| (process, index, entry))
        })
    }

    /// Every condact that play may reach, with its place.
    pub fn condacts(&self) -> impl Iterator<Item = (Place, &'a Condact)> {
        self.entries().filter(|&(process, ..)| self.is_called(process)).flat_map(
            |(process, entry, row)| {
                let place = move |condact| Place::Condact { process, entry, condact };
                live(row).iter().enumerate().map(move |(index, condact)| (place(index), condact))
            },
        )
    }

    pub fn uses(&self, op: Op) -> bool {
        self.condacts().any(|(_, condact)| condact.op == op)
    }

    /// Whether a LOAD comes unasked or on the title page, as in the later parts of a game.
    pub fn loads_at_start(&self) -> bool {
        self.entries().any(|(process, _, entry)| {
            let at = || Guard::of_entry(entry, false).get(Variable::Flag(flag::LOCATION));
            live(entry).iter().any(|condact| condact.op == Op::Load)
                && (self.unmatched.contains(process) || at() == Some(ByteSet::of(0)))
        })
    }

    /// Whether this is an EXTERN with nothing to call.
    pub fn is_idle(&self, condact: &Condact) -> bool {
        condact.op == Op::Extern && self.lacks_extern_code
    }

    /// Whether a process, or one that it calls, has a condact of the wanted kind.
    pub fn may_run(&self, process: u8, wanted: impl Fn(Op) -> bool) -> bool {
        let run = ByteSet::of(process) | self.calls[usize::from(process)];
        let tables = run.iter().filter_map(|it| self.database.processes.get(usize::from(it)));
        tables.flat_map(|table| &table.entries).flat_map(live).any(|condact| wanted(condact.op))
    }

    pub fn changes(&self, condact: &Condact) -> Changes {
        match condact.op {
            Op::Process => self.changes[usize::from(condact.args[0])],
            // LOAD and RESET start the turn afresh, so no caller goes on after them.
            Op::Load | Op::Reset => Changes::default(),
            _ if self.is_idle(condact) => Changes::default(),
            _ => condact.changes(),
        }
    }

    /// The call that a table is sure to make before anything can leave it.
    fn certain_call(&self, process: u8, entries: &[Entry]) -> Option<u8> {
        for entry in entries {
            let heading = Guard::of_heading(entry, self.matched.contains(process));
            let mut certain = heading.variables().next().is_none();
            for &Condact { op, args, .. } in live(entry) {
                if op == Op::Process && certain {
                    return Some(args[0]);
                } else if op.ends_table() || may_end_table(op) {
                    return None;
                }
                certain &= !may_skip(op);
            }
        }
        None
    }
}

/// For each of the 256 process numbers, those that a chain of `direct` calls reaches.
fn call_closure(database: &Database, direct: impl Fn(u8, &[Entry]) -> ByteSet) -> Vec<ByteSet> {
    let mut calls = vec![ByteSet::EMPTY; 256];
    for (process, table) in numbered(&database.processes) {
        calls[usize::from(process)] = direct(process, &table.entries);
    }
    for (through, _) in numbered(&database.processes) {
        let onward = calls[usize::from(through)];
        calls.iter_mut().filter(|set| set.contains(through)).for_each(|set| *set |= onward);
    }
    calls
}

impl Linter<'_> {
    pub(super) fn check_recursion(&mut self) {
        let flow = self.flow;
        let certain = call_closure(self.database, |process, entries| {
            flow.certain_call(process, entries).into_iter().collect()
        });
        let mut reported = ByteSet::EMPTY;
        for (place, condact) in flow.condacts().filter(|(_, condact)| condact.op == Op::Process) {
            let Place::Condact { process, .. } = place else { continue };
            let callee = condact.args[0];
            if reported.contains(process) || !flow.calls[usize::from(callee)].contains(process) {
                continue;
            }
            // One finding stands for all the processes that call each other.
            let leads_back = |&other: &u8| flow.calls[usize::from(other)].contains(process);
            let ring: ByteSet =
                flow.calls[usize::from(process)].iter().filter(leads_back).collect();
            reported |= ring;
            let is_endless =
                ring.iter().any(|member| certain[usize::from(member)].contains(member));
            let (severity, outcome) = match is_endless {
                true => (
                    Severity::Error,
                    "nothing stops it, so the game restarts with \"Limit reached\"",
                ),
                false => (Severity::Warning, "the game restarts if calls nest 10 deep"),
            };
            let message = format!("{condact} leads back to process {process}; {outcome}");
            self.report(Code::ProcessRecursion, severity, place, message);
        }
    }
}
