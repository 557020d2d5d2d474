//! The report that a browser explores: one file, with nothing to fetch.
//!
//! Markup is written with `maud`, which escapes whatever a game says. `page/` holds the style and
//! the scripts; without the scripts, everything can still be read and every link followed.

mod anchor;
mod chart;
mod coverage;
mod design;
mod findings;
mod fonts;
mod overview;
mod parts;
mod processes;
mod reference;
mod tables;
mod typeset;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pawprint_media::PALETTE;

use crate::map::Move;
use crate::{Puzzles, Subject, Xref, lint};
use anchor::Anchor;
use chart::Chart;
pub use coverage::{Gauge, Mark, Reach, coverage_html};
pub use design::Ending;

const STYLE: &str = include_str!("page/report.css");
const SCRIPT: &str = concat!(
    include_str!("page/frame.js"),
    include_str!("page/search.js"),
    include_str!("page/gaps.js"),
    include_str!("page/map.js"),
    include_str!("page/font.js"),
);

/// A self-contained HTML report on a game.
pub fn html(subject: &Subject) -> String {
    html_with_design(subject, &[], None)
}

/// The report with what a solver knows: the endings, best first, and perhaps the puzzle chart.
pub fn html_with_design(
    subject: &Subject,
    endings: &[Ending],
    puzzles: Option<&Puzzles>,
) -> String {
    let findings = lint(subject);
    let mut report = Report::new(subject);
    (report.endings, report.puzzles) = (endings, puzzles);
    report.mark_findings(&findings);
    report.page(report.findings(findings)).into_string()
}

struct Report<'a> {
    subject: &'a Subject,
    xref: Xref,
    /// Shown beside whatever has the anchor: a row or a condact.
    marks: BTreeMap<Anchor, Vec<Markup>>,
    /// Many links quote a location's name.
    location_names: Vec<String>,
    moves: Vec<Move>,
    endings: &'a [Ending],
    puzzles: Option<&'a Puzzles>,
    chart: Chart,
    /// Shown near the top of the summary.
    headline: Markup,
}

/// A part of the report, with its line in the menu.
struct Section {
    id: &'static str,
    title: &'static str,
    count: Option<usize>,
    lead: &'static str,
    body: Markup,
}

impl<'a> Report<'a> {
    fn new(subject: &'a Subject) -> Self {
        let location_names = subject.room_names();
        let xref = Xref::new(subject.database());
        Self {
            subject,
            xref,
            marks: BTreeMap::new(),
            location_names,
            moves: subject.moves(),
            endings: &[],
            puzzles: None,
            chart: Chart::new(subject),
            headline: html! {},
        }
    }

    fn sections(&self, last: Section) -> Vec<Section> {
        let mut sections = vec![self.chart.section()];
        sections.extend(self.puzzles.map(design::puzzles));
        sections.extend((!self.endings.is_empty()).then(|| self.endings(self.endings)));
        sections.extend([
            self.locations(),
            self.objects(),
            self.messages(),
            self.system_messages(),
            self.vocabulary(),
            self.processes(),
            self.flags(),
            self.fonts(),
            self.reference(),
            last,
        ]);
        sections.insert(0, self.summary(&sections));
        sections
    }

    /// `last` is the section that lists what the marks are about.
    fn page(&self, last: Section) -> Markup {
        let sections = self.sections(last);
        // A browser hashes the script after it has made each line end in a line feed.
        let script = SCRIPT.replace('\r', "");
        let policy = format!(
            "default-src 'none'; img-src data:; style-src 'unsafe-inline'; \
             script-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
            BASE64_STANDARD.encode(hmac_sha256::Hash::hash(script.as_bytes()))
        );
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.subject.title) " · pawprint" }
                    link rel="icon" href="data:,";
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    a.skip href="#content" { "Skip to the content" }
                    (self.bar())
                    nav aria-label="Sections" {
                        @for section in &sections {
                            a href={ "#" (section.id) } {
                                (section.title)
                                @if let Some(count) = section.count { " " small { (count) } }
                            }
                        }
                    }
                    main #content tabindex="-1" {
                        @for section in &sections {
                            section id=(section.id) {
                                h2 { (section.title) }
                                p { (section.lead) }
                                (section.body)
                            }
                        }
                    }
                    script { (PreEscaped(script)) }
                }
            }
        }
    }

    fn bar(&self) -> Markup {
        let palette = PALETTE.map(|rgb| format!("#{rgb:06x}")).join(" ");
        let paper = typeset::background(self.subject.database());
        html! {
            header.bar {
                h1 { (self.subject.title) }
                div.search.scripted role="search" hidden {
                    input #query type="search" placeholder="Search" title="Press / to search"
                        aria-label="Search" aria-keyshortcuts="/"
                        role="combobox" aria-controls="results" aria-expanded="false"
                        autocomplete="off" autocapitalize="off" spellcheck="false";
                    div #found hidden {
                        p #tally .quiet role="status" {}
                        div #results role="listbox" aria-label="Results" {}
                        p #show-all hidden { button { "Show all" } }
                    }
                }
                button #game-font .scripted aria-pressed="false" data-palette=(palette)
                    data-paper=(paper) hidden { "Game font" }
            }
        }
    }
}

/// A table's items with their numbers.
fn numbered<T>(table: &[T]) -> impl Iterator<Item = (u8, &T)> {
    (0..=u8::MAX).zip(table)
}
