//! Says what the numbers in a condact stand for.

use pawprint_database::{Condact, NO_WORD, NOT_CREATED, Op, Operand, Text, flag};

use crate::subject::shorten;
use crate::xref::{flag_value, meaning_of_flag};
use crate::{Item, Subject};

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
        let of_flags = |form: fn(String, String) -> String| {
            let is_named = flag::name(first).or(flag::name(second)).is_some();
            if is_named {
                form(self.flag_name(first), self.flag_name(second))
            } else {
                String::new()
            }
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
            Op::Time => seconds(f64::from(first) * 1.28),
            Op::Ability => format!("at most {first} objects, weighing {second}"),
            Op::RamLoad => format!("objects and flags 0-{first}"),
            Op::Mode => screen_mode(first).into(),
            Op::Graphic => picture_mode(first).into(),
            _ => {
                let parts =
                    condact.operands().map(|(kind, value)| self.explain_number(kind, value));
                parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// What a flag's value stands for, if the interpreter gives it a meaning. Otherwise empty.
    pub fn explain_flag(&self, flag: u8, value: u8) -> String {
        meaning_of_flag(flag, value)
            .map(|kind| self.explain_number(kind, value))
            .unwrap_or_default()
    }

    /// An item with its name or text, such as `object 3: A lamp`.
    pub fn describe(&self, item: Item) -> String {
        if let Some(name) = self.source_name(item) {
            return format!("{item}: {name}");
        }
        let name = match item {
            Item::Flag(id) => flag::name(id).unwrap_or_default().into(),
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
            Operand::Flag(_) => flag::name(value).unwrap_or_default().into(),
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

fn screen_mode(mode: u8) -> &'static str {
    match mode {
        0 => "full-screen pictures",
        1 => "continuous text",
        2 => "pictures scroll away",
        3 => "pictures stay",
        4 => "descriptions stay",
        _ => "no such mode",
    }
}

fn picture_mode(option: u8) -> &'static str {
    match option {
        0 => "pictures on the first visit",
        2 => "pictures always",
        _ => "pictures off",
    }
}
