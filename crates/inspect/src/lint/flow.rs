//! How control moves: which tables run and call which, what ends one, and what a condact changes.

use pawprint_database::{Condact, Database, Entry, Op, Operand, flag};

use super::byte_set::ByteSet;
use super::guard::{Guard, Variable};
use super::{Code, Linter, Place, Severity, numbered};

/// Whether nothing after this runs in its table.
pub(super) fn ends_table(op: Op) -> bool {
    use Op::*;
    matches!(op, Done | NotDone | Ok | Inven | Desc | End | Reset | Save | Load)
}

/// Whether this can go on to the next entry, as a false condition does.
pub(super) fn may_skip(op: Op) -> bool {
    op.is_condition() || matches!(op, Op::Move | Op::RamLoad | Op::Parse)
}

/// Whether this picks its object by the sentence's noun.
pub(super) fn finds_object(op: Op) -> bool {
    use Op::*;
    matches!(op, AutoG | AutoD | AutoW | AutoR | AutoP | AutoT | WhatO | DoAll)
}

/// Whether this can refuse, or otherwise leave the table without being sure to.
fn may_end_table(op: Op) -> bool {
    use Op::*;
    matches!(op, Get | Drop | Wear | Remove | PutIn | TakeOut | Quit | Process | Extern)
        || (finds_object(op) && op != WhatO)
}

/// An entry's condacts up to the one that ends the table.
pub(super) fn live(entry: &Entry) -> &[Condact] {
    let last = entry.condacts.iter().position(|condact| ends_table(condact.op));
    last.map_or(&entry.condacts, |last| &entry.condacts[..=last])
}

/// What running something may alter.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Changes {
    flags: ByteSet,
    objects: ByteSet,
}

impl Changes {
    pub fn add(&mut self, other: Self) {
        self.flags |= other.flags;
        self.objects |= other.objects;
    }

    pub fn affect(&self, variable: Variable) -> bool {
        match variable {
            Variable::Flag(flag) => self.flags.contains(flag),
            Variable::Same(one, other) => self.flags.contains(one) || self.flags.contains(other),
            Variable::Position(object) => self.objects.contains(object),
            Variable::Nearness(object) => {
                self.objects.contains(object) || self.flags.contains(flag::LOCATION)
            }
        }
    }
}

pub(super) struct Flow<'a> {
    pub database: &'a Database,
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
    pub fn new(database: &'a Database) -> Self {
        let calls = call_closure(database, |_, entries| {
            let condacts = entries.iter().flat_map(live);
            condacts.filter(|condact| condact.op == Op::Process).map(|call| call.args[0]).collect()
        });
        let run_by = |root: u8| ByteSet::of(root) | calls[usize::from(root)];
        let (matched, unmatched) = (run_by(0), run_by(1) | run_by(2));
        let mut flow =
            Self { database, matched, unmatched, calls, changes: vec![Changes::default(); 256] };

        let mut own = flow.changes.clone();
        for (process, table) in numbered(&database.processes) {
            for condact in table.entries.iter().flat_map(live) {
                own[usize::from(process)].add(flow.changes(condact));
            }
        }
        for (process, changes) in flow.changes.iter_mut().enumerate() {
            *changes = own[process];
            flow.calls[process].iter().for_each(|callee| changes.add(own[usize::from(callee)]));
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

    pub fn changes(&self, condact: &Condact) -> Changes {
        use Op::*;
        use flag::*;
        let (flags, every_object): (&[u8], bool) = match condact.op {
            Process => return self.changes[usize::from(condact.args[0])],
            Extern | RamLoad => return Changes { flags: ByteSet::ALL, objects: ByteSet::ALL },
            Goto => (&[LOCATION], false),
            Parse => (
                &[
                    VERB,
                    NOUN1,
                    ADJECTIVE1,
                    ADVERB,
                    PREPOSITION,
                    NOUN2,
                    ADJECTIVE2,
                    PRONOUN_NOUN,
                    PRONOUN_ADJECTIVE,
                ],
                false,
            ),
            DoAll => (&[NOUN1, ADJECTIVE1, DOALL_LOCATION], false),
            AutoG | AutoD | AutoW | AutoR | AutoP | AutoT | PutO | DropAll => (&[], true),
            Ability => (&[MAX_CARRIED, STRENGTH], false),
            ListObj | ListAt => (&[LIST_CONTROL], false),
            Prompt => (&[PROMPT], false),
            Time | Input | Quit => (&[TIMEOUT, INPUT_CONTROL], false),
            Mode | Line | Protect | Cls => (&[SCROLL_TOP, SCREEN_MODE, SPLIT_LINE], false),
            Graphic => (&[PICTURE_CONTROL], false),
            _ => (&[], false),
        };
        let mut flags: ByteSet = flags.iter().copied().collect();
        let mut objects = if every_object { ByteSet::ALL } else { ByteSet::EMPTY };
        for (operand, number) in condact.operands() {
            match operand {
                Operand::Flag(access) if access.writes() => flags |= ByteSet::of(number),
                Operand::Object(access) if access.writes() => objects |= ByteSet::of(number),
                _ => {}
            }
        }
        if !objects.is_empty() || finds_object(condact.op) {
            flags |= (OBJECT_LOCATION..=OBJECT_WEARABLE).chain([OBJECT, CARRIED_COUNT]).collect();
        }
        Changes { flags, objects }
    }

    /// The call that a table is sure to make before anything can leave it.
    fn certain_call(&self, process: u8, entries: &[Entry]) -> Option<u8> {
        for entry in entries {
            let heading = Guard::of_heading(entry, self.matched.contains(process));
            let mut certain = heading.variables().next().is_none();
            for &Condact { op, args, .. } in live(entry) {
                if op == Op::Process && certain {
                    return Some(args[0]);
                } else if ends_table(op) || may_end_table(op) {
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
