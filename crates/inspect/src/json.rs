//! The whole game as JSON. Later versions add keys and never change these.

use std::io::{self, Write};

use pawprint_database::{Condact, Defaults, NO_WORD, Text, WordKind};
use serde::{Serialize, Serializer};

use crate::Subject;

const SCHEMA: u32 = 1;
const BUFFER_SIZE: usize = 16 << 10;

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
    messages: Vec<Passage<'a>>,
    system_messages: Vec<Passage<'a>>,
    objects: Vec<Object<'a>>,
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
struct Passage<'a> {
    id: usize,
    #[serde(serialize_with = "plain")]
    text: (&'a Subject, &'a Text),
    #[serde(serialize_with = "latin1")]
    raw: &'a [u8],
}

fn plain<S: Serializer>((subject, text): &(&Subject, &Text), out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&subject.text(text))
}

fn latin1<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&encoding_rs::mem::decode_latin1(bytes))
}

#[derive(Serialize)]
struct Location<'a> {
    #[serde(flatten)]
    passage: Passage<'a>,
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
    #[serde(serialize_with = "steps")]
    conditions: &'a [Condact],
}

#[derive(Serialize)]
struct Exit {
    word: String,
    to: u8,
    word_number: u8,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    passage: Passage<'a>,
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
    #[serde(serialize_with = "steps")]
    condacts: &'a [Condact],
    verb_number: u8,
    noun_number: u8,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'static str,
    args: &'a [u8],
}

fn steps<S: Serializer>(condacts: &[Condact], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(condacts.iter().map(|Condact { op, args, .. }| Step {
        name: op.name(),
        args: &args[..op.operands().len()],
    }))
}

/// Writes one line of JSON.
pub fn write_json<'a>(subject: &'a Subject, out: impl Write) -> io::Result<()> {
    let (game, database, state) = (&subject.game, subject.database(), subject.state());
    let names = |kind| (0..=u8::MAX).map(|number| subject.word_name(kind, number)).collect();
    let [verbs, nouns]: [Vec<String>; 2] = [WordKind::Verb, WordKind::Noun].map(names);
    let word = |kind, number| (number != NO_WORD).then(|| subject.word_name(kind, number));
    let passage = |id, text: &'a Text| Passage { id, text: (subject, text), raw: &text.bytes };
    let passages =
        |texts: &'a [Text]| (0..).zip(texts).map(|(id, text)| passage(id, text)).collect();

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
            conditions: &way.conditions,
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
            condacts: &entry.condacts,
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
                let role = subject.flag_role(id)?;
                Some(FlagRole { id, name: subject.flag_name(id), role })
            })
            .collect(),
    };
    let mut out = NoControls { out, buffer: Vec::with_capacity(BUFFER_SIZE) };
    serde_json::to_writer(&mut out, &root)?;
    writeln!(out)?;
    out.drain()
}

/// Escapes codes 127 to 159, which JSON allows bare but a terminal obeys. It takes whole characters,
/// and gathers them, since it is far quicker to search many at once.
struct NoControls<W> {
    out: W,
    buffer: Vec<u8>,
}

impl<W: Write> NoControls<W> {
    #[cold]
    fn drain(&mut self) -> io::Result<()> {
        let mut done = 0;
        for at in memchr::memchr2_iter(0x7F, 0xC2, &self.buffer) {
            let (code, length) = match self.buffer[at..] {
                [0x7F, ..] => (0x7F, 1),
                [0xC2, code @ ..0xA0, ..] => (code, 2),
                _ => continue,
            };
            self.out.write_all(&self.buffer[done..at])?;
            write!(self.out, "\\u{code:04x}")?;
            done = at + length;
        }
        self.out.write_all(&self.buffer[done..])?;
        self.buffer.clear();
        Ok(())
    }
}

impl<W: Write> Write for NoControls<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.buffer.capacity() - self.buffer.len() {
            self.drain()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.out.flush()
    }
}
