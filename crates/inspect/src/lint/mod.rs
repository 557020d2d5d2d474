//! Finds authoring mistakes by reading a database.
//!
//! Where a check cannot be sure it keeps quiet: [`values`] errs towards "this can happen", and
//! what EXTERN code or another part's saved position could explain is only a note.

mod endless;
mod finding;
mod flow;
mod graphics;
mod guard;
mod namesakes;
mod references;
mod shadow;
mod unused;
mod values;

use pawprint_database::{Database, Op};

use crate::{Item, Subject};
pub use finding::{Code, Finding, Place, Severity};
use flow::Flow;
use values::Values;

/// The mistakes in one database, in the order of their places.
pub fn lint(subject: &Subject) -> Vec<Finding> {
    lint_parts(std::slice::from_ref(subject))
}

/// The mistakes in the parts of one game, given in playing order. Parts that can exchange saved
/// positions are credited with each other's flags and objects.
pub fn lint_parts(parts: &[Subject]) -> Vec<Finding> {
    let flows: Vec<Flow> = parts.iter().map(Flow::new).collect();
    let alone: Vec<Values> = flows.iter().map(|flow| Values::new(flow, [])).collect();
    let mut findings = Vec::new();
    for (part, (subject, flow)) in parts.iter().zip(&flows).enumerate() {
        let partners: Vec<&Values> = (0..parts.len())
            .filter(|&other| other != part && flow.uses(Op::Load))
            .filter(|&other| sizes(flows[other].database) == sizes(flow.database))
            .map(|other| &alone[other])
            .collect();
        let doubt = if flow.uses(Op::Extern) && !subject.lacks_extern_code {
            Some("EXTERN code")
        } else if partners.is_empty() && flow.loads_at_start() {
            Some("a position loaded from another part")
        } else {
            None
        };
        let shared = (!partners.is_empty()).then(|| Values::new(flow, partners));
        let values = shared.as_ref().unwrap_or(&alone[part]);
        let database = flow.database;
        let mut linter = Linter { subject, database, flow, values, doubt, part, found: Vec::new() };
        linter.check();
        if let Some(previous) = part.checked_sub(1) {
            linter.check_sizes_against(flows[previous].database);
        }
        linter.found.sort_by_key(|finding| (finding.place.order(), finding.code));
        findings.append(&mut linter.found);
    }
    findings
}

fn sizes(database: &Database) -> [(&'static str, usize); 2] {
    [("locations", database.locations.len()), ("objects", database.objects.len())]
}

/// What the checks know of one part, and what they have found in it.
struct Linter<'a> {
    subject: &'a Subject,
    database: &'a Database,
    flow: &'a Flow<'a>,
    values: &'a Values,
    /// What may change flags and objects behind the database's back.
    doubt: Option<&'static str>,
    part: usize,
    found: Vec<Finding>,
}

impl Linter<'_> {
    fn check(&mut self) {
        for warning in &self.subject.game.warnings {
            self.report(Code::DamagedDatabase, Severity::Warning, Place::Game, warning.to_string());
        }
        self.check_references();
        self.check_containers();
        self.check_vocabulary();
        self.check_recursion();
        self.check_entries();
        self.check_locations();
        self.check_objects();
        self.check_messages();
        self.check_flags();
        self.check_processes();
        self.check_pictures();
        self.check_glyphs();
        self.check_externs();
        self.check_descriptions();
        self.check_namesakes();
    }

    fn check_sizes_against(&mut self, previous: &Database) {
        // Parts that are joined by a password, or not at all, are free to differ.
        let (severity, consequence) = if self.flow.loads_at_start() || self.flow.uses(Op::Reset) {
            (Severity::Error, "so its saved positions do not fit")
        } else {
            (Severity::Warning, "which matters if a saved position passes between them")
        };
        for ((what, here), (_, there)) in sizes(self.database).into_iter().zip(sizes(previous)) {
            if here != there {
                let message =
                    format!("{what}: {here}, but the part before has {there}, {consequence}");
                self.report(Code::PartsDisagree, severity, Place::Game, message);
            }
        }
    }

    /// For example `location cellar`, or without a name in the source `location 3`.
    fn name(&self, kind: &str, item: Item) -> String {
        match self.subject.source_name(item) {
            Some(name) => format!("{kind} {name}"),
            None => format!("{kind} {}", item.number()),
        }
    }

    fn report(&mut self, code: Code, severity: Severity, place: Place, message: String) {
        self.found.push(Finding { part: self.part, code, severity, place, message });
    }

    /// Reports something that holds only if the database alone changes the game's state.
    fn report_inferred(&mut self, code: Code, severity: Severity, place: Place, message: String) {
        match self.doubt {
            Some(doubt) => {
                self.report(code, Severity::Note, place, format!("{message}, unless by {doubt}"));
            }
            None => self.report(code, severity, place, message),
        }
    }
}

/// Items with their numbers. No more than 256 can be referred to.
fn numbered<T>(items: &[T]) -> impl Iterator<Item = (u8, &T)> {
    (0..=u8::MAX).zip(items)
}
