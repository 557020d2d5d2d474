//! The first entry that matches answers, so those before an action are its negative preconditions.

use pawprint_database::{ByteSet, Changes, Condition, Database, Op, Variable};

use super::knowledge::{Clause, Known, Slot};
use super::summary::{Summaries, Summary};
use super::{EntryId, Words};

/// An entry on the way to an action.
#[derive(Clone)]
pub(super) struct Frame {
    pub entry: EntryId,
    /// What is known to have held when the entry began.
    pub known: Known,
    /// What it has changed since.
    pub changes: Changes,
}

/// An earlier entry that ends the table unless one of its conditions fails.
pub(super) struct Blocker {
    pub conditions: Vec<Condition>,
    /// Whether those conditions are enough for it to do so.
    pub is_certain: bool,
    pub end: Option<Op>,
    pub known: Known,
}

pub(super) struct Blockers<'a> {
    pub database: &'a Database,
    pub summaries: &'a Summaries,
    pub words: &'a Words,
}

impl Blockers<'_> {
    /// The clauses that let play reach the last frame.
    pub fn clauses(&self, frames: &[Frame], is_automatic: bool) -> Vec<Clause> {
        let player = if is_automatic { Slot::LOCATION } else { Slot::Prompt };
        let blockers = self.before(frames, is_automatic).into_iter();
        // Processes 1 and 2 are mostly unrelated events, so only a rival for the same one counts.
        let is_rival = |it: &Blocker| it.conditions.iter().any(|own| it.known.implies(own));
        (blockers.filter(|it| it.is_certain && (!is_automatic || is_rival(it))))
            .filter_map(|it| it.known.refutation(&it.conditions, player, self.words))
            .collect()
    }

    /// Nearest first.
    pub fn before(&self, frames: &[Frame], is_automatic: bool) -> Vec<Blocker> {
        let (mut known, mut found) = (Known::default(), Vec::new());
        for frame in frames.iter().rev() {
            known.forget(&frame.changes);
            frame.known.0.iter().for_each(|&it| known.add(it));
            let (process, index) = frame.entry;
            let table = &self.summaries.entries[usize::from(process)];
            for entry in table[..usize::from(index)].iter().rev() {
                if !step_back(&mut known, entry, is_automatic) || entry.end.is_none() {
                    continue;
                }
                let all = entry.conditions.as_ref().unwrap_or(&entry.leading);
                let is_matched = !is_automatic || self.summaries.may_match;
                let heading = entry.heading.iter().filter(|_| is_matched);
                // An entry's later conditions may be about what it has just changed.
                let is_plain = all.iter().all(|it| !entry.passing.affect(it.variable));
                let is_certain = entry.conditions.is_some() && is_plain;
                let conditions = heading.chain(if is_plain { all } else { &entry.leading });
                let conditions: Vec<_> = conditions.copied().collect();
                if conditions.iter().all(|it| known.allows(it)) {
                    let (end, known) = (entry.end, known.clone());
                    found.push(Blocker { conditions, is_certain, end, known });
                }
            }
        }
        found
    }

    /// The clauses that let a connection be taken, which any action of any entry prevents.
    pub fn of_connection(&self, mut known: Known) -> Vec<Clause> {
        let mut scan = Connection { blockers: self, clauses: Vec::new(), is_cleared: false };
        scan.table(0, &mut known, &[], 0);
        scan.clauses
    }
}

/// Sub-processes are searched for a connection's blockers to this depth.
const CONNECTION_DEPTH: usize = 2;

struct Connection<'a> {
    blockers: &'a Blockers<'a>,
    clauses: Vec<Clause>,
    /// Whether a later entry may take back the done mark.
    is_cleared: bool,
}

impl Connection<'_> {
    /// Goes through a table from its end. `called` is what must hold for it to run at all.
    fn table(&mut self, process: u8, known: &mut Known, called: &[Condition], depth: usize) {
        let Blockers { database, summaries, words } = *self.blockers;
        let Some(table) = database.processes.get(usize::from(process)) else { return };
        let own = self.clauses.len();
        for (row, entry) in table.entries.iter().zip(&summaries.entries[usize::from(process)]).rev()
        {
            if !step_back(known, entry, false) {
                continue;
            }
            let conditions = [called, &entry.heading, &entry.leading].concat();
            let mut actions = row.condacts.iter().skip(entry.leading.len());
            let call = actions.next().filter(|it| it.op == Op::Process && depth < CONNECTION_DEPTH);
            if entry.end == Some(Op::NotDone) {
                // It lets the move through, past every later entry.
                let unmet = conditions.iter().rfind(|it| !known.implies(it));
                match unmet.and_then(|&it| known.clause(it, Slot::Prompt, words)) {
                    Some(way) => self.clauses[own..].iter_mut().for_each(|it| it.extend(&way)),
                    None => self.clauses.truncate(own),
                }
            }
            self.is_cleared |= summaries.of(&row.condacts).clears_done;
            let all = entry.conditions.as_ref().filter(|it| it.len() == entry.leading.len());
            let ends = depth == 0 && all.is_some() && entry.end.is_some_and(|it| it != Op::NotDone);
            if ends || (entry.marks_done && !self.is_cleared) {
                self.clauses.extend(known.refutation(&conditions, Slot::Prompt, words));
            } else if let Some(call) = call {
                self.table(call.args[0], &mut known.clone(), &conditions, depth + 1);
            }
        }
    }
}

/// Takes what is known back to before an entry. False if its conditions cannot have held there.
fn step_back(known: &mut Known, entry: &Summary, is_automatic: bool) -> bool {
    let heading = entry.heading.iter().filter(|_| !is_automatic);
    let mut conditions = heading.chain(&entry.leading);
    let is_unchanged = |it: &&Condition| !entry.passing.affect(it.variable);
    if !conditions.clone().filter(is_unchanged).all(|it| known.allows(it)) {
        return false;
    }
    let may_have_run = entry.leaves.iter().all(|&(number, value)| {
        known.allows(&Condition { variable: Variable::Flag(number), values: ByteSet::of(value) })
    });
    if may_have_run {
        known.forget(&entry.passing);
    }
    conditions.all(|it| known.allows(it))
}
