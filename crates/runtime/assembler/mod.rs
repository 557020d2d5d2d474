//! A small Z80 assembler, enough for the runtime. `README.md` gives its syntax.
//!
//! It passes over the source until no symbol changes, so `equ` and `org` may look ahead.

mod expression;
mod instruction;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use instruction::Opcodes;

const MAX_PASSES: usize = 10;
const MAX_INCLUDE_DEPTH: usize = 8;

/// What was assembled, from its lowest address to its highest. Gaps hold zeros.
#[derive(Debug, Default)]
pub struct Image {
    pub origin: u16,
    pub bytes: Vec<u8>,
    /// A local label goes by `global.local`.
    pub symbols: BTreeMap<String, i64>,
}

type Read<'a> = &'a dyn Fn(&str) -> io::Result<String>;

/// Each error reads `file:line: what is wrong`.
pub fn assemble(file: &str, read: Read, defines: &[(&str, i64)]) -> Result<Image, Vec<String>> {
    let opcodes = Opcodes::new();
    let mut known = BTreeMap::new();
    for _ in 0..MAX_PASSES {
        let mut pass = Pass {
            read,
            opcodes: &opcodes,
            known: &known,
            symbols: defines.iter().map(|&(name, value)| (name.into(), value)).collect(),
            memory: BTreeMap::new(),
            here: 0,
            scope: String::new(),
            complaints: BTreeSet::new(),
            errors: Vec::new(),
        };
        if let Err(error) = pass.include(file, 0) {
            return Err(vec![format!("{file}: {error}")]);
        }
        if pass.symbols == known {
            return pass.finish();
        }
        known = pass.symbols;
    }
    Err(vec![format!("{file}: addresses never settle: an org, ds or if depends on its own result")])
}

struct Pass<'a> {
    read: Read<'a>,
    opcodes: &'a Opcodes,
    /// The symbols of the pass before.
    known: &'a BTreeMap<String, i64>,
    symbols: BTreeMap<String, i64>,
    memory: BTreeMap<u16, u8>,
    here: i64,
    /// The last global label.
    scope: String,
    /// Faults of this line that leave its length alone, so that one does not cause others.
    complaints: BTreeSet<String>,
    errors: Vec<String>,
}

impl Pass<'_> {
    fn finish(self) -> Result<Image, Vec<String>> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let origin = self.memory.keys().next().copied().unwrap_or(0);
        let mut bytes = Vec::new();
        for (address, byte) in self.memory {
            bytes.resize(usize::from(address - origin), 0);
            bytes.push(byte);
        }
        Ok(Image { origin, bytes, symbols: self.symbols })
    }

    fn include(&mut self, file: &str, depth: usize) -> Result<(), String> {
        if depth > MAX_INCLUDE_DEPTH {
            return Err("includes nest too deep".into());
        }
        let source = (self.read)(file).map_err(|error| format!("cannot read {file}: {error}"))?;
        let mut conditions = Vec::new();
        for (number, line) in (1..).zip(source.lines()) {
            let failure = self.line(split(line, ';')[0], &mut conditions, depth).err();
            let faults = std::mem::take(&mut self.complaints).into_iter().chain(failure);
            self.errors.extend(faults.map(|fault| format!("{file}:{number}: {fault}")));
        }
        if conditions.is_empty() { Ok(()) } else { Err(format!("an if in {file} has no endif")) }
    }

    fn line(&mut self, line: &str, conditions: &mut Vec<bool>, depth: usize) -> Result<(), String> {
        let is_active = !conditions.contains(&false);
        let (word, rest) = first_word(line);
        match word {
            "if" => conditions.push(is_active && self.value(rest) != 0),
            "else" => *conditions.last_mut().ok_or("else without if")? ^= true,
            "endif" => _ = conditions.pop().ok_or("endif without if")?,
            _ if is_active => return self.statement(line, depth),
            _ => {}
        }
        Ok(())
    }

    fn statement(&mut self, text: &str, depth: usize) -> Result<(), String> {
        let (word, rest) = first_word(text);
        if let ("equ", definition) = first_word(rest.trim_start_matches(':')) {
            let value = self.value(definition);
            self.define(word, value);
            return Ok(());
        }
        if let Some(rest) = rest.strip_prefix(':') {
            if !word.starts_with('.') {
                self.scope = word.into();
            }
            self.define(word, self.here);
            return self.statement(rest, depth);
        }
        let operands = if rest.is_empty() { Vec::new() } else { split(rest, ',') };
        let mut bytes = Vec::new();
        match (word, &operands[..]) {
            ("", []) => {}
            ("include", [name]) => self.include(name.trim_matches('"'), depth + 1)?,
            ("org", [address]) => self.here = self.value(address),
            ("assert", [claim]) if self.value(claim) == 0 => return Err(format!("false: {claim}")),
            ("assert", [_]) => {}
            ("db", [_, ..]) => {
                for item in operands {
                    match item.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
                        Some(text) if text.is_ascii() => bytes.extend(text.bytes()),
                        _ => bytes.push(self.byte(item)),
                    }
                }
            }
            ("dw", [_, ..]) => bytes.extend(operands.iter().flat_map(|item| self.word(item))),
            ("ds", [count] | [count, _]) => {
                let filler = operands.get(1).map_or(0, |filler| self.byte(filler));
                let count = self.value(count);
                let count = u16::try_from(count).map_err(|_| format!("ds of {count} bytes"))?;
                bytes.resize(count.into(), filler);
            }
            _ => {
                let encoded = self.instruction(word, &operands);
                bytes = encoded.ok_or_else(|| format!("no such instruction: {}", text.trim()))?;
            }
        }
        self.emit(&bytes)
    }

    fn emit(&mut self, bytes: &[u8]) -> Result<(), String> {
        let start = self.here;
        self.here += bytes.len() as i64;
        for (address, &byte) in (start..).zip(bytes) {
            let address = u16::try_from(address).map_err(|_| "this lies outside memory")?;
            if self.memory.insert(address, byte).is_some() {
                return Err(format!("this overlaps what is already at ${address:04X}"));
            }
        }
        Ok(())
    }

    fn full_name(&self, name: &str) -> String {
        if name.starts_with('.') { format!("{}{name}", self.scope) } else { name.into() }
    }

    fn define(&mut self, name: &str, value: i64) {
        let name = self.full_name(name);
        match self.symbols.entry(name) {
            Entry::Occupied(it) => {
                _ = self.complaints.insert(format!("{} is defined twice", it.key()))
            }
            Entry::Vacant(it) => _ = it.insert(value),
        }
    }

    fn try_value(&mut self, text: &str) -> Option<i64> {
        let symbol = |name: &str| {
            let name = self.full_name(name);
            let value = self.symbols.get(&name).or(self.known.get(&name));
            value.copied().ok_or(format!("{name} is not defined"))
        };
        let value = expression::evaluate(text, self.here, &symbol);
        value.map_err(|fault| self.complaints.insert(fault)).ok()
    }

    fn value(&mut self, text: &str) -> i64 {
        self.try_value(text).unwrap_or(0)
    }

    fn within(&mut self, value: i64, lowest: i64, highest: i64, what: &str) -> i64 {
        if !(lowest..=highest).contains(&value) {
            self.complaints.insert(format!("{value} is out of range for {what}"));
        }
        value
    }

    fn byte(&mut self, text: &str) -> u8 {
        let value = self.value(text);
        self.within(value, -0x100, 0xFF, "a byte") as u8
    }

    fn word(&mut self, text: &str) -> [u8; 2] {
        let value = self.value(text);
        (self.within(value, -0x10000, 0xFFFF, "a word") as u16).to_le_bytes()
    }
}

/// The name that a text starts with, which may be empty, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Splits outside strings and character constants.
fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut start, mut in_string) = (Vec::new(), 0, false);
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => in_string = !in_string,
            _ if in_string => {}
            '\'' if !text[..at].ends_with("af") => _ = characters.nth(1),
            _ if character == separator => {
                pieces.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push(text[start..].trim());
    pieces
}
