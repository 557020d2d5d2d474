//! Coverage for programs. Later versions may add keys, and never change these.

use std::slice;

use pawprint_inspect::Reach;
use serde_json::{Map, Value, json};

use super::{Measure, Thing};
use crate::{GameCoverage, portable};

pub(super) fn text(games: &[GameCoverage]) -> String {
    let each: Vec<_> = games.iter().map(game).collect();
    format!("{}\n", json!({ "schema": 1, "totals": totals(games), "games": each }))
}

fn game(game: &GameCoverage) -> Value {
    let totals = totals(slice::from_ref(game));
    let mut value = json!({ "game": portable(&game.game), "totals": totals });
    for &measure in Measure::ALL {
        value[measure.names().0] =
            measure.things(game).iter().map(|one| thing(game, measure, one)).collect();
    }
    value
}

fn totals(games: &[GameCoverage]) -> Map<String, Value> {
    let total = |measure: &Measure| {
        let tally = measure.tally(games);
        (measure.names().0.into(), json!({ "covered": tally.covered, "total": tally.total }))
    };
    Measure::ALL.iter().map(total).collect()
}

fn thing(game: &GameCoverage, measure: Measure, thing: &Thing) -> Value {
    let mut value = json!(thing.place);
    value["covered"] = (thing.reach == Reach::Full).into();
    if let Some((file, line)) = game.subject.source_line(thing.place) {
        (value["file"], value["line"]) = (portable(file).into(), line.into());
    }
    if measure == Measure::Conditions {
        value["passed"] = thing.ways[0].into();
        value["failed"] = thing.ways[1].into();
    }
    value
}
