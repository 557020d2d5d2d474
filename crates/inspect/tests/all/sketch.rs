//! Small databases, written a statement at a time.

use pawprint_database::{
    Condact, Database, DrawAction, Entry, Exit, Game, Location, NO_WORD, Object, Op, Text, Word,
    WordKind,
};
use pawprint_inspect::Subject;

/// Two joined rooms, a carried lamp (noun 50) and three empty tables, plus statements split by `;`:
/// `PROCESS VERB NOUN: CONDACTS`, `room TEXT`, `exit FROM TO`, `gosub FROM TO`, `object START`,
/// `container START`, `message TEXT`, `system TEXT` and `verb|noun SPELLING NUMBER`.
pub fn sketch(statements: &str) -> Subject {
    let mut database = Database::default();
    database.processes.resize(3, Default::default());
    database.system_messages.resize(55, Text::from(&b"Stock"[..]));
    let base =
        "room A hall with many doors; room A yard open to the sky; exit 0 1; exit 1 0; object 254";
    for statement in base.split(';').chain(statements.split(';')) {
        add(&mut database, statement.trim());
    }
    Subject::new("sketch", Game { database, ..Game::default() })
}

fn add(database: &mut Database, statement: &str) {
    let (keyword, rest) = statement.split_once(' ').unwrap_or((statement, ""));
    let text = Text::from(rest.as_bytes());
    let words: Vec<&str> = rest.split([' ', ':']).filter(|word| !word.is_empty()).collect();
    let number = |at: usize| if words[at] == "_" { NO_WORD } else { words[at].parse().unwrap() };
    match keyword {
        "" => {}
        "room" => database.locations.push(Location { text, ..Location::default() }),
        "exit" => {
            database.locations[usize::from(number(0))].exits.push(Exit { word: 2, to: number(1) })
        }
        "gosub" => {
            let call = DrawAction::Gosub { location: number(1), scale: 0 };
            database.locations[usize::from(number(0))].picture.commands.push(call.into());
        }
        "object" | "container" => database.objects.push(Object {
            text: Text::from(&b"A lamp"[..]),
            noun: 50 + database.objects.len() as u8,
            adjective: NO_WORD,
            container: keyword == "container",
            start: number(0),
            ..Object::default()
        }),
        "message" => database.messages.push(text),
        "system" => database.system_messages.push(text),
        "verb" | "noun" => database.vocabulary.push(Word {
            spelling: format!("{:5.5}", words[0]).as_bytes().try_into().unwrap(),
            number: number(1),
            kind: if keyword == "verb" { WordKind::Verb } else { WordKind::Noun },
        }),
        process => {
            let mut condacts = Vec::new();
            for (at, op) in
                words.iter().enumerate().filter_map(|(at, word)| Some((at, Op::from_name(word)?)))
            {
                let args =
                    [0, 1].map(|n| if n < op.operands().len() { number(at + 1 + n) } else { 0 });
                condacts.push(Condact { op, args, address: 0 });
            }
            let process: usize = process.parse().unwrap();
            database
                .processes
                .resize(database.processes.len().max(process + 1), Default::default());
            database.processes[process].entries.push(Entry {
                verb: number(0),
                noun: number(1),
                condacts,
                address: 0,
            });
        }
    }
}

/// A game of random tables whose numbers often lie past their ends.
pub fn scrambled(random: &mut fastrand::Rng) -> Subject {
    let mut subject = sketch("container 1; object 252; message Hello; 4 _ _: DONE; verb GET 20");
    let database = &mut subject.game.database;
    let byte = |random: &mut fastrand::Rng| match random.u8(..4) {
        0 => random.u8(..),
        1 => [33, 34, 38, 51, 58, 252, 254, 255][random.usize(..8)],
        _ => random.u8(..5),
    };
    for _ in 0..random.usize(..40) {
        let condacts = (0..random.usize(..6)).map(|_| Condact {
            op: Op::ALL[random.usize(..Op::ALL.len())],
            args: [byte(random), byte(random)],
            address: 0,
        });
        let entry = Entry {
            condacts: condacts.collect(),
            verb: byte(random),
            noun: byte(random),
            address: 0,
        };
        database.processes[random.usize(..5)].entries.push(entry);
    }
    database.locations[0].exits[0].to = byte(random);
    database.locations[1].text.bytes = (0..random.usize(..80)).map(|_| random.u8(..)).collect();
    database.objects[1].start = byte(random);
    database.vocabulary[0].spelling = [(); 5].map(|()| random.u8(..));
    let length = [0, 1, 300][random.usize(..3)];
    match random.u8(..12) {
        0 => database.locations.resize(length, Default::default()),
        1 => database.objects.resize(length, Default::default()),
        2 => database.processes.resize(length, Default::default()),
        _ => {}
    }
    subject
}
