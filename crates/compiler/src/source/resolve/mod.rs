//! Declarations to a database. A faulty value is reported and taken as 0, so that the rest is checked.

mod entries;
mod extras;
mod graphics;
mod scope;
mod spare;
mod symbols;
mod text;
mod vocabulary;

use pawprint_database::{
    Database, Defaults, Exit, Language, Location, NO_WORD, NOT_CREATED, Names, Object, SourceMap,
    Text, WordKind,
};

use super::diagnostic::Report;
use super::input::Input;
use super::scanner::Span;
use super::syntax::{self, Reference, Syntax, Target};
use super::{ANY_PAGE, Program};
use scope::Scope;
use symbols::{Rules, Symbols};
pub(super) use text::spectrum_code;
use text::{Alphabet, Messages};
use vocabulary::Vocabulary;

const SYSTEM_MESSAGES_NEEDED: usize = 54;
const YES_MESSAGE: usize = 30;
const EXTRA_PAGES: [u8; 5] = [1, 3, 4, 6, 7];

pub(super) fn resolve(syntax: &Syntax, input: &mut Input, report: &mut Report) -> Program {
    let alphabet = Alphabet::new(syntax, report);
    let ids = syntax.locations.iter().map(|location| location.id);
    let locations = Symbols::new(&Rules::LOCATIONS, ids.collect(), report);
    let ids = syntax.objects.iter().map(|object| object.id);
    let mut scope = Scope {
        locations,
        objects: Symbols::new(&Rules::OBJECTS, ids.collect(), report),
        messages: Messages::new(&Rules::MESSAGES, &syntax.messages, &alphabet, report),
        system: Messages::new(&Rules::SYSTEM_MESSAGES, &syntax.system_messages, &alphabet, report),
        flags: Symbols::flags(&syntax.flags, report),
        processes: Symbols::processes(&syntax.tables, report),
        vocabulary: Vocabulary::new(syntax, report),
        constants: Default::default(),
        report,
    };
    scope.declare_constants(&syntax.constants);

    let locations = syntax.locations.iter().map(|item| location(item, &alphabet, &mut scope));
    let locations = locations.collect();
    let objects = syntax.objects.iter().map(|item| object(item, &alphabet, &mut scope)).collect();
    let (processes, entries) = entries::tables(&syntax.tables, &mut scope);
    let mut database = Database {
        locations: scope.locations.arrange(locations),
        objects: scope.objects.arrange(objects),
        messages: std::mem::take(&mut scope.messages.texts),
        system_messages: std::mem::take(&mut scope.system.texts),
        vocabulary: std::mem::take(&mut scope.vocabulary.stored),
        processes,
        defaults: defaults(syntax, &mut scope),
        dictionary: syntax.dictionary.iter().map(|&s| text::verbatim(s, scope.report)).collect(),
        version: syntax.version,
        ..Database::default()
    };
    complete(&mut database, syntax, scope.report);
    let picture_lines = graphics::pictures(syntax, &mut database.locations, &mut scope);
    graphics::characters(syntax, &mut database, input, scope.report);
    alphabet.spare.borrow().draw(&mut database);
    assign_pages(&syntax.pages, &mut database, &mut scope);
    let extras = extras::extras(syntax, input, scope.report);

    let names = Names {
        locations: scope.locations.names(),
        objects: scope.objects.names(),
        messages: scope.messages.symbols.names(),
        system_messages: scope.system.symbols.names(),
        flags: scope.flags.names(),
        processes: scope.processes.names(),
    };
    let lines = SourceMap {
        files: input.sources.iter().map(|source| source.path.clone()).collect(),
        locations: scope.locations.places(),
        objects: scope.objects.places(),
        messages: scope.messages.symbols.places(),
        system_messages: scope.system.symbols.places(),
        entries,
    };
    Program { database, names, lines, picture_lines, extras, warnings: Vec::new() }
}

fn location(item: &syntax::Location, alphabet: &Alphabet, scope: &mut Scope) -> Location {
    let exit = |&[direction, to]: &[Reference; 2]| {
        let word = scope.word(direction, WordKind::Verb);
        if word == NO_WORD {
            scope.report.error(direction.span, "a connection needs a word, and 255 is none");
        }
        Exit { word, to: scope.location(to) }
    };
    let exits = item.exits.iter().map(exit).collect();
    let bytes = alphabet.encode(item.text, scope.report);
    Location { text: Text { bytes, ..Text::default() }, exits, ..Location::default() }
}

fn object(item: &syntax::Object, alphabet: &Alphabet, scope: &mut Scope) -> Object {
    let [noun, adjective] = item.words.map_or([NO_WORD; 2], |[noun, adjective]| {
        [scope.word(noun, WordKind::Noun), scope.word(adjective, WordKind::Adjective)]
    });
    let start = item.start.map_or(NOT_CREATED, |start| scope.starting_place(start));
    let text = Text { bytes: alphabet.encode(item.text, scope.report), ..Text::default() };
    let syntax::Object { weight, container, wearable, .. } = *item;
    Object { text, noun, adjective, weight, container, wearable, start }
}

fn defaults(syntax: &Syntax, scope: &mut Scope) -> Defaults {
    let mut defaults = Defaults { ink: 7, ..Defaults::default() };
    let mut settings = [
        ("CHARSET", &mut defaults.charset, 255),
        ("INK", &mut defaults.ink, 9),
        ("PAPER", &mut defaults.paper, 9),
        ("FLASH", &mut defaults.flash, 1),
        ("BRIGHT", &mut defaults.bright, 1),
        ("INVERSE", &mut defaults.inverse, 1),
        ("OVER", &mut defaults.over, 1),
        ("BORDER", &mut defaults.border, 7),
    ];
    for &(key, value) in &syntax.defaults {
        match settings.iter_mut().find(|(name, ..)| name.eq_ignore_ascii_case(key.text)) {
            Some((_, field, high)) => **field = scope.number(value, *high),
            None => {
                scope.report.unknown(key.span, "setting", key.text, settings.iter().map(|s| s.0))
            }
        }
    }
    defaults
}

/// Supplies what a database must have and an author need not write, and asks for the rest.
fn complete(database: &mut Database, syntax: &Syntax, report: &mut Report) {
    if database.locations.is_empty() {
        report.error(Span::default(), "a game needs a LOCATION");
    }
    let count = database.system_messages.len();
    if count < SYSTEM_MESSAGES_NEEDED {
        let message = format!(
            "a game needs {SYSTEM_MESSAGES_NEEDED} system messages, and this has {count}; \
             `#include <english>` or `#include <spanish>` supplies them"
        );
        report.error(Span::default(), message);
    }
    if database.objects.is_empty() {
        let (noun, adjective, start) = (NO_WORD, NO_WORD, NOT_CREATED);
        database.objects.push(Object { noun, adjective, start, ..Object::default() });
    }
    if database.messages.is_empty() {
        database.messages.push(Text::default());
    }
    let yes = database.system_messages.get(YES_MESSAGE).and_then(|text| text.bytes.first());
    let implied =
        if matches!(yes, Some(b'S' | b's')) { Language::Spanish } else { Language::English };
    database.language = syntax.language.unwrap_or(implied);
}

fn assign_pages(pages: &[syntax::Page], database: &mut Database, scope: &mut Scope) {
    let mut pages: Vec<_> = pages.iter().collect();
    pages.sort_by_key(|page| page.number);
    for page in &pages {
        if page.number != 0 && !EXTRA_PAGES.contains(&page.number) {
            scope.report.error(page.span, "the pages are 0, 1, 3, 4, 6 and 7");
        }
    }
    let starts = pages.iter().filter_map(|page| Some((page.number, page.location?)));
    let texts = database.locations.iter_mut().map(|location| &mut location.text);
    divide(texts.collect(), starts.collect(), &scope.locations, scope.report);
    let starts = pages.iter().filter_map(|page| Some((page.number, page.message?)));
    let texts = database.messages.iter_mut();
    divide(texts.collect(), starts.collect(), &scope.messages.symbols, scope.report);
}

/// Gives texts their pages, from the first item of each page in order.
fn divide(
    mut texts: Vec<&mut Text>,
    starts: Vec<(u8, Reference)>,
    symbols: &Symbols,
    report: &mut Report,
) {
    let first_page = if starts.is_empty() { ANY_PAGE } else { 0 };
    texts.iter_mut().for_each(|text| text.page = first_page);
    let mut previous = None;
    for (page, start) in starts {
        let first = match start.target {
            Target::Word(word) if word.parse() == Ok(texts.len()) => texts.len(),
            _ => symbols.resolve(start, report).into(),
        };
        match previous.replace((page, first)) {
            Some((earlier, _)) if earlier == page => {
                report.error(start.span, format!("page {page} already has a beginning"));
            }
            Some((earlier, its_first)) if first < its_first => {
                report.error(start.span, format!("page {page} cannot begin before page {earlier}"));
            }
            _ => texts.iter_mut().skip(first).for_each(|text| text.page = page),
        }
    }
}
