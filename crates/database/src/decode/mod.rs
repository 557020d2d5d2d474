//! Builds the model from memory, taking nothing that it reads on trust.

mod count;
mod lists;

use pawprint_media::{Banks, Model};

use crate::layout::{BASE, Head, PAGES, Run, View, footer, header};
use crate::{
    Database, Defaults, Glance, Language, Location, NO_WORD, NOT_CREATED, Object, Page, Part, Text,
    Warning,
};
use count::Table;
use lists::{Reader, Source};

/// The system message that holds the letter for "yes".
const YES: usize = 30;
const WEIGHT: u8 = 0x3F;
const CONTAINER: u8 = 0x40;
const WEARABLE: u8 = 0x80;

pub(crate) fn database(glance: Glance, banks: &Banks, model: Model) -> (Database, Vec<Warning>) {
    let (head, first_page) = (glance.head(), glance.first_page());
    let first = View::new(&first_page).expect("page 0 has room for a footer");
    let mut decoder =
        Decoder { head, first, banks, model, used_pages: [false; 8], reader: Reader::default() };
    if !(head.has_colour_codes() && first.has_marker() && first.word(footer::LOW_START) == BASE) {
        decoder.reader.warn(Warning::Signature);
    }
    let fonts = glance.fonts();
    if fonts.len() < head.0[header::FONT_COUNT].into() {
        decoder.reader.warn(Warning::BadPointer(Part::Table("character sets")));
    }
    decoder.reader.read_dictionary(first, head.word(header::DICTIONARY));
    let mut database = Database {
        locations: decoder.table(&count::LOCATIONS, location),
        messages: decoder.table(&count::MESSAGES, |reader, source, number| {
            reader.text(source, footer::MESSAGES, Part::Message(number))
        }),
        system_messages: decoder.table(&count::SYSTEM_MESSAGES, |reader, source, number| {
            reader.text(source, footer::SYSTEM_MESSAGES, Part::SystemMessage(number))
        }),
        objects: decoder.table(&count::OBJECTS, object),
        vocabulary: decoder.reader.vocabulary(first),
        processes: decoder.table(&count::PROCESSES, Reader::process),
        fonts,
        udgs: glyphs(&head.0[header::UDGS..]),
        shades: glyphs(&head.0[header::SHADES..]),
        defaults: defaults(head),
        pages: decoder.pages(),
        version: first.byte(footer::VERSION),
        ..Database::default()
    };
    if database.system_messages.get(YES).is_some_and(is_spanish_yes) {
        database.language = Language::Spanish;
    }
    let warnings;
    (database.dictionary, warnings) = decoder.reader.finish();
    (database, warnings)
}

struct Decoder<'a> {
    head: Head<'a>,
    first: View<'a>,
    banks: &'a Banks,
    model: Model,
    used_pages: [bool; 8],
    reader: Reader,
}

impl<'a> Decoder<'a> {
    fn page(&self, number: u8) -> Option<View<'a>> {
        let view = View::of_bank(&self.banks[usize::from(number)]);
        match number {
            0 => Some(self.first),
            _ => (self.model == Model::Spectrum128 && view.is_page(number)).then_some(view),
        }
    }

    /// Reads each item from its page. Those on a missing page are blank, to keep the numbering.
    fn table<T: Default>(
        &mut self,
        table: &Table,
        read: impl Fn(&mut Reader, Source, usize) -> T,
    ) -> Vec<T> {
        let stated = usize::from(self.head.0[table.header_count]);
        let runs = self.runs(table);
        let mut items = Vec::with_capacity(stated);
        for (position, &Run { first, page }) in runs.iter().enumerate() {
            let view = self.page(page);
            let was_used = std::mem::replace(&mut self.used_pages[usize::from(page)], true);
            if view.is_none() && !was_used {
                self.reader.warn(Warning::MissingPage { page });
            }
            let end = match (runs.get(position + 1), view) {
                (Some(next), _) => next.first,
                (None, Some(view)) => first + table.count(view, stated.saturating_sub(first)),
                (None, None) => stated,
            };
            items.extend((first..end.min(u8::MAX.into())).map(|number| match view {
                Some(view) => {
                    read(&mut self.reader, Source { view, page, index: number - first }, number)
                }
                None => T::default(),
            }));
        }
        if items.len() != stated {
            self.reader.warn(Warning::Count { table: table.name, stated, found: items.len() });
        }
        items
    }

    fn runs(&mut self, table: &Table) -> Vec<Run> {
        let Some(directory) = table.directory else { return vec![Run { first: 0, page: 0 }] };
        self.head.directory(directory).unwrap_or_else(|| {
            self.reader.warn(Warning::Directory { table: table.name });
            let mut next = 0;
            let run = |page| {
                let (view, first) = (self.page(page)?, next);
                next += table.count(view, view.byte(table.footer_count).into());
                Some(Run { first, page })
            };
            PAGES.into_iter().map_while(run).collect()
        })
    }

    fn pages(&self) -> Vec<Page> {
        let measure = |number: u8| {
            let view = self.page(number).filter(|_| self.used_pages[usize::from(number)])?;
            let size = 0x10000 - usize::from(view.word(footer::LOW_START).max(view.start()));
            let gap = view.word(footer::HIGH_START).saturating_sub(view.word(footer::LOW_END));
            let free = size.min(gap.into());
            Some(Page { number, used: size - free, free })
        };
        PAGES.into_iter().filter_map(measure).collect()
    }
}

fn location(reader: &mut Reader, source: Source, number: usize) -> Location {
    Location {
        text: reader.text(source, footer::LOCATION_TEXTS, Part::Location(number)),
        exits: reader.exits(source, Part::Exits(number)),
        picture: reader.picture(source, Part::Picture(number)),
    }
}

fn object(reader: &mut Reader, source: Source, number: usize) -> Object {
    let [start] = reader.item(source, footer::OBJECT_STARTS, "object starts", [NOT_CREATED]);
    let [noun, adjective] = reader.item(source, footer::OBJECT_WORDS, "object words", [NO_WORD; 2]);
    let [weight] = reader.item(source, footer::OBJECT_WEIGHTS, "object weights", [0]);
    Object {
        text: reader.text(source, footer::OBJECT_TEXTS, Part::Object(number)),
        noun,
        adjective,
        weight: weight & WEIGHT,
        container: weight & CONTAINER != 0,
        wearable: weight & WEARABLE != 0,
        start,
    }
}

fn glyphs<const COUNT: usize>(bytes: &[u8]) -> [[u8; 8]; COUNT] {
    std::array::from_fn(|index| bytes.as_chunks().0[index])
}

fn defaults(Head(bytes): Head) -> Defaults {
    let [ink, paper, flash, bright, inverse, over] =
        std::array::from_fn(|index| bytes[header::COLOURS + 2 * index + 1]);
    let (charset, border) = (bytes[header::CHARSET], bytes[header::BORDER]);
    Defaults { charset, ink, paper, flash, bright, inverse, over, border }
}

fn is_spanish_yes(text: &Text) -> bool {
    matches!(text.bytes.first(), Some(b'S' | b's'))
}
