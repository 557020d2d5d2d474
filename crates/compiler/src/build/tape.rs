//! Records a game as the editor would: loader, screen, interpreter, and two files for each page.

use pawprint_media::{Header, HeaderKind, Tape, basic, block};

use super::image::Image;
use super::program::Program;
use crate::Extras;

const SCREEN: u16 = 0x4000;
const DATA: u8 = 0xFF;
const UNTITLED: &str = "adventure";
/// Points the screen's channel at a RET, so that the names of files stay off the screen.
const HIDE_NAMES: &str = "POKE 23739,111";
/// After the lines that EXTERN runs, so that code kept in a REM stays at its address.
const LAST_LINE: u16 = 9999;

pub(super) fn record(program: &Program, extras: &Extras, images: &[Image]) -> Tape {
    let mut tape = Recorder::new(&extras.title);
    let mut prepare = format!("CLEAR {}: {HIDE_NAMES}", program.origin() - 1);
    if extras.screen.is_some() {
        prepare += ": LOAD \"\"SCREEN$";
    }
    let start = format!("LOAD \"\"CODE: RANDOMIZE USR {}", program.entry);
    // BASIC that stays is a second program, because CLEAR would wipe its variables.
    let then = if program.basic.is_some() { "LOAD \"\"" } else { &start };
    tape.program(&tokens(&format!("10 {prepare}: {then}")), &[], 10);
    if let Some(screen) = &extras.screen {
        tape.code(b'$', SCREEN, &screen[..]);
    }
    if let Some(basic) = &program.basic {
        let mut stop = tokens("1 STOP");
        let mut last = tokens(&format!("1 {start}"));
        // Programs run with higher line numbers than can be typed.
        stop[..2].copy_from_slice(&(LAST_LINE + 1).to_be_bytes());
        last[..2].copy_from_slice(&(LAST_LINE + 2).to_be_bytes());
        tape.program(&[&basic.lines[..], &stop, &last].concat(), &basic.variables, LAST_LINE + 2);
    }
    tape.code(b'@', program.origin(), &program.bytes);
    for (image, letter) in images.iter().zip((b'A'..).step_by(2)) {
        tape.code(letter, image.frame.start, &image.low);
        tape.code(letter + 1, image.high_start(), &image.high);
    }
    Tape::from_blocks(tape.blocks)
}

fn tokens(listing: &str) -> Vec<u8> {
    basic::tokenize(listing).expect("the loader is sound BASIC")
}

struct Recorder {
    name: [u8; 10],
    blocks: Vec<Vec<u8>>,
}

impl Recorder {
    fn new(title: &str) -> Self {
        let title = if title.trim().is_empty() { UNTITLED } else { title.trim() };
        let title = deunicode::deunicode(title);
        let mut letters = title.bytes().filter(|letter| (b' '..=b'~').contains(letter));
        Self { name: std::array::from_fn(|_| letters.next().unwrap_or(b' ')), blocks: Vec::new() }
    }

    fn program(&mut self, lines: &[u8], variables: &[u8], start: u16) {
        let bytes = [lines, variables].concat();
        self.file(HeaderKind::Program, self.name, [start, lines.len() as u16], &bytes);
    }

    fn code(&mut self, letter: u8, address: u16, bytes: &[u8]) {
        let mut name = self.name;
        name[9] = letter;
        self.file(HeaderKind::Code, name, [address, 0x8000], bytes);
    }

    fn file(&mut self, kind: HeaderKind, name: [u8; 10], parameters: [u16; 2], bytes: &[u8]) {
        let ([parameter1, parameter2], length) = (parameters, bytes.len() as u16);
        self.blocks.push(Header { kind, name, length, parameter1, parameter2 }.to_block());
        self.blocks.push(block(DATA, bytes));
    }
}
