//! What a run reached: a gauge for each kind of thing, a mark on each thing, and lists of the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use pawprint_database::{Condact, Entry};

use super::{Anchor, Report, Section};
use crate::{FindingPlace, Item, Site, Subject};

/// A longer list starts folded, so that the headings of the rest stay near.
const MOST_UNFOLDED: usize = 25;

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

/// The marks on one kind of thing. Those that are [`Reach::Full`] fill it, and the rest are
/// listed by label.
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
            input #gap-filter .scripted type="search" placeholder="Search these lists"
                aria-label="Search these lists" autocomplete="off" spellcheck="false" hidden;
            @for gauge in gauges { div id=(gauge.id()) { (self.gaps(gauge)) } }
        };
        let lead = "What the tests reached, and below, what they did not.";
        Section { id: "coverage", title: "Coverage", count: None, lead, body }
    }

    /// A list for each label. What was nearly covered comes first, as it is the least work.
    fn gaps(&self, gauge: &Gauge) -> Markup {
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for Mark { place, reach, label } in gauge.gaps() {
            let key = (*reach == Reach::Missed, Reverse(label));
            lists.entry(key).or_default().extend(self.gap(*place));
        }
        let kind = self.kind(gauge);
        html! {
            @if lists.is_empty() && !gauge.marks.is_empty() {
                p.gaps.quiet { (gauge.title) ": all." }
            }
            @for ((_, Reverse(label)), gaps) in lists {
                details.gaps open[gaps.len() <= MOST_UNFOLDED] {
                    summary { h3 { (kind) " " (label) ": " span.count { (gaps.len()) } } }
                    ul.rows { @for gap in gaps { (gap) } }
                }
            }
        }
    }

    /// What a gauge counts, for its headings.
    fn kind(&self, gauge: &Gauge) -> &'static str {
        let mut anchors = gauge.marks.iter().filter_map(|mark| self.anchor_of(mark.place));
        let is_condition = |anchor| {
            matches!(anchor, Anchor::Condact(site)
                if self.condact_at(site).is_some_and(|condact| condact.op.is_condition()))
        };
        match anchors.clone().next() {
            Some(Anchor::Entry { .. }) => "Entries",
            Some(Anchor::Condact(_)) if anchors.all(is_condition) => "Conditions",
            Some(Anchor::Condact(_)) => "Condacts",
            Some(Anchor::Item(Item::Location(_))) => "Rooms",
            Some(Anchor::Item(Item::Object(_))) => "Objects",
            Some(Anchor::Item(Item::Message(_))) => "Messages",
            Some(Anchor::Item(Item::SystemMessage(_))) => "System messages",
            _ => "Others",
        }
    }

    /// A line of a list: a link to the thing, its words, and where it was written.
    fn gap(&self, place: FindingPlace) -> Option<Markup> {
        let (subject, anchor) = (self.subject, self.anchor_of(place)?);
        let heading = |process, entry| Some(subject.entry_heading(self.entry_at(process, entry)?));
        let database = subject.database();
        let words = match anchor {
            Anchor::Entry { process, entry } => html! { code { (heading(process, entry)?) } },
            Anchor::Condact(site) => html! {
                code { (heading(site.process, site.entry)?) ":" } " "
                (self.condact(self.condact_at(site)?))
            },
            Anchor::Item(item) => {
                let number = usize::from(item.number());
                let text = match item {
                    Item::Location(_) => self.location_names[number].clone(),
                    Item::Object(id) => subject.object_name(id),
                    Item::Message(_) => subject.line(&database.messages[number]),
                    Item::SystemMessage(_) => subject.line(&database.system_messages[number]),
                    _ => subject.describe(item),
                };
                html! { div.text { (text) } }
            }
            Anchor::Finding(_) | Anchor::Ending(_) => return None,
        };
        Some(html! {
            li {
                a href={ "#" (anchor) } { (anchor.name()) } " "
                div { (words) }
                @if let Some(position) = subject.source_position(place) { " " small { (position) } }
            }
        })
    }

    fn entry_at(&self, process: u8, entry: usize) -> Option<&Entry> {
        self.subject.database().processes.get(usize::from(process))?.entries.get(entry)
    }

    fn condact_at(&self, site: Site) -> Option<&Condact> {
        self.entry_at(site.process, site.entry)?.condacts.get(site.condact)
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
