//! The whole game as JSON. Later versions add keys and never change these.

use std::io::{self, Write};

use pawprint_database::{Condact, Defaults, NO_WORD, Text, WordKind};
use serde::Serialize;

use crate::Subject;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Root<'a> {
    schema: u32,
    title: &'a str,
    language: &'static str,
    model: Option<String>,
    interpreter: Option<String>,
    warnings: Vec<String>,
    pages: Vec<u8>,
    memory: Vec<Page>,
    defaults: Screen,
    locations: Vec<Location<'a>>,
    messages: Vec<Passage>,
    system_messages: Vec<Passage>,
    objects: Vec<Object>,
    vocabulary: Vec<Word>,
    processes: Vec<Process<'a>>,
    running: bool,
    flags: &'a [u8],
    flag_roles: Vec<FlagRole>,
}

#[derive(Serialize)]
struct FlagRole {
    id: u8,
    name: String,
    role: &'static str,
}

#[derive(Serialize)]
struct Page {
    page: u8,
    used: usize,
    free: usize,
}

#[derive(Serialize)]
struct Screen {
    charset: u8,
    ink: u8,
    paper: u8,
    flash: u8,
    bright: u8,
    inverse: u8,
    over: u8,
    border: u8,
}

#[derive(Serialize)]
struct Passage {
    id: usize,
    text: String,
    raw: String,
}

#[derive(Serialize)]
struct Location<'a> {
    #[serde(flatten)]
    passage: Passage,
    exits: Vec<Exit>,
    picture: bool,
    moves: Vec<Move<'a>>,
}

#[derive(Serialize)]
struct Move<'a> {
    words: &'a str,
    to: u8,
    process: u8,
    entry: usize,
    conditions: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Exit {
    word: String,
    to: u8,
    word_number: u8,
}

#[derive(Serialize)]
struct Object {
    #[serde(flatten)]
    passage: Passage,
    noun: Option<String>,
    adjective: Option<String>,
    weight: u8,
    container: bool,
    wearable: bool,
    start: u8,
    location: u8,
    noun_number: u8,
    adjective_number: u8,
}

#[derive(Serialize)]
struct Word {
    word: String,
    number: u8,
    r#type: &'static str,
}

#[derive(Serialize)]
struct Process<'a> {
    id: usize,
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    verb: &'a str,
    noun: &'a str,
    condacts: Vec<Step<'a>>,
    verb_number: u8,
    noun_number: u8,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'static str,
    args: &'a [u8],
}

impl<'a> From<&'a Condact> for Step<'a> {
    fn from(condact: &'a Condact) -> Self {
        Self { name: condact.op.name(), args: &condact.args[..condact.op.operands().len()] }
    }
}

/// Writes one line of JSON. `out` gets many small writes, so it should be buffered.
pub fn write_json(subject: &Subject, mut out: impl Write) -> io::Result<()> {
    let (game, database, state) = (&subject.game, subject.database(), subject.state());
    let names = |kind| (0..=u8::MAX).map(|number| subject.word_name(kind, number)).collect();
    let [verbs, nouns]: [Vec<String>; 2] = [WordKind::Verb, WordKind::Noun].map(names);
    let word = |kind, number| (number != NO_WORD).then(|| subject.word_name(kind, number));
    let passage = |id, text: &Text| Passage {
        id,
        text: subject.text(text),
        raw: encoding_rs::mem::decode_latin1(&text.bytes).into_owned(),
    };
    let passages = |texts: &[Text]| (0..).zip(texts).map(|(id, text)| passage(id, text)).collect();

    let moves = subject.moves();
    let locations = database.locations.iter().enumerate().map(|(id, location)| {
        let exits = location.exits.iter().map(|exit| Exit {
            word: verbs[usize::from(exit.word)].clone(),
            to: exit.to,
            word_number: exit.word,
        });
        let moves = moves.iter().filter(|way| usize::from(way.from) == id).map(|way| Move {
            words: &way.words,
            to: way.to,
            process: way.process,
            entry: way.entry,
            conditions: way.conditions.iter().map(Step::from).collect(),
        });
        let picture = crate::subject::has_picture(location);
        Location {
            passage: passage(id, &location.text),
            exits: exits.collect(),
            picture,
            moves: moves.collect(),
        }
    });
    let objects = database.objects.iter().zip(state.objects).enumerate();
    let objects = objects.map(|(id, (object, location))| Object {
        passage: passage(id, &object.text),
        noun: word(WordKind::Noun, object.noun),
        adjective: word(WordKind::Adjective, object.adjective),
        weight: object.weight,
        container: object.container,
        wearable: object.wearable,
        start: object.start,
        location,
        noun_number: object.noun,
        adjective_number: object.adjective,
    });
    let vocabulary = database.vocabulary.iter().map(|word| Word {
        word: subject.charmap.word(word),
        number: word.number,
        r#type: word.kind.name(),
    });
    let processes = database.processes.iter().enumerate().map(|(id, process)| {
        let entries = process.entries.iter().map(|entry| Entry {
            verb: &verbs[usize::from(entry.verb)],
            noun: &nouns[usize::from(entry.noun)],
            condacts: entry.condacts.iter().map(Step::from).collect(),
            verb_number: entry.verb,
            noun_number: entry.noun,
        });
        Process { id, entries: entries.collect() }
    });
    let memory = database.pages.iter();
    let memory = memory.map(|page| Page { page: page.number, used: page.used, free: page.free });
    let Defaults { charset, ink, paper, flash, bright, inverse, over, border } = database.defaults;

    let root = Root {
        schema: SCHEMA,
        title: &subject.title,
        language: match database.language {
            pawprint_database::Language::English => "en",
            pawprint_database::Language::Spanish => "es",
        },
        model: subject.model.map(|model| model.to_string()),
        interpreter: game.interpreter.as_ref().map(ToString::to_string),
        warnings: game.warnings.iter().map(ToString::to_string).collect(),
        pages: database.pages.iter().map(|page| page.number).collect(),
        memory: memory.collect(),
        defaults: Screen { charset, ink, paper, flash, bright, inverse, over, border },
        locations: locations.collect(),
        messages: passages(&database.messages),
        system_messages: passages(&database.system_messages),
        objects: objects.collect(),
        vocabulary: vocabulary.collect(),
        processes: processes.collect(),
        running: game.state.is_some(),
        flags: &state.flags,
        flag_roles: (0..=u8::MAX)
            .filter_map(|id| {
                Some(FlagRole { id, name: subject.flag_name(id), role: subject.flag_role(id)? })
            })
            .collect(),
    };
    root.serialize(&mut serde_json::Serializer::with_formatter(&mut out, NoControls))?;
    writeln!(out)
}

/// Also escapes codes 127 to 159, which JSON allows bare but a terminal obeys.
struct NoControls;

impl serde_json::ser::Formatter for NoControls {
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        // Not `all`: a loop with no early exit is vectorised.
        if fragment.bytes().fold(0, u8::max) < 127 {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| match character.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
