//! Where a game's rules print again and again. One turn cannot show that, but the database can.

use std::collections::{BTreeMap, BTreeSet};

use pawprint_database::{Charmap, Condact, Database, Entry, Op};

use crate::output::row::COLUMNS;

/// The processes that the interpreter runs with each description and each turn.
const STANDING_PROCESSES: [usize; 2] = [1, EACH_TURN];
const EACH_TURN: usize = 2;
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
    /// The start of each line of figures that is printed before every prompt.
    pub(super) labels: Vec<String>,
}

/// The PRINTATs for one place that standing processes have.
#[derive(Default)]
struct Uses {
    is_for_any_room: bool,
    short: usize,
    long: usize,
}

impl Places {
    pub fn of_game(database: &Database, charmap: &Charmap) -> Places {
        let standing = standing_processes(database);
        let mut places = Places { labels: labels(database, charmap), ..Places::default() };
        let mut uses: BTreeMap<Place, Uses> = BTreeMap::new();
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
                    let (before, after) = entry.condacts.split_at(index + 1);
                    let uses = uses.entry(place).or_default();
                    uses.is_for_any_room |= !has(before, Op::At);
                    match is_field(place, after, database, charmap) {
                        true => uses.short += 1,
                        false => uses.long += 1,
                    }
                }
            }
        }
        for (place, uses) in uses {
            if uses.is_for_any_room || uses.short >= FEWEST_ROOMS {
                places.occasional.remove(&place);
                places.fields.extend((uses.short > uses.long).then_some(place));
            }
        }
        places
    }
}

fn has(condacts: &[Condact], op: Op) -> bool {
    condacts.iter().any(|condact| condact.op == op)
}

/// The text that a condact prints, if it is a message.
fn message(condact: &Condact, database: &Database, charmap: &Charmap) -> Option<String> {
    let texts = match condact.op {
        Op::Mes | Op::Message => &database.messages,
        Op::SysMess => &database.system_messages,
        _ => return None,
    };
    let text = charmap.plain(texts.get(usize::from(condact.args[0]))?);
    Some(if condact.op == Op::Message { text + "\n" } else { text })
}

fn labels(database: &Database, charmap: &Charmap) -> Vec<String> {
    let certain = |number: usize| {
        let entries = database.processes.get(number).into_iter().flat_map(|it| &it.entries);
        entries.map(|entry| entry.condacts.split(|it| it.op.is_condition()).next().unwrap_or(&[]))
    };
    let calls = certain(EACH_TURN).flatten().filter(|it| it.op == Op::Process);
    let lists = certain(EACH_TURN).chain(calls.flat_map(|it| certain(it.args[0].into())));
    let label = |list: &[Condact]| {
        let figure = list.iter().position(|it| it.op == Op::Print)?;
        let text = list[..figure].iter().find_map(|it| message(it, database, charmap))?;
        Some(text.trim().to_owned()).filter(|it| !it.is_empty() && !has(list, Op::PrintAt))
    };
    lists.filter_map(label).collect()
}

/// Whether an entry shows a page of its own, or sees to it that it runs only once.
fn is_interlude(entry: &Entry) -> bool {
    let flags = |ops: &'static [Op]| {
        entry.condacts.iter().filter(|it| ops.contains(&it.op)).map(|it| it.args[0])
    };
    let is_set = |flag| flags(&[Op::Set, Op::Let, Op::Plus]).any(|set| set == flag);
    [Op::AnyKey, Op::End, Op::Goto].into_iter().any(|op| has(&entry.condacts, op))
        || flags(&[Op::Zero]).any(is_set)
}

/// Those that run wherever the player is and whatever is typed.
fn standing_processes(database: &Database) -> BTreeSet<usize> {
    let mut standing = BTreeSet::from(STANDING_PROCESSES);
    let mut to_visit = Vec::from(STANDING_PROCESSES);
    while let Some(number) = to_visit.pop() {
        let entries = database.processes.get(number).into_iter().flat_map(|it| &it.entries);
        let usual = entries.filter(|entry| !is_interlude(entry));
        let anywhere = usual.flat_map(|it| it.condacts.iter().take_while(|it| it.op != Op::At));
        let calls = anywhere.filter(|it| it.op == Op::Process);
        to_visit.extend(calls.map(|it| usize::from(it.args[0])).filter(|&it| standing.insert(it)));
    }
    standing
}

/// Whether the condacts after a PRINTAT print something there, and less than a row of it.
fn is_field((row, _): Place, after: &[Condact], database: &Database, charmap: &Charmap) -> bool {
    let mut printed = String::new();
    for condact in after {
        printed.extend(message(condact, database, charmap));
        match condact.op {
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
