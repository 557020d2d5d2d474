//! Says what the numbers in a condact stand for.

use pawprint_database::{Condact, NO_WORD, NOT_CREATED, Op, Operand, Text, flag};

use crate::subject::shorten;
use crate::xref::{flag_value, meaning_of_flag};
use crate::{Item, Subject, bits};

/// The longest quotation of a message, in characters.
const QUOTE_LENGTH: usize = 160;
const COLOURS: [&str; 10] = [
    "black",
    "blue",
    "red",
    "magenta",
    "green",
    "cyan",
    "yellow",
    "white",
    "transparent",
    "contrast",
];

impl Subject {
    /// A comment on a condact, such as `verb = GET` for `LET 33 20`. Empty if it needs none.
    pub fn explain(&self, condact: &Condact) -> String {
        let [first, second] = condact.args;
        if let Some((operand, relation)) = flag_value(condact) {
            let meaning = self.explain_number(operand, second);
            let value = if meaning.is_empty() { second.to_string() } else { meaning };
            return format!("{} {relation} {value}", self.flag_name(first));
        }
        if let Some(comment) = self.explain_setting(condact) {
            return comment;
        }
        let of_flags = |form: fn(String, String) -> String| {
            let name = |number| match (flag::name(number), self.flag_purpose(number)) {
                (Some(name), _) => name.to_owned(),
                (None, Some(purpose)) => format!("flag {number} ({purpose})"),
                (None, None) => format!("flag {number}"),
            };
            form(name(first), name(second))
        };
        let (object, place) = (|id| self.explain_object(id), |id| self.explain_place(id));
        match condact.op {
            Op::CopyFF => of_flags(|from, to| format!("{to} = {from}")),
            Op::Add => of_flags(|from, to| format!("{to} += {from}")),
            Op::Sub => of_flags(|from, to| format!("{to} -= {from}")),
            Op::Same => of_flags(|a, b| format!("{a} is {b}")),
            Op::NotSame => of_flags(|a, b| format!("{a} is not {b}")),
            Op::Place | Op::PutIn => format!("{} -> {}", object(first), place(second)),
            Op::CopyOO => format!("{} -> where {} is", object(second), object(first)),
            Op::Ink | Op::Paper | Op::Border => colour_name(first).into(),
            Op::Chance => format!("{first}%"),
            Op::Pause => seconds(if first == 0 { 256.0 } else { f64::from(first) } / 50.0),
            Op::Time if first == 0 => "no timeout".into(),
            Op::Time => {
                let options = bits::of_bits(flag::INPUT_CONTROL, second & 7);
                let length = seconds(f64::from(first) * 1.28);
                options.iter().fold(length, |text, option| format!("{text}, {option}"))
            }
            Op::Input => self.explain_flag(flag::INPUT_CONTROL, (first & 7) << 3),
            Op::Prompt if first == 0 => self.explain_flag(flag::PROMPT, 0),
            Op::Ability => format!("at most {first} objects, weighing {second}"),
            Op::RamLoad => format!("objects and flags 0-{first}"),
            Op::Mode => self.explain_flag(flag::SCREEN_MODE, first | (second << 6)),
            Op::Graphic => self.explain_flag(flag::PICTURE_CONTROL, first << 5),
            _ => {
                let parts =
                    condact.operands().map(|(kind, value)| self.explain_number(kind, value));
                parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// What a flag's value stands for, if that is known. Otherwise empty.
    pub fn explain_flag(&self, flag: u8, value: u8) -> String {
        match meaning_of_flag(flag, value) {
            Some(kind) => self.explain_number(kind, value),
            None if flag == flag::PROMPT => "a random prompt".into(),
            // In an author's flag, 0 mostly means nowhere.
            None if value != 0 && self.flag_holds_location(flag) => self.location_name(value),
            None => bits::of_value(flag, value).unwrap_or_default(),
        }
    }

    /// For a condact that stores or tests bits of a system flag, or a place in one of the author's.
    fn explain_setting(&self, condact: &Condact) -> Option<String> {
        let [flag, value] = condact.args;
        let some_bits = |mask| bits::of_bits(flag, mask).join(", ");
        let (relation, meaning) = match (condact.op, value) {
            (Op::Let, _) => ("=", self.explain_flag(flag, value)),
            (Op::Set, _) => ("=", self.explain_flag(flag, u8::MAX)),
            (Op::Clear, _) => ("=", self.explain_flag(flag, 0)),
            (Op::Eq, _) => ("is", self.explain_flag(flag, value)),
            (Op::NotEq, _) => ("is not", self.explain_flag(flag, value)),
            (Op::Plus, _) => ("gains:", some_bits(value)),
            (Op::Minus, _) => ("loses:", some_bits(value)),
            (Op::Gt, 127) => ("has:", some_bits(128)),
            (Op::Lt, 128) => ("lacks:", some_bits(128)),
            _ => return None,
        };
        let name = flag::name(flag).or_else(|| self.flag_role(flag))?;
        (!meaning.is_empty()).then(|| format!("{name} {relation} {meaning}"))
    }

    /// The interpreter's name for a flag, or what the game evidently uses it for.
    fn explain_flag_number(&self, number: u8) -> String {
        let name = flag::name(number).map(str::to_owned);
        name.or_else(|| self.flag_purpose(number)).unwrap_or_default()
    }

    /// An item with its name or text, such as `object 3: A lamp`.
    pub fn describe(&self, item: Item) -> String {
        if let Some(name) = self.source_name(item) {
            return format!("{item}: {name}");
        }
        let name = match item {
            Item::Flag(id) => self.explain_flag_number(id),
            Item::Object(id) => self.object_name(id),
            Item::Location(id) => self.location_name(id),
            Item::Message(id) => self.explain_number(Operand::Message, id),
            Item::SystemMessage(id) => self.explain_number(Operand::SystemMessage, id),
            Item::Process(id) => self.explain_number(Operand::Process, id),
            Item::Word(kind, number) => {
                let words = self.database().synonyms(kind, number);
                words.map(|word| self.charmap.word(word)).collect::<Vec<_>>().join(", ")
            }
        };
        if name.is_empty() { item.to_string() } else { format!("{item}: {name}") }
    }

    fn explain_number(&self, operand: Operand, value: u8) -> String {
        let database = self.database();
        let index = usize::from(value);
        match operand {
            Operand::Location if value >= NOT_CREATED => "no such location".into(),
            Operand::Location | Operand::Place => self.explain_place(value),
            Operand::Object(_) => self.explain_object(value),
            Operand::Flag(_) => self.explain_flag_number(value),
            Operand::Message => self.quote(database.messages.get(index)),
            Operand::SystemMessage => self.quote(database.system_messages.get(index)),
            Operand::Process if index >= database.processes.len() => "no such process".into(),
            Operand::Word(_) if value == NO_WORD => "none".into(),
            Operand::Word(kind) => self.word_name(kind, value),
            Operand::Process | Operand::Number(_) => String::new(),
        }
    }

    /// Never empty, unlike the name.
    pub(crate) fn explain_place(&self, place: u8) -> String {
        let exists = place >= NOT_CREATED || usize::from(place) < self.database().locations.len();
        named(self.place_name(place), "location", place, exists)
    }

    pub(crate) fn explain_object(&self, id: u8) -> String {
        named(self.object_name(id), "object", id, usize::from(id) < self.database().objects.len())
    }

    fn quote(&self, text: Option<&Text>) -> String {
        match text {
            Some(text) => format!("\"{}\"", shorten(&self.line(text), QUOTE_LENGTH)),
            None => "no such message".into(),
        }
    }
}

fn named(name: String, kind: &str, id: u8, exists: bool) -> String {
    match (exists, name.is_empty()) {
        (false, _) => format!("no such {kind}"),
        (true, true) => format!("{kind} {id}"),
        (true, false) => name,
    }
}

pub(crate) fn colour_name(colour: u8) -> &'static str {
    COLOURS.get(usize::from(colour)).copied().unwrap_or("no such colour")
}

fn seconds(seconds: f64) -> String {
    format!("{} s", (seconds * 100.0).round() / 100.0)
}
