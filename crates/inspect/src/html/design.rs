//! What a solver knows of the game: its endings and its puzzle chart.

use maud::{PreEscaped, html};

use super::{Anchor, Report, Section};
use crate::Puzzles;

/// One way for the game to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Such as `win` or `death`.
    pub kind: String,
    /// The entry that decides it.
    pub process: u8,
    pub entry: usize,
    pub text: String,
}

impl Report<'_> {
    pub(super) fn endings(&self, endings: &[Ending]) -> Section {
        let describe = |&Ending { ref kind, process, entry, ref text }| {
            let anchor = Anchor::Entry { process, entry };
            html! {
                div.tags { h4 { (kind) } a href={ "#" (anchor) } { (anchor.name()) } }
                p.finding { (text) }
            }
        };
        let body = html! {
            div.rows {
                @for (rank, ending) in (1..).zip(endings) {
                    (self.row(Anchor::Ending(rank), rank, describe(ending)))
                }
            }
        };
        let lead = "Wins first, then by how much each takes to reach. \
                    PAW marks no ending as a win, so this is judged from the rules.";
        Section { id: "endings", title: "Endings", count: Some(endings.len()), lead, body }
    }
}

pub(super) fn puzzles(puzzles: &Puzzles) -> Section {
    let body = html! {
        div.panel.puzzles tabindex="0" role="group" aria-label="Puzzle chart" {
            (PreEscaped(puzzles.to_svg()))
        }
    };
    let lead = "The deeds of the solver's plan, and which needs which.";
    Section { id: "puzzles", title: "Puzzles", count: Some(puzzles.deeds.len()), lead, body }
}
