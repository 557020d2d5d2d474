//! Coverage as figures, and as files for people and programs.

mod html;
mod json;
mod lcov;
mod listing;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use pawprint_driver::Site;
use pawprint_inspect::{FindingPlace as Place, Reach};

use crate::GameCoverage;

/// What keeps a condition from being covered.
const NEVER_PASSED: &str = "never passed";
const NEVER_FAILED: &str = "never failed";
const NEVER_REACHED: &str = "never reached";

/// A kind of item that tests can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    Entries,
    Condacts,
    /// A condition counts once it has both passed and failed.
    Conditions,
    Locations,
    Objects,
    Messages,
    SystemMessages,
    /// The locations that a player could be in: not containers, nor subroutines of pictures.
    Rooms,
}

impl Measure {
    pub const ALL: &[Self] = {
        use Measure::*;
        &[Entries, Condacts, Conditions, Locations, Objects, Messages, SystemMessages, Rooms]
    };

    /// Those that reports for people give: rooms take the place of locations.
    pub const SHOWN: &[Self] = {
        use Measure::*;
        &[Entries, Condacts, Conditions, Rooms, Objects, Messages, SystemMessages]
    };

    pub fn title(self) -> &'static str {
        self.names().1
    }

    /// Its key in JSON, and its title.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Entries => ("entries", "Entries entered"),
            Self::Condacts => ("condacts", "Condacts run"),
            Self::Conditions => ("conditions", "Conditions both ways"),
            Self::Locations => ("locations", "Locations seen"),
            Self::Rooms => ("rooms", "Rooms seen"),
            Self::Objects => ("objects", "Objects seen"),
            Self::Messages => ("messages", "Messages seen"),
            Self::SystemMessages => ("system_messages", "System messages seen"),
        }
    }

    /// Over all of these games together.
    pub fn tally(self, games: &[GameCoverage]) -> Tally {
        let items: Vec<_> = games.iter().flat_map(|game| self.items(game)).collect();
        let covered = items.iter().filter(|item| item.reach == Reach::Full).count();
        Tally { covered, total: items.len() }
    }

    /// Every item of this kind, in the database's order.
    fn items(self, game: &GameCoverage) -> Vec<Item> {
        let (database, coverage) = (game.subject.database(), &game.coverage);
        let seen = |count: usize, place: fn(u8) -> Place, is_seen: &dyn Fn(u8) -> bool| {
            let item = |id| Item::new(place(id), is_seen(id), ["not seen", "seen"]);
            (0..=u8::MAX).take(count).map(item).collect()
        };
        let mut items = Vec::new();
        match self {
            Self::Locations => {
                let place = |location| Place::Location { location };
                items = seen(database.locations.len(), place, &|id| coverage.location_seen(id));
            }
            Self::Rooms => {
                let locations = (0..=u8::MAX).zip(Self::Locations.items(game));
                items.extend(locations.filter(|(id, _)| game.subject.is_room(*id)).map(|it| it.1));
            }
            Self::Objects => {
                let place = |object| Place::Object { object };
                items = seen(database.objects.len(), place, &|id| coverage.object_seen(id));
            }
            Self::Messages => {
                let place = |message| Place::Message { message };
                items = seen(database.messages.len(), place, &|id| coverage.message_seen(id));
            }
            Self::SystemMessages => {
                let place = |message| Place::SystemMessage { message };
                let count = database.system_messages.len();
                items = seen(count, place, &|id| coverage.system_message_seen(id));
            }
            Self::Entries | Self::Condacts | Self::Conditions => {
                for (process, table) in (0..=u8::MAX).zip(&database.processes) {
                    for entry in (0..=u16::MAX).take(table.entries.len()) {
                        self.add_rules(game, process, entry, &mut items);
                    }
                }
            }
        }
        items
    }

    fn add_rules(self, game: &GameCoverage, process: u8, entry: u16, items: &mut Vec<Item>) {
        let index = usize::from(entry);
        if self == Self::Entries {
            let ran = game.coverage.entry_ran(process, entry);
            let place = Place::Entry { process, entry: index };
            return items.push(Item::new(place, ran, ["never entered", "entered"]));
        }
        let row = &game.subject.database().processes[usize::from(process)].entries[index];
        for (condact, step) in (0..=u16::MAX).zip(&row.condacts) {
            let done = game.coverage.condact(Site { process, entry, condact });
            let place = Place::Condact { process, entry: index, condact: condact.into() };
            if self == Self::Condacts {
                items.push(Item::new(place, done.ran, ["never run", "ran"]));
            } else if step.op.is_condition() {
                let (reach, label) = match (done.passed, done.failed) {
                    (true, true) => (Reach::Full, "both ways"),
                    (true, false) => (Reach::Partial, NEVER_FAILED),
                    (false, true) => (Reach::Partial, NEVER_PASSED),
                    (false, false) => (Reach::Missed, NEVER_REACHED),
                };
                items.push(Item { place, reach, label, ways: [done.passed, done.failed] });
            }
        }
    }
}

/// One entry, condact, location, object or message.
struct Item {
    place: Place,
    reach: Reach,
    label: &'static str,
    /// Whether a condition has passed, and whether it has failed.
    ways: [bool; 2],
}

impl Item {
    fn new(place: Place, is_reached: bool, [no, yes]: [&'static str; 2]) -> Self {
        let (reach, label) = if is_reached { (Reach::Full, yes) } else { (Reach::Missed, no) };
        Self { place, reach, label, ways: [false; 2] }
    }
}

/// So many out of so many. It shows as a percentage, rounded down: 100.0% means all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub covered: usize,
    pub total: usize,
}

impl Tally {
    /// None if there is nothing to cover.
    pub fn percent(self) -> Option<f64> {
        (self.total > 0).then(|| (100 * self.covered) as f64 / self.total as f64)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (1000 * self.covered).checked_div(self.total) {
            Some(tenths) => f.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
            None => f.pad("-"),
        }
    }
}

/// A way to write coverage down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverageFormat {
    Html,
    Json,
    Lcov,
}

impl CoverageFormat {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "json" => Some(Self::Json),
            "lcov" | "info" => Some(Self::Lcov),
            _ => None,
        }
    }

    /// The file for `path` and those that go beside it, as names and contents.
    pub fn files(self, games: &[GameCoverage], path: &Path) -> Vec<(PathBuf, String)> {
        match self {
            Self::Html => html::files(games, path),
            Self::Json => vec![(path.into(), json::text(games))],
            Self::Lcov => lcov::files(games, path),
        }
    }
}

/// A name beside `path` for each game: `coverage-GAME.ending`. Each differs in more than case.
fn names_beside(path: &Path, games: &[GameCoverage], ending: &str) -> Vec<String> {
    let stem = |path: &Path| {
        let is_awkward = |letter: char| !letter.is_alphanumeric() && letter != '_';
        path.file_stem().unwrap_or_default().to_string_lossy().replace(is_awkward, "-")
    };
    let mut taken = BTreeSet::new();
    let name = |game: &GameCoverage| {
        let base = format!("{}-{}", stem(path), stem(&game.game));
        let (mut name, mut number) = (base.clone(), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{base}-{number}");
        }
        format!("{name}.{ending}")
    };
    games.iter().map(name).collect()
}
