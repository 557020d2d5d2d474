//! What an action changes: the values that it stores, and a bound on all that it may touch.

use crate::Access::{self, Read, ReadWrite, Write};
use crate::flag::*;
use crate::{ByteSet, CARRIED, Condact, HERE, NOT_CREATED, Op, Variable, WORN};

/// What an action stores a value in: a flag, or an object's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Flag(u8),
    Object(u8),
    /// The object whose number is in flag 51.
    CurrentObject,
    /// The object that the sentence names.
    NamedObject,
    EveryObject,
}

/// What is stored, in terms of the state before the action. Sums stop at 0 and 255, and an object
/// that is put `HERE` goes to the player's location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(u8),
    Plus(u8),
    Minus(u8),
    PlusFlag(u8),
    MinusFlag(u8),
    Flag(u8),
    PlaceOf(u8),
    /// From the first place, which the object must be at, to the second. Its weight, its kind or
    /// full hands may still stop it.
    Transfer(u8, u8),
    /// Where the verb leads from the location that the flag holds.
    Exit,
    /// The number of the object that the sentence names.
    NamedObject,
    /// The number of each object that has a noun, in turn.
    EachObject,
    /// From 1 to 100.
    Random,
    Unknown,
}

/// One value that an action stores.
pub type Effect = (Target, Value);

/// The flags and the objects' places that running something may alter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub flags: ByteSet,
    pub objects: ByteSet,
}

impl Changes {
    pub fn include(&mut self, other: Self) {
        self.flags |= other.flags;
        self.objects |= other.objects;
    }

    pub fn affect(&self, variable: Variable) -> bool {
        match variable {
            Variable::Flag(flag) => self.flags.contains(flag),
            Variable::Same(one, other) => self.flags.contains(one) || self.flags.contains(other),
            Variable::Position(object) => self.objects.contains(object),
            Variable::Nearness(object) => {
                self.objects.contains(object) || self.flags.contains(LOCATION)
            }
        }
    }
}

impl Condact {
    /// What this stores. The interpreter's own bookkeeping, such as the count of objects carried,
    /// and what RESET and the loads restore are only in [`changes`](Self::changes).
    pub fn effects(&self) -> impl Iterator<Item = Effect> + use<> {
        use Target::{CurrentObject, EveryObject, Flag, NamedObject, Object};
        use Value::{Number, PlaceOf, Transfer};
        let [a, b] = self.args;
        let one = |target, value| [Some((target, value)), None, None];
        let two = |first, second| [Some(first), Some(second), None];
        let refer_to = |object| (Flag(OBJECT), Number(object));
        let put = |object, place| two((Object(object), place), refer_to(object));
        let find = (Flag(OBJECT), Value::NamedObject);
        let effects = match self.op {
            Op::Goto | Op::Reset => one(Flag(LOCATION), Number(a)),
            Op::Set => one(Flag(a), Number(u8::MAX)),
            Op::Clear => one(Flag(a), Number(0)),
            Op::Let => one(Flag(a), Number(b)),
            Op::Plus => one(Flag(a), Value::Plus(b)),
            Op::Minus => one(Flag(a), Value::Minus(b)),
            Op::Add => one(Flag(b), Value::PlusFlag(a)),
            Op::Sub => one(Flag(b), Value::MinusFlag(a)),
            Op::CopyFF => one(Flag(b), Value::Flag(a)),
            Op::CopyOF => one(Flag(b), PlaceOf(a)),
            Op::Move => one(Flag(a), Value::Exit),
            Op::Random => one(Flag(a), Value::Random),
            // An EXTERN routine is handed the address of the flag with its number.
            Op::Weight | Op::Extern => one(Flag(a), Value::Unknown),
            Op::Weigh => one(Flag(b), Value::Unknown),
            Op::Prompt => one(Flag(PROMPT), Number(a)),
            Op::Graphic => one(Flag(PICTURE_CONTROL), Number(a.rotate_right(3))),
            Op::Ability => two((Flag(MAX_CARRIED), Number(a)), (Flag(STRENGTH), Number(b))),
            Op::Create => put(a, Number(HERE)),
            Op::Destroy => put(a, Number(NOT_CREATED)),
            Op::Place => put(a, Number(b)),
            Op::CopyOO => put(b, PlaceOf(a)),
            Op::CopyFO => put(b, Value::Flag(a)),
            Op::Swap => [(Object(a), PlaceOf(b)), (Object(b), PlaceOf(a)), refer_to(b)].map(Some),
            Op::PutO => one(CurrentObject, Number(a)),
            Op::Get => put(a, Transfer(HERE, CARRIED)),
            Op::Drop => put(a, Transfer(CARRIED, HERE)),
            Op::Wear => put(a, Transfer(CARRIED, WORN)),
            Op::Remove => put(a, Transfer(WORN, CARRIED)),
            Op::PutIn => put(a, Transfer(CARRIED, b)),
            Op::TakeOut => put(a, Transfer(b, CARRIED)),
            Op::AutoG => two((NamedObject, Transfer(HERE, CARRIED)), find),
            Op::AutoD => two((NamedObject, Transfer(CARRIED, HERE)), find),
            Op::AutoW => two((NamedObject, Transfer(CARRIED, WORN)), find),
            Op::AutoR => two((NamedObject, Transfer(WORN, CARRIED)), find),
            Op::AutoP => two((NamedObject, Transfer(CARRIED, a)), find),
            Op::AutoT => two((NamedObject, Transfer(a, CARRIED)), find),
            Op::WhatO => one(Flag(OBJECT), Value::NamedObject),
            Op::DoAll => one(Flag(OBJECT), Value::EachObject),
            Op::DropAll => {
                two((EveryObject, Transfer(CARRIED, HERE)), (EveryObject, Transfer(WORN, HERE)))
            }
            _ => [None; 3],
        };
        effects.into_iter().flatten()
    }

    /// All that this may alter. What a PROCESS calls is left to the caller.
    pub fn changes(&self) -> Changes {
        let (mut flags, mut objects) = match self.op {
            Op::Extern | Op::Load => (ByteSet::ALL, ByteSet::ALL),
            Op::RamLoad => (ByteSet::below(usize::from(self.args[0]) + 1), ByteSet::ALL),
            Op::Reset => (ByteSet::EMPTY, ByteSet::ALL),
            _ => (ByteSet::EMPTY, ByteSet::EMPTY),
        };
        let written = self.op.implicit_flags().filter(|(_, access)| access.writes());
        flags |= written.map(|(flag, _)| flag).collect();
        for (target, _) in self.effects() {
            match target {
                Target::Flag(flag) => flags |= ByteSet::of(flag),
                Target::Object(object) => objects |= ByteSet::of(object),
                _ => objects = ByteSet::ALL,
            }
        }
        Changes { flags, objects }
    }
}

impl Op {
    /// Whether nothing after this runs in its table.
    pub const fn ends_table(self) -> bool {
        use Op::*;
        matches!(self, Done | NotDone | Ok | Inven | Desc | End | Reset | Save | Load)
    }

    /// The flags that this uses without naming them, besides the one in its [`Condact::condition`].
    pub fn implicit_flags(self) -> impl Iterator<Item = (u8, Access)> {
        const ROOM: (&[u8], Access) = (&[LOCATION], Read);
        const NOUN: (&[u8], Access) = (&[NOUN1, ADJECTIVE1], Read);
        const COUNT: (&[u8], Access) = (&[CARRIED_COUNT], ReadWrite);
        const LIMITS: (&[u8], Access) = (&[MAX_CARRIED, STRENGTH], Read);
        const HANDS: (&[u8], Access) = (&[MAX_CARRIED], Read);
        const REFERENCE: (&[u8], Access) =
            (&[OBJECT, OBJECT_LOCATION, OBJECT_WEIGHT, OBJECT_CONTAINER, OBJECT_WEARABLE], Write);
        let groups: &'static [(&[u8], Access)] = match self {
            Op::Present | Op::Absent => &[ROOM],
            Op::Goto => &[(&[LOCATION], Write)],
            Op::Reset => &[(&[LOCATION], ReadWrite)],
            Op::Turns => &[(&[TURNS_LOW, TURNS_HIGH], Read)],
            Op::Score => &[(&[SCORE], Read)],
            Op::Move => &[(&[VERB], Read)],
            Op::Get | Op::TakeOut => &[ROOM, COUNT, LIMITS, REFERENCE],
            Op::AutoG | Op::AutoT => &[NOUN, ROOM, COUNT, LIMITS, REFERENCE],
            Op::Remove => &[ROOM, COUNT, HANDS, REFERENCE],
            Op::AutoR => &[NOUN, ROOM, COUNT, HANDS, REFERENCE],
            Op::Drop | Op::Wear | Op::PutIn | Op::Create => &[ROOM, COUNT, REFERENCE],
            Op::AutoD | Op::AutoW | Op::AutoP => &[NOUN, ROOM, COUNT, REFERENCE],
            Op::Destroy | Op::Place | Op::CopyOO | Op::CopyFO => &[COUNT, REFERENCE],
            Op::Swap => &[REFERENCE],
            Op::WhatO => &[NOUN, ROOM, REFERENCE],
            Op::PutO => &[(&[OBJECT], Read), COUNT],
            Op::DropAll => &[ROOM, (&[CARRIED_COUNT], Write)],
            Op::DoAll => &[
                (&[NOUN2, ADJECTIVE2], Read),
                (&[NOUN1, ADJECTIVE1, DOALL_LOCATION], Write),
                REFERENCE,
            ],
            Op::Parse => &[
                (&[VERB, NOUN1, ADJECTIVE1, ADVERB, PREPOSITION, NOUN2, ADJECTIVE2], Write),
                (&[PRONOUN_NOUN, PRONOUN_ADJECTIVE], ReadWrite),
            ],
            Op::ListObj => &[ROOM, (&[LIST_CONTROL], ReadWrite)],
            Op::ListAt => &[(&[LIST_CONTROL], ReadWrite)],
            Op::Ability => &[(&[MAX_CARRIED, STRENGTH], Write)],
            Op::Prompt => &[(&[PROMPT], Write)],
            Op::Time => &[(&[TIMEOUT, INPUT_CONTROL], Write)],
            // The answer to QUIT is a line, which clears the mark of a timeout.
            Op::Input | Op::Quit => &[(&[INPUT_CONTROL], Write)],
            Op::Mode => &[(&[SCREEN_MODE], Write)],
            Op::Line => &[(&[SPLIT_LINE], Write)],
            Op::Protect | Op::Cls => &[(&[SCROLL_TOP], Write)],
            Op::Graphic => &[(&[PICTURE_CONTROL], Write)],
            _ => &[],
        };
        groups.iter().flat_map(|&(flags, access)| flags.iter().map(move |&flag| (flag, access)))
    }
}
