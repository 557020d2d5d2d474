//! The inspector's report with coverage marked on it, and an index where there are several games.

use std::path::{Path, PathBuf};
use std::slice;

use maud::{DOCTYPE, html};
use pawprint_inspect::{Gauge, Mark, coverage_html};

use super::{Item, Measure, names_beside};
use crate::{GameCoverage, portable};

const STYLE: &str = ":root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif } \
    body { margin: 2rem } table { border-collapse: collapse } \
    th, td { padding: .5rem .9rem; border-bottom: 1px solid #8886; text-align: right } \
    th:first-child { padding-left: 0; text-align: left }";

pub(super) fn files(games: &[GameCoverage], path: &Path) -> Vec<(PathBuf, String)> {
    if let [game] = games {
        return vec![(path.into(), page(game))];
    }
    let names = names_beside(path, games, "html");
    let pages = names.iter().zip(games).map(|(name, game)| (path.with_file_name(name), page(game)));
    pages.chain([(path.into(), index(games, &names))]).collect()
}

fn page(game: &GameCoverage) -> String {
    let mark = |Item { place, reach, label, .. }| Mark { place, reach, label: label.into() };
    let gauge = |measure: &Measure| Gauge {
        title: measure.title().into(),
        marks: measure.items(game).into_iter().map(mark).collect(),
    };
    coverage_html(&game.subject, &Measure::SHOWN.iter().map(gauge).collect::<Vec<_>>())
}

fn index(games: &[GameCoverage], names: &[String]) -> String {
    let cells = |games| html! { @for measure in Measure::SHOWN { td { (measure.tally(games)) } } };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Coverage · pawprint" }
                style { (STYLE) }
            }
            body {
                h1 { "Coverage" }
                table {
                    tr { th { "Game" } @for measure in Measure::SHOWN { th { (measure.title()) } } }
                    @for (game, name) in games.iter().zip(names) {
                        tr {
                            th { a href={ (name) "#coverage" } { (portable(&game.game)) } }
                            (cells(slice::from_ref(game)))
                        }
                    }
                    tr { th { "Together" } (cells(games)) }
                }
            }
        }
    };
    page.into_string()
}
