//! What lint finds: as a list, and as a mark on each thing that it concerns.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::{Anchor, Report, Section};
use crate::{Finding, FindingPlace, Item, Site};

impl Report<'_> {
    pub(super) fn mark_findings(&mut self, findings: &[Finding]) {
        for finding in findings {
            if let Some(anchor) = self.anchor_of(finding.place) {
                let mark = html! { div { (severity(finding)) " " (finding.message) } };
                self.marks.entry(anchor).or_default().push(mark);
            }
        }
    }

    pub(super) fn findings(&self, mut findings: Vec<Finding>) -> Section {
        findings.sort_by_key(|finding| Reverse(finding.severity));
        let describe = |finding: &Finding| {
            html! {
                div.tags {
                    (severity(finding))
                    h4 { (finding.code) }
                    @if let Some(anchor) = self.anchor_of(finding.place) {
                        a href={ "#" (anchor) } { (finding.place) }
                    }
                }
                p.finding { (finding.message) }
            }
        };
        let body = html! {
            @if findings.is_empty() { p.panel { "None were found." } }
            div.rows {
                @for (number, finding) in (1..).zip(&findings) {
                    (self.row(Anchor::Finding(number), number, describe(finding)))
                }
            }
        };
        Section {
            id: "findings",
            title: "Findings",
            count: Some(findings.len()),
            lead: "Likely mistakes in the game, the gravest first.",
            body,
        }
    }

    pub(super) fn anchor_of(&self, place: FindingPlace) -> Option<Anchor> {
        use FindingPlace::*;
        let item = match place {
            Game => return None,
            Entry { process, entry } => return Some(Anchor::Entry { process, entry }),
            Condact { process, entry, condact } => {
                return Some(Anchor::Condact(Site { process, entry, condact }));
            }
            Word { index } => {
                let word = self.subject.database().vocabulary.get(index)?;
                Item::Word(word.kind, word.number)
            }
            Location { location } | Exit { location, .. } | Picture { location, .. } => {
                Item::Location(location)
            }
            Object { object } => Item::Object(object),
            Message { message } => Item::Message(message),
            SystemMessage { message } => Item::SystemMessage(message),
            Process { process } => Item::Process(process),
        };
        self.exists(item).then_some(item.into())
    }
}

fn severity(finding: &Finding) -> Markup {
    html! { span class={ "tag " (finding.severity) } { (finding.severity) } }
}
