//! Reads texts and the other lists that run until an end marker.

use crate::layout::{END, END_OF_TEXT, FIRST_TOKEN, TOKEN_COUNT, View, footer};
use crate::{
    Condact, DrawCommand, Entry, Exit, Op, Part, Picture, Process, Text, Warning, Word, WordKind,
};

const MAX_WARNINGS: usize = 100;
/// The colour byte of a location without a picture.
const NO_PICTURE: u8 = 7;

/// An item's page, and its place in that page's tables.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub view: View<'a>,
    pub page: u8,
    pub index: usize,
}

/// Lists can share bytes, so a small database could describe a huge one. Each kind of list has an
/// allowance, above what six pages can hold, and damage to one kind leaves the others whole.
#[derive(Clone, Copy)]
enum Kind {
    Texts,
    Exits,
    Pictures,
    Entries,
    Condacts,
}

const ALLOWANCES: [(&str, usize); 5] = [
    ("texts", 1 << 20),
    ("exits", 1 << 16),
    ("pictures", 1 << 17),
    ("processes", 1 << 14),
    ("condact lists", 1 << 17),
];

#[derive(Default)]
pub(super) struct Reader {
    dictionary: Vec<Vec<u8>>,
    spent: [usize; ALLOWANCES.len()],
    warnings: Vec<Warning>,
    unlisted_warnings: usize,
    // Lists are gathered here, so that each is allocated once.
    text: Vec<u8>,
    condacts: Vec<Condact>,
}

impl Reader {
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.contains(&warning) {
            return;
        }
        let says_much = matches!(warning, Warning::TooLarge(_) | Warning::MissingPage { .. });
        if self.warnings.len() < MAX_WARNINGS || says_much {
            self.warnings.push(warning);
        } else {
            self.unlisted_warnings += 1;
        }
    }

    /// The dictionary and the warnings.
    pub fn finish(mut self) -> (Vec<Vec<u8>>, Vec<Warning>) {
        if self.unlisted_warnings > 0 {
            self.warnings.push(Warning::More(self.unlisted_warnings));
        }
        (self.dictionary, self.warnings)
    }

    /// Whether the allowance has room for so much more.
    fn spend(&mut self, kind: Kind, amount: usize) -> bool {
        let (name, allowance) = ALLOWANCES[kind as usize];
        self.spent[kind as usize] += amount;
        let has_room = self.spent[kind as usize] <= allowance;
        if !has_room {
            self.warn(Warning::TooLarge(name));
        }
        has_room
    }

    /// An item of a table of fixed-size items.
    pub fn item<const SIZE: usize>(
        &mut self,
        source: Source,
        field: u16,
        table: &'static str,
        otherwise: [u8; SIZE],
    ) -> [u8; SIZE] {
        source.view.item(field, source.index).unwrap_or_else(|| {
            self.warn(Warning::BadPointer(Part::Table(table)));
            otherwise
        })
    }

    /// The address of an item, and the bytes in which it must end.
    fn follow<'a>(
        &mut self,
        source: Source<'a>,
        field: u16,
        part: Part,
    ) -> Option<(u16, &'a [u8])> {
        let address = source.view.pointer(field, source.index);
        self.bytes_at(source.view, address, source.view.word(field), part)
    }

    /// A list ends before the table that points to it, unless it has been moved beyond.
    fn bytes_at<'a>(
        &mut self,
        view: View<'a>,
        address: Option<u16>,
        table: u16,
        part: Part,
    ) -> Option<(u16, &'a [u8])> {
        let Some((address, bytes)) = address.and_then(|at| Some((at, view.from(at)?))) else {
            self.warn(Warning::BadPointer(part));
            return None;
        };
        let room = if address < table { usize::from(table - address) } else { bytes.len() };
        Some((address, &bytes[..room.min(bytes.len())]))
    }

    pub fn read_dictionary(&mut self, view: View, address: u16) {
        let part = Part::Table("abbreviations");
        let Some((_, bytes)) = self.bytes_at(view, Some(address), 0, part) else { return };
        if bytes.first() == Some(&END) {
            return;
        }
        // The first entry is a dummy.
        let entries = bytes.split_inclusive(|byte| byte & 0x80 != 0).skip(1).take(TOKEN_COUNT);
        self.dictionary = entries.map(|entry| entry.iter().map(|b| b & 0x7F).collect()).collect();
        if self.dictionary.len() < TOKEN_COUNT {
            self.warn(Warning::Unterminated(part));
        }
    }

    pub fn text(&mut self, source: Source, field: u16, part: Part) -> Text {
        let Some((address, room)) = self.follow(source, field, part) else {
            return Text { page: source.page, ..Text::default() };
        };
        let length = memchr::memchr(!END_OF_TEXT, room).unwrap_or_else(|| {
            self.warn(Warning::Unterminated(part));
            room.len()
        });
        let allowed = ALLOWANCES[Kind::Texts as usize].1 + 1;
        let allowed = allowed.saturating_sub(self.spent[Kind::Texts as usize]);
        expand(&room[..length], &self.dictionary, allowed, &mut self.text);
        self.spend(Kind::Texts, self.text.len());
        Text { bytes: self.text.clone(), page: source.page, address }
    }

    pub fn exits(&mut self, source: Source, part: Part) -> Vec<Exit> {
        let mut exits = Vec::new();
        let Some((_, bytes)) = self.follow(source, footer::CONNECTIONS, part) else { return exits };
        for pair in bytes.chunks(2) {
            match *pair {
                [END, ..] => return exits,
                [word, to] if self.spend(Kind::Exits, 1) => exits.push(Exit { word, to }),
                [_, _] => return exits,
                _ => {}
            }
        }
        self.warn(Warning::Unterminated(part));
        exits
    }

    pub fn picture(&mut self, source: Source, part: Part) -> Picture {
        let [colour] = self.item(source, footer::PICTURE_COLOURS, "picture colours", [NO_PICTURE]);
        let mut picture = Picture { colour, commands: Vec::new(), damaged: true };
        let Some((_, mut bytes)) = self.follow(source, footer::PICTURES, part) else {
            return picture;
        };
        while let Some((command, length)) = DrawCommand::parse(bytes) {
            picture.damaged = !command.is_end();
            if command.is_end() || !self.spend(Kind::Pictures, 1) {
                return picture;
            }
            picture.commands.push(command);
            bytes = &bytes[length..];
        }
        self.warn(Warning::Unterminated(part));
        picture
    }

    pub fn vocabulary(&mut self, view: View) -> Vec<Word> {
        let part = Part::Table("words");
        let (address, next) = (view.word(footer::VOCABULARY), view.word(footer::OBJECT_STARTS));
        let mut words = Vec::new();
        let Some((_, bytes)) = self.bytes_at(view, Some(address), next, part) else { return words };
        for (index, entry) in bytes.chunks(7).enumerate() {
            match *entry {
                [0, ..] => return words,
                [a, b, c, d, e, number, kind] => {
                    let kind = WordKind::from_byte(kind).unwrap_or_else(|| {
                        self.warn(Warning::UnknownWordKind { index, kind });
                        WordKind::Reserved
                    });
                    words.push(Word { spelling: [!a, !b, !c, !d, !e], number, kind });
                }
                _ => {}
            }
        }
        self.warn(Warning::Unterminated(part));
        words
    }

    pub fn process(&mut self, source: Source, number: usize) -> Process {
        let part = Part::Process(number);
        let Some((address, bytes)) = self.follow(source, footer::PROCESSES, part) else {
            return Process::default();
        };
        let mut process = Process { entries: Vec::new(), address };
        for (entry, stored) in bytes.chunks(4).enumerate() {
            match *stored {
                [0, ..] => return process,
                [verb, noun, low, high] if self.spend(Kind::Entries, 1) => {
                    let (list, part) = ([low, high], Part::Entry { process: number, entry });
                    self.gather_condacts(source.view, u16::from_le_bytes(list), part);
                    let (condacts, address) = (self.condacts.clone(), address + 4 * entry as u16);
                    process.entries.push(Entry { verb, noun, condacts, address });
                }
                [_, _, _, _] => return process,
                _ => {}
            }
        }
        self.warn(Warning::Unterminated(part));
        process
    }

    fn gather_condacts(&mut self, view: View, address: u16, part: Part) {
        self.condacts.clear();
        let table = view.word(footer::PROCESSES);
        let Some((mut address, mut bytes)) = self.bytes_at(view, Some(address), table, part) else {
            return;
        };
        while let &[opcode, ref rest @ ..] = bytes {
            if opcode == END || !self.spend(Kind::Condacts, 1) {
                return;
            }
            let Some(op) = Op::from_byte(opcode) else {
                return self.warn(Warning::UnknownCondact { part, opcode });
            };
            let Some((given, rest)) = rest.split_at_checked(op.operands().len()) else { break };
            let args = [0, 1].map(|index| given.get(index).copied().unwrap_or(0));
            self.condacts.push(Condact { op, args, address });
            address += 1 + given.len() as u16;
            bytes = rest;
        }
        self.warn(Warning::Unterminated(part));
    }
}

/// Inverts a stored text and expands its tokens, until `out` has `limit` bytes.
fn expand(stored: &[u8], dictionary: &[Vec<u8>], limit: usize, out: &mut Vec<u8>) {
    out.clear();
    // The parameter of a control code is never a token.
    let mut parameters = 0;
    let count_parameters = |waiting: u8, code: u8| match (waiting, code) {
        (0, 16..=21) | (2, _) => 1,
        (0, 22 | 23) => 2,
        _ => 0,
    };
    for &byte in stored {
        let code = !byte;
        if out.len() >= limit {
            break;
        } else if parameters == 0
            && code >= FIRST_TOKEN
            && let Some(token) = dictionary.get(usize::from(code - FIRST_TOKEN))
        {
            out.extend_from_slice(token);
            parameters = token.iter().copied().fold(0, count_parameters);
        } else {
            out.push(code);
            parameters = count_parameters(parameters, code);
        }
    }
}
