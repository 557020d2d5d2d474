//! Seeded databases that make no sense as stories, but use every condact and drawing command.

use fastrand::Rng;
use pawprint_database::{
    ANY_WORD, CARRIED, Condact, Database, Defaults, DrawAction, Entry, Exit, HERE, Language,
    Location, NO_WORD, NOT_CREATED, Object, Op, Operand, Pen, Picture, Process, Text, WORN, Word,
    WordKind,
};

const LOCATIONS: u8 = 6;
const OBJECTS: u8 = 10;
const MESSAGES: u8 = 12;
const SYSTEM_MESSAGES: u8 = 56;
const PROCESSES: u8 = 6;
const CONTAINERS: [u8; 2] = [4, 5];
const FIRST_VERB: u8 = 20;
/// Few, so that words often match. The nouns are directions, convertible, proper and common.
const NOUNS: [u8; 9] = [2, 3, 4, 15, 25, 50, 51, 52, 53];
const MODIFIERS: [u8; 3] = [2, 3, 4];
/// Those that may hold any value. PAW itself goes astray on, say, an object that does not exist.
const WRITABLE_FLAGS: [u8; 24] =
    [0, 2, 3, 4, 5, 8, 9, 10, 29, 30, 31, 33, 34, 35, 44, 46, 53, 58, 60, 60, 61, 61, 62, 63];
/// The player's location, and one that only MOVE changes.
const WALKERS: [u8; 2] = [38, 64];

pub struct Generator(Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn database(&mut self, language: Language) -> Database {
        let mut system_messages: Vec<_> = (0..SYSTEM_MESSAGES).map(|n| self.text('s', n)).collect();
        for (number, text) in [(10, "(worn)"), (30, "Y"), (31, "N"), (33, ">"), (34, "*")] {
            system_messages[number] = text.as_bytes().into();
        }
        let mut database = Database {
            locations: (0..LOCATIONS).map(|number| self.location(number)).collect(),
            messages: (0..MESSAGES).map(|number| self.text('m', number)).collect(),
            system_messages,
            objects: (0..OBJECTS).map(|number| self.object(number)).collect(),
            vocabulary: vocabulary(),
            processes: (0..PROCESSES).map(|number| self.process(number)).collect(),
            fonts: vec![[0; 768]],
            defaults: Defaults { ink: 7, ..Defaults::default() },
            language,
            ..Database::default()
        };
        self.0.fill(&mut database.fonts[0]);
        self.0.fill(database.shades.as_flattened_mut());
        self.0.fill(database.udgs.as_flattened_mut());
        database
    }

    /// One phrase or several, with punctuation, speech and unknown words.
    pub fn command(&mut self) -> String {
        let mut line = self.phrase();
        while self.one_in(4) {
            let (joint, end) = self.pick(&[(" AND ", ""), (". ", ""), (",", ""), (" \"", "\"")]);
            line = format!("{line}{joint}{}{end}", self.phrase());
        }
        line.chars().take(100).collect()
    }

    fn phrase(&mut self) -> String {
        let mut words = Vec::new();
        if !self.one_in(6) {
            let verb = FIRST_VERB + self.below(Op::ALL.len() as u8);
            words.push(format!("V{verb:04}{}", self.pick(&["", "", "", "LO", "LAS"])));
        }
        for _ in 0..self.below(5) {
            words.push(match self.below(10) {
                0..5 => format!("N{}", self.pick(&NOUNS)),
                5..9 => format!("{}{}", self.pick(&['A', 'A', 'D', 'P']), self.pick(&MODIFIERS)),
                _ => self.pick(&["IT", "IT", "XYZZY", "\""]).to_owned(),
            });
        }
        words.join(" ")
    }

    fn text(&mut self, kind: char, number: u8) -> Text {
        let tails: [&[u8]; 7] =
            [b" ", b".\x07", b" the _ ", b" \x10\x03red ", b" \x01font\x00 ", b", and more ", b""];
        [format!("{kind}{number}").as_bytes(), self.pick(&tails), b" "].concat()[..].into()
    }

    fn location(&mut self, number: u8) -> Location {
        let words = &NOUNS[self.below(2).into()..3];
        let exits = words.iter().map(|&word| Exit { word, to: self.below(LOCATIONS) }).collect();
        let commands =
            (0..self.below(4)).flat_map(|_| self.figure(number)).map(Into::into).collect();
        let picture = Picture { colour: self.0.u8(..) & 0xBF, commands, damaged: false };
        Location { text: self.text('l', number), exits, picture }
    }

    /// A triangle, and something done in or near it.
    fn figure(&mut self, location: u8) -> [DrawAction; 6] {
        use DrawAction::*;
        let pen = Pen { over: self.one_in(4), inverse: self.one_in(4) };
        let line = |dx, dy| Line { dx, dy, pen: Pen::default() };
        let (wide, high) = (self.0.i16(12..50), self.0.i16(12..50));
        let (column, row, inverse) = (self.below(24), self.below(12), self.one_in(2));
        let colour = [Paper(self.below(10)), Ink(self.below(10)), Bright(1), Flash(8), Bright(0)];
        let last = match self.below(6) {
            0 => Fill { dx: 3, dy: 3 },
            1 => Shade { dx: 3, dy: 3, pattern: self.0.u8(..), inverse },
            2 => Block { height: self.below(6), width: self.below(6), column, row },
            3 => Text { character: self.0.u8(33..127), font: self.below(2), column, row, pen },
            4 if location > 0 => Gosub { location: self.below(location), scale: self.below(8) },
            _ => Line { dx: self.0.i16(-40..40), dy: self.0.i16(-40..40), pen },
        };
        let start = Plot { x: self.0.u8(50..200), y: self.0.u8(50..120), pen: Pen::default() };
        [self.pick(&colour), start, line(wide, 0), line(-wide, high), line(0, -high), last]
    }

    fn object(&mut self, number: u8) -> Object {
        let name = self.pick(&["A thing#", "  Some Big thing#. It is odd.", "thing#", "an Odd#"]);
        Object {
            text: name.replace('#', &number.to_string()).as_bytes().into(),
            noun: if self.one_in(8) { NO_WORD } else { self.pick(&NOUNS[4..]) },
            adjective: if self.one_in(2) { NO_WORD } else { self.pick(&MODIFIERS) },
            weight: self.pick(&[0, 1, 1, 2, 3, 5, 63]),
            container: CONTAINERS.contains(&number),
            wearable: self.one_in(2),
            start: self.pick(&[0, 0, 1, 2, 4, 5, NOT_CREATED, WORN, CARRIED, CARRIED]),
        }
    }

    /// The response table has a verb for each condact. Processes 1 and 2 must let a turn end.
    fn process(&mut self, number: u8) -> Process {
        let is_mild = |op: &Op| {
            use Op::*;
            let ends_turn = matches!(op, Desc | Reset | Save | Load | End | Quit | DoAll);
            let may_fail = matches!(op, CopyFO | Process);
            (!ends_turn && !may_fail) || (number > 2 && *op == Process && number + 1 < PROCESSES)
        };
        let mild: Vec<_> = Op::ALL.iter().copied().filter(is_mild).collect();
        let mut entries = rare_cases(number);
        let mut add = |this: &mut Self, verb, noun, first: Option<Op>| {
            let others: Vec<_> = (0..=this.below(3)).map(|_| this.pick(&mild)).collect();
            let condacts = first.into_iter().chain(others).map(|op| this.condact(op, number));
            entries.push(Entry { verb, noun, condacts: condacts.collect(), address: 0 });
        };
        if number == 0 {
            for (verb, &op) in (FIRST_VERB..).zip(Op::ALL) {
                add(self, verb, NO_WORD, Some(op));
                let noun = self.pick(&NOUNS);
                add(self, verb, noun, None);
            }
        } else {
            for _ in 0..=self.below(3) {
                let noun = self.pick(&[ANY_WORD, NO_WORD, 50, 51]);
                add(self, ANY_WORD, noun, None);
            }
        }
        Process { entries, address: 0 }
    }

    fn condact(&mut self, op: Op, process: u8) -> Condact {
        let mut args = [0; 2];
        for (arg, &operand) in args.iter_mut().zip(op.operands()) {
            *arg = match operand {
                Operand::Location
                    if matches!(op, Op::PutIn | Op::TakeOut | Op::AutoP | Op::AutoT) =>
                {
                    self.pick(&CONTAINERS)
                }
                Operand::Location => self.below(LOCATIONS),
                Operand::Place => self.pick(&[0, 1, 4, 5, NOT_CREATED, WORN, CARRIED, HERE, HERE]),
                Operand::Object(_) => self.below(OBJECTS),
                Operand::Flag(_) if op == Op::Move => self.pick(&WALKERS),
                Operand::Flag(access) if access.writes() => self.pick(&WRITABLE_FLAGS),
                Operand::Flag(_) => self.below(65),
                Operand::Message => self.below(MESSAGES),
                Operand::SystemMessage => self.below(SYSTEM_MESSAGES),
                Operand::Process => self.0.u8((process + 1).max(3)..PROCESSES),
                Operand::Word(_) if self.one_in(2) => NO_WORD,
                Operand::Word(WordKind::Noun) => self.pick(&NOUNS),
                Operand::Word(_) => self.pick(&MODIFIERS),
                Operand::Number(255) if self.one_in(2) => self.below(6),
                Operand::Number(most) => self.0.u8(..=most),
            };
        }
        match op {
            // Short, and within the ROM's range of notes.
            Op::Beep => args = [self.below(4), self.0.u8(48..200)],
            Op::Pause => args[0] = self.0.u8(1..5),
            Op::Time => args[0] = self.below(3),
            _ => {}
        }
        Condact { op, args, address: 0 }
    }

    fn below(&mut self, limit: u8) -> u8 {
        self.0.u8(..limit)
    }

    pub fn one_in(&mut self, odds: u8) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u8))]
    }
}

/// Entries for the tests that chance alone seldom passes.
fn rare_cases(process: u8) -> Vec<Entry> {
    let entry = |verb, steps: &[(Op, u8)]| {
        let condact = |&(op, arg)| Condact { op, args: [arg, 0], address: 0 };
        Entry { verb, noun: NO_WORD, condacts: steps.iter().map(condact).collect(), address: 0 }
    };
    match process {
        0 => vec![entry(NOUNS[2], &[(Op::Move, WALKERS[1]), (Op::NotDone, 0)])],
        2 => vec![entry(ANY_WORD, &[(Op::Timeout, 0)]), entry(ANY_WORD, &[(Op::Eq, WALKERS[1])])],
        _ => Vec::new(),
    }
}

fn vocabulary() -> Vec<Word> {
    use WordKind::*;
    let word = |spelling: String, number, kind| Word {
        spelling: format!("{spelling:5}").as_bytes().try_into().unwrap(),
        number,
        kind,
    };
    let fixed = [("*", ANY_WORD, Reserved), ("AND", 2, Conjunction), ("IT", 2, Pronoun)];
    let mut words = fixed.map(|(spelling, n, kind)| word(spelling.into(), n, kind)).to_vec();
    words.extend(NOUNS.map(|n| word(format!("N{n}"), n, Noun)));
    words.extend((FIRST_VERB..).take(Op::ALL.len()).map(|n| word(format!("V{n:04}"), n, Verb)));
    for (letter, kind) in [('A', Adjective), ('D', Adverb), ('P', Preposition)] {
        words.extend(MODIFIERS.map(|n| word(format!("{letter}{n}"), n, kind)));
    }
    words.push(word("_".into(), NO_WORD, Reserved));
    words
}
