//! Finds the entries that move the player, the rooms they can do it from and the words they need.
//!
//! Only tests of the location and of the words are followed. Any other is taken to pass.

use std::collections::{BTreeSet, VecDeque};

use pawprint_database::{
    ANY_WORD, Condact, Condition, Database, Entry, NO_WORD, Op, Target, Value, Variable, flag,
};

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

/// An entry that has moved the player.
pub(super) struct Moved {
    pub process: u8,
    pub entry: usize,
    /// At the entry's end.
    pub situation: Situation,
    /// The tests that were taken to pass before the move, with those of the first caller found.
    pub conditions: Vec<Condact>,
}

pub(super) fn moves(database: &Database) -> Vec<Moved> {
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
            Vec::new(),
        )
    };
    let mut calls: VecDeque<(u8, Situation, Vec<Condact>)> = (0..=2).map(at_top).collect();
    let mut followed = vec![BTreeSet::new(); 256];
    let mut moves = Vec::new();
    while let Some((number, mut caller, passed)) = calls.pop_front() {
        let Some(process) = database.processes.get(usize::from(number)) else { continue };
        for (index, entry) in process.entries.iter().enumerate() {
            if entry.condacts.iter().any(|condact| may_move(condact, &can_move)) {
                let call = |process: u8, situation: &Situation, conditions: &[Condact]| {
                    let followed = &mut followed[usize::from(process)];
                    if can_move[usize::from(process)]
                        && followed.len() < MOST_CALLS
                        && followed.insert(situation.clone())
                    {
                        calls.push_back((process, situation.clone(), conditions.to_vec()));
                    }
                };
                let mut conditions = passed.clone();
                if let Some(situation) = caller.clone().run(entry, &mut conditions, call) {
                    moves.push(Moved { process: number, entry: index, situation, conditions });
                }
            }
            caller.drop_rooms_that_leave_at(entry);
        }
    }
    moves
}

/// Where a condact takes a player who is in `room`, if that can be told without playing.
fn destination(condact: &Condact, room: u8) -> Option<u8> {
    condact.effects().find_map(|effect| match effect {
        (Target::Flag(flag::LOCATION), Value::Number(to)) => Some(to),
        (Target::Flag(flag::LOCATION), Value::Plus(n)) => Some(room.saturating_add(n)),
        (Target::Flag(flag::LOCATION), Value::Minus(n)) => Some(room.saturating_sub(n)),
        _ => None,
    })
}

/// Whether a [`Situation`] says all that the condition does.
fn is_followed(condact: &Condact) -> bool {
    condact.condition().is_some_and(|condition| match condition.variable {
        Variable::Flag(flag::LOCATION) => true,
        Variable::Flag(flag::VERB | flag::NOUN1 | flag::PREPOSITION) => {
            condition.values.single().is_some()
        }
        _ => false,
    })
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

impl Situation {
    fn run(
        mut self,
        entry: &Entry,
        conditions: &mut Vec<Condact>,
        mut call: impl FnMut(u8, &Self, &[Condact]),
    ) -> Option<Self> {
        if self.is_response {
            entry.heading_conditions().try_for_each(|condition| self.require_word(condition))?;
        }
        let (mut has_moved, mut is_reworded) = (false, false);
        for condact in &entry.condacts {
            if condact.op.is_condition() && !has_moved && !is_followed(condact) {
                conditions.push(*condact);
            }
            if let Some(passing) = condact.condition_on(flag::LOCATION) {
                self.rooms.retain(|&(_, room)| passing.contains(room));
            } else if let Some(condition) = condact.condition().filter(|_| !is_reworded) {
                self.require_word(condition)?;
            } else if condact.op == Op::Process {
                call(condact.args[0], &self, conditions);
            } else if destination(condact, 0).is_some() {
                has_moved = true;
                for (_, room) in &mut self.rooms {
                    *room = destination(condact, *room)?;
                }
            }
            match condact.effects().next() {
                // The words that the player typed are the ones to show.
                Some((Target::Flag(flag::VERB | flag::NOUN1), Value::Number(_))) => {
                    is_reworded = true
                }
                // The move was only lent, to show another room's text or picture.
                Some((Target::Flag(flag::LOCATION), Value::Flag(_) | Value::PlaceOf(_))) => {
                    return None;
                }
                _ => {}
            }
            if self.rooms.is_empty() || condact.op.ends_table() {
                break;
            }
        }
        has_moved.then_some(self)
    }

    /// Records the word that a condition asks for. `None` if it is known to be another.
    fn require_word(&mut self, condition: Condition) -> Option<()> {
        let known = match condition.variable {
            Variable::Flag(flag::VERB) => &mut self.verb,
            Variable::Flag(flag::NOUN1) => &mut self.noun,
            Variable::Flag(flag::PREPOSITION) => &mut self.preposition,
            _ => return Some(()),
        };
        let wanted = condition.values.single().filter(|&word| word != ANY_WORD && word != NO_WORD);
        wanted.is_none_or(|wanted| *known.get_or_insert(wanted) == wanted).then_some(())
    }

    /// A guard such as `NOTAT 5 DONE` keeps the entries after it to the other rooms.
    fn drop_rooms_that_leave_at(&mut self, entry: &Entry) {
        if self.is_response && entry.heading_conditions().next().is_some() {
            return;
        }
        let tests = entry.condacts.iter().map_while(|it| it.condition_on(flag::LOCATION));
        if entry.condacts.get(tests.clone().count()).is_some_and(|it| it.op.ends_table()) {
            self.rooms.retain(|&(_, room)| tests.clone().any(|passing| !passing.contains(room)));
        }
    }
}
