//! What a reference means, given the kind of thing that its place calls for.

use std::collections::BTreeMap;

use pawprint_database::{
    ANY_WORD, CARRIED, HERE, NO_WORD, NOT_CREATED, Op, Operand, WORN, Word, WordKind, flag,
};

use super::symbols::Symbols;
use super::text::Messages;
use super::vocabulary::Vocabulary;
use crate::source::diagnostic::{Report, brief};
use crate::source::scanner::number;
use crate::source::syntax::{Name, Reference, Target};

const PLACES: [(&str, u8); 4] =
    [("NOTCREATED", NOT_CREATED), ("WORN", WORN), ("CARRIED", CARRIED), ("HERE", HERE)];

pub(super) struct Scope<'a, 'r> {
    pub locations: Symbols<'a>,
    pub objects: Symbols<'a>,
    pub messages: Messages<'a>,
    pub system: Messages<'a>,
    pub flags: Symbols<'a>,
    pub processes: Symbols<'a>,
    pub vocabulary: Vocabulary,
    /// By name in capitals, each with its name as written.
    pub constants: BTreeMap<String, (&'a str, u8)>,
    pub report: &'r mut Report,
}

fn special_place(name: &str) -> Option<u8> {
    let named = PLACES.iter().find(|(place, _)| place.eq_ignore_ascii_case(name));
    named.map(|&(_, place)| place).or(name.parse().ok().filter(|&place| place >= NOT_CREATED))
}

impl<'a> Scope<'a, '_> {
    pub fn declare_constants(&mut self, constants: &[(Name<'a>, u8)]) {
        for &(Name { text, span }, value) in constants {
            if self.value_of(text).is_some() {
                let others = "a word, location, object or constant";
                self.report.error(span, format!("`{}` already names {others}", brief(text)));
            }
            self.constants.insert(text.to_uppercase(), (text, value));
        }
    }

    /// What a declared name means where a plain number is wanted.
    fn value_of(&self, name: &str) -> Option<u8> {
        (self.vocabulary.get(name).map(|word| word.number))
            .or_else(|| self.locations.get(name))
            .or_else(|| self.objects.get(name))
            .or_else(|| self.constants.get(&name.to_uppercase()).map(|&(_, value)| value))
    }

    pub fn argument(&mut self, op: Op, operand: Operand, reference: Reference) -> u8 {
        // RAMLOAD's flag is only the last of a range.
        if matches!(operand, Operand::Flag(_)) && op != Op::RamLoad {
            self.flags.check_bare_flag(reference, self.report);
        }
        if op == Op::Weigh
            && let Target::Word(name) = reference.target
        {
            // InPAWS has these two the wrong way round, and its authors work around that.
            let (object, flag) = (self.objects.get(name), self.flags.get(name));
            let named =
                if matches!(operand, Operand::Flag(_)) { flag.or(object) } else { object.or(flag) };
            if let Some(value) = named.or(name.parse().ok()) {
                return value;
            }
        }
        match operand {
            Operand::Location => self.location(reference),
            Operand::Place => self.place(reference),
            Operand::Object(_) => self.objects.resolve(reference, self.report),
            Operand::Flag(_) => self.flag(reference),
            Operand::Message => self.messages.resolve(reference, self.report),
            Operand::SystemMessage => self.system.resolve(reference, self.report),
            Operand::Process => self.processes.resolve(reference, self.report),
            Operand::Word(kind) => self.word(reference, kind),
            Operand::Number(high) => self.number(reference, high),
        }
    }

    pub fn location(&mut self, reference: Reference) -> u8 {
        self.locations.resolve(reference, self.report)
    }

    fn place(&mut self, reference: Reference) -> u8 {
        if let Target::Word(name) = reference.target
            && let Some(place) = self.locations.get(name).or_else(|| special_place(name))
        {
            return place;
        }
        self.locations.resolve_or_suggest(reference, &PLACES.map(|(name, _)| name), self.report)
    }

    pub fn starting_place(&mut self, reference: Reference) -> u8 {
        let place = self.place(reference);
        if place == HERE && !matches!(reference.target, Target::Unchecked(_)) {
            self.report.error(reference.span, "an object cannot start HERE; name its location");
        }
        place
    }

    fn flag(&mut self, reference: Reference) -> u8 {
        match reference.target {
            Target::Word(name) if number(name).is_none() => {
                self.flags.get(name).or_else(|| flag::by_name(name)).unwrap_or_else(|| {
                    let system: Vec<_> = (0..=flag::RESERVED).filter_map(flag::name).collect();
                    self.flags.resolve_or_suggest(reference, &system, self.report)
                })
            }
            _ => self.flags.resolve(reference, self.report),
        }
    }

    pub fn word(&mut self, reference: Reference, kind: WordKind) -> u8 {
        let spelling = match reference.target {
            Target::Word("*") => return ANY_WORD,
            Target::Word("_") | Target::Inline(_) => return NO_WORD,
            Target::Unchecked(number) => return number,
            Target::Word(spelling) => spelling,
        };
        let fits =
            |word: &Word| word.kind == kind || (kind == WordKind::Verb && word.acts_as_verb());
        match (self.vocabulary.get(spelling), spelling.parse()) {
            (Some(word), _) if fits(&word) => return word.number,
            (Some(Word { kind: found, number, .. }), _) => {
                let message = format!("`{}` is {found} {number}, not a {kind}", brief(spelling));
                self.report.error(reference.span, message.replace("not a ad", "not an ad"));
            }
            (None, Ok(number)) => return number,
            (None, Err(_)) => {
                let known = self.vocabulary.by_spelling.iter().filter(|(_, word)| fits(word));
                let known = known.map(|(spelling, _)| spelling.as_str());
                self.report.unknown(reference.span, kind.name(), spelling, known);
            }
        }
        ANY_WORD
    }

    /// Only a number written as such is held to `high`.
    pub fn number(&mut self, reference: Reference, high: u8) -> u8 {
        let name = match reference.target {
            Target::Word("*") => return ANY_WORD,
            Target::Word("_") | Target::Inline(_) => return NO_WORD,
            Target::Unchecked(number) => return number,
            Target::Word(name) => name,
        };
        match (number(name), self.value_of(name).or_else(|| special_place(name))) {
            (Some(value), _) if value <= high.into() => return value as u8,
            (None | Some(256..), Some(value)) => return value,
            (Some(_), _) => {
                self.report.error(reference.span, format!("this must be from 0 to {high}"))
            }
            (None, None) => {
                let known = (self.vocabulary.by_spelling.keys().map(String::as_str))
                    .chain(self.locations.spellings().map(|name| -> &str { name }))
                    .chain(self.objects.spellings().map(|name| -> &str { name }))
                    .chain(self.constants.values().map(|&(name, _)| name));
                self.report.unknown(reference.span, "name", name, known);
            }
        }
        0
    }
}
