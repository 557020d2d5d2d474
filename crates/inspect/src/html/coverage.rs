//! What a run reached: a gauge for each kind of thing, and a mark on each thing.

use maud::{Markup, html};

use super::{Anchor, Report, Section};
use crate::{FindingPlace, Item, Subject};

/// How much of a thing a run reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Missed,
    Partial,
    Full,
}

/// What is to be shown beside one thing.
#[derive(Clone, Debug)]
pub struct Mark {
    pub place: FindingPlace,
    pub reach: Reach,
    pub label: String,
}

/// The marks on one kind of thing. Those that are [`Reach::Full`] fill it.
#[derive(Clone, Debug)]
pub struct Gauge {
    pub title: String,
    pub marks: Vec<Mark>,
}

/// The report of [`html`](super::html()) with coverage in place of lint's findings. Where several
/// gauges mark one thing, the last is shown.
pub fn coverage_html(subject: &Subject, gauges: &[Gauge]) -> String {
    let mut report = Report::new(subject);
    for mark in gauges.iter().flat_map(|gauge| &gauge.marks) {
        if let Some(anchor) = report.anchor_of(mark.place) {
            report.marks.insert(anchor, vec![tag(mark)]);
        }
    }
    report.headline = html! { h3 { "Coverage" } (dials(gauges)) };
    report.page(report.coverage(gauges)).into_string()
}

impl Report<'_> {
    fn coverage(&self, gauges: &[Gauge]) -> Section {
        let body = html! {
            (dials(gauges))
            @for gauge in gauges {
                h3 id=(gauge.id()) { (gauge.title) ": " (gauge.gaps().count()) " to go" }
                div.panel.gaps { (self.gaps(gauge)) }
            }
        };
        let lead = "What the tests reached, and below, what they did not.";
        Section { id: "coverage", title: "Coverage", count: None, lead, body }
    }

    /// A link to each row that holds a gap, under its process if it has one.
    fn gaps(&self, gauge: &Gauge) -> Markup {
        let mut gaps: Vec<_> = gauge.gaps().filter_map(|gap| self.anchor_of(gap.place)).collect();
        gaps.dedup_by_key(|anchor| anchor.name());
        let process_of = |anchor: &Anchor| entry_of(*anchor).map(|(process, _)| process);
        html! {
            @if gaps.is_empty() { "Nothing is left." }
            @for group in gaps.chunk_by(|a, b| process_of(a) == process_of(b)) {
                div.links {
                    @if let Some(process) = process_of(&group[0]) { small { "Process " (process) } }
                    @for &gap in group { " " (self.link_to_gap(gap)) }
                }
            }
        }
    }

    fn link_to_gap(&self, anchor: Anchor) -> Markup {
        let processes = &self.subject.database().processes;
        let entry = entry_of(anchor)
            .and_then(|(process, entry)| processes.get(usize::from(process))?.entries.get(entry));
        match (anchor, entry) {
            (_, Some(entry)) => {
                html! { a href={ "#" (anchor) } { (self.subject.entry_heading(entry)) } }
            }
            (Anchor::Item(Item::Location(id)), _) => self.location_link(id),
            (Anchor::Item(Item::Object(id)), _) => self.object_link(id),
            (Anchor::Item(item), _) => {
                html! { a href={ "#" (anchor) } title=(self.subject.describe(item)) { (item.number()) } }
            }
            _ => html! {},
        }
    }
}

impl Gauge {
    fn id(&self) -> String {
        format!("coverage-{}", self.title.to_lowercase().replace(' ', "-"))
    }

    fn gaps(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.reach != Reach::Full)
    }
}

fn dials(gauges: &[Gauge]) -> Markup {
    html! {
        div.panel { dl.facts.dials {
            @for gauge in gauges.iter().filter(|gauge| !gauge.marks.is_empty()) {
                @let total = gauge.marks.len();
                @let full = total - gauge.gaps().count();
                @let tenths = 1000 * full / total;
                @let percent = format!("{}.{}%", tenths / 10, tenths % 10);
                dt { a href={ "#" (gauge.id()) } { (gauge.title) } }
                dd.memory {
                    span.gauge { i style={ "width:" (percent) } {} }
                    small { (percent) " · " (full) " of " (total) }
                }
            }
        } }
    }
}

fn tag(mark: &Mark) -> Markup {
    let class = match mark.reach {
        Reach::Missed => "missed",
        Reach::Partial => "partial",
        Reach::Full => "full",
    };
    html! { span class={ "tag reach " (class) } { (mark.label) } }
}

fn entry_of(anchor: Anchor) -> Option<(u8, usize)> {
    match anchor {
        Anchor::Entry { process, entry } => Some((process, entry)),
        Anchor::Condact(site) => Some((site.process, site.entry)),
        _ => None,
    }
}
