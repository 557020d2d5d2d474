//! Where a game's rules print again and again. One turn cannot show that, but the database can.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{Charmap, Condact, Database, Entry, Op, Text};

use crate::output::row::COLUMNS;

/// The processes that the interpreter runs with each description and each turn.
const STANDING_PROCESSES: [usize; 2] = [1, 2];
/// So many rooms that each print in one place are filling in a field.
const FEWEST_ROOMS: usize = 3;
/// A PRINTAT that leaves the printing to later entries is for a bar only this near the top.
const TOP_ROWS: u8 = 2;

/// A row and a column.
pub(super) type Place = (u8, u8);

/// The targets of a game's PRINTATs.
#[derive(Debug, Default)]
pub(crate) struct Places {
    /// Turn after turn, less than a row is printed here.
    pub(super) fields: BTreeSet<Place>,
    /// Only particular moments print here.
    pub(super) occasional: BTreeSet<Place>,
}

impl Places {
    pub fn of_game(database: &Database, charmap: &Charmap) -> Places {
        let standing = standing_processes(database);
        let mut places = Places::default();
        let mut recurring = BTreeSet::new();
        let mut rooms: BTreeMap<Place, Vec<bool>> = BTreeMap::new();
        for (number, process) in database.processes.iter().enumerate() {
            for entry in &process.entries {
                for (index, condact) in entry.condacts.iter().enumerate() {
                    if condact.op != Op::PrintAt {
                        continue;
                    }
                    let place = (condact.args[0], condact.args[1]);
                    places.occasional.insert(place);
                    if !standing.contains(&number) || is_interlude(entry) {
                        continue;
                    }
                    let is_field = is_field(place, &entry.condacts[index + 1..], database, charmap);
                    if has(entry, Op::At) {
                        rooms.entry(place).or_default().push(is_field);
                    } else {
                        recurring.insert(place);
                        places.fields.extend(is_field.then_some(place));
                    }
                }
            }
        }
        for (place, are_fields) in rooms {
            if are_fields.len() >= FEWEST_ROOMS && !are_fields.contains(&false) {
                recurring.insert(place);
                places.fields.insert(place);
            }
        }
        places.occasional.retain(|place| !recurring.contains(place));
        places
    }
}

fn has(entry: &Entry, op: Op) -> bool {
    entry.condacts.iter().any(|condact| condact.op == op)
}

/// Whether an entry shows a page of its own, or sees to it that it runs only once.
fn is_interlude(entry: &Entry) -> bool {
    let flags = |ops: &'static [Op]| {
        entry.condacts.iter().filter(|it| ops.contains(&it.op)).map(|it| it.args[0])
    };
    let is_set = |flag| flags(&[Op::Set, Op::Let, Op::Plus]).any(|set| set == flag);
    [Op::AnyKey, Op::End, Op::Goto].into_iter().any(|op| has(entry, op))
        || flags(&[Op::Zero]).any(is_set)
}

/// Those that run wherever the player is and whatever is typed.
fn standing_processes(database: &Database) -> BTreeSet<usize> {
    let mut standing = BTreeSet::from(STANDING_PROCESSES);
    let mut to_visit = Vec::from(STANDING_PROCESSES);
    while let Some(number) = to_visit.pop() {
        let entries = database.processes.get(number).into_iter().flat_map(|it| &it.entries);
        let usual = entries.filter(|entry| !has(entry, Op::At) && !is_interlude(entry));
        let calls = usual.flat_map(|entry| &entry.condacts).filter(|it| it.op == Op::Process);
        to_visit.extend(calls.map(|it| usize::from(it.args[0])).filter(|&it| standing.insert(it)));
    }
    standing
}

/// Whether the condacts after a PRINTAT print something there, and less than a row of it.
fn is_field((row, _): Place, after: &[Condact], database: &Database, charmap: &Charmap) -> bool {
    let mut printed = String::new();
    for condact in after {
        let plain = |texts: &[Text]| {
            texts.get(usize::from(condact.args[0])).map(|it| charmap.plain(it)).unwrap_or_default()
        };
        match condact.op {
            Op::Mes => printed += &plain(&database.messages),
            Op::Message => printed += &(plain(&database.messages) + "\n"),
            Op::SysMess => printed += &plain(&database.system_messages),
            Op::Print | Op::Turns | Op::Score => printed.push('0'),
            Op::Process if row < TOP_ROWS => printed.push('0'),
            Op::ListObj | Op::ListAt | Op::Inven => return false,
            Op::PrintAt | Op::BackAt | Op::Protect | Op::NewLine | Op::Cls | Op::Desc => {
                return is_short(&printed);
            }
            _ => {}
        }
    }
    is_short(&printed) || printed.is_empty() && row < TOP_ROWS
}

fn is_short(text: &str) -> bool {
    let lines = || text.trim().lines();
    (1..=usize::from(TOP_ROWS)).contains(&lines().count())
        && lines().all(|line| line.trim().chars().count() <= COLUMNS)
}
