//! Carries a save into a new build of the source that it was made with.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{CARRIED, Charmap, Database, Game, Glance, Names, State, flag};
use pawprint_driver::Driver;
use pawprint_machine::Machine;
use serde::{Deserialize, Serialize};

use super::position::Restored;

/// The numbers that a build gave to the source's names. Stored, so the fields must never change.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Numbering {
    locations: BTreeMap<String, u8>,
    objects: BTreeMap<String, u8>,
    flags: BTreeMap<String, u8>,
}

impl Numbering {
    pub fn of(names: &Names) -> Self {
        let by_name = |names: &BTreeMap<u8, String>| {
            names.iter().map(|(&number, name)| (name.to_lowercase(), number)).collect()
        };
        let [locations, objects, flags] =
            [&names.locations, &names.objects, &names.flags].map(by_name);
        Self { locations, objects, flags }
    }

    /// Flags hold the numbers of rooms and objects, with nothing to show which. So those must stay.
    fn keeps_places_of(&self, old: &Self) -> bool {
        let keeps = |new: &BTreeMap<String, u8>, old: &BTreeMap<String, u8>| {
            old.iter().all(|(name, number)| new.get(name).is_none_or(|it| it == number))
        };
        keeps(&self.locations, &old.locations) && keeps(&self.objects, &old.objects)
    }
}

fn decode(machine: &Machine) -> Option<Game> {
    Game::from_banks(machine.banks(), machine.model()).ok()
}

pub(crate) fn fingerprint(machine: &Machine) -> Option<u32> {
    Glance::find(machine.banks()).map(|game| game.fingerprint())
}

/// Whether two games share half their rooms' descriptions, as versions of one do.
pub(crate) fn are_versions(one: &Machine, other: &Machine) -> bool {
    let rooms = |machine| {
        let database = decode(machine)?.database;
        let charmap = Charmap::detect(&database);
        let texts = database.locations.iter().map(|location| charmap.plain(&location.text));
        Some(texts.filter(|text| !text.is_empty()).collect::<BTreeSet<_>>())
    };
    rooms(one).zip(rooms(other)).is_some_and(|(one, other)| {
        one.intersection(&other).count() * 2 >= one.len().max(other.len()).max(1)
    })
}

/// Moves a save made with an earlier build into `latest`, and gives what to tell the player.
pub(crate) fn update(save: &mut Restored, latest: &Machine, names: &Names) -> Option<&'static str> {
    let (old, new) = (decode(&save.machine)?, decode(latest)?.database);
    if old.database == new {
        return None;
    }
    let Some(machine) = carry(&old, save.numbering.as_ref(), latest, &new, &Numbering::of(names))
    else {
        return Some(
            "The game has changed since this was saved, and the position does not fit its new \
             rooms and objects. So this is the old build; /restart plays the new one.",
        );
    };
    save.visited.rename_part(fingerprint(&save.machine)?, fingerprint(&machine)?);
    save.machine = machine;
    Some(
        "The game has changed since this was saved. The flags and objects are carried into the new build.",
    )
}

fn carry(
    old: &Game,
    old_numbers: Option<&Numbering>,
    latest: &Machine,
    new: &Database,
    new_numbers: &Numbering,
) -> Option<Machine> {
    let sizes = |database: &Database| [database.locations.len(), database.objects.len()];
    let ([old_rooms, old_objects], [rooms, objects]) = (sizes(&old.database), sizes(new));
    let fits = match old_numbers {
        Some(old) => {
            old_rooms <= rooms && old_objects <= objects && new_numbers.keeps_places_of(old)
        }
        None => (old_rooms, old_objects) == (rooms, objects),
    };
    let saved = old.state.as_ref().filter(|_| fits)?;
    let start = |machine| Some(Driver::start(machine, &Default::default()).ok()?.0);
    let mut game = start(latest.clone()).filter(|game| game.wait().takes_line())?;

    // What is new starts as it does in a new game.
    let fresh = game.state()?;
    let mut state = State { objects: fresh.objects, ..saved.clone() };
    state.objects[..old_objects].copy_from_slice(&saved.objects[..old_objects]);
    let added = fresh.objects[old_objects..objects].iter().filter(|&&place| place == CARRIED);
    let carried = &mut state.flags[usize::from(flag::CARRIED_COUNT)];
    *carried = carried.saturating_add(added.count() as u8);
    if let Some(old) = old_numbers {
        for (name, &number) in &new_numbers.flags {
            let (from, at) = match old.flags.get(name) {
                Some(&was) => (saved, was),
                None if flag::name(number).is_none() => (&fresh, number),
                None => continue,
            };
            state.flags[usize::from(number)] = from.flags[usize::from(at)];
        }
    }
    game.set_state(&state);
    let mut game = start(game.about_to_describe()?)?;
    // Describing ran processes 1 and 2, which had already run for this turn.
    game.set_state(&state);
    Some(game.machine().clone())
}
