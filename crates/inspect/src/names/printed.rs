//! The messages that a game prints for some rooms and not for others.

use std::collections::BTreeSet;

use pawprint_database::{ByteSet, Database, Entry, Op, Target, Text, Value, Variable, flag};

/// As deep as the interpreter nests processes.
const DEEPEST: usize = 10;
/// Bounds the time that processes which call each other can take.
const MOST_ENTRIES: usize = 20_000;

pub(super) struct Print<'a> {
    pub text: &'a Text,
    pub rooms: ByteSet,
    /// Under process 1, and so with the description, rather than before each prompt.
    pub on_entering: bool,
    /// After a PRINTAT, as in a status bar.
    pub is_placed: bool,
    /// It depends on the location alone.
    is_certain: bool,
}

/// What processes 1 and 2 print in no more than half of `rooms`: the certain first, then in order.
pub(super) fn prints(database: &Database, rooms: ByteSet) -> Vec<Print<'_>> {
    let mut walk = Walk {
        database,
        prints: Vec::new(),
        placed: ByteSet::EMPTY,
        location_flags: ByteSet::of(flag::LOCATION),
        on_entering: true,
        entries_left: MOST_ENTRIES,
    };
    walk.process(1, ByteSet::ALL, true, 0);
    (walk.placed, walk.on_entering) = (ByteSet::EMPTY, false);
    walk.process(2, ByteSet::ALL, true, 0);
    let most = rooms.iter().count().div_ceil(2);
    walk.prints.retain(|print| (print.rooms & rooms).iter().count() <= most);
    walk.prints.sort_by_key(|print| !print.is_certain);
    walk.prints
}

/// What entries add to the location, as a game does that keeps its headings in other locations.
pub(super) fn location_offsets(database: &Database) -> BTreeSet<i16> {
    let entries = database.processes.iter().flat_map(|process| &process.entries);
    let effects = entries.flat_map(|entry| &entry.condacts).flat_map(|condact| condact.effects());
    let offset = |effect| match effect {
        (Target::Flag(flag::LOCATION), Value::Plus(n)) => Some(i16::from(n)),
        (Target::Flag(flag::LOCATION), Value::Minus(n)) => Some(-i16::from(n)),
        _ => None,
    };
    effects.filter_map(offset).collect()
}

/// Runs the tables for all rooms at once. Tests of anything but the location are taken to pass.
struct Walk<'a> {
    database: &'a Database,
    prints: Vec<Print<'a>>,
    /// The rooms in which a PRINTAT is in force.
    placed: ByteSet,
    /// The location's flag, and those that it has been copied to.
    location_flags: ByteSet,
    on_entering: bool,
    entries_left: usize,
}

impl Walk<'_> {
    fn process(&mut self, number: u8, mut rooms: ByteSet, is_certain: bool, depth: usize) {
        let process = self.database.processes.get(usize::from(number));
        for entry in process.iter().filter(|_| depth < DEEPEST).flat_map(|it| &it.entries) {
            let Some(left) = self.entries_left.checked_sub(1) else { return };
            self.entries_left = left;
            rooms = rooms & !self.entry(entry, rooms, is_certain, depth);
        }
    }

    /// Returns the rooms in which the entry is sure to end its table.
    fn entry(
        &mut self,
        entry: &Entry,
        mut rooms: ByteSet,
        is_called: bool,
        depth: usize,
    ) -> ByteSet {
        let mut is_reached = true;
        for condact in &entry.condacts {
            if rooms.is_empty() {
                break;
            }
            let ([first, second], is_certain) = (condact.args, is_called && is_reached);
            match condact.op {
                op if op.is_condition() => match condact.condition().map(|it| (it.variable, it)) {
                    Some((Variable::Flag(flag), test)) if self.location_flags.contains(flag) => {
                        rooms = rooms & test.values;
                    }
                    _ => is_reached = false,
                },
                Op::Mes | Op::Message | Op::SysMess => {
                    let Database { messages, system_messages, .. } = self.database;
                    let table = if condact.op == Op::SysMess { system_messages } else { messages };
                    let (on_entering, is_placed) = (self.on_entering, rooms.is_within(self.placed));
                    let print = |text| Print { text, rooms, on_entering, is_placed, is_certain };
                    self.prints.extend(table.get(usize::from(first)).map(print));
                }
                Op::PrintAt => self.placed |= rooms,
                Op::BackAt => self.placed = self.placed & !rooms,
                Op::CopyFF if first == flag::LOCATION && is_certain => {
                    self.location_flags |= ByteSet::of(second);
                }
                Op::Process => self.process(first, rooms, is_certain, depth + 1),
                Op::Goto => break,
                op if op.ends_table() && is_reached => return rooms,
                op if op.ends_table() => break,
                _ => {}
            }
        }
        ByteSet::EMPTY
    }
}
