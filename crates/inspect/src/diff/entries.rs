//! Two versions of a process table, aligned so that an insertion does not disturb what follows.

use std::ops::Range;

use pawprint_database::{Entry, Op};
use similar::DiffTag;

use super::{Difference, Topic, align};
use crate::Subject;

/// How many entries ahead the edited form of an entry is looked for.
const REACH: usize = 32;

/// A line of an entry, apart from where it is stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Heading(u8, u8),
    Condact(Op, [u8; 2]),
}

type Table<'a> = (&'a Subject, &'a [Entry]);

pub(super) fn diff(process: usize, old: Table, new: Table) -> Vec<Difference> {
    let [was, is] = [old, new].map(|(_, entries)| entries.iter().map(steps).collect::<Vec<_>>());
    let edits = align(&was, &is).into_iter().filter(|edit| edit.tag() != DiffTag::Equal);
    let pairs = edits.flat_map(|edit| pair_up(&was, edit.old_range(), &is, edit.new_range()));
    let describe = |(from, to): (Option<usize>, Option<usize>)| {
        let topic = Topic::Entry { process, old: from, new: to };
        let between = |numbers| {
            let before = from.map(|index| lines(old, index, numbers));
            Difference::between(topic.clone(), before, to.map(|index| lines(new, index, numbers)))
        };
        let mut difference = between(false).or_else(|| between(true))?;
        if let (Some(from), Some(to)) = (from, to) {
            // Not by the lines, whose comments quote texts that may have changed too.
            difference.alignment = align(&was[from], &is[to]);
        }
        Some(difference)
    };
    pairs.filter_map(describe).collect()
}

fn steps(entry: &Entry) -> Vec<Step> {
    let condacts = entry.condacts.iter().map(|condact| Step::Condact(condact.op, condact.args));
    [Step::Heading(entry.verb, entry.noun)].into_iter().chain(condacts).collect()
}

fn lines((subject, entries): Table, index: usize, with_numbers: bool) -> Vec<String> {
    let entry = &entries[index];
    let mut heading = subject.entry_heading(entry);
    if with_numbers {
        heading += &format!(" ; verb {}, noun {}", entry.verb, entry.noun);
    }
    let condacts = entry.condacts.iter().map(|condact| match subject.explain(condact) {
        comment if comment.is_empty() => format!("  {condact}"),
        comment => format!("  {condact} ; {comment}"),
    });
    [heading].into_iter().chain(condacts).collect()
}

/// Within a stretch that differs, says which new entry each old one became, if any.
fn pair_up(
    was: &[Vec<Step>],
    removed: Range<usize>,
    is: &[Vec<Step>],
    mut added: Range<usize>,
) -> Vec<(Option<usize>, Option<usize>)> {
    let mut pairs = Vec::new();
    for from in removed.clone() {
        let score = |from: usize, to: usize| likeness(&was[from], &is[to]);
        let is_best_source = |to| {
            (from + 1..removed.end).take(REACH).all(|rival| score(rival, to) <= score(from, to))
        };
        let best = added.clone().take(REACH).rev().max_by_key(|&to| score(from, to));
        let to = best.filter(|&to| score(from, to) > 0 && is_best_source(to));
        if let Some(to) = to {
            pairs.extend((added.start..to).map(|new| (None, Some(new))));
            added.start = to + 1;
        }
        pairs.push((Some(from), to));
    }
    pairs.extend(added.map(|new| (None, Some(new))));
    pairs
}

/// The percentage of lines in common; 0 if the headings differ and so do half the lines.
fn likeness(old: &[Step], new: &[Step]) -> usize {
    let shared =
        |own: &[Step], other: &[Step]| own.iter().filter(|step| other.contains(step)).count();
    let percent = 100 * (shared(old, new) + shared(new, old)) / (old.len() + new.len());
    if old[0] == new[0] || percent > 50 { percent } else { 0 }
}
