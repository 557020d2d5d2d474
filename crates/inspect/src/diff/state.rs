//! Two moments of one game.

use pawprint_database::{CARRIED, NOT_CREATED, State, WORN, WordKind, flag};

use super::{Difference, Topic};
use crate::Subject;

/// The flags and objects that differ. With the `game` at hand, objects, places and words are named.
pub fn diff_states(old: &State, new: &State, game: Option<&Subject>) -> Vec<Difference> {
    let changed = |topic, values: [u8; 2], text: &dyn Fn(u8) -> String| {
        let [before, after] = values.map(|value| Some(vec![text(value)]));
        Some(Difference { values: Some(values), ..Difference::between(topic, before, after)? })
    };
    let flags = (0..=u8::MAX).filter_map(|number| {
        let id = usize::from(number);
        let values = [old.flags[id], new.flags[id]];
        let difference =
            changed(Topic::Flag { id }, values, &|value| flag_text(game, number, value))?;
        let name = game.map_or(flag::name(number), |it| it.known_flag_name(number));
        let purpose = game.filter(|_| name.is_none()).and_then(|it| it.flag_purpose(number));
        Some(Difference { purpose, ..difference.named(name.unwrap_or_default().to_owned()) })
    });
    // Past the last object there is only rubbish.
    let count = [old, new].map(|state| state.object_count().unwrap_or(state.objects.len()));
    let count = game.map_or(count[0].min(count[1]), |game| game.database().objects.len());
    let objects = (0..=u8::MAX).take(count).filter_map(|number| {
        let id = usize::from(number);
        let values = [old.objects[id], new.objects[id]];
        let difference =
            changed(Topic::ObjectPlace { id }, values, &|place| place_text(game, place))?;
        Some(difference.named(game.map(|game| game.object_name(number)).unwrap_or_default()))
    });
    flags.chain(objects).collect()
}

pub(super) fn place_text(game: Option<&Subject>, place: u8) -> String {
    match place {
        NOT_CREATED => "not created".to_owned(),
        WORN => "worn".to_owned(),
        CARRIED => "carried".to_owned(),
        _ => format!("location {}", with_name(place, game.map(|game| game.location_name(place)))),
    }
}

fn flag_text(game: Option<&Subject>, number: u8, value: u8) -> String {
    let name = game.and_then(|game| {
        let kind = match number {
            flag::LOCATION => return Some(game.location_name(value)),
            flag::OBJECT => return Some(game.object_name(value)),
            flag::VERB => WordKind::Verb,
            flag::NOUN1 | flag::NOUN2 | flag::PRONOUN_NOUN => WordKind::Noun,
            flag::ADJECTIVE1 | flag::ADJECTIVE2 | flag::PRONOUN_ADJECTIVE => WordKind::Adjective,
            flag::ADVERB => WordKind::Adverb,
            flag::PREPOSITION => WordKind::Preposition,
            _ => {
                return Some(game.explain_flag(number, value))
                    .filter(|_| game.flag_holds_location(number));
            }
        };
        Some(game.word_name(kind, value)).filter(|word| *word != value.to_string())
    });
    with_name(value, name)
}

fn with_name(number: u8, name: Option<String>) -> String {
    match name {
        Some(name) if !name.is_empty() => format!("{number} \"{name}\""),
        _ => number.to_string(),
    }
}
