//! Where each part of a database is used.

mod implicit;

use std::collections::BTreeMap;
use std::fmt;

use pawprint_database::{
    ANY_WORD, Access, Condact, Database, DrawAction, HERE, NO_WORD, NOT_CREATED, Op, Operand,
    Variable, WordKind, flag,
};

pub(crate) use implicit::{flag_value, meaning_of_flag};

/// Something that can be referred to by number. It need not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Flag(u8),
    Object(u8),
    Location(u8),
    Message(u8),
    SystemMessage(u8),
    Word(WordKind, u8),
    Process(u8),
}

impl Item {
    /// What an argument refers to, if anything.
    pub fn of(operand: Operand, value: u8) -> Option<Self> {
        Some(match operand {
            Operand::Location => Self::Location(value),
            Operand::Place if value < NOT_CREATED => Self::Location(value),
            Operand::Object(_) => Self::Object(value),
            Operand::Flag(_) => Self::Flag(value),
            Operand::Message => Self::Message(value),
            Operand::SystemMessage => Self::SystemMessage(value),
            Operand::Process => Self::Process(value),
            Operand::Word(kind) if value != NO_WORD => Self::Word(kind, value),
            Operand::Place | Operand::Word(_) | Operand::Number(_) => return None,
        })
    }

    /// For example `system message` or `noun`.
    pub fn kind(self) -> &'static str {
        self.parts().0
    }

    pub fn number(self) -> u8 {
        self.parts().1
    }

    fn parts(self) -> (&'static str, u8) {
        match self {
            Self::Flag(number) => ("flag", number),
            Self::Object(number) => ("object", number),
            Self::Location(number) => ("location", number),
            Self::Message(number) => ("message", number),
            Self::SystemMessage(number) => ("system message", number),
            Self::Word(kind, number) => (kind.name(), number),
            Self::Process(number) => ("process", number),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number())
    }
}

/// A condact, by its indexes from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub process: u8,
    pub entry: usize,
    pub condact: usize,
}

/// Where a reference stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Condact(Site),
    /// The verb and noun of an entry.
    Heading {
        process: u8,
        entry: usize,
    },
    /// A connection, by its index among those of a location.
    Exit {
        location: u8,
        exit: usize,
    },
    ObjectStart(u8),
    ObjectWords(u8),
    /// A GOSUB in this location's picture.
    Picture(u8),
}

/// One reference to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    pub place: Place,
    /// A location is written when the player or an object is put there, and a word when it is put
    /// in the sentence. Messages and processes are only read.
    pub access: Access,
    /// The item is not named there: `AT` reads flag 38, and `OK` prints system message 15.
    pub implicit: bool,
}

/// Every reference in a database, by the item that it refers to.
#[derive(Clone, Debug, Default)]
pub struct Xref(BTreeMap<Item, Vec<Use>>);

impl Xref {
    pub fn new(database: &Database) -> Self {
        let mut index = Indexer { database, xref: Self::default() };
        for (process, table) in (0..=u8::MAX).zip(&database.processes) {
            for (entry, row) in table.entries.iter().enumerate() {
                let heading = Place::Heading { process, entry };
                index.word(WordKind::Verb, row.verb, heading, Access::Read);
                index.word(WordKind::Noun, row.noun, heading, Access::Read);
                for (condact, step) in row.condacts.iter().enumerate() {
                    index.condact(step, Place::Condact(Site { process, entry, condact }));
                }
            }
        }
        for (location, room) in (0..=u8::MAX).zip(&database.locations) {
            for (exit, way) in room.exits.iter().enumerate() {
                let place = Place::Exit { location, exit };
                index.word(WordKind::Verb, way.word, place, Access::Read);
                index.add(Item::Location(way.to), place, Access::Write, false);
            }
            for command in &room.picture.commands {
                if let DrawAction::Gosub { location: called, .. } = command.action {
                    index.add(
                        Item::Location(called),
                        Place::Picture(location),
                        Access::Read,
                        false,
                    );
                }
            }
        }
        for (id, object) in (0..=u8::MAX).zip(&database.objects) {
            index.operand(Operand::Place, object.start, Place::ObjectStart(id), Access::Write);
            index.word(WordKind::Noun, object.noun, Place::ObjectWords(id), Access::Read);
            index.word(WordKind::Adjective, object.adjective, Place::ObjectWords(id), Access::Read);
        }
        index.xref
    }

    /// In the order of the database, one for each place. The uses of a noun as a verb are the noun's.
    pub fn uses(&self, item: Item) -> &[Use] {
        self.0.get(&item).map_or(&[], Vec::as_slice)
    }

    /// Every item that is used, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Item, &[Use])> {
        self.0.iter().map(|(&item, uses)| (item, uses.as_slice()))
    }
}

struct Indexer<'a> {
    database: &'a Database,
    xref: Xref,
}

impl Indexer<'_> {
    fn condact(&mut self, condact: &Condact, place: Place) {
        let moves_there = matches!(
            condact.op,
            Op::Goto | Op::Reset | Op::Place | Op::PutO | Op::PutIn | Op::AutoP | Op::Let
        );
        let of_target = if moves_there { Access::Write } else { Access::Read };
        for (operand, value) in condact.operands() {
            let access = match operand {
                Operand::Flag(access) | Operand::Object(access) => access,
                _ => of_target,
            };
            // PROMPT 0 asks for a random prompt.
            if (condact.op, value) != (Op::Prompt, 0) {
                self.operand(operand, value, place, access);
            }
            if (operand, value) == (Operand::Place, HERE) {
                self.add(Item::Flag(flag::LOCATION), place, Access::Read, true);
            }
        }
        if let Some((operand, _)) = flag_value(condact) {
            let is_target = matches!(operand, Operand::Location | Operand::Word(_));
            let access = if is_target { of_target } else { Access::Read };
            self.operand(operand, condact.args[1], place, access);
        }
        if let Some(Variable::Flag(flag)) = condact.condition().map(|it| it.variable) {
            self.add(Item::Flag(flag), place, Access::Read, true);
        }
        for (flag, access) in condact.op.implicit_flags() {
            self.add(Item::Flag(flag), place, access, true);
        }
        for &message in implicit::system_messages(condact.op) {
            // Early interpreters have no prompt for a file's name.
            if usize::from(message) < self.database.system_messages.len() {
                self.add(Item::SystemMessage(message), place, Access::Read, true);
            }
        }
    }

    fn operand(&mut self, operand: Operand, value: u8, place: Place, access: Access) {
        match Item::of(operand, value) {
            Some(Item::Word(kind, number)) => self.word(kind, number, place, access),
            Some(item) => self.add(item, place, access, false),
            None => {}
        }
    }

    fn word(&mut self, kind: WordKind, number: u8, place: Place, access: Access) {
        if number == ANY_WORD || number == NO_WORD {
            return;
        }
        let is_noun_too = kind == WordKind::Verb
            && self.database.word(WordKind::Noun, number).is_some_and(|noun| noun.acts_as_verb());
        if is_noun_too {
            self.add(Item::Word(WordKind::Noun, number), place, access, false);
        }
        if !is_noun_too || self.database.word(kind, number).is_some() {
            self.add(Item::Word(kind, number), place, access, false);
        }
    }

    fn add(&mut self, item: Item, place: Place, access: Access, implicit: bool) {
        let uses = self.xref.0.entry(item).or_default();
        match uses.last_mut().filter(|last| last.place == place) {
            Some(last) => {
                last.access = if last.access == access { access } else { Access::ReadWrite };
                last.implicit &= implicit;
            }
            None => uses.push(Use { place, access, implicit }),
        }
    }
}
