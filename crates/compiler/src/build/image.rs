//! The bytes of a page, in the order that Gilsoft's editor keeps them.

use std::collections::HashMap;
use std::ops::Range;

use pawprint_database::layout::{END, PAGES, footer, header};
use pawprint_database::{Database, DrawAction, DrawCommand, Entry, Location, NOT_CREATED, Page};

use super::BuildError;
use super::compress::{Dictionary, Prose};

const MEMORY_SIZE: usize = 0x10000;
/// The editor writes this at one place in the header. No interpreter reads it.
const EDITOR_MARK: (usize, u8) = (280, 20);
const EMPTY_TEXT: u8 = 0xE0;

pub(super) fn check_counts(database: &Database) -> Result<(), BuildError> {
    let counts = [
        ("locations", database.locations.len(), NOT_CREATED),
        ("messages", database.messages.len(), u8::MAX),
        ("system messages", database.system_messages.len(), u8::MAX),
        ("objects", database.objects.len(), u8::MAX),
        ("process tables", database.processes.len(), u8::MAX),
        ("character sets", database.fonts.len(), u8::MAX),
    ];
    match counts.into_iter().find(|&(_, count, most)| count > most.into()) {
        Some((what, count, most)) => Err(BuildError::TooMany { what, count, most: most.into() }),
        None => Ok(()),
    }
}

/// The dictionary and every text, as stored.
pub(super) struct Texts {
    dictionary: Vec<u8>,
    objects: Vec<Vec<u8>>,
    system_messages: Vec<Vec<u8>>,
    pub locations: Vec<Vec<u8>>,
    pub messages: Vec<Vec<u8>>,
}

impl Texts {
    pub fn new(database: &Database, prose: &[Prose], dictionary: &Dictionary) -> Self {
        let mut stored = prose.iter().map(|text| dictionary.store(text));
        let mut take = |count| stored.by_ref().take(count).collect();
        Self {
            dictionary: dictionary.bytes(),
            objects: take(database.objects.len()),
            system_messages: take(database.system_messages.len()),
            locations: take(database.locations.len()),
            messages: take(database.messages.len()),
        }
    }
}

/// The memory that a page may take: from `start` to the top.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub number: u8,
    pub start: u16,
}

/// The locations and messages that a page holds.
#[derive(Clone)]
pub(super) struct Share {
    pub frame: Frame,
    pub locations: Range<usize>,
    pub messages: Range<usize>,
}

/// A page: a part that starts at the bottom of its frame, and one that ends at the top.
pub(super) struct Image {
    pub frame: Frame,
    pub low: Vec<u8>,
    pub high: Vec<u8>,
}

impl Image {
    /// Page 0 lists `all` the pages.
    pub fn new(database: &Database, texts: &Texts, share: &Share, all: &[Share]) -> Self {
        let frame = share.frame;
        let mut low = Writer { start: frame.start.into(), bytes: Vec::new() };
        let locations = &database.locations[share.locations.clone()];
        // The editor expects one of everything on each page.
        let (one_process, one_text) = ([Default::default()], [vec![EMPTY_TEXT]]);
        let (processes, objects, system_messages) = if frame.number == 0 {
            low.bytes = head(database, texts, all);
            (&database.processes[..], &texts.objects[..], &texts.system_messages[..])
        } else {
            (&one_process[..], &one_text[..], &one_text[..])
        };

        let tables: Vec<_> = processes.iter().map(|process| &process.entries[..]).collect();
        let mut fields = vec![
            low.processes(&tables),
            low.table(objects),
            low.table(&texts.locations[share.locations.clone()]),
            low.table(&texts.messages[share.messages.clone()]),
            low.table(system_messages),
            low.table(&locations.iter().map(exits).collect::<Vec<_>>()),
        ];
        let lists = if frame.number == 0 {
            words_and_objects(database)
        } else {
            [vec![0; 5], vec![NOT_CREATED, END], vec![END, 0], vec![1]]
        };
        fields.extend(lists.iter().map(|list| low.put(list)));
        fields.push(low.here());

        let drawings: Vec<_> = locations.iter().map(drawing).collect();
        let size = drawings.iter().map(|bytes| bytes.len() + 3).sum::<usize>() + 4 + footer::SIZE;
        let mut high = Writer { start: MEMORY_SIZE.wrapping_sub(size), bytes: Vec::new() };
        fields.push(high.here());
        let pictures = high.table(&drawings);
        high.words(&[pictures, u16::MAX]);
        let colours: Vec<_> = locations.iter().map(|location| location.picture.colour).collect();
        fields.extend([pictures, high.put(&colours), footer::START]);

        high.put(&[END, 0, 0, 0, 0]);
        high.words(&fields);
        high.put(&[database.version]);
        let (messages, locations) = (share.messages.len(), locations.len());
        let counts = [messages, system_messages.len(), objects.len(), locations, processes.len()];
        high.put(&counts.map(|count| count as u8));
        high.words(&[frame.start]);
        high.put(&[frame.number]);
        Self { frame, low: low.bytes, high: high.bytes }
    }

    pub fn high_start(&self) -> u16 {
        (MEMORY_SIZE - self.high.len()) as u16
    }

    /// The bytes between the two parts. It is negative if they overlap.
    pub fn gap(&self) -> isize {
        let size = MEMORY_SIZE - usize::from(self.frame.start);
        size as isize - (self.low.len() + self.high.len()) as isize
    }

    pub fn page(&self) -> Page {
        let used = self.low.len() + self.high.len();
        Page { number: self.frame.number, used, free: self.gap().max(0) as usize }
    }
}

/// What a location adds to its page beside its text: exits, picture, colour and three pointers.
pub(super) fn location_size(location: &Location) -> usize {
    exits(location).len() + drawing(location).len() + 7
}

fn exits(location: &Location) -> Vec<u8> {
    location.exits.iter().flat_map(|exit| [exit.word, exit.to]).chain([END]).collect()
}

fn drawing(location: &Location) -> Vec<u8> {
    let mut bytes = Vec::new();
    if !location.picture.damaged {
        location.picture.commands.iter().for_each(|command| command.encode(&mut bytes));
    }
    DrawCommand::from(DrawAction::End).encode(&mut bytes);
    bytes
}

/// The header, fonts and dictionary.
fn head(database: &Database, texts: &Texts, all: &[Share]) -> Vec<u8> {
    // Of two pages that start at one number, Gilsoft's interpreter takes the first. So one with
    // no messages is left out. It cannot be left out of the locations, which say what to load.
    let with_messages = all.iter().filter(|it| it.frame.number == 0 || !it.messages.is_empty());
    let messages = directory(with_messages.map(|it| (it.messages.start, it.frame.number)));
    let locations = directory(all.iter().map(|it| (it.locations.start, it.frame.number)));
    let set = database.defaults;
    let colours = [set.ink, set.paper, set.flash, set.bright, set.inverse, set.over];
    let colours: Vec<_> = (16..).zip(colours).flat_map(<[u8; 2]>::from).collect();
    let fonts = database.fonts.as_flattened();
    let address = |offset| ((usize::from(all[0].frame.start) + offset) as u16).to_le_bytes();

    let fields: [(usize, &[u8]); 16] = [
        (header::UDGS, database.udgs.as_flattened()),
        (header::SHADES, database.shades.as_flattened()),
        (EDITOR_MARK.0, &[EDITOR_MARK.1]),
        (header::CHARSET, &[set.charset]),
        (header::MESSAGE_PAGES, &messages),
        (header::LOCATION_PAGES, &locations),
        (header::COLOURS, &colours),
        (header::BORDER, &[set.border]),
        (header::OBJECT_COUNT, &[database.objects.len() as u8]),
        (header::LOCATION_COUNT, &[database.locations.len() as u8]),
        (header::MESSAGE_COUNT, &[database.messages.len() as u8]),
        (header::SYSTEM_MESSAGE_COUNT, &[database.system_messages.len() as u8]),
        (header::PROCESS_COUNT, &[database.processes.len() as u8]),
        (header::FONT_COUNT, &[database.fonts.len() as u8]),
        (header::FONTS, &address(header::SIZE)),
        (header::DICTIONARY, &address(header::SIZE + fonts.len())),
    ];
    let mut head = [0; header::SIZE];
    for (offset, bytes) in fields {
        head[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    [&head, fonts, &texts.dictionary].concat()
}

/// The first number on each page in use, then the other pages.
fn directory(runs: impl Iterator<Item = (usize, u8)>) -> Vec<u8> {
    let mut pairs: Vec<_> = runs.map(|(first, page)| [first as u8, page]).collect();
    pairs.extend(PAGES[pairs.len()..].iter().map(|&page| [END, page]));
    [pairs.as_flattened(), &[END, END]].concat()
}

/// The vocabulary, and the objects' places, words and weights.
fn words_and_objects(database: &Database) -> [Vec<u8>; 4] {
    let words = database.vocabulary.iter().flat_map(|word| {
        word.spelling.map(|letter| !letter).into_iter().chain([word.number, word.kind as u8])
    });
    let objects = || database.objects.iter();
    let weights = objects().map(|object| {
        object.weight | u8::from(object.container) << 6 | u8::from(object.wearable) << 7
    });
    [
        words.chain([0; 7]).collect(),
        objects().map(|object| object.start).chain([END]).collect(),
        objects().flat_map(|object| [object.noun, object.adjective]).chain([0, 0]).collect(),
        weights.chain([0]).collect(),
    ]
}

/// Bytes that know their address. In a page that overflows, addresses wrap and only size matters.
struct Writer {
    start: usize,
    bytes: Vec<u8>,
}

impl Writer {
    fn here(&self) -> u16 {
        self.start.wrapping_add(self.bytes.len()) as u16
    }

    fn put(&mut self, bytes: &[u8]) -> u16 {
        let address = self.here();
        self.bytes.extend(bytes);
        address
    }

    fn words(&mut self, words: &[u16]) -> u16 {
        self.put(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
    }

    /// Writes items and then their pointers, and gives the address of those.
    fn table(&mut self, items: &[Vec<u8>]) -> u16 {
        let pointers: Vec<_> = items.iter().map(|item| self.put(item)).collect();
        self.words(&pointers)
    }

    /// A list of condacts that is the same as another, or as the end of one, is stored once.
    fn processes(&mut self, tables: &[&[Entry]]) -> u16 {
        let entries = || tables.iter().copied().flatten();
        let mut lists: Vec<_> = entries().map(condacts).chain([vec![END]]).collect();
        // In this order a list comes straight after one that ends with it, if any does.
        lists.sort_by(|a, b| b.iter().rev().cmp(a.iter().rev()));
        let mut addresses = HashMap::new();
        for list in &lists {
            if !self.bytes.ends_with(list) || addresses.is_empty() {
                self.put(list);
            }
            addresses.insert(&list[..], self.here().wrapping_sub(list.len() as u16));
        }
        let mut pointers = Vec::new();
        for table in tables {
            pointers.push(self.here());
            for entry in *table {
                self.put(&[entry.verb, entry.noun]);
                self.words(&[addresses[&condacts(entry)[..]]]);
            }
            self.words(&[0, addresses[&[END][..]]]);
        }
        self.words(&pointers)
    }
}

fn condacts(entry: &Entry) -> Vec<u8> {
    let mut bytes = Vec::new();
    for condact in &entry.condacts {
        bytes.push(condact.op as u8);
        bytes.extend(&condact.args[..condact.op.operands().len()]);
    }
    bytes.push(END);
    bytes
}
