//! The facts that tell states apart: the room, each object's place and each flag's value, as
//! finely as the game's own conditions can see them.

use pawprint_database::{
    ByteSet, CARRIED, Database, NOT_CREATED, Op, Target, Value, Variable, WORN, flag,
};

use crate::model::{Literal, Slot, is_bookkeeping};
use crate::rules::World;

/// Pairs of an object and a room are hashed to so many facts.
const DELIVERIES: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Room,
    /// An object is out of play, or a counter has some value: new, perhaps, but no achievement.
    Passing,
    Object,
    Flag,
    /// An object has been brought to a room. These share [`DELIVERIES`] facts between them.
    Delivery,
}

pub(crate) struct Facts {
    /// By fact. The first 256 are the rooms, and the deliveries follow.
    pub(super) kinds: Vec<Kind>,
    /// Each flag that is tested, with the fact for each of its values.
    flags: Vec<(u8, [u32; 256])>,
    /// For each object, the fact for each place.
    objects: Vec<[u32; 256]>,
    /// 255 for the flags that belong to a state's identity, 0 for the others.
    mask: [u8; 256],
    counters: [bool; 256],
}

impl Facts {
    pub fn new(database: &Database) -> Self {
        let counters = counters(database);
        // A flag's values fall into ranges, and a new range starts at each cut.
        let mut cuts = vec![[false; 256]; 256];
        let mut places = vec![Vec::new(); 256];
        let entries = database.processes.iter().flat_map(|process| &process.entries);
        for condact in entries.flat_map(|entry| &entry.condacts) {
            let [a, b] = condact.args.map(usize::from);
            match condact.condition().map(|it| (it.variable, it.values)) {
                Some((Variable::Flag(number), values)) => {
                    for (cut, value) in cuts[usize::from(number)][1..].iter_mut().zip(1..=255) {
                        *cut |= values.contains(value) != values.contains(value - 1);
                    }
                }
                Some((Variable::Position(_), _)) => places[a].push(b),
                None if condact.op == Op::PutIn => places[a].push(b),
                _ => {}
            }
        }

        let mut kinds = vec![Kind::Room; 256];
        kinds.extend([Kind::Delivery; DELIVERIES]);
        let mut fact = |kind| {
            kinds.push(kind);
            kinds.len() as u32 - 1
        };
        let mut flags = Vec::new();
        for number in (0..=255).filter(|&number| !is_bookkeeping(number)) {
            let cuts = &cuts[usize::from(number)];
            if number == flag::LOCATION || !cuts.contains(&true) {
                continue;
            }
            let kind = if counters[usize::from(number)] { Kind::Passing } else { Kind::Flag };
            let mut range = 0;
            let table = std::array::from_fn(|value| {
                if value == 0 || cuts[value] {
                    range = fact(kind);
                }
                range
            });
            flags.push((number, table));
        }
        let mut objects = Vec::new();
        for tested in places.iter().take(database.objects.len()) {
            let mut table = [fact(Kind::Object); 256];
            for &place in tested.iter().filter(|&&place| place < usize::from(NOT_CREATED)) {
                if table[place] == table[255] {
                    table[place] = fact(Kind::Object);
                }
            }
            table[usize::from(NOT_CREATED)] = fact(Kind::Passing);
            table[usize::from(WORN)] = fact(Kind::Object);
            table[usize::from(CARRIED)] = fact(Kind::Object);
            objects.push(table);
        }
        let mask =
            std::array::from_fn(|n| if counters[n] || is_bookkeeping(n as u8) { 0 } else { 255 });
        Self { kinds, flags, objects, mask, counters }
    }

    pub fn is_counter(&self, number: u8) -> bool {
        self.counters[usize::from(number)]
    }

    /// Calls `visit` with each fact that holds.
    pub fn each(&self, world: &World, mut visit: impl FnMut(usize)) {
        visit(usize::from(world.location()));
        for (number, table) in &self.flags {
            visit(table[usize::from(world.flags[usize::from(*number)])] as usize);
        }
        let here = usize::from(world.location());
        for (object, (table, &place)) in self.objects.iter().zip(&world.objects).enumerate() {
            visit(table[usize::from(place)] as usize);
            if place == CARRIED || place == WORN {
                visit(256 + (here * (self.objects.len() | 1) + object) % DELIVERIES);
            }
        }
    }

    /// Calls `visit` with each fact that could make a literal hold.
    pub fn each_of(&self, literal: Literal, mut visit: impl FnMut(usize)) {
        let table = match literal.slot() {
            Slot::Flag(number) => self.flags.iter().find(|it| it.0 == number).map(|it| &it.1),
            Slot::Object(number) => self.objects.get(usize::from(number)),
            Slot::Prompt => None,
        };
        let values = match literal {
            Literal::In(_, values) => values,
            Literal::Here(..) => ByteSet::of(0),
        };
        table
            .into_iter()
            .for_each(|it| values.iter().for_each(|value| visit(it[usize::from(value)] as usize)));
    }

    /// The flags and the objects' places, without counters and the parser's flags.
    pub fn identity(&self, world: &World) -> [[u8; 256]; 2] {
        [std::array::from_fn(|n| world.flags[n] & self.mask[n]), world.objects]
    }

    pub fn same_but_for_room(&self, a: &World, b: &World) -> bool {
        let mut b = b.clone();
        b.flags[usize::from(flag::LOCATION)] = a.location();
        self.same(a, &b)
    }

    /// Whether two states differ in nothing but counters and the parser's flags.
    pub fn same(&self, a: &World, b: &World) -> bool {
        let differences = (0..256).fold(0, |all, n| all | (a.flags[n] ^ b.flags[n]) & self.mask[n]);
        differences == 0 && a.objects == b.objects
    }
}

/// The flags that change by themselves as turns pass.
fn counters(database: &Database) -> [bool; 256] {
    let mut counters = [false; 256];
    counters[usize::from(flag::DESCRIBE_TIMER)..=usize::from(flag::UNLIT_TURN_TIMER)].fill(true);
    let (mut called, mut waiting) = ([false; 256], vec![2]);
    while let Some(number) = waiting.pop() {
        let Some(process) = database.processes.get(number) else { continue };
        for entry in &process.entries {
            // An entry that changes something else as well is an event, not a clock.
            let is_event = entry.condacts.iter().any(|condact| {
                matches!(condact.op, Op::Set | Op::Destroy | Op::Create | Op::Swap | Op::Place)
            });
            for condact in &entry.condacts {
                let a = usize::from(condact.args[0]);
                if let Some((Target::Flag(number), value)) = condact.effects().next() {
                    let is_step = matches!(value, Value::Plus(_) | Value::Minus(_)) && !is_event;
                    counters[usize::from(number)] |= is_step || value == Value::Random;
                } else if condact.op == Op::Process && !is_event && !called[a] {
                    called[a] = true;
                    waiting.push(a);
                }
            }
        }
    }
    counters[usize::from(flag::SCORE)] = false;
    counters[usize::from(flag::LOCATION)] = false;
    counters
}
