//! The system messages that condacts print, and what the interpreter's own flags hold.

use pawprint_database::Access::Read;
use pawprint_database::flag::*;
use pawprint_database::{Condact, NOT_CREATED, Op, Operand, WordKind};

/// What the value of a flag is the number of.
pub(crate) fn meaning_of_flag(flag: u8, value: u8) -> Option<Operand> {
    Some(match flag {
        VERB => Operand::Word(WordKind::Verb),
        NOUN1 | NOUN2 | PRONOUN_NOUN => Operand::Word(WordKind::Noun),
        ADJECTIVE1 | ADJECTIVE2 | PRONOUN_ADJECTIVE => Operand::Word(WordKind::Adjective),
        ADVERB => Operand::Word(WordKind::Adverb),
        PREPOSITION => Operand::Word(WordKind::Preposition),
        LOCATION if value < NOT_CREATED => Operand::Location,
        // 0 asks for a random prompt.
        PROMPT if value != 0 => Operand::SystemMessage,
        DOALL_LOCATION | OBJECT_LOCATION => Operand::Place,
        // 255 is no object.
        OBJECT if value != 255 => Operand::Object(Read),
        _ => return None,
    })
}

/// For a condact that sets or compares such a flag: what its second argument means, and the verb
/// that joins the two.
pub(crate) fn flag_value(condact: &Condact) -> Option<(Operand, &'static str)> {
    let [flag, value] = condact.args;
    let relation = match condact.op {
        Op::Let => "=",
        Op::Eq => "is",
        Op::NotEq => "is not",
        _ => return None,
    };
    Some((meaning_of_flag(flag, value)?, relation))
}

/// The system messages that a condact may print.
pub(super) fn system_messages(op: Op) -> &'static [u8] {
    match op {
        Op::Inven => &[9, 10, 11],
        Op::Quit => &[12, 30],
        Op::End => &[13, 14, 31],
        Op::Ok => &[15],
        Op::AnyKey => &[16],
        Op::Turns => &[17, 18, 19, 20],
        Op::Score => &[21, 22],
        Op::Save | Op::Load => &[54],
        Op::Get => &[25, 26, 27, 36, 43],
        Op::AutoG => &[8, 25, 26, 27, 36, 43],
        Op::Drop => &[24, 28, 39, 49],
        Op::AutoD => &[8, 24, 28, 39, 49],
        Op::Wear => &[28, 29, 37, 40, 49],
        Op::AutoW => &[8, 28, 29, 37, 40, 49],
        Op::Remove => &[23, 38, 41, 42, 50],
        Op::AutoR => &[8, 23, 38, 41, 42, 50],
        Op::PutIn => &[24, 28, 44, 49, 51],
        Op::AutoP => &[8, 24, 28, 44, 49, 51],
        Op::TakeOut => &[25, 27, 36, 43, 45, 51, 52],
        Op::AutoT => &[8, 25, 27, 36, 43, 45, 51, 52],
        Op::ListObj => &[1, 46, 47, 48],
        Op::ListAt => &[46, 47, 48, 53],
        _ => &[],
    }
}
