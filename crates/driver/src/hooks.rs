//! The one table of the places that are watched. Another interpreter needs only another [`Layout`].

use std::ops::Range;
use std::sync::LazyLock;

use pawprint_database::{Build, Code, Descriptor, Interpreter, Op, Place, Signature};
use pawprint_machine::{Breakpoints, Machine};

use crate::{Stops, rom};

/// What is about to happen at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// The seed has been set, and the flags not yet.
    Start,
    Describe,
    /// HL is one past the entry's address.
    Entry,
    /// A holds the opcode, BC its address, and HL that of the next entry.
    Condact,
    /// The main loop starts the process in A.
    Table,
    /// A process is over, or one pass of DOALL is.
    TableEnd,
    /// A phrase has been parsed.
    Sentence,
    /// The interpreter wants to print [`Layout::system_message`].
    SystemMessage,
    /// A holds CHANCE's argument, and H the number drawn.
    Chance,
    /// A holds a character or a control code.
    Char,
    /// A holds a control code's last parameter.
    Parameter,
    Clear,
    SaveAt,
    BackAt,
    More,
    AnyKey,
    Prompt,
    Editor,
    /// HL is the end of the line.
    Accept,
    InputEnd,
    Picture,
    /// A holds the depth of GOSUBs.
    PictureEnd,
    Error,
    Wait(Loop),
    WaitEnd,
    Reset,
    /// The ROM's own print routine, which PAW calls too.
    RomChar,
    RomEditor,
    RomInputEnd,
    /// BASIC has stopped on the 128K, whose own ROM prints the report.
    Report128,
    /// The key that clears that report has come.
    ReportEnd128,
    /// The ROM announces a file that it has found on tape.
    FileFound,
    FileFoundEnd,
    /// Memory may now hold an interpreter.
    NewCode,
}

impl Hook {
    /// Whether it is in the 128K's own ROM, and not in BASIC's.
    pub fn is_in_128_rom(self) -> bool {
        matches!(self, Self::Report128 | Self::Wait(Loop::Report128) | Self::ReportEnd128)
    }

    /// Whether text and waits can do without it.
    pub fn is_detail(self) -> bool {
        use Hook::*;
        matches!(self, Condact | Table | TableEnd | Sentence | SystemMessage | Chance)
    }
}

/// A loop in which a program waits. It is watched only until its first pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loop {
    Key,
    /// DE holds the time-out in frames.
    TimedKey,
    Picture,
    /// A holds the frames left.
    Pause,
    RomKey,
    /// BC holds the frames left.
    RomPause,
    Report128,
}

const ROM_HOOKS: [(u16, Hook); 19] = [
    (0x0000, Hook::Reset),
    (0x0321, Hook::Report128),
    (rom::TAPE_EXIT, Hook::NewCode),
    (0x078E, Hook::FileFound),
    (0x07B0, Hook::FileFoundEnd),
    (rom::PRINT_OUT, Hook::RomChar),
    (0x0A87, Hook::Parameter),
    (0x0C8D, Hook::More),
    (0x0D6B, Hook::Clear),
    (0x0F2C, Hook::RomEditor),
    (0x10B5, Hook::WaitEnd),
    (0x1303, Hook::RomInputEnd),
    (0x15DE, Hook::Wait(Loop::RomKey)),
    (0x1F3D, Hook::Wait(Loop::RomPause)),
    (0x1F4F, Hook::WaitEnd),
    (0x2174, Hook::RomInputEnd),
    (0x25E3, Hook::Wait(Loop::Report128)),
    (0x25E7, Hook::ReportEnd128),
    (0x34BB, Hook::NewCode),
];

const MORE: Signature = Signature::new("2A 8F 5C E5 3A 91 5C F5 3A B5 5C F5");
const PROMPT: Signature = Signature::new("7D 32 ?? ?? CD ?? ?? DD CB 31 5E C4");
const ERROR: Signature = Signature::new("3A 3A 5C 3C 21");
const CALLS_KEY_WAIT: Signature = Signature::new("DD CB 31 56 CD");
const FINDS_SYSTEM_MESSAGE: Signature =
    Signature::new("CD ?? ?? 18 ?? CD ?? ?? 18 ?? E5 CD ?? ?? E1 FD CB 7A F6");
const BUFFERS_LETTER: Signature = Signature::new("F1 FD CB 7B AE E5 2A ?? ?? 77 23");

/// Gilsoft's routines, each with its hooks as offsets into the match.
const GILSOFT_HOOKS: &[(Signature, &[(u16, Hook)])] = &[
    (Signature::GAME_START, &[(6, Hook::Start)]),
    (Signature::new("AF DD BE 02 28 03 DD 35 02"), &[(0, Hook::Describe)]),
    (Signature::new("23 4E 23 46 23 0A FE FF"), &[(0, Hook::Entry), (8, Hook::Condact)]),
    (Signature::new("ED 73 ?? ?? 32 ?? ?? CD ?? ?? CD 54 1F"), &[(0, Hook::Table)]),
    (Signature::new("D1 7A B7 28 05 E1 C1 C3"), &[(0, Hook::TableEnd)]),
    (Signature::new("2A ?? ?? 23 22 ?? ?? AF FD CB 7A DE"), &[(0, Hook::Sentence)]),
    (Signature::new("CD 03 0B FE A3 D2"), &[(0, Hook::Char)]),
    (Signature::new("11 ?? ?? CD 80 0A CD"), &[(0, Hook::Parameter)]),
    (MORE, &[(0, Hook::More)]),
    (PROMPT, &[(0, Hook::Prompt)]),
    (Signature::LINE_EDITOR, &[(0, Hook::Editor)]),
    // The editor, if it is there, has a routine that starts alike.
    (Signature::new("F5 3E 20 D7 F1 CD ?? ?? DD CB 31 5E"), &[(0, Hook::Accept)]),
    (Signature::new("E6 3F 37 32"), &[(3, Hook::InputEnd)]),
    (Signature::new("D5 FD CB 01 6E 28 FA 18"), &[(1, Hook::Wait(Loop::Key))]),
    (
        Signature::new("FD CB 01 6E 20 ?? E5 2A 78 5C A7 ED 52"),
        // Both key loops leave by the same way.
        &[(0, Hook::Wait(Loop::TimedKey)), (25, Hook::WaitEnd)],
    ),
    (
        Signature::new("FD CB 01 AE FD CB 01 6E 28 FA ED 5B"),
        &[(4, Hook::Wait(Loop::Picture)), (10, Hook::WaitEnd)],
    ),
    (Signature::new("2A F1 FF EB 29 19 5E 23 56 D5 DD E1"), &[(0, Hook::Picture)]),
    (Signature::new("FD 7E 0A B7 C8 C1"), &[(4, Hook::PictureEnd)]),
    (ERROR, &[(0, Hook::Error)]),
];

/// Hooks at offsets into condacts' routines, which spare us from watching every condact.
const CONDACT_HOOKS: [(Op, u16, Hook); 6] = [
    (Op::Chance, 3, Hook::Chance),
    (Op::SaveAt, 0, Hook::SaveAt),
    (Op::BackAt, 0, Hook::BackAt),
    (Op::AnyKey, 0, Hook::AnyKey),
    (Op::Pause, 0, Hook::Wait(Loop::Pause)),
    (Op::Pause, 4, Hook::WaitEnd),
];

/// The free runtime says where these are.
const FREE_HOOKS: &[(Place, Hook)] = &[
    (Place::Start, Hook::Start),
    (Place::Describe, Hook::Describe),
    (Place::Entry, Hook::Entry),
    (Place::Condact, Hook::Condact),
    (Place::Table, Hook::Table),
    (Place::TableEnd, Hook::TableEnd),
    (Place::Sentence, Hook::Sentence),
    (Place::SystemMessage, Hook::SystemMessage),
    (Place::Chance, Hook::Chance),
    (Place::Char, Hook::Char),
    (Place::Parameter, Hook::Parameter),
    (Place::Clear, Hook::Clear),
    (Place::SaveAt, Hook::SaveAt),
    (Place::BackAt, Hook::BackAt),
    (Place::More, Hook::More),
    (Place::AnyKey, Hook::AnyKey),
    (Place::Prompt, Hook::Prompt),
    (Place::Editor, Hook::Editor),
    (Place::Accept, Hook::Accept),
    (Place::InputEnd, Hook::InputEnd),
    (Place::Picture, Hook::Picture),
    (Place::PictureEnd, Hook::PictureEnd),
    (Place::Error, Hook::Error),
    (Place::KeyWait, Hook::Wait(Loop::Key)),
    (Place::TimedWait, Hook::Wait(Loop::TimedKey)),
    (Place::PictureWait, Hook::Wait(Loop::Picture)),
    (Place::PauseWait, Hook::Wait(Loop::Pause)),
    (Place::KeyWaitEnd, Hook::WaitEnd),
    (Place::PictureWaitEnd, Hook::WaitEnd),
    (Place::PauseWaitEnd, Hook::WaitEnd),
];

/// Where an interpreter keeps its routines and variables.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    pub interpreter: Interpreter,
    /// Each with the byte found there, by which other code is known to have taken its place.
    hooks: Vec<(u16, Hook, u8)>,
    /// The number of the system message that prompts.
    pub prompt_number: u16,
    /// The word that points to the line being typed.
    pub line_pointer: u16,
    /// The length of the word that waits to be wrapped. Its letters follow.
    pub pending_word: Option<u16>,
    /// The routine of DESC.
    pub describe: u16,
    key_wait: Range<u16>,
    more: Range<u16>,
    error: Range<u16>,
    /// The free runtime's byte that is 0 during a question.
    is_command: Option<u16>,
}

impl Layout {
    /// A routine that an author has patched goes unwatched, unless input depends on it.
    pub fn find(machine: &Machine) -> Option<Layout> {
        let interpreter = Interpreter::find(machine.banks())?;
        let code = Code::new(machine.banks());
        if let Some(descriptor) = Descriptor::find(&code) {
            return Some(Layout::described(machine, interpreter, &descriptor));
        }
        let locate = |signature: &Signature| interpreter.locate(&code, signature);
        let operand = |signature, offset| code.word(locate(signature)? + offset);
        let routine = |op: Op| code.word(interpreter.routines_address.checked_add(2 * op as u16)?);

        let mut places = Vec::new();
        for (signature, hooks) in GILSOFT_HOOKS {
            let Some(start) = locate(signature) else { continue };
            places.extend(hooks.iter().map(|&(offset, hook)| (start + offset, hook)));
        }
        for (op, offset, hook) in CONDACT_HOOKS {
            places.push((routine(op)?.checked_add(offset)?, hook));
        }
        places.extend(operand(&FINDS_SYSTEM_MESSAGE, 1).map(|at| (at, Hook::SystemMessage)));
        Some(Layout {
            interpreter,
            hooks: places.into_iter().map(|(at, hook)| (at, hook, machine.peek(at))).collect(),
            prompt_number: operand(&PROMPT, 2)?,
            line_pointer: operand(&Signature::LINE_EDITOR, 17)?,
            pending_word: operand(&BUFFERS_LETTER, 7).and_then(|pointer| pointer.checked_add(2)),
            describe: routine(Op::Desc)?,
            key_wait: span(Some(operand(&CALLS_KEY_WAIT, 5)?), 18),
            more: span(locate(&MORE), 0x90),
            error: span(locate(&ERROR), 0x50),
            is_command: None,
        })
    }

    fn described(machine: &Machine, interpreter: Interpreter, descriptor: &Descriptor) -> Layout {
        let at = |place| descriptor.address(place);
        let hook = |&(place, hook)| (at(place), hook, machine.peek(at(place)));
        Layout {
            interpreter,
            hooks: FREE_HOOKS.iter().map(hook).collect(),
            prompt_number: at(Place::PromptNumber),
            line_pointer: at(Place::LinePointer),
            pending_word: Some(at(Place::PendingWord)),
            describe: at(Place::Desc),
            key_wait: span(Some(at(Place::AnyKeyCall)), 1),
            more: span(Some(at(Place::MoreCall)), 1),
            // Its reports wait as ANYKEY does.
            error: 0..0,
            is_command: Some(at(Place::IsCommand)),
        }
    }

    /// Whether the line is wanted by a condact, not by the parser.
    pub fn is_question(&self, machine: &Machine) -> bool {
        const IS_QUESTION: u8 = 1 << 4;
        match self.is_command {
            Some(address) => machine.peek(address) == 0,
            None => machine.peek(self.flag_address(0).wrapping_sub(1)) & IS_QUESTION != 0,
        }
    }

    /// The number at [`Hook::SystemMessage`].
    pub fn system_message(&self, machine: &Machine) -> u8 {
        let cpu = machine.cpu();
        if self.interpreter.build == Build::Free { cpu.a() } else { cpu.hl as u8 }
    }

    pub fn is_in(&self, machine: &Machine) -> bool {
        self.hooks.iter().all(|&(address, _, byte)| machine.peek(address) == byte)
    }

    /// Whether an address is in the routine by which ANYKEY and "More..." wait.
    pub fn is_in_key_wait(&self, address: u16) -> bool {
        self.key_wait.contains(&address)
    }

    pub fn is_in_more(&self, address: u16) -> bool {
        self.more.contains(&address)
    }

    pub fn is_in_error_report(&self, address: u16) -> bool {
        self.error.contains(&address)
    }

    pub fn process(&self, machine: &Machine) -> u8 {
        machine.peek(self.interpreter.process_address)
    }

    /// How many PROCESS calls are under way.
    pub fn depth(&self, machine: &Machine) -> u8 {
        machine.peek(self.interpreter.process_address.wrapping_sub(1))
    }

    /// Whether this condact is running, or was the last to run.
    pub fn last_ran(&self, machine: &Machine, op: Op) -> bool {
        machine.peek(self.interpreter.process_address.wrapping_add(1)) == op as u8
    }

    pub fn flag_address(&self, number: u8) -> u16 {
        self.interpreter.flags_address.wrapping_add(number.into())
    }

    pub fn object_address(&self, number: u8) -> u16 {
        self.flag_address(number).wrapping_add(0x100)
    }
}

/// Empty without a start.
fn span(start: Option<u16>, length: u16) -> Range<u16> {
    start.map_or(0..0, |start| start..start.saturating_add(length))
}

static EVERYWHERE: LazyLock<Breakpoints> = LazyLock::new(|| {
    let mut all = Breakpoints::new();
    (0..=u16::MAX).for_each(|address| all.insert(address));
    all
});

/// The ROM's hooks and an interpreter's, ready to run with.
pub(crate) struct Hooks {
    pub layout: Option<Layout>,
    /// For each address, the place in `all` of its hook, counting from 1.
    numbers: Vec<u8>,
    all: Vec<Hook>,
    pub while_busy: Breakpoints,
    /// Without the loops, so that waiting costs nothing.
    pub while_waiting: Breakpoints,
    pub is_detailed: bool,
    /// The stops that both sets of breakpoints include.
    addresses: Vec<u16>,
    is_stepping: bool,
}

impl Hooks {
    pub fn new(layout: Option<Layout>, is_detailed: bool, stops: &Stops) -> Hooks {
        let found = layout.iter().flat_map(|layout| &layout.hooks).map(|&(at, hook, _)| (at, hook));
        let mut by_address: Vec<_> = ROM_HOOKS.into_iter().chain(found).collect();
        by_address.retain(|&(_, hook)| is_detailed || !hook.is_detail());
        let (mut while_busy, mut while_waiting) = (Breakpoints::new(), Breakpoints::new());
        let mut numbers = vec![0; 0x10000];
        for (number, &(address, hook)) in (1..).zip(&by_address) {
            numbers[usize::from(address)] = number;
            while_busy.insert(address);
            if !matches!(hook, Hook::Wait(_)) {
                while_waiting.insert(address);
            }
        }
        let (addresses, is_stepping) = (stops.addresses.clone(), stops.instructions);
        for &address in &addresses {
            while_busy.insert(address);
            while_waiting.insert(address);
        }
        if is_stepping {
            (while_busy, while_waiting) = (EVERYWHERE.clone(), EVERYWHERE.clone());
        }
        let all = by_address.into_iter().map(|(_, hook)| hook).collect();
        Hooks {
            layout,
            numbers,
            all,
            while_busy,
            while_waiting,
            is_detailed,
            addresses,
            is_stepping,
        }
    }

    /// Whether [`Hooks::new`] would give the same again.
    pub fn suit(&self, is_detailed: bool, stops: &Stops) -> bool {
        (self.is_detailed, &self.addresses, self.is_stepping)
            == (is_detailed, &stops.addresses, stops.instructions)
    }

    pub fn at(&self, address: u16) -> Option<Hook> {
        self.all.get(usize::from(self.numbers[usize::from(address)]).wrapping_sub(1)).copied()
    }
}
