//! What each of the game's condacts does.

use std::collections::BTreeMap;

use maud::html;

use super::{Report, Section};

impl Report<'_> {
    pub(super) fn reference(&self) -> Section {
        let entries = self.subject.database().processes.iter().flat_map(|it| &it.entries);
        let used: BTreeMap<_, _> =
            entries.flat_map(|it| &it.condacts).map(|it| (it.op.name(), it.op)).collect();
        let body = html! {
            div.rows {
                @for (name, op) in used {
                    div.row id={ "reference-" (name) } data-name=(name) {
                        span.number { (op as u8) }
                        div { h4 { (op.usage()) } p.finding { (op.summary()) } }
                    }
                }
            }
        };
        let lead = "What each condact in this game does.";
        Section { id: "reference", title: "Reference", count: None, lead, body }
    }
}
