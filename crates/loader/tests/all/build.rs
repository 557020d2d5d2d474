//! Small tapes made from BASIC and machine code.

use pawprint_loader::{LoadError, Loaded, Options};
use pawprint_machine::{Machine, Typist};
use pawprint_media::{Header, HeaderKind, Tape, block};

pub type Blocks = Vec<Vec<u8>>;

const KEYWORDS: [(&str, u8); 12] = [
    ("LOAD", 0xEF),
    ("CODE", 0xAF),
    ("PRINT", 0xF5),
    ("PAUSE", 0xF2),
    ("RANDOMIZE", 0xF9),
    ("USR", 0xC0),
    ("CLEAR", 0xFD),
    ("GOTO", 0xEC),
    ("PEEK", 0xBE),
    ("IF", 0xFA),
    ("THEN", 0xCB),
    ("RETURN", 0xFE),
];

pub fn file(kind: HeaderKind, name: &str, parameter1: u16, payload: &[u8]) -> Blocks {
    let name = format!("{name:10}").into_bytes().try_into().unwrap();
    let length = payload.len() as u16;
    let header = Header { kind, name, length, parameter1, parameter2: length };
    vec![header.to_block(), block(0xFF, payload)]
}

pub fn code(address: u16, bytes: &[u8]) -> Blocks {
    file(HeaderKind::Code, "code", address, bytes)
}

/// Line 10 of a program, from words with spaces between them.
pub fn line(words: &str) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words.split(' ') {
        match KEYWORDS.iter().find(|(keyword, _)| *keyword == word) {
            Some(&(_, token)) => text.push(token),
            None => text.extend(word.bytes()),
        }
        if let Ok(number) = word.parse::<u16>() {
            text.extend([0x0E, 0, 0, number as u8, (number >> 8) as u8, 0]);
        }
    }
    text.push(b'\r');
    [&[0, 10], &(text.len() as u16).to_le_bytes(), &text[..]].concat()
}

pub fn basic(name: &str, words: &str) -> Blocks {
    file(HeaderKind::Program, name, 10, &line(words))
}

/// A program that shows its name and waits.
pub fn game(name: &str) -> Blocks {
    basic(name, &format!("PRINT \"{name}-runs\" : PAUSE 0 : GOTO 10"))
}

/// A loader and the machine code that it calls at 32768.
pub fn machine_code(bytes: &[u8]) -> Blocks {
    [basic("loader", "CLEAR 32767 : LOAD \"\" CODE : RANDOMIZE USR 32768"), code(32768, bytes)]
        .concat()
}

pub fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

pub fn load(files: &[Blocks], options: &Options) -> Result<Loaded, LoadError> {
    pawprint_loader::load(&Tape::from_blocks(files.concat()).to_tap(), options)
}

/// The screen's text after typing `keys` for `frames`.
pub fn play(machine: &mut Machine, keys: &str, frames: usize) -> String {
    let mut typist = Typist::default();
    typist.type_text(keys).unwrap();
    for _ in 0..frames {
        typist.drive(machine);
        machine.run_frame();
    }
    pawprint_loader::screen_text(machine)
}
