//! Finds the entries that move the player, the rooms they can do it from and the words they need.
//!
//! Only tests of the location and of the words are followed. Any other is taken to pass.

use std::collections::{BTreeSet, VecDeque};

use pawprint_database::{ANY_WORD, Condact, Database, Entry, NO_WORD, Op, flag};

/// How many different situations a process is followed in, which bounds the time.
const MOST_CALLS: usize = 128;

/// What is known at some point of an entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Situation {
    /// Each room that the turn may have begun in, with where the player is by now.
    pub rooms: Vec<(u8, u8)>,
    pub verb: Option<u8>,
    pub preposition: Option<u8>,
    pub noun: Option<u8>,
    /// Whether headings are matched, as they are under the response table.
    pub is_response: bool,
}

/// The situation at the end of each entry that has moved the player.
pub(super) fn moves(database: &Database) -> Vec<Situation> {
    let can_move = processes_that_move(database);
    let rooms: Vec<_> = (0..=u8::MAX).take(database.locations.len()).map(|n| (n, n)).collect();
    let at_top = |process| {
        (
            process,
            Situation {
                rooms: rooms.clone(),
                verb: None,
                preposition: None,
                noun: None,
                is_response: process == 0,
            },
        )
    };
    let mut calls: VecDeque<(u8, Situation)> = (0..=2).map(at_top).collect();
    let mut followed = vec![BTreeSet::new(); 256];
    let mut moves = Vec::new();
    while let Some((number, mut caller)) = calls.pop_front() {
        let Some(process) = database.processes.get(usize::from(number)) else { continue };
        for entry in &process.entries {
            if entry.condacts.iter().any(|condact| may_move(condact, &can_move)) {
                let call = |process: u8, situation: &Situation| {
                    let followed = &mut followed[usize::from(process)];
                    if can_move[usize::from(process)]
                        && followed.len() < MOST_CALLS
                        && followed.insert(situation.clone())
                    {
                        calls.push_back((process, situation.clone()));
                    }
                };
                moves.extend(caller.clone().run(entry, call));
            }
            caller.drop_rooms_that_leave_at(entry);
        }
    }
    moves
}

fn word(number: u8) -> Option<u8> {
    (number != ANY_WORD && number != NO_WORD).then_some(number)
}

fn leaves_table(op: Op) -> bool {
    matches!(op, Op::Done | Op::NotDone | Op::Ok | Op::Desc | Op::Reset | Op::End)
}

/// Whether a test of the location passes in `room`. `None` for any other condact.
fn passes(condact: &Condact, room: u8) -> Option<bool> {
    match (condact.op, condact.args) {
        (Op::At, [n, _]) | (Op::Eq, [flag::LOCATION, n]) => Some(room == n),
        (Op::NotAt, [n, _]) | (Op::NotEq, [flag::LOCATION, n]) => Some(room != n),
        (Op::AtGt, [n, _]) | (Op::Gt, [flag::LOCATION, n]) => Some(room > n),
        (Op::AtLt, [n, _]) | (Op::Lt, [flag::LOCATION, n]) => Some(room < n),
        (Op::Zero, [flag::LOCATION, _]) => Some(room == 0),
        (Op::NotZero, [flag::LOCATION, _]) => Some(room != 0),
        _ => None,
    }
}

/// Where a condact takes a player who is in `room`, if that can be told without playing.
fn destination(condact: &Condact, room: u8) -> Option<u8> {
    match (condact.op, condact.args) {
        (Op::Goto | Op::Reset, [to, _]) | (Op::Let, [flag::LOCATION, to]) => Some(to),
        (Op::Plus, [flag::LOCATION, n]) => Some(room.saturating_add(n)),
        (Op::Minus, [flag::LOCATION, n]) => Some(room.saturating_sub(n)),
        (Op::Clear, [flag::LOCATION, _]) => Some(0),
        _ => None,
    }
}

fn may_move(condact: &Condact, can_move: &[bool; 256]) -> bool {
    destination(condact, 0).is_some()
        || condact.op == Op::Process && can_move[usize::from(condact.args[0])]
}

fn processes_that_move(database: &Database) -> [bool; 256] {
    let mut can_move = [false; 256];
    loop {
        let before = can_move;
        for (number, process) in database.processes.iter().take(256).enumerate() {
            let mut condacts = process.entries.iter().flat_map(|entry| &entry.condacts);
            can_move[number] =
                before[number] || condacts.any(|condact| may_move(condact, &can_move));
        }
        if can_move == before {
            return can_move;
        }
    }
}

/// Records that a word must be `wanted`, unless it is known to be another.
fn require(known: &mut Option<u8>, wanted: Option<u8>) -> Option<()> {
    wanted.is_none_or(|wanted| *known.get_or_insert(wanted) == wanted).then_some(())
}

impl Situation {
    fn run(mut self, entry: &Entry, mut call: impl FnMut(u8, &Self)) -> Option<Self> {
        if self.is_response {
            require(&mut self.verb, word(entry.verb))?;
            require(&mut self.noun, word(entry.noun))?;
        }
        let (mut has_moved, mut is_reworded) = (false, false);
        for condact in &entry.condacts {
            match (condact.op, condact.args) {
                // The words that the player typed are the ones to show.
                (Op::Let, [flag::VERB | flag::NOUN1, _]) => is_reworded = true,
                (Op::Eq, [flag::VERB, n]) if !is_reworded => require(&mut self.verb, word(n))?,
                (Op::Eq, [flag::NOUN1, n]) if !is_reworded => require(&mut self.noun, word(n))?,
                (Op::Prep, [n, _]) if !is_reworded => require(&mut self.preposition, word(n))?,
                (Op::Process, [process, _]) => call(process, &self),
                // The move was only lent, to show another room's text or picture.
                (Op::CopyFF | Op::CopyOF, [_, flag::LOCATION]) => return None,
                _ if destination(condact, 0).is_some() => {
                    has_moved = true;
                    for (_, room) in &mut self.rooms {
                        *room = destination(condact, *room)?;
                    }
                }
                _ if passes(condact, 0).is_some() => {
                    self.rooms.retain(|&(_, room)| passes(condact, room) == Some(true));
                }
                _ => {}
            }
            if self.rooms.is_empty() || leaves_table(condact.op) {
                break;
            }
        }
        has_moved.then_some(self)
    }

    /// A guard such as `NOTAT 5 DONE` keeps the entries after it to the other rooms.
    fn drop_rooms_that_leave_at(&mut self, entry: &Entry) {
        if self.is_response && (word(entry.verb).is_some() || word(entry.noun).is_some()) {
            return;
        }
        let tests =
            entry.condacts.iter().take_while(|condact| passes(condact, 0).is_some()).count();
        let (tests, rest) = entry.condacts.split_at(tests);
        if rest.first().is_some_and(|condact| leaves_table(condact.op)) {
            self.rooms
                .retain(|&(_, room)| tests.iter().any(|test| passes(test, room) == Some(false)));
        }
    }
}
