//! A small game, laid out by hand as the editor would.

use pawprint_database::{DatabaseError, Game};
use pawprint_media::{BANK_SIZE, Banks, Header, HeaderKind, Model, block};

pub const BASE: usize = 0x9300;
// Fields of the footer.
pub const PROCESSES: usize = 0xFFD9;
pub const MESSAGES: usize = 0xFFDF;
pub const SYSTEM_MESSAGES: usize = 0xFFE1;
pub const CONNECTIONS: usize = 0xFFE3;
pub const VOCABULARY: usize = 0xFFE5;
pub const LOW_END: usize = 0xFFED;
pub const HIGH_START: usize = 0xFFEF;
pub const PICTURES: usize = 0xFFF1;

/// Two rooms and two messages on page 0, and one of each on page 1.
#[derive(Clone)]
pub struct Memory(pub Box<Banks>);

impl Memory {
    pub fn new() -> Self {
        let mut memory = Self(Box::new([[0; BANK_SIZE]; 8]));
        let mut page = Writer::new(BASE);
        page.low = header();
        // GET KEY: AT 0 LET 60 1 DONE. Then _ _, sharing that list's last condact.
        let [first, last] = [page.put(&[0, 0, 51, 60, 1]), page.put(&[22, 0xFF])];
        let entries = [&[20, 50], &first, &[255, 255], &last, &[0, 0], &last].map(|pair| *pair);
        let processes = [page.put(entries.as_flattened()), page.put(&[0; 4]), page.put(&[0; 4])];
        page.table(processes.as_flattened());
        page.texts(&[b"A key.", b"A bag."]);
        page.texts(&[b"In\xA5hall.", b"A yard."]);
        page.texts(&[b"\x17\xA5\x00Hello", b"Bye"]);
        page.texts(&[b"Dark."]);
        page.lists(&[vec![5, 1, 0xFF], vec![0xFF]]);
        let words = [(b"N    ", 5, 2), (b"GET  ", 20, 0), (b"TAKE ", 20, 0), (b"KEY  ", 50, 2)];
        let words =
            words.map(|(word, number, kind)| [&word.map(|b| !b)[..], &[number, kind]].concat());
        page.table(&[words.concat(), vec![0; 7]].concat());
        page.table(&[1, 254, 0xFF]);
        page.table(&[50, 255, 51, 2, 0, 0]);
        page.table(&[1, 0xC3, 0]);
        page.finish(&mut memory, 0, &[&[0, 10, 20, 7], &[7]], [2, 1, 2, 2, 3]);

        let mut page = Writer::new(0xC000);
        page.lists(&[vec![0; 4]]);
        for text in [&b""[..], b"A cellar.", b"Far away", b""] {
            page.texts(&[text]);
        }
        page.lists(&[vec![5, 0, 0xFF]]);
        for dummy in [&[0; 5][..], &[0xFC, 0xFF], &[0xFF, 0], &[1]] {
            page.table(dummy);
        }
        page.finish(&mut memory, 1, &[&[7]], [1; 5]);
        memory
    }

    pub fn decode(&self) -> Result<Game, DatabaseError> {
        Game::from_banks(&self.0, Model::Spectrum128)
    }

    pub fn peek(&self, page: usize, address: usize) -> u8 {
        self.0[bank(page, address)][address % BANK_SIZE]
    }

    pub fn word(&self, page: usize, address: usize) -> usize {
        u16::from_le_bytes([self.peek(page, address), self.peek(page, address + 1)]).into()
    }

    pub fn poke(&mut self, page: usize, start: usize, bytes: &[u8]) {
        for (address, &byte) in (start..).zip(bytes) {
            self.0[bank(page, address)][address % BANK_SIZE] = byte;
        }
    }

    /// Headers and data, as the editor saves them.
    pub fn tape_blocks(&self, name: &str) -> Vec<Vec<u8>> {
        let parts = [(0, BASE), (1, 0xC000)].into_iter().flat_map(|(page, base)| {
            [(page, base..self.word(page, LOW_END)), (page, self.word(page, HIGH_START)..0x10000)]
        });
        let file = |((page, range), letter): ((usize, std::ops::Range<usize>), char)| {
            let bytes: Vec<u8> = range.clone().map(|address| self.peek(page, address)).collect();
            code_file(&format!("{name:9}{letter}"), range.start, &bytes)
        };
        parts.zip('A'..).flat_map(file).collect()
    }
}

pub fn code_file(name: &str, start: usize, bytes: &[u8]) -> [Vec<u8>; 2] {
    let header = Header {
        kind: HeaderKind::Code,
        name: name.as_bytes().try_into().unwrap(),
        length: bytes.len() as u16,
        parameter1: start as u16,
        parameter2: 0x8000,
    };
    [header.to_block(), block(0xFF, bytes)]
}

pub fn le(address: usize) -> [u8; 2] {
    (address as u16).to_le_bytes()
}

fn bank(page: usize, address: usize) -> usize {
    [5, 2, page][address / BANK_SIZE - 1]
}

/// With one font, and a dictionary in which every token is " the ".
fn header() -> Vec<u8> {
    let directory = [0, 0, 2, 1, 255, 3, 255, 4, 255, 6, 255, 7, 255, 255];
    [
        &[1; 152][..],
        &[2; 128],
        &[20, 1],
        &directory,
        &directory,
        &[0, 16, 6, 17, 1, 18, 0, 19, 1, 20, 0, 21, 0, 2],
        &[2, 3, 3, 1, 3, 1],
        &le(BASE + 334),
        &le(BASE + 334 + 768),
        &[3; 768],
        &[0, 0x80],
        &b" the\xA0".repeat(90),
    ]
    .concat()
}

struct Writer {
    base: usize,
    low: Vec<u8>,
    tables: Vec<[u8; 2]>,
}

impl Writer {
    fn new(base: usize) -> Self {
        Self { base, low: Vec::new(), tables: Vec::new() }
    }

    fn put(&mut self, bytes: &[u8]) -> [u8; 2] {
        self.low.extend(bytes);
        le(self.base + self.low.len() - bytes.len())
    }

    fn table(&mut self, bytes: &[u8]) {
        let address = self.put(bytes);
        self.tables.push(address);
    }

    fn lists(&mut self, lists: &[Vec<u8>]) {
        let pointers: Vec<u8> = lists.iter().flat_map(|list| self.put(list)).collect();
        self.table(&pointers);
    }

    fn texts(&mut self, texts: &[&[u8]]) {
        let stored = |text: &&[u8]| text.iter().chain(&[31]).map(|byte| !byte).collect();
        self.lists(&texts.iter().map(stored).collect::<Vec<_>>());
    }

    fn finish(mut self, memory: &mut Memory, page: usize, pictures: &[&[u8]], counts: [u8; 5]) {
        let colours = 0xFFD4 - pictures.len();
        let table = colours - 4 - 2 * pictures.len();
        let mut high = Writer::new(table - pictures.concat().len());
        high.lists(&pictures.iter().map(|picture| picture.to_vec()).collect::<Vec<_>>());
        high.put(&[le(table), [0xFF; 2]].concat());
        high.put(&[0x87, 7][2 - pictures.len()..]);
        high.put(&[0xFF, 0, 0, 0, 0]);
        self.tables.extend([self.base + self.low.len(), high.base, table, colours, 0xFFD4].map(le));
        high.put(
            &[self.tables.as_flattened(), &[1], &counts, &le(self.base), &[page as u8]].concat(),
        );
        memory.poke(page, self.base, &self.low);
        memory.poke(page, high.base, &high.low);
    }
}
