//! Coverage for programs. Later versions may add keys, and never change these.

use std::slice;

use pawprint_inspect::{FindingPlace as Place, Reach, Subject};
use serde_json::{Map, Value, json};

use super::{Item, Measure, NEVER_FAILED, NEVER_PASSED, NEVER_REACHED};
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
            measure.items(game).iter().map(|one| item(game, measure, one)).collect();
    }
    value
}

fn totals(games: &[GameCoverage]) -> Map<String, Value> {
    let total = |measure: &Measure| {
        let tally = measure.tally(games);
        (measure.names().0.into(), json!({ "covered": tally.covered, "total": tally.total }))
    };
    let mut totals: Map<_, _> = Measure::ALL.iter().map(total).collect();
    let conditions: Vec<_> = games.iter().flat_map(|it| Measure::Conditions.items(it)).collect();
    for gap in [NEVER_PASSED, NEVER_FAILED, NEVER_REACHED] {
        let count = conditions.iter().filter(|condition| condition.label == gap).count();
        totals["conditions"][gap.replace(' ', "_")] = count.into();
    }
    totals
}

fn item(game: &GameCoverage, measure: Measure, item: &Item) -> Value {
    let mut value = json!(item.place);
    value["covered"] = (item.reach == Reach::Full).into();
    if let Some((file, line)) = game.subject.source_line(item.place) {
        (value["file"], value["line"]) = (portable(file).into(), line.into());
    }
    if let Some(words) = words(&game.subject, item.place) {
        value["text"] = words.into();
    }
    if measure == Measure::Conditions {
        value["passed"] = item.ways[0].into();
        value["failed"] = item.ways[1].into();
    }
    value
}

/// An entry's heading, a condact as it is listed, a name, or a message on one line.
fn words(subject: &Subject, place: Place) -> Option<String> {
    let database = subject.database();
    let row = |process: u8, entry: usize| &database.processes[usize::from(process)].entries[entry];
    Some(match place {
        Place::Entry { process, entry } => subject.entry_heading(row(process, entry)),
        Place::Condact { process, entry, condact } => {
            subject.condact(&row(process, entry).condacts[condact])
        }
        Place::Location { location } => subject.location_name(location),
        Place::Object { object } => subject.object_name(object),
        Place::Message { message } => subject.line(&database.messages[usize::from(message)]),
        Place::SystemMessage { message } => {
            subject.line(&database.system_messages[usize::from(message)])
        }
        _ => return None,
    })
}
