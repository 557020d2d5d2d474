//! Strings to the Spectrum's codes, and the two tables of messages.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use pawprint_database::layout::END;
use pawprint_database::{Piece, Text, pieces};

use super::spare::SpareLetters;
use super::symbols::{Rules, Symbols};
use crate::source::diagnostic::Report;
use crate::source::scanner::Unit;
use crate::source::syntax::{Literal, Message, Reference, Syntax, Target};

const END_OF_TEXT: u8 = 31;
/// Unicode's combining marks, which text copied on macOS may hold.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36F}';
/// Of all texts together: more than six pages hold, however well compressed. It keeps SUBCHAR from
/// making a small source into a huge one.
const MAX_TEXT: usize = 1 << 22;

pub(in crate::source) fn spectrum_code(character: char) -> Option<u8> {
    match character {
        '↑' => Some(94),
        '£' => Some(96),
        '©' => Some(127),
        _ => character.is_ascii().then_some(character as u8),
    }
}

/// What an author typed, where a word processor has put a character of its own.
fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '‛' => "'",
        '“' | '”' | '„' | '‟' => "\"",
        '\u{2010}'..='\u{2013}' | '−' => "-",
        '—' | '―' => "--",
        '…' => "...",
        '\t' | '\u{A0}' | '\u{2007}' | '\u{202F}' => " ",
        _ => return None,
    })
}

/// Adds a unit's codes: its replacement in `table`, or else its plain form's, or else its own.
fn append(unit: Unit, table: &HashMap<char, Vec<u8>>, bytes: &mut Vec<u8>, report: &mut Report) {
    let Unit::Char(character, span) = unit else { return bytes.push(code(unit, report)) };
    match (table.get(&character), plain_form(character)) {
        (Some(replacement), _) => bytes.extend(replacement),
        (None, Some(plain)) => {
            plain.chars().for_each(|it| append(Unit::Char(it, span), table, bytes, report));
        }
        (None, None) if character.is_ascii_control() => {
            let code = character as u8;
            report.warn(span, format!("an invisible code is here; delete it, or write {{{code}}}"));
            bytes.push(code);
        }
        (None, None) if ACCENTS.contains(&character) => {
            report
                .error(span, "this accent is stored apart from its letter; type the letter again");
        }
        (None, None) => bytes.push(code(unit, report)),
    }
}

fn code(unit: Unit, report: &mut Report) -> u8 {
    match unit {
        Unit::Byte(byte) => byte,
        Unit::Char(character, span) => spectrum_code(character).unwrap_or_else(|| {
            let remedy =
                format!("say what stands for it, as in SUBCHAR \"{character}\" \"{{144}}\";");
            report.error(span, format!("the Spectrum has no `{character}`; {remedy}"));
            b'?'
        }),
    }
}

/// A string's codes with no substitution.
pub(super) fn verbatim(literal: Literal, report: &mut Report) -> Vec<u8> {
    let mut bytes = Vec::new();
    literal.units.iter().for_each(|&unit| append(unit, &HashMap::new(), &mut bytes, report));
    bytes
}

/// The replacements that SUBCHAR declares.
pub(super) struct Alphabet {
    table: HashMap<char, Vec<u8>>,
    pub spare: RefCell<SpareLetters>,
    encoded: Cell<usize>,
}

impl Alphabet {
    pub fn new(syntax: &Syntax, report: &mut Report) -> Self {
        let (mut table, mut authored) = (HashMap::new(), HashSet::new());
        for &(from, to) in &syntax.substitutions {
            let [Unit::Char(character, _)] = *from.units else {
                report.error(from.span, "SUBCHAR replaces one character");
                continue;
            };
            if from.span.built_in {
                table.entry(character).or_insert_with(|| verbatim(to, report));
            } else if authored.insert(character) {
                table.insert(character, verbatim(to, report));
            } else {
                report.error(from.span, format!("`{character}` already has a SUBCHAR"));
            }
        }
        Self { table, spare: SpareLetters::new(syntax).into(), encoded: Cell::new(0) }
    }

    pub fn encode(&self, literal: Literal, report: &mut Report) -> Vec<u8> {
        let mut bytes = Vec::new();
        let Some(room) = MAX_TEXT.checked_sub(self.encoded.get()) else { return bytes };
        for &unit in literal.units {
            let unit = self.spare.borrow_mut().replace(unit, report);
            append(unit, &self.table, &mut bytes, report);
            if bytes.len() > room {
                report.error(literal.span, "by here the texts are far more than a game can hold");
                break;
            }
        }
        self.encoded.set(self.encoded.get() + bytes.len());
        if bytes.contains(&END_OF_TEXT) {
            report.error(literal.span, "a text cannot hold {31}, which would end it");
        }
        let lacks_value = |piece| {
            use Piece::*;
            match piece {
                Ink(value) | Paper(value) | Flash(value) | Bright(value) => value >= b' ',
                Inverse(value) | Over(value) => value >= b' ',
                At(row, column) => row.max(column) >= b' ',
                _ => matches!(piece, Unknown(16..=23)),
            }
        };
        if pieces(&bytes).any(lacks_value) {
            report.warn(literal.span, "a control code here lacks its value, as in {16}{2}");
        }
        let keyword = pieces(&bytes).find_map(|piece| match piece {
            Piece::Keyword(keyword) if keyword.code() != END => Some(keyword),
            _ => None,
        });
        if let Some(keyword) = keyword {
            let message = format!(
                "{{{}}} prints BASIC's keyword {}, and turns compression off for the whole game; \
                 spell the word out, or use a UDG, from {{144}} to {{162}}",
                keyword.code(),
                keyword.name()
            );
            report.warn_once(literal.span, "compression-off", message);
        }
        bytes
    }
}

pub(super) struct Messages<'a> {
    pub symbols: Symbols<'a>,
    /// By number.
    pub texts: Vec<Text>,
    /// For each message as written, its declaration in `symbols`.
    declarations: Vec<usize>,
}

impl<'a> Messages<'a> {
    pub fn new(
        rules: &Rules,
        written: &[Message<'a>],
        alphabet: &Alphabet,
        report: &mut Report,
    ) -> Self {
        let authored = written.iter().filter(|message| !message.id.span.built_in);
        let mut supplied: HashSet<u8> = authored.filter_map(|message| message.id.number).collect();
        let (mut ids, mut texts, mut declarations) = (Vec::new(), Vec::new(), Vec::new());
        let mut by_text = HashMap::new();
        for &Message { id, text } in written {
            declarations.push(ids.len());
            if id.span.built_in && id.number.is_some_and(|number| !supplied.insert(number)) {
                continue;
            }
            let bytes = alphabet.encode(text, report);
            let first = *by_text.entry(bytes.clone()).or_insert(ids.len());
            if id.name.is_none() && id.number.is_none() && first != ids.len() {
                declarations.pop();
                declarations.push(first);
            } else {
                ids.push(id);
                texts.push(Text { bytes, ..Text::default() });
            }
        }
        let symbols = Symbols::new(rules, ids, report);
        Self { texts: symbols.arrange(texts), symbols, declarations }
    }

    pub fn resolve(&self, mut reference: Reference, report: &mut Report) -> u8 {
        if let Target::Inline(index) = &mut reference.target {
            *index = self.declarations[*index];
        }
        self.symbols.resolve(reference, report)
    }
}
