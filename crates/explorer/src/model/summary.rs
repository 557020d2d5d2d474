//! What each entry may do to those that come after it.

use pawprint_database::{Changes, Condact, Condition, Database, Entry, Op, Target, Value, flag};

#[derive(Default)]
pub(super) struct Summary {
    pub heading: Vec<Condition>,
    /// The conditions that come before its first action.
    pub leading: Vec<Condition>,
    /// All the conditions, unless luck or an answer also decides whether it runs to its end.
    pub conditions: Option<Vec<Condition>>,
    /// What it ends the table with.
    pub end: Option<Op>,
    /// Whether its leading conditions are enough for it to mark the command as done.
    pub marks_done: bool,
    /// What it may have changed when the next entry is tried.
    pub passing: Changes,
    /// The flags that it then leaves with a known value.
    pub leaves: Vec<(u8, u8)>,
}

/// What a call may have done when it returns.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Call {
    pub changes: Changes,
    pub parses: bool,
    pub clears_done: bool,
}

pub(super) struct Summaries {
    /// By process, then by entry.
    pub entries: Vec<Vec<Summary>>,
    calls: Vec<Call>,
    /// Whether processes 1 and 2 may be matched against the sentence.
    pub may_match: bool,
}

impl Summaries {
    pub fn new(database: &Database) -> Self {
        let all = database.processes.iter().flat_map(|it| &it.entries).flat_map(|it| &it.condacts);
        let may_match =
            all.flat_map(Condact::effects).any(|it| it.0 == Target::Flag(flag::MATCH_WORDS));
        let mut this = Self { entries: Vec::new(), calls: vec![Call::default(); 256], may_match };
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (number, process) in database.processes.iter().enumerate().take(256).rev() {
                let returning = process.entries.iter().flat_map(|entry| {
                    let returns = |op| matches!(op, Op::Done | Op::NotDone | Op::Ok | Op::Inven);
                    passed(entry, end(entry).is_none_or(returns))
                });
                let call = this.of(returning);
                is_settled &= std::mem::replace(&mut this.calls[number], call) == call;
            }
        }
        let tables = database.processes.iter();
        this.entries =
            tables.map(|it| it.entries.iter().map(|it| this.summary(it)).collect()).collect();
        this
    }

    /// The author's own code is taken to change nothing.
    pub fn of<'a>(&self, condacts: impl IntoIterator<Item = &'a Condact>) -> Call {
        let mut all = Call::default();
        for condact in condacts {
            let call = match condact.op {
                Op::Process => self.calls[usize::from(condact.args[0])],
                Op::Extern => continue,
                op => Call {
                    changes: condact.changes(),
                    parses: op == Op::Parse,
                    clears_done: matches!(op, Op::NotDone | Op::DoAll),
                },
            };
            all.changes.include(call.changes);
            all.parses |= call.parses;
            all.clears_done |= call.clears_done;
        }
        all
    }

    fn summary(&self, entry: &Entry) -> Summary {
        let (end, run) = (end(entry), passed(entry, true));
        let first_action = run.iter().position(|it| !is_test(it.op)).unwrap_or(run.len());
        let conditions = |condacts: &[Condact]| -> Option<Vec<_>> {
            condacts.iter().filter(|it| is_test(it.op)).map(Condact::condition).collect()
        };
        let passing = passed(entry, end.is_none());
        let mut leaves = Vec::new();
        // After a later condition, or a DOALL, it may have done only a part.
        if !passing.iter().skip(first_action).any(|it| is_test(it.op) || it.op == Op::DoAll) {
            for condact in passing {
                let changes = self.of([condact]).changes;
                leaves.retain(|&(number, _)| !changes.flags.contains(number));
                if let Some((Target::Flag(number), Value::Number(value))) = condact.effects().next()
                {
                    leaves.push((number, value));
                }
            }
        }
        Summary {
            heading: entry.heading_conditions().collect(),
            leading: run[..first_action].iter().filter_map(Condact::condition).collect(),
            conditions: conditions(run),
            end,
            marks_done: conditions(&run[..first_action]).is_some()
                && run.get(first_action).is_some_and(|it| it.op != Op::Process),
            passing: self.of(passing).changes,
            leaves,
        }
    }
}

/// Whether play may go on to the next entry from here.
pub(super) fn is_test(op: Op) -> bool {
    op.is_condition() || matches!(op, Op::Quit | Op::Parse | Op::Move | Op::RamLoad)
}

fn end(entry: &Entry) -> Option<Op> {
    entry.condacts.iter().map(|it| it.op).find(|op| op.ends_table())
}

/// The condacts that can run: to the entry's end, or else to its last test.
fn passed(entry: &Entry, to_the_end: bool) -> &[Condact] {
    let all = &entry.condacts[..];
    let run = &all[..all.iter().position(|it| it.op.ends_table()).map_or(all.len(), |it| it + 1)];
    match to_the_end {
        true => run,
        false => &run[..run.iter().rposition(|it| is_test(it.op)).map_or(0, |it| it + 1)],
    }
}
