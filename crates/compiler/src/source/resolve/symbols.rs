//! The names of one kind of item, and the rules that number them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use pawprint_database::SourceLine;

use crate::source::diagnostic::{Report, brief};
use crate::source::scanner::{Span, number};
use crate::source::syntax::{Id, Reference, Table, Target};

/// The response table and processes 1 and 2.
const FIXED_PROCESSES: u8 = 3;
const FLAG_CLASH: &str = "flag-clash";

pub(super) struct Rules {
    pub kind: &'static str,
    /// The numbers given to items that do not choose one, in order.
    automatic: &'static [RangeInclusive<u8>],
    highest: u8,
    /// Whether several declarations may have one number.
    shared: bool,
}

impl Rules {
    pub const LOCATIONS: Self = Self::table("location", &[0..=251], 251);
    pub const OBJECTS: Self = Self::table("object", &[0..=254], 254);
    pub const MESSAGES: Self = Self::table("message", &[0..=254], 254);
    pub const SYSTEM_MESSAGES: Self = Self::table("system message", &[0..=254], 254);
    const PROCESSES: Self =
        Self { kind: "process", automatic: &[FIXED_PROCESSES..=254], highest: 254, shared: true };
    const FLAGS: Self =
        Self { kind: "flag", automatic: &[11..=28, 60..=255], highest: 255, shared: true };

    const fn table(
        kind: &'static str,
        automatic: &'static [RangeInclusive<u8>],
        highest: u8,
    ) -> Self {
        Self { kind, automatic, highest, shared: false }
    }
}

pub(super) struct Symbols<'a> {
    kind: &'static str,
    /// Each declaration with its number.
    declared: Vec<(Id<'a>, u8)>,
    /// By name in capitals.
    by_name: BTreeMap<String, u8>,
    /// One more than the highest number.
    pub count: usize,
}

impl<'a> Symbols<'a> {
    /// Numbers a table in the order given, and checks that it has no gaps.
    pub fn new(rules: &Rules, ids: Vec<Id<'a>>, report: &mut Report) -> Self {
        let symbols = Self::numbered(rules, ids, report);
        let used: BTreeSet<u8> = symbols.declared.iter().map(|&(_, number)| number).collect();
        if let Some(gap) = (0..=u8::MAX).find(|number| !used.contains(number))
            && let Some((id, next)) =
                symbols.declared.iter().filter(|d| d.1 > gap).min_by_key(|d| d.1)
        {
            let kind = rules.kind;
            report.error(id.span, format!("there is {kind} {next} but no {kind} {gap}"));
        }
        symbols
    }

    fn numbered(rules: &Rules, ids: Vec<Id<'a>>, report: &mut Report) -> Self {
        let Rules { kind, highest, .. } = *rules;
        let mut taken = BTreeSet::new();
        for (number, span) in ids.iter().filter_map(|id| Some((id.number?, id.span))) {
            if number > highest {
                report.error(span, format!("the highest {kind} number is {highest}"));
            } else if !taken.insert(number) && !rules.shared {
                report.error(span, format!("{kind} {number} is declared twice"));
            }
        }
        let mut free = rules.automatic.iter().cloned().flatten().filter(|n| !taken.contains(n));
        let mut symbols = Self { kind, declared: Vec::new(), by_name: BTreeMap::new(), count: 0 };
        let mut unplaced = Vec::new();
        for id in ids {
            let number = id.number.or_else(|| free.next()).unwrap_or_else(|| {
                unplaced.push(id.span);
                highest
            });
            if let Some(name) = id.name
                && symbols.by_name.insert(name.to_uppercase(), number).is_some()
            {
                report.error(id.span, format!("{kind} `{}` is declared twice", brief(name)));
            }
            symbols.count = symbols.count.max(usize::from(number) + 1);
            symbols.declared.push((id, number));
        }
        if let Some(&first) = unplaced.first() {
            let excess = unplaced.len();
            report
                .error(first, format!("no {kind} number is left: the game has {excess} too many"));
        }
        symbols
    }

    pub fn flags(ids: &[Id<'a>], report: &mut Report) -> Self {
        let mut ids = ids.to_vec();
        ids.sort_by_key(|id| id.name.filter(|_| id.number.is_none()));
        let flags = Self { count: 256, ..Self::numbered(&Rules::FLAGS, ids, report) };
        let mut first_names = BTreeMap::new();
        // A system flag has one meaning, whatever it is called.
        let is_authors = |number| Rules::FLAGS.automatic.iter().any(|it| it.contains(&number));
        for &(id, number) in flags.declared.iter().filter(|it| is_authors(it.1)) {
            let (Some(name), Some(_)) = (id.name, id.number) else { continue };
            let first = *first_names.entry(number).or_insert(name);
            if !first.eq_ignore_ascii_case(name) {
                let (first, name) = (brief(first), brief(name));
                let message = format!(
                    "`{first}` and `{name}` are both flag {number}, so each changes the other; \
                     write `FLAG {name};` to give it a flag of its own"
                );
                report.warn_once(id.span, FLAG_CLASH, message);
            }
        }
        flags
    }

    /// Warns of a flag that is written as a number, which a name was given without asking for it.
    pub fn check_bare_flag(&self, reference: Reference, report: &mut Report) {
        let Target::Word(word) = reference.target else { return };
        let is_given = |it: &&(Id, u8)| it.0.number.is_none() && number(word) == Some(it.1.into());
        if let Some(&(Id { name: Some(name), .. }, number)) = self.declared.iter().find(is_given) {
            let name = brief(name);
            let message = format!(
                "flag {number} is also the number that `{name}` was given; write `{name}` if that \
                 is meant, or else declare this one, as in `FLAG other {number};`"
            );
            report.warn_once(reference.span, FLAG_CLASH, message);
        }
    }

    /// A process is declared by every block of it.
    pub fn processes(tables: &[Table<'a>], report: &mut Report) -> Self {
        let fixed = |number| Id { number: Some(number), ..Id::default() };
        let mut ids: Vec<_> = (0..FIXED_PROCESSES).map(fixed).collect();
        let mut named = BTreeMap::new();
        for &Table { id, .. } in tables {
            let Some(name) = id.name else {
                ids.push(id);
                continue;
            };
            let first = named.entry(name.to_uppercase()).or_insert(id);
            if let Some(number) = id.number
                && *first.number.get_or_insert(number) != number
            {
                report.error(id.span, format!("process `{}` has another number", brief(name)));
            }
        }
        ids.extend(named.into_values());
        Self::new(&Rules::PROCESSES, ids, report)
    }

    pub fn get(&self, name: &str) -> Option<u8> {
        self.by_name.get(&name.to_uppercase()).copied()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'a str> {
        self.declared.iter().filter_map(|(id, _)| id.name)
    }

    /// The number of the declaration at this index.
    pub fn number_of(&self, index: usize) -> u8 {
        self.declared[index].1
    }

    pub fn resolve(&self, reference: Reference, report: &mut Report) -> u8 {
        self.resolve_or_suggest(reference, &[], report)
    }

    /// `others` are further names that the caller would have taken.
    pub fn resolve_or_suggest(
        &self,
        reference: Reference,
        others: &[&'a str],
        report: &mut Report,
    ) -> u8 {
        let word = match reference.target {
            Target::Word(word) => word,
            Target::Unchecked(number) => return number,
            Target::Inline(index) => return self.number_of(index),
        };
        let (kind, span) = (self.kind, reference.span);
        match (number(word), self.get(word)) {
            (_, Some(number)) => return number,
            (Some(number), _) if (number as usize) < self.count => return number as u8,
            (Some(number), _) => Self::missing(kind, number, span, report),
            _ => report.unknown(span, kind, word, self.spellings().chain(others.iter().copied())),
        }
        0
    }

    fn missing(kind: &str, number: u32, span: Span, report: &mut Report) {
        let remedy =
            if number < 256 { format!("; `!{number}` is unchecked") } else { String::new() };
        report.error(span, format!("there is no {kind} {number}{remedy}"));
    }

    /// Puts items, given in the order of their declarations, in the order of their numbers.
    pub fn arrange<T: Default + Clone>(&self, items: Vec<T>) -> Vec<T> {
        let mut table = vec![T::default(); self.count];
        for (item, &(_, number)) in items.into_iter().zip(&self.declared) {
            table[usize::from(number)] = item;
        }
        table
    }

    pub fn places(&self) -> Vec<SourceLine> {
        self.arrange(self.declared.iter().map(|(id, _)| id.span.place()).collect())
    }

    pub fn names(&self) -> BTreeMap<u8, String> {
        let last_first = self.declared.iter().rev();
        let mut names = BTreeMap::new();
        names.extend(last_first.filter_map(|(id, number)| Some((*number, id.name?.into()))));
        names
    }
}
