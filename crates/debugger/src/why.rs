//! A turn's trace in an author's terms.

use std::sync::Arc;

use pawprint_database::{Condact, Database, Game, HERE, Op, Operand, Origin, flag};
use pawprint_driver::{Change, Driver, Outcome, Step};
use pawprint_inspect::{Item, Subject};

use super::show;

/// How much of a turn to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The response table and what it calls: the entries that matched the sentence.
    Response,
    /// Processes 1 and 2 as well.
    All,
}

/// Explains traces with the names of whichever part of a game is running.
pub struct Explainer {
    database: Option<Arc<Database>>,
    pub(super) subject: Subject,
    /// Kept while another part runs, in case play comes back.
    origin: Option<Arc<Origin>>,
}

impl Explainer {
    pub fn new(driver: &Driver) -> Self {
        let database = driver.database().cloned();
        let running =
            database.as_ref().and_then(|_| Subject::from_machine("", driver.machine()).ok());
        let subject = running.unwrap_or_else(|| Subject::new("", Game::default()));
        let subject = subject.with_charmap(driver.charmap());
        Self { database, subject, origin: None }
    }

    /// Speaks in the names and lines of the source that the game was built from.
    pub fn with_origin(mut self, origin: Option<Arc<Origin>>) -> Self {
        self.subject.origin = origin.clone().filter(|it| it.fits(self.subject.database()));
        self.origin = origin;
        self
    }

    pub(super) fn follow(&mut self, driver: &Driver) {
        if driver.database().map(Arc::as_ptr) != self.database.as_ref().map(Arc::as_ptr) {
            *self = Self::new(driver).with_origin(self.origin.take());
        }
    }

    /// A line for each sentence, entry and condact among `steps`, which `driver` has just run.
    pub fn why(&mut self, driver: &Driver, steps: &[Step], scope: Scope) -> Vec<String> {
        self.follow(driver);
        let subject = &self.subject;
        let mut lines = Vec::new();
        let (mut is_shown, mut is_call, mut entry) = (true, false, None);
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Table(_) if is_call => {}
                &Step::Table(process) => {
                    is_shown = process == 0 || scope == Scope::All;
                    let next = steps[index + 1..].iter().find(|it| !matches!(it, Step::Changes(_)));
                    let is_in_progress = next.is_none() && !driver.wait().takes_line();
                    if process == 0
                        && !is_in_progress
                        && !matches!(next, Some(Step::Condact { .. }))
                    {
                        lines.push("No entry in the response table matches it.".to_owned());
                    }
                }
                &Step::Sentence {
                    verb,
                    noun,
                    adjective,
                    adverb,
                    preposition,
                    noun2,
                    adjective2,
                    ..
                } => {
                    let words = [verb, adverb, adjective, noun, preposition, adjective2, noun2];
                    lines.push(show::sentence(subject, words));
                    entry = None;
                }
                Step::Condact {
                    site, condact, depth, outcome, values, location, changes, ..
                } if is_shown => {
                    let indent = "    ".repeat(usize::from(*depth));
                    let here = Some((site.process, site.entry));
                    if std::mem::replace(&mut entry, here) != here || site.condact == 0 {
                        let more = if site.condact == 0 { "" } else { ", continued" };
                        lines.push(format!("{indent}{}{more}", show::heading(subject, *site)));
                    }
                    let facts = || facts(subject, condact, *values, *location);
                    let text = subject.condact(condact);
                    lines.push(
                        match outcome {
                            Outcome::Ran => {
                                format!("{indent}      {}", show::explained(subject, condact))
                            }
                            Outcome::Passed => format!("{indent}  yes {text:<14}{}", facts()),
                            Outcome::Failed => format!("{indent}  NO  {text:<14}{}", facts()),
                        }
                        .trim_end()
                        .to_owned(),
                    );
                    let changes = changes.iter().filter(|it| !is_bookkeeping(it, Some(condact)));
                    lines.extend(
                        changes.map(|it| format!("{indent}        {}", change(subject, it))),
                    );
                }
                Step::Changes(changes) => {
                    let changes = changes.iter().filter(|it| !is_bookkeeping(it, None));
                    lines.extend(
                        changes.map(|it| format!("Outside any entry, {}", change(subject, it))),
                    );
                }
                _ => {}
            }
            is_call = matches!(step, Step::Condact { condact, .. } if condact.op == Op::Process);
        }
        lines
    }
}

/// The values that decided a test.
fn facts(subject: &Subject, condact: &Condact, values: [Option<u8>; 2], location: u8) -> String {
    let fact = |((operand, argument), value): ((Operand, u8), Option<u8>)| {
        Some(match (operand, value?) {
            (Operand::Flag(_) | Operand::Object(_), value) => {
                show::fact(subject, Item::of(operand, argument)?, value)
            }
            (Operand::Word(kind), value) => {
                let [wanted, found] = [argument, value].map(|it| subject.word_name(kind, it));
                format!("wants {wanted}, and the sentence has {found}")
            }
            (_, drawn) if condact.op == Op::Chance => format!("drew {drawn}"),
            _ => return None,
        })
    };
    let mut facts: Vec<_> = condact.operands().zip(values).filter_map(fact).collect();
    let is_about_here = match condact.op {
        Op::At | Op::NotAt | Op::AtGt | Op::AtLt | Op::Present | Op::Absent => true,
        Op::IsAt | Op::IsNotAt => condact.args[1] == HERE,
        _ => false,
    };
    if is_about_here {
        facts.push(format!("the player is {}", show::place(subject, location)));
    }
    if facts.is_empty() { String::new() } else { format!(" ; {}", facts.join(", ")) }
}

/// Whether the interpreter changes this flag all the time, for its own ends.
fn is_bookkeeping(change: &Change, by: Option<&Condact>) -> bool {
    let &Change::Flag { number, .. } = change else { return false };
    let is_named = |(operand, value)| Item::of(operand, value) == Some(Item::Flag(number));
    let is_internal = (flag::PICTURE_CONTROL..=flag::RESERVED).contains(&number)
        && ![flag::SCORE, flag::LOCATION, flag::MAX_CARRIED, flag::STRENGTH].contains(&number);
    is_internal && !by.is_some_and(|condact| condact.operands().any(is_named))
}

fn change(subject: &Subject, change: &Change) -> String {
    match *change {
        Change::Flag { number, from, to } => show::change(subject, Item::Flag(number), from, to),
        Change::Object { number, from, to } => {
            show::change(subject, Item::Object(number), from, to)
        }
    }
}
