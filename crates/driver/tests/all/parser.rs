//! The parser of each interpreter, given our own vocabulary and a response that prints each sentence.

use pawprint_database::{ANY_WORD, NO_WORD, Op, WordKind, flag};
use pawprint_driver::{Options, Wait};
use pawprint_machine::Machine;

use crate::playing;

/// Where a database keeps the addresses of its tables.
const PROCESSES: u16 = 0xFFD9;
const VOCABULARY: u16 = 0xFFE5;

const SOUTH: u8 = 3;
const GET: u8 = 20;
const OPEN: u8 = 21;
const LOOK: u8 = 22;
const ALL: u8 = 23;
const DOOR: u8 = 50;
const BUCKET: u8 = 51;
const IN: u8 = 4;

const WORDS: [(&str, u8, WordKind); 11] = [
    ("AND", 2, WordKind::Conjunction),
    ("THEN", 2, WordKind::Conjunction),
    ("IT", 2, WordKind::Pronoun),
    ("SOUTH", SOUTH, WordKind::Noun),
    ("IN", IN, WordKind::Preposition),
    ("GET", GET, WordKind::Verb),
    ("OPEN", OPEN, WordKind::Verb),
    ("LOOK", LOOK, WordKind::Verb),
    ("ALL", ALL, WordKind::Noun),
    ("DOOR", DOOR, WordKind::Noun),
    ("BUCKE", BUCKET, WordKind::Noun),
];

fn poke(machine: &mut Machine, address: u16, bytes: &[u8]) {
    (address..).zip(bytes).for_each(|(address, &byte)| machine.poke(address, byte));
}

/// Overwrites the game's vocabulary and its response table, which are longer than ours.
fn make_it_print_sentences(machine: &mut Machine) {
    let mut vocabulary = Vec::new();
    for (spelling, number, kind) in WORDS {
        vocabulary.extend(format!("{spelling:5}").bytes().map(|letter| !letter));
        vocabulary.extend([number, kind as u8]);
    }
    vocabulary.push(0);
    let start = machine.peek_word(VOCABULARY);
    poke(machine, start, &vocabulary);

    let print = |flag| [Op::Print as u8, flag, Op::NewLine as u8];
    let condacts = [flag::VERB, flag::NOUN1, flag::PREPOSITION].map(print).concat();
    let list = start + vocabulary.len() as u16;
    poke(machine, list, &[&condacts[..], &[Op::Done as u8, 0xFF]].concat());

    let tables = machine.peek_word(PROCESSES);
    let [responses, each_turn] = [0, 2].map(|process| machine.peek_word(tables + 2 * process));
    let [low, high] = list.to_le_bytes();
    poke(machine, responses, &[ANY_WORD, ANY_WORD, low, high, 0]);
    poke(machine, each_turn, &[0]);
}

#[test]
fn one_line_makes_five_sentences_on_every_english_interpreter() {
    let line = "Get all. Open the door and go south then get the bucket and look in it.";
    let sentences = [
        [GET, ALL, NO_WORD],
        [OPEN, DOOR, NO_WORD],
        [SOUTH, SOUTH, NO_WORD],
        [GET, BUCKET, NO_WORD],
        [LOOK, BUCKET, IN],
    ];
    for game in pawprint_corpus::castle_and_real_games().iter().filter(|game| !game.is_spanish) {
        let (mut driver, _) = playing::start(game, &Options::default());
        for _ in 0..10 {
            if !matches!(driver.wait(), Wait::Line { .. }) {
                playing::answer(&mut driver);
            }
        }
        make_it_print_sentences(driver.machine_mut());
        driver.set_flag(flag::TURNS_LOW, 0);

        let text = driver.send_line(line).unwrap().output.text();
        let printed: Vec<u8> = text.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        assert_eq!(printed, sentences.concat(), "{}: {text}", game.name);
        assert_eq!(driver.flag(flag::TURNS_LOW), Some(5), "{}", game.name);
    }
}
