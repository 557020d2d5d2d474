//! Explanations, search, cross-references and JSON, on a database made here.

use pawprint_database::Access::{Read, ReadWrite, Write};
use pawprint_database::{
    Condact, Database, Entry, Exit, Location, Object, Op, Process, Text, Word, WordKind,
};
use pawprint_inspect::{Item, Section, Subject, Xref, find, write_json, write_listing, write_uses};
use serde_json::{Value, json};

fn condact(source: &str) -> Condact {
    let mut words = source.split(' ');
    let op = Op::from_name(words.next().unwrap()).unwrap();
    let args = [(); 2].map(|()| words.next().map_or(0, |word| word.parse().unwrap()));
    Condact { op, args, address: 0 }
}

fn cottage(condacts: Vec<Condact>) -> Database {
    let text = |text: &str| Text::from(text.as_bytes());
    let word = |spelling: &[u8; 5], number, kind| Word { spelling: *spelling, number, kind };
    let room = |about, exits| Location { text: text(about), exits, ..Location::default() };
    let lamp =
        Object { text: text("A lamp. Dented."), noun: 50, adjective: 255, ..Object::default() };
    Database {
        locations: vec![
            room("\x07  ** Hall **\x07It is  dusty.", vec![Exit { word: 5, to: 1 }]),
            room("The cellar. Stairs leadup.", vec![]),
        ],
        messages: vec![text("\x10\x02The door\x07is locked.")],
        system_messages: vec![text("Dark"); 16],
        objects: vec![Object { start: 254, weight: 1, ..lamp }],
        vocabulary: vec![
            word(b"NORTH", 5, WordKind::Noun),
            word(b"GET  ", 20, WordKind::Verb),
            word(b"LAMP ", 50, WordKind::Noun),
            word(b"LANTE", 50, WordKind::Noun),
        ],
        processes: vec![Process {
            entries: vec![Entry { verb: 20, noun: 255, condacts, address: 0 }],
            address: 0,
        }],
        ..Database::default()
    }
}

fn subject(condacts: &[&str]) -> Subject {
    Subject::new("cottage", cottage(condacts.iter().copied().map(condact).collect()).into())
}

#[test]
fn numbers_are_explained_in_place() {
    let cases = [
        ("MESSAGE 0", "\"The door is locked.\""),
        ("MESSAGE 1", "no such message"),
        ("AT 0", "Hall"),
        ("GOTO 9", "no such location"),
        ("GOTO 254", "no such location"),
        ("PLACE 0 255", "A lamp -> here"),
        ("LET 33 20", "verb = GET"),
        ("LET 33 5", "verb = NORTH"),
        ("NOTEQ 34 255", "noun1 is not none"),
        ("EQ 38 1", "location is The cellar"),
        ("EQ 54 254", "object_location is carried"),
        ("COPYFF 38 60", "flag 60 = location"),
        ("LET 60 20", ""),
        ("NOUN2 50", "LAMP"),
        ("PAUSE 0", "5.12 s"),
        ("PROMPT 0", "a random prompt"),
        ("LET 42 0", "prompt = a random prompt"),
        ("MODE 3 3", "pictures stay, wait at each screenful, pictures leave the border"),
        ("LET 40 65", "screen_mode = continuous text, wait at each screenful"),
        ("TIME 10 5", "12.8 s, timeout only before the first key, timeout at ANYKEY"),
        ("INPUT 3", "type at the foot of the screen, repeat the typed line"),
        ("GT 49 127", "input_control has: timed out"),
        ("GRAPHIC 1", "pictures off"),
        ("PLUS 29 128", "picture_control gains: draw the next picture"),
        ("LET 53 64", "list_control = list in a sentence"),
        ("LT 53 128", "list_control lacks: objects were listed"),
    ];
    for (source, comment) in cases {
        assert_eq!(subject(&[]).explain(&condact(source)), comment, "{source}");
    }
}

#[test]
fn a_use_says_whether_it_reads_or_writes_and_whether_it_names_the_item() {
    let cases = [
        ("ZERO 60", Item::Flag(60), Some((Read, false))),
        ("COPYFF 60 61", Item::Flag(61), Some((Write, false))),
        ("COPYFF 60 60", Item::Flag(60), Some((ReadWrite, false))),
        ("LET 60 61", Item::Flag(61), None),
        ("GOTO 0", Item::Flag(38), Some((Write, true))),
        ("ISAT 0 255", Item::Flag(38), Some((Read, true))),
        ("ISAT 0 254", Item::Location(254), None),
        ("LET 38 0", Item::Location(0), Some((Write, false))),
        ("EQ 38 0", Item::Location(0), Some((Read, false))),
        ("LET 33 5", Item::Word(WordKind::Noun, 5), Some((Write, false))),
        ("LET 51 0", Item::Object(0), Some((Read, false))),
        ("OK", Item::SystemMessage(15), Some((Read, true))),
        ("PROMPT 0", Item::SystemMessage(0), None),
    ];
    for (source, item, wanted) in cases {
        let xref = Xref::new(subject(&[source]).database());
        let first = xref.uses(item).first().map(|used| (used.access, used.implicit));
        assert_eq!(first, wanted, "{source}: {item}");
    }
}

#[test]
fn search_is_blind_to_case_accents_and_padding() {
    let cases: &[(&str, &[Item])] = &[
        ("DOOR is", &[Item::Message(0)]),
        (" it ís dusty ", &[Item::Location(0)]),
        ("lead up", &[Item::Location(1)]),
        ("lantern", &[Item::Word(WordKind::Noun, 50)]),
        ("thedoor", &[]),
        ("", &[]),
    ];
    for &(wanted, items) in cases {
        let found: Vec<_> = find(&subject(&[]), wanted).iter().map(|found| found.item).collect();
        assert_eq!(found, items, "{wanted}");
    }
}

#[test]
fn sections_and_items_are_read_as_people_type_them() {
    Section::all().for_each(|section| assert_eq!(section.name().parse(), Ok(section)));
    let sections = [
        ("System Messages", Some(Section::SystemMessages)),
        ("system_message", Some(Section::SystemMessages)),
        (" LOCS", Some(Section::Locations)),
        ("process", Some(Section::Processes)),
        ("color", Some(Section::Colours)),
        ("s", None),
        ("", None),
    ];
    for (typed, section) in sections {
        assert_eq!(typed.parse().ok(), section, "{typed}");
    }
    let items = [
        ("flag:38", Some(Item::Flag(38))),
        (" Flags 038 ", Some(Item::Flag(38))),
        ("flag:Location", Some(Item::Flag(38))),
        ("flag noun1", Some(Item::Flag(34))),
        ("obj=lantern", Some(Item::Object(0))),
        ("room:cellar", Some(Item::Location(1))),
        ("msg:locked", Some(Item::Message(0))),
        ("system message 3", Some(Item::SystemMessage(3))),
        ("verb:north", Some(Item::Word(WordKind::Noun, 5))),
        ("word:20", Some(Item::Word(WordKind::Verb, 20))),
        ("process:response", Some(Item::Process(0))),
        ("flag:", None),
        ("sysmess:dark", None),
    ];
    for (typed, item) in items {
        assert_eq!(subject(&[]).look_up(typed).ok(), item.map(|item| vec![item]), "{typed}");
    }
}

#[test]
fn json_keeps_its_contract() {
    let mut bytes = Vec::new();
    write_json(&subject(&["AT 1", "DONE"]), &mut bytes).unwrap();
    let json: Value = serde_json::from_slice(&bytes).unwrap();
    let cases = [
        ("/messages/0/text", json!("The door\nis locked.")),
        ("/messages/0/raw", json!("\x10\x02The door\x07is locked.")),
        ("/locations/0/exits/0/word", json!("NORTH")),
        ("/locations/0/exits/0/to", json!(1)),
        ("/locations/1/picture", json!(false)),
        ("/objects/0/noun", json!("LAMP")),
        ("/objects/0/adjective", json!(null)),
        ("/objects/0/location", json!(254)),
        ("/vocabulary/1", json!({"word": "GET", "number": 20, "type": "verb"})),
        ("/processes/0/entries/0/verb", json!("GET")),
        ("/processes/0/entries/0/noun", json!("_")),
        ("/processes/0/entries/0/condacts/0", json!({"name": "AT", "args": [1]})),
        ("/processes/0/entries/0/condacts/1", json!({"name": "DONE", "args": []})),
        ("/flags/1", json!(1)),
    ];
    for (pointer, value) in cases {
        assert_eq!(json.pointer(pointer), Some(&value), "{pointer}");
    }
}

#[test]
fn no_bytes_or_numbers_make_a_report_panic_or_emit_control_codes() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let condacts = Op::ALL.iter().map(|&op| (op, [random.u8(..60), random.u8(..)]));
        let mut database =
            cottage(condacts.map(|(op, args)| Condact { op, args, address: 0 }).collect());
        let mut noise = || (0..random.usize(..200)).map(|_| random.u8(..)).collect::<Vec<_>>();
        database.messages[0].bytes = noise();
        database.locations[0].text.bytes = noise();
        database.objects[0].text.bytes = noise();
        database.dictionary = vec![noise()];
        random.fill(&mut database.vocabulary[1].spelling);
        let subject = Subject::new("noise", database.into());
        let items: Vec<_> = Xref::new(subject.database()).iter().map(|(item, _)| item).collect();
        let mut bytes = Vec::new();
        write_listing(&subject, Section::All, None, &mut bytes).unwrap();
        write_uses(&subject, &items, &mut bytes).unwrap();
        write_json(&subject, &mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(text.chars().find(|&c| c.is_control() && c != '\n'), None);
    }
}
