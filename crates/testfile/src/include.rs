//! Splices one test's steps into another.

use std::collections::HashMap;
use std::path::Path;

use super::action::{self, Order};
use super::{Action, Check, Step, SyntaxError, Test};

const DEEPEST: usize = 200;
/// The most that a file may grow to, in rough bytes of memory. Includes can double at each level.
const MOST_SPLICED: usize = 256 << 20;
/// Roughly what a step or check takes besides its text.
const OVERHEAD: usize = 200;

/// A test as it is written.
#[derive(Default)]
pub(super) struct Draft {
    pub test: Test,
    pub pieces: Vec<Piece>,
}

pub(super) struct Piece {
    pub line: usize,
    pub source: String,
    pub order: Order,
    pub checks: Vec<Check>,
}

impl Piece {
    pub fn parse(line: usize, source: &str, folder: &Path) -> Result<Self, String> {
        let order = action::parse(source, folder)?;
        Ok(Self { line, source: source.into(), order, checks: Vec::new() })
    }

    fn size(&self) -> usize {
        let size = |check: &Check| match &check.kind {
            super::CheckKind::Exact(text) => OVERHEAD + text.as_str().len(),
            _ => OVERHEAD + 2 * check.source.len(),
        };
        OVERHEAD + 2 * self.source.len() + self.checks.iter().map(size).sum::<usize>()
    }
}

#[derive(Clone, Copy)]
enum Measure {
    NotYet,
    Underway,
    Done { size: usize, depth: usize },
}

struct Splicer<'a> {
    drafts: &'a [Draft],
    numbers: &'a HashMap<String, usize>,
    measures: Vec<Measure>,
    errors: &'a mut Vec<SyntaxError>,
}

/// Gives no tests if there are errors. Sizes are worked out first, so that a refusal is quick.
pub(super) fn splice(
    drafts: &[Draft],
    numbers: &HashMap<String, usize>,
    preamble: &Draft,
    errors: &mut Vec<SyntaxError>,
) -> Vec<Test> {
    let measures = vec![Measure::NotYet; drafts.len()];
    let mut splicer = Splicer { drafts, numbers, measures, errors };
    let preamble_size = splicer.measure_pieces(preamble, 0).0;
    let mut total = 0_usize;
    for (number, draft) in drafts.iter().enumerate() {
        total = total.saturating_add(splicer.measure(number, 0).0).saturating_add(preamble_size);
        if total > MOST_SPLICED {
            let message = "with its includes this file passes about a million steps; split it";
            splicer.errors.push(SyntaxError { line: draft.test.line, message: message.into() });
            break;
        }
    }
    if !splicer.errors.is_empty() {
        return Vec::new();
    }
    let spliced = |draft: &Draft| {
        let mut test = draft.test.clone();
        splicer.append(preamble, &mut test);
        let of_preamble = extent(&test.steps);
        splicer.append(draft, &mut test);
        test.is_empty = test.opening.is_empty() && extent(&test.steps) == of_preamble;
        test
    };
    drafts.iter().map(spliced).collect()
}

/// How many steps and checks there are.
fn extent(steps: &[Step]) -> usize {
    steps.iter().map(|step| 1 + step.checks.len()).sum()
}

impl Splicer<'_> {
    /// A test's size with its includes, and how deep they go.
    fn measure(&mut self, number: usize, level: usize) -> (usize, usize) {
        if let Measure::Done { size, depth } = self.measures[number] {
            return (size, depth);
        }
        self.measures[number] = Measure::Underway;
        let (size, depth) = self.measure_pieces(&self.drafts[number], level);
        self.measures[number] = Measure::Done { size, depth };
        (size, depth)
    }

    fn measure_pieces(&mut self, draft: &Draft, level: usize) -> (usize, usize) {
        let (mut size, mut depth) = (0_usize, 0);
        for piece in &draft.pieces {
            size = size.saturating_add(piece.size());
            let Order::Include(name) = &piece.order else { continue };
            match self.measure_included(name, level + 1) {
                Ok((more, deeper)) => {
                    (size, depth) = (size.saturating_add(more), depth.max(deeper + 1));
                }
                Err(message) => self.errors.push(SyntaxError { line: piece.line, message }),
            }
        }
        (size, depth)
    }

    fn measure_included(&mut self, name: &str, level: usize) -> Result<(usize, usize), String> {
        let &number =
            self.numbers.get(name).ok_or_else(|| format!("there is no test called \"{name}\""))?;
        if matches!(self.measures[number], Measure::Underway) {
            return Err(format!("\"{name}\" would include itself"));
        }
        let measured = (level <= DEEPEST).then(|| self.measure(number, level));
        measured
            .filter(|&(_, depth)| depth < DEEPEST)
            .ok_or_else(|| format!("includes may go at most {DEEPEST} deep"))
    }

    fn append(&self, draft: &Draft, test: &mut Test) {
        for Piece { line, source, order, checks } in &draft.pieces {
            let step = |action, placement| Step {
                line: *line,
                source: source.clone(),
                action,
                placement,
                checks: Vec::new(),
            };
            match order {
                Order::Include(name) => self.append(&self.drafts[self.numbers[name]], test),
                Order::Do(action) => test.steps.push(step(action.clone(), None)),
                Order::Place(it) => test.steps.push(step(Action::Nothing, Some(it.clone()))),
            }
            let last = test.steps.last_mut().map_or(&mut test.opening, |step| &mut step.checks);
            last.extend_from_slice(checks);
        }
    }
}
