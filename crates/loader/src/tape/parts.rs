//! Divides a tape into games, from its headers alone.

use pawprint_database::Glance;
use pawprint_media::{Header, HeaderKind, Tape};

use crate::boot::Command;

/// Room for a picture, a font and a little code, but not for a game.
const INTRODUCTION_SIZE: usize = 24_000;
/// All of a 48K's memory, a loading screen and a loader.
const FULL_48K_SIZE: usize = 58_000;
/// A start line from here up means none.
const NO_START_LINE: u16 = 0x8000;
/// The system variable that says where BASIC goes next. CODE that covers it can start itself.
const CH_ADD: usize = 0x5C5D;
const MAX_LISTED: usize = 12;

/// Something that a LOAD typed at the keyboard can start.
pub(super) struct Program {
    pub name: String,
    /// The number of its header's block.
    pub block: usize,
    pub command: Command,
}

/// One game: a program, any that it goes on to load, and their data.
#[derive(Default)]
pub(super) struct Part {
    /// From 1.
    pub number: usize,
    pub programs: Vec<Program>,
    /// The number of the block after its last.
    pub end: usize,
    pub has_database: bool,
    pub has_extra_pages: bool,
    size: usize,
    loads_another_program: bool,
}

impl Part {
    pub(super) fn fits_48k(&self) -> bool {
        self.size <= FULL_48K_SIZE
    }

    /// Whether it is small enough to be a notice, a title or instructions.
    pub(super) fn is_slight(&self) -> bool {
        !self.has_database && self.size < INTRODUCTION_SIZE
    }
}

pub(super) fn find(tape: &Tape) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut follows_program_header = false;
    for (index, block) in tape.data_blocks().enumerate() {
        let header = Header::parse(block);
        // After a BASIC program, CODE is that program's to load.
        let has_basic =
            parts.last().is_some_and(|part| part.programs[0].command != Command::LoadCode);
        if let Some(header) = header
            && let Some(command) = command_for(&header)
            && !(command == Command::LoadCode && has_basic)
        {
            let program = Program { name: header.printable_name(), block: index, command };
            match parts.last_mut().filter(|part| part.loads_another_program && part.is_slight()) {
                Some(part) => part.programs.push(program),
                None => {
                    let number = parts.len() + 1;
                    parts.push(Part { number, programs: vec![program], ..Part::default() });
                }
            }
        }
        if let Some(part) = parts.last_mut() {
            part.end = index + 1;
            part.size += block.len();
            if follows_program_header {
                part.loads_another_program = loads_a_program(block);
            }
            if let Some(needs_128) = Glance::block_needs_128(block) {
                part.has_database = true;
                part.has_extra_pages |= needs_128;
            }
        }
        follows_program_header = header.is_some_and(|header| header.kind == HeaderKind::Program);
    }
    // Where blocks are stored as pulses there is no header to see, but the ROM may find one.
    if parts.is_empty() && tape.data_blocks().next().is_none() {
        let program = Program { name: "the program".into(), block: 0, command: Command::Load };
        parts.push(Part { number: 1, programs: vec![program], ..Part::default() });
    }
    parts
}

fn command_for(header: &Header) -> Option<Command> {
    let start = usize::from(header.parameter1);
    let covered = start..start + usize::from(header.length);
    match header.kind {
        HeaderKind::Program if header.parameter1 < NO_START_LINE => Some(Command::Load),
        HeaderKind::Program => Some(Command::LoadAndRun),
        HeaderKind::Code if covered.contains(&CH_ADD) => Some(Command::LoadCode),
        _ => None,
    }
}

/// Whether BASIC holds a `LOAD "name"` with no CODE, SCREEN$ or DATA after it.
fn loads_a_program(basic: &[u8]) -> bool {
    const LOAD: u8 = 0xEF;
    basic.split(|&byte| byte == LOAD).skip(1).any(|rest| {
        let mut pieces = rest.splitn(3, |&byte| byte == b'"');
        let (before, after) = (pieces.next(), pieces.nth(1));
        before.is_some_and(|before| before.trim_ascii().is_empty())
            && matches!(
                after.and_then(|after| after.iter().find(|&&byte| byte != b' ')),
                Some(b':' | b'\r')
            )
    })
}

/// For example `1 "FIRST", 2 "SECOND"`.
pub(super) fn list<'a>(parts: impl IntoIterator<Item = &'a Part>) -> String {
    join(parts.into_iter().map(|part| format!("{} \"{}\"", part.number, part.programs[0].name)))
}

/// What is on a tape that has no program.
pub(super) fn describe_data(tape: &Tape) -> String {
    let mut follows_header = false;
    join(tape.data_blocks().filter_map(|block| {
        let header = Header::parse(block);
        let is_announced = std::mem::replace(&mut follows_header, header.is_some());
        match header {
            Some(header) => {
                Some(format!("\"{}\" ({} bytes)", header.printable_name(), header.length))
            }
            None if is_announced => None,
            None => Some(format!("a block of {} bytes", block.len().saturating_sub(2))),
        }
    }))
}

fn join(mut items: impl Iterator<Item = String>) -> String {
    let listed = items.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
