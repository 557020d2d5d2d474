//! Process tables: alternatives multiplied out, and entries put in running order.

use pawprint_database::{Condact, Entry, EntryLines, Process, SourceLine, WordKind};

use super::scope::Scope;
use crate::source::syntax::{self, Reference, Table};

const MAX_COMBINATIONS: usize = 4096;
/// Of entries and condacts together: far more than page 0 holds, even with lists shared.
const MAX_TOTAL: usize = 1 << 18;

type Placed = (Entry, EntryLines);

pub(super) fn tables(blocks: &[Table], scope: &mut Scope) -> (Vec<Process>, Vec<Vec<EntryLines>>) {
    let mut tables: Vec<(Vec<Placed>, bool)> = vec![Default::default(); scope.processes.count];
    let mut total = 0;
    for block in blocks {
        let number = block.id.number.or_else(|| scope.processes.get(block.id.name?));
        let Some((entries, unsorted)) = tables.get_mut(usize::from(number.unwrap_or(0))) else {
            continue;
        };
        *unsorted |= block.unsorted;
        for entry in &block.entries {
            expand(entry, entries, &mut total, scope);
        }
    }
    let finish = |(mut entries, unsorted): (Vec<Placed>, bool)| {
        if !unsorted {
            entries.sort_by_key(|(entry, _)| (entry.verb, entry.noun));
        }
        let (entries, lines): (_, Vec<_>) = entries.into_iter().unzip();
        (Process { entries, address: 0 }, lines)
    };
    tables.into_iter().map(finish).unzip()
}

fn expand(entry: &syntax::Entry, out: &mut Vec<Placed>, total: &mut usize, scope: &mut Scope) {
    let headings: Vec<_> = entry.headings.iter().map(|&words| heading(words, scope)).collect();
    let steps: Vec<Vec<_>> =
        entry.steps.iter().map(|step| step.iter().map(|c| condact(c, scope)).collect()).collect();

    let span = entry.headings[0][0].span;
    let lists = steps.iter().map(Vec::len).fold(1, usize::saturating_mul);
    let count = lists.saturating_mul(headings.len());
    if count > MAX_COMBINATIONS {
        let message = format!("these alternatives make more than {MAX_COMBINATIONS} entries");
        return scope.report.error(span, message);
    }
    let before = *total;
    *total = before.saturating_add(count.saturating_mul(steps.len() + 1));
    if *total > MAX_TOTAL {
        if before <= MAX_TOTAL {
            scope.report.error(span, "by here the entries are far more than a game can hold");
        }
        return;
    }

    for (verb, noun, heading) in headings {
        for list in 0..lists {
            // The last step's alternatives change fastest.
            let mut stride = lists;
            let choose = |step: &Vec<(Condact, SourceLine)>| {
                stride /= step.len();
                step[list / stride % step.len()]
            };
            let (condacts, lines) = steps.iter().map(choose).unzip();
            let lines = EntryLines { heading, condacts: lines };
            out.push((Entry { verb, noun, condacts, address: 0 }, lines));
        }
    }
}

fn heading([verb, noun]: [Reference; 2], scope: &mut Scope) -> (u8, u8, SourceLine) {
    let number = scope.word(verb, WordKind::Verb);
    if number == 0 {
        scope.report.error(verb.span, "verb 0 would end the table");
    }
    (number, scope.word(noun, WordKind::Noun), verb.span.place())
}

fn condact(written: &syntax::Condact, scope: &mut Scope) -> (Condact, SourceLine) {
    let (op, mut args) = (written.op, [0; 2]);
    for ((value, &operand), &reference) in args.iter_mut().zip(op.operands()).zip(&written.args) {
        *value = scope.argument(op, operand, reference);
    }
    (Condact { op, args, address: 0 }, written.span.place())
}
